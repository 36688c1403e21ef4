//! Telling a broken toolchain from a broken submission.

use super::command::BuildCommand;
use super::{Toolchain, ToolchainError, Variant};
use crate::digest::Digest;
use crate::model::{Files, Limits, Recipe, Syntax};
use crate::sandbox::{Collect, Ending, Outcome};
use crate::submission::Sources;
use crate::text;
use std::time::Duration;

fn broken(tool: &str, step: &str, words: &str) -> ToolchainError {
    let words = text::clip(words.trim().replace('\n', " "), 300);
    ToolchainError::Broken(format!(
        "{tool} cannot {step} here, so check it and the course's recipe (`judge doctor` helps): {words}"
    ))
}

fn account(outcome: &Outcome) -> String {
    let said = [&outcome.stderr[..], &outcome.stdout].concat();
    format!("{:?} {}", outcome.ending, String::from_utf8_lossy(&said))
}

impl Toolchain {
    /// Builds and runs the recipe's own small program. If even that fails, no student is to blame.
    /// `beside` holds the instructor's files, which a course's recipe may name.
    pub fn check_health(
        &self,
        language: &str,
        recipe: &Recipe,
        sanitize: bool,
        beside: &Files,
    ) -> Result<(), ToolchainError> {
        let names = |name: &str| recipe.build.iter().any(|word| word.contains(name));
        let takes_any_file = recipe.build.is_empty() || names("{sources}") || names("{main}");
        let (Some(hello), Some(ending)) = (&recipe.hello, recipe.extensions.first()) else {
            return Ok(());
        };
        if !takes_any_file || beside.keys().any(|name| names(name)) {
            return Ok(());
        }
        let key = Digest::default().add_value(&(recipe, sanitize)).finish();
        self.health.get(key, || {
            let file = format!("Main.{ending}");
            let sources = Sources {
                language: language.to_owned(),
                files: Files::from([(file.clone(), hello.clone().into_bytes())]),
                main: if recipe.syntax == Some(Syntax::Java) {
                    "Main".into()
                } else {
                    file.clone()
                },
                compiled: vec![file],
                ..Sources::default()
            };
            self.try_out(&sources, recipe, sanitize)
        })
    }

    fn try_out(
        &self,
        hello: &Sources,
        recipe: &Recipe,
        sanitize: bool,
    ) -> Result<(), ToolchainError> {
        let tool = format!("the {} toolchain", hello.language);
        let build = self.build(
            hello,
            recipe,
            &Variant {
                sanitize,
                ..Variant::default()
            },
        )?;
        let Some(program) = build.program else {
            let unmade = build
                .log
                .unmade
                .map(|_| "it leaves nothing at {program}".to_owned());
            let words = build.log.first_error.map(|error| error.text).or(unmade);
            return Err(broken(
                &tool,
                "build even a trivial program",
                &words.unwrap_or_default(),
            ));
        };
        let limits = program.allow(Limits {
            cpu: Duration::from_secs(10),
            wall: Duration::from_secs(30),
            ..Limits::default()
        });
        let files = Files::new();
        let outcome = self
            .sandbox
            .run(&program.job(&self.sandbox, &[], &files, limits)?, b"")?;
        if outcome.ending == Ending::Exited(0) && outcome.stdout.trim_ascii() == b"ok" {
            return Ok(());
        }
        Err(broken(
            &tool,
            "run even a trivial program",
            &account(&outcome),
        ))
    }

    /// Whether the tool that builds a project, such as make or cargo, starts at all.
    pub fn check_project_tool(
        &self,
        sources: &Sources,
        recipe: &Recipe,
        variant: &Variant,
    ) -> Result<(), ToolchainError> {
        let command = BuildCommand::new(sources, recipe, variant);
        let Some(tool) = command.words.first().filter(|_| sources.is_project) else {
            return Ok(());
        };
        self.health.get(tool.clone(), || {
            let words = [tool.clone(), "--version".to_owned()];
            let kit = self.tools.kit(recipe, &words[..1])?;
            let outcome = self.run_tool(&words, &Files::new(), Collect::Nothing, recipe, &kit)?;
            match outcome.ending {
                Ending::Exited(0) => Ok(()),
                _ => Err(broken(&format!("`{tool}`"), "start", &account(&outcome))),
            }
        })
    }
}
