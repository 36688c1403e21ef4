//! Catch2: the single header of version 2, and version 3, installed or amalgamated.

use super::c_family::items::{Argument, Item, ItemKind, tokens};
use super::c_family::runner::{Course, Installation, Runner, find_in_course};
use super::c_family::{CFramework, SuiteFile};
use super::events::TestReport;
use super::interface::{Part, PartKind};
use super::setup::not_installed;
use super::suite::Suite;
use super::values::{Comparison, Operand};
use crate::language::Edit;
use crate::language::paths::{base_name, folder, stem};
use crate::language::preprocessor::includes;
use crate::toolchain::ToolchainError;
use regex::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

pub struct Catch2;

const SINGLE_HEADER: &str = "catch.hpp";
const AMALGAMATED_HEADER: &str = "catch_amalgamated.hpp";
const AMALGAMATED_SOURCE: &str = "catch_amalgamated.cpp";
/// Ends a template's own name, for the runner to put the types in brackets.
const TEMPLATE_MARK: &str = r#" "\037""#;
const BENCHMARKS: &str = "CATCH_CONFIG_ENABLE_BENCHMARKING";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a fixed pattern")
}

impl CFramework for Catch2 {
    const NAME: &'static str = "catch2";
    const LANGUAGES: &'static [&'static str] = &["cpp", "c"];
    const PACKAGES: &'static [&'static str] = &["catch2"];

    fn has_tests(text: &str) -> bool {
        static TEST: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r#"(?m)^[^/\n]*(TEST_CASE|SCENARIO)\w*\s*\(\s*([\w:<>]+\s*,\s*)?""#)
        });
        TEST.is_match(text) && !["doctest", "unity.h"].iter().any(|it| text.contains(it))
    }

    fn is_own_file(path: &str) -> bool {
        let is_vendored = folder(path).contains("Catch2/") || path.contains("catch2/catch");
        is_vendored
            || [SINGLE_HEADER, "catch2.hpp"].contains(&base_name(path))
            || stem(path) == "catch_amalgamated"
    }

    fn header(included: &str) -> Option<String> {
        match base_name(included) {
            SINGLE_HEADER | "catch2.hpp" => Some(SINGLE_HEADER.to_owned()),
            AMALGAMATED_HEADER => Some(AMALGAMATED_HEADER.to_owned()),
            _ => Some(included[included.find("catch2/")?..].to_owned()),
        }
    }

    fn runner(course: &Course<'_>) -> Result<Runner, ToolchainError> {
        let mut runner = Runner::new("runner.cpp", include_str!("runner.cpp"));
        let mut headers = BTreeSet::new();
        for path in course
            .suite
            .files
            .keys()
            .filter(|it| !Self::is_own_file(it))
        {
            let text = course.suite.text(path);
            headers.extend(includes(&text, &tokens(&text)).filter_map(|it| Self::header(it.name)));
            // It changes the layout of Catch2's classes, so all files must agree on it.
            let is_defined = text.contains(&format!("define {BENCHMARKS}"));
            runner
                .flags
                .extend(is_defined.then(|| format!("-D{BENCHMARKS}=")));
        }
        // Its handlers would hide a crash from the judge, and older ones do not compile with a new glibc.
        runner
            .own_flags
            .push("-DCATCH_CONFIG_NO_POSIX_SIGNALS".into());
        // Tests may name both versions, in the branches of an `#if`.
        let has_version_3 = headers.contains(AMALGAMATED_HEADER)
            && find_in_course(course, AMALGAMATED_SOURCE).is_some();
        let takes_version_2 =
            headers.is_empty() || headers.contains(SINGLE_HEADER) && !has_version_3;
        if !(takes_version_2 && add_version_2(&mut runner, course)?) {
            add_version_3(&mut runner, course, &headers)?;
        }
        Ok(runner)
    }

    fn parts_of(_suite: &Suite, file: &SuiteFile<'_>, item: &Item<'_>) -> Vec<Part> {
        let part = name_argument(item).map(|name| {
            let scenario = if item.name().contains("SCENARIO") {
                "Scenario: "
            } else {
                ""
            };
            let name = string_value(name.text.trim_end_matches(TEMPLATE_MARK));
            Part {
                kind: PartKind::Test,
                name: format!("{}.{}", stem(file.path), format!("{scenario}{name}").trim()),
                range: item.range.clone(),
            }
        });
        Vec::from_iter(part)
    }

    /// The runner has Catch2's own code and the `main`, and is compiled only once.
    fn adapt(_suite: &Suite, file: &SuiteFile<'_>) -> Vec<Edit> {
        static WITH_MAIN: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?m)^[ \t]*#[ \t]*(define[ \t]+CATCH_CONFIG_(MAIN|RUNNER)\b|include.*catch_amalgamated\.cpp.)",
            )
        });
        let comments = WITH_MAIN
            .find_iter(file.text)
            .map(|it| Edit::insert(it.start(), "//"));
        let templates = file
            .items
            .iter()
            .filter(|item| item.name().contains("TEMPLATE_"));
        let marks = templates
            .filter_map(|it| Some(Edit::insert(name_argument(it)?.range.end, TEMPLATE_MARK)));
        let main = file.main().map(|main| file.removal(main.range.clone()));
        comments.chain(marks).chain(main).collect()
    }

    fn read_values(report: &mut TestReport) {
        static EQUALITY: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"(?s)^(?:CATCH_)?(?:REQUIRE|CHECK)\( ([^\n]+) \)\n(.*)with expansion:\n(.*)")
        });
        let message = report.message.clone();
        let Some(found) = EQUALITY.captures(&message) else {
            return;
        };
        let values = sides(&found[3], "\n==\n").or_else(|| sides(&found[3], " == "));
        let compared = sides(&found[1], "==")
            .zip(values)
            .and_then(|(sources, values)| {
                let [left, right] = [0, 1].map(|at| Operand {
                    source: sources[at],
                    value: values[at],
                });
                Comparison::of(&left, &right)
            });
        if let Some(values) = compared {
            report.message = match found[2].trim() {
                "" => found[1].to_owned(),
                said => format!("{} ({})", &found[1], said.replace('\n', "; ")),
            };
            values.add_to(report);
        }
    }
}

/// What stands before and after a mark that occurs once.
fn sides<'a>(text: &'a str, mark: &str) -> Option<[&'a str; 2]> {
    let (left, right) = text.split_once(mark)?;
    (!right.contains(mark)).then(|| [left.trim(), right.trim()])
}

fn name_argument<'i, 'a>(item: &'i Item<'a>) -> Option<&'i Argument<'a>> {
    let is_test = ["TEST_CASE", "SCENARIO"]
        .iter()
        .any(|it| item.name().contains(it));
    let call = item
        .call()
        .filter(|_| is_test && item.kind == ItemKind::Function)?;
    call.arguments.iter().find(|it| it.text.starts_with('"'))
}

/// The text of adjacent string literals, as the runner shows it.
fn string_value(literals: &str) -> String {
    let (mut value, mut is_inside, mut characters) = (String::new(), false, literals.chars());
    while let Some(character) = characters.next() {
        match character {
            '"' => is_inside = !is_inside,
            '\\' => value.extend(
                characters
                    .next()
                    .map(|it| if "nrt".contains(it) { ' ' } else { it }),
            ),
            _ if is_inside => value.push(character),
            _ => {}
        }
    }
    value
}

/// False if there is none.
fn add_version_2(runner: &mut Runner, course: &Course<'_>) -> Result<bool, ToolchainError> {
    let installed = || {
        let name = "catch2/catch.hpp";
        Some(Installation::with_header(name)?.header(name))
    };
    let in_course = [SINGLE_HEADER, "catch2.hpp"]
        .iter()
        .find_map(|it| find_in_course(course, it));
    let Some(header) = in_course.or_else(installed) else {
        return Ok(false);
    };
    runner.copy(&header, SINGLE_HEADER)?;
    runner.own_flags.push("-DJUDGE_CATCH_VERSION=2".into());
    Ok(true)
}

/// Headers that the tests include and this copy lacks are made, to lead to the one with everything.
fn add_version_3(
    runner: &mut Runner,
    course: &Course<'_>,
    headers: &BTreeSet<String>,
) -> Result<(), ToolchainError> {
    let leading_to = |header: &str| format!("#include <{header}>\n").into_bytes();
    runner.own_flags.push("-DJUDGE_CATCH_VERSION=3".into());
    if let Some(source) = find_in_course(course, AMALGAMATED_SOURCE) {
        runner.files.extend(
            headers
                .iter()
                .map(|it| (it.clone(), leading_to(AMALGAMATED_HEADER))),
        );
        runner.copy(&source, AMALGAMATED_SOURCE)?;
        runner.copy(
            &source.with_file_name(AMALGAMATED_HEADER),
            AMALGAMATED_HEADER,
        )?;
        runner.compiled.push(AMALGAMATED_SOURCE.into());
        runner
            .own_flags
            .push("-DCATCH_AMALGAMATED_CUSTOM_MAIN".into());
    } else {
        let found = Installation::with_header("catch2/catch_all.hpp");
        let found = found.and_then(|it| Some((it.library("Catch2")?, it)));
        let (library, installation) =
            found.ok_or_else(|| match headers.contains(SINGLE_HEADER) {
                true => not_installed(
                    "Catch2",
                    "put its catch.hpp beside the tests, or install it with `apt install catch2`",
                ),
                false => not_installed(
                    "Catch2 version 3",
                    "put its catch_amalgamated.hpp and catch_amalgamated.cpp beside the tests, \
                 or install it with `brew install catch2` or `apt install libcatch2-dev`",
                ),
            })?;
        runner.files.insert(
            AMALGAMATED_HEADER.into(),
            leading_to("catch2/catch_all.hpp"),
        );
        runner.use_installed(&installation, "catch2/catch_version_macros.hpp", &[library])?;
    }
    let as_version_2 = [
        &leading_to(AMALGAMATED_HEADER)[..],
        b"using Catch::Approx;\n",
    ]
    .concat();
    runner.files.insert(SINGLE_HEADER.into(), as_version_2);
    Ok(())
}
