//! Students who can be treated alike: the same failure, the same fix, or the same program.

use super::class::{Class, Student};
use super::copies::fingerprints;
use super::error::Result;
use super::marks::Mark;
use super::overview::{Symptom, symptom};
use super::scheme::Scheme;
use super::sources::{FileRole, shown_files};
use super::store::{Store, Table};
use crate::digest::{self, Digest};
use crate::language;
use crate::model::{Slip, Verdict};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, PartialEq)]
pub struct Group {
    pub exercise: usize,
    pub kind: GroupKind,
    pub students: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum GroupKind {
    /// The place of the first case that they fail, all in one way.
    Failure {
        case: usize,
    },
    Fix(Vec<Slip>),
    Identical,
    /// The same but for names, comments and layout.
    Alike,
}

impl GroupKind {
    pub fn is_copy(&self) -> bool {
        matches!(self, Self::Identical | Self::Alike)
    }
}

/// What one student's work on one exercise may share with another's.
#[derive(Default)]
pub struct Traits {
    failure: Option<(usize, Verdict, Symptom)>,
    fix: Option<Vec<Slip>>,
    /// Digests of the program's text, and of its shape.
    text: Option<String>,
    shape: Option<String>,
}

/// One for each exercise.
pub fn traits(mark: &Mark, scheme: &Scheme, store: &Store) -> Result<Vec<Traits>> {
    let mut all = Vec::new();
    for (at, own) in mark.exercises.iter().enumerate() {
        let cases = &own.result.cases;
        let first = cases.iter().position(|case| !case.judgement.passed());
        let failure = first.filter(|_| own.has_failed()).map(|case| {
            let judgement = &cases[case].judgement;
            (case, judgement.verdict, symptom(judgement))
        });
        let mut files = shown_files(store, scheme, mark, at)?;
        files.retain(|file| file.is_program && file.role != FileRole::Late);
        let texts = Vec::from_iter(files.iter().map(|file| file.text.as_str()));
        let prints = fingerprints(texts.iter());
        let text = (!prints.is_empty()).then(|| Digest::default().add_value(&prints).finish());
        let shape = match text.as_ref().zip(own.result.build.language.as_ref()) {
            Some((text, language)) => shape(store, text, language, &texts)?,
            None => None,
        };
        let fix = own.fix().map(|fix| fix.group_key());
        all.push(Traits {
            failure,
            fix,
            text,
            shape,
        });
    }
    Ok(all)
}

/// Parsing a whole class takes seconds, so the store remembers each program's shape.
fn shape(
    store: &Store,
    text_digest: &str,
    language: &str,
    texts: &[&str],
) -> Result<Option<String>> {
    let key = format!("{language}/{text_digest}");
    let known: Option<(String, Option<String>)> = store.get_if_readable(Table::Shapes, &key)?;
    if let Some((_, shape)) = known.filter(|(judge, _)| judge == digest::JUDGE) {
        return Ok(shape);
    }
    let shape = language::named(language).and_then(|it| language::shape::of(texts, it.facts()));
    if store.can_write() {
        store.put(Table::Shapes, &key, &(digest::JUDGE, &shape))?;
    }
    Ok(shape)
}

/// The largest first. `traits` are in the class's order, and empty for one who has no mark.
pub fn find(class: &Class, traits: &[Vec<Traits>]) -> Vec<Group> {
    let mut groups = Vec::new();
    for exercise in 0..class.scheme.exercises.len() {
        let own = |student: usize| traits[student].get(exercise);
        let mut add = |kind, students| {
            groups.push(Group {
                exercise,
                kind,
                students,
            })
        };
        for ((case, ..), students) in by_key(traits.len(), |at| own(at)?.failure.as_ref()) {
            add(GroupKind::Failure { case: *case }, students);
        }
        for (slips, students) in by_key(traits.len(), |at| own(at)?.fix.as_ref()) {
            add(GroupKind::Fix(slips.clone()), students);
        }
        let has_several_authors = |students: &[usize]| {
            let authors = students
                .iter()
                .map(|at| &class.students[*at])
                .map(Student::author);
            students.len() > 1 && BTreeSet::from_iter(authors).len() > 1
        };
        let text = |at: usize| own(at)?.text.as_ref();
        for students in by_key(traits.len(), text).into_values() {
            if has_several_authors(&students) {
                add(GroupKind::Identical, students);
            }
        }
        for students in by_key(traits.len(), |at| own(at)?.shape.as_ref()).into_values() {
            if students.iter().any(|at| text(*at) != text(students[0]))
                && has_several_authors(&students)
            {
                add(GroupKind::Alike, students);
            }
        }
    }
    groups.sort_by_key(|group| (std::cmp::Reverse(group.students.len()), group.students[0]));
    groups
}

fn by_key<K: Ord>(count: usize, key: impl Fn(usize) -> Option<K>) -> BTreeMap<K, Vec<usize>> {
    let mut students: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    for (key, at) in (0..count).filter_map(|at| Some((key(at)?, at))) {
        students.entry(key).or_default().push(at);
    }
    students
}
