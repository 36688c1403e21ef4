//! One program's files, on their way to a build.

use crate::model::{Files, Repair, Selection};
use crate::text;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sources {
    pub language: String,
    pub files: Files,
    /// The files that are named to the compiler.
    pub compiled: Vec<String>,
    /// The flags that stand around some of those names.
    pub file_flags: BTreeMap<String, FileFlags>,
    /// What `{main}` stands for: the file or class where the program starts.
    pub main: String,
    /// The files that are the instructor's, or the judge's.
    pub foreign: BTreeSet<String>,
    pub has_driver: bool,
    /// Whether a Makefile or project file among the files builds them.
    pub is_project: bool,
    /// If there are any, they build the program in place of the recipe's command.
    pub steps: Vec<BuildStep>,
    pub repairs: Vec<Repair>,
    pub selection: Selection,
    /// Another selection of the submission's files, for when this one does not build.
    pub fallback: Option<Box<Sources>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FileFlags {
    pub before: &'static str,
    pub after: &'static str,
}

/// One command of a build that takes several.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize)]
pub struct BuildStep {
    pub command: Vec<String>,
    /// The files and earlier products that it sees. Submissions that agree in them share its work.
    pub reads: BTreeSet<String>,
    pub product: String,
    /// Whether the product goes into the program's folder.
    pub is_program: bool,
    /// `-Werror`, but only for the student's own files.
    pub refuses_own_warnings: bool,
}

impl Sources {
    /// The student's own files, as text.
    pub fn own(&self) -> impl Iterator<Item = (&String, Cow<'_, str>)> {
        let paths = self
            .files
            .keys()
            .filter(|path| !self.foreign.contains(*path));
        paths.map(|path| (path, self.text(path)))
    }

    pub fn foreign_texts(&self) -> impl Iterator<Item = (&String, Cow<'_, str>)> {
        self.foreign.iter().map(|path| (path, self.text(path)))
    }

    /// Empty for a file that is not there.
    pub fn text(&self, path: &str) -> Cow<'_, str> {
        text::decode(self.files.get(path).map_or(&[], Vec::as_slice)).0
    }

    pub fn add_foreign(&mut self, path: &str, content: impl Into<Vec<u8>>) {
        self.files.insert(path.to_owned(), content.into());
        self.foreign.insert(path.to_owned());
    }

    pub fn rename(&mut self, from: &str, to: &str) {
        if let Some(bytes) = self.files.remove(from) {
            self.files.insert(to.to_owned(), bytes);
        }
        let paths = self.compiled.iter_mut().chain([&mut self.main]);
        for path in paths.filter(|path| *path == from) {
            to.clone_into(path);
        }
    }
}
