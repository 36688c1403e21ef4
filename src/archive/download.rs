//! A whole class's download, listed at once and read a submission at a time.

use super::entry::{self, Entry, unreadable};
use super::formats::{self, Format};
use super::gather::{Gatherer, Unpacked};
use super::limits::TOTAL_LIMIT;
use crate::disk;
use crate::model::{MIB, Message, msg};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use zip::ZipArchive;

/// What a download that is a tar or a 7z may expand to, in the temporary folder.
const SPOOL_LIMIT: u64 = 32 * 1024 * MIB;
const ENTRY_LIMIT: usize = 5_000_000;

pub struct DownloadArchive {
    items: Vec<Item>,
    storage: Mutex<Storage>,
}

struct Item {
    entry: Entry,
    location: Location,
}

enum Location {
    Disk(PathBuf),
    /// An index into the zip, or an offset into the spool.
    At(u64),
}

enum Storage {
    Folder,
    Zip(ZipArchive<BufReader<File>>),
    /// A tar or a 7z cannot be read out of order, so its files are copied here end to end.
    Spool(File),
}

impl DownloadArchive {
    pub fn open(path: &Path) -> Result<Self, Message> {
        let name = path.to_string_lossy();
        let kind = path.metadata().map_err(|error| unreadable(&name, error))?;
        if kind.is_file() {
            let file = File::open(path).map_err(|error| unreadable(&name, error))?;
            return Self::of_archive(&disk::file_name(path), file);
        } else if !kind.is_dir() {
            return Err(entry::special(&name));
        }
        let mut items = Vec::new();
        formats::walk_folder(path, 1, &mut |entry, location| {
            push(&mut items, entry, Location::Disk(location.to_owned()))
        })?;
        Ok(Self::new(items, Storage::Folder))
    }

    /// The archive at an index, as a download of its own.
    pub fn open_inner(&self, index: usize) -> Result<Self, Message> {
        let Entry { path, refusal, .. } = &self.items[index].entry;
        if let Some(refusal) = refusal {
            return Err(refusal.clone());
        }
        let copy = || {
            let mut copy = tempfile::tempfile()?;
            let mut storage = self.storage.lock().unwrap_or_else(PoisonError::into_inner);
            let content = storage.content(&self.items[index])?;
            io::copy(&mut content.take(SPOOL_LIMIT), &mut copy)?;
            copy.rewind().map(|()| copy)
        };
        Self::of_archive(path, copy().map_err(|error| unreadable(path, error))?)
    }

    /// Every entry's path; a folder's ends in `/`. Its position is the index that the other methods take.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map(|item| item.entry.path.as_str())
    }

    pub fn refusal(&self, index: usize) -> Option<&Message> {
        self.items[index].entry.refusal.as_ref()
    }

    /// Reads some entries as one submission, each under the path that is given with it.
    pub fn gather(&self, picks: &[(usize, String)]) -> Result<Unpacked, Message> {
        let mut gatherer = Gatherer::default();
        let mut storage = self.storage.lock().unwrap_or_else(PoisonError::into_inner);
        for (index, path) in picks {
            let item = &self.items[*index];
            let mut entry = Entry::file(path, item.entry.size);
            entry.refusal = item.entry.refusal.clone().or(entry.refusal);
            gatherer.add_opening(entry, || storage.content(item))?;
        }
        drop(storage);
        Ok(gatherer.finish())
    }

    fn new(mut items: Vec<Item>, storage: Storage) -> Self {
        items.sort_by(|a, b| a.entry.path.cmp(&b.entry.path));
        let storage = Mutex::new(storage);
        Self { items, storage }
    }

    fn of_archive(name: &str, mut file: File) -> Result<Self, Message> {
        let damaged = |error: io::Error| unreadable(name, error);
        let format = Format::of(name, &mut file)?;
        let file = BufReader::new(file);
        let mut items = Vec::new();
        if format == Format::Zip {
            let zip = ZipArchive::new(file).map_err(|error| damaged(error.into()))?;
            for index in 0..zip.len() {
                let entry = formats::zip_entry(&zip, index).map_err(damaged)?;
                push(&mut items, entry, Location::At(index as u64))?;
            }
            return Ok(Self::new(items, Storage::Zip(zip)));
        }
        let no_space = |error: io::Error| msg!("archive-no-room", name = name, cause = error);
        let mut spool = tempfile::tempfile().map_err(no_space)?;
        let (mut offset, mut expanded) = (0, 0u64);
        format.walk(name, file, &mut |mut entry, content| {
            let location = Location::At(offset);
            if entry.refusal.is_none() && entry.size <= TOTAL_LIMIT {
                let mut bytes = Vec::new();
                let mut content = content.take(TOTAL_LIMIT + 1);
                entry.size = content.read_to_end(&mut bytes).map_err(damaged)? as u64;
                io::Write::write_all(&mut spool, &bytes).map_err(no_space)?;
                offset += entry.size;
            } else if entry.refusal.is_none() {
                entry.refusal = Some(entry::large_file(&entry.path, TOTAL_LIMIT));
            }
            expanded = expanded.saturating_add(entry.size);
            if expanded > SPOOL_LIMIT {
                return Err(msg!("archive-too-large", limit = SPOOL_LIMIT / MIB));
            }
            push(&mut items, entry, location)
        })?;
        Ok(Self::new(items, Storage::Spool(spool)))
    }
}

fn push(items: &mut Vec<Item>, entry: Entry, location: Location) -> Result<(), Message> {
    if items.len() == ENTRY_LIMIT {
        return Err(msg!("archive-too-many", limit = ENTRY_LIMIT));
    }
    items.push(Item { entry, location });
    Ok(())
}

impl Storage {
    fn content(&mut self, item: &Item) -> io::Result<Box<dyn Read + '_>> {
        Ok(match (self, &item.location) {
            (_, Location::Disk(path)) => Box::new(File::open(path)?),
            (Self::Zip(zip), Location::At(index)) => Box::new(zip.by_index(*index as usize)?),
            (Self::Spool(spool), Location::At(offset)) => {
                spool.seek(SeekFrom::Start(*offset))?;
                Box::new(spool.take(item.entry.size))
            }
            (Self::Folder, Location::At(_)) => return Err(io::ErrorKind::NotFound.into()),
        })
    }
}
