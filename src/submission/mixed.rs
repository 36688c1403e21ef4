//! Programs that are partly C and partly C++, as in `g++ main.cpp add.c`.

use super::choose::Program;
use super::gather::TextFiles;
use super::outline::{Needs, Source};
use super::{Additions, base_name, is_source};
use crate::model::{BuildSettings, Syntax};

/// The program as C++, with the files of both languages that it uses. Nothing if it uses no more.
pub fn with_both_languages(
    program: &Program,
    files: &TextFiles,
    build: &BuildSettings,
    additions: &Additions,
) -> Option<Program> {
    let (own, c, cpp) = (
        &build.recipes[&program.language],
        build.recipes.get("c")?,
        build.recipes.get("cpp")?,
    );
    let other = match own.syntax {
        _ if program.project.is_some() => return None,
        Some(Syntax::Cpp) if program.language == "cpp" => c,
        Some(Syntax::C)
            if (build.languages.is_empty() || build.languages.iter().any(|name| name == "cpp"))
                && !additions.driven_languages(build).contains("c") =>
        {
            cpp
        }
        _ => return None,
    };
    let is_other =
        |path: &str| is_source(path, other) && !additions.provided.contains_key(base_name(path));
    if !files.keys().any(|path| is_other(path)) {
        return None;
    }
    let all: Vec<Source<'_>> = files
        .iter()
        .filter(|(path, _)| is_other(path) || program.sources.contains(path))
        .map(|(path, file)| Source::new(path, &file.text, "cpp", cpp))
        .filter(|source| !(source.has_main && is_other(source.path)))
        .collect();
    let chosen: Vec<usize> = (0..all.len())
        .filter(|&at| !is_other(all[at].path))
        .collect();
    let needed = Needs::new(&all).closure(&chosen);
    (needed.len() > chosen.len()).then(|| Program {
        language: "cpp".to_owned(),
        sources: needed.iter().map(|&at| all[at].path.to_owned()).collect(),
        ..program.clone()
    })
}
