//! The list of an exercise's unit tests: a snapshot, with a line for each.

use crate::snapshot::Snapshot;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TestList(pub Vec<ListedTest>);

/// A test as the reference ran it, with what its source says of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ListedTest {
    pub name: String,
    pub points: Option<f64>,
    pub hidden: bool,
    /// Nobody could earn its points, so it is no case.
    pub skipped: bool,
}

impl TestList {
    /// No case's name starts with `_`.
    pub fn path(exercise_folder: &Path) -> PathBuf {
        exercise_folder.join("snapshots/_tests.snap")
    }

    /// Nothing if none has been accepted.
    pub fn read(exercise_folder: &Path) -> io::Result<Option<Self>> {
        let path = Self::path(exercise_folder);
        let Some(snapshot) = Snapshot::read(&path)? else {
            return Ok(None);
        };
        let text = String::from_utf8_lossy(&snapshot.output);
        let test = |line: &str| {
            ListedTest::parse(line).ok_or_else(|| {
                io::Error::other(format!(
                    "{} has a line that the judge did not write: {}; delete the file, and run `judge verify`",
                    path.display(),
                    crate::text::snippet(line)
                ))
            })
        };
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        Ok(Some(Self(lines.map(test).collect::<io::Result<_>>()?)))
    }

    pub fn snapshot(&self) -> Snapshot {
        let output = String::from_iter(self.0.iter().map(ListedTest::line));
        Snapshot {
            input: None,
            output: output.into_bytes(),
        }
    }

    /// Some frameworks run their tests in no fixed order.
    pub fn has_same_tests(&self, other: &Self) -> bool {
        let sorted = |list: &Self| {
            let mut lines = Vec::from_iter(list.0.iter().map(ListedTest::line));
            lines.sort();
            lines
        };
        sorted(self) == sorted(other)
    }
}

const NOTES: &str = "  # ";

impl ListedTest {
    fn line(&self) -> String {
        let points = self.points.map(|points| format!("points={points}"));
        let notes = [
            points.as_deref(),
            self.hidden.then_some("hidden"),
            self.skipped.then_some("skipped"),
        ];
        match Vec::from_iter(notes.into_iter().flatten()).join(" ") {
            notes if notes.is_empty() => format!("{}\n", self.name),
            notes => format!("{}{NOTES}{notes}\n", self.name),
        }
    }

    fn parse(line: &str) -> Option<Self> {
        let (name, notes) = line.split_once(NOTES).unwrap_or((line, ""));
        let mut test = Self {
            name: name.trim().to_owned(),
            ..Self::default()
        };
        for note in notes.split_whitespace() {
            match note {
                "hidden" => test.hidden = true,
                "skipped" => test.skipped = true,
                _ => {
                    let points: f64 = note.strip_prefix("points=")?.parse().ok()?;
                    test.points = Some(Some(points).filter(|it| it.is_finite() && *it >= 0.0)?);
                }
            }
        }
        Some(test)
    }
}
