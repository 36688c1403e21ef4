//! The sheet in which an instructor scores rubric items and overrides marks.

use super::class::{Class, Student};
use super::decisions::{Decisions, Item, ManualPoints, NamedItem, items};
use super::directory::Directory;
use super::error::{GradingError, Result};
use super::scheme::Scheme;
use super::store::Store;
use super::{last_run, stored_marks};
use crate::sheet::{Row, Sheet, as_text, parse_number};
use crate::{disk, text};
use std::path::{Path, PathBuf};
use std::{fs, io};

const FILE: &str = "overrides.csv";
/// The judge writes the first; a spreadsheet may save it as one of the others.
const FILES: [&str; 4] = [FILE, "overrides.xlsx", "overrides.xls", "overrides.ods"];

/// The sheets in a folder, whatever the case of their names.
pub fn sheets(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(disk::at(folder))? {
        let path = entry?.path();
        if FILES.contains(&disk::file_name(&path).to_lowercase().as_str()) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// What the sheet says of each student, in the class's order.
pub fn read(folder: &Path, class: &Class, store: &Store) -> Result<Vec<Decisions>> {
    read_for(folder, &class.scheme, &class.students, store)
}

/// Writes an empty sheet, unless there is one.
pub fn start(folder: &Path, class: &Class) -> Result<()> {
    if !sheets(folder)?.is_empty() {
        return Ok(());
    }
    let write = || -> io::Result<Vec<u8>> {
        // The BOM makes Excel read the names as UTF-8.
        let mut sheet = csv::Writer::from_writer(Vec::from("\u{feff}"));
        sheet.write_record(["id", "name", "item", "out of", "points", "reason"])?;
        let items = items(&class.scheme);
        for student in &class.students {
            for NamedItem {
                name: item, out_of, ..
            } in &items
            {
                let [id, name] = [&student.id, &student.name].map(|cell| as_text(cell));
                sheet.write_record([&*id, &*name, item, &text::points(*out_of), "", ""])?;
            }
        }
        sheet.into_inner().map_err(csv::IntoInnerError::into_error)
    };
    Ok(disk::write(&folder.join(FILE), &write()?)?)
}

/// Reads the sheet only to find its slips. Its rows may be for students whose uploads have vanished.
pub fn check(folder: &Path, class: &Class, store: &Store) -> Result<()> {
    let with_vanished = |_| {
        let mut students = class.students.clone();
        last_run::restore(&mut students, &class.scheme, store)?;
        read_for(folder, &class.scheme, &students, store)
    };
    let decisions = read_for(folder, &class.scheme, &class.students, store);
    decisions.or_else(with_vanished).map(drop)
}

/// The decisions about each student, in their order.
fn read_for(
    folder: &Path,
    scheme: &Scheme,
    students: &[Student],
    store: &Store,
) -> Result<Vec<Decisions>> {
    let mut filled = None;
    for path in sheets(folder)? {
        let decisions = read_sheet(&path, scheme, students)?;
        if decisions.iter().all(|own| own.is_empty()) {
            continue;
        }
        // A total is the one item whose name does not say what it is for.
        let has_totals = decisions.iter().any(|own| own.contains_key(&Item::Total));
        if has_totals && stored_marks::are_for_other_exercises(store, scheme)? {
            return Err(GradingError::OtherAssignmentsTotals(path));
        }
        if let Some((other, _)) = filled.replace((path.clone(), decisions)) {
            return Err(GradingError::TwoOverrideSheets(other, path));
        }
    }
    let none = || vec![Decisions::default(); students.len()];
    Ok(filled.map_or_else(none, |(_, decisions)| decisions))
}

fn read_sheet(path: &Path, scheme: &Scheme, students: &[Student]) -> Result<Vec<Decisions>> {
    let needed = ["id", "item", "points"];
    let is_header = |row: &Row, _: &[Row]| needed.iter().all(|name| row.find(&[name]).is_some());
    let sheet = Sheet::read(path, "`id`, `item` and `points`", &is_header)?;
    let (id, name) = (sheet.column(&["id"])?, sheet.column(&["name"])?);
    let (item, out_of) = (sheet.column(&["item"])?, sheet.column(&["outof"])?);
    let (points, reason) = (sheet.column(&["points"])?, sheet.column(&["reason"])?);
    let (items, directory) = (items(scheme), Directory::of(students));
    let mut decisions = vec![Decisions::default(); students.len()];
    for row in &sheet.rows {
        let (points, reason) = (row.get(points), row.get(reason));
        if points.is_empty() && reason.is_empty() {
            continue;
        }
        let mut add = || {
            let student = directory.find(row.id(id), row.get(name))?;
            let (item, entry) =
                read_points(&items, row.get(item), row.get(out_of), points, reason)?;
            match decisions[student].insert(item, entry) {
                Some(_) => Err("an earlier row has the same student and item".to_owned()),
                None => Ok(()),
            }
        };
        add().map_err(|problem| sheet.error(row, problem))?;
    }
    Ok(decisions)
}

fn read_points(
    items: &[NamedItem],
    name: &str,
    written_out_of: &str,
    points: &str,
    reason: &str,
) -> std::result::Result<(Item, ManualPoints), String> {
    let exact = items.iter().find(|known| known.name == name);
    let in_any_case = items.iter().find(|one| one.name.eq_ignore_ascii_case(name));
    let Some(NamedItem { item, name, out_of }) = exact.or(in_any_case) else {
        let known = Vec::from_iter(items.iter().map(|one| &*one.name)).join(", ");
        let name = text::snippet(name);
        return Err(format!("`{name}` is not one of the items: {known}"));
    };
    if let Some(was) = parse_number(written_out_of).filter(|was| (was - out_of).abs() > 0.01) {
        let (was, now) = (text::points(was), text::points(*out_of));
        return Err(format!(
            "{name} is now out of {now}, not {was}; check the points, and write {now} under `out of`"
        ));
    }
    // A sign would be a change to the mark, and spreadsheets drop a `+`.
    let value = parse_number(points)
        .filter(|value| !points.starts_with(['+', '-']) && *value < out_of + 0.005);
    let Some(value) = value else {
        let (points, out_of) = (text::snippet(points), text::points(*out_of));
        return Err(format!(
            "the points for {name} must be a number from 0 to {out_of}, not `{points}`"
        ));
    };
    let has_three_decimals = points
        .rsplit_once([',', '.'])
        .is_some_and(|(_, end)| end.len() == 3);
    if has_three_decimals && value >= 1.0 && value * 1000.0 <= *out_of {
        return Err(format!(
            "`{}` could be two numbers; write no separator of thousands, and at most two decimals",
            text::snippet(points)
        ));
    }
    if !reason.is_empty() && !reason.contains(char::is_alphabetic) {
        return Err(
            "the reason has no words; if it is the end of the points, put those in quotes".into(),
        );
    }
    if reason.is_empty() && !matches!(item, Item::Rubric { .. }) {
        return Err(format!("the override of {name} needs a reason"));
    }
    let (points, reason) = (value.min(*out_of), reason.into());
    Ok((
        *item,
        ManualPoints {
            points,
            reason,
            by: None,
        },
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::marks::tests::{class_of, scheme};

    fn class() -> Class {
        let student = |id: &str, name: &str| Student {
            id: id.into(),
            name: name.into(),
            aliases: vec![format!("old{id}")],
            ..Student::default()
        };
        class_of(vec![student("007", "=Ada"), student("8", "Ugo")])
    }

    fn filled(text: &str) -> Result<Vec<Decisions>> {
        let folder = tempfile::tempdir().unwrap();
        disk::write(&folder.path().join("Overrides.CSV"), text.as_bytes()).unwrap();
        read(
            folder.path(),
            &class(),
            &Store::open_to_write(folder.path())?,
        )
    }

    #[test]
    fn points_out_of_another_maximum_are_not_taken() {
        let row = |out_of| {
            filled(&format!(
                "id,item,out of,points,reason\n8,total,{out_of},9,why"
            ))
        };
        assert_eq!(row("30.00").unwrap()[1][&Item::Total].points, 9.0);
        let error = row("10").unwrap_err().to_string();
        assert!(error.contains("total is now out of 30, not 10"), "{error}");
    }

    #[test]
    fn a_thousand_is_not_taken_for_one() {
        let points = |out_of| {
            let mut scheme = scheme();
            scheme.scale = Some(out_of);
            read_points(&items(&scheme), "total", "", "1,250", "why")
        };
        assert_eq!(points(30.0).unwrap().1.points, 1.25);
        assert!(points(2000.0).unwrap_err().contains("could be two numbers"));
    }

    #[test]
    fn the_sheet_reads_back_after_a_spreadsheet_saved_it() {
        let decisions = filled(
            "ID;Name;Item;Points;Reason\r\n7;'=Ada;Sum/Style;1,5;\r\nold8;Ugo;total;30;appeal\r\n",
        )
        .unwrap();
        assert_eq!(
            decisions[0][&Item::Rubric {
                exercise: 0,
                criterion: 0
            }]
                .points,
            1.5
        );
        assert_eq!(decisions[1][&Item::Total].reason, "appeal");
    }

    #[test]
    fn a_doubtful_row_stops_the_run() {
        for (row, cause) in [
            ("9,,sum,1,why", "no student has the id `9`"),
            ("8,Ada,sum,1,why", "is that of Ugo, not of Ada"),
            (
                "8,,sun,1,why",
                "not one of the items: sum/style, sum, total",
            ),
            ("8,,sum,11,why", "from 0 to 10, not `11`"),
            ("8,,sum,+1,why", "not `+1`"),
            ("8,,sum,,why", "must be a number"),
            ("8,,sum,1,", "needs a reason"),
            ("8,,sum/style,1,5,", "put those in quotes"),
            ("8,,sum,1,why\n8,,sum,2,why", "row 3: an earlier row"),
        ] {
            let error = filled(&format!("id,name,item,points,reason\n{row}\n")).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
