//! The course's files as one run sees them. Code is read once. The cases' data may be too large to
//! keep, so where marks are given it is checked against its first reading.

use super::expectation::Expectation;
use super::fault::Fault;
use super::options::Purpose;
use crate::compare::prompts::Answers;
use crate::course::{Case, Exercise, Input};
use crate::digest::Digest;
use crate::memo::Memo;
use crate::model::{BuildSettings, Files};
use crate::submission::{Additions, Submission};
use crate::{disk, text};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct CourseFiles {
    helpers: Memo<PathBuf, Result<Arc<Files>, Fault>>,
    /// By the exercise's folder and the settings that choose them.
    additions: Memo<String, Result<Arc<Additions>, Fault>>,
    /// These two by the exercise's folder.
    references: Memo<PathBuf, Option<Arc<Submission>>>,
    answers: Memo<PathBuf, Arc<Answers>>,
    /// By the exercise's folder joined with the case's name.
    first_digests: Option<Memo<PathBuf, String>>,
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
                .add_files(&expectation.files)
                .add_value(&expectation.value);
            for expected in &expectation.stdout {
                digest.add(expected);
            }
        }
        digest.finish()
    }
}

impl CourseFiles {
    pub fn new(purpose: Purpose) -> Self {
        Self {
            first_digests: (purpose == Purpose::Marks).then(Memo::default),
            ..Self::default()
        }
    }

    pub fn case(&self, exercise: &Exercise, case: &Case) -> Result<CaseData, Fault> {
        let input = case.input()?;
        let expectations = Expectation::of_each_reading(exercise, case, &input)?;
        let data = CaseData {
            input,
            expectations,
        };
        if let Some(first_digests) = &self.first_digests {
            let digest = data.digest();
            if first_digests.get(exercise.folder.join(&case.name), || digest.clone()) != digest {
                let exercise = exercise.name.clone();
                return Err(Fault::CourseChanged { exercise });
            }
        }
        Ok(data)
    }

    /// The files of a checker, an oracle or a generator.
    pub fn helper(&self, exercise: &Exercise, name: &str) -> Result<Arc<Files>, Fault> {
        let path = exercise.folder.join(name);
        self.helpers
            .get(path.clone(), || Ok(Arc::new(disk::read_tree(&path)?)))
    }

    pub fn additions(
        &self,
        exercise: &Exercise,
        build: &BuildSettings,
    ) -> Result<Arc<Additions>, Fault> {
        let choice = (
            &exercise.folder,
            &build.driver,
            &build.provide,
            build.verbatim,
        );
        self.additions.get(format!("{choice:?}"), || {
            let folder = exercise.driver_folder(build);
            let drivers = folder
                .is_dir()
                .then(|| disk::read_tree(&folder))
                .transpose()?;
            let drivers = drivers.into_iter().flatten();
            Ok(Arc::new(Additions {
                provided: exercise.provided(build)?,
                drivers: drivers
                    .map(|(path, bytes)| (path, text::as_unix(bytes)))
                    .collect(),
            }))
        })
    }

    /// That of the first reading. Nothing if there is none that can be read.
    pub fn reference(&self, exercise: &Exercise) -> Option<Arc<Submission>> {
        self.references.get(exercise.folder.clone(), || {
            Submission::read(&[exercise.reference(0)?])
                .ok()
                .map(Arc::new)
        })
    }

    /// What the answers to an exercise look like, so that none is taken for a prompt.
    pub fn answers(&self, exercise: &Exercise) -> Arc<Answers> {
        self.answers.get(exercise.folder.clone(), || {
            let mut answers = Answers::default();
            // A case that cannot be read is reported when it is judged.
            let cases = exercise
                .cases
                .iter()
                .flat_map(|case| self.case(exercise, case));
            let expected = cases
                .flat_map(|data| data.expectations)
                .flat_map(|it| it.stdout);
            expected.for_each(|output| answers.learn(&output));
            Arc::new(answers)
        })
    }
}
