//! A table that says whose each path is, for a layout that is not recognised.

use super::download::{Content, Download, Upload, Uploader};
use crate::grading::error::{Result, refuse};
use crate::grading::people::id_key;
use crate::grading::plan::{Layout, Omission, Scheme, Topic};
use crate::grading::sheet::{DayPart, Row, Sheet, fold, parse_time};
use crate::model::msg;
use crate::text;
use jiff::Timestamp;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const STUDENT: &[&str] = &["student", "id"];

pub fn is_one(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    path.is_file()
        && ["csv", "tsv", "txt", "xlsx", "xls", "ods"]
            .iter()
            .any(|known| ending == *known)
}

/// A student, and their paths by the time and the part that they are for.
#[derive(Default)]
struct Listing<'a> {
    uploader: Uploader,
    places: BTreeMap<(Option<Timestamp>, Option<usize>), Vec<&'a str>>,
}

/// `known` has the names of all the course's exercises, graded now or not.
pub fn open(path: &Path, scheme: &Scheme, known: &[String]) -> Result<Download> {
    let is_header = |row: &Row, _: &[Row]| row.find(STUDENT).and(row.find(&["path"])).is_some();
    let sheet = Sheet::read(path, "`student` and `path`, as a manifest has", &is_header)?;
    let (student, name) = (sheet.column(STUDENT)?, sheet.column(&["name"])?);
    let (exercise, place) = (sheet.column(&["exercise"])?, sheet.column(&["path"])?);
    let time = sheet.column(&["time"])?;
    let mut sorted: BTreeMap<String, Listing> = BTreeMap::new();
    let mut others: BTreeMap<&str, usize> = BTreeMap::new();
    for row in &sheet.rows {
        let (id, place) = (row.id(student), row.get(place));
        if id.is_empty() || place.is_empty() {
            return Err(sheet.error(row, "it needs both a student and a path"));
        }
        let time = row
            .filled(time)
            .map(|cell| parse_time(&cell, &scheme.zone(), DayPart::Start));
        let time = time.transpose().map_err(|why| sheet.error(row, why))?;
        let exercise = row.get(exercise);
        let meant = meant(exercise, known);
        let part = scheme
            .parts
            .iter()
            .position(|part| Some(&part.exercise) == meant);
        let is_graded = part.is_some() || exercise.is_empty();
        if !is_graded {
            *others.entry(exercise).or_default() += 1;
            if meant.is_some() {
                continue;
            }
        }
        let Listing { uploader, places } = sorted.entry(id_key(id)).or_default();
        uploader.person.ids.resize(1, id.to_owned());
        uploader.person.name = row.filled(name).or(uploader.person.name.take());
        match is_graded {
            true => places.entry((time, part)).or_default().push(place),
            // The course has no such exercise, so it may be one of these, misspelt.
            false => uploader.omissions.push(Omission {
                part,
                label: place.into(),
                time,
            }),
        }
    }
    if sorted.values().all(|listing| listing.places.is_empty()) {
        refuse!("{} lists no submission for these exercises", path.display());
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let uploaders = sorted.into_values().map(|Listing { uploader, places }| {
        let uploads = places.into_iter().map(|((time, part), places)| {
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
            uploads: uploads.collect(),
            ..uploader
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
        has_strays: false,
        flags: flags.collect(),
    })
}

/// The exercise of that name, or else the only one that it is but for case and punctuation.
fn meant<'a>(written: &str, known: &'a [String]) -> Option<&'a String> {
    known.iter().find(|name| *name == written).or_else(|| {
        let folded = fold(written);
        let mut alike = known.iter().filter(|name| fold(name) == folded);
        alike.next().filter(|_| alike.next().is_none())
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
