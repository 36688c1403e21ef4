//! Joining the download, the roster and the gradebook into one list of students.

use super::attempts;
use crate::class::gradebook::Listed;
use crate::class::people::{Person, id_key, pair};
use crate::class::plan::{Flag, Handin, Scheme, Standing, Student, Topic};
use crate::class::roster::Roster;
use crate::class::sheet::{fold, one_line, words};
use crate::model::msg;
use crate::text;
use std::collections::{HashMap, HashSet};

/// An uploader whose files have been looked at.
#[derive(Default, Clone)]
pub struct Entrant {
    pub person: Person,
    pub participant: Option<String>,
    /// Their row among those of the gradebook.
    pub row: Option<usize>,
    pub has_uploaded: bool,
    pub handins: Vec<Handin>,
    pub flags: Vec<Flag>,
}

/// A student, and their row among those of the gradebook.
pub type Enrolled = (Student, Option<usize>);

/// A student while the lists are being joined.
struct Seat {
    entrant: Entrant,
    student: Student,
}

pub fn enrol(
    entrants: Vec<Entrant>,
    roster: Option<&Roster>,
    rows: &[Listed],
    scheme: &Scheme,
) -> Vec<Enrolled> {
    let mut seats = match roster {
        Some(roster) => seat(entrants, roster),
        None => entrants
            .into_iter()
            .map(|entrant| Seat {
                entrant,
                student: Student::default(),
            })
            .collect(),
    };
    find_rows(&mut seats, rows);
    let mut taken = HashSet::new();
    let mut students: Vec<Enrolled> = seats
        .into_iter()
        .map(|seat| finish(seat, scheme, &mut taken))
        .collect();
    students.sort_by_cached_key(|(student, _)| (words(&student.name), student.id.clone()));
    students
}

/// The roster's members first, so that they keep their ids, then the uploaders who are not on it.
fn seat(entrants: Vec<Entrant>, roster: &Roster) -> Vec<Seat> {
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
        let team = member.map_or_else(|| Some(team_key(entrant.person.name())), team_of);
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
                strangers.push(Seat {
                    entrant,
                    student: Student::default(),
                });
            }
        }
    }
    let has_strangers = !strangers.is_empty();
    let seats =
        own.into_iter()
            .zip(&roster.members)
            .enumerate()
            .map(|(at, (mut entrant, member))| {
                entrant
                    .person
                    .ids
                    .splice(..0, member.person.ids.iter().cloned());
                entrant.person.name = member.person.name.clone().or(entrant.person.name);
                if let Some(uploads) = team_of(at).and_then(|team| teams.get(&team)) {
                    entrant.has_uploaded = !uploads.is_empty();
                    entrant.handins = uploads
                        .iter()
                        .flat_map(|upload| upload.handins.clone())
                        .collect();
                    entrant.flags = uploads
                        .iter()
                        .flat_map(|upload| upload.flags.clone())
                        .collect();
                }
                if !entrant.has_uploaded && has_strangers {
                    entrant
                        .flags
                        .push(Topic::Roster.flag(msg!("class-absent-perhaps")));
                }
                let student = Student {
                    team: member.team.clone(),
                    deadline: member.deadline,
                    ..Student::default()
                };
                Seat { entrant, student }
            });
    seats.chain(strangers).collect()
}

/// `Team 1` and `team-1` are one team; `1.1` and `11` are two.
pub fn team_key(name: &str) -> String {
    match words(name)
        .iter()
        .filter(|word| word.ends_with(char::is_numeric))
        .count()
    {
        0 | 1 => fold(name),
        _ => words(name).join(" "),
    }
}

/// Those who uploaded nothing themselves are looked for among the rows that are left.
fn find_rows(seats: &mut [Seat], rows: &[Listed]) {
    let taken: HashSet<usize> = seats.iter().filter_map(|seat| seat.entrant.row).collect();
    let free: Vec<usize> = (0..rows.len()).filter(|row| !taken.contains(row)).collect();
    // One with a participant's number has been looked for by it, and a namesake's row is not theirs.
    let is_seeking =
        |entrant: &&mut Entrant| entrant.row.is_none() && entrant.participant.is_none();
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
        entrant.row = found.map(|at| free[at]);
        if let Some(row) = entrant.row.map(|row| &rows[row]) {
            entrant.participant.clone_from(&row.participant);
            entrant.person.ids.extend(row.person.ids.iter().cloned());
            entrant.person.name = entrant.person.name.take().or(row.person.name.clone());
        }
    }
}

fn finish(seat: Seat, scheme: &Scheme, taken: &mut HashSet<String>) -> Enrolled {
    let Seat { entrant, student } = seat;
    let Entrant {
        person,
        mut handins,
        mut flags,
        ..
    } = entrant;
    let mut id = person.id().to_owned();
    for count in 2.. {
        if taken.insert(id_key(&id)) {
            break;
        }
        id = format!("{}-{count}", person.id());
    }
    handins.sort_by_key(|handin| (handin.work.part, handin.time));
    // A platform may list a team's one upload under each member.
    handins.dedup_by(|a, b| (&a.work, a.time, a.marked_late) == (&b.work, b.time, b.marked_late));
    attempts::rank(&mut handins, scheme, student.deadline);
    if entrant.has_uploaded {
        flags.extend(
            (0..scheme.parts.len())
                .flat_map(|part| attempt_flags(&handins, part, scheme, &student)),
        );
    } else {
        flags.push(Topic::Absent.flag(msg!("class-absent")));
    }
    let student = Student {
        name: person
            .name
            .as_ref()
            .map_or_else(|| id.clone(), |name| one_line(name)),
        aliases: distinct(person.ids.into_iter().filter(|alias| *alias != id)),
        id,
        participant: entrant.participant,
        handins,
        flags: distinct(flags),
        ..student
    };
    (student, entrant.row)
}

fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

fn attempt_flags(handins: &[Handin], part: usize, scheme: &Scheme, student: &Student) -> Vec<Flag> {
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
    for handin in own() {
        let upload = text::escape(&handin.label);
        if handin.standing == Standing::TooLate {
            flags.push(Topic::Late.flag(match handin.time {
                Some(time) => msg!(
                    "class-too-late",
                    exercise = exercise,
                    time = scheme.show_time(time)
                ),
                None => msg!("class-too-late-untimed", exercise = exercise),
            }));
        } else if handin.marked_late && handin.time.is_none() {
            flags.push(Topic::Late.flag(
                match attempts::lateness(handin, scheme, student.deadline) {
                    Some(_) => msg!("class-marked-late-charged"),
                    None => msg!("class-marked-late-free"),
                },
            ));
        } else if handin.likeness.is_none()
            && candidates().any(|other| other.likeness.is_some() && other.time < handin.time)
        {
            flags.push(Topic::Attempts.flag(msg!(
                "class-earlier-counts",
                exercise = exercise,
                upload = upload
            )));
        }
    }
    flags
}
