//! An exercise's tests and their framework, each made ready once for all submissions.

use super::fault::Fault;
use crate::course::{Case, Exercise};
use crate::framework::{self, Setup, Tests, VisibleTests};
use crate::memo::Memo;
use crate::model::{BuildSettings, Recipe};
use crate::toolchain::Toolchain;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Default)]
pub struct Frameworks {
    /// These two by the exercise's folder.
    tests: Memo<PathBuf, Result<Arc<Tests>, Fault>>,
    visible_tests: Memo<PathBuf, Result<Arc<Tests>, Fault>>,
    recipes: Memo<String, Result<Recipe, Fault>>,
}

impl Frameworks {
    /// Nothing for a build that runs no tests.
    pub fn tests(
        &self,
        exercise: &Exercise,
        build: &BuildSettings,
    ) -> Result<Option<Arc<Tests>>, Fault> {
        let Some(settings) = &build.unit_tests else {
            return Ok(None);
        };
        let all = self.tests.get(exercise.folder.clone(), || {
            let tests = framework::open(&exercise.folder, settings, &build.recipes)?;
            Ok(Arc::new(tests))
        })?;
        if !settings.without_hidden {
            return Ok(Some(all));
        }
        let visible = self.visible_tests.get(exercise.folder.clone(), || {
            let suite = VisibleTests::of(exercise, &all)?.suite();
            Ok(Arc::new(Tests {
                framework: all.framework,
                suite,
                languages: all.languages.clone(),
            }))
        })?;
        Ok(Some(if visible.suite.test_files.is_empty() {
            all
        } else {
            visible
        }))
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
        let is_cut = build.unit_tests.as_ref().map(|it| it.without_hidden);
        let key = format!(
            "{:?}",
            (&exercise.folder, recipe.key(), build.memcheck, is_cut)
        );
        self.recipes.get(key, || {
            Ok(tests.framework.recipe(&Setup {
                toolchain,
                suite: &tests.suite,
                recipe,
                course_folders: framework::course_folders(&exercise.folder),
                memcheck: build.memcheck,
            })?)
        })
    }
}

/// The exercise with its visible tests built as students get them.
pub fn without_hidden_tests(exercise: &Exercise) -> Arc<Exercise> {
    let mut exercise = exercise.clone();
    let is_visible = |case: &&mut Case| case.is_test() && !case.settings.hidden;
    for case in exercise.cases.iter_mut().filter(is_visible) {
        let build = Arc::make_mut(&mut Arc::make_mut(&mut case.settings).build);
        if let Some(tests) = &mut build.unit_tests {
            Arc::make_mut(tests).without_hidden = true;
        }
    }
    Arc::new(exercise)
}
