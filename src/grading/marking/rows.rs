//! The little of each mark that an open folder keeps in memory.

use crate::grading::marks::{Mark, Matter};
use crate::model::Verdict;

#[derive(Debug, Clone, Default)]
pub struct MarkRow {
    /// False if only the gradebook lists them, or their upload was given away. They have no mark,
    /// but can be given an upload or points.
    pub is_in_class: bool,
    pub total: Option<f64>,
    pub is_provisional: bool,
    pub exercises: Vec<RowExercise>,
    pub matters: Vec<Matter>,
}

#[derive(Debug, Clone)]
pub struct RowExercise {
    pub points: Option<f64>,
    pub verdict: Verdict,
    pub has_upload: bool,
    /// A person has decided something on it, and no rubric waits.
    pub is_marked: bool,
    pub(super) fingerprint: String,
    /// Their ids.
    pub(super) comments: Vec<String>,
}

impl MarkRow {
    pub(super) fn of(mark: Mark, is_in_class: bool) -> Self {
        let exercises = mark.exercises.iter().enumerate().map(|(at, own)| {
            let has_points = own.set_by_hand.is_some() || own.rubric.iter().any(Option::is_some);
            let awaits_rubric = own.awaits_rubric() && mark.set_by_hand.is_none();
            RowExercise {
                points: own.points,
                verdict: own.result.verdict,
                has_upload: mark.student.attempts_at(at).next().is_some(),
                is_marked: !awaits_rubric
                    && (own.is_done || has_points || mark.set_by_hand.is_some()),
                fingerprint: mark.fingerprint(at),
                comments: own.comments.iter().map(|one| one.id.clone()).collect(),
            }
        });
        Self {
            is_in_class,
            total: mark.total,
            is_provisional: mark.is_provisional(),
            exercises: exercises.collect(),
            matters: if is_in_class {
                mark.matters
            } else {
                Vec::new()
            },
        }
    }
}
