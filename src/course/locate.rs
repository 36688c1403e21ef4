//! Which folder is the course.

use crate::disk;
use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

static CASES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/cases");
static REFERENCE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/reference");

/// The exercises under a folder, by name.
pub fn exercise_names(root: &Path) -> Vec<String> {
    let entries = fs::read_dir(root.join("cases")).into_iter().flatten();
    let mut names: Vec<String> = entries
        .flatten()
        .filter(|entry| entry.path().join("exercise.toml").is_file())
        .map(|entry| disk::file_name(&entry.path()))
        .collect();
    names.sort();
    names
}

/// The nearest course at or above the working folder.
pub fn nearest() -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    let is_course = |folder: &&Path| !exercise_names(folder).is_empty();
    here.ancestors().find(is_course).map(Path::to_owned)
}

/// The embedded course, unpacked into the cache on first use, and mended if it has been damaged there.
pub fn bundled() -> io::Result<PathBuf> {
    let cache = disk::cache_folder()?;
    let root = cache.join(concat!("course-", env!("BUNDLED_COURSE")));
    if !root.is_dir() {
        let draft = tempfile::tempdir_in(&cache).map_err(disk::at(&cache))?;
        for (name, embedded) in [("cases", &CASES), ("reference", &REFERENCE)] {
            let folder = draft.path().join(name);
            fs::create_dir(&folder)
                .and_then(|()| embedded.extract(&folder))
                .map_err(disk::at(&folder))?;
        }
        disk::publish(draft, &root)?;
    }
    restore(&CASES, &root.join("cases"))?;
    restore(&REFERENCE, &root.join("reference"))?;
    Ok(root)
}

fn restore(embedded: &Dir<'_>, root: &Path) -> io::Result<()> {
    for file in embedded.files() {
        let path = root.join(file.path());
        if !fs::read(&path).is_ok_and(|bytes| bytes == file.contents()) {
            disk::write(&path, file.contents())?;
        }
    }
    embedded.dirs().try_for_each(|folder| restore(folder, root))
}
