//! Unity, which the course brings. Tests run as the file's own `main` says, or else as Unity's
//! generator of runners would have them.

mod parameters;

use super::c_family::items::{Call, Item, ItemKind, PARAMETER_MACROS, call_at};
use super::c_family::runner::{Course, Runner, find_in_course};
use super::c_family::{CFramework, SuiteFile};
use super::events::TestReport;
use super::interface::{Part, PartKind};
use super::setup::not_installed;
use super::suite::Suite;
use super::values::Comparison;
use crate::language::paths::{base_name, folder, stem};
use crate::language::{Edit, words};
use crate::toolchain::ToolchainError;
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

pub struct Unity;

const CORE_FILES: [&str; 3] = ["unity.c", "unity.h", "unity_internals.h"];
const FIXTURE_FILES: [&str; 3] = [
    "unity_fixture.c",
    "unity_fixture.h",
    "unity_fixture_internals.h",
];
const MEMORY_FILES: [&str; 2] = ["unity_memory.c", "unity_memory.h"];
const CONFIGURATION: &str = "unity_config.h";
/// How the functions that the judge adds after a test are named.
const ADDED: &str = "judge_test_";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a fixed pattern")
}

impl CFramework for Unity {
    const NAME: &'static str = "unity";
    const LANGUAGES: &'static [&'static str] = &["c"];
    const PACKAGES: &'static [&'static str] = &[];

    fn has_tests(text: &str) -> bool {
        static TEST: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"\bvoid\s+(test|spec|should)\w*\s*\([^)]*\)\s*\{|(?m)^\s*(RUN_TEST|TEST)\s*\(")
        });
        static UNITY: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r#"include\s*["<](.*/)?unity(_fixture)?\.h|\bUNITY_BEGIN\b|\bTEST_ASSERT_EQUAL"#,
            )
        });
        UNITY.is_match(text) && TEST.is_match(text) && !is_generated(text)
    }

    fn is_own_file(path: &str) -> bool {
        let mut known = CORE_FILES.iter().chain(&FIXTURE_FILES).chain(&MEMORY_FILES);
        let mut folders = folder(path).split('/');
        let is_vendored = folders.any(|it| it.eq_ignore_ascii_case("unity"))
            && folders
                .any(|it| ["src", "extras", "examples", "test", "auto", "docs"].contains(&it));
        is_vendored || base_name(path) == CONFIGURATION || known.any(|it| *it == base_name(path))
    }

    fn header(included: &str) -> Option<String> {
        let name = base_name(included);
        (name.ends_with(".h") && Self::is_own_file(name)).then(|| name.to_owned())
    }

    fn runner(course: &Course<'_>) -> Result<Runner, ToolchainError> {
        let mut runner = Runner::new("runner.c", include_str!("runner.c"));
        add_files(&mut runner, course, &CORE_FILES)?;
        if uses_fixtures(course.suite) {
            add_files(&mut runner, course, &FIXTURE_FILES)?;
            if add_files(&mut runner, course, &MEMORY_FILES).is_err() {
                runner.flags.push("-DUNITY_FIXTURE_NO_EXTRAS".into());
            }
        }
        match find_in_course(course, CONFIGURATION) {
            Some(path) => {
                runner.copy(&path, CONFIGURATION)?;
                runner.flags.push("-DUNITY_INCLUDE_CONFIG_H".into());
            }
            None => runner.flags.push("-DUNITY_INCLUDE_DOUBLE".into()),
        }
        let renames = [
            "-DUnityDefaultTestRun=judge_unity_run",
            "-Dputchar=judge_unity_print",
        ];
        runner.own_flags.extend(renames.map(String::from));
        // It is Unity that reads the strings and arrays that the student's code returns.
        runner.is_memchecked = true;
        Ok(runner)
    }

    /// A test is named after the file that runs it, but one of a group after the file that holds it.
    fn parts_of(suite: &Suite, file: &SuiteFile<'_>, item: &Item<'_>) -> Vec<Part> {
        let part = |kind, path: &str, name: &str, range| Part {
            kind,
            name: format!("{}.{name}", stem(path))
                .trim_end_matches('.')
                .to_owned(),
            range,
        };
        let file_that = |fits: &dyn Fn(&str) -> bool| {
            let mut others = suite.test_files.iter().map(String::as_str);
            match fits(file.text) {
                true => Some(file.path),
                false => others.find(|path| fits(&suite.text(path))),
            }
        };
        let mut parts = Vec::new();
        for (name, range) in runs(file, item) {
            parts.push(part(PartKind::Test, file.path, name, range));
        }
        for call in calls_of(file, item, "RUN_TEST_CASE") {
            let names = Vec::from_iter(call.arguments.iter().map(|it| it.text));
            let head = format!("TEST({})", names.join(","));
            let holder = file_that(&|text| text.replace(' ', "").contains(&head));
            parts.push(part(
                PartKind::Test,
                holder.unwrap_or(file.path),
                &names.join("."),
                call.range,
            ));
        }
        let arguments = item.call().map_or(&[][..], |call| &call.arguments);
        let whole = |kind, path: &str, name: &str| {
            part(
                kind,
                path,
                name,
                item.range.start..end_with_additions(file, item),
            )
        };
        parts.extend(match (item.name(), arguments) {
            ("setUp" | "tearDown" | "suiteSetUp", _) => {
                Some(whole(PartKind::Fixture, file.path, ""))
            }
            ("TEST_SETUP" | "TEST_TEAR_DOWN", [group]) => {
                Some(whole(PartKind::Fixture, file.path, group.text))
            }
            ("TEST" | "IGNORE_TEST", [group, name]) => Some(whole(
                PartKind::Test,
                file.path,
                &format!("{}.{}", group.text, name.text),
            )),
            (name, _) if is_run(file.text, name) => Some(whole(PartKind::Test, file.path, name)),
            (name, _) if is_test_by_name(file, item) => {
                let runner =
                    file_that(&|text| is_run(text, name)).filter(|_| has_own_list(suite, file));
                Some(whole(PartKind::Test, runner.unwrap_or(file.path), name))
            }
            _ => None,
        });
        parts
    }

    fn adapt(suite: &Suite, file: &SuiteFile<'_>) -> Vec<Edit> {
        if is_generated(file.text) {
            return vec![file.removal(0..file.text.len())];
        }
        let is_listed = has_own_list(suite, file);
        let mut edits = Vec::new();
        for (index, item) in file.items.iter().enumerate() {
            let is_group_runner = item.name() == "TEST_GROUP_RUNNER"
                || item
                    .body
                    .iter()
                    .any(|it| ["UnityMain", "RUN_TEST_GROUP"].contains(&it.text));
            if is_group_runner {
                edits.push(file.removal(item.range.clone()));
                continue;
            }
            let calls = item
                .calls
                .iter()
                .filter(|it| PARAMETER_MACROS.contains(&it.name));
            edits.extend(calls.map(|call| file.removal(call.range.clone())));
            // A test's name and its frames come from this argument.
            let beginnings = calls_of(file, item, "UnityBegin");
            edits.extend(beginnings.map(|call| Edit::new(call.range, "UnityBegin(__FILE__)")));
            if suite.runs_disabled {
                edits.extend(enabling(file, item));
            }
            if item.kind == ItemKind::Function && suite.test_files.iter().any(|it| it == file.path)
            {
                let additions = registration(file, item, index, is_listed);
                edits.extend(additions.map(|text| Edit::insert(item.range.end, text)));
            }
        }
        edits
    }

    fn read_values(report: &mut TestReport) {
        static VALUES: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^Expected ('.*?') Was ('.*?'|NULL)(?: Character \d+ |[.:]|$)|^Expected (-?[\d.]*\w+) Was (-?[\d.]*\w+)(?:\.|$)",
            )
        });
        let message = report.message.clone();
        let Some(found) = VALUES.captures(&message) else {
            return;
        };
        let value = |at: usize| match (found.get(at), found.get(at + 2)) {
            (Some(text), _) if text.len() > 1 && text.as_str() != "NULL" => {
                format!("\"{}\"", &text.as_str()[1..text.len() - 1])
            }
            (text, number) => text.or(number).map_or("", |it| it.as_str()).to_owned(),
        };
        Comparison::new(&value(1), &value(2)).add_to(report);
    }
}

/// Unity's own generator writes runners that do not go through RUN_TEST's function.
fn is_generated(text: &str) -> bool {
    text.starts_with("/* AUTOGENERATED FILE") && text.contains("Runner")
}

fn uses_fixtures(suite: &Suite) -> bool {
    let mut paths = suite.files.keys().filter(|it| !Unity::is_own_file(it));
    paths.any(|path| suite.text(path).contains("unity_fixture.h"))
}

/// The first of these files is a source, and the others lie beside it.
fn add_files(
    runner: &mut Runner,
    course: &Course<'_>,
    names: &[&str],
) -> Result<(), ToolchainError> {
    let source = find_in_course(course, names[0]).filter(|source| {
        names
            .iter()
            .all(|name| source.with_file_name(name).is_file())
    });
    let source = source.ok_or_else(|| {
        let remedy = format!(
            "put {} from github.com/ThrowTheSwitch/Unity beside the tests, or in the course's lib folder",
            names.join(", ")
        );
        not_installed("Unity", &remedy)
    })?;
    runner.compiled.push(names[0].to_owned());
    names
        .iter()
        .try_for_each(|name| runner.copy(&source.with_file_name(name), name))
}

fn calls_of<'a>(
    file: &SuiteFile<'a>,
    item: &Item<'a>,
    name: &str,
) -> impl Iterator<Item = Call<'a>> {
    let places = (0..item.body.len()).filter(|&at| item.body[at].text == name);
    Vec::from_iter(places.filter_map(|at| call_at(file.text, &item.body, at))).into_iter()
}

/// The test that each RUN_TEST names, and where it stands. Its semicolon stays, as a statement.
fn runs<'a>(
    file: &SuiteFile<'a>,
    item: &Item<'a>,
) -> impl Iterator<Item = (&'a str, Range<usize>)> {
    let named = calls_of(file, item, "RUN_TEST")
        .filter_map(|call| Some((call.arguments.first()?.text, call.range)));
    Vec::from_iter(named).into_iter()
}

fn is_run(text: &str, name: &str) -> bool {
    let mut calls = text.split("RUN_TEST").skip(1);
    calls.any(|rest| words(rest).next() == Some(name))
}

/// Whether a `main` of the instructor's says which tests of this file run.
fn has_own_list(suite: &Suite, file: &SuiteFile<'_>) -> bool {
    let runs_some = |path: &String| {
        let text = suite.text(path);
        !is_generated(&text) && file.items.iter().any(|item| is_run(&text, item.name()))
    };
    let mut paths = suite.files.keys().filter(|it| !Unity::is_own_file(it));
    file.main().is_some()
        || paths
            .any(|path| path != file.path && runs_some(path) && !defines_all_it_runs(suite, path))
}

fn defines_all_it_runs(suite: &Suite, path: &str) -> bool {
    let text = suite.text(path);
    let file = SuiteFile::read(path, &text);
    let is_defined = |name: &str| {
        file.items
            .iter()
            .any(|it| it.kind == ItemKind::Function && it.name() == name)
    };
    file.items
        .iter()
        .flat_map(|item| runs(&file, item))
        .all(|(name, _)| is_defined(name))
}

/// Unity's rule, but for a function that others call, which is a helper.
fn is_test_by_name(file: &SuiteFile<'_>, item: &Item<'_>) -> bool {
    let name = item.name();
    let is_called = || {
        let mut own = file.items.iter().filter(|it| !it.name().starts_with(ADDED));
        own.any(|other| other.body.iter().any(|token| token.text == name))
    };
    item.kind == ItemKind::Function
        && ["test", "spec", "should"]
            .iter()
            .any(|start| name.starts_with(start))
        && item.has("void")
        && !item.has("*")
        && !is_called()
}

fn end_with_additions(file: &SuiteFile<'_>, item: &Item<'_>) -> usize {
    let later = file
        .items
        .iter()
        .skip_while(|it| it.range.start <= item.range.start);
    let added = later.take_while(|it| it.name().starts_with(ADDED));
    added.last().map_or(item.range.end, |it| it.range.end)
}

/// Only a TEST_IGNORE that comes first turns a test off. A later one is the test's own decision.
fn enabling(file: &SuiteFile<'_>, item: &Item<'_>) -> Option<Edit> {
    if item.name() == "IGNORE_TEST" {
        return Some(Edit::new(item.head[0].range(), "TEST"));
    }
    let first = call_at(file.text, &item.body, 0)?;
    first
        .name
        .starts_with("TEST_IGNORE")
        .then(|| file.removal(first.range))
}

/// Code for the line on which a test ends, that tells the runner of it. So it shares the test's `#if`.
fn registration(
    file: &SuiteFile<'_>,
    item: &Item<'_>,
    index: usize,
    is_listed: bool,
) -> Option<String> {
    let line = file.text[..item.range.start].matches('\n').count() + 1;
    let add = |function: &str, name: &str, has_fixture: u8| {
        let name = name.replace('\\', "\\\\").replace('"', "\\\"");
        format!("judge_add_test({function}, \"{name}\", __FILE__, {line}, {has_fixture});")
    };
    let (name, arguments) = (item.name(), &item.call()?.arguments);
    let (mut wrappers, mut additions) = (String::new(), String::new());
    match (name, &arguments[..]) {
        ("TEST" | "IGNORE_TEST", [group, test]) => {
            let (group, test) = (group.text, test.text);
            additions = add(
                &format!("TEST_{group}_{test}_run"),
                &format!("{group}.{test}"),
                1,
            );
        }
        _ if is_listed || !is_test_by_name(file, item) => return None,
        _ if arguments.iter().all(|it| it.text == "void") => additions = add(name, name, 0),
        _ => {
            for (at, list) in item
                .calls
                .iter()
                .flat_map(parameters::argument_lists)
                .enumerate()
            {
                let wrapper = format!("{ADDED}{index}_{at}");
                wrappers += &format!(" static void {wrapper}(void) {{ {name}({list}); }}");
                additions += &add(&wrapper, &format!("{name}[{list}]"), 0);
            }
        }
    }
    Some(format!(
        "{wrappers} __attribute__((constructor)) static void {ADDED}{index}(void) {{ {additions} }}"
    ))
}
