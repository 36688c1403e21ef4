//! exercise.toml as students get it: written afresh, with nothing that only a hidden case uses.

use crate::course::{Case, Exercise};
use crate::exchange::toml_text::{number, table};
use crate::model::TestPattern;
use crate::score;
use std::collections::{HashMap, HashSet};
use toml::{Table, Value};

/// Settings that can tell what a case is, and that a level below replaces whole.
const TELLING: [&str; 8] = [
    "args", "hint", "stderr", "provide", "driver", "require", "forbid", "make",
];
/// The same, for those that merge by key.
const TELLING_TABLES: [&str; 4] = ["files", "expect_files", "oracle", "compare"];
/// These choose how a table merges, so they stay.
const KINDS: [&str; 4] = ["builtin", "program", "mode", "law"];

fn tables(keys: &mut Table, name: &str) -> Vec<Table> {
    let items = keys.remove(name).and_then(|items| items.try_into().ok());
    items.unwrap_or_default()
}

fn case_names(exercise: &Exercise) -> HashSet<&str> {
    exercise
        .cases
        .iter()
        .map(|case| case.name.as_str())
        .collect()
}

/// The cases that a `[[case]]` of this name declares or adds to.
fn meant_by<'a>(exercise: &'a Exercise, names: &HashSet<&'a str>, name: &str) -> Vec<&'a str> {
    if let Some(exact) = names.get(name) {
        return vec![exact];
    }
    let pattern = TestPattern::new(name);
    let tests = exercise.cases.iter().filter(|case| case.is_test());
    let tests = tests.map(|case| case.name.as_str());
    tests
        .filter(|test| pattern.as_ref().is_ok_and(|it| it.matches(test)))
        .collect()
}

/// `keys` is the exercise.toml that `exercise` was read from.
pub fn keys(exercise: &Exercise, mut keys: Table) -> Table {
    let name_of = |case: &Table| case.get("name").and_then(Value::as_str).map(str::to_owned);
    let (mut declared, names) = (HashMap::<String, Table>::new(), case_names(exercise));
    for entry in tables(&mut keys, "case") {
        // One entry may add to several unit tests, and several entries to one.
        let name = name_of(&entry).unwrap_or_default();
        for meant in meant_by(exercise, &names, &name) {
            let own = declared.entry(meant.to_owned()).or_default();
            own.extend(entry.clone());
            own.insert("name".into(), meant.into());
        }
    }
    let groups = tables(&mut keys, "group");
    // Patterns for data/ could name hidden cases or match none, so each case names its group.
    let declare = |case: &Case| {
        let mut own = declared
            .remove(&case.name)
            .unwrap_or(table! { "name" => case.name.as_str() });
        own.extend(
            case.group
                .map(|at| ("group".into(), exercise.groups[at].name.as_str().into())),
        );
        own
    };
    let visible: Vec<&Case> = exercise
        .cases
        .iter()
        .filter(|case| !case.settings.hidden)
        .collect();
    let cases: Vec<Table> = visible.iter().copied().map(declare).collect();
    let heirs = |(case, own): (&&Case, _)| {
        [Some(own), case.group.and_then(|at| groups.get(at))]
            .into_iter()
            .flatten()
            .collect()
    };
    keep_inherited(
        &mut keys,
        &visible.iter().zip(&cases).map(heirs).collect::<Vec<_>>(),
    );
    let mut members = vec![Vec::new(); groups.len()];
    for (case, own) in visible.iter().zip(&cases) {
        if let Some(members) = case.group.and_then(|at| members.get_mut(at)) {
            members.push((case, own));
        }
    }
    let mut kept = Vec::new();
    for (mut group, members) in groups.into_iter().zip(members) {
        if members.is_empty() {
            continue;
        }
        group.remove("data");
        group.remove("tests");
        if let Some(points) = group.get_mut("points") {
            *points = number(score::sum(members.iter().map(|(case, _)| case.points)));
        }
        keep_inherited(
            &mut group,
            &members
                .iter()
                .map(|(_, own)| vec![*own])
                .collect::<Vec<_>>(),
        );
        kept.push(group);
    }
    if !kept.is_empty() {
        keys.insert("group".into(), kept.into());
    }
    keys.insert("case".into(), cases.into());
    keys
}

/// What a comparison or an oracle is. A level that names another takes nothing from those above.
fn kind(setting: &Value) -> Option<(&'static str, String)> {
    let named = |key| Some((key, setting.get(key)?.as_str()?.to_owned()));
    let word = setting.as_str().map(|mode| ("mode", mode.to_owned()));
    word.or_else(|| ["builtin", "program", "mode"].into_iter().find_map(named))
}

/// Drops what every visible case replaces. Each heir is the levels between one case and `outer`.
fn keep_inherited(outer: &mut Table, heirs: &[Vec<&Table>]) {
    let all_replace = |replaces: &dyn Fn(&Table) -> bool| {
        heirs
            .iter()
            .all(|levels| levels.iter().any(|level| replaces(level)))
    };
    outer.retain(|name, value| {
        if let (true, Value::Table(entries)) = (TELLING_TABLES.contains(&name), value) {
            let kind_here = kind(&entries.clone().into());
            let starts_afresh = |inner: &Value| {
                let own = kind(inner).filter(|_| !name.ends_with("files"));
                own.is_some() && kind_here.is_some() && own != kind_here
            };
            let is_kind = |key: &str| KINDS.contains(&key) && !name.ends_with("files");
            entries.retain(|key, _| {
                let replaces = |inner: &Value| inner.get(key).is_some() || starts_afresh(inner);
                is_kind(key) || !all_replace(&|level| level.get(name).is_some_and(replaces))
            });
            return !entries.is_empty();
        }
        !(TELLING.contains(&name) && all_replace(&|level| level.contains_key(name)))
    });
}
