//! Finding each uploader's row in the gradebook.

use super::draft::{Group, RowMatch, StudentDraft, pair_with_free_rows};
use super::groups;
use crate::grading::class::{Class, HoldCause};
use crate::grading::error::{GradingError, Result};
use crate::model::msg;
use crate::platform::{GradebookRow, GroupUploads, UploadState};
use std::collections::HashMap;
use std::path::Path;

/// Gives each uploader their row, and what the download lacks: a name, other ids, a time.
pub fn join(
    mut drafts: Vec<StudentDraft>,
    rows: &mut [GradebookRow],
    class: &Class,
    path: &Path,
) -> Result<Vec<StudentDraft>> {
    let platform = class.gradebook.as_ref().map(|book| &*book.platform);
    let is_one_platform = platform == class.layout.platform_name();
    let format = class.gradebook_format().filter(|_| is_one_platform);
    match format.map(|format| format.group_uploads) {
        Some(GroupUploads::InGroupFolder { folder_name }) => {
            groups::find_column(rows, &drafts, folder_name);
            drafts = groups::share_out(drafts, rows, folder_name);
        }
        Some(GroupUploads::UnderOneMember) => find_groups_by_name(&mut drafts, rows),
        None => {}
    }
    let mut renumbered = 0;
    for (draft, found) in pair_with_free_rows(&mut drafts, rows, |row| row.person.clone()) {
        if is_one_platform {
            draft.row = RowMatch::NotListed;
        }
        let Some((at, row)) = found.map(|at| (at, &rows[at])) else {
            continue;
        };
        // On one platform, the same name under another number is a namesake.
        if is_one_platform && row.person.id() != draft.person.id() {
            renumbered += 1;
            continue;
        }
        // An anonymous worksheet comes with nameless folders, so this one's number may be a group's.
        let is_named = draft.person.name.is_some() && draft.group.is_none();
        if is_one_platform && row.is_anonymous && is_named {
            draft.hold(HoldCause::Owner, msg!("moodle-number-unconfirmed"));
        }
        draft.take_row(at, row);
        draft.take_time(row);
        draft.person.name = row.person.name.clone().or(draft.person.name.take());
    }
    if renumbered > drafts.iter().filter_map(|one| one.row.index()).count() {
        return Err(GradingError::OtherAssignmentsGradebook(path.into()));
    }
    for draft in drafts.iter_mut().filter(|_| is_one_platform) {
        let row = draft.row.index().map(|at| &rows[at]);
        // The upload came after the worksheet was made, and so perhaps late, or was withdrawn.
        if row.is_some_and(|row| row.state == UploadState::NoSubmission) {
            draft.hold(HoldCause::Deadline, msg!("moodle-upload-unlisted"));
        }
    }
    Ok(drafts)
}

/// An upload with a student's id and another name is their group's.
fn find_groups_by_name(drafts: &mut [StudentDraft], rows: &[GradebookRow]) {
    let by_id: HashMap<&str, usize> = rows.iter().map(|row| row.person.id()).zip(0..).collect();
    for draft in drafts {
        if let Some(&at) = by_id.get(draft.person.id())
            && !draft.person.could_be(&rows[at].person)
        {
            let name = draft.person.name.take();
            draft.group = name.map(|name| Group::OneMemberKnown { name });
            draft.take_row(at, &rows[at]);
        }
    }
}
