//! The list of the files that the judge wrote in the output folder. No other is removed or overwritten.

use super::names::{FEEDBACK, OWN, SOURCES, STUDENT_PAGES, page_name};
use crate::disk;
use crate::grading::marks::Mark;
use crate::grading::store::{Store, Table};
use crate::grading::{Result, sources};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A path a line, as a JSON string. It is not in the store, since it must outlast a run that is
/// cut short, and a store that is deleted.
const LIST: &str = ".judge-files";

pub struct FileList {
    path: PathBuf,
    file: File,
    pub names: BTreeSet<String>,
}

impl FileList {
    pub fn open(folder: &Path) -> io::Result<Self> {
        let path = folder.join(LIST);
        let file = File::options().create(true).append(true).open(&path);
        let file = file.map_err(disk::at(&path))?;
        let list = fs::read(&path).map_err(disk::at(&path))?;
        let lines = list.split(|byte| *byte == b'\n');
        let names = lines.filter_map(|line| serde_json::from_slice::<String>(line).ok());
        let is_own = |name: &String| {
            disk::stays_inside(name) && OWN.iter().any(|top| Path::new(name).starts_with(top))
        };
        let names = names.filter(is_own).collect();
        Ok(Self { path, file, names })
    }

    /// Before the file is written.
    pub fn add(&mut self, name: &str) -> io::Result<()> {
        self.names.insert(name.to_owned());
        let added = self.file.write_all(line(name).as_bytes());
        added.map_err(disk::at(&self.path))
    }

    pub fn replace(self, names: &BTreeSet<String>) -> io::Result<()> {
        // Windows does not replace a file that is open.
        drop(self.file);
        save(&self.path, names)
    }
}

/// The line end comes first, so that a line that was cut short spoils no other.
fn line(name: &str) -> String {
    format!("\n{}", serde_json::Value::from(name))
}

fn save(path: &Path, names: &BTreeSet<String>) -> io::Result<()> {
    let list: String = names.iter().map(|name| line(name)).collect();
    disk::write(path, list.as_bytes())
}

/// Release 0.1 kept no list, but its store tells what it wrote, until the submissions are judged again.
pub fn list_earlier_files(folder: &Path, store: &Store) -> Result<()> {
    let path = folder.join(LIST);
    if path.exists() {
        return Ok(());
    }
    let sheets = OWN.iter().filter(|name| folder.join(name).is_file());
    let mut names: BTreeSet<String> = sheets.map(|name| name.to_string()).collect();
    store.for_each(Table::Marks, |mark: Mark| {
        let student = page_name(&mark.student.id);
        names.extend([FEEDBACK, STUDENT_PAGES].map(|pages| format!("{pages}/{student}.html")));
        for (at, own) in mark.exercises.iter().enumerate() {
            let exercise = &own.result.exercise;
            names.insert(format!("{SOURCES}/{exercise}.dolos.zip"));
            if let Some(attempt) = mark.counted_attempt(at) {
                let paths = sources::stored(store, &attempt.submission.key(exercise))?.into_keys();
                names.extend(paths.map(|path| format!("{SOURCES}/{exercise}/{student}/{path}")));
            }
        }
        Ok(())
    })?;
    Ok(save(&path, &names)?)
}
