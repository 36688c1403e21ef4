//! `grades.csv`, `grades.xlsx` and `results.json`.

use super::wording::Wording;
use crate::grading::output::{self, OutputWriter, PartialFile};
use crate::grading::overview::{Overview, Row};
use crate::grading::{Class, Mark};
use crate::i18n::Locale;
use crate::report::json;
use crate::sheet::as_text;
use crate::text;
use rust_xlsxwriter::{Format, Workbook, XlsxError};
use serde_json::Value;
use std::io::{self, Write};

/// A cell holds at most 32,767 characters.
const CELL_LIMIT: usize = 8_000;
const WAITING_COLOUR: &str = "#FDF1D6";

fn headings(class: &Class) -> impl Iterator<Item = &str> {
    let exercises = class
        .scheme
        .exercises
        .iter()
        .map(|exercise| exercise.name.as_str());
    ["id", "name"].into_iter().chain(exercises).chain(["total"])
}

fn numbers(row: &Row) -> impl Iterator<Item = Option<f64>> {
    let points = row.exercises.iter().map(|outcome| outcome.points);
    points.chain([row.total])
}

pub fn csv(class: &Class, overview: &Overview) -> io::Result<Vec<u8>> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet.write_record(headings(class))?;
    for (student, row) in class.students.iter().zip(&overview.rows) {
        let person = [&student.id, &student.name].map(|cell| as_text(cell).into_owned());
        let marks = numbers(row).map(|mark| mark.map(text::points).unwrap_or_default());
        sheet.write_record(person.into_iter().chain(marks))?;
    }
    sheet.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// The same table, with columns for what needs a look and for whether the mark is final.
pub fn xlsx(class: &Class, overview: &Overview, words: &Wording) -> io::Result<Vec<u8>> {
    let mut notes = vec![Vec::new(); class.students.len()];
    for notice in &overview.notices {
        let said = words.flag(&notice.flag);
        for student in &notice.students {
            notes[*student].push(said.clone());
        }
    }
    let cell = |text: &str| text.chars().take(CELL_LIMIT).collect::<String>();
    let write = || -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().set_name("grades")?;
        let last = headings(class).count() as u16;
        let bold = Format::new().set_bold();
        let (plain, waiting) = (
            Format::new(),
            Format::new()
                .set_italic()
                .set_background_color(WAITING_COLOUR),
        );
        sheet.write_row_with_format(0, 0, headings(class).chain(["notes", "status"]), &bold)?;
        for (at, (student, row)) in class.students.iter().zip(&overview.rows).enumerate() {
            let (line, notes) = (at as u32 + 1, &notes[at]);
            sheet.write_string(line, 0, cell(&student.id))?;
            sheet.write_string(line, 1, cell(&student.name))?;
            let (status, format) = match row.total {
                Some(_) if !row.is_provisional => ("final", &plain),
                Some(_) => ("provisional", &waiting),
                None => ("no mark", &waiting),
            };
            sheet.write_string_with_format(line, last + 1, status, format)?;
            for (column, mark) in (2..).zip(numbers(row)) {
                let hundredths = mark.map(|mark| (mark * 100.0).round() / 100.0);
                sheet.write_with_format(line, column, hundredths, format)?;
            }
            sheet.write_string(line, last, cell(&notes.join(" ")))?;
        }
        sheet.autofilter(0, 0, class.students.len() as u32, last + 1)?;
        sheet
            .set_freeze_panes(1, 2)?
            .autofit()
            .set_column_width(last, 80)?;
        workbook.save_to_buffer()
    };
    write().map_err(|error| io::Error::other(format!("{}: {error}", output::GRADES_XLSX)))
}

fn results(mark: &Mark, locale: &Locale) -> impl Iterator<Item = Value> {
    mark.exercises.iter().map(|exercise| {
        let mut result = json::result(&exercise.result, locale);
        result["student"] = mark.student.id.as_str().into();
        result["provisional"] = mark.is_provisional().into();
        result
    })
}

/// One student's part of `results.json`.
pub fn json_of(mark: &Mark, locale: &Locale) -> String {
    let results: Vec<Value> = results(mark, locale).collect();
    json::document(serde_json::json!({ "results": results }))
}

/// Written a result at a time, each on a line.
pub struct ResultsFile {
    file: PartialFile,
    separator: &'static str,
}

impl ResultsFile {
    pub fn start(writer: &mut OutputWriter) -> io::Result<Self> {
        let mut file = writer.start(output::RESULTS)?;
        file.write_all(br#"{"format":1,"results":["#)?;
        Ok(Self {
            file,
            separator: "\n",
        })
    }

    pub fn add(&mut self, mark: &Mark, locale: &Locale) -> io::Result<()> {
        for result in results(mark, locale) {
            self.file
                .write_all(std::mem::replace(&mut self.separator, ",\n").as_bytes())?;
            self.file.write_all(&serde_json::to_vec(&result)?)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.file.write_all(b"\n]}\n")?;
        self.file.finish()
    }
}
