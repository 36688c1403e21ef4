//! The functions, classes and declarations of a C or C++ file of tests. They are found among its
//! tokens, since macros such as `TEST(List, Adds) { … }` upset the shape of the tree.

use crate::language::preprocessor::outside_directives;
use crate::language::{self, Code, Token};
use std::ops::Range;

/// What has parentheses after it without being the function's name.
const DECORATIONS: [&str; 5] = ["__attribute__", "noexcept", "throw", "decltype", "alignas"];
/// Unity's, which stand before a test.
pub const PARAMETER_MACROS: [&str; 3] = ["TEST_CASE", "TEST_RANGE", "TEST_MATRIX"];
/// Deeper namespaces and classes are not looked into.
const MOST_DEPTH: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    Function,
    Class,
    Declaration,
}

pub struct Item<'a> {
    pub kind: ItemKind,
    pub range: Range<usize>,
    /// What stands before the body, without what is in parentheses.
    pub head: Vec<Token<'a>>,
    /// Each `name(…)` in the head.
    pub calls: Vec<Call<'a>>,
    /// What is between a function's braces.
    pub body: Vec<Token<'a>>,
    /// The class that it is a member of.
    pub class: Option<&'a str>,
}

pub struct Call<'a> {
    pub name: &'a str,
    pub arguments: Vec<Argument<'a>>,
    pub range: Range<usize>,
}

pub struct Argument<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
}

impl<'a> Item<'a> {
    pub fn has(&self, word: &str) -> bool {
        self.head.iter().any(|token| token.text == word)
    }

    /// The name and parameters of a function, or the macro that makes it.
    pub fn call(&self) -> Option<&Call<'a>> {
        let is_decoration = |call: &&Call<'_>| {
            DECORATIONS.contains(&call.name) || PARAMETER_MACROS.contains(&call.name)
        };
        let named = self.calls.iter().find(|call| !is_decoration(call));
        named.or(self.calls.last())
    }

    pub fn name(&self) -> &'a str {
        let names = self.head.iter().map(|token| token.text);
        if self.kind == ItemKind::Class {
            let after_keyword = names.take_while(|text| *text != ":");
            return after_keyword
                .filter(|text| *text != "final")
                .last()
                .unwrap_or_default();
        }
        let declared = self
            .head
            .iter()
            .take_while(|it| !["=", "["].contains(&it.text));
        let last = declared.filter(|token| token.is_name()).last();
        let call = self
            .call()
            .filter(|call| last.is_none_or(|it| call.range.start <= it.at));
        call.map(|it| it.name)
            .or(last.map(|it| it.text))
            .unwrap_or_default()
    }

    pub fn is_main(&self) -> bool {
        self.kind == ItemKind::Function && self.class.is_none() && self.name() == "main"
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let cpp = language::named("cpp").expect("a built-in language");
    Code::parse(text, cpp.facts()).tokens()
}

/// In the order of the text, with a class's members before the class.
pub fn items(text: &str) -> Vec<Item<'_>> {
    let tokens = Vec::from_iter(outside_directives(text, &tokens(text)));
    let mut found = Vec::new();
    scan(text, &tokens, Scope::default(), &mut found);
    found
}

/// The position of the bracket that closes the one at `open`, or the last position.
fn closing(tokens: &[Token<'_>], open: usize) -> usize {
    let mut depth = 0;
    let closes = tokens[open..].iter().position(|token| {
        depth += nesting(token.text);
        depth == 0
    });
    closes.map_or(tokens.len() - 1, |at| open + at)
}

fn nesting(token: &str) -> i32 {
    match token {
        "(" | "{" | "[" => 1,
        ")" | "}" | "]" => -1,
        "[[" => 2,
        "]]" => -2,
        _ => 0,
    }
}

/// The call whose name is at `at`, if a parenthesis follows it.
pub fn call_at<'a>(text: &'a str, tokens: &[Token<'a>], at: usize) -> Option<Call<'a>> {
    tokens.get(at + 1).filter(|token| token.text == "(")?;
    let end = closing(tokens, at + 1);
    Some(Call {
        name: tokens[at].text,
        arguments: split_at_commas(text, tokens.get(at + 2..end)?),
        range: tokens[at].at..tokens[end].range().end,
    })
}

pub fn split_at_commas<'a>(text: &'a str, tokens: &[Token<'a>]) -> Vec<Argument<'a>> {
    let mut depth = 0;
    let parts = tokens.split(|token| {
        depth += nesting(token.text);
        depth == 0 && token.text == ","
    });
    let argument = |part: &[Token<'_>]| {
        let range = part.first()?.at..part.last()?.range().end;
        let text = &text[range.clone()];
        Some(Argument { text, range })
    };
    parts.filter_map(argument).collect()
}

#[derive(Default, Clone, Copy)]
struct Scope<'a> {
    class: Option<&'a str>,
    depth: usize,
}

enum Braces {
    Namespace,
    Class,
    Function,
    Value,
}

fn what_braces_hold(item: &Item<'_>) -> Braces {
    let position = |word: &str| item.head.iter().position(|token| token.text == word);
    let last = item.head.last().map_or("", |token| token.text);
    let (parenthesis, colon) = (position("("), position(":"));
    let is_type = ["class", "struct", "union"]
        .iter()
        .any(|word| item.has(word));
    let is_assigned = item.has("=") && !item.has("operator") && !item.has("template");
    if item.has("namespace") || (item.has("extern") && last.starts_with('"')) {
        return Braces::Namespace;
    }
    match (parenthesis, colon) {
        _ if is_assigned || item.has("enum") && parenthesis.is_none() => Braces::Value,
        (None, _) if is_type => Braces::Class,
        (Some(parenthesis), Some(colon)) if is_type && colon < parenthesis => Braces::Class,
        // A member's value, in a constructor's list.
        (Some(_), Some(_)) if !["(", "{"].contains(&last) => Braces::Value,
        (Some(_), _) => Braces::Function,
        (None, _) => Braces::Value,
    }
}

/// Whether the head is a macro that needs no semicolon, and `next` starts something else.
fn is_whole_macro(item: &Item<'_>, next: &Token<'_>) -> bool {
    let name = item.head[0].text;
    item.head.len() == 2
        && item.calls.len() == 1
        && next.is_name()
        && !name.contains(char::is_lowercase)
        && !PARAMETER_MACROS.contains(&name)
}

fn scan<'a>(text: &'a str, tokens: &[Token<'a>], scope: Scope<'a>, found: &mut Vec<Item<'a>>) {
    let mut at = 0;
    while at < tokens.len() && scope.depth < MOST_DEPTH {
        let mut item = Item {
            kind: ItemKind::Declaration,
            range: tokens[at].range(),
            head: Vec::new(),
            calls: Vec::new(),
            body: Vec::new(),
            class: scope.class,
        };
        let mut is_item = true;
        while let Some(&token) = tokens.get(at) {
            if !item.head.is_empty() && is_whole_macro(&item, &token) {
                break;
            }
            let first = at;
            if ["(", "{"].contains(&token.text) {
                at = closing(tokens, first);
            }
            item.range.end = tokens[at].range().end;
            let inside = tokens.get(first + 1..at).unwrap_or_default();
            at += 1;
            let inner = |class| Scope {
                class,
                depth: scope.depth + 1,
            };
            match token.text {
                ";" => break,
                ":" if ["public", "protected", "private"].contains(&item.name()) => {
                    is_item = false;
                    break;
                }
                _ if item.kind == ItemKind::Class => continue,
                "(" if first > 0 => item.calls.extend(call_at(text, tokens, first - 1)),
                "{" => match what_braces_hold(&item) {
                    Braces::Namespace => {
                        scan(text, inside, inner(None), found);
                        is_item = false;
                        break;
                    }
                    Braces::Class => {
                        item.kind = ItemKind::Class;
                        scan(text, inside, inner(Some(item.name())), found);
                        continue;
                    }
                    Braces::Function => {
                        (item.kind, item.body) = (ItemKind::Function, inside.to_vec());
                        break;
                    }
                    Braces::Value => {}
                },
                _ => {}
            }
            item.head.push(token);
        }
        found.extend((is_item && !item.head.is_empty()).then_some(item));
    }
}
