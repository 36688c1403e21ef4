//! A build of several commands. Each is cached by what it reads, so a file of tests is compiled
//! once for all the submissions that have the same headers.

use super::build::Toolchain;
use super::cache::Built;
use super::command::Variant;
use super::error::ToolchainError;
use super::log::{Log, SAID};
use super::tools::ResolvedTools;
use crate::digest::{self, Digest};
use crate::disk;
use crate::language::diagnostic::{Diagnostic, Severity};
use crate::language::{BuildStep, Sources, messages};
use crate::model::{Files, Recipe};
use crate::sandbox::{Collect, Ending};

struct Steps<'a> {
    toolchain: &'a Toolchain,
    sources: &'a Sources,
    recipe: &'a Recipe,
    variant: &'a Variant,
    tools: &'a ResolvedTools,
}

impl Toolchain {
    pub(super) fn compile_in_steps(
        &self,
        sources: &Sources,
        recipe: &Recipe,
        variant: &Variant,
        tools: &ResolvedTools,
    ) -> Result<Built, ToolchainError> {
        let steps = Steps {
            toolchain: self,
            sources,
            recipe,
            variant,
            tools,
        };
        let (mut products, mut programs, mut warnings) = (Files::new(), Files::new(), Vec::new());
        for step in &sources.steps {
            let Built { log, files } = steps.cached(step, &products)?;
            let Some(mut left) = files else {
                return Ok(Built { log, files: None });
            };
            let own = steps.own_warnings(&left.remove(SAID).unwrap_or_default());
            if let Some(first) = own.first().filter(|_| step.refuses_own_warnings) {
                let log = refusal(first, own.len());
                return Ok(Built { log, files: None });
            }
            for warning in own {
                // A header is compiled with each file that includes it.
                let is_same = |known: &Diagnostic| {
                    (&known.file, known.line, known.column)
                        == (&warning.file, warning.line, warning.column)
                };
                if !warnings.iter().any(is_same) {
                    warnings.push(warning);
                }
            }
            match step.is_program {
                true => programs.extend(left),
                false => products.extend(left),
            }
        }
        Ok(Built {
            log: Log::of(warnings, sources, recipe),
            files: Some(programs),
        })
    }
}

impl Steps<'_> {
    fn cached(&self, step: &BuildStep, products: &Files) -> Result<Built, ToolchainError> {
        let read = |name: &String| {
            let bytes = products.get(name).or(self.sources.files.get(name))?;
            Some((name.clone(), bytes.clone()))
        };
        let inputs: Files = step.reads.iter().filter_map(read).collect();
        let command = [step.command.clone(), self.variant.flags(self.recipe)].concat();
        let run = || self.run(&command, &inputs, &step.product);
        // A program is cached as the whole build.
        if step.is_program || self.variant.afresh {
            return run();
        }
        let mut key = Digest::default();
        key.add(digest::JUDGE)
            .add(&self.tools.identity)
            .add_value(&(&command, &step.product, &self.recipe.env))
            .add_files(&inputs);
        let entry = self.toolchain.cache.entry(&key.finish(), run)?;
        match entry.folder.map(|folder| disk::read_tree(&folder.path)) {
            Some(Ok(files)) if files.contains_key(&step.product) => Ok(Built {
                log: entry.log,
                files: Some(files),
            }),
            // The cache was cleaned in the meantime.
            Some(_) => run(),
            None => Ok(Built {
                log: entry.log,
                files: None,
            }),
        }
    }

    fn run(
        &self,
        command: &[String],
        inputs: &Files,
        product: &str,
    ) -> Result<Built, ToolchainError> {
        let wanted = Collect::Named(vec![product.to_owned()]);
        let outcome =
            (self.toolchain).run_tool(command, inputs, wanted, self.recipe, self.tools)?;
        let mut log = Log::read(&outcome, self.sources, self.recipe);
        if outcome.ending != Ending::Exited(0) {
            return Ok(Built { log, files: None });
        }
        let mut files = outcome.files;
        log.unmade = files.is_empty().then(|| product.to_owned());
        files.insert(SAID.to_owned(), outcome.stderr);
        let files = log.unmade.is_none().then_some(files);
        Ok(Built { log, files })
    }

    fn own_warnings(&self, said: &[u8]) -> Vec<Diagnostic> {
        let said = String::from_utf8_lossy(said);
        let is_own = |it: &Diagnostic| {
            let is_known = |file: &String| self.sources.files.contains_key(file);
            it.severity == Severity::Warning
                && !it.in_foreign_file
                && it.file.as_ref().is_some_and(is_known)
        };
        let all = messages::diagnostics(said.lines(), self.sources, self.recipe);
        all.filter(is_own).collect()
    }
}

/// As if the compiler had taken this warning for an error.
fn refusal(warning: &Diagnostic, count: usize) -> Log {
    let as_error = |text: &str| text.replacen("warning: ", "error: ", 1);
    Log {
        first_error: Some(Diagnostic {
            severity: Severity::Error,
            text: as_error(&warning.text),
            headline: as_error(&warning.headline),
            ..warning.clone()
        }),
        error_count: count,
        output: as_error(&warning.text),
        ..Log::default()
    }
}
