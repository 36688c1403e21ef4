//! From a download, a roster and a gradebook to a class: who handed in what, and what counts.

mod attempts;
mod blackboard;
mod brightspace;
mod canvas;
mod deadlines;
mod download;
mod enrol;
mod entrant;
mod groups;
mod layout;
mod locator;
mod manifest;
mod moodle;
mod names;
mod rows;
mod seating;

use super::error::Result;
use super::gradebook::Gradebook;
use super::plan::{Class, Layout, Scheme, Topic};
use super::roster;
use super::scheme::Keyed;
use crate::model::msg;
use crate::text;
use download::Download;
use std::path::Path;

pub use crate::platform::Matcher;
pub use locator::Locator;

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
    let roster = inputs
        .roster
        .map(|path| roster::read(path, &scheme.zone()))
        .transpose()?;
    let gradebook = inputs
        .gradebook
        .map(|path| Gradebook::read(path, inputs.gradebook_column, &scheme));
    let (gradebook, rows) = gradebook.transpose()?.unzip();
    let mut rows = rows.unwrap_or_default();
    let known_ids = rows.iter().map(|row| row.person.id()).collect();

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
        uploaders,
        has_strays,
        mut flags,
    } = match manifest::is_one(inputs.download) {
        true => manifest::open(inputs.download, &scheme, known)?,
        false => layout::open(inputs.download, &matcher, &scheme.zone(), &known_ids)?,
    };
    let mut locator = Locator::new(matcher);
    let mut entrants = Vec::from_iter(uploaders.into_iter().map(|one| locator.admit(one)));
    if let Some((gradebook, path)) = gradebook.as_ref().zip(inputs.gradebook) {
        entrants = rows::join(entrants, &mut rows, layout, gradebook.platform, path)?;
    }
    let seats = match &roster {
        Some(roster) => seating::seat(entrants, has_strays, roster, &rows),
        None => entrants.into_iter().map(seating::Seat::from).collect(),
    };
    let mut students = enrol::enrol(seats, &rows, &scheme);
    let has_deadline =
        scheme.deadline.is_some() || students.iter().any(|student| student.deadline.is_some());

    flags.extend(deadlines::mismatch(&rows, &scheme));
    if let Some(gradebook) = &gradebook {
        for student in &mut students {
            let message = match student.slot {
                None => msg!("class-not-in-gradebook"),
                Some(at) if gradebook.slots[at].is_excused => msg!("class-excused"),
                Some(at) if gradebook.slots[at].is_closed => msg!("canvas-not-assigned"),
                Some(at) if rows[at].is_locked => msg!("moodle-grade-locked"),
                Some(_) => continue,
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
