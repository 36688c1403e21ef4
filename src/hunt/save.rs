//! Keeping a counterexample as a case of its exercise.

use super::report::Counterexample;
use crate::course::{Case, Exercise};
use crate::disk;
use crate::disk::RealPath;
use crate::model::{Content, ExpectedExit, ExpectedStderr, OracleSettings};
use crate::snapshot::Snapshot;
use std::path::{Path, PathBuf};
use std::{fs, io};
use toml::Value;

/// A longer output goes to a snapshot, to keep exercise.toml readable.
const MOST_LINES_INLINE: usize = 30;

/// A `[[case]]` that is not yet in its exercise.
pub struct NewCase {
    pub name: String,
    pub toml: String,
    snapshots: Vec<(PathBuf, Snapshot)>,
}

impl NewCase {
    pub fn new(exercise: &Exercise, found: &Counterexample) -> io::Result<Self> {
        let is_free = |name: &String| {
            !exercise
                .cases
                .iter()
                .any(|case| case.name.eq_ignore_ascii_case(name))
        };
        let name = (1..)
            .map(|number| format!("hunt-{number}"))
            .find(is_free)
            .unwrap_or_default();
        let case = Case {
            name: name.clone(),
            ..found.case().clone()
        };
        let (input, mut snapshots) = (case.input()?.digest(), Vec::new());
        // The text to write in the case, or else a snapshot for each reading.
        let mut place = |file: Option<&str>| {
            let each: Vec<&str> = found
                .cases
                .iter()
                .filter_map(|case| expected(case, file))
                .collect();
            let text = expected(&case, file)?;
            if each.iter().all(|other| *other == text) && text.lines().count() <= MOST_LINES_INLINE
            {
                return Some(Value::from(text));
            }
            for (reading, text) in each.into_iter().enumerate() {
                let snapshot = Snapshot {
                    input: Some(input.clone()),
                    output: text.into(),
                };
                snapshots.push((exercise.snapshot_path(&case, reading, file), snapshot));
            }
            None
        };
        let mut keys = vec![("name", Value::from(name.as_str()))];
        keys.extend(given(exercise, &case));
        keys.extend(place(None).map(|text| ("stdout", text)));
        let snapshot = |is_on: bool| {
            Value::from(toml::Table::from_iter([(
                "snapshot".to_owned(),
                is_on.into(),
            )]))
        };
        let inherited = exercise.settings.expect_files.keys();
        let mut written: toml::Table = inherited
            .map(|file| (file.clone(), snapshot(false)))
            .collect();
        for file in case.settings.expect_files.keys() {
            written.insert(
                file.clone(),
                place(Some(file)).unwrap_or_else(|| snapshot(true)),
            );
        }
        keys.extend((!written.is_empty()).then(|| ("expect_files", written.into())));
        keys.extend(ending(exercise, &case));
        let lines: Vec<String> = keys
            .iter()
            .map(|(key, value)| format!("{key} = {value}\n"))
            .collect();
        let toml = format!("[[case]]\n{}", lines.concat());
        Ok(Self {
            name,
            toml,
            snapshots,
        })
    }

    /// Adds to the end of exercise.toml, and takes it all back unless `loads` then agrees.
    pub fn append(
        &self,
        exercise: &Exercise,
        loads: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        let path = exercise.folder.join("exercise.toml");
        let (real, before) = (
            path.real_path().map_err(disk::at(&path))?,
            disk::read(&path)?,
        );
        let mut addition = format!(
            "{}\n{}",
            if before.ends_with(b"\n") { "" } else { "\n" },
            self.toml
        );
        if memchr::memmem::find(&before, b"\r\n").is_some() {
            addition = addition.replace('\n', "\r\n");
        }
        if str::from_utf8(&before).is_err() {
            return Err(io::Error::other(format!(
                "{} is not in UTF-8",
                path.display()
            )));
        }
        replace(&real, &[&before, addition.as_bytes()].concat())?;
        let write = |(path, snapshot): &(PathBuf, Snapshot)| {
            disk::write(path, snapshot.render().as_bytes())
        };
        if let Err(error) = loads().and_then(|()| self.snapshots.iter().try_for_each(write)) {
            replace(&real, &before)?;
            return Err(error);
        }
        Ok(path)
    }
}

/// The case of the exercise that already has this input, if one has.
pub fn twin<'a>(exercise: &'a Exercise, found: &Counterexample) -> Option<&'a Case> {
    let oracle = |case: &Case| case.settings.oracle.clone();
    let (new, input) = (found.case(), found.case().input().ok());
    let has_game = |case: &Case| match (oracle(case), oracle(new)) {
        (
            Some(OracleSettings::Builtin { options: old, .. }),
            Some(OracleSettings::Builtin { options, .. }),
        ) => options
            .iter()
            .all(|(key, value)| old.get(key) == Some(value)),
        (old, new) => old == new,
    };
    let mut cases = exercise.cases.iter();
    cases.find(|case| {
        has_game(case) && case.settings.build == new.settings.build && case.input().ok() == input
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = path.metadata().map_err(disk::at(path))?.permissions();
    if permissions.readonly() {
        return Err(disk::at(path)(io::ErrorKind::PermissionDenied.into()));
    }
    disk::write(path, bytes)?;
    fs::set_permissions(path, permissions).map_err(disk::at(path))
}

fn written_out(content: &Content) -> Option<&str> {
    match content {
        Content::Text(text) => Some(text),
        Content::File(_) => None,
    }
}

/// What a drawn case expects on stdout, or in a file.
pub fn expected<'a>(case: &'a Case, file: Option<&str>) -> Option<&'a str> {
    written_out(match file {
        Some(name) => case.settings.expect_files.get(name)?.as_ref()?,
        None => case.stdout.first()?,
    })
}

/// The keys for what the program is given, beyond what the exercise gives every case.
fn given(exercise: &Exercise, case: &Case) -> Vec<(&'static str, Value)> {
    let (own, usual) = (&case.settings, &exercise.settings);
    let mut keys = Vec::new();
    let table: Option<serde_json::Value> =
        match own.oracle.as_ref().filter(|_| own.oracle != usual.oracle) {
            Some(OracleSettings::Builtin { name, options }) => {
                let kind = ("builtin".to_owned(), name.as_str().into());
                Some(
                    [kind]
                        .into_iter()
                        .chain(options.clone())
                        .collect::<serde_json::Map<_, _>>()
                        .into(),
                )
            }
            Some(OracleSettings::Program(helper)) => {
                Some(serde_json::json!({ "program": helper.path, "args": helper.args }))
            }
            None => None,
        };
    keys.extend(table.and_then(|table| Some(("oracle", Value::try_from(table).ok()?))));
    let new = own
        .files
        .iter()
        .filter(|(name, content)| usual.files.get(*name) != Some(content));
    let files: toml::Table = new
        .filter_map(|(name, content)| Some((name.clone(), written_out(content)?.into())))
        .collect();
    keys.extend((!files.is_empty()).then(|| ("files", files.into())));
    let stdin = written_out(&case.stdin).filter(|text| !text.is_empty());
    keys.extend(stdin.map(|text| ("stdin", text.into())));
    keys
}

/// The keys for how the program must end, where that is not the exercise's usual way.
fn ending(exercise: &Exercise, case: &Case) -> Vec<(&'static str, Value)> {
    let (own, usual) = (&case.settings, &exercise.settings);
    let stderr = match own.stderr {
        ExpectedStderr::Empty => "empty",
        ExpectedStderr::Nonempty => "nonempty",
        ExpectedStderr::Any | ExpectedStderr::Pattern(_) => "any",
    };
    let exit = (own.exit != usual.exit).then(|| ("exit", exit(own.exit)));
    let stderr = (own.stderr != usual.stderr).then(|| ("stderr", stderr.into()));
    exit.into_iter().chain(stderr).collect()
}

/// As exercise.toml writes it.
pub fn exit(expected: ExpectedExit) -> Value {
    match expected {
        ExpectedExit::Code(code) => code.into(),
        ExpectedExit::Nonzero => "nonzero".into(),
        ExpectedExit::Any => "any".into(),
    }
}
