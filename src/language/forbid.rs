//! Which forbidden names a built submission really uses.

use super::interface::{BuiltProgram, NamePath, parts};
use super::paths::is_source;
use super::{Code, Token, is_header, token_paths};
use std::collections::HashSet;
use std::io;

/// The entries of `forbid` that the student's own files use.
pub fn used_entries(forbid: &[String], program: &dyn BuiltProgram) -> io::Result<Vec<String>> {
    let (recipe, language) = (program.recipe(), super::of(program.recipe()));
    let own = program.sources().own();
    let texts: Vec<_> = own
        .filter(|(path, _)| is_source(path, recipe) || is_header(path))
        .collect();
    let code = texts
        .iter()
        .map(|(_, text)| Code::parse(text, language.facts()));
    let (mut tokens, mut defined): (Vec<Token<'_>>, HashSet<String>) = Default::default();
    for code in code {
        tokens.extend(code.tokens());
        defined.extend(language.outline("", &code).defines);
    }
    let written: HashSet<&str> = (tokens.iter())
        .filter(|token| !(token.is_in_type && token.text == "for"))
        .map(|token| token.text.trim_start_matches("__builtin_"))
        .collect();
    let used = language.used_names(program)?;
    let paths = used
        .paths
        .unwrap_or_else(|| token_paths::outside_names(&tokens, defined));
    let keywords = [
        &["for", "while", "break", "continue"],
        language.facts().keywords,
    ]
    .concat();
    let is_used = |entry: &&String| {
        if entry.starts_with('<') || entry.ends_with(".h") {
            return used.headers.contains(entry.trim_matches(['<', '>']));
        }
        if keywords.contains(&entry.as_str()) {
            return written.contains(entry.as_str());
        }
        let wanted = parts(entry);
        let is_students =
            |name: &String| written.contains(&**name) || !used.unless_written.contains(name);
        let has_wanted = |path: &NamePath| path.windows(wanted.len()).any(|part| part == wanted);
        wanted.last().is_some_and(is_students) && paths.iter().any(has_wanted)
    };
    Ok(forbid.iter().filter(is_used).cloned().collect())
}
