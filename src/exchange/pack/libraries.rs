//! A course's requirements files and jars, for a machine that has none of this one's.

use super::{contents, unit_tests};
use crate::course::{Case, Course, Exercise};
use crate::disk;
use crate::exchange::tree::{Blob, Tree};
use crate::exchange::{Result, refuse};
use crate::model::Recipe;
use regex::Regex;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use toml::{Table, Value};

/// Where the jars that are named by an absolute path go, at the top of the packed course.
const COPIED_JARS: &str = "libraries";

#[derive(Default)]
pub struct Libraries {
    /// By their path in the packed course.
    pub files: Tree,
    /// The paths of those that pip must install.
    requirements: BTreeSet<String>,
    /// The environment that pip installs into does not see the system's pytest.
    needs_pytest: bool,
}

impl Libraries {
    /// Adds what these cases of an exercise, and its checkers and oracles, may use.
    pub fn add<'a>(
        &mut self,
        course: &Course,
        exercise: &'a Exercise,
        cases: impl Iterator<Item = &'a Case>,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let tests = unit_tests::read(exercise)?;
        self.needs_pytest |= tests.is_some_and(|it| it.framework.name() == "pytest");
        let mut sets = Vec::new();
        for case in cases {
            let for_helpers = contents::helpers(case).next().map(|_| &exercise.settings);
            for settings in for_helpers.into_iter().chain([&case.settings]) {
                let recipes = &settings.build.recipes;
                if !sets.iter().any(|known| Arc::ptr_eq(known, recipes)) {
                    sets.push(Arc::clone(recipes));
                }
            }
        }
        for recipe in sets.iter().flat_map(|recipes| recipes.values()) {
            self.add_jars(course, recipe)?;
            match (&recipe.requirements, &recipe.environment) {
                (Some(name), _) => self.add_requirements(course, recipe, name, notes)?,
                (None, Some(name)) => add_note(
                    notes,
                    format!(
                        "the environment `{name}` stays on this machine; list its packages in a file, and name that in `requirements`, so that the pack installs them"
                    ),
                ),
                (None, None) => {}
            }
        }
        Ok(())
    }

    fn add_jars(&mut self, course: &Course, recipe: &Recipe) -> Result<()> {
        for pattern in &recipe.classpath {
            let jars = disk::matching_files(&recipe.course_folders, pattern)?;
            if jars.is_empty() {
                refuse!(
                    "the course's `classpath` has `{pattern}`, which names no file; put the jar there"
                );
            } else if Path::new(pattern).is_absolute() {
                let copied = |jar: PathBuf| {
                    (
                        format!("{COPIED_JARS}/{}", disk::file_name(&jar)),
                        Blob::Copy(jar),
                    )
                };
                self.files.extend(jars.into_iter().map(copied));
            } else {
                self.files.extend(contents::gather(course, jars)?);
            }
        }
        Ok(())
    }

    fn add_requirements(
        &mut self,
        course: &Course,
        recipe: &Recipe,
        name: &str,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        static INCLUDED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^(?:-r|-c|--requirement|--constraint)[\s=]*(\S+)")
                .expect("the pattern is fixed")
        });
        let found = recipe.course_paths(name).find(|path| path.is_file());
        let Some(file) = found.filter(|_| Path::new(name).is_relative()) else {
            refuse!(
                "the course sets `requirements = \"{name}\"`; to be packed, that must be a file of the course, named by a relative path"
            );
        };
        self.requirements.insert(contents::place_in(course, &file));
        let mut pending = vec![file];
        while let Some(file) = pending.pop() {
            let place = contents::place_in(course, &file);
            if self.files.contains_key(&place) {
                continue;
            }
            self.files.extend(contents::gather(course, [file.clone()])?);
            for line in Blob::Copy(file.clone()).read()?.lines().map(str::trim) {
                if let Some(included) = INCLUDED.captures(line) {
                    pending.push(file.with_file_name(&included[1]));
                } else if is_local(line) {
                    add_note(
                        notes,
                        format!(
                            "{place} has `{line}`, a path that the pack does not carry; name the package in its place"
                        ),
                    );
                }
            }
        }
        Ok(())
    }

    /// pip's arguments, quoted for a shell, if there is anything to install. `folder` is where the
    /// packed course lies: empty, or ending in `/`.
    pub fn pip_arguments(&self, folder: &str) -> Option<String> {
        let paths = self
            .requirements
            .iter()
            .map(|path| format!("{folder}{path}"));
        let mut words: Vec<String> = paths.flat_map(|path| ["-r".to_owned(), path]).collect();
        words.extend((self.needs_pytest && !words.is_empty()).then(|| "pytest".to_owned()));
        let arguments = shlex::try_join(words.iter().map(String::as_str)).ok();
        arguments.filter(|_| !words.is_empty())
    }
}

fn add_note(notes: &mut Vec<String>, note: String) {
    if !notes.contains(&note) {
        notes.push(note);
    }
}

/// Whether a line of a requirements file installs from a path.
fn is_local(line: &str) -> bool {
    let line = line.split(" #").next().unwrap_or_default();
    let is_path = |word: &str| {
        word.starts_with(['.', '/'])
            || word.starts_with("file:")
            || (word.ends_with(".whl") && !word.contains("://"))
    };
    !line.starts_with('#') && line.split_whitespace().any(is_path)
}

/// Takes this machine out of the recipes of a course.toml or exercise.toml, at every level.
pub fn make_portable(keys: &mut Table) {
    for (key, value) in keys.iter_mut() {
        match (key.as_str(), value) {
            ("language", Value::Table(recipes)) => {
                let recipes = recipes
                    .iter_mut()
                    .filter_map(|(_, recipe)| recipe.as_table_mut());
                recipes.for_each(make_recipe_portable);
            }
            ("group" | "case", Value::Array(levels)) => {
                levels
                    .iter_mut()
                    .filter_map(Value::as_table_mut)
                    .for_each(make_portable);
            }
            _ => {}
        }
    }
}

fn make_recipe_portable(recipe: &mut Table) {
    recipe.remove("environment");
    let patterns = recipe.get_mut("classpath").and_then(Value::as_array_mut);
    for pattern in patterns.into_iter().flatten() {
        if let Some(path) = pattern
            .as_str()
            .map(Path::new)
            .filter(|path| path.is_absolute())
        {
            *pattern = format!("{COPIED_JARS}/{}", disk::file_name(path)).into();
        }
    }
}
