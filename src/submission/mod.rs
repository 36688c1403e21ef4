//! Files in, a tidy source tree out. The student's own files are never changed.

mod c;
mod choose;
pub mod code;
mod driver;
mod gather;
mod java;

pub use c::includes;

use crate::model::{BuildSettings, Files, Judgement, Message, Recipe, Syntax, Verdict, msg};
use crate::{archive, disk, text};
use std::collections::BTreeSet;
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
    pub repairs: Vec<Message>,
}

impl Sources {
    /// The student's own files, as text.
    pub fn own(&self) -> impl Iterator<Item = (&String, std::borrow::Cow<'_, str>)> {
        let own = self
            .files
            .iter()
            .filter(|(name, _)| !self.foreign.contains(*name));
        own.map(|(name, bytes)| (name, text::decode(bytes).0))
    }
}

/// Why there is nothing to build.
#[derive(Debug, Clone, PartialEq)]
pub struct Refusal {
    pub verdict: Verdict,
    pub diagnosis: &'static str,
    pub message: Message,
    pub advice: Message,
}

impl From<Refusal> for Judgement {
    fn from(refusal: Refusal) -> Self {
        Self::failed(refusal.verdict, refusal.message).diagnosed(refusal.diagnosis, refusal.advice)
    }
}

/// What the instructor adds to a submission.
#[derive(Debug, Default)]
pub struct Additions {
    pub provided: Files,
    /// The driver's files, under a folder for each language.
    pub drivers: Files,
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
    let program = choose::program(submission, &files, names, build, additions)?;
    let recipe = &build.recipes[&program.language];
    let mut sources = gather::sources(&program, files, build, recipe);
    driver::provide(&mut sources, &additions.provided, recipe);
    match recipe.syntax {
        Some(Syntax::C | Syntax::Cpp) if build.repairs => c::repair(&mut sources),
        Some(Syntax::Java) if build.repairs => java::name_files_for_classes(&mut sources),
        _ => {}
    }
    driver::attach(&mut sources, &additions.drivers, recipe);
    match recipe.syntax {
        Some(Syntax::C | Syntax::Cpp) => c::leave_out_included(&mut sources),
        Some(Syntax::Java) => sources.main = java::main_class(&sources),
        _ => {}
    }
    Ok(sources)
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

fn is_source(path: &str, recipe: &Recipe) -> bool {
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
