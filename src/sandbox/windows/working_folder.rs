//! A program's working folder: filling, measuring and collecting it. It goes when dropped.

use crate::model::Files;
use crate::sandbox::Collect;
use crate::sandbox::backend::Observed;
use crate::{disk, os};
use std::path::{Component, Path};
use std::{fs, io};
use tempfile::TempDir;
use walkdir::WalkDir;

/// More files and folders than this count as too much written.
const MOST_ENTRIES: usize = 10_000;

pub struct WorkingFolder {
    folder: TempDir,
    most_bytes: u64,
    most_entries: usize,
}

impl WorkingFolder {
    /// The files that it is given do not count against the limit.
    pub fn new(files: &Files, disk_limit: u64) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("judge-").tempdir()?;
        for (name, bytes) in files {
            write(folder.path(), name, bytes).map_err(disk::at(name.as_ref()))?;
        }
        let given: usize = files.values().map(Vec::len).sum();
        let entries: usize = files.keys().map(|name| name.split('/').count()).sum();
        Ok(Self {
            folder,
            most_bytes: disk_limit.saturating_add(given as u64),
            most_entries: MOST_ENTRIES + entries,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Safe while the program runs.
    pub fn is_overfull(&self) -> bool {
        let mut bytes = 0_u64;
        let entries = WalkDir::new(self.path()).min_depth(1).into_iter().flatten();
        entries.enumerate().any(|(count, entry)| {
            // A folder's listing is late to show the size of a file that is still open.
            let file = fs::symlink_metadata(entry.path())
                .ok()
                .filter(fs::Metadata::is_file);
            bytes = bytes.saturating_add(file.map_or(0, |file| file.len()));
            count >= self.most_entries || bytes > self.most_bytes
        })
    }

    pub fn collect(&self, wanted: &Collect, seen: &mut Observed) -> io::Result<()> {
        let names = match wanted {
            Collect::Nothing => Vec::new(),
            Collect::Named(names) => names.clone(),
            Collect::Under(folder) => {
                let parts = Path::new(folder).components();
                let folder = parts.filter(|part| *part != Component::CurDir);
                let folder: std::path::PathBuf = folder.collect();
                let mut names = disk::list_tree(self.path())?;
                names.retain(|name| Path::new(name).starts_with(&folder));
                names
            }
        };
        for name in names {
            let path = self.path().join(&name);
            let mut way = path.ancestors().take_while(|step| *step != self.path());
            if way.any(Path::is_symlink) || path.is_dir() {
                seen.irregular.push(name);
            } else if path.is_file() {
                seen.files.insert(name, disk::read(&path)?);
            }
        }
        Ok(())
    }
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    if !disk::stays_inside(name) {
        return Err(io::Error::other("it leaves the working folder"));
    }
    os::check_names(name.as_ref())?;
    let (inner, file) = name.rsplit_once('/').unwrap_or(("", name));
    fs::create_dir_all(folder.join(inner))?;
    match file.is_empty() {
        true => Ok(()),
        false => fs::write(folder.join(name), bytes),
    }
}
