//! Uploads that a marker gave to another student than the judge did.

use super::student::{DecidedStudent, all_agree, markers};
use crate::grading::class::{ABSENT_PERHAPS, Class, HoldCause, NOT_ON_ROSTER, Student};
use crate::grading::decisions::Decisions;
use crate::grading::journal::{Action, Entry, Journal, Subject};
use crate::grading::marks::Offer;
use crate::model::{Topic, msg};
use crate::platform::SkippedUpload;
use crate::text;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct Owners {
    /// The ids of the uploads that match nobody on the roster. `None` if some cannot be assigned.
    unclaimed: Option<Vec<String>>,
    /// For each student, the places of those who hand in with them.
    teams: Vec<Arc<[usize]>>,
}

/// The student to whom the uploads under this id were given.
pub fn receiver(id: &str, journal: &Journal) -> Option<usize> {
    let entries = journal.on(Subject::Upload(id.into()));
    entries.first().filter(|_| all_agree(&entries))?.student
}

/// Whether they were only the name on an upload, which is now another student's.
pub fn has_left(student: &Student, class: &Class, journal: &Journal) -> bool {
    let other = receiver(&student.id, journal).map(|at| &class.students[at]);
    other
        .filter(|other| other.id != student.id)
        .is_some_and(|other| {
            let is_stranger = student.has_flag(NOT_ON_ROSTER);
            match student.gradebook_row {
                None => is_stranger || !class.has_roster,
                // The platform's name for the other student, which the roster spells differently.
                Some(_) => is_stranger && other.gradebook_row.is_none(),
            }
        })
}

impl Owners {
    pub fn of(class: &Class) -> Self {
        let strangers = class
            .students
            .iter()
            .filter(|one| one.has_flag(NOT_ON_ROSTER));
        let ids = Vec::from_iter(strangers.chain(&class.strays).map(|one| one.id.clone()));
        let has_others = class.flags.iter().any(|flag| flag.topic == Topic::Unread)
            || class
                .students
                .iter()
                .any(|one| one.has_flag("canvas-group"));
        let unclaimed = (!has_others && !ids.is_empty()).then_some(ids);
        let mut by_author: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (at, student) in class.students.iter().enumerate() {
            by_author.entry(student.author()).or_default().push(at);
        }
        let mut teams = vec![Arc::default(); class.students.len()];
        for team in by_author.into_values().map(Arc::<[usize]>::from) {
            team.iter().for_each(|at| teams[*at] = team.clone());
        }
        Self { unclaimed, teams }
    }

    /// The student is among them.
    pub fn team_of(&self, student: usize) -> &[usize] {
        &self.teams[student]
    }

    /// All whose marks can move when some upload is assigned, or no longer is.
    pub fn concerned(&self, class: &Class, journal: &Journal) -> BTreeSet<usize> {
        let (mut givers, mut students) = (BTreeSet::new(), BTreeSet::new());
        for record in journal.records() {
            if let Action::AssignUpload { from } = &record.action {
                givers.insert(from);
                students.extend(journal.students_of(record));
            }
        }
        for (at, student) in class.students.iter().enumerate() {
            students.extend(
                (givers.contains(&student.id) || student.has_flag(ABSENT_PERHAPS)).then_some(at),
            );
        }
        let teams = students.into_iter().flat_map(|at| self.team_of(at));
        teams.copied().collect()
    }

    /// For each upload that was given to the student or to a teammate, the decisions on it.
    pub fn received<'a>(&self, student: usize, journal: &'a Journal) -> Vec<Vec<Entry<'a>>> {
        let team = self.team_of(student).iter();
        let subjects = team.flat_map(|mate| journal.of_student(*mate));
        let uploads = subjects.filter(|(subject, _)| matches!(subject, Some(Subject::Upload(_))));
        uploads.map(|(_, entries)| entries).collect()
    }

    /// An upload counts for a whole team, so it comes and goes for all of them. `sheet` is what
    /// overrides.csv says of each student.
    pub fn apply(&self, own: &mut DecidedStudent, sheet: &[Decisions]) {
        let (team, students) = (self.team_of(own.at), &own.class.students);
        for mate in team {
            let about_them = own.journal.on(Subject::Upload(students[*mate].id.clone()));
            if !all_agree(&about_them) {
                conflict(own, &about_them);
            } else if let Some(to) = about_them.first().and_then(|entry| entry.student) {
                match team.contains(&to) {
                    true => own.student.remove_flag(NOT_ON_ROSTER),
                    false => give_away(&mut own.student),
                }
            }
        }
        let is_ours = |id: &String| team.iter().any(|mate| students[*mate].id == *id);
        for entries in self.received(own.at, own.journal) {
            match entries[0].action() {
                _ if !all_agree(&entries) => conflict(own, &entries),
                Action::AssignUpload { from } if !is_ours(from) => {
                    receive(own, from);
                    hold_if_marked(own, from, sheet);
                }
                _ => {}
            }
        }
        let is_claimed = |id: &String| receiver(id, own.journal).is_some();
        if own.student.has_flag(ABSENT_PERHAPS)
            && (!own.student.uploads.is_empty()
                || (self.unclaimed.as_ref()).is_some_and(|ids| ids.iter().all(is_claimed)))
        {
            own.student.remove_flag(ABSENT_PERHAPS);
            (own.student.skipped_uploads).retain(|upload| *upload != SkippedUpload::default());
        }
    }
}

/// Points, comments and mends are a student's, and do not come along with their upload.
fn hold_if_marked(own: &mut DecidedStudent, from: &str, sheet: &[Decisions]) {
    let Some(giver) = own.class.students.iter().position(|one| one.id == from) else {
        return;
    };
    let mut entries = own.journal.of_student(giver).into_values().flatten();
    if !sheet[giver].is_empty() || entries.any(|entry| entry.action().is_marking()) {
        let message = msg!("hold-marked-elsewhere", name = text::snippet(from));
        own.hold(None, HoldCause::UnusedDecision, message);
    }
}

fn receive(own: &mut DecidedStudent, from: &str) {
    let mut all = own.class.students.iter().chain(&own.class.strays);
    let Some(giver) = all.find(|one| one.id == from && !one.uploads.is_empty()) else {
        // A mended roster may have made it theirs anyway.
        if !own.student.aliases.iter().any(|alias| alias == from) {
            let message = msg!("hold-assigned-gone", name = text::snippet(from));
            own.hold(None, HoldCause::UnusedDecision, message);
        }
        return;
    };
    let takes_their_place =
        has_left(giver, own.class, own.journal) && receiver(from, own.journal) == Some(own.at);
    let (student, mut giver) = (&mut own.student, giver.clone());
    if takes_their_place && student.gradebook_row.is_none() && giver.gradebook_row.is_some() {
        student.gradebook_row = giver.gradebook_row;
        student.remove_flag("class-not-in-gradebook");
    }
    if takes_their_place && student.participant.is_none() {
        student.participant = giver.participant;
    }
    student.is_only_listed = false;
    student.remove_flag("class-absent");
    student
        .holds
        .retain(|hold| hold.cause != HoldCause::MissingUpload);
    giver
        .flags
        .retain(|flag| matches!(flag.topic, Topic::Unread | Topic::Unmatched));
    giver
        .holds
        .retain(|hold| hold.cause == HoldCause::MissingLibrary);
    giver.attempts.retain(|attempt| !attempt.has_vanished());
    for attempt in &mut giver.attempts {
        attempt.is_assigned = true;
    }
    student.flags.extend(giver.flags);
    student.holds.extend(giver.holds);
    student.attempts.extend(giver.attempts);
    student.uploads.extend(giver.uploads);
    student.skipped_uploads.extend(giver.skipped_uploads);
}

fn give_away(student: &mut Student) {
    student.attempts.clear();
    student.uploads.clear();
    student.skipped_uploads.clear();
    student.holds.clear();
    student.flags.retain(|flag| flag.topic == Topic::Gradebook);
    student
        .flags
        .push(Topic::Absent.flag(msg!("class-given-away")));
}

/// An offer is decided for the student who has it, so each is offered only the upload for themselves.
fn conflict(own: &mut DecidedStudent, entries: &[Entry]) {
    let action = entries[0].action().clone();
    let label = msg!("offer-upload");
    let message = msg!("conflict-upload", markers = markers(entries));
    own.conflict(entries, message, vec![Offer { label, action }]);
}
