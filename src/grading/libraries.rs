//! Holding the marks of a class that relies on a library which this machine lacks.

use super::error::Result;
use super::plan::{Class, Hold, HoldCause, Standing, Student, Work};
use super::roster::team_key;
use super::store::{Store, Table};
use crate::model::{Library, LibraryKind, Message, SubmissionResult, Verdict, msg};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// A library is the course's concern when this many authors lack it, and they are this share of
/// those who wrote an exercise in their language.
const ENOUGH_AUTHORS: usize = 2;
const ENOUGH_SHARE: f64 = 0.25;

struct Outcome {
    language: Option<String>,
    is_accepted: bool,
    missing: BTreeSet<Library>,
}

/// A team writes one program.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Author {
    Team(String),
    Student(usize),
}

pub fn hold_where_many_lack_one(class: &mut Class, store: &Store) -> Result<()> {
    let mut outcomes: HashMap<Work, Outcome> = HashMap::new();
    for work in class.works() {
        let result: SubmissionResult = store.require(Table::Results, &class.scheme.key(work))?;
        let cases = result.cases.into_iter();
        let outcome = Outcome {
            language: result.build.language,
            is_accepted: result.verdict == Verdict::Accepted,
            missing: cases
                .filter_map(|case| Some(*case.judgement.missing_library?))
                .collect(),
        };
        outcomes.insert(work.clone(), outcome);
    }
    let common = common(&class.students, &outcomes);
    for student in &mut class.students {
        let is_beaten = |part: usize, penalty: f64| {
            attempts(student, &outcomes).any(|other| {
                other.part == part && other.outcome.is_accepted && other.penalty <= penalty
            })
        };
        let mut holds = Vec::new();
        for attempt in attempts(student, &outcomes) {
            let missing = attempt.outcome.missing.iter();
            for library in missing.filter(|_| !is_beaten(attempt.part, attempt.penalty)) {
                holds.extend(common.contains(library).then(|| Hold {
                    part: Some(attempt.part),
                    cause: HoldCause::MissingLibrary,
                    message: message(library),
                }));
            }
        }
        student.holds.extend(holds);
    }
    Ok(())
}

struct Attempt<'a> {
    part: usize,
    penalty: f64,
    outcome: &'a Outcome,
}

fn attempts<'a>(
    student: &Student,
    outcomes: &'a HashMap<Work, Outcome>,
) -> impl Iterator<Item = Attempt<'a>> {
    student
        .handins
        .iter()
        .filter_map(|handin| match handin.standing {
            Standing::Candidate { penalty } => Some(Attempt {
                part: handin.work.part,
                penalty,
                outcome: outcomes.get(&handin.work)?,
            }),
            _ => None,
        })
}

/// The libraries that much of the class lacks, in any one exercise.
fn common<'a>(students: &[Student], outcomes: &'a HashMap<Work, Outcome>) -> BTreeSet<&'a Library> {
    let mut writers: BTreeMap<_, HashSet<Author>> = BTreeMap::new();
    let mut lackers: BTreeMap<_, HashSet<Author>> = BTreeMap::new();
    for (at, student) in students.iter().enumerate() {
        let team = student.team.as_deref().map(team_key);
        let author = team.map_or(Author::Student(at), Author::Team);
        for Attempt { part, outcome, .. } in attempts(student, outcomes) {
            let task = (part, &outcome.language);
            writers.entry(task).or_default().insert(author.clone());
            for library in &outcome.missing {
                lackers
                    .entry((library, task))
                    .or_default()
                    .insert(author.clone());
            }
        }
    }
    lackers.retain(|(_, task), authors| {
        authors.len() >= ENOUGH_AUTHORS
            && authors.len() as f64 >= ENOUGH_SHARE * writers[task].len() as f64
    });
    lackers.into_keys().map(|(library, _)| library).collect()
}

fn message(Library { kind, name }: &Library) -> Message {
    match kind {
        LibraryKind::Module => msg!("hold-no-module", name = name),
        LibraryKind::Header => msg!("hold-no-header", name = name),
        LibraryKind::Package => msg!("hold-no-package", name = name),
        LibraryKind::Class => msg!("hold-no-class", name = name),
    }
}
