//! What is scheduled, limited and cached, and the named results that come of it.

use super::run::Run;
use crate::course::Case;
use crate::model::{Judgement, Limits, Verdict};
use std::borrow::Borrow;
use std::sync::Arc;

/// One run of a program. It yields a result for each of its cases, and those are what is scored.
#[derive(Debug, Clone, PartialEq)]
pub struct Execution {
    /// Positions in the exercise's cases. The first one's settings build and limit the run.
    pub cases: Vec<usize>,
}

/// The executions that these cases need. A case with an input of its own needs one of its own.
pub fn plan(all: &[impl Borrow<Case>], cases: &[usize]) -> Vec<Execution> {
    let mut executions: Vec<Execution> = Vec::new();
    for &at in cases {
        let case: &Case = all[at].borrow();
        // Tests come first among an exercise's cases, so there are few executions to look at.
        let mut earlier = executions.iter_mut().take_while(|_| case.is_test());
        match earlier.find(|it| share_a_process(all[it.cases[0]].borrow(), case)) {
            Some(execution) => execution.cases.push(at),
            None => executions.push(Execution { cases: vec![at] }),
        }
    }
    executions
}

/// Each unit test has its own time, and all other limits are those of its process.
fn share_a_process(one: &Case, other: &Case) -> bool {
    let (one, other) = (&one.settings, &other.settings);
    let Limits { cpu, wall, .. } = one.limits;
    Arc::ptr_eq(one, other)
        || (one.limits
            == Limits {
                cpu,
                wall,
                ..other.limits
            }
            && one.files == other.files
            && one.build == other.build)
}

#[derive(Debug)]
pub struct CaseOutcome {
    /// The case's name.
    pub name: String,
    /// One for each reading, or a single one where they expect the same.
    pub judgements: Vec<Judgement>,
    pub observed: Observed,
}

/// What is kept of a failed run, for a diagnosis to look at.
#[derive(Debug)]
pub enum Observed {
    /// It passed, or never ran.
    Nothing,
    Run(Box<Run>),
    /// It met the limit on time or output, perhaps while it printed this over and over.
    Stopped {
        repeated: Option<String>,
        has_unread_replies: bool,
    },
    /// It must be run again.
    TooLarge,
}

impl CaseOutcome {
    pub fn without_run(name: &str, judgement: Judgement) -> Self {
        Self {
            name: name.to_owned(),
            judgements: vec![judgement],
            observed: Observed::Nothing,
        }
    }

    /// Under at least one reading.
    pub fn passed(&self) -> bool {
        self.judgements.iter().any(Judgement::passed)
    }

    /// Takes the other's judgement under each reading where that earns more.
    pub(super) fn keep_better(&mut self, other: Self, case_points: f64) {
        let readings = self.judgements.len().max(other.judgements.len());
        self.judgements.resize(readings, self.judgements[0].clone());
        for (own, theirs) in self
            .judgements
            .iter_mut()
            .zip(other.judgements.iter().cycle())
        {
            if Merit::of(theirs, case_points) > Merit::of(own, case_points) {
                own.clone_from(theirs);
                self.observed = Observed::Nothing;
            }
        }
    }

    pub fn under(mut self, reading: usize) -> Judgement {
        let own = Some(reading).filter(|&at| at < self.judgements.len());
        self.judgements.swap_remove(own.unwrap_or(0))
    }
}

/// Earlier fields count for more.
#[derive(PartialEq, PartialOrd)]
struct Merit {
    /// The better result is then unknown.
    is_fault: bool,
    points: f64,
    credit: f64,
    earns_without_warnings: bool,
}

impl Merit {
    fn of(judgement: &Judgement, case_points: f64) -> Self {
        Self {
            is_fault: judgement.verdict == Verdict::JudgeError,
            points: judgement.points.unwrap_or(judgement.credit * case_points),
            credit: judgement.credit,
            earns_without_warnings: judgement.credit > 0.0 && !judgement.warned,
        }
    }
}
