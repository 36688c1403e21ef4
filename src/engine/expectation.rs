//! What a case expects: written in the exercise, or recorded from the reference.

use super::Engine;
use super::run::Run;
use crate::compare::prompts::{Answers, without_prompts};
use crate::course::{Case, Exercise, Input};
use crate::model::{Compare, Files, Usage};
use crate::sandbox::Ending;
use crate::snapshot::Snapshot;
use std::io;
use std::sync::Arc;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Expectation {
    /// Any one of these is right. Empty where an oracle or a law decides.
    pub stdout: Vec<Vec<u8>>,
    pub files: Files,
}

impl Expectation {
    /// One for each reading, or one alone where they are all the same.
    pub fn of_each_reading(
        exercise: &Exercise,
        case: &Case,
        input: &Input,
    ) -> io::Result<Vec<Self>> {
        let readings = if case.snapshotted().is_empty() {
            1
        } else {
            exercise.reading_count()
        };
        let mut all = (0..readings)
            .map(|reading| Self::of(exercise, case, input, reading))
            .collect::<io::Result<Vec<_>>>()?;
        if all.iter().all(|other| *other == all[0]) {
            all.truncate(1);
        }
        Ok(all)
    }

    fn of(exercise: &Exercise, case: &Case, input: &Input, reading: usize) -> io::Result<Self> {
        let mut expectation = Self {
            stdout: case
                .stdout
                .iter()
                .map(|content| case.read(content))
                .collect::<io::Result<_>>()?,
            files: Files::new(),
        };
        for (name, content) in &case.settings.expect_files {
            if let Some(content) = content {
                expectation.files.insert(name.clone(), case.read(content)?);
            }
        }
        for file in case.snapshotted() {
            let unusable = |why: &str| {
                io::Error::other(format!(
                    "case `{}` {why}; the course's author must run `judge verify` and `judge review`",
                    case.name
                ))
            };
            let output = match Snapshot::read(&exercise.snapshot_path(case, reading, file))? {
                Some(snapshot) if snapshot.fits(&input.digest()) => snapshot.output,
                Some(_) => {
                    return Err(unusable(
                        "has a snapshot that was recorded for another input",
                    ));
                }
                // A checker may need no answer to tell right from wrong.
                None if file.is_none() && matches!(case.settings.compare, Compare::Checker(_)) => {
                    Vec::new()
                }
                None => return Err(unusable("has no expected output and no accepted snapshot")),
            };
            match file {
                Some(name) => drop(expectation.files.insert(name.to_owned(), output)),
                None => expectation.stdout.push(output),
            }
        }
        Ok(expectation)
    }

    /// What a checker or oracle is given as the answer.
    pub fn answer(&self) -> &[u8] {
        self.stdout.first().map_or(&[], Vec::as_slice)
    }
}

/// Fails if some case could mark nobody, for want of a current snapshot.
pub fn check_expectations(exercise: &Exercise) -> io::Result<()> {
    let check =
        |case: &Case| Expectation::of_each_reading(exercise, case, &case.input()?).map(drop);
    exercise
        .cases
        .iter()
        .try_for_each(check)
        .map_err(|error| io::Error::other(format!("{}: {error}", exercise.name)))
}

/// A run that ended as its case asks.
#[derive(Debug, Clone, PartialEq)]
pub struct Recording {
    /// Without prompts, where the case ignores them.
    pub stdout: Vec<u8>,
    pub files: Files,
    pub exit_code: i32,
    pub usage: Usage,
}

impl Recording {
    pub(super) fn of(run: Run, case: &Case) -> Self {
        let waits = run.dialogue.waits();
        let mut stdout = run.outcome.stdout;
        if case.settings.ignore_prompts {
            stdout = without_prompts(&stdout, &waits, &Answers::of_reference(&stdout), b"")
                .pop()
                .unwrap_or(stdout);
        }
        let exit_code = if let Ending::Exited(code) = run.outcome.ending {
            code
        } else {
            0
        };
        Self {
            stdout,
            files: run.outcome.files,
            exit_code,
            usage: run.outcome.usage,
        }
    }
}

impl Engine {
    /// What the answers to an exercise look like, so that none is taken for a prompt.
    pub(super) fn answers(&self, exercise: &Exercise) -> Arc<Answers> {
        self.answers.get(exercise.folder.clone(), || {
            let mut answers = Answers::default();
            // A case that cannot be read is reported when it is judged.
            let expectations = |case: &Case| {
                Expectation::of_each_reading(exercise, case, &case.input().ok()?).ok()
            };
            for expectation in exercise.cases.iter().filter_map(expectations).flatten() {
                expectation
                    .stdout
                    .iter()
                    .for_each(|expected| answers.learn(expected));
            }
            Arc::new(answers)
        })
    }
}
