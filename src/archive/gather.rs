//! Collecting one submission's entries, opening the archives among them, and keeping count.

use super::entry::{self, Entry, archive_stem};
use super::formats::Format;
use super::limits::{COUNT_LIMIT, FILE_LIMIT, NESTING_LIMIT, TOTAL_LIMIT};
use crate::model::{Files, MIB, Message, msg};
use crate::text;
use std::io::{self, Cursor, Read, Seek};

/// The bytes that one submission's archives may expand to, counting what is then left out.
const EXPANDED_LIMIT: u64 = 1024 * MIB;
/// Counted for each entry of an archive, so that empty ones cannot go on for ever either.
const BYTES_PER_ENTRY: u64 = 4096;
const NOTE_LIMIT: usize = 50;

#[derive(Debug, Default, PartialEq)]
pub struct Unpacked {
    pub files: Files,
    /// What was left out, each with its cause.
    pub skipped: Vec<Message>,
}

#[derive(Default)]
pub struct Gatherer {
    files: Files,
    /// Opened last, once it is known which folders' names are taken.
    archives: Files,
    skipped: Vec<Message>,
    depth: usize,
    used: Used,
    expanded: u64,
}

#[derive(Default, Clone, Copy)]
struct Used {
    bytes: u64,
    files: usize,
}

impl Gatherer {
    pub fn add(&mut self, entry: Entry, content: &mut dyn Read) -> Result<(), Message> {
        self.add_opening(entry, || Ok(content))
    }

    /// Calls `open` only if the entry is wanted.
    pub fn add_opening<R: Read>(
        &mut self,
        entry: Entry,
        open: impl FnOnce() -> io::Result<R>,
    ) -> Result<(), Message> {
        let path = entry.path;
        if path.ends_with('/') || entry::is_in_tool_folder(&path) {
            return Ok(());
        }
        if let Some(refusal) = entry.refusal {
            self.skipped.push(refusal);
            return Ok(());
        }
        let is_archive =
            archive_stem(&path).is_some() && !path.rsplit('/').next().is_some_and(entry::is_litter);
        let limit = if is_archive { TOTAL_LIMIT } else { FILE_LIMIT };
        let mut bytes = Vec::new();
        if entry.size <= limit {
            let read = open().and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
            self.expanded += (bytes.len() as u64).saturating_sub(entry.size);
            if let Err(error) = read {
                self.skipped.push(entry::unreadable(&path, error));
                return Ok(());
            }
        }
        if entry.size.max(bytes.len() as u64) > limit {
            self.skipped.push(entry::large_file(&path, limit));
            return Ok(());
        }
        self.count_file(&bytes)?;
        match is_archive {
            true => drop(self.archives.insert(path, bytes)),
            false => self.keep(path, bytes),
        }
        Ok(())
    }

    /// Adds an archive's entries at the top.
    pub fn add_archive(&mut self, name: &str, mut source: impl Read + Seek) -> Result<(), Message> {
        self.depth += 1;
        if self.depth > NESTING_LIMIT {
            let name = text::escape(name);
            return Err(msg!("archive-too-deep", name = name, limit = NESTING_LIMIT));
        }
        Format::of(name, &mut source)?.walk(name, source, &mut |entry, content| {
            self.expanded =
                (self.expanded + BYTES_PER_ENTRY).saturating_add(entry.size.min(EXPANDED_LIMIT));
            if self.expanded > EXPANDED_LIMIT {
                return Err(msg!("archive-too-large", limit = TOTAL_LIMIT / MIB));
            }
            self.add(entry, content)
        })
    }

    pub fn finish(mut self) -> Unpacked {
        self.open_archives();
        let mut skipped = self.skipped;
        if skipped.len() > NOTE_LIMIT {
            let more = skipped.split_off(NOTE_LIMIT).len();
            skipped.push(msg!("archive-more-skipped", count = more));
        }
        let files = self.files;
        Unpacked { files, skipped }
    }

    fn count_file(&mut self, bytes: &[u8]) -> Result<(), Message> {
        self.used.bytes += bytes.len() as u64;
        self.used.files += 1;
        if self.used.bytes > TOTAL_LIMIT {
            Err(msg!("archive-too-large", limit = TOTAL_LIMIT / MIB))
        } else if self.used.files > COUNT_LIMIT {
            Err(msg!("archive-too-many", limit = COUNT_LIMIT))
        } else {
            Ok(())
        }
    }

    fn is_over_limits(&self) -> bool {
        self.used.bytes > TOTAL_LIMIT
            || self.used.files > COUNT_LIMIT
            || self.expanded > EXPANDED_LIMIT
    }

    /// The files must make a tree that can be written to disk.
    fn keep(&mut self, path: String, bytes: Vec<u8>) {
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        let taken = match self.files.get(&path) {
            Some(other) => *other != bytes,
            None => self.is_folder(&path) || folders.any(|name| self.files.contains_key(name)),
        };
        if taken {
            let name = text::escape(&path);
            self.skipped.push(msg!("archive-name-taken", name = name));
        } else {
            self.files.insert(path, bytes);
        }
    }

    fn is_folder(&self, path: &str) -> bool {
        let prefix = format!("{path}/");
        let next = self.files.range(prefix.clone()..).next();
        next.is_some_and(|(name, _)| name.starts_with(&prefix))
    }

    /// An archive that fails is left out whole, and the other files still count.
    fn open_archives(&mut self) {
        for (path, bytes) in std::mem::take(&mut self.archives) {
            self.used.bytes -= bytes.len() as u64;
            let mut inner = Self {
                depth: self.depth,
                used: self.used,
                expanded: self.expanded,
                ..Self::default()
            };
            let opened = inner.add_archive(&path, Cursor::new(bytes));
            if opened.is_ok() {
                inner.open_archives();
            }
            self.expanded = inner.expanded;
            match opened {
                Ok(()) => self.merge_archive(&path, inner),
                Err(_) if inner.is_over_limits() => self.skipped.push(over_limits(&path)),
                Err(cause) => self.skipped.push(cause),
            }
        }
    }

    fn merge_archive(&mut self, archive: &str, inner: Self) {
        let stem = archive_stem(archive).unwrap_or(archive);
        let clashes = |(name, bytes): (&String, &Vec<u8>)| {
            let other = self.files.get(&format!("{stem}/{name}"));
            other.is_some_and(|other| other != bytes)
        };
        let is_free = !stem.is_empty()
            && !entry::is_tool_folder(stem.rsplit('/').next().unwrap_or(stem))
            && !self.files.contains_key(stem)
            && !inner.files.iter().any(clashes);
        let folder = if is_free { stem } else { archive };
        self.used = inner.used;
        self.skipped.extend(inner.skipped);
        for (name, bytes) in inner.files {
            self.keep(format!("{folder}/{name}"), bytes);
        }
    }
}

/// A limit on the whole submission, said of the archive that broke it.
fn over_limits(archive: &str) -> Message {
    msg!(
        "archive-over-limits",
        name = text::escape(archive),
        size = TOTAL_LIMIT / MIB,
        count = COUNT_LIMIT
    )
}
