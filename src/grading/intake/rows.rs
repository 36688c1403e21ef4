//! Finding each uploader's row in the gradebook.

use super::entrant::{Entrant, Group, Row};
use super::groups;
use crate::grading::error::{Result, refuse};
use crate::grading::gradebook::{Listed, Platform, Status};
use crate::grading::people::{Person, pair};
use crate::grading::plan::{HoldCause, Layout};
use crate::model::msg;
use std::collections::HashMap;
use std::path::Path;

/// Gives each entrant their row, and what the download lacks: a name, other ids, a time.
pub fn join(
    mut entrants: Vec<Entrant>,
    rows: &mut [Listed],
    layout: Layout,
    platform: Option<Platform>,
    path: &Path,
) -> Result<Vec<Entrant>> {
    let downloads_platform = match layout {
        Layout::Moodle { .. } => Some(Platform::Moodle),
        Layout::Canvas => Some(Platform::Canvas),
        _ => None,
    };
    let common_platform = platform.filter(|_| platform == downloads_platform);
    match common_platform {
        Some(Platform::Moodle) => {
            groups::find_column(rows, &entrants);
            entrants = groups::share_out(entrants, rows);
        }
        Some(Platform::Canvas) => find_canvas_groups(&mut entrants, rows),
        None => {}
    }
    let mut renumbered = 0;
    for (entrant, found) in pair_with_free_rows(&mut entrants, rows) {
        if common_platform.is_some() {
            entrant.row = Row::Absent;
        }
        let Some((at, row)) = found.map(|at| (at, &rows[at])) else {
            continue;
        };
        // On one platform, the same name under another number is a namesake.
        if common_platform.is_some() && row.person.id() != entrant.person.id() {
            renumbered += 1;
            continue;
        }
        // An anonymous worksheet comes with nameless folders, so this one's number may be a group's.
        let is_named = entrant.person.name.is_some() && entrant.group.is_none();
        if common_platform.is_some() && row.is_anonymous && is_named {
            entrant.hold(HoldCause::Owner, msg!("moodle-number-unconfirmed"));
        }
        entrant.take_row(at, row);
        entrant.take_time(row);
        entrant.person.name = row.person.name.clone().or(entrant.person.name.take());
    }
    if renumbered > entrants.iter().filter_map(|one| one.row.index()).count() {
        refuse!(
            "{} has the download's names under other numbers, so it belongs to another assignment",
            path.display()
        );
    }
    for entrant in entrants.iter_mut().filter(|_| common_platform.is_some()) {
        let row = entrant.row.index().map(|at| &rows[at]);
        // The upload came after the worksheet was made, and so perhaps late, or was withdrawn.
        if row.is_some_and(|row| row.status == Status::NoSubmission) {
            entrant.hold(HoldCause::Deadline, msg!("moodle-upload-unlisted"));
        }
    }
    Ok(entrants)
}

/// An upload with a student's id and another name is their group's.
fn find_canvas_groups(entrants: &mut [Entrant], rows: &[Listed]) {
    let by_id: HashMap<&str, usize> = rows.iter().map(|row| row.person.id()).zip(0..).collect();
    for entrant in entrants {
        if let Some(&at) = by_id.get(entrant.person.id())
            && !entrant.person.could_be(&rows[at].person)
        {
            entrant.group = entrant
                .person
                .name
                .take()
                .map(|name| Group::Canvas { name });
            entrant.take_row(at, &rows[at]);
        }
    }
}

/// The rows that none of them has.
pub fn free_rows<'a>(entrants: impl Iterator<Item = &'a Entrant>, rows: &[Listed]) -> Vec<usize> {
    let mut is_free = vec![true; rows.len()];
    for at in entrants.filter_map(|entrant| entrant.row.index()) {
        is_free[at] = false;
    }
    (0..rows.len()).filter(|at| is_free[*at]).collect()
}

/// Each entrant whose row is not known yet, with the free row that is the same person's.
fn pair_with_free_rows<'a>(
    entrants: &'a mut [Entrant],
    rows: &[Listed],
) -> impl Iterator<Item = (&'a mut Entrant, Option<usize>)> + use<'a> {
    let free = free_rows(entrants.iter(), rows);
    let seeking: Vec<&mut Entrant> = entrants
        .iter_mut()
        .filter(|entrant| entrant.row == Row::Unknown)
        .collect();
    let people: Vec<&Person> = seeking.iter().map(|entrant| &entrant.person).collect();
    let paired = pair(
        &people,
        &Vec::from_iter(free.iter().map(|at| &rows[*at].person)),
    );
    let found = paired.into_iter().map(move |at| Some(free[at?]));
    seeking.into_iter().zip(found)
}
