//! Reading a Rust file of tests.

use crate::framework::interface::{Part, PartKind};
use crate::framework::values::{Capitals, Side, expected_side};
use crate::language::{self, Code, Token};
use std::collections::BTreeSet;
use std::ops::Range;
use tree_sitter::Node;

/// What a path may start with, without naming another crate.
const BUILT_IN: &str = "std core alloc test self super crate pretty_assertions rustfmt clippy \
    str char bool f32 f64 u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize";

pub fn parse(text: &str) -> Code<'_> {
    let rust = language::named("rust").expect("a built-in language");
    Code::parse(text, rust.facts())
}

/// The modules that it declares and that other files hold.
pub fn outer_modules<'a>(code: &Code<'a>) -> Vec<&'a str> {
    let modules = code.nodes(&["mod_item"]).into_iter();
    let outer = modules.filter(|it| it.child_by_field_name("body").is_none());
    outer.map(|it| code.field(it, "name")).collect()
}

/// The crates that it names, those in a `use` first.
pub fn crates<'a>(code: &Code<'a>) -> Vec<&'a str> {
    let tokens = code.tokens();
    let (mut local, mut in_use) = (BTreeSet::from_iter(BUILT_IN.split(' ')), false);
    let (mut imported, mut called) = (Vec::new(), Vec::new());
    for window in tokens.windows(3) {
        let [before, name, after] = [0, 1, 2].map(|at| window[at].text);
        in_use = before == "use" || in_use && before != ";";
        let is_lower = window[1].is_name() && name.starts_with(char::is_lowercase);
        match (before, after) {
            _ if !is_lower => {}
            ("use" | "crate", _) => imported.push(name),
            ("mod" | "fn" | "as", _) => drop(local.insert(name)),
            _ if in_use => drop(local.insert(name)),
            ("::" | "." | "$", _) => {}
            (_, "::") => called.push(name),
            _ => {}
        }
    }
    let is_module =
        |name: &&str| BUILT_IN.split(' ').any(|it| it == *name) || code.has_tokens(&["mod", name]);
    imported.retain(|name| !is_module(name));
    // With a `use`, a path may start with a module that a `*` brought in.
    called.retain(|name| !local.contains(name) && imported.is_empty());
    imported.extend(called);
    imported
}

/// The lines of its `assert_eq!`s that show which side is the expected one.
pub fn expected_sides(code: &Code<'_>) -> Vec<(usize, Side)> {
    let tokens = code.tokens();
    let side_at = |at: usize| {
        let [left, right, ..] = arguments(code.text, tokens.get(at + 2..)?)[..] else {
            return None;
        };
        let line = code.text[..tokens[at].at].matches('\n').count() + 1;
        Some((line, expected_side(left, right, Capitals::Values)?))
    };
    let places = (0..tokens.len()).filter(|&at| tokens[at].text == "assert_eq");
    places.filter_map(side_at).collect()
}

/// Of the brackets with which these tokens start.
fn arguments<'a>(text: &'a str, tokens: &[Token<'a>]) -> Vec<&'a str> {
    let (mut found, mut depth, mut start) = (Vec::new(), 0, 0);
    for token in tokens {
        depth += i32::from(["(", "[", "{"].contains(&token.text));
        depth -= i32::from([")", "]", "}"].contains(&token.text));
        if start > 0 && (depth == 0 || depth == 1 && token.text == ",") {
            found.push(&text[start..token.at]);
        }
        if start == 0 || depth == 1 && token.text == "," {
            start = token.range().end;
        }
        if depth <= 0 {
            break;
        }
    }
    found
}

/// `prefix` is what the names of the file's tests start with.
pub fn parts(code: &Code<'_>, prefix: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    code.walk(|node, ancestors| {
        let kind = node.kind();
        let is_in_module = ancestors
            .last()
            .is_some_and(|parent| ["source_file", "declaration_list"].contains(&parent.kind()));
        let is_item = is_in_module
            && node.is_named()
            && !node.is_extra()
            && !kind.ends_with("attribute_item");
        let is_outer_module = kind == "mod_item" && node.child_by_field_name("body").is_some();
        // A constant without a name is there to check something while it compiles.
        if is_item && !is_outer_module && code.field(node, "name") != "_" {
            let attributes = attributes(node);
            let start = attributes.last().unwrap_or(&node).start_byte();
            let is_test = attributes
                .iter()
                .any(|it| code.text_of(*it).replace(' ', "") == "#[test]");
            let modules = ancestors.iter().filter(|it| it.kind() == "mod_item");
            let path =
                String::from_iter(modules.map(|it| format!("{}::", code.field(*it, "name"))));
            let name = code.field(node, "name");
            parts.push(Part {
                kind: if is_test {
                    PartKind::Test
                } else {
                    PartKind::Helper
                },
                name: if is_test {
                    format!("{prefix}{path}{name}")
                } else {
                    name.to_owned()
                },
                range: start..node.end_byte(),
            });
        }
        ["source_file", "mod_item", "declaration_list"].contains(&kind)
    });
    parts
}

/// With the comments among them, nearest first.
fn attributes(item: Node<'_>) -> Vec<Node<'_>> {
    let before = std::iter::successors(item.prev_named_sibling(), Node::prev_named_sibling);
    let is_attached = |node: &Node<'_>| {
        node.kind() == "attribute_item"
            || node.is_extra() && node.child_by_field_name("inner").is_none()
    };
    before.take_while(is_attached).collect()
}

/// The one name of a `use a::{b, c}` that stands at this byte, with its comma.
pub fn import_at(code: &Code<'_>, at: usize) -> Option<Range<usize>> {
    let lists = code.nodes(&["use_list"]).into_iter();
    let mut names = lists.rev().flat_map(|list| code.children(list));
    let name = names.find(|name| name.byte_range().contains(&at))?;
    let comma = name.next_sibling().filter(|next| next.kind() == ",");
    Some(name.start_byte()..comma.unwrap_or(name).end_byte())
}
