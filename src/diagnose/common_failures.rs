//! Failures that several programs of a class share byte for byte, and that need no bad memory.
//!
//! The checked build costs about as much as judging two programs. What unset or foreign memory makes a
//! program print is rarely just what others print without it.

use super::memory::FOUND_BY_CHECKS;
use crate::digest::Digest;
use crate::engine::{Judged, Observed};
use crate::model::Verdict;
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

const PROGRAMS_THAT_CLEAR: usize = 3;

/// All of a submission's failed cases, with what it wrote in each.
#[derive(PartialEq, Eq, Hash)]
pub struct FailureId(String);

impl FailureId {
    /// Only for wrong answers: crashes look alike whatever their cause.
    pub fn of(judged: &Judged<'_>) -> Option<Self> {
        let mut digest = Digest::default();
        digest.add(&judged.candidate.exercise.name);
        for failed in judged.outcomes.iter().filter(|it| !it.passed()) {
            let (Observed::Run(run), Verdict::WrongAnswer) =
                (&failed.observed, failed.judgements[0].verdict)
            else {
                return None;
            };
            let outcome = &run.outcome;
            digest.add(&failed.name).add_value(&outcome.ending);
            digest.add(&outcome.stdout).add_files(&outcome.files);
        }
        Some(Self(digest.finish()))
    }
}

#[derive(Default)]
pub struct CommonFailures(Mutex<HashMap<FailureId, Seen>>);

enum Seen {
    /// In so many programs.
    WithoutMisuse(usize),
    WithMisuse,
}

impl CommonFailures {
    pub(super) fn is_cleared(&self, failure: &FailureId) -> bool {
        matches!(
            self.seen().get(failure),
            Some(Seen::WithoutMisuse(PROGRAMS_THAT_CLEAR..))
        )
    }

    pub(super) fn record(&self, failure: FailureId, diagnosed: &Judged<'_>) {
        let judgements = diagnosed.outcomes.iter().flat_map(|it| &it.judgements);
        let mut diagnoses = judgements.filter_map(|it| it.diagnosis.as_ref());
        let has_misuse = diagnoses.any(|it| FOUND_BY_CHECKS.contains(&it.kind));
        match self.seen().entry(failure).or_insert(Seen::WithoutMisuse(0)) {
            seen if has_misuse => *seen = Seen::WithMisuse,
            Seen::WithoutMisuse(programs) => *programs += 1,
            Seen::WithMisuse => {}
        }
    }

    fn seen(&self) -> MutexGuard<'_, HashMap<FailureId, Seen>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
