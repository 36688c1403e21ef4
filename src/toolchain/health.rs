//! Telling a broken toolchain from a broken submission.

use super::command::BuildCommand;
use super::libraries::Libraries;
use super::{Program, Toolchain, ToolchainError, Variant, recipe_key};
use crate::language;
use crate::memo::Memo;
use crate::model::{Files, Limits, Recipe};
use crate::sandbox::{Collect, Ending, Outcome};
use crate::submission::Sources;
use crate::text;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Valid in C of any age and in C++.
const LEAKING_PROGRAM: &str = "#include <stdlib.h>\nstatic void *volatile kept;\n\
    int main(void) { int i; for (i = 0; i < 100; i++) { kept = malloc(64); } kept = 0; return 0; }\n";

/// A recipe's own small program. If even that fails, no student is to blame.
#[derive(Debug, Clone, PartialEq)]
pub struct HealthCheck {
    pub language: String,
    pub recipe: Recipe,
    pub sanitize: bool,
}

/// What is in doubt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    /// A cached build says nothing of today's compiler, so the program is built afresh, and run.
    Build,
    Run,
}

impl HealthCheck {
    /// Whether the recipe can build a program that is not the exercise's.
    /// `provided` holds the instructor's files, which a course's recipe may name.
    pub fn is_possible(&self, provided: &Files) -> bool {
        let build = &self.recipe.build;
        let names = |name: &str| build.iter().any(|word| word.contains(name));
        let takes_any_file = build.is_empty() || names("{sources}") || names("{main}");
        takes_any_file && !provided.keys().any(|name| names(name))
    }

    pub fn key(&self) -> String {
        format!("{} {}", recipe_key(&self.recipe), self.sanitize)
    }
}

/// What the checks of this run have shown, by their keys.
#[derive(Default)]
pub(super) struct Findings {
    first_results: Memo<(String, Stage), Result<(), ToolchainError>>,
    failures: Memo<String, ToolchainError>,
    finds_leaks: Memo<String, bool>,
    passed: Mutex<Vec<HealthCheck>>,
}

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
    /// Tried once in a run.
    pub fn check_health(&self, check: &HealthCheck, stage: Stage) -> Result<(), ToolchainError> {
        let results = &self.health.first_results;
        results.get((check.key(), stage), || {
            self.recheck_health(check, stage)?;
            self.passed()
                .extend((stage == Stage::Build).then(|| check.clone()));
            Ok(())
        })
    }

    /// Those whose program was built and ran when `check_health` first tried it.
    pub fn passed_checks(&self) -> Vec<HealthCheck> {
        self.passed().clone()
    }

    fn passed(&self) -> MutexGuard<'_, Vec<HealthCheck>> {
        self.health
            .passed
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Tried now. A toolchain that has failed once is not trusted again in this run.
    pub fn recheck_health(&self, check: &HealthCheck, stage: Stage) -> Result<(), ToolchainError> {
        self.recheck_libraries(check)?;
        self.try_hello(check, stage)
            .map_err(|failure| self.distrust(check, failure))
    }

    /// The part of `recheck_health` that starts no program.
    pub fn recheck_libraries(&self, check: &HealthCheck) -> Result<(), ToolchainError> {
        if let Some(failure) = self.health.failures.peek(&check.key()) {
            return Err(failure);
        }
        self.check_libraries(&check.recipe)
            .map_err(|failure| self.distrust(check, failure))
    }

    fn distrust(&self, check: &HealthCheck, failure: ToolchainError) -> ToolchainError {
        self.health.failures.get(check.key(), || failure)
    }

    fn check_libraries(&self, recipe: &Recipe) -> Result<(), ToolchainError> {
        let tools = self.resolve(recipe, &[])?;
        let now = Libraries::find(recipe, &tools, &self.tools, &self.cache)?;
        if now.identity == tools.libraries.identity && now.is_intact() {
            return Ok(());
        }
        let cause = "the libraries changed while the judge was running; run it again";
        Err(ToolchainError::Broken(cause.into()))
    }

    fn try_hello(&self, check: &HealthCheck, stage: Stage) -> Result<(), ToolchainError> {
        let Some(hello) = &check.recipe.hello else {
            return Ok(());
        };
        let _span = tracing::debug_span!("control", language = %check.language).entered();
        let outcome = self.run_plainly(&*self.build_one_file(check, hello, stage)?)?;
        if outcome.ending == Ending::Exited(0) && outcome.stdout.trim_ascii() == b"ok" {
            return Ok(());
        }
        let tool = format!("the {} toolchain", check.language);
        Err(broken(
            &tool,
            "run even a trivial program",
            &account(&outcome),
        ))
    }

    /// False where a sanitized program that leaks gets away with it, as with Apple's compiler.
    pub fn finds_leaks(&self, check: &HealthCheck) -> bool {
        self.health.finds_leaks.get(check.key(), || {
            let program = self.build_one_file(check, LEAKING_PROGRAM, Stage::Run);
            let outcome = program.and_then(|program| self.run_plainly(&program));
            // Any other trouble is for the health check to name.
            !outcome.is_ok_and(|outcome| outcome.ending == Ending::Exited(0))
        })
    }

    fn build_one_file(
        &self,
        check: &HealthCheck,
        source: &str,
        stage: Stage,
    ) -> Result<Arc<Program>, ToolchainError> {
        let recipe = &check.recipe;
        let file = format!(
            "Main.{}",
            recipe.extensions.first().map_or("", String::as_str)
        );
        let mut sources = Sources {
            language: check.language.clone(),
            files: Files::from([(file.clone(), source.into())]),
            main: file.clone(),
            compiled: vec![file],
            ..Sources::default()
        };
        language::of(recipe).finish(&mut sources);
        let variant = Variant {
            sanitize: check.sanitize,
            afresh: stage == Stage::Build,
            ..Variant::default()
        };
        let build = self.build(&sources, recipe, &variant)?;
        build.program.ok_or_else(|| {
            let unmade = build
                .log
                .unmade
                .map(|_| "it leaves nothing at {program}".to_owned());
            let words = build.log.first_error.map(|error| error.text).or(unmade);
            broken(
                &format!("the {} toolchain", check.language),
                "build even a trivial program",
                &words.unwrap_or_default(),
            )
        })
    }

    fn run_plainly(&self, program: &Program) -> Result<Outcome, ToolchainError> {
        let limits = program.allow(Limits {
            cpu: Duration::from_secs(10),
            wall: Duration::from_secs(30),
            ..Limits::default()
        });
        let files = Files::new();
        let job = program.job(&self.sandbox, &[], &files, limits)?;
        Ok(self.sandbox.run(&job, b"")?)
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
        let words = [tool.clone(), "--version".to_owned()];
        let tools = self.resolve(recipe, &words[..1])?;
        let outcome = self.run_tool(&words, &Files::new(), Collect::Nothing, recipe, &tools)?;
        match outcome.ending {
            Ending::Exited(0) => Ok(()),
            _ => Err(broken(&format!("`{tool}`"), "start", &account(&outcome))),
        }
    }
}
