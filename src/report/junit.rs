//! JUnit XML, as GitLab and other CI systems read it.

use super::TextOptions;
use super::verify::plain_diff;
use crate::i18n::Locale;
use crate::model::{CaseResult, SubmissionResult, Verdict};
use crate::text;
use crate::verify::{Change, JudgedSample, Report, SampleState, SnapshotChange};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::collections::HashMap;

/// A suite for each submission, and a test for each of its cases.
pub fn results(results: &[SubmissionResult], locale: &Locale) -> String {
    let mut uses = HashMap::<String, usize>::new();
    document(results.iter().map(|result| {
        let mut name = text::escape(format!("{} {}", result.exercise, result.submission));
        // GitLab drops a test whose class and name it has seen.
        let copy = uses
            .entry(name.clone())
            .and_modify(|copy| *copy += 1)
            .or_insert(1);
        if *copy > 1 {
            name = format!("{name} ({copy})");
        }
        let mut suite = suite(
            &name,
            result.cases.iter().map(|case| case_test(case, locale)),
        );
        suite.add_properties(
            result
                .score
                .map(|score| ("score".to_owned(), text::points(score))),
        );
        suite.add_property(("max_score".to_owned(), text::points(result.max_score)));
        suite
    }))
}

/// A suite for each exercise, and a test for each reference, sample and unsettled snapshot.
pub fn verify(reports: &[Report], locale: &Locale) -> String {
    document(reports.iter().map(|report| {
        let programs = report
            .programs
            .iter()
            .map(|tried| program_test(tried, locale));
        let snapshots = report.snapshots.iter().map(|change| {
            let status = failure("snapshot", change_name(change), &plain_diff(change));
            TestCase::new(text::escape(&change.path), status)
        });
        let mut suite = suite(
            &text::escape(&report.exercise.name),
            programs.chain(snapshots),
        );
        let warnings: Vec<String> = report
            .warnings
            .iter()
            .map(|warning| text::escape(&warning.message))
            .collect();
        if !warnings.is_empty() {
            suite.set_system_err(warnings.join("\n"));
        }
        suite
    }))
}

pub fn change_name(change: &SnapshotChange) -> &'static str {
    match change.change {
        Change::Missing => "missing snapshot",
        Change::Changed => "changed snapshot",
        Change::Pending => "pending snapshot",
        Change::Orphaned => "orphaned snapshot",
    }
}

/// How a program differs from what its folder promises, and the case that shows it.
pub fn surprise(tried: &JudgedSample, options: TextOptions<'_>) -> (String, String) {
    let result = &tried.result;
    let (name, points) = (
        text::escape(&result.submission),
        result.score.map_or("no".into(), text::points),
    );
    let shows =
        |case: &&CaseResult| !case.judgement.passed() && case.judgement.verdict == result.verdict;
    let details = result
        .cases
        .iter()
        .find(shows)
        .map(|case| super::text::failure(case, options));
    (
        format!(
            "{name} must get {}, but is {} with {points} points",
            tried.expected, result.verdict
        ),
        details.unwrap_or_default(),
    )
}

fn document(suites: impl Iterator<Item = TestSuite>) -> String {
    let mut report = quick_junit::Report::new("judge");
    report.add_test_suites(suites);
    report.to_string().expect("writing to a string cannot fail")
}

/// GitLab shows a test's class as its suite.
fn suite(name: &str, tests: impl Iterator<Item = TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(name);
    for mut test in tests {
        test.set_classname(name);
        suite.add_test_case(test);
    }
    suite
}

/// A fault of the judge is an error, and never a failure.
fn failure(kind: &str, message: &str, details: &str) -> TestCaseStatus {
    let is_fault = kind == Verdict::JudgeError.name();
    let mut status = TestCaseStatus::non_success(if is_fault {
        NonSuccessKind::Error
    } else {
        NonSuccessKind::Failure
    });
    status
        .set_type(kind)
        .set_message(message)
        .set_description(details);
    status
}

fn case_test(case: &CaseResult, locale: &Locale) -> TestCase {
    let judgement = &case.judgement;
    let status = if judgement.passed() {
        TestCaseStatus::success()
    } else {
        let message = judgement
            .message
            .as_ref()
            .map_or(judgement.verdict.to_string(), |message| locale.say(message));
        failure(
            judgement.verdict.name(),
            &message,
            &super::text::failure(case, TextOptions::plain(locale)),
        )
    };
    let mut test = TestCase::new(&case.name, status);
    test.time = judgement.usage.map(|usage| usage.wall);
    test
}

fn program_test(tried: &JudgedSample, locale: &Locale) -> TestCase {
    let status = match &tried.state {
        SampleState::AsExpected => TestCaseStatus::success(),
        SampleState::Skipped(reason) => {
            let mut status = TestCaseStatus::skipped();
            status.set_message(text::escape(reason));
            status
        }
        SampleState::Unexpected => {
            let (message, details) = surprise(tried, TextOptions::plain(locale));
            failure(tried.result.verdict.name(), &message, &details)
        }
    };
    TestCase::new(text::escape(&tried.result.submission), status)
}
