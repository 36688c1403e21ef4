//! The tests that `cargo test` runs from `tests/`. They are built by rustc, offline.

mod crates;
mod layout;
mod manifest;
mod source;

use super::blanking::blank;
use super::events::{self, Event};
use super::interface::{Framework, Part, TestBuild};
use super::setup::Setup;
use super::suite::Suite;
use super::values::Comparison;
use crate::course::built_in_recipes;
use crate::language::diagnostic::Diagnostic;
use crate::language::paths::{base_name, ending, folder};
use crate::model::{Files, Recipe};
use crate::toolchain::ToolchainError;
use crate::{disk, text};
use layout::{NAME_FLAG, RUNNER_CRATE, TESTS_CRATE};
use manifest::Manifest;
use std::path::{Path, PathBuf};

pub struct Cargo;

impl Framework for Cargo {
    fn name(&self) -> &'static str {
        "cargo"
    }

    fn languages(&self) -> &'static [&'static str] {
        &["rust"]
    }

    fn recognises(&self, path: &str, text: &str) -> bool {
        let is_test = |line: &str| line.contains("#[test]") && !line.trim_start().starts_with("//");
        ending(path) == "rs" && text.lines().any(is_test)
    }

    /// A file of the crate itself stays, whatever tests it has.
    fn leaves_out(&self, path: &str, _text: &str) -> bool {
        let mut folders = folder(path).rsplit('/').skip(1).take(2);
        let is_outside = folders.any(|it| ["tests", "benches", "examples"].contains(&it));
        let is_of_crate =
            folder(path).split('/').any(|it| it == "src") || base_name(path) == "lib.rs";
        ending(path) == "rs" && !is_of_crate && (is_outside || base_name(path) == "build.rs")
    }

    fn course_files(&self, suite: &Suite, course_folders: &[PathBuf]) -> Vec<PathBuf> {
        let path = manifest_path(suite, course_folders);
        let both = [path.with_file_name(manifest::LOCK_FILE), path];
        both.into_iter().filter(|path| path.is_file()).collect()
    }

    fn recipe(&self, setup: &Setup<'_>) -> Result<Recipe, ToolchainError> {
        setup.require_posix(self.name())?;
        let mut recipe = setup.recipe.clone();
        if !recipe
            .build
            .first()
            .is_some_and(|tool| tool.contains("rustc"))
        {
            recipe.build = built_in_recipes().remove("rust").unwrap_or_default().build;
        }
        recipe.project = None;
        recipe.run = vec!["{program}".to_owned(), "{stack_kib}".to_owned()];
        recipe.extra_threads += 1;
        recipe.env.insert(
            "RUSTC_BOOTSTRAP".into(),
            format!("{RUNNER_CRATE},{TESTS_CRATE}"),
        );
        let path = manifest_path(setup.suite, &setup.course_folders);
        let manifest = read_manifest(&path)?;
        crates::add(setup, &manifest, &path, &mut recipe)?;
        let source = format!("{RUNNER_CRATE}.rs");
        let files = Files::from([(source.clone(), include_str!("runner.rs.in").into())]);
        let name = format!("{NAME_FLAG}{RUNNER_CRATE}");
        let command = [
            &recipe.build[0],
            "--edition=2021",
            "--crate-type=rlib",
            "-Copt-level=1",
            &name,
            &source,
        ];
        let shared = setup.shared_folder(&recipe, files, &command.map(String::from))?;
        let shared = shared.to_string_lossy().into_owned();
        for name in [RUNNER_CRATE, manifest::PRETTY_ASSERTIONS] {
            recipe
                .build
                .push(format!("--extern={name}={shared}/lib{RUNNER_CRATE}.rlib"));
        }
        recipe.readable.push(shared);
        recipe.build.extend(manifest.feature_flags());
        recipe
            .build
            .extend(manifest.edition.map(|it| format!("--edition={it}")));
        recipe
            .build
            .extend(manifest.library_name.map(|it| format!("{NAME_FLAG}{it}")));
        Ok(recipe)
    }

    fn lay_out(&self, suite: &Suite, build: &mut TestBuild) {
        layout::lay_out(suite, build);
    }

    fn parts(&self, suite: &Suite, path: &str, text: &str) -> Vec<Part> {
        source::parts(&source::parse(text), &layout::prefix(suite, path))
    }

    /// One name that is missing must not take the others of its `use` with it.
    fn mend(&self, build: &mut TestBuild, errors: &[Diagnostic]) -> bool {
        let without_import = |error: &Diagnostic| {
            let path = error.file.clone().filter(|_| error.in_foreign_file)?;
            let text = build.sources.text(&path);
            let line = text
                .split_inclusive('\n')
                .nth((error.line? as usize).checked_sub(1)?)?;
            let (column, _) = line
                .char_indices()
                .nth((error.column? as usize).checked_sub(1)?)?;
            let line_start: usize = text
                .split_inclusive('\n')
                .take(error.line? as usize - 1)
                .map(str::len)
                .sum();
            let import = source::import_at(&source::parse(&text), line_start + column)?;
            Some((blank(&text, [import]), path))
        };
        let Some((text, path)) = errors.iter().find_map(without_import) else {
            return false;
        };
        build.sources.add_foreign(&path, text);
        true
    }

    fn event(&self, line: &str, secret: &str) -> Option<Event> {
        let mut event = events::parse(line, secret)?;
        if let Event::End(report) = &mut event
            && let (Some(expected), Some(got)) = (report.expected.take(), report.got.take())
        {
            Comparison::new(&expected, &got).add_to(report);
        }
        Some(event)
    }
}

/// The one among the tests, or in the exercise's folder.
fn manifest_path(suite: &Suite, course_folders: &[PathBuf]) -> PathBuf {
    let mut paths = suite.files.keys();
    let listed = paths.find(|path| base_name(path) == manifest::FILE);
    course_folders[0].join(listed.map_or(manifest::FILE, String::as_str))
}

fn read_manifest(path: &Path) -> Result<Manifest, ToolchainError> {
    if !path.is_file() {
        return Ok(Manifest::default());
    }
    Manifest::parse(&text::decode(&disk::read(path)?).0).map_err(|error| {
        ToolchainError::Broken(format!("{} cannot be read: {error}", path.display()))
    })
}
