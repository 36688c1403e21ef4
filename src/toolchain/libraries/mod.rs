//! What a program may use beyond its language: Python packages and Java jars.

mod course_paths;
mod found;
mod jars;
mod python;
mod requirements;

pub use course_paths::locate;
pub use found::Libraries;

use super::ToolchainError;
use super::cache::Cache;
use super::tools::{ResolvedTools, ToolFinder};
use crate::model::Recipe;

/// Fails if something that the course needs is not there.
pub fn find(
    recipe: &Recipe,
    resolved: &ResolvedTools,
    tools: &ToolFinder,
    cache: &Cache,
) -> Result<Libraries, ToolchainError> {
    let mut libraries = python::packages(recipe, resolved, tools)?;
    if !recipe.classpath.is_empty() {
        let jars = cache.copy_of(jars::read(recipe)?)?;
        libraries.identity += &jars.digest;
        libraries.readable.push(jars.path.clone());
        libraries.jars = Some(jars);
        let classpath = libraries.after_classpath(".");
        libraries.env.push(("CLASSPATH".into(), classpath));
    }
    Ok(libraries)
}
