//! Sorting a project's files into tests, a solution, and what the course supplies to everyone.

use super::sorted::Sorted;
use super::{dependencies, dialect, exercism, test_files};
use crate::exchange::import::draft::Draft;
use crate::exchange::import::folder::says_hidden;
use crate::exchange::import::source::{base, file_stem, parent, split_ending};
use crate::exchange::import::statement;
use crate::exchange::stage::Languages;
use crate::exchange::toml_text::table;
use crate::exchange::tree::{self, Tree};
use crate::exchange::{Result, refuse, some_of};
use crate::language::{is_header, words};
use regex::Regex;
use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

pub const AUTOGRADER: &str = "run_autograder";
const SOLUTION_FOLDERS: [&str; 6] = [
    "solution",
    "solutions",
    "sol",
    "soluzione",
    "solucion",
    "reference",
];
/// Under these, a path says no more than a package or a module does.
const SOURCE_ROOTS: [&str; 3] = ["src/main/java/", "src/main/resources/", "src/"];

pub fn read(files: &Tree, languages: &Languages) -> Result<Draft> {
    let mut draft = Draft::default();
    let is_solution = |path: &str| solution_folder(path).is_some();
    let mut found = test_files::find(files, languages);
    if !found.keys().all(|path| is_solution(path)) {
        found.retain(|path, _| !is_solution(path));
    }
    let tested = BTreeSet::from_iter(found.values().flat_map(|it| it.languages()).copied());
    let framework = found.values().next().copied();
    let tests = BTreeSet::from_iter(found.into_keys());
    let test_side = test_files::with_companions(files, &tests);
    let mut rest = files.clone();
    rest.retain(|path, _| {
        !test_side.contains_key(path)
            && !test_files::is_generated(path)
            && !test_files::is_vendored(path)
    });
    let mut sorted = match exercism::Exercise::read(files)? {
        Some(exercise) => exercise.sort(files, &rest, languages, &mut draft)?,
        None => {
            statement::of_folder(files, &mut draft)?;
            let handed_in = handed_in(files)?;
            let is_tested = |name: &String| languages.of(name).is_none_or(|it| tested.contains(it));
            if let Some(name) = handed_in.iter().find(|name| !is_tested(name)) {
                refuse!(
                    "its tests are in another language than {name}, which they start as a program; write each run as a [[case]] with `args`, `stdin` and `stdout`"
                );
            }
            rest.retain(|path, _| is_tested(path));
            let sorted = sort(&rest, &test_side, handed_in, languages)?;
            if !sorted.solution.is_empty() && !files.keys().any(|path| is_solution(path)) {
                draft.notes.push(format!(
                    "took these for the solution; if they are starter code, replace them in reference/: {}",
                    some_of(&Vec::from_iter(sorted.solution.keys()))
                ));
            }
            sorted
        }
    };
    // Such as a `main` for the tests, or a benchmark.
    sorted.provided.retain(|path, blob| {
        let text = blob.read().unwrap_or_default();
        !framework.is_some_and(|it| it.leaves_out(path, &text))
    });
    add_tests(&tests, test_side, &mut draft);
    add_provided(sorted.provided, &mut draft);
    dependencies::add(files, &mut draft)?;
    dialect::add(files, &tested, &mut draft)?;
    dependencies::add_cargo_manifest(files, &sorted.solution, &mut draft)?;
    draft.solution = Some(sorted.solution).filter(|files| !files.is_empty());
    Ok(draft)
}

fn solution_folder(path: &str) -> Option<&str> {
    let (top, _) = path.split_once('/')?;
    Some(top).filter(|top| SOLUTION_FOLDERS.contains(&top.to_lowercase().as_str()))
}

/// The names of the files that a Gradescope autograder takes from a submission. It is read, and never run.
fn handed_in(files: &Tree) -> Result<BTreeSet<String>> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i)submission\w*[}"]*/(?:[\w.-]+/)*([\w-]+\.\w+)"#)
            .expect("the pattern is fixed")
    });
    let script = files.get(AUTOGRADER).map(|blob| blob.read()).transpose()?;
    let script = script.unwrap_or_default();
    let commands = script
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'));
    let names = commands.flat_map(|command| NAME.captures_iter(command));
    Ok(names.map(|name| name[1].to_owned()).collect())
}

/// Nothing is provided unless it is known which files are the student's: a solution that was laid
/// over every submission would give everyone full marks.
fn sort(
    rest: &Tree,
    tests: &Tree,
    mut own_names: BTreeSet<String>,
    languages: &Languages,
) -> Result<Sorted> {
    let is_code = |path: &str| languages.of(path).is_some() || is_header(path);
    let folder = rest
        .keys()
        .filter(|path| is_code(path))
        .find_map(|path| solution_folder(path));
    let mut solution = folder.map_or_else(Tree::new, |folder| tree::under(rest, folder));
    own_names.extend(solution.keys().map(|path| base(path).to_owned()));
    let mut others = rest.clone();
    others.retain(|path, _| solution_folder(path).is_none());
    if own_names.is_empty() {
        let is_part =
            |path: &str| is_code(path) || path == "Cargo.toml" || path.starts_with("src/");
        (solution, others) = others.into_iter().partition(|(path, _)| is_part(path));
        solution.retain(|_, blob| !blob.read().is_ok_and(|text| runs_the_tests(&text)));
    }
    for name in own_names.iter().filter(|_| folder.is_none()) {
        let copies = others.iter().filter(|(path, _)| base(path) == name);
        let nearest = copies.min_by_key(|(path, _)| path.matches('/').count());
        solution.extend(nearest.map(|(path, blob)| (path.clone(), blob.clone())));
    }
    others.retain(|path, _| !own_names.contains(base(path)));
    let provided = used_by(tests.values().chain(solution.values()), others, is_code)?;
    Ok(Sorted { solution, provided })
}

/// An autograder's own script, whose job the judge does.
fn runs_the_tests(text: &str) -> bool {
    ["/autograder/", "JSONTestRunner", "TestLoader"]
        .iter()
        .any(|sign| text.contains(sign))
}

/// Those of `others` that these files name, or that those name in turn.
fn used_by<'a>(
    users: impl Iterator<Item = &'a tree::Blob>,
    mut others: Tree,
    is_code: impl Fn(&str) -> bool,
) -> Result<Tree> {
    let mut texts = users
        .map(|blob| blob.read())
        .collect::<std::io::Result<Vec<_>>>()?;
    let mut used = Tree::new();
    while let Some(text) = texts.pop() {
        let named: HashSet<&str> = words(&text).collect();
        let is_named = |path: &str| match is_code(path) {
            true => named.contains(split_ending(base(path)).0),
            false => {
                words(base(path)).all(|word| named.contains(word)) && text.contains(base(path))
            }
        };
        for (path, blob) in others.extract_if(.., |path, _| is_named(path)) {
            if is_code(&path) {
                texts.push(blob.read()?);
            }
            used.insert(path, blob);
        }
    }
    Ok(used)
}

/// They keep their paths from each other, by which they may include each other.
fn add_tests(tests: &BTreeSet<&str>, files: Tree, draft: &mut Draft) {
    // Beside exercise.toml, all the exercise's files would count as their companions.
    let is_at_top = files.keys().any(|path| parent(path).is_empty());
    let prefix = if is_at_top { "tests/" } else { "" };
    let listed = tests
        .iter()
        .map(|path| test_files::test_folder(path).unwrap_or(path));
    let setup = files
        .keys()
        .filter(|path| base(path) == "conftest.py" && test_files::test_folder(path).is_none());
    let listed = BTreeSet::from_iter(listed.chain(setup.map(String::as_str)));
    let listed = Vec::from_iter(listed.iter().map(|path| format!("{prefix}{path}")));
    draft.keys.insert("unit_tests".into(), listed.into());
    draft.files.extend(
        files
            .into_iter()
            .map(|(path, blob)| (format!("{prefix}{path}"), blob)),
    );
}

/// Not for Classroom, whose students have the whole repository.
pub fn hide_secret_tests(files: &Tree, languages: &Languages, draft: &mut Draft) {
    let is_secret = |path: &&str| {
        parent(path)
            .split('/')
            .chain([file_stem(path)])
            .any(says_hidden)
    };
    let tests = test_files::find(files, languages).into_keys();
    let hidden = Vec::from_iter(tests.filter(is_secret).map(file_stem));
    if !hidden.is_empty() {
        draft.notes.push(format!(
            "hid the tests of {}, for the name",
            some_of(&hidden)
        ));
        let group = table! { "name" => "hidden", "tests" => hidden, "hidden" => true };
        draft.keys.insert("group".into(), vec![group].into());
    }
}

fn add_provided(files: Tree, draft: &mut Draft) {
    let short = |path: &str| {
        let inner = SOURCE_ROOTS.iter().find_map(|root| path.strip_prefix(root));
        inner.unwrap_or(path).to_owned()
    };
    let files: Tree = files
        .into_iter()
        .map(|(path, blob)| (short(&path), blob))
        .collect();
    let names = Vec::from_iter(files.keys().cloned());
    if !names.is_empty() {
        draft.notes.push(format!(
            "these are laid over every submission, and students get them in a pack, so check that none gives the answer away: {}",
            some_of(&names)
        ));
        draft.keys.insert("provide".into(), names.into());
        draft.files.extend(tree::within("provided", files));
    }
}
