//! An exercise is put together in a scratch course, and moves into the real one only when whole.

use super::tree::{self, Tree};
use super::{Result, refuse, schema, toml_text};
use crate::course::{self, Course, Exercise};
use crate::disk;
use crate::language::{self, Linking};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

const COURSE_TEMPLATE: &str = include_str!("templates/course.toml");
/// The defaults that bear on a run and name no file, so that they hold in a scratch course too.
const PORTABLE: [&str; 8] = [
    "language", "limits", "io", "prompts", "args", "exit", "repairs", "verbatim",
];
/// The keys of course.toml that change no verdict.
const NEUTRAL: [&str; 8] = [
    "title",
    "requires",
    "scale",
    "rounding",
    "attempt",
    "assignment",
    "language",
    "hint",
];

/// The course that receives exercises. It need not exist yet.
pub struct Destination {
    pub root: PathBuf,
    /// Its course.toml.
    keys: toml::Table,
}

impl Destination {
    /// The course at a folder, else the nearest one, else a new one in the working folder.
    pub fn find(folder: Option<&Path>) -> Result<Self> {
        let root = folder.map(Path::to_owned).or_else(course::nearest);
        let root = std::path::absolute(root.unwrap_or_else(|| ".".into()))?;
        if root.exists() && !root.is_dir() {
            refuse!("{} is a file, and a course is a folder", root.display());
        }
        let keys = toml_text::read(&root.join("cases/course.toml"))?;
        Ok(Self { root, keys })
    }

    /// The settings that course.toml gives to every exercise.
    pub(super) fn defaults(&self) -> Vec<&str> {
        let names = self.keys.keys().map(String::as_str);
        names.filter(|name| !NEUTRAL.contains(name)).collect()
    }

    /// What programs must not read while an exercise is tried.
    pub fn to_hide(&self) -> Vec<PathBuf> {
        Vec::from_iter(Some(self.root.clone()).filter(|root| root.exists()))
    }

    pub(super) fn languages(&self) -> Languages {
        let mut known = BTreeMap::new();
        for (name, recipe) in course::built_in_recipes() {
            known.extend(
                recipe
                    .extensions
                    .into_iter()
                    .map(|extension| (extension, name.clone())),
            );
        }
        let recipes = self.keys.get("language").and_then(toml::Value::as_table);
        for (name, recipe) in recipes.into_iter().flatten() {
            let extensions = recipe.get("extensions").and_then(toml::Value::as_array);
            for extension in extensions
                .into_iter()
                .flatten()
                .filter_map(toml::Value::as_str)
            {
                known.insert(
                    extension.trim_start_matches('.').to_lowercase(),
                    name.clone(),
                );
            }
        }
        Languages(known)
    }

    pub(super) fn stage(&self, name: &str) -> Result<Stage<'_>> {
        if !course::is_valid_name(name) {
            refuse!(
                "`{name}` cannot name an exercise: use letters, digits, `.`, `_` and `-`, and start with a letter or digit"
            );
        }
        self.check_free(name)?;
        // On the course's own file system, so that moving in is a rename.
        let beside = self
            .root
            .ancestors()
            .find(|folder| folder.is_dir())
            .unwrap_or(&self.root);
        let scratch = tempfile::Builder::new()
            .prefix(".judge-")
            .tempdir_in(beside)
            .map_err(disk::at(beside))?;
        let mut defaults = self.keys.clone();
        defaults.retain(|name, _| PORTABLE.contains(&name));
        disk::write(
            &scratch.path().join("cases/course.toml"),
            toml_text::render(&defaults).as_bytes(),
        )?;
        Ok(Stage {
            destination: self,
            name: name.to_owned(),
            scratch,
        })
    }

    /// Case is ignored, since a course may be checked out where file names ignore it.
    fn check_free(&self, name: &str) -> Result<()> {
        for part in ["cases", "reference"] {
            let mut entries = fs::read_dir(self.root.join(part))
                .into_iter()
                .flatten()
                .flatten();
            if let Some(taken) = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name))
            {
                refuse!(
                    "{} already exists; choose another name, or remove it first",
                    taken.path().display()
                );
            }
        }
        Ok(())
    }
}

/// The languages that a course can build, by the endings of their files.
#[derive(Default)]
pub struct Languages(BTreeMap<String, String>);

impl Languages {
    pub fn of(&self, file: &str) -> Option<&str> {
        let (_, extension) = file.rsplit_once('.')?;
        self.0.get(&extension.to_lowercase()).map(String::as_str)
    }

    pub fn has(&self, language: &str) -> bool {
        self.0.values().any(|name| name == language)
    }

    fn is_named_for_class(&self, file: &str) -> bool {
        let language = self.of(file).and_then(language::named);
        language.is_some_and(|it| it.facts().linking == Linking::Classes)
    }

    /// A program's files, named as a reference's. A file that must keep its name gets a folder.
    pub fn as_reference(&self, mut files: Tree) -> Tree {
        let lone = files
            .keys()
            .next()
            .filter(|name| files.len() == 1 && !self.is_named_for_class(name));
        match lone
            .and_then(|name| name.rsplit_once('.'))
            .map(|(_, ending)| ending.to_lowercase())
        {
            Some(ending) => files
                .pop_first()
                .map(|(_, blob)| (format!("solution.{ending}"), blob))
                .into_iter()
                .collect(),
            None => tree::within("solution", files).collect(),
        }
    }
}

pub struct Stage<'a> {
    destination: &'a Destination,
    name: String,
    scratch: TempDir,
}

impl Stage<'_> {
    /// `part` is `cases` or `reference`.
    pub fn folder(&self, part: &str) -> PathBuf {
        self.scratch.path().join(part).join(&self.name)
    }

    pub fn write(&self, part: &str, files: &Tree) -> Result<()> {
        Ok(tree::write_folder(&self.folder(part), files)?)
    }

    /// Writes exercise.toml, and reads the exercise as any command will.
    pub fn load(&self, keys: &str) -> Result<Arc<Exercise>> {
        let text = format!("{}{keys}", schema::EXERCISE_DIRECTIVE);
        disk::write(&self.folder("cases").join("exercise.toml"), text.as_bytes())?;
        let course = Course::find(Some(self.scratch.path()), crate::oracle::check)?;
        Ok(course.exercise(&self.name)?)
    }

    /// The folder under `cases` makes it an exercise, so that one moves last.
    pub fn commit(self) -> Result<()> {
        let root = &self.destination.root;
        self.destination.check_free(&self.name)?;
        let cases = root.join("cases");
        if !cases.exists() {
            let text = format!("{}{COURSE_TEMPLATE}", schema::COURSE_DIRECTIVE);
            disk::write(&cases.join("course.toml"), text.as_bytes())?;
        }
        schema::write(&cases)?;
        let reference = root.join("reference").join(&self.name);
        let has_reference = self.folder("reference").is_dir();
        if has_reference {
            fs::create_dir_all(root.join("reference"))
                .and_then(|()| fs::rename(self.folder("reference"), &reference))
                .map_err(disk::at(&reference))?;
        }
        let exercise = cases.join(&self.name);
        if let Err(error) = fs::rename(self.folder("cases"), &exercise) {
            if has_reference {
                let _ = fs::rename(&reference, self.folder("reference"));
            }
            return Err(disk::at(&exercise)(error).into());
        }
        Ok(())
    }
}
