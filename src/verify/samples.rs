//! The programs under `reference/`, each of which must get its folder's verdict.

use super::Options;
use crate::course::{self, Exercise};
use crate::engine::{self, Engine, OnCase, Task};
use crate::i18n::Locale;
use crate::model::{SubmissionResult, Verdict};
use crate::submission::Submission;
use crate::toolchain::ToolchainError;
use crate::{disk, text};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

#[derive(Debug)]
pub struct JudgedSample {
    pub is_reference: bool,
    pub expected: Verdict,
    pub state: SampleState,
    /// Its `submission` is the path in the course.
    pub result: SubmissionResult,
}

#[derive(Debug, Clone, PartialEq)]
pub enum SampleState {
    AsExpected,
    Unexpected,
    /// With the reason.
    Skipped(String),
}

impl JudgedSample {
    pub fn new(is_reference: bool, expected: Verdict, result: SubmissionResult) -> Self {
        let is_right = match expected {
            Verdict::Accepted => {
                result.verdict == expected && !(is_reference && result.warning_penalty > 0.0)
            }
            _ => {
                result
                    .cases
                    .iter()
                    .any(|case| case.judgement.verdict == expected)
                    && (result.verdict != Verdict::JudgeError || expected == Verdict::JudgeError)
            }
        };
        Self {
            is_reference,
            expected,
            state: if is_right {
                SampleState::AsExpected
            } else {
                SampleState::Unexpected
            },
            result,
        }
    }
}

pub fn read(path: &Path, options: Options<'_>) -> io::Result<Submission> {
    let submission = Submission::read(&[path.to_owned()])
        .map_err(|cause| io::Error::other(Locale::new(Some("en")).say(&cause)))?;
    Ok(Submission {
        name: options.name(path),
        ..submission
    })
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut paths = fs::read_dir(folder)
        .and_then(|entries| {
            entries
                .map(|entry| Ok(entry?.path()))
                .collect::<io::Result<Vec<_>>>()
        })
        .map_err(disk::at(folder))?;
    paths.retain(|path| !disk::file_name(path).starts_with('.') && !path.ends_with("__pycache__"));
    paths.sort();
    Ok(paths)
}

pub fn find(exercise: &Exercise, options: Options<'_>) -> io::Result<Vec<(Verdict, PathBuf)>> {
    let names = Verdict::ALL.map(Verdict::name);
    let mut samples = Vec::new();
    for folder in entries(&exercise.reference_folder)?
        .into_iter()
        .filter(|path| path.is_dir())
    {
        let name = disk::file_name(&folder);
        if let Some(verdict) = Verdict::from_name(&name) {
            let is_note = |path: &PathBuf| {
                path.extension()
                    .is_some_and(|ending| ending == "md" || ending == "txt")
            };
            samples.extend(
                entries(&folder)?
                    .into_iter()
                    .filter(|path| !is_note(path))
                    .map(|path| (verdict, path)),
            );
        } else if text::nearest(&name, names).is_some() {
            // Its samples would never be run.
            return Err(io::Error::other(format!(
                "{}: {}",
                options.name(&folder),
                course::unknown("verdict", &name, &names)
            )));
        }
    }
    samples.sort();
    Ok(samples)
}

pub fn judge(
    engine: &Engine,
    exercise: &Arc<Exercise>,
    samples: Vec<(Verdict, PathBuf)>,
    options: Options<'_>,
    step: OnCase<'_>,
) -> io::Result<Vec<JudgedSample>> {
    let tasks = samples
        .iter()
        .map(|(_, path)| Ok(Task::whole(exercise, read(path, options)?)))
        .collect::<io::Result<_>>()?;
    let tried = |((expected, path), findings): ((Verdict, PathBuf), _)| {
        let mut tried = JudgedSample::new(
            false,
            expected,
            engine::mark(exercise, &options.name(&path), &findings),
        );
        let recipe = tried
            .result
            .build
            .language
            .as_ref()
            .and_then(|language| exercise.settings.build.recipes.get(language));
        if let Some(Err(missing @ ToolchainError::Missing(_))) = recipe
            .filter(|_| !options.needs_toolchains)
            .map(|recipe| engine.toolchain.version(recipe))
        {
            tried.state = SampleState::Skipped(missing.to_string());
        }
        tried
    };
    Ok(samples
        .into_iter()
        .zip(engine::findings(engine, tasks, step))
        .map(tried)
        .collect())
}
