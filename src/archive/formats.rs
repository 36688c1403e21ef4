//! Going through the entries of a folder, a zip, a tar or a 7z.

use super::entry::{self, Entry, archive_stem, unreadable};
use crate::model::{Message, msg};
use crate::text;
use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use std::io::{self, Read, Seek};
use std::path::Path;
use zip::ZipArchive;

/// A 7z names the size of its own dictionary.
const DECODER_MEMORY_KIB: usize = 256 * 1024;
/// The tar crate holds a long name in memory whole, so what lies between two files is bounded.
const TAR_HEADER_LIMIT: u64 = 1 << 20;

pub type Visit<'a> = &'a mut dyn FnMut(Entry, &mut dyn Read) -> Result<(), Message>;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Zip,
    Tar,
    Gzip,
    SevenZip,
}

impl Format {
    /// Goes by the content, since students rename archives to get them past an upload form.
    pub fn of(name: &str, source: &mut (impl Read + Seek)) -> Result<Self, Message> {
        let start = head(source).map_err(|error| unreadable(name, error))?;
        source.rewind().map_err(|error| unreadable(name, error))?;
        let name = text::escape(name);
        let other = |kind: &str| Err(msg!("archive-unsupported", name = name, kind = kind));
        match start.as_slice() {
            _ if is_tar(&start) => Ok(Self::Tar),
            [b'P', b'K', ..] => Ok(Self::Zip),
            [0x1f, 0x8b, ..] => Ok(Self::Gzip),
            [b'7', b'z', 0xbc, 0xaf, ..] => Ok(Self::SevenZip),
            [b'R', b'a', b'r', b'!', ..] => other("RAR"),
            [b'B', b'Z', b'h', ..] => other("bzip2"),
            [0xfd, b'7', b'z', b'X', ..] => other("xz"),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => other("Zstandard"),
            _ => Err(msg!("archive-not-one", name = name)),
        }
    }

    pub fn walk(self, name: &str, source: impl Read + Seek, visit: Visit) -> Result<(), Message> {
        match self {
            Self::Zip => walk_zip(name, source, visit),
            Self::Tar => walk_tar(name, source, visit),
            Self::Gzip => walk_gzip(name, source, visit),
            Self::SevenZip => walk_7z(name, source, visit),
        }
    }
}

fn head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.take(512).read_to_end(&mut start)?;
    Ok(start)
}

fn is_tar(start: &[u8]) -> bool {
    start.get(257..262) == Some(b"ustar")
}

/// Many tools write UTF-8 without saying so; what is not UTF-8 is CP437.
pub fn zip_name(zip: &ZipArchive<impl Read + Seek>, index: usize) -> io::Result<String> {
    let file = zip.by_index_data(index)?;
    Ok(match str::from_utf8(file.name_raw()) {
        Ok(name) => name.to_owned(),
        Err(_) => file.name()?.into_owned(),
    })
}

pub fn zip_entry(zip: &ZipArchive<impl Read + Seek>, index: usize) -> io::Result<Entry> {
    let (file, name) = (zip.by_index_data(index)?, zip_name(zip, index)?);
    Ok(if name.ends_with(['/', '\\']) {
        Entry::folder(&name)
    } else if file.is_symlink() {
        Entry::refused(&name, entry::link)
    } else if file.encrypted() {
        Entry::refused(&name, entry::encrypted)
    } else {
        Entry::file(&name, file.size())
    })
}

fn walk_zip(name: &str, source: impl Read + Seek, visit: Visit) -> Result<(), Message> {
    let mut zip = ZipArchive::new(source).map_err(|error| match error {
        zip::result::ZipError::InvalidArchive(_) => msg!("archive-damaged", name = name),
        _ => unreadable(name, error),
    })?;
    for index in 0..zip.len() {
        let mut entry = zip_entry(&zip, index).map_err(|error| unreadable(name, error))?;
        match zip.by_index(index) {
            Ok(mut content) => visit(entry, &mut content)?,
            Err(error) => {
                entry.refusal.get_or_insert(unreadable(&entry.path, error));
                visit(entry, &mut io::empty())?;
            }
        }
    }
    Ok(())
}

fn walk_gzip(name: &str, source: impl Read, visit: Visit) -> Result<(), Message> {
    let mut plain = flate2::read::MultiGzDecoder::new(source);
    let start = head(&mut plain).map_err(|error| unreadable(name, error))?;
    let mut whole = start.as_slice().chain(plain);
    if is_tar(&start) {
        return walk_tar(name, whole, visit);
    }
    let file = name.rsplit('/').next().unwrap_or(name);
    visit(
        Entry::file(archive_stem(file).unwrap_or(file), 0),
        &mut whole,
    )
}

/// Fails once it has given `left` bytes.
struct LimitedReader<'a, R> {
    source: R,
    left: &'a std::cell::Cell<u64>,
}

impl<R: Read> Read for LimitedReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let left = self.left.get().checked_sub(count as u64);
        self.left
            .set(left.ok_or_else(|| io::Error::other("an entry's header is too long"))?);
        Ok(count)
    }
}

fn walk_tar(name: &str, source: impl Read, visit: Visit) -> Result<(), Message> {
    let damaged = |error| unreadable(name, error);
    let left = &TAR_HEADER_LIMIT.into();
    let mut tar = tar::Archive::new(LimitedReader { source, left });
    for item in tar.entries().map_err(damaged)? {
        let mut item = item.map_err(damaged)?;
        left.set(item.size().saturating_add(TAR_HEADER_LIMIT));
        let path = text::decode(&item.path_bytes()).0.into_owned();
        let entry = match item.header().entry_type() {
            kind if kind.is_pax_global_extensions() => continue,
            kind if kind.is_dir() => Entry::folder(&path),
            kind if kind.is_symlink() || kind.is_hard_link() => Entry::refused(&path, entry::link),
            kind if kind.is_file() || kind.is_contiguous() => Entry::file(&path, item.size()),
            _ => Entry::refused(&path, entry::special),
        };
        let size = item.size();
        visit(Entry { size, ..entry }, &mut item)?;
    }
    Ok(())
}

fn walk_7z(name: &str, source: impl Read + Seek, visit: Visit) -> Result<(), Message> {
    let damaged = |error: sevenz_rust2::Error| match error {
        sevenz_rust2::Error::PasswordRequired => entry::encrypted(name),
        _ if error.to_string().contains("AES") => entry::encrypted(name),
        _ => unreadable(name, error),
    };
    let mut archive =
        ArchiveReader::new_with_memory_limit(source, Password::empty(), DECODER_MEMORY_KIB)
            .map_err(damaged)?;
    archive.set_thread_count(1);
    let mut outcome = Ok(());
    let walked = archive.for_each_entries_with_decision(|item, content| {
        // The upper half of the attributes holds the Unix mode.
        let is_link = (item.windows_attributes >> 16) & 0o170_000 == 0o120_000;
        let entry = match is_link {
            true => Entry::refused(&item.name, entry::link),
            false if item.is_directory => Entry::folder(&item.name),
            false => Entry::file(&item.name, 0),
        };
        let size = item.size;
        outcome = visit(Entry { size, ..entry }, content);
        Ok(match outcome {
            Ok(()) => EntryDecision::Continue,
            Err(_) => EntryDecision::Stop,
        })
    });
    outcome.and(walked.map_err(damaged))
}

/// Visits the entries in order. Tools' folders are passed over, except in the first `student_levels` levels,
/// where such a name may be a student's.
pub fn walk_folder(
    folder: &Path,
    student_levels: usize,
    visit: &mut dyn FnMut(Entry, &Path) -> Result<(), Message>,
) -> Result<(), Message> {
    let relative = |path: &Path| {
        let path = path.strip_prefix(folder).unwrap_or(path);
        text::decode(path.as_os_str().as_encoded_bytes())
            .0
            .into_owned()
    };
    let wanted = |item: &walkdir::DirEntry| {
        let name = item.file_name().to_string_lossy();
        let unwanted = match item.depth() > student_levels {
            true => {
                let folder = item.path().parent().map(crate::disk::file_name);
                entry::is_tool_folder(&name)
                    || entry::is_build_output(&folder.unwrap_or_default(), &name)
            }
            false => entry::is_litter(&name),
        };
        item.depth() == 0 || item.file_type().is_file() || !unwanted
    };
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name();
    for item in walk.into_iter().filter_entry(wanted) {
        let item = match item {
            Ok(item) => item,
            Err(error) => {
                let place = error.path().unwrap_or(folder).to_owned();
                let cause = error.io_error().map_or(String::new(), ToString::to_string);
                if place == folder {
                    return Err(unreadable(&folder.to_string_lossy(), cause));
                }
                let entry = Entry::refused(&relative(&place), |name| unreadable(name, cause));
                visit(entry, &place)?;
                continue;
            }
        };
        let name = relative(item.path());
        let entry = match item.file_type() {
            _ if item.depth() == 0 => continue,
            kind if kind.is_dir() => Entry::folder(&name),
            kind if kind.is_symlink() => Entry::refused(&name, entry::link),
            kind if kind.is_file() => Entry::file(&name, item.metadata().map_or(0, |m| m.len())),
            _ => Entry::refused(&name, entry::special),
        };
        visit(entry, item.path())?;
    }
    Ok(())
}
