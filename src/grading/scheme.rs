//! The rules that mark a class, taken from the course.

use super::error::{Result, refuse};
use super::plan::{Criterion, Part, Scheme};
use crate::course::{Course, Exercise};
use crate::digest::Digest;
use crate::engine::{self, Engine};
use crate::model::{Assignment, BuildNotes, Findings, Judgement, Verdict, msg};
use std::sync::Arc;

/// An exercise, with the key of each of its cases.
pub struct Keyed {
    pub exercise: Arc<Exercise>,
    pub keys: Vec<String>,
}

impl Keyed {
    pub fn new(exercise: Arc<Exercise>, engine: &Engine) -> Self {
        let keys = engine::case_keys(engine, &exercise);
        Self { exercise, keys }
    }
}

/// Without an assignment, an exercise weighs as many points as it has.
pub fn scheme(
    course: &Course,
    assignment: Option<(&str, &Assignment)>,
    exercises: &[Keyed],
    engine: &Engine,
    reveal: bool,
) -> Result<Scheme> {
    if exercises.iter().any(|keyed| keyed.exercise.name == "total") {
        refuse!(
            "an exercise called `total` could not be told from the total in the sheets; rename it"
        );
    }
    let (name, rules) = assignment.unzip();
    let part = |Keyed { exercise, keys }: &Keyed| {
        let rubric = exercise.rubric.iter().map(|item| Criterion {
            name: item.name.clone(),
            points: item.points,
            description: item.description.clone(),
        });
        let mut part = Part {
            exercise: exercise.name.clone(),
            title: exercise.title.clone(),
            weight: 0.0,
            attempt: rules
                .and_then(|rules| rules.attempt)
                .unwrap_or(exercise.attempt),
            rubric: rubric.collect(),
            absent: engine::mark(exercise, "", &nothing(exercise, engine)),
            cases_digest: Digest::default().add_value(keys).finish(),
            code_endings: super::sources::code_endings(exercise),
        };
        let weights = rules.iter().flat_map(|rules| &rules.exercises);
        let weight = weights.clone().find(|(name, _)| *name == exercise.name);
        part.weight = weight.map_or(part.out_of(), |(_, weight)| *weight);
        part
    };
    let deadline = rules.and_then(|rules| rules.deadline.as_ref());
    let scheme = Scheme {
        title: course.title.clone(),
        assignment: name.map(str::to_owned),
        parts: exercises.iter().map(part).collect(),
        scale: course.scale,
        rounding: course.rounding,
        deadline: deadline.map(|time| time.timestamp()),
        offset: deadline.map_or(0, |time| time.offset().seconds()),
        late: rules.and_then(|rules| rules.late),
        reveal,
    };
    match scheme
        .parts
        .iter()
        .find(|part| part.weight > 0.0 && part.out_of() == 0.0)
    {
        Some(part) => refuse!(
            "{} has a weight, but no points to earn it with",
            part.exercise
        ),
        None => Ok(scheme),
    }
}

fn nothing(exercise: &Exercise, engine: &Engine) -> Findings {
    let judgement = Judgement::failed(Verdict::Missing, msg!("class-nothing-counts"));
    let cases = exercise
        .cases
        .iter()
        .map(|case| (case.name.clone(), vec![judgement.clone()]));
    let build = BuildNotes::blank(engine.level());
    Findings {
        build,
        cases: cases.collect(),
    }
}
