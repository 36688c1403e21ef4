//! What the last run in this folder marked, so that no upload vanishes or changes unnoticed.

use super::class::{AttemptStatus, Student, StudentAttempt};
use super::error::Result;
use super::marks::{LastRun, Mark};
use super::scheme::{Scheme, SubmissionId};
use super::store::{Store, Table};
use crate::model::{Attempt, Topic};
use crate::platform::{Person, pair};
use serde::de::IgnoredAny;
use std::collections::{HashMap, HashSet};

/// A stored mark without its evidence, and with the exercises numbered as they are now.
struct OldMark {
    student: Student,
    counted: Vec<StudentAttempt>,
    last_run: LastRun,
}

/// Gives back to the students each upload that counted and has vanished, and to the class each
/// student who vanished with theirs. The result is by student id.
pub fn restore(
    students: &mut Vec<Student>,
    scheme: &Scheme,
    store: &Store,
) -> Result<HashMap<String, LastRun>> {
    let mut old_marks = Vec::new();
    store.for_each(Table::Marks, |mark| {
        old_marks.push(OldMark::of(mark, scheme));
        Ok(())
    })?;
    let mut places = places(&old_marks, students);
    let mut ids: HashSet<String> = students.iter().map(|one| one.id.clone()).collect();
    for at in vanished_students(&old_marks, &places, students) {
        places[at] = Some(students.len());
        students.push(old_marks[at].stand_in(&mut ids));
    }
    let mut by_id = HashMap::new();
    for (old, place) in old_marks.into_iter().zip(places) {
        let Some(student) = place.map(|at| &mut students[at]) else {
            continue;
        };
        for counted in &old.counted {
            if has_vanished(counted, &old.student, student, scheme) {
                keep_result(store, &old.student.id, counted, scheme)?;
                // A row of the gradebook alone would give them another id than they had.
                if student.is_only_listed && ids.insert(old.student.id.clone()) {
                    let listed = std::mem::replace(&mut student.id, old.student.id.clone());
                    student.aliases.push(listed);
                }
                give_back(counted, student);
            }
        }
        by_id.insert(student.id.clone(), old.last_run);
    }
    Ok(by_id)
}

impl OldMark {
    fn of(mark: Mark, scheme: &Scheme) -> Self {
        let (mut attempts, mut counted) = (Vec::new(), Vec::new());
        for (at, attempt) in mark.student.attempts.iter().enumerate() {
            // What a marker assigned was never this student's in the download.
            if let Some(own) = mark.exercises.get(attempt.exercise())
                && !attempt.is_assigned
                && let Some(place) = scheme.place_of(&own.result.exercise)
            {
                let mut attempt = attempt.clone();
                attempt.submission.exercise = place;
                attempt.take_back_changes();
                // After a fault of the judge, it is not known whether another upload earns more.
                let may_count = attempt.has_vanished() && own.result.score.is_none();
                counted.extend((own.attempt == Some(at) || may_count).then(|| attempt.clone()));
                attempts.push(attempt);
            }
        }
        let student = Student {
            attempts,
            ..mark.student.clone()
        };
        let last_run = mark.into_last_run();
        Self {
            student,
            counted,
            last_run,
        }
    }

    /// The student with nothing that only today's inputs could tell.
    fn stand_in(&self, taken: &mut HashSet<String>) -> Student {
        let old = self.student.clone();
        let mut id = old.id;
        // Today's inputs may number their people differently.
        while !taken.insert(id.clone()) {
            id.push('~');
        }
        Student {
            id,
            name: old.name,
            aliases: old.aliases,
            participant: old.participant,
            team: old.team,
            deadline: old.deadline,
            ..Student::default()
        }
    }
}

/// For each student of the last run, their place in today's class. A roster may have changed their id.
fn places(old_marks: &[OldMark], students: &[Student]) -> Vec<Option<usize>> {
    let by_id: HashMap<&str, usize> = students.iter().map(|one| &*one.id).zip(0..).collect();
    let same_id = |old: &OldMark| {
        let at = *by_id.get(&*old.student.id)?;
        let is_same = old.student.name == students[at].name
            || old.student.person().could_be(&students[at].person());
        is_same.then_some(at)
    };
    let mut places: Vec<Option<usize>> = old_marks.iter().map(same_id).collect();
    let taken: HashSet<usize> = places.iter().flatten().copied().collect();
    let open = Vec::from_iter((0..places.len()).filter(|at| places[*at].is_none()));
    let free = Vec::from_iter((0..students.len()).filter(|at| !taken.contains(at)));
    let ours: Vec<Person> = open
        .iter()
        .map(|at| old_marks[*at].student.person())
        .collect();
    let theirs: Vec<Person> = free.iter().map(|at| students[*at].person()).collect();
    let paired = pair(&Vec::from_iter(&ours), &Vec::from_iter(&theirs));
    for (at, other) in open.into_iter().zip(paired) {
        places[at] = other.map(|other| free[other]);
    }
    places
}

/// Those who are not in today's class, unless their uploads are there under a new name.
fn vanished_students(
    old_marks: &[OldMark],
    places: &[Option<usize>],
    students: &[Student],
) -> Vec<usize> {
    let mut owners_gained: HashMap<&SubmissionId, isize> = HashMap::new();
    let today = students.iter().map(|student| (student, 1));
    for (student, change) in today.chain(old_marks.iter().map(|old| (&old.student, -1))) {
        for submission in
            HashSet::<&SubmissionId>::from_iter(student.attempts.iter().map(|one| &one.submission))
        {
            *owners_gained.entry(submission).or_default() += change;
        }
    }
    let has_lost_upload = |at: &usize| {
        let mut counted = old_marks[*at].counted.iter();
        places[*at].is_none() && counted.any(|attempt| owners_gained[&attempt.submission] < 0)
    };
    (0..old_marks.len()).filter(has_lost_upload).collect()
}

/// Whether the upload is gone, and no new one has come that would have replaced it anyway.
fn has_vanished(
    counted: &StudentAttempt,
    before: &Student,
    now: &Student,
    scheme: &Scheme,
) -> bool {
    let exercise = counted.submission.exercise;
    let replaces = |attempt: &StudentAttempt| {
        let is_known =
            |old: &StudentAttempt| old.submission == attempt.submission && old.time == attempt.time;
        let times = attempt.time.zip(counted.time);
        scheme.exercises[exercise].attempt_that_counts == Attempt::Latest
            && !before.attempts.iter().any(is_known)
            && times.is_none_or(|(new, old)| new >= old)
            && (attempt.source_digest.is_some() || counted.source_digest.is_none())
            && (attempt.status.penalty()).is_some_and(|new| Some(new) <= counted.status.penalty())
    };
    !(now.attempts_at(exercise)).any(|new| new.submission == counted.submission || replaces(new))
}

fn give_back(counted: &StudentAttempt, student: &mut Student) {
    let mut attempt = counted.clone();
    let penalty = counted.status.penalty().unwrap_or(0.0);
    attempt.status = AttemptStatus::Vanished { penalty };
    // First, since of two attempts that earn the same the later one counts.
    student.attempts.insert(0, attempt);
    student.is_only_listed = false;
    student.flags.retain(|flag| flag.topic != Topic::Absent);
}

/// A vanished upload cannot be judged again, so a result that cannot be read is taken from its mark.
fn keep_result(store: &Store, id: &str, counted: &StudentAttempt, scheme: &Scheme) -> Result<()> {
    let key = scheme.key(&counted.submission);
    if store
        .get_if_readable::<IgnoredAny>(Table::Results, &key)?
        .is_some()
    {
        return Ok(());
    }
    let mark: Mark = store.require(Table::Marks, id)?;
    let results = mark.exercises.iter().map(|own| &own.result);
    let mut own = results.filter(|one| scheme.place_of(&one.exercise) == Some(counted.exercise()));
    own.try_for_each(|result| store.put(Table::Results, &key, result))
}
