//! What code uses, from its tokens alone: the arguments and bodies of macros have no other shape.

use super::Token;
use super::interface::NamePath;
use std::collections::{BTreeSet, HashMap, HashSet};

const LONGEST_PATH: usize = 12;
const MOST_GLOBS: usize = 16;

/// Adds the names that the code declares to `names`, and gives those that are methods.
fn own_methods(tokens: &[&str], names: &mut HashSet<String>) -> HashSet<String> {
    names.extend(["crate", "self", "Self", "super"].map(String::from));
    let mut methods = HashSet::new();
    for at in 0..tokens.len() {
        let name = match tokens[at..] {
            ["let", "mut", name, ..] | ["macro_rules!", name, ..] => name,
            [
                "fn" | "struct" | "enum" | "trait" | "type" | "mod" | "let",
                name,
                ..,
            ] => name,
            _ => continue,
        };
        names.insert(name.to_owned());
        let mut head = tokens[at..]
            .iter()
            .take(32)
            .take_while(|word| !["{", ";"].contains(word));
        if tokens[at] == "fn" && head.any(|&word| word == "self") {
            methods.insert(name.to_owned());
        }
    }
    methods
}

/// Calls, types and qualified names, with imports followed, less what the code defines itself.
pub fn outside_names(tokens: &[Token<'_>], mut own: HashSet<String>) -> BTreeSet<NamePath> {
    let tokens: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    let own_methods = own_methods(&tokens, &mut own);
    let (mut paths, mut path, mut outer) = (BTreeSet::new(), NamePath::new(), Vec::new());
    let (mut imports, mut globs, mut in_use) = (HashMap::new(), BTreeSet::new(), false);
    for (at, &token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        match token {
            "use" | ";" => in_use = token == "use",
            // `use std::collections::{A, B}`
            "{" if in_use => outer.push(path.clone()),
            "}" if in_use => drop(outer.pop()),
            "*" if in_use && globs.len() < MOST_GLOBS => drop(globs.insert(path.clone())),
            "as" => {}
            _ if in_use && before.ends_with(&["as"]) => drop(imports.insert(token, path.clone())),
            _ if token.starts_with(|c: char| c.is_alphabetic() || c == '_')
                && !token.contains(['"', '\'']) =>
            {
                let is_member = matches!(before, [.., ">" | ">>", "::"] | [.., "."]);
                if is_member || !before.ends_with(&["::"]) || path.len() == LONGEST_PATH {
                    path = outer
                        .last()
                        .cloned()
                        .filter(|outer| outer.len() < LONGEST_PATH)
                        .unwrap_or_default();
                }
                path.push(token.to_owned());
                let is_called =
                    matches!(after, ["(", ..] | ["!", "(" | "[" | "{", ..] | ["::", ..]);
                let is_outside = match is_member {
                    true => is_called && !own_methods.contains(token),
                    false => {
                        (is_called || path.len() > 1 || token.starts_with(char::is_uppercase))
                            && !own.contains(&path[0])
                    }
                };
                if in_use && !after.starts_with(&["::"]) {
                    imports.insert(token, path.clone());
                }
                if is_outside {
                    paths.insert(path.clone());
                }
            }
            _ => {}
        }
    }
    let in_full = |path: &NamePath| -> Vec<NamePath> {
        match imports.get(path[0].as_str()) {
            Some(import) => vec![[import, &path[1..]].concat()],
            None => globs
                .iter()
                .map(|glob: &NamePath| [&glob[..], path].concat())
                .collect(),
        }
    };
    let full: Vec<NamePath> = paths
        .iter()
        .flat_map(in_full)
        .filter(|path| path.first().is_some_and(|root| !own.contains(root)))
        .collect();
    paths.extend(full);
    paths
}
