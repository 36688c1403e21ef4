//! The instructor's own Moodle worksheet or Canvas export, and its copy with the grades filled in.

mod canvas;
mod moodle;

use super::error::{Result, refuse};
use super::people::Person;
use super::plan::Scheme;
use super::sheet::{Row, Saved, Sheet, parse_number};
use crate::model::{Message, msg};
use crate::{score, text};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

#[derive(Debug, Serialize, Deserialize)]
pub struct Gradebook {
    saved: Saved,
    decimal_comma: bool,
    pub slots: Vec<Slot>,
    /// `None` in what release 0.1 stored.
    #[serde(default)]
    pub platform: Option<Platform>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Platform {
    Moodle,
    Canvas,
}

/// The cell that takes one student's grade.
#[derive(Debug, Serialize, Deserialize)]
pub struct Slot {
    span: Range<usize>,
    maximum: f64,
    pub line: usize,
    /// The cell holds Canvas's `EX`, which a grade must not replace.
    pub is_excused: bool,
    /// The cell holds Canvas's `N/A`: the assignment is not theirs, or is still anonymous.
    #[serde(default)]
    pub is_closed: bool,
}

/// What the row of a slot says about its student. Canvas gives only the person.
#[derive(Default)]
pub struct Listed {
    pub person: Person,
    pub participant: Option<String>,
    /// Set if the assignment is handed in by groups.
    pub group: Option<String>,
    /// Under headings that are not known, the cells that may hold the group.
    pub group_candidates: Vec<String>,
    pub status: Status,
    /// When the upload was last changed.
    pub time: DateCell,
    pub extension: DateCell,
    /// The due date that applies to them. Moodle lists it once anyone has an override.
    pub due: DateCell,
    /// The worksheet has no place for names, as under anonymous marking.
    pub is_anonymous: bool,
    /// Moodle will not take a grade for them.
    pub is_locked: bool,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub enum Status {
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

impl Listed {
    pub fn has_submission(&self) -> bool {
        match self.status {
            Status::Unknown => self.time != DateCell::Empty,
            Status::NoSubmission => false,
            Status::Draft | Status::Submitted => true,
        }
    }
}

/// A student's row, before its grade's cell is found.
struct Found<'a> {
    row: &'a Row,
    maximum: (&'a Row, usize),
    listed: Listed,
}

impl Gradebook {
    /// `column` names the assignment in a Canvas export.
    pub fn read(path: &Path, column: Option<&str>, scheme: &Scheme) -> Result<(Self, Vec<Listed>)> {
        let wanted = "the columns of a Moodle grading worksheet or a Canvas gradebook export";
        let is_header =
            |row: &Row, below: &[Row]| canvas::is_header(row) || moodle::is_header(row, below);
        let sheet = Sheet::read(path, wanted, &is_header)?;
        let Some(saved) = &sheet.saved else {
            refuse!(
                "{} is a workbook; give the CSV file that the platform made",
                path.display()
            );
        };
        let (platform, (grade, found)) = match canvas::is_header(&sheet.header) {
            true => (Platform::Canvas, canvas::read(&sheet, column, scheme)?),
            false => (Platform::Moodle, moodle::read(&sheet, scheme)?),
        };
        let numbers = found
            .iter()
            .flat_map(|f| [f.maximum.0.get(f.maximum.1), f.row.get(grade)]);
        let mark = numbers
            .filter(|cell| parse_number(cell).is_some())
            .find_map(|cell| cell.chars().rfind(|c| matches!(c, ',' | '.')));
        let decimal_comma = mark.map_or(saved.separator == b';', |mark| mark == ',');
        let (mut slots, mut people) = (Vec::new(), Vec::new());
        for Found {
            row,
            maximum: (maximum_row, at),
            listed,
        } in found
        {
            let Some(maximum) =
                parse_number(maximum_row.get(at)).filter(|max| *max > 0.0 && *max <= 1e9)
            else {
                let cell = text::snippet(maximum_row.get(at));
                let problem = format!(
                    "the maximum grade, `{cell}`, is not a number above 0 and at most 1000000000"
                );
                return Err(sheet.error(maximum_row, problem));
            };
            let span = saved.span(row, grade);
            let span = span.ok_or_else(|| sheet.error(row, "it ends before the grade's column"))?;
            slots.push(Slot {
                span,
                maximum,
                line: row.line,
                is_excused: row.get(grade).eq_ignore_ascii_case("ex"),
                is_closed: row.get(grade).eq_ignore_ascii_case("n/a"),
            });
            people.push(listed);
        }
        match sheet.saved {
            Some(saved) if !slots.is_empty() => Ok((
                Self {
                    saved,
                    decimal_comma,
                    slots,
                    platform: Some(platform),
                },
                people,
            )),
            _ => refuse!("{} lists no students", path.display()),
        }
    }

    /// How to upload the filled file so that the platform keeps its grades as they are.
    pub fn upload_advice(&self, scheme: &Scheme) -> Option<Message> {
        match self.platform? {
            Platform::Moodle => Some(msg!("moodle-upload-order")),
            Platform::Canvas => scheme.late.map(|_| msg!("canvas-late-policy")),
        }
    }

    /// Takes marks from 0 to 1, by slot. The other cells stay as they are.
    pub fn filled(&self, shares: &HashMap<usize, f64>) -> Vec<u8> {
        let slots = self.slots.iter().enumerate();
        self.saved.with(slots.filter_map(|(at, slot)| {
            let share = shares
                .get(&at)
                .filter(|_| !slot.is_excused && !slot.is_closed)?;
            let hundredths = score::sum([share * slot.maximum * 100.0]).round();
            // Moodle skips a grade that is above the maximum.
            let grade = hundredths.min((slot.maximum * 100.0 + 1e-6).floor()) / 100.0;
            let mark = if self.decimal_comma { "," } else { "." };
            Some((slot.span.clone(), format!("{grade:.2}").replace('.', mark)))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::marks::tests::scheme;
    use crate::grading::sheet::tests::saved;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_grade_is_the_nearest_hundredth_and_never_above_the_maximum(
            most in 1..100_000u64, earned in 0..=60u64,
        ) {
            let cell = |hundredths: u64| format!("{}.{:02}", hundredths / 100, hundredths % 100);
            let text = format!("Student,ID,Lab (7)\nPoints Possible,,{}\nA,5,", cell(most));
            let (book, _) = Gradebook::read(saved(&text).path(), None, &scheme()).unwrap();
            for earned in [0, earned, 60] {
                let filled = book.filled(&[(0, earned as f64 / 60.0)].into());
                let expected = format!("{text}{}", cell((most * earned + 30) / 60));
                prop_assert_eq!(String::from_utf8(filled).unwrap(), expected);
            }
        }
    }

    #[test]
    fn an_excused_student_stays_excused() {
        let text = "Student,ID,Lab (7)\nPoints Possible,,4\nA,5,EX\n";
        assert_eq!(fill(text, None).unwrap(), text.as_bytes());
    }

    /// Gives three quarters to the first student, and no mark to the others.
    fn fill(bytes: impl AsRef<[u8]>, column: Option<&str>) -> Result<Vec<u8>> {
        let (book, _) = Gradebook::read(saved(bytes).path(), column, &scheme())?;
        Ok(book.filled(&[(0, 0.75)].into()))
    }

    #[test]
    fn only_the_grade_changes_in_any_language_and_encoding() {
        let encodings: [fn(&str) -> Vec<u8>; 4] = [
            |text| text.into(),
            |text| format!("\u{feff}{text}").into(),
            |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
            |text| {
                format!("\u{feff}{text}")
                    .encode_utf16()
                    .flat_map(u16::to_be_bytes)
                    .collect()
            },
        ];
        for (text, before, after) in [
            (
                "Identifier,Status,Grade,\"Maximum Grade\"\n\"Participant 1\",\"a,\"\"\nè\",#,100.00\nParticipant 2,,3.00,100.00",
                "",
                "75.00",
            ),
            (
                "Identificativo,Valutazione,Valutazione massima\r\n\r\nPartecipante1,#,\"30,00\"\r\n",
                "",
                "\"22,50\"",
            ),
            (
                "ID;Name;Status;Bewertung;Bestwertung;Geändert\r\nTeilnehmer/in1;A;;#;10,00;-\r\n",
                "10,00",
                "7,50",
            ),
            (
                "Student,ID,Lab (7)\n,,Manual Posting\n  Points Possible,,20\n\"Prova, Zoë\",5,#\n",
                "\"\"",
                "\"15.00\"",
            ),
        ] {
            for encode in encodings {
                let filled = fill(encode(&text.replace('#', before)), None).unwrap();
                assert_eq!(filled, encode(&text.replace('#', after)), "{text}");
            }
        }
    }

    #[test]
    fn among_several_canvas_columns_none_is_guessed() {
        let text = "Student,ID,Lab 1 (7),Lab 2 (8)\nPoints Possible,,4,8\nA,5,,\n";
        let error = fill(text, None).unwrap_err().to_string();
        assert!(error.ends_with("`Lab 1 (7)`, `Lab 2 (8)`"), "{error}");
        assert!(fill(text, Some("lab 2")).unwrap().ends_with(b"A,5,,6.00\n"));
    }

    #[test]
    fn fuzz_gradebooks() {
        let seeds = [
            "Identifier,Name,Grade,Maximum Grade\n\"Participant 1\",\"a\"\"\nè\",,100.00\nParticipant 2,,3.00,100.00",
            "ID;Name;Status;Bewertung;Bestwertung;Geändert\r\nTeilnehmer/in1;A;;;10,00;-\r\n",
            "Student,ID,Lab (7)\n  Points Possible,,20\n\"Prova, Zoë\",5,\"\"\n",
        ];
        let students = |bytes: &[u8]| {
            let (_, rows) = Gradebook::read(saved(bytes).path(), None, &scheme()).ok()?;
            Some(rows.len())
        };
        crate::fuzz::fuzz(&seeds, |bytes| {
            if let Ok(filled) = fill(bytes, None) {
                assert_eq!(students(&filled), students(bytes));
            }
        });
    }
}
