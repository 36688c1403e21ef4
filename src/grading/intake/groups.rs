//! Giving the upload in a group's folder to the members that the gradebook lists.

use super::draft::{Group, RowMatch, StudentDraft};
use crate::grading::class::HoldCause;
use crate::model::{Topic, msg};
use crate::platform::{GradebookRow, Person};
use crate::text;
use std::collections::{HashMap, HashSet};

/// A group's or a person's name as it stands in a folder's.
type FolderName = fn(&str) -> String;

/// Under headings that are not known, the groups' column is the one that names the folders.
pub fn find_column(rows: &mut [GradebookRow], drafts: &[StudentDraft], folder_name: FolderName) {
    let names = drafts.iter().filter_map(|one| one.person.name.as_deref());
    let folders: HashSet<String> = names.map(folder_name).collect();
    let names_folder = |row: &GradebookRow, at: usize| {
        let cell = &row.group_candidates[at];
        Some(cell) != row.person.name.as_ref() && folders.contains(&folder_name(cell))
    };
    let count = rows.first().map_or(0, |row| row.group_candidates.len());
    if let Some(at) = (0..count).rfind(|at| rows.iter().any(|row| names_folder(row, *at))) {
        for row in rows {
            row.group = Some(row.group_candidates[at].clone());
        }
    }
}

/// Replaces each group's draft by one for each member. A folder's number is tried as a
/// participant's only if its name is not a group's.
pub fn share_out(
    drafts: Vec<StudentDraft>,
    rows: &[GradebookRow],
    folder_name: FolderName,
) -> Vec<StudentDraft> {
    let folder_of = |draft: &StudentDraft| draft.person.name.as_deref().map(folder_name);
    let mut members: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, row) in rows.iter().enumerate() {
        if let Some(group) = &row.group {
            members.entry(folder_name(group)).or_default().push(at);
        }
    }
    if members.is_empty() {
        return drafts;
    }
    let numbered = rows.iter().map(|row| (row.person.id(), row));
    let by_number: HashMap<&str, &GradebookRow> = numbered.collect();
    let mut folder_counts: HashMap<Option<String>, usize> = HashMap::new();
    for draft in &drafts {
        *folder_counts.entry(folder_of(draft)).or_default() += 1;
    }
    let mut shared = Vec::new();
    for mut draft in drafts {
        let folder = folder_of(&draft);
        let own_rows = folder.as_ref().and_then(|folder| members.get(folder));
        let numbered_row = by_number.get(draft.person.id());
        match (own_rows, numbered_row) {
            (Some(own), _) if folder_counts[&folder] == 1 && is_one_group(own, rows) => {
                shared.extend(own.iter().map(|at| member(&draft, *at, rows, own.len())));
                continue;
            }
            (None, Some(row)) if is_members_folder(&draft, row, folder_name) => {
                let group = |name| Group::MembersKnown { name, number: None };
                draft.group = row.group.clone().map(group);
            }
            _ => {
                draft.row = RowMatch::NotListed;
                draft.hold(HoldCause::Owner, msg!("moodle-group-unmatched"));
            }
        }
        shared.push(draft);
    }
    shared
}

/// `A_1` and `A 1` are two groups whose folders have one name.
fn is_one_group(own: &[usize], rows: &[GradebookRow]) -> bool {
    own.iter().all(|at| rows[*at].group == rows[own[0]].group)
}

/// Whether it is named `Group-Member` as before Moodle 4.1, or for the participant alone.
fn is_members_folder(draft: &StudentDraft, row: &GradebookRow, folder_name: FolderName) -> bool {
    let Some(folder) = draft.person.name.as_deref().map(folder_name) else {
        return true;
    };
    let group = folder_name(row.group.as_deref().unwrap_or(""));
    folder.starts_with(&format!("{group}-"))
        || (row.person.name.is_some() && draft.person.could_be(&row.person))
}

fn member(upload: &StudentDraft, at: usize, rows: &[GradebookRow], size: usize) -> StudentDraft {
    let row = &rows[at];
    let name = row.group.clone().unwrap_or_default();
    let mut member = StudentDraft {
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
            let group = text::escape(&name);
            let message = msg!("moodle-default-group", group = group, count = size);
            member.hold(HoldCause::Owner, message);
        }
    }
    member.group = Some(Group::MembersKnown { name, number });
    member
}
