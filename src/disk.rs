//! Files on disk: errors that name their path, writes that are whole or absent, and the cache's place.

use crate::model::Files;
use crate::os;
use etcetera::BaseStrategy;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

/// Puts the path into an error's message, and keeps its kind.
pub fn at(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

pub trait RealPath {
    /// As `canonicalize`, but on Windows without the `\\?\` that compilers cannot read.
    fn real_path(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> io::Result<PathBuf> {
        dunce::canonicalize(self)
    }
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path).map_err(at(path))
}

/// Replaces the file in one step, making its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let attempt = || {
        os::check_names(path)?;
        fs::create_dir_all(folder)?;
        let mut file = os::draft_file(folder)?;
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
            names.push(os::slashed(name));
        }
    }
    Ok(names)
}

/// The files that a pattern such as `lib/*.jar` names, from each of the folders in turn.
pub fn matching_files(folders: &[PathBuf], pattern: &str) -> io::Result<Vec<PathBuf>> {
    let wild = pattern.find(['*', '?', '[', '{']).unwrap_or(pattern.len());
    let (fixed, rest) = pattern.split_at(pattern[..wild].rfind('/').map_or(0, |at| at + 1));
    let glob = globset::GlobBuilder::new(rest)
        .literal_separator(true)
        .build();
    let glob = glob.map_err(io::Error::other)?.compile_matcher();
    let depth = if rest.contains("**") {
        usize::MAX
    } else {
        rest.split('/').count()
    };
    let mut found = Vec::new();
    for start in folders.iter().map(|folder| folder.join(fixed)) {
        let walk = walkdir::WalkDir::new(&start)
            .max_depth(depth)
            .sort_by_file_name();
        let paths = walk.into_iter().flatten().map(walkdir::DirEntry::into_path);
        let fits = |path: &PathBuf| {
            path.strip_prefix(&start)
                .is_ok_and(|name| glob.is_match(name))
        };
        found.extend(paths.filter(|path| fits(path) && path.is_file()));
    }
    Ok(found)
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

fn folder_in(variable: &str) -> Option<PathBuf> {
    let value = env::var_os(variable).filter(|value| !value.is_empty());
    value.map(PathBuf::from)
}

/// A static build trusts `HOME` alone: looking a user up loads libraries, and that crashes it.
#[expect(clippy::disallowed_methods)]
pub fn home() -> Option<PathBuf> {
    match cfg!(target_feature = "crt-static") {
        true => folder_in("HOME"),
        false => env::home_dir(),
    }
}

/// `etcetera` needs a home even where `XDG_CACHE_HOME` is set, and looks for it as `home` must not.
fn user_cache_folder() -> Option<PathBuf> {
    folder_in("XDG_CACHE_HOME").or_else(|| {
        home()?;
        Some(etcetera::choose_base_strategy().ok()?.cache_dir())
    })
}

/// `$JUDGE_CACHE`, else `giudice` in the user's cache folder.
pub fn cache_folder() -> io::Result<PathBuf> {
    let advice = "set JUDGE_CACHE to a folder that you can write to";
    let folder = folder_in("JUDGE_CACHE")
        .or_else(|| Some(user_cache_folder()?.join("giudice")))
        .ok_or_else(|| io::Error::other(format!("no cache, since HOME is not set; {advice}")))?;
    fs::create_dir_all(&folder)
        .and_then(|()| folder.real_path())
        .map_err(|error| {
            let message = format!("no cache at {}: {error}; {advice}", folder.display());
            io::Error::new(error.kind(), message)
        })
}
