//! Statements, which a course keeps as Markdown.

use super::draft::Draft;
use super::latex;
use super::source::{base, split_ending};
use crate::exchange::Result;
use crate::exchange::tree::{Blob, Tree};
use std::collections::BTreeSet;

/// Best first.
pub const KINDS: [&str; 6] = ["md", "tex", "txt", "rst", "html", "pdf"];
const NAMES: [&str; 9] = [
    "statement",
    "problem",
    "testo",
    "description",
    "task",
    "assignment",
    "enunciado",
    "text",
    "readme",
];
const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "svg", "gif", "pdf"];

/// Gives the Markdown of a statement, and adds the files beside it that the Markdown needs.
pub fn convert(path: &str, source: &Tree, language: &str, draft: &mut Draft) -> Result<String> {
    let blob = &source[path];
    let text = match split_ending(path).1.as_str() {
        "tex" => {
            let (text, unknown) = latex::to_markdown(&blob.read()?, source);
            if !unknown.is_empty() {
                draft.notes.push(format!(
                    "the statement made from {path} still has LaTeX in it: {}",
                    crate::exchange::some_of(&unknown)
                ));
            }
            text
        }
        kind @ ("pdf" | "html") => {
            let copy = format!("statement.{language}.{kind}");
            draft.files.insert(copy.clone(), blob.clone());
            draft.notes.push(format!(
                "{path} is not Markdown, so the statement only links to it"
            ));
            format!("[{copy}]({copy})\n")
        }
        _ => blob.read()?,
    };
    let is_shown =
        |name: &str| PICTURES.contains(&split_ending(name).1.as_str()) && text.contains(name);
    draft.files.extend(
        source
            .iter()
            .filter(|(name, _)| is_shown(name))
            .map(|(name, blob)| (name.clone(), blob.clone())),
    );
    Ok(text)
}

/// The text of the heading that a statement starts with.
pub fn heading(text: &str) -> Option<&str> {
    Some(text.trim_start().lines().next()?.strip_prefix("# ")?.trim())
}

/// Adds the statement of a plain folder, with its translations. Returns the files that it used.
pub fn of_folder(files: &Tree, draft: &mut Draft) -> Result<BTreeSet<String>> {
    let rank = |path: &String| {
        let (stem, ending) = split_ending(path);
        let kind = KINDS
            .iter()
            .position(|kind| *kind == ending)
            .filter(|_| base(path) == path)?;
        let name = NAMES
            .iter()
            .position(|name| name.eq_ignore_ascii_case(stem));
        let unnamed =
            ["md", "pdf"].contains(&ending.as_str()) && !stem.to_lowercase().contains("sol");
        Some((name.or(unnamed.then_some(NAMES.len()))?, kind))
    };
    let Some(((named, _), main)) = files
        .keys()
        .filter_map(|path| Some((rank(path)?, path)))
        .min()
    else {
        return Ok(BTreeSet::new());
    };
    if named == NAMES.len() {
        draft.notes.push(format!(
            "took {main} for the statement, which students will read"
        ));
    }
    let (stem, ending) = split_ending(main);
    let translations = files.keys().filter_map(|path| {
        let language = path
            .strip_prefix(stem)?
            .strip_suffix(&format!(".{ending}"))?
            .strip_prefix('.')?;
        (language.len() == 2 && language.chars().all(|c| c.is_ascii_lowercase()))
            .then_some((path, Some(language)))
    });
    let mut used = BTreeSet::new();
    for (path, language) in [(main, None)].into_iter().chain(translations) {
        let text = convert(path, files, language.unwrap_or("en"), draft)?;
        if let (None, Some(title)) = (language, heading(&text)) {
            draft.keys.insert("title".into(), title.into());
        }
        let name = language.map_or("statement.md".into(), |language| {
            format!("statement.{language}.md")
        });
        draft.files.insert(name, Blob::text(text));
        used.insert(path.clone());
    }
    used.extend(draft.files.keys().cloned());
    Ok(used)
}
