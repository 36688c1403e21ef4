//! The steps that build the student's crate, and then each file of tests against it, as cargo would.

use super::manifest::{self, Manifest};
use super::source;
use crate::framework::chain;
use crate::framework::interface::TestBuild;
use crate::framework::suite::Suite;
use crate::framework::values::Side;
use crate::language::paths::{base_name, ending, folder, module_name, way_up};
use crate::language::{BuildStep, Sources};
use crate::model::Recipe;
use std::collections::BTreeSet;

/// The only crates that may use rustc's unstable hook for a test runner. The student's is not one.
pub const RUNNER_CRATE: &str = "judge_runner";
pub const TESTS_CRATE: &str = "judge_tests";
/// Carries the name in the instructor's Cargo.toml from `recipe` to `lay_out`.
pub const NAME_FLAG: &str = "--crate-name=";
/// That of the built-in recipe, which says nothing about the tests.
const PLACEHOLDER_NAME: &str = "program";

/// The files at which a crate of tests starts: not those that are another's modules.
pub fn roots(suite: &Suite) -> Vec<&String> {
    let sources = Vec::from_iter(suite.files.keys().filter(|path| ending(path) == "rs"));
    let modules_of = |path: &String| {
        let text = suite.text(path);
        let declared = source::outer_modules(&source::parse(&text));
        let is_declared = |other: &&String| {
            *other != path
                && other.starts_with(folder(path))
                && declared.contains(&&*module_name(other, "mod"))
        };
        Vec::from_iter(sources.iter().copied().filter(is_declared))
    };
    let modules = Vec::from_iter(sources.iter().map(|path| modules_of(path)));
    let is_root = |(path, own): &(&&String, &Vec<&String>)| {
        let has_tests = own
            .iter()
            .chain([*path])
            .any(|it| suite.test_files.contains(it));
        has_tests && !modules.iter().flatten().any(|module| module == *path)
    };
    sources
        .iter()
        .zip(&modules)
        .filter(is_root)
        .map(|(path, _)| *path)
        .collect()
}

/// What the names of a file's tests start with.
pub fn prefix(suite: &Suite, path: &str) -> String {
    let roots = roots(suite);
    let own = |path: &str, index| format!("{}::", module_name(path, index));
    match roots.iter().find(|root| path.starts_with(folder(root))) {
        Some(root) if !roots.iter().any(|it| *it == path) => own(root, "main") + &own(path, "mod"),
        _ => own(path, "main"),
    }
}

/// The crates that the tests name, the likeliest to be the student's first.
fn named_crates(suite: &Suite) -> Vec<String> {
    let mut names = Vec::new();
    for path in suite.files.keys().filter(|path| ending(path) == "rs") {
        names.extend(
            source::crates(&source::parse(&suite.text(path)))
                .into_iter()
                .map(str::to_owned),
        );
    }
    let is_file = |name: &String| {
        suite
            .files
            .keys()
            .any(|it| module_name(it, "mod").replace('-', "_") == *name)
    };
    names.sort_by_key(|name| !is_file(name));
    names
}

pub fn lay_out(suite: &Suite, build: &mut TestBuild) {
    let TestBuild {
        sources, recipe, ..
    } = build;
    let manifest = Manifest::parse(&sources.text(manifest::FILE)).unwrap_or_default();
    let root = crate_root(sources, &manifest);
    let own_files = BTreeSet::from_iter(sources.files.keys().cloned());
    let plan = Plan::new(suite, recipe, &manifest);
    for (path, bytes) in &suite.files {
        sources.add_foreign(path, bytes.clone());
    }
    let is_binary = base_name(&root) != "lib.rs"
        && source::parse(&sources.text(&root)).has_tokens(&["fn", "main"]);
    let roots = roots(suite);
    let is_inner = |path: &str| {
        is_binary
            || source::crates(&source::parse(&suite.text(path))).is_empty()
                && suite.text(path).contains("super::")
    };
    let has_inner = roots.iter().any(|path| is_inner(path));
    let library = plan.library(&root, own_files, has_inner);
    let mut steps = vec![library.clone()];
    if has_inner {
        make_room_for_tests(sources, &root, &plan.name);
    }
    for (index, path) in roots.iter().enumerate() {
        let mut flags = vec![
            format!("--extern={}={}", plan.name, library.product),
            (*path).clone(),
        ];
        if is_inner(path) {
            add_as_module(sources, &root, path, index);
            flags = vec![format!("--cfg={TESTS_CRATE}_{index}"), root.clone()];
        }
        let edition = if is_inner(path) {
            &plan.own_edition
        } else {
            &plan.test_edition
        };
        let reads = sources.files.keys().chain([&library.product]).cloned();
        steps.push(plan.tests(index, edition, flags, reads.collect()));
    }
    sources.steps = steps;
    let prefixes = Vec::from_iter(roots.iter().map(|path| prefix(suite, path)));
    recipe
        .env
        .insert("JUDGE_PREFIXES".into(), prefixes.join("\n"));
    chain::announce(recipe, suite, roots.len());
    describe_tests(recipe, suite, &plan.name);
}

fn crate_root(sources: &Sources, manifest: &Manifest) -> String {
    let named = |name: &str| {
        let paths = sources.files.keys().filter(|path| base_name(path) == name);
        paths.min_by_key(|path| path.len()).cloned()
    };
    let stated = manifest
        .library_path
        .clone()
        .filter(|it| sources.files.contains_key(it));
    let found = stated
        .or_else(|| named("lib.rs"))
        .or_else(|| named("main.rs"));
    found.unwrap_or_else(|| sources.main.clone())
}

/// Inside the crate, tests see what is private too. The student's own tests are turned off.
fn make_room_for_tests(sources: &mut Sources, root: &str, name: &str) {
    let own = Vec::from_iter(
        sources
            .own()
            .map(|(path, text)| (path.clone(), text.into_owned())),
    );
    for (path, text) in own.into_iter().filter(|(path, _)| ending(path) == "rs") {
        let mut text = text
            .replace("#[cfg(test)]", "#[cfg(any())]")
            .replace("#[test]", "#[cfg(any())]");
        if path == root {
            text += &format!("\n#[cfg(test)] extern crate self as {name};\n");
        }
        sources.files.insert(path, text.into());
    }
}

fn add_as_module(sources: &mut Sources, root: &str, path: &str, index: usize) {
    let way = way_up(root) + path;
    let module = format!("#[cfg({TESTS_CRATE}_{index})] #[path = {way:?}] mod {TESTS_CRATE};\n");
    for (file, more) in [(root, module.as_str()), (path, "\nuse super::*;\n")] {
        sources
            .files
            .entry(file.to_owned())
            .or_default()
            .extend(more.bytes());
    }
}

/// What the runner cannot tell from a panic, and the variables that cargo sets.
fn describe_tests(recipe: &mut Recipe, suite: &Suite, name: &str) {
    let sources = Vec::from_iter(
        suite
            .files
            .keys()
            .filter(|path| ending(path) == "rs")
            .cloned(),
    );
    let (mut left, mut right) = (String::new(), String::new());
    for path in &sources {
        for (line, side) in source::expected_sides(&source::parse(&suite.text(path))) {
            let lines = if side == Side::Left {
                &mut left
            } else {
                &mut right
            };
            // The system limits the length of a variable.
            if lines.len() < 100_000 {
                *lines += &format!("{path}:{line}\n");
            }
        }
    }
    let variables = [
        ("JUDGE_EXPECTED_LEFT", left),
        ("JUDGE_EXPECTED_RIGHT", right),
        ("JUDGE_TEST_FILES", sources.join("\n")),
        ("CARGO_MANIFEST_DIR", ".".to_owned()),
        ("CARGO_PKG_NAME", name.to_owned()),
    ];
    recipe
        .env
        .extend(variables.map(|(name, value)| (name.to_owned(), value)));
}

struct Plan {
    compiler: String,
    /// The course's, without those that each step sets for itself.
    flags: Vec<String>,
    name: String,
    own_edition: String,
    test_edition: String,
}

impl Plan {
    fn new(suite: &Suite, recipe: &Recipe, manifest: &Manifest) -> Self {
        let (mut flags, mut edition, mut stated_name) = (Vec::new(), "2021".to_owned(), None);
        let mut words = recipe.build.iter().skip(1);
        while let Some(word) = words.next() {
            if let Some(name) = word.strip_prefix(NAME_FLAG) {
                stated_name = Some(name.to_owned()).filter(|name| name != PLACEHOLDER_NAME);
            } else if let Some(year) = word.strip_prefix("--edition") {
                let year = year
                    .strip_prefix('=')
                    .or_else(|| words.next().map(String::as_str));
                edition = year.unwrap_or_default().to_owned();
            } else if word == "-o" || word == "--crate-name" {
                words.next();
            } else if !word.starts_with('{') && !word.starts_with("-Cstrip") {
                flags.push(word.clone());
            }
        }
        // The student's features must not decide which tests there are, unless the course names none.
        if stated_name.is_none() {
            flags.extend(manifest.feature_flags());
        }
        let mut named = named_crates(suite);
        named.retain(|name| {
            !flags
                .iter()
                .any(|it| it.starts_with(&format!("--extern={name}=")))
        });
        let own_name = manifest
            .library_name
            .clone()
            .filter(|name| named.contains(name));
        let own_edition = manifest.edition.clone().unwrap_or_else(|| edition.clone());
        Self {
            compiler: recipe.build[0].clone(),
            flags,
            test_edition: if stated_name.is_some() {
                edition
            } else {
                edition.max(own_edition.clone())
            },
            name: stated_name
                .or(own_name)
                .or(named.into_iter().next())
                .unwrap_or_else(|| "submission".into()),
            own_edition,
        }
    }

    fn command(&self, edition: &str, more: &[&str]) -> Vec<String> {
        let own = [
            format!("--edition={edition}"),
            "-Cdebuginfo=line-tables-only".to_owned(),
        ];
        let more = more.iter().map(|word| (*word).to_owned());
        [self.compiler.clone()]
            .into_iter()
            .chain(self.flags.clone())
            .chain(own)
            .chain(more)
            .collect()
    }

    fn library(&self, root: &str, reads: BTreeSet<String>, has_inner_tests: bool) -> BuildStep {
        let (product, name) = (
            format!("lib{}.rlib", self.name),
            format!("{NAME_FLAG}{}", self.name),
        );
        let root = if root.starts_with(['-', '@']) {
            format!("./{root}")
        } else {
            root.to_owned()
        };
        let mut command = self.command(
            &self.own_edition,
            &["--crate-type=rlib", &name, &root, "-o", &product],
        );
        command.retain(|word| !word.contains(RUNNER_CRATE));
        // What only `main` or the tests call is not dead.
        command.extend(has_inner_tests.then(|| "-Adead_code".to_owned()));
        BuildStep {
            command,
            reads,
            product,
            ..BuildStep::default()
        }
    }

    fn tests(
        &self,
        index: usize,
        edition: &str,
        flags: Vec<String>,
        reads: BTreeSet<String>,
    ) -> BuildStep {
        let product = chain::program_name(index);
        let words = [
            "--test",
            "--cap-lints=allow",
            "-Copt-level=0",
            &format!("{NAME_FLAG}{TESTS_CRATE}"),
            "-Zcrate-attr=feature(custom_test_frameworks)",
            &format!("-Zcrate-attr=test_runner({RUNNER_CRATE}::run)"),
            "-o",
            &product,
        ];
        let mut command = [self.command(edition, &words), flags].concat();
        command.retain(|word| word != "-O");
        BuildStep {
            command,
            reads,
            product,
            is_program: true,
            refuses_own_warnings: false,
        }
    }
}
