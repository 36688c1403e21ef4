//! What `verify` found, for a course's author.

use super::json::{self, number};
use super::page::{BAD, BOLD, FAINT, GOOD, NOTICE, TextOptions, TextPage};
use crate::i18n::Locale;
use crate::model::{DiffSide, Evidence, Verdict};
use crate::text::{escape, points};
use crate::verify::{Change, JudgedSample, Report, SampleState, SnapshotChange};
use serde_json::{Value, json};

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The names of the cases that a program fails.
fn caught_by(tried: &JudgedSample) -> Vec<&str> {
    tried
        .result
        .cases
        .iter()
        .filter(|case| !case.judgement.passed())
        .map(|case| case.name.as_str())
        .collect()
}

pub fn text(report: &Report, options: TextOptions<'_>) -> String {
    let (mut page, exercise) = (options.page(), &report.exercise);
    let judged = report
        .programs
        .iter()
        .filter(|tried| !matches!(tried.state, SampleState::Skipped(_)));
    let (references, samples): (Vec<&JudgedSample>, Vec<&JudgedSample>) =
        judged.partition(|tried| tried.is_reference);
    let counts = [
        counted(exercise.cases.len(), "case"),
        counted(references.len(), "reference"),
        counted(samples.len(), "sample"),
    ];
    page.paragraph(format!(
        "{} {}: {}",
        match report.is_sound() && !report.is_checked() {
            true => page.paint(NOTICE, "?"),
            false => page.mark(report.is_sound()),
        },
        page.paint(BOLD, escape(&exercise.name)),
        match &exercise.unit_tests {
            Some(tests) if !tests.is_listed => "its unit tests are not listed yet".to_owned(),
            _ => counts.join(", "),
        }
    ));
    if let Some(score) = report.idle_score {
        let words = format!(
            "a program that does nothing scores {} of {}",
            points(score),
            points(exercise.max_score())
        );
        page.prose(
            2,
            2,
            page.paint(if score > 0.0 { NOTICE } else { FAINT }, words),
        );
    }
    page.catches(report, &samples);
    for warning in &report.warnings {
        page.prose(
            2,
            2,
            format!(
                "{} {}",
                page.paint(NOTICE, "warning:"),
                escape(&warning.message)
            ),
        );
    }
    for tried in &report.programs {
        match &tried.state {
            SampleState::AsExpected => {}
            SampleState::Skipped(reason) => page.prose(
                2,
                2,
                format!(
                    "{} {}: {}",
                    page.paint(NOTICE, "skipped"),
                    escape(&tried.result.submission),
                    escape(reason)
                ),
            ),
            SampleState::Unexpected => page.surprise(tried),
        }
    }
    report
        .snapshots
        .iter()
        .for_each(|change| page.snapshot(2, change));
    if report.samples_waiting > 0 {
        page.prose(
            2,
            2,
            format!(
                "{} not judged until the above is settled",
                counted(report.samples_waiting, "sample")
            ),
        );
    }
    page.gap();
    page.text
}

impl TextPage<'_> {
    /// Which cases catch which wrong samples: a row a sample, a column a case.
    fn catches(&mut self, report: &Report, samples: &[&JudgedSample]) {
        const MOST_COLUMNS: usize = 60;
        let cases = &report.exercise.cases;
        let row = |tried: &&JudgedSample| {
            let name = tried
                .result
                .submission
                .splitn(3, '/')
                .last()
                .unwrap_or_default();
            let marks = tried
                .result
                .cases
                .iter()
                .map(|case| if case.judgement.passed() { '·' } else { 'x' });
            let caught = caught_by(tried);
            let by = match caught.as_slice() {
                [] => "no case".to_owned(),
                [only] => format!("only {only}"),
                [first, rest @ ..] => format!("{first} +{}", rest.len()),
            };
            [escape(name)]
                .into_iter()
                .chain((cases.len() <= MOST_COLUMNS).then(|| marks.collect()))
                .chain([by])
                .collect()
        };
        let rows: Vec<Vec<String>> = samples
            .iter()
            .filter(|tried| tried.expected != Verdict::Accepted)
            .map(row)
            .collect();
        if !rows.is_empty() {
            self.prose(
                2,
                2,
                self.paint(FAINT, "the cases, in order, that catch each wrong sample:"),
            );
            self.table(4, &rows);
        }
    }

    fn surprise(&mut self, tried: &JudgedSample) {
        let result = &tried.result;
        let must = if tried.expected == Verdict::Accepted {
            "pass every case with full marks".to_owned()
        } else {
            format!("get {} on some case", tried.expected)
        };
        self.prose(
            2,
            2,
            format!(
                "{} {} must {must}, but is {}",
                self.mark(false),
                escape(&result.submission),
                result.verdict
            ),
        );
        if let Some(case) = result
            .cases
            .iter()
            .find(|case| case.judgement.verdict == result.verdict && !case.judgement.passed())
        {
            let options = TextOptions {
                width: self.options.width.map(|width| width.saturating_sub(4)),
                ..self.options
            };
            super::text::failure(case, options)
                .lines()
                .for_each(|line| self.line(4, line));
        }
    }

    pub fn snapshot(&mut self, indent: usize, change: &SnapshotChange) {
        let what = match change.change {
            Change::Missing => "missing snapshot",
            Change::Changed if change.old == change.new => {
                "changed snapshot (the same output, for a new input)"
            }
            Change::Changed => "changed snapshot",
            Change::Pending => "pending snapshot",
            Change::Orphaned => "orphaned snapshot, which no case needs",
        };
        self.prose(
            indent,
            2,
            format!(
                "{} {what}: {}",
                self.mark(false),
                self.paint(BOLD, escape(&change.path))
            ),
        );
        if let Evidence::Diff(lines) = change.diff() {
            self.diff(indent + 2, &lines, [BAD, GOOD]);
        }
    }
}

/// A snapshot's diff with no line numbers, as `diff` would mark it.
pub fn plain_diff(change: &SnapshotChange) -> String {
    let Evidence::Diff(lines) = change.diff() else {
        return String::new();
    };
    let sign = |side| match side {
        DiffSide::Both => " ",
        DiffSide::Expected => "-",
        DiffSide::Got => "+",
        DiffSide::Gap => "@@",
    };
    lines
        .iter()
        .map(|line| format!("{}{}\n", sign(line.side), line.text))
        .collect()
}

pub fn snapshot_json(change: &SnapshotChange) -> Value {
    json!({ "path": change.path, "state": change.change, "diff": plain_diff(change) })
}

pub fn json(reports: &[Report], locale: &Locale) -> Value {
    let result = |tried: &JudgedSample| {
        let mut result = json::result(&tried.result, locale);
        result["expected_verdict"] = json!(tried.expected);
        result["as_expected"] = json!(tried.state == SampleState::AsExpected);
        result
    };
    let skipped = |tried: &JudgedSample| match &tried.state {
        SampleState::Skipped(reason) => {
            Some(json!({ "submission": tried.result.submission, "message": reason }))
        }
        _ => None,
    };
    let exercise = |report: &Report| {
        json!({
            "name": report.exercise.name,
            "sound": report.is_sound(),
            "checked": report.is_checked(),
            "idle_score": report.idle_score.map(number),
            "snapshots": report.snapshots.iter().map(snapshot_json).collect::<Vec<_>>(),
            "warnings": report.warnings,
            "skipped": report.programs.iter().filter_map(skipped).collect::<Vec<_>>(),
        })
    };
    let judged = reports
        .iter()
        .flat_map(|report| &report.programs)
        .filter(|tried| skipped(tried).is_none());
    json!({ "exercises": reports.iter().map(exercise).collect::<Vec<_>>(), "results": judged.map(result).collect::<Vec<_>>() })
}
