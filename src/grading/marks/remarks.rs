//! What a marker adds to a mark, and what is still open in it.

use crate::grading::decisions::{Decisions, Signature};
use crate::grading::journal::{Action, Edit, Place};
use crate::model::{Message, SubmissionResult};
use crate::score;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Comment {
    pub id: String,
    pub text: String,
    /// Below 0 for a deduction.
    pub points: f64,
    /// `None` if it is on the whole, or was on a line of an earlier upload.
    pub place: Option<Place>,
    /// As the marker gave it, and as `RemoveComment` names it.
    pub given_place: Option<Place>,
    pub by: Signature,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mend {
    pub edits: Vec<Edit>,
    pub deduction: f64,
    pub reason: String,
    /// Of the mended copy, once it has run.
    pub result: Option<SubmissionResult>,
    pub by: Signature,
}

impl Mend {
    pub fn points(&self) -> Option<f64> {
        Some(score::sum([self.result.as_ref()?.score?, -self.deduction]).max(0.0))
    }
}

/// Something about a student that waits for a person.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Matter {
    pub kind: MatterKind,
    pub exercise: Option<usize>,
    pub message: Message,
    /// Whether the mark is provisional because of it.
    pub holds_mark: bool,
    pub offers: Vec<Offer>,
}

/// The most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MatterKind {
    Conflict,
    Fault,
    NotRun,
    ChangedUpload,
    Owner,
    Unmatched,
    Program,
    Deadline,
    Late,
    Held,
    Rubric,
}

/// One way to settle a matter, ready to be decided for its student.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub label: Message,
    pub action: Action,
}

/// All that people decided about one student's points, with every conflict already found.
#[derive(Default)]
pub struct Remarks {
    pub points: Decisions,
    /// By exercise.
    pub comments: BTreeMap<usize, Vec<Comment>>,
    /// By the place of the attempt that is mended.
    pub mends: BTreeMap<usize, Mend>,
    /// Every decision in force whose meaning depends on which upload counts.
    pub tied: Vec<Tied>,
    pub conflicts: Vec<Matter>,
}

pub struct Tied {
    pub id: String,
    pub action: Action,
    pub exercise: Option<usize>,
    /// By exercise, the fingerprint of the upload that the marker saw.
    pub uploads: BTreeMap<String, String>,
    /// What a `Confirm` confirms.
    pub confirms: Vec<String>,
}
