//! `judge doctor`

use super::{Context, Outcome, Status};
use crate::course::{self, Exercise};
use crate::engine;
use crate::i18n::Locale;
use crate::language::{self, paths::is_source};
use crate::model::{Files, Isolation, Message, Recipe, Recipes, msg};
use crate::report::json;
use crate::sandbox::{Caveat, Sandbox};
use crate::toolchain::{HealthCheck, HealthDepth, Toolchain, ToolchainError};
use crate::{os, text};
use serde::Serialize;
use std::sync::Arc;

#[derive(Debug, clap::Args)]
pub struct Args {}

#[derive(Serialize)]
struct Level {
    name: Isolation,
    available: bool,
    /// Why not, and how to get it.
    message: Option<String>,
}

/// Or a framework.
#[derive(PartialEq, Serialize)]
struct Language {
    name: String,
    state: State,
    version: Option<String>,
    message: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum State {
    Works,
    /// Installed, but its recipe has no program to try.
    Untried,
    Missing,
    Broken,
}

pub fn run(_args: Args, context: &Context) -> Outcome {
    let wants_json = context.wants_json()?;
    let course = context.course()?;
    let sandbox = context.sandbox(context.shared.isolation, vec![course.root.clone()])?;
    // What an earlier run found or built proves nothing about today.
    let toolchain = Toolchain::new(sandbox, false, context.shortcuts.clone())?;
    let levels =
        [Isolation::Full, Isolation::Confined, Isolation::None].map(|it| probe(it, context));
    let exercises = course.exercises(&[])?;
    let recipes = recipes(&exercises);
    let examine = |(name, recipe): (&String, &Recipe)| {
        examine(&toolchain, name, recipe, &exercises, &context.locale)
    };
    let limits = exercises.iter().try_for_each(|it| engine::check_limits(it));
    let limits = limits.err().map(|error| error.to_string());
    let languages: Vec<Language> = recipes.iter().map(examine).collect();
    let frameworks = frameworks(&toolchain, &exercises);
    let sandbox = &toolchain.sandbox;
    context.print(match wants_json {
        true => json::document(serde_json::json!({
            "course": json::course(&course),
            "isolation": sandbox.level(),
            "levels": levels,
            "caveats": caveats(sandbox, &context.locale),
            "languages": languages,
            "frameworks": frameworks,
            "limits_error": limits,
        })),
        false => {
            let locale = &context.locale;
            let limits = limits
                .as_ref()
                .map(|error| format!("\n{}\n", locale.say(&msg!("doctor-limits", error = error))));
            describe_isolation(sandbox, &levels, locale)
                + &describe(&msg!("doctor-languages"), &languages, locale)
                + &describe(&msg!("doctor-frameworks"), &frameworks, locale)
                + &limits.unwrap_or_default()
        }
    });
    // A course need not use every language, so one that is missing is only reported.
    let lacks_framework = frameworks.iter().any(|it| it.state != State::Works);
    match limits.is_some()
        || lacks_framework
        || languages.iter().any(|it| it.state == State::Broken)
    {
        true => Ok(Status::FellShort),
        false => Ok(Status::Fine),
    }
}

fn probe(name: Isolation, context: &Context) -> Level {
    let message = context.sandbox(Some(name), Vec::new()).err();
    Level {
        name,
        available: message.is_none(),
        message,
    }
}

fn caveats(sandbox: &Sandbox, locale: &Locale) -> Vec<String> {
    let say = |caveat: &Caveat| {
        let lack = locale.say(&msg!(caveat.message_id.clone()));
        match &caveat.probe_error {
            Some(error) => locale.say(&msg!("caveat-unsure", lack = lack, error = error)),
            None => lack,
        }
    };
    sandbox.caveats().iter().map(say).collect()
}

/// The built-in recipes, with the changes and additions that the whole course shares.
fn recipes(exercises: &[Arc<Exercise>]) -> Recipes {
    let own: Vec<_> = exercises
        .iter()
        .map(|it| &it.settings.build.recipes)
        .collect();
    let mut recipes = course::built_in_recipes();
    for (name, recipe) in own.iter().flat_map(|recipes| recipes.iter()) {
        let is_shared = own.iter().all(|other| other.get(name) == Some(recipe));
        if is_shared || !recipes.contains_key(name) {
            recipes.insert(name.clone(), recipe.clone());
        }
    }
    let usual = course::built_in_recipes();
    recipes.retain(|name, recipe| {
        !language::of(recipe).facts().yields_to_others
            || usual.get(name) != Some(recipe)
            || exercises
                .iter()
                .any(|exercise| is_used(exercise, name, recipe))
    });
    recipes
}

/// A language that yields to others is tried only where a course uses it, so that it fails no other course.
fn is_used(exercise: &Exercise, name: &str, recipe: &Recipe) -> bool {
    let build = &exercise.settings.build;
    let reference = exercise.reference(0);
    build.languages.iter().any(|allowed| allowed == name)
        || exercise.driver_folder(build).join(name).is_dir()
        || reference.is_some_and(|path| is_source(&path.to_string_lossy(), recipe))
}

fn examine(
    toolchain: &Toolchain,
    name: &str,
    recipe: &Recipe,
    exercises: &[Arc<Exercise>],
    locale: &Locale,
) -> Language {
    let check = |recipe: &Recipe, sanitize| HealthCheck {
        language: name.to_owned(),
        recipe: recipe.clone(),
        sanitize,
    };
    let health = |check: HealthCheck| match check.is_possible(&Files::new()) {
        true => toolchain.check_health(&check, HealthDepth::BuildAndRun),
        false => toolchain.version(&check.recipe).map(drop),
    };
    // Each exercise may find other libraries.
    let own = exercises
        .iter()
        .flat_map(|it| &it.cases)
        .filter_map(|it| it.settings.build.recipes.get(name));
    let own = own.filter(|own| own.names_libraries());
    let mut variants = Vec::from_iter(own.map(|own| recipe.clone().with_libraries_of(own)));
    variants.dedup();
    let recipe = variants.first().unwrap_or(recipe);
    let version = toolchain.version(recipe);
    let works = [recipe]
        .into_iter()
        .chain(&variants)
        .try_for_each(|it| health(check(it, false)));
    let (state, message) = match works {
        Err(ToolchainError::Missing(tool)) => {
            let advice = msg!("doctor-lacks-tool", tool = tool);
            (State::Missing, Some(locale.say(&advice)))
        }
        Err(error) => (State::Broken, Some(error.to_string())),
        Ok(()) if recipe.hello.is_none() => (State::Untried, None),
        Ok(()) if recipe.sanitize.is_empty() => (State::Works, None),
        Ok(()) if health(check(recipe, true)).is_err() => (
            State::Works,
            Some(locale.say(&msg!(os::NO_SANITIZERS_MESSAGE))),
        ),
        Ok(()) if !toolchain.finds_leaks(&check(recipe, true)) => (
            State::Works,
            Some(locale.say(&msg!("doctor-no-leak-check"))),
        ),
        Ok(()) => (State::Works, None),
    };
    Language {
        name: name.to_owned(),
        state,
        version: version.ok(),
        message,
    }
}

fn frameworks(toolchain: &Toolchain, exercises: &[Arc<Exercise>]) -> Vec<Language> {
    let (frameworks, mut all) = (engine::Frameworks::default(), Vec::new());
    for exercise in exercises {
        let Some(test) = exercise.cases.iter().find(|case| case.is_test()) else {
            continue;
        };
        let (build, mut name) = (&test.settings.build, "unknown");
        let ready = frameworks.tests(exercise, build).and_then(|tests| {
            tests.iter().try_for_each(|tests| {
                name = tests.framework.name();
                frameworks
                    .recipe(toolchain, exercise, build, tests)
                    .map(drop)
            })
        });
        let state = match &ready {
            Ok(()) => State::Works,
            Err(engine::Fault::Toolchain(
                ToolchainError::Missing(_) | ToolchainError::NoFramework { .. },
            )) => State::Missing,
            Err(_) => State::Broken,
        };
        let found = Language {
            name: name.to_owned(),
            state,
            version: None,
            message: ready.err().map(|fault| fault.to_string()),
        };
        all.extend((!all.contains(&found)).then_some(found));
    }
    all
}

fn describe_isolation(sandbox: &Sandbox, levels: &[Level], locale: &Locale) -> String {
    let mut report = locale.say(&msg!("doctor-isolation", level = sandbox.level())) + "\n";
    for level in levels {
        let promise = locale.say(&msg!("doctor-promise", level = level.name));
        let state = match level.available {
            true => msg!("doctor-available"),
            false => msg!("doctor-unavailable"),
        };
        report += &line(
            &level.name.to_string(),
            &locale.say(&state),
            level.message.as_deref().unwrap_or(&promise),
        );
    }
    for caveat in caveats(sandbox, locale) {
        report += &format!("  {}\n", locale.say(&msg!("doctor-note", note = caveat)));
    }
    report
}

fn describe(heading: &Message, languages: &[Language], locale: &Locale) -> String {
    if languages.is_empty() {
        return String::new();
    }
    let describe = |language: &Language| {
        let state = match language.state {
            State::Works => msg!("doctor-works"),
            State::Untried => msg!("doctor-untried"),
            State::Missing => msg!("doctor-missing"),
            State::Broken => msg!("doctor-broken"),
        };
        let details = language.version.iter().chain(&language.message);
        let details: Vec<&str> = details
            .map(String::as_str)
            .filter(|it| !it.is_empty())
            .collect();
        line(&language.name, &locale.say(&state), &details.join("; "))
    };
    let lines: String = languages.iter().map(describe).collect();
    format!("\n{}:\n{lines}", locale.say(heading))
}

fn line(name: &str, state: &str, details: &str) -> String {
    text::escape(format!("  {name:<9} {state:<12} {details}").trim_end()) + "\n"
}
