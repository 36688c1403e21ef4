//! Which of the files that were handed in go to the build, under which names.

use super::names::{is_makefile, is_named, is_plain, without_txt};
use super::source_file::{Program, SourceFile};
use super::{Additions, Refusal, Submission};
use crate::language::paths::{base_name, folder, is_source};
use crate::language::{self, Outline, Sources, is_header};
use crate::model::{BuildSettings, Recipe, Repair, RepairKind, Selection, msg};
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
    repairs: Vec<Repair>,
}

pub type TextFiles = BTreeMap<String, TextFile>;

/// The folders that are no student's work: those that tools make, and a course that was handed out.
fn foreign_folders(submission: &Submission) -> HashSet<String> {
    let is_marker = |name| {
        language::ALL
            .iter()
            .any(|it| it.facts().generated_folder_markers.contains(&name))
    };
    let mut folders = HashSet::new();
    for path in submission.files.keys() {
        let parts: Vec<&str> = path.split_inclusive('/').collect();
        match parts[..] {
            [.., name] if is_marker(name) => drop(folders.insert(folder(path).to_owned())),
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
        let of_languages = language::ALL
            .iter()
            .flat_map(|it| it.facts().generated_names);
        let mut names = of_languages.chain(&[".*", "tempCodeRunnerFile*", "__MACOSX"]);
        names.any(|name| {
            name.strip_suffix('*')
                .map_or(part == *name, |start| part.starts_with(start))
        })
    };
    path.split('/').any(generated)
        || path
            .match_indices('/')
            .any(|(at, _)| foreign.contains(&path[..=at]))
}

fn recipes_of<'a>(path: &str, build: &'a BuildSettings) -> impl Iterator<Item = &'a Recipe> {
    build
        .recipes
        .values()
        .filter(move |recipe| is_source(path, recipe))
}

fn is_code(path: &str, build: &BuildSettings) -> bool {
    recipes_of(path, build).next().is_some()
}

fn yields_to_others(recipe: &Recipe) -> bool {
    language::of(recipe).facts().yields_to_others
}

fn renamed(from: &str, to: &str) -> Repair {
    RepairKind::Renamed { to: to.into() }.of(from)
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
    let has_code =
        handed_in().any(|(path, _)| recipes_of(path, build).any(|it| !yields_to_others(it)));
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
        let is_declared = encoding == Some("Latin-1")
            && recipes_of(path, build).any(|it| language::of(it).declares_encoding(&file.text));
        if build.repairs && !is_declared {
            if let Some(encoding) = encoding {
                file.repairs.push(RepairKind::Encoding(encoding).of(path));
            }
            if is_makefile(path) && file.text.contains("\r\n") {
                file.text = file.text.replace("\r\n", "\n");
                file.repairs.push(RepairKind::LineEnds.of(path));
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

/// `MAIN.C` and `main.c.txt` as a compiler would know them.
fn usual_name(path: &str, text: &str, build: &BuildSettings) -> Option<String> {
    let path = without_txt(path);
    let (stem, ending) = path.rsplit_once('.')?;
    let true_ending = language::ALL
        .iter()
        .find_map(|it| it.true_ending(path, text));
    let usual = format!("{stem}.{}", true_ending.unwrap_or(&ending.to_lowercase()));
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
) -> Result<Vec<SourceFile<'a>>, Refusal> {
    let is_allowed =
        |name: &str| build.languages.is_empty() || build.languages.iter().any(|it| it == name);
    let is_own = |path: &str| {
        !additions
            .provided
            .keys()
            .any(|name| base_name(name) == base_name(path))
    };
    let written = |is_in: &dyn Fn(&str, &str, &Recipe) -> bool| -> Vec<SourceFile<'a>> {
        let source = |(path, file): (&'a String, &'a TextFile)| {
            let fitting = build
                .recipes
                .iter()
                .filter(|(name, recipe)| is_in(path, name, recipe));
            let (language, recipe) = fitting.min_by_key(|(name, _)| !is_allowed(name))?;
            Some(SourceFile {
                path,
                text: &file.text,
                language,
                recipe,
                outline: Outline::default(),
            })
        };
        let own = files
            .iter()
            .filter(|(path, file)| is_own(path) && !file.text.trim().is_empty());
        own.filter_map(source).collect()
    };
    let (mut yielding, mut found): (Vec<_>, Vec<_>) =
        written(&|path, _, recipe| is_source(path, recipe))
            .into_iter()
            .partition(|source| yields_to_others(source.recipe));
    if found.is_empty() {
        // Templates and inline functions are handed in as a header, which a driver includes.
        let driven = additions.driven_languages(build);
        found = written(&|path, name, recipe| {
            let has_headers = !language::of(recipe).facts().header_endings.is_empty();
            has_headers && driven.contains(name) && is_header(path)
        });
    }
    yielding.retain(|source| is_allowed(source.language));
    let is_required =
        |source: &SourceFile<'_>| build.require.iter().any(|name| is_named(source.path, name));
    if yielding.iter().any(is_required) || !found.iter().any(|source| is_allowed(source.language)) {
        let strays = language::stray_files(&submission.files);
        let is_meant =
            |source: &SourceFile<'_>| is_required(source) || !strays.contains(source.path);
        // Where the course names the language, a guess does not leave the student with nothing.
        let keeps_all =
            !build.languages.is_empty() && found.is_empty() && !yielding.iter().any(is_meant);
        found.extend(
            yielding
                .into_iter()
                .filter(|source| keeps_all || is_meant(source)),
        );
        found.sort_by_key(|source| source.path);
    }
    let Some(&SourceFile { path, language, .. }) = found.first() else {
        return Err(Refusal::nothing(submission, build));
    };
    found.retain(|source| is_allowed(source.language));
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
    let counts = |path: &str| {
        let is_found = || found.iter().any(|source| source.path == path);
        is_header(path) || recipes_of(path, build).any(|it| !yields_to_others(it) || is_found())
    };
    let code = files.iter().filter(|(path, _)| counts(path));
    if code.map(|(_, file)| file.text.len()).sum::<usize>() > MOST_MIB << 20 {
        return Err(Refusal::too_much(msg!("too-much-source", most = MOST_MIB)));
    }
    Ok(match found.len() {
        1 => found,
        _ => found.into_iter().map(SourceFile::outlined).collect(),
    })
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
    let main_text = files.get(&program.main).map(|file| &file.text);
    let saved_as_text = files.iter().filter(|(path, file)| {
        let name = without_txt(path);
        name != *path && is_code(name, build) && Some(&file.text) != main_text
    });
    let saved_as_text = saved_as_text.map(|(path, _)| path.clone());
    Sources {
        selection: Selection {
            judged,
            passed_over: saved_as_text.chain(program.passed_over.clone()).collect(),
            chosen_main: program.has_rivals.then(|| program.main.clone()),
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
    let facts = language::of(&build.recipes[&program.language]).facts();
    let endings = &[&[""], facts.implied_endings].concat();
    let mut named_in = |text: &str| -> Vec<&'a String> {
        let ending_in = |marks: [char; 2]| {
            let pieces = text.split_inclusive([marks[0], marks[1], '<', '/', '\\']);
            pieces.filter_map(move |piece| piece.strip_suffix(marks))
        };
        let names = ending_in(['"', '>']).chain(ending_in(['\'', '`']));
        names
            .flat_map(|name| {
                endings
                    .iter()
                    .map(move |ending| name.to_lowercase() + ending)
            })
            .filter_map(|name| unnamed.remove(&name))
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

pub fn common_folder<'a>(mut paths: impl Iterator<Item = &'a String>) -> String {
    let mut common = paths.next().map_or("", |path| folder(path));
    for path in paths {
        while !path.starts_with(common) {
            common = folder(&common[..common.len() - 1]);
        }
    }
    common.to_owned()
}
