//! What a compiler says about one place.

use crate::text;
use serde::{Deserialize, Serialize};

/// One error or warning.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub file: Option<String>,
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub severity: Severity,
    /// With the lines that explain it, safe to show.
    pub text: String,
    /// Its place and its first line.
    pub headline: String,
    pub cause: Option<Cause>,
    /// The function, class or variable that it is about, without scope or parameters.
    pub symbol: Option<String>,
    pub in_foreign_file: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    NoMain,
    /// It is declared, and the linker finds no definition.
    Undefined,
    /// It is not even declared.
    Unknown,
    DefinedTwice,
    /// Two declarations differ.
    Conflict,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LineKind {
    Starts(Severity),
    /// It only sums up or introduces others.
    Aside,
}

impl Diagnostic {
    /// Of which only the text is known.
    pub fn new(severity: Severity, text: &str) -> Self {
        Self {
            file: None,
            line: None,
            column: None,
            severity,
            text: text::excerpt(text.trim_end().replace('\t', "    ")),
            headline: String::new(),
            cause: None,
            symbol: None,
            in_foreign_file: false,
        }
    }

    /// A warning with no place in a file is about the recipe or the machine: an unknown flag, a wrong clock.
    pub fn has_place(&self) -> bool {
        let before = self.headline.split("warning: ").next().unwrap_or_default();
        before.trim_end_matches([':', ' ']).contains(':')
    }

    /// Takes the place too, from a headline that starts with `file:line:column:`.
    pub(super) fn set_headline(&mut self, headline: &str) {
        self.headline = text::clip(headline, 300);
        if let Some((file, rest)) = split_at_line_number(headline) {
            let file = file.rsplit("../").next().unwrap_or(file);
            self.file = Some(file.trim_start_matches("./").to_owned());
            let mut numbers = rest.split(':').map(|number| number.parse().ok());
            (self.line, self.column) = (numbers.next().flatten(), numbers.next().flatten());
        }
    }
}

/// What stands before the first `:` that a digit follows, and after it.
pub(super) fn split_at_line_number(line: &str) -> Option<(&str, &str)> {
    let mut splits = line
        .match_indices(':')
        .map(|(at, _)| (&line[..at], &line[at + 1..]));
    splits.find(|(_, rest)| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The name in the first quotes, without its scope or parameters.
pub(super) fn quoted_symbol(text: &str) -> Option<String> {
    let quoted = text.split(['`', '‘', '’', '\'']).nth(1)?;
    let name = quoted
        .split(['(', '['])
        .next()?
        .rsplit([' ', '*', '&', ':'])
        .next()?;
    Some(text::clip(name, 200))
}
