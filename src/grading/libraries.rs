//! Holding the marks of a class that relies on a library which this machine lacks.

use super::class::{AttemptStatus, Author, HoldCause, Student};
use super::scheme::SubmissionId;
use crate::model::{Library, LibraryKind, Message, SubmissionResult, Verdict, msg};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A library is the course's concern when this many authors lack it, and they are this share of
/// those who wrote an exercise in their language.
const ENOUGH_AUTHORS: usize = 2;
const ENOUGH_SHARE: f64 = 0.25;

pub type ResultSummaries = HashMap<SubmissionId, ResultSummary>;

/// The little of a result that is needed of the whole class at once.
pub struct ResultSummary {
    language: Option<String>,
    is_accepted: bool,
    missing: BTreeSet<Library>,
    pub faults: BTreeSet<Message>,
}

impl ResultSummary {
    pub fn of(result: &SubmissionResult) -> Self {
        let judgements = result.cases.iter().map(|case| &case.judgement);
        let faults = judgements
            .clone()
            .filter(|one| one.verdict == Verdict::JudgeError);
        let missing = judgements.filter_map(|one| one.missing_library.as_deref());
        Self {
            language: result.build.language.clone(),
            is_accepted: result.verdict == Verdict::Accepted,
            missing: missing.cloned().collect(),
            faults: faults.filter_map(|one| one.message.clone()).collect(),
        }
    }
}

pub fn hold_where_many_lack_one(students: &mut [Student], summaries: &ResultSummaries) {
    let common = commonly_missing(students, summaries);
    for student in students {
        let all = candidates(student, summaries);
        for own in &all {
            let beats = |other: &Candidate| {
                other.exercise == own.exercise
                    && other.result.is_accepted
                    && other.penalty <= own.penalty
            };
            let missing = own.result.missing.iter().filter(|_| !all.iter().any(beats));
            for library in missing.filter(|library| common.contains(library)) {
                let hold = HoldCause::MissingLibrary.on(own.exercise, message(library));
                student.holds.push(hold);
            }
        }
    }
}

struct Candidate<'a> {
    exercise: usize,
    penalty: f64,
    result: &'a ResultSummary,
}

fn candidates<'a>(student: &Student, summaries: &'a ResultSummaries) -> Vec<Candidate<'a>> {
    let attempts = student.attempts.iter();
    Vec::from_iter(attempts.filter_map(|attempt| match attempt.status {
        AttemptStatus::Candidate { penalty } => Some(Candidate {
            exercise: attempt.exercise(),
            penalty,
            result: summaries.get(&attempt.submission)?,
        }),
        _ => None,
    }))
}

/// The libraries that much of the class lacks, in any one exercise.
fn commonly_missing<'a>(
    students: &[Student],
    summaries: &'a ResultSummaries,
) -> BTreeSet<&'a Library> {
    let mut writers: BTreeMap<_, BTreeSet<Author>> = BTreeMap::new();
    let mut lacking: BTreeMap<_, BTreeSet<Author>> = BTreeMap::new();
    for student in students {
        for own in candidates(student, summaries) {
            let task = (own.exercise, &own.result.language);
            writers.entry(task).or_default().insert(student.author());
            for library in &own.result.missing {
                let authors = lacking.entry((library, task)).or_default();
                authors.insert(student.author());
            }
        }
    }
    lacking.retain(|(_, task), authors| {
        authors.len() >= ENOUGH_AUTHORS
            && authors.len() as f64 >= ENOUGH_SHARE * writers[task].len() as f64
    });
    lacking.into_keys().map(|(library, _)| library).collect()
}

fn message(Library { kind, name }: &Library) -> Message {
    match kind {
        LibraryKind::Module => msg!("hold-no-module", name = name),
        LibraryKind::Header => msg!("hold-no-header", name = name),
        LibraryKind::Package => msg!("hold-no-package", name = name),
        LibraryKind::Function => msg!("hold-no-function", name = name),
        LibraryKind::Class => msg!("hold-no-class", name = name),
    }
}
