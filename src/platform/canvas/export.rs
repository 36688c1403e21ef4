//! Canvas's gradebook export.

use crate::names::fold;
use crate::platform::gradebook::{GradeTable, GradebookRequest, GradebookRow, StudentRow};
use crate::platform::person::Person;
use crate::sheet::{Result, Row, Sheet, parse_number};
use crate::text;

/// With the setting that splits names, `LastName` and `FirstName` stand in place of `Student`.
const NAME: &[&str] = &["student", "studente", "lastname"];
const FIRST_NAME: &[&str] = &["firstname"];
const ID: &[&str] = &["id"];
const ALIASES: &[&str] = &["sisuserid", "sisloginid"];

pub fn is_header(row: &Row, _: &[Row]) -> bool {
    row.find(NAME).and(row.find(ID)).is_some()
}

pub fn read<'a>(sheet: &'a Sheet, request: &GradebookRequest) -> Result<GradeTable<'a>> {
    let id = sheet.column(ID)?;
    let names = [sheet.column(NAME)?, sheet.column(FIRST_NAME)?];
    let grade = assignment_column(sheet, request)?;
    let (students, others): (Vec<&Row>, Vec<&Row>) =
        sheet.rows.iter().partition(|row| !row.get(id).is_empty());
    let Some(possible) = others
        .into_iter()
        .find(|row| parse_number(row.get(grade)).is_some())
    else {
        let title = text::snippet(sheet.header.get(grade));
        return Err(sheet.error(
            &sheet.header,
            format!("no `Points Possible` row gives the maximum of `{title}`"),
        ));
    };
    let aliases = ALIASES.iter().map(|n| sheet.header.find(&[n]));
    let ids: Vec<_> = [id].into_iter().chain(aliases).collect();
    let found = students.into_iter().map(|row| {
        let ids = ids.iter().map(|at| row.id(*at).to_owned());
        let name: Vec<String> = names.iter().filter_map(|at| row.filled(*at)).collect();
        let person = Person {
            ids: ids.filter(|id| !id.is_empty()).collect(),
            name: (!name.is_empty()).then(|| name.join(", ")),
        };
        let facts = GradebookRow {
            person,
            ..GradebookRow::default()
        };
        StudentRow {
            row,
            maximum_row: possible,
            facts,
        }
    });
    Ok(GradeTable {
        grade_column: grade,
        maximum_column: grade,
        comment_column: None,
        students: found.collect(),
    })
}

/// Canvas heads an assignment's column `Its title (123)`.
fn assignment_column(sheet: &Sheet, request: &GradebookRequest) -> Result<usize> {
    let title = |at: usize| {
        let (title, number) = sheet.header.get(at).strip_suffix(')')?.rsplit_once('(')?;
        number.parse::<u64>().ok().map(|_| fold(title))
    };
    let columns = 0..sheet.header.cells.len();
    let assignments: Vec<usize> = columns.clone().filter(|at| title(*at).is_some()).collect();
    let name = request.column.or(request.assignment).map(fold);
    let is_named = |at: &usize| {
        name.is_some() && (title(*at) == name || Some(fold(sheet.header.get(*at))) == name)
    };
    let named = Vec::from_iter(columns.filter(is_named));
    match (&named[..], &assignments[..], request.column) {
        (&[only], ..) | ([], &[only], None) => Ok(only),
        _ => {
            let quoted = |at: &usize| format!("`{}`", text::snippet(sheet.header.get(*at)));
            let titles: Vec<String> = assignments.iter().map(quoted).collect();
            let problem = match titles.is_empty() {
                true => "no column is an assignment's; make it in Canvas, and export again".into(),
                false => format!(
                    "say with --gradebook-column which to fill: {}",
                    titles.join(", ")
                ),
            };
            Err(sheet.error(&sheet.header, problem))
        }
    }
}
