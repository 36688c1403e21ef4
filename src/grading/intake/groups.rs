//! Moodle's group assignments: giving a group's upload to the members that the worksheet lists.

use super::entrant::{Entrant, Group, Row};
use super::moodle::folder_form;
use crate::grading::gradebook::Listed;
use crate::grading::people::Person;
use crate::grading::plan::{HoldCause, Topic};
use crate::model::msg;
use crate::text;
use std::collections::{HashMap, HashSet};

fn folder_of(entrant: &Entrant) -> Option<String> {
    entrant.person.name.as_deref().map(folder_form)
}

/// Under headings that are not known, the groups' column is the one that names the folders.
pub fn find_column(rows: &mut [Listed], entrants: &[Entrant]) {
    let folders: HashSet<String> = entrants.iter().filter_map(folder_of).collect();
    let names_folder = |row: &Listed, at: usize| {
        let cell = &row.group_candidates[at];
        Some(cell) != row.person.name.as_ref() && folders.contains(&folder_form(cell))
    };
    let count = rows.first().map_or(0, |row| row.group_candidates.len());
    if let Some(at) = (0..count).rfind(|at| rows.iter().any(|row| names_folder(row, *at))) {
        for row in rows {
            row.group = Some(row.group_candidates[at].clone());
        }
    }
}

/// Replaces each group's entrant by one for each member. A folder's number is tried as a
/// participant's only if its name is not a group's.
pub fn share_out(entrants: Vec<Entrant>, rows: &[Listed]) -> Vec<Entrant> {
    let mut members: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, row) in rows.iter().enumerate() {
        if let Some(group) = &row.group {
            members.entry(folder_form(group)).or_default().push(at);
        }
    }
    if members.is_empty() {
        return entrants;
    }
    let numbered = rows.iter().map(|row| (row.person.id(), row));
    let by_number: HashMap<&str, &Listed> = numbered.collect();
    let mut folder_counts: HashMap<Option<String>, usize> = HashMap::new();
    for entrant in &entrants {
        *folder_counts.entry(folder_of(entrant)).or_default() += 1;
    }
    let mut shared = Vec::new();
    for mut entrant in entrants {
        let folder = folder_of(&entrant);
        let own_rows = folder.as_ref().and_then(|folder| members.get(folder));
        let numbered_row = by_number.get(entrant.person.id());
        match (own_rows, numbered_row) {
            (Some(own), _) if folder_counts[&folder] == 1 && is_one_group(own, rows) => {
                shared.extend(own.iter().map(|at| member(&entrant, *at, rows, own.len())));
                continue;
            }
            (None, Some(row)) if is_members_folder(&entrant, row) => {
                let group = |name| Group::Moodle { name, number: None };
                entrant.group = row.group.clone().map(group);
            }
            _ => {
                entrant.row = Row::Absent;
                entrant.hold(HoldCause::Owner, msg!("moodle-group-unmatched"));
            }
        }
        shared.push(entrant);
    }
    shared
}

/// `A_1` and `A 1` are two groups whose folders have one name.
fn is_one_group(own: &[usize], rows: &[Listed]) -> bool {
    own.iter().all(|at| rows[*at].group == rows[own[0]].group)
}

/// Whether it is named `Group-Member` as before Moodle 4.1, or for the participant alone.
fn is_members_folder(entrant: &Entrant, row: &Listed) -> bool {
    let Some(folder) = folder_of(entrant) else {
        return true;
    };
    let group = folder_form(row.group.as_deref().unwrap_or(""));
    folder.starts_with(&format!("{group}-"))
        || (row.person.name.is_some() && entrant.person.could_be(&row.person))
}

fn member(upload: &Entrant, at: usize, rows: &[Listed], size: usize) -> Entrant {
    let row = &rows[at];
    let name = row.group.clone().unwrap_or_default();
    let mut member = Entrant {
        person: Person::default(),
        participant: None,
        ..upload.clone()
    };
    member.take_row(at, row);
    member.take_time(row);
    let number = upload.participant.clone();
    if number.is_none() {
        let flag = Topic::Gradebook.flag(msg!("moodle-default-group-feedback"));
        member.flags.push(flag);
        // Moodle puts into it all who are in no group, or in several, strangers though they are.
        if size > 1 {
            let message = msg!(
                "moodle-default-group",
                group = text::escape(&name),
                count = size
            );
            member.hold(HoldCause::Owner, message);
        }
    }
    member.group = Some(Group::Moodle { name, number });
    member
}
