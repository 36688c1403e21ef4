//! The course's files as one run sees them. Code is read once. The cases' data may be too large to
//! keep, so where marks are given it is checked against its first reading.

use super::Engine;
use super::expectation::Expectation;
use crate::course::{Case, Exercise, Input};
use crate::digest::Digest;
use crate::disk;
use crate::memo::Memo;
use crate::model::{BuildSettings, Files};
use crate::submission::{Additions, Submission};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct CourseFiles {
    trees: Memo<PathBuf, Result<Arc<Files>, String>>,
    /// By the exercise's folder and the settings that choose them.
    additions: Memo<String, Result<Arc<Additions>, String>>,
    /// By the exercise's folder.
    references: Memo<PathBuf, Option<Arc<Submission>>>,
    /// By the exercise's folder joined with the case's name.
    first_digests: Memo<PathBuf, String>,
}

/// What a case gives a program, and what it expects of it.
pub(super) struct CaseData {
    pub input: Input,
    /// One for each reading, or one alone where they are all the same.
    pub expectations: Vec<Expectation>,
}

impl CaseData {
    pub fn digest(&self) -> String {
        let mut digest = Digest::default();
        digest.add(self.input.digest());
        for expectation in &self.expectations {
            digest
                .add(expectation.stdout.len().to_string())
                .add_files(&expectation.files);
            for expected in &expectation.stdout {
                digest.add(expected);
            }
        }
        digest.finish()
    }
}

impl Engine {
    pub(super) fn case_data(&self, exercise: &Exercise, case: &Case) -> io::Result<CaseData> {
        let input = case.input()?;
        let expectations = Expectation::of_each_reading(exercise, case, &input)?;
        let data = CaseData {
            input,
            expectations,
        };
        if self.gives_marks {
            let (digest, key) = (data.digest(), exercise.folder.join(&case.name));
            if self.course_files.first_digests.get(key, || digest.clone()) != digest {
                return Err(io::Error::other(format!(
                    "a file of {} changed while the judge was running; run it again",
                    exercise.name
                )));
            }
        }
        Ok(data)
    }

    /// The files of a checker, an oracle or a generator.
    pub(super) fn helper_files(&self, exercise: &Exercise, name: &str) -> io::Result<Arc<Files>> {
        let path = exercise.folder.join(name);
        let read = || shared(disk::read_tree(&path));
        self.course_files
            .trees
            .get(path.clone(), read)
            .map_err(io::Error::other)
    }

    pub(super) fn additions(
        &self,
        exercise: &Exercise,
        build: &BuildSettings,
    ) -> io::Result<Arc<Additions>> {
        let choice = (
            &exercise.folder,
            &build.driver,
            &build.provide,
            build.verbatim,
        );
        let read = || shared(read_additions(exercise, build));
        self.course_files
            .additions
            .get(format!("{choice:?}"), read)
            .map_err(io::Error::other)
    }

    /// That of the first reading. Nothing if there is none that can be read.
    pub(super) fn reference(&self, exercise: &Exercise) -> Option<Arc<Submission>> {
        let read = || {
            Submission::read(&[exercise.reference(0)?])
                .ok()
                .map(Arc::new)
        };
        self.course_files
            .references
            .get(exercise.folder.clone(), read)
    }
}

fn shared<T>(read: io::Result<T>) -> Result<Arc<T>, String> {
    read.map(Arc::new).map_err(|error| error.to_string())
}

fn read_additions(exercise: &Exercise, build: &BuildSettings) -> io::Result<Additions> {
    let folder = exercise.driver_folder(build);
    let drivers = if folder.is_dir() {
        disk::read_tree(&folder)?
    } else {
        Files::new()
    };
    let drivers = drivers
        .into_iter()
        .map(|(path, bytes)| (path, crate::text::as_unix(bytes)))
        .collect();
    Ok(Additions {
        provided: exercise.provided(build)?,
        drivers,
    })
}
