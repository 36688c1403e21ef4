//! The instructor's files, and laying them over a submission: provided ones, and the driver.

use super::names::is_makefile;
use crate::language::paths::{base_name, is_source, stem};
use crate::language::{self, Sources, words};
use crate::model::{BuildSettings, Call, Files, Recipe};
use crate::text;
use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};

/// What the instructor adds to a submission.
#[derive(Debug, Default)]
pub struct Additions {
    pub provided: Files,
    /// The driver's files, under a folder for each language.
    pub drivers: Files,
}

impl Additions {
    /// The calls' text stands in for a driver in each language, while the program is chosen.
    pub(super) fn for_calls(&self, build: &BuildSettings) -> Self {
        let text = Vec::from_iter(build.calls.values().map(Call::text)).join("\n");
        let driver = |language| (format!("{language}/calls"), text.clone().into_bytes());
        Self {
            provided: self.provided.clone(),
            drivers: build.recipes.keys().map(driver).collect(),
        }
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.provided
            .values()
            .chain(self.drivers.values())
            .map(|bytes| text::decode(bytes).0)
    }

    pub(super) fn words(&self) -> HashSet<String> {
        let words_in = |text: Cow<'_, str>| words(&text).map(str::to_owned).collect::<Vec<_>>();
        self.texts().flat_map(words_in).collect()
    }

    pub(super) fn has_makefile(&self) -> bool {
        self.provided.keys().any(|path| is_makefile(path))
    }

    /// The languages whose `main` is among these files.
    pub(super) fn driven_languages<'a>(&self, build: &'a BuildSettings) -> BTreeSet<&'a str> {
        let has_driver = |language: &str| {
            self.drivers
                .keys()
                .any(|path| path.split('/').next() == Some(language))
        };
        let driven = build.recipes.iter().filter(|(language, recipe)| {
            has_driver(language) || provided_main(&self.provided, recipe).is_some()
        });
        driven.map(|(language, _)| language.as_str()).collect()
    }
}

fn add(sources: &mut Sources, path: &str, bytes: &[u8], recipe: &Recipe) {
    if is_source(path, recipe) && !sources.compiled.iter().any(|known| known == path) {
        sources.compiled.push(path.to_owned());
    }
    sources.add_foreign(path, bytes);
}

/// The file at which a program of these files starts, if one says so.
fn provided_main<'a>(files: &'a Files, recipe: &Recipe) -> Option<&'a String> {
    let starts = |(path, bytes): &(&String, &Vec<u8>)| {
        is_source(path, recipe)
            && language::of(recipe).is_provided_main(path, &text::decode(bytes).0)
    };
    files.iter().find(starts).map(|(path, _)| path)
}

/// The instructor's copy replaces the student's, wherever that lies.
pub fn provide(sources: &mut Sources, provided: &Files, recipe: &Recipe) {
    // make would prefer a `GNUmakefile` or `makefile` to the instructor's.
    if provided.keys().any(|path| is_makefile(path)) {
        sources.files.retain(|path, _| !is_makefile(path));
    }
    let main = provided_main(provided, recipe);
    for (name, bytes) in provided {
        let mut places: Vec<String> = sources
            .files
            .keys()
            .filter(|path| base_name(path) == base_name(name) && !sources.foreign.contains(*path))
            .cloned()
            .collect();
        if places.is_empty() || !is_source(name, recipe) {
            places.push(name.clone());
        }
        for place in &places {
            add(sources, place, bytes, recipe);
        }
        if main == Some(name) {
            sources.main.clone_from(&places[0]);
            language::of(recipe).set_main_aside(sources, recipe);
        }
    }
}

/// Makes the driver for the submission's language, if there is one, the program's entry point.
pub fn attach_driver(sources: &mut Sources, drivers: &Files, recipe: &Recipe) {
    let prefix = format!("{}/", sources.language);
    let own = |(path, bytes): (&String, &Vec<u8>)| {
        Some((path.strip_prefix(&prefix)?.to_owned(), bytes.clone()))
    };
    attach(sources, &drivers.iter().filter_map(own).collect(), recipe);
}

/// As `attach_driver`, with one that is written for these calls. `own_main` is where the program
/// started before a `main` was provided.
pub fn attach_calls(sources: &mut Sources, calls: &[&Call], own_main: String, recipe: &Recipe) {
    let language = language::of(recipe);
    if !language.facts().driver_joins_main {
        sources.main = own_main;
    }
    if let Some(driver) = language.calls() {
        let files = driver.files(calls, sources, recipe);
        attach(sources, &files, recipe);
    }
}

fn attach(sources: &mut Sources, driver: &Files, recipe: &Recipe) {
    let first = || {
        driver
            .keys()
            .filter(|path| is_source(path, recipe))
            .min_by_key(|path| stem(path) != "driver")
    };
    let Some(entry) = provided_main(driver, recipe).or_else(first) else {
        return;
    };
    let language = language::of(recipe);
    language.set_main_aside(sources, recipe);
    let taken = driver
        .keys()
        .map(String::as_str)
        .chain(language.facts().driver_files.iter().copied());
    for path in taken.filter(|path| is_source(path, recipe)) {
        if sources.files.contains_key(path) && !sources.foreign.contains(path) {
            sources.rename(path, &language.name_aside(path));
        }
    }
    for (path, bytes) in driver {
        add(sources, path, bytes, recipe);
    }
    sources.has_driver = true;
    language.attach_driver(sources, entry);
}
