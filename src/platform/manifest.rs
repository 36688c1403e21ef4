//! A table that says whose each path is, for a layout that is not recognised.

use super::download::{Content, Download, DownloadRequest, SkippedUpload, Upload, Uploader};
use super::entry::Layout;
use super::error::{PlatformError, Result};
use super::person::id_key;
use crate::model::{Topic, msg};
use crate::names::fold;
use crate::sheet::{DayPart, Row, Sheet, parse_time};
use crate::text;
use jiff::Timestamp;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const STUDENT: &[&str] = &["student", "id"];

pub fn is_one(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    path.is_file()
        && ["csv", "tsv", "txt", "xlsx", "xls", "ods"]
            .iter()
            .any(|known| ending == *known)
}

/// A student, and their paths by the time and the exercise that they are for.
#[derive(Default)]
struct StudentPaths<'a> {
    uploader: Uploader,
    places: BTreeMap<(Option<Timestamp>, Option<usize>), Vec<&'a str>>,
}

pub fn open(path: &Path, request: &DownloadRequest) -> Result<Download> {
    let is_header = |row: &Row, _: &[Row]| row.find(STUDENT).and(row.find(&["path"])).is_some();
    let sheet = Sheet::read(path, "`student` and `path`, as a manifest has", &is_header)?;
    let (student, name) = (sheet.column(STUDENT)?, sheet.column(&["name"])?);
    let (exercise, place) = (sheet.column(&["exercise"])?, sheet.column(&["path"])?);
    let time = sheet.column(&["time"])?;
    let mut sorted: BTreeMap<String, StudentPaths> = BTreeMap::new();
    let mut others: BTreeMap<&str, usize> = BTreeMap::new();
    for row in &sheet.rows {
        let (id, place) = (row.id(student), row.get(place));
        if id.is_empty() || place.is_empty() {
            return Err(sheet
                .error(row, "it needs both a student and a path")
                .into());
        }
        let time = row
            .filled(time)
            .map(|cell| parse_time(&cell, &request.zone, DayPart::Start));
        let time = time.transpose().map_err(|why| sheet.error(row, why))?;
        let written = row.get(exercise);
        let meant = meant(written, request.all_exercises);
        let exercise = meant.and_then(|name| request.matcher.place_of(name));
        let is_graded = exercise.is_some() || written.is_empty();
        if !is_graded {
            *others.entry(written).or_default() += 1;
            if meant.is_some() {
                continue;
            }
        }
        let StudentPaths { uploader, places } = sorted.entry(id_key(id)).or_default();
        uploader.person.ids.resize(1, id.to_owned());
        uploader.person.name = row.filled(name).or(uploader.person.name.take());
        match is_graded {
            true => places.entry((time, exercise)).or_default().push(place),
            // The course has no such exercise, so it may be one of these, misspelt.
            false => uploader.skipped_uploads.push(SkippedUpload {
                exercise,
                label: place.into(),
                time,
            }),
        }
    }
    if sorted.values().all(|listing| listing.places.is_empty()) {
        return Err(PlatformError::EmptyManifest(path.into()));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let uploaders = sorted
        .into_values()
        .map(|StudentPaths { uploader, places }| {
            let uploads = places.into_iter().map(|((time, exercise), places)| {
                let paths = places.iter().map(|place| resolve(folder, place)).collect();
                Upload {
                    label: places.join(", "),
                    time,
                    marked_late: false,
                    exercise,
                    content: Content::Paths(paths),
                }
            });
            Uploader {
                uploads: uploads.collect(),
                ..uploader
            }
        });
    let flags = others.into_iter().map(|(name, count)| {
        let name = text::snippet(name);
        Topic::Unmatched.flag(msg!("class-other-exercise", exercise = name, count = count))
    });
    Ok(Download {
        layout: Layout::Manifest,
        uploaders: uploaders.collect(),
        has_strays: false,
        strays: Vec::new(),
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
