//! Building an instructor's checker, oracle or generator.

use super::fault::Fault;
use crate::checker;
use crate::course::{Exercise, built_in_recipes};
use crate::i18n::Locale;
use crate::language;
use crate::model::{BuildSettings, Files, Recipes};
use crate::submission::{self, Submission};
use crate::toolchain::{Program, Toolchain, Variant};
use std::sync::Arc;

pub fn build(
    toolchain: &Toolchain,
    exercise: &Exercise,
    name: &str,
    files: &Files,
) -> Result<Arc<Program>, Fault> {
    if let Some(program) = toolchain.prebuilt(files)? {
        return Ok(program);
    }
    let unbuilt = |error: String| Fault::HelperUnbuilt {
        name: name.to_owned(),
        error,
    };
    let (sources, recipe) = match checker::scripted(files) {
        Some(scripted) => scripted,
        None => {
            let submission = Submission {
                files: files.clone(),
                ..Submission::default()
            };
            let build = BuildSettings::plain(recipes(exercise));
            let sources = submission::tidy(&submission, &[], &build)
                .map_err(|refusal| unbuilt(Locale::new(Some("en")).say(&refusal.message)))?;
            let recipe = build.recipes[&sources.language].clone();
            (sources, recipe)
        }
    };
    let built = toolchain.build(&sources, &recipe, &Variant::default())?;
    let error = built
        .log
        .first_error
        .map(|error| error.text.replace('\n', " "));
    built
        .program
        .ok_or_else(|| unbuilt(error.unwrap_or_default()))
}

/// The course's own flags are for students; only its added languages and its libraries apply here.
fn recipes(exercise: &Exercise) -> Recipes {
    let mut recipes = (*exercise.settings.build.recipes).clone();
    for (name, usual) in built_in_recipes() {
        if let Some(own) = recipes.get_mut(&name).filter(|own| own.syntax.is_some()) {
            *own = usual.with_libraries_of(own);
            let flags = language::of(own).facts().helper_flags;
            own.build.extend(flags.iter().map(|&flag| flag.into()));
        }
    }
    recipes
}
