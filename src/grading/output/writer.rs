//! Writing into the output folder, beside whatever the instructor keeps there.

use super::file_list::FileList;
use super::names::GRADEBOOK;
use crate::disk;
use crate::model::{Message, msg};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub struct OutputWriter<'a> {
    folder: &'a Path,
    /// By this run or an earlier one.
    written: FileList,
    this_run: BTreeSet<String>,
    notes: Vec<Message>,
}

/// A file that takes its name only once it is whole.
pub struct PartialFile {
    path: PathBuf,
    draft: PathBuf,
    file: BufWriter<File>,
}

impl<'a> OutputWriter<'a> {
    pub fn new(folder: &'a Path) -> io::Result<Self> {
        Ok(Self {
            folder,
            written: FileList::open(folder)?,
            this_run: BTreeSet::new(),
            notes: Vec::new(),
        })
    }

    pub fn start(&mut self, name: &str) -> io::Result<PartialFile> {
        self.make_room(name)?;
        let path = self.record(name)?;
        let draft = path.with_file_name(format!(".{}.part", disk::file_name(&path)));
        let file = BufWriter::with_capacity(1 << 16, create(&draft)?);
        Ok(PartialFile { path, draft, file })
    }

    pub fn replace(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut draft = self.start(name)?;
        draft.write_all(bytes)?;
        draft.finish()
    }

    /// For the many small files, of which a regrade changes few.
    pub fn update(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if fs::read(self.folder.join(name)).is_ok_and(|old| old == bytes) {
            return self.record(name).map(drop);
        }
        self.make_room(name)?;
        let path = self.record(name)?;
        create(&path)?.write_all(bytes).map_err(disk::at(&path))
    }

    /// Removes what an earlier run wrote and this one did not, such as the page of a student who
    /// was renamed. Gives what the instructor should know about the folder.
    pub fn finish(mut self) -> io::Result<Vec<Message>> {
        if self.written.names.contains(GRADEBOOK)
            && self.folder.join(GRADEBOOK).is_file()
            && self.this_run.insert(GRADEBOOK.into())
        {
            self.notes.push(msg!("folder-old-gradebook"));
        }
        for name in self.written.names.difference(&self.this_run) {
            let path = self.folder.join(name);
            if path.is_file() {
                fs::remove_file(&path).map_err(disk::at(&path))?;
                // This stops, as it should, at the first folder that is not empty.
                let mut folders = path.ancestors().skip(1);
                let _ = folders.try_for_each(fs::remove_dir);
            }
        }
        self.written.replace(&self.this_run)?;
        Ok(self.notes)
    }

    fn record(&mut self, name: &str) -> io::Result<PathBuf> {
        if !self.written.names.contains(name) {
            self.written.add(name)?;
        }
        self.this_run.insert(name.to_owned());
        Ok(self.folder.join(name))
    }

    /// A student's file may take the name of an earlier folder of theirs, or the other way round.
    fn make_room(&mut self, name: &str) -> io::Result<()> {
        match self.folder.join(name).symlink_metadata() {
            Ok(found) if found.is_dir() || !self.written.names.contains(name) => self.clear(name),
            Err(error) if error.kind() == io::ErrorKind::NotADirectory => {
                let mut outer = name.match_indices('/').map(|(at, _)| &name[..at]);
                let file = outer.find(|outer| self.folder.join(outer).is_file());
                file.map_or(Ok(()), |file| self.clear(file))
            }
            _ => Ok(()),
        }
    }

    /// Removes a file or a folder if all of it is the judge's, and else gives it another name.
    fn clear(&mut self, name: &str) -> io::Result<()> {
        let path = self.folder.join(name);
        let is_own = |entry: walkdir::DirEntry| {
            let name = entry
                .path()
                .strip_prefix(self.folder)
                .ok()
                .map(crate::os::slashed);
            entry.file_type().is_dir()
                || name.is_some_and(|name| self.written.names.contains(&name))
        };
        let entries = walkdir::WalkDir::new(&path).follow_root_links(false);
        let cleared = if !entries.into_iter().all(|entry| entry.is_ok_and(is_own)) {
            let mut kept = format!("{name}.kept");
            while self.folder.join(&kept).symlink_metadata().is_ok() {
                kept += ".kept";
            }
            let [from, to] = [name, &kept].map(crate::text::escape);
            self.notes.push(msg!("folder-kept", from = from, to = to));
            fs::rename(&path, self.folder.join(kept))
        } else if path.is_dir() {
            fs::remove_dir_all(&path)
        } else {
            fs::remove_file(&path)
        };
        cleared.map_err(disk::at(&path))
    }
}

/// Makes the file's folder too.
fn create(path: &Path) -> io::Result<File> {
    let with_folder = |_| {
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        File::create(path)
    };
    File::create(path)
        .or_else(with_folder)
        .map_err(disk::at(path))
}

impl PartialFile {
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        fs::rename(&self.draft, &self.path).map_err(disk::at(&self.path))
    }
}

impl Write for PartialFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(disk::at(&self.path))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(disk::at(&self.path))
    }
}

impl Seek for PartialFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to).map_err(disk::at(&self.path))
    }
}
