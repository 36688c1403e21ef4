//! The pass over a judged submission, which has its passing and its failing cases before it.

use super::common_failures::{CommonFailures, FailureId};
use super::dialect::dialect;
use super::inquiry::{BuildId, Inquiry};
use super::rerun::FailedCase;
use crate::course::Case;
use crate::engine::{
    Assessor, Candidate, CaseOutcome, Engine, Judged, Observed, OnCase, Purpose, Task, Work,
};
use crate::model::{DiagnosisKind, Findings, Judgement};
use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

const TRIED_FOR_FEEDBACK: usize = 8;
const TRIED_FOR_MARKS: usize = 3;

/// Each task's findings, with diagnoses.
pub fn findings(engine: &Engine, tasks: Vec<Task>, on_case: OnCase<'_>) -> Vec<Findings> {
    let work = |task: Task| task.work(engine, on_case, |it| submission(it, None));
    engine.scheduler.collect(tasks.into_iter().map(work))
}

/// What follows a submission's executions, where its failures are to be diagnosed. Every cause is
/// tried on the first few failures with each verdict. The rest are run again only for a cause found there.
pub fn submission<'a>(judged: Judged<'a>, class: Option<&'a CommonFailures>) -> Work<'a, Findings> {
    if judged.outcomes.iter().all(CaseOutcome::passed) {
        return Work::Done(judged.findings());
    }
    let candidate = Arc::clone(&judged.candidate);
    let cases = candidate.exercise.cases.iter().enumerate();
    let positions: HashMap<&str, usize> = cases.map(|(at, case)| (&*case.name, at)).collect();
    let failed = judged
        .outcomes
        .iter()
        .enumerate()
        .filter(|(_, it)| !it.passed());
    let mut rest = Vec::from_iter(failed.map(|(outcome, it)| Failure {
        outcome,
        case: positions[&*it.name],
    }));
    // A student sees the advice on these.
    rest.sort_by_key(|it| candidate.exercise.cases[it.case].settings.hidden);
    let most = match candidate.engine.purpose {
        Purpose::Feedback => TRIED_FOR_FEEDBACK,
        Purpose::Marks => TRIED_FOR_MARKS,
    };
    let mut counts = HashMap::new();
    let first = Vec::from_iter(rest.extract_if(.., |it| {
        let verdict = judged.outcomes[it.outcome].judgements[0].verdict;
        let count: &mut usize = counts.entry(verdict).or_default();
        *count += 1;
        *count <= most
    }));
    let common = class.and_then(|class| Some((class, FailureId::of(&judged)?)));
    let has_cleared_failure = (common.iter()).any(|(class, failure)| class.is_cleared(failure));
    let inquiry = Arc::new(Inquiry {
        has_cleared_failure,
        ..Inquiry::default()
    });
    diagnose(judged, first, Arc::clone(&inquiry), None, move |judged| {
        let judgements = judged.outcomes.iter().flat_map(|it| &it.judgements);
        let found = judgements.filter_map(|it| Some(it.diagnosis.as_ref()?.kind));
        let promising = Some(found.collect());
        diagnose(judged, rest, inquiry, promising, |judged| {
            if let Some((class, failure)) = common {
                class.record(failure, &judged);
            }
            Work::Done(judged.findings())
        })
    })
}

/// Positions in a submission's outcomes, and in the exercise's cases.
struct Failure {
    outcome: usize,
    case: usize,
}

fn diagnose<'a>(
    mut judged: Judged<'a>,
    failures: Vec<Failure>,
    inquiry: Arc<Inquiry>,
    promising: Option<BTreeSet<DiagnosisKind>>,
    then: impl FnOnce(Judged<'a>) -> Work<'a, Findings> + Send + 'a,
) -> Work<'a, Findings> {
    let candidate = Arc::clone(&judged.candidate);
    // Each step takes its own outcome, and puts it back.
    let taken = Vec::from_iter(failures.iter().map(|it| {
        let outcome = &mut judged.outcomes[it.outcome];
        let stand_in = CaseOutcome::without_run("", Judgement::accepted());
        Mutex::new(Some(std::mem::replace(outcome, stand_in)))
    }));
    Work::steps(
        failures.len(),
        move |at| {
            let outcome = taken[at]
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take()?;
            let case = &candidate.exercise.cases[failures[at].case];
            let outcome = explained(&candidate, case, outcome, &inquiry, promising.as_ref());
            Some((failures[at].outcome, outcome))
        },
        judged,
        |judged, diagnosed: Option<(usize, CaseOutcome)>| {
            if let Some((at, outcome)) = diagnosed {
                judged.outcomes[at] = outcome;
            }
            ControlFlow::Continue(())
        },
        then,
    )
}

/// Adds the diagnosis of a case that failed under every reading. No verdict changes here.
pub fn case(candidate: &Candidate<'_>, case: &Case, outcome: CaseOutcome) -> CaseOutcome {
    explained(candidate, case, outcome, &Inquiry::default(), None)
}

fn explained(
    candidate: &Candidate<'_>,
    case: &Case,
    mut outcome: CaseOutcome,
    inquiry: &Inquiry,
    promising: Option<&BTreeSet<DiagnosisKind>>,
) -> CaseOutcome {
    let _span = tracing::debug_span!("diagnosis", case = %case.name).entered();
    let observed = std::mem::replace(&mut outcome.observed, Observed::Nothing);
    let judgements = &mut outcome.judgements;
    if let Observed::Nothing = observed {
        if let [unbuilt] = &mut judgements[..]
            && !unbuilt.passed()
            && unbuilt.diagnosis.is_none()
            && let Some(sources) = candidate.unbuilt_sources(case)
        {
            let try_usual_flags = || dialect(candidate, case);
            unbuilt.diagnosis = inquiry.dialect.get(BuildId::of(sources), try_usual_flags);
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
            let failed = FailedCase {
                assessor,
                inquiry,
                promising,
            };
            failed.explain(&observed, judgement);
        }
    };
    // A case that can no longer be read keeps its verdict, and gets no diagnosis.
    let _ = candidate.with_assessors(case, |assessors| {
        candidate.engine.beside_others(|| inquire(assessors))
    });
    outcome
}
