//! A package's validator, its included code, and the languages that it allows.

use super::metadata::words;
use super::package::Package;
use crate::exchange::import::draft::{Draft, add_working_files};
use crate::exchange::import::source::base;
use crate::exchange::tree::{self, Tree};
use crate::exchange::{Result, refuse, some_of};
use crate::language::is_header;
use std::collections::BTreeMap;

/// The course's name for a language of the format.
pub fn language_name(code: &str) -> &str {
    match code {
        "python3" | "python3numpy" => "python",
        "cppgmp" => "cpp",
        "cgmp" => "c",
        other => other,
    }
}

/// The files and folders directly inside a folder, each with its files named from that folder.
pub fn entries(files: Tree) -> BTreeMap<String, Tree> {
    let mut entries = BTreeMap::<String, Tree>::new();
    for (path, blob) in files {
        let name = path.split('/').next().unwrap_or_default();
        entries
            .entry(name.to_owned())
            .or_default()
            .insert(path, blob);
    }
    entries
}

/// A file's name with an ending that means the same language here.
pub fn renamed(path: &str) -> String {
    match path.rsplit_once('.') {
        Some((stem, "C")) => format!("{stem}.cpp"),
        Some((stem, "py3")) => format!("{stem}.py"),
        _ => path.to_owned(),
    }
}

impl Package<'_> {
    /// A program's files, ready to be built.
    pub fn sources(&self, files: &Tree) -> Result<Tree> {
        files
            .iter()
            .map(|(path, blob)| Ok((renamed(path), self.metadata.with_constants(blob)?)))
            .collect()
    }

    pub fn language_of(&self, files: &Tree) -> Option<&str> {
        files.keys().find_map(|path| self.languages.of(path))
    }
}

pub fn restrict_languages(package: &Package<'_>, draft: &mut Draft) {
    let codes = words(&package.metadata.yaml["languages"]);
    if codes.is_empty() || codes == ["all"] {
        return;
    }
    let (known, unknown): (Vec<&str>, Vec<&str>) = codes
        .iter()
        .map(|code| language_name(code))
        .partition(|name| package.languages.has(name));
    if !unknown.is_empty() {
        draft.notes.push(format!(
            "the package allows languages that the course has no recipe for: {}",
            some_of(&unknown)
        ));
    }
    if !known.is_empty() {
        draft.keys.insert("languages".into(), known.into());
    }
}

fn is_program(package: &Package<'_>, files: &Tree) -> bool {
    package.language_of(files).is_some()
        || files
            .keys()
            .any(|path| ["build", "run"].contains(&base(path)))
}

/// Returns its path beside exercise.toml, unless the default validator serves.
pub fn add_validator(package: &Package<'_>, draft: &mut Draft) -> Result<Option<String>> {
    let metadata = &package.metadata;
    let mut files = tree::under(package.files, "output_validator");
    let named = metadata
        .ini("special_compare")
        .or(metadata.ini("special_run"));
    let is_wanted = metadata.is("custom") || metadata.is("interactive") || named.is_some();
    if files.is_empty() {
        files = tree::under(package.files, "output_validators");
        if !files.is_empty() && !is_wanted && metadata.is_legacy() {
            draft.notes.push(
                "left out output_validators/, since problem.yaml does not say `validation: custom`"
                    .into(),
            );
            return Ok(None);
        }
        let programs = entries(files.clone());
        let programs: Vec<&String> = programs
            .iter()
            .filter(|(_, files)| is_program(package, files))
            .map(|(name, _)| name)
            .collect();
        if programs.len() > 1 {
            refuse!(
                "it has several output validators ({}), and a case has one checker; keep one",
                some_of(&programs)
            );
        }
    }
    match (files.is_empty(), named) {
        (true, Some(name)) => refuse!(
            "it is judged by `{name}`, which lives on its DOMjudge server; put its source under output_validators/"
        ),
        (true, None) if is_wanted => refuse!(
            "problem.yaml asks for a validator of its own, and there is none under output_validator/ or output_validators/"
        ),
        (true, None) => return Ok(None),
        (false, _) => {}
    }
    if let [folder] = Vec::from_iter(entries(files.clone()).into_keys()).as_slice()
        && !files.contains_key(folder)
    {
        files = tree::under(&files, folder);
    }
    let mut files = package.sources(&files)?;
    if !is_program(package, &files) {
        refuse!(
            "its output validator has no source in a language that the course has a recipe for"
        );
    }
    if !files.contains_key("main.py") && !files.contains_key("run") {
        files.extend(
            files
                .get("__main__.py")
                .cloned()
                .map(|main| ("main.py".to_owned(), main)),
        );
        files.remove("__main__.py");
    }
    draft.files.extend(tree::within("validator", files));
    Ok(Some("validator".into()))
}

/// Code becomes `provide`, and anything else `files`.
pub fn add_included(package: &Package<'_>, draft: &mut Draft) -> Result<()> {
    let included = tree::under(package.files, "include");
    let (mut provided, mut working_files) = (Tree::new(), Tree::new());
    for code in entries(included.clone()).into_keys() {
        if code != "default" && !package.languages.has(language_name(&code)) {
            draft.notes.push(format!(
                "left out include/{code}/: the course has no recipe for that language"
            ));
            continue;
        }
        for (path, blob) in package.sources(&tree::under(&included, &code))? {
            let is_code = package.languages.of(&path).is_some() || is_header(&path);
            let kept = if is_code {
                &mut provided
            } else {
                &mut working_files
            };
            if kept.entry(path.clone()).or_insert(blob.clone()).bytes()? != blob.bytes()? {
                draft.notes.push(format!("left out include/{code}/{path}: another language includes a different file of that name"));
            }
        }
    }
    add_working_files(
        "files/include",
        working_files,
        &mut draft.keys,
        &mut draft.files,
    );
    if !provided.is_empty() {
        draft.keys.insert(
            "provide".into(),
            Vec::from_iter(provided.keys().cloned()).into(),
        );
        draft.files.extend(tree::within("provided", provided));
    }
    Ok(())
}
