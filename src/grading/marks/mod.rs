//! From results to a student's mark, keeping every step for whoever asks why.

mod flags;
mod holds;
mod mark;
mod matters;
mod remarks;
mod ties;

pub use mark::{ExerciseMark, LastRun, Mark, has_run};
pub use remarks::{Comment, Matter, MatterKind, Mend, Offer, Remarks, Tied};

use super::class::{Hold, HoldCause, Student};
use super::decisions::Item;
use super::error::Result;
use super::scheme::{Scheme, SubmissionId};
use crate::model::{Rounding, RoundingMode, SubmissionResult, Verdict};
use crate::score;

pub fn mark(
    student: &Student,
    scheme: &Scheme,
    remarks: &Remarks,
    last_run: Option<&LastRun>,
    result_of: impl Fn(&SubmissionId) -> Result<SubmissionResult>,
) -> Result<Mark> {
    let places = 0..scheme.exercises.len();
    let exercises = places.map(|at| mark_exercise(student, scheme, at, remarks, &result_of));
    let exercises: Vec<ExerciseMark> = exercises.collect::<Result<_>>()?;
    let weighted = |(own, at): (&ExerciseMark, usize)| Some(scheme.weighted(at, own.points?));
    let weighted = Vec::from_iter(exercises.iter().zip(0..).filter_map(weighted));
    let has_total = !weighted.is_empty() && !exercises.iter().any(ExerciseMark::has_fault);
    let exact = has_total.then(|| score::sum(weighted));
    let set_by_hand = remarks.points.get(&Item::Total).cloned();
    let rounded = exact.map(|exact| round(exact, scheme.rounding).min(scheme.out_of()));
    let mut mark = Mark {
        student: student.clone(),
        exercises,
        exact,
        total: set_by_hand.as_ref().map(|set| set.points).or(rounded),
        set_by_hand,
        unconfirmed: Vec::new(),
        matters: Vec::new(),
        history: Vec::new(),
    };
    holds::add(&mut mark, scheme, &remarks.points, last_run);
    ties::apply(&mut mark, scheme, remarks);
    mark.matters = matters::find(&mark, scheme, remarks);
    flags::add(&mut mark, scheme);
    Ok(mark)
}

fn mark_exercise(
    student: &Student,
    scheme: &Scheme,
    exercise: usize,
    remarks: &Remarks,
    result_of: impl Fn(&SubmissionId) -> Result<SubmissionResult>,
) -> Result<ExerciseMark> {
    let (rules, decisions) = (&scheme.exercises[exercise], &remarks.points);
    let scored = |criterion| {
        decisions
            .get(&Item::Rubric {
                exercise,
                criterion,
            })
            .cloned()
    };
    let new = |attempt: Option<usize>, result, penalty| ExerciseMark {
        attempt,
        result,
        rubric: (0..rules.rubric.len()).map(scored).collect(),
        penalty,
        set_by_hand: decisions.get(&Item::Exercise(exercise)).cloned(),
        points: None,
        may_be_too_low: false,
        out_of: score::sum([rules.out_of()]),
        comments: remarks.comments.get(&exercise).cloned().unwrap_or_default(),
        mend: attempt.and_then(|at| remarks.mends.get(&at)).cloned(),
        located: None,
        is_done: false,
    };
    // An attempt that could not be judged may be the best one, so it leaves the mark open.
    // Where comments bring two down to 0 or up to the maximum, the better program still counts.
    let worth = |mark: &ExerciseMark| {
        let points = mark.after_penalty().unwrap_or(f64::INFINITY);
        (points, -mark.penalty, mark.case_points())
    };
    let mut best: Option<ExerciseMark> = None;
    for (at, attempt) in student.attempts.iter().enumerate() {
        if attempt.exercise() == exercise
            && let Some(penalty) = attempt.status.penalty()
        {
            let mut result = result_of(&attempt.submission)?;
            result.submission = attempt.label.clone();
            let next = new(Some(at), result, penalty);
            best = best
                .filter(|best| worth(best) > worth(&next))
                .or(Some(next));
        }
    }
    let mut mark = best.unwrap_or_else(|| new(None, rules.empty_result.clone(), 0.0));
    // No upload is no 0 while one may still come in time.
    let may_still_come =
        |hold: &Hold| hold.cause == HoldCause::Deadline && hold.exercise == Some(exercise);
    let is_due =
        student.attempts_at(exercise).next().is_some() || !student.holds.iter().any(may_still_come);
    let set_by_hand = mark.set_by_hand.as_ref().map(|set| set.points);
    mark.points = set_by_hand.or(mark.after_penalty().filter(|_| is_due));
    mark.may_be_too_low = set_by_hand.is_none() && is_in_doubt(student, exercise, &mark);
    Ok(mark)
}

/// Whether the judge found no program in an upload, or may have left out the one that was meant.
fn is_in_doubt(student: &Student, exercise: usize, mark: &ExerciseMark) -> bool {
    let skipped = student.skipped_uploads.iter();
    let mut skipped = skipped.filter(|upload| upload.exercise.is_none_or(|own| own == exercise));
    let Some(counted) = mark.attempt.map(|at| &student.attempts[at]) else {
        return skipped.next().is_some();
    };
    match mark.result.verdict {
        Verdict::Accepted | Verdict::JudgeError => false,
        Verdict::Missing => true,
        Verdict::CompileError => skipped.next().is_some(),
        _ => skipped.any(|upload| {
            let times = upload.time.zip(counted.time);
            upload.label != counted.label && times.is_none_or(|(its, ours)| its >= ours)
        }),
    }
}

fn round(value: f64, rounding: Option<Rounding>) -> f64 {
    let Some(Rounding { step, mode }) = rounding else {
        return value;
    };
    // 17.999999999 is 18, and must not be rounded down to 17.
    let steps = (value / step * 1e6).round() / 1e6;
    let whole = match mode {
        RoundingMode::Nearest => steps.round(),
        RoundingMode::Up => steps.ceil(),
        RoundingMode::Down => steps.floor(),
    };
    score::sum([whole * step])
}

#[cfg(test)]
pub mod tests;
