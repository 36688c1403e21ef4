//! All that depends on a language's syntax or on its tools' messages, behind one trait.
//!
//! A language is a folder with its `recipe.toml`, its [`Facts`] and a type that implements
//! [`Language`], and an entry in [`ALL`].

mod c;
mod call_driver;
pub mod calls;
mod code;
mod cpp;
pub mod diagnostic;
pub mod edits;
pub mod explain;
mod facts;
pub mod fixes;
pub mod forbid;
pub mod highlight;
mod interface;
mod java;
mod javascript;
pub mod messages;
pub mod paths;
mod python;
mod rust;
pub mod shape;
pub mod signatures;
pub mod source_line;
mod sources;
#[cfg(test)]
mod tests;
mod token_paths;
pub mod trace;

pub use c::preprocessor;
pub use call_driver::CallDriver;
pub use code::{Code, Edit, Token, edited, words};
pub use cpp::leading_headers::leading_headers;
pub use facts::{Facts, Linking};
pub use interface::{
    BuildAttempt, BuiltProgram, Language, Outline, StartFailure, ToolOutput, UnsetRisk,
};
pub use python::self_contained::{PLAIN_MODULES, is_self_contained};
pub use sources::{BuildStep, Sources};

use crate::model::{Files, Recipe};
use std::collections::BTreeSet;

/// The built-in languages.
pub const ALL: &[&dyn Language] = &[
    &c::C,
    &cpp::CPP,
    &java::Java,
    &python::Python,
    &rust::Rust,
    &javascript::JavaScript,
];

pub fn names() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|language| language.facts().name)
}

pub fn named(name: &str) -> Option<&'static dyn Language> {
    let mut all = ALL.iter().copied();
    all.find(|language| language.facts().name == name)
}

/// The language whose syntax a recipe names.
pub fn of(recipe: &Recipe) -> &'static dyn Language {
    recipe.syntax.as_deref().and_then(named).unwrap_or(&Unknown)
}

/// The language as which a header is read: the last that has such headers, as C++ reads C's too.
pub fn of_header(path: &str) -> Option<&'static dyn Language> {
    let ending = paths::ending(path).to_lowercase();
    let mut all = ALL.iter().copied();
    all.rfind(|language| language.facts().header_endings.contains(&ending.as_str()))
}

pub fn is_header(path: &str) -> bool {
    of_header(path).is_some()
}

/// The files that have a language's ending but belong to no program, such as a web page's scripts.
pub fn stray_files(files: &Files) -> BTreeSet<String> {
    ALL.iter().flat_map(|it| it.stray_files(files)).collect()
}

/// The languages in whose words a recipe's tools may speak. One that a course adds may use any.
pub fn spoken_by(recipe: &Recipe) -> Vec<&'static dyn Language> {
    match recipe.syntax {
        Some(_) => vec![of(recipe)],
        None => ALL.to_vec(),
    }
}

/// A language that a course adds. Its files are read as words, and its comments count as code.
struct Unknown;

impl Language for Unknown {
    fn facts(&self) -> &'static Facts {
        &Facts::NONE
    }
}
