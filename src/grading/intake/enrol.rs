//! Joining the download, the roster and the gradebook into one list of students.

use super::attempts;
use super::deadlines::Deadlines;
use super::entrant::{Entrant, Group, Row};
use super::rows::free_rows;
use super::seating::{RosterIds, Seat};
use crate::grading::gradebook::{Listed, Status};
use crate::grading::people::{id_key, pair};
use crate::grading::plan::{Flag, Handin, HoldCause, Scheme, Standing, Student, Topic, distinct};
use crate::grading::sheet::{one_line, words};
use crate::model::msg;
use crate::names::Names;
use crate::text;
use jiff::Timestamp;

pub fn enrol(mut seats: Vec<Seat>, rows: &[Listed], scheme: &Scheme) -> Vec<Student> {
    find_rows(&mut seats, rows);
    let unseated = free_rows(seats.iter().map(|seat| &seat.entrant), rows);
    let (mut ids, now) = (Names::new(id_key), Timestamp::now());
    let mut finish = |seat| finish(seat, rows, scheme, &mut ids, now);
    let mut students: Vec<Student> = seats.into_iter().map(&mut finish).collect();
    for at in unseated {
        let mut entrant = Entrant::default();
        entrant.take_row(at, &rows[at]);
        students.push(Student {
            is_only_listed: !rows[at].has_submission(),
            ..finish(entrant.into())
        });
    }
    students.sort_by_cached_key(|student| (words(&student.name), student.id.clone()));
    students
}

/// Those who uploaded nothing themselves are looked for among the rows that are left.
fn find_rows(seats: &mut [Seat], rows: &[Listed]) {
    let free = free_rows(seats.iter().map(|seat| &seat.entrant), rows);
    let seeking: Vec<&mut Entrant> = seats
        .iter_mut()
        .map(|seat| &mut seat.entrant)
        .filter(|entrant| entrant.row == Row::Unknown)
        .collect();
    let people = Vec::from_iter(seeking.iter().map(|entrant| &entrant.person));
    let ids = RosterIds::new(people.iter().copied());
    let comparable = |at: &usize| ids.comparable(&rows[*at].person, rows[*at].participant.as_ref());
    let listed = Vec::from_iter(free.iter().map(comparable));
    let paired = pair(&people, &Vec::from_iter(&listed));
    for (entrant, found) in seeking.into_iter().zip(paired) {
        if let Some(at) = found.map(|at| free[at]) {
            entrant.take_row(at, &rows[at]);
            // A group's time is that of the upload that its members share.
            if rows[at].group.is_some() {
                entrant.take_time(&rows[at]);
            }
        }
    }
}

fn finish(
    seat: Seat,
    rows: &[Listed],
    scheme: &Scheme,
    ids: &mut Names,
    now: Timestamp,
) -> Student {
    let mut entrant = seat.entrant;
    let row = entrant.row.index().map(|at| &rows[at]);
    let deadlines = Deadlines::new(seat.deadline, row, scheme);
    let handins = &mut entrant.handins;
    handins.sort_by_key(|handin| (handin.work.part, handin.time));
    // A platform may list a team's one upload under each member.
    handins.dedup_by(|a, b| (&a.work, a.time, a.marked_late) == (&b.work, b.time, b.marked_late));
    attempts::rank(handins, scheme, deadlines.personal);
    entrant.holds.extend(deadlines.holds(handins, scheme, now));
    let is_late = |handin: &Handin| attempts::cost(handin, scheme, deadlines.personal) != Some(0.0);
    if seat.may_have_deadline && handins.iter().any(is_late) {
        entrant.hold(HoldCause::Deadline, msg!("deadline-of-stranger"));
    }
    note_uploads(&mut entrant, row, scheme);

    let (team, group_number) = match entrant.group {
        Some(Group::Moodle { name, number }) => (Some(name), number),
        Some(Group::Canvas { name }) if seat.team.is_none() => {
            let message = msg!("canvas-group", group = text::escape(name));
            entrant.flags.push(Topic::Roster.flag(message));
            (None, None)
        }
        _ => (seat.team, seat.group_number),
    };
    let person = entrant.person;
    let id = ids.claim(person.id());
    entrant.holds.dedup();
    Student {
        name: person
            .name
            .as_ref()
            .map_or_else(|| id.clone(), |name| one_line(name)),
        aliases: distinct(person.ids.into_iter().filter(|alias| *alias != id)),
        id,
        participant: entrant.participant,
        slot: entrant.row.index(),
        team,
        group_number,
        deadline: deadlines.personal,
        handins: entrant.handins,
        omissions: entrant.omissions,
        holds: entrant.holds,
        flags: distinct(entrant.flags),
        ..Student::default()
    }
}

/// Says what is missing, or unusual, among their uploads.
fn note_uploads(entrant: &mut Entrant, row: Option<&Listed>, scheme: &Scheme) {
    if entrant.has_uploaded {
        for part in 0..scheme.parts.len() {
            entrant
                .flags
                .extend(attempt_flags(&entrant.handins, part, scheme));
        }
        if row.is_some_and(|row| row.status == Status::Draft) {
            entrant
                .flags
                .push(Topic::Gradebook.flag(msg!("moodle-draft")));
        }
    } else if row.is_some_and(Listed::has_submission) {
        entrant.hold(HoldCause::MissingUpload, msg!("moodle-upload-missing"));
    } else {
        entrant.flags.push(Topic::Absent.flag(msg!("class-absent")));
    }
}

fn attempt_flags(handins: &[Handin], part: usize, scheme: &Scheme) -> Vec<Flag> {
    let exercise = &scheme.parts[part].exercise;
    let own = || handins.iter().filter(|handin| handin.work.part == part);
    let candidates =
        || own().filter(|handin| matches!(handin.standing, Standing::Candidate { .. }));
    let mut flags = Vec::new();
    if own().next().is_none() {
        flags.push(Topic::Absent.flag(msg!("class-nothing-for", exercise = exercise)));
    }
    if candidates().count() > 1 && candidates().any(|handin| handin.time.is_none()) {
        flags.push(Topic::Attempts.flag(msg!("class-order-unknown", exercise = exercise)));
    }
    let with_source = candidates().filter(|handin| handin.likeness.is_some());
    let first = with_source.map(|handin| handin.time).min();
    for handin in own().filter(|handin| handin.standing == Standing::Replaced) {
        if handin.likeness.is_none() && first.is_some_and(|first| first < handin.time) {
            let upload = text::escape(&handin.label);
            let message = msg!("class-earlier-counts", exercise = exercise, upload = upload);
            flags.push(Topic::Attempts.flag(message));
        }
    }
    flags
}
