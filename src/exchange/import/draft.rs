//! An exercise as an importer understood it, and the files that it becomes.

use crate::exchange::toml_text::{number, table};
use crate::exchange::tree::{self, Blob, Tree};
use crate::model::Verdict;
use crate::names::Names;
use toml::{Table, Value};
use unicode_normalization::UnicodeNormalization;

const LONGEST_NAME: usize = 100;
/// Settings that are written once where all the cases of an exercise or a group agree on them.
const SHAREABLE: [&str; 7] = ["compare", "oracle", "io", "exit", "args", "limits", "hint"];

#[derive(Default)]
pub struct Draft {
    /// Added to the name, where one source makes several exercises.
    pub suffix: Option<String>,
    /// The top level of exercise.toml.
    pub keys: Table,
    pub groups: Vec<Group>,
    pub cases: Vec<Case>,
    /// What lies beside exercise.toml.
    pub files: Tree,
    /// The first accepted one becomes the reference.
    pub samples: Vec<Sample>,
    /// The reference, where the source has no samples.
    pub solution: Option<Tree>,
    pub timing: Option<Timing>,
    /// Unit tests that are in no group earn nothing.
    pub scores_only_groups: bool,
    /// What could not be carried over, or was changed on the way.
    pub notes: Vec<String>,
}

pub struct Group {
    pub name: String,
    pub points: f64,
    pub all_or_nothing: bool,
    /// What its validator's scores count out of, together.
    pub scores_out_of: Option<f64>,
}

#[derive(Default)]
pub struct Case {
    /// Any text. For a case with `data`, its `/` make folders.
    pub label: String,
    /// A position in `Draft::groups`.
    pub group: Option<usize>,
    pub hidden: bool,
    pub data: Option<DataFiles>,
    pub keys: Table,
}

#[derive(Clone)]
pub struct DataFiles {
    pub input: Blob,
    pub answer: Option<Blob>,
}

pub struct Sample {
    /// Its path in the source.
    pub origin: String,
    /// The file or folder that it is.
    pub name: String,
    /// By path from the verdict's folder.
    pub files: Tree,
    pub language: String,
    /// The verdicts here that its authors' verdict covers, the likeliest first.
    pub verdicts: Vec<Verdict>,
    /// Whether the time limit must leave it room on every case.
    pub bounds_time: bool,
}

impl Sample {
    pub fn must_pass(&self) -> bool {
        self.verdicts
            .iter()
            .all(|verdict| *verdict == Verdict::Accepted)
    }

    /// Its files, without the folder that holds them.
    pub fn own_files(&self) -> Tree {
        Some(tree::under(&self.files, &self.name))
            .filter(|inner| !inner.is_empty())
            .unwrap_or_else(|| self.files.clone())
    }
}

/// How a contest sets its time limit. All in seconds.
pub struct Timing {
    pub stated: Option<f64>,
    /// The limit is this many times what the slowest accepted sample needs.
    pub multiplier: f64,
    /// The limit is a multiple of this.
    pub resolution: f64,
}

/// Keeps files in a folder beside exercise.toml, and has them copied to the program's working folder.
pub fn add_working_files(folder: &str, files: Tree, keys: &mut Table, beside: &mut Tree) {
    if !files.is_empty() {
        let entry = |name: &String| {
            (
                name.clone(),
                table! { "file" => format!("{folder}/{name}") }.into(),
            )
        };
        keys.insert(
            "files".into(),
            Value::Table(files.keys().map(entry).collect()),
        );
        beside.extend(tree::within(folder, files));
    }
}

/// The nearest name that a course allows.
pub fn slug(text: &str, fallback: &str) -> String {
    let plain: String = text
        .nfd()
        .filter(|c| !unicode_normalization::char::is_combining_mark(*c))
        .collect();
    let words = plain.split(|c: char| !(c.is_ascii_alphanumeric() || "._".contains(c)));
    let mut name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    name.truncate(LONGEST_NAME);
    match name.trim_matches(['.', '_', '-']) {
        "" => fallback.to_owned(),
        name => name.to_owned(),
    }
}

/// Names must differ even where case is ignored and `/` reads as `-`.
pub fn name_key(name: &str) -> String {
    name.replace('/', "-").to_lowercase()
}

impl Draft {
    pub fn has_unit_tests(&self) -> bool {
        self.keys.contains_key("unit_tests")
    }

    /// Each case's path under `data/`, without an ending. With `-` for `/`, it is the case's name.
    fn stems(&self) -> Vec<String> {
        let mut names = Names::new(name_key);
        let stem = |case: &Case| {
            let parts: Vec<String> = case
                .label
                .split('/')
                .map(|part| slug(part, "case"))
                .collect();
            let path = parts.join("/");
            match case.data.is_some() && path.len() <= LONGEST_NAME {
                true => names.claim(&path),
                false => names.claim(&slug(&case.label, "case")),
            }
        };
        self.cases.iter().map(stem).collect()
    }

    pub fn data_files(&self) -> Tree {
        let mut files = Tree::new();
        for (case, stem) in self.cases.iter().zip(self.stems()) {
            if let Some(DataFiles { input, answer }) = case.data.clone() {
                files.insert(format!("data/{stem}.in"), input);
                files.extend(answer.map(|answer| (format!("data/{stem}.ans"), answer)));
            }
        }
        files
    }

    /// All of exercise.toml.
    pub fn table(&self) -> Table {
        let stems = self.stems();
        let mut top = self.keys.clone();
        let mut own: Vec<Table> = self.cases.iter().map(|case| case.keys.clone()).collect();
        move_shared_keys_up(own.iter_mut().collect(), &mut top);
        let groups = self.group_tables(&stems, &mut own);
        for (case, keys) in self.cases.iter().zip(&mut own) {
            if case.hidden && case.group.is_none() {
                keys.insert("hidden".into(), true.into());
            }
        }
        // Declared cases run first, so all up to the last that must be declared are.
        let needs_declaring =
            |(case, keys): (&Case, &Table)| case.data.is_none() || !keys.is_empty();
        let declared = self
            .cases
            .iter()
            .zip(&own)
            .rposition(needs_declaring)
            .map_or(0, |last| last + 1);
        let named = |(stem, keys): (&String, Table)| {
            let mut case = table! { "name" => stem.replace('/', "-") };
            case.extend(keys);
            case
        };
        let cases: Vec<Table> = stems.iter().zip(own).take(declared).map(named).collect();
        for (key, tables) in [("group", groups), ("case", cases)] {
            if !tables.is_empty() {
                top.insert(key.into(), tables.into());
            }
        }
        top
    }

    /// `own` has the keys of each case, from which a group takes what all its members share.
    fn group_tables(&self, stems: &[String], own: &mut [Table]) -> Vec<Table> {
        let mut members: Vec<Vec<Member<'_>>> = self.groups.iter().map(|_| Vec::new()).collect();
        let mut data_stems = Vec::new();
        for ((case, stem), keys) in self.cases.iter().zip(stems).zip(own) {
            data_stems.extend(case.data.as_ref().map(|_| stem.as_str()));
            if let Some(members) = case.group.and_then(|at| members.get_mut(at)) {
                members.push(Member { case, stem, keys });
            }
        }
        data_stems.sort_unstable();
        let mut names = Names::new(name_key);
        let table = |(group, members): (&Group, Vec<Member<'_>>)| {
            let name = names.claim(&slug(&group.name, "group"));
            group.table(&name, own_folder(&members, &data_stems), members)
        };
        self.groups.iter().zip(members).map(table).collect()
    }
}

struct Member<'a> {
    case: &'a Case,
    stem: &'a str,
    keys: &'a mut Table,
}

/// The folder under `data/`, with its `/`, that holds these cases and no other. `all` is sorted.
fn own_folder<'a>(members: &[Member<'a>], all: &[&str]) -> Option<&'a str> {
    let first = members.first()?.stem;
    let ends = first.match_indices('/').map(|(end, _)| end + 1);
    [0].into_iter()
        .chain(ends)
        .map(|end| &first[..end])
        .find(|folder| {
            let from = &all[all.partition_point(|stem| stem < folder)..];
            let is_inside =
                |member: &Member<'_>| member.case.data.is_some() && member.stem.starts_with(folder);
            from.partition_point(|stem| stem.starts_with(folder)) == members.len()
                && members.iter().all(is_inside)
        })
}

impl Group {
    fn table(&self, name: &str, folder: Option<&str>, mut members: Vec<Member<'_>>) -> Table {
        let mut keys = table! { "name" => name, "points" => number(self.points) };
        if self.all_or_nothing {
            keys.insert("scoring".into(), "all".into());
        }
        keys.extend(
            self.scores_out_of
                .map(|most| ("scores_out_of".into(), number(most))),
        );
        let hidden = members.iter().any(|member| member.case.hidden);
        if hidden {
            keys.insert("hidden".into(), true.into());
        }
        keys.extend(folder.map(|folder| ("data".into(), format!("{folder}*").into())));
        for member in &mut members {
            if folder.is_none() {
                member.keys.insert("group".into(), name.into());
            }
            if member.case.hidden != hidden {
                member.keys.insert("hidden".into(), false.into());
            }
        }
        move_shared_keys_up(
            members.into_iter().map(|member| member.keys).collect(),
            &mut keys,
        );
        keys
    }
}

fn move_shared_keys_up(mut cases: Vec<&mut Table>, outer: &mut Table) {
    for key in SHAREABLE {
        let shared: Option<Value> = cases.first().and_then(|first| first.get(key)).cloned();
        if let Some(value) =
            shared.filter(|value| cases.iter().all(|case| case.get(key) == Some(value)))
        {
            cases
                .iter_mut()
                .for_each(|case| case.retain(|name, _| name != key));
            outer.insert(key.into(), value);
        }
    }
}

/// Whatever a reader makes of its input must be written as TOML that reads back the same.
#[cfg(test)]
pub fn check_written(drafts: crate::exchange::Result<Vec<Draft>>) {
    for table in drafts.iter().flatten().map(Draft::table) {
        let written = crate::exchange::toml_text::render(&table);
        assert_eq!(written.parse::<Table>(), Ok(table));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::collections::HashSet;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_labels_become_valid_and_distinct_names(labels in prop::collection::vec("[aA/ .è*-]{0,4}|[a/]{130}", 1..8)) {
            let case = |label: &String| Case { label: label.clone(), data: Some(DataFiles { input: Blob::text(""), answer: None }), ..Case::default() };
            let draft = Draft { cases: labels.iter().map(case).collect(), ..Draft::default() };
            let names: HashSet<String> = draft.stems().iter().map(|stem| stem.replace('/', "-").to_lowercase()).collect();
            prop_assert_eq!(names.len(), labels.len());
            prop_assert!(names.iter().all(|name| crate::course::is_valid_name(name)));
        }
    }
}
