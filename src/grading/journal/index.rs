//! All records in memory, by student and by subject, and which of them are in force.

use super::action::{Action, Subject};
use super::record::{Record, Target};
use crate::digest::Digest;
use crate::grading::decisions::Signature;
use crate::grading::scheme::Scheme;
use crate::model::Message;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// Of undoing an undoing, and so on. It also ends a circle that a person wrote.
const DEEPEST_UNDO: usize = 500;

/// How much an open folder knew at some moment. It grows with each decision that arrives.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Revision(pub u64);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HistoryEntry {
    pub by: Signature,
    pub what: Message,
    pub state: DecisionState,
    /// How many it was made for at once.
    pub students: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum DecisionState {
    InForce,
    Replaced,
    Undone,
}

struct Arrival {
    record: Record,
    revision: Revision,
    /// The place in the class of each target.
    students: Vec<Option<usize>>,
}

/// A record as it concerns one student, or the whole class.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub record: &'a Record,
    pub target: Option<&'a Target>,
    pub student: Option<usize>,
    pub arrived: Revision,
}

/// Where a list of records is kept.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Student(usize),
    ClassSubject(Subject),
    UndoOf(String),
    UseOf(String),
}

/// The places of a record, and of a target in it.
#[derive(Clone, Copy)]
struct Position {
    record: usize,
    target: usize,
}

#[derive(Default)]
pub struct Journal {
    arrivals: Vec<Arrival>,
    by_id: HashMap<String, usize>,
    lists: HashMap<Key, Vec<Position>>,
    checksum: u128,
}

impl<'a> Entry<'a> {
    pub fn action(self) -> &'a Action {
        &self.record.action
    }

    pub fn replaces(self) -> impl Iterator<Item = &'a String> {
        let own = self.target.into_iter().flat_map(|target| &target.replaces);
        own.chain(&self.record.replaces)
    }

    /// Whether two on one subject give the same mark.
    pub fn agrees_with(self, other: Self) -> bool {
        let edits = |entry: Self| entry.target.map(|target| &target.edits);
        match (self.action(), other.action()) {
            (Action::Points { points: a, .. }, Action::Points { points: b, .. }) => a == b,
            (Action::Comment { .. }, Action::Comment { .. }) => true,
            (Action::Mend { deduction: a, .. }, Action::Mend { deduction: b, .. }) => {
                a == b && edits(self) == edits(other)
            }
            (ours, theirs) => ours == theirs && self.student == other.student,
        }
    }
}

impl Arrival {
    fn checksum(&self) -> u128 {
        let digest = Digest::default().add_value(&self.record).finish();
        u128::from_str_radix(&digest, 16).unwrap_or_default()
    }

    /// Each list that it belongs in, with the target that it is there for.
    fn keys(&self) -> Vec<(Key, usize)> {
        let action = &self.record.action;
        let students = self.students.iter().zip(0..);
        let mut keys =
            Vec::from_iter(students.filter_map(|(at, n)| Some((Key::Student((*at)?), n))));
        let shared = match action {
            Action::Undo { decision } => Some(Key::UndoOf(decision.clone())),
            Action::Comment { comment, .. } => Some(Key::UseOf(comment.clone())),
            _ => (action.subject().filter(Subject::is_of_class)).map(Key::ClassSubject),
        };
        keys.extend(shared.map(|key| (key, 0)));
        keys
    }
}

impl Journal {
    pub fn push(&mut self, record: Record, students: Vec<Option<usize>>, revision: Revision) {
        let (at, arrival) = (
            self.arrivals.len(),
            Arrival {
                record,
                revision,
                students,
            },
        );
        for (key, target) in arrival.keys() {
            let position = Position { record: at, target };
            self.lists.entry(key).or_default().push(position);
        }
        self.checksum ^= arrival.checksum();
        self.by_id.insert(arrival.record.id.clone(), at);
        self.arrivals.push(arrival);
    }

    /// Takes back the last `push`.
    pub fn pop(&mut self) {
        if let Some(arrival) = self.arrivals.pop() {
            self.checksum ^= arrival.checksum();
            self.by_id.remove(&arrival.record.id);
            for (key, _) in arrival.keys() {
                self.lists.entry(key).or_default().pop();
            }
        }
    }

    /// Of all the records, in whatever order they came.
    pub fn checksum(&self) -> [u8; 16] {
        self.checksum.to_le_bytes()
    }

    pub fn records(&self) -> impl ExactSizeIterator<Item = &Record> + DoubleEndedIterator {
        self.arrivals.iter().map(|arrival| &arrival.record)
    }

    pub fn get(&self, id: &str) -> Option<&Record> {
        Some(&self.arrivals[*self.by_id.get(id)?].record)
    }

    fn list(&self, key: &Key) -> impl Iterator<Item = Entry<'_>> + use<'_> {
        self.lists.get(key).into_iter().flatten().map(|position| {
            let arrival = &self.arrivals[position.record];
            Entry {
                record: &arrival.record,
                target: arrival.record.targets.get(position.target),
                student: arrival.students.get(position.target).copied().flatten(),
                arrived: arrival.revision,
            }
        })
    }

    pub fn is_undone(&self, record: &Record) -> bool {
        self.is_undone_within(record, DEEPEST_UNDO)
    }

    fn is_undone_within(&self, record: &Record, depth: usize) -> bool {
        let mut undos = self.list(&Key::UndoOf(record.id.clone()));
        depth > 0 && undos.any(|undo| !self.is_undone_within(undo.record, depth - 1))
    }

    /// Of all the entries on one subject, those that are neither undone nor replaced.
    fn in_force<'a>(&self, mut entries: Vec<Entry<'a>>) -> Vec<Entry<'a>> {
        let by_id: HashMap<&String, Entry> =
            entries.iter().map(|one| (&one.record.id, *one)).collect();
        entries.retain(|entry| !self.is_undone(entry.record));
        // Through undone ones too: undoing the second of three does not bring the first back.
        let mut to_visit = Vec::from_iter(entries.iter().flat_map(|entry| entry.replaces()));
        let mut replaced = HashSet::new();
        while let Some(id) = to_visit.pop() {
            if replaced.insert(id) {
                to_visit.extend(by_id.get(id).into_iter().flat_map(|entry| entry.replaces()));
            }
        }
        entries.retain(|entry| !replaced.contains(&entry.record.id));
        entries.sort_by_key(|entry| (&entry.record.by, entry.record.at, &entry.record.id));
        entries
    }

    /// On a subject of the whole class.
    pub fn on(&self, subject: Subject) -> Vec<Entry<'_>> {
        self.in_force(self.list(&Key::ClassSubject(subject)).collect())
    }

    /// What is in force for a student. Under `None` stands all that has no subject.
    pub fn of_student(&self, student: usize) -> BTreeMap<Option<Subject>, Vec<Entry<'_>>> {
        let mut all: BTreeMap<_, Vec<Entry>> = BTreeMap::new();
        for entry in self.list(&Key::Student(student)) {
            all.entry(entry.action().subject()).or_default().push(entry);
        }
        for (subject, entries) in &mut all {
            match subject {
                None => entries.retain(|entry| !self.is_undone(entry.record)),
                Some(shared) if shared.is_of_class() => *entries = self.on(shared.clone()),
                Some(_) => *entries = self.in_force(std::mem::take(entries)),
            }
        }
        all.retain(|_, entries| entries.iter().any(|entry| entry.student == Some(student)));
        all
    }

    /// The ids of what was in force on a subject, for one who had seen this much.
    pub fn seen_on(
        &self,
        student: Option<usize>,
        subject: &Subject,
        seen: Revision,
    ) -> Vec<String> {
        let key = student.map_or_else(|| Key::ClassSubject(subject.clone()), Key::Student);
        let is_meant = |entry: &Entry| {
            entry.arrived <= seen && entry.action().subject().as_ref() == Some(subject)
        };
        let entries = self.in_force(self.list(&key).filter(is_meant).collect());
        entries
            .iter()
            .map(|entry| entry.record.id.clone())
            .collect()
    }

    /// Whether it is in force for none of its students, unless it is undone.
    pub fn is_replaced(&self, record: &Record) -> bool {
        let Some(subject) = record.action.subject() else {
            return false;
        };
        let stands = |student| {
            self.seen_on(student, &subject, Revision(u64::MAX))
                .contains(&record.id)
        };
        match subject.is_of_class() {
            true => !stands(None),
            false => !self
                .students_of(record)
                .any(|student| stands(Some(student))),
        }
    }

    pub fn students_of(&self, record: &Record) -> impl Iterator<Item = usize> + use<'_> {
        self.arrivals[self.by_id[&record.id]]
            .students
            .iter()
            .flatten()
            .copied()
    }

    pub fn comment_ids(&self) -> BTreeSet<&str> {
        let ids = self.lists.keys().filter_map(|key| match key {
            Key::UseOf(id) => Some(id.as_str()),
            _ => None,
        });
        ids.collect()
    }

    /// Every record that gave this comment to someone, in force or not.
    pub fn uses_of(&self, comment: &str) -> impl Iterator<Item = Entry<'_>> + use<'_> {
        self.list(&Key::UseOf(comment.into()))
    }

    /// The students whose marks a record can move. `None` for the assignment of an upload, which
    /// moves those of others too.
    pub fn concerned_by(&self, id: &str) -> Option<BTreeSet<usize>> {
        let is_assignment = matches!(self.undone_by(id)?.action, Action::AssignUpload { .. });
        (!is_assignment).then(|| self.named_by(id))
    }

    /// The students whom a decision is for: those who have its comment, or those of what it undoes.
    pub fn named_by(&self, id: &str) -> BTreeSet<usize> {
        let Some(record) = self.undone_by(id) else {
            return BTreeSet::new();
        };
        match &record.action {
            Action::EditComment { comment, .. } => {
                let uses = self.uses_of(comment);
                uses.flat_map(|one| self.students_of(one.record)).collect()
            }
            _ => self.students_of(record).collect(),
        }
    }

    /// The record at the end of a chain of undoings, which is this one if it undoes nothing.
    pub fn undone_by(&self, id: &str) -> Option<&Record> {
        let chain = std::iter::successors(self.get(id), |record| match &record.action {
            Action::Undo { decision } => self.get(decision),
            _ => None,
        });
        chain.take(DEEPEST_UNDO).last()
    }

    /// The targets of what is not undone that are nobody in today's class.
    pub fn strangers(&self) -> impl Iterator<Item = &Target> {
        let lacks_one = |arrival: &&Arrival| arrival.students.contains(&None);
        let arrivals = self.arrivals.iter().filter(lacks_one);
        let arrivals = arrivals.filter(|arrival| !self.is_undone(&arrival.record));
        let targets = arrivals.flat_map(|one| one.record.targets.iter().zip(&one.students));
        targets
            .filter(|(_, at)| at.is_none())
            .map(|(target, _)| target)
    }

    /// `is_replaced` matters only where it is not undone.
    pub fn history_entry(
        &self,
        record: &Record,
        is_replaced: bool,
        scheme: &Scheme,
    ) -> HistoryEntry {
        HistoryEntry {
            by: record.signature(),
            what: record
                .action
                .in_words(String::new(), |time| scheme.show_time(time)),
            state: match (self.is_undone(record), is_replaced) {
                (true, _) => DecisionState::Undone,
                (_, true) => DecisionState::Replaced,
                _ => DecisionState::InForce,
            },
            students: record.targets.len(),
        }
    }

    /// Oldest first, with the edits of their comments, and all undoings.
    pub fn history_of(&self, student: usize, scheme: &Scheme) -> Vec<HistoryEntry> {
        let mut in_force = Vec::from_iter(self.of_student(student).into_values().flatten());
        let mut entries = Vec::from_iter(self.list(&Key::Student(student)));
        let comments = entries.iter().filter_map(|entry| match entry.action() {
            Action::Comment { comment, .. } => Some(Subject::CommentText(comment.clone())),
            _ => None,
        });
        for subject in BTreeSet::from_iter(comments) {
            in_force.extend(self.on(subject.clone()));
            entries.extend(self.list(&Key::ClassSubject(subject)));
        }
        let mut at = 0;
        while let Some(entry) = entries.get(at) {
            let undos = Vec::from_iter(self.list(&Key::UndoOf(entry.record.id.clone())));
            in_force.extend(&undos);
            entries.extend(undos);
            at += 1;
        }
        entries.sort_by_key(|entry| entry.record.at);
        let in_force: HashSet<&String> = in_force.iter().map(|entry| &entry.record.id).collect();
        let told = |entry: &Entry| {
            self.history_entry(entry.record, !in_force.contains(&entry.record.id), scheme)
        };
        entries.iter().map(told).collect()
    }
}
