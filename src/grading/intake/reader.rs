//! Splitting each upload into submissions, and reading one's files again when it is to be run.

use super::draft::StudentDraft;
use crate::archive::Unpacked;
use crate::digest::Digest;
use crate::grading::class::{HoldCause, StudentAttempt, UploadRecord};
use crate::grading::copies::fingerprints;
use crate::grading::error::Result;
use crate::grading::scheme::{Scheme, SubmissionId};
use crate::grading::store::{Store, Table};
use crate::grading::uploads::{Listing, UploadFile};
use crate::model::{Files, Flag, Message, Topic, msg};
use crate::platform::{ExerciseMatcher, SkippedUpload, Upload, Uploader};
use crate::submission::Submission;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// Knows where in the download each submission lies, and holds none of their files.
pub struct SubmissionReader {
    matcher: ExerciseMatcher,
    uploads: HashMap<SubmissionId, Arc<Upload>>,
}

/// An upload's files by exercise, and what was left out.
struct Split {
    submissions: BTreeMap<usize, Submission>,
    problems: Vec<Flag>,
    unmatched: BTreeMap<String, Message>,
}

impl SubmissionReader {
    pub(super) fn new(matcher: ExerciseMatcher) -> Self {
        let uploads = HashMap::new();
        Self { matcher, uploads }
    }

    /// `None` if its files are no longer what they were.
    pub fn read(&self, id: &SubmissionId) -> Option<Submission> {
        let upload = self.uploads.get(id)?;
        let mut all = self.split(upload, upload.content.read()).submissions;
        let submission = all.remove(&id.exercise)?;
        (digest(&submission) == id.digest).then_some(submission)
    }

    pub(super) fn add(
        &mut self,
        uploader: Uploader,
        scheme: &Scheme,
        store: Option<&Store>,
    ) -> Result<StudentDraft> {
        let mut draft = StudentDraft {
            person: uploader.person,
            participant: uploader.participant,
            has_uploaded: true,
            skipped_uploads: uploader.skipped_uploads,
            flags: uploader.flags,
            ..StudentDraft::default()
        };
        if uploader.has_unknown_platforms_name {
            draft.hold(HoldCause::Owner, msg!("platform-unknown-names"));
        }
        for upload in uploader.uploads.into_iter().map(Arc::new) {
            let _span = tracing::debug_span!("upload", label = ?upload.label).entered();
            let unpacked = upload.content.read();
            let mut listing = Listing::of(&unpacked.files, &unpacked.skipped, store)?;
            let Split {
                submissions,
                problems,
                unmatched,
            } = self.split(&upload, unpacked);
            for file in &mut listing.files {
                let takers = submissions
                    .iter()
                    .filter(|(_, own)| own.files.contains_key(&file.path));
                file.exercises = takers
                    .map(|(at, _)| scheme.exercises[*at].name.clone())
                    .collect();
            }
            // A manifest may hand the same files in for two exercises.
            let purpose = upload.exercise.map(|at| &scheme.exercises[at].name);
            let record = UploadRecord {
                digest: listing
                    .digest(|_| true)
                    .add_value(&(purpose, &listing.notes))
                    .finish(),
                label: upload.label.clone(),
                time: upload.time,
                marked_late: upload.marked_late,
                unmatched,
            };
            store.map_or(Ok(()), |store| {
                store.put(Table::Uploads, &record.digest, &listing)
            })?;
            let is_loose = |file: &UploadFile| file.exercises.is_empty();
            let loose = listing
                .files
                .iter()
                .any(is_loose)
                .then(|| listing.digest(is_loose).finish());
            for (exercise, submission) in submissions {
                let digest = digest(&submission);
                let id = SubmissionId { exercise, digest };
                self.uploads.entry(id.clone()).or_insert(upload.clone());
                draft.attempts.push(StudentAttempt {
                    source_digest: self.source_digest(&submission.files),
                    loose_files: Some(loose.clone().unwrap_or_default()),
                    ..record.attempt(id)
                });
            }
            draft.uploads.push(record);
            if !problems.is_empty() {
                draft.skipped_uploads.push(SkippedUpload {
                    exercise: upload.exercise,
                    label: upload.label.clone(),
                    time: upload.time,
                });
            }
            draft.flags.extend(problems);
        }
        Ok(draft)
    }

    fn split(&self, upload: &Upload, unpacked: Unpacked) -> Split {
        let skipped = unpacked.skipped.iter().cloned();
        let mut problems = Vec::from_iter(skipped.map(|why| Topic::Unread.flag(why)));
        let mut unmatched = BTreeMap::new();
        if unpacked.files.is_empty() && unpacked.skipped.is_empty() {
            problems.push(Topic::Unread.flag(msg!("class-empty-upload")));
        }
        let mut by_exercise = match upload.exercise {
            Some(exercise) => vec![(exercise, unpacked.files)],
            None => {
                let matched = self.matcher.split(unpacked.files);
                unmatched = matched.unmatched;
                problems.extend(
                    unmatched
                        .values()
                        .cloned()
                        .map(|why| Topic::Unmatched.flag(why)),
                );
                (0..).zip(matched.exercises).collect()
            }
        };
        // An upload for a known exercise is an attempt at it even if nothing in it can be read.
        if by_exercise.len() > 1 {
            by_exercise.retain(|(_, files)| !files.is_empty());
        }
        let submission = |(exercise, files)| {
            let (name, notes) = (String::new(), unpacked.skipped.clone());
            (exercise, Submission { name, files, notes })
        };
        Split {
            submissions: by_exercise.into_iter().map(submission).collect(),
            problems,
            unmatched,
        }
    }

    /// The same for sources that differ only in their names and line ends.
    fn source_digest(&self, files: &Files) -> Option<String> {
        let sources = self.matcher.sources(files).into_iter();
        let prints = fingerprints(sources.map(|path| &files[path]));
        (!prints.is_empty()).then(|| Digest::default().add_value(&prints).finish())
    }
}

fn digest(submission: &Submission) -> String {
    Digest::default()
        .add_files(&submission.files)
        .add_value(&submission.notes)
        .finish()
}
