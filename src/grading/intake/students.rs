//! Making students of the drafts, and of the gradebook's rows that are left.

use super::attempts;
use super::deadlines::Deadlines;
use super::draft::{Group, RowMatch, StudentDraft, free_rows, pair_with_free_rows};
use super::roster_members::RosterIds;
use crate::grading::class::{AttemptStatus, HoldCause, Student, StudentAttempt, distinct};
use crate::grading::scheme::Scheme;
use crate::model::{Flag, Topic, msg};
use crate::names::{Names, one_line, words};
use crate::platform::{GradebookRow, UploadState, id_key};
use crate::text;
use jiff::Timestamp;

pub fn complete(
    mut drafts: Vec<StudentDraft>,
    rows: &[GradebookRow],
    scheme: &Scheme,
) -> Vec<Student> {
    find_rows(&mut drafts, rows);
    let only_listed = free_rows(&drafts, rows);
    let (mut ids, now) = (Names::new(id_key), Timestamp::now());
    let mut finish = |draft| finish(draft, rows, scheme, &mut ids, now);
    let mut students: Vec<Student> = drafts.into_iter().map(&mut finish).collect();
    for at in only_listed {
        let mut draft = StudentDraft {
            is_only_listed: !rows[at].has_submission(),
            ..StudentDraft::default()
        };
        draft.take_row(at, &rows[at]);
        students.push(finish(draft));
    }
    students.sort_by_cached_key(|student| (words(&student.name), student.id.clone()));
    students
}

/// Those who uploaded nothing themselves are looked for among the rows that are left.
fn find_rows(drafts: &mut [StudentDraft], rows: &[GradebookRow]) {
    let seeking = drafts.iter().filter(|one| one.row == RowMatch::Unknown);
    let ids = RosterIds::new(seeking.map(|draft| &draft.person));
    let comparable = |row: &GradebookRow| ids.comparable(&row.person, row.participant.as_ref());
    for (draft, found) in pair_with_free_rows(drafts, rows, comparable) {
        if let Some(at) = found {
            draft.take_row(at, &rows[at]);
            // A group's time is that of the upload that its members share.
            if rows[at].group.is_some() {
                draft.take_time(&rows[at]);
            }
        }
    }
}

fn finish(
    mut draft: StudentDraft,
    rows: &[GradebookRow],
    scheme: &Scheme,
    ids: &mut Names,
    now: Timestamp,
) -> Student {
    let row = draft.row.index().map(|at| &rows[at]);
    let deadlines = Deadlines::new(draft.roster_deadline, row, scheme);
    let attempts = &mut draft.attempts;
    attempts.sort_by_key(|attempt| (attempt.exercise(), attempt.time));
    // A platform may list a team's one upload under each member.
    attempts.dedup_by(|a, b| {
        (&a.submission, a.time, a.marked_late) == (&b.submission, b.time, b.marked_late)
    });
    attempts::rank(attempts, scheme, deadlines.personal);
    draft.holds.extend(deadlines.holds(attempts, scheme, now));
    let is_late =
        |attempt: &StudentAttempt| attempts::cost(attempt, scheme, deadlines.personal) != Some(0.0);
    if draft.may_have_deadline && attempts.iter().any(is_late) {
        draft.hold(HoldCause::Deadline, msg!("deadline-of-stranger"));
    }
    note_uploads(&mut draft, row, scheme);

    let (team, group_number) = match draft.group {
        Some(Group::MembersKnown { name, number }) => (Some(name), number),
        Some(Group::OneMemberKnown { name }) if draft.roster_team.is_none() => {
            let message = msg!("canvas-group", group = text::escape(name));
            draft.flags.push(Topic::Roster.flag(message));
            (None, None)
        }
        _ => (draft.roster_team, draft.team_number),
    };
    let person = draft.person;
    let id = ids.claim(person.id());
    draft.holds.dedup();
    draft
        .uploads
        .sort_by(|a, b| (a.time, &a.digest).cmp(&(b.time, &b.digest)));
    draft
        .uploads
        .dedup_by(|a, b| (a.time, &a.digest) == (b.time, &b.digest));
    Student {
        name: person
            .name
            .as_ref()
            .map_or_else(|| id.clone(), |name| one_line(name)),
        aliases: distinct(person.ids.into_iter().filter(|alias| *alias != id)),
        id,
        is_only_listed: draft.is_only_listed,
        participant: draft.participant,
        gradebook_row: draft.row.index(),
        team,
        group_number,
        deadline: deadlines.personal,
        attempts: draft.attempts,
        skipped_uploads: draft.skipped_uploads,
        holds: draft.holds,
        flags: distinct(draft.flags),
        uploads: draft.uploads,
        waivers: Vec::new(),
    }
}

/// A file that is nobody's, under its path.
pub fn stray(draft: StudentDraft) -> Student {
    Student {
        id: draft.person.id().into(),
        attempts: draft.attempts,
        skipped_uploads: draft.skipped_uploads,
        flags: draft.flags,
        uploads: draft.uploads,
        ..Student::default()
    }
}

/// Says what is missing, or unusual, among their uploads.
fn note_uploads(draft: &mut StudentDraft, row: Option<&GradebookRow>, scheme: &Scheme) {
    if draft.has_uploaded {
        for exercise in 0..scheme.exercises.len() {
            let flags = attempt_flags(&draft.attempts, exercise, scheme);
            draft.flags.extend(flags);
        }
        let is_unsent = row.is_some_and(|row| row.state == UploadState::Draft);
        let flag = is_unsent.then(|| Topic::Gradebook.flag(msg!("moodle-draft")));
        draft.flags.extend(flag);
    } else if row.is_some_and(GradebookRow::has_submission) {
        draft.hold(HoldCause::MissingUpload, msg!("moodle-upload-missing"));
    } else if row.is_some_and(|row| row.has_grade) && !draft.is_only_listed {
        draft.hold(HoldCause::MissingUpload, msg!("hold-graded-without-upload"));
    } else {
        draft.flags.push(Topic::Absent.flag(msg!("class-absent")));
    }
}

fn attempt_flags(attempts: &[StudentAttempt], exercise: usize, scheme: &Scheme) -> Vec<Flag> {
    let name = &scheme.exercises[exercise].name;
    let own = || {
        attempts
            .iter()
            .filter(|attempt| attempt.exercise() == exercise)
    };
    let candidates = || own().filter(|attempt| attempt.is_candidate());
    let mut flags = Vec::new();
    if own().next().is_none() {
        flags.push(Topic::Absent.flag(msg!("class-nothing-for", exercise = name)));
    }
    if candidates().count() > 1 && candidates().any(|attempt| attempt.time.is_none()) {
        flags.push(Topic::Attempts.flag(msg!("class-order-unknown", exercise = name)));
    }
    let with_source = candidates().filter(|attempt| attempt.source_digest.is_some());
    let first = with_source.map(|attempt| attempt.time).min();
    for attempt in own().filter(|attempt| attempt.status == AttemptStatus::Replaced) {
        if attempt.source_digest.is_none() && first.is_some_and(|first| first < attempt.time) {
            let upload = text::escape(&attempt.label);
            let message = msg!("class-earlier-counts", exercise = name, upload = upload);
            flags.push(Topic::Attempts.flag(message));
        }
    }
    flags
}
