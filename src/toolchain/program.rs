//! Something that can be run.

use super::ToolchainError;
use super::cache::CachedFolder;
use super::command::{PROGRAM, fill};
use super::python_launcher;
use super::shortcuts::EmptyEnvironment;
use super::tools::{ResolvedTools, on_path};
use crate::model::{Channel, Files, Limits, MIB, Recipe};
use crate::sandbox::{Collect, Job, Sandbox};
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Program {
    pub recipe: Recipe,
    pub sanitized: bool,
    location: Location,
    empty_environment: Option<Arc<EmptyEnvironment>>,
}

#[derive(Debug, Clone)]
enum Location {
    Built {
        folder: Arc<CachedFolder>,
        main: String,
        tools: Arc<ResolvedTools>,
    },
    /// A command of the user's own.
    Given {
        executable: PathBuf,
        argv: Vec<String>,
    },
}

impl Program {
    /// How a sanitizer ends a program in which it found an error.
    pub const SANITIZER_EXIT: i32 = 99;

    pub(super) fn new(
        folder: Arc<CachedFolder>,
        recipe: Recipe,
        main: String,
        tools: Arc<ResolvedTools>,
        sanitize: bool,
    ) -> Self {
        Self {
            sanitized: sanitize && !recipe.sanitize.is_empty(),
            recipe,
            location: Location::Built {
                folder,
                main,
                tools,
            },
            empty_environment: None,
        }
    }

    pub(super) fn started_in(self, empty_environment: Option<Arc<EmptyEnvironment>>) -> Self {
        Self {
            empty_environment,
            ..self
        }
    }

    /// A program that is already built. Words that name files are found from the caller's folder,
    /// since the program runs in another. An interpreter keeps its language's allowances.
    pub fn given<'a>(
        command: &[String],
        recipes: impl IntoIterator<Item = &'a Recipe>,
    ) -> Result<Self, ToolchainError> {
        let name = command.first().map_or("", String::as_str);
        let local = || {
            let names = [name.to_owned(), format!("{name}{EXE_SUFFIX}")];
            let mut paths = names.into_iter().flat_map(std::path::absolute);
            paths.find(|path| path.is_file())
        };
        let found = if name.contains(std::path::is_separator) {
            local()
        } else {
            on_path(name).or_else(local)
        };
        let executable = found.ok_or_else(|| {
            ToolchainError::Broken(format!("there is no program `{name}`, here or on the PATH"))
        })?;
        let absolute = |word: &String| match std::path::absolute(word) {
            Ok(path) if path.exists() => path.to_string_lossy().into_owned(),
            _ => word.clone(),
        };
        let argv = [executable.to_string_lossy().into_owned()]
            .into_iter()
            .chain(command.iter().skip(1).map(absolute))
            .collect();
        let name = crate::disk::file_name(&executable);
        let name = python_launcher::usual_name(name.strip_suffix(EXE_SUFFIX).unwrap_or(&name));
        let runs = |recipe: &&Recipe| recipe.run.first().is_some_and(|first| first == name);
        let recipe = recipes.into_iter().find(runs).cloned().unwrap_or_default();
        Ok(Self {
            recipe,
            sanitized: false,
            location: Location::Given { executable, argv },
            empty_environment: None,
        })
    }

    pub(super) fn folder(&self) -> Option<&PathBuf> {
        match &self.location {
            Location::Built { folder, .. } => Some(&folder.path),
            Location::Given { .. } => None,
        }
    }

    /// Whether its files are still those that the build left.
    pub fn is_intact(&self) -> bool {
        match &self.location {
            Location::Built { folder, .. } => {
                let mut environment = self.empty_environment.iter();
                folder.is_intact() && environment.all(|it| it.folder.is_intact())
            }
            Location::Given { .. } => true,
        }
    }

    /// An exercise's limits, with the allowances of this language and build.
    pub fn allow(&self, limits: Limits) -> Limits {
        let limits = self.recipe.allow(limits);
        if !self.sanitized {
            return limits;
        }
        Limits {
            cpu: 5 * limits.cpu,
            wall: 5 * limits.wall,
            memory: 3 * limits.memory + 512 * MIB,
            stack: 4 * limits.stack,
            processes: limits.processes + 1,
            ..limits
        }
    }

    /// A run on pipes that brings no file back.
    pub fn job<'a>(
        &'a self,
        sandbox: &Sandbox,
        args: &[String],
        files: &'a Files,
        limits: Limits,
    ) -> Result<Job<'a>, ToolchainError> {
        let see = |folder: &Path| sandbox.program_folder(folder);
        let mut job = self.job_seeing(see, args, files, limits)?;
        if let Some(environment) = &self.empty_environment {
            job.argv[0].clone_from(&environment.program_name);
            job.toolchain = &environment.readable;
        }
        Ok(job)
    }

    /// Outside the sandbox, for a person to run in their own folder and at their own terminal.
    pub fn by_hand(&self, args: &[String]) -> Result<Command, ToolchainError> {
        let files = Files::new();
        let job = self.job_seeing(Path::to_owned, args, &files, Limits::default())?;
        let mut command = Command::new(job.executable);
        command.args(job.argv.iter().skip(1)).envs(job.env);
        Ok(command)
    }

    fn job_seeing<'a>(
        &'a self,
        see: impl Fn(&Path) -> PathBuf,
        args: &[String],
        files: &'a Files,
        mut limits: Limits,
    ) -> Result<Job<'a>, ToolchainError> {
        let (executable, mut argv, mut env, toolchain) = match &self.location {
            Location::Given { executable, argv } => {
                let env = std::env::vars_os().filter_map(|(name, value)| {
                    Some((name.into_string().ok()?, value.into_string().ok()?))
                });
                (executable.clone(), argv.clone(), env.collect(), &[][..])
            }
            Location::Built {
                folder,
                main,
                tools,
            } => {
                let seen = see(&folder.path);
                let (folder, program) = (seen.to_string_lossy(), seen.join(PROGRAM));
                let (memory, stack) = (
                    (limits.memory / MIB).to_string(),
                    (limits.stack.min(1024 * MIB) >> 10).to_string(),
                );
                let values = [
                    ("{folder}", &*folder),
                    ("{program}", &*program.to_string_lossy()),
                    ("{main}", main),
                    ("{memory_mib}", &memory),
                    ("{stack_kib}", &stack),
                ];
                let mut words: Vec<String> = self
                    .recipe
                    .run
                    .iter()
                    .map(|word| fill(word, &values))
                    .collect();
                let (executable, argv) = match words
                    .first_mut()
                    .filter(|first| first.starts_with(&*folder))
                {
                    Some(first) => (
                        std::mem::replace(first, format!("./{PROGRAM}")).into(),
                        words,
                    ),
                    None => tools.command(&words)?,
                };
                (
                    executable,
                    argv,
                    tools.environment(&self.recipe, &folder),
                    tools.readable.as_slice(),
                )
            }
        };
        argv.extend_from_slice(args);
        limits.memory += u64::from(self.recipe.extra_memory_mib) * MIB;
        if self.sanitized {
            let options = format!(
                "exitcode={}:handle_abort=1:print_stacktrace=1:allocator_may_return_null=1",
                Self::SANITIZER_EXIT
            );
            env.extend(
                ["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name.to_owned(), options.clone())),
            );
        }
        let program_folder = self.folder().map(PathBuf::as_path);
        Ok(Job {
            executable,
            argv,
            env,
            program_folder,
            toolchain,
            files,
            collect: Collect::Nothing,
            limits,
            channel: Channel::Pipe,
        })
    }
}
