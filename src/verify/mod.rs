//! Whether a course is sound: references pass, samples get their verdicts, snapshots are current.

mod audit;
pub mod mutate;
pub mod review;
mod samples;
mod snapshots;

pub use samples::{Standing, Tried};
pub use snapshots::{Change, SnapshotChange};

use crate::course::Exercise;
use crate::engine::{Engine, OnCase};
use crate::model::Verdict;
use std::io;
use std::path::Path;
use std::sync::Arc;

#[derive(Debug)]
pub struct Report {
    pub exercise: Arc<Exercise>,
    /// The references first, then the samples.
    pub programs: Vec<Tried>,
    pub snapshots: Vec<SnapshotChange>,
    /// Samples wait while what they would be compared with is unsettled.
    pub samples_waiting: usize,
    pub warnings: Vec<Warning>,
    /// What a program that does nothing scores.
    pub idle_score: Option<f64>,
}

/// Something weak in the cases, which fails nothing.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Warning {
    pub id: &'static str,
    pub message: String,
}

#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    /// Paths are reported from here.
    pub root: &'a Path,
    /// Whether pending snapshots are written and removed.
    pub writes: bool,
    /// Whether a sample whose toolchain is missing fails, or is only skipped.
    pub needs_toolchains: bool,
}

impl Options<'_> {
    fn name(&self, path: &Path) -> String {
        path.strip_prefix(self.root)
            .unwrap_or(path)
            .display()
            .to_string()
    }
}

impl Report {
    pub fn is_sound(&self) -> bool {
        self.snapshots.is_empty()
            && self
                .programs
                .iter()
                .all(|tried| tried.standing != Standing::Wrong)
    }

    /// Whether any right program was run. Without one, nothing shows that the cases can be passed.
    pub fn is_checked(&self) -> bool {
        self.programs.iter().any(|tried| {
            tried.expected == Verdict::Accepted && !matches!(tried.standing, Standing::Skipped(_))
        })
    }

    pub fn has_fault(&self) -> bool {
        self.programs.iter().any(|tried| {
            tried.standing == Standing::Wrong && tried.result.verdict == Verdict::JudgeError
        })
    }
}

/// `step` is called for each case that is judged.
pub fn exercise(
    engine: &Engine,
    exercise: &Arc<Exercise>,
    options: Options<'_>,
    step: OnCase<'_>,
) -> io::Result<Report> {
    let mut report = Report {
        exercise: Arc::clone(exercise),
        programs: Vec::new(),
        snapshots: Vec::new(),
        samples_waiting: 0,
        warnings: Vec::new(),
        idle_score: None,
    };
    for reading in 0..exercise.reading_count() {
        snapshots::check_reference(engine, reading, options, &mut report)?;
    }
    report
        .snapshots
        .extend(snapshots::orphans(exercise, options)?);
    let samples = samples::find(exercise, options)?;
    if report
        .snapshots
        .iter()
        .all(|change| matches!(change.change, Change::Orphaned | Change::Pending))
        && report
            .programs
            .iter()
            .all(|tried| tried.standing == Standing::Right)
    {
        report
            .programs
            .extend(samples::judge(engine, exercise, samples, options, step)?);
        report.idle_score = audit::idle_score(engine, exercise);
    } else {
        report.samples_waiting = samples.len();
    }
    report.warnings.extend(audit::cases(exercise)?);
    report.warnings.extend(audit::converted_files(exercise)?);
    report
        .warnings
        .extend(audit::margins(exercise, &report.programs));
    Ok(report)
}
