//! The instructor's own gradebook file, and its copy with the grades filled in.

use super::comment_cell::CommentCell;
use super::person::Person;
use crate::sheet::{CsvText, Result, Row, Sheet, parse_number};
use crate::{score, text};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::ops::Range;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Gradebook {
    #[serde(rename = "saved")]
    text: CsvText,
    decimal_comma: bool,
    /// One for each student's row.
    #[serde(rename = "slots")]
    pub cells: Vec<GradeCell>,
    #[serde(default)]
    pub platform: String,
}

pub struct GradebookRequest<'a> {
    /// The grade's column, where the instructor names one.
    pub column: Option<&'a str>,
    /// Otherwise, a column may be known by this name.
    pub assignment: Option<&'a str>,
    pub zone: TimeZone,
    pub has_deadline: bool,
}

/// The cell that takes one student's grade.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GradeCell {
    span: Range<usize>,
    maximum: f64,
    pub line: usize,
    /// The cell holds Canvas's `EX`, which a grade must not replace.
    pub is_excused: bool,
    /// The cell holds Canvas's `N/A`: the assignment is not theirs, or is still anonymous.
    #[serde(default)]
    pub is_closed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    comment: Option<CommentCell>,
}

/// What goes into one student's row.
pub struct Grade {
    /// The mark, from 0 to 1.
    pub share: f64,
    /// Plain text, a line each.
    pub comments: Vec<String>,
}

/// What a row says about its student. A platform may give only the person.
#[derive(Default)]
pub struct GradebookRow {
    pub person: Person,
    pub participant: Option<String>,
    /// Set if the assignment is handed in by groups.
    pub group: Option<String>,
    /// Under headings that are not known, the cells that may hold the group.
    pub group_candidates: Vec<String>,
    pub state: UploadState,
    /// When the upload was last changed.
    pub time: DateCell,
    pub extension: DateCell,
    /// The due date that applies to them. Moodle lists it once anyone has an override.
    pub due: DateCell,
    /// The worksheet has no place for names, as under anonymous marking.
    pub is_anonymous: bool,
    /// Moodle will not take a grade for them.
    pub is_locked: bool,
    /// Their cell already holds a number above 0.
    pub has_grade: bool,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub enum UploadState {
    #[default]
    Unknown,
    NoSubmission,
    Draft,
    Submitted,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub enum DateCell {
    #[default]
    Empty,
    At(Timestamp),
    /// There is a date, but its language or its meaning is not known.
    Unreadable,
}

impl DateCell {
    pub fn time(self) -> Option<Timestamp> {
        match self {
            Self::At(time) => Some(time),
            _ => None,
        }
    }
}

impl GradebookRow {
    pub fn has_submission(&self) -> bool {
        match self.state {
            UploadState::Unknown => self.time != DateCell::Empty,
            UploadState::NoSubmission => false,
            UploadState::Draft | UploadState::Submitted => true,
        }
    }
}

/// Where a platform's file has its students and their grades.
pub struct GradeTable<'a> {
    pub grade_column: usize,
    pub maximum_column: usize,
    pub comment_column: Option<usize>,
    pub students: Vec<StudentRow<'a>>,
}

pub struct StudentRow<'a> {
    pub row: &'a Row,
    pub maximum_row: &'a Row,
    pub facts: GradebookRow,
}

impl Gradebook {
    pub(super) fn new(
        platform: &str,
        sheet: &Sheet,
        text: CsvText,
        table: &GradeTable,
    ) -> Result<Self> {
        let (mut cells, mut decimal_mark) = (Vec::new(), None);
        for StudentRow {
            row, maximum_row, ..
        } in &table.students
        {
            let (most, grade) = (
                maximum_row.get(table.maximum_column),
                row.get(table.grade_column),
            );
            let Some(maximum) = parse_number(most).filter(|max| *max > 0.0 && *max <= 1e9) else {
                let cell = text::snippet(most);
                let problem = format!(
                    "the maximum grade, `{cell}`, is not a number above 0 and at most 1000000000"
                );
                return Err(sheet.error(maximum_row, problem));
            };
            let mark = |cell: &str| {
                parse_number(cell).and(cell.rmatches([',', '.']).next().map(String::from))
            };
            decimal_mark = decimal_mark.or_else(|| mark(most).or(mark(grade)));
            let span = text.span(row, table.grade_column);
            cells.push(GradeCell {
                span: span.ok_or_else(|| sheet.error(row, "it ends before the grade's column"))?,
                maximum,
                line: row.line,
                is_excused: grade.eq_ignore_ascii_case("ex"),
                is_closed: grade.eq_ignore_ascii_case("n/a"),
                comment: table.comment_column.and_then(|column| {
                    let span = text.span(row, column)?;
                    let text = row.get(column).into();
                    Some(CommentCell { span, text })
                }),
            });
        }
        Ok(Self {
            decimal_comma: decimal_mark.map_or(text.separator == b';', |mark| mark == ","),
            text,
            cells,
            platform: platform.into(),
        })
    }

    /// Takes grades by row. The other cells stay as they are.
    pub fn filled(&self, grades: &HashMap<usize, Grade>) -> Vec<u8> {
        let mut changes = Vec::new();
        for (at, cell) in self.cells.iter().enumerate() {
            let takes_a_grade = !cell.is_excused && !cell.is_closed;
            let Some(grade) = grades.get(&at).filter(|_| takes_a_grade) else {
                continue;
            };
            let hundredths = score::sum([grade.share * cell.maximum * 100.0]).round();
            // Moodle skips a grade that is above the maximum.
            let number = hundredths.min((cell.maximum * 100.0 + 1e-6).floor()) / 100.0;
            let mark = if self.decimal_comma { "," } else { "." };
            changes.push((cell.span.clone(), format!("{number:.2}").replace('.', mark)));
            if let Some(comment) = &cell.comment {
                let text = comment.with(&grade.comments);
                changes.extend(text.map(|text| (comment.span.clone(), text)));
            }
        }
        changes.sort_by_key(|(span, _)| span.start);
        self.text.with(changes.into_iter())
    }
}
