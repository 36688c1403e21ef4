//! From results to a student's mark, keeping every step for whoever asks why.

mod flags;
mod holds;

pub use holds::{Unconfirmed, Uploads};

use super::earlier::Earlier;
use super::error::Result;
use super::overrides::{Entries, Entry};
use super::plan::{Hold, HoldCause, Omission, Part, Scheme, Student, Work};
use crate::model::{Rounding, RoundingMode, SubmissionResult, Verdict};
use crate::score;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// With the flags that marking adds.
    pub student: Student,
    /// In the scheme's order.
    pub parts: Vec<PartMark>,
    /// Weighted and scaled, but not yet rounded or overridden.
    pub exact: Option<f64>,
    pub set_by_hand: Option<Entry>,
    /// `None` after a fault of the judge, and while nothing is handed in or due.
    pub total: Option<f64>,
    #[serde(default)]
    pub unconfirmed: Vec<Unconfirmed>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PartMark {
    /// The student's handin that counts.
    pub handin: Option<usize>,
    pub result: SubmissionResult,
    /// In the order of the part's rubric; `None` until it is scored.
    pub rubric: Vec<Option<Entry>>,
    /// The share that lateness costs, from 0 to 1.
    pub penalty: f64,
    pub set_by_hand: Option<Entry>,
    pub points: Option<f64>,
    /// The points may be too few, for what was left out of an upload. See `Mark::is_held` for all.
    pub is_held: bool,
}

impl Mark {
    /// Whether the total still waits for the instructor, and so goes into no gradebook.
    pub fn is_provisional(&self) -> bool {
        self.is_held() || self.awaits_rubric()
    }

    /// Whether a fault of the judge left them without a total.
    pub fn has_fault(&self) -> bool {
        self.total.is_none() && self.parts.iter().any(PartMark::has_fault)
    }

    pub fn is_held(&self) -> bool {
        self.open_holds().next().is_some()
            || (self.set_by_hand.is_none() && self.parts.iter().any(|part| part.is_held))
    }

    /// The holds that no points set by hand have settled.
    fn open_holds(&self) -> impl Iterator<Item = &Hold> {
        self.student.holds.iter().filter(|hold| {
            let mut parts = self.parts.iter().enumerate();
            let is_open = parts.any(|(at, own)| hold.covers(at) && own.set_by_hand.is_none());
            hold.cause == HoldCause::ChangedUpload || (is_open && self.set_by_hand.is_none())
        })
    }

    /// For each exercise the work that counts, or else the last one that was handed in.
    pub fn uploads(&self) -> Uploads {
        let upload = |(at, part): (usize, &PartMark)| {
            let mut works = self.student.handins.iter().map(|handin| &handin.work);
            let work = self
                .work(at)
                .or_else(|| works.rfind(|work| work.part == at));
            (
                part.result.exercise.clone(),
                work.map(|work| work.digest.clone()),
            )
        };
        self.parts.iter().enumerate().map(upload).collect()
    }

    pub fn awaits_rubric(&self) -> bool {
        self.set_by_hand.is_none() && self.parts.iter().any(PartMark::awaits_rubric)
    }

    pub fn work(&self, part: usize) -> Option<&Work> {
        Some(
            &self
                .student
                .handins
                .get(self.parts.get(part)?.handin?)?
                .work,
        )
    }
}

impl PartMark {
    pub fn awaits_rubric(&self) -> bool {
        self.handin.is_some() && self.set_by_hand.is_none() && self.rubric.contains(&None)
    }

    /// The cases' and the rubric's points, before lateness.
    pub fn earned(&self) -> Option<f64> {
        let rubric = self.rubric.iter().flatten().map(|entry| entry.points);
        Some(score::sum(rubric.chain([self.result.score?])))
    }

    fn after_penalty(&self) -> Option<f64> {
        Some(score::sum([self.earned()? * (1.0 - self.penalty)]))
    }

    fn has_fault(&self) -> bool {
        self.points.is_none() && self.result.score.is_none()
    }

    pub fn was_built(&self) -> bool {
        has_run(self.result.verdict)
    }
}

/// Whether there was a program to run.
pub fn has_run(verdict: Verdict) -> bool {
    !matches!(
        verdict,
        Verdict::CompileError | Verdict::Missing | Verdict::JudgeError
    )
}

pub fn mark(
    student: &Student,
    scheme: &Scheme,
    entries: &Entries,
    earlier: Option<&Earlier>,
    result_of: impl Fn(&Work) -> Result<SubmissionResult>,
) -> Result<Mark> {
    let parts =
        (0..scheme.parts.len()).map(|part| mark_part(student, scheme, part, entries, &result_of));
    let parts: Vec<PartMark> = parts.collect::<Result<_>>()?;
    let weighted = parts
        .iter()
        .zip(&scheme.parts)
        .filter_map(|(mark, part)| Some(ratio(mark.points?, part.out_of()) * part.weight));
    let has_total =
        parts.iter().any(|part| part.points.is_some()) && !parts.iter().any(PartMark::has_fault);
    let exact =
        has_total.then(|| score::sum([ratio(weighted.sum(), scheme.weights()) * scheme.out_of()]));
    let set_by_hand = entries.total().cloned();
    let rounded = exact.map(|exact| round(exact, scheme.rounding).min(scheme.out_of()));
    let total = set_by_hand.as_ref().map(|entry| entry.points).or(rounded);
    let mut mark = Mark {
        student: student.clone(),
        parts,
        exact,
        set_by_hand,
        total,
        unconfirmed: Vec::new(),
    };
    holds::add(&mut mark, scheme, entries, earlier);
    flags::add(&mut mark, scheme);
    Ok(mark)
}

/// 0 where there is nothing to be had.
pub fn ratio(points: f64, out_of: f64) -> f64 {
    if out_of > 0.0 { points / out_of } else { 0.0 }
}

fn mark_part(
    student: &Student,
    scheme: &Scheme,
    part: usize,
    entries: &Entries,
    result_of: impl Fn(&Work) -> Result<SubmissionResult>,
) -> Result<PartMark> {
    let Part { absent, rubric, .. } = &scheme.parts[part];
    let attempt = |handin, result, penalty| PartMark {
        handin,
        result,
        rubric: (0..rubric.len())
            .map(|item| entries.rubric(part, item).cloned())
            .collect(),
        penalty,
        set_by_hand: entries.exercise(part).cloned(),
        points: None,
        is_held: false,
    };
    let mut candidates = Vec::new();
    for (at, handin) in student
        .handins
        .iter()
        .enumerate()
        .filter(|(_, handin)| handin.work.part == part)
    {
        if let Some(penalty) = handin.standing.penalty() {
            let submission = handin.label.clone();
            candidates.push(attempt(
                Some(at),
                SubmissionResult {
                    submission,
                    ..result_of(&handin.work)?
                },
                penalty,
            ));
        }
    }
    // An attempt that could not be judged may be the best one, so it leaves the mark open.
    let worth = |mark: &PartMark| (mark.after_penalty().unwrap_or(f64::INFINITY), -mark.penalty);
    let best = candidates.into_iter().reduce(|best, next| {
        if worth(&next) >= worth(&best) {
            next
        } else {
            best
        }
    });
    let mut mark = best.unwrap_or_else(|| attempt(None, absent.clone(), 0.0));
    // No upload is no 0 while one may still come in time.
    let may_still_come = |hold: &Hold| hold.cause == HoldCause::Deadline && hold.part == Some(part);
    let is_due = student.handins.iter().any(|one| one.work.part == part)
        || !student.holds.iter().any(may_still_come);
    mark.points = mark
        .set_by_hand
        .as_ref()
        .map(|entry| entry.points)
        .or(mark.after_penalty().filter(|_| is_due));
    mark.is_held = mark.set_by_hand.is_none() && is_in_doubt(student, part, &mark);
    Ok(mark)
}

/// Whether the judge found no program in an upload, or may have left out the one that was meant.
fn is_in_doubt(student: &Student, part: usize, mark: &PartMark) -> bool {
    let mut omissions = student
        .omissions
        .iter()
        .filter(|omission| omission.part.is_none_or(|own| own == part));
    let Some(counted) = mark.handin.map(|at| &student.handins[at]) else {
        return omissions.next().is_some();
    };
    let could_replace = |omission: &Omission| {
        let times = omission.time.zip(counted.time);
        omission.label != counted.label && times.is_none_or(|(its, ours)| its >= ours)
    };
    match mark.result.verdict {
        Verdict::Accepted | Verdict::JudgeError => false,
        Verdict::Missing => true,
        Verdict::CompileError => omissions.next().is_some(),
        _ => omissions.any(could_replace),
    }
}

fn round(value: f64, rounding: Option<Rounding>) -> f64 {
    let Some(Rounding { step, mode }) = rounding else {
        return value;
    };
    // 17.999999999 is 18, and must not be rounded down to 17.
    let steps = (value / step * 1e6).round() / 1e6;
    let whole = match mode {
        RoundingMode::Nearest => steps.round(),
        RoundingMode::Up => steps.ceil(),
        RoundingMode::Down => steps.floor(),
    };
    score::sum([whole * step])
}

#[cfg(test)]
pub mod tests;
