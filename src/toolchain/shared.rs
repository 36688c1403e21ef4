//! Files that are built once, for all submissions to use.

use super::build::BUILD_LIMITS;
use super::cache::Built;
use super::log::{Log, SAID};
use super::{build::Toolchain, error::ToolchainError};
use crate::digest::{self, Digest};
use crate::model::{Files, Limits, Recipe};
use crate::sandbox::{Collect, Ending};
use crate::submission::Sources;
use std::path::PathBuf;
use std::time::Duration;

/// A whole framework takes far longer to compile than a submission.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(300),
    wall: Duration::from_secs(900),
    ..BUILD_LIMITS
};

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
            let outcome =
                self.run_tool_within(LIMITS, command, &files, everything, recipe, &tools)?;
            let log = Log::read(&outcome, &Sources::default(), recipe);
            let mut left = outcome.files;
            left.insert(SAID.to_owned(), outcome.stderr);
            let files = (outcome.ending == Ending::Exited(0)).then_some(left);
            Ok(Built { log, files })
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
