//! Laying the tests over a submission, and the steps that build them together.

use super::flags::{Flags, is_linked_file};
use super::includes::{Includes, is_compiled};
use super::interface::{CFramework, SuiteFile};
use super::own_tests;
use super::programs::programs;
use super::runner::TESTS_HEADER;
use crate::framework::chain;
use crate::framework::interface::TestBuild;
use crate::framework::suite::Suite;
use crate::language::paths::{ending, folder};
use crate::language::{self, BuildStep, Sources, edited, is_header};
use crate::model::Recipe;
use regex::Regex;
use std::collections::BTreeSet;
use std::mem;
use std::sync::LazyLock;

pub fn lay_out<F: CFramework>(suite: &Suite, build: &mut TestBuild) {
    let TestBuild {
        sources,
        recipe,
        working_files,
    } = build;
    working_files.retain(|path, _| !F::is_own_file(path));
    // The student's were left out before, but the course may provide some.
    sources.files.retain(|path, bytes| {
        !F::is_own_file(path)
            && !own_tests::is_only_for_tests::<F>(path, &String::from_utf8_lossy(bytes))
    });
    own_tests::take_out::<F>(sources);
    set_main_aside(sources, recipe);
    let submitted = Vec::from_iter(sources.files.keys().filter(|it| is_compiled(it)).cloned());
    let paths = suite.files.keys();
    for path in paths.filter(|path| suite.test_files.contains(path) || !F::is_own_file(path)) {
        if is_compiled(path) || is_header(path) {
            let text = suite.text(path);
            let edits = F::adapt(suite, &SuiteFile::read(path, &text));
            sources.add_foreign(path, edited(&text, edits));
        } else {
            sources.add_foreign(path, suite.files[path].clone());
        }
    }
    let includes = Includes::resolve::<F>(sources);
    let included = includes.reached_from(suite.files.keys());
    let is_part = |path: &&String| {
        is_compiled(path) && sources.files.contains_key(*path) && !included.contains(*path)
    };
    let texts = Vec::from_iter(
        suite
            .files
            .keys()
            .filter(is_part)
            .map(|it| (it, sources.text(it))),
    );
    let files = Vec::from_iter(texts.iter().map(|(path, text)| SuiteFile::read(path, text)));
    let (tests, mut helpers): (Vec<_>, Vec<_>) = files
        .iter()
        .partition(|file| suite.test_files.iter().any(|it| it == file.path));
    helpers.retain(|file| !file.items.is_empty());
    let programs = programs(&tests, &helpers);
    let plan = Plan {
        suite,
        sources,
        includes,
        flags: Flags::of(recipe),
    };
    let steps = plan.steps(&submitted, &programs);
    sources.steps = steps;
    // What is left is the course's own command, by which `forbid` reads the student's files.
    recipe
        .build
        .retain(|word| !(is_linked_file(word) && std::path::Path::new(word).is_absolute()));
    chain::announce(recipe, suite, programs.len());
}

/// Also that of a file that the course provides.
fn set_main_aside(sources: &mut Sources, recipe: &Recipe) {
    static RENAMED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^(?:int|void)\s+main_[0-9a-f]{6}\b").expect("a fixed pattern")
    });
    let foreign = mem::take(&mut sources.foreign);
    language::of(recipe).set_main_aside(sources, recipe);
    sources.foreign = foreign;
    // Only `main` is spared the warning about a function that no header declares.
    if recipe
        .build
        .iter()
        .any(|flag| flag.starts_with("-Wmissing-"))
    {
        for path in sources.compiled.clone() {
            let text = sources.text(&path);
            let text = RENAMED
                .replace_all(&text, "__attribute__((unused)) static $0")
                .into_owned();
            sources.files.insert(path, text.into());
        }
    }
}

struct Plan<'a> {
    suite: &'a Suite,
    sources: &'a Sources,
    includes: Includes,
    flags: Flags,
}

fn object_of(path: &str) -> String {
    format!("{path}.o")
}

fn words<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(String::from).into()
}

impl Plan<'_> {
    /// The student's files come first, so that an error there is reported as theirs.
    fn steps(&self, submitted: &[String], programs: &[Vec<String>]) -> Vec<BuildStep> {
        let with_submitted = |program: &Vec<String>| {
            let included = self.includes.reached_from(program.iter().chain(submitted));
            let linked = submitted.iter().filter(|path| !included.contains(*path));
            Vec::from_iter(linked.chain(program).cloned())
        };
        let programs = Vec::from_iter(programs.iter().map(with_submitted));
        let compiled = BTreeSet::from_iter(programs.iter().flatten());
        let (own, tests): (Vec<&String>, Vec<&String>) = compiled
            .into_iter()
            .partition(|path| submitted.contains(path));
        let compiling = own
            .into_iter()
            .chain(tests)
            .map(|path| self.compiling(path));
        let linking = programs
            .iter()
            .enumerate()
            .map(|(at, files)| self.linking(at, files));
        compiling.chain(linking).collect()
    }

    fn compiling(&self, path: &String) -> BuildStep {
        let (files, is_test) = (&self.sources.files, self.suite.files.contains_key(path));
        let is_own = !self.sources.foreign.contains(path);
        let mut flags = match is_own {
            true => self.flags.compiling.clone(),
            false => self.flags.lenient(),
        };
        if self.is_c_among_cpp(path) {
            flags.retain(|flag| !flag.contains("++"));
            flags.push("-xc".to_owned());
        }
        if is_test {
            flags.extend(words(["-include", TESTS_HEADER]));
            flags.extend(
                self.suite
                    .runs_disabled
                    .then(|| "-DEXERCISM_RUN_ALL_TESTS".to_owned()),
            );
        }
        let headers = Vec::from_iter(files.keys().filter(|path| is_header(path)));
        let folders = BTreeSet::from_iter(headers.iter().map(|path| folder(path)));
        flags.extend(folders.iter().map(|folder| format!("-idirafter./{folder}")));
        let mut reads = self.includes.reached_from([path]);
        // An error in the student's files must not be able to quote a test.
        reads.retain(|read| is_test || !self.suite.test_files.contains(read));
        reads.extend(headers.into_iter().chain([path]).cloned());
        let (source, product) = (format!("./{path}"), object_of(path));
        let source = if path.starts_with(['-', '@']) {
            &source
        } else {
            path
        };
        let rest = words(["-iquote.", "-c", source, "-o", &format!("./{product}")]);
        BuildStep {
            command: [vec![self.flags.compiler.clone()], flags, rest].concat(),
            reads,
            product,
            is_program: false,
            refuses_own_warnings: !is_own && self.flags.compiling.iter().any(|it| it == "-Werror"),
        }
    }

    /// g++ takes a `.c` file for C++, but tests that say `extern "C"` need it to be C.
    fn is_c_among_cpp(&self, path: &str) -> bool {
        let says_so = |bytes: &Vec<u8>| memchr::memmem::find(bytes, b"extern \"C\"").is_some();
        ending(path) == "c"
            && self.suite.test_files.iter().all(|test| ending(test) != "c")
            && self.sources.files.values().any(says_so)
    }

    fn linking(&self, index: usize, files: &[String]) -> BuildStep {
        let objects = Vec::from_iter(files.iter().map(|path| object_of(path)));
        // The runner is first, so that it starts before the submission's static initialisers.
        let (runner, libraries): (Vec<String>, Vec<String>) = self
            .flags
            .linking
            .iter()
            .cloned()
            .partition(|word| ending(word) == "o");
        let product = chain::program_name(index);
        let command = [
            vec![self.flags.compiler.clone()],
            self.flags.lenient(),
            runner,
            objects.iter().map(|object| format!("./{object}")).collect(),
            libraries,
            words(["-pthread", "-ldl", "-o", &product]),
        ];
        BuildStep {
            command: command.concat(),
            reads: objects
                .into_iter()
                .chain(self.flags.linking.clone())
                .collect(),
            product,
            is_program: true,
            refuses_own_warnings: false,
        }
    }
}
