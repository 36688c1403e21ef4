//! An exercise's tests and their framework, each made ready once for all submissions.

use super::fault::Fault;
use crate::course::Exercise;
use crate::framework::{self, Setup, Tests};
use crate::memo::Memo;
use crate::model::{BuildSettings, Recipe};
use crate::toolchain::Toolchain;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub struct Frameworks {
    /// By the exercise's folder.
    tests: Memo<PathBuf, Result<Arc<Tests>, Fault>>,
    recipes: Memo<String, Result<Recipe, Fault>>,
}

impl Frameworks {
    /// Nothing for a build that runs no tests.
    pub fn tests(
        &self,
        exercise: &Exercise,
        build: &BuildSettings,
    ) -> Result<Option<Arc<Tests>>, Fault> {
        let read = |settings| {
            self.tests.get(exercise.folder.clone(), || {
                Ok(Arc::new(framework::open(
                    &exercise.folder,
                    settings,
                    &build.recipes,
                )?))
            })
        };
        build.unit_tests.as_deref().map(read).transpose()
    }

    /// The recipe that builds and runs the tests. It fails if their framework is not installed.
    pub fn recipe(
        &self,
        toolchain: &Toolchain,
        exercise: &Exercise,
        build: &BuildSettings,
        tests: &Tests,
    ) -> Result<Recipe, Fault> {
        let recipe = &build.recipes[&tests.languages[0]];
        let key = format!("{:?}", (&exercise.folder, recipe.key(), build.memcheck));
        self.recipes.get(key, || {
            let folders = exercise.folder.ancestors().take(3);
            Ok(tests.framework.recipe(&Setup {
                toolchain,
                suite: &tests.suite,
                recipe,
                course_folders: folders.map(Path::to_owned).collect(),
                memcheck: build.memcheck,
            })?)
        })
    }
}
