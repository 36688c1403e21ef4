//! Which of the files that were handed in go to the build, under which names.

use super::choose::Program;
use super::outline::Source;
use super::{Additions, Refusal, Sources, Submission, base_name, c, folder, is_source, renamed};
use crate::model::{BuildSettings, Message, Recipe, Selection, Syntax, msg};
use crate::text;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

const MOST_SOURCES: usize = 500;
/// Of all source files and headers together.
const MOST_MIB: usize = 8;

/// A text file of the submission, with the repairs that count if it is used.
#[derive(Debug, Clone)]
pub struct TextFile {
    pub bytes: Vec<u8>,
    pub text: String,
    repairs: Vec<Message>,
}

pub type TextFiles = BTreeMap<String, TextFile>;

/// The folders that are no student's work: a Python venv, Cargo's target, a course that was handed out.
fn foreign_folders(submission: &Submission) -> HashSet<String> {
    let mut folders = HashSet::new();
    for path in submission.files.keys() {
        let parts: Vec<&str> = path.split_inclusive('/').collect();
        match parts[..] {
            [.., "pyvenv.cfg" | "CACHEDIR.TAG"] => drop(folders.insert(folder(path).to_owned())),
            [ref root @ .., "cases/", _, "exercise.toml"] => {
                folders.extend(["cases/", "reference/"].map(|name| root.concat() + name));
            }
            _ => {}
        }
    }
    folders
}

fn is_clutter(path: &str, foreign: &HashSet<String>) -> bool {
    let generated = |part: &str| {
        part.starts_with('.')
            || part.starts_with("cmake-build-")
            || part.starts_with("tempCodeRunnerFile")
            || [
                "__MACOSX",
                "CMakeFiles",
                "__pycache__",
                "site-packages",
                "module-info.java",
            ]
            .contains(&part)
    };
    path.split('/').any(generated)
        || path
            .match_indices('/')
            .any(|(at, _)| foreign.contains(&path[..=at]))
}

pub fn is_named(path: &str, name: &str) -> bool {
    path.strip_suffix(name)
        .is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}

fn is_code(path: &str, build: &BuildSettings) -> bool {
    build.recipes.values().any(|recipe| is_source(path, recipe))
}

pub fn is_makefile(path: &str) -> bool {
    ["makefile", "gnumakefile"].contains(&base_name(path).to_lowercase().as_str())
}

pub fn is_plain(text: &str) -> bool {
    let is_document = text.starts_with("%PDF") || text.starts_with("{\\rtf");
    !is_document && !text.trim_end_matches('\0').contains('\0')
}

/// Binary files never reach a build, so that nothing can be handed in ready-made.
pub fn readable(submission: &Submission, build: &BuildSettings) -> TextFiles {
    let foreign = foreign_folders(submission);
    let handed_in = || {
        submission
            .files
            .iter()
            .filter(|(path, _)| !is_clutter(path, &foreign))
    };
    let has_code = handed_in().any(|(path, _)| is_code(path, build));
    let mut files = TextFiles::new();
    for (path, bytes) in handed_in() {
        let (text, encoding) = text::decode(bytes);
        if !is_plain(&text) {
            continue;
        }
        let mut file = TextFile {
            bytes: bytes.clone(),
            text: text.into_owned(),
            repairs: Vec::new(),
        };
        let mut name = path.clone();
        if build.repairs && !declares_encoding(path, &file.text, encoding) {
            if let Some(encoding) = encoding {
                file.repairs
                    .push(msg!("repair-encoding", file = path, encoding = encoding));
            }
            if is_makefile(path) && file.text.contains("\r\n") {
                file.text = file.text.replace("\r\n", "\n");
                file.repairs.push(msg!("repair-line-ends", file = path));
            }
            file.bytes = file.text.clone().into_bytes();
            if let Some(usual) = usual_name(path, &file.text, build)
                // Beside real sources, a `.txt` is a note or an old version.
                .filter(|_| !(has_code && path.ends_with(".txt")))
                .filter(|usual| !submission.files.contains_key(usual) && !files.contains_key(usual))
            {
                file.repairs.push(renamed(path, &usual));
                name = usual;
            }
        }
        files.insert(name, file);
    }
    files
}

/// Python reads a file in the encoding that one of its first two lines names.
fn declares_encoding(path: &str, text: &str, encoding: Option<&str>) -> bool {
    let declares = |line: &str| {
        line.starts_with('#')
            && (line.contains("coding:") || line.contains("coding="))
            && !line.to_lowercase().contains("utf")
    };
    encoding == Some("Latin-1") && path.ends_with(".py") && text.lines().take(2).any(declares)
}

/// `main.c.txt` is `main.c`, as Notepad saves it.
pub fn without_txt(path: &str) -> &str {
    let inner = path.strip_suffix(".txt");
    inner.filter(|inner| inner.contains('.')).unwrap_or(path)
}

/// `MAIN.C` and `main.c.txt` as a compiler would know them.
fn usual_name(path: &str, text: &str, build: &BuildSettings) -> Option<String> {
    let (stem, ending) = without_txt(path).rsplit_once('.')?;
    let is_cpp = ending == "C"
        && ["std::", "<iostream>", "using namespace"]
            .iter()
            .any(|sign| text.contains(sign));
    let usual = format!(
        "{stem}.{}",
        if is_cpp {
            "cpp".into()
        } else {
            ending.to_lowercase()
        }
    );
    is_code(&usual, build).then_some(usual)
}

pub fn check_required(files: &mut TextFiles, build: &BuildSettings) -> Result<(), Refusal> {
    let mut absent = Vec::new();
    for wanted in &build.require {
        if files.keys().any(|path| is_named(path, wanted)) {
            continue;
        }
        let near = files.keys().find(|path| {
            build.repairs && is_named(&path.to_ascii_lowercase(), &wanted.to_ascii_lowercase())
        });
        match near.cloned().and_then(|path| files.remove_entry(&path)) {
            Some((path, mut file)) => {
                let name = format!("{}{wanted}", &path[..path.len() - wanted.len()]);
                file.repairs.push(renamed(&path, &name));
                files.insert(name, file);
            }
            None => absent.push(wanted),
        }
    }
    if absent.is_empty() || files.values().all(|file| file.text.trim().is_empty()) {
        return Ok(());
    }
    Err(Refusal::required(&build.require, &absent, files.keys()))
}

/// The student's sources in the languages that are allowed, in the order of their paths. Never none.
pub fn allowed_sources<'a>(
    submission: &Submission,
    files: &'a TextFiles,
    build: &'a BuildSettings,
    additions: &Additions,
) -> Result<Vec<Source<'a>>, Refusal> {
    let is_allowed = |name: &String| build.languages.is_empty() || build.languages.contains(name);
    let written = |is_in: &dyn Fn(&str, &str, &Recipe) -> bool| -> Vec<_> {
        let with_language = |(path, file): (&'a String, &'a TextFile)| {
            let fitting = build
                .recipes
                .iter()
                .filter(|(name, recipe)| is_in(path, name, recipe));
            Some((
                path,
                file,
                fitting.min_by_key(|(name, _)| !is_allowed(name))?,
            ))
        };
        files
            .iter()
            .filter(|(_, file)| !file.text.trim().is_empty())
            .filter_map(with_language)
            .collect()
    };
    let is_own = |path: &str| {
        !additions
            .provided
            .keys()
            .any(|name| base_name(name) == base_name(path))
    };
    let mut found = written(&|path, _, recipe| is_source(path, recipe) && is_own(path));
    if found.is_empty() {
        // Templates and inline functions are handed in as a header, which a driver includes.
        let driven = additions.driven_languages(build);
        found = written(&|path, language, recipe| {
            let is_c = matches!(recipe.syntax, Some(Syntax::C | Syntax::Cpp));
            is_c && driven.contains(language) && c::is_header(path) && is_own(path)
        });
    }
    let Some(&(path, _, (language, _))) = found.first() else {
        return Err(Refusal::nothing(submission, build));
    };
    found.retain(|(_, _, (language, _))| is_allowed(language));
    if found.is_empty() {
        return Err(Refusal::language(&build.languages, path, language));
    }
    if found.len() > MOST_SOURCES {
        return Err(Refusal::too_much(msg!(
            "too-many-sources",
            found = found.len(),
            most = MOST_SOURCES
        )));
    }
    let code = files
        .iter()
        .filter(|(path, _)| is_code(path, build) || c::is_header(path));
    if code.map(|(_, file)| file.text.len()).sum::<usize>() > MOST_MIB << 20 {
        return Err(Refusal::too_much(msg!("too-much-source", most = MOST_MIB)));
    }
    let source =
        |(path, file, (language, recipe)): (&'a String, &'a TextFile, (&'a String, &'a Recipe))| {
            Source::new(path, &file.text, language, recipe)
        };
    Ok(found.into_iter().map(source).collect())
}

/// The program's sources and the files that they name, from the folder that holds them all.
pub fn sources(
    program: &Program,
    files: &TextFiles,
    build: &BuildSettings,
    additions: &Additions,
) -> Sources {
    let (root, kept) = match &program.project {
        Some(root) => {
            // A file with the target's name would stand in for the build.
            let is_kept = |path: &&String| {
                path.strip_prefix(root)
                    .is_some_and(|inner| Some(inner) != build.make.as_deref())
            };
            (root.clone(), files.keys().filter(is_kept).collect())
        }
        None => {
            let kept = with_named_files(program, files, build, additions);
            (common_folder(kept.iter().copied()), kept)
        }
    };
    let inner = |path: &String| path.strip_prefix(&root).unwrap_or(path).to_owned();
    let kept = || files.iter().filter(|(path, _)| kept.contains(path));
    let repairs = kept()
        .flat_map(|(_, file)| &file.repairs)
        .chain(&program.notes);
    let compiled = program
        .sources
        .iter()
        .filter(|path| path.starts_with(&root) && is_code(path, build));
    let judged: BTreeSet<String> = kept().map(|(path, _)| path.clone()).collect();
    Sources {
        selection: Selection {
            judged,
            passed_over: program.passed_over.clone(),
        },
        language: program.language.clone(),
        compiled: compiled.map(inner).collect(),
        main: inner(&program.main),
        files: kept()
            .map(|(path, file)| (inner(path), file.bytes.clone()))
            .collect(),
        is_project: program.project.is_some(),
        repairs: repairs.cloned().collect(),
        ..Sources::default()
    }
}

/// Adds headers and whatever else the sources, or the instructor's files, name in quotes or brackets.
fn with_named_files<'a>(
    program: &'a Program,
    files: &'a TextFiles,
    build: &BuildSettings,
    additions: &Additions,
) -> BTreeSet<&'a String> {
    let mut unnamed: HashMap<String, Vec<&String>> = HashMap::new();
    for path in files.keys().filter(|path| base_name(path).contains('.')) {
        unnamed
            .entry(base_name(path).to_lowercase())
            .or_default()
            .push(path);
    }
    let mut named_in = |text: &str| -> Vec<&'a String> {
        let pieces = text.split_inclusive(['"', '<', '>', '/', '\\']);
        let names = pieces.filter_map(|piece| piece.strip_suffix(['"', '>']));
        names
            .filter_map(|name| unnamed.remove(&name.to_lowercase()))
            .flatten()
            .collect()
    };
    let mut unread: Vec<&String> = additions.texts().flat_map(|text| named_in(&text)).collect();
    unread.retain(|path| !is_code(path, build));
    unread.extend(&program.sources);
    let mut kept = BTreeSet::new();
    while let Some(path) = unread.pop() {
        if let Some(file) = files.get(path).filter(|_| kept.insert(path)) {
            unread.extend(named_in(&file.text));
        }
    }
    kept
}

fn common_folder<'a>(mut paths: impl Iterator<Item = &'a String>) -> String {
    let mut common = paths.next().map_or("", |path| folder(path));
    for path in paths {
        while !path.starts_with(common) {
            common = folder(&common[..common.len() - 1]);
        }
    }
    common.to_owned()
}
