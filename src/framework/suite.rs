//! An exercise's test files, and those that come with them.

use crate::language::Sources;
use crate::language::paths::is_source;
use crate::model::{Files, Recipe};
use crate::text;
use std::borrow::Cow;

#[derive(Debug, Clone, Default)]
pub struct Suite {
    /// By their paths from the exercise's folder: tests, helpers, headers and data.
    pub files: Files,
    /// Those that hold the tests.
    pub test_files: Vec<String>,
    /// Whether tests that their source turns off are run all the same.
    pub runs_disabled: bool,
}

impl Suite {
    /// Empty for a file that is not there.
    pub fn text(&self, path: &str) -> Cow<'_, str> {
        text::decode(self.files.get(path).map_or(&[], Vec::as_slice)).0
    }

    /// Adds each file under its own path, and names the sources to the compiler.
    pub fn add_to(&self, sources: &mut Sources, recipe: &Recipe) {
        for (path, bytes) in &self.files {
            if is_source(path, recipe) && !sources.compiled.contains(path) {
                sources.compiled.push(path.clone());
            }
            sources.add_foreign(path, bytes.clone());
        }
    }
}
