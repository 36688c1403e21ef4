//! The arithmetic behind a mark, a step a line, for the pages and for `judge explain`.

use super::wording::{Wording, points};
use crate::grading::{AttemptStatus, Mark};
use crate::model::{Message, RoundingMode, Scoring, msg};
use crate::names::one_line;
use crate::text;
use std::collections::HashMap;

pub struct Step {
    pub label: String,
    pub value: String,
}

fn step(words: &Wording, label: Message, value: String) -> Step {
    let label = words.say(&label);
    Step { label, value }
}

pub fn out_of(value: Option<f64>, most: f64) -> String {
    format!("{} / {}", points(value), text::points(most))
}

/// Each upload for an exercise, and what became of it.
pub fn attempts(mark: &Mark, exercise: usize, words: &Wording) -> Vec<String> {
    let attempts = mark.student.attempts.iter().enumerate();
    let own = attempts.filter(|(_, attempt)| attempt.exercise() == exercise);
    own.map(|(at, attempt)| {
        let time = attempt
            .time
            .map(|time| format!(", {}", words.scheme.show_time(time)));
        let upload = format!("{}{}", attempt.label, time.unwrap_or_default());
        words.say(&match attempt.status {
            AttemptStatus::Vanished { .. } => msg!("attempt-vanished", upload = upload),
            _ if mark.exercises[exercise].attempt == Some(at) => {
                msg!("attempt-counts", upload = upload)
            }
            AttemptStatus::Candidate { .. } => msg!("attempt-not-better", upload = upload),
            AttemptStatus::Replaced => msg!("attempt-replaced", upload = upload),
            AttemptStatus::TooLate => msg!("attempt-too-late", upload = upload),
        })
    })
    .collect()
}

pub fn deadline(mark: &Mark, words: &Wording) -> Option<String> {
    let time = words
        .scheme
        .show_time(mark.student.deadline.or(words.scheme.deadline)?);
    Some(words.say(&match mark.student.deadline {
        Some(_) => msg!("account-own-deadline", time = time),
        None => msg!("account-deadline", time = time),
    }))
}

/// From the cases to an exercise's points.
pub fn of_exercise(mark: &Mark, at: usize, words: &Wording) -> Vec<Step> {
    let (own, exercise) = (&mark.exercises[at], &words.scheme.exercises[at]);
    let mut steps = Vec::new();
    let mut add = |label, value| steps.push(step(words, label, value));
    let mut passes: HashMap<_, Vec<bool>> = HashMap::new();
    for case in &own.result.cases {
        let group = passes.entry(&case.group).or_default();
        group.push(case.judgement.passed());
    }
    for group in &own.result.groups {
        let cases = passes.remove(&group.name).unwrap_or_default();
        let (passed, n) = (cases.iter().filter(|it| **it).count(), cases.len());
        let label = match (&group.name, group.scoring) {
            (None, _) => msg!("account-cases", passed = passed, count = n),
            (Some(name), Scoring::Each) => {
                msg!("account-group", name = name, passed = passed, count = n)
            }
            (Some(name), Scoring::All) => {
                msg!("account-group-all", name = name, passed = passed, count = n)
            }
        };
        add(label, out_of(group.score, group.max_score));
    }
    if own.result.warning_penalty > 0.0 {
        let lost = text::points(own.result.warning_penalty);
        add(msg!("account-warnings", points = lost), String::new());
    }
    for (criterion, scored) in exercise.rubric.iter().zip(&own.rubric) {
        let description = criterion.description.as_ref();
        let name = description.map_or(&*criterion.name, |text| words.locale.pick(text));
        let label = match scored.as_ref().map(|scored| one_line(&scored.reason)) {
            Some(why) if !why.is_empty() => msg!("account-rubric-noted", name = name, reason = why),
            None if own.awaits_rubric() => msg!("account-rubric-unscored", name = name),
            _ => msg!("account-rubric", name = name),
        };
        let given = scored.as_ref().map(|scored| scored.points);
        add(label, out_of(given, criterion.points));
    }
    if let Some(set) = &own.set_by_hand {
        let label = msg!("account-override", reason = one_line(&set.reason));
        add(label, out_of(Some(set.points), exercise.out_of()));
    } else if own.penalty > 0.0 {
        let (percent, earned) = (text::points(own.penalty * 100.0), points(own.earned()));
        let label = msg!("account-late", penalty = percent, earned = earned);
        add(label, format!("−{}", points(own.lost_to_lateness())));
    }
    steps
}

/// From the exercises' points to the total.
pub fn of_total(mark: &Mark, words: &Wording) -> Vec<Step> {
    let (scheme, mut steps) = (words.scheme, Vec::new());
    let mut add = |label, value| steps.push(step(words, label, value));
    for (at, (own, exercise)) in mark.exercises.iter().zip(&scheme.exercises).enumerate() {
        let label = msg!(
            "account-share",
            title = words.title(exercise),
            points = out_of(own.points, exercise.out_of()),
            worth = text::points(scheme.weighted(at, exercise.out_of()))
        );
        add(
            label,
            points(own.points.map(|own| scheme.weighted(at, own))),
        );
    }
    if let Some(set) = &mark.set_by_hand {
        let label = msg!("account-override", reason = one_line(&set.reason));
        add(label, points(mark.total));
    } else if let Some(rounding) = scheme.rounding.filter(|_| mark.exact != mark.total) {
        let exact = mark.exact.map_or(0.0, |exact| (exact * 1e4).round() / 1e4);
        let label = match rounding.mode {
            RoundingMode::Nearest => msg!("account-rounded", exact = exact, step = rounding.step),
            RoundingMode::Up => msg!("account-rounded-up", exact = exact, step = rounding.step),
            RoundingMode::Down => msg!("account-rounded-down", exact = exact, step = rounding.step),
        };
        add(label, points(mark.total));
    }
    add(msg!("account-total"), out_of(mark.total, scheme.out_of()));
    steps
}

/// Why the total is not final, if it is not.
pub fn caveat(mark: &Mark, words: &Wording) -> Option<String> {
    if mark.has_fault() {
        Some(words.of("account-no-mark"))
    } else if mark.is_held() {
        Some(words.of("class-held-note"))
    } else {
        mark.awaits_rubric()
            .then(|| words.of("account-provisional"))
    }
}
