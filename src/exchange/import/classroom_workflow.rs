//! GitHub Classroom's `classroom.yml`: a workflow with a step for each test.

use super::classroom::{self, Test};
use super::draft::Draft;
use super::source::yaml_error;
use crate::exchange::stage::Languages;
use crate::exchange::tree::Tree;
use crate::exchange::{Result, refuse};
use serde::Deserialize;
use std::collections::BTreeMap;

const GRADERS: &str = "classroom-resources/autograding-";

#[derive(Deserialize)]
struct Workflow {
    jobs: BTreeMap<String, Job>,
}

#[derive(Deserialize)]
struct Job {
    #[serde(default)]
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    name: Option<String>,
    uses: Option<String>,
    with: Option<Inputs>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Inputs {
    test_name: Option<String>,
    setup_command: Option<String>,
    command: Option<String>,
    input: Option<String>,
    expected_output: Option<String>,
    comparison_method: Option<String>,
    max_score: Option<String>,
}

pub fn has_tests(workflow: &str) -> bool {
    workflow.contains(GRADERS)
}

pub fn read(text: &str, repository: &Tree, languages: &Languages) -> Result<Vec<Draft>> {
    let workflow: Workflow = match serde_saphyr::from_str(text) {
        Ok(workflow) => workflow,
        Err(error) => refuse!(
            "this is not a workflow of GitHub Classroom: {}",
            yaml_error(&error)
        ),
    };
    let (mut tests, mut notes) = (Vec::new(), Vec::new());
    for step in workflow.jobs.into_values().flat_map(|job| job.steps) {
        let uses = step.uses.unwrap_or_default();
        let action = uses.split('@').next().unwrap_or_default();
        let inputs = step.with.unwrap_or_default();
        let name = inputs.test_name.clone().or(step.name).unwrap_or_default();
        match action.strip_prefix(GRADERS) {
            None | Some("grading-reporter") => {}
            Some("io-grader") => tests.extend(test(name, inputs, &mut notes)),
            Some("command-grader") => tests.push(command(name, inputs)),
            Some("python-grader") => tests.push(Test {
                run: Some("pytest".into()),
                gives_shares: true,
                ..command(name, inputs)
            }),
            Some(other) => notes.push(format!(
                "left out test `{name}`: the {other} runs tests of its own, and compares no output"
            )),
        }
    }
    classroom::drafts(&tests, repository, languages, notes)
}

fn test(name: String, inputs: Inputs, notes: &mut Vec<String>) -> Option<Test> {
    // An action gets each of its inputs trimmed.
    let trimmed = |value: Option<String>| value.map(|text| text.trim().to_owned());
    let has_expression = [
        &inputs.command,
        &inputs.input,
        &inputs.expected_output,
        &inputs.max_score,
    ]
    .into_iter()
    .flatten()
    .any(|text| text.contains("${{"));
    if has_expression {
        notes.push(format!(
            "left out test `{name}`: it has a `${{{{ … }}}}`, whose value only GitHub knows"
        ));
        return None;
    }
    let output = trimmed(inputs.expected_output.clone()).filter(|output| !output.is_empty());
    let method = trimmed(inputs.comparison_method.clone()).unwrap_or_default();
    let comparison = match method.as_str() {
        _ if output.is_none() => {
            notes.push(format!(
                "left out test `{name}`: it has no `expected-output`"
            ));
            return None;
        }
        "exact" | "regex" => method.as_str(),
        "contains" => "included",
        _ => {
            notes.push(format!("test `{name}`: Classroom fails everyone on the comparison `{method}`; here it counts as `contains`"));
            "included"
        }
    };
    Some(Test {
        input: trimmed(inputs.input.clone()),
        output,
        comparison: Some(comparison.to_owned()),
        ..command(name, inputs)
    })
}

/// A test that passes if its command ends well.
fn command(name: String, inputs: Inputs) -> Test {
    // The action drops the decimals of a score.
    let score = inputs.max_score.unwrap_or_default();
    Test {
        name: Some(name),
        setup: inputs.setup_command,
        run: inputs.command,
        input: None,
        output: None,
        comparison: None,
        points: score.split('.').next().into(),
        gives_shares: false,
    }
}
