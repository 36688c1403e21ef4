//! A build for the judge's own experiments: the usual files, with other flags and with none of the rules.

use super::fault::Failure;
use super::prepare::{Builder, Origin, ReadyProgram};
use super::resources::Engine;
use super::test_build::build_with_tests;
use crate::course::Exercise;
use crate::language::Sources;
use crate::model::{BuildSettings, Recipe, Selection};
use crate::submission::Submission;
use crate::toolchain::{Log, Variant};
use std::sync::Arc;

pub struct Alteration<'a> {
    /// The files that the usual build took, where it had a choice.
    pub selection: &'a Selection,
    pub variant: Variant,
    pub sources: &'a dyn Fn(&mut Sources),
    pub recipe: &'a dyn Fn(&Recipe) -> Recipe,
}

pub enum AlteredBuild {
    Ready(Box<ReadyProgram>),
    Refused(Box<RefusedBuild>),
}

pub struct RefusedBuild {
    pub sources: Sources,
    pub recipe: Recipe,
    pub log: Log,
}

impl Alteration<'_> {
    pub fn build(
        self,
        engine: &Engine,
        exercise: &Arc<Exercise>,
        submission: Submission,
        settings: &BuildSettings,
    ) -> Result<AlteredBuild, Failure> {
        let submission = Arc::new(submission);
        let builder = Builder {
            engine,
            exercise: Arc::clone(exercise),
            origin: Origin::Submission(Arc::clone(&submission)),
        };
        let additions = engine.course_files.additions(exercise, settings)?;
        let first = builder.assemble(&submission, settings, &additions)?;
        let mut choices = std::iter::successors(Some(&first), |it| it.fallback.as_deref());
        let usual = choices.find(|it| it.selection.judged == self.selection.judged);
        let mut sources = usual.unwrap_or(&first).clone();
        (self.sources)(&mut sources);
        let (toolchain, frameworks) = (&engine.toolchain, &engine.frameworks);
        let (sources, recipe, build, tests) = match frameworks.tests(exercise, settings)? {
            None => {
                let recipe = (self.recipe)(&settings.recipes[&sources.language]);
                let build = toolchain.build(&sources, &recipe, &self.variant)?;
                (sources, recipe, build, None)
            }
            Some(tests) => {
                let recipe =
                    (self.recipe)(&frameworks.recipe(toolchain, exercise, settings, &tests)?);
                let built =
                    build_with_tests(toolchain, &tests, recipe.clone(), sources, &self.variant)?;
                (built.sources, recipe, built.build, Some(built.tests))
            }
        };
        let log = build.log;
        Ok(match build.program {
            Some(program) => AlteredBuild::Ready(Box::new(ReadyProgram {
                program,
                sources,
                warned: false,
                health: None,
                tests,
                unbuilt_calls: Default::default(),
            })),
            None => AlteredBuild::Refused(Box::new(RefusedBuild {
                sources,
                recipe,
                log,
            })),
        })
    }
}
