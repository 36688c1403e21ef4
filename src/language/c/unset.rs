//! Whether a source is worth two more builds to look for an uninitialised variable.

use crate::language::Code;

/// Past this many declarations, the builds cost less than the search.
const MOST_SEARCHES: usize = 200;

/// False only if each local of a plain type is set, or read into, before anything else is done with it.
pub fn may_read_unset(code: &Code<'_>) -> bool {
    let tokens = code.tokens();
    let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    let mut unset = Vec::new();
    code.walk(|node, ancestors| {
        let is_plain = |kind: &str| ["primitive_type", "sized_type_specifier"].contains(&kind);
        let has_plain_type = || {
            node.child_by_field_name("type")
                .is_some_and(|it| is_plain(it.kind()))
        };
        if node.kind() == "declaration" && ancestors.len() > 1 && has_plain_type() {
            let mut cursor = node.walk();
            let declared = node.children_by_field_name("declarator", &mut cursor);
            unset.extend(
                declared
                    .filter(|it| !["init_declarator", "function_declarator"].contains(&it.kind())),
            );
        }
        true
    });
    code.has_errors()
        || texts
            .iter()
            .any(|word| ["struct", "class", "typedef"].contains(word))
        || unset.len() > MOST_SEARCHES
        || unset.iter().any(|declarator| {
            // That of an array ends in `]`.
            let end = tokens.partition_point(|token| token.at < declarator.end_byte());
            let name = tokens[..end].last().filter(|last| last.is_name());
            !name.is_some_and(|name| is_set_first(name.text, &texts[end..]))
        })
}

fn is_set_first(name: &str, after: &[&str]) -> bool {
    let Some(at) = after.iter().position(|token| *token == name) else {
        return true;
    };
    let is_conditional = after[..at]
        .iter()
        .any(|token| ["if", "switch"].contains(token));
    match (&after[..at], &after[at + 1..]) {
        ([.., ",", "&"] | [.., ">>"], _) => true,
        ([.., "*"], _) => false,
        (_, ["=", value @ ..]) if !is_conditional => value
            .iter()
            .take_while(|token| **token != ";")
            .all(|token| *token != name),
        _ => false,
    }
}
