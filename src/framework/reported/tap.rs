//! The Test Anything Protocol, with indented subtests and the YAML under a failure.

use super::places::places_in;
use crate::framework::events::{Event, Status, TestReport};
use regex::Regex;
use std::sync::LazyLock;

/// A suite's name is repeated in each of its tests', so a long one could fill the judge's memory.
const MOST_NAME_BYTES: usize = 500;

struct Test<'a> {
    indent: usize,
    name: String,
    status: Status,
    /// The lines between its result and the next.
    details: Vec<&'a str>,
}

pub fn events(text: &str) -> Vec<Event> {
    static RESULT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^( *)(not )?ok(?: +(\d+))?(?: +-)?(?: +(.*?))??( +# *(?i:skip|todo).*)?$")
            .expect("the pattern is fixed")
    });
    let (mut tests, mut planned, mut counted) = (Vec::<Test<'_>>::new(), None, 0);
    let (mut is_of_test, mut is_in_yaml) = (false, false);
    for line in text.lines() {
        match line.trim() {
            "---" => {
                is_in_yaml = tests.last().is_some_and(|it| it.details.is_empty()) && is_of_test
            }
            "..." => is_in_yaml = false,
            _ => is_in_yaml &= line.starts_with(' '),
        }
        // A failure's message may quote a line that reads as a result.
        let Some(found) = RESULT.captures(line.trim_end()).filter(|_| !is_in_yaml) else {
            if let Some(count) = line.strip_prefix("1..") {
                planned = count.split(' ').next().and_then(|it| it.parse().ok());
            } else if let Some(last) = tests.last_mut().filter(|_| is_of_test) {
                last.details.push(line);
            }
            continue;
        };
        let indent = found[1].len();
        let name = found
            .get(4)
            .or(found.get(3))
            .map(|it| it.as_str().replace("\\#", "#"));
        let name = name.unwrap_or_else(|| (tests.len() + 1).to_string());
        counted += usize::from(indent == 0);
        let status = match (found.get(5), found.get(2)) {
            (Some(_), _) => Status::Skipped,
            (_, Some(_)) => Status::Failed,
            _ => Status::Passed,
        };
        let first_inner = tests.iter().rposition(|it| it.indent <= indent);
        let inner = &mut tests[first_inner.map_or(0, |at| at + 1)..];
        is_of_test = inner.is_empty();
        // A suite's own line follows those of its tests. If none of them failed, a check of its own did.
        let fails_all =
            status == Status::Failed && inner.iter().all(|it| it.status != Status::Failed);
        for test in inner {
            test.indent = indent;
            if name.len() + test.name.len() < MOST_NAME_BYTES {
                test.name = format!("{name}.{}", test.name);
            }
            if fails_all && test.status == Status::Passed {
                test.status = Status::Failed;
            }
        }
        tests.extend(is_of_test.then(|| Test {
            indent,
            name,
            status,
            details: Vec::new(),
        }));
    }
    let ends = tests
        .into_iter()
        .map(|it| Event::End(Box::new(it.report())));
    let is_whole = planned.is_some_and(|planned: usize| counted >= planned);
    ends.chain(is_whole.then_some(Event::Done)).collect()
}

impl Test<'_> {
    fn report(self) -> TestReport {
        TestReport {
            status: self.status,
            message: self.value(&["message", "error"]).unwrap_or_default(),
            expected: self.value(&["expected"]),
            got: self.value(&["actual", "got"]),
            frames: places_in(&self.value(&["stack", "at"]).unwrap_or_default()),
            name: self.name,
            ..TestReport::default()
        }
    }

    /// The text of the first of these keys: on its line, or in a block below it.
    fn value(&self, keys: &[&str]) -> Option<String> {
        let indent = |line: &str| line.len() - line.trim_start().len();
        self.details.iter().enumerate().find_map(|(at, line)| {
            let field = line.trim_start_matches(['#', ' ']).split_once(": ");
            let value = field.filter(|(key, _)| keys.contains(key))?.1.trim();
            if !value.starts_with(['|', '>']) {
                return Some(value.to_owned());
            }
            let below = self.details[at + 1..].iter();
            let block = below.take_while(|it| it.trim().is_empty() || indent(it) > indent(line));
            let lines = block.map(|it| it.get(indent(line) + 2..).unwrap_or(it.trim()));
            Some(Vec::from_iter(lines).join("\n"))
        })
    }
}
