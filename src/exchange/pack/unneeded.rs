//! Files that every case is given, but that serve only the hidden ones.
//!
//! A `provide` or `files` at the top of an exercise reaches the visible cases too. Such a file stays
//! out of the students' pack if something hidden names it, and nothing that students get does.

use super::contents;
use crate::course::{Case, Exercise};
use crate::disk;
use crate::exchange::Result;
use crate::framework::TELLING_WORDS;
use crate::model::{Content, Settings};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml::{Table, Value};

#[derive(Default)]
pub struct Unneeded {
    /// As `provide` and `files` name them.
    pub names: BTreeSet<String>,
    /// Handed out, though nothing shows that a visible case needs them.
    pub unexplained: BTreeSet<String>,
}

/// Which of some files' names have been seen in a text.
struct Mentions<'a> {
    names: &'a BTreeSet<String>,
    seen: BTreeSet<&'a String>,
}

impl Mentions<'_> {
    fn read(&mut self, text: &[u8]) {
        let is_letter =
            |at: Option<&u8>| at.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
        // A class or a module is named without its ending.
        self.seen.extend(self.names.iter().filter(|name| {
            let stem = Path::new(name)
                .file_stem()
                .unwrap_or_default()
                .as_encoded_bytes();
            memchr::memmem::find_iter(text, stem)
                .any(|at| !is_letter(text[..at].last()) && !is_letter(text.get(at + stem.len())))
        }));
    }

    fn read_path(&mut self, path: &Path) -> Result<()> {
        if path.is_dir() {
            disk::read_tree(path)?
                .values()
                .for_each(|text| self.read(text));
        } else if path.is_file() {
            self.read(&disk::read(path)?);
        }
        Ok(())
    }

    /// All that the cases hold but the files in question.
    fn read_cases(&mut self, exercise: &Exercise, cases: &[&Case]) -> Result<()> {
        let mut paths = BTreeSet::new();
        for case in cases {
            let (settings, build) = (&case.settings, &case.settings.build);
            self.read(settings.args.join(" ").as_bytes());
            self.read(&case.read(&case.stdin)?);
            if let Some(call) = &settings.call {
                self.read(call.call.text().as_bytes());
            }
            self.read(
                &serde_json::to_vec(&(&settings.compare, &settings.oracle)).unwrap_or_default(),
            );
            paths.insert(exercise.driver_folder(build));
            paths.extend(contents::helpers(case).map(|path| exercise.folder.join(path)));
            let others = build
                .provide
                .iter()
                .filter(|name| !self.names.contains(*name));
            paths.extend(others.map(|name| provided(exercise, name)));
        }
        paths.iter().try_for_each(|path| self.read_path(path))
    }

    /// A provided file that is in use may use others in turn.
    fn follow_provided(&mut self, exercise: &Exercise) -> Result<()> {
        let mut followed = BTreeSet::new();
        while let Some(&name) = self.seen.difference(&followed).next() {
            followed.insert(name);
            self.read_path(&provided(exercise, name))?;
        }
        Ok(())
    }
}

fn provided(exercise: &Exercise, name: &str) -> PathBuf {
    exercise.folder.join("provided").join(name)
}

fn given_to(cases: &[&Case]) -> BTreeSet<String> {
    let names = cases.iter().flat_map(|case| {
        let settings = &case.settings;
        settings.build.provide.iter().chain(settings.files.keys())
    });
    names.cloned().collect()
}

/// Whether a build takes the file though nothing names it: a makefile, or the program's start.
fn is_used_unnamed(exercise: &Exercise, name: &str) -> bool {
    let text = disk::read(&provided(exercise, name)).unwrap_or_default();
    let has = |words: &str| memchr::memmem::find(&text, words.as_bytes()).is_some();
    let mut recipes = exercise.settings.build.recipes.values();
    name.to_lowercase().ends_with("makefile")
        || name.starts_with("main.")
        || has(" main(")
        || has(" main (")
        || recipes.any(|recipe| {
            let is_project = recipe
                .project
                .as_ref()
                .is_some_and(|project| project.file == name);
            let mut words = recipe.build.iter().chain(&recipe.run);
            is_project || words.any(|word| word.contains(name))
        })
}

/// `statements` are the paths of what students read, and `course_keys` is course.toml.
pub fn find(exercise: &Exercise, statements: &[PathBuf], course_keys: &Table) -> Result<Unneeded> {
    let (hidden, visible): (Vec<&Case>, Vec<&Case>) =
        exercise.cases.iter().partition(|case| case.settings.hidden);
    let names = &(&given_to(&hidden) & &given_to(&visible));
    if names.is_empty() {
        return Ok(Unneeded::default());
    }
    let starting_with = |is_seen: &dyn Fn(&String) -> bool| Mentions {
        names,
        seen: names.iter().filter(|name| is_seen(name)).collect(),
    };
    // An exercise cannot take back one of the course's own `files`.
    let is_course_wide = |name: &String| {
        course_keys
            .get("files")
            .is_some_and(|files| files.get(name).is_some())
    };
    // Where its content changes with the case, each case has it for itself.
    let varies = |name: &String| {
        let mut contents = exercise
            .cases
            .iter()
            .filter_map(|case| case.settings.files.get(name));
        let first: Option<&Content> = contents.next();
        contents.any(|content| Some(content) != first)
    };
    // A snapshot holds only for the very files that it was recorded with.
    let is_recorded = |name: &String| {
        let mut cases = visible.iter();
        cases.any(|case| case.settings.files.contains_key(name) && !case.snapshotted().is_empty())
    };
    let mut open = starting_with(&|name| varies(name) || is_used_unnamed(exercise, name));
    open.read_cases(exercise, &visible)?;
    let references =
        (0..exercise.reading_count()).filter_map(|reading| exercise.reference(reading));
    for path in statements.iter().cloned().chain(references) {
        open.read_path(&path)?;
    }
    open.follow_provided(exercise)?;
    let mut secret = starting_with(&|name| {
        TELLING_WORDS
            .iter()
            .any(|word| name.to_lowercase().contains(word))
    });
    secret.read_cases(exercise, &hidden)?;
    secret.follow_provided(exercise)?;
    let unused = names
        .iter()
        .filter(|name| !open.seen.contains(name))
        .cloned();
    let (names, unexplained) = unused.partition(|name| {
        secret.seen.contains(name) && !is_course_wide(name) && !is_recorded(name)
    });
    Ok(Unneeded { names, unexplained })
}

impl Unneeded {
    /// The case as students get it.
    pub fn case_without(&self, case: &Case) -> Case {
        if self.names.is_empty() {
            return case.clone();
        }
        let mut settings = Settings::clone(&case.settings);
        settings.files.retain(|name, _| !self.names.contains(name));
        let build = Arc::make_mut(&mut settings.build);
        build.provide.retain(|name| !self.names.contains(name));
        Case {
            settings: Arc::new(settings),
            ..case.clone()
        }
    }

    /// Takes their names out of an exercise.toml, at every level.
    pub fn remove_from(&self, keys: &mut Table) {
        for (key, value) in keys.iter_mut() {
            match (key.as_str(), value) {
                ("provide", Value::Array(names)) => names
                    .retain(|name| !name.as_str().is_some_and(|name| self.names.contains(name))),
                ("files", Value::Table(files)) => {
                    files.retain(|name, _| !self.names.contains(name))
                }
                ("group" | "case", Value::Array(levels)) => {
                    let levels = levels.iter_mut().filter_map(Value::as_table_mut);
                    levels.for_each(|level| self.remove_from(level));
                }
                _ => {}
            }
        }
    }
}
