//! The Test Anything Protocol, with indented subtests and the YAML under a failure.

use crate::framework::events::{Event, Status, TestReport};
use regex::Regex;
use std::sync::LazyLock;

struct Line {
    indent: usize,
    report: TestReport,
}

pub fn events(text: &str) -> Vec<Event> {
    static RESULT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^( *)(not )?ok\b *(\d*) *(?:- *)?(.*?)( +# *(?i:skip|todo).*)?$")
            .expect("the pattern is fixed")
    });
    let (mut tests, mut planned, mut counted) = (Vec::<Line>::new(), None, 0);
    for line in text.lines() {
        let Some(found) = RESULT.captures(line) else {
            if let Some(count) = line.strip_prefix("1..") {
                planned = count.split(' ').next().and_then(|it| it.parse().ok());
            } else if let Some(last) = tests.last_mut() {
                add_detail(&mut last.report, line.trim());
            }
            continue;
        };
        let indent = found[1].len();
        let name = &found[if found[4].is_empty() { 3 } else { 4 }];
        counted += usize::from(indent == 0);
        // A suite's own line follows those of its tests, and only names them.
        let first_inner = tests
            .iter()
            .rposition(|it| it.indent <= indent)
            .map_or(0, |at| at + 1);
        if first_inner < tests.len() {
            for inner in &mut tests[first_inner..] {
                inner.indent = indent;
                inner.report.name = format!("{name}.{}", inner.report.name);
            }
            continue;
        }
        let status = match (found.get(5), found.get(2)) {
            (Some(_), _) => Status::Skipped,
            (_, Some(_)) => Status::Failed,
            _ => Status::Passed,
        };
        let report = TestReport {
            name: name.to_owned(),
            status,
            ..TestReport::default()
        };
        tests.push(Line { indent, report });
    }
    let ends = tests.into_iter().map(|it| Event::End(Box::new(it.report)));
    let is_whole = planned.is_some_and(|planned: usize| counted >= planned);
    ends.chain(is_whole.then_some(Event::Done)).collect()
}

/// Only values that stand on their key's line are taken.
fn add_detail(report: &mut TestReport, line: &str) {
    let Some((key, value)) = line.trim_start_matches(['#', ' ']).split_once(": ") else {
        return;
    };
    let value = || value.trim().to_owned();
    match key {
        _ if value().starts_with(['|', '>']) => {}
        "message" | "error" if report.message.is_empty() => report.message = value(),
        "expected" => _ = report.expected.get_or_insert_with(value),
        "actual" | "got" => _ = report.got.get_or_insert_with(value),
        _ => {}
    }
}
