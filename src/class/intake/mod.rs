//! From a download, a roster and a gradebook to a class: who handed in what, and what counts.

mod attempts;
mod download;
mod enrol;
mod layout;
mod manifest;
mod matching;
mod names;

use super::error::{Result, refuse};
use super::gradebook::{Gradebook, Listed};
use super::people::{Person, pair};
use super::plan::{Class, Flag, Handin, Layout, Scheme, Standing, Topic, Work};
use super::roster;
use super::scheme::Keyed;
use super::sheet::{DayPart, parse_time};
use crate::digest::Digest;
use crate::model::{Files, Message, msg};
use crate::submission::Submission;
use crate::text;
use download::{Content, Download, Uploader};
use enrol::Entrant;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

pub use enrol::team_key;
pub use matching::Matcher;

/// The files that the instructor names.
pub struct Inputs<'a> {
    pub download: &'a Path,
    pub roster: Option<&'a Path>,
    pub gradebook: Option<&'a Path>,
    pub gradebook_column: Option<&'a str>,
}

/// Knows where in the download each work lies, and holds none of their files.
pub struct Locator {
    matcher: Matcher,
    places: HashMap<Work, Place>,
}

struct Place {
    content: Arc<Content>,
    /// Set where the download says which exercise the whole upload is for.
    part: Option<usize>,
}

/// An upload's files, shared out among the exercises.
struct Opened {
    submissions: Vec<(usize, Submission)>,
    flags: Vec<Flag>,
}

pub fn read(inputs: &Inputs, scheme: Scheme, exercises: &[Keyed]) -> Result<(Class, Locator)> {
    let roster = inputs
        .roster
        .map(|path| roster::read(path, &scheme.zone()))
        .transpose()?;
    let gradebook = inputs
        .gradebook
        .map(|path| Gradebook::read(path, inputs.gradebook_column, &scheme));
    let (mut gradebook, rows) = gradebook.transpose()?.unzip();
    let rows = rows.unwrap_or_default();

    let exercises = exercises.iter().map(|keyed| &keyed.exercise);
    let recipes = exercises
        .clone()
        .flat_map(|exercise| exercise.settings.build.recipes.values());
    let matcher = Matcher::new(
        exercises.map(|exercise| (exercise.name.clone(), exercise.names())),
        recipes.flat_map(|recipe| recipe.extensions.clone()),
    );
    let Download {
        layout,
        mut uploaders,
        mut flags,
    } = match manifest::is_one(inputs.download) {
        true => manifest::open(inputs.download, &scheme)?,
        false => layout::open(inputs.download, &matcher, &scheme.zone())?,
    };
    let own_rows = consult_gradebook(&mut uploaders, &rows, layout, &scheme, inputs)?;
    let mut locator = Locator {
        matcher,
        places: HashMap::new(),
    };
    let entrants = uploaders
        .into_iter()
        .zip(own_rows)
        .map(|(uploader, row)| locator.admit(uploader, row));
    let mut enrolled = enrol::enrol(entrants.collect(), roster.as_ref(), &rows, &scheme);

    if let Some(gradebook) = &mut gradebook {
        for (at, (student, row)) in enrolled.iter_mut().enumerate() {
            match row {
                Some(row) => gradebook.slots[*row].student = Some(at),
                None => student
                    .flags
                    .push(Topic::Gradebook.flag(msg!("class-not-in-gradebook"))),
            }
        }
        for (row, _) in rows
            .iter()
            .zip(&gradebook.slots)
            .filter(|(_, slot)| slot.student.is_none())
        {
            let name = text::escape(row.person.name());
            flags.push(Topic::Gradebook.flag(msg!(
                "class-row-unmatched",
                row = row.line,
                name = name
            )));
        }
    }
    if let Some(column) = roster.and_then(|roster| roster.unused_groups) {
        flags.push(Topic::Roster.flag(msg!("class-groups-unused", column = text::snippet(column))));
    }
    let students = enrolled.into_iter().map(|(student, _)| student).collect();
    let mut class = Class {
        scheme,
        layout,
        students,
        flags,
        gradebook,
    };
    flag_missing_times(&mut class);
    Ok((class, locator))
}

/// Finds each uploader's row, and takes from it what the download lacks: a name, other ids, a time.
fn consult_gradebook(
    uploaders: &mut [Uploader],
    rows: &[Listed],
    layout: Layout,
    scheme: &Scheme,
    inputs: &Inputs,
) -> Result<Vec<Option<usize>>> {
    let people: Vec<&Person> = uploaders.iter().map(|uploader| &uploader.person).collect();
    let mut paired = pair(&people, &Vec::from_iter(rows.iter().map(|row| &row.person)));
    let mut renumbered = 0;
    for (uploader, found) in uploaders.iter_mut().zip(&mut paired) {
        let Some(row) = found.map(|at| &rows[at]) else {
            continue;
        };
        // Where both files come from one platform, the same name under another number is a namesake.
        let is_one_platform = match layout {
            Layout::Moodle { .. } => row.participant.is_some(),
            Layout::Canvas => row.participant.is_none(),
            _ => false,
        };
        if is_one_platform && row.person.id() != uploader.person.id() {
            (*found, renumbered) = (None, renumbered + 1);
            continue;
        }
        uploader.person.ids.extend(row.person.ids.iter().cloned());
        uploader.person.name = row.person.name.clone().or(uploader.person.name.take());
        uploader.participant = row.participant.clone().or(uploader.participant.take());
        let (Some(cell), [upload]) = (&row.time, uploader.uploads.as_mut_slice()) else {
            continue;
        };
        match parse_time(cell, &scheme.zone(), DayPart::Start) {
            Ok(time) => upload.time = upload.time.or(Some(time)),
            Err(_) if scheme.deadline.is_none() => {}
            Err(why) => refuse!("{}, row {}: {why}", shown(inputs.gradebook), row.line),
        }
    }
    if renumbered > paired.iter().flatten().count() {
        refuse!(
            "{} has the download's names under other numbers, so it belongs to another assignment",
            shown(inputs.gradebook)
        );
    }
    Ok(paired)
}

fn shown(path: Option<&Path>) -> std::path::Display<'_> {
    path.unwrap_or(Path::new("")).display()
}

/// Canvas marks what is late, so there the lack of times hides nothing.
fn flag_missing_times(class: &mut Class) {
    if class.scheme.deadline.is_none() || class.layout == Layout::Canvas {
        return;
    }
    if class.candidates().all(|handin| handin.time.is_none()) {
        return class.flags.push(Topic::Late.flag(msg!("class-no-times")));
    }
    for student in &mut class.students {
        if student.handins.iter().any(|handin| handin.time.is_none()) {
            student.flags.push(Topic::Late.flag(msg!("class-no-time")));
        }
    }
}

impl Locator {
    /// Reads a work again. `None` if its files are no longer what they were.
    pub fn submission(&self, work: &Work) -> Option<Submission> {
        let opened = self.open(self.places.get(work)?);
        let (_, submission) = opened
            .submissions
            .into_iter()
            .find(|(part, _)| *part == work.part)?;
        (digest(&submission) == work.digest).then_some(submission)
    }

    pub fn is_source(&self, path: &str) -> bool {
        self.matcher.is_source(path)
    }

    fn admit(&mut self, uploader: Uploader, row: Option<usize>) -> Entrant {
        let Uploader {
            person,
            participant,
            uploads,
            mut flags,
        } = uploader;
        let mut handins = Vec::new();
        for upload in uploads {
            let place = || Place {
                content: Arc::clone(&upload.content),
                part: upload.part,
            };
            let opened = self.open(&place());
            flags.extend(opened.flags);
            for (part, submission) in opened.submissions {
                let work = Work {
                    part,
                    digest: digest(&submission),
                };
                self.places.entry(work.clone()).or_insert_with(place);
                handins.push(Handin {
                    work,
                    label: upload.label.clone(),
                    time: upload.time,
                    marked_late: upload.marked_late,
                    likeness: self.likeness(&submission.files),
                    standing: Standing::Replaced,
                });
            }
        }
        Entrant {
            person,
            participant,
            row,
            has_uploaded: true,
            handins,
            flags,
        }
    }

    fn open(&self, place: &Place) -> Opened {
        let unpacked = place.content.read();
        let flag = |topic: Topic, causes: &[Message]| {
            Vec::from_iter(causes.iter().map(|cause| topic.flag(cause.clone())))
        };
        let mut flags = flag(Topic::Unread, &unpacked.skipped);
        if unpacked.files.is_empty() && flags.is_empty() {
            flags.push(Topic::Unread.flag(msg!("class-empty-upload")));
        }
        let parts: Vec<(usize, Files)> = match place.part {
            Some(part) => vec![(part, unpacked.files)],
            None => {
                let matched = self.matcher.split(unpacked.files);
                flags.extend(flag(Topic::Unmatched, &matched.unmatched));
                matched.parts.into_iter().enumerate().collect()
            }
        };
        // An upload for a known exercise is its handin even if nothing in it can be read.
        let is_known = parts.len() == 1;
        let submissions = parts
            .into_iter()
            .filter(|(_, files)| is_known || !files.is_empty());
        let submission = |files| Submission {
            name: String::new(),
            files,
            notes: unpacked.skipped.clone(),
        };
        let submissions = submissions
            .map(|(part, files)| (part, submission(files)))
            .collect();
        Opened { submissions, flags }
    }

    /// The same for sources that differ only in their names and line ends.
    fn likeness(&self, files: &Files) -> Option<String> {
        let sources = files
            .iter()
            .filter(|(path, bytes)| self.is_source(path) && !bytes.trim_ascii().is_empty());
        let mut contents: Vec<Vec<u8>> = sources
            .map(|(_, bytes)| text::as_unix(bytes.clone()))
            .collect();
        contents.sort();
        let mut digest = Digest::default();
        contents
            .iter()
            .for_each(|content| _ = digest.add(content.trim_ascii_end()));
        (!contents.is_empty()).then(|| digest.finish())
    }
}

fn digest(submission: &Submission) -> String {
    Digest::default()
        .add_files(&submission.files)
        .add_value(&submission.notes)
        .finish()
}
