//! A programming language, as data.

use super::Limits;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

pub type Recipes = BTreeMap<String, Recipe>;

/// How to build and run one language. Commands may use `{sources}`, `{program}`, `{main}`,
/// `{folder}`, `{memory_mib}` and `{stack_kib}`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    /// The endings of its source files, without the dot.
    pub extensions: Vec<String>,
    /// The command that builds, or checks the syntax. None, if there is nothing to build.
    pub build: Vec<String>,
    /// The command that runs the result. By default, `["{program}"]`.
    pub run: Vec<String>,
    /// The arguments that make the compiler print its version. By default, `["--version"]`.
    pub version: Vec<String>,
    /// Other programs that the build command starts.
    pub needs: Vec<String>,
    /// Paths that the toolchain reads, beyond its own folder and the system's.
    pub readable: Vec<String>,
    /// Added to the environment of builds and runs.
    pub env: BTreeMap<String, String>,
    /// Files laid beside the built program, by name.
    pub support: BTreeMap<String, String>,
    /// The CPU and wall limits are multiplied by this. By default, 1.
    pub time_factor: Option<f64>,
    /// Milliseconds added to the CPU and wall limits, for starting up.
    pub extra_time_ms: u32,
    /// MiB added to the memory limit, for a runtime that holds the program to `{memory_mib}` itself.
    pub extra_memory_mib: u32,
    /// Added to the limit on processes, for a runtime's own threads.
    pub extra_threads: u32,
    /// Which repairs, drivers and `forbid` rules apply.
    pub syntax: Option<String>,
    /// A program that prints `ok`: where it fails, the toolchain is at fault and not a student.
    pub hello: Option<String>,
    /// Text on stderr that means that a failed program ran out of memory.
    pub out_of_memory: Vec<String>,
    /// Text on stderr that means that a failed program ran out of stack.
    pub out_of_stack: Vec<String>,
    /// Text on stderr that means that a failed program read past the end of its input.
    pub out_of_input: Vec<String>,
    /// Flags that turn on the sanitizers, for `memcheck` and to explain a crash.
    pub sanitize: Vec<String>,
    /// Flags that fill uninitialised variables with `{fill}`: `zero` or `pattern`.
    pub fill: Vec<String>,
    /// Flags that make the build check a driver's prototypes against the submission.
    pub driver_flags: Vec<String>,
    /// Flags that make the build give one object file, whose symbols `forbid` reads.
    pub symbols: Vec<String>,
    /// The variable through which a Makefile takes this language's compiler.
    pub make_variable: Option<String>,
    /// Used in place of `build` for a submission that has a project file.
    pub project: Option<Project>,
    /// A pip requirements file: the packages that the course needs, checked before anyone is marked.
    pub requirements: Option<String>,
    /// A virtual or conda environment, whose programs are used. By default, those on the PATH are.
    pub environment: Option<String>,
    /// Jars for builds and runs, by path or pattern, such as `lib/*.jar`.
    pub classpath: Vec<String>,
    /// Where the last three are looked for, nearest first. Empty if none of them is set.
    #[serde(skip)]
    pub course_folders: Vec<PathBuf>,
}

impl Recipe {
    /// Tells recipes apart within one run, where the same keys may name other libraries in each exercise.
    pub fn key(&self) -> String {
        format!("{self:?}")
    }

    pub fn names_libraries(&self) -> bool {
        self.requirements.is_some() || self.environment.is_some() || !self.classpath.is_empty()
    }

    /// The places that a path among the library keys may mean, nearest first.
    pub fn course_paths(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        self.course_folders
            .iter()
            .map(move |folder| folder.join(name))
    }

    /// This recipe, with the libraries of another.
    pub fn with_libraries_of(self, other: &Self) -> Self {
        Self {
            requirements: other.requirements.clone(),
            environment: other.environment.clone(),
            classpath: other.classpath.clone(),
            course_folders: other.course_folders.clone(),
            ..self
        }
    }

    /// An exercise's limits, with this language's allowances for time and threads.
    pub fn allow(&self, limits: Limits) -> Limits {
        let stretch = |time: Duration| {
            time.mul_f64(self.time_factor.unwrap_or(1.0))
                + Duration::from_millis(self.extra_time_ms.into())
        };
        Limits {
            cpu: stretch(limits.cpu),
            wall: stretch(limits.wall),
            processes: limits.processes.saturating_add(self.extra_threads),
            ..limits
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Project {
    /// The file that marks a project.
    pub file: String,
    /// The command that builds it.
    pub build: Vec<String>,
    /// The folder in which the build leaves the program.
    pub output: String,
}
