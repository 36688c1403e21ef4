//! Unit-test frameworks: which one a file uses, how its tests are run, and what they report.
//!
//! A framework is a folder with a type that implements [`Framework`], and an entry in [`ALL`].

pub mod blanking;
mod c_family;
mod cargo;
mod catch2;
mod chain;
mod events;
mod googletest;
mod interface;
mod junit;
mod python;
mod reported;
mod setup;
mod suite;
mod unity;
mod values;
mod visible;

pub use events::{Event, Place, Status, TestReport};
pub use interface::{Framework, Part, PartKind, TestBuild, Tests};
pub use setup::{Setup, course_folders};
pub use suite::Suite;
pub use visible::{TELLING_WORDS, VisibleTests};

use crate::language::paths::is_source;
use crate::model::{FRAMEWORKS, Recipes, TestSettings};
use c_family::WithCCompiler;
use std::io;
use std::path::Path;

/// Of two that recognise a file, the earlier is taken.
pub const ALL: &[&dyn Framework] = &[
    &junit::Junit,
    &WithCCompiler::<unity::Unity>::FRAMEWORK,
    &WithCCompiler::<googletest::GoogleTest>::FRAMEWORK,
    &WithCCompiler::<catch2::Catch2>::FRAMEWORK,
    &cargo::Cargo,
    &python::UNITTEST,
    &python::PYTEST,
    &reported::Reported::JunitXml,
    &reported::Reported::Tap,
];

pub fn named(name: &str) -> Option<&'static dyn Framework> {
    ALL.iter().copied().find(|it| it.name() == name)
}

/// The framework whose tests a file holds.
pub fn of_file(path: &str, text: &str) -> Option<&'static dyn Framework> {
    ALL.iter().copied().find(|it| it.recognises(path, text))
}

/// Reads the tests in an exercise's folder.
pub fn open(folder: &Path, settings: &TestSettings, recipes: &Recipes) -> io::Result<Tests> {
    let holds_tests = |path: &str, text: &str| of_file(path, text).is_some();
    let mut suite = Suite {
        files: suite::read_files(folder, &settings.files, holds_tests)?,
        test_files: Vec::new(),
        runs_disabled: settings.runs_disabled,
    };
    let refuse = |why: &str| {
        let names = FRAMEWORKS.join(", ");
        let exercise = crate::disk::file_name(folder);
        io::Error::other(format!(
            "the `unit_tests` of {exercise} {why}; name the files that hold the tests, or set `framework` to one of {names}"
        ))
    };
    let given = || {
        settings
            .files
            .iter()
            .filter(|it| suite.files.contains_key(*it))
    };
    let mut test_files = Vec::from_iter(given().filter(|it| holds_tests(it, &suite.text(it))));
    let runs_all = |framework: &&dyn Framework| {
        let recognises = |path: &&String| framework.recognises(path, &suite.text(path));
        !test_files.is_empty() && test_files.iter().all(recognises)
    };
    let framework = match &settings.framework {
        Some(name) => named(name),
        None => ALL.iter().copied().find(runs_all),
    };
    let framework = framework.ok_or_else(|| match test_files.is_empty() {
        true => refuse("hold no test of a framework that the judge knows"),
        false => refuse("are written for more than one framework"),
    })?;
    let language_of = |path: &String| Some(recipes.iter().find(|it| is_source(path, it.1))?.0);
    if test_files.is_empty() {
        test_files.extend(given().filter(|path| language_of(path).is_some()));
    }
    let mut languages = Vec::from_iter(framework.languages().iter().map(|it| it.to_string()));
    if languages.is_empty() {
        languages.extend(test_files.iter().find_map(|it| language_of(it)).cloned());
    }
    if test_files.is_empty() || languages.is_empty() {
        return Err(refuse(
            "are in no language that the course has a recipe for",
        ));
    }
    suite.test_files = test_files.into_iter().cloned().collect();
    Ok(Tests {
        framework,
        suite,
        languages,
    })
}
