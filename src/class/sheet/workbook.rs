//! The sheets of an xlsx, xls or ods file, as rows of text.

use super::Row;
use calamine::{Data, Reader};
use std::io::Cursor;

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

pub fn tables(bytes: &[u8]) -> Result<Vec<Vec<Row>>, calamine::Error> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let names = workbook.sheet_names();
    let table = |name: &String| {
        let range = workbook.worksheet_range(name)?;
        let first = range.start().map_or(0, |(row, _)| row as usize) + 1;
        let row = |(at, cells): (usize, &[Data])| Row::new(first + at, 0, cells.iter().map(shown));
        Ok(range.rows().enumerate().filter_map(row).collect())
    };
    names.iter().map(table).collect()
}

fn shown(cell: &Data) -> String {
    let Data::DateTime(time) = cell else {
        return cell.to_string();
    };
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    match (hour, minute, second) {
        (0, 0, 0) => date,
        _ => format!("{date} {hour:02}:{minute:02}:{second:02}"),
    }
}
