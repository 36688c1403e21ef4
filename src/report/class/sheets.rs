//! `grades.csv`, `grades.xlsx` and `results.json`.

use super::folder;
use super::words::Words;
use super::writer::{Draft, Writer};
use crate::grading::overview::{Overview, Row};
use crate::grading::{Class, Mark, as_text};
use crate::i18n::Locale;
use crate::report::json;
use crate::text;
use rust_xlsxwriter::{Format, Workbook, XlsxError};
use serde_json::Value;
use std::io::{self, Write};

/// A cell holds at most 32,767 characters.
const CELL_LIMIT: usize = 8_000;

fn headings(class: &Class) -> impl Iterator<Item = &str> {
    let exercises = class.scheme.parts.iter().map(|part| part.exercise.as_str());
    ["id", "name"].into_iter().chain(exercises).chain(["total"])
}

fn numbers(row: &Row) -> impl Iterator<Item = Option<f64>> {
    row.parts
        .iter()
        .map(|(points, _)| *points)
        .chain([row.total])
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

/// The same table, with a last column for what needs a look.
pub fn xlsx(class: &Class, overview: &Overview, words: &Words) -> io::Result<Vec<u8>> {
    let mut notes = vec![Vec::new(); class.students.len()];
    for notice in &overview.notices {
        let said = words.flag(&notice.flag);
        notice
            .students
            .iter()
            .for_each(|student| notes[*student].push(said.clone()));
    }
    let cell = |text: &str| text.chars().take(CELL_LIMIT).collect::<String>();
    let write = || -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().set_name("grades")?;
        let last = headings(class).count() as u16;
        sheet.write_row_with_format(
            0,
            0,
            headings(class).chain(["notes"]),
            &Format::new().set_bold(),
        )?;
        for (line, ((student, row), notes)) in
            (1..).zip(class.students.iter().zip(&overview.rows).zip(&notes))
        {
            sheet.write_string(line, 0, cell(&student.id))?;
            sheet.write_string(line, 1, cell(&student.name))?;
            for (column, mark) in (2..).zip(numbers(row)) {
                sheet.write(
                    line,
                    column,
                    mark.map(|mark| (mark * 100.0).round() / 100.0),
                )?;
            }
            sheet.write_string(line, last, cell(&notes.join(" ")))?;
        }
        sheet.autofilter(0, 0, class.students.len() as u32, last)?;
        sheet
            .set_freeze_panes(1, 2)?
            .autofit()
            .set_column_width(last, 80)?;
        workbook.save_to_buffer()
    };
    write().map_err(|error| io::Error::other(format!("{}: {error}", folder::GRADES_XLSX)))
}

fn results(mark: &Mark, locale: &Locale) -> impl Iterator<Item = Value> {
    mark.parts.iter().map(|part| {
        let mut result = json::result(&part.result, locale);
        result["student"] = mark.student.id.as_str().into();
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
    file: Draft,
    separator: &'static str,
}

impl ResultsFile {
    pub fn start(writer: &mut Writer) -> io::Result<Self> {
        let mut file = writer.draft(folder::RESULTS)?;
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
