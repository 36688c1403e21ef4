//! The output folder: which of its names are the judge's, and how they are written.

use crate::class::{ClassError, Result, Store};
use crate::digest::Digest;
use crate::disk;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub const GRADES_CSV: &str = "grades.csv";
pub const GRADES_XLSX: &str = "grades.xlsx";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const RESULTS: &str = "results.json";
pub const REPORT: &str = "report.html";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
pub const FEEDBACK: &str = "feedback";
pub const DOSSIERS: &str = "students";
pub const SOURCES: &str = "sources";

/// Each run makes these anew, and removes from them what it did not write.
const OWN: [&str; 9] = [
    GRADES_CSV,
    GRADES_XLSX,
    GRADEBOOK,
    RESULTS,
    REPORT,
    FEEDBACK_ZIP,
    FEEDBACK,
    DOSSIERS,
    SOURCES,
];

/// Refuses a folder in which writing would harm an input, or a file that is not the judge's.
pub fn check_place(folder: &Path, inputs: &[&Path]) -> Result<()> {
    let refusal = |text: String| Err(ClassError::Input(text));
    let (shown, place) = (folder.display(), resolved(folder)?);
    for input in inputs {
        let real = input.canonicalize().map_err(disk::at(input))?;
        let input = input.display();
        if place.starts_with(&real) {
            return refusal(format!(
                "--out {shown} lies inside {input}, which must not change; choose a folder outside it"
            ));
        } else if OWN.iter().any(|name| real.starts_with(place.join(name))) {
            return refusal(format!(
                "{input} would be overwritten by what goes into {shown}; move it, or choose another --out"
            ));
        }
    }
    match OWN.iter().find(|name| folder.join(name).exists()) {
        Some(name) if !Store::was_ever_in(folder) => refusal(format!(
            "{shown} already has a {name} that the judge did not write; move it, or choose another --out"
        )),
        _ => Ok(()),
    }
}

/// The real path of a folder that may not exist yet.
fn resolved(folder: &Path) -> io::Result<PathBuf> {
    let mut path = PathBuf::new();
    for part in std::path::absolute(folder)
        .map_err(disk::at(folder))?
        .components()
    {
        match part {
            std::path::Component::ParentDir => _ = path.pop(),
            _ => path.push(part),
        }
        path = path.canonicalize().unwrap_or(path);
    }
    Ok(path)
}

/// A student's id as a name that is safe in any file system and in a link, and is theirs alone.
pub fn page_name(id: &str) -> String {
    let is_safe =
        |(at, c): (usize, char)| c.is_ascii_alphanumeric() || (at > 0 && "._-".contains(c));
    let safe = id.chars().enumerate().take(60);
    let safe: String = safe
        .map(|(at, c)| if is_safe((at, c)) { c } else { '_' })
        .collect();
    match safe == id {
        true => safe,
        false => format!("{safe}~{}", &Digest::default().add(id).finish()[..12]),
    }
}

pub struct Writer<'a> {
    folder: &'a Path,
    written: HashSet<PathBuf>,
}

/// A file that takes its name only once it is whole.
pub struct Draft {
    path: PathBuf,
    draft: PathBuf,
    file: BufWriter<File>,
}

impl<'a> Writer<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self {
            folder,
            written: HashSet::new(),
        }
    }

    pub fn draft(&mut self, name: &str) -> io::Result<Draft> {
        let path = self.claim(name);
        let draft = path.with_file_name(format!(".{}.part", disk::file_name(&path)));
        let file = BufWriter::with_capacity(1 << 16, create(&draft)?);
        Ok(Draft { path, draft, file })
    }

    pub fn replace(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut draft = self.draft(name)?;
        draft.write_all(bytes)?;
        draft.finish()
    }

    /// For the many small files, of which a regrade changes few.
    pub fn update(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.claim(name);
        if fs::read(&path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        create(&path)?.write_all(bytes).map_err(disk::at(&path))
    }

    /// Removes what an earlier run wrote and this one did not, such as the page of a student who left.
    pub fn sweep(self) -> io::Result<()> {
        for top in OWN
            .iter()
            .map(|name| self.folder.join(name))
            .filter(|path| path.exists())
        {
            for entry in walkdir::WalkDir::new(&top)
                .follow_root_links(false)
                .contents_first(true)
            {
                let entry = entry.map_err(|error| disk::at(&top)(error.into()))?;
                if entry.file_type().is_dir() {
                    // This fails, as it should, unless the folder is empty.
                    let _ = fs::remove_dir(entry.path());
                } else if entry.file_type().is_file() && !self.written.contains(entry.path()) {
                    fs::remove_file(entry.path()).map_err(disk::at(entry.path()))?;
                }
            }
        }
        Ok(())
    }

    fn claim(&mut self, name: &str) -> PathBuf {
        let path = self.folder.join(name);
        self.written.insert(path.clone());
        path
    }
}

/// Makes the file's folder too. A student's file may take the name of an earlier folder of theirs,
/// or the other way round, and what is in the way goes.
fn create(path: &Path) -> io::Result<File> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let again = |error: io::Error| {
        match error.kind() {
            io::ErrorKind::IsADirectory => fs::remove_dir_all(path)?,
            io::ErrorKind::NotADirectory => folder
                .ancestors()
                .filter(|path| path.is_file())
                .try_for_each(fs::remove_file)?,
            _ => {}
        }
        fs::create_dir_all(folder)?;
        File::create(path)
    };
    File::create(path).or_else(again).map_err(disk::at(path))
}

impl Draft {
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        fs::rename(&self.draft, &self.path).map_err(disk::at(&self.path))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(disk::at(&self.path))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(disk::at(&self.path))
    }
}

impl Seek for Draft {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to).map_err(disk::at(&self.path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_id_gives_a_safe_name_of_its_own() {
        assert_eq!(page_name("a.prova-7"), "a.prova-7");
        let names = ["../x", "__/x", "a b", "a_b", &"é".repeat(300)].map(page_name);
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len());
        for name in names {
            assert!(name.len() < 80 && !name.starts_with('.') && !name.contains(['/', ' ']));
        }
    }
}
