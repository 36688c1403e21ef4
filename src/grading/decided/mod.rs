//! A class together with all that people decided about it. One student's mark is made from this
//! alone, without the others', so that the desk can answer at once in a class of any size.

mod attempts;
mod lateness;
mod owners;
mod remarks;
mod student;

use super::class::{Class, HoldCause, Student};
use super::decisions::{Decisions, items};
use super::directory::Directory;
use super::error::Result;
use super::journal::{self, Action, Journal, Record, Revision};
use super::marks::{self, LastRun, Mark};
use super::reruns::{self, Reruns};
use super::scheme::SubmissionId;
use super::store::{Store, Table};
use super::uploads::UploadView;
use super::{fixes, overrides};
use crate::digest::Digest;
use crate::model::{Flag, Message, Topic, msg};
use crate::text;
use owners::Owners;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use student::DecidedStudent;

pub use remarks::comment_text;

pub struct DecidedClass {
    /// As it was handed in, with everyone whom the gradebook lists.
    pub(super) class: Class,
    pub(super) journal: Journal,
    /// What overrides.csv says of each student.
    pub(super) sheet: Vec<Decisions>,
    /// By student id.
    pub(super) last_run: HashMap<String, LastRun>,
    /// About the markers' files.
    pub(super) file_notes: Vec<Message>,
    directory: Directory,
    owners: Owners,
    /// By student, the decisions that have their id and a name that is not theirs.
    other_names: BTreeMap<usize, Vec<OtherName>>,
    /// What has a result whatever is decided.
    judged: HashSet<SubmissionId>,
}

struct OtherName {
    decision: String,
    name: String,
}

impl DecidedClass {
    pub(super) fn read(
        folder: &Path,
        class: Class,
        last_run: HashMap<String, LastRun>,
        store: &Store,
        revision: Revision,
    ) -> Result<Self> {
        let files = journal::read_all(folder)?;
        let attempts = class.students.iter().flat_map(|student| &student.attempts);
        let judged = attempts.filter(|attempt| attempt.status.penalty().is_some());
        let mut decided = Self {
            journal: Journal::default(),
            sheet: overrides::read(folder, &class, store)?,
            last_run,
            file_notes: files.notes,
            directory: Directory::of(&class.students),
            owners: Owners::of(&class),
            other_names: BTreeMap::new(),
            judged: judged.map(|attempt| attempt.submission.clone()).collect(),
            class,
        };
        for record in files.records {
            decided.push(record, revision);
        }
        Ok(decided)
    }

    pub(super) fn push(&mut self, record: Record, revision: Revision) {
        let find = |target: &journal::Target| {
            let mut ids = [&target.id].into_iter().chain(&target.aliases);
            ids.find_map(|id| self.directory.find(id, &target.name).ok())
        };
        let students = Vec::from_iter(record.targets.iter().map(find));
        let targets = record.targets.iter().zip(&students);
        for (target, _) in targets.filter(|(_, found)| found.is_none()) {
            for at in self.directory.bearers(&target.id) {
                self.other_names.entry(*at).or_default().push(OtherName {
                    decision: record.id.clone(),
                    name: target.name.clone(),
                });
            }
        }
        self.journal.push(record, students, revision);
    }

    /// A new roster may have renamed the student, whose mark would then lack those decisions.
    fn hold_for_other_names(&self, own: &mut DecidedStudent) {
        for OtherName { decision, name } in self.other_names.get(&own.at).into_iter().flatten() {
            let record = self.journal.get(decision);
            if record.is_some_and(|record| !self.journal.is_undone(record)) {
                let message = msg!("hold-other-name", name = text::snippet(name));
                own.hold(None, HoldCause::UnusedDecision, message);
            }
        }
    }

    /// The student is among them.
    pub(super) fn team_of(&self, at: usize) -> &[usize] {
        self.owners.team_of(at)
    }

    fn has_received_upload(&self, at: usize) -> bool {
        !self.owners.received(at, &self.journal).is_empty()
    }

    /// What the published marks show of those who have points in overrides.csv. The desk's own
    /// decisions say for themselves which upload they are for.
    pub(super) fn read_last_run(&mut self, store: &Store) -> Result<()> {
        for (student, _) in
            (self.class.students.iter().zip(&self.sheet)).filter(|(_, own)| !own.is_empty())
        {
            let mark: Option<Mark> = store.get_if_readable(Table::Marks, &student.id)?;
            self.last_run
                .extend(mark.map(|mark| (student.id.clone(), mark.into_last_run())));
        }
        Ok(())
    }

    /// Changes with each decision, at the desk or in overrides.csv. Empty while there is none.
    pub(super) fn digest(&self) -> String {
        let (mut digest, mut count) = (Digest::default(), self.journal.records().len());
        digest.add(self.journal.checksum());
        for (at, own) in self.sheet.iter().enumerate() {
            for (item, points) in own {
                digest.add(format!("{at} {item:?} {points:?}"));
                count += 1;
            }
        }
        if count == 0 {
            String::new()
        } else {
            digest.finish()
        }
    }

    fn decided(&self, at: usize, store: &Store) -> Result<DecidedStudent<'_>> {
        let mut own = DecidedStudent::new(&self.class, at, &self.journal);
        self.owners.apply(&mut own, &self.sheet);
        self.hold_for_other_names(&mut own);
        attempts::assign_files(&mut own, store)?;
        attempts::choose_programs(&mut own, store)?;
        lateness::apply(&mut own);
        attempts::hold_unjudged(&mut own, &self.judged, store)?;
        remarks::add_all(&mut own, &self.sheet[at], store)?;
        Ok(own)
    }

    pub(super) fn mark(&self, at: usize, store: &Store) -> Result<Mark> {
        let (own, scheme) = (self.decided(at, store)?, &self.class.scheme);
        let last_run = self.last_run.get(&own.student.id);
        let mut mark = marks::mark(&own.student, scheme, &own.remarks, last_run, |id| {
            store.require(Table::Results, &scheme.key(id))
        })?;
        mark.history = self.journal.history_of(at, scheme);
        fixes::add_to(&mut mark, scheme, store)?;
        Ok(mark)
    }

    /// With each file under the exercises that it is judged for.
    pub(super) fn uploads(&self, at: usize, store: &Store) -> Result<Vec<UploadView>> {
        let own = self.decided(at, store)?;
        let uploads = own.student.uploads.iter();
        uploads
            .map(|one| Ok(own.listing(&one.digest, store)?.view(one)))
            .collect()
    }

    /// One whom only the gradebook lists gets a mark only if something is decided or held for them.
    pub(super) fn is_in_class(&self, at: usize) -> bool {
        let student = &self.class.students[at];
        let is_given = |entry: &journal::Entry| {
            !matches!(
                entry.action(),
                Action::Points { points: None, .. }
                    | Action::RemoveComment { .. }
                    | Action::RemoveMend { .. }
                    | Action::Done { .. }
            )
        };
        let is_wanted = !student.is_only_listed
            || !student.holds.is_empty()
            || !self.sheet[at].is_empty()
            || self.has_received_upload(at)
            || self.journal.of_student(at).values().flatten().any(is_given);
        is_wanted && !owners::has_left(student, &self.class, &self.journal)
    }

    /// The programs that these students' marks need, beyond those that were handed in.
    pub(super) fn reruns(
        &self,
        students: impl IntoIterator<Item = usize>,
        store: &Store,
    ) -> Result<Reruns> {
        let mut reruns = Reruns::new();
        for at in students {
            if !self.journal.of_student(at).is_empty() || self.has_received_upload(at) {
                reruns.append(&mut self.decided(at, store)?.reruns);
            }
        }
        Ok(reruns)
    }

    /// Those of `reruns` that have no result yet.
    pub(super) fn due_reruns(
        &self,
        students: impl IntoIterator<Item = usize>,
        store: &Store,
    ) -> Result<Reruns> {
        let mut due = Reruns::new();
        for (id, rerun) in self.reruns(students, store)? {
            if reruns::is_due(store, &self.class.scheme, &id)? {
                due.insert(id, rerun);
            }
        }
        Ok(due)
    }

    /// The programs that count, were judged on today's cases, and fail some.
    pub(super) fn failing_programs(&self, store: &Store) -> Result<Reruns> {
        let mut programs = Reruns::new();
        for at in self.everyone().filter(|at| self.is_in_class(*at)) {
            let (mark, own) = (self.mark(at, store)?, self.decided(at, store)?);
            for (exercise, marked) in mark.exercises.iter().enumerate() {
                if let Some(attempt) = mark.counted_attempt(exercise)
                    && attempt.is_candidate()
                    && marked.has_failed()
                    && marked.result.score.is_some()
                    && let Some(files) = own.files_of(attempt, store)?
                {
                    programs.insert(attempt.submission.clone(), files);
                }
            }
        }
        Ok(programs)
    }

    pub(super) fn everyone(&self) -> std::ops::Range<usize> {
        0..self.class.students.len()
    }

    /// The students whose marks a decision can move.
    pub(super) fn concerned_by(&self, id: &str) -> BTreeSet<usize> {
        let known = self.journal.concerned_by(id);
        let mut all = known.unwrap_or_else(|| self.owners.concerned(&self.class, &self.journal));
        let named = self.journal.undone_by(id).map(|record| &record.targets);
        let is_in_doubt = |at: &&usize| self.other_names.contains_key(at);
        for target in named.into_iter().flatten() {
            all.extend(
                self.directory
                    .bearers(&target.id)
                    .iter()
                    .filter(is_in_doubt),
            );
        }
        all
    }

    pub(super) fn unassigned_strays(&self) -> impl Iterator<Item = &Student> {
        let strays = self.class.strays.iter();
        strays.filter(|stray| owners::receiver(&stray.id, &self.journal).is_none())
    }

    /// Those of the class that no decision has settled, and one for each kind of unused decision.
    pub(super) fn class_flags(&self) -> Vec<Flag> {
        let mut flags = self.class.flags.clone();
        for stray in &self.class.strays {
            if owners::receiver(&stray.id, &self.journal).is_some() {
                let said = msg!("class-stray-file", name = text::escape(&stray.id));
                flags.retain(|flag| flag.message != said);
            }
        }
        flags.extend(
            self.notes()
                .into_iter()
                .map(|note| Topic::Unread.flag(note)),
        );
        flags
    }

    /// About what the markers' files hold that no mark shows.
    pub(super) fn notes(&self) -> Vec<Message> {
        let known: HashSet<String> = items(&self.class.scheme)
            .into_iter()
            .map(|one| one.name)
            .collect();
        let unknown = |record: &Record| {
            let item = match &record.action {
                Action::Points { item, .. } => item,
                other => other.exercise()?,
            };
            (!known.contains(item) && !self.journal.is_undone(record))
                .then(|| msg!("marking-unknown-item", item = text::snippet(item)))
        };
        let strangers = self.journal.strangers().map(|target| {
            let student = format!("{} ({})", target.name, target.id);
            msg!(
                "marking-unknown-student",
                student = text::snippet(student.trim())
            )
        });
        let unused =
            BTreeSet::from_iter(self.journal.records().filter_map(unknown).chain(strangers));
        self.file_notes.iter().cloned().chain(unused).collect()
    }
}
