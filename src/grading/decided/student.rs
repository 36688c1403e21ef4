//! One student, while the decisions about them are applied.

use crate::grading::class::{Class, Hold, HoldCause, Student, StudentAttempt, is_same_upload};
use crate::grading::error::Result;
use crate::grading::journal::{Action, Entry, Journal, Subject};
use crate::grading::marks::{Matter, MatterKind, Offer, Remarks};
use crate::grading::reruns::{Rerun, Reruns};
use crate::grading::scheme::Scheme;
use crate::grading::store::Store;
use crate::grading::uploads::Listing;
use crate::model::{Message, msg};
use crate::text;
use std::collections::BTreeMap;

pub struct DecidedStudent<'a> {
    pub class: &'a Class,
    pub scheme: &'a Scheme,
    pub journal: &'a Journal,
    /// Their place in the class.
    pub at: usize,
    pub student: Student,
    /// The decisions in force, by subject.
    pub entries: BTreeMap<Option<Subject>, Vec<Entry<'a>>>,
    pub remarks: Remarks,
    pub reruns: Reruns,
}

/// Whether the decision was made with this attempt in view, or names none.
pub fn saw(entry: Entry, attempt: &StudentAttempt, scheme: &Scheme) -> bool {
    let name = &scheme.exercises[attempt.exercise()].name;
    let seen = entry.target.and_then(|target| target.uploads.get(name));
    seen.is_none_or(|seen| is_same_upload(seen, &attempt.fingerprint()))
}

pub fn all_agree(entries: &[Entry]) -> bool {
    entries.iter().all(|entry| entry.agrees_with(entries[0]))
}

impl<'a> DecidedStudent<'a> {
    pub fn new(class: &'a Class, at: usize, journal: &'a Journal) -> Self {
        Self {
            class,
            scheme: &class.scheme,
            journal,
            at,
            student: class.students[at].clone(),
            entries: journal.of_student(at),
            remarks: Remarks::default(),
            reruns: Reruns::new(),
        }
    }

    /// The entries of each subject of one kind.
    pub fn on(&self, is_meant: impl Fn(&Subject) -> bool) -> Vec<Vec<Entry<'a>>> {
        let all = self.entries.iter();
        let meant = all.filter(|(subject, _)| subject.as_ref().is_some_and(&is_meant));
        meant.map(|(_, entries)| entries.clone()).collect()
    }

    pub fn without_subject(&self) -> Vec<Entry<'a>> {
        self.entries.get(&None).cloned().unwrap_or_default()
    }

    pub fn exercise_of(&self, entry: Entry) -> Option<usize> {
        self.scheme.place_of(entry.action().exercise()?)
    }

    /// What the entries on one subject agree on. If they differ, that is a conflict, and none counts.
    pub fn agreed(&mut self, entries: &[Entry<'a>]) -> Option<Entry<'a>> {
        if all_agree(entries) {
            return entries.first().copied();
        }
        let offers = entries
            .iter()
            .map(|entry| self.side(*entry, entry.action().clone()));
        self.conflict(
            entries,
            msg!("conflict-markers", markers = markers(entries)),
            offers.collect(),
        );
        None
    }

    /// The offer to settle a conflict as this entry would.
    pub fn side(&self, entry: Entry, action: Action) -> Offer {
        let show_time = |time| self.scheme.show_time(time);
        let who = format!("{}, {}: ", entry.record.by, show_time(entry.record.at));
        let label = entry.action().in_words(who, show_time);
        Offer { label, action }
    }

    pub fn conflict(&mut self, entries: &[Entry], message: Message, offers: Vec<Offer>) {
        let exercise = entries.first().and_then(|entry| self.exercise_of(*entry));
        let matter = Matter {
            kind: MatterKind::Conflict,
            exercise,
            message: message.clone(),
            holds_mark: true,
            offers,
        };
        if !self.remarks.conflicts.contains(&matter) {
            self.remarks.conflicts.push(matter);
            self.hold(exercise, HoldCause::Conflict, message);
        }
    }

    pub fn hold(&mut self, exercise: Option<usize>, cause: HoldCause, message: Message) {
        let hold = Hold {
            exercise,
            cause,
            message,
        };
        if !self.student.holds.contains(&hold) {
            self.student.holds.push(hold);
        }
    }

    /// An upload's files, each under the exercises that a marker, or else the judge, gave it.
    pub fn listing(&self, upload: &str, store: &Store) -> Result<Listing> {
        let mut listing = Listing::stored(store, upload)?;
        for file in &mut listing.files {
            let (upload, path) = (upload.to_owned(), file.path.clone());
            let entries = self
                .entries
                .get(&Some(Subject::File { upload, file: path }));
            if let Some(entries) = entries.filter(|entries| all_agree(entries)) {
                let exercise = entries[0].action().exercise();
                file.exercises = Vec::from_iter(exercise.map(str::to_owned));
            }
        }
        Ok(listing)
    }

    /// How to make an attempt's files. `None` in a folder of release 0.1, which kept no uploads.
    pub fn files_of(&self, attempt: &StudentAttempt, store: &Store) -> Result<Option<Rerun>> {
        if let Some(known) = self.reruns.get(&attempt.submission) {
            return Ok(Some(known.clone()));
        }
        let name = &self.scheme.exercises[attempt.exercise()].name;
        let files = |upload: &String| Ok(Rerun::of(self.listing(upload, store)?, name));
        attempt.upload.as_ref().map(files).transpose()
    }
}

/// Their names, each once.
pub fn markers(entries: &[Entry]) -> String {
    let mut names = Vec::from_iter(entries.iter().map(|entry| text::snippet(&entry.record.by)));
    names.dedup();
    names.join(", ")
}
