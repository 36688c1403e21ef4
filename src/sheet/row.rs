//! A row of a table, with its cells as a person meant them.

use crate::names::fold;
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// The header is looked for in this many rows.
pub const TITLE_ROWS: usize = 30;
/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

#[derive(Default, Clone)]
pub struct Row {
    pub line: usize,
    /// Where it starts in the saved text.
    pub start: usize,
    pub cells: Vec<String>,
}

/// Says, of a row and those that follow it, whether it is the header.
pub type IsHeader<'a> = &'a dyn Fn(&Row, &[Row]) -> bool;

pub fn header_position(rows: &[Row], is_header: IsHeader) -> Option<usize> {
    (0..rows.len().min(TITLE_ROWS)).find(|&at| is_header(&rows[at], &rows[at + 1..]))
}

impl Row {
    pub(super) fn new(
        line: usize,
        start: usize,
        cells: impl Iterator<Item = impl AsRef<str>>,
    ) -> Option<Self> {
        let cells: Vec<String> = cells.map(|cell| clean(cell.as_ref())).collect();
        let has_content = cells.iter().any(|cell| !cell.is_empty());
        has_content.then_some(Self { line, start, cells })
    }

    /// `names` are in the form that `fold` gives.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        let folded: Vec<String> = self.cells.iter().map(|cell| fold(cell)).collect();
        let position = |name: &&str| folded.iter().position(|cell| cell == name);
        names.iter().find_map(position)
    }

    /// Empty if there is no such column.
    pub fn get(&self, column: impl Into<Option<usize>>) -> &str {
        let cell = column.into().and_then(|column| self.cells.get(column));
        cell.map_or("", String::as_str)
    }

    /// An identifier, which a program that took it for a number may have saved as `12.0`.
    pub fn id(&self, column: impl Into<Option<usize>>) -> &str {
        let cell = self.get(column);
        let whole = cell.strip_suffix(".0").or_else(|| cell.strip_suffix(",0"));
        whole
            .filter(|whole| whole.bytes().all(|byte| byte.is_ascii_digit()))
            .unwrap_or(cell)
    }

    pub fn filled(&self, column: impl Into<Option<usize>>) -> Option<String> {
        Some(self.get(column).to_owned()).filter(|cell| !cell.is_empty())
    }
}

pub fn clean(cell: &str) -> String {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
    let cell = cell.trim_matches(is_padding);
    let quoted = cell.strip_prefix('"').and_then(|c| c.strip_suffix('"'));
    let cell = quoted.filter(|inner| !inner.contains('"')).unwrap_or(cell);
    let guarded = cell.strip_prefix('\'');
    let text = guarded.filter(|rest| rest.starts_with(FORMULA_STARTS));
    text.unwrap_or(cell).nfc().collect()
}

/// A CSV cell that no spreadsheet takes for a formula. Reading it back gives the text again.
pub fn as_text(cell: &str) -> Cow<'_, str> {
    match cell.trim_start_matches(' ').starts_with(FORMULA_STARTS) {
        true => format!("'{cell}").into(),
        false => cell.into(),
    }
}
