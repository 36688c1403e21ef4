//! The course.toml of a pack.

use super::libraries;
use super::request::PackedExercise;
use crate::course::Course;
use crate::exchange::{Result, toml_text};
use std::collections::HashSet;
use toml::Table;

/// course.toml without its comments, and with only the assignments that the pack has in full.
pub fn course_keys(
    course: &Course,
    packed: &[PackedExercise],
    only: Option<&str>,
) -> Result<Table> {
    let mut keys = toml_text::read(&course.root.join("cases/course.toml"))?;
    libraries::make_portable(&mut keys);
    let with_cases = packed.iter().filter(|exercise| exercise.cases > 0);
    let with_cases: HashSet<&String> = with_cases.map(|exercise| &exercise.name).collect();
    let is_whole = |name: &str| {
        let assignment = course.assignments.get(name).into_iter();
        let mut exercises = assignment.flat_map(|assignment| &assignment.exercises);
        exercises.all(|(exercise, _)| with_cases.contains(exercise))
    };
    if let Some(toml::Value::Table(assignments)) = keys.get_mut("assignment") {
        assignments.retain(|name, _| only.is_none_or(|only| only == name) && is_whole(name));
    }
    keys.retain(|name, value| {
        name != "assignment"
            || value
                .as_table()
                .is_some_and(|assignments| !assignments.is_empty())
    });
    Ok(keys)
}
