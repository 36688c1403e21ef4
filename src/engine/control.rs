//! Programs that are known to be right, run beside a class's: a failure counts only where they pass.

use super::candidate::Candidate;
use super::fault::{Failure, Fault};
use super::frameworks::without_hidden_tests;
use super::judging::{self, Task};
use super::prepare::Origin;
use super::resources::Engine;
use crate::course::{Case, Exercise, TestList};
use crate::i18n::Locale;
use crate::model::{Judgement, Verdict};
use crate::sandbox::{self, SandboxError};
use crate::toolchain::HealthDepth;
use std::sync::Arc;

/// A control that failed.
#[derive(Debug, Clone)]
pub struct ControlFailure {
    pub scope: Scope,
    pub fault: Fault,
}

/// Which judgements a failed control puts in doubt.
#[derive(Debug, Clone, PartialEq)]
pub enum Scope {
    /// The exercise itself may be wrong.
    Exercise,
    FailuresIn {
        language: String,
    },
    FailedBuildsIn {
        language: String,
    },
}

impl Scope {
    /// For a case that a submission in this language has failed.
    pub fn covers(&self, own: Option<&str>, failure: &Judgement) -> bool {
        match self {
            Self::Exercise => true,
            Self::FailuresIn { language } => own == Some(language),
            Self::FailedBuildsIn { language } => {
                own == Some(language) && failure.verdict == Verdict::CompileError
            }
        }
    }
}

/// Fails if this machine cannot give a program what the exercise allows it.
pub fn check_limits(exercise: &Exercise) -> Result<(), SandboxError> {
    let mut limits = Vec::from_iter(exercise.cases.iter().map(|case| case.settings.limits));
    limits.dedup();
    limits.iter().try_for_each(sandbox::check_limits)
}

/// Tries again each toolchain that has worked in this run.
pub fn failing_toolchains(engine: &Engine) -> Vec<ControlFailure> {
    let failures = engine
        .scheduler
        .map(&engine.toolchain.passed_checks(), |check| {
            let fault = engine
                .toolchain
                .recheck_health(check, HealthDepth::BuildAndRun)
                .err()?
                .into();
            let language = check.language.clone();
            let scope = Scope::FailuresIn { language };
            Some(ControlFailure { scope, fault })
        });
    failures.into_iter().flatten().collect()
}

/// The unit tests that the reference runs today. Nothing without tests, or without a reference.
pub fn reference_tests(
    engine: &Engine,
    exercise: &Arc<Exercise>,
) -> Result<Option<TestList>, Failure> {
    let reference = engine.course_files.reference(exercise);
    let list = |reference| {
        Candidate::new(engine, Arc::clone(exercise), Origin::Submission(reference)).list_tests()
    };
    reference
        .filter(|_| exercise.unit_tests.is_some())
        .map(list)
        .transpose()
}

/// Fails if a test was added, lost, hidden or given other points since the list was accepted.
pub fn check_test_list(engine: &Engine, exercise: &Arc<Exercise>) -> Result<(), Fault> {
    let today = match reference_tests(engine, exercise) {
        Ok(Some(today)) => today,
        Err(Failure::Judge(fault)) => return Err(fault),
        // A reference that fails is a failed control, and is reported as one.
        Ok(None) | Err(Failure::Student(_)) => return Ok(()),
    };
    match TestList::read(&exercise.folder)? {
        Some(accepted) if accepted.has_same_tests(&today) => Ok(()),
        _ => Err(Fault::TestListOutdated {
            exercise: exercise.name.clone(),
        }),
    }
}

/// Fails if the reference passes a visible test only while the hidden ones are there.
pub fn check_visible_tests(engine: &Engine, exercise: &Arc<Exercise>) -> Result<(), Fault> {
    let reference = engine.course_files.reference(exercise);
    let Some(reference) = reference.filter(|_| exercise.has_hidden_tests()) else {
        return Ok(());
    };
    let first_failure = |exercise: Arc<Exercise>, with_hidden: bool| {
        let tests = exercise.cases.iter().filter(|case| case.is_test());
        let tests = Vec::from_iter(tests.filter(|case| with_hidden || !case.settings.hidden));
        let origin = Origin::Submission(Arc::clone(&reference));
        Candidate::new(engine, Arc::clone(&exercise), origin).first_failure(&tests, 0)
    };
    match first_failure(without_hidden_tests(exercise), false) {
        Some((test, _)) if first_failure(Arc::clone(exercise), true).is_none() => {
            let exercise = exercise.name.clone();
            Err(Fault::NeedsHiddenTests { exercise, test })
        }
        _ => Ok(()),
    }
}

/// Builds the exercise's reference afresh, if it has one, and runs it on the cases at these positions.
pub fn failing_reference(
    engine: &Engine,
    exercise: &Arc<Exercise>,
    cases: Vec<usize>,
) -> Vec<ControlFailure> {
    let Some(reference) = engine.course_files.reference(exercise) else {
        return Vec::new();
    };
    let task = Task {
        cases,
        ..Task::new(exercise, Origin::Control(reference))
    };
    let findings = judging::findings(engine, vec![task], &|| {}).remove(0);
    let mut failures: Vec<ControlFailure> = Vec::new();
    for case in &exercise.cases {
        // The reference is that of the first reading.
        let judgement = findings.cases.get(&case.name).and_then(|all| all.first());
        let Some(failure) = judgement.filter(|it| !it.passed()) else {
            continue;
        };
        let scope = match (failure.verdict, findings.build.language.clone()) {
            (Verdict::CompileError, Some(language)) => Scope::FailedBuildsIn { language },
            (Verdict::JudgeError, Some(language)) => Scope::FailuresIn { language },
            // It is not a program that this exercise takes, so it cannot be built.
            (_, None) => continue,
            _ => Scope::Exercise,
        };
        if failures.iter().all(|known| known.scope != scope) {
            let fault = Fault::ReferenceFails {
                exercise: exercise.name.clone(),
                how: describe(case, failure),
            };
            failures.push(ControlFailure { scope, fault });
        }
    }
    failures
}

fn describe(case: &Case, failure: &Judgement) -> String {
    let said = failure
        .message
        .as_ref()
        .map(|message| Locale::new(Some("en")).say(message));
    match (failure.verdict, said) {
        (Verdict::CompileError, _) => "does not build here".to_owned(),
        (verdict, Some(said)) if !case.settings.hidden => {
            format!("gets {verdict} on case `{}` ({said})", case.name)
        }
        (verdict, _) => format!("gets {verdict} on a hidden case"),
    }
}
