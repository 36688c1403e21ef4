//! Splitting each upload into submissions, and reading one's files again when it is to be run.

use super::draft::StudentDraft;
use crate::digest::Digest;
use crate::grading::class::{AttemptStatus, HoldCause, StudentAttempt};
use crate::grading::copies::fingerprints;
use crate::grading::scheme::SubmissionId;
use crate::model::{Files, Flag, Topic, msg};
use crate::platform::{ExerciseMatcher, SkippedUpload, Upload, Uploader};
use crate::submission::Submission;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// Knows where in the download each submission lies, and holds none of their files.
pub struct SubmissionReader {
    matcher: ExerciseMatcher,
    uploads: HashMap<SubmissionId, Arc<Upload>>,
}

impl SubmissionReader {
    pub(super) fn new(matcher: ExerciseMatcher) -> Self {
        let uploads = HashMap::new();
        Self { matcher, uploads }
    }

    /// `None` if its files are no longer what they were.
    pub fn read(&self, id: &SubmissionId) -> Option<Submission> {
        let mut all = self.split(self.uploads.get(id)?, &mut Vec::new());
        let submission = all.remove(&id.exercise)?;
        (digest(&submission) == id.digest).then_some(submission)
    }

    pub(super) fn add(&mut self, uploader: Uploader) -> StudentDraft {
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
            let mut problems = Vec::new();
            for (exercise, submission) in self.split(&upload, &mut problems) {
                let digest = digest(&submission);
                let id = SubmissionId { exercise, digest };
                self.uploads.entry(id.clone()).or_insert(upload.clone());
                draft.attempts.push(StudentAttempt {
                    submission: id,
                    label: upload.label.clone(),
                    time: upload.time,
                    marked_late: upload.marked_late,
                    source_digest: self.source_digest(&submission.files),
                    status: AttemptStatus::Replaced,
                });
            }
            if !problems.is_empty() {
                draft.skipped_uploads.push(SkippedUpload {
                    exercise: upload.exercise,
                    label: upload.label.clone(),
                    time: upload.time,
                });
            }
            draft.flags.extend(problems);
        }
        draft
    }

    /// An upload's files by exercise. What was left out is added to `problems`.
    fn split(&self, upload: &Upload, problems: &mut Vec<Flag>) -> BTreeMap<usize, Submission> {
        let _span = tracing::debug_span!("upload", label = ?upload.label).entered();
        let unpacked = upload.content.read();
        let skipped = unpacked.skipped.iter().cloned();
        problems.extend(skipped.map(|why| Topic::Unread.flag(why)));
        if unpacked.files.is_empty() && unpacked.skipped.is_empty() {
            problems.push(Topic::Unread.flag(msg!("class-empty-upload")));
        }
        let mut by_exercise = match upload.exercise {
            Some(exercise) => vec![(exercise, unpacked.files)],
            None => {
                let matched = self.matcher.split(unpacked.files);
                let unmatched = matched.unmatched.into_iter();
                problems.extend(unmatched.map(|why| Topic::Unmatched.flag(why)));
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
        by_exercise.into_iter().map(submission).collect()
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
