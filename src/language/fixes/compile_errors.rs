//! Patches for a compiler's first error: its own fix-its, one token, or what a strict flag asks for.

use super::analysis;
use super::finder::Finder;
use super::patch::{Hints, Patch, Syntax};
use super::source::{Role, Source, role};
use crate::language::diagnostic::Diagnostic;
use crate::language::{Code, Edit, edited, words};
use crate::model::FixKind::{self, Declaration, Variable};
use regex::Regex;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

/// Each guess at a token costs a parse of the whole file.
const MOST_BYTES_PARSED: usize = 4 << 20;
const MARKS: [&str; 10] = [";", ")", ":", "}", ",", "\"", "(", "{", "]", "'"];
/// What is written by habit from another language or from a keyboard, and what was meant.
const HABITS: [(&str, &str); 14] = [
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
    ("=!", "!="),
    ("else if", "elif"),
    ("elif", "else if"),
    ("&&", "and"),
    ("||", "or"),
    ("++", " += 1"),
    (",", ";"),
    (";", ","),
    (":", ";"),
    (";", ":"),
    ("=", "=="),
];
const KEYWORDS: [&str; 22] = [
    "return", "while", "else", "for", "if", "int", "float", "double", "char", "void", "break",
    "include", "printf", "scanf", "main", "def", "String", "System", "println", "length", "true",
    "false",
];

/// The likeliest first. `output` is all that the compiler said.
pub fn mends(text: &str, syntax: Syntax, error: &Diagnostic, output: &str) -> Vec<Patch> {
    let Some(line) = error.line.and_then(|it| line_range(text, it as usize)) else {
        return Vec::new();
    };
    let (code, hints) = (Code::parse(text, syntax.facts()), Hints::default());
    let source = Source::new(&code, syntax);
    let finder = Finder::new(&source, &hints);
    finder.fix_its(output);
    finder.strict_flags(error, &line);
    finder.names(error, &line);
    finder.operands_of_wrong_type(&line);
    if syntax == Syntax::Python {
        finder.indents(&line);
    }
    let mut patches = finder.patches.take();
    let broken = broken_parts(&code);
    if broken > 0 || syntax == Syntax::Python {
        let guesses = tokens(&code, &line)
            .into_iter()
            .take(MOST_BYTES_PARSED / (text.len() + 1));
        patches.extend(guesses.filter_map(|mut patch| {
            let left = broken_parts(&Code::parse(
                &edited(text, patch.edits.clone()),
                syntax.facts(),
            ));
            patch.cost += if left == 0 { 0 } else { 20 };
            (left < broken || left == 0).then_some(patch)
        }));
    }
    if broken == 0 {
        // A warning that the course takes for an error is often about a true mistake.
        let symbol = error.symbol.as_deref().unwrap_or_default();
        let is_about = |patch: &Patch| match patch.kind {
            FixKind::Initialiser => {
                error.headline.contains("initialized")
                    && words(&patch.edits[0].to).next() == Some(symbol)
            }
            _ => {
                patch
                    .edits
                    .iter()
                    .any(|edit| line.contains(&edit.place.start))
                    && patch.cost <= 12
            }
        };
        let likely = analysis::patches(text, syntax, &hints, &|function| {
            function.start <= line.end && line.start < function.end
        })
        .into_iter()
        .filter(is_about);
        patches.extend(likely.filter(|it| it.kind != FixKind::Comparison || it.cost < 10));
    }
    patches.sort_by_key(|patch| patch.cost);
    let mut seen = HashSet::new();
    patches.retain(|patch| seen.insert(edited(text, patch.edits.clone())));
    patches
}

/// Whether the parser can make sense of the text.
pub fn parses(text: &str, syntax: Syntax) -> bool {
    !Code::parse(text, syntax.facts()).has_errors()
}

fn line_range(text: &str, number: usize) -> Option<Range<usize>> {
    let lines = Vec::from_iter(text.split_inclusive('\n').take(number));
    let (last, before) = lines.split_last()?;
    let start: usize = before.iter().map(|it| it.len()).sum();
    Some(start..start + last.trim_end_matches('\n').len())
}

fn broken_parts(code: &Code<'_>) -> usize {
    let mut count = 0;
    code.walk(|node, _| {
        count += usize::from(node.is_error() || node.is_missing());
        node.has_error()
    });
    count
}

/// One token more, less or other, on the error's line or at the end of the one before.
fn tokens(code: &Code<'_>, line: &Range<usize>) -> Vec<Patch> {
    let (text, all) = (code.text, code.tokens());
    let mut patches = Vec::new();
    let mut add = |edits: Vec<Edit>, cost| {
        let change = format!("{} → {}", &text[edits[0].place.clone()], edits[0].to);
        patches.push(Patch {
            change: if change.contains(char::is_alphanumeric) {
                String::new()
            } else {
                change.trim().to_owned()
            },
            ..Patch::new(edits, FixKind::Syntax, cost)
        });
    };
    let first = all.partition_point(|it| it.at < line.start);
    let own = &all[first..all.partition_point(|it| it.at < line.end)];
    let ends = own
        .last()
        .into_iter()
        .chain(all[..first].last())
        .chain(all.last());
    for (extra, token) in (0..).zip(ends) {
        for (rank, mark) in (0..).zip(MARKS) {
            add(
                vec![Edit::insert(token.range().end, mark)],
                10 + rank + extra,
            );
        }
    }
    code.walk(|node, _| {
        if node.is_missing() && !node.is_named() {
            add(vec![Edit::insert(node.start_byte(), node.kind())], 9);
        }
        node.has_error()
    });
    let written = &text[line.clone()];
    for (from, to) in HABITS {
        for (at, _) in written.match_indices(from) {
            add(
                vec![Edit::new(line.start + at..line.start + at + from.len(), to)],
                12,
            );
        }
    }
    let straight = written
        .replace(['“', '”'], "\"")
        .replace(['‘', '’'], "'")
        .replace('–', "-")
        .replace('\u{a0}', " ");
    if straight != written {
        add(vec![Edit::new(line.clone(), straight)], 4);
    }
    if let [keyword, value, ..] = own
        && ["print", "if", "while"].contains(&keyword.text)
        && let Some(last) = own.iter().rfind(|it| it.text != "{")
    {
        add(
            vec![
                Edit::insert(value.at, "("),
                Edit::insert(last.range().end, ")"),
            ],
            16,
        );
    }
    for token in own.iter().chain(all[..first].last()) {
        add(
            vec![Edit::new(token.range(), "")],
            if token.is_name() { 34 } else { 20 },
        );
        for mark in MARKS {
            add(vec![Edit::insert(token.range().end, mark)], 24);
        }
    }
    // An unclosed string is no token.
    for (at, _) in written.match_indices([')', ',']) {
        add(vec![Edit::insert(line.start + at, "\"")], 22);
    }
    patches
}

impl Finder<'_> {
    /// Those that gcc and clang print for the first error, before the second.
    fn fix_its(&self, output: &str) {
        static FIX_IT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"^fix-it:".*":\{(\d+):(\d+)-(\d+):(\d+)\}:"(.*)"$"#)
                .expect("a fixed pattern")
        });
        let text = self.source.code.text;
        let mut errors = 0;
        let own = output.lines().filter(|line| {
            errors += usize::from(line.contains(": error: "));
            errors == 1
        });
        let edit = |found: regex::Captures<'_>| {
            let at = |line: &str, column: &str| {
                Some(
                    line_range(text, line.parse().ok()?)?.start
                        + column.parse::<usize>().ok()?.checked_sub(1)?,
                )
            };
            let place = at(&found[1], &found[2])?..at(&found[3], &found[4])?;
            text.get(place.clone())?;
            Some(Edit::new(place, super::literals::unescape(&found[5])?))
        };
        let edits = Vec::from_iter(
            own.filter_map(|line| FIX_IT.captures(line))
                .filter_map(edit),
        );
        if let Some(first) = edits.first() {
            let kind = match first.to.chars().next() {
                Some('#') => Declaration,
                Some('%') => FixKind::Type,
                _ => FixKind::Syntax,
            };
            self.add(Patch::new(edits, kind, 5));
        }
    }

    /// A name that is misspelt, or whose import is missing.
    fn names(&self, error: &Diagnostic, line: &Range<usize>) {
        let text = self.source.code.text;
        let own = &text[line.clone()];
        let known = BTreeSet::from_iter(
            words(text)
                .filter(|it| it.starts_with(char::is_alphabetic))
                .chain(KEYWORDS),
        );
        for name in
            words(own).filter(|it| it.starts_with(char::is_alphabetic) && !KEYWORDS.contains(it))
        {
            let start = line.start + (name.as_ptr().addr() - own.as_ptr().addr());
            let is_blamed = error.symbol.as_deref() == Some(name)
                || error
                    .text
                    .lines()
                    .any(|it| it.contains("symbol:") && words(it).any(|word| word == name));
            let is_rare = words(text).filter(|it| *it == name).count() == 1 && name.len() > 2;
            let is_near = |other: &&&str| {
                **other != name
                    && strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase())
                        <= 1 + name.len() / 6
            };
            for other in known
                .iter()
                .filter(|_| is_blamed || is_rare)
                .filter(is_near)
                .take(4)
            {
                let kind = if KEYWORDS.contains(other) {
                    FixKind::Syntax
                } else {
                    Variable
                };
                let cost = if name.len() < 3 {
                    30
                } else if is_blamed {
                    8
                } else {
                    18
                };
                self.add(Patch::new(
                    vec![Edit::new(start..start + name.len(), *other)],
                    kind,
                    cost,
                ));
            }
            let is_standard = self
                .syntax()
                .facts()
                .often_unimported
                .split_whitespace()
                .any(|it| it == name);
            let top = text
                .find("package ")
                .and_then(|at| Some(at + text[at..].find('\n')? + 1))
                .unwrap_or(0);
            for package in ["util", "io", "math"]
                .iter()
                .filter(|_| is_blamed && is_standard)
            {
                let import = Edit::insert(top, format!("import java.{package}.{name};\n"));
                self.add(Patch::new(vec![import], Declaration, 6));
            }
        }
    }

    /// A character for a string or the reverse, and a function that is named and not called.
    fn operands_of_wrong_type(&self, line: &Range<usize>) {
        let source = self.source;
        let on_line = source
            .nodes
            .iter()
            .filter(|it| line.contains(&it.start_byte()) && !source.is_python());
        for &node in on_line {
            let text = self.text(node);
            let inside = text
                .get(1..text.len().saturating_sub(1))
                .unwrap_or_default();
            let is_one_character = super::literals::unescape(inside)
                .is_some_and(|it| it.chars().count() == 1)
                || inside == "\\0";
            match role(node) {
                Role::Character => self.replace(node, format!("\"{inside}\""), FixKind::Type, 13),
                Role::Text if is_one_character => {
                    self.replace(node, format!("'{inside}'"), FixKind::Type, 13)
                }
                Role::Name
                    if ["getchar", "length", "size"].contains(&text)
                        && !source.code.text[node.end_byte()..].starts_with('(') =>
                {
                    self.replace(node, format!("{text}()"), FixKind::Function, 13);
                }
                _ => {}
            }
        }
    }

    /// The line at the depth of one above it, or a step deeper.
    fn indents(&self, line: &Range<usize>) {
        let text = self.source.code.text;
        let indent = |line: &str| line[..line.len() - line.trim_start().len()].to_owned();
        let own = indent(&text[line.clone()]);
        let above = text[..line.start]
            .lines()
            .rev()
            .filter(|it| !it.trim().is_empty());
        let opens = above
            .clone()
            .next()
            .filter(|it| it.trim_end().ends_with(':'));
        let depths = opens
            .map(|it| indent(it) + "    ")
            .into_iter()
            .chain(above.take(12).map(indent));
        for (rank, depth) in (0..).zip(depths.filter(|it| *it != own)) {
            let edit = Edit::new(line.start..line.start + own.len(), depth);
            self.add(Patch::new(vec![edit], FixKind::Braces, 15 + rank));
        }
    }
}
