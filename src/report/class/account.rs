//! The arithmetic behind a mark, a step a line, for the pages and for `judge explain`.

use super::words::{Words, points};
use crate::grading::{Mark, Standing, one_line, ratio};
use crate::model::{Message, RoundingMode, Scoring, msg};
use crate::text;
use std::collections::HashMap;

pub struct Step {
    pub label: String,
    pub value: String,
}

fn step(words: &Words, label: Message, value: String) -> Step {
    Step {
        label: words.say(&label),
        value,
    }
}

pub fn out_of(value: Option<f64>, most: f64) -> String {
    format!("{} / {}", points(value), text::points(most))
}

/// Each upload for an exercise, and what became of it.
pub fn attempts(mark: &Mark, part: usize, words: &Words) -> Vec<String> {
    let handins = mark.student.handins.iter().enumerate();
    let own = handins.filter(|(_, handin)| handin.work.part == part);
    own.map(|(at, handin)| {
        let time = handin
            .time
            .map(|time| format!(", {}", words.scheme.show_time(time)));
        let upload = format!("{}{}", handin.label, time.unwrap_or_default());
        words.say(&match handin.standing {
            Standing::Vanished { .. } => msg!("attempt-vanished", upload = upload),
            _ if mark.parts[part].handin == Some(at) => msg!("attempt-counts", upload = upload),
            Standing::Candidate { .. } => msg!("attempt-not-better", upload = upload),
            Standing::Replaced => msg!("attempt-replaced", upload = upload),
            Standing::TooLate => msg!("attempt-too-late", upload = upload),
        })
    })
    .collect()
}

pub fn deadline(mark: &Mark, words: &Words) -> Option<String> {
    let time = words
        .scheme
        .show_time(mark.student.deadline.or(words.scheme.deadline)?);
    Some(words.say(&match mark.student.deadline {
        Some(_) => msg!("account-own-deadline", time = time),
        None => msg!("account-deadline", time = time),
    }))
}

/// From the cases to an exercise's points.
pub fn of_part(mark: &Mark, at: usize, words: &Words) -> Vec<Step> {
    let (own, part) = (&mark.parts[at], &words.scheme.parts[at]);
    let mut steps = Vec::new();
    let mut tallies: HashMap<_, (usize, usize)> = HashMap::new();
    for case in &own.result.cases {
        let (passed, count) = tallies.entry(&case.group).or_default();
        *passed += usize::from(case.judgement.passed());
        *count += 1;
    }
    for group in &own.result.groups {
        let (passed, count) = tallies.get(&group.name).copied().unwrap_or_default();
        let label = match (&group.name, group.scoring) {
            (None, _) => msg!("account-cases", passed = passed, count = count),
            (Some(name), Scoring::Each) => {
                msg!("account-group", name = name, passed = passed, count = count)
            }
            (Some(name), Scoring::All) => msg!(
                "account-group-all",
                name = name,
                passed = passed,
                count = count
            ),
        };
        steps.push(step(words, label, out_of(group.score, group.max_score)));
    }
    if own.result.warning_penalty > 0.0 {
        let lost = text::points(own.result.warning_penalty);
        steps.push(step(
            words,
            msg!("account-warnings", points = lost),
            String::new(),
        ));
    }
    for (criterion, entry) in part.rubric.iter().zip(&own.rubric) {
        let name = criterion
            .description
            .as_ref()
            .map_or(criterion.name.as_str(), |text| words.locale.pick(text));
        let label = match entry {
            Some(entry) if !entry.reason.is_empty() => msg!(
                "account-rubric-noted",
                name = name,
                reason = one_line(&entry.reason)
            ),
            None if own.awaits_rubric() => msg!("account-rubric-unscored", name = name),
            _ => msg!("account-rubric", name = name),
        };
        steps.push(step(
            words,
            label,
            out_of(entry.as_ref().map(|entry| entry.points), criterion.points),
        ));
    }
    if own.penalty > 0.0 && own.set_by_hand.is_none() {
        let label = msg!(
            "account-late",
            penalty = text::points(own.penalty * 100.0),
            earned = points(own.earned())
        );
        steps.push(step(
            words,
            label,
            format!(
                "−{}",
                points(own.earned().map(|earned| earned * own.penalty))
            ),
        ));
    }
    if let Some(entry) = &own.set_by_hand {
        let label = msg!("account-override", reason = one_line(&entry.reason));
        steps.push(step(
            words,
            label,
            out_of(Some(entry.points), part.out_of()),
        ));
    }
    steps
}

/// From the exercises' points to the total.
pub fn of_total(mark: &Mark, words: &Words) -> Vec<Step> {
    let scheme = words.scheme;
    let mut steps = Vec::new();
    for (own, part) in mark.parts.iter().zip(&scheme.parts) {
        let worth = ratio(part.weight, scheme.weights()) * scheme.out_of();
        let label = msg!(
            "account-share",
            title = words.title(part),
            points = out_of(own.points, part.out_of()),
            worth = text::points(worth)
        );
        steps.push(step(
            words,
            label,
            points(
                own.points
                    .map(|points| ratio(points, part.out_of()) * worth),
            ),
        ));
    }
    if let Some(rounding) = scheme
        .rounding
        .filter(|_| mark.set_by_hand.is_none() && mark.exact != mark.total)
    {
        let exact = mark.exact.map_or(0.0, |exact| (exact * 1e4).round() / 1e4);
        let label = match rounding.mode {
            RoundingMode::Nearest => msg!("account-rounded", exact = exact, step = rounding.step),
            RoundingMode::Up => msg!("account-rounded-up", exact = exact, step = rounding.step),
            RoundingMode::Down => msg!("account-rounded-down", exact = exact, step = rounding.step),
        };
        steps.push(step(words, label, points(mark.total)));
    }
    if let Some(entry) = &mark.set_by_hand {
        steps.push(step(
            words,
            msg!("account-override", reason = one_line(&entry.reason)),
            points(mark.total),
        ));
    }
    steps.push(step(
        words,
        msg!("account-total"),
        out_of(mark.total, scheme.out_of()),
    ));
    steps
}

/// Why the total is not final, if it is not.
pub fn caveat(mark: &Mark, words: &Words) -> Option<String> {
    if mark.has_fault() {
        Some(words.of("account-no-mark"))
    } else if mark.is_held() {
        Some(words.of("class-held-note"))
    } else {
        mark.awaits_rubric()
            .then(|| words.of("account-provisional"))
    }
}
