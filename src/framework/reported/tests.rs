use super::{junit_xml, tap};
use crate::framework::events::{self, Event};
use crate::framework::values::{Comparison, Operand};
use crate::fuzz::fuzz_text;

#[test]
fn a_long_suite_name_is_not_repeated() {
    let report = "  ok 1 - a\n".repeat(100) + "ok 1 - " + &"x".repeat(10_000);
    let events = tap::events(&report);
    let is_short = |event: &Event| matches!(event, Event::End(test) if test.name == "a");
    assert_eq!(events.iter().filter(|it| is_short(it)).count(), 100);
}

#[test]
fn fuzz_test_reports() {
    let seeds = [
        "TAP version 13\n    not ok 1 - adds \\# 1\n      ---\n      error: |-\n        1 != 2\n      expected: 2\n      stack: a.js:3\n      ...\n    ok 2 # SKIP\nnot ok 1 - sum\n1..1\n",
        "<testsuites><testsuite><testcase classname=\"A\" name=\"b&amp;\"><failure message=\"c\"><![CDATA[A.java:3]]></failure></testcase><testcase status=\"notrun\"/></testsuite></testsuites>",
        r#"secret{"event":"end","name":"a","status":"failed","credit":0.5,"frames":[{"file":"a.py","line":3}]}"#,
        r#"std::vector<int>{1, 'a'}|sum("a\n", Color::Red)"#,
    ];
    fuzz_text(&seeds, |report| {
        for events in [tap::events(report), junit_xml::events(report)] {
            let done = events.iter().position(|event| *event == Event::Done);
            assert!(done.is_none_or(|at| at + 1 == events.len()));
        }
        assert!(events::parse(report, "secret").is_none() || report.contains("secret"));
        if let Some((left, right)) = report.split_once('|') {
            let [left, right] = [left, right].map(|it| Operand {
                source: it,
                value: it,
            });
            let [one_way, other_way] =
                [Comparison::of(&left, &right), Comparison::of(&right, &left)];
            assert_eq!(one_way.is_some(), other_way.is_some());
        }
    });
}
