//! What a case expects: written in the exercise, or recorded from the reference.

use crate::course::{Case, Exercise, Input};
use crate::model::{CallResult, Files};
use crate::snapshot::Snapshot;
use std::io;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Expectation {
    /// Any one of these is right. Empty where an oracle or a law decides.
    pub stdout: Vec<Vec<u8>>,
    pub files: Files,
    /// The text of the value that a call must return.
    pub value: Option<String>,
}

impl Expectation {
    /// One for each reading, or one alone where they are all the same.
    pub fn of_each_reading(
        exercise: &Exercise,
        case: &Case,
        input: &Input,
    ) -> io::Result<Vec<Self>> {
        if case.is_test() && exercise.unit_tests.as_ref().is_some_and(|it| !it.is_listed) {
            return Err(io::Error::other(
                "the unit tests have no accepted list; the course's author must run `judge verify` and `judge review`",
            ));
        }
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
            value: match case.settings.call.as_ref().map(|call| &call.expected) {
                Some(CallResult::Returns(text)) => Some(text.clone()),
                _ => None,
            },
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
                None if file.is_none() && case.may_lack_snapshot() && case.is_call() => continue,
                None if file.is_none() && case.may_lack_snapshot() => Vec::new(),
                None => return Err(unusable("has no expected output and no accepted snapshot")),
            };
            match file {
                Some(name) => drop(expectation.files.insert(name.to_owned(), output)),
                None if case.is_call() => {
                    expectation.value = Some(String::from_utf8_lossy(&output).into())
                }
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
