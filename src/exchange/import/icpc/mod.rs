//! A problem package of ICPC, Kattis or DOMjudge: legacy, 2025-09, or a draft between the two.

mod cases;
mod metadata;
mod package;
mod programs;
mod samples;
mod scoring;
mod statements;

use super::draft::Draft;
use crate::exchange::stage::Languages;
use crate::exchange::toml_text::table;
use crate::exchange::tree::{self, Tree};
use crate::exchange::{Result, some_of};
use metadata::Metadata;
use package::Package;
use std::collections::BTreeSet;

/// The files that mark a folder as a package.
pub const MARKER_FILES: [&str; 2] = ["problem.yaml", "domjudge-problem.ini"];
const CARRIED: [&str; 8] = [
    "data",
    "submissions",
    "statement",
    "problem_statement",
    "attachments",
    "include",
    "output_validator",
    "output_validators",
];

pub fn read(files: &Tree, languages: &Languages) -> Result<Draft> {
    let package = Package {
        files,
        metadata: Metadata::read(files)?,
        languages,
    };
    let mut draft = Draft {
        timing: Some(package.metadata.timing()?),
        ..Draft::default()
    };
    statements::add(&package, &mut draft)?;
    draft
        .keys
        .insert("limits".into(), package.metadata.limits()?.into());
    programs::restrict_languages(&package, &mut draft);
    programs::add_included(&package, &mut draft)?;
    draft
        .keys
        .insert("language".into(), optimised_recipes().into());
    let validator = programs::add_validator(&package, &mut draft)?;
    let folders = cases::add(&package, validator.as_deref(), &mut draft)?;
    scoring::add_groups(&package.metadata, &folders, &mut draft)?;
    samples::add(&package, &mut draft)?;
    draft.files.extend(tree::within(
        "attachments",
        tree::under(files, "attachments"),
    ));
    note_the_rest(&package, &mut draft);
    Ok(draft)
}

/// Contests set their limits for optimised code.
fn optimised_recipes() -> toml::Table {
    let build = |command: &str| table! { "build" => command.split(' ').collect::<Vec<_>>() };
    table! {
        "c" => build("gcc -std=gnu17 -O2 -Wall {sources} -o {program} -lm -pthread"),
        "cpp" => build("g++ -std=gnu++20 -O2 -Wall {sources} -o {program} -pthread"),
        "rust" => build("rustc --edition=2021 -O --crate-name=program {main} -o {program}"),
    }
}

fn note_the_rest(package: &Package<'_>, draft: &mut Draft) {
    let unused = |path: &String| match path.splitn(3, '/').collect::<Vec<_>>().as_slice() {
        ["data", folder, _] if !cases::FOLDERS.contains(folder) => Some(format!("data/{folder}/")),
        [folder, _, ..] if !CARRIED.contains(folder) => Some(format!("{folder}/")),
        _ => None,
    };
    let folders: BTreeSet<String> = package.files.keys().filter_map(unused).collect();
    if !folders.is_empty() {
        draft.notes.push(format!(
            "left out what a course has no place for: {}",
            some_of(&Vec::from_iter(folders))
        ));
    }
    let limits = package.metadata.other_limits();
    if !limits.is_empty() {
        draft.notes.push(format!(
            "left out the limits that the judge sets itself: {}",
            some_of(&limits)
        ));
    }
}

#[cfg(test)]
mod tests {
    use crate::exchange::Destination;
    use crate::exchange::import::draft::check_written;
    use crate::exchange::tree::{Blob, Tree};

    #[test]
    fn fuzz_packages() {
        let course = tempfile::tempdir().unwrap();
        let languages = Destination::find(Some(course.path())).unwrap().languages();
        let seeds = [
            "type: scoring\nname: {en: A}\nvalidator_flags: float_tolerance 1e-3\nlimits: {memory: 64, time_limit: 2}\ngrader_flags: avg\nrange: 0 9\naccept_score: 3\n",
            "problem_format_version: 2025-09\ntype: [scoring]\nconstants: {a: {value: 1}}\nmax_score: 30\nargs: ['{{a}}']\n'*/{a,b}.c': {required: [WA]}\ncredits: {authors: [B]}\n",
        ];
        crate::fuzz::fuzz_text(&seeds, |text| {
            let names = "problem.yaml domjudge-problem.ini statement/problem.en.md submissions/submissions.yaml \
                submissions/rejected/a.c data/secret/a/testdata.yaml data/secret/a/1.in data/secret/a/1.ans";
            let files: Tree = names
                .split(' ')
                .map(|name| (name.into(), Blob::text(text)))
                .collect();
            check_written(super::read(&files, &languages).map(|draft| vec![draft]));
        });
    }
}
