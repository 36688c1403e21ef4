//! The few cases on which edits are sifted, and how far a run is from passing one.

use super::subject::Subject;
use crate::engine::{VersionResult, visible_answer};
use crate::model::Content;
use std::sync::Arc;

/// Of the part in which two outputs differ, this many bytes are compared.
const MOST_COMPARED: usize = 200;
/// Of a run that fails, where nothing says how narrowly.
const WRONG: f64 = 1.0;
const CRASHED: f64 = 1.3;

/// What one process is judged on.
pub struct Probe {
    /// Positions in the exercise's cases: one, or unit tests that run together.
    pub cases: Vec<usize>,
    /// Nothing unless a student may see it.
    pub answer: Option<Vec<u8>>,
}

impl Probe {
    pub fn new(subject: &Subject<'_>, cases: Vec<usize>) -> Self {
        Self {
            answer: visible_answer(subject.engine, subject.exercise, subject.case(cases[0])),
            cases,
        }
    }

    /// 0 for a run that passes, and more the further it is from that.
    pub fn distance(&self, result: &VersionResult) -> f64 {
        let share = match &self.answer {
            _ if result.passed == self.cases.len() => return 0.0,
            _ if self.cases.len() > 1 => 1.0 - result.passed as f64 / self.cases.len() as f64,
            _ if !result.has_ended_well => return CRASHED,
            None => return WRONG,
            // A slip in spacing must not hide that the values have come right, or the reverse.
            Some(answer) => {
                let dense = |text: &[u8]| {
                    Vec::from_iter(text.iter().copied().filter(|it| !it.is_ascii_whitespace()))
                };
                let both = unlikeness(answer, &result.stdout)
                    + unlikeness(&dense(answer), &dense(&result.stdout));
                (both / 2.0).sqrt()
            }
        };
        WRONG * (0.2 + 0.8 * share)
    }
}

/// From 0 to 1.
fn unlikeness(one: &[u8], other: &[u8]) -> f64 {
    let longest = one.len().max(other.len()).max(1);
    let start = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let (one, other) = (&one[start..], &other[start..]);
    let end = one
        .iter()
        .rev()
        .zip(other.iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let differing = one.len().max(other.len()) - end;
    let [one, other] = [one, other].map(|it| it[..MOST_COMPARED.min(it.len() - end)].to_vec());
    let share =
        strsim::generic_levenshtein(&one, &other) as f64 / one.len().max(other.len()).max(1) as f64;
    share * differing as f64 / longest as f64
}

/// Some that fail and some that pass, the visible and the small first.
pub fn choose(subject: &Subject<'_>) -> Vec<Probe> {
    // Java and Python take long to start.
    let most = if subject.syntax.is_c_family() { 8 } else { 3 };
    let size = |at: usize| match &subject.case(at).stdin {
        Content::Text(text) => text.len() as u64,
        Content::File(path) => path.metadata().map_or(0, |it| it.len()),
    };
    let mut probes = Vec::new();
    for has_failed in [true, false] {
        let mut cases = Vec::from_iter(
            (0..subject.exercise.cases.len()).filter(|&at| subject.has_failed(at) == has_failed),
        );
        cases
            .sort_by_cached_key(|&at| (subject.case(at).settings.hidden, size(at).max(1).ilog(64)));
        let (mut tests, others): (Vec<_>, Vec<_>) = cases
            .into_iter()
            .partition(|&at| subject.case(at).is_test());
        let alone = tests.drain(..if has_failed { tests.len().min(2) } else { 0 });
        probes.extend(
            alone
                .chain(others.into_iter().take(most))
                .map(|at| Probe::new(subject, vec![at])),
        );
        if let Some(&first) = tests.first() {
            let build = |at: usize| &subject.case(at).settings.build;
            tests.retain(|&at| Arc::ptr_eq(build(at), build(first)) || build(at) == build(first));
            probes.push(Probe::new(subject, tests));
        }
    }
    probes
}
