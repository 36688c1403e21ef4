//! GitHub Classroom's tests, from its `autograding.json` or from a workflow.

use super::command::{self, Invocation};
use super::draft::{Case, Draft};
use super::patterns::{self, Dialect};
use super::source;
use super::unit_tests::{self, Selection};
use crate::exchange::stage::Languages;
use crate::exchange::toml_text::{number, table};
use crate::exchange::tree::{Blob, Tree};
use crate::exchange::{Result, refuse};
use crate::model::Scoring;
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;

#[derive(Deserialize)]
struct File {
    tests: Vec<Test>,
}

#[derive(Deserialize)]
pub struct Test {
    pub name: Option<String>,
    pub setup: Option<String>,
    pub run: Option<String>,
    pub input: Option<String>,
    pub output: Option<String>,
    pub comparison: Option<String>,
    /// A number, a number in quotes, or null.
    #[serde(default)]
    pub points: Value,
    /// Whether each unit test that it runs earns a share. Otherwise all must pass.
    #[serde(skip)]
    pub gives_shares: bool,
}

impl Test {
    /// The patterns of those that it runs, if it gives the program no input of its own.
    fn unit_tests(&self, test_files: &[&str]) -> Option<Vec<String>> {
        let has_input = self.input.as_ref().is_some_and(|text| !text.is_empty());
        unit_tests::selection(self.run.as_ref().filter(|_| !has_input)?, test_files)
    }

    fn points(&self) -> Result<f64> {
        let points = match &self.points {
            Value::Null => Some(0.0),
            Value::String(text) if text.trim().is_empty() => Some(0.0),
            Value::String(text) => text.trim().parse().ok(),
            other => other.as_f64(),
        };
        match points.filter(|points| (0.0..=1e6).contains(points)) {
            Some(points) => Ok(points),
            None => refuse!(
                "`points` must be a number from 0 to 1000000, such as 2.5, and is {}",
                self.points
            ),
        }
    }
}

/// Reads an `autograding.json`. `repository` has the files that its tests name.
pub fn read(text: &str, repository: &Tree, languages: &Languages) -> Result<Vec<Draft>> {
    match serde_json::from_str::<File>(text) {
        Ok(file) => drafts(&file.tests, repository, languages, Vec::new()),
        Err(error) => refuse!("this is not an autograding.json of GitHub Classroom: {error}"),
    }
}

/// One exercise for each program that the tests run, and one for the unit tests.
pub fn drafts(
    tests: &[Test],
    repository: &Tree,
    languages: &Languages,
    mut notes: Vec<String>,
) -> Result<Vec<Draft>> {
    let points = tests.iter().map(Test::points).collect::<Result<Vec<_>>>()?;
    let has_points = points.iter().any(|points| *points > 0.0);
    let mut places = HashMap::new();
    let mut drafts = Vec::<Draft>::new();
    let test_files = Vec::from_iter(unit_tests::find(repository, languages).into_keys());
    let mut selections = Vec::new();
    for ((test, points), place) in tests.iter().zip(points).zip(1..) {
        let label = test
            .name
            .clone()
            .filter(|name| !name.trim().is_empty())
            .unwrap_or(format!("case-{place}"));
        if let Some(patterns) = test
            .unit_tests(&test_files)
            .filter(|_| !test_files.is_empty())
        {
            let scoring = if test.gives_shares {
                Scoring::Each
            } else {
                Scoring::All
            };
            selections.push(Selection {
                label,
                patterns,
                points,
                scoring,
            });
            continue;
        }
        let (invocation, mut keys) = match case_keys(test, repository) {
            Ok(case) => case,
            Err(cause) => {
                notes.push(format!("left out test `{label}`: {cause}"));
                continue;
            }
        };
        if let Some(unknown) = test
            .comparison
            .as_ref()
            .filter(|name| !["exact", "included", "regex"].contains(&name.as_str()))
        {
            notes.push(format!("test `{label}`: as in Classroom, the unknown comparison `{unknown}` counts as `included`"));
        }
        if has_points {
            keys.insert("points".into(), number(points));
        }
        let at = *places.entry(invocation.program.clone()).or_insert_with(|| {
            drafts.push(Draft {
                suffix: Some(invocation.program),
                ..Draft::default()
            });
            drafts.len() - 1
        });
        let draft = &mut drafts[at];
        let folder = invocation.folder.as_deref();
        super::folder::add_named_working_files(
            &invocation.args,
            repository,
            folder,
            &mut keys,
            &mut draft.files,
        );
        draft.cases.push(Case {
            label,
            keys,
            ..Case::default()
        });
    }
    if !drafts.is_empty() {
        notes.push("left out the tests' setup commands and timeouts, and files that no command names: the course's recipes and limits apply".into());
    }
    if let [only] = drafts.as_mut_slice() {
        only.suffix = None;
    }
    if !selections.is_empty() {
        let mut draft = unit_tests::read(repository, languages)?;
        draft.suffix = (!drafts.is_empty()).then(|| "tests".into());
        unit_tests::add_groups(selections, &mut draft);
        drafts.push(draft);
    }
    if drafts.is_empty() {
        drafts.push(Draft::default());
    }
    drafts[0].notes.extend(notes);
    Ok(drafts)
}

fn case_keys(
    test: &Test,
    repository: &Tree,
) -> std::result::Result<(Invocation, toml::Table), String> {
    let text = |field: &Option<String>| {
        field
            .as_deref()
            .unwrap_or_default()
            .replace("\r\n", "\n")
            .replace('\r', "\n")
    };
    let (run, input, output) = (text(&test.run), text(&test.input), text(&test.output));
    if input.is_empty() && output.is_empty() {
        return Err(format!("it has no input or output, and only runs `{run}`"));
    }
    let invocation =
        command::parse(&text(&test.setup), &run).map_err(|cause| format!("`{run}` {cause}"))?;
    let mut keys = toml::Table::new();
    if !invocation.args.is_empty() {
        keys.insert("args".into(), invocation.args.clone().into());
    }
    let stdin = match &invocation.stdin_file {
        Some(name) => {
            match source::named(repository, invocation.folder.as_deref(), name).map(Blob::read) {
                Some(content) => content.map_err(|error| error.to_string())?,
                None => return Err(format!("it reads {name}, which is not in the repository")),
            }
        }
        None => invocation.stdin.clone().unwrap_or(input),
    };
    if !stdin.is_empty() {
        keys.insert("stdin".into(), stdin.into());
    }
    keys.extend(match test.comparison.as_deref() {
        Some("regex") => table! { "compare" => "regex", "stdout" => patterns::translate(&output, Dialect::JavaScript, "")? },
        Some("exact") => table! { "compare" => "trimmed", "stdout" => output },
        _ => table! { "compare" => "contains", "stdout" => output },
    });
    Ok((invocation, keys))
}

#[cfg(test)]
mod tests {
    #[test]
    fn fuzz_autograding_files() {
        let seeds = [
            r#"{"tests": [{"name": "a", "run": "./a x", "input": "1", "output": "^[^a\\]]{2,}\\w+{", "comparison": "regex", "points": "2"}]}"#,
            r#"{"tests": [{"setup": "gcc b.c", "run": "cat f | ./b", "output": " 1", "comparison": "exact", "points": 1}]}"#,
        ];
        crate::fuzz::fuzz_text(&seeds, |text| {
            crate::exchange::import::draft::check_written(super::read(
                text,
                &Default::default(),
                &Default::default(),
            ));
        });
    }
}
