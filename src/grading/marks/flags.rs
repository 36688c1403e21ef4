//! What a person should know about a mark, once it is known what counts in it.

use super::{Mark, PartMark};
use crate::grading::overrides::Entry;
use crate::grading::plan::{Flag, Handin, Scheme, Standing, Topic, distinct};
use crate::model::{Judgement, Message, Verdict, msg};
use crate::text;

pub fn add(mark: &mut Mark, scheme: &Scheme) {
    let mut flags = std::mem::take(&mut mark.student.flags);
    flags.extend(overridden("total", &mark.set_by_hand));
    flags.extend(mark.open_holds().map(|hold| Flag {
        exercise: hold.part.map(|part| scheme.parts[part].exercise.clone()),
        ..Topic::Held.flag(hold.message.clone())
    }));
    for (at, (own, part)) in mark.parts.iter().zip(&scheme.parts).enumerate() {
        let exercise = &part.exercise;
        flags.extend(overridden(exercise, &own.set_by_hand));
        if own.handin.is_some() {
            flags.extend(about_program(own, exercise));
        }
        // The rest say what becomes of the mark, which is no longer so once it is set by hand.
        if mark.set_by_hand.is_some() || own.set_by_hand.is_some() {
            continue;
        }
        flags.extend(
            cause(own, Verdict::JudgeError).map(|why| Topic::Fault.flag(why).about(exercise)),
        );
        if own.is_held {
            flags.push(Topic::Held.flag(msg!("class-held", exercise = exercise)));
        }
        if own.awaits_rubric() {
            flags.push(Topic::Unscored.flag(msg!("class-unscored", exercise = exercise)));
        }
        for (number, handin) in mark.student.handins.iter().enumerate() {
            if handin.work.part == at {
                flags.extend(lateness(handin, own.handin == Some(number), scheme));
            }
        }
    }
    flags.sort_by_key(|flag| flag.topic);
    mark.student.flags = distinct(flags);
}

fn overridden(item: &str, entry: &Option<Entry>) -> Option<Flag> {
    let Entry { points, reason } = entry.as_ref()?;
    let (points, reason) = (text::points(*points), text::clip(reason, 200));
    let message = msg!(
        "class-overridden",
        item = item,
        points = points,
        reason = reason
    );
    Some(Topic::Overridden.flag(message))
}

/// Why the result has this verdict, if it has.
fn cause(own: &PartMark, verdict: Verdict) -> Option<Message> {
    let mut cases = own.result.cases.iter().map(|case| &case.judgement);
    let case = cases.find(|case| case.verdict == verdict && own.result.verdict == verdict)?;
    case.message.clone()
}

fn about_program(own: &PartMark, exercise: &str) -> Vec<Flag> {
    let missing = cause(own, Verdict::Missing).map(|why| Topic::NoProgram.flag(why));
    let repairs = own.result.build.repairs.iter();
    let choices = repairs.filter(|repair| repair.id == "repair-chosen");
    let choices = choices.map(|choice| Topic::Chosen.flag(choice.clone()));
    let mut flags = Vec::from_iter(
        missing
            .into_iter()
            .chain(choices)
            .map(|flag| flag.about(exercise)),
    );
    let mut cases = own.result.cases.iter().map(|case| &case.judgement);
    // A missing library says more than a guess about the output's format.
    let is_unexplained =
        |case: &Judgement| !case.passed() && case.credit == 0.0 && case.missing_library.is_none();
    if own.was_built() && cases.all(is_unexplained) {
        flags.push(Topic::FailsAll.flag(msg!("class-fails-all", exercise = exercise)));
    }
    flags
}

fn lateness(handin: &Handin, counts: bool, scheme: &Scheme) -> Option<Flag> {
    let exercise = &scheme.parts[handin.work.part].exercise;
    let time = handin.time.map(|time| scheme.show_time(time));
    let message = match (handin.standing, time) {
        (Standing::TooLate, Some(time)) => msg!("class-too-late", exercise = exercise, time = time),
        (Standing::TooLate, None) => msg!("class-too-late-untimed", exercise = exercise),
        (Standing::Candidate { penalty } | Standing::Vanished { penalty }, time)
            if counts && penalty > 0.0 =>
        {
            match time {
                Some(time) => {
                    let penalty = text::points(penalty * 100.0);
                    msg!(
                        "class-late",
                        exercise = exercise,
                        time = time,
                        penalty = penalty
                    )
                }
                None => msg!("class-marked-late-charged"),
            }
        }
        (_, None) if counts && handin.marked_late => msg!("class-marked-late-free"),
        _ => return None,
    };
    Some(Topic::Late.flag(message))
}
