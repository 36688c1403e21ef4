//! Uploads that a marker gave to another student than the judge did.

use super::student::{DecidedStudent, all_agree, markers};
use crate::grading::class::{ABSENT_PERHAPS, Class, HoldCause, NOT_ON_ROSTER, Student};
use crate::grading::journal::{Action, Entry, Journal, Subject};
use crate::grading::marks::Offer;
use crate::model::{Topic, msg};
use crate::platform::SkippedUpload;
use crate::text;
use std::collections::BTreeSet;

pub struct Owners {
    /// The ids of the uploads that match nobody on the roster. `None` if some cannot be assigned.
    unclaimed: Option<Vec<String>>,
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

/// All whose marks can move when some upload is assigned, or no longer is.
pub fn concerned(class: &Class, journal: &Journal) -> BTreeSet<usize> {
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
    students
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
        Self { unclaimed }
    }

    pub fn apply(&self, own: &mut DecidedStudent) {
        let about_them = own.journal.on(Subject::Upload(own.student.id.clone()));
        if !all_agree(&about_them) {
            conflict(own, &about_them);
        } else if let Some(to) = about_them.first().and_then(|entry| entry.student) {
            match to == own.at {
                true => own.student.remove_flag(NOT_ON_ROSTER),
                false => give_away(&mut own.student),
            }
        }
        for entries in own.on(|subject| matches!(subject, Subject::Upload(_))) {
            match entries[0].action() {
                _ if !all_agree(&entries) => conflict(own, &entries),
                Action::AssignUpload { from } if *from != own.student.id => receive(own, from),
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

fn receive(own: &mut DecidedStudent, from: &str) {
    let mut all = own.class.students.iter().chain(&own.class.strays);
    let Some(giver) = all.find(|one| one.id == from && !one.uploads.is_empty()) else {
        if own.student.attempts.is_empty() {
            let message = msg!("hold-assigned-gone", name = text::snippet(from));
            own.hold(None, HoldCause::MissingUpload, message);
        }
        return;
    };
    let has_left = has_left(giver, own.class, own.journal);
    let (student, mut giver) = (&mut own.student, giver.clone());
    if has_left && student.gradebook_row.is_none() && giver.gradebook_row.is_some() {
        student.gradebook_row = giver.gradebook_row;
        student.remove_flag("class-not-in-gradebook");
    }
    if has_left && student.participant.is_none() {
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
