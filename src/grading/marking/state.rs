//! What an open folder holds in memory, and keeping it true while others write to the folder.

use super::rows::MarkRow;
use crate::grading::decided::DecidedClass;
use crate::grading::error::{GradingError, Result};
use crate::grading::groups::{self, Traits};
use crate::grading::journal::{self, FileStamps, Record, Revision};
use crate::grading::marks::MatterKind;
use crate::grading::saved_class::{self, Origin};
use crate::grading::store::Store;
use crate::grading::{overrides, stored_marks};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

pub struct State {
    pub folder: PathBuf,
    pub decided: DecidedClass,
    pub origin: Origin,
    /// Of the grading that the class came from. Empty once all must be loaded again.
    pub stamp: String,
    /// A digest of the decisions that the published marks have.
    pub published: String,
    pub rows: Vec<MarkRow>,
    pub traits: Vec<Vec<Traits>>,
    pub revision: Revision,
    /// A page from before this may mean other students by its numbers, or other uploads.
    pub loaded_at: Revision,
    pub marker_files: FileStamps,
    sheet_files: FileStamps,
    store_files: FileStamps,
}

/// It is opened for each step, so that other commands can use the folder in between.
pub fn open_store(folder: &Path) -> Result<Store> {
    Store::open_to_read(folder)?.ok_or_else(|| GradingError::NoMarks(folder.into()))
}

fn sheet_files(folder: &Path) -> Result<FileStamps> {
    Ok(FileStamps::of(overrides::sheets(folder)?))
}

impl State {
    pub fn load(folder: &Path, revision: Revision) -> Result<Self> {
        // The stamps come first, so that a write during the reading is noticed the next time.
        let store_files = FileStamps::of(Store::files(folder));
        let saved = saved_class::load(folder)?;
        let (marker_files, sheet_files) = (FileStamps::of_markers(folder)?, sheet_files(folder)?);
        let store = &open_store(folder)?;
        let count = saved.class.students.len();
        let mut state = Self {
            folder: folder.into(),
            decided: DecidedClass::read(folder, saved.class, HashMap::new(), store, revision)?,
            origin: saved.origin,
            stamp: saved.stamp,
            published: stored_marks::published(store)?.decisions,
            rows: vec![MarkRow::default(); count],
            traits: (0..count).map(|_| Vec::new()).collect(),
            revision,
            loaded_at: revision,
            marker_files,
            sheet_files,
            store_files,
        };
        state.decided.read_last_run(store)?;
        state.mark_again(0..count, store)?;
        Ok(state)
    }

    pub fn mark_again(
        &mut self,
        students: impl IntoIterator<Item = usize>,
        store: &Store,
    ) -> Result<()> {
        for at in students {
            let (mark, is_in_class) = (self.decided.mark(at, store)?, self.decided.is_in_class(at));
            self.traits[at] = match is_in_class {
                true => groups::traits(&mark, &self.decided.class.scheme, store)?,
                false => Vec::new(),
            };
            self.rows[at] = MarkRow::of(mark, is_in_class);
        }
        Ok(())
    }

    pub fn waiting_for_runs(&self) -> Vec<usize> {
        let waits = |at: &usize| {
            let mut kinds = self.rows[*at].matters.iter().map(|matter| matter.kind);
            kinds.any(|kind| matches!(kind, MatterKind::NotRun | MatterKind::Fault))
        };
        self.decided.everyone().filter(waits).collect()
    }

    /// Gives the students whose marks it can move.
    pub fn add(&mut self, records: Vec<Record>) -> BTreeSet<usize> {
        let ids = Vec::from_iter(records.iter().map(|record| record.id.clone()));
        self.revision.0 += u64::from(!records.is_empty());
        for record in records {
            self.decided.push(record, self.revision);
        }
        ids.iter()
            .flat_map(|id| self.decided.concerned_by(id))
            .collect()
    }

    pub fn refresh(&mut self) -> Result<()> {
        let folder = &self.folder.clone();
        let store_files = FileStamps::of(Store::files(folder));
        let (marker_files, sheet_files) = (FileStamps::of_markers(folder)?, sheet_files(folder)?);
        if store_files != self.store_files {
            let store = &open_store(folder)?;
            saved_class::check_finished(store, folder)?;
            let published = stored_marks::published(store)?;
            if published.stamp == self.stamp {
                self.published = published.decisions;
                self.decided.read_last_run(store)?;
                self.mark_again(self.waiting_for_runs(), store)?;
                self.store_files = store_files;
            } else {
                self.stamp.clear();
            }
        }
        if marker_files != self.marker_files && !self.stamp.is_empty() {
            self.read_marker_files()?;
            self.marker_files = marker_files;
        }
        if self.stamp.is_empty() {
            *self = Self::load(folder, Revision(self.revision.0 + 1))?;
        } else if sheet_files != self.sheet_files {
            let store = &open_store(folder)?;
            let sheet = overrides::read(folder, &self.decided.class, store)?;
            let before = std::mem::replace(&mut self.decided.sheet, sheet);
            let changed = self
                .decided
                .everyone()
                .filter(|at| before[*at] != self.decided.sheet[*at]);
            let changed = Vec::from_iter(changed);
            self.decided.read_last_run(store)?;
            self.mark_again(changed, store)?;
            self.revision.0 += 1;
            self.sheet_files = sheet_files;
        }
        Ok(())
    }

    /// If lines were removed or changed, and not only added, everything is loaded again.
    fn read_marker_files(&mut self) -> Result<()> {
        let (files, journal) = (journal::read_all(&self.folder)?, &self.decided.journal);
        let (known, new): (Vec<_>, Vec<_>) =
            (files.records.into_iter()).partition(|record| journal.get(&record.id) == Some(record));
        if known.len() < journal.records().len() {
            self.stamp.clear();
            return Ok(());
        }
        let store = &open_store(&self.folder)?;
        self.decided.file_notes = files.notes;
        let students = self.add(new);
        self.mark_again(students, store)
    }
}
