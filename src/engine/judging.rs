//! One submission's way through the scheduler: build, execute, and gather the named results.

use super::candidate::Candidate;
use super::execution::{self, CaseOutcome, Observed};
use super::fault::Fault;
use super::prepare::Origin;
use super::resources::Engine;
use super::scheduler::Work;
use crate::course::Exercise;
use crate::model::{Findings, Judgement};
use crate::submission::Submission;
use std::ops::ControlFlow;
use std::sync::Arc;

/// Past this many failures of one submission, only verdicts and messages are kept.
const FAILURES_WITH_EVIDENCE: usize = 200;
/// Of one submission's failed runs together, in bytes.
const OUTPUT_KEPT: usize = 4 << 20;

/// Called as each case ends, on any thread.
pub type OnCase<'a> = &'a (dyn Fn() + Sync);

#[derive(Debug, Clone)]
pub struct Task {
    pub exercise: Arc<Exercise>,
    pub origin: Origin,
    /// Positions in the exercise's cases.
    pub cases: Vec<usize>,
}

impl Task {
    pub fn new(exercise: &Arc<Exercise>, origin: Origin) -> Self {
        Self {
            exercise: Arc::clone(exercise),
            origin,
            cases: (0..exercise.cases.len()).collect(),
        }
    }

    pub fn whole(exercise: &Arc<Exercise>, submission: Submission) -> Self {
        Self::new(exercise, Origin::Submission(Arc::new(submission)))
    }

    /// `then` gets all of the results at once.
    pub fn work<'a, T: 'a>(
        self,
        engine: &'a Engine,
        on_case: OnCase<'a>,
        then: impl FnOnce(Judged<'a>) -> Work<'a, T> + Send + 'a,
    ) -> Work<'a, T> {
        let candidate = Arc::new(Candidate::new(engine, self.exercise, self.origin));
        Work::after(move || {
            // Before other threads are let in, which would only wait for it. A failure comes back with each case.
            if let Some(&first) = self.cases.first() {
                let _ = candidate.build_for(&candidate.exercise.cases[first]);
            }
            let executions = execution::plan(&candidate.exercise.cases, &self.cases);
            let executor = Arc::clone(&candidate);
            Work::steps(
                executions.len(),
                move |at| {
                    let outcomes = executor.execute(&executions[at]);
                    outcomes.iter().for_each(|_| on_case());
                    outcomes
                },
                (
                    Vec::with_capacity(self.cases.len()),
                    MemoryBounds::default(),
                ),
                |(all, bounds), mut outcomes: Vec<CaseOutcome>| {
                    outcomes.iter_mut().for_each(|it| bounds.apply(it));
                    all.append(&mut outcomes);
                    ControlFlow::Continue(())
                },
                move |(outcomes, _)| {
                    then(Judged {
                        candidate,
                        cases: self.cases,
                        outcomes,
                    })
                },
            )
        })
    }
}

/// Each task's findings, with no diagnosis beyond what a build tells.
pub fn findings(engine: &Engine, tasks: Vec<Task>, on_case: OnCase<'_>) -> Vec<Findings> {
    let work = |task: Task| task.work(engine, on_case, |judged| Work::Done(judged.findings()));
    engine.scheduler.collect(tasks.into_iter().map(work))
}

/// Counts what a submission's outcomes hold, taken in order.
#[derive(Default)]
struct MemoryBounds {
    failures: usize,
    output_kept: usize,
}

impl MemoryBounds {
    fn apply(&mut self, outcome: &mut CaseOutcome) {
        self.failures += usize::from(!outcome.passed());
        if self.failures > FAILURES_WITH_EVIDENCE {
            let judgements = outcome.judgements.iter_mut();
            judgements.for_each(|judgement| judgement.evidence = Vec::new());
        }
        if let Observed::Run(run) = &outcome.observed {
            match self.output_kept + run.size() {
                kept @ ..=OUTPUT_KEPT => self.output_kept = kept,
                _ => outcome.observed = Observed::TooLarge,
            }
        }
    }
}

/// A submission whose executions have all ended.
pub struct Judged<'a> {
    pub candidate: Arc<Candidate<'a>>,
    /// Those that were asked for.
    cases: Vec<usize>,
    pub outcomes: Vec<CaseOutcome>,
}

impl Judged<'_> {
    pub fn findings(self) -> Findings {
        let mut findings = Findings {
            build: self.candidate.notes(),
            cases: Default::default(),
        };
        // A diagnosis may have added evidence.
        let mut bounds = MemoryBounds::default();
        for mut outcome in self.outcomes {
            bounds.apply(&mut outcome);
            findings.cases.insert(outcome.name, outcome.judgements);
        }
        // A case without a result would drop out of the score unseen.
        for case in self
            .cases
            .iter()
            .map(|&at| &self.candidate.exercise.cases[at])
        {
            let lost = || vec![Judgement::fault(Fault::NoResult)];
            findings.cases.entry(case.name.clone()).or_insert_with(lost);
        }
        findings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::run::Run;
    use crate::model::{Evidence, Verdict, msg};
    use crate::sandbox::Ending;

    #[test]
    fn the_first_failures_keep_their_evidence_and_as_much_output_as_fits() {
        let (mut outcomes, mut bounds) = (Vec::new(), MemoryBounds::default());
        for number in 0..=FAILURES_WITH_EVIDENCE {
            let mut run = Run::made_up(Ending::Exited(0), 1, 1);
            run.outcome.stdout = vec![0; if number < 3 { OUTPUT_KEPT / 2 - 1 } else { 0 }];
            let failure = Judgement::failed(Verdict::WrongAnswer, msg!("stalled"));
            outcomes.push(CaseOutcome {
                observed: Observed::Run(Box::new(run)),
                ..CaseOutcome::without_run("a", failure.showing([Evidence::Diff(Vec::new())]))
            });
        }
        outcomes.iter_mut().for_each(|it| bounds.apply(it));
        let numbers = |is: fn(&CaseOutcome) -> bool| {
            Vec::from_iter((0..outcomes.len()).filter(|&at| is(&outcomes[at])))
        };
        assert_eq!(numbers(|it| matches!(it.observed, Observed::TooLarge)), [2]);
        assert_eq!(
            numbers(|it| it.judgements[0].evidence.is_empty()),
            [FAILURES_WITH_EVIDENCE]
        );
    }
}
