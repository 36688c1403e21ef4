//! An exercise, ready to be judged.

use super::keys::{GeneratorKeys, ReadingKeys};
use super::problem::Problem;
use crate::model::{
    Attempt, BuildSettings, Call, CallResult, Compare, Comparison, Content, Disclosure, Files,
    Localized, RubricItem, Scoring, Settings,
};
use crate::{disk, text};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

#[derive(Debug, Clone)]
pub struct Exercise {
    pub name: String,
    pub title: Option<Localized>,
    /// `cases/<name>`
    pub folder: PathBuf,
    /// `reference/<name>`, which a course that was handed out does not have.
    pub reference_folder: PathBuf,
    pub submitted_as: Vec<String>,
    pub attempt: Attempt,
    pub locate: Disclosure,
    pub generator: Option<GeneratorKeys>,
    /// Empty where the statement has only one.
    pub readings: Vec<ReadingKeys>,
    pub rubric: Vec<RubricItem>,
    /// What the exercise's top level sets, for runs that belong to no case.
    pub settings: Arc<Settings>,
    pub groups: Vec<Group>,
    pub cases: Vec<Case>,
    pub unit_tests: Option<UnitTests>,
}

#[derive(Debug, Clone)]
pub struct UnitTests {
    /// Until a list of them is accepted, one case stands for them all, and cannot be judged.
    pub is_listed: bool,
    /// The names and patterns in exercise.toml that mean no test on the list.
    pub mismatches: Vec<Problem>,
}

#[derive(Debug, Clone)]
pub struct Group {
    pub name: String,
    pub scoring: Scoring,
    /// What a checker's scores count out of, together.
    pub scores_out_of: Option<f64>,
}

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    /// A position in `Exercise::groups`.
    pub group: Option<usize>,
    /// Its share of the group's points, if the group has its own.
    pub points: f64,
    pub stdin: Content,
    /// The right outputs. With none, the snapshot is expected.
    pub stdout: Vec<Content>,
    pub settings: Arc<Settings>,
}

impl Exercise {
    pub fn max_score(&self) -> f64 {
        crate::score::sum(self.cases.iter().map(|case| case.points))
    }

    pub fn has_hidden_tests(&self) -> bool {
        self.cases
            .iter()
            .any(|case| case.is_test() && case.settings.hidden)
    }

    /// Patterns for the file and folder names that mean this exercise.
    pub fn names(&self) -> Vec<String> {
        let own = format!("*{}*", self.name.replace(['-', '_'], "*"));
        [own].into_iter().chain(self.submitted_as.clone()).collect()
    }

    pub fn reading_count(&self) -> usize {
        self.readings.len().max(1)
    }

    /// The name that sets a reading's files apart. The first reading's have none.
    fn variant(&self, reading: usize) -> Option<&str> {
        let reading = self.readings.get(reading).filter(|_| reading > 0)?;
        Some(&reading.name)
    }

    /// The reference of a reading: a file or a folder.
    pub fn reference(&self, reading: usize) -> Option<PathBuf> {
        let stem = match self.variant(reading) {
            Some(name) => format!("solution-{name}"),
            None => "solution".to_owned(),
        };
        let entries = fs::read_dir(&self.reference_folder).ok()?.flatten();
        let is_source = |path: &PathBuf| {
            let name = disk::file_name(path);
            let extension = name
                .strip_prefix(&stem)
                .and_then(|rest| rest.strip_prefix('.'));
            let mut known = self
                .settings
                .build
                .recipes
                .values()
                .flat_map(|recipe| &recipe.extensions);
            (name == stem && path.is_dir())
                || extension.is_some_and(|found| known.any(|one| one.eq_ignore_ascii_case(found)))
        };
        entries.map(|entry| entry.path()).filter(is_source).min()
    }

    /// The accepted snapshot of a case's stdout, or of a file that it writes.
    pub fn snapshot_path(&self, case: &Case, reading: usize, file: Option<&str>) -> PathBuf {
        let name = match file {
            Some(file) => format!(
                "{}@{}.snap",
                case.name,
                file.replace('%', "%25").replace('/', "%2F")
            ),
            None => format!("{}.snap", case.name),
        };
        let folder = self.folder.join("snapshots");
        folder.join(self.variant(reading).unwrap_or("")).join(name)
    }

    /// The statement in a language, else the one that there is.
    pub fn statement(&self, language: &str) -> io::Result<Option<String>> {
        let names = [format!("statement.{language}.md"), "statement.md".into()];
        let Some(path) = names
            .iter()
            .map(|name| self.folder.join(name))
            .find(|path| path.is_file())
        else {
            return Ok(None);
        };
        Ok(Some(text::decode(&disk::read(&path)?).0.into_owned()))
    }

    /// The folder that holds a build's drivers, one folder a language.
    pub fn driver_folder(&self, build: &BuildSettings) -> PathBuf {
        match &build.driver {
            Some(name) => self.folder.join("drivers").join(name),
            None => self.folder.join("driver"),
        }
    }

    /// The instructor's files that replace the student's of the same name.
    pub fn provided(&self, build: &BuildSettings) -> io::Result<Files> {
        let read = |name: &String| {
            let bytes = disk::read(&self.folder.join("provided").join(name))?;
            Ok(match build.verbatim {
                true => (name.clone(), bytes),
                false => (name.clone(), text::as_unix(bytes)),
            })
        };
        build.provide.iter().map(read).collect()
    }
}

impl Case {
    /// The files that hold its input and answers.
    pub fn data_files(&self) -> impl Iterator<Item = &Path> {
        let settings = &self.settings;
        let contents = [&self.stdin]
            .into_iter()
            .chain(&self.stdout)
            .chain(settings.files.values())
            .chain(settings.expect_files.values().flatten());
        contents.filter_map(|content| match content {
            Content::File(path) => Some(path.as_path()),
            Content::Text(_) => None,
        })
    }

    /// Text files are cleaned of what editors add, unless the case is about bytes.
    pub fn read(&self, content: &Content) -> io::Result<Vec<u8>> {
        match content {
            Content::Text(text) => Ok(text.as_bytes().to_vec()),
            Content::File(path) if self.settings.is_verbatim() => disk::read(path),
            Content::File(path) => disk::read(path).map(text::as_unix),
        }
    }

    pub fn input(&self) -> io::Result<Input> {
        let file = |(name, content): (&String, &Content)| Ok((name.clone(), self.read(content)?));
        Ok(Input {
            args: self.settings.args.clone(),
            call: self.settings.call.as_ref().map(|it| it.call.clone()),
            stdin: self.read(&self.stdin)?,
            files: self
                .settings
                .files
                .iter()
                .map(file)
                .collect::<io::Result<_>>()?,
        })
    }

    pub fn is_test(&self) -> bool {
        self.settings.build.unit_tests.is_some()
    }

    pub fn is_call(&self) -> bool {
        self.settings.call.is_some()
    }

    /// Whether stdout or a call's value may do without a snapshot. A checker may need no answer to
    /// tell right from wrong, and a call that is there for what it prints may have no value.
    pub fn may_lack_snapshot(&self) -> bool {
        match self.is_call() {
            true => !self.stdout.is_empty(),
            false => matches!(self.settings.compare, Compare::Checker(_)),
        }
    }

    pub fn is_random(&self) -> bool {
        matches!(
            self.settings.compare,
            Compare::Builtin(Comparison::Distribution(_))
        )
    }

    /// What of this case is held against snapshots: stdout or a call's value (`None`), and files, by name.
    pub fn snapshotted(&self) -> Vec<Option<&str>> {
        if self.is_test() {
            return Vec::new();
        }
        let stdout = match &self.settings.call {
            Some(call) => call.expected == CallResult::Snapshot,
            None => self.stdout.is_empty() && self.settings.oracle.is_none() && !self.is_random(),
        };
        let files = self
            .settings
            .expect_files
            .iter()
            .filter(|(_, content)| content.is_none());
        stdout
            .then_some(None)
            .into_iter()
            .chain(files.map(|(name, _)| Some(name.as_str())))
            .collect()
    }
}

/// All that a program is given in one run.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Input {
    pub args: Vec<String>,
    pub call: Option<Call>,
    pub stdin: Vec<u8>,
    pub files: Files,
}

impl Input {
    /// Snapshots store this, so it may never change.
    pub fn digest(&self) -> String {
        let mut digest = crate::digest::Digest::default();
        digest.add(self.args.len().to_string());
        for arg in &self.args {
            digest.add(arg);
        }
        if let Some(call) = &self.call {
            digest.add(&call.id);
        }
        digest.add(&self.stdin).add_files(&self.files).finish()[..16].to_owned()
    }
}
