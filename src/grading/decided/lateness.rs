//! Extensions and waivers, and which attempts count after all that was decided about the uploads.

use super::student::DecidedStudent;
use crate::grading::class::{AttemptStatus, HoldCause, StudentAttempt, Waiver};
use crate::grading::intake::attempts::{cost, rank};
use crate::grading::journal::{Action, Entry, Subject};
use crate::model::msg;
use jiff::Timestamp;

pub fn apply(own: &mut DecidedStudent) {
    let extensions = own.on(|subject| *subject == Subject::Deadline);
    let extension = extensions.first().and_then(|entries| own.agreed(entries));
    if let Some(Action::Extend { until }) = extension.map(Entry::action) {
        extend(own, *until);
    }
    for entry in own.without_subject() {
        if let Action::WaiveLateness {
            exercise: name,
            reason,
        } = entry.action()
            && name.is_some() == own.exercise_of(entry).is_some()
        {
            let waiver = Waiver {
                exercise: own.exercise_of(entry),
                reason: reason.clone(),
                by: entry.record.signature(),
            };
            own.student.waivers.push(waiver);
        }
    }
    if own.student != own.class.students[own.at] {
        rank_again(own);
    }
}

fn extend(own: &mut DecidedStudent, until: Timestamp) {
    // The course or the roster may have given them still more time since.
    let Some(usual) = own.student.deadline.or(own.scheme.deadline) else {
        return;
    };
    let until = until.max(usual);
    own.student.deadline = Some(until);
    own.student
        .holds
        .retain(|hold| hold.cause != HoldCause::Deadline);
    for at in (0..own.scheme.exercises.len()).filter(|_| until > Timestamp::now()) {
        let message = msg!("deadline-to-come", time = own.scheme.show_time(until));
        own.hold(Some(at), HoldCause::Deadline, message);
    }
}

fn rank_again(own: &mut DecidedStudent) {
    let (student, scheme) = (&mut own.student, own.scheme);
    let mut attempts = std::mem::take(&mut student.attempts);
    attempts.sort_by_key(|one| (!one.has_vanished(), one.exercise(), one.time));
    let present = attempts.partition_point(StudentAttempt::has_vanished);
    rank(&mut attempts[present..], scheme, student.deadline);
    let mut in_time = attempts.clone();
    rank(&mut in_time[present..], scheme, Some(Timestamp::MAX));
    for (attempt, in_time) in attempts.iter_mut().zip(in_time) {
        let is_waived = student.is_waived(attempt.exercise());
        if let AttemptStatus::Vanished { penalty } = attempt.status {
            let today = cost(attempt, scheme, student.deadline).filter(|_| attempt.time.is_some());
            let penalty = if is_waived {
                0.0
            } else {
                penalty.min(today.unwrap_or(penalty))
            };
            attempt.status = AttemptStatus::Vanished { penalty };
        } else if is_waived {
            // What could count before still can, so that a waiver never lowers a mark.
            attempt.status = match attempt.is_candidate() {
                true => AttemptStatus::Candidate { penalty: 0.0 },
                false => in_time.status,
            };
        }
    }
    student.attempts = attempts;
    let has_upload = |at: usize| student.attempts_at(at).next().is_some();
    let all_waived = (0..scheme.exercises.len()).all(|at| student.is_waived(at));
    let mut holds = student.holds.clone();
    holds.retain(|hold| match hold.exercise {
        _ if hold.cause != HoldCause::Deadline => true,
        Some(at) if !hold.can_be_accepted() => !has_upload(at),
        Some(at) => !student.is_waived(at),
        None => !all_waived,
    });
    let exercises = scheme.exercises.iter().enumerate();
    let found = exercises.filter(|(at, _)| has_upload(*at));
    let found =
        Vec::from_iter(found.map(|(_, one)| msg!("class-nothing-for", exercise = one.name)));
    student.holds = holds;
    student.flags.retain(|flag| !found.contains(&flag.message));
}
