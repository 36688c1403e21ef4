//! From a download, a roster and a gradebook to a class: who handed in what, and what counts.

pub mod attempts;
mod deadlines;
mod draft;
mod gradebook_rows;
mod groups;
mod reader;
mod roster;
mod roster_members;
mod students;

use super::class::Class;
use super::error::Result;
use super::scheme::Scheme;
use super::store::Store;
use crate::course::{Course, Exercise};
use crate::model::{Topic, msg};
use crate::platform::{self, DownloadRequest, ExerciseMatcher, GradebookRequest, GradebookRow};
use crate::text;
use std::path::Path;
use std::sync::Arc;

pub use reader::SubmissionReader;

/// The files that the instructor names.
pub struct Inputs<'a> {
    pub download: &'a Path,
    pub roster: Option<&'a Path>,
    pub gradebook: Option<&'a Path>,
    pub gradebook_column: Option<&'a str>,
}

impl Inputs<'_> {
    pub fn paths(&self) -> Vec<&Path> {
        let paths = [Some(self.download), self.roster, self.gradebook];
        paths.into_iter().flatten().collect()
    }
}

/// The uploads' files go into the store, if one is given.
pub fn read(
    inputs: &Inputs,
    scheme: Scheme,
    exercises: &[Arc<Exercise>],
    course: &Course,
    store: Option<&Store>,
) -> Result<(Class, SubmissionReader)> {
    let roster = inputs.roster.map(|path| roster::read(path, &scheme.zone()));
    let roster = roster.transpose()?;
    let only_exercise = (exercises.len() == 1).then(|| exercises[0].name.as_str());
    let request = GradebookRequest {
        column: inputs.gradebook_column,
        assignment: scheme.assignment.as_deref().or(only_exercise),
        zone: scheme.zone(),
        has_deadline: scheme.deadline.is_some(),
    };
    let gradebook = inputs
        .gradebook
        .map(|path| platform::read_gradebook(path, &request));
    let (gradebook, rows) = gradebook.transpose()?.unzip();
    let mut rows = rows.unwrap_or_default();
    let matcher = ExerciseMatcher::of(exercises);
    let request = DownloadRequest {
        matcher: &matcher,
        zone: scheme.zone(),
        known_ids: rows.iter().map(|row| row.person.id()).collect(),
        all_exercises: &course.exercise_names,
    };
    let download = platform::open_download(inputs.download, &request)?;
    let mut reader = SubmissionReader::new(matcher);
    let mut add_all = |uploaders: Vec<_>| -> Result<Vec<_>> {
        let drafts = uploaders
            .into_iter()
            .map(|one| reader.add(one, &scheme, store));
        drafts.collect()
    };
    let (mut drafts, strays) = (add_all(download.uploaders)?, add_all(download.strays)?);
    let mut class = Class {
        scheme,
        layout: download.layout,
        students: Vec::new(),
        flags: download.flags,
        gradebook,
        strays: strays.into_iter().map(students::stray).collect(),
        has_roster: roster.is_some(),
    };
    if let Some(path) = inputs.gradebook {
        drafts = gradebook_rows::join(drafts, &mut rows, &class, path)?;
    }
    if let Some(roster) = &roster {
        drafts = roster_members::join(drafts, download.has_strays, roster, &rows);
    }
    class.students = students::complete(drafts, &rows, &class.scheme);
    class
        .flags
        .extend(deadlines::mismatch(&rows, &class.scheme));
    flag_unfilled_cells(&mut class, &rows);
    if let Some(column) = roster.and_then(|roster| roster.unused_groups) {
        let message = msg!("class-groups-unused", column = text::snippet(column));
        class.flags.push(Topic::Roster.flag(message));
    }
    flag_missing_times(&mut class);
    Ok((class, reader))
}

fn flag_unfilled_cells(class: &mut Class, rows: &[GradebookRow]) {
    let Some(gradebook) = &class.gradebook else {
        return;
    };
    for student in &mut class.students {
        student.flags.push(match student.gradebook_row {
            None => Topic::Gradebook.flag(msg!("class-not-in-gradebook")),
            Some(at) if gradebook.cells[at].is_excused => {
                Topic::Excused.flag(msg!("class-excused"))
            }
            Some(at) if gradebook.cells[at].is_closed => {
                Topic::Gradebook.flag(msg!("canvas-not-assigned"))
            }
            Some(at) if rows[at].is_locked => Topic::Gradebook.flag(msg!("moodle-grade-locked")),
            Some(_) => continue,
        });
    }
}

fn flag_missing_times(class: &mut Class) {
    let mut personal = class.students.iter().map(|student| student.deadline);
    let has_deadline = class.scheme.deadline.is_some() || personal.any(|own| own.is_some());
    let platform = class.layout.platform_name().and_then(platform::named);
    if !has_deadline || platform.is_some_and(|platform| platform.marks_lateness()) {
        return;
    }
    let attempts = || class.students.iter().flat_map(|student| &student.attempts);
    if attempts().all(|attempt| attempt.time.is_none() && !attempt.marked_late) {
        return class.flags.push(Topic::Late.flag(msg!("class-no-times")));
    }
    for student in &mut class.students {
        if student
            .attempts
            .iter()
            .any(|one| one.time.is_none() && !one.marked_late)
        {
            student.flags.push(Topic::Late.flag(msg!("class-no-time")));
        }
    }
}
