//! Moodle's grading worksheet.
//!
//! Its headings are in the instructor's language, but their order is fixed: the identifier, [the
//! name and other ids], the status, [opening, due and cut-off dates], [the group], [the marker], the
//! grade, its maximum or scale, [the workflow state], whether it can be changed, and the times of
//! the upload and of the grade, and [the comments]. Where a heading is not known, that order serves.

use crate::names::fold;
use crate::platform::entry::pattern;
use crate::platform::gradebook::{
    DateCell, GradeTable, GradebookRequest, GradebookRow, StudentRow, UploadState,
};
use crate::platform::person::Person;
use crate::sheet::{DayPart, Result, Row, Sheet, parse_number, parse_time};
use crate::text;
use jiff::tz::TimeZone;
use regex::Regex;
use std::sync::LazyLock;

const ID: &[&str] = &["identifier", "identificativo"];
const NAME: &[&str] = &[
    "fullname",
    "nomecompleto",
    "vollstandigername",
    "nomcomplet",
    "nombrecompleto",
    "volledigenaam",
    "nome",
    "name",
];
const ALIASES: &[&str] = &["idnumber", "codiceidentificativo", "matricola", "username"];
const STATUS: &[&str] = &["status", "stato", "statut", "estado"];
const DUE: &[&str] = &["duedate"];
const GROUP: &[&str] = &["group", "gruppo", "gruppe", "groupe", "grupo", "groep"];
const GRADE: &[&str] = &["grade", "valutazione"];
const MAXIMUM: &[&str] = &["maximumgrade", "valutazionemassima", "votomassimo"];
const SCALE: &[&str] = &["scale", "scala"];
const CHANGEABLE: &[&str] = &["gradecanbechanged"];
const TIME: &[&str] = &["lastmodifiedsubmission", "ultimamodificaconsegna"];
const COMMENTS: &[&str] = &["feedbackcomments", "commenti", "commentidifeedback"];

/// How a status starts, in English, Italian, German, French, Spanish and Dutch.
const STATUSES: [(UploadState, &str); 3] = [
    (
        UploadState::NoSubmission,
        "nosubmission consegnamancante nessunaconsegna keineabgabe pasdetravail sinentrega geeningestuurde",
    ),
    (
        UploadState::Draft,
        "draft bozza entwurf brouillon borrador kladwerk",
    ),
    (
        UploadState::Submitted,
        "submitted consegnato zurbewertung remis enviado opdrachtingestuurd",
    ),
];

/// The columns that make a table a worksheet.
struct GradeColumns {
    id: usize,
    grade: usize,
    /// It holds the maximum, or the steps of a scale.
    maximum: usize,
}

pub fn is_header(row: &Row, below: &[Row]) -> bool {
    grade_columns(row, below).is_some()
}

/// The number in `Participant 123`.
fn participant(cell: &str) -> Option<&str> {
    let number = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some(number)
}

/// Moodle writes a scale's steps on a line each.
fn is_scale(cell: &str) -> bool {
    cell.contains(['\n', '\r'])
}

fn grade_columns(header: &Row, below: &[Row]) -> Option<GradeColumns> {
    let maximum = header.find(MAXIMUM).or(header.find(SCALE));
    if let (Some(id), Some(grade), Some(maximum)) = (header.find(ID), header.find(GRADE), maximum) {
        return Some(GradeColumns { id, grade, maximum });
    }
    let first = below.first()?;
    let is_student =
        |row: &Row| participant(row.get(0)).is_some_and(|number| number.len() < row.get(0).len());
    if header.cells.len() < 6 || is_student(header) || !below.iter().all(is_student) {
        return None;
    }
    let is_maximum = |&at: &usize| {
        let (cell, next) = (first.get(at), first.get(at + 1));
        let is_grade = |cell: &str| cell.is_empty() || parse_number(cell).is_some();
        let fits = |row: &Row| row.get(at) == cell && (is_scale(cell) || is_grade(row.get(at - 1)));
        (parse_number(cell).is_some() || is_scale(cell))
            && !is_grade(next)
            && !has_date(first.get(at - 1))
            && below.iter().all(fits)
    };
    let maximum = (2..header.cells.len()).rev().find(is_maximum)?;
    Some(GradeColumns {
        id: 0,
        grade: maximum - 1,
        maximum,
    })
}

pub fn read<'a>(sheet: &'a Sheet, request: &GradebookRequest) -> Result<GradeTable<'a>> {
    let Some(GradeColumns { id, grade, maximum }) = grade_columns(&sheet.header, &sheet.rows)
    else {
        let problem = "the columns of the grade and its maximum are not clear";
        return Err(sheet.error(&sheet.header, problem));
    };
    sheet.column(GRADE)?;
    let steps = sheet.rows.first().map_or("", |row| row.get(maximum));
    if is_scale(steps) || sheet.header.find(SCALE) == Some(maximum) {
        let steps = text::snippet(Vec::from_iter(steps.lines()).join(", "));
        let problem = format!(
            "the assignment is graded on a scale ({steps}), and the judge gives points; \
             set its grade's type to Point in Moodle and download the worksheet again, \
             or leave out --gradebook"
        );
        return Err(sheet.error(&sheet.header, problem));
    }
    let columns = Columns::find(sheet, grade, maximum)?;
    let mut students = Vec::new();
    for row in &sheet.rows {
        // Moodle passes over such a row too.
        let Some(number) = participant(row.get(id)) else {
            continue;
        };
        let facts = columns.facts(row, number, &request.zone);
        // Under a known heading it is no other language: a spreadsheet has rewritten the date.
        if facts.time == DateCell::Unreadable
            && request.has_deadline
            && sheet.header.find(TIME).is_some()
            && let Err(why) = parse_time(row.get(columns.time), &request.zone, DayPart::Start)
        {
            return Err(sheet.error(row, why));
        }
        students.push(StudentRow {
            row,
            maximum_row: row,
            facts,
        });
    }
    Ok(GradeTable {
        grade_column: grade,
        maximum_column: maximum,
        comment_column: comment_column(sheet, maximum),
        students,
    })
}

/// It is there only if the assignment has that kind of feedback turned on. Under an unknown heading
/// it is the last column, right after the time of the grade.
fn comment_column(sheet: &Sheet, maximum: usize) -> Option<usize> {
    let is_time = |at: usize| {
        let mut cells = sheet.rows.iter().map(|row| row.get(at));
        cells.all(|cell| cell == "-" || has_date(cell))
    };
    let last = sheet.header.cells.len() - 1;
    let is_in_place = sheet.header.find(GRADE).is_none()
        && last >= maximum + 4
        && is_time(last - 1)
        && !is_time(last);
    sheet.header.find(COMMENTS).or(is_in_place.then_some(last))
}

/// The columns that describe a student and their upload.
struct Columns {
    name: Option<usize>,
    aliases: Vec<usize>,
    status: Option<usize>,
    due: Option<usize>,
    group: Option<usize>,
    grade: usize,
    changeable: Option<usize>,
    time: Option<usize>,
}

impl Columns {
    fn find(sheet: &Sheet, grade: usize, maximum: usize) -> Result<Self> {
        let holds_dates = |at: &usize| {
            let mut cells = sheet.rows.iter().map(|row| row.get(*at));
            cells.clone().any(has_date) && cells.all(|cell| is_blank(cell) || has_date(cell))
        };
        let status = sheet.column(STATUS)?;
        // The group and the marker alone make no gap as wide as the three dates do.
        let due = status.filter(|at| at + 4 <= grade).map(|at| at + 2);
        let has_known_headings = sheet.header.find(GRADE).is_some();
        let time = (maximum + 2..=maximum + 3).find(holds_dates);
        let aliases = ALIASES.iter().filter_map(|n| sheet.header.find(&[n]));
        Ok(Self {
            name: sheet.column(NAME)?,
            aliases: aliases.collect(),
            status,
            due: sheet.column(DUE)?.or(due.filter(holds_dates)),
            group: sheet.column(GROUP)?,
            grade,
            changeable: sheet.column(CHANGEABLE)?,
            time: sheet.column(TIME)?.or(time.filter(|_| !has_known_headings)),
        })
    }

    fn facts(&self, row: &Row, number: &str, zone: &TimeZone) -> GradebookRow {
        let is_address = |cell: &&String| cell.contains('@') && !cell.contains(char::is_whitespace);
        let mut ids = vec![number.to_owned()];
        ids.extend(self.aliases.iter().filter_map(|at| row.filled(*at)));
        ids.extend(row.cells.iter().find(is_address).cloned());
        let status = fold(row.get(self.status));
        let is_meant = |starts: &str| starts.split(' ').any(|start| status.starts_with(start));
        let status = STATUSES.into_iter().find(|(_, starts)| is_meant(starts));
        let extension = match self.status {
            Some(at) => extension(row.get(at), zone),
            None if (1..self.grade).any(|at| has_date(row.get(at))) => DateCell::Unreadable,
            None => DateCell::Empty,
        };
        let candidates = self.grade.saturating_sub(2).max(2)..self.grade;
        let candidates = candidates.filter(|_| self.group.is_none());
        GradebookRow {
            person: Person {
                ids,
                name: row.filled(self.name),
            },
            participant: Some(number.to_owned()),
            group: row.filled(self.group),
            group_candidates: candidates.map(|at| row.get(at).to_owned()).collect(),
            state: status.map_or(UploadState::Unknown, |(status, _)| status),
            time: date(row.get(self.time), zone, DayPart::Start),
            extension,
            due: date(row.get(self.due), zone, DayPart::End),
            is_anonymous: self.name.is_none() && self.status == Some(1),
            is_locked: fold(row.get(self.changeable)) == "no",
            ..GradebookRow::default()
        }
    }
}

fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-")
}

/// Whether it has a date, in any language: a year or a time of day, beside other numbers.
fn has_date(cell: &str) -> bool {
    static DATE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\d:\d\d|\d\D+20\d\d(?:\D|$)|(?:^|\D)20\d\d\D+\d"));
    !cell.contains('@') && DATE.is_match(cell)
}

fn date(cell: &str, zone: &TimeZone, part: DayPart) -> DateCell {
    match is_blank(cell) {
        true => DateCell::Empty,
        false => parse_time(cell, zone, part).map_or(DateCell::Unreadable, DateCell::At),
    }
}

/// A status is remarks joined by ` - `, of which only `Extension granted until: DATE` has a date.
fn extension(status: &str, zone: &TimeZone) -> DateCell {
    let Some(remark) = status.rsplit(" - ").find(|remark| has_date(remark)) else {
        return DateCell::Empty;
    };
    let after_words = remark.split_once(": ").or(remark.split_once('：'));
    date(
        after_words.map_or(remark, |(_, date)| date),
        zone,
        DayPart::End,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extension_is_found_in_any_language() {
        let until = DateCell::At("2026-11-30T23:59:00Z".parse().unwrap());
        for (status, expected) in [
            (
                "No submission - Extension granted until: Monday, 30 November 2026, 11:59 PM",
                until,
            ),
            (
                "Consegnato - 2 ore in ritardo - Proroga concessa fino a: lunedì, 30 novembre 2026, 23:59",
                until,
            ),
            (
                "Remis - Prolongation accordée jusqu'au lundi 30 novembre 2026, 23:59",
                until,
            ),
            (
                "Heropend - Extra tijd gegeven tot: maandag, 30 november 2026, 23:59",
                until,
            ),
            ("提出なし - 延長: 2026年 11月 30日(月曜日) 23:59", until),
            (
                "Brak - Do: poniedziałek, 30 listopada 2026, 23:59",
                DateCell::Unreadable,
            ),
            (
                "No submission - Assignment is overdue by: 20 days 20 hours",
                DateCell::Empty,
            ),
        ] {
            assert_eq!(extension(status, &TimeZone::UTC), expected, "{status}");
        }
    }
}
