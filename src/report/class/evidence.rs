//! A result's distinct failures, and each as HTML: its message, advice and evidence.

use super::wording::Wording;
use crate::grading::has_run;
use crate::model::{CaseResult, DiffSide, Evidence, Speaker, SubmissionResult};
use crate::report::text;
use askama::Template;

#[derive(Template)]
#[template(path = "evidence.html")]
struct Failure<'a> {
    case: &'a CaseResult,
    words: &'a Wording<'a>,
}

pub fn render(case: &CaseResult, words: &Wording) -> askama::Result<String> {
    Failure { case, words }.render()
}

/// Cases that failed in the very same way, as all do when the program does not build.
pub struct SameFailure {
    pub case: CaseResult,
    pub names: String,
}

pub fn failures(result: &SubmissionResult, words: &Wording) -> Vec<SameFailure> {
    let groups = text::alike(result.failures(), |case| {
        let own = &case.judgement;
        let advice = has_run(own.verdict).then_some((case.hidden, &case.hint));
        (
            own.verdict,
            &own.message,
            &own.diagnosis,
            &own.evidence,
            advice,
        )
    });
    let alike = |group: Vec<&CaseResult>| {
        let names = match group.len() > 1 && group.len() == result.cases.len() {
            true => words.of("page-every-case"),
            false => Vec::from_iter(group.iter().map(|case| case.name.as_str())).join(", "),
        };
        SameFailure {
            case: to_show(group[0]),
            names,
        }
    };
    groups.into_iter().map(alike).collect()
}

/// A case's hint is no help to a program that never ran.
pub fn to_show(case: &CaseResult) -> CaseResult {
    let hint = case
        .hint
        .clone()
        .filter(|_| has_run(case.judgement.verdict));
    CaseResult {
        hint,
        ..case.clone()
    }
}

/// A share from 0 to 1 as a number of percent.
pub fn percent(share: f64) -> String {
    format!("{:.1}", (100.0 * share).clamp(0.0, 100.0))
}
