//! pytest and unittest. Both run in the working folder, with the student's files beside the tests.

mod layout;
mod source;

use super::interface::{Framework, Part, TestBuild};
use super::setup::{Setup, not_installed};
use super::suite::Suite;
use crate::language::paths::{base_name, ending, stem};
use crate::model::{Files, Recipe};
use crate::toolchain::ToolchainError;
use serde_json::json;
use source::Style;
use std::collections::BTreeMap;

/// It runs the tests of unittest too.
pub const PYTEST: Python = Python(Style::Pytest);
pub const UNITTEST: Python = Python(Style::Unittest);

const RUNNER: [(&str, &str); 7] = [
    ("judge_start.py", include_str!("judge_start.py")),
    ("judge_marks.py", include_str!("judge_marks.py")),
    ("judge_reports.py", include_str!("judge_reports.py")),
    ("judge_student.py", include_str!("judge_student.py")),
    ("judge_pytest.py", include_str!("judge_pytest.py")),
    ("judge_unittest.py", include_str!("judge_unittest.py")),
    (
        "judge_loader.py",
        include_str!("../../language/python/loader.py"),
    ),
];
const PLAN_FILE: &str = "judge_plan.json";
/// Python or a framework would load these unasked, or take them for its own.
const STEERING_NAMES: [&str; 8] = [
    "conftest",
    "sitecustomize",
    "usercustomize",
    "judge_support",
    "pytest",
    "_pytest",
    "unittest",
    "gradescope_utils",
];

pub struct Python(Style);

impl Framework for Python {
    fn name(&self) -> &'static str {
        match self.0 {
            Style::Pytest => "pytest",
            Style::Unittest => "unittest",
        }
    }

    fn languages(&self) -> &'static [&'static str] {
        &["python"]
    }

    fn recognises(&self, path: &str, text: &str) -> bool {
        ending(path) == "py"
            && base_name(path) != "conftest.py"
            && source::style(text).is_some_and(|it| it == self.0 || self.0 == Style::Pytest)
    }

    /// A solution may hold tests of its own, so only a file that is also named as a test goes.
    fn leaves_out(&self, path: &str, text: &str) -> bool {
        let is_named_so = stem(path).starts_with("test") || stem(path).ends_with("_test");
        let steers = |part: &str| {
            STEERING_NAMES.contains(&stem(part))
                || ["dist-info", "egg-info"].contains(&ending(part))
        };
        path.split('/').any(steers) || (is_named_so && PYTEST.recognises(path, text))
    }

    fn prepares_tests(&self, path: &str) -> bool {
        base_name(path) == "conftest.py"
    }

    fn packages(&self, _suite: &Suite) -> Vec<&'static str> {
        Vec::from_iter((self.0 == Style::Pytest).then_some("python3-pytest"))
    }

    /// There is no build, so that a syntax error costs only the tests that import its file.
    fn recipe(&self, setup: &Setup<'_>) -> Result<Recipe, ToolchainError> {
        let python = setup.recipe.run.first().map_or("python3", String::as_str);
        let command =
            |words: &[&str]| Vec::from_iter([python].iter().chain(words).map(|it| it.to_string()));
        let files = RUNNER.map(|(name, text)| (name.to_owned(), text.into()));
        let compile = [
            "-m",
            "compileall",
            "--invalidation-mode=unchecked-hash",
            "-q",
            ".",
        ];
        let runner = setup.shared_folder(setup.recipe, files.into(), &command(&compile))?;
        if self.0 == Style::Pytest {
            let remedy = format!(
                "install it with `{python} -m pip install pytest`, or `apt install python3-pytest`"
            );
            let probe = command(&["-B", "-c", "import pytest"]);
            let found = setup.shared_folder(setup.recipe, Files::new(), &probe);
            found.map_err(|_| not_installed("pytest", &remedy))?;
        }
        let start = runner.join(RUNNER[0].0).to_string_lossy().into_owned();
        let mut recipe = Recipe {
            build: Vec::new(),
            run: command(&["-B", &start, &format!("{{folder}}/{PLAN_FILE}")]),
            ..setup.recipe.clone()
        };
        recipe.readable.push(runner.to_string_lossy().into_owned());
        Ok(recipe)
    }

    fn lay_out(&self, suite: &Suite, build: &mut TestBuild) {
        let sources = &mut build.sources;
        layout::place_as_imported(suite, sources);
        let provided = Vec::from_iter(sources.foreign.iter().cloned());
        suite.add_to(sources, &build.recipe);
        build.working_files.extend(sources.files.clone());
        let names = suite
            .test_files
            .iter()
            .map(|it| (it, module_name(suite, it)));
        let plan = json!({
            "framework": self.name(),
            "tests": BTreeMap::from_iter(names),
            "instructor_files": Vec::from_iter(suite.files.keys()),
            "provided": provided,
            "main": sources.main,
            "runs_disabled": suite.runs_disabled,
        });
        sources.add_foreign(PLAN_FILE, plan.to_string());
    }

    fn parts(&self, suite: &Suite, path: &str, text: &str) -> Vec<Part> {
        match ending(path) {
            "py" => source::parts(&module_name(suite, path), text),
            _ => Vec::new(),
        }
    }
}

/// What the names of a file's tests start with: its own, with its folders if another has it too.
fn module_name(suite: &Suite, path: &str) -> String {
    let is_namesake = |other: &String| other != path && stem(other) == stem(path);
    match suite.test_files.iter().any(is_namesake) {
        true => path.trim_end_matches(".py").replace('/', "."),
        false => stem(path).to_owned(),
    }
}
