//! Tables as people and spreadsheets save them: any separator, encoding, title rows and case.

mod delimited;
mod time;
mod workbook;

use super::error::{ClassError, Result, refuse};
use crate::{disk, text};
use std::borrow::Cow;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

pub use crate::names::{fold, one_line, words};
pub use delimited::Saved;
pub use time::{DayPart, parse_time};

const SIZE_LIMIT: u64 = 256 << 20;
/// The header is looked for in this many rows.
const TITLE_ROWS: usize = 30;
/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub struct Sheet {
    name: String,
    pub header: Row,
    /// The rows under the header that are not empty.
    pub rows: Vec<Row>,
    /// `None` for a workbook.
    pub saved: Option<Saved>,
}

#[derive(Default, Clone)]
pub struct Row {
    pub line: usize,
    /// Where it starts in the saved text.
    pub start: usize,
    pub cells: Vec<String>,
}

/// Says, of a row and those that follow it, whether it is the header.
pub type IsHeader<'a> = &'a dyn Fn(&Row, &[Row]) -> bool;

impl Sheet {
    /// `wanted` describes the header, for the error when there is none.
    pub fn read(path: &Path, wanted: &str, is_header: IsHeader) -> Result<Self> {
        let name = path.display().to_string();
        if path.metadata().map_err(disk::at(path))?.len() > SIZE_LIMIT {
            refuse!("{name} is larger than {} MiB", SIZE_LIMIT >> 20);
        }
        let bytes = disk::read(path)?;
        let (tables, saved) = if workbook::is_one(&bytes) {
            match workbook::tables(&bytes) {
                Ok(tables) => (tables, None),
                Err(cause) => refuse!("{name} cannot be read as a workbook: {cause}"),
            }
        } else {
            let saved = Saved::detect(&bytes, is_header);
            (vec![saved.rows().collect()], Some(saved))
        };
        let mut headed = tables.into_iter().filter_map(|mut rows: Vec<Row>| {
            let below = rows.split_off(header_position(&rows, is_header)? + 1);
            Some((rows.pop()?, below))
        });
        let Some((header, mut rows)) = headed.next() else {
            refuse!("{name} has no header row with {wanted}");
        };
        if headed.next().is_some() {
            refuse!("{name} has several sheets with {wanted}; keep one");
        }
        rows.retain(|row| row.cells != header.cells);
        let sheet = Self {
            name,
            header,
            rows,
            saved,
        };
        sheet.check_shape()?;
        Ok(sheet)
    }

    /// A stray separator or quote moves values into other columns, where they would be misread.
    fn check_shape(&self) -> Result<()> {
        let Some(saved) = &self.saved else {
            return Ok(());
        };
        if let Some(row) = self.rows.iter().find(|row| saved.has_stray_quote(row)) {
            return Err(self.error(row, "a quote is opened and never closed"));
        }
        let width = self.header.cells.len();
        let overflows = |row: &&Row| row.cells.iter().skip(width).any(|cell| !cell.is_empty());
        if let Some(row) = self.rows.iter().find(overflows) {
            let advice = "put quotes around a cell that holds the separator";
            return Err(self.error(row, format!("more cells than the header has; {advice}")));
        }
        Ok(())
    }

    /// The column under the first of these names that the header has. It must have it only once.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>> {
        let Some(column) = self.header.find(names) else {
            return Ok(None);
        };
        let title = self.header.get(column);
        let is_twin = |other: &String| fold(other) == fold(title);
        if self.header.cells.iter().skip(column + 1).any(is_twin) {
            let problem = format!("two columns are called `{}`", text::snippet(title));
            return Err(self.error(&self.header, problem));
        }
        Ok(Some(column))
    }

    pub fn error(&self, row: &Row, problem: impl std::fmt::Display) -> ClassError {
        ClassError::Input(format!("{}, row {}: {problem}", self.name, row.line))
    }
}

fn header_position(rows: &[Row], is_header: IsHeader) -> Option<usize> {
    (0..rows.len().min(TITLE_ROWS)).find(|&at| is_header(&rows[at], &rows[at + 1..]))
}

impl Row {
    fn new(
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

fn clean(cell: &str) -> String {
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

/// A number with a decimal point or comma. Where it has both, the first separates thousands.
pub fn parse_number(cell: &str) -> Option<f64> {
    let plain = match cell.rfind([',', '.']).map(|at| cell.split_at(at)) {
        Some((whole, rest)) => {
            let (mark, decimals) = rest.split_at(1);
            let groups = whole.split(if mark == "," { '.' } else { ',' });
            let is_grouped = groups.clone().skip(1).all(|group| group.len() == 3);
            is_grouped.then(|| format!("{}.{decimals}", String::from_iter(groups)))?
        }
        None => cell.to_owned(),
    };
    plain.parse().ok().filter(|value: &f64| value.is_finite())
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn saved(bytes: impl AsRef<[u8]>) -> tempfile::NamedTempFile {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        file
    }

    fn cells(bytes: impl AsRef<[u8]>) -> Result<Vec<[String; 2]>> {
        let is_header = |row: &Row, _: &[Row]| row.find(&["id"]).is_some();
        let sheet = Sheet::read(saved(bytes).path(), "`id`", &is_header)?;
        let columns = [sheet.column(&["id"])?, sheet.column(&["name"])?];
        let pick = |row: &Row| columns.map(|column| row.get(column).to_owned());
        Ok(sheet.rows.iter().map(pick).collect())
    }

    #[test]
    fn every_way_of_saving_gives_the_same_cells() {
        let utf16 = "\u{feff}id\tname\r\n7\tNicolò, A\r\n".encode_utf16();
        let mut workbook = rust_xlsxwriter::Workbook::new();
        workbook.add_worksheet().write(0, 0, "Notes").unwrap();
        let page = workbook.add_worksheet();
        page.write_row(2, 1, ["ID", "Name"]).unwrap();
        page.write(3, 1, 7).unwrap();
        page.write(3, 2, "Nicolò, A").unwrap();
        for bytes in [
            "id,name\n7,\"Nicolò, A\"".into(),
            "\u{feff}sep=;\r\nLab 2, 2026;\r\n;\r\n NAME ;Id\r\nNicolo\u{300}, A;7\r\n;\r\n".into(),
            b"id;name\r7;Nicol\xf2, A\r".to_vec(),
            utf16.flat_map(u16::to_le_bytes).collect(),
            workbook.save_to_buffer().unwrap(),
        ] {
            assert_eq!(cells(bytes).unwrap(), [["7", "Nicolò, A"]]);
        }
    }

    #[test]
    fn what_would_be_misread_is_refused_with_its_row() {
        for (text, cause) in [
            ("id,name\n\n7,Rossi, A\n", "row 3: more cells"),
            ("id,name\r\n7,\"A\r\n8,B\r\n", "row 2: a quote is opened"),
            ("id,name\n7,\"A\n8,\"B\"\n9,C\n", "row 2: a quote is opened"),
            ("id,name,Name\n", "row 1: two columns"),
            ("who\n", "no header row with `id`"),
        ] {
            let error = cells(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_formula_is_written_as_text_and_read_back() {
        assert_eq!(as_text("=1+1"), "'=1+1");
        assert_eq!(clean("'=1+1"), "=1+1");
        assert_eq!(clean("'t Hooft"), "'t Hooft");
    }

    #[test]
    fn numbers_have_either_decimal_mark() {
        let read = ["7,5", "7.5", "1.000,5", "1,000.5", "nan", "7/10"].map(parse_number);
        let [a, b] = [7.5, 1000.5].map(Some);
        assert_eq!(read, [a, a, b, b, None, None]);
        assert_eq!(
            ["1,2.5", "1.2.3", "1,2,3", "."].map(parse_number),
            [None; 4]
        );
    }

    #[test]
    fn a_merged_cell_stands_in_each_of_its_rows() {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        let page = workbook.add_worksheet();
        page.write_row(1, 1, ["ID", "Name"]).unwrap();
        page.write_column(2, 1, ["7", "8", "9"]).unwrap();
        page.merge_range(2, 2, 3, 2, "A", &Default::default())
            .unwrap();
        let read = cells(workbook.save_to_buffer().unwrap()).unwrap();
        assert_eq!(read, [["7", "A"], ["8", "A"], ["9", ""]]);
    }

    #[test]
    fn fuzz_tables() {
        let seeds = [
            "id,name,n\n7,\"Prova, \"\"Ada\"\"\",\"1,5\"\r\n8,\"a\nb\",1.000,5\n",
            "\u{feff}Title\r\n\"id\";name;n\r7;Nicolò;2\r\r8;\"x\"y\"z;3",
        ];
        crate::fuzz::fuzz(&seeds, |bytes| {
            let table = Saved::detect(bytes, &|row, _| row.find(&["id"]).is_some());
            for row in table.rows() {
                let last = row.cells.len() - 1;
                assert!(table.span(&row, last).is_some() && table.span(&row, last + 1).is_none());
                assert!(
                    row.cells
                        .iter()
                        .filter_map(|cell| parse_number(cell))
                        .all(f64::is_finite)
                );
            }
        });
    }
}
