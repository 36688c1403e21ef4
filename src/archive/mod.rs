//! Students' files, from a folder or an archive into memory, within limits.

mod download;
mod entry;
mod formats;
mod gather;
mod limits;
#[cfg(test)]
mod tests;

use crate::disk;
use crate::model::{Files, Message, msg};
use gather::Gatherer;
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

pub use download::DownloadArchive;
pub use entry::{archive_stem, is_in_tool_folder, is_litter};
pub use formats::zip_name;
pub use gather::Unpacked;

/// Reads one submission: a file, a folder or an archive. An archive inside it, `x.zip`, becomes
/// the folder `x`. No link is followed, though `path` itself may be one.
pub fn read(path: &Path) -> Result<Unpacked, Message> {
    let name = disk::file_name(path);
    let unreadable = |error| entry::unreadable(&path.to_string_lossy(), error);
    let kind = path.metadata().map_err(|error| match error.kind() {
        ErrorKind::NotFound => msg!("archive-absent", name = path.display()),
        _ => unreadable(error),
    })?;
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
