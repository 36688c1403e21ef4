//! Tables as people and spreadsheets save them: any separator, encoding, title rows and case.

mod delimited;
mod row;
mod time;
mod workbook;

use crate::names::fold;
use crate::{disk, text};
use row::{IsHeader, header_position};
use std::path::Path;

pub use delimited::CsvText;
pub use row::{Row, as_text};
pub use time::{DayPart, parse_time};

const SIZE_LIMIT: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("{0} is larger than {limit} MiB", limit = SIZE_LIMIT >> 20)]
    TooLarge(String),
    #[error("{0} cannot be read as a workbook: {1}")]
    BadWorkbook(String, Box<calamine::Error>),
    #[error("{0} has no header row with {1}")]
    NoHeader(String, String),
    #[error("{0} has several sheets with {1}; keep one")]
    SeveralTables(String, String),
    #[error("{0}, row {1}: {2}")]
    BadRow(String, usize, String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

pub type Result<T> = std::result::Result<T, SheetError>;

pub struct Sheet {
    name: String,
    pub header: Row,
    /// The rows under the header that are not empty.
    pub rows: Vec<Row>,
    /// `None` for a workbook.
    pub text: Option<CsvText>,
}

impl Sheet {
    /// `wanted` describes the header, for the error when there is none.
    pub fn read(path: &Path, wanted: &str, is_header: IsHeader) -> Result<Self> {
        let name = path.display().to_string();
        if path.metadata().map_err(disk::at(path))?.len() > SIZE_LIMIT {
            return Err(SheetError::TooLarge(name));
        }
        let bytes = disk::read(path)?;
        let (tables, saved) = if workbook::is_one(&bytes) {
            match workbook::tables(&bytes) {
                Ok(tables) => (tables, None),
                Err(cause) => return Err(SheetError::BadWorkbook(name, cause.into())),
            }
        } else {
            let saved = CsvText::detect(&bytes, is_header);
            (vec![saved.rows().collect()], Some(saved))
        };
        let mut headed = tables.into_iter().filter_map(|mut rows: Vec<Row>| {
            let below = rows.split_off(header_position(&rows, is_header)? + 1);
            Some((rows.pop()?, below))
        });
        let Some((header, mut rows)) = headed.next() else {
            return Err(SheetError::NoHeader(name, wanted.into()));
        };
        if headed.next().is_some() {
            return Err(SheetError::SeveralTables(name, wanted.into()));
        }
        rows.retain(|row| row.cells != header.cells);
        let sheet = Self {
            name,
            header,
            rows,
            text: saved,
        };
        sheet.check_shape()?;
        Ok(sheet)
    }

    /// A stray separator or quote moves values into other columns, where they would be misread.
    fn check_shape(&self) -> Result<()> {
        let Some(saved) = &self.text else {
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

    pub fn error(&self, row: &Row, problem: impl std::fmt::Display) -> SheetError {
        SheetError::BadRow(self.name.clone(), row.line, problem.to_string())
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
pub mod tests;
