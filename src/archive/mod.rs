//! Students' files, from a folder or an archive into memory, within limits.

mod entry;
mod formats;
mod gather;
mod shelf;
#[cfg(test)]
mod tests;

use crate::disk;
use crate::model::{Files, MIB, Message};
use gather::Gatherer;
use std::fs::File;
use std::path::Path;

pub use entry::{archive_stem, is_litter};
pub use formats::zip_name;
pub use shelf::Shelf;

/// A larger file is left out, with a note.
const FILE_LIMIT: u64 = 8 * MIB;
/// For all the files of a submission together, and for an archive inside it.
const TOTAL_LIMIT: u64 = 64 * MIB;
const COUNT_LIMIT: usize = 5_000;
/// Archives inside one another.
const NESTING_LIMIT: usize = 4;

#[derive(Debug, Default, PartialEq)]
pub struct Unpacked {
    pub files: Files,
    /// What was left out, each with its cause.
    pub skipped: Vec<Message>,
}

/// Reads one submission: a file, a folder or an archive. An archive inside it, `x.zip`, becomes
/// the folder `x`. No link is followed, though `path` itself may be one.
pub fn read(path: &Path) -> Result<Unpacked, Message> {
    let name = disk::file_name(path);
    let unreadable = |error| entry::unreadable(&path.to_string_lossy(), error);
    let kind = path.metadata().map_err(unreadable)?;
    let mut gatherer = Gatherer::default();
    if kind.is_dir() {
        formats::walk_folder(path, 0, &mut |entry, place| {
            gatherer.add_opening(entry, || File::open(place))
        })?;
    } else if !kind.is_file() {
        return Err(entry::special(&name));
    } else {
        let mut file = File::open(path).map_err(unreadable)?;
        if archive_stem(&name).is_some() {
            gatherer.add_archive(&name, file)?;
        } else {
            gatherer.add(entry::Entry::file(&name, kind.len()), &mut file)?;
        }
    }
    Ok(gatherer.finish())
}

/// As `read`, for files that are already in memory.
pub fn unpack(files: Files) -> Result<Unpacked, Message> {
    let mut gatherer = Gatherer::default();
    for (name, bytes) in files {
        let entry = entry::Entry::file(&name, bytes.len() as u64);
        gatherer.add(entry, &mut bytes.as_slice())?;
    }
    Ok(gatherer.finish())
}
