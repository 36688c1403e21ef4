//! A table that says whose each path is, for a layout that is not recognised.

use super::download::{Content, Download, Upload, Uploader};
use crate::class::error::{Result, refuse};
use crate::class::people::Person;
use crate::class::plan::{Layout, Scheme, Topic};
use crate::class::sheet::{DayPart, Row, Sheet, parse_time};
use crate::model::msg;
use crate::text;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const STUDENT: &[&str] = &["student", "id"];

pub fn is_one(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    path.is_file()
        && ["csv", "tsv", "txt", "xlsx", "ods"]
            .iter()
            .any(|known| ending == *known)
}

pub fn open(path: &Path, scheme: &Scheme) -> Result<Download> {
    let is_header = |row: &Row, _: &[Row]| row.find(STUDENT).and(row.find(&["path"])).is_some();
    let sheet = Sheet::read(path, "`student` and `path`, as a manifest has", &is_header)?;
    let (student, name) = (sheet.column(STUDENT)?, sheet.column(&["name"])?);
    let (exercise, place) = (sheet.column(&["exercise"])?, sheet.column(&["path"])?);
    let time = sheet.column(&["time"])?;
    let mut names = BTreeMap::new();
    let mut sorted: BTreeMap<&str, BTreeMap<_, Vec<&str>>> = BTreeMap::new();
    let mut others: BTreeMap<&str, usize> = BTreeMap::new();
    for row in &sheet.rows {
        let (id, place) = (row.get(student), row.get(place));
        if id.is_empty() || place.is_empty() {
            return Err(sheet.error(row, "it needs both a student and a path"));
        }
        let time = row
            .filled(time)
            .map(|cell| parse_time(&cell, &scheme.zone(), DayPart::Start));
        let time = time.transpose().map_err(|why| sheet.error(row, why))?;
        let exercise = row.get(exercise);
        let part = scheme
            .parts
            .iter()
            .position(|part| part.exercise.eq_ignore_ascii_case(exercise));
        if part.is_none() && !exercise.is_empty() {
            *others.entry(exercise).or_default() += 1;
            continue;
        }
        names.extend(row.filled(name).map(|name| (id, name)));
        sorted
            .entry(id)
            .or_default()
            .entry((time, part))
            .or_default()
            .push(place);
    }
    if sorted.is_empty() {
        refuse!("{} lists no submission for these exercises", path.display());
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let uploaders = sorted.into_iter().map(|(id, uploads)| {
        let uploads = uploads.into_iter().map(|((time, part), places)| {
            let paths = places.iter().map(|place| resolve(folder, place)).collect();
            let content = Arc::new(Content::Paths(paths));
            Upload {
                label: places.join(", "),
                time,
                marked_late: false,
                part,
                content,
            }
        });
        Uploader {
            person: Person {
                ids: vec![id.to_owned()],
                name: names.remove(id),
            },
            uploads: uploads.collect(),
            ..Uploader::default()
        }
    });
    let flags = others.into_iter().map(|(exercise, count)| {
        let exercise = text::snippet(exercise);
        Topic::Unmatched.flag(msg!(
            "class-other-exercise",
            exercise = exercise,
            count = count
        ))
    });
    Ok(Download {
        layout: Layout::Manifest,
        uploaders: uploaders.collect(),
        flags: flags.collect(),
    })
}

/// A manifest that was written on Windows has backslashes.
fn resolve(folder: &Path, place: &str) -> PathBuf {
    let as_written = folder.join(place);
    match as_written.exists() {
        true => as_written,
        false => folder.join(place.replace('\\', "/")),
    }
}
