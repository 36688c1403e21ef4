//! Files that are built once, for all submissions to use.

use super::cache::Built;
use super::log::Log;
use super::{build::Toolchain, error::ToolchainError};
use crate::digest::{self, Digest};
use crate::model::{Files, Recipe};
use crate::sandbox::{Collect, Ending};
use crate::submission::Sources;
use std::path::PathBuf;

#[allow(dead_code)]
impl Toolchain {
    /// The folder with all that a command leaves of these files. With no command, with the files.
    pub fn shared_folder(
        &self,
        recipe: &Recipe,
        files: Files,
        command: &[String],
    ) -> Result<PathBuf, ToolchainError> {
        let Some(tool) = command.first() else {
            return Ok(self.cache.copy_of(files)?.path.clone());
        };
        let tools = self.resolve(recipe, std::slice::from_ref(tool))?;
        let mut key = Digest::default();
        key.add(digest::JUDGE)
            .add(&tools.identity)
            .add(&tools.libraries.identity)
            .add_value(&(command, &recipe.env))
            .add_files(&files);
        let entry = self.cache.entry(&key.finish(), || {
            let everything = Collect::Under(String::new());
            let outcome = self.run_tool(command, &files, everything, recipe, &tools)?;
            Ok(Built {
                log: Log::read(&outcome, &Sources::default(), recipe),
                files: (outcome.ending == Ending::Exited(0)).then_some(outcome.files),
            })
        })?;
        let folder = entry.folder.map(|folder| folder.path.clone());
        folder.ok_or_else(|| {
            let error = entry.log.first_error.map(|error| error.text);
            ToolchainError::Broken(format!(
                "the test framework does not build with `{tool}`: {}",
                error.unwrap_or_default()
            ))
        })
    }
}
