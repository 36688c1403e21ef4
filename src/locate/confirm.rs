//! A fix must be true: built and judged as any submission is, it passes every case and a short hunt.

use super::draft::fixed_texts;
use super::subject::{Stop, Subject, passes_under};
use crate::course::Exercise;
use crate::engine::{Candidate, CaseOutcome, Work};
use crate::hunt::Hunt;
use crate::language::fixes::{Syntax, warns_of_undefined_behaviour};
use crate::model::{BuildNotes, Fix};
use crate::submission::Submission;
use std::sync::Arc;

#[derive(Debug, PartialEq)]
pub enum Finding {
    Holds,
    /// A position in the exercise's cases.
    FailsCase(usize),
    /// It does not build, is warned of, or fails the hunt.
    FailsOtherwise,
}

/// With the notes of its build. It stops at the first failure.
pub fn judge(
    subject: &Subject<'_>,
    exercise: &Arc<Exercise>,
    submission: Submission,
) -> Result<(Finding, BuildNotes), Stop> {
    subject.check_time()?;
    let candidate = Candidate::of(subject.engine, exercise, submission);
    if exercise
        .cases
        .first()
        .is_none_or(|case| candidate.build_for(case).is_err())
    {
        return Ok((Finding::FailsOtherwise, candidate.notes()));
    }
    let cases = Vec::from_iter(&exercise.cases);
    let groups = Vec::from_iter(cases.chunk_by(|a, b| a.is_test() && b.is_test()));
    let run = |at: usize| {
        subject
            .check_time()
            .map(|()| candidate.judge_all(groups[at]))
    };
    let readings = || 0..exercise.reading_count();
    let fails = |it: &CaseOutcome| !readings().any(|reading| passes_under(&it.judgements, reading));
    let is_last = |outcomes: &Result<Vec<CaseOutcome>, Stop>| {
        outcomes.iter().flatten().any(fails) || outcomes.is_err()
    };
    let outcomes =
        subject
            .engine
            .scheduler
            .complete(Work::until(groups.len(), run, is_last, Work::Done));
    let outcomes = Vec::from_iter(
        outcomes
            .into_iter()
            .collect::<Result<Vec<_>, Stop>>()?
            .into_iter()
            .flatten(),
    );
    let failed = outcomes
        .iter()
        .find(|it| fails(it))
        .and_then(|it| cases.iter().position(|case| case.name == it.name));
    let holds_under = |reading| {
        outcomes
            .iter()
            .all(|it| passes_under(&it.judgements, reading))
    };
    let finding = match failed {
        Some(case) => Finding::FailsCase(case),
        None if outcomes.len() == cases.len() && readings().any(holds_under) => Finding::Holds,
        None => Finding::FailsOtherwise,
    };
    Ok((finding, candidate.notes()))
}

pub fn confirm(subject: &Subject<'_>, fix: &Fix) -> Result<Finding, Stop> {
    let Some(texts) = fixed_texts(subject, fix).filter(|_| !fix.edits.is_empty()) else {
        return Ok(Finding::FailsOtherwise);
    };
    let submission = subject.with_texts(&texts);
    let (mut finding, notes) = judge(subject, subject.exercise, submission.clone())?;
    let risks = |notes: &BuildNotes| {
        notes
            .warnings
            .iter()
            .filter(|it| warns_of_undefined_behaviour(it))
            .count()
    };
    // What passes by luck is no fix. A program that did not build has shown no warnings to compare with.
    let adds_risk =
        risks(&notes) > risks(&subject.findings.build) && subject.unbuilt_case().is_none();
    if finding == Finding::Holds && (adds_risk || !survives_hunt(subject, submission)?) {
        finding = Finding::FailsOtherwise;
    }
    tracing::debug!(edits = ?fix.edits, ?finding, "judged as usual");
    Ok(finding)
}

/// True too where there can be no hunt, as in a course that was handed out without its references.
fn survives_hunt(subject: &Subject<'_>, submission: Submission) -> Result<bool, Stop> {
    let inputs = match subject.syntax {
        Syntax::C | Syntax::Cpp => 60,
        Syntax::Python => 30,
        Syntax::Java => 12,
    };
    let hunt = Hunt::new(subject.engine, subject.exercise, submission);
    match hunt.and_then(|hunt| hunt.finds_nothing_in(inputs, subject.deadline)) {
        Ok(true) => Ok(true),
        Ok(false) => subject.check_time().map(|()| false),
        Err(error) => {
            tracing::debug!(cause = %error.what.id, "there is no hunt");
            Ok(true)
        }
    }
}
