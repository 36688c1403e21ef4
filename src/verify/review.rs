//! The snapshots that wait for a person's decision.

use super::{Change, SnapshotChange, snapshots};
use crate::course::{Case, Course, Exercise};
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
    items(
        &exercise.folder,
        &snapshots::needed(exercise).collect(),
        root,
    )
}

/// The snapshots of exercises that are no longer there.
pub fn left_behind<'a>(course: &Course) -> io::Result<Vec<Item<'a>>> {
    let cases = course.root.join("cases");
    let mut found = Vec::new();
    for entry in fs::read_dir(&cases).map_err(disk::at(&cases))? {
        let folder = entry?.path();
        if !course.exercise_names.contains(&disk::file_name(&folder)) {
            found.extend(items(&folder, &HashMap::new(), &course.root)?);
        }
    }
    found.sort_by(|a, b| a.file.cmp(&b.file));
    Ok(found)
}

fn items<'a>(
    folder: &Path,
    cases: &HashMap<PathBuf, &'a Case>,
    root: &Path,
) -> io::Result<Vec<Item<'a>>> {
    let item = |listed: snapshot::SnapshotFile| {
        let accepted = listed.accepted_path;
        let (case, pending) = (
            cases.get(&accepted).copied(),
            snapshot::pending_path(&accepted),
        );
        let (change, file, new) = match (case, listed.is_pending) {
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
                if listed.is_pending { pending } else { accepted },
                Vec::new(),
            ),
        };
        let path = crate::os::slashed(file.strip_prefix(root).unwrap_or(&file));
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
    Ok(snapshot::list(&folder.join("snapshots"))?
        .into_iter()
        .filter_map(item)
        .collect())
}
