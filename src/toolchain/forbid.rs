//! Which forbidden names a built submission really uses.

use super::command::{PROGRAM, expand};
use super::{Program, Toolchain, ToolchainError, class_file};
use crate::model::{Files, Recipe, Syntax};
use crate::sandbox::{Collect, Ending};
use crate::submission::code::Code;
use crate::submission::{Sources, includes};
use crate::{disk, text};
use object::{Object, ObjectSymbol};
use std::collections::{BTreeSet, HashSet};

/// A name that is used, by its parts: `java.util.Arrays.sort`.
type Path = Vec<String>;

fn parts(name: &str) -> Path {
    name.split(['.', ':', '$'])
        .filter(|part| !part.is_empty() && *part != "*")
        .map(str::to_owned)
        .collect()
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
        let is_code =
            |path: &&String| !path.to_lowercase().ends_with("makefile") && !path.ends_with(".toml");
        let texts: Vec<String> = sources
            .own()
            .filter(|(path, _)| is_code(path))
            .map(|(_, text)| text.into_owned())
            .collect();
        let code: Vec<Code> = texts
            .iter()
            .map(|text| Code::new(text, recipe.syntax))
            .collect();
        let written: HashSet<&str> = code
            .iter()
            .flat_map(Code::tokens)
            .map(|token| token.1)
            .collect();
        let mut own = sources.clone();
        own.compiled.retain(|path| !sources.foreign.contains(path));
        let used = match recipe.syntax {
            Some(Syntax::C | Syntax::Cpp) => self.symbols(&own, recipe)?,
            Some(Syntax::Java) => java_references(sources, program)?,
            Some(Syntax::Python) => self.python_names(&own, recipe)?,
            Some(Syntax::Rust) | None => None,
        };
        let used = used.unwrap_or_else(|| paths_in(&code));
        let is_used = |entry: &&String| {
            if entry.starts_with('<') || entry.ends_with(".h") {
                let header = entry.trim_matches(['<', '>']);
                return texts
                    .iter()
                    .zip(&code)
                    .any(|(text, code)| includes(text, code).any(|(_, name)| name == header));
            }
            let wanted = parts(entry);
            let Some(last) = wanted.last() else {
                return false;
            };
            // Compilers and libraries use names of their own accord, which the student never wrote.
            let is_written = written.contains(last.as_str())
                || matches!(recipe.syntax, Some(Syntax::C | Syntax::Python));
            let is_keyword = recipe.syntax != Some(Syntax::Python)
                && ["goto", "unsafe"].contains(&last.as_str());
            let holds = |path: &Path| match recipe.syntax {
                Some(Syntax::Cpp) => path.contains(last),
                _ => path.windows(wanted.len()).any(|window| window == wanted),
            };
            is_written && (is_keyword || used.iter().any(holds))
        };
        Ok(forbid.iter().filter(is_used).cloned().collect())
    }

    /// What the student's object code takes from outside. Nothing if it builds only by its Makefile.
    fn symbols(
        &self,
        own: &Sources,
        recipe: &Recipe,
    ) -> Result<Option<BTreeSet<Path>>, ToolchainError> {
        let folders: BTreeSet<&str> = own
            .files
            .keys()
            .filter_map(|path| Some(path.rsplit_once('/')?.0))
            .collect();
        let template: Vec<String> = recipe
            .build
            .iter()
            .filter(|word| !word.starts_with("-l"))
            .chain(&recipe.symbols)
            .cloned()
            .collect();
        let mut words = expand(&template, own);
        words.extend(
            folders
                .into_iter()
                .chain([""])
                .map(|folder| format!("-I./{folder}")),
        );
        let kit = self.tools.kit(recipe, &[])?;
        let outcome = self.run_tool(
            &words,
            &own.files,
            Collect::Named(vec![PROGRAM.into()]),
            recipe,
            &kit,
        )?;
        let Some(Ok(object)) = outcome
            .files
            .get(PROGRAM)
            .map(|bytes| object::File::parse(bytes.as_slice()))
        else {
            return Ok(None);
        };
        let outside = object.symbols().filter_map(|symbol| {
            let name = symbol.name().ok()?;
            let name = if object.format() == object::BinaryFormat::MachO {
                name.strip_prefix('_')?
            } else {
                name
            };
            // Templates are compiled into the object that uses them.
            let is_standard = ["_ZSt", "_ZNSt", "_ZNKSt"]
                .iter()
                .any(|prefix| name.starts_with(prefix));
            (symbol.is_undefined() || is_standard).then(|| source_name(name))
        });
        Ok(Some(outside.collect()))
    }

    fn python_names(
        &self,
        own: &Sources,
        recipe: &Recipe,
    ) -> Result<Option<BTreeSet<Path>>, ToolchainError> {
        let kit = self.tools.kit(recipe, &[])?;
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
            return Err(ToolchainError::Broken(format!(
                "cannot check `forbid`: {}",
                text::snippet(&outcome.stderr)
            )));
        }
        Ok(Some(
            String::from_utf8_lossy(&outcome.stdout)
                .lines()
                .map(parts)
                .collect(),
        ))
    }
}

/// A symbol as it was written: without the C library's decorations, or as a C++ name's parts.
fn source_name(symbol: &str) -> Path {
    let Some(mut rest) = symbol.strip_prefix("_Z") else {
        let plain = ["__isoc99_", "__isoc23_", "__"]
            .iter()
            .find_map(|prefix| symbol.strip_prefix(prefix))
            .unwrap_or(symbol);
        return vec![plain.strip_suffix("_chk").unwrap_or(plain).to_owned()];
    };
    let mut path = Path::new();
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let digits = rest[start..].bytes().take_while(u8::is_ascii_digit).count();
        let (length, after) = rest[start..].split_at(digits);
        let (name, after) = length
            .parse()
            .ok()
            .and_then(|length| after.split_at_checked(length))
            .unwrap_or(("", after));
        path.push(name.to_owned());
        rest = after;
    }
    path
}

fn java_references(
    sources: &Sources,
    program: &Program,
) -> Result<Option<BTreeSet<Path>>, ToolchainError> {
    let built = program
        .folder()
        .map_or(Ok(Files::new()), |folder| disk::read_tree(folder))?;
    let classes: Vec<_> = built
        .iter()
        .filter(|(name, _)| name.ends_with(".class"))
        .filter_map(|(_, bytes)| class_file::read(bytes))
        .collect();
    let foreign = sources
        .foreign
        .iter()
        .filter_map(|path| sources.files.get(path));
    let foreign: HashSet<String> = foreign
        .flat_map(|bytes| Code::new(&text::decode(bytes).0, Some(Syntax::Java)).definitions())
        .map(|class| class.name)
        .collect();
    let is_foreign = |name: &str| parts(name).iter().any(|part| foreign.contains(part));
    let is_own = |name: &str| !is_foreign(name) && classes.iter().any(|class| class.name == name);
    let uses = classes
        .iter()
        .filter(|class| !is_foreign(&class.name))
        .flat_map(|class| &class.uses);
    let path = |(class, member): &(String, Option<String>)| {
        parts(class).into_iter().chain(member.clone()).collect()
    };
    Ok(Some(
        uses.filter(|(class, _)| !is_own(class)).map(path).collect(),
    ))
}

/// From the code alone: calls and qualified names, less the functions that it defines itself.
fn paths_in(code: &[Code]) -> BTreeSet<Path> {
    let tokens: Vec<&str> = code
        .iter()
        .flat_map(Code::tokens)
        .map(|token| token.1)
        .collect();
    let declared = tokens
        .windows(2)
        .filter(|pair| ["fn", "struct", "enum", "mod"].contains(&pair[0]))
        .map(|pair| pair[1].to_owned());
    let own: HashSet<String> = code
        .iter()
        .flat_map(Code::definitions)
        .map(|found| found.name)
        .chain(declared)
        .collect();
    let (mut paths, mut path, mut outer) = (BTreeSet::new(), Path::new(), Vec::new());
    for (at, &token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        match token {
            // `use std::collections::{A, B}`
            "{" => outer.push(if before.ends_with(&[":", ":"]) {
                path.clone()
            } else {
                Path::new()
            }),
            "}" => drop(outer.pop()),
            _ if token.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                if !before.ends_with(&[":", ":"]) {
                    path = outer.last().cloned().unwrap_or_default();
                }
                path.push(token.to_owned());
                let is_use = path.len() > 1
                    || after.starts_with(&["("])
                    || after.starts_with(&["!"])
                    || after.starts_with(&[":", ":"]);
                if is_use && !own.contains(&path[0]) && path.len() < 16 {
                    paths.insert(path.clone());
                }
            }
            _ => {}
        }
    }
    paths
}
