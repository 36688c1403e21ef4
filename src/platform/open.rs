//! Finding the platform that made a download or a gradebook, and sorting a download by uploader.

use super::download::{Content, Download, DownloadRequest, Upload, Uploader};
use super::entry::{Entry, Layout, Listing, Recognised, is_paperwork};
use super::error::{PlatformError, Result};
use super::gradebook::{Gradebook, GradebookRequest, GradebookRow};
use super::person::Person;
use super::{PLATFORMS, manifest, moodle, named, plain};
use crate::archive::{DownloadArchive, archive_stem};
use crate::language::paths::base_name;
use crate::model::{Topic, msg};
use crate::sheet::{Row, Sheet, parse_number};
use crate::text;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub fn read_gradebook(
    path: &Path,
    request: &GradebookRequest,
) -> Result<(Gradebook, Vec<GradebookRow>)> {
    let formats = || {
        PLATFORMS
            .iter()
            .filter_map(|one| Some((one.name(), one.gradebook()?)))
    };
    let format_of =
        |row: &Row, below: &[Row]| formats().rfind(|(_, one)| (one.is_header)(row, below));
    let kinds = Vec::from_iter(formats().map(|(_, format)| format.description));
    let wanted = format!("the columns of a {}", kinds.join(" or a "));
    let sheet = Sheet::read(path, &wanted, &|row, below| format_of(row, below).is_some())?;
    let Some(text) = &sheet.text else {
        return Err(PlatformError::GradebookIsWorkbook(path.into()));
    };
    let Some((platform, format)) = format_of(&sheet.header, &sheet.rows) else {
        let problem = "the columns of the grade and its maximum are not clear";
        return Err(sheet.error(&sheet.header, problem).into());
    };
    let table = (format.read)(&sheet, request)?;
    if table.students.is_empty() {
        return Err(PlatformError::EmptyGradebook(path.into()));
    }
    let gradebook = Gradebook::new(platform, &sheet, text.clone(), &table)?;
    let rows = table.students.into_iter().map(|student| GradebookRow {
        has_grade: parse_number(student.row.get(table.grade_column))
            .is_some_and(|grade| grade > 0.0),
        ..student.facts
    });
    Ok((gradebook, rows.collect()))
}

pub fn open_download(path: &Path, request: &DownloadRequest) -> Result<Download> {
    if manifest::is_one(path) {
        tracing::debug!(
            ?path,
            "the download is a table, so it is read as a manifest"
        );
        return manifest::open(path, request);
    }
    let (archive, found) = open_archive(path, request)?;
    let (archive, layout, mut flags) = (Arc::new(archive), found.layout, found.flags);
    let paths: Vec<&str> = archive.paths().collect();
    let (mut has_strays, mut strays) = (false, Vec::new());
    for index in found.strays {
        if let Some(refusal) = archive.refusal(index) {
            has_strays = true;
            flags.push(Topic::Unread.flag(refusal.clone()));
        } else if !paths[index].ends_with('/') {
            if !is_paperwork(paths[index], request.matcher) {
                has_strays = true;
                let entry = Entry {
                    index,
                    id: paths[index].into(),
                    label: paths[index].into(),
                    path: base_name(paths[index]).into(),
                    ..Entry::default()
                };
                let only = [vec![entry]].into_iter();
                strays.push(uploader(only, &archive, &Layout::Manifest, request));
            }
            let name = text::escape(paths[index]);
            flags.push(Topic::Unmatched.flag(msg!("class-stray-file", name = name)));
        }
    }
    let mut by_id: BTreeMap<String, BTreeMap<_, Vec<Entry>>> = BTreeMap::new();
    for entry in found.entries {
        let by_time = by_id.entry(entry.id.clone()).or_default();
        by_time.entry(entry.time).or_default().push(entry);
    }
    if by_id.is_empty() {
        return Err(PlatformError::EmptyDownload(path.into()));
    }
    if layout == Layout::Plain && by_id.keys().all(|id| request.matcher.is_exercise(id)) {
        return Err(PlatformError::SortedByExercise(path.into()));
    }
    let uploaders = by_id
        .into_values()
        .map(|by_time| uploader(by_time.into_values(), &archive, &layout, request));
    let uploaders = uploaders.collect();
    Ok(Download {
        layout,
        uploaders,
        has_strays,
        strays,
        flags,
    })
}

/// As much as the uploads' names tell, which is enough to name the feedback for them.
pub fn layout_of_labels<'a>(mut labels: impl Iterator<Item = &'a str>) -> Layout {
    let moodles = labels.find_map(moodle::parse);
    moodles.map_or(Layout::Plain, |(_, joint)| Layout::Moodle { joint })
}

fn open_archive(path: &Path, request: &DownloadRequest) -> Result<(DownloadArchive, Recognised)> {
    let archive = DownloadArchive::open(path).map_err(PlatformError::Unopened)?;
    let found = recognise(&archive, path.is_file(), request);
    // A download may have been packed once more, or be all that its folder holds.
    if let (Layout::Plain, [only], []) = (&found.layout, &*found.entries, &*found.strays)
        && only.label == only.path
        && let Ok(inner) = archive.open_inner(only.index)
    {
        let inside = recognise(&inner, true, request);
        let are_folders = inside.entries.iter().all(|entry| entry.label != entry.path);
        if inside.layout != Layout::Plain || (path.is_file() && are_folders) {
            tracing::debug!(archive = ?only.path, "the download's only entry holds the class");
            return Ok((inner, inside));
        }
    }
    Ok((archive, found))
}

fn recognise(archive: &DownloadArchive, is_packed: bool, request: &DownloadRequest) -> Recognised {
    let (matcher, known_ids) = (request.matcher, &request.known_ids);
    let listing = Listing {
        archive,
        matcher,
        known_ids,
    };
    let Some(found) = PLATFORMS.iter().find_map(|one| one.recognise(&listing)) else {
        let found = plain::recognise(&listing, is_packed);
        tracing::debug!(layout = ?found.layout, "no platform's names fit, so each entry is a student's");
        return found;
    };
    let example = found.entries.first().map_or("", |entry| &entry.label);
    tracing::debug!(layout = ?found.layout, ?example, "the names are a platform's");
    found
}

fn uploader(
    uploads: impl Iterator<Item = Vec<Entry>>,
    archive: &Arc<DownloadArchive>,
    layout: &Layout,
    request: &DownloadRequest,
) -> Uploader {
    let mut uploader = Uploader::default();
    for mut entries in uploads {
        let first = entries[0].clone();
        if let Some(platform) = layout.platform_name().and_then(named) {
            let left_out = platform.restore_names(&mut entries, request.matcher);
            uploader.flags.extend(left_out);
        }
        let is_plain = *layout == Layout::Plain;
        let own_folder = archive_stem(&first.label).filter(|_| is_plain);
        let marked_late = entries.iter().any(|entry| entry.marked_late);
        entries.retain(|entry| {
            archive.refusal(entry.index).is_some()
                || !(entry.path.is_empty() || entry.path.ends_with('/'))
        });
        let content = Content::Entries {
            archive: Arc::clone(archive),
            picks: Vec::from_iter(entries.into_iter().map(|entry| (entry.index, entry.path))),
            own_folder: own_folder.map(str::to_owned),
        };
        let time = first.time.map(|time| request.zone.to_timestamp(time));
        uploader.uploads.push(Upload {
            label: first.label,
            time: time.and_then(|time| time.ok()),
            marked_late,
            exercise: None,
            content,
        });
        uploader.has_unknown_platforms_name = is_plain && plain::looks_like_a_platforms(&first.id);
        uploader.participant = first.participant;
        uploader.person = Person {
            ids: [first.id].into_iter().chain(first.other_id).collect(),
            name: first.name,
        };
    }
    uploader
}
