//! GoogleTest, with GoogleMock.

use super::c_family::items::{Item, ItemKind};
use super::c_family::runner::{Course, Installation, Runner, find_in_course};
use super::c_family::{CFramework, SuiteFile};
use super::events::TestReport;
use super::interface::{Part, PartKind};
use super::setup::not_installed;
use super::suite::Suite;
use super::values::{Comparison, Operand};
use crate::disk;
use crate::language::Edit;
use crate::language::paths::{base_name, folder, stem};
use crate::toolchain::ToolchainError;
use regex::Regex;
use std::path::Path;
use std::sync::LazyLock;

pub struct GoogleTest;

const TEST_MACROS: [&str; 5] = ["TEST", "TEST_F", "TEST_P", "TYPED_TEST", "GTEST_TEST"];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a fixed pattern")
}

impl CFramework for GoogleTest {
    const NAME: &'static str = "googletest";
    const LANGUAGES: &'static [&'static str] = &["cpp", "c"];
    const PACKAGES: &'static [&'static str] = &["libgtest-dev", "libgmock-dev"];

    fn has_tests(text: &str) -> bool {
        static TEST: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"(?m)^[^/\n]*\b(TEST(_F|_P)?|TYPED_TEST(_P)?)\s*\(\s*\w+\s*,\s*[\w#]+\s*\)")
        });
        TEST.is_match(text)
            && !["unity_fixture", "CppUTest"]
                .iter()
                .any(|it| text.contains(it))
    }

    fn is_own_file(path: &str) -> bool {
        static NAME: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^g(test|mock)(\.|-[\w-]+\.(h|cc)$|_main\.|_pred|_prod)"));
        let is_vendored = |part: &str| part.starts_with("googletest") || part == "googlemock";
        let mut folders = folder(path).split('/');
        NAME.is_match(base_name(path))
            || folders.any(is_vendored) && folders.any(|it| !it.is_empty())
    }

    fn header(included: &str) -> Option<String> {
        let name = base_name(included);
        let library = ["gtest", "gmock"]
            .into_iter()
            .find(|it| name.starts_with(it))?;
        (name.ends_with(".h") && Self::is_own_file(name)).then(|| format!("{library}/{name}"))
    }

    fn runner(course: &Course<'_>) -> Result<Runner, ToolchainError> {
        let suite = course.suite;
        let has_mocks =
            |path: &String| !Self::is_own_file(path) && suite.text(path).contains("gmock");
        let mut runner = Runner::new("runner.cpp", include_str!("runner.cpp"));
        let mut libraries = vec!["gtest"];
        if suite.files.keys().any(has_mocks) {
            libraries.insert(0, "gmock");
            runner.own_flags.push("-DJUDGE_WITH_GMOCK".into());
        }
        let in_course = libraries
            .iter()
            .map(|it| find_in_course(course, &format!("{it}-all.cc")));
        match in_course.collect::<Option<Vec<_>>>() {
            Some(sources) => sources
                .iter()
                .try_for_each(|it| add_source(&mut runner, it))?,
            None => add_installed(&mut runner, &libraries)?,
        }
        Ok(runner)
    }

    fn parts_of(_suite: &Suite, file: &SuiteFile<'_>, item: &Item<'_>) -> Vec<Part> {
        let arguments = item.call().map_or(&[][..], |call| &call.arguments);
        let (kind, name) = match (item.name(), arguments) {
            (name, _) if item.kind == ItemKind::Class && item.class.is_none() => {
                (PartKind::Fixture, name.to_owned())
            }
            (name, [suite, test]) if TEST_MACROS.contains(&name) => {
                (PartKind::Test, format!("{}.{}", suite.text, test.text))
            }
            (name, [_, suite, ..]) if name.starts_with("INSTANTIATE_") => {
                (PartKind::Fixture, suite.text.to_owned())
            }
            // A TYPED_TEST_P cannot go alone, since its suite lists it by name.
            (name, [suite, ..]) if name.contains("TYPED_TEST_") => {
                (PartKind::Fixture, suite.text.to_owned())
            }
            _ => return Vec::new(),
        };
        let (name, range) = (format!("{}.{name}", stem(file.path)), item.range.clone());
        vec![Part { kind, name, range }]
    }

    fn adapt(_suite: &Suite, file: &SuiteFile<'_>) -> Vec<Edit> {
        let tokens = file.items.iter().flat_map(|item| &item.body);
        let calls = tokens.filter(|token| token.text == "RUN_ALL_TESTS");
        calls
            .map(|token| Edit::new(token.range(), "judge_run_all_tests"))
            .collect()
    }

    fn read_values(report: &mut TestReport) {
        static EQUALITY: LazyLock<Regex> = LazyLock::new(|| {
            let operand = r"\n  (.+)(?:\n    Which is: (.+))?";
            let diff = r"(?:\nWith diff:(?:\n[-+ @].*)*)?";
            pattern(&format!(
                r"^Expected equality of these values:{operand}{operand}{diff}((?s).*)"
            ))
        });
        let message = report.message.trim().to_owned();
        let Some(found) = EQUALITY.captures(&message) else {
            // As in "Value of: …", "Actual: …" and "Expected: …", which say little apart.
            let lines = Vec::from_iter(message.lines().map(str::trim));
            let is_value = |line: &&str| {
                ["Actual: ", "Expected: "]
                    .iter()
                    .any(|it| line.starts_with(it))
            };
            if message.starts_with("Value of: ")
                && lines.get(1..3).is_some_and(|it| it.iter().all(is_value))
            {
                report.message = format!("{}\n{}", lines[..3].join("; "), lines[3..].join("\n"));
            }
            return;
        };
        let [left, right] = [1, 3].map(|at| Operand {
            source: &found[at],
            value: found.get(at + 1).map_or(&found[at], |value| value.as_str()),
        });
        let (check, said) = (
            format!("{} == {}", left.source, right.source),
            found[5].trim(),
        );
        report.message = match said {
            "" => check,
            _ => format!("{check} ({})", said.replace('\n', " ")),
        };
        match Comparison::of(&left, &right) {
            Some(values) => values.add_to(report),
            None => {
                for side in [left, right].iter().filter(|it| it.source != it.value) {
                    report.message += &format!("\n{} is {}", side.source, side.value);
                }
            }
        }
    }
}

/// From GoogleTest's repository, or from the three files that its sources can be fused into.
fn add_source(runner: &mut Runner, all_in_one: &Path) -> Result<(), ToolchainError> {
    let (name, sources) = (disk::file_name(all_in_one), all_in_one.with_file_name(""));
    let headers = sources.with_file_name("include");
    let places = match sources.ends_with("src") {
        true => vec![
            (sources.clone(), "src/".to_owned()),
            (headers, String::new()),
        ],
        false => vec![(sources.clone(), name.replace("-all.cc", "/"))],
    };
    for (from, to) in &places {
        for file in disk::list_tree(from)? {
            runner.copy(&from.join(&file), &format!("{to}{file}"))?;
        }
    }
    runner.compiled.push(format!("{}{name}", places[0].1));
    Ok(())
}

fn add_installed(runner: &mut Runner, libraries: &[&str]) -> Result<(), ToolchainError> {
    let header = format!("{0}/{0}.h", libraries[0]);
    let found = Installation::with_header(&header).and_then(|installation| {
        let files = libraries.iter().map(|name| installation.library(name));
        Some((files.collect::<Option<Vec<_>>>()?, installation))
    });
    let (files, installation) = found.ok_or_else(|| {
        not_installed(
            "GoogleTest",
            "install it with `apt install libgtest-dev libgmock-dev` or `brew install googletest`, \
             or put its repository in the course as lib/googletest",
        )
    })?;
    runner.use_installed(&installation, "gtest/gtest.h", &files)
}
