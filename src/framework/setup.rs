//! What a framework may use to find itself, and to build what all submissions share.

use super::suite::Suite;
use crate::model::{Files, Recipe};
use crate::toolchain::{Toolchain, ToolchainError};
use std::path::{Path, PathBuf};

pub struct Setup<'a> {
    pub toolchain: &'a Toolchain,
    pub suite: &'a Suite,
    /// The language's, as the course has it.
    pub recipe: &'a Recipe,
    /// The exercise's folder, `cases`, and the course's root.
    pub course_folders: Vec<PathBuf>,
    pub memcheck: bool,
}

impl Setup<'_> {
    /// For a framework whose runner needs `exec` and the like.
    pub fn require_posix(&self, framework: &str) -> Result<(), ToolchainError> {
        match crate::os::IS_POSIX {
            true => Ok(()),
            false => Err(ToolchainError::Broken(format!(
                "unit tests with `{framework}` do not run on Windows; run the judge in WSL"
            ))),
        }
    }

    /// Runs a command once on these files, and keeps all that it leaves. Builds and runs see the
    /// folder at this same path, if their recipe has it in `readable`. With no command, it is a copy.
    pub fn shared_folder(
        &self,
        recipe: &Recipe,
        files: Files,
        command: &[String],
    ) -> Result<PathBuf, ToolchainError> {
        self.toolchain.shared_folder(recipe, files, command)
    }
}

/// Where a course may keep a framework, for the exercise in this folder. The nearest is first.
pub fn course_folders(exercise: &Path) -> Vec<PathBuf> {
    exercise.ancestors().take(3).map(Path::to_owned).collect()
}

/// `remedy` says how to get it, as in "install it with `apt install catch2`".
pub fn not_installed(framework: &str, remedy: &str) -> ToolchainError {
    ToolchainError::NoFramework {
        framework: framework.to_owned(),
        remedy: remedy.to_owned(),
    }
}
