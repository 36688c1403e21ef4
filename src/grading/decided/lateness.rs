//! Extensions and waivers, and which attempts count after all that was decided about the uploads.

use super::student::{DecidedStudent, markers};
use crate::grading::class::{AttemptStatus, HoldCause, StudentAttempt, Waiver, is_same_upload};
use crate::grading::intake::attempts::{cost, rank};
use crate::grading::journal::{Action, Entry, Subject};
use crate::grading::scheme::Scheme;
use crate::model::msg;
use jiff::Timestamp;

pub fn apply(own: &mut DecidedStudent) {
    let extensions = own.on(|subject| *subject == Subject::Deadline);
    let extension = extensions.first().and_then(|entries| own.agreed(entries));
    if let Some(Action::Extend { until }) = extension.map(Entry::action) {
        extend(own, *until);
    }
    let mut waivers = own.without_subject();
    waivers.retain(|entry| {
        matches!(entry.action(), Action::WaiveLateness { exercise, .. }
            if exercise.is_some() == own.exercise_of(*entry).is_some())
    });
    for entry in waivers.iter().chain(&extension) {
        find_conflicts(own, *entry);
    }
    for entry in &waivers {
        let exercise = own.exercise_of(*entry);
        let is_meant = |one: &&StudentAttempt| exercise.is_none_or(|at| at == one.exercise());
        let mut meant = own.student.attempts.iter().filter(is_meant);
        if let Action::WaiveLateness { reason, .. } = entry.action()
            && meant.all(|attempt| waives(*entry, attempt, own.scheme))
        {
            own.student.waivers.push(Waiver {
                exercise,
                reason: reason.clone(),
                by: entry.record.signature(),
            });
        }
    }
    if !waivers.is_empty() || own.student != own.class.students[own.at] {
        rank_again(own, &waivers);
    }
}

/// A waiver is for the uploads that its marker could see, and not for one that comes still later.
fn waives(waiver: Entry, attempt: &StudentAttempt, scheme: &Scheme) -> bool {
    let (name, upload) = (
        &scheme.exercises[attempt.exercise()].name,
        attempt.fingerprint(),
    );
    let seen = waiver.target.and_then(|target| target.waived.as_ref());
    waiver.action().exercise().is_none_or(|own| own == name)
        && seen.is_none_or(|seen| seen.iter().any(|one| is_same_upload(one, &upload)))
}

/// Between a waiver or an extension, and the word of a marker who let the penalty stand.
fn find_conflicts<'a>(own: &mut DecidedStudent<'a>, lenient: Entry<'a>) {
    let knows = |one: Entry, other: Entry| one.replaces().any(|id| *id == other.record.id);
    for strict in own.without_subject() {
        let exercises = lenient.action().exercise().zip(strict.action().exercise());
        if strict.action().keeps_penalty()
            && exercises.is_none_or(|(a, b)| a == b)
            && !knows(strict, lenient)
            && !knows(lenient, strict)
        {
            let offer = |kept: Entry, undone: Entry| {
                let decision = undone.record.id.clone();
                own.side(kept, Action::Undo { decision })
            };
            let offers = vec![offer(strict, lenient), offer(lenient, strict)];
            let both = [strict, lenient];
            own.conflict(
                &both,
                msg!("conflict-markers", markers = markers(&both)),
                offers,
            );
        }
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

fn rank_again(own: &mut DecidedStudent, waivers: &[Entry]) {
    let (student, scheme) = (&mut own.student, own.scheme);
    let is_waived = |one: &StudentAttempt| waivers.iter().any(|entry| waives(*entry, one, scheme));
    let mut attempts = std::mem::take(&mut student.attempts);
    attempts.sort_by_key(|one| (!one.has_vanished(), one.exercise(), one.time));
    let vanished = attempts.partition_point(StudentAttempt::has_vanished);
    let (vanished, present) = attempts.split_at_mut(vanished);
    for attempt in vanished {
        let before = attempt.status.penalty().unwrap_or(0.0);
        let today = cost(attempt, scheme, student.deadline).filter(|_| attempt.time.is_some());
        let penalty = match is_waived(attempt) {
            true => 0.0,
            false => before.min(today.unwrap_or(before)),
        };
        attempt.status = AttemptStatus::Vanished { penalty };
    }
    rank(present, scheme, student.deadline);
    let mut in_time = Vec::from_iter(present.iter().filter(|one| is_waived(one)).cloned());
    rank(&mut in_time, scheme, Some(Timestamp::MAX));
    for (attempt, in_time) in present.iter_mut().filter(|one| is_waived(one)).zip(in_time) {
        // What could count before still can, so that a waiver never lowers a mark.
        attempt.status = match attempt.is_candidate() {
            true => AttemptStatus::Candidate { penalty: 0.0 },
            false => in_time.status,
        };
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
