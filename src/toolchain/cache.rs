//! Builds on disk, by a digest of their sources, recipe and compiler.

use super::{Log, ToolchainError};
use crate::digest::Digest;
use crate::memo::Memo;
use crate::model::Files;
use crate::{disk, os};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use tempfile::TempDir;

const DAY: Duration = Duration::from_secs(86_400);
const KEPT_UNUSED: Duration = Duration::from_secs(30 * 86_400);

/// What a build gave.
pub struct Built {
    pub log: Log,
    /// None if it failed.
    pub files: Option<Files>,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub log: Log,
    /// None if the build failed.
    pub folder: Option<Arc<CachedFolder>>,
}

#[derive(Debug)]
pub struct CachedFolder {
    pub path: PathBuf,
    /// Of the files as they were written.
    pub digest: String,
    names: Vec<String>,
    /// Removes a folder that serves one use only.
    _temporary: Option<TempDir>,
}

impl CachedFolder {
    pub fn file_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.names.iter().map(|name| self.path.join(name))
    }

    /// A crash, a bad disk or a cleaning tool can change what is in a cache.
    pub fn is_intact(&self) -> bool {
        let read = |name: &String| {
            let path = self.path.join(name);
            let is_usable = os::is_executable_by_all(&path);
            Some((name.clone(), fs::read(path).ok().filter(|_| is_usable)?))
        };
        let files: Option<Files> = self.names.iter().map(read).collect();
        files.is_some_and(|files| digest(&files) == self.digest)
    }
}

fn digest(files: &Files) -> String {
    Digest::default().add_files(files).finish()
}

/// Kept beside the files.
#[derive(serde::Serialize, serde::Deserialize)]
struct Record {
    log: Log,
    names: Vec<String>,
    digest: String,
}

impl Record {
    fn temporary_folder(&self, draft: TempDir) -> Arc<CachedFolder> {
        let place = draft.path().to_owned();
        self.folder(&place, Some(draft))
    }

    fn folder(&self, place: &Path, temporary: Option<TempDir>) -> Arc<CachedFolder> {
        Arc::new(CachedFolder {
            path: place.join("program"),
            digest: self.digest.clone(),
            names: self.names.clone(),
            _temporary: temporary,
        })
    }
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
        build: impl FnOnce() -> Result<Built, ToolchainError>,
    ) -> Result<Entry, ToolchainError> {
        self.entries.get(key.to_owned(), || {
            let place = self.root.join(key);
            if let Some(entry) = self.reuse.then(|| load(&place)).flatten() {
                tracing::debug!(folder = ?place, "taken from the cache");
                return Ok(entry);
            }
            let Built { log, files } = build()?;
            // A failure may be the machine's, and must not outlive its cause.
            let folder = files.map(|files| self.store(&place, &log, &files));
            Ok(Entry {
                log,
                folder: folder.transpose()?,
            })
        })
    }

    /// An entry that no later build will find, and that is removed after its last use.
    pub fn temporary(&self, Built { log, files }: Built) -> io::Result<Entry> {
        let draft = files.map(|files| self.draft(&log, &files)).transpose()?;
        let folder = draft.map(|(draft, record)| record.temporary_folder(draft));
        Ok(Entry { log, folder })
    }

    /// Files that need no build.
    pub fn copy_of(&self, files: Files) -> Result<Arc<CachedFolder>, ToolchainError> {
        let (key, log, files) = (digest(&files), Log::default(), Some(files));
        let entry = self.entry(&key, || Ok(Built { log, files }))?;
        Ok(entry.folder.expect("there were files"))
    }

    fn draft(&self, log: &Log, files: &Files) -> io::Result<(TempDir, Record)> {
        let draft = tempfile::tempdir_in(&self.root).map_err(disk::at(&self.root))?;
        let folder = draft.path().join("program");
        fs::create_dir(&folder).map_err(disk::at(&folder))?;
        disk::write_tree(&folder, files)?;
        let record = Record {
            log: log.clone(),
            names: files.keys().cloned().collect(),
            digest: digest(files),
        };
        disk::write(
            &draft.path().join("build.json"),
            &serde_json::to_vec(&record)?,
        )?;
        for entry in walkdir::WalkDir::new(draft.path()) {
            os::make_executable(entry?.path())?;
        }
        Ok((draft, record))
    }

    fn store(&self, place: &Path, log: &Log, files: &Files) -> io::Result<Arc<CachedFolder>> {
        let (draft, record) = self.draft(log, files)?;
        if place.exists() && (!self.reuse || load(place).is_none()) {
            // Another judge may be running the old one, so it is set aside for pruning.
            let aside = tempfile::tempdir_in(&self.root)?.keep();
            let _ = fs::rename(place, aside);
        }
        match fs::rename(draft.path(), place) {
            Ok(()) => Ok(record.folder(place, None)),
            // Another judge was first, and two builds of one source need not be the same bytes.
            Err(_) => Ok(record.temporary_folder(draft)),
        }
    }
}

fn age(path: &Path) -> Option<Duration> {
    path.metadata().ok()?.modified().ok()?.elapsed().ok()
}

fn load(place: &Path) -> Option<Entry> {
    let record: Record = serde_json::from_slice(&fs::read(place.join("build.json")).ok()?).ok()?;
    let folder = record.folder(place, None);
    if age(place) > Some(DAY) {
        let _ = fs::File::open(place).and_then(|folder| folder.set_modified(SystemTime::now()));
    }
    folder.is_intact().then_some(Entry {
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
