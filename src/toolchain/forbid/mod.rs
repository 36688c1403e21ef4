//! Which forbidden names a built submission really uses.

mod class_file;
mod java;
mod symbols;
mod written;

use super::command::{PROGRAM, expand};
use super::{Program, Toolchain, ToolchainError};
use crate::model::{Recipe, Syntax};
use crate::sandbox::{Collect, Ending};
use crate::submission::code::Code;
use crate::submission::{Sources, includes, is_header, is_source};
use crate::text;
use std::collections::{BTreeSet, HashSet};

/// A name that is used, by its parts: `java.util.Arrays.sort`.
type Path = Vec<String>;

/// Calls that a C compiler makes of its own accord, to fill and copy arrays and structs.
const COMPILER_MADE: [&str; 4] = ["memcpy", "memmove", "memset", "memcmp"];

fn parts(name: &str) -> Path {
    name.split(['.', ':', '$', '!'])
        .filter(|part| !part.is_empty() && *part != "*")
        .map(str::to_owned)
        .collect()
}

fn is_keyword(word: &str, syntax: Option<Syntax>) -> bool {
    let own: &[&str] = match syntax {
        Some(Syntax::C) => &["do", "switch", "goto", "static"],
        Some(Syntax::Cpp) => &["do", "switch", "goto", "static", "new", "delete"],
        Some(Syntax::Java) => &["do", "switch", "new"],
        Some(Syntax::Python) => &["lambda", "global"],
        Some(Syntax::Rust) => &["loop", "unsafe", "static"],
        None => &[],
    };
    own.contains(&word) || ["for", "while", "break", "continue"].contains(&word)
}

impl Toolchain {
    /// The entries of `forbid` that the student's own files use.
    pub fn forbidden(
        &self,
        forbid: &[String],
        sources: &Sources,
        program: &Program,
    ) -> Result<Vec<String>, ToolchainError> {
        let recipe = &program.recipe;
        let read = |(path, text): (&String, std::borrow::Cow<'_, str>)| {
            (is_source(path, recipe) || is_header(path))
                .then(|| (Code::new(&text, recipe.syntax), text.into_owned()))
        };
        let (code, texts): (Vec<Code>, Vec<String>) = sources.own().filter_map(read).unzip();
        let foreign: Vec<Code> = sources
            .foreign_texts()
            .filter_map(read)
            .map(|read| read.0)
            .collect();
        let (written, instructors) = (written::words(&code), written::words(&foreign));
        let mut own = sources.clone();
        own.compiled.retain(|path| !sources.foreign.contains(path));
        let used = match recipe.syntax {
            Some(Syntax::C | Syntax::Cpp) => self.symbols(&own, recipe)?,
            Some(Syntax::Java) => Some(java::references(sources, program)?),
            Some(Syntax::Python) => Some(self.python_names(&own, recipe)?),
            Some(Syntax::Rust) | None => None,
        };
        let used = used.unwrap_or_else(|| written::paths(&code));
        let included: HashSet<&str> = texts
            .iter()
            .zip(&code)
            .flat_map(|(text, code)| includes(text, code).map(|(_, name)| name))
            .collect();
        // Compilers and the instructor's headers use names that the student never wrote.
        let is_students = |name: &str| {
            written.contains(name)
                || match recipe.syntax {
                    Some(Syntax::C | Syntax::Cpp) => {
                        !COMPILER_MADE.contains(&name) && !instructors.contains(name)
                    }
                    // A backslash outside a string is a Unicode escape, which can spell any name.
                    Some(Syntax::Java) => written.contains("\\"),
                    _ => true,
                }
        };
        let is_used = |entry: &&String| {
            if entry.starts_with('<') || entry.ends_with(".h") {
                return included.contains(entry.trim_matches(['<', '>']));
            }
            if is_keyword(entry, recipe.syntax) {
                return written.contains(entry.as_str());
            }
            let wanted = parts(entry);
            wanted.last().is_some_and(|last| is_students(last))
                && used
                    .iter()
                    .any(|path| path.windows(wanted.len()).any(|window| window == wanted))
        };
        Ok(forbid.iter().filter(is_used).cloned().collect())
    }

    /// What the student's object code takes from outside. Nothing if it cannot be built by itself.
    fn symbols(
        &self,
        own: &Sources,
        recipe: &Recipe,
    ) -> Result<Option<BTreeSet<Path>>, ToolchainError> {
        let headers = own.files.keys().filter(|path| is_header(path));
        let folders: BTreeSet<&str> = headers
            .map(|path| path.rsplit_once('/').map_or("", |split| split.0))
            .collect();
        let flags = recipe.build.iter().filter(|word| !word.starts_with("-l"));
        let template: Vec<String> = flags.chain(&recipe.symbols).cloned().collect();
        let mut words = expand(&template, own);
        words.extend(
            folders
                .into_iter()
                .map(|folder| format!("-idirafter./{folder}")),
        );
        let kit = self.resolve(recipe, &[])?;
        let outcome = self.run_tool(
            &words,
            &own.files,
            Collect::Named(vec![PROGRAM.into()]),
            recipe,
            &kit,
        )?;
        Ok(outcome
            .files
            .get(PROGRAM)
            .and_then(|object| symbols::outside_names(object)))
    }

    fn python_names(
        &self,
        own: &Sources,
        recipe: &Recipe,
    ) -> Result<BTreeSet<Path>, ToolchainError> {
        let kit = self.resolve(recipe, &[])?;
        let script = ["-I", "-c", include_str!("uses.py")].map(str::to_owned);
        let words: Vec<String> = recipe
            .run
            .iter()
            .take(1)
            .chain(&script)
            .chain(&own.compiled)
            .cloned()
            .collect();
        let outcome = self.run_tool(&words, &own.files, Collect::Nothing, recipe, &kit)?;
        if outcome.ending != Ending::Exited(0) {
            let last = text::lines(&outcome.stderr).next_back().unwrap_or_default();
            return Err(ToolchainError::Broken(format!(
                "cannot check `forbid`: {}",
                text::clip(last, 200)
            )));
        }
        Ok(String::from_utf8_lossy(&outcome.stdout)
            .lines()
            .map(parts)
            .collect())
    }
}
