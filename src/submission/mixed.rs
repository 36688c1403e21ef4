//! Programs in two languages that one compiler builds, as in `g++ main.cpp add.c`.

use super::Additions;
use super::gather::TextFiles;
use super::source_file::{Needs, Program, SourceFile};
use crate::language::paths::{base_name, is_source};
use crate::language::{self, Outline};
use crate::model::BuildSettings;

/// The program with the files of both languages that it uses. Nothing if it uses no more.
pub fn with_both_languages(
    program: &Program,
    files: &TextFiles,
    build: &BuildSettings,
    additions: &Additions,
) -> Option<Program> {
    let own = program.language.as_str();
    let (language, recipe, other) = build.recipes.iter().find_map(|(name, recipe)| {
        let guest = language::of(recipe).facts().also_builds?;
        let other = if own == name {
            guest
        } else {
            (own == guest).then_some(name)?
        };
        Some((name, recipe, build.recipes.get(other)?))
    })?;
    let is_other =
        |path: &str| is_source(path, other) && !additions.provided.contains_key(base_name(path));
    let may_change = || {
        (build.languages.is_empty() || build.languages.contains(language))
            && !additions.driven_languages(build).contains(own)
    };
    if program.project.is_some()
        || !files.keys().any(|path| is_other(path))
        || (language != own && !may_change())
    {
        return None;
    }
    let all: Vec<SourceFile<'_>> = files
        .iter()
        .filter(|(path, _)| is_other(path) || program.sources.contains(path))
        .map(|(path, file)| {
            SourceFile {
                path,
                text: &file.text,
                language,
                recipe,
                outline: Outline::default(),
            }
            .outlined()
        })
        .filter(|source| !(source.outline.can_start && is_other(source.path)))
        .collect();
    let chosen: Vec<usize> = (0..all.len())
        .filter(|&at| !is_other(all[at].path))
        .collect();
    let needed = Needs::new(&all).closure(&chosen);
    (needed.len() > chosen.len()).then(|| Program {
        language: language.clone(),
        sources: needed.iter().map(|&at| all[at].path.to_owned()).collect(),
        ..program.clone()
    })
}
