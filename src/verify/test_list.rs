//! Recording which unit tests there are, as the reference runs them.

use super::samples::{self, JudgedSample};
use super::{Change, Options, Report, SnapshotChange, Warning, audit, snapshots};
use crate::course::{Exercise, TestList};
use crate::engine::{self, Candidate, CaseOutcome, Engine, Failure};
use crate::model::{Findings, Verdict};
use crate::snapshot;
use crate::submission::Submission;
use crate::{disk, text};
use std::io;
use std::sync::Arc;

/// Writes the list as accepted, for an exercise that is being made. Load the exercise again after it.
pub fn record(engine: &Engine, exercise: &Arc<Exercise>) -> Result<TestList, Failure> {
    let list = engine::reference_tests(engine, exercise)?.unwrap_or_default();
    let path = TestList::path(&exercise.folder);
    disk::write(&path, list.snapshot().render().as_bytes())?;
    Ok(list)
}

/// False while the cases that are tests cannot be judged.
pub(super) fn check(
    engine: &Engine,
    options: Options<'_>,
    report: &mut Report,
) -> io::Result<bool> {
    let exercise = &Arc::clone(&report.exercise);
    let Some(tests) = &exercise.unit_tests else {
        return Ok(true);
    };
    let (path, accepted) = (
        TestList::path(&exercise.folder),
        TestList::read(&exercise.folder)?,
    );
    let fresh = match (exercise.reference(0), &accepted) {
        (Some(reference), _) => {
            let submission = samples::read(&reference, options)?;
            let name = submission.name.clone();
            let candidate = Candidate::of(engine, exercise, submission);
            match candidate.list_tests() {
                Ok(fresh) => fresh,
                Err(failure) => {
                    report.programs.push(unlisted(&candidate, &name, &failure));
                    return Ok(false);
                }
            }
        }
        (None, Some(accepted)) => accepted.clone(),
        (None, None) => {
            let wanted = options.name(&exercise.reference_folder.join("solution"));
            return Err(io::Error::other(format!(
                "the tests of {} are listed by running them on a solution; add one, as the folder {wanted} or as {wanted}.<extension>",
                exercise.name
            )));
        }
    };
    report.warnings.extend(skipped(&fresh));
    let pending = snapshot::pending_path(&path);
    let (change, new) = match &accepted {
        None => (Change::Missing, fresh.snapshot().output),
        Some(old) if !old.has_same_tests(&fresh) => (Change::Changed, fresh.snapshot().output),
        Some(_) => {
            if !tests.mismatches.is_empty() {
                let problems = crate::course::CourseError::Broken(tests.mismatches.clone());
                return Err(io::Error::other(problems));
            }
            match (pending.exists(), options.writes) {
                (false, _) => return Ok(true),
                (true, true) => return snapshot::reject(&path).map(|()| true),
                (true, false) => (Change::Pending, snapshots::output_of(&pending)),
            }
        }
    };
    if options.writes {
        disk::write(&pending, fresh.snapshot().render().as_bytes())?;
    }
    report.snapshots.push(SnapshotChange {
        path: options.name(&path),
        change,
        old: snapshots::output_of(&path),
        new,
    });
    Ok(change == Change::Pending)
}

/// The reference, with the reason why its tests cannot be listed as the result of each.
fn unlisted(candidate: &Candidate<'_>, name: &str, failure: &Failure) -> JudgedSample {
    let tests = candidate.exercise.cases.iter().filter(|it| it.is_test());
    let findings = Findings {
        build: candidate.notes(),
        cases: tests
            .map(|case| (case.name.clone(), vec![failure.judgement()]))
            .collect(),
    };
    let result = engine::mark(&candidate.exercise, name, &findings);
    JudgedSample::new(true, Verdict::Accepted, result)
}

fn skipped(list: &TestList) -> Option<Warning> {
    let skipped = list.0.iter().filter(|test| test.skipped);
    let names = Vec::from_iter(skipped.map(|test| test.name.as_str()));
    (!names.is_empty()).then(|| Warning {
        id: "skipped-test",
        message: format!(
            "these tests are skipped, so they count for nobody: {}; to run those that their source turns off, set `run_disabled = true`",
            text::escape(audit::some_of(&names))
        ),
    })
}

pub(super) fn needs_hidden(engine: &Engine, exercise: &Arc<Exercise>) -> Option<Warning> {
    let fault = engine::check_visible_tests(engine, exercise).err()?;
    Some(Warning {
        id: "needs-hidden-test",
        message: text::escape(fault.to_string()),
    })
}

/// The unit tests on the language's own small program, which has nothing that they ask for.
pub(super) fn judge_without_solution(
    engine: &Engine,
    exercise: &Arc<Exercise>,
) -> Vec<CaseOutcome> {
    let cases = Vec::from_iter(exercise.cases.iter().filter(|case| case.is_test()));
    let judge = || {
        let build = &cases.first()?.settings.build;
        let tests = engine.frameworks.tests(exercise, build).ok()??;
        let recipe = &build.recipes[&tests.languages[0]];
        let name = format!("Main.{}", recipe.extensions.first()?);
        let submission = Submission {
            files: [(name.clone(), recipe.hello.clone()?.into_bytes())].into(),
            name,
            notes: Vec::new(),
        };
        Some(Candidate::of(engine, exercise, submission).judge_all(&cases))
    };
    judge().unwrap_or_default()
}

pub(super) fn passed_without_solution(outcomes: &[CaseOutcome]) -> Option<Warning> {
    let passed = outcomes.iter().filter(|it| it.passed());
    let names = Vec::from_iter(passed.map(|it| it.name.as_str()));
    (!names.is_empty()).then(|| Warning {
        id: "test-needs-no-solution",
        message: format!(
            "these tests pass without a solution: {}; if they find a library's class or module in place of the student's, name the student's file in `require`",
            text::escape(audit::some_of(&names))
        ),
    })
}
