//! How one program fared, as HTML: for the student's page, the instructor's and the desk.

use super::evidence::{self, SameFailure};
use super::wording::Wording;
use crate::model::{SubmissionResult, Verdict};
use askama::Template;

#[derive(Template)]
#[template(path = "results.html")]
struct Results<'a> {
    words: &'a Wording<'a>,
    result: &'a SubmissionResult,
    has_passed_any: bool,
    failures: Vec<Failure>,
}

struct Failure {
    verdict: Verdict,
    names: String,
    html: String,
}

/// Its repairs, its warnings, and the cases that it failed and passed.
pub fn render(result: &SubmissionResult, words: &Wording) -> askama::Result<String> {
    let failure = |SameFailure { case, names }| {
        Ok(Failure {
            verdict: case.judgement.verdict,
            names,
            html: evidence::render(&case, words)?,
        })
    };
    let failures = evidence::failures(result, words).into_iter().map(failure);
    Results {
        words,
        result,
        has_passed_any: result.cases.iter().any(|case| case.judgement.passed()),
        failures: failures.collect::<askama::Result<_>>()?,
    }
    .render()
}
