//! String literals: the text that they stand for, and the conversions in a format.

use super::source::{Role, Source, role};
use crate::language::Edit;
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;
use tree_sitter::Node;

const ESCAPES: [(char, char); 7] = [
    ('n', '\n'),
    ('t', '\t'),
    ('r', '\r'),
    ('b', '\x08'),
    ('\\', '\\'),
    ('"', '"'),
    ('\'', '\''),
];

/// How a literal says where values go.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Placeholders {
    None,
    Percent,
    Braces,
}

/// A stretch of printed text that an edit can change. It may be empty, and have no literal yet.
#[derive(Debug, Clone)]
pub struct Slot {
    pub place: Range<usize>,
    pub text: String,
    /// What must stand around new text, where the place is not inside a literal.
    pub(super) around: [&'static str; 2],
    quote: char,
    placeholders: Placeholders,
}

impl Slot {
    pub(super) fn outside(place: Range<usize>, text: &str, around: [&'static str; 2]) -> Self {
        Self {
            place,
            text: text.to_owned(),
            around,
            quote: '"',
            placeholders: Placeholders::None,
        }
    }

    pub fn edit(&self, text: &str) -> Edit {
        let mut written = String::from(self.around[0]);
        for character in text.chars() {
            let is_quote = "\"'".contains(character);
            let escape = ESCAPES.iter().find(|it| it.1 == character);
            match (escape, self.placeholders, character) {
                (Some((letter, _)), ..) if !is_quote || character == self.quote => {
                    written.extend(['\\', *letter])
                }
                (_, Placeholders::Percent, '%') | (_, Placeholders::Braces, '{' | '}') => {
                    written.extend([character; 2]);
                }
                _ => written.push(character),
            }
        }
        Edit::new(self.place.clone(), written + self.around[1])
    }
}

#[derive(Debug, Clone)]
pub enum Piece {
    Text(Slot),
    /// What the function adds by itself.
    Fixed(&'static str),
    /// With the place of its conversion, such as `%5d`, if it has one.
    Value(Option<Range<usize>>),
}

pub fn unescape(written: &str) -> Option<String> {
    let (mut text, mut characters) = (String::new(), written.chars());
    while let Some(character) = characters.next() {
        text.push(match character {
            '\\' => {
                let letter = characters.next()?;
                ESCAPES.iter().find(|it| it.0 == letter)?.1
            }
            plain => plain,
        });
    }
    Some(text)
}

/// Nothing for what is not a plain literal on one line. Text comes first, last, and between all values.
pub fn pieces<'a>(
    source: &Source<'a>,
    node: Node<'a>,
    placeholders: Placeholders,
) -> Option<Vec<Piece>> {
    static PERCENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"%%|%[-+ #0,*]*[0-9]*(?:\.[0-9*]*)?[hlLz]*(?:[a-zA-Z]|\[[^\]]*\])")
            .expect("a fixed pattern")
    });
    static BRACES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{\{|\}\}|\{[^{}]*\}").expect("a fixed pattern"));
    let whole = source.text(node);
    let opening = whole
        .find(['"', '\''])
        .filter(|_| role(node) == Role::Text)?;
    let quote = char::from(whole.as_bytes()[opening]);
    let placeholders = match &whole[..opening] {
        "" => placeholders,
        "f" | "F" => Placeholders::Braces,
        _ => return None,
    };
    let inside = whole
        .get(opening + 1..whole.len() - 1)
        .filter(|it| !it.starts_with(quote))?;
    let start = node.start_byte() + opening + 1;
    let found = match placeholders {
        Placeholders::None => Vec::new(),
        Placeholders::Percent => PERCENT.find_iter(inside).collect(),
        Placeholders::Braces => BRACES.find_iter(inside).collect(),
    };
    let slot = |range: Range<usize>| {
        let text = unescape(&inside[range.clone()])?;
        Some(Piece::Text(Slot {
            place: start + range.start..start + range.end,
            text: match placeholders {
                Placeholders::None => text,
                Placeholders::Percent => text.replace("%%", "%").replace("%n", "\n"),
                Placeholders::Braces => text.replace("{{", "{").replace("}}", "}"),
            },
            around: ["", ""],
            quote,
            placeholders,
        }))
    };
    let (mut all, mut from) = (Vec::new(), 0);
    for value in found
        .iter()
        .filter(|it| !["%%", "%n", "{{", "}}"].contains(&it.as_str()))
    {
        all.push(slot(from..value.start())?);
        all.push(Piece::Value(Some(
            start + value.start()..start + value.end(),
        )));
        from = value.end();
    }
    all.push(slot(from..inside.len())?);
    Some(all)
}

pub fn slots(pieces: &[Piece]) -> impl DoubleEndedIterator<Item = &Slot> {
    pieces.iter().filter_map(|piece| match piece {
        Piece::Text(slot) => Some(slot),
        _ => None,
    })
}

pub fn conversions(pieces: &[Piece]) -> impl Iterator<Item = Range<usize>> {
    pieces.iter().filter_map(|piece| match piece {
        Piece::Value(place) => place.clone(),
        _ => None,
    })
}
