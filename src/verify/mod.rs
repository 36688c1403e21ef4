//! Whether a course is sound: references pass, samples get their verdicts, snapshots are current.

mod audit;
mod calls;
pub mod mutate;
mod options;
mod report;
pub mod review;
mod samples;
mod snapshots;
pub mod test_list;

pub use options::Options;
pub use report::{Change, Report, SnapshotChange, Warning};
pub use samples::{JudgedSample, SampleState};

use crate::course::Exercise;
use crate::engine::{Engine, OnCase};
use std::io;
use std::sync::Arc;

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
    if test_list::check(engine, options, &mut report)? {
        for reading in 0..exercise.reading_count() {
            snapshots::check_reference(engine, reading, options, &mut report)?;
        }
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
            .all(|tried| tried.state == SampleState::AsExpected)
    {
        report
            .programs
            .extend(samples::judge(engine, exercise, samples, options, step)?);
        report
            .warnings
            .extend(test_list::needs_hidden(engine, exercise));
        let idle = test_list::judge_without_solution(engine, exercise);
        report
            .warnings
            .extend(test_list::passed_without_solution(&idle));
        report.idle_score = audit::idle_score(engine, exercise, idle);
    } else {
        report.samples_waiting = samples.len();
    }
    report.warnings.extend(audit::cases(exercise)?);
    report.warnings.extend(calls::warnings(exercise));
    report.warnings.extend(audit::converted_files(exercise)?);
    report
        .warnings
        .extend(audit::margins(exercise, &report.programs));
    Ok(report)
}
