//! From a download, a roster and a gradebook to a class: who handed in what, and what counts.

mod attempts;
mod download;
mod enrol;
mod layout;
mod locator;
mod manifest;
mod matching;
mod names;

use super::error::{Result, refuse};
use super::gradebook::{Gradebook, Listed};
use super::people::{Person, pair};
use super::plan::{Class, Layout, Scheme, Topic};
use super::roster;
use super::scheme::Keyed;
use super::sheet::{DayPart, parse_time};
use crate::model::msg;
use crate::text;
use download::{Download, Uploader};
use enrol::Row;
use std::path::Path;

pub use locator::Locator;
pub use matching::Matcher;

/// The files that the instructor names.
pub struct Inputs<'a> {
    pub download: &'a Path,
    pub roster: Option<&'a Path>,
    pub gradebook: Option<&'a Path>,
    pub gradebook_column: Option<&'a str>,
}

/// `known` has the names of all the course's exercises, graded now or not.
pub fn read(
    inputs: &Inputs,
    scheme: Scheme,
    exercises: &[Keyed],
    known: &[String],
) -> Result<(Class, Locator)> {
    let mut roster = inputs
        .roster
        .map(|path| roster::read(path, &scheme.zone()))
        .transpose()?;
    let mut has_deadline = scheme.deadline.is_some();
    for member in roster.iter_mut().flat_map(|roster| &mut roster.members) {
        // Where nobody else can be late, an extension must not make its holder so.
        member.deadline.take_if(|_| scheme.assignment.is_none());
        has_deadline |= member.deadline.is_some();
    }
    let gradebook = inputs
        .gradebook
        .map(|path| Gradebook::read(path, inputs.gradebook_column, &scheme));
    let (gradebook, rows) = gradebook.transpose()?.unzip();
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
        has_strays,
        mut flags,
    } = match manifest::is_one(inputs.download) {
        true => manifest::open(inputs.download, &scheme, known)?,
        false => layout::open(inputs.download, &matcher, &scheme.zone())?,
    };
    let own_rows = consult_gradebook(&mut uploaders, &rows, layout, &scheme, has_deadline, inputs)?;
    let mut locator = Locator::new(matcher);
    let entrants = uploaders
        .into_iter()
        .zip(own_rows)
        .map(|(uploader, row)| locator.admit(uploader, row));
    let mut students = enrol::enrol(
        entrants.collect(),
        has_strays,
        roster.as_ref(),
        &rows,
        &scheme,
    );

    if let Some(gradebook) = &gradebook {
        for student in &mut students {
            let message = match student.slot.map(|at| gradebook.slots[at].is_excused) {
                None => msg!("class-not-in-gradebook"),
                Some(true) => msg!("class-excused"),
                Some(false) => continue,
            };
            student.flags.push(Topic::Gradebook.flag(message));
        }
    }
    if let Some(column) = roster.and_then(|roster| roster.unused_groups) {
        flags.push(Topic::Roster.flag(msg!("class-groups-unused", column = text::snippet(column))));
    }
    let mut class = Class {
        scheme,
        layout,
        students,
        flags,
        gradebook,
    };
    // Canvas marks what is late, so there the lack of times hides nothing.
    if has_deadline && layout != Layout::Canvas {
        flag_missing_times(&mut class);
    }
    Ok((class, locator))
}

/// Finds each uploader's row, and takes from it what the download lacks: a name, other ids, a time.
fn consult_gradebook(
    uploaders: &mut [Uploader],
    rows: &[Listed],
    layout: Layout,
    scheme: &Scheme,
    has_deadline: bool,
    inputs: &Inputs,
) -> Result<Vec<Row>> {
    let Some(path) = inputs.gradebook.map(Path::display) else {
        return Ok(vec![Row::Unknown; uploaders.len()]);
    };
    let is_moodles = rows.iter().any(|row| row.participant.is_some());
    let is_one_platform = match layout {
        Layout::Moodle { .. } => is_moodles,
        Layout::Canvas => !is_moodles,
        _ => false,
    };
    let people: Vec<&Person> = uploaders.iter().map(|uploader| &uploader.person).collect();
    let mut paired = pair(&people, &Vec::from_iter(rows.iter().map(|row| &row.person)));
    let mut renumbered = 0;
    for (uploader, found) in uploaders.iter_mut().zip(&mut paired) {
        let Some(row) = found.map(|at| &rows[at]) else {
            continue;
        };
        // On one platform, the same name under another number is a namesake.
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
            Err(_) if !has_deadline => {}
            Err(why) => refuse!("{path}, row {}: {why}", row.line),
        }
    }
    if renumbered > paired.iter().flatten().count() {
        refuse!(
            "{path} has the download's names under other numbers, so it belongs to another assignment"
        );
    }
    let unpaired = if is_one_platform {
        Row::Absent
    } else {
        Row::Unknown
    };
    Ok(Vec::from_iter(
        paired
            .into_iter()
            .map(|found| found.map_or(unpaired, Row::At)),
    ))
}

fn flag_missing_times(class: &mut Class) {
    if class.candidates().all(|handin| handin.time.is_none()) {
        return class.flags.push(Topic::Late.flag(msg!("class-no-times")));
    }
    for student in &mut class.students {
        if student.handins.iter().any(|handin| handin.time.is_none()) {
            student.flags.push(Topic::Late.flag(msg!("class-no-time")));
        }
    }
}
