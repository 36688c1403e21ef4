//! Directives: the lines that start with `#`.

use crate::language::{Token, words};
use std::ops::Range;

pub struct Include<'a> {
    pub name: &'a str,
    /// Where the name stands, with its quotes or brackets.
    pub place: Range<usize>,
    pub is_quoted: bool,
}

/// Blanks the branches that no compiler here takes, `#if 0` and `#ifdef _WIN32`: they may hold any text.
pub fn without_dead_branches(text: &str) -> String {
    let (mut live, mut dead_depth) = (String::with_capacity(text.len()), 0usize);
    for line in text.split_inclusive('\n') {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default();
        let directive = directive.split('/').next().unwrap_or_default();
        let words: Vec<&str> = words(directive).take(4).collect();
        let is_windows = |name: &str| {
            ["WIN32", "WIN64", "WINDOWS", "WINNT"].contains(&name.trim_matches('_'))
                && !directive.contains(['!', '|'])
        };
        let was_dead = dead_depth > 0;
        dead_depth = match (dead_depth, &words[..]) {
            (0, ["if", "0"]) => 1,
            (0, ["ifdef", name] | ["if", "defined", name]) if is_windows(name) => 1,
            (1.., ["if" | "ifdef" | "ifndef", ..]) => dead_depth + 1,
            (1, ["else" | "elif", ..]) | (1.., ["endif", ..]) => dead_depth - 1,
            _ => dead_depth,
        };
        match was_dead || dead_depth > 0 {
            true => live.extend(
                line.bytes()
                    .map(|byte| if byte == b'\n' { '\n' } else { ' ' }),
            ),
            false => live += line,
        }
    }
    live
}

/// One `#if`, while it is open.
#[derive(Default)]
struct Conditional {
    open_braces: i32,
    is_skipped: bool,
}

/// Where a branch leaves a brace open, so do the others, and only the first is given.
pub fn outside_directives<'a>(text: &str, tokens: &[Token<'a>]) -> impl Iterator<Item = Token<'a>> {
    let (mut directive_end, mut conditionals) = (0, Vec::<Conditional>::new());
    tokens.iter().copied().filter(move |token| {
        if token.at >= directive_end && token.text.starts_with('#') {
            let rest = &text[token.at..];
            let mut line_ends = rest.match_indices('\n').map(|(at, _)| at);
            let end = line_ends.find(|&at| !rest[..at].trim_end_matches('\r').ends_with('\\'));
            directive_end = token.at + end.unwrap_or(rest.len());
            let inner = conditionals.last_mut();
            match (words(&text[token.at..directive_end]).next(), inner) {
                (Some("if" | "ifdef" | "ifndef"), inner) => {
                    let is_skipped = inner.is_some_and(|it| it.is_skipped);
                    conditionals.push(Conditional {
                        is_skipped,
                        ..Conditional::default()
                    });
                }
                (Some("else" | "elif"), Some(inner)) => inner.is_skipped |= inner.open_braces != 0,
                (Some("endif"), _) => drop(conditionals.pop()),
                _ => {}
            }
        }
        let is_code = token.at >= directive_end;
        let Some(inner) = conditionals.last_mut().filter(|_| is_code) else {
            return is_code;
        };
        if !inner.is_skipped {
            inner.open_braces += i32::from(token.text == "{") - i32::from(token.text == "}");
        }
        !inner.is_skipped
    })
}

pub fn includes<'a>(text: &'a str, tokens: &[Token<'a>]) -> impl Iterator<Item = Include<'a>> {
    tokens.iter().filter_map(move |token| {
        let rest = text[token.at..].strip_prefix('#')?.trim_start();
        let quoted = rest.strip_prefix("include")?.trim_start();
        let length = quoted.strip_prefix(['"', '<'])?.find(['"', '>', '\n'])?;
        let start = text.len() - quoted.len();
        (!quoted[1 + length..].starts_with('\n')).then(|| Include {
            name: &quoted[1..1 + length],
            place: start..start + length + 2,
            is_quoted: quoted.starts_with('"'),
        })
    })
}
