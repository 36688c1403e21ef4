//! Building sources into programs, inside the sandbox.

mod cache;
mod command;
mod forbid;
mod health;
mod log;
mod program;
mod tools;

pub use log::{Log, Remark};
pub use program::Program;

use crate::digest::{self, Digest};
use crate::memo::Memo;
use crate::model::{Channel, Compiler, Files, Limits, MIB, Recipe};
use crate::sandbox::{Collect, Ending, Job, Outcome, Sandbox, SandboxError};
use crate::submission::Sources;
use cache::Cache;
use command::BuildCommand;
use std::io;
use std::sync::Arc;
use std::time::Duration;
use tools::{Kit, Tools};

const BUILD_LIMITS: Limits = Limits {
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

/// Never the fault of a submission.
#[derive(Debug, Clone, thiserror::Error)]
pub enum ToolchainError {
    #[error("`{0}` is not installed, or not on the PATH; install it and run the judge again")]
    Missing(String),
    #[error("{0}")]
    Broken(String),
}

impl From<io::Error> for ToolchainError {
    fn from(error: io::Error) -> Self {
        Self::Broken(error.to_string())
    }
}

impl From<SandboxError> for ToolchainError {
    fn from(error: SandboxError) -> Self {
        Self::Broken(error.to_string())
    }
}

/// How a build departs from its recipe.
#[derive(Debug, Clone, Default)]
pub struct Variant {
    pub make: Option<String>,
    pub sanitize: bool,
    /// What uninitialised variables are filled with: `zero` or `pattern`.
    pub fill: Option<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Build {
    pub compiler: Compiler,
    pub log: Log,
    /// None if the build failed.
    pub program: Option<Arc<Program>>,
}

pub struct Toolchain {
    pub sandbox: Sandbox,
    tools: Tools,
    cache: Cache,
    health: Memo<String, Result<(), ToolchainError>>,
}

impl Toolchain {
    /// Without `reuse`, what earlier runs found and built is found and built again.
    pub fn new(sandbox: Sandbox, reuse: bool) -> io::Result<Self> {
        Ok(Self {
            sandbox,
            tools: Tools::new(reuse)?,
            cache: Cache::open(reuse)?,
            health: Memo::default(),
        })
    }

    /// The compiler's version, or why this language cannot be built here.
    pub fn version(&self, recipe: &Recipe) -> Result<String, ToolchainError> {
        Ok(self.tools.kit(recipe, &[])?.version)
    }

    pub fn build(
        &self,
        sources: &Sources,
        recipe: &Recipe,
        variant: &Variant,
    ) -> Result<Build, ToolchainError> {
        let command = BuildCommand::new(sources, recipe, variant);
        let kit = self
            .tools
            .kit(recipe, &command.words[..command.words.len().min(1)])?;
        let mut key = Digest::default();
        key.add(digest::JUDGE)
            .add(&kit.identity)
            .add_value(recipe)
            .add_value(&(&command.words, &sources.foreign))
            .add_files(&sources.files);
        let entry = self.cache.entry(&key.finish(), || {
            let built = self.compile(sources, recipe, &command, &kit)?;
            let is_instrumented =
                |program: &Vec<u8>| memchr::memmem::find(program, INSTRUMENTED).is_some();
            let is_unchecked = built
                .1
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
                &kit,
            )
        })?;
        let compiler = Compiler {
            version: kit.version.clone(),
            command: command.template,
        };
        let program = entry.folder.map(|folder| {
            Program::new(
                folder,
                recipe.clone(),
                sources.main.clone(),
                kit,
                variant.sanitize,
            )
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
        kit: &Kit,
    ) -> Result<(Log, Option<Files>), ToolchainError> {
        let (mut log, mut files) = (Log::default(), sources.files.clone());
        if !command.words.is_empty() {
            let outcome = self.run_tool(
                &command.words,
                &sources.files,
                command.collect(),
                recipe,
                kit,
            )?;
            log = Log::read(&outcome, sources);
            if outcome.ending != Ending::Exited(0) {
                return Ok((log, None));
            }
            match command.product(outcome.files) {
                Ok(product) => files = product,
                Err(wanted) => {
                    return Ok((
                        Log {
                            unmade: Some(wanted),
                            ..log
                        },
                        None,
                    ));
                }
            }
        }
        files.extend(
            recipe
                .support
                .iter()
                .map(|(name, text)| (name.clone(), text.clone().into_bytes())),
        );
        Ok((log, Some(files)))
    }

    fn run_tool(
        &self,
        words: &[String],
        files: &Files,
        collect: Collect,
        recipe: &Recipe,
        kit: &Kit,
    ) -> Result<Outcome, ToolchainError> {
        let (executable, argv) = kit.command(words)?;
        let job = Job {
            executable,
            argv,
            env: kit.environment(recipe, "."),
            program_folder: None,
            toolchain: &kit.readable,
            files,
            collect,
            limits: BUILD_LIMITS,
            channel: Channel::Pipe,
        };
        Ok(self.sandbox.run(&job, b"")?)
    }
}
