//! Which calls a failed build's errors belong to, and what the student wrote in their place.

use crate::language::call_driver::{FUNCTION_PREFIX, section_at};
use crate::language::diagnostic::{Diagnostic, Severity, split_at_line_number};
use crate::language::paths::{base_name, is_source};
use crate::language::signatures::Signatures;
use crate::language::{Code, Sources, is_header, messages, of, words};
use crate::model::Recipe;
use std::collections::BTreeSet;

/// GNU's tools say in such a line where the errors that follow arose.
const CONTEXTS: [&str; 3] = [": In ", ": in function", ": At "];
const INSTANTIATION: &str = "required from here";

pub struct BuildError {
    /// The id of the call that caused it, if one did.
    pub call: Option<String>,
    pub error: Diagnostic,
}

pub fn of_build(output: &str, sources: &Sources, recipe: &Recipe) -> Vec<BuildError> {
    let call_at = |file: &str, line: u32| {
        let mut drivers = sources.foreign_texts();
        let (_, driver) = drivers.find(|(path, _)| base_name(path) == base_name(file))?;
        section_at(&driver, line).map(str::to_owned)
    };
    let call_named = |line: &&str| {
        let (file, rest) = split_at_line_number(line).filter(|_| line.ends_with(INSTANTIATION))?;
        call_at(file, rest.split(':').next()?.parse().ok()?)
    };
    let is_context = |line: &str| CONTEXTS.iter().any(|mark| line.contains(mark));
    let lines = Vec::from_iter(output.lines());
    let mut errors = Vec::new();
    for group in lines.chunk_by(|_, next| !is_context(next)) {
        let function = words(group[0]).find_map(|word| word.strip_prefix(FUNCTION_PREFIX));
        let function = function.filter(|_| is_context(group[0])).map(str::to_owned);
        let context = function.or_else(|| group.iter().find_map(call_named));
        let found = messages::diagnostics(group.iter().copied(), sources, recipe);
        errors.extend(
            found
                .filter(|it| it.severity == Severity::Error)
                .map(|error| {
                    let place = error.file.as_deref().zip(error.line);
                    let call = place.and_then(|(file, line)| call_at(file, line));
                    BuildError {
                        call: call.or_else(|| context.clone()),
                        error,
                    }
                }),
        );
    }
    errors
}

/// The functions, methods and types that the student's files define.
pub fn defined_names(sources: &Sources, recipe: &Recipe) -> BTreeSet<String> {
    const DEFINITIONS: [&str; 7] = [
        "function",
        "method",
        "class",
        "struct",
        "enum",
        "record",
        "interface",
    ];
    let language = of(recipe);
    let mut names = BTreeSet::from_iter(
        Signatures::defined(sources, recipe)
            .names()
            .map(str::to_owned),
    );
    for (path, text) in sources
        .own()
        .filter(|(path, _)| is_source(path, recipe) || is_header(path))
    {
        let code = Code::parse(&text, language.facts());
        names.extend(language.outline(path, &code).defines);
        code.walk(|node, _| {
            let is_definition = node.child_by_field_name("body").is_some()
                && DEFINITIONS.iter().any(|kind| node.kind().starts_with(kind));
            names.extend(is_definition.then(|| code.field(node, "name").to_owned()));
            true
        });
    }
    names.retain(|name| words(name).eq([name.as_str()]) && !name.starts_with("main_"));
    names
}

/// An error in a driver, without the places and lines of a file that the student has never seen.
pub fn summary(error: &Diagnostic) -> String {
    const DETAILS: [&str; 5] = ["required:", "found:", "reason:", "symbol:", "expected `"];
    let mut lines = error.text.lines();
    let first = lines.next().unwrap_or_default();
    let first = first
        .split_once("error: ")
        .map_or(first, |(_, words)| words);
    let details = lines.map(|line| line.trim_start_matches([' ', '|', '^', '-']));
    let details = details.filter(|line| DETAILS.iter().any(|start| line.starts_with(start)));
    Vec::from_iter([first].into_iter().chain(details)).join("\n")
}
