//! A result's distinct failures, and each as HTML: its message, advice and evidence.

use super::words::Words;
use crate::model::{CaseResult, DiffSide, Evidence, Judgement, Speaker, SubmissionResult, Verdict};
use askama::Template;

#[derive(Template)]
#[template(path = "evidence.html")]
struct Failure<'a> {
    case: &'a CaseResult,
    words: &'a Words<'a>,
}

pub fn render(case: &CaseResult, words: &Words) -> askama::Result<String> {
    Failure { case, words }.render()
}

/// Cases that failed in the very same way, as all do when the program does not build.
pub struct Alike {
    pub case: CaseResult,
    pub names: String,
}

pub fn failures(result: &SubmissionResult, words: &Words) -> Vec<Alike> {
    let mut groups: Vec<Vec<&CaseResult>> = Vec::new();
    for case in result.cases.iter().filter(|case| !case.judgement.passed()) {
        match groups.iter_mut().find(|group| are_alike(group[0], case)) {
            Some(group) => group.push(case),
            None => groups.push(vec![case]),
        }
    }
    let alike = |group: Vec<&CaseResult>| {
        let names = match group.len() > 1 && group.len() == result.cases.len() {
            true => words.of("page-every-case"),
            false => Vec::from_iter(group.iter().map(|case| case.name.as_str())).join(", "),
        };
        Alike {
            case: to_show(group[0]),
            names,
        }
    };
    groups.into_iter().map(alike).collect()
}

/// A case's hint is no help to a program that never ran.
pub fn to_show(case: &CaseResult) -> CaseResult {
    let hint = case.hint.clone().filter(|_| has_run(&case.judgement));
    CaseResult {
        hint,
        ..case.clone()
    }
}

pub fn has_run(judgement: &Judgement) -> bool {
    !matches!(
        judgement.verdict,
        Verdict::CompileError | Verdict::Missing | Verdict::JudgeError
    )
}

fn are_alike(one: &CaseResult, other: &CaseResult) -> bool {
    let (a, b) = (&one.judgement, &other.judgement);
    (a.verdict, &a.message, &a.diagnosis, &a.evidence)
        == (b.verdict, &b.message, &b.diagnosis, &b.evidence)
        && (!has_run(a) || (one.hidden, &one.hint) == (other.hidden, &other.hint))
}

/// A share from 0 to 1 as a number of percent.
pub fn percent(share: f64) -> String {
    format!("{:.1}", (100.0 * share).clamp(0.0, 100.0))
}
