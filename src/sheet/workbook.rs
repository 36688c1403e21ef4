//! The sheets of an xlsx, xls or ods file, as rows of text.

use super::Row;
use calamine::{Data, Dimensions, Range, Reader, Sheets};
use std::io::Cursor;

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

pub fn tables(bytes: &[u8]) -> Result<Vec<Vec<Row>>, calamine::Error> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let names = workbook.sheet_names();
    let table = |name: &String| {
        let mut range = workbook.worksheet_range(name)?;
        let merged = match &mut workbook {
            Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(name)?,
            Sheets::Xls(book) => book.merge_cells_by_sheet_name(name)?,
            _ => Vec::new(),
        };
        merged.iter().for_each(|area| fill_down(&mut range, area));
        let first = range.start().map_or(0, |(row, _)| row as usize) + 1;
        let row = |(at, cells): (usize, &[Data])| Row::new(first + at, 0, cells.iter().map(shown));
        Ok(range.rows().enumerate().filter_map(row).collect())
    };
    names.iter().map(table).collect()
}

/// A team's name may be written once, in a cell that is merged over its members' rows.
fn fill_down(range: &mut Range<Data>, area: &Dimensions) {
    let (Some(value), Some((last, _))) = (range.get_value(area.start).cloned(), range.end()) else {
        return;
    };
    let (top, column) = area.start;
    for row in top..=area.end.0.min(last) {
        range.set_value((row, column), value.clone());
    }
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
