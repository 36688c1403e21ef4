//! A folder of input and output files, under any of the usual namings.

use super::draft::{Case, DataFiles, Draft, Group, add_working_files};
use super::source::{self, base, parent, split_ending};
use super::statement;
use crate::exchange::stage::Languages;
use crate::exchange::tree::{self, Blob, Tree};
use crate::exchange::{Result, some_of};
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    Args,
    /// Wins over an `Output`, which beside it is what some program printed.
    Expected,
    Output,
}

const SOLUTION_NAMES: [&str; 7] = [
    "solution",
    "sol",
    "soluzione",
    "solucion",
    "reference",
    "model",
    "answer",
];

fn role(word: &str) -> Option<Role> {
    match word.to_lowercase().replace(['-', '_', '.'], "").as_str() {
        "in" | "inp" | "input" | "inputs" | "stdin" => Some(Role::Input),
        "args" | "arguments" => Some(Role::Args),
        "expected" | "expectedoutput" | "exp" | "ans" | "answer" | "answers" => {
            Some(Role::Expected)
        }
        "out" | "output" | "outputs" | "stdout" => Some(Role::Output),
        _ => None,
    }
}

/// Whether a folder of this name holds cases of the exercise above it, and is not one itself.
fn is_part_of_exercise(name: &str) -> bool {
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i)^((tests?|cases?|test[-_ ]?(cases?|data)|samples?|examples?)[-_ ]?\d*|data|io|public|visible)$";
        Regex::new(pattern).expect("the pattern is fixed")
    });
    PART.is_match(name) || role(name).is_some() || says_hidden(name)
}

/// For a folder or a case named `secret`, `hidden-2`, `private_tests` or the like.
pub fn says_hidden(name: &str) -> bool {
    static HIDDEN: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r"(?i)^(tests?[-_ ]?)?(secret|hidden|private)([-_ ]?(tests?|cases?))?[-_ .]?\d*$";
        Regex::new(pattern).expect("the pattern is fixed")
    });
    HIDDEN.is_match(name)
}

/// The case that a file belongs to, and as what.
fn classify(path: &str, files: &Tree) -> Option<(String, Role)> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)expected[-_.]?output|\p{L}+").expect("the pattern is fixed")
    });
    let (name, folder) = (base(path), parent(path));
    let (stem, ending) = split_ending(name);
    let by_ending = role(&ending).or(["a", "ok", "sol"]
        .contains(&ending.as_str())
        .then_some(Role::Expected));
    let is_plain = ["txt", "dat", "text"].contains(&ending.as_str());
    let folder_role = role(base(folder));
    let (key, found) = if let Some(found) = by_ending {
        (stem.to_owned(), found)
    } else if is_plain || ending.chars().all(|c| c.is_ascii_digit()) {
        let stem = if is_plain { stem } else { name };
        let words: Vec<_> = WORD
            .find_iter(stem)
            .filter_map(|word| Some((word.range(), role(word.as_str())?)))
            .collect();
        // In `input-out-of-range` the first word tells, and in `out-of-range.in.txt` the last.
        let rank = |(place, _): &&(std::ops::Range<usize>, Role)| {
            (place.len() <= 3, place.end < stem.len(), place.start)
        };
        match words.iter().min_by_key(rank) {
            Some((place, found))
                if folder_role.is_none()
                    || place.len() > 3
                    || !stem[place.end..].contains(char::is_alphabetic) =>
            {
                let parts = [&stem[..place.start], &stem[place.end..]]
                    .map(|part| part.trim_matches(['-', '_', '.', ' ']));
                (parts.join("-").trim_matches('-').to_owned(), *found)
            }
            _ => (
                stem.to_owned(),
                folder_role.or(files
                    .contains_key(&format!("{path}.a"))
                    .then_some(Role::Input))?,
            ),
        }
    } else {
        return None;
    };
    let folder = if folder_role.is_some() {
        parent(folder)
    } else {
        folder
    };
    Some((
        format!("{folder}/{key}").trim_matches('/').to_owned(),
        found,
    ))
}

type FilesByCase<'a> = BTreeMap<String, BTreeMap<Role, Vec<&'a str>>>;

/// The files of each case. A lone `a.out` or `output.txt` makes none.
fn find(files: &Tree) -> FilesByCase<'_> {
    let mut found = FilesByCase::new();
    for path in files.keys() {
        if let Some((key, role)) = classify(path, files) {
            found
                .entry(key)
                .or_default()
                .entry(role)
                .or_default()
                .push(path);
        }
    }
    found.retain(|_, roles| {
        roles.len() > 1
            || roles.contains_key(&Role::Input)
            || roles
                .values()
                .flatten()
                .any(|path| path.to_lowercase().contains("expected"))
    });
    found
}

/// The folders that are exercises, judging by the cases in them that have an answer.
pub fn roots(files: &Tree) -> BTreeSet<&str> {
    let mut roots = BTreeSet::new();
    for (key, roles) in find(files) {
        let answers = roles.range(Role::Expected..).flat_map(|(_, paths)| paths);
        for mut folder in answers.map(|path| parent(path)) {
            // `1/input.txt` is a case that has a folder to itself.
            let is_numbered = base(folder).chars().all(|c| c.is_ascii_digit());
            if folder == key && (is_numbered || base(parent(folder)) == "test_data") {
                folder = parent(folder);
            }
            while is_part_of_exercise(base(folder)) {
                folder = parent(folder);
            }
            roots.insert(folder);
        }
    }
    roots
}

pub fn read(files: &Tree, languages: &Languages) -> Result<Draft> {
    let mut draft = Draft {
        solution: solution(files, languages),
        ..Draft::default()
    };
    let mut found: Vec<_> = find(files).into_iter().collect();
    found.sort_by_cached_key(|(key, _)| crate::course::natural_key(key));
    let shared = shared_folder(found.iter().map(|(key, _)| key.as_str())).len();
    let mut used: BTreeSet<String> = statement::of_folder(files, &mut draft)?;
    used.extend(super::folder_driver::add(files, languages, &mut draft)?);
    let mut unanswered = Vec::new();
    for (key, roles) in &found {
        let first = |role| {
            roles
                .get(&role)
                .and_then(|paths: &Vec<&str>| paths.first().copied())
        };
        let (input, args, answer) = (
            first(Role::Input),
            first(Role::Args),
            first(Role::Expected).or(first(Role::Output)),
        );
        used.extend(
            [input, args, answer]
                .into_iter()
                .flatten()
                .map(str::to_owned),
        );
        if answer.is_none() {
            unanswered.extend(input.or(args));
            continue;
        }
        let extras = super::folder_gradescope::read(key, files)?;
        used.extend(extras.used);
        let mut keys = extras.keys;
        if let Some(path) = args {
            let Some(args) = shlex::split(&files[path].read()?) else {
                draft.notes.push(format!(
                    "left out the case of {path}: it has an unclosed quote"
                ));
                continue;
            };
            used.extend(add_named_working_files(
                &args,
                files,
                None,
                &mut keys,
                &mut draft.files,
            ));
            keys.insert("args".into(), args.into());
        }
        let blob = |path: &str| files[path].clone();
        draft.cases.push(Case {
            label: key[shared..].to_owned(),
            hidden: extras.is_hidden || key.split('/').any(says_hidden),
            data: Some(DataFiles {
                input: input.map_or(Blob::text(""), blob),
                answer: answer.map(blob),
            }),
            keys,
            ..Case::default()
        });
    }
    group_hidden(&mut draft);
    if !unanswered.is_empty() {
        draft.notes.push(format!(
            "left out inputs that have no expected output: {}",
            some_of(&unanswered)
        ));
    }
    let is_solution = |blob: &Blob| {
        draft
            .solution
            .iter()
            .flat_map(Tree::values)
            .any(|part| part == blob)
    };
    let unused: Vec<&String> = files
        .iter()
        .filter(|(path, blob)| !used.contains(*path) && !is_solution(blob))
        .map(|(path, _)| path)
        .collect();
    if !unused.is_empty() {
        draft.notes.push(format!(
            "left out files that are no case, statement or solution: {}",
            some_of(&unused)
        ));
    }
    Ok(draft)
}

/// The folder, with its `/`, that all the cases are in, and that their names can do without.
fn shared_folder<'a>(mut keys: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let first = keys.next().unwrap_or_default();
    let mut folders = first.rmatch_indices('/').map(|(end, _)| &first[..=end]);
    folders
        .find(|folder| keys.clone().all(|key| key.starts_with(folder)))
        .unwrap_or_default()
}

fn group_hidden(draft: &mut Draft) {
    let hidden: Vec<&mut Case> = draft.cases.iter_mut().filter(|case| case.hidden).collect();
    // A group shares its points out evenly.
    let has_own_points = hidden.iter().any(|case| case.keys.contains_key("points"));
    if !hidden.is_empty() && !has_own_points {
        draft.groups.push(Group {
            name: "hidden".into(),
            points: hidden.len() as f64,
            all_or_nothing: false,
            scores_out_of: None,
        });
        hidden.into_iter().for_each(|case| case.group = Some(0));
    }
}

/// Gives a case the data files that its arguments name, and returns their paths.
pub fn add_named_working_files(
    args: &[String],
    files: &Tree,
    folder: Option<&str>,
    keys: &mut toml::Table,
    beside: &mut Tree,
) -> Vec<String> {
    let names = args.iter().map(|arg| arg.trim_start_matches("./"));
    let named: Tree = names
        .filter_map(|name| Some((name.to_owned(), source::named(files, folder, name)?.clone())))
        .collect();
    let paths = named.keys().cloned().collect();
    let kept_in = folder.map_or("files".into(), |folder| format!("files/{folder}"));
    add_working_files(&kept_in, named, keys, beside);
    paths
}

/// A source file or a folder that is named as a solution.
fn solution(files: &Tree, languages: &Languages) -> Option<Tree> {
    let is_named = |name: &str| SOLUTION_NAMES.contains(&name.to_lowercase().as_str());
    let mut sources = files
        .iter()
        .filter(|(path, _)| languages.of(path).is_some());
    if let Some((path, blob)) = sources
        .clone()
        .find(|(path, _)| is_named(split_ending(path).0))
    {
        return Some(Tree::from([(path.clone(), blob.clone())]));
    }
    let folder = sources
        .find_map(|(path, _)| Some(path.split_once('/')?.0).filter(|folder| is_named(folder)))?;
    Some(tree::under(files, folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_namings_pair_up() {
        for (input, answer, key) in [
            ("1.in", "1.out", "1"),
            ("big.IN", "big.ANS", "big"),
            ("input1.txt", "output1.txt", "1"),
            ("args-1.txt", "expected-1.txt", "1"),
            ("input.txt", "expected_output.txt", ""),
            ("input.003", "output.003", "003"),
            ("test_2_in.txt", "test_2_out.txt", "test_2"),
            (
                "input-out-of-range.txt",
                "expected-out-of-range.txt",
                "out-of-range",
            ),
            (
                "out-of-range.in.txt",
                "out-of-range.out.txt",
                "out-of-range",
            ),
            ("input/input0.txt", "output/output0.txt", "0"),
            (
                "tests/in/in-order.txt",
                "tests/out/in-order.txt",
                "tests/in-order",
            ),
            ("7/input.txt", "7/output.txt", "7"),
            ("01", "01.a", "01"),
        ] {
            let files = Tree::from(
                [input, answer, "a.out", "input.c"].map(|name| (name.to_owned(), Blob::text(""))),
            );
            let found = find(&files);
            assert_eq!(Vec::from_iter(found.keys()), [key], "{input}");
            assert_eq!(
                found[key].values().flatten().collect::<Vec<_>>(),
                [&input, &answer]
            );
            assert_eq!(Vec::from_iter(roots(&files)), [""], "{input}");
        }
    }

    #[test]
    fn fuzz_file_names() {
        let seeds =
            ["tests/in/è-1.txt\ntests/out/è-1.txt\nargs_2.dat\nexpected_output 2.txt\n01\n01.a"];
        crate::fuzz::fuzz_text(&seeds, |names| {
            let files: Tree = names
                .lines()
                .map(|name| (name.into(), Blob::text("")))
                .collect();
            for root in roots(&files) {
                assert!(files.keys().any(|path| path.starts_with(root)));
            }
        });
    }
}
