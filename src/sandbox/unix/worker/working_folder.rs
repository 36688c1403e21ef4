//! A program's working folder: filling, measuring, collecting and emptying it.
//!
//! What a program leaves there is hostile: every step goes from an open folder to a name in it, and
//! follows no link.

use crate::disk::{self, RealPath};
use crate::sandbox::Collect;
use crate::sandbox::unix::errors::step;
use crate::sandbox::unix::system;
use crate::sandbox::unix::wire::{self, FileHeader, Reply, SpawnRequest};
use rustix::fs::{AtFlags, CWD, Dir, FileType, Mode, OFlags, Stat};
use rustix::fs::{fstat, openat, renameat, statat, unlinkat};
use rustix::io::Errno;
use std::collections::HashSet;
use std::ffi::{CStr, CString};
use std::fs::{self, File, OpenOptions, Permissions};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::path::{Component, Path, PathBuf};
use tempfile::TempDir;

/// More files and folders than this, or deeper ones, count as too much written.
pub const MOST_ENTRIES: u64 = 10_000;
const DEEPEST: usize = 100;
/// A disk with less than this free has probably refused a write.
const LEAST_FREE: u64 = 64 << 10;

/// A working folder on the host, for the levels that cannot mount one. It goes when dropped.
pub struct TemporaryFolder {
    pub path: PathBuf,
    parent: TempDir,
}

impl TemporaryFolder {
    pub fn new() -> io::Result<Self> {
        let parent = tempfile::Builder::new().prefix("judge-").tempdir();
        let parent = step("make a temporary folder", parent)?;
        fs::set_permissions(&parent, Permissions::from_mode(0o711))?;
        let path = parent.path().real_path()?.join("box");
        let working_folder = Self { path, parent };
        working_folder.restore()?;
        Ok(working_folder)
    }

    /// At `none`, a program can remove its own working folder.
    pub fn restore(&self) -> io::Result<()> {
        match rustix::fs::mkdir(&self.path, Mode::RWXU) {
            Err(Errno::EXIST) => Ok(()),
            result => step("make a working folder", result),
        }
    }

    /// A program that could not write its files has not failed.
    pub fn check_free_space(&self) -> io::Result<()> {
        let disk = rustix::fs::statvfs(self.parent.path())?;
        // Some file systems report no size at all.
        if disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_FREE {
            let full = "the disk of the temporary folder is full; make room, or set TMPDIR";
            return Err(io::Error::other(full));
        }
        Ok(())
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        let _ = open_root(self.parent.path()).and_then(|parent| empty(parent.as_fd()));
    }
}

/// What is left of the disk limit.
#[derive(Clone, Copy)]
pub struct DiskAllowance {
    bytes: Option<u64>,
    entries: Option<u64>,
    used: bool,
}

impl DiskAllowance {
    pub fn take(&mut self, bytes: u64) {
        self.bytes = self.bytes.and_then(|left| left.checked_sub(bytes));
    }

    pub fn is_exceeded(&self) -> bool {
        self.bytes.is_none() || self.entries.is_none()
    }

    pub fn is_used(&self) -> bool {
        self.used
    }
}

pub struct WorkingFolder {
    path: PathBuf,
    root: OwnedFd,
    allowance: DiskAllowance,
}

impl WorkingFolder {
    pub fn open(path: &Path, request: &SpawnRequest) -> io::Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            root: step("open the working folder", open_root(path))?,
            allowance: DiskAllowance {
                bytes: Some(request.limits.disk.saturating_add(request.file_bytes())),
                entries: Some(MOST_ENTRIES + request.file_entries()),
                used: false,
            },
        })
    }

    pub fn write_files(&self, files: &[FileHeader], socket: &UnixStream) -> io::Result<()> {
        let write = |name: &str, size| {
            if !disk::stays_inside(name) {
                return Err(io::Error::other("it leaves the working folder"));
            }
            let path = self.path.join(name);
            if name.ends_with('/') {
                fs::create_dir_all(&path)?;
                return wire::copy_exactly(socket, &mut io::sink(), size);
            }
            if let Some((folder, _)) = name.rsplit_once('/') {
                fs::create_dir_all(self.path.join(folder))?;
            }
            // Executable, since a Makefile may call a script and a tree of files has no modes.
            let mut options = OpenOptions::new();
            options.write(true).create(true).truncate(true).mode(0o755);
            wire::copy_exactly(socket, &mut options.open(path)?, size)
        };
        (files.iter()).try_for_each(|FileHeader { name, size }| {
            write(name, *size).map_err(disk::at(name.as_ref()))
        })
    }

    /// Safe while the program runs. Files count by their length, so holes count too.
    pub fn measure(&self) -> io::Result<DiskAllowance> {
        let mut allowance = self.allowance;
        let mut linked = HashSet::new();
        self.walk(&mut |entry| {
            allowance.used = true;
            allowance.entries = allowance.entries.and_then(|left| left.checked_sub(1));
            if entry.depth >= DEEPEST {
                allowance.entries = None;
            }
            let counted = entry.status.st_nlink > 1 && !linked.insert(entry.status.st_ino);
            if entry.kind() == FileType::RegularFile && !counted {
                allowance.take(entry.status.st_size as u64);
            }
            Ok(!allowance.is_exceeded())
        })?;
        Ok(allowance)
    }

    pub fn collect(&self, wanted: &Collect, mut socket: &UnixStream) -> io::Result<()> {
        // Hard links could bring one file back many times over, so each name counts here.
        let mut allowance = self.allowance;
        let mut send = |entry: &Entry, name: &str| {
            let size = entry.status.st_size as u64;
            allowance.take(size);
            if allowance.is_exceeded() {
                return Ok(());
            }
            let file = File::from(open(entry.folder, entry.name, OFlags::NONBLOCK)?);
            let name = name.to_owned();
            wire::send(socket, &Reply::File(FileHeader { name, size }), &[])?;
            wire::copy_exactly(file, &mut socket, size)
        };
        let mut irregular = Vec::new();
        match wanted {
            Collect::Nothing => {}
            Collect::Under(folder) => self.walk(&mut |entry| {
                let inside = entry.path.starts_with(without_dots(folder));
                if inside && entry.kind() == FileType::RegularFile {
                    send(entry, &entry.path.to_string_lossy())?;
                }
                Ok(true)
            })?,
            Collect::Named(names) => self.walk(&mut |entry| {
                for name in names
                    .iter()
                    .filter(|it| without_dots(it).starts_with(entry.path))
                {
                    match (entry.kind(), without_dots(name) == entry.path) {
                        (FileType::RegularFile, true) => send(entry, name)?,
                        (FileType::RegularFile | FileType::Directory, false) => {}
                        _ => irregular.push(Reply::Irregular(name.clone())),
                    }
                }
                Ok(true)
            })?,
        }
        (irregular.iter()).try_for_each(|reply| wire::send(socket, reply, &[]))
    }

    /// Leaves nothing for the next program to find.
    pub fn reset(&self, allowance: &DiskAllowance) -> io::Result<()> {
        if Mode::from_raw_mode(fstat(&self.root)?.st_mode) != Mode::RWXU {
            system::unlock_open(self.root.as_fd())?;
        }
        match allowance.is_used() {
            true => empty(self.root.as_fd()),
            false => Ok(()),
        }
    }

    fn walk(&self, visit: &mut Visit) -> io::Result<()> {
        walk(self.root.as_fd(), Path::new(""), 0, visit).map(drop)
    }
}

fn without_dots(path: &str) -> PathBuf {
    let parts = Path::new(path).components();
    parts.filter(|part| *part != Component::CurDir).collect()
}

struct Entry<'a> {
    folder: BorrowedFd<'a>,
    name: &'a CStr,
    path: &'a Path,
    depth: usize,
    status: Stat,
}

impl Entry<'_> {
    fn kind(&self) -> FileType {
        FileType::from_raw_mode(self.status.st_mode)
    }
}

/// Tells whether to go on.
type Visit<'a> = dyn FnMut(&Entry) -> io::Result<bool> + 'a;

fn walk(folder: BorrowedFd, path: &Path, depth: usize, visit: &mut Visit) -> io::Result<bool> {
    for name in names(folder)? {
        // What a running program removes or replaces meanwhile is skipped.
        let Ok(status) = statat(folder, &name, AtFlags::SYMLINK_NOFOLLOW) else {
            continue;
        };
        let path = path.join(std::ffi::OsStr::from_bytes(name.as_bytes()));
        let entry = Entry {
            folder,
            name: &name,
            path: &path,
            depth,
            status,
        };
        if !visit(&entry)? {
            return Ok(false);
        }
        if entry.kind() == FileType::Directory
            && let Ok(inner) = open(folder, &name, OFlags::DIRECTORY)
            && !walk(inner.as_fd(), &path, depth + 1, visit)?
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Enough of a folder's names to tell that there are too many.
fn names(folder: BorrowedFd) -> io::Result<Vec<CString>> {
    let listing = match Dir::read_from(folder) {
        Err(Errno::ACCESS) => system::unlock_open(folder).map(|()| Dir::read_from(folder))?,
        other => other,
    };
    let Ok(listing) = listing else {
        return Ok(Vec::new());
    };
    let names = listing.flatten().map(|entry| entry.file_name().to_owned());
    let real = names.filter(|name| name != c"." && name != c"..");
    Ok(real.take(100 * MOST_ENTRIES as usize).collect())
}

fn open_root(path: &Path) -> io::Result<OwnedFd> {
    let name = CString::new(path.as_os_str().as_bytes())?;
    open(CWD, &name, OFlags::DIRECTORY)
}

/// Opens for reading, whatever mode the program gave it.
fn open(folder: BorrowedFd, name: &CStr, flags: OFlags) -> io::Result<OwnedFd> {
    let flags = flags | OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    match openat(folder, name, flags, Mode::empty()) {
        Err(Errno::ACCESS) => {
            system::unlock(folder, name)?;
            Ok(openat(folder, name, flags, Mode::empty())?)
        }
        other => Ok(other?),
    }
}

/// Removes a tree of any depth with two folders open, by lifting each inner folder to the top.
fn empty(root: BorrowedFd) -> io::Result<()> {
    loop {
        let top = names(root)?;
        if top.is_empty() {
            return Ok(());
        }
        for name in top {
            if remove_file(root, &name)? {
                continue;
            }
            system::unlock(root, &name)?;
            let folder = open(root, &name, OFlags::DIRECTORY)?;
            for inner in names(folder.as_fd())? {
                if !remove_file(folder.as_fd(), &inner)? {
                    system::unlock(folder.as_fd(), &inner)?;
                    renameat(&folder, &inner, root, format!("{:x}", fastrand::u128(..)))?;
                }
            }
            match unlinkat(root, &name, AtFlags::REMOVEDIR) {
                Err(Errno::NOTEMPTY) => {}
                result => result?,
            }
        }
    }
}

/// False for a folder, which is left.
fn remove_file(folder: BorrowedFd, name: &CStr) -> io::Result<bool> {
    let status = statat(folder, name, AtFlags::SYMLINK_NOFOLLOW)?;
    if FileType::from_raw_mode(status.st_mode) == FileType::Directory {
        return Ok(false);
    }
    unlinkat(folder, name, AtFlags::empty())?;
    Ok(true)
}
