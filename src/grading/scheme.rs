//! The rules that mark a class, copied from the course so that the store stands without it.

use super::error::{GradingError, Result};
use crate::course::{Course, Exercise};
use crate::digest::Digest;
use crate::engine::{self, Engine};
use crate::model::{
    Assignment, Attempt, BuildNotes, Disclosure, Findings, Judgement, LatePolicy, Localized,
    Rounding, SubmissionResult, Verdict, msg,
};
use crate::score::{self, Weighted};
use crate::submission::is_header;
use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scheme {
    pub title: Option<Localized>,
    pub assignment: Option<String>,
    #[serde(rename = "parts")]
    pub exercises: Vec<SchemeExercise>,
    pub scale: Option<f64>,
    pub rounding: Option<Rounding>,
    pub deadline: Option<Timestamp>,
    /// The deadline's offset from UTC, in seconds. Times that name none are taken to have it.
    pub offset: i32,
    pub late: Option<LatePolicy>,
    /// Whether students are shown their hidden cases.
    pub reveal: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SchemeExercise {
    #[serde(rename = "exercise")]
    pub name: String,
    pub title: Option<Localized>,
    pub weight: f64,
    #[serde(rename = "attempt")]
    pub attempt_that_counts: Attempt,
    pub rubric: Vec<Criterion>,
    /// The result of handing in nothing. It also lists the cases and their points.
    #[serde(rename = "absent")]
    pub empty_result: SubmissionResult,
    /// A digest of all that decides the cases' judgements.
    pub cases_digest: String,
    /// Which of an upload's files are code, besides headers.
    #[serde(default)]
    pub code_endings: BTreeSet<String>,
    /// How much of a fix that was found its student is shown.
    #[serde(default)]
    pub locate: Disclosure,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Criterion {
    pub name: String,
    pub points: f64,
    pub description: Option<Localized>,
}

/// Files to be judged. Students who hand in the same ones share one id.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SubmissionId {
    /// A place in the scheme, as every `exercise: usize` of this module is.
    #[serde(rename = "part")]
    pub exercise: usize,
    pub digest: String,
}

impl SubmissionId {
    /// Its key in the store.
    pub fn key(&self, exercise_name: &str) -> String {
        format!("{exercise_name}/{}", self.digest)
    }
}

/// A case's key changes whenever its judgement could.
pub struct ExerciseWithKeys {
    pub exercise: Arc<Exercise>,
    pub keys: Vec<String>,
}

impl ExerciseWithKeys {
    pub fn new(exercise: &Arc<Exercise>, engine: &Engine) -> Self {
        let (exercise, keys) = (Arc::clone(exercise), engine::case_keys(engine, exercise));
        Self { exercise, keys }
    }
}

impl Scheme {
    pub fn new(
        course: &Course,
        assignment: Option<(&str, &Assignment)>,
        exercises: &[ExerciseWithKeys],
        engine: &Engine,
        reveal: bool,
    ) -> Result<Self> {
        let (name, rules) = assignment.unzip();
        let exercises = exercises
            .iter()
            .map(|one| SchemeExercise::new(one, rules, engine));
        let deadline = rules.and_then(|rules| rules.deadline.as_ref());
        Ok(Self {
            title: course.title.clone(),
            assignment: name.map(str::to_owned),
            exercises: exercises.collect::<Result<_>>()?,
            scale: course.scale,
            rounding: course.rounding,
            deadline: deadline.map(|time| time.timestamp()),
            offset: deadline.map_or(0, |time| time.offset().seconds()),
            late: rules.and_then(|rules| rules.late),
            reveal,
        })
    }

    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.exercises.iter().position(|own| own.name == name)
    }

    pub fn key(&self, id: &SubmissionId) -> String {
        id.key(&self.exercises[id.exercise].name)
    }

    /// The highest total.
    pub fn out_of(&self) -> f64 {
        let weights = self.exercises.iter().map(|own| own.weight);
        self.scale.unwrap_or_else(|| weights.sum())
    }

    /// What these points in an exercise add to the total.
    pub fn weighted(&self, exercise: usize, points: f64) -> f64 {
        let weights = self.exercises.iter().map(|own| Weighted {
            weight: own.weight,
            out_of: own.out_of(),
        });
        points * score::point_worths(&Vec::from_iter(weights), self.scale)[exercise]
    }

    pub fn zone(&self) -> TimeZone {
        TimeZone::fixed(Offset::from_seconds(self.offset).unwrap_or(Offset::UTC))
    }

    pub fn show_time(&self, time: Timestamp) -> String {
        let local = self.zone().to_datetime(time);
        local.strftime("%Y-%m-%d %H:%M:%S").to_string()
    }
}

impl SchemeExercise {
    pub(super) fn new(
        with_keys: &ExerciseWithKeys,
        rules: Option<&Assignment>,
        engine: &Engine,
    ) -> Result<Self> {
        let exercise = &with_keys.exercise;
        if exercise.name == "total" {
            return Err(GradingError::ExerciseCalledTotal);
        }
        let rubric = exercise.rubric.iter().map(|item| Criterion {
            name: item.name.clone(),
            points: item.points,
            description: item.description.clone(),
        });
        let missing = Judgement::failed(Verdict::Missing, msg!("class-nothing-counts"));
        let names = exercise.cases.iter().map(|case| case.name.clone());
        let nothing = Findings {
            build: BuildNotes::blank(engine.level()),
            cases: names.map(|name| (name, vec![missing.clone()])).collect(),
        };
        let weighted = Weighted::new(
            &exercise.name,
            exercise.max_score(),
            &exercise.rubric,
            rules,
        )?;
        Ok(Self {
            name: exercise.name.clone(),
            title: exercise.title.clone(),
            weight: weighted.weight,
            attempt_that_counts: rules
                .and_then(|all| all.attempt)
                .unwrap_or(exercise.attempt),
            rubric: rubric.collect(),
            empty_result: engine::mark(exercise, "", &nothing),
            cases_digest: Digest::default().add_value(&with_keys.keys).finish(),
            code_endings: code_endings(exercise),
            locate: exercise.locate,
        })
    }

    pub(super) fn is_code(&self, path: &str) -> bool {
        is_code(path, &self.code_endings)
    }

    pub fn out_of(&self) -> f64 {
        let rubric: f64 = self.rubric.iter().map(|item| item.points).sum();
        self.empty_result.max_score + rubric
    }
}

pub fn is_code(path: &str, endings: &BTreeSet<String>) -> bool {
    let ending = path.rsplit_once('.').map(|(_, ending)| ending);
    is_header(path) || ending.is_some_and(|ending| endings.contains(ending))
}

/// The endings of the files that the exercise's languages compile or run.
pub fn code_endings(exercise: &Exercise) -> BTreeSet<String> {
    let recipes = exercise.settings.build.recipes.values();
    BTreeSet::from_iter(recipes.flat_map(|recipe| recipe.extensions.clone()))
}
