//! What a hunt set out to do, and what it found.

use super::source::Drawn;
use crate::course::Case;
use crate::model::{BuildNotes, Judgement};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, Clone, Copy)]
pub enum Plan {
    Random {
        seed: u64,
        time: Duration,
    },
    /// Every game of a built-in oracle, in order.
    Exhaustive,
}

#[derive(Debug)]
pub struct Report {
    pub plan: Plan,
    pub build: BuildNotes,
    /// How many different inputs the submission ran on.
    pub tried: usize,
    pub outcome: Outcome,
}

#[derive(Debug)]
pub enum Outcome {
    /// The submission does not build.
    Blocked(Judgement),
    Found(Counterexample),
    /// The readings under which no input failed, where the exercise has several.
    Nothing {
        readings: Vec<String>,
    },
    /// How many games took each number of guesses.
    AllGames(BTreeMap<u64, u64>),
}

#[derive(Debug)]
pub struct Counterexample {
    pub drawn: Drawn,
    /// The case as each reading has it.
    pub cases: Vec<Case>,
    pub reading: usize,
    pub judgement: Judgement,
    /// False if the time ran out first.
    pub fully_shrunk: bool,
}

impl Counterexample {
    pub fn case(&self) -> &Case {
        &self.cases[self.reading]
    }
}
