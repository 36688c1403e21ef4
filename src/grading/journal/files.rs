//! The `marking` folder: reading every marker's file, and adding to one.

use super::action::Action;
use super::record::{self, LONGEST_LINE, Record};
use crate::grading::error::{GradingError, Result};
use crate::model::{Message, msg};
use crate::{disk, text};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const FOLDER: &str = "marking";
const ENDING: &str = ".jsonl";
const LARGEST_FILE: u64 = 256 << 20;
const LONGEST_MARKER: usize = 60;

/// Enough to tell that some files have changed, without reading them.
#[derive(Default, PartialEq)]
pub struct FileStamps(HashMap<PathBuf, (u64, Option<SystemTime>)>);

#[derive(Default)]
pub struct AllRecords {
    /// Each once, however many copies of its file there are.
    pub records: Vec<Record>,
    /// About what was passed over.
    pub notes: Vec<Message>,
}

impl FileStamps {
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let stamp = |path: PathBuf| {
            let file = path.metadata().ok()?;
            Some((path, (file.len(), file.modified().ok())))
        };
        Self(paths.into_iter().filter_map(stamp).collect())
    }

    pub fn of_markers(folder: &Path) -> Result<Self> {
        Ok(Self::of(entries(folder)?))
    }

    /// Takes in a write of our own, unless someone else wrote to that file too.
    pub fn allow(&mut self, appended: Appended) {
        let before = self.0.get(&appended.path).map_or(0, |(size, _)| *size);
        let now = Self::of([appended.path]).0.into_iter();
        self.0
            .extend(now.filter(|(_, (size, _))| *size == before + appended.bytes));
    }
}

/// Without what editors and file managers leave behind.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let folder = folder.join(FOLDER);
    let mut paths = Vec::new();
    match fs::read_dir(&folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        listing => {
            for entry in listing.map_err(disk::at(&folder))? {
                paths.push(entry?.path());
            }
        }
    }
    paths.retain(|path| {
        let name = disk::file_name(path);
        !(name.starts_with(['.', '#']) || name.ends_with('~') || crate::archive::is_litter(&name))
    });
    paths.sort();
    Ok(paths)
}

pub fn read_all(folder: &Path) -> Result<AllRecords> {
    let (mut all, paths) = (AllRecords::default(), entries(folder)?);
    let mut first_seen: HashMap<String, (usize, &Path)> = HashMap::new();
    let mut first_uses = HashMap::new();
    for path in &paths {
        let name = disk::file_name(path);
        // A mail program or a browser may add to the name of a copy.
        if !path.is_file() || !name.to_lowercase().contains(ENDING) {
            all.notes.push(msg!("marking-other-file", file = name));
            continue;
        }
        let bad = |problem| GradingError::BadDecisionFile(path.clone(), problem);
        if path.metadata().map_err(disk::at(path))?.len() > LARGEST_FILE {
            return Err(bad(format!(
                "it is larger than {}",
                text::size(LARGEST_FILE)
            )));
        }
        let file = record::parse(&disk::read(path)?).map_err(|line| {
            let problem = text::clip(line.problem, 400);
            bad(format!("line {}: {problem}", line.number))
        })?;
        let cut = |line: usize| msg!("marking-cut-line", file = name, line = line);
        all.notes.extend(file.cut_line.map(cut));
        for record in file.records {
            // Otherwise the order of the files would decide what the comment costs.
            if let Action::Comment {
                comment,
                text,
                points,
                ..
            } = &record.action
            {
                let first = first_uses.entry(comment.clone());
                let (first_text, first_points) = first.or_insert((text.clone(), *points));
                if first_text != text || first_points != points {
                    let (id, comment) = (text::snippet(&record.id), text::snippet(comment));
                    return Err(bad(format!(
                        "decision {id} gives comment {comment} another text or other points than its other uses do; give it another name, or change them all with `edit-comment`"
                    )));
                }
            }
            match first_seen.get(&record.id) {
                Some((at, _)) if all.records[*at] == record => {}
                Some((_, other)) => {
                    let (id, other) = (text::snippet(&record.id), other.display());
                    return Err(bad(format!(
                        "decision {id} is also in {other}, where it says something else; remove the line that is wrong"
                    )));
                }
                None => {
                    first_seen.insert(record.id.clone(), (all.records.len(), path));
                    all.records.push(record);
                }
            }
        }
    }
    Ok(all)
}

/// A marker's name is that of their file, on any system.
pub fn check_marker(name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_alphanumeric() || " ._-'@".contains(c);
    let is_sound = name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && name.chars().all(is_plain)
        && name.chars().count() <= LONGEST_MARKER;
    match is_sound {
        true => Ok(()),
        false => Err(GradingError::BadMarker(text::snippet(name), LONGEST_MARKER)),
    }
}

pub struct Appended {
    path: PathBuf,
    bytes: u64,
}

/// When this returns, the record survives a loss of power.
pub fn append(folder: &Path, record: &mut Record) -> Result<Appended> {
    let marking = folder.join(FOLDER);
    let path = marking.join(format!("{}{ENDING}", record.by));
    let open = || {
        fs::create_dir_all(&marking)?;
        let mut options = File::options();
        options.read(true).append(true).create(true).open(&path)
    };
    let mut file = open().map_err(disk::at(&path))?;
    // Against a second desk of the same marker. Some network file systems have no locks.
    let _ = file.lock();
    let size = file.metadata()?.len();
    let ending = ending(&mut file, size).map_err(disk::at(&path))?;
    record.after_cut = !matches!(ending, Ending::WholeLine);
    let mut line = record.line().map_err(io::Error::from)?;
    if line.len() > LONGEST_LINE || size + line.len() as u64 >= LARGEST_FILE {
        return Err(GradingError::BadDecision(msg!("decision-too-large")));
    }
    line.insert_str(0, if record.after_cut { "\n" } else { "" });
    let bytes = match ending {
        Ending::Utf16(unit_bytes) => line.encode_utf16().flat_map(unit_bytes).collect(),
        _ => line.into_bytes(),
    };
    let written = file.write_all(&bytes).and_then(|()| file.sync_data());
    written.map_err(disk::at(&path))?;
    // A new file's name is in its folder, which not every system can sync.
    for folder in [&marking, folder].iter().filter(|_| size == 0) {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    let bytes = bytes.len() as u64;
    Ok(Appended { path, bytes })
}

enum Ending {
    WholeLine,
    /// The last line may be cut off, or lack its end.
    Unsure,
    /// An editor saved it so, and the next line must match.
    Utf16(fn(u16) -> [u8; 2]),
}

fn ending(file: &mut File, size: u64) -> io::Result<Ending> {
    let (mut start, mut end) = (Vec::new(), Vec::new());
    Read::take(&*file, 2).read_to_end(&mut start)?;
    file.seek(SeekFrom::Start(size.saturating_sub(3)))?;
    file.read_to_end(&mut end)?;
    Ok(match (&start[..], &end[..]) {
        ([0xff, 0xfe], _) => Ending::Utf16(u16::to_le_bytes),
        ([0xfe, 0xff], _) => Ending::Utf16(u16::to_be_bytes),
        (_, [] | [.., b'}', b'\n'] | [b'}', b'\r', b'\n']) => Ending::WholeLine,
        _ => Ending::Unsure,
    })
}
