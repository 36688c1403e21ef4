//! An exercise as an importer understood it, and the files that it becomes.

use crate::exchange::toml_text::{number, table};
use crate::exchange::tree::{self, Blob, Tree};
use crate::model::Verdict;
use std::collections::HashSet;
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
    /// What could not be carried over, or was changed on the way.
    pub notes: Vec<String>,
}

pub struct Group {
    pub name: String,
    pub points: f64,
    pub all_or_nothing: bool,
}

#[derive(Default)]
pub struct Case {
    /// Any text. For a case with `data`, its `/` make folders.
    pub label: String,
    /// A position in `Draft::groups`.
    pub group: Option<usize>,
    pub hidden: bool,
    /// The input and the answer, as files.
    pub data: Option<(Blob, Option<Blob>)>,
    pub keys: Table,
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

/// Keeps files in a folder beside exercise.toml, and has them laid in the program's working folder.
pub fn lay_files(folder: &str, files: Tree, keys: &mut Table, beside: &mut Tree) {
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

/// Names that differ even where case is ignored and `/` reads as `-`.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        for copy in 2.. {
            if self.0.insert(name.replace('/', "-").to_lowercase()) {
                break;
            }
            name = format!("{wanted}-{copy}");
        }
        name
    }
}

impl Draft {
    /// Each case's path under `data/`, without an ending. With `-` for `/`, it is the case's name.
    fn stems(&self) -> Vec<String> {
        let mut names = Names::default();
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
            if let Some((input, answer)) = case.data.clone() {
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
        hoist(own.iter_mut().collect(), &mut top);
        let (mut groups, mut names) = (Vec::new(), Names::default());
        for (at, group) in self.groups.iter().enumerate() {
            let name = names.claim(&slug(&group.name, "group"));
            groups.push(self.group_table(at, &name, &stems, &mut own));
        }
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

    fn group_table(&self, at: usize, name: &str, stems: &[String], own: &mut [Table]) -> Table {
        let group = &self.groups[at];
        let mut keys = table! { "name" => name, "points" => number(group.points) };
        if group.all_or_nothing {
            keys.insert("scoring".into(), "all".into());
        }
        let is_member = |case: &Case| case.group == Some(at);
        let hidden = self.cases.iter().any(|case| is_member(case) && case.hidden);
        if hidden {
            keys.insert("hidden".into(), true.into());
        }
        let first = self
            .cases
            .iter()
            .position(is_member)
            .map_or("", |first| &stems[first]);
        let mut folders = [0]
            .into_iter()
            .chain(first.match_indices('/').map(|(end, _)| end + 1))
            .map(|end| &first[..end]);
        let folder = folders.find(|folder| {
            let fits = |(case, stem): (&Case, &String)| {
                is_member(case) == (case.data.is_some() && stem.starts_with(folder))
            };
            self.cases.iter().zip(stems).all(fits)
        });
        keys.extend(folder.map(|folder| ("data".into(), format!("{folder}*").into())));
        let mut members = Vec::new();
        for (case, own) in self
            .cases
            .iter()
            .zip(own)
            .filter(|(case, _)| is_member(case))
        {
            if folder.is_none() {
                own.insert("group".into(), name.into());
            }
            if case.hidden != hidden {
                own.insert("hidden".into(), false.into());
            }
            members.push(own);
        }
        hoist(members, &mut keys);
        keys
    }
}

fn hoist(mut cases: Vec<&mut Table>, outer: &mut Table) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_labels_become_valid_and_distinct_names(labels in prop::collection::vec("[aA/ .è*-]{0,4}|[a/]{130}", 1..8)) {
            let case = |label: &String| Case { label: label.clone(), data: Some((Blob::text(""), None)), ..Case::default() };
            let draft = Draft { cases: labels.iter().map(case).collect(), ..Draft::default() };
            let names: HashSet<String> = draft.stems().iter().map(|stem| stem.replace('/', "-").to_lowercase()).collect();
            prop_assert_eq!(names.len(), labels.len());
            prop_assert!(names.iter().all(|name| crate::course::is_valid_name(name)));
        }
    }
}
