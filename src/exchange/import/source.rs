//! The files of what is being imported: a folder, or a zip that is unpacked first.

use crate::archive::{is_litter, zip_name};
use crate::disk;
use crate::disk::RealPath;
use crate::exchange::tree::{Blob, Tree};
use crate::exchange::{Result, refuse};
use crate::language::is_header;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;
use tempfile::TempDir;

const MOST_FILES: usize = 200_000;
const MOST_UNPACKED_GIB: u64 = 8;
const LONGEST_LINK: u64 = 4096;
/// Names with a leading dot that are part of a format.
const MEANT: [&str; 5] = [".timelimit", ".github", ".meta", ".docs", ".exercism"];

pub struct Listing {
    pub files: Tree,
    /// They are broken, or lead outside.
    pub unfollowed_links: Vec<String>,
}

pub fn list(folder: &Path) -> Result<Listing> {
    let root = folder.real_path().map_err(disk::at(folder))?;
    let name = |path: &Path| crate::os::slashed(path.strip_prefix(&root).unwrap_or(path));
    let (mut files, mut unfollowed_links) = (Tree::new(), Vec::new());
    let mut walk = walkdir::WalkDir::new(&root)
        .min_depth(1)
        .follow_links(true)
        .into_iter();
    let mut seen = 0;
    while let Some(entry) = walk.next() {
        seen += 1;
        if seen > MOST_FILES {
            refuse!("{} holds more than {MOST_FILES} files", folder.display());
        }
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => match error.path().filter(|path| path.is_symlink()) {
                Some(link) => {
                    unfollowed_links.push(name(link));
                    continue;
                }
                None => return Err(disk::at(folder)(error.into()).into()),
            },
        };
        let own_name = disk::file_name(entry.path());
        let unwanted = (is_litter(&own_name) && !MEANT.contains(&own_name.as_str()))
            || own_name == "__pycache__";
        let strays_out = entry.path_is_symlink() && !may_follow(entry.path(), &root);
        if strays_out && !unwanted {
            unfollowed_links.push(name(entry.path()));
        }
        if unwanted || strays_out {
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
        } else if entry.file_type().is_file() {
            files.insert(name(entry.path()), Blob::Copy(entry.into_path()));
        }
    }
    unfollowed_links.sort();
    Ok(Listing {
        files,
        unfollowed_links,
    })
}

/// Contests keep one copy of a validator's header, and link to it from each package.
fn may_follow(link: &Path, root: &Path) -> bool {
    let is_header = |path: &Path| path.is_file() && is_header(&disk::file_name(path));
    link.real_path()
        .is_ok_and(|real| real.starts_with(root) || is_header(link) && is_header(&real))
}

pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 2];
    path.is_file()
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
        && start == *b"PK"
}

pub fn unzip(path: &Path) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    unzip_into(path, folder.path()).map_err(disk::at(path))?;
    Ok(folder)
}

fn unzip_into(path: &Path, folder: &Path) -> io::Result<()> {
    let mut zip = zip::ZipArchive::new(BufReader::new(File::open(path)?))?;
    if zip.len() > MOST_FILES {
        return Err(io::Error::other(format!(
            "it holds more than {MOST_FILES} files"
        )));
    }
    let (mut bytes_left, mut links) = (MOST_UNPACKED_GIB << 30, Vec::new());
    for index in 0..zip.len() {
        let name = zip_name(&zip, index)?.replace('\\', "/");
        let mut entry = zip.by_index(index)?;
        if name.ends_with('/') {
            continue;
        } else if !disk::stays_inside(&name) {
            return Err(io::Error::other(format!(
                "`{name}` leads out of the archive"
            )));
        }
        let place = folder.join(&name);
        fs::create_dir_all(place.parent().unwrap_or(folder))?;
        if entry.is_symlink() {
            let mut target = String::new();
            entry.take(LONGEST_LINK).read_to_string(&mut target)?;
            links.push((target, place));
            continue;
        }
        let size = entry.size();
        let too_large =
            || io::Error::other(format!("it unpacks to more than {MOST_UNPACKED_GIB} GiB"));
        bytes_left = bytes_left.checked_sub(size).ok_or_else(too_large)?;
        if io::copy(
            &mut entry.by_ref().take(size + 1),
            &mut File::create(place)?,
        )? > size
        {
            return Err(io::Error::other(format!(
                "`{name}` is larger than the archive says"
            )));
        }
    }
    // Every folder and file exists by now, so nothing is ever written through a link.
    links
        .into_iter()
        .try_for_each(|(target, place)| crate::os::symlink(target, place))
}

/// The file that a command names, when it runs in a folder of the tree or at its top.
pub fn named<'a>(files: &'a Tree, folder: Option<&str>, name: &str) -> Option<&'a Blob> {
    let name = name.trim_start_matches("./");
    files.get(&folder.map_or(name.to_owned(), |folder| format!("{folder}/{name}")))
}

/// Without the excerpt of the file that follows it.
pub fn file_stem(path: &str) -> &str {
    split_ending(base(path)).0
}

pub fn yaml_error(error: &serde_saphyr::Error) -> String {
    let text = error.to_string();
    let first = text.lines().next().unwrap_or_default();
    first.trim_start_matches("error: ").to_owned()
}

/// The last part of a path in a tree.
pub fn base(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The folder of a path in a tree; empty at the top.
pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// A path in a tree, and each folder that it lies in, down to the empty one.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| parent(path)))
}

/// A file's name without its ending, and that ending in lower case.
pub fn split_ending(name: &str) -> (&str, String) {
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem, ending.to_lowercase())
}
