//! What the judge asks of a unit-test framework.

use super::events::{self, Event, Request};
use super::setup::Setup;
use super::suite::Suite;
use crate::language::diagnostic::Diagnostic;
use crate::language::{Sources, messages};
use crate::model::{Files, Recipe, is_within};
use crate::sandbox::{Collect, Outcome};
use crate::toolchain::{Build, Toolchain, ToolchainError, Variant};
use std::ops::Range;
use std::path::PathBuf;

pub trait Framework: Sync {
    /// The value of `framework` in exercise.toml.
    fn name(&self) -> &'static str;

    /// Those of a submission's files that it can test. The first one's recipe builds. With none,
    /// the test files' endings decide.
    fn languages(&self) -> &'static [&'static str];

    /// Whether this file holds tests written for it. A helper without tests does not.
    fn recognises(&self, path: &str, text: &str) -> bool;

    /// Whether a file of the student's is left out, as a test or as something that steers tests.
    fn leaves_out(&self, path: &str, text: &str) -> bool {
        self.recognises(path, text)
    }

    /// Whether the framework loads this file of the instructor's although no test names it.
    fn prepares_tests(&self, _path: &str) -> bool {
        false
    }

    /// The Debian packages that hold it.
    fn packages(&self, _suite: &Suite) -> Vec<&'static str> {
        Vec::new()
    }

    /// The course's files that it needs beside the suite, such as a copy of itself. A pack takes them along.
    fn course_files(&self, _suite: &Suite, _course_folders: &[PathBuf]) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Finds the framework, builds what all submissions share, and gives the recipe that builds
    /// and runs tests. It is called once for an exercise.
    fn recipe(&self, setup: &Setup<'_>) -> Result<Recipe, ToolchainError>;

    /// Lays the tests over one submission's tidied files.
    fn lay_out(&self, suite: &Suite, build: &mut TestBuild) {
        suite.add_to(&mut build.sources, &build.recipe);
    }

    /// By default, with the recipe's one command. A failure's `log.output` goes to `errors`.
    fn build(
        &self,
        toolchain: &Toolchain,
        build: &TestBuild,
        variant: &Variant,
    ) -> Result<Build, ToolchainError> {
        toolchain.build(&build.sources, &build.recipe, variant)
    }

    /// The pieces of one of the instructor's files that can be taken out. They may nest.
    fn parts(&self, _suite: &Suite, _path: &str, _text: &str) -> Vec<Part> {
        Vec::new()
    }

    /// The errors of a failed build. One that a test causes must have its place in that test.
    fn errors(&self, output: &str, sources: &Sources, recipe: &Recipe) -> Vec<Diagnostic> {
        messages::diagnostics(output.lines(), sources, recipe).collect()
    }

    /// A way of its own past these errors, in place of taking parts out. False if it changed nothing.
    fn mend(&self, _build: &mut TestBuild, _errors: &[Diagnostic]) -> bool {
        false
    }

    /// How the runner is told which tests to run. None means all.
    fn request(&self, secret: &str, tests: &[&str]) -> Request {
        Request::on_stdin(secret, tests)
    }

    /// What one line of the runner's stdout reports, if anything.
    fn event(&self, line: &str, secret: &str) -> Option<Event> {
        events::parse(line, secret)
    }

    /// For a runner that reports only when it ends: the files to bring back.
    fn report_files(&self) -> Collect {
        Collect::Nothing
    }

    /// What such a runner has reported.
    fn final_events(&self, _outcome: &Outcome) -> Vec<Event> {
        Vec::new()
    }
}

/// An exercise's tests, with what runs them.
pub struct Tests {
    pub framework: &'static dyn Framework,
    pub suite: Suite,
    /// Those that a submission may be in. The first one's recipe builds.
    pub languages: Vec<String>,
}

/// One submission with the tests, on its way to a build.
#[derive(Debug, Clone)]
pub struct TestBuild {
    pub sources: Sources,
    pub recipe: Recipe,
    /// What the tests find in their working folder.
    pub working_files: Files,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    pub kind: PartKind,
    pub name: String,
    /// In bytes, with its annotations. The file must still be well formed without it.
    pub range: Range<usize>,
}

impl Part {
    /// Whether the test of this name cannot be there without it.
    pub fn holds(&self, test: &str) -> bool {
        match self.kind {
            // A test called `pop` does not hold one called `pop: twice`.
            PartKind::Test => test
                .strip_prefix(&self.name)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('[')),
            PartKind::Fixture => self.name.is_empty() || is_within(test, &self.name),
            PartKind::Helper => false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PartKind {
    /// Named as the runner names it, without parameters.
    Test,
    /// A function, field or import, named as code refers to it. Whatever uses it cannot compile without it.
    Helper,
    /// What runs around tests unasked, or holds them. Its name is the start of theirs, and they all fall with it.
    Fixture,
}
