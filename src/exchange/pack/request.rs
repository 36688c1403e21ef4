//! What to pack, and what was packed.

use crate::course::{Course, Exercise};
use crate::i18n::Locale;
use std::path::Path;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Audience {
    /// Statements and visible cases
    Students,
    /// An autograder zip, with all cases and the judge
    Gradescope,
}

impl Audience {
    /// Marks a zip, so that one with the hidden cases never takes the place of a handout.
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Students => "Packed by judge for students",
            Self::Gradescope => "Packed by judge for Gradescope",
        }
    }
}

pub struct PackRequest<'a> {
    pub course: &'a Course,
    pub exercises: Vec<Arc<Exercise>>,
    pub assignment: Option<&'a str>,
    pub audience: Audience,
    /// The Linux build of the judge to put inside.
    pub judge: Option<&'a Path>,
    pub out: &'a Path,
    /// The language of the students' README.
    pub locale: &'a Locale,
}

#[derive(Default)]
pub struct Packed {
    pub exercises: Vec<PackedExercise>,
    /// What the autograder gives at most.
    pub points: Option<f64>,
    pub notes: Vec<String>,
}

#[derive(serde::Serialize)]
pub struct PackedExercise {
    pub name: String,
    pub cases: usize,
}
