//! What code uses, from its tokens alone: for Rust, and where there is no object code to read.

use super::Path;
use crate::submission::code::Code;
use std::collections::{BTreeSet, HashMap, HashSet};

const LONGEST_PATH: usize = 12;
const MOST_GLOBS: usize = 16;
const COLONS: [&str; 2] = [":", ":"];

fn tokens(code: &[Code]) -> Vec<&str> {
    code.iter()
        .flat_map(Code::tokens)
        .map(|token| token.1)
        .collect()
}

/// Every word and mark, but for the `for` of Rust's `impl … for`.
pub fn words(code: &[Code]) -> HashSet<&str> {
    let mut in_impl_head = false;
    let mut words = tokens(code);
    words.retain(|&word| {
        in_impl_head = word == "impl" || (in_impl_head && !["{", ";"].contains(&word));
        !(in_impl_head && word == "for")
    });
    words
        .into_iter()
        .map(|word| word.trim_start_matches("__builtin_"))
        .collect()
}

/// The names that the code defines, and those of them that are methods.
fn own_names(code: &[Code], tokens: &[&str]) -> (HashSet<String>, HashSet<String>) {
    let defined = code
        .iter()
        .flat_map(Code::definitions)
        .map(|found| found.name);
    let mut names: HashSet<String> = defined
        .chain(["crate", "self", "Self", "super"].map(String::from))
        .collect();
    let mut methods = HashSet::new();
    for at in 0..tokens.len() {
        let name = match tokens[at..] {
            ["let", "mut", name, ..] | ["macro_rules", "!", name, ..] => name,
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
    (names, methods)
}

/// Calls, types and qualified names, with imports followed, less what the code defines itself.
pub fn paths(code: &[Code]) -> BTreeSet<Path> {
    let tokens = tokens(code);
    let (own, own_methods) = own_names(code, &tokens);
    let (mut paths, mut path, mut outer) = (BTreeSet::new(), Path::new(), Vec::new());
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
            _ if token.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                let is_member = before.ends_with(&[">", ":", ":"])
                    || (before.ends_with(&["."]) && !before.ends_with(&[".", "."]));
                if is_member || !before.ends_with(&COLONS) || path.len() == LONGEST_PATH {
                    path = outer
                        .last()
                        .cloned()
                        .filter(|outer| outer.len() < LONGEST_PATH)
                        .unwrap_or_default();
                }
                path.push(token.to_owned());
                let is_called = matches!(
                    after,
                    ["(", ..] | ["!", "(" | "[" | "{", ..] | [":", ":", ..]
                );
                let is_outside = match is_member {
                    true => is_called && !own_methods.contains(token),
                    false => {
                        (is_called || path.len() > 1 || token.starts_with(char::is_uppercase))
                            && !own.contains(&path[0])
                    }
                };
                if in_use && !after.starts_with(&COLONS) {
                    imports.insert(token, path.clone());
                }
                if is_outside {
                    paths.insert(path.clone());
                }
            }
            _ => {}
        }
    }
    let in_full = |path: &Path| -> Vec<Path> {
        match imports.get(path[0].as_str()) {
            Some(import) => vec![[import, &path[1..]].concat()],
            None => globs
                .iter()
                .map(|glob: &Path| [&glob[..], path].concat())
                .collect(),
        }
    };
    let full: Vec<Path> = paths
        .iter()
        .flat_map(in_full)
        .filter(|path| path.first().is_some_and(|root| !own.contains(root)))
        .collect();
    paths.extend(full);
    paths
}
