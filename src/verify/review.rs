//! The snapshots that wait for a person's decision.

use super::snapshots::{self, Change, SnapshotChange};
use crate::course::{Case, Exercise};
use crate::{disk, snapshot};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct Item<'a> {
    /// None for an orphan.
    pub case: Option<&'a Case>,
    pub change: SnapshotChange,
    file: PathBuf,
}

impl Item<'_> {
    /// Of an orphan, it is the removal that is accepted.
    pub fn accept(&self) -> io::Result<()> {
        match self.case {
            Some(_) => snapshot::accept(&self.file),
            None => fs::remove_file(&self.file).map_err(disk::at(&self.file)),
        }
    }

    pub fn reject(&self) -> io::Result<()> {
        self.case.map_or(Ok(()), |_| snapshot::reject(&self.file))
    }
}

pub fn waiting<'a>(exercise: &'a Exercise, root: &Path) -> io::Result<Vec<Item<'a>>> {
    let cases: HashMap<PathBuf, &Case> = snapshots::needed(exercise).collect();
    let item = |(accepted, is_pending): (PathBuf, bool)| {
        let (case, pending) = (
            cases.get(&accepted).copied(),
            snapshot::pending_path(&accepted),
        );
        let (change, file, new) = match (case, is_pending) {
            (Some(_), false) => return None,
            (Some(_), true) => (
                if accepted.exists() {
                    Change::Changed
                } else {
                    Change::Missing
                },
                accepted,
                snapshots::output_of(&pending),
            ),
            (None, _) => (
                Change::Orphaned,
                if is_pending { pending } else { accepted },
                Vec::new(),
            ),
        };
        let path = file
            .strip_prefix(root)
            .unwrap_or(&file)
            .display()
            .to_string();
        Some(Item {
            case,
            change: SnapshotChange {
                path,
                change,
                old: snapshots::output_of(&file),
                new,
            },
            file,
        })
    };
    Ok(snapshot::list(&exercise.folder.join("snapshots"))?
        .into_iter()
        .filter_map(item)
        .collect())
}
