//! The module, header or class that a program asked for and did not find.

use crate::model::{Library, LibraryKind};
use crate::text;
use crate::toolchain::Remark;
use regex::Regex;
use std::sync::LazyLock;

/// A runtime's complaint is the last thing on stderr.
const TAIL: usize = 8 << 10;

/// Each pattern's one group is the name.
type Patterns = LazyLock<Vec<(LibraryKind, Regex)>>;

fn compile(patterns: &[(LibraryKind, &str)]) -> Vec<(LibraryKind, Regex)> {
    let regex = |pattern| Regex::new(pattern).expect("the pattern is valid");
    Vec::from_iter(patterns.iter().map(|(kind, text)| (*kind, regex(text))))
}

fn find(patterns: &Patterns, said: &str) -> Option<Library> {
    patterns.iter().find_map(|(kind, pattern)| {
        let name = text::clip(&pattern.captures(said)?[1], 100);
        Some(Library { kind: *kind, name })
    })
}

pub fn missing_in_build(error: &Remark) -> Option<Library> {
    static PATTERNS: Patterns = LazyLock::new(|| {
        compile(&[
            (LibraryKind::Header, r"fatal error: (.+): No such file"),
            (LibraryKind::Header, r"fatal error: '(.+)' file not found"),
            (LibraryKind::Package, r"error: package (\S+) does not exist"),
            (LibraryKind::Class, r"symbol: +class (\S+)"),
            (LibraryKind::Package, r"can't find crate for `(\w+)`"),
        ])
    });
    // A class that the instructor's files miss is the one that the student had to write.
    find(&PATTERNS, &error.text)
        .filter(|library| !(library.kind == LibraryKind::Class && error.in_foreign_file))
}

pub fn missing_in_run(stderr: &[u8]) -> Option<Library> {
    static PATTERNS: Patterns = LazyLock::new(|| {
        compile(&[
            (LibraryKind::Module, r"No module named '([^'.\s]+)"),
            (LibraryKind::Class, r"ClassNotFoundException: (\S+)"),
        ])
    });
    let tail = &stderr[stderr.len().saturating_sub(TAIL)..];
    find(&PATTERNS, &String::from_utf8_lossy(tail))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compiler_names_what_it_lacks() {
        let name = |text: &str, in_foreign_file| {
            let error = Remark {
                headline: String::new(),
                text: text.into(),
                in_foreign_file,
            };
            missing_in_build(&error).map(|library| library.name)
        };
        let unknown_class = "A.java:1: error: cannot find symbol\n  symbol:   class In\n";
        for (said, expected) in [
            (
                "a.c:1:10: fatal error: gsl/rng.h: No such file or directory",
                Some("gsl/rng.h"),
            ),
            (
                "a.c:1:10: fatal error: 'lab.h' file not found",
                Some("lab.h"),
            ),
            (
                "A.java:1: error: package org.lab does not exist",
                Some("org.lab"),
            ),
            (unknown_class, Some("In")),
            (
                "A.java:1: error: cannot find symbol\n  symbol:   variable n",
                None,
            ),
        ] {
            assert_eq!(name(said, false).as_deref(), expected);
        }
        assert_eq!(name(unknown_class, true), None);
    }
}
