//! Quicker ways to the very result that a recipe's own command gives.
//!
//! Each takes only the commands and files that it fully understands. For any other, and after
//! anything unusual, it gives nothing, and the command is run as it stands.

mod gcc;
mod gcc_command;
mod headers;
mod java_compiler;
mod java_server;
mod linking;
mod python_start;
mod python_syntax;
mod workshop;

pub(super) use python_start::EmptyEnvironment;
pub(super) use workshop::Workshop;

use crate::language::Sources;
use crate::sandbox::{Job, Outcome};
use gcc::GccBuilds;
use java_compiler::JavaCompilers;
use python_start::EmptyEnvironments;
use std::env;
use std::sync::Arc;

/// What the shortcuts keep between builds. It may outlive a `Toolchain`, as with `check --watch`.
pub struct Shortcuts {
    pub(super) are_on: bool,
    java_compilers: JavaCompilers,
    gcc: GccBuilds,
    empty_environments: EmptyEnvironments,
}

impl Shortcuts {
    pub fn from_environment() -> Self {
        Self {
            // They rest on streams that change no byte, and on where POSIX systems put things.
            are_on: crate::os::IS_POSIX
                && env::var_os("JUDGE_SHORTCUTS").is_none_or(|value| value != "off"),
            java_compilers: JavaCompilers::default(),
            gcc: GccBuilds::default(),
            empty_environments: EmptyEnvironments::default(),
        }
    }

    /// What running this job of a compiler would give.
    pub(super) fn build(&self, job: &Job, workshop: &Workshop) -> Option<Outcome> {
        if !self.are_on {
            return None;
        }
        let by_java = self.java_compilers.build(job, workshop);
        // A control goes the way by which builds fail, and only Java's shortcut reports failures.
        if by_java.is_some() || workshop.is_control {
            return by_java;
        }
        (self.gcc.build(job, workshop)).or_else(|| python_syntax::check(job, workshop))
    }

    /// Where this program may be started in place of Python's usual environment.
    pub(super) fn empty_environment(
        &self,
        sources: &Sources,
        workshop: &Workshop,
    ) -> Option<Arc<EmptyEnvironment>> {
        if !self.are_on || workshop.is_control {
            return None;
        }
        self.empty_environments.for_program(sources, workshop)
    }
}
