//! `judge doctor`

use super::{Context, Failure, Outcome, Status};
use crate::course::{self, Course};
use crate::model::{Files, Isolation, Recipe, Recipes};
use crate::report::json;
use crate::sandbox::Sandbox;
use crate::text;
use crate::toolchain::{Toolchain, ToolchainError};
use serde::Serialize;

#[derive(Debug, clap::Args)]
pub struct Args {}

#[derive(Serialize)]
struct Level {
    name: Isolation,
    available: bool,
    /// Why not, and how to get it.
    message: Option<String>,
}

#[derive(Serialize)]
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
    let sandbox = Sandbox::open(context.shared.isolation, vec![course.root.clone()])?;
    // What an earlier run found or built proves nothing about today.
    let toolchain = Toolchain::new(sandbox, false)?;
    let levels = [Isolation::Full, Isolation::Confined, Isolation::None].map(probe);
    let recipes = recipes(&course)?;
    let examine = |(name, recipe): (&String, &Recipe)| examine(&toolchain, name, recipe);
    let languages: Vec<Language> = recipes.iter().map(examine).collect();
    let sandbox = &toolchain.sandbox;
    context.print(match wants_json {
        true => json::document(serde_json::json!({
            "course": json::course(&course),
            "isolation": sandbox.level(),
            "levels": levels,
            "caveats": sandbox.caveats(),
            "languages": languages,
        })),
        false => describe_isolation(sandbox, &levels) + &describe_languages(&languages),
    });
    // A course need not use every language, so one that is missing is only reported.
    match languages.iter().any(|it| it.state == State::Broken) {
        true => Ok(Status::FellShort),
        false => Ok(Status::Fine),
    }
}

fn probe(name: Isolation) -> Level {
    let message = Sandbox::open(Some(name), Vec::new()).err();
    Level {
        name,
        available: message.is_none(),
        message: message.map(|error| error.to_string()),
    }
}

/// The built-in recipes, with the changes and additions that the whole course shares.
fn recipes(course: &Course) -> Result<Recipes, Failure> {
    let exercises = course.exercises(&[])?;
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
    Ok(recipes)
}

fn examine(toolchain: &Toolchain, name: &str, recipe: &Recipe) -> Language {
    let version = toolchain.version(recipe);
    let health = |sanitize| toolchain.check_health(name, recipe, sanitize, &Files::new());
    let (state, message) = match version.clone().and_then(|_| health(false)) {
        Err(error @ ToolchainError::Missing(_)) => (State::Missing, Some(error.to_string())),
        Err(error) => (State::Broken, Some(error.to_string())),
        Ok(()) if recipe.hello.is_none() => (State::Untried, None),
        Ok(()) if recipe.sanitize.is_empty() || health(true).is_ok() => (State::Works, None),
        Ok(()) => {
            let advice = "its sanitizers do not work, so `memcheck` fails and crashes get no line; \
                          install libasan and libubsan";
            (State::Works, Some(advice.to_owned()))
        }
    };
    Language {
        name: name.to_owned(),
        state,
        version: version.ok(),
        message,
    }
}

fn describe_isolation(sandbox: &Sandbox, levels: &[Level]) -> String {
    let mut report = format!("Isolation: {}\n", sandbox.level());
    for level in levels {
        let promise = match level.name {
            Isolation::Full => "a program sees only its own files, the system and its toolchain",
            Isolation::Confined => "as `full`, but a program can list processes and test for paths",
            Isolation::None => "limits only: a program can do whatever its user can",
        };
        let state = if level.available {
            "available"
        } else {
            "unavailable"
        };
        report += &line(
            &level.name.to_string(),
            state,
            level.message.as_deref().unwrap_or(promise),
        );
    }
    for caveat in sandbox.caveats() {
        report += &format!("  Note: {caveat}.\n");
    }
    report
}

fn describe_languages(languages: &[Language]) -> String {
    let describe = |language: &Language| {
        let state = match language.state {
            State::Works => "works",
            State::Untried => "untried",
            State::Missing => "missing",
            State::Broken => "broken",
        };
        let details = language.version.iter().chain(&language.message);
        let details: Vec<&str> = details
            .map(String::as_str)
            .filter(|it| !it.is_empty())
            .collect();
        line(&language.name, state, &details.join("; "))
    };
    let lines: String = languages.iter().map(describe).collect();
    format!("\nLanguages, each built and run in the sandbox:\n{lines}")
}

fn line(name: &str, state: &str, details: &str) -> String {
    text::escape(format!("  {name:<9} {state:<12} {details}").trim_end()) + "\n"
}
