//! Finding each uploader on the roster, and giving a team's uploads to its members.

use super::draft::{Group, StudentDraft};
use super::roster::Roster;
use crate::grading::class::{ABSENT_PERHAPS, HoldCause, NOT_ON_ROSTER, team_key};
use crate::model::{Topic, msg};
use crate::platform::{GradebookRow, Person, SkippedUpload, id_key, pair};
use std::collections::{HashMap, HashSet};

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
pub fn join(
    drafts: Vec<StudentDraft>,
    has_strays: bool,
    roster: &Roster,
    rows: &[GradebookRow],
) -> Vec<StudentDraft> {
    let members: Vec<&Person> = roster.members.iter().map(|member| &member.person).collect();
    let ids = RosterIds::new(members.iter().copied());
    let people = Vec::from_iter(drafts.iter().map(|draft| {
        let row = draft.row.index().map(|at| &rows[at]);
        let listed = row.and_then(|row| row.participant.as_ref());
        ids.comparable(&draft.person, listed.or(draft.participant.as_ref()))
    }));
    let paired = pair(&Vec::from_iter(&people), &members);
    let team_of = |at: usize| roster.members[at].team.as_deref().map(team_key);
    let mut teams: HashMap<String, Vec<StudentDraft>> = (0..members.len())
        .filter_map(team_of)
        .map(|team| (team, Vec::new()))
        .collect();
    let mut group_numbers = HashMap::new();
    let mut own = vec![StudentDraft::default(); members.len()];
    let (mut strangers, mut has_unclaimed) = (Vec::new(), has_strays);
    for ((mut draft, member), person) in drafts.into_iter().zip(paired).zip(&people) {
        let named = match &draft.group {
            Some(Group::OneMemberKnown { name }) => Some(team_key(name)),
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
        let is_team = uploads.map(|uploads| uploads.push(draft.clone())).is_some();
        has_unclaimed |= !is_team && matches!(draft.group, Some(Group::OneMemberKnown { .. }));
        match member {
            Some(member) => own[member] = draft,
            // Without the worksheet, only the roster shows that a Moodle folder is a group's.
            None if is_team => {
                if draft.row.index().is_none() {
                    group_numbers.insert(team_key(person.name()), draft.participant);
                }
            }
            None => {
                let flag = Topic::Roster.flag(msg!(NOT_ON_ROSTER));
                draft.flags.push(flag);
                strangers.push(draft);
            }
        }
    }
    has_unclaimed |= !strangers.is_empty();
    for (at, (draft, member)) in own.iter_mut().zip(&roster.members).enumerate() {
        if let Some(uploads) = team_of(at).and_then(|team| teams.get(&team)) {
            share(draft, uploads);
        }
        if !draft.has_uploaded && has_unclaimed {
            draft.skipped_uploads.push(SkippedUpload::default());
            let flag = Topic::Roster.flag(msg!(ABSENT_PERHAPS));
            draft.flags.push(flag);
        }
        draft.person.ids.splice(..0, member.person.ids.clone());
        draft.person.name = member.person.name.clone().or(draft.person.name.take());
        draft.roster_team = member.team.clone();
        draft.team_number = team_of(at).and_then(|team| group_numbers.get(&team)?.clone());
        draft.roster_deadline = member.deadline;
    }
    let is_awaited = |one: &StudentDraft| !one.has_uploaded && one.roster_deadline.is_some();
    let may_have_deadline = own.iter().any(is_awaited);
    for stranger in &mut strangers {
        stranger.may_have_deadline = may_have_deadline;
    }
    own.append(&mut strangers);
    own
}

/// Gives a member the uploads of their team, among which is their own.
fn share(member: &mut StudentDraft, uploads: &[StudentDraft]) {
    let is_listed_group =
        |one: &StudentDraft| matches!(one.group, Some(Group::MembersKnown { .. }));
    let is_disputed =
        uploads.iter().any(is_listed_group) && uploads.iter().any(|one| one.group != member.group);
    if !is_listed_group(member) {
        member.has_uploaded = !uploads.is_empty();
        let all = || uploads.iter().cloned();
        member.attempts = all().flat_map(|one| one.attempts).collect();
        member.uploads = all().flat_map(|one| one.uploads).collect();
        member.skipped_uploads = all().flat_map(|one| one.skipped_uploads).collect();
        member.holds = all().flat_map(|one| one.holds).collect();
        member.flags = all().flat_map(|one| one.flags).collect();
    }
    if is_disputed {
        member.hold(HoldCause::Owner, msg!("moodle-group-disputed"));
    }
}
