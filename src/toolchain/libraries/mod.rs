//! What a program may use beyond its language: Python packages and Java jars.

mod jars;
mod python;
mod requirements;

use super::ToolchainError;
use super::cache::{Cache, CachedFolder};
use super::tools::{ResolvedTools, Tools};
use crate::model::Recipe;
use crate::os;
use std::env;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Debug, Clone, Default)]
pub struct Libraries {
    /// Changes whenever a library is added, removed or replaced.
    pub identity: String,
    pub readable: Vec<PathBuf>,
    pub env: Vec<(String, String)>,
    /// The course's jars, copied so that they cannot change during a run.
    jars: Option<Arc<CachedFolder>>,
}

impl Libraries {
    /// Fails if something that the course needs is not there.
    pub fn find(
        recipe: &Recipe,
        resolved: &ResolvedTools,
        tools: &Tools,
        cache: &Cache,
    ) -> Result<Self, ToolchainError> {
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

    /// An option on the command line overrides `CLASSPATH`, so the jars are added there too.
    pub fn add_to_command(&self, argv: &mut [String]) {
        let is_option = |word: &String| ["-cp", "-classpath", "--class-path"].contains(&&**word);
        let value = argv.iter().position(is_option).map(|at| at + 1);
        if let Some(value) = value.and_then(|at| argv.get_mut(at)) {
            *value = self.after_classpath(value);
        }
    }

    fn after_classpath(&self, own: &str) -> String {
        let jars = self.jars.iter().flat_map(|jars| jars.file_paths());
        os::path_list(env::split_paths(own).chain(jars))
    }

    pub fn is_intact(&self) -> bool {
        self.jars.as_ref().is_none_or(|jars| jars.is_intact())
    }
}

/// The file or folder that a recipe's key names.
pub fn locate(recipe: &Recipe, key: &str, name: &str) -> Result<PathBuf, ToolchainError> {
    recipe.course_paths(name).find(|path| path.exists()).ok_or_else(|| {
        ToolchainError::Broken(format!(
            "the course sets `{key} = \"{name}\"`, which is not in the exercise's folder, in cases/ \
             or at the top of the course; create it, or change that line"
        ))
    })
}
