//! Building sources into a program, inside the sandbox.

use super::cache::{Built, Cache};
use super::command::{BuildCommand, Variant};
use super::error::ToolchainError;
use super::health_record::HealthRecord;
use super::libraries;
use super::log::Log;
use super::mingw;
use super::program::Program;
use super::shortcuts::{Shortcuts, Workshop};
use super::tools::{ResolvedTools, ToolFinder};
use crate::digest::{self, Digest};
use crate::memo::Memo;
use crate::model::{Channel, Compiler, Files, Limits, MIB, Recipe};
use crate::sandbox::{Collect, Ending, Job, Outcome, Sandbox};
use crate::submission::Sources;
use std::io;
use std::sync::Arc;
use std::time::Duration;

pub(super) const BUILD_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(60),
    memory: 2048 * MIB,
    output: 16 * MIB,
    stack: 64 * MIB,
    disk: 256 * MIB,
    processes: 256,
};

/// Only code that was compiled for AddressSanitizer calls this.
const INSTRUMENTED: &[u8] = b"__asan_version_mismatch_check";

#[derive(Debug, Clone)]
pub struct Build {
    pub compiler: Compiler,
    pub log: Log,
    /// None if the build failed.
    pub program: Option<Arc<Program>>,
}

pub struct Toolchain {
    pub sandbox: Sandbox,
    pub(super) tools: ToolFinder,
    pub(super) cache: Cache,
    resolved: Memo<String, Result<Arc<ResolvedTools>, ToolchainError>>,
    pub(super) health: HealthRecord,
    shortcuts: Arc<Shortcuts>,
}

impl Toolchain {
    /// Without `reuse`, what earlier runs found and built is found and built again.
    pub fn new(sandbox: Sandbox, reuse: bool, shortcuts: Arc<Shortcuts>) -> io::Result<Self> {
        Ok(Self {
            sandbox,
            tools: ToolFinder::new(reuse)?,
            cache: Cache::open(reuse)?,
            resolved: Memo::default(),
            health: HealthRecord::default(),
            shortcuts,
        })
    }

    pub fn takes_shortcuts(&self) -> bool {
        self.shortcuts.are_on
    }

    /// The compiler's version, or why this language cannot be built here.
    pub fn version(&self, recipe: &Recipe) -> Result<String, ToolchainError> {
        Ok(self.resolve(recipe, &[])?.version.clone())
    }

    /// Changes with the compiler's version, and with any library that a program could use.
    pub fn identity(&self, recipe: &Recipe) -> Result<String, ToolchainError> {
        let tools = self.resolve(recipe, &[])?;
        Ok(format!("{} {}", tools.version, tools.libraries.identity))
    }

    /// The recipe's programs and libraries, and the programs in `others`, as they were first found.
    pub(super) fn resolve(
        &self,
        recipe: &Recipe,
        others: &[String],
    ) -> Result<Arc<ResolvedTools>, ToolchainError> {
        let key = Digest::default()
            .add(recipe.key())
            .add_value(&others)
            .finish();
        self.resolved.get(key, || {
            let tools = self.tools.resolve(recipe, others)?;
            let libraries = libraries::find(recipe, &tools, &self.tools, &self.cache)?;
            Ok(Arc::new(tools.with_libraries(libraries)))
        })
    }

    pub fn build(
        &self,
        sources: &Sources,
        recipe: &Recipe,
        variant: &Variant,
    ) -> Result<Build, ToolchainError> {
        let command = BuildCommand::new(sources, recipe, variant);
        let first_word = command.words.iter().take(1);
        let others = Vec::from_iter(
            first_word
                .filter(|word| recipe.build.first() != Some(word))
                .cloned(),
        );
        let tools = self.resolve(recipe, &others)?;
        let mut key = Digest::default();
        key.add(digest::JUDGE)
            .add(&tools.identity)
            .add(&tools.libraries.identity)
            .add_value(recipe)
            .add_value(&(&command.words, &sources.foreign, &sources.steps))
            .add_files(&sources.files);
        let workshop = Workshop {
            sandbox: &self.sandbox,
            cache: &self.cache,
            recipe,
            tools: &tools,
            is_control: variant.afresh,
        };
        let build = || {
            if !sources.steps.is_empty() {
                return self.compile_in_steps(sources, recipe, variant, &tools);
            }
            let built = self.compile(sources, recipe, &command, &workshop)?;
            let is_instrumented =
                |program: &Vec<u8>| memchr::memmem::find(program, INSTRUMENTED).is_some();
            let is_unchecked = built
                .files
                .as_ref()
                .is_some_and(|files| !files.values().any(is_instrumented));
            if !(variant.sanitize
                && variant.make.is_some()
                && !recipe.sanitize.is_empty()
                && is_unchecked)
            {
                return Ok(built);
            }
            // A Makefile that names its own compiler has not taken the sanitizers' flags.
            let by_recipe = Variant {
                make: None,
                ..variant.clone()
            };
            self.compile(
                sources,
                recipe,
                &BuildCommand::new(sources, recipe, &by_recipe),
                &workshop,
            )
        };
        let entry = match variant.afresh {
            true => self.cache.temporary(build()?)?,
            false => self.cache.entry(&key.finish(), build)?,
        };
        let compiler = Compiler {
            version: tools.version.clone(),
            command: command.template,
        };
        let program = entry.folder.map(|folder| {
            let environment = self.shortcuts.empty_environment(sources, &workshop);
            Program::new(
                folder,
                recipe.clone(),
                sources.main.clone(),
                Arc::clone(&tools),
                variant.sanitize,
            )
            .started_in(environment)
        });
        Ok(Build {
            compiler,
            log: entry.log,
            program: program.map(Arc::new),
        })
    }

    fn compile(
        &self,
        sources: &Sources,
        recipe: &Recipe,
        command: &BuildCommand,
        workshop: &Workshop,
    ) -> Result<Built, ToolchainError> {
        let (mut log, mut files) = (Log::default(), sources.files.clone());
        if !command.words.is_empty() {
            let job = tool_job(
                &command.words,
                &sources.files,
                command.collect(),
                recipe,
                workshop.tools,
            )?;
            let outcome = match self.shortcuts.build(&job, workshop) {
                Some(outcome) => outcome,
                None => mingw::run_tool(&self.sandbox, &job, &workshop.tools.version)?,
            };
            log = Log::read(&outcome, sources, recipe);
            if outcome.ending != Ending::Exited(0) {
                return Ok(Built { log, files: None });
            }
            match command.product(outcome.files) {
                Ok(product) => files = product,
                Err(wanted) => {
                    log.unmade = Some(wanted);
                    return Ok(Built { log, files: None });
                }
            }
        }
        files.extend(
            recipe
                .support
                .iter()
                .map(|(name, text)| (name.clone(), text.clone().into_bytes())),
        );
        Ok(Built {
            log,
            files: Some(files),
        })
    }

    pub(super) fn run_tool(
        &self,
        words: &[String],
        files: &Files,
        collect: Collect,
        recipe: &Recipe,
        tools: &ResolvedTools,
    ) -> Result<Outcome, ToolchainError> {
        self.run_tool_within(BUILD_LIMITS, words, files, collect, recipe, tools)
    }

    pub(super) fn run_tool_within(
        &self,
        limits: Limits,
        words: &[String],
        files: &Files,
        collect: Collect,
        recipe: &Recipe,
        tools: &ResolvedTools,
    ) -> Result<Outcome, ToolchainError> {
        let job = Job {
            limits,
            ..tool_job(words, files, collect, recipe, tools)?
        };
        Ok(mingw::run_tool(&self.sandbox, &job, &tools.version)?)
    }
}

fn tool_job<'a>(
    words: &[String],
    files: &'a Files,
    collect: Collect,
    recipe: &Recipe,
    tools: &'a ResolvedTools,
) -> Result<Job<'a>, ToolchainError> {
    let (executable, argv) = tools.command(words)?;
    tracing::debug!(command = ?argv, "runs");
    Ok(Job {
        executable,
        argv,
        env: tools.environment(recipe, "."),
        program_folder: None,
        toolchain: &tools.readable,
        files,
        collect,
        limits: BUILD_LIMITS,
        channel: Channel::Pipe,
    })
}
