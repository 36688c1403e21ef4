//! Builds on disk, by a digest of their sources, recipe and compiler.

use super::{Log, ToolchainError};
use crate::disk;
use crate::memo::Memo;
use crate::model::Files;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const DAY: Duration = Duration::from_secs(86_400);
const KEPT_UNUSED: Duration = Duration::from_secs(30 * 86_400);

#[derive(Debug, Clone)]
pub struct Entry {
    pub log: Log,
    /// None if the build failed.
    pub folder: Option<PathBuf>,
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Record {
    log: Log,
    /// Each file's size. A crash can leave a folder whose files never reached the disk.
    sizes: Vec<(String, u64)>,
}

pub struct Cache {
    root: PathBuf,
    reuse: bool,
    entries: Memo<String, Result<Entry, ToolchainError>>,
}

impl Cache {
    pub fn open(reuse: bool) -> io::Result<Self> {
        let root = disk::cache_folder()?.join("builds");
        fs::create_dir_all(&root).map_err(disk::at(&root))?;
        prune(&root);
        Ok(Self {
            root,
            reuse,
            entries: Memo::default(),
        })
    }

    pub fn entry(
        &self,
        key: &str,
        build: impl FnOnce() -> Result<(Log, Option<Files>), ToolchainError>,
    ) -> Result<Entry, ToolchainError> {
        self.entries.get(key.to_owned(), || {
            let place = self.root.join(key);
            if let Some(entry) = self.reuse.then(|| load(&place)).flatten() {
                return Ok(entry);
            }
            match build()? {
                // A failure may be the machine's, and must not outlive its cause.
                (log, None) => Ok(Entry { log, folder: None }),
                (log, Some(files)) => Ok(self.store(&place, log, &files)?),
            }
        })
    }

    fn store(&self, place: &Path, log: Log, files: &Files) -> io::Result<Entry> {
        let draft = tempfile::tempdir_in(&self.root).map_err(disk::at(&self.root))?;
        let folder = draft.path().join("program");
        fs::create_dir(&folder).map_err(disk::at(&folder))?;
        disk::write_tree(&folder, files)?;
        let sizes = files
            .iter()
            .map(|(name, bytes)| (name.clone(), bytes.len() as u64))
            .collect();
        let record = Record { log, sizes };
        disk::write(
            &draft.path().join("build.json"),
            &serde_json::to_vec(&record)?,
        )?;
        // As root, programs run under another uid.
        for entry in walkdir::WalkDir::new(draft.path()) {
            fs::set_permissions(entry?.path(), Permissions::from_mode(0o755))?;
        }
        if place.exists() && (!self.reuse || load(place).is_none()) {
            // Another judge may be running the old one, so it is set aside for pruning.
            let aside = tempfile::tempdir_in(&self.root)?.keep();
            let _ = fs::rename(place, aside);
        }
        disk::publish(draft, place)?;
        Ok(Entry {
            log: record.log,
            folder: Some(place.join("program")),
        })
    }
}

fn age(path: &Path) -> Option<Duration> {
    path.metadata().ok()?.modified().ok()?.elapsed().ok()
}

fn load(place: &Path) -> Option<Entry> {
    let record: Record = serde_json::from_slice(&fs::read(place.join("build.json")).ok()?).ok()?;
    let folder = place.join("program");
    let is_whole = |(name, size): &(String, u64)| {
        folder
            .join(name)
            .metadata()
            .is_ok_and(|file| file.len() == *size)
    };
    if age(place) > Some(DAY) {
        let _ = fs::File::open(place).and_then(|folder| folder.set_modified(SystemTime::now()));
    }
    record.sizes.iter().all(is_whole).then_some(Entry {
        log: record.log,
        folder: Some(folder),
    })
}

/// Once a day, removes what was not used for a month. What cannot be removed only takes room.
fn prune(root: &Path) {
    let stamp = root.join("pruned");
    if age(&stamp).is_some_and(|age| age < DAY) || fs::write(&stamp, "\n").is_err() {
        return;
    }
    for path in fs::read_dir(root)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
    {
        let is_draft = disk::file_name(&path).starts_with('.');
        if age(&path) > Some(if is_draft { DAY } else { KEPT_UNUSED }) {
            let _ = fs::remove_dir_all(path);
        }
    }
}
