//! What the last run in this folder marked, so that no upload vanishes or changes unnoticed.

use super::error::Result;
use super::marks::{Mark, Unconfirmed, Uploads};
use super::people::{Person, pair};
use super::plan::{Handin, Scheme, Standing, Student, Topic, Work};
use super::store::{Store, Table};
use crate::model::Attempt;
use std::collections::{HashMap, HashSet};

/// What a person could see of one student after the last run.
pub struct Earlier {
    pub uploads: Uploads,
    pub unconfirmed: Vec<Unconfirmed>,
}

/// A stored mark without its evidence, and with the exercises numbered as they are now.
struct Remembered {
    student: Student,
    counted: Vec<Handin>,
    earlier: Earlier,
}

/// Gives back to the students each upload that counted and has vanished, and to the class each
/// student who vanished with theirs. The result is by student id.
pub fn restore(
    students: &mut Vec<Student>,
    scheme: &Scheme,
    store: &Store,
) -> Result<HashMap<String, Earlier>> {
    let mut remembered = Vec::new();
    store.each_mark(|mark| {
        remembered.push(Remembered::of(mark, scheme));
        Ok(())
    })?;
    let mut places = places(&remembered, students);
    let mut ids: HashSet<String> = students.iter().map(|one| one.id.clone()).collect();
    for at in vanished_students(&remembered, &places, students) {
        places[at] = Some(students.len());
        students.push(remembered[at].stand_in(&mut ids));
    }
    let mut by_id = HashMap::new();
    for (old, place) in remembered.into_iter().zip(places) {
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
        by_id.insert(student.id.clone(), old.earlier);
    }
    Ok(by_id)
}

impl Remembered {
    fn of(mark: Mark, scheme: &Scheme) -> Self {
        let renumbered = |handin: &Handin| {
            let exercise = &mark.parts.get(handin.work.part)?.result.exercise;
            let mut parts = scheme.parts.iter();
            let mut handin = handin.clone();
            handin.work.part = parts.position(|part| part.exercise == *exercise)?;
            Some(handin)
        };
        let handins = &mark.student.handins;
        let has_counted = |(at, handin): &(usize, &Handin)| {
            mark.parts.get(handin.work.part).is_some_and(|part| {
                // After a fault of the judge, it is not known whether another upload earns more.
                let is_vanished = matches!(handin.standing, Standing::Vanished { .. });
                part.handin == Some(*at) || (is_vanished && part.result.score.is_none())
            })
        };
        let counted = handins.iter().enumerate().filter(has_counted);
        let counted = counted
            .filter_map(|(_, handin)| renumbered(handin))
            .collect();
        let handins = handins.iter().filter_map(renumbered).collect();
        Self {
            counted,
            earlier: Earlier {
                uploads: mark.uploads(),
                unconfirmed: mark.unconfirmed,
            },
            student: Student {
                handins,
                ..mark.student
            },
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

/// For each remembered student, their place in today's class. A roster may have changed their id.
fn places(remembered: &[Remembered], students: &[Student]) -> Vec<Option<usize>> {
    let by_id: HashMap<&str, usize> = students.iter().map(|one| &*one.id).zip(0..).collect();
    let same_id = |old: &Remembered| {
        let at = *by_id.get(&*old.student.id)?;
        let is_same = old.student.name == students[at].name
            || old.student.person().could_be(&students[at].person());
        is_same.then_some(at)
    };
    let mut places: Vec<Option<usize>> = remembered.iter().map(same_id).collect();
    let taken: HashSet<usize> = places.iter().flatten().copied().collect();
    let open = Vec::from_iter((0..places.len()).filter(|at| places[*at].is_none()));
    let free = Vec::from_iter((0..students.len()).filter(|at| !taken.contains(at)));
    let ours: Vec<Person> = open
        .iter()
        .map(|at| remembered[*at].student.person())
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
    remembered: &[Remembered],
    places: &[Option<usize>],
    students: &[Student],
) -> Vec<usize> {
    let mut owners_gained: HashMap<&Work, isize> = HashMap::new();
    let today = students.iter().map(|student| (student, 1));
    for (student, change) in today.chain(remembered.iter().map(|old| (&old.student, -1))) {
        for work in HashSet::<&Work>::from_iter(student.handins.iter().map(|one| &one.work)) {
            *owners_gained.entry(work).or_default() += change;
        }
    }
    let has_lost_work = |at: &usize| {
        let mut counted = remembered[*at].counted.iter();
        places[*at].is_none() && counted.any(|handin| owners_gained[&handin.work] < 0)
    };
    (0..remembered.len()).filter(has_lost_work).collect()
}

/// Whether the upload is gone, and no new one has come that would have replaced it anyway.
fn has_vanished(counted: &Handin, before: &Student, now: &Student, scheme: &Scheme) -> bool {
    let part = counted.work.part;
    let replaces = |handin: &Handin| {
        let is_known = |old: &Handin| old.work == handin.work && old.time == handin.time;
        let times = handin.time.zip(counted.time);
        scheme.parts[part].attempt == Attempt::Latest
            && !before.handins.iter().any(is_known)
            && times.is_none_or(|(new, old)| new >= old)
            && (handin.likeness.is_some() || counted.likeness.is_none())
            && (handin.standing.penalty())
                .is_some_and(|new| Some(new) <= counted.standing.penalty())
    };
    let mut own = now.handins.iter().filter(|handin| handin.work.part == part);
    !own.any(|handin| handin.work == counted.work || replaces(handin))
}

fn give_back(counted: &Handin, student: &mut Student) {
    let penalty = counted.standing.penalty().unwrap_or(0.0);
    let standing = Standing::Vanished { penalty };
    // First, since of two attempts that earn the same the later one counts.
    student.handins.insert(
        0,
        Handin {
            standing,
            ..counted.clone()
        },
    );
    student.is_only_listed = false;
    student.flags.retain(|flag| flag.topic != Topic::Absent);
}

/// A vanished upload cannot be judged again, so a result that cannot be read is taken from its mark.
fn keep_result(store: &Store, id: &str, counted: &Handin, scheme: &Scheme) -> Result<()> {
    let key = scheme.key(&counted.work);
    if store
        .recall::<serde::de::IgnoredAny>(Table::Results, &key)?
        .is_some()
    {
        return Ok(());
    }
    let exercise = &scheme.parts[counted.work.part].exercise;
    let parts = store.mark(id)?.parts;
    let mut own = parts
        .iter()
        .filter(|part| part.result.exercise == *exercise);
    own.try_for_each(|part| store.put(Table::Results, &key, &part.result))
}
