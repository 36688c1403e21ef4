//! Lets a language look at a finished build, for `forbid`.

use super::command::{PROGRAM, expand};
use super::{Program, Toolchain, ToolchainError};
use crate::disk;
use crate::language::{BuiltProgram, Sources, ToolOutput, forbid};
use crate::model::{Files, Recipe};
use crate::sandbox::{Collect, Ending};
use std::io;

struct Inspected<'a> {
    toolchain: &'a Toolchain,
    sources: &'a Sources,
    program: &'a Program,
}

impl Toolchain {
    /// The entries of `forbid` that the student's own files use.
    pub fn forbidden(
        &self,
        entries: &[String],
        sources: &Sources,
        program: &Program,
    ) -> Result<Vec<String>, ToolchainError> {
        Ok(forbid::used_entries(
            entries,
            &Inspected {
                toolchain: self,
                sources,
                program,
            },
        )?)
    }
}

impl BuiltProgram for Inspected<'_> {
    fn sources(&self) -> &Sources {
        self.sources
    }

    fn recipe(&self) -> &Recipe {
        &self.program.recipe
    }

    fn files(&self) -> io::Result<Files> {
        self.program
            .folder()
            .map_or(Ok(Files::new()), |folder| disk::read_tree(folder))
    }

    fn run_tool(&self, command: &[String]) -> io::Result<ToolOutput> {
        let mut own = self.sources.clone();
        own.compiled
            .retain(|path| !self.sources.foreign.contains(path));
        let (words, collect) = (expand(command, &own), Collect::Named(vec![PROGRAM.into()]));
        let (toolchain, recipe) = (self.toolchain, self.recipe());
        let tools = toolchain.resolve(recipe, &[]);
        let outcome =
            tools.and_then(|tools| toolchain.run_tool(&words, &own.files, collect, recipe, &tools));
        let mut outcome = outcome.map_err(io::Error::other)?;
        Ok(ToolOutput {
            has_succeeded: outcome.ending == Ending::Exited(0),
            product: outcome.files.remove(PROGRAM),
            stdout: outcome.stdout,
            stderr: outcome.stderr,
        })
    }
}
