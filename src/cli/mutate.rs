//! `judge verify --mutate`

use super::{Context, Outcome};
use crate::course::{Course, Exercise};
use crate::engine::Engine;
use std::sync::Arc;

pub fn run(
    _course: &Course,
    _exercises: &[Arc<Exercise>],
    _engine: &Engine,
    _context: &Context,
) -> Outcome {
    Err("this version has no `--mutate`".into())
}
