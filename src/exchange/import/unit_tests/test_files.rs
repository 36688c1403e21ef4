//! Which of a project's files are tests, or come with them.

use crate::archive::is_in_tool_folder;
use crate::exchange::import::source::{ancestors, base, parent, split_ending};
use crate::exchange::stage::Languages;
use crate::exchange::tree::{Blob, Tree};
use crate::framework::{self, Framework};
use std::collections::{BTreeMap, BTreeSet};

const TEST_FOLDERS: [&str; 6] = [
    "test",
    "tests",
    "testing",
    "unittests",
    "unit_tests",
    "spec",
];
/// Where a project keeps a copy of a framework, whose own tests are not the exercise's.
const VENDORED: [&str; 9] = [
    "googletest",
    "gtest",
    "catch2",
    "unity",
    "test-framework",
    "vendor",
    "third_party",
    "external",
    "jh61b",
];
/// The files of frameworks that projects carry, and of pytest's set-up.
const FRAMEWORK_FILES: [&str; 8] = [
    "unity.c",
    "unity.h",
    "unity_internals.h",
    "unity_config.h",
    "catch.hpp",
    "catch_amalgamated.hpp",
    "catch_amalgamated.cpp",
    "conftest.py",
];
/// Folders at the top of a project that hold what was built.
const BUILD_FOLDERS: [&str; 5] = ["build", "out", "classes", "gradle", "target"];

fn is_in(path: &str, folders: &[&str]) -> bool {
    let mut names = parent(path).split('/');
    names.any(|name| folders.contains(&name.to_lowercase().as_str()))
}

/// Whether a tool made it.
pub fn is_generated(path: &str) -> bool {
    let top = path.split_once('/').map(|(top, _)| top);
    is_in_tool_folder(path) || top.is_some_and(|top| BUILD_FOLDERS.contains(&top))
}

pub fn is_vendored(path: &str) -> bool {
    is_in(path, &VENDORED)
}

/// A solution may have tests of its own inside it, so the place or the name must say so too.
fn framework_of(path: &str, blob: &Blob, languages: &Languages) -> Option<&'static dyn Framework> {
    let is_named = split_ending(base(path)).0.to_lowercase().contains("test");
    let may_be = (is_named || is_in(path, &TEST_FOLDERS)) && languages.of(path).is_some();
    if !may_be || is_vendored(path) || is_generated(path) {
        return None;
    }
    framework::of_file(path, &blob.read().ok()?)
}

pub fn has_tests(files: &Tree, languages: &Languages) -> bool {
    let mut all = files.iter();
    all.any(|(path, blob)| framework_of(path, blob, languages).is_some())
}

pub fn find<'a>(
    files: &'a Tree,
    languages: &Languages,
) -> BTreeMap<&'a str, &'static dyn Framework> {
    let test =
        |(path, blob): (&'a String, _)| Some((path.as_str(), framework_of(path, blob, languages)?));
    files.iter().filter_map(test).collect()
}

/// The outermost folder for tests that a file lies in.
pub fn test_folder(path: &str) -> Option<&str> {
    let is_for_tests = |folder: &&str| TEST_FOLDERS.contains(&base(folder).to_lowercase().as_str());
    ancestors(parent(path)).filter(is_for_tests).last()
}

/// The tests, all that lies in their folders, and the framework's own files.
pub fn with_companions(files: &Tree, tests: &BTreeSet<&str>) -> Tree {
    let folders = BTreeSet::from_iter(tests.iter().filter_map(|path| test_folder(path)));
    let belongs = |path: &str| {
        let is_inside = test_folder(path).is_some_and(|folder| folders.contains(folder));
        tests.contains(path)
            || FRAMEWORK_FILES.contains(&base(path))
            || (is_inside && !is_vendored(path))
    };
    let own = files
        .iter()
        .filter(|(path, _)| belongs(path) && !is_generated(path));
    own.map(|(path, blob)| (path.clone(), blob.clone()))
        .collect()
}
