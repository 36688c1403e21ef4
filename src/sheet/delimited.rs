//! CSV and its kin, kept so that a cell can be changed and every other byte left as it was.

use super::row::{IsHeader, Row, TITLE_ROWS, header_position};
use crate::text;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The one that is least likely to stand inside a cell is last, and wins a tie.
const SEPARATORS: [u8; 4] = *b",;|\t";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CsvText {
    text: String,
    encoding: Encoding,
    has_bom: bool,
    pub separator: u8,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
enum Encoding {
    Utf8,
    Utf16 {
        big_endian: bool,
    },
    /// Read as Windows-1252, which gives every byte back whatever the code page was.
    OneByte,
}

/// Where in a cell a byte stands, as the `csv` reader sees it.
#[derive(Clone, Copy)]
enum Place {
    Start,
    Plain,
    Quoted,
    AfterQuote,
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

impl CsvText {
    /// The separator is the one that gives the widest header.
    pub(super) fn detect(bytes: &[u8], is_header: IsHeader) -> Self {
        let (text, _) = text::decode(bytes);
        let mut saved = Self {
            // The reader would pass over a second BOM, and disagree with `spans`.
            text: text.trim_start_matches('\u{feff}').to_owned(),
            encoding: match bytes {
                [0xfe, 0xff, ..] => Encoding::Utf16 { big_endian: true },
                [0xff, 0xfe, ..] => Encoding::Utf16 { big_endian: false },
                [0xef, 0xbb, 0xbf, ..] => Encoding::Utf8,
                _ => str::from_utf8(bytes).map_or(Encoding::OneByte, |_| Encoding::Utf8),
            },
            has_bom: encoding_rs::Encoding::for_bom(bytes).is_some(),
            separator: b',',
        };
        let header_width = |separator: &u8| {
            saved.separator = *separator;
            let rows: Vec<Row> = saved.rows().take(2 * TITLE_ROWS).collect();
            header_position(&rows, is_header).map(|at| rows[at].cells.len())
        };
        let best = SEPARATORS.into_iter().max_by_key(header_width);
        saved.separator = best.unwrap_or(b',');
        saved
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Row> {
        let bytes = self.text.as_bytes();
        let records = csv::ReaderBuilder::new()
            .delimiter(self.separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(bytes)
            .into_records();
        let line_end = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
        let (mut line, mut counted) = (1, 0);
        records.map_while(Result::ok).filter_map(move |record| {
            // The reader's position is before the line ends that it skips.
            let from = record.position()?.byte() as usize;
            let skipped = bytes[from..].iter().take_while(|byte| is_line_end(byte));
            let start = from + skipped.count();
            let passed = &bytes[counted..start];
            line += passed.iter().filter(|&&byte| byte == line_end).count();
            counted = start;
            Row::new(line, start, record.iter())
        })
    }

    /// Where each cell of a row lies in the text, quotes included, and whether a quote is stray:
    /// never closed, or closed in the middle of a later line.
    fn spans(&self, row: &Row) -> (Vec<Range<usize>>, bool) {
        let bytes = self.text.as_bytes();
        let (mut spans, mut start) = (Vec::new(), row.start);
        let (mut place, mut is_stray) = (Place::Start, false);
        for (at, &byte) in bytes.iter().enumerate().skip(row.start) {
            place = match (place, byte) {
                (Place::Start | Place::AfterQuote, b'"') => Place::Quoted,
                (Place::Quoted, b'"') => Place::AfterQuote,
                (Place::Quoted, _) => Place::Quoted,
                (_, b'\r' | b'\n') => {
                    spans.push(start..at);
                    return (spans, is_stray);
                }
                _ if byte == self.separator => {
                    spans.push(start..at);
                    start = at + 1;
                    Place::Start
                }
                (Place::AfterQuote, _) => {
                    is_stray |= bytes[start..at].iter().any(is_line_end);
                    Place::Plain
                }
                _ => Place::Plain,
            };
        }
        spans.push(start..bytes.len());
        (spans, is_stray || matches!(place, Place::Quoted))
    }

    pub(super) fn has_stray_quote(&self, row: &Row) -> bool {
        self.spans(row).1
    }

    pub fn span(&self, row: &Row, column: usize) -> Option<Range<usize>> {
        self.spans(row).0.into_iter().nth(column)
    }

    /// The file with some cells replaced. They come in order.
    pub fn with(&self, cells: impl Iterator<Item = (Range<usize>, String)>) -> Vec<u8> {
        let (mut text, mut copied) = (String::new(), 0);
        for (span, value) in cells {
            text.push_str(&self.text[copied..span.start]);
            copied = span.end;
            let needs_quotes = value.contains([char::from(self.separator), '"', '\r', '\n']);
            match self.text[span].starts_with('"') || needs_quotes {
                true => text.extend(["\"", &value.replace('"', "\"\""), "\""]),
                false => text.push_str(&value),
            }
        }
        text.push_str(&self.text[copied..]);
        let bom = if self.has_bom { "\u{feff}" } else { "" };
        match self.encoding {
            Encoding::Utf8 => [bom, &text].concat().into(),
            Encoding::OneByte => {
                [bom.as_bytes(), &encoding_rs::WINDOWS_1252.encode(&text).0].concat()
            }
            Encoding::Utf16 { big_endian } => {
                let units = bom.encode_utf16().chain(text.encode_utf16());
                let bytes = |unit: u16| match big_endian {
                    true => unit.to_be_bytes(),
                    false => unit.to_le_bytes(),
                };
                units.flat_map(bytes).collect()
            }
        }
    }
}
