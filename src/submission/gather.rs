//! Which of the files that were handed in go to the build, under which names.

use super::choose::Program;
use super::{Refusal, Sources, Submission, base_name, folder, is_source, listed, renamed};
use crate::model::{BuildSettings, Message, Recipe, Verdict, msg};
use crate::text;
use std::collections::BTreeMap;

/// A text file of the submission, with the repairs that count if it is used.
#[derive(Debug, Clone)]
pub struct TextFile {
    pub bytes: Vec<u8>,
    pub text: String,
    repairs: Vec<Message>,
}

pub type TextFiles = BTreeMap<String, TextFile>;

fn is_clutter(path: &str) -> bool {
    let generated = |part: &str| {
        part.starts_with('.')
            || part.starts_with("cmake-build-")
            || ["__MACOSX", "CMakeFiles", "__pycache__"].contains(&part)
    };
    path.split('/').any(generated) || base_name(path).starts_with("tempCodeRunnerFile")
}

pub fn is_makefile(path: &str) -> bool {
    ["makefile", "gnumakefile"].contains(&base_name(path).to_lowercase().as_str())
}

/// Binary files never reach a build, so that nothing can be handed in ready-made.
pub fn readable(submission: &Submission, build: &BuildSettings) -> TextFiles {
    let mut files = TextFiles::new();
    for (path, bytes) in submission
        .files
        .iter()
        .filter(|(path, _)| !is_clutter(path))
    {
        let (text, encoding) = text::decode(bytes);
        let is_document = text.starts_with("%PDF") || text.starts_with("{\\rtf");
        if is_document || text.trim_end_matches('\0').contains('\0') {
            continue;
        }
        let mut file = TextFile {
            bytes: bytes.clone(),
            text: text.into_owned(),
            repairs: Vec::new(),
        };
        let mut name = path.clone();
        if build.repairs {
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
                .filter(|usual| !submission.files.contains_key(usual))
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
    let (stem, ending) = path.strip_suffix(".txt").unwrap_or(path).rsplit_once('.')?;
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
    build
        .recipes
        .values()
        .any(|recipe| is_source(&usual, recipe))
        .then_some(usual)
}

pub fn check_required(files: &mut TextFiles, build: &BuildSettings) -> Result<(), Refusal> {
    let mut absent = Vec::new();
    for wanted in &build.require {
        let is_named =
            |path: &str, wanted: &str| path == wanted || path.ends_with(&format!("/{wanted}"));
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
    if absent.is_empty() || files.is_empty() {
        return Ok(());
    }
    Err(Refusal {
        verdict: Verdict::CompileError,
        diagnosis: "required-file",
        message: msg!(
            "required-file",
            required = listed(&build.require),
            found = listed(files.keys())
        ),
        advice: msg!("advice-required-file", files = listed(absent)),
    })
}

/// The program's sources and the files that they name, from the folder that holds them all.
pub fn sources(
    program: &Program,
    mut files: TextFiles,
    build: &BuildSettings,
    recipe: &Recipe,
) -> Sources {
    let mut kept: TextFiles = program
        .sources
        .iter()
        .filter_map(|path| files.remove_entry(path))
        .collect();
    if let Some(root) = &program.project {
        kept.extend(files.into_iter().filter(|(path, _)| path.starts_with(root)));
    } else {
        let mut unread: Vec<String> = kept.values().map(|file| file.text.to_lowercase()).collect();
        while let Some(text) = unread.pop() {
            let is_named = |path: &String, _: &mut TextFile| {
                let name = base_name(path).to_lowercase();
                let is_code = build.recipes.values().any(|recipe| is_source(path, recipe));
                name.contains('.')
                    && (text.contains(&format!("{name}\""))
                        || (!is_code && text.contains(&format!("{name}>"))))
            };
            for (path, file) in files.extract_if(.., is_named) {
                unread.push(file.text.to_lowercase());
                kept.insert(path, file);
            }
        }
    }
    let root = program
        .project
        .clone()
        .unwrap_or_else(|| common_folder(kept.keys()));
    let inner = |path: &String| path.strip_prefix(&root).unwrap_or(path).to_owned();
    let mut repairs: Vec<Message> = kept
        .values()
        .flat_map(|file| file.repairs.clone())
        .collect();
    repairs.extend(program.note.clone());
    Sources {
        language: program.language.clone(),
        compiled: program
            .sources
            .iter()
            .filter(|path| is_source(path, recipe))
            .map(inner)
            .collect(),
        main: inner(&program.main),
        files: kept
            .into_iter()
            .map(|(path, file)| (inner(&path), file.bytes))
            .collect(),
        repairs,
        ..Sources::default()
    }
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
