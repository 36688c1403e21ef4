//! A student's mark as it is stored.

use super::remarks::{Comment, Matter, Mend};
use crate::grading::class::{Hold, Student, StudentAttempt};
use crate::grading::decisions::ManualPoints;
use crate::grading::journal::HistoryEntry;
use crate::model::{DiagnosisKind, Fix, Located, Message, SubmissionResult, Verdict};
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
    /// What waits for a person, the most pressing first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub matters: Vec<Matter>,
    /// Who decided what at the desk, oldest first. It is not for the student.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub history: Vec<HistoryEntry>,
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
    /// Of the cases and the rubric together. Release 0.1 did not store it.
    #[serde(default = "no_limit")]
    pub out_of: f64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<Comment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mend: Option<Mend>,
    /// What a search for the fix of a failing program found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub located: Option<Located>,
    /// A marker has dealt with the upload that counts.
    #[serde(default)]
    pub is_done: bool,
}

fn no_limit() -> f64 {
    f64::MAX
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
            hold.doubts_a_decision() || (is_open && self.set_by_hand.is_none())
        })
    }

    pub fn counted_attempt(&self, exercise: usize) -> Option<&StudentAttempt> {
        let at = self.exercises.get(exercise)?.attempt?;
        self.student.attempts.get(at)
    }

    /// The attempt that counts, or else the last one that was handed in.
    fn shown_attempt(&self, exercise: usize) -> Option<&StudentAttempt> {
        let last = self.student.attempts_at(exercise).next_back();
        self.counted_attempt(exercise).or(last)
    }

    /// Of the shown attempt. Empty if there is none.
    pub fn fingerprint(&self, exercise: usize) -> String {
        let attempt = self.shown_attempt(exercise);
        attempt.map(StudentAttempt::fingerprint).unwrap_or_default()
    }

    pub fn shown_uploads(&self) -> ShownUploads {
        let upload = |(at, own): (usize, &ExerciseMark)| {
            let digest = self
                .shown_attempt(at)
                .map(StudentAttempt::digest_as_handed_in);
            (own.result.exercise.clone(), digest.cloned())
        };
        self.exercises.iter().enumerate().map(upload).collect()
    }

    pub fn into_last_run(self) -> LastRun {
        LastRun {
            uploads: self.shown_uploads(),
            unconfirmed: self.unconfirmed,
        }
    }
}

impl ExerciseMark {
    pub fn awaits_rubric(&self) -> bool {
        self.attempt.is_some() && self.set_by_hand.is_none() && self.rubric.contains(&None)
    }

    /// A mend never costs points, so it counts only if it earns more than the upload does.
    pub fn counting_mend(&self) -> Option<&Mend> {
        let earns_more =
            |mend: &&Mend| self.result.score.is_some() && mend.points() > self.result.score;
        self.mend.as_ref().filter(earns_more)
    }

    pub fn case_points(&self) -> Option<f64> {
        self.counting_mend().map_or(self.result.score, Mend::points)
    }

    /// The cases', the rubric's and the comments' points.
    pub fn unbounded(&self) -> Option<f64> {
        let rubric = self.rubric.iter().flatten().map(|scored| scored.points);
        let comments = self.comments.iter().map(|comment| comment.points);
        Some(score::sum(
            rubric.chain(comments).chain([self.case_points()?]),
        ))
    }

    /// Those, kept between 0 and the maximum, before lateness.
    pub fn earned(&self) -> Option<f64> {
        // A checker that counts in points may give more than the maximum, which comments do not undo.
        let rubric = self.rubric.iter().flatten().map(|scored| scored.points);
        let most = self
            .out_of
            .max(score::sum(rubric.chain([self.case_points()?])));
        Some(self.unbounded()?.min(most).max(0.0))
    }

    pub fn fix(&self) -> Option<&Fix> {
        self.located.as_ref()?.fix()
    }

    /// Whether the student's program is at fault in some case.
    pub fn has_failed(&self) -> bool {
        use Verdict::{Accepted, JudgeError, Missing};
        !matches!(self.result.verdict, Accepted | Missing | JudgeError)
    }

    /// Why the result has this verdict, if it has.
    pub fn cause(&self, verdict: Verdict) -> Option<Message> {
        let mut cases = self.result.cases.iter().map(|case| &case.judgement);
        let case = cases.find(|case| case.verdict == verdict && self.result.verdict == verdict)?;
        case.message.clone()
    }

    /// The main files of the upload's programs that were not judged.
    pub(super) fn rival_programs(&self) -> Vec<String> {
        let passed_over = self.result.build.selection.passed_over.iter().cloned();
        // Where the judge chose none, only its refusal names them.
        let first = self.result.cases.first().map(|case| &case.judgement);
        let refusal = first.filter(|case| {
            (case.diagnosis.as_ref()).is_some_and(|it| it.kind == DiagnosisKind::SeveralPrograms)
        });
        let args = refusal
            .iter()
            .flat_map(|case| &case.message)
            .flat_map(|said| &said.args);
        let named = args
            .filter(|(name, _)| name == "files")
            .flat_map(|(_, files)| files.split(", "));
        passed_over
            .chain(named.filter(|file| !file.contains('…')).map(str::to_owned))
            .collect()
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
