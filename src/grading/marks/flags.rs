//! What a person should know about a mark, once it is known what counts in it.

use super::mark::{ExerciseMark, Mark};
use crate::grading::class::{Hold, HoldCause, StudentAttempt, distinct};
use crate::grading::decisions::ManualPoints;
use crate::grading::scheme::Scheme;
use crate::model::{Flag, Judgement, Message, Topic, Verdict, msg};
use crate::text;

pub fn add(mark: &mut Mark, scheme: &Scheme) {
    let mut flags = std::mem::take(&mut mark.student.flags);
    flags.extend(overridden("total", &mark.set_by_hand));
    flags.extend(mark.open_holds().map(|hold| Flag {
        exercise: hold.exercise.map(|at| scheme.exercises[at].name.clone()),
        ..Topic::Held.flag(hold.message.clone())
    }));
    for (at, own) in mark.exercises.iter().enumerate() {
        let name = &scheme.exercises[at].name;
        flags.extend(overridden(name, &own.set_by_hand));
        if own.attempt.is_some() {
            about_choice(own, name, &mut flags);
        }
        // The rest say what becomes of the mark, which is no longer so once it is set by hand.
        if mark.set_by_hand.is_some() || own.set_by_hand.is_some() {
            continue;
        }
        flags.extend(
            own.cause(Verdict::JudgeError)
                .map(|why| Topic::Fault.flag(why).about(name)),
        );
        if own.attempt.is_some() && own.mend.is_none() {
            flags.extend(no_points(own, name));
            // A hold has said it already.
            let is_held = |hold: &Hold| hold.cause == HoldCause::MissingLibrary && hold.covers(at);
            flags.extend(
                missing_library(own, name).filter(|_| !mark.student.holds.iter().any(is_held)),
            );
        }
        if own.may_be_too_low {
            flags.push(Topic::Held.flag(msg!("class-held", exercise = name)));
        }
        if own.awaits_rubric() {
            flags.push(Topic::Unscored.flag(msg!("class-unscored", exercise = name)));
        }
        for attempt in mark.student.attempts_at(at) {
            let counts = mark.counted_attempt(at) == Some(attempt);
            flags.extend(lateness(attempt, counts, scheme).map(|why| Topic::Late.flag(why)));
        }
    }
    flags.sort_by_key(|flag| flag.topic);
    mark.student.flags = distinct(flags);
}

fn overridden(item: &str, set: &Option<ManualPoints>) -> Option<Flag> {
    let ManualPoints { points, reason, .. } = set.as_ref()?;
    let (points, why) = (text::points(*points), text::clip(reason, 200));
    let message = msg!(
        "class-overridden",
        item = item,
        points = points,
        reason = why
    );
    Some(Topic::Overridden.flag(message))
}

fn about_choice(own: &ExerciseMark, name: &str, flags: &mut Vec<Flag>) {
    flags.extend(
        own.cause(Verdict::Missing)
            .map(|why| Topic::NoProgram.flag(why).about(name)),
    );
    if let Some(main) = &own.result.build.selection.chosen_main {
        let message = msg!("repair-chosen", file = main);
        flags.push(Topic::Chosen.flag(message).about(name));
    }
}

/// A program that earns nothing is often one slip from earning much.
fn no_points(own: &ExerciseMark, name: &str) -> Option<Flag> {
    let mut cases = own.result.cases.iter().map(|case| &case.judgement);
    // A missing library says more than a guess about the output's format.
    let is_unexplained =
        |case: &Judgement| !case.passed() && case.credit == 0.0 && case.missing_library.is_none();
    if !cases.all(is_unexplained) {
        None
    } else if own.result.verdict == Verdict::CompileError {
        Some(Topic::DoesNotBuild.flag(msg!("class-does-not-build", exercise = name)))
    } else {
        let said = msg!("class-fails-all", exercise = name);
        own.was_built().then(|| Topic::FailsAll.flag(said))
    }
}

fn missing_library(own: &ExerciseMark, exercise: &str) -> Option<Flag> {
    let mut cases = own.result.cases.iter();
    let library = cases.find_map(|case| case.judgement.missing_library.as_ref())?;
    let said = msg!(
        "class-lacks-library",
        exercise = exercise,
        name = library.name
    );
    Some(Topic::MissingLibrary.flag(said))
}

fn lateness(attempt: &StudentAttempt, counts: bool, scheme: &Scheme) -> Option<Message> {
    let name = &scheme.exercises[attempt.exercise()].name;
    let time = attempt.time.map(|time| scheme.show_time(time));
    let penalty = attempt
        .status
        .penalty()
        .filter(|cost| counts && *cost > 0.0);
    Some(
        match (penalty.map(|cost| text::points(cost * 100.0)), time) {
            (_, Some(time)) if attempt.is_too_late() => {
                msg!("class-too-late", exercise = name, time = time)
            }
            (_, None) if attempt.is_too_late() => msg!("class-too-late-untimed", exercise = name),
            (Some(cost), Some(time)) => {
                msg!("class-late", exercise = name, time = time, penalty = cost)
            }
            (Some(_), None) => msg!("class-marked-late-charged"),
            (None, None) if counts && attempt.marked_late => msg!("class-marked-late-free"),
            (None, _) => return None,
        },
    )
}
