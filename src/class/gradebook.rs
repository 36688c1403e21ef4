//! The instructor's own Moodle worksheet or Canvas export, and its copy with the grades filled in.

use super::error::{Result, refuse};
use super::people::Person;
use super::plan::Scheme;
use super::sheet::{Row, Saved, Sheet, fold, parse_number};
use crate::{score, text};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

const MOODLE_ID: &[&str] = &["identifier", "identificativo"];
const MOODLE_NAME: &[&str] = &["fullname", "nomecompleto", "nome", "name"];
const MOODLE_GRADE: &[&str] = &["grade", "valutazione"];
const MOODLE_MAXIMUM: &[&str] = &["maximumgrade", "valutazionemassima", "votomassimo"];
const MOODLE_TIME: &[&str] = &["lastmodifiedsubmission", "ultimamodificaconsegna"];
const MOODLE_ALIASES: &[&str] = &["idnumber", "codiceidentificativo", "matricola", "username"];
const CANVAS_ALIASES: &[&str] = &["sisuserid", "sisloginid"];

#[derive(Debug, Serialize, Deserialize)]
pub struct Gradebook {
    saved: Saved,
    decimal_comma: bool,
    pub slots: Vec<Slot>,
}

/// The cell that takes one student's grade.
#[derive(Debug, Serialize, Deserialize)]
pub struct Slot {
    span: Range<usize>,
    maximum: f64,
    pub line: usize,
    /// The cell holds Canvas's `EX`, which a grade must not replace.
    pub is_excused: bool,
}

/// What the row of a slot says about its student.
pub struct Listed {
    pub person: Person,
    pub line: usize,
    pub participant: Option<String>,
    /// When they last changed their upload, as the platform wrote it.
    pub time: Option<String>,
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
            |row: &Row, below: &[Row]| is_canvas(row) || moodle_columns(row, below).is_some();
        let sheet = Sheet::read(path, wanted, &is_header)?;
        let Some(saved) = &sheet.saved else {
            refuse!(
                "{} is a workbook; give the CSV file that the platform made",
                path.display()
            );
        };
        let (grade, found) = match is_canvas(&sheet.header) {
            true => canvas(&sheet, column, scheme)?,
            false => moodle(&sheet)?,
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
            });
            people.push(listed);
        }
        match sheet.saved {
            Some(saved) if !slots.is_empty() => Ok((
                Self {
                    saved,
                    decimal_comma,
                    slots,
                },
                people,
            )),
            _ => refuse!("{} lists no students", path.display()),
        }
    }

    /// Takes marks from 0 to 1, by slot. The other cells stay as they are.
    pub fn filled(&self, shares: &HashMap<usize, f64>) -> Vec<u8> {
        let slots = self.slots.iter().enumerate();
        self.saved.with(slots.filter_map(|(at, slot)| {
            let share = shares.get(&at).filter(|_| !slot.is_excused)?;
            let hundredths = score::sum([share * slot.maximum * 100.0]).round();
            // Moodle skips a grade that is above the maximum.
            let grade = hundredths.min((slot.maximum * 100.0 + 1e-6).floor()) / 100.0;
            let mark = if self.decimal_comma { "," } else { "." };
            Some((slot.span.clone(), format!("{grade:.2}").replace('.', mark)))
        }))
    }
}

fn is_canvas(header: &Row) -> bool {
    [["student", "studente"], ["id", "id"]]
        .iter()
        .all(|names| header.find(names).is_some())
}

/// The number in `Participant 123`.
fn participant(cell: &str) -> Option<&str> {
    let number = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some(number)
}

/// The columns of the identifier, the grade and the maximum. In a language whose headings are not
/// known, Moodle's order serves: the identifier is first, and the grade is before the maximum.
fn moodle_columns(header: &Row, below: &[Row]) -> Option<[usize; 3]> {
    let named = [MOODLE_ID, MOODLE_GRADE, MOODLE_MAXIMUM].map(|names| header.find(names));
    if let [Some(id), Some(grade), Some(maximum)] = named {
        return Some([id, grade, maximum]);
    }
    let first = below.first()?;
    let is_student =
        |row: &Row| participant(row.get(0)).is_some_and(|number| number.len() < row.get(0).len());
    let is_maximum = |&at: &usize| {
        let cell = first.get(at);
        let decimals = cell
            .rsplit_once([',', '.'])
            .map(|(_, decimals)| decimals.len());
        decimals == Some(2)
            && parse_number(cell).is_some()
            && below.iter().all(|row| row.get(at) == cell)
    };
    if header.cells.len() < 6 || is_student(header) || !below.iter().all(is_student) {
        return None;
    }
    let maximum = (2..header.cells.len()).rev().find(is_maximum)?;
    Some([0, maximum - 1, maximum])
}

fn moodle(sheet: &Sheet) -> Result<(usize, Vec<Found<'_>>)> {
    let Some([id, grade, maximum]) = moodle_columns(&sheet.header, &sheet.rows) else {
        return Err(sheet.error(
            &sheet.header,
            "the columns of the grade and its maximum are not clear",
        ));
    };
    sheet.column(MOODLE_GRADE)?;
    let (name, time) = (sheet.column(MOODLE_NAME)?, sheet.column(MOODLE_TIME)?);
    let aliases: Vec<_> = MOODLE_ALIASES
        .iter()
        .map(|n| sheet.header.find(&[n]))
        .collect();
    let mut found = Vec::new();
    for row in &sheet.rows {
        // Moodle passes over such a row too.
        let Some(number) = participant(row.get(id)) else {
            continue;
        };
        let is_address = |cell: &&String| cell.contains('@') && !cell.contains(char::is_whitespace);
        let mut ids = vec![number.to_owned()];
        ids.extend(aliases.iter().filter_map(|at| row.filled(*at)));
        ids.extend(row.cells.iter().find(is_address).cloned());
        let listed = Listed {
            person: Person {
                ids,
                name: row.filled(name),
            },
            line: row.line,
            participant: Some(number.to_owned()),
            time: row.filled(time).filter(|cell| cell != "-"),
        };
        found.push(Found {
            row,
            maximum: (row, maximum),
            listed,
        });
    }
    Ok((grade, found))
}

fn canvas<'a>(
    sheet: &'a Sheet,
    wanted: Option<&str>,
    scheme: &Scheme,
) -> Result<(usize, Vec<Found<'a>>)> {
    let (name, id) = (
        sheet.column(&["student", "studente"])?,
        sheet.column(&["id"])?,
    );
    let grade = canvas_column(sheet, wanted, scheme)?;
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
    let aliases = CANVAS_ALIASES.iter().map(|n| sheet.header.find(&[n]));
    let ids: Vec<_> = [id].into_iter().chain(aliases).collect();
    let found = students.into_iter().map(|row| {
        let ids = ids.iter().filter_map(|at| row.filled(*at)).collect();
        let person = Person {
            ids,
            name: row.filled(name),
        };
        let listed = Listed {
            person,
            line: row.line,
            participant: None,
            time: None,
        };
        Found {
            row,
            maximum: (possible, grade),
            listed,
        }
    });
    Ok((grade, found.collect()))
}

/// Canvas heads an assignment's column `Its title (123)`.
fn canvas_column(sheet: &Sheet, wanted: Option<&str>, scheme: &Scheme) -> Result<usize> {
    let title = |at: usize| {
        let (title, number) = sheet.header.get(at).strip_suffix(')')?.rsplit_once('(')?;
        number.parse::<u64>().ok().map(|_| fold(title))
    };
    let columns = 0..sheet.header.cells.len();
    let assignments: Vec<usize> = columns.clone().filter(|at| title(*at).is_some()).collect();
    let own_name = match scheme.parts.as_slice() {
        [only] => scheme.assignment.as_deref().or(Some(&only.exercise)),
        _ => scheme.assignment.as_deref(),
    };
    let name = wanted.or(own_name).map(fold);
    let is_named = |at: &usize| {
        name.is_some() && (title(*at) == name || Some(fold(sheet.header.get(*at))) == name)
    };
    match (
        &columns.filter(is_named).collect::<Vec<_>>()[..],
        &assignments[..],
        wanted,
    ) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::marks::tests::scheme;
    use crate::class::sheet::tests::saved;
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
