//! Files on disk: errors that name their path, writes that are whole or absent, and the cache's place.

use crate::model::Files;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

/// Puts the path into an error's message, and keeps its kind.
pub fn at(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path).map_err(at(path))
}

/// Replaces the file in one step, making its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let folder = path.parent().unwrap_or(Path::new(""));
    let attempt = || {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new()
            .permissions(fs::Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        file.as_file_mut().write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    attempt().map_err(at(path))
}

pub fn write_tree(folder: &Path, files: &Files) -> io::Result<()> {
    files
        .iter()
        .try_for_each(|(name, bytes)| write(&folder.join(name), bytes))
}

/// Gives a finished folder its name. Another process may have been first, with the same content.
pub fn publish(draft: tempfile::TempDir, folder: &Path) -> io::Result<()> {
    match fs::rename(draft.path(), folder) {
        Err(error) if !folder.is_dir() => Err(at(folder)(error)),
        _ => Ok(()),
    }
}

/// The regular files under a folder, in order, by relative path. Links are not followed.
pub fn list_tree(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.map_err(|error| at(folder)(error.into()))?;
        if let (true, Ok(name)) = (
            entry.file_type().is_file(),
            entry.path().strip_prefix(folder),
        ) {
            names.push(name.to_string_lossy().into_owned());
        }
    }
    Ok(names)
}

/// A trusted file or folder as a tree. Students' files come through `archive`, which has limits.
pub fn read_tree(path: &Path) -> io::Result<Files> {
    if !path.is_dir() {
        return Ok(Files::from([(file_name(path), read(path)?)]));
    }
    list_tree(path)?
        .into_iter()
        .map(|name| read(&path.join(&name)).map(|bytes| (name, bytes)))
        .collect()
}

pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

/// Whether a relative path names something inside the folder that it is joined to.
pub fn stays_inside(path: &str) -> bool {
    let parts = || Path::new(path).components();
    !path.contains('\0')
        && parts().any(|part| matches!(part, Component::Normal(_)))
        && parts().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// `$JUDGE_CACHE`, else `giudice` in the user's cache folder.
pub fn cache_folder() -> io::Result<PathBuf> {
    let set = |name: &str| env::var_os(name).filter(|value| !value.is_empty());
    let folder = set("JUDGE_CACHE")
        .map(PathBuf::from)
        .or_else(|| set("XDG_CACHE_HOME").map(|base| Path::new(&base).join("giudice")))
        .or_else(|| env::home_dir().map(|home| home.join(".cache/giudice")))
        .unwrap_or_default();
    fs::create_dir_all(&folder)
        .and_then(|()| folder.canonicalize())
        .map_err(|error| {
            let advice = "set JUDGE_CACHE to a folder that you can write to";
            let message = format!("no cache at {}: {error}; {advice}", folder.display());
            io::Error::new(error.kind(), message)
        })
}
