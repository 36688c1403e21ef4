//! Telling a broken toolchain from a broken submission.

use super::command::BuildCommand;
use super::health_record::{HealthCheck, HealthDepth};
use super::{Program, Toolchain, ToolchainError, Variant, libraries};
use crate::language;
use crate::model::{Files, Limits, Recipe};
use crate::sandbox::{Collect, Ending, Outcome};
use crate::submission::Sources;
use crate::text;
use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::Duration;

/// Valid in C of any age and in C++.
const LEAKING_PROGRAM: &str = "#include <stdlib.h>\nstatic void *volatile kept;\n\
    int main(void) { int i; for (i = 0; i < 100; i++) { kept = malloc(64); } kept = 0; return 0; }\n";

fn broken(tool: &str, step: &str, words: &str) -> ToolchainError {
    let words = text::clip(words.trim().replace('\n', " "), 300);
    ToolchainError::Broken(format!(
        "{tool} cannot {step} here, so check it and the course's recipe (`judge doctor` helps): {words}"
    ))
}

fn ending_and_output(outcome: &Outcome) -> String {
    let said = [&outcome.stderr[..], &outcome.stdout].concat();
    format!("{:?} {}", outcome.ending, String::from_utf8_lossy(&said))
}

impl Toolchain {
    /// Tried once in a run.
    pub fn check_health(
        &self,
        check: &HealthCheck,
        depth: HealthDepth,
    ) -> Result<(), ToolchainError> {
        let results = &self.health.first_results;
        results.get((check.key(), depth), || {
            self.recheck_health(check, depth)?;
            self.passed()
                .extend((depth == HealthDepth::BuildAndRun).then(|| check.clone()));
            Ok(())
        })
    }

    /// True for one caller only, who is then to call `check_health`.
    pub fn is_first_to_check(&self, check: &HealthCheck) -> bool {
        let mut is_first = false;
        self.health.claimed.get(check.key(), || is_first = true);
        is_first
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
    pub fn recheck_health(
        &self,
        check: &HealthCheck,
        depth: HealthDepth,
    ) -> Result<(), ToolchainError> {
        self.recheck_libraries(check)?;
        self.try_hello(check, depth)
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
        let now = libraries::find(recipe, &tools, &self.tools, &self.cache)?;
        if now.identity == tools.libraries.identity && now.is_intact() {
            return Ok(());
        }
        let cause = "the libraries changed while the judge was running; run it again";
        Err(ToolchainError::Broken(cause.into()))
    }

    fn try_hello(&self, check: &HealthCheck, depth: HealthDepth) -> Result<(), ToolchainError> {
        let Some(hello) = &check.recipe.hello else {
            return Ok(());
        };
        let _span = tracing::debug_span!("control", language = %check.language).entered();
        let outcome = self.run_plainly(&*self.build_one_file(check, hello, depth)?)?;
        if outcome.ending == Ending::Exited(0) && outcome.stdout.trim_ascii() == b"ok" {
            return Ok(());
        }
        let tool = format!("the {} toolchain", check.language);
        Err(broken(
            &tool,
            "run even a trivial program",
            &ending_and_output(&outcome),
        ))
    }

    /// False where a sanitized program that leaks gets away with it, as with Apple's compiler.
    pub fn finds_leaks(&self, check: &HealthCheck) -> bool {
        self.health.finds_leaks.get(check.key(), || {
            let program = self.build_one_file(check, LEAKING_PROGRAM, HealthDepth::Run);
            let outcome = program.and_then(|program| self.run_plainly(&program));
            // Any other trouble is for the health check to name.
            !outcome.is_ok_and(|outcome| outcome.ending == Ending::Exited(0))
        })
    }

    fn build_one_file(
        &self,
        check: &HealthCheck,
        source: &str,
        depth: HealthDepth,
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
            afresh: depth == HealthDepth::BuildAndRun,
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
            _ => Err(broken(
                &format!("`{tool}`"),
                "start",
                &ending_and_output(&outcome),
            )),
        }
    }
}
