//! The `[assignment.NAME]` tables of course.toml.

use super::keys::AssignmentKeys;
use super::mistakes::Mistakes;
use super::unknown_name::unknown;
use crate::model::{Assignment, LatePolicy};

pub fn resolve(
    name: &str,
    keys: AssignmentKeys,
    known: &[String],
    mistakes: &mut Mistakes,
) -> Assignment {
    if keys.exercises.is_empty() {
        mistakes.add(
            &["assignment", name, "exercises"],
            "an assignment needs exercises and their weights, as in exercises = { sum = 1 }",
        );
    }
    let mut exercises = Vec::new();
    for (exercise, weight) in keys.exercises {
        let place = ["assignment", name, "exercises", &exercise];
        match weight
            .as_f64()
            .filter(|weight| *weight > 0.0 && *weight <= 1e9)
        {
            _ if !known.contains(&exercise) => {
                mistakes.add(&place, unknown("exercise", &exercise, known))
            }
            None => mistakes.add(&place, "a weight must be a number above 0"),
            Some(weight) => exercises.push((exercise.clone(), weight)),
        }
    }
    let deadline = keys.deadline.as_ref().and_then(moment);
    if keys.deadline.is_some() && deadline.is_none() {
        mistakes.add(
            &["assignment", name, "deadline"],
            "a deadline needs a date, a time and an offset, as in 2026-11-19T23:59:00+01:00",
        );
    }
    let late = keys.late.map(|late| LatePolicy {
        penalty: late.penalty.0,
        per: late.per.map(|time| time.0),
        until: late.until.map(|time| time.0),
    });
    Assignment {
        exercises,
        deadline,
        late,
        attempt: keys.attempt,
    }
}

fn moment(value: &toml::Value) -> Option<jiff::ZonedDateTime> {
    let written = match value {
        toml::Value::String(text) => text.parse().ok()?,
        other => *other.as_datetime()?,
    };
    let minutes = match written.offset? {
        toml::value::Offset::Z => 0,
        toml::value::Offset::Custom { minutes } => i32::from(minutes),
    };
    let zone = jiff::tz::Offset::from_seconds(60 * minutes)
        .ok()?
        .to_time_zone();
    Some(jiff::ZonedDateTime::new(
        written.to_string().parse().ok()?,
        zone,
    ))
}
