//! What GoogleTest, Catch2 and Unity share: one way to build, to report, and to tell which tests
//! an error belongs to.

mod errors;
mod flags;
mod includes;
mod interface;
pub mod items;
mod layout;
mod own_tests;
mod programs;
pub mod runner;

pub use interface::{CFramework, SuiteFile};

use super::events::{self, Event, Status};
use super::interface::{Framework, Part, PartKind, TestBuild};
use super::setup::Setup;
use super::suite::Suite;
use crate::language::diagnostic::Diagnostic;
use crate::language::{Sources, is_header};
use crate::model::Recipe;
use crate::toolchain::ToolchainError;
use items::{Item, ItemKind};
use runner::Course;
use std::marker::PhantomData;
use std::path::PathBuf;

/// Makes a [`Framework`] of a [`CFramework`].
pub struct WithCCompiler<F>(PhantomData<F>);

impl<F> WithCCompiler<F> {
    pub const FRAMEWORK: Self = Self(PhantomData);
}

impl<F: CFramework> Framework for WithCCompiler<F> {
    fn name(&self) -> &'static str {
        F::NAME
    }

    fn languages(&self) -> &'static [&'static str] {
        F::LANGUAGES
    }

    fn recognises(&self, path: &str, text: &str) -> bool {
        includes::is_compiled(path) && !F::is_own_file(path) && F::has_tests(text)
    }

    fn leaves_out(&self, path: &str, text: &str) -> bool {
        F::is_own_file(path) || own_tests::is_only_for_tests::<F>(path, text)
    }

    fn packages(&self, _suite: &Suite) -> Vec<&'static str> {
        F::PACKAGES.to_vec()
    }

    fn course_files(&self, suite: &Suite, folders: &[PathBuf]) -> Vec<PathBuf> {
        let found = F::runner(&Course { suite, folders });
        let mut files = found.map(|runner| runner.copied).unwrap_or_default();
        files.retain(|path| folders.iter().any(|folder| path.starts_with(folder)));
        files
    }

    fn recipe(&self, setup: &Setup<'_>) -> Result<Recipe, ToolchainError> {
        setup.require_posix(self.name())?;
        let course = Course {
            suite: setup.suite,
            folders: &setup.course_folders,
        };
        F::runner(&course)?.compile(setup, F::LANGUAGES[0])
    }

    fn lay_out(&self, suite: &Suite, build: &mut TestBuild) {
        layout::lay_out::<F>(suite, build);
    }

    fn parts(&self, suite: &Suite, path: &str, text: &str) -> Vec<Part> {
        if F::is_own_file(path) || !(includes::is_compiled(path) || is_header(path)) {
            return Vec::new();
        }
        let file = SuiteFile::read(path, text);
        let parts_of = |item: &Item<'_>| match F::parts_of(suite, &file, item) {
            parts if parts.is_empty() => Vec::from_iter(helper(item)),
            parts => parts,
        };
        file.items.iter().flat_map(parts_of).collect()
    }

    fn errors(&self, output: &str, sources: &Sources, recipe: &Recipe) -> Vec<Diagnostic> {
        errors::errors(output, sources, recipe)
    }

    fn mend(&self, build: &mut TestBuild, errors: &[Diagnostic]) -> bool {
        errors::define_missing_functions(&mut build.sources, errors)
    }

    fn event(&self, line: &str, secret: &str) -> Option<Event> {
        let mut event = events::parse(line, secret)?;
        match &mut event {
            Event::End(report) if report.status == Status::Failed => F::read_values(report),
            Event::End(report) if report.status == Status::Undefined => {
                if let Some(class) = report.message.strip_prefix(errors::VIRTUAL_TABLE) {
                    report.message = format!("virtual {class}::…");
                }
            }
            _ => {}
        }
        Some(event)
    }
}

/// Nothing for what runs or checks without being called, since tests could pass without it.
fn helper(item: &Item<'_>) -> Option<Part> {
    let name = item.name();
    let is_unasked = match item.class {
        Some(class) => {
            item.kind != ItemKind::Function
                || item.has("override")
                || item.has("virtual")
                || name == class
                || name.starts_with("SetUp")
                || name.starts_with("TearDown")
        }
        None => {
            let is_check = name.to_lowercase().contains("assert");
            item.is_main() || is_check && item.kind == ItemKind::Declaration
        }
    };
    (!is_unasked).then(|| Part {
        kind: PartKind::Helper,
        name: name.to_owned(),
        range: item.range.clone(),
    })
}
