//! A class as it was handed in, with the rules that mark it. It stands without the course and the
//! download, so that shards can be merged and marks explained from the store alone.

use super::decisions::Signature;
use super::scheme::{Scheme, SubmissionId};
use crate::model::{Flag, Message};
use crate::names::{fold, words};
use crate::platform::{self, Gradebook, GradebookFormat, Layout, Person, SkippedUpload};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The ids of the flags of an upload that matches nobody on the roster, and of a student who may own it.
pub const NOT_ON_ROSTER: &str = "class-not-on-roster";
pub const ABSENT_PERHAPS: &str = "class-absent-perhaps";

#[derive(Debug, Serialize, Deserialize)]
pub struct Class {
    pub scheme: Scheme,
    pub layout: Layout,
    pub students: Vec<Student>,
    /// What concerns no one student.
    pub flags: Vec<Flag>,
    pub gradebook: Option<Gradebook>,
    /// What the download holds that is nobody's, each under its path. None of it is judged.
    #[serde(default)]
    pub strays: Vec<Student>,
    #[serde(default)]
    pub has_roster: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// Unique in the class.
    pub id: String,
    pub name: String,
    /// Other identifiers that the download, the roster or the gradebook has for them.
    pub aliases: Vec<String>,
    /// The platform's number for them in this assignment.
    pub participant: Option<String>,
    /// A place among the gradebook's students.
    #[serde(rename = "slot")]
    pub gradebook_row: Option<usize>,
    /// Only the gradebook knows of them, so they get no mark unless one is set by hand.
    pub is_only_listed: bool,
    pub team: Option<String>,
    /// The platform's number for the team, under which it takes the team's feedback.
    #[serde(default)]
    pub group_number: Option<String>,
    pub deadline: Option<Timestamp>,
    #[serde(rename = "handins")]
    pub attempts: Vec<StudentAttempt>,
    #[serde(rename = "omissions")]
    pub skipped_uploads: Vec<SkippedUpload>,
    #[serde(default)]
    pub holds: Vec<Hold>,
    pub flags: Vec<Flag>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uploads: Vec<UploadRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waivers: Vec<Waiver>,
}

/// What was handed in at one time. The store has its files.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UploadRecord {
    pub digest: String,
    pub label: String,
    pub time: Option<Timestamp>,
    pub marked_late: bool,
    /// The source files that went to no exercise, each with the cause.
    pub unmatched: BTreeMap<String, Message>,
}

impl UploadRecord {
    /// Its status is decided later, with the student's other attempts.
    pub(super) fn attempt(&self, submission: SubmissionId) -> StudentAttempt {
        StudentAttempt {
            submission,
            label: self.label.clone(),
            time: self.time,
            marked_late: self.marked_late,
            source_digest: None,
            status: AttemptStatus::Replaced,
            upload: Some(self.digest.clone()),
            loose_files: None,
            handed_in: None,
            is_assigned: false,
        }
    }
}

/// A marker's word that lateness costs nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Waiver {
    /// `None` for every exercise.
    pub exercise: Option<usize>,
    pub reason: String,
    pub by: Signature,
}

/// Keeps a mark provisional, and so out of the gradebook, until a person sets the points or a run
/// no longer finds the cause. Marking turns it into a flag.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hold {
    /// `None` holds every exercise.
    #[serde(rename = "part")]
    pub exercise: Option<usize>,
    pub cause: HoldCause,
    /// What is in doubt, and the action that settles it. The flag adds the exercise's name.
    pub message: Message,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum HoldCause {
    /// The upload may be somebody else's.
    Owner,
    /// Their deadline has not come yet, or it is not known which one applies.
    Deadline,
    /// The platform or an earlier run knows of an upload that the download lacks.
    MissingUpload,
    /// A person gave points to another upload than the one that counts. Unlike the others, this
    /// hold stands although points are set.
    ChangedUpload,
    RubricWithoutUpload,
    /// The judge chose among programs, and the one that it chose loses points.
    ChosenProgram,
    /// Much of the class lacks the same library, or the student handed in one that was not used.
    MissingLibrary,
    /// Cases passed only without whole lines that followed their answers.
    DroppedLines,
    /// Decisions on one subject differ. This stands although points are set.
    Conflict,
    /// A decision needs a program run, and the course was not at hand.
    NotRun,
    /// An item's maximum is not what it was when a marker gave points. This stands too.
    ChangedMaximum,
    /// A decision that may be meant for them could not be applied.
    UnusedDecision,
}

impl HoldCause {
    pub fn on(self, exercise: usize, message: Message) -> Hold {
        let (exercise, cause) = (Some(exercise), self);
        Hold {
            exercise,
            cause,
            message,
        }
    }
}

impl Hold {
    pub fn covers(&self, exercise: usize) -> bool {
        self.exercise.is_none_or(|own| own == exercise)
    }

    /// Whether it is about what a person decided, so that setting points over it settles nothing.
    pub fn doubts_a_decision(&self) -> bool {
        use HoldCause::{ChangedMaximum, ChangedUpload, Conflict};
        matches!(self.cause, ChangedUpload | Conflict | ChangedMaximum)
    }

    /// Whether there is a mark that a marker could let stand.
    pub fn can_be_accepted(&self) -> bool {
        !self.doubts_a_decision()
            && self.cause != HoldCause::NotRun
            && self.message.id != "deadline-to-come"
    }
}

/// What one upload holds for one exercise.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StudentAttempt {
    #[serde(rename = "work")]
    pub submission: SubmissionId,
    /// The upload's name in the download.
    pub label: String,
    pub time: Option<Timestamp>,
    /// The platform says that it was late, but not by how much.
    pub marked_late: bool,
    /// A digest of the source files' content alone; `None` if there are none.
    #[serde(rename = "likeness")]
    pub source_digest: Option<String>,
    #[serde(rename = "standing")]
    pub status: AttemptStatus,
    /// The digest of its `UploadRecord`. Release 0.1 kept neither this nor the next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub upload: Option<String>,
    /// A digest of the upload's files that went to no exercise, such as a report. Empty if none did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loose_files: Option<String>,
    /// The submission's digest, before a marker changed which files are judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handed_in: Option<String>,
    /// It is this student's attempt at this exercise only by a marker's word.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_assigned: bool,
}

/// Compares two fingerprints. One from release 0.1 knows nothing of loose files.
pub fn is_same_upload(a: &str, b: &str) -> bool {
    a == b || a.split('+').next() == Some(b) || b.split('+').next() == Some(a)
}

impl StudentAttempt {
    pub fn digest_as_handed_in(&self) -> &String {
        self.handed_in.as_ref().unwrap_or(&self.submission.digest)
    }

    /// Names all that a marker sees of it, in any run and in any folder.
    pub fn fingerprint(&self) -> String {
        let digest = self.digest_as_handed_in();
        let loose = self.loose_files.as_ref();
        loose.map_or_else(|| digest.clone(), |loose| format!("{digest}+{loose}"))
    }

    pub(super) fn judge_as(&mut self, digest: String) {
        let before = std::mem::replace(&mut self.submission.digest, digest);
        self.handed_in.get_or_insert(before);
    }

    pub(super) fn take_back_changes(&mut self) {
        if let Some(digest) = self.handed_in.take() {
            self.submission.digest = digest;
        }
    }

    pub fn exercise(&self) -> usize {
        self.submission.exercise
    }

    pub fn is_candidate(&self) -> bool {
        matches!(self.status, AttemptStatus::Candidate { .. })
    }

    pub fn is_too_late(&self) -> bool {
        self.status == AttemptStatus::TooLate
    }

    pub fn has_vanished(&self) -> bool {
        matches!(self.status, AttemptStatus::Vanished { .. })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum AttemptStatus {
    /// It is judged, and counts unless another candidate earns more. `penalty` is from 0 to 1.
    Candidate {
        penalty: f64,
    },
    Replaced,
    TooLate,
    /// It counted in an earlier run and is no longer in the download. Its stored result competes
    /// with the candidates.
    Vanished {
        penalty: f64,
    },
}

impl AttemptStatus {
    /// `None` if it cannot count.
    pub fn penalty(self) -> Option<f64> {
        match self {
            Self::Candidate { penalty } | Self::Vanished { penalty } => Some(penalty),
            Self::Replaced | Self::TooLate => None,
        }
    }
}

/// The items in their order, each once.
pub(super) fn distinct<T: Ord + Clone>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    Vec::from_iter(items.into_iter().filter(|item| seen.insert(item.clone())))
}

/// Who wrote a program: a team writes one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Author {
    Team(String),
    Student(String),
}

/// `Team 1` and `team-1` are one team; `1.1` and `11` are two.
pub fn team_key(name: &str) -> String {
    let words = words(name);
    let numbers = words.iter().filter(|word| word.ends_with(char::is_numeric));
    match numbers.count() {
        0 | 1 => fold(name),
        _ => words.join(" "),
    }
}

impl Student {
    /// The name, and the id if it says more.
    pub fn label(&self) -> String {
        crate::text::escape(match self.name == self.id {
            true => self.name.clone(),
            false => format!("{} ({})", self.name, self.id),
        })
    }

    pub fn attempts_at(&self, exercise: usize) -> impl DoubleEndedIterator<Item = &StudentAttempt> {
        let attempts = self.attempts.iter();
        attempts.filter(move |attempt| attempt.exercise() == exercise)
    }

    pub fn is_waived(&self, exercise: usize) -> bool {
        let mut waivers = self.waivers.iter();
        waivers.any(|waiver| waiver.exercise.is_none_or(|own| own == exercise))
    }

    pub(super) fn has_flag(&self, id: &str) -> bool {
        self.flags.iter().any(|flag| flag.message.id == id)
    }

    pub(super) fn remove_flag(&mut self, id: &str) {
        self.flags.retain(|flag| flag.message.id != id);
    }

    pub(super) fn author(&self) -> Author {
        let team = self.team.as_deref().map(team_key);
        team.map_or_else(|| Author::Student(self.id.clone()), Author::Team)
    }

    pub(super) fn person(&self) -> Person {
        Person {
            ids: [std::slice::from_ref(&self.id), &self.aliases].concat(),
            name: (self.name != self.id).then(|| self.name.clone()),
        }
    }
}

impl Class {
    pub fn candidates(&self) -> impl Iterator<Item = &StudentAttempt> {
        let attempts = self.students.iter().flat_map(|student| &student.attempts);
        attempts.filter(|attempt| attempt.is_candidate())
    }

    /// All that has to be judged.
    pub fn submissions(&self) -> BTreeSet<&SubmissionId> {
        self.candidates().map(|one| &one.submission).collect()
    }

    /// What is not judged only because of when it came.
    pub fn too_late(&self) -> BTreeSet<&SubmissionId> {
        let attempts = self.students.iter().flat_map(|student| &student.attempts);
        let late = attempts.filter(|attempt| attempt.is_too_late());
        &BTreeSet::from_iter(late.map(|one| &one.submission)) - &self.submissions()
    }

    pub fn gradebook_format(&self) -> Option<&'static GradebookFormat> {
        platform::named(&self.gradebook.as_ref()?.platform)?.gradebook()
    }

    /// Where in a zip the download's platform, or else the gradebook's, takes this number's feedback.
    pub fn feedback_path(&self, name: &str, number: &str) -> Option<String> {
        let gradebooks = self.gradebook.as_ref().map(|book| &*book.platform);
        let mut names = self.layout.platform_name().into_iter().chain(gradebooks);
        names.find_map(|one| platform::named(one)?.feedback_path(name, number, &self.layout))
    }
}
