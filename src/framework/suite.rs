//! An exercise's test files, and those that come with them.

use crate::language::Sources;
use crate::language::paths::{self, is_source};
use crate::model::{Files, Recipe};
use crate::{disk, text};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io;
use std::path::Path;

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

/// The files that are named, and all else in and below the folders of those that hold tests. Tests
/// that are not named stay out, and so does what the exercise's folder holds for the judge.
pub(super) fn read_files(
    folder: &Path,
    named: &[String],
    holds_tests: impl Fn(&str, &str) -> bool,
) -> io::Result<Files> {
    let is_clutter = |name: &str| {
        let mut parts = name.split('/');
        parts.any(|part| part.starts_with('.') || part == "__pycache__")
            || ["jar", "class", "o", "pyc"].contains(&paths::ending(name))
    };
    let read = |name: &str| disk::read(&folder.join(name)).map(text::as_unix);
    let mut files = Files::new();
    for name in named.iter().filter(|name| !is_clutter(name)) {
        files.insert(name.clone(), read(name)?);
    }
    let is_test = |name: &str, bytes: &[u8]| holds_tests(name, &text::decode(bytes).0);
    let tests = files.iter().filter(|(name, bytes)| is_test(name, bytes));
    for place in BTreeSet::from_iter(tests.map(|(name, _)| paths::folder(name).to_owned())) {
        for name in disk::list_tree(&folder.join(&place))? {
            let path = format!("{place}{name}");
            let is_judges = place.is_empty()
                && (name.contains('/') || name == "exercise.toml" || name.starts_with("statement"));
            if !is_judges && !is_clutter(&name) && !files.contains_key(&path) {
                let bytes = read(&path)?;
                files.extend((!is_test(&path, &bytes)).then_some((path, bytes)));
            }
        }
    }
    Ok(files)
}
