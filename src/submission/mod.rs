//! Files in, a tidy source tree out. The student's own files are never changed.

mod c;
mod choose;
pub mod code;
mod driver;
mod gather;
mod java;
mod mixed;
mod outline;
mod project;
mod python;
mod refusal;
mod texts;

pub use c::{includes, is_header};
pub use gather::{is_makefile, without_txt};
pub use java::{can_start as java_can_start, needs_java_25};
pub use refusal::Refusal;

use crate::model::{BuildSettings, Files, Message, Recipe, Selection, Syntax, msg};
use crate::{archive, disk, text};
use choose::{Chooser, Program};
use gather::TextFiles;
use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

/// Files as they were handed in.
#[derive(Debug, Clone, Default)]
pub struct Submission {
    pub name: String,
    pub files: Files,
    /// What could not be opened, or was left out on the way here.
    pub notes: Vec<Message>,
}

impl Submission {
    /// Files, folders and archives, as one submission.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Message> {
        let names: Vec<String> = paths
            .iter()
            .map(|path| path.display().to_string())
            .collect();
        let mut submission = Self {
            name: names.join(" "),
            ..Self::default()
        };
        for (at, path) in paths.iter().enumerate() {
            let unpacked = archive::read(path)?;
            let clashes = unpacked.files.iter().any(|(name, bytes)| {
                submission
                    .files
                    .get(name)
                    .is_some_and(|other| other != bytes)
            });
            let folder = match (path.is_dir() && paths.len() > 1, clashes) {
                (_, true) => format!("{}/", at + 1),
                (true, _) if path.file_name().is_some() => format!("{}/", disk::file_name(path)),
                _ => String::new(),
            };
            submission.files.extend(
                unpacked
                    .files
                    .into_iter()
                    .map(|(name, bytes)| (format!("{folder}{name}"), bytes)),
            );
            submission.notes.extend(unpacked.skipped);
        }
        Ok(submission)
    }
}

/// One program, ready to be built.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sources {
    pub language: String,
    pub files: Files,
    /// The files that are named to the compiler.
    pub compiled: Vec<String>,
    /// Where the program starts: a file, or in Java a class.
    pub main: String,
    /// The files that are the instructor's.
    pub foreign: BTreeSet<String>,
    pub has_driver: bool,
    /// Whether a Makefile or project file among the files builds them.
    pub is_project: bool,
    pub repairs: Vec<Message>,
    pub selection: Selection,
    /// Whether the `.c` files of a C++ program are compiled as C, which `extern "C"` needs.
    pub keeps_c_as_c: bool,
    /// Another selection of the submission's files, for when this one does not build.
    pub fallback: Option<Box<Sources>>,
}

impl Sources {
    /// The student's own files, as text.
    pub fn own(&self) -> impl Iterator<Item = (&String, Cow<'_, str>)> {
        self.texts(false)
    }

    pub fn foreign_texts(&self) -> impl Iterator<Item = (&String, Cow<'_, str>)> {
        self.texts(true)
    }

    fn texts(&self, foreign: bool) -> impl Iterator<Item = (&String, Cow<'_, str>)> {
        let files = self
            .files
            .iter()
            .filter(move |(name, _)| self.foreign.contains(*name) == foreign);
        files.map(|(name, bytes)| (name, text::decode(bytes).0))
    }

    fn rename(&mut self, from: &str, to: &str) {
        if let Some(bytes) = self.files.remove(from) {
            self.files.insert(to.to_owned(), bytes);
        }
        let paths = self.compiled.iter_mut().chain([&mut self.main]);
        for path in paths.filter(|path| *path == from) {
            to.clone_into(path);
        }
    }
}

/// What the instructor adds to a submission.
#[derive(Debug, Default)]
pub struct Additions {
    pub provided: Files,
    /// The driver's files, under a folder for each language.
    pub drivers: Files,
}

impl Additions {
    fn texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.provided
            .values()
            .chain(self.drivers.values())
            .map(|bytes| text::decode(bytes).0)
    }

    fn words(&self) -> HashSet<String> {
        let words =
            |text: Cow<'_, str>| outline::words(&text).map(str::to_owned).collect::<Vec<_>>();
        self.texts().flat_map(words).collect()
    }

    fn has_makefile(&self) -> bool {
        self.provided.keys().any(|path| gather::is_makefile(path))
    }

    /// The languages whose `main` is among these files.
    fn driven_languages<'a>(&self, build: &'a BuildSettings) -> BTreeSet<&'a str> {
        let has_driver = |language: &str| {
            self.drivers
                .keys()
                .any(|path| path.split('/').next() == Some(language))
        };
        let driven = build.recipes.iter().filter(|(language, recipe)| {
            has_driver(language) || driver::provided_main(&self.provided, recipe).is_some()
        });
        driven.map(|(language, _)| language.as_str()).collect()
    }
}

/// The submission's one program. `names` are patterns for the files that mean the exercise.
pub fn tidy(
    submission: &Submission,
    names: &[String],
    build: &BuildSettings,
) -> Result<Sources, Refusal> {
    assemble(submission, names, build, &Additions::default())
}

/// As `tidy`, with the instructor's files laid in.
pub fn assemble(
    submission: &Submission,
    names: &[String],
    build: &BuildSettings,
    additions: &Additions,
) -> Result<Sources, Refusal> {
    let mut files = gather::readable(submission, build);
    gather::check_required(&mut files, build)?;
    let all = gather::allowed_sources(submission, &files, build, additions)?;
    let choice = project::choose(&Chooser::new(names, build, additions), &all, &files)?;
    let lay_out = |program: &Program| lay_out(program, &files, build, additions);
    let mixed = mixed::with_both_languages(&choice.first, &files, build, additions);
    let mixed = mixed.as_ref().map(lay_out).map(|all_as_cpp| Sources {
        fallback: Some(Box::new(Sources {
            keeps_c_as_c: true,
            ..all_as_cpp.clone()
        })),
        ..all_as_cpp
    });
    let fallback = match &choice.fallback {
        Some(program) => Some(Sources {
            fallback: mixed.map(Box::new),
            ..lay_out(program)
        }),
        None => mixed,
    };
    Ok(Sources {
        fallback: fallback.map(Box::new),
        ..lay_out(&choice.first)
    })
}

fn lay_out(
    program: &Program,
    files: &TextFiles,
    build: &BuildSettings,
    additions: &Additions,
) -> Sources {
    let recipe = &build.recipes[&program.language];
    let mut sources = gather::sources(program, files, build, additions);
    let is_c = matches!(recipe.syntax, Some(Syntax::C | Syntax::Cpp));
    let is_java = recipe.syntax == Some(Syntax::Java);
    // Before any `main` is renamed, so that a `void` one is still seen.
    if is_c && build.repairs {
        c::repair(&mut sources, recipe, &additions.provided);
    }
    if is_java && build.repairs {
        java::name_files_for_classes(&mut sources);
    }
    driver::provide(&mut sources, &additions.provided, recipe);
    driver::attach(&mut sources, &additions.drivers, recipe);
    if is_c {
        if build.repairs {
            c::find_headers(&mut sources, recipe);
        }
        c::leave_out_included(&mut sources);
    }
    if recipe.syntax == Some(Syntax::Python) && !sources.has_driver {
        if build.repairs && !sources.foreign.contains(&sources.main) {
            python::leave_out_closing_input(&mut sources);
        }
        python::start_in_package(&mut sources);
    }
    if is_java {
        java::share_package(&mut sources);
        sources.main = java::main_class(&sources);
    }
    sources
}

pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn stem(path: &str) -> &str {
    let name = base_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The folder of a path with its final `/`, or nothing.
fn folder(path: &str) -> &str {
    &path[..path.len() - base_name(path).len()]
}

pub fn is_source(path: &str, recipe: &Recipe) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, ending)| recipe.extensions.iter().any(|known| known == ending))
}

fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 8;
    let mut names: Vec<String> = names
        .into_iter()
        .take(MOST + 1)
        .map(|name| text::clip(name.as_ref(), 80))
        .collect();
    if let Some(last) = names.get_mut(MOST) {
        "…".clone_into(last);
    }
    names.join(", ")
}

fn renamed(from: &str, to: &str) -> Message {
    msg!("repair-renamed", from = from, to = to)
}
