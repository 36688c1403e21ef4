//! Where a recipe's keys for libraries point.

use crate::model::Recipe;
use crate::toolchain::ToolchainError;
use std::path::PathBuf;

/// The file or folder that a recipe's key names.
pub fn locate(recipe: &Recipe, key: &str, name: &str) -> Result<PathBuf, ToolchainError> {
    recipe.course_paths(name).find(|path| path.exists()).ok_or_else(|| {
        ToolchainError::Broken(format!(
            "the course sets `{key} = \"{name}\"`, which is not in the exercise's folder, in cases/ \
             or at the top of the course; create it, or change that line"
        ))
    })
}
