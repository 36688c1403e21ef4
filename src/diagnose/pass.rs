//! The pass over a judged submission, which has its passing and its failing cases before it.

use super::dialect::dialect;
use super::failed_run::FailedCase;
use crate::course::Case;
use crate::engine::{
    Assessor, Candidate, CaseOutcome, Engine, Judged, Observed, OnCase, Task, Work,
};
use crate::model::Findings;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

/// Each task's findings, with diagnoses.
pub fn findings(engine: &Engine, tasks: Vec<Task>, on_case: OnCase<'_>) -> Vec<Findings> {
    let work = |task: Task| task.work(engine, on_case, submission);
    engine.scheduler.collect(tasks.into_iter().map(work))
}

/// What follows a submission's executions, where its failures are to be diagnosed.
pub fn submission(mut judged: Judged<'_>) -> Work<'_, Findings> {
    if judged.outcomes.iter().all(CaseOutcome::passed) {
        return Work::Done(judged.findings());
    }
    let candidate = Arc::clone(&judged.candidate);
    let cases = candidate.exercise.cases.iter().enumerate();
    let positions: HashMap<String, usize> =
        cases.map(|(at, case)| (case.name.clone(), at)).collect();
    // Each step takes its own outcome.
    let waiting = Vec::from_iter(judged.outcomes.drain(..).map(|it| Mutex::new(Some(it))));
    Work::steps(
        waiting.len(),
        move |at| {
            let outcome = waiting[at]
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take()?;
            let own = &candidate.exercise.cases[positions[&outcome.name]];
            Some(case(&candidate, own, outcome))
        },
        judged,
        |judged, outcome| {
            judged.outcomes.extend(outcome);
            ControlFlow::Continue(())
        },
        |judged| Work::Done(judged.findings()),
    )
}

/// Adds the diagnosis of a case that failed under every reading. No verdict changes here.
pub fn case(candidate: &Candidate<'_>, case: &Case, mut outcome: CaseOutcome) -> CaseOutcome {
    let _span = tracing::debug_span!("diagnosis", case = %case.name).entered();
    let observed = std::mem::replace(&mut outcome.observed, Observed::Nothing);
    let judgements = &mut outcome.judgements;
    if let Observed::Nothing = observed {
        if let [unbuilt] = &mut judgements[..]
            && !unbuilt.passed()
            && unbuilt.diagnosis.is_none()
        {
            unbuilt.diagnosis = dialect(candidate, case);
        }
        return outcome;
    }
    let inquire = |assessors: &[Assessor<'_>]| {
        let observed = match observed {
            Observed::TooLarge => {
                let again = assessors[0].trial.run().ok();
                let is_alike =
                    |run: &_| assessors[0].judgement(run).verdict == judgements[0].verdict;
                again
                    .filter(is_alike)
                    .map_or(Observed::Nothing, |run| Observed::Run(Box::new(run)))
            }
            kept => kept,
        };
        for (assessor, judgement) in assessors.iter().zip(judgements) {
            FailedCase(assessor).explain(&observed, judgement);
        }
    };
    // A case that can no longer be read keeps its verdict, and gets no diagnosis.
    let _ = candidate.with_assessors(case, |assessors| {
        candidate.engine.beside_others(|| inquire(assessors))
    });
    outcome
}
