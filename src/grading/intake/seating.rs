//! Finding each uploader on the roster, and giving a team's uploads to its members.

use super::entrant::{Entrant, Group};
use crate::grading::gradebook::Listed;
use crate::grading::people::{Person, id_key, pair};
use crate::grading::plan::{HoldCause, Omission, Topic};
use crate::grading::roster::{Member, Roster, team_key};
use crate::model::msg;
use jiff::Timestamp;
use std::collections::{HashMap, HashSet};

/// An entrant, with what the roster says of them.
#[derive(Default)]
pub struct Seat {
    pub entrant: Entrant,
    pub team: Option<String>,
    /// The number of the Moodle folder that bears the team's name.
    pub group_number: Option<String>,
    pub deadline: Option<Timestamp>,
    /// They match nobody, and may be one of those whom the roster gives a deadline of their own.
    pub may_have_deadline: bool,
}

impl From<Entrant> for Seat {
    fn from(entrant: Entrant) -> Self {
        Self {
            entrant,
            ..Self::default()
        }
    }
}

/// Moodle numbers the participants of each assignment anew, so an equal id on a roster is chance,
/// unless both sides have a name to confirm it.
pub struct RosterIds(HashSet<String>);

impl RosterIds {
    pub fn new<'a>(members: impl Iterator<Item = &'a Person>) -> Self {
        let nameless = members.filter(|person| person.name.is_none());
        Self(nameless.flat_map(Person::id_keys).collect())
    }

    /// The person without a participant's number that nothing could confirm.
    pub fn comparable(&self, person: &Person, participant: Option<&String>) -> Person {
        let mut person = person.clone();
        if let Some(number) = participant
            && (person.name.is_none() || self.0.contains(&id_key(number)))
        {
            person.ids.retain(|id| id != number);
        }
        person
    }
}

/// The roster's members first, so that they keep their ids, then the uploaders who are not on it.
pub fn seat(
    entrants: Vec<Entrant>,
    has_strays: bool,
    roster: &Roster,
    rows: &[Listed],
) -> Vec<Seat> {
    let members: Vec<&Person> = roster.members.iter().map(|member| &member.person).collect();
    let ids = RosterIds::new(members.iter().copied());
    let people = Vec::from_iter(entrants.iter().map(|entrant| {
        let listed = entrant
            .row
            .index()
            .and_then(|at| rows[at].participant.as_ref());
        ids.comparable(&entrant.person, listed.or(entrant.participant.as_ref()))
    }));
    let paired = pair(&Vec::from_iter(&people), &members);
    let team_of = |at: usize| roster.members[at].team.as_deref().map(team_key);
    let mut teams: HashMap<String, Vec<Entrant>> = (0..members.len())
        .filter_map(team_of)
        .map(|team| (team, Vec::new()))
        .collect();
    let mut group_numbers = HashMap::new();
    let mut own = vec![Entrant::default(); members.len()];
    let (mut strangers, mut has_unclaimed) = (Vec::new(), has_strays);
    for ((mut entrant, member), person) in entrants.into_iter().zip(paired).zip(&people) {
        let named = match &entrant.group {
            Some(Group::Canvas { name }) => Some(team_key(name)),
            _ => Some(team_key(person.name())),
        };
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
        has_unclaimed |= !is_team && matches!(entrant.group, Some(Group::Canvas { .. }));
        match member {
            Some(member) => own[member] = entrant,
            // Without the worksheet, only the roster shows that a Moodle folder is a group's.
            None if is_team => {
                if entrant.row.index().is_none() {
                    group_numbers.insert(team_key(person.name()), entrant.participant);
                }
            }
            None => {
                entrant
                    .flags
                    .push(Topic::Roster.flag(msg!("class-not-on-roster")));
                strangers.push(entrant);
            }
        }
    }
    has_unclaimed |= !strangers.is_empty();
    let mut seats = Vec::new();
    for (at, (mut entrant, member)) in own.into_iter().zip(&roster.members).enumerate() {
        if let Some(uploads) = team_of(at).and_then(|team| teams.get(&team)) {
            share(&mut entrant, uploads);
        }
        if !entrant.has_uploaded && has_unclaimed {
            entrant.omissions.push(Omission::default());
            entrant
                .flags
                .push(Topic::Roster.flag(msg!("class-absent-perhaps")));
        }
        let group_number = team_of(at).and_then(|team| group_numbers.get(&team)?.clone());
        seats.push(Seat {
            group_number,
            ..seat_member(entrant, member)
        });
    }
    let may_have_deadline = seats
        .iter()
        .any(|seat| !seat.entrant.has_uploaded && seat.deadline.is_some());
    seats.extend(strangers.into_iter().map(|entrant| Seat {
        may_have_deadline,
        ..entrant.into()
    }));
    seats
}

fn seat_member(mut entrant: Entrant, member: &Member) -> Seat {
    let Person { ids, name } = member.person.clone();
    entrant.person.ids.splice(..0, ids);
    entrant.person.name = name.or(entrant.person.name);
    Seat {
        team: member.team.clone(),
        deadline: member.deadline,
        ..entrant.into()
    }
}

/// Gives a member the uploads of their team, among which is their own.
fn share(member: &mut Entrant, uploads: &[Entrant]) {
    let is_moodle_group = |one: &Entrant| matches!(one.group, Some(Group::Moodle { .. }));
    let is_disputed =
        uploads.iter().any(is_moodle_group) && uploads.iter().any(|one| one.group != member.group);
    if !is_moodle_group(member) {
        member.has_uploaded = !uploads.is_empty();
        member.handins = uploads.iter().flat_map(|one| one.handins.clone()).collect();
        member.omissions = uploads
            .iter()
            .flat_map(|one| one.omissions.clone())
            .collect();
        member.holds = uploads.iter().flat_map(|one| one.holds.clone()).collect();
        member.flags = uploads.iter().flat_map(|one| one.flags.clone()).collect();
    }
    if is_disputed {
        member.hold(HoldCause::Owner, msg!("moodle-group-disputed"));
    }
}
