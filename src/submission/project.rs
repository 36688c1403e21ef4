//! Submissions that a Makefile or a project file builds.

use super::Refusal;
use super::choose::{Choice, Chooser, keep_best};
use super::gather::TextFiles;
use super::names::{is_makefile, is_named};
use super::source_file::{Program, SourceFile};
use crate::language::paths::{base_name, folder, stem};
use crate::model::RepairKind;
use std::collections::BTreeMap;

/// The program to build, as a project if the exercise or the submission asks for that.
pub fn choose(
    chooser: &Chooser<'_>,
    all: &[SourceFile<'_>],
    files: &TextFiles,
) -> Result<Choice, Refusal> {
    let (build, additions) = (chooser.build, chooser.additions);
    let makes =
        |source: &SourceFile<'_>| build.make.is_some() && source.recipe.make_variable.is_some();
    if all.iter().any(makes) && additions.has_makefile() {
        let mut first = chooser.among(all)?.first;
        first.project = Some(provided_root(&first, &build.require));
        return Ok(Choice {
            first,
            fallback: None,
        });
    }
    let is_marker = |path: &str, source: &SourceFile<'_>| match &source.recipe.project {
        _ if makes(source) => is_makefile(path),
        project => project
            .as_ref()
            .is_some_and(|project| project.file == base_name(path)),
    };
    let mut markers = outermost(files, |path| {
        all.iter()
            .any(|source| source.path.starts_with(folder(path)) && is_marker(path, source))
    });
    let projects = markers.clone();
    keep_best(&mut markers, |path| chooser.fit(path));
    let marker = match markers[..] {
        [marker] => marker,
        [] if all.iter().any(makes) => {
            return Err(Refusal::required(
                &["Makefile"],
                &["Makefile"],
                files.keys(),
            ));
        }
        [] => return chooser.among(all),
        _ => return Err(Refusal::several(markers)),
    };
    let root = folder(marker);
    let inside = || {
        all.iter()
            .filter(|source| source.path.starts_with(root) && is_marker(marker, source))
    };
    let rank = |source: &&SourceFile<'_>| {
        (
            !matches!(stem(source.path), "main" | "lib"),
            !source.outline.can_start,
        )
    };
    let Some(main) = inside().min_by_key(rank) else {
        return chooser.among(all);
    };
    // A student's Makefile knows nothing of a driver.
    if makes(main)
        && additions
            .drivers
            .keys()
            .any(|path| path.starts_with(&format!("{}/", main.language)))
    {
        return chooser.among(all);
    }
    let kin = inside().filter(|source| source.language == main.language);
    let first = Program {
        language: main.language.to_owned(),
        main: main.path.to_owned(),
        sources: kin.map(|source| source.path.to_owned()).collect(),
        project: Some(root.to_owned()),
        notes: Vec::new(),
        has_rivals: false,
        passed_over: projects
            .into_iter()
            .filter(|other| *other != marker)
            .map(str::to_owned)
            .collect(),
    };
    // A project of several programs, or with a dependency that it never uses.
    let plain = (build.repairs && !makes(main))
        .then(|| chooser.among(all).ok())
        .flatten();
    let fallback = plain.map(|mut choice| {
        choice.first.notes.push(RepairKind::LeftOut.of(marker));
        choice.first
    });
    Ok(Choice { first, fallback })
}

/// One marked file a folder, but for folders inside another that has one.
fn outermost(files: &TextFiles, is_marker: impl Fn(&str) -> bool) -> Vec<&str> {
    let markers = files.keys().filter(|path| is_marker(path));
    let by_folder: BTreeMap<&str, &str> =
        markers.map(|path| (folder(path), path.as_str())).collect();
    let mut outer: Vec<&str> = by_folder.into_values().collect();
    outer.dedup_by(|inner, outer| inner.starts_with(folder(outer)));
    outer
}

/// Where the instructor's Makefile goes: where the required files have the paths that it expects.
fn provided_root(program: &Program, require: &[String]) -> String {
    let by_required = program.sources.iter().find_map(|path| {
        let name = require.iter().find(|name| is_named(path, name))?;
        path.strip_suffix(name.as_str())
    });
    let shallowest = || {
        program
            .sources
            .iter()
            .map(|path| folder(path))
            .min_by_key(|folder| folder.len())
    };
    by_required
        .or_else(shallowest)
        .unwrap_or_default()
        .to_owned()
}
