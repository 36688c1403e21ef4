//! A submission's findings with the points counted.

use super::{BuildNotes, Judgement, Localized, Scoring, Verdict, msg};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SubmissionResult {
    pub exercise: String,
    pub submission: String,
    pub verdict: Verdict,
    /// `None` after a fault of the judge.
    pub score: Option<f64>,
    pub max_score: f64,
    /// Points lost to compiler warnings, already taken off the scores.
    pub warning_penalty: f64,
    pub reading: Option<String>,
    pub build: BuildNotes,
    pub groups: Vec<GroupResult>,
    pub cases: Vec<CaseResult>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupResult {
    /// `None` gathers the cases that belong to no group.
    pub name: Option<String>,
    pub scoring: Scoring,
    pub score: Option<f64>,
    pub max_score: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub group: Option<String>,
    pub hidden: bool,
    pub hint: Option<Localized>,
    pub score: Option<f64>,
    pub max_score: f64,
    pub judgement: Judgement,
}

impl SubmissionResult {
    /// What a student may see: of a hidden case, only the verdict, the score and the hint.
    pub fn concealed(mut self) -> Self {
        for case in self.cases.iter_mut().filter(|case| case.hidden) {
            let judgement = &mut case.judgement;
            // What never ran knows nothing of the case.
            if judgement.usage.is_none() && judgement.verdict != Verdict::JudgeError {
                continue;
            }
            judgement.message = (!judgement.passed()).then(|| msg!("hidden-case"));
            judgement.usage = None;
            judgement.diagnosis = None;
            judgement.evidence.clear();
        }
        self
    }
}
