//! Java ties files, classes and packages together, and students' files often do not.

use super::code::{Code, JAVA_TYPES};
use super::outline::words;
use super::{Sources, folder, renamed, stem};
use crate::model::Syntax;
use crate::text;
use std::collections::HashSet;

fn code(text: &str) -> Code {
    Code::new(text, Some(Syntax::Java))
}

/// The package with its final dot, or nothing.
pub fn package(code: &Code) -> String {
    let declared = code
        .0
        .trim_start()
        .strip_prefix("package")
        .and_then(|rest| rest.split_once(';'));
    declared.map_or(String::new(), |(name, _)| {
        name.replace(char::is_whitespace, "") + "."
    })
}

/// The binary name of the class that has `void main(`; the public one's if several do.
pub fn class_with_main(code: &Code) -> Option<String> {
    let tokens: Vec<&str> = code.tokens().into_iter().map(|token| token.1).collect();
    let (mut scopes, mut declared, mut found) = (Vec::new(), None, Vec::new());
    for (at, window) in tokens.windows(3).enumerate() {
        match *window {
            [kind, name, _] if JAVA_TYPES.contains(&kind) && (at == 0 || tokens[at - 1] != ".") => {
                declared = Some(name)
            }
            ["{", ..] => scopes.push(declared.take()),
            ["}", ..] => drop(scopes.pop()),
            [";", ..] => declared = None,
            ["void", "main", "("] if found.len() < 16 => found.push(
                scopes
                    .iter()
                    .flatten()
                    .copied()
                    .collect::<Vec<_>>()
                    .join("$"),
            ),
            _ => {}
        }
    }
    let public = public_class(code);
    found
        .iter()
        .find(|name| name.is_empty())
        .or_else(|| found.iter().find(|name| Some(*name) == public.as_ref()))
        .or(found.first())
        .cloned()
}

/// Whether `main` stands outside any class, which makes the file a class of its own name.
fn is_compact(code: &Code) -> bool {
    class_with_main(code).is_some_and(|class| class.is_empty())
}

/// Whether a file has no class around its `main`, or the program has no `main` that older JDKs start.
pub fn needs_java_25(sources: &Sources, has_compiled: bool) -> bool {
    let files = sources
        .compiled
        .iter()
        .filter_map(|path| sources.files.get(path));
    let all: Vec<Code> = files.map(|bytes| code(&text::decode(bytes).0)).collect();
    let has_classic_main = |code: &Code| {
        let tokens: Vec<&str> = code.tokens().into_iter().map(|token| token.1).collect();
        let mut statements = tokens.split(|token| [";", "{", "}"].contains(token));
        statements.any(|heading| {
            ["static", "main", "String"]
                .iter()
                .all(|word| heading.contains(word))
        })
    };
    match has_compiled {
        true => !all.iter().any(has_classic_main),
        false => all
            .iter()
            .any(|code| is_compact(code) && !has_classic_main(code)),
    }
}

fn public_class(code: &Code) -> Option<String> {
    let mut definitions = code.definitions().into_iter();
    definitions
        .find(|found| code.has_modifier(found, "public"))
        .map(|found| found.name)
}

pub fn name_files_for_classes(sources: &mut Sources) {
    for at in 0..sources.compiled.len() {
        let path = sources.compiled[at].clone();
        let class = sources.files.get(&path).and_then(|bytes| {
            let code = code(&text::decode(bytes).0);
            let is_name = stem(&path).starts_with(char::is_alphabetic)
                && words(stem(&path)).eq([stem(&path)]);
            match is_compact(&code) {
                true => (!is_name).then(|| "Main".to_owned()),
                false => public_class(&code),
            }
        });
        let Some(class) = class.filter(|class| class != stem(&path) && class.len() < 200) else {
            continue;
        };
        let mut proper = format!("{}{class}.java", folder(&path));
        if sources.files.contains_key(&proper) {
            proper = format!("{}{at}/{class}.java", folder(&path));
        }
        sources.repairs.push(renamed(&path, &proper));
        sources.rename(&path, &proper);
    }
}

/// An IDE puts a student's classes in a package, where the instructor's could not name them.
pub fn share_package(sources: &mut Sources) {
    let own: Vec<Code> = sources.own().map(|(_, text)| code(&text)).collect();
    let packages: HashSet<String> = own.iter().map(package).collect();
    let mut packages = packages.iter().map(|name| name.strip_suffix('.'));
    let (Some(Some(shared)), None) = (packages.next(), packages.next()) else {
        return;
    };
    let foreign: Vec<(String, String)> = sources
        .foreign_texts()
        .filter(|(path, _)| path.ends_with(".java"))
        .map(|(path, text)| (path.clone(), text.into_owned()))
        .collect();
    // A driver that lists the class path finds packages by itself.
    if foreign
        .iter()
        .any(|(_, text)| text.contains("java.class.path") || !package(&code(text)).is_empty())
    {
        return;
    }
    for (path, text) in foreign {
        sources
            .files
            .insert(path, format!("package {shared}; {text}").into_bytes());
    }
}

/// Whether the program has a `main` to start at. javac, unlike a linker, does not mind.
pub fn can_start(sources: &Sources) -> bool {
    let mut files = sources
        .compiled
        .iter()
        .filter_map(|path| sources.files.get(path));
    files.any(|bytes| class_with_main(&code(&text::decode(bytes).0)).is_some())
}

/// The class that `java` is told to run.
pub fn main_class(sources: &Sources) -> String {
    let text = text::decode(sources.files.get(&sources.main).map_or(&[], Vec::as_slice)).0;
    let code = code(&text);
    let class =
        class_with_main(&code).or_else(|| Some(code.definitions().into_iter().next()?.name));
    let class = class.map(|class| match class.is_empty() {
        true => stem(&sources.main).to_owned(),
        false => class,
    });
    // A name that starts with a dash would be taken for one of java's options.
    let name = package(&code) + &class.unwrap_or_else(|| "Main".into());
    name.replace(['-', '@'], "_")
}
