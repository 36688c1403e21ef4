//! The local variables that start with no value.

use crate::language::{Code, UnsetRisk};
use std::ops::Range;

/// Past this many declarations, the builds cost less than the search.
const MOST_SEARCHES: usize = 200;

/// There is none only if each local of a plain type is set, or read into, before anything else is done with it.
pub fn risk(code: &Code<'_>) -> UnsetRisk {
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
    let has_own_types = ["struct", "class", "typedef"].map(|word| texts.contains(&word));
    if code.has_errors() || has_own_types.contains(&true) || unset.len() > MOST_SEARCHES {
        return UnsetRisk::High;
    }
    let risks = unset.iter().map(|declarator| {
        let end = tokens.partition_point(|token| token.at < declarator.end_byte());
        let name = tokens[..end].last().filter(|last| last.is_name());
        let is_text = || {
            let declaration = declarator.parent();
            declaration.is_some_and(|it| code.field(it, "type").ends_with("char"))
        };
        if declarator.kind() == "array_declarator" && !is_text() {
            UnsetRisk::InArrayOfNumbers
        } else if name.is_some_and(|name| is_set_first(name.text, &texts[end..])) {
            UnsetRisk::None
        } else {
            UnsetRisk::High
        }
    });
    risks.max().unwrap_or(UnsetRisk::None)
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
        (before, ["=", value @ ..]) if !is_conditional || before.ends_with(&["for", "("]) => value
            .iter()
            .take_while(|token| **token != ";")
            .all(|token| *token != name),
        _ => false,
    }
}

pub struct Local<'a> {
    pub name: &'a str,
    pub shape: Shape,
    /// From the end of its declarator to the end of its block.
    pub scope: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Number,
    /// An array of `char`.
    Text,
    Other,
}

/// Those that are declared without a value, in the order of the text.
pub fn unset_locals<'a>(code: &Code<'a>) -> Vec<Local<'a>> {
    let mut locals = Vec::new();
    code.walk(|node, ancestors| {
        let ([_, .., block], "declaration") = (ancestors, node.kind()) else {
            return true;
        };
        let type_kind = node.child_by_field_name("type").map_or("", |it| it.kind());
        let is_plain = ["primitive_type", "sized_type_specifier"].contains(&type_kind);
        let mut cursor = node.walk();
        for declarator in node.children_by_field_name("declarator", &mut cursor) {
            let inner = declarator.child_by_field_name("declarator");
            let is_flat = inner.is_some_and(|it| it.kind() == "identifier");
            let shape = match declarator.kind() {
                "identifier" if is_plain => Shape::Number,
                "array_declarator" if is_flat && code.field(node, "type") == "char" => Shape::Text,
                "identifier" | "array_declarator" => Shape::Other,
                _ => continue,
            };
            locals.push(Local {
                name: code.text_of(inner.unwrap_or(declarator)),
                shape,
                scope: declarator.end_byte()..block.end_byte(),
            });
        }
        locals.len() < MOST_SEARCHES
    });
    locals
}
