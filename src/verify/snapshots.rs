//! Holding a reference against its cases, and recording what it prints where none says.

use super::samples::{self, JudgedSample};
use super::{Change, Options, Report, SnapshotChange, Warning};
use crate::compare;
use crate::course::{Case, Exercise, TestList};
use crate::disk;
use crate::engine::{self, Candidate, Engine, Recording};
use crate::model::{Compare, Comparison, Findings, Judgement, Verdict};
use crate::snapshot::{self, Snapshot};
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the reference did on one case.
struct ReferenceRun {
    /// Nothing while a snapshot of the case is unsettled.
    judgements: Option<Vec<Judgement>>,
    changes: Vec<SnapshotChange>,
    repeats: bool,
}

pub fn check_reference(
    engine: &Engine,
    reading: usize,
    options: Options<'_>,
    report: &mut Report,
) -> io::Result<()> {
    let exercise = &Arc::clone(&report.exercise);
    let Some(path) = exercise.reference(reading) else {
        return check_without_reference(reading, options, report);
    };
    let submission = samples::read(&path, options)?;
    let name = submission.name.clone();
    let candidate = Candidate::of(engine, exercise, submission);
    let (tests, runs): (Vec<&Case>, Vec<&Case>) =
        exercise.cases.iter().partition(|it| it.is_test());
    let tested = candidate.judge_all(&tests).into_iter();
    let seen = engine.scheduler.map(&runs, |case| {
        run_reference(&candidate, case, reading, options)
    });
    let mut findings = Findings {
        build: candidate.notes(),
        cases: tested.map(|it| (it.name, it.judgements)).collect(),
    };
    let mut unsteady = Vec::new();
    for (case, seen) in runs.iter().zip(seen) {
        let seen = seen?;
        findings.cases.extend(
            seen.judgements
                .map(|judgements| (case.name.clone(), judgements)),
        );
        report.snapshots.extend(seen.changes);
        unsteady.extend((!seen.repeats).then_some(case.name.as_str()));
    }
    if !unsteady.is_empty() {
        let message = format!(
            "{name} is not repeatable: two runs differ on {}",
            super::audit::some_of(&unsteady)
        );
        report.warnings.push(Warning {
            id: "not-repeatable",
            message,
        });
    }
    report.programs.push(JudgedSample::new(
        true,
        Verdict::Accepted,
        engine::mark_under(exercise, &name, &findings, reading),
    ));
    Ok(())
}

/// Nothing can be recorded, so each snapshot must be usable as it stands.
fn check_without_reference(
    reading: usize,
    options: Options<'_>,
    report: &mut Report,
) -> io::Result<()> {
    let exercise = &report.exercise;
    let variant = exercise.readings.get(reading).filter(|_| reading > 0);
    let variant = variant.map_or(String::new(), |reading| format!("-{}", reading.name));
    let wanted = format!("solution{variant}.<extension>");
    let wanted = options.name(&exercise.reference_folder.join(wanted));
    for case in &exercise.cases {
        for file in case.snapshotted() {
            let path = exercise.snapshot_path(case, reading, file);
            let lack = match Snapshot::read(&path)? {
                Some(found) if found.fits(&case.input()?.digest()) => None,
                Some(_) => Some("has a snapshot of another input"),
                None if file.is_none() && case.may_lack_snapshot() => None,
                None => Some("expects nothing"),
            };
            if let Some(lack) = lack {
                let key = match file {
                    Some(_) => "the text of its `expect_files`",
                    None if case.is_call() => "`returns` or `raises`",
                    None => "a `stdout`",
                };
                return Err(io::Error::other(format!(
                    "case `{}` of {} {lack}: give it {key}, or add {wanted} to record one",
                    case.name, exercise.name
                )));
            }
            let pending = snapshot::pending_path(&path);
            report
                .snapshots
                .extend(pending.exists().then(|| SnapshotChange {
                    path: options.name(&path),
                    change: Change::Pending,
                    old: output_of(&path),
                    new: output_of(&pending),
                }));
        }
    }
    report.warnings.push(Warning {
        id: "no-reference",
        message: format!("there is no {wanted}, so nothing shows that the cases can be passed"),
    });
    Ok(())
}

fn run_reference(
    candidate: &Candidate<'_>,
    case: &Case,
    reading: usize,
    options: Options<'_>,
) -> io::Result<ReferenceRun> {
    let judge = || candidate.judge(case).judgements;
    if case.snapshotted().is_empty() && (case.is_random() || case.settings.oracle.is_some()) {
        return Ok(ReferenceRun {
            judgements: Some(judge()),
            changes: Vec::new(),
            repeats: true,
        });
    }
    let recording = match candidate.record(case) {
        Ok(recording) => recording,
        Err(failure) => {
            return Ok(ReferenceRun {
                judgements: Some(vec![failure.judgement()]),
                changes: Vec::new(),
                repeats: true,
            });
        }
    };
    let repeats = case.is_random()
        || candidate.record(case).is_ok_and(|again| {
            (&again.stdout, &again.files) == (&recording.stdout, &recording.files)
        });
    let passes = || {
        let judgements = judge();
        judgements
            .get(reading)
            .or(judgements.first())
            .is_some_and(Judgement::passed)
    };
    let mut changes = Vec::new();
    for file in case.snapshotted() {
        let path = candidate.exercise.snapshot_path(case, reading, file);
        changes.extend(settle(
            &path,
            &fresh(case, &recording, file)?,
            case,
            &passes,
            options,
        )?);
    }
    let is_settled = changes
        .iter()
        .all(|change| change.change == Change::Pending);
    // Another reading's snapshot may be the unsettled one; that is reported with its own reference.
    let awaits_other = |judgements: &Vec<Judgement>| {
        candidate.exercise.reading_count() > 1
            && judgements
                .iter()
                .any(|judgement| judgement.verdict == Verdict::JudgeError)
            && has_unusable_snapshot(&candidate.exercise, case)
    };
    Ok(ReferenceRun {
        judgements: is_settled
            .then(judge)
            .filter(|judgements| !awaits_other(judgements)),
        changes,
        repeats,
    })
}

fn has_unusable_snapshot(exercise: &Exercise, case: &Case) -> bool {
    let digest = case.input().map(|input| input.digest()).unwrap_or_default();
    let is_usable = |reading, file| {
        Snapshot::read(&exercise.snapshot_path(case, reading, file))
            .is_ok_and(|found| found.is_some_and(|found| found.fits(&digest)))
    };
    !(0..exercise.reading_count()).all(|reading| {
        case.snapshotted()
            .into_iter()
            .all(|file| is_usable(reading, file))
    })
}

fn fresh(case: &Case, recording: &Recording, file: Option<&str>) -> io::Result<Snapshot> {
    let mut output = file
        .and_then(|name| recording.files.get(name))
        .unwrap_or(&recording.stdout)
        .clone();
    // White space that the comparison ignores would only clutter the file.
    if let Compare::Builtin(Comparison::Lines | Comparison::Spaces) = case.settings.compare {
        output = compare::tidy_lines(&output)
            .flat_map(|line| line.iter().chain(b"\n"))
            .copied()
            .collect();
    }
    Ok(Snapshot {
        input: Some(case.input()?.digest()),
        output,
    })
}

/// A snapshot is current when the reference passes against it.
fn settle(
    path: &Path,
    fresh: &Snapshot,
    case: &Case,
    passes: &dyn Fn() -> bool,
    options: Options<'_>,
) -> io::Result<Option<SnapshotChange>> {
    let accepted = Snapshot::read(path)?;
    let is_current = match (&accepted, &case.settings.compare) {
        (Some(old), _) if !old.fits(fresh.input.as_deref().unwrap_or_default()) => false,
        (Some(old), _) if old.output == fresh.output => true,
        (Some(_), _) if case.is_call() => passes(),
        (None, _) if case.is_call() => {
            let returned = compare::value::parse(&String::from_utf8_lossy(&fresh.output));
            case.may_lack_snapshot() && returned.is_ok_and(|it| it.is_nothing())
        }
        (_, Compare::Checker(_)) => passes(),
        (Some(_), _) if case.is_random() => false,
        (Some(old), Compare::Builtin(comparison)) => {
            compare::mismatch(comparison, &old.output, &fresh.output).is_none()
        }
        (None, _) => false,
    };
    let pending = snapshot::pending_path(path);
    let (change, new) = match (is_current, pending.exists()) {
        (true, false) => return Ok(None),
        (true, true) if options.writes => return snapshot::reject(path).map(|()| None),
        (true, true) => (Change::Pending, output_of(&pending)),
        (false, _) => (
            if accepted.is_some() {
                Change::Changed
            } else {
                Change::Missing
            },
            fresh.output.clone(),
        ),
    };
    if options.writes {
        disk::write(&pending, fresh.render().as_bytes())?;
    }
    Ok(Some(SnapshotChange {
        path: options.name(path),
        change,
        old: accepted.map(|old| old.output).unwrap_or_default(),
        new,
    }))
}

/// What a file holds, even if it is no snapshot.
pub fn output_of(path: &Path) -> Vec<u8> {
    let bytes = disk::read(path).unwrap_or_default();
    Snapshot::parse(&bytes).map_or(bytes, |snapshot| snapshot.output)
}

pub fn needed(exercise: &Exercise) -> impl Iterator<Item = (PathBuf, &Case)> {
    let of_reading = move |reading| {
        exercise.cases.iter().flat_map(move |case| {
            case.snapshotted()
                .into_iter()
                .map(move |file| (exercise.snapshot_path(case, reading, file), case))
        })
    };
    let first_test = exercise.cases.iter().find(|case| case.is_test());
    let list = first_test.map(|case| (TestList::path(&exercise.folder), case));
    (0..exercise.reading_count())
        .flat_map(of_reading)
        .chain(list)
}

pub fn orphans(exercise: &Exercise, options: Options<'_>) -> io::Result<Vec<SnapshotChange>> {
    let needed: HashSet<PathBuf> = needed(exercise).map(|(path, _)| path).collect();
    let mut orphans = Vec::new();
    for file in snapshot::list(&exercise.folder.join("snapshots"))? {
        let (path, is_pending) = (file.accepted_path, file.is_pending);
        match (needed.contains(&path), is_pending) {
            (true, _) => {}
            (false, true) if options.writes => snapshot::reject(&path)?,
            (false, _) => {
                let path = if is_pending {
                    snapshot::pending_path(&path)
                } else {
                    path
                };
                orphans.push(SnapshotChange {
                    path: options.name(&path),
                    change: Change::Orphaned,
                    old: output_of(&path),
                    new: Vec::new(),
                });
            }
        }
    }
    Ok(orphans)
}
