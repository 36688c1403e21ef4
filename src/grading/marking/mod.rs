//! A grading folder that a marker has open: reading one mark, and deciding one thing, at a cost that
//! does not grow with the class.

mod draft;
mod rows;
mod state;

pub use draft::Decision;

use super::class::Class;
use super::decided::comment_text;
use super::error::{GradingError, Result};
use super::folder::GradingFolder;
use super::groups::{self, Group};
use super::journal::{self, Action, HistoryEntry, Record, Revision};
use super::marks::Mark;
use super::publish::{MarkedClass, Published};
use super::reruns::{Reruns, Runner};
use super::sources::{ShownFile, shown_files};
use super::store::{Store, Table};
use super::uploads::{Listing, UploadView};
use crate::course::Course;
use crate::engine::Engine;
use crate::model::{Message, msg};
use draft::Draft;
use rows::MarkRow;
use state::{State, open_store};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

pub struct Marking {
    marker: String,
    state: State,
}

pub struct SavedComment {
    pub id: String,
    pub exercise: String,
    pub text: String,
    pub points: f64,
    pub uses: usize,
}

/// What a decision would do to one student's total.
pub struct Move {
    pub student: usize,
    pub before: Option<f64>,
    pub after: Option<f64>,
    pub mark: Mark,
}

pub struct Decided {
    pub id: String,
    /// Those whose rows were made again.
    pub students: Vec<usize>,
}

impl Marking {
    pub fn open(folder: &Path, marker: &str) -> Result<Self> {
        journal::check_marker(marker)?;
        Ok(Self {
            marker: marker.into(),
            state: State::load(folder, Revision(1))?,
        })
    }

    /// Takes in other markers' files, overrides.csv and a regrade. It reads only what has changed.
    pub fn refresh(&mut self) -> Result<()> {
        self.state.refresh()
    }

    pub fn revision(&self) -> Revision {
        self.state.revision
    }

    /// As it was handed in. A mark has the student with what was decided.
    pub fn class(&self) -> &Class {
        &self.state.decided.class
    }

    pub fn notes(&self) -> Vec<Message> {
        let old = self
            .state
            .origin
            .is_from_marks
            .then(|| msg!("marking-old-folder"));
        old.into_iter().chain(self.state.decided.notes()).collect()
    }

    /// In the class's order.
    pub fn rows(&self) -> &[MarkRow] {
        &self.state.rows
    }

    fn store(&self) -> Result<Store> {
        open_store(&self.state.folder)
    }

    pub fn mark(&self, student: usize) -> Result<Mark> {
        self.state.decided.mark(student, &self.store()?)
    }

    pub fn sources(&self, mark: &Mark, exercise: usize) -> Result<Vec<ShownFile>> {
        shown_files(&self.store()?, &self.class().scheme, mark, exercise)
    }

    pub fn uploads(&self, mark: &Mark) -> Result<Vec<UploadView>> {
        let mut ids = self.class().students.iter().map(|student| &student.id);
        match ids.position(|id| *id == mark.student.id) {
            Some(at) => self.state.decided.uploads(at, &self.store()?),
            None => Ok(Vec::new()),
        }
    }

    /// What the download holds that is still nobody's.
    pub fn strays(&self) -> Result<Vec<UploadView>> {
        let (store, strays) = (self.store()?, self.state.decided.unassigned_strays());
        let uploads = strays.flat_map(|stray| &stray.uploads);
        uploads
            .map(|one| Ok(Listing::stored(&store, &one.digest)?.view(one)))
            .collect()
    }

    pub fn file(&self, digest: &str) -> Result<Option<Vec<u8>>> {
        self.store()?.bytes(Table::Files, digest)
    }

    /// The student is among them.
    pub fn teammates(&self, student: usize) -> Vec<usize> {
        self.state.decided.team_of(student).to_vec()
    }

    /// The most used first.
    pub fn saved_comments(&self) -> Vec<SavedComment> {
        let (journal, mut counts) = (&self.state.decided.journal, HashMap::<&str, usize>::new());
        let exercises = self.rows().iter().flat_map(|row| &row.exercises);
        for id in exercises.flat_map(|own| &own.comments) {
            *counts.entry(id).or_default() += 1;
        }
        let saved = |id: &str| {
            let first = journal
                .uses_of(id)
                .find(|one| !journal.is_undone(one.record))?;
            let said = comment_text(journal, id)?;
            Some(SavedComment {
                id: id.into(),
                exercise: first.action().exercise()?.into(),
                text: said.text.into(),
                points: said.points,
                uses: counts.get(id).copied().unwrap_or(0),
            })
        };
        let mut all = Vec::from_iter(journal.comment_ids().into_iter().filter_map(saved));
        all.sort_by(|a, b| (b.uses, &a.text).cmp(&(a.uses, &b.text)));
        all
    }

    pub fn groups(&self) -> Vec<Group> {
        groups::find(self.class(), &self.state.traits)
    }

    fn record(&self, decision: &Decision, seen: Revision, store: &Store) -> Result<Record> {
        let draft = Draft {
            decided: &self.state.decided,
            rows: self.rows(),
            store,
            marker: &self.marker,
            seen,
        };
        let record = draft.record(decision)?;
        match self.state.origin.is_from_marks && draft.needs_uploads(decision) {
            true => Err(GradingError::BadDecision(msg!("marking-old-folder"))),
            false => Ok(record),
        }
    }

    /// Looks at the class as it would be after the decision, and at whom that concerns.
    fn supposing<T>(
        &mut self,
        decision: &Decision,
        look: impl FnOnce(&State, BTreeSet<usize>, &Store) -> Result<T>,
    ) -> Result<T> {
        let store = &self.store()?;
        let record = self.record(decision, self.revision(), store)?;
        let (id, state) = (record.id.clone(), &mut self.state);
        state.decided.push(record, state.revision);
        let found = look(state, state.decided.concerned_by(&id), store);
        state.decided.journal.pop();
        found
    }

    pub fn preview(&mut self, decision: &Decision) -> Result<Vec<Move>> {
        self.supposing(decision, |state, students, store| {
            let moved = |student: usize| {
                let (mark, row) = (state.decided.mark(student, store)?, &state.rows[student]);
                Ok(Move {
                    student,
                    before: row.total.filter(|_| row.is_in_class),
                    after: mark.total.filter(|_| state.decided.is_in_class(student)),
                    mark,
                })
            };
            students.into_iter().map(moved).collect()
        })
    }

    /// It is on disk when this returns. It replaces only what the marker could see at `seen`.
    pub fn decide(&mut self, decision: &Decision, seen: Revision) -> Result<Decided> {
        if !(self.state.loaded_at..=self.revision()).contains(&seen) {
            return Err(GradingError::Regraded);
        }
        let store = &self.store()?;
        let mut record = self.record(decision, seen, store)?;
        let appended = journal::append(&self.state.folder, &mut record)?;
        if !record.after_cut {
            self.state.marker_files.allow(appended);
        }
        let id = record.id.clone();
        let students = Vec::from_iter(self.state.add(vec![record]));
        self.state.mark_again(students.iter().copied(), store)?;
        Ok(Decided { id, students })
    }

    /// The one that this marker would undo next.
    pub fn last_decision(&self) -> Option<HistoryEntry> {
        let journal = &self.state.decided.journal;
        let last = journal.records().rfind(|record| {
            record.by == self.marker
                && !matches!(record.action, Action::Undo { .. })
                && !journal.is_undone(record)
        });
        Some(journal.history_entry(last?, false, &self.class().scheme))
    }

    /// Whom a decision is about. Nobody, if there is no such decision.
    pub fn students_of(&self, decision: &str) -> Vec<usize> {
        Vec::from_iter(self.state.decided.journal.named_by(decision))
    }

    /// Of the whole class, newest first.
    pub fn history(&self, most: usize) -> Vec<HistoryEntry> {
        let journal = &self.state.decided.journal;
        let mut records = Vec::from_iter(journal.records());
        records.sort_by_key(|record| record.at);
        let told = |record: &&Record| {
            journal.history_entry(record, journal.is_replaced(record), &self.class().scheme)
        };
        records.iter().rev().take(most).map(told).collect()
    }

    fn due_reruns(&mut self, decision: Option<&Decision>) -> Result<Reruns> {
        let Some(decision) = decision else {
            let students = self.state.waiting_for_runs();
            return self.state.decided.due_reruns(students, &self.store()?);
        };
        self.supposing(decision, |state, students, store| {
            state.decided.due_reruns(students, store)
        })
    }

    /// Whether a decision, or without one all that is decided, has a program that was not run yet.
    pub fn needs_run(&mut self, decision: Option<&Decision>) -> Result<bool> {
        Ok(!self.due_reruns(decision)?.is_empty())
    }

    /// Runs those programs, and stores their results. It decides nothing.
    pub fn run(
        &mut self,
        decision: Option<&Decision>,
        course: &Course,
        engine: &Engine,
    ) -> Result<()> {
        let due = self.due_reruns(decision)?;
        let runner = Runner {
            course,
            engine,
            reuse: true,
        };
        runner.run(
            &Store::open_to_write(&self.state.folder)?,
            &self.class().scheme,
            &due,
        )?;
        self.refresh()
    }

    pub fn course_folder(&self) -> Option<&Path> {
        self.state.origin.course.as_deref()
    }

    /// What students' programs must not read.
    pub fn hidden_paths(&self) -> Vec<PathBuf> {
        let inputs = self.state.origin.inputs.iter().filter(|path| path.exists());
        inputs.chain([&self.state.folder]).cloned().collect()
    }

    pub fn has_unpublished(&self) -> bool {
        self.state.published != self.state.decided.digest()
    }

    /// `write` calls the folder's `publish` with a renderer.
    pub fn publish(
        &mut self,
        write: impl FnOnce(&GradingFolder, &MarkedClass) -> Result<Published>,
    ) -> Result<Published> {
        self.refresh()?;
        let published = {
            let folder = GradingFolder::open(&self.state.folder, &[], None)?;
            write(
                &folder,
                &folder.mark_again(&self.state.decided, &self.state.stamp)?,
            )?
        };
        self.refresh()?;
        Ok(published)
    }
}
