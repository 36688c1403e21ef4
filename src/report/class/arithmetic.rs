//! The arithmetic behind a mark, a step a line, for the pages and for `judge explain`.

use super::wording::{Wording, points};
use crate::grading::{AttemptStatus, Mark, StudentAttempt};
use crate::model::{Message, RoundingMode, Scoring, msg};
use crate::names::one_line;
use crate::text;
use jiff::Timestamp;
use std::collections::HashMap;
use std::time::Duration;

/// Of a comment's text in a sum. The page has all of it beside the source.
const COMMENT_COLUMNS: usize = 70;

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

/// With its sign, as a line of a sum.
pub fn signed(value: Option<f64>) -> String {
    match value {
        Some(value) if value < 0.0 => format!("−{}", text::points(-value)),
        Some(value) => format!("+{}", text::points(value)),
        None => points(None),
    }
}

/// As a page shows it.
fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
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
            AttemptStatus::TooLate => msg!(
                "attempt-too-late",
                upload = upload,
                when = how_late(mark, Some(attempt), words)
            ),
        })
    })
    .collect()
}

fn deadline_of(mark: &Mark, words: &Wording) -> Option<Timestamp> {
    mark.student.deadline.or(words.scheme.deadline)
}

fn how_late(mark: &Mark, attempt: Option<&StudentAttempt>, words: &Wording) -> String {
    match attempt.and_then(|it| it.time).zip(deadline_of(mark, words)) {
        Some((time, deadline)) => {
            let span = span(time.duration_since(deadline).unsigned_abs(), words);
            words.say(&msg!("account-late-by", span = span))
        }
        None => words.of("account-marked-late"),
    }
}

/// `2 days 3 hours`. A minute that has begun counts, so that nobody is late by nothing.
fn span(duration: Duration, words: &Wording) -> String {
    let minutes = duration.as_secs().div_ceil(60).max(1) as usize;
    let parts = [
        ("span-days", minutes / (24 * 60)),
        ("span-hours", minutes / 60 % 24),
        ("span-minutes", minutes % 60),
    ];
    let said = parts.into_iter().filter(|(_, count)| *count > 0);
    Vec::from_iter(said.map(|(id, count)| words.counting(id, count))).join(" ")
}

/// With the rule for late work, for those who were late.
pub fn deadline(mark: &Mark, words: &Wording) -> Option<String> {
    let time = words.scheme.show_time(deadline_of(mark, words)?);
    let mut said = vec![match mark.student.deadline {
        Some(_) => msg!("account-own-deadline", time = time),
        None => msg!("account-deadline", time = time),
    }];
    let cost_points = |it: &StudentAttempt| {
        let is_late = it.is_too_late() || it.status.penalty() > Some(0.0);
        is_late && mark.exercises[it.exercise()].set_by_hand.is_none()
    };
    if mark.set_by_hand.is_none() && mark.student.attempts.iter().any(cost_points) {
        said.extend(late_rule(words));
    }
    said.extend(
        mark.student
            .waivers
            .iter()
            .map(|waiver| match waiver.exercise {
                Some(at) => msg!(
                    "account-waived-for",
                    title = words.title(&words.scheme.exercises[at])
                ),
                None => msg!("account-waived"),
            }),
    );
    Some(Vec::from_iter(said.iter().map(|it| words.say(it))).join(". "))
}

fn late_rule(words: &Wording) -> Vec<Message> {
    let Some(rule) = words.scheme.late else {
        return vec![msg!("account-rule-never")];
    };
    let penalty = text::points(rule.penalty * 100.0);
    let cost = match rule.per {
        Some(per) => msg!(
            "account-rule-per",
            penalty = penalty,
            span = span(per, words)
        ),
        None => msg!("account-rule-once", penalty = penalty),
    };
    let until = rule
        .until
        .map(|until| msg!("account-rule-until", span = span(until, words)));
    [cost].into_iter().chain(until).collect()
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
    if let Some(mend) = own.counting_mend() {
        let mended = mend.result.as_ref().and_then(|result| result.score);
        let gain = mended.zip(own.result.score).map(|(new, old)| new - old);
        let earned = out_of(mended, own.result.max_score);
        add(msg!("account-mend", points = earned), signed(gain));
        let label = msg!("account-mend-deduction", reason = one_line(&mend.reason));
        add(label, signed(Some(0.0 - mend.deduction)));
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
    for comment in own.comments.iter().filter(|it| it.points != 0.0) {
        let text = text::clip(one_line(&comment.text), COMMENT_COLUMNS);
        let label = match &comment.place {
            Some(at) => msg!(
                "account-comment-at",
                place = words.place(&at.file, at.line),
                text = text
            ),
            None => msg!("account-comment", text = text),
        };
        add(label, signed(Some(comment.points)));
    }
    let bound = own.earned().zip(own.unbounded());
    if let Some((kept, sum)) = bound.filter(|(kept, sum)| kept != sum && own.set_by_hand.is_none())
    {
        let label = msg!("account-bounded", most = text::points(exercise.out_of()));
        add(label, signed(Some(kept - sum)));
    }
    if let Some(set) = &own.set_by_hand {
        let label = msg!("account-override", reason = one_line(&set.reason));
        add(label, out_of(Some(set.points), exercise.out_of()));
    } else if own.penalty > 0.0 {
        let (percent, earned) = (text::points(own.penalty * 100.0), points(own.earned()));
        let when = how_late(mark, mark.counted_attempt(at), words);
        let label = msg!(
            "account-late",
            when = when,
            penalty = percent,
            earned = earned
        );
        add(label, signed(own.lost_to_lateness().map(|lost| -lost)));
    }
    steps
}

/// From the exercises' points to the total.
pub fn of_total(mark: &Mark, words: &Wording) -> Vec<Step> {
    let (scheme, mut steps) = (words.scheme, Vec::new());
    let mut add = |label, value| steps.push(step(words, label, value));
    let mut shown_sum = 0.0;
    for (at, (own, exercise)) in mark.exercises.iter().zip(&scheme.exercises).enumerate() {
        let (title, most) = (words.title(exercise), exercise.out_of());
        let is_late = own.set_by_hand.is_none() && own.penalty > 0.0;
        let lost = own.lost_to_lateness().filter(|_| is_late);
        let earned = own.points.map(|kept| kept + lost.unwrap_or(0.0));
        let (points_of, worth) = (
            out_of(earned, most),
            text::points(scheme.weighted(at, most)),
        );
        let label = match worth == text::points(most) {
            true => msg!("account-share", title = title, points = points_of),
            false => msg!(
                "account-scaled-share",
                title = title,
                points = points_of,
                worth = worth
            ),
        };
        let on_scale = |own: f64| hundredths(scheme.weighted(at, own));
        add(label, points(earned.map(on_scale)));
        shown_sum += earned.map_or(0.0, on_scale);
        if let Some(lost) = lost.map(on_scale) {
            let when = how_late(mark, mark.counted_attempt(at), words);
            let percent = text::points(own.penalty * 100.0);
            let label = msg!(
                "account-late-share",
                title = title,
                when = when,
                penalty = percent
            );
            add(label, signed(Some(-lost)));
            shown_sum -= lost;
        }
    }
    let unseen = mark
        .exact
        .map(|exact| hundredths(hundredths(exact) - shown_sum));
    if unseen.is_some_and(|unseen| unseen != 0.0) {
        add(msg!("account-hundredths"), signed(unseen));
    }
    if let Some(set) = &mark.set_by_hand {
        let label = msg!("account-override", reason = one_line(&set.reason));
        add(label, points(mark.total));
    } else if let Some(rounding) = scheme.rounding.filter(|_| mark.exact != mark.total) {
        let exact = mark.exact.unwrap_or(0.0);
        // On an edge between two results, hundredths would seem to call for the other one.
        let half_steps = hundredths(exact) / (rounding.step / 2.0);
        let exact = match (half_steps - half_steps.round()).abs() < 1e-6 {
            true => (exact * 1e4).round() / 1e4,
            false => hundredths(exact),
        };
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
