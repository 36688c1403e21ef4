//! Joining the download, the roster and the gradebook into one list of students.

use super::attempts;
use crate::class::gradebook::Listed;
use crate::class::people::{Person, id_key, pair};
use crate::class::plan::{Flag, Handin, Omission, Scheme, Standing, Student, Topic, distinct};
use crate::class::roster::{Roster, team_key};
use crate::class::sheet::{one_line, words};
use crate::model::msg;
use crate::names::Names;
use crate::text;
use std::collections::{HashMap, HashSet};

/// An uploader whose files have been looked at.
#[derive(Default, Clone)]
pub struct Entrant {
    pub person: Person,
    pub participant: Option<String>,
    pub row: Row,
    pub has_uploaded: bool,
    pub handins: Vec<Handin>,
    pub omissions: Vec<Omission>,
    pub flags: Vec<Flag>,
}

/// Someone's row among those of the gradebook.
#[derive(Default, Clone, Copy, PartialEq)]
pub enum Row {
    #[default]
    Unknown,
    At(usize),
    /// It was looked for by the platform's own number, so a namesake's row is not theirs.
    Absent,
}

impl Row {
    pub fn index(self) -> Option<usize> {
        match self {
            Self::At(at) => Some(at),
            _ => None,
        }
    }
}

/// A student while the lists are being joined.
struct Seat {
    entrant: Entrant,
    student: Student,
}

impl From<Entrant> for Seat {
    fn from(entrant: Entrant) -> Self {
        let student = Student::default();
        Self { entrant, student }
    }
}

pub fn enrol(
    entrants: Vec<Entrant>,
    has_strays: bool,
    roster: Option<&Roster>,
    rows: &[Listed],
    scheme: &Scheme,
) -> Vec<Student> {
    let mut seats = match roster {
        Some(roster) => seat(entrants, has_strays, roster),
        None => entrants.into_iter().map(Seat::from).collect(),
    };
    find_rows(&mut seats, rows);
    for at in free_rows(&seats, rows) {
        let mut seat = Seat::from(Entrant::default());
        seat.entrant.take_row(at, &rows[at]);
        seat.student.is_only_listed = true;
        seats.push(seat);
    }
    let mut ids = Names::new(id_key);
    let finish = |seat| finish(seat, scheme, &mut ids);
    let mut students: Vec<Student> = seats.into_iter().map(finish).collect();
    students.sort_by_cached_key(|student| (words(&student.name), student.id.clone()));
    students
}

/// The roster's members first, so that they keep their ids, then the uploaders who are not on it.
fn seat(entrants: Vec<Entrant>, has_strays: bool, roster: &Roster) -> Vec<Seat> {
    let members: Vec<&Person> = roster.members.iter().map(|member| &member.person).collect();
    let paired = pair(
        &Vec::from_iter(entrants.iter().map(|entrant| &entrant.person)),
        &members,
    );
    let team_of = |at: usize| roster.members[at].team.as_deref().map(team_key);
    let mut teams: HashMap<String, Vec<Entrant>> = (0..members.len())
        .filter_map(team_of)
        .map(|team| (team, Vec::new()))
        .collect();
    let mut own = vec![Entrant::default(); members.len()];
    let mut strangers = Vec::new();
    for (mut entrant, member) in entrants.into_iter().zip(paired) {
        let named = Some(team_key(entrant.person.name()));
        // An upload called `3` may be team 3's, or that of student 3, who is in another.
        let is_unclear = named.as_ref().is_some_and(|team| teams.contains_key(team))
            && member.is_some_and(|member| team_of(member) != named);
        let (member, team) = match member {
            _ if is_unclear => (None, None),
            Some(member) => (Some(member), team_of(member)),
            None => (None, named),
        };
        let uploads = team.and_then(|team| teams.get_mut(&team));
        let is_team = uploads
            .map(|uploads| uploads.push(entrant.clone()))
            .is_some();
        match member {
            Some(member) => own[member] = entrant,
            None if is_team => {}
            None => {
                entrant
                    .flags
                    .push(Topic::Roster.flag(msg!("class-not-on-roster")));
                strangers.push(Seat::from(entrant));
            }
        }
    }
    let has_unclaimed = has_strays || !strangers.is_empty();
    let mut seats = Vec::new();
    for (at, (mut entrant, member)) in own.into_iter().zip(&roster.members).enumerate() {
        entrant
            .person
            .ids
            .splice(..0, member.person.ids.iter().cloned());
        entrant.person.name = member.person.name.clone().or(entrant.person.name);
        if let Some(uploads) = team_of(at).and_then(|team| teams.get(&team)) {
            entrant.has_uploaded = !uploads.is_empty();
            entrant.handins = uploads.iter().flat_map(|one| one.handins.clone()).collect();
            entrant.omissions = uploads
                .iter()
                .flat_map(|one| one.omissions.clone())
                .collect();
            entrant.flags = uploads.iter().flat_map(|one| one.flags.clone()).collect();
        }
        if !entrant.has_uploaded && has_unclaimed {
            entrant.omissions.push(Omission::default());
            entrant
                .flags
                .push(Topic::Roster.flag(msg!("class-absent-perhaps")));
        }
        let student = Student {
            team: member.team.clone(),
            deadline: member.deadline,
            ..Student::default()
        };
        seats.push(Seat { entrant, student });
    }
    seats.append(&mut strangers);
    seats
}

fn free_rows(seats: &[Seat], rows: &[Listed]) -> Vec<usize> {
    let taken: HashSet<usize> = seats
        .iter()
        .filter_map(|seat| seat.entrant.row.index())
        .collect();
    (0..rows.len()).filter(|row| !taken.contains(row)).collect()
}

/// Those who uploaded nothing themselves are looked for among the rows that are left.
fn find_rows(seats: &mut [Seat], rows: &[Listed]) {
    let free = free_rows(seats, rows);
    let is_seeking = |entrant: &&mut Entrant| entrant.row == Row::Unknown;
    let seeking: Vec<&mut Entrant> = seats
        .iter_mut()
        .map(|seat| &mut seat.entrant)
        .filter(is_seeking)
        .collect();
    let paired = pair(
        &Vec::from_iter(seeking.iter().map(|entrant| &entrant.person)),
        &Vec::from_iter(free.iter().map(|row| &rows[*row].person)),
    );
    for (entrant, found) in seeking.into_iter().zip(paired) {
        if let Some(at) = found.map(|at| free[at]) {
            entrant.take_row(at, &rows[at]);
        }
    }
}

impl Entrant {
    fn take_row(&mut self, at: usize, row: &Listed) {
        self.row = Row::At(at);
        self.participant = self.participant.take().or(row.participant.clone());
        self.person.ids.extend(row.person.ids.iter().cloned());
        self.person.name = self.person.name.take().or(row.person.name.clone());
    }
}

fn finish(seat: Seat, scheme: &Scheme, ids: &mut Names) -> Student {
    let Seat { entrant, student } = seat;
    let Entrant {
        person,
        mut handins,
        mut flags,
        ..
    } = entrant;
    let id = ids.claim(person.id());
    handins.sort_by_key(|handin| (handin.work.part, handin.time));
    // A platform may list a team's one upload under each member.
    handins.dedup_by(|a, b| (&a.work, a.time, a.marked_late) == (&b.work, b.time, b.marked_late));
    attempts::rank(&mut handins, scheme, student.deadline);
    if entrant.has_uploaded {
        flags
            .extend((0..scheme.parts.len()).flat_map(|part| attempt_flags(&handins, part, scheme)));
    } else {
        flags.push(Topic::Absent.flag(msg!("class-absent")));
    }
    Student {
        name: person
            .name
            .as_ref()
            .map_or_else(|| id.clone(), |name| one_line(name)),
        aliases: distinct(person.ids.into_iter().filter(|alias| *alias != id)),
        id,
        participant: entrant.participant,
        slot: entrant.row.index(),
        handins,
        omissions: entrant.omissions,
        flags: distinct(flags),
        ..student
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
