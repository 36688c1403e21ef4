//! A student's mark as it is stored.

use crate::grading::class::{Hold, HoldCause, Student, StudentAttempt};
use crate::grading::decisions::ManualPoints;
use crate::model::{SubmissionResult, Verdict};
use crate::score;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// With the holds and flags that marking adds.
    pub student: Student,
    /// In the scheme's order.
    #[serde(rename = "parts")]
    pub exercises: Vec<ExerciseMark>,
    /// Weighted and scaled, but not yet rounded or overridden.
    pub exact: Option<f64>,
    pub set_by_hand: Option<ManualPoints>,
    /// `None` after a fault of the judge, and while nothing is handed in or due.
    pub total: Option<f64>,
    #[serde(default)]
    pub unconfirmed: Vec<UnconfirmedPoints>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ExerciseMark {
    /// Which of the student's attempts counts.
    #[serde(rename = "handin")]
    pub attempt: Option<usize>,
    pub result: SubmissionResult,
    /// In the rubric's order; `None` until it is scored.
    pub rubric: Vec<Option<ManualPoints>>,
    /// The share that lateness costs, from 0 to 1.
    pub penalty: f64,
    pub set_by_hand: Option<ManualPoints>,
    pub points: Option<f64>,
    /// Something was left out of an upload that could have earned more.
    #[serde(rename = "is_held")]
    pub may_be_too_low: bool,
}

/// By exercise, the digest of the submission that is shown for it, if there is one.
pub type ShownUploads = BTreeMap<String, Option<String>>;

/// Points that were given for other uploads than today's. They stay so until a person changes them,
/// or those uploads are back.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UnconfirmedPoints {
    pub item: String,
    pub entry: ManualPoints,
    pub seen: ShownUploads,
}

/// What a person could see of one student after the last run.
pub struct LastRun {
    pub uploads: ShownUploads,
    pub unconfirmed: Vec<UnconfirmedPoints>,
}

impl Mark {
    /// Whether the total still waits for the instructor, and so goes into no gradebook.
    pub fn is_provisional(&self) -> bool {
        self.is_held() || self.awaits_rubric()
    }

    /// Whether a fault of the judge left them without a total.
    pub fn has_fault(&self) -> bool {
        self.total.is_none() && self.exercises.iter().any(ExerciseMark::has_fault)
    }

    pub fn is_held(&self) -> bool {
        self.open_holds().next().is_some()
            || (self.set_by_hand.is_none() && self.exercises.iter().any(|own| own.may_be_too_low))
    }

    pub fn awaits_rubric(&self) -> bool {
        self.set_by_hand.is_none() && self.exercises.iter().any(ExerciseMark::awaits_rubric)
    }

    /// The holds that no points set by hand have settled.
    pub fn open_holds(&self) -> impl Iterator<Item = &Hold> {
        self.student.holds.iter().filter(|hold| {
            let mut all = self.exercises.iter().enumerate();
            let is_open = all.any(|(at, own)| hold.covers(at) && own.set_by_hand.is_none());
            hold.cause == HoldCause::ChangedUpload || (is_open && self.set_by_hand.is_none())
        })
    }

    pub fn counted_attempt(&self, exercise: usize) -> Option<&StudentAttempt> {
        let at = self.exercises.get(exercise)?.attempt?;
        self.student.attempts.get(at)
    }

    /// For each exercise the submission that counts, or else the last one that was handed in.
    pub fn shown_uploads(&self) -> ShownUploads {
        let upload = |(at, own): (usize, &ExerciseMark)| {
            let last = self.student.attempts_at(at).next_back();
            let shown = self.counted_attempt(at).or(last);
            let digest = shown.map(|attempt| attempt.submission.digest.clone());
            (own.result.exercise.clone(), digest)
        };
        self.exercises.iter().enumerate().map(upload).collect()
    }
}

impl ExerciseMark {
    pub fn awaits_rubric(&self) -> bool {
        self.attempt.is_some() && self.set_by_hand.is_none() && self.rubric.contains(&None)
    }

    /// The cases' and the rubric's points, before lateness.
    pub fn earned(&self) -> Option<f64> {
        let rubric = self.rubric.iter().flatten().map(|scored| scored.points);
        Some(score::sum(rubric.chain([self.result.score?])))
    }

    pub fn lost_to_lateness(&self) -> Option<f64> {
        Some(self.earned()? * self.penalty)
    }

    pub fn after_penalty(&self) -> Option<f64> {
        Some(score::sum([self.earned()? - self.lost_to_lateness()?]))
    }

    pub fn has_fault(&self) -> bool {
        self.points.is_none() && self.result.score.is_none()
    }

    pub fn was_built(&self) -> bool {
        has_run(self.result.verdict)
    }
}

/// Whether there was a program to run.
pub fn has_run(verdict: Verdict) -> bool {
    use Verdict::{CompileError, JudgeError, Missing};
    !matches!(verdict, CompileError | Missing | JudgeError)
}
