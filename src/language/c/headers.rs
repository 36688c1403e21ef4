//! Headers that only Windows has, or that an IDE would have found in another folder or case.

use super::preprocessor::includes;
use crate::language::paths::{base_name, ending, folder, is_source, way_up};
use crate::language::{Code, Edit, Facts, Sources, edited};
use crate::model::{Recipe, RepairKind};
use std::collections::{BTreeSet, HashMap, HashSet};

pub const ENDINGS: [&str; 6] = ["h", "hpp", "hh", "hxx", "tpp", "inc"];
/// Headers that `#include "…"` finds in the system, whatever a student's `String.h` holds.
const STANDARD: [&str; 8] = [
    "string.h",
    "time.h",
    "math.h",
    "complex.h",
    "signal.h",
    "memory.h",
    "limits.h",
    "error.h",
];
const STAND_INS: [(&str, &str); 7] = [
    ("conio.h", include_str!("stand_ins/conio.h")),
    ("windows.h", include_str!("stand_ins/windows.h")),
    ("stdafx.h", include_str!("stand_ins/tchar.h")),
    ("tchar.h", include_str!("stand_ins/tchar.h")),
    ("sdkddkver.h", "\n"),
    ("winsdkver.h", "\n"),
    ("pch.h", "\n"),
];

pub fn is_header(path: &str) -> bool {
    ENDINGS
        .iter()
        .any(|known| known.eq_ignore_ascii_case(ending(path)))
}

/// The paths of all sources and headers.
pub fn code_files(sources: &Sources, recipe: &Recipe) -> Vec<String> {
    let is_code = |path: &&String| {
        is_source(path, recipe) || is_header(path) || sources.compiled.contains(path)
    };
    sources.files.keys().filter(is_code).cloned().collect()
}

pub fn find(sources: &mut Sources, recipe: &Recipe, facts: &'static Facts) {
    let mut by_name: HashMap<String, Vec<String>> = HashMap::new();
    for path in sources.files.keys() {
        by_name
            .entry(base_name(path).to_lowercase())
            .or_default()
            .push(path.clone());
    }
    for path in code_files(sources, recipe) {
        let text = sources.text(&path).into_owned();
        if !text.lines().any(may_need_finding) {
            continue;
        }
        let (mut edits, mut notes) = (Vec::new(), BTreeSet::new());
        for include in includes(&text, &Code::parse(&text, facts).tokens()) {
            let name = include.name;
            let key = name
                .rsplit(['/', '\\'])
                .next()
                .unwrap_or(name)
                .to_lowercase();
            let is_found = || sources.files.contains_key(&joined(folder(&path), name));
            if STANDARD.contains(&name) || (include.is_quoted && is_found()) {
                continue;
            }
            let stand_in = STAND_INS.iter().find(|known| known.0 == key);
            let found = match (by_name.get(&key).map(Vec::as_slice), stand_in) {
                // A Makefile has its own include path.
                (Some([found]), _) if sources.is_project && base_name(found) == name => continue,
                (Some([found]), _)
                    if *found != path && (include.is_quoted || stand_in.is_some()) =>
                {
                    if !sources.foreign.contains(found) || base_name(found) != name {
                        let (header, found) = (name.to_owned(), found.clone());
                        notes.insert(RepairKind::Include { header, found }.of(&path));
                    }
                    found.clone()
                }
                (_, Some((header, body))) => {
                    notes.insert(RepairKind::WindowsHeader(header).of(&path));
                    sources.add_foreign(&format!("judge_{header}"), *body);
                    format!("judge_{header}")
                }
                _ => continue,
            };
            edits.push(Edit::new(
                include.place,
                format!("\"{}{found}\"", way_up(&path)),
            ));
        }
        if !sources.foreign.contains(&path) {
            sources.repairs.extend(notes);
        }
        if !edits.is_empty() {
            sources.files.insert(path, edited(&text, edits).into());
        }
    }
}

/// Spares most programs the parser, which takes longer than a case.
fn may_need_finding(line: &str) -> bool {
    let names_stand_in = || {
        STAND_INS
            .iter()
            .any(|(name, _)| line.to_lowercase().contains(name))
    };
    line.contains("include") && (line.contains('"') || names_stand_in())
}

/// The path that `name` means from a folder; one that leaves the tree keeps its `..`.
fn joined(folder: &str, name: &str) -> String {
    let mut parts: Vec<&str> = folder.split_terminator('/').collect();
    for part in name.split('/').filter(|part| *part != ".") {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// A source file that another one includes would be defined twice.
pub fn leave_out_included_sources(sources: &mut Sources, facts: &'static Facts) {
    let mut included = HashSet::new();
    let paths = sources
        .files
        .keys()
        .filter(|_| sources.compiled != [&*sources.main]);
    for path in paths.filter(|path| is_header(path) || sources.compiled.contains(path)) {
        let text = sources.text(path);
        let tokens = Code::parse(&text, facts).tokens();
        included.extend(includes(&text, &tokens).map(|it| base_name(it.name).to_owned()));
    }
    let main = &sources.main;
    sources
        .compiled
        .retain(|path| path == main || !included.contains(base_name(path)));
}
