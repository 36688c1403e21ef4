//! What verifying an exercise showed.

use super::samples::{JudgedSample, SampleState};
use crate::compare;
use crate::course::Exercise;
use crate::model::{Evidence, Verdict};
use std::sync::Arc;

#[derive(Debug)]
pub struct Report {
    pub exercise: Arc<Exercise>,
    /// The references first, then the samples.
    pub programs: Vec<JudgedSample>,
    pub snapshots: Vec<SnapshotChange>,
    /// Samples wait while what they would be compared with is unsettled.
    pub samples_waiting: usize,
    pub warnings: Vec<Warning>,
    /// What a program that does nothing scores.
    pub idle_score: Option<f64>,
}

/// Something weak in the cases, which fails nothing.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Warning {
    pub id: &'static str,
    pub message: String,
}

impl Report {
    pub fn is_sound(&self) -> bool {
        self.snapshots.is_empty()
            && self
                .programs
                .iter()
                .all(|tried| tried.state != SampleState::Unexpected)
    }

    /// Whether any right program was run. Without one, nothing shows that the cases can be passed.
    pub fn is_checked(&self) -> bool {
        self.programs.iter().any(|tried| {
            tried.expected == Verdict::Accepted && !matches!(tried.state, SampleState::Skipped(_))
        })
    }

    pub fn has_fault(&self) -> bool {
        self.programs.iter().any(|tried| {
            tried.state == SampleState::Unexpected && tried.result.verdict == Verdict::JudgeError
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Missing,
    Changed,
    /// Left unreviewed, though the accepted one is current.
    Pending,
    /// No case needs it.
    Orphaned,
}

#[derive(Debug, Clone)]
pub struct SnapshotChange {
    /// Of the accepted snapshot, from the course's root.
    pub path: String,
    pub change: Change,
    pub old: Vec<u8>,
    pub new: Vec<u8>,
}

impl SnapshotChange {
    /// Whole, unlike a student's diff: a reviewer must see all that they accept.
    pub fn diff(&self) -> Evidence {
        compare::full_diff(&self.old, &self.new)
    }
}
