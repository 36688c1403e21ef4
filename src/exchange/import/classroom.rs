//! GitHub Classroom's `autograding.json`.

use super::command::{self, Invocation};
use super::draft::{Case, Draft};
use super::patterns::{self, Dialect};
use crate::exchange::toml_text::{number, table};
use crate::exchange::tree::{Blob, Tree};
use crate::exchange::{Result, refuse};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct File {
    tests: Vec<Test>,
}

#[derive(Deserialize)]
struct Test {
    name: Option<String>,
    setup: Option<String>,
    run: Option<String>,
    input: Option<String>,
    output: Option<String>,
    comparison: Option<String>,
    /// A number, a number in quotes, or null.
    #[serde(default)]
    points: Value,
}

impl Test {
    fn points(&self) -> Option<f64> {
        let points = self
            .points
            .as_f64()
            .or_else(|| self.points.as_str()?.trim().parse().ok());
        points.filter(|points| *points > 0.0)
    }
}

/// One exercise for each program that the tests run. `repository` has the files that they name.
pub fn read(text: &str, repository: &Tree) -> Result<Vec<Draft>> {
    let tests = match serde_json::from_str::<File>(text) {
        Ok(file) => file.tests,
        Err(error) => refuse!("this is not an autograding.json of GitHub Classroom: {error}"),
    };
    let has_points = tests.iter().any(|test| test.points().is_some());
    let (mut drafts, mut notes) = (Vec::<Draft>::new(), Vec::new());
    for (test, place) in tests.iter().zip(1..) {
        let label = test
            .name
            .clone()
            .filter(|name| !name.trim().is_empty())
            .unwrap_or(format!("case-{place}"));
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
            keys.insert("points".into(), number(test.points().unwrap_or(0.0)));
        }
        let suffix = Some(invocation.program);
        let at = drafts
            .iter()
            .position(|draft| draft.suffix == suffix)
            .unwrap_or_else(|| {
                drafts.push(Draft {
                    suffix,
                    ..Draft::default()
                });
                drafts.len() - 1
            });
        let draft = &mut drafts[at];
        super::folder::lay_named_files(&invocation.args, repository, &mut keys, &mut draft.files);
        draft.cases.push(Case {
            label,
            keys,
            ..Case::default()
        });
    }
    if drafts.is_empty() {
        drafts.push(Draft::default());
    } else {
        notes.push("left out the tests' setup commands and timeouts: the course's recipes and limits apply".into());
    }
    if let [only] = drafts.as_mut_slice() {
        only.suffix = None;
    }
    drafts[0].notes = notes;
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
        Some(name) => match repository
            .get(name.trim_start_matches("./"))
            .map(Blob::read)
        {
            Some(content) => content.map_err(|error| error.to_string())?,
            None => return Err(format!("it reads {name}, which is not in the repository")),
        },
        None => invocation.stdin.clone().unwrap_or(input),
    };
    if !stdin.is_empty() {
        keys.insert("stdin".into(), stdin.into());
    }
    keys.extend(match test.comparison.as_deref() {
        Some("regex") => table! { "compare" => "regex", "stdout" => patterns::translate(&output, Dialect::JavaScript, "")? },
        // Classroom trims both ends of both texts.
        Some("exact") if output.trim_start() != output => table! { "compare" => "lines", "stdout" => output.as_str(), "also_stdout" => vec![output.trim_start()] },
        Some("exact") => table! { "compare" => "lines", "stdout" => output },
        _ => table! { "compare" => "contains", "stdout" => output },
    });
    Ok((invocation, keys))
}
