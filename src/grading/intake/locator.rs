//! Opening each upload into works, and finding a work's files again when it is to be run.

use super::download::{Content, Uploader};
use super::entrant::Entrant;
use crate::digest::Digest;
use crate::grading::copies::fingerprints;
use crate::grading::plan::{Flag, Handin, Omission, Standing, Topic, Work};
use crate::model::{Files, Message, msg};
use crate::platform::Matcher;
use crate::submission::Submission;
use std::collections::HashMap;
use std::sync::Arc;

/// Knows where in the download each work lies, and holds none of their files.
pub struct Locator {
    matcher: Matcher,
    places: HashMap<Work, Place>,
}

struct Place {
    content: Arc<Content>,
    /// Set where the download says which exercise the whole upload is for.
    part: Option<usize>,
}

/// An upload's files, shared out among the exercises.
struct Opened {
    submissions: Vec<(usize, Submission)>,
    flags: Vec<Flag>,
}

impl Locator {
    pub(super) fn new(matcher: Matcher) -> Self {
        let places = HashMap::new();
        Self { matcher, places }
    }

    /// Reads a work again. `None` if its files are no longer what they were.
    pub fn submission(&self, work: &Work) -> Option<Submission> {
        let opened = self.open(self.places.get(work)?);
        let (_, submission) = opened
            .submissions
            .into_iter()
            .find(|(part, _)| *part == work.part)?;
        (digest(&submission) == work.digest).then_some(submission)
    }

    pub fn is_source(&self, path: &str) -> bool {
        self.matcher.is_source(path)
    }

    pub(super) fn admit(&mut self, uploader: Uploader) -> Entrant {
        let Uploader {
            person,
            participant,
            uploads,
            mut omissions,
            holds,
            mut flags,
        } = uploader;
        let mut handins = Vec::new();
        for upload in uploads {
            let place = || Place {
                content: Arc::clone(&upload.content),
                part: upload.part,
            };
            let opened = self.open(&place());
            if !opened.flags.is_empty() {
                omissions.push(Omission {
                    part: upload.part,
                    label: upload.label.clone(),
                    time: upload.time,
                });
            }
            flags.extend(opened.flags);
            for (part, submission) in opened.submissions {
                let work = Work {
                    part,
                    digest: digest(&submission),
                };
                self.places.entry(work.clone()).or_insert_with(place);
                handins.push(Handin {
                    work,
                    label: upload.label.clone(),
                    time: upload.time,
                    marked_late: upload.marked_late,
                    likeness: self.likeness(&submission.files),
                    standing: Standing::Replaced,
                });
            }
        }
        Entrant {
            person,
            participant,
            has_uploaded: true,
            handins,
            omissions,
            holds,
            flags,
            ..Entrant::default()
        }
    }

    fn open(&self, place: &Place) -> Opened {
        let unpacked = place.content.read();
        let flag = |topic: Topic, causes: &[Message]| {
            Vec::from_iter(causes.iter().map(|cause| topic.flag(cause.clone())))
        };
        let mut flags = flag(Topic::Unread, &unpacked.skipped);
        if unpacked.files.is_empty() && flags.is_empty() {
            flags.push(Topic::Unread.flag(msg!("class-empty-upload")));
        }
        let parts: Vec<(usize, Files)> = match place.part {
            Some(part) => vec![(part, unpacked.files)],
            None => {
                let matched = self.matcher.split(unpacked.files);
                flags.extend(flag(Topic::Unmatched, &matched.unmatched));
                matched.parts.into_iter().enumerate().collect()
            }
        };
        // An upload for a known exercise is its handin even if nothing in it can be read.
        let is_known = parts.len() == 1;
        let submissions = parts
            .into_iter()
            .filter(|(_, files)| is_known || !files.is_empty());
        let submission = |files| Submission {
            name: String::new(),
            files,
            notes: unpacked.skipped.clone(),
        };
        let submissions = submissions
            .map(|(part, files)| (part, submission(files)))
            .collect();
        Opened { submissions, flags }
    }

    /// The same for sources that differ only in their names and line ends.
    fn likeness(&self, files: &Files) -> Option<String> {
        let sources = files.iter().filter(|(path, _)| self.is_source(path));
        let prints = fingerprints(sources.map(|(_, bytes)| bytes));
        (!prints.is_empty()).then(|| Digest::default().add_value(&prints).finish())
    }
}

fn digest(submission: &Submission) -> String {
    Digest::default()
        .add_files(&submission.files)
        .add_value(&submission.notes)
        .finish()
}
