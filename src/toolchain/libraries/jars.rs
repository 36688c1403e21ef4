//! The jars that a recipe's `classpath` names.

use crate::disk;
use crate::model::{Files, Recipe};
use crate::toolchain::ToolchainError;

/// By file name. Of two with one name, the first that is listed or the nearest is taken.
pub fn read(recipe: &Recipe) -> Result<Files, ToolchainError> {
    let mut jars = Files::new();
    for pattern in &recipe.classpath {
        let found = disk::matching_files(&recipe.course_folders, pattern)?;
        if found.is_empty() {
            return Err(ToolchainError::Broken(format!(
                "the course's `classpath` has `{pattern}`, which names no file; put the jar there, \
                 in the exercise's folder, in cases/ or at the top of the course"
            )));
        }
        for path in found {
            jars.entry(disk::file_name(&path))
                .or_insert(disk::read(&path)?);
        }
    }
    Ok(jars)
}
