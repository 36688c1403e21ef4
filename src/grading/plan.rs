//! A class as it was handed in, with the rules that mark it. It stands without the course and the
//! download, so that shards can be merged and marks explained from the store alone.

use super::gradebook::Gradebook;
use super::marks::ratio;
use super::people::Person;
use crate::model::{Attempt, LatePolicy, Localized, Message, Rounding, SubmissionResult};
use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Debug, Serialize, Deserialize)]
pub struct Class {
    pub scheme: Scheme,
    pub layout: Layout,
    pub students: Vec<Student>,
    /// What concerns no one student.
    pub flags: Vec<Flag>,
    pub gradebook: Option<Gradebook>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// `joint` is what Moodle put between a participant's prefix and a file's name.
    Moodle {
        joint: MoodleJoint,
    },
    Canvas,
    Blackboard,
    Brightspace,
    Repositories,
    Plain,
    Manifest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoodleJoint {
    Folder,
    OldFolder,
    Flat,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scheme {
    pub title: Option<Localized>,
    pub assignment: Option<String>,
    pub parts: Vec<Part>,
    pub scale: Option<f64>,
    pub rounding: Option<Rounding>,
    pub deadline: Option<Timestamp>,
    /// The deadline's offset from UTC, in seconds. Times that name none are taken to have it.
    pub offset: i32,
    pub late: Option<LatePolicy>,
    /// Whether students are shown their hidden cases.
    pub reveal: bool,
}

/// An exercise's place in the mark.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub exercise: String,
    pub title: Option<Localized>,
    pub weight: f64,
    pub attempt: Attempt,
    pub rubric: Vec<Criterion>,
    /// The result of handing in nothing. It also lists the cases and their points.
    pub absent: SubmissionResult,
    /// A digest of all that decides the cases' judgements.
    pub cases_digest: String,
    /// Which of an upload's files are code, besides headers.
    #[serde(default)]
    pub code_endings: BTreeSet<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Criterion {
    pub name: String,
    pub points: f64,
    pub description: Option<Localized>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// Unique in the class.
    pub id: String,
    pub name: String,
    /// Other identifiers that the download, the roster or the gradebook has for them.
    pub aliases: Vec<String>,
    /// Moodle's number for them in this assignment.
    pub participant: Option<String>,
    /// An index into the gradebook's slots.
    pub slot: Option<usize>,
    /// Only the gradebook knows of them, so they get no mark unless one is set by hand.
    pub is_only_listed: bool,
    pub team: Option<String>,
    /// Moodle's number for the team, under which it takes the team's feedback.
    #[serde(default)]
    pub group_number: Option<String>,
    pub deadline: Option<Timestamp>,
    pub handins: Vec<Handin>,
    pub omissions: Vec<Omission>,
    #[serde(default)]
    pub holds: Vec<Hold>,
    pub flags: Vec<Flag>,
}

/// Keeps a mark provisional, and so out of the gradebook, until a person sets the points or a run
/// no longer finds the cause. Marking turns it into a flag.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hold {
    /// An index into the scheme's parts; `None` holds every exercise.
    pub part: Option<usize>,
    pub cause: HoldCause,
    /// What is in doubt, and the action that settles it. The flag adds the exercise's name.
    pub message: Message,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum HoldCause {
    /// The work may be somebody else's.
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
}

impl Hold {
    pub fn covers(&self, part: usize) -> bool {
        self.part.is_none_or(|own| own == part)
    }
}

/// An upload that may be the student's, of which something could not be opened or matched.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Omission {
    /// `None` if it could be for any exercise.
    pub part: Option<usize>,
    pub label: String,
    pub time: Option<Timestamp>,
}

/// What one upload holds for one exercise.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Handin {
    pub work: Work,
    /// The upload's name in the download.
    pub label: String,
    pub time: Option<Timestamp>,
    /// The platform says that it was late, but not by how much.
    pub marked_late: bool,
    /// A digest of the source files' content alone; `None` if there are none.
    pub likeness: Option<String>,
    pub standing: Standing,
}

/// Files to be judged. Students who hand in the same ones share one work.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Work {
    /// An index into the scheme's parts.
    pub part: usize,
    pub digest: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Standing {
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

impl Standing {
    /// `None` if it cannot count.
    pub fn penalty(self) -> Option<f64> {
        match self {
            Self::Candidate { penalty } | Self::Vanished { penalty } => Some(penalty),
            Self::Replaced | Self::TooLate => None,
        }
    }
}

/// Something that a person should look at.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Flag {
    pub topic: Topic,
    /// Set where the message does not name the exercise itself.
    pub exercise: Option<String>,
    pub message: Message,
}

/// In the order in which they are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Topic {
    Fault,
    Held,
    Unread,
    Unmatched,
    NoProgram,
    Chosen,
    HardCase,
    FailsAll,
    Identical,
    Roster,
    Gradebook,
    Late,
    Attempts,
    Absent,
    Unscored,
    Overridden,
}

impl Topic {
    pub fn flag(self, message: Message) -> Flag {
        Flag {
            topic: self,
            exercise: None,
            message,
        }
    }

    /// Whether the student is told too.
    pub fn is_shared(self) -> bool {
        matches!(self, Self::Unread | Self::Unmatched | Self::Attempts)
    }
}

impl Flag {
    pub fn about(self, exercise: &str) -> Self {
        let exercise = Some(exercise.to_owned());
        Self { exercise, ..self }
    }
}

/// The items in their order, each once.
pub(super) fn distinct<T: Ord + Clone>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    Vec::from_iter(items.into_iter().filter(|item| seen.insert(item.clone())))
}

impl Work {
    /// Its key in the store.
    pub(super) fn key(&self, exercise: &str) -> String {
        format!("{exercise}/{}", self.digest)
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

    pub(super) fn person(&self) -> Person {
        Person {
            ids: [&self.id]
                .into_iter()
                .chain(&self.aliases)
                .cloned()
                .collect(),
            name: (self.name != self.id).then(|| self.name.clone()),
        }
    }
}

impl Class {
    pub fn candidates(&self) -> impl Iterator<Item = &Handin> {
        let handins = self.students.iter().flat_map(|student| &student.handins);
        handins.filter(|handin| matches!(handin.standing, Standing::Candidate { .. }))
    }

    /// `total` gives a student's final mark, if they have one.
    pub fn filled_gradebook(&self, total: impl Fn(usize) -> Option<f64>) -> Option<Vec<u8>> {
        let shares = self
            .students
            .iter()
            .enumerate()
            .filter_map(|(at, student)| {
                Some((student.slot?, ratio(total(at)?, self.scheme.out_of())))
            });
        Some(self.gradebook.as_ref()?.filled(&shares.collect()))
    }

    /// All that has to be judged.
    pub fn works(&self) -> BTreeSet<&Work> {
        self.candidates().map(|handin| &handin.work).collect()
    }
}

impl Scheme {
    pub(super) fn key(&self, work: &Work) -> String {
        work.key(&self.parts[work.part].exercise)
    }

    pub fn weights(&self) -> f64 {
        self.parts.iter().map(|part| part.weight).sum()
    }

    /// The highest total.
    pub fn out_of(&self) -> f64 {
        self.scale.unwrap_or_else(|| self.weights())
    }

    pub fn zone(&self) -> TimeZone {
        TimeZone::fixed(Offset::from_seconds(self.offset).unwrap_or(Offset::UTC))
    }

    pub fn show_time(&self, time: Timestamp) -> String {
        let local = self.zone().to_datetime(time);
        local.strftime("%Y-%m-%d %H:%M:%S").to_string()
    }
}

impl Part {
    pub fn out_of(&self) -> f64 {
        let rubric: f64 = self.rubric.iter().map(|item| item.points).sum();
        self.absent.max_score + rubric
    }
}
