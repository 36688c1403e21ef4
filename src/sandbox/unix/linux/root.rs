//! The root folder that programs see at `full`: read-only but for a working folder in memory.
//!
//! The worker keeps the host's view, so that it can mount what later jobs need.

use super::namespaces::Namespaces;
use super::view::{Grant, Grants, Rule, View};
use crate::disk;
use crate::sandbox::unix::errors::{checked, step};
use crate::sandbox::unix::wire::{PROGRAM_FOLDER, SpawnRequest};
use crate::sandbox::unix::worker::working_folder::MOST_ENTRIES;
use rustix::mount::{self, MountFlags, UnmountFlags};
use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub const WORKING_FOLDER: &str = "/box";
/// The root is mounted over the first of these that exists. The worker needs neither.
const MOUNT_POINTS: [&str; 2] = ["/dev/pts", "/sys"];
const LINKS: [(&str, &str); 6] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
    ("/dev/shm", WORKING_FOLDER),
    ("/tmp", WORKING_FOLDER),
];
const PLAIN: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);

pub struct Root {
    pub path: PathBuf,
    pub working_folder: PathBuf,
    namespaces: Namespaces,
    owner: Option<u32>,
    view: View,
    program: Option<Grant>,
    capacity: Option<Capacity>,
}

#[derive(Clone, Copy, PartialEq)]
struct Capacity {
    bytes: u64,
    inodes: u64,
}

impl Root {
    pub fn new(namespaces: Namespaces, view: View, owner: Option<u32>) -> io::Result<Self> {
        let found = MOUNT_POINTS.iter().map(Path::new).find(|it| it.is_dir());
        let path = step(
            "find /dev/pts or /sys",
            found.ok_or(io::ErrorKind::NotFound),
        )?;
        let mut root = Self {
            path: path.into(),
            working_folder: under(path, WORKING_FOLDER),
            namespaces,
            owner,
            view,
            program: None,
            capacity: None,
        };
        step("build the root folder", root.build())?;
        Ok(root)
    }

    pub fn show(&mut self, hidden: &[PathBuf], grants: &Grants) -> io::Result<()> {
        let view = View::new(hidden, &grants.toolchain);
        if view != self.view {
            self.view = view;
            mount::unmount(&self.path, UnmountFlags::DETACH)?;
            step("build the root folder", self.build())?;
        }
        step(
            "mount the program's folder",
            self.mount_program(&grants.program),
        )
    }

    /// Caps the working folder a little above the limit, so that going over can be seen and named.
    pub fn prepare(&mut self, request: &SpawnRequest) -> io::Result<()> {
        let inodes = (MOST_ENTRIES + request.file_entries() + 2).next_multiple_of(1 << 12);
        let page = rustix::param::page_size() as u64;
        let bytes = request.limits.disk.min(1 << 50) + request.file_bytes() + inodes * page;
        let bytes = bytes.next_multiple_of(1 << 24);
        let capacity = Some(Capacity { bytes, inodes });
        if capacity != self.capacity {
            let options = format!("size={bytes},nr_inodes={inodes}");
            let resized = mount::mount_remount(&self.working_folder, PLAIN, options);
            step("size the working folder", resized)?;
            self.capacity = capacity;
        }
        self.namespaces.rewind_pids();
        Ok(())
    }

    /// In the child.
    pub fn enter(&self) -> io::Result<()> {
        Ok(rustix::process::chroot(&self.path)?)
    }

    fn build(&mut self) -> io::Result<()> {
        (self.program, self.capacity) = (None, None);
        mount_empty(&self.path, "mode=755")?;
        for (path, rule) in &self.view.0 {
            apply(rule, path, &under(&self.path, path)).map_err(disk::at(path))?;
        }
        for (link, target) in LINKS {
            // A toolchain under `/tmp` has made that a folder.
            match make_link(target.as_ref(), &under(&self.path, link)) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                result => result?,
            }
        }
        for own in [PROGRAM_FOLDER, WORKING_FOLDER] {
            fs::create_dir(under(&self.path, own)).map_err(disk::at(own.as_ref()))?;
        }
        make_read_only(&self.path)?;
        let owner = self.owner.map(|id| format!(",uid={id},gid={id}"));
        let options = format!("mode=700,size=1m,nr_inodes=16{}", owner.unwrap_or_default());
        mount_empty(&self.working_folder, &options)
    }

    fn mount_program(&mut self, program: &Option<Grant>) -> io::Result<()> {
        if *program == self.program {
            return Ok(());
        }
        let place = under(&self.path, PROGRAM_FOLDER);
        if self.program.take().is_some() {
            mount::unmount(&place, UnmountFlags::DETACH)?;
        }
        if let Some(program) = program {
            mount::mount_bind_recursive(&program.path, &place)?;
            make_read_only(&place)?;
        }
        self.program.clone_from(program);
        Ok(())
    }
}

fn under(root: &Path, path: impl AsRef<Path>) -> PathBuf {
    root.join(path.as_ref().strip_prefix("/").unwrap_or(path.as_ref()))
}

fn apply(rule: &Rule, host: &Path, place: &Path) -> io::Result<()> {
    match rule {
        Rule::Symlink(target) => make_link(target, place),
        Rule::Hide if host.is_dir() => mount_empty(place, "mode=755"),
        Rule::Hide if host.exists() => Ok(mount::mount_bind("/dev/null", place)?),
        Rule::Hide => Ok(()),
        Rule::Show(_) => {
            if host.is_dir() {
                fs::create_dir_all(place)?;
            } else {
                make_parent(place)?;
                fs::File::create_new(place)?;
            }
            Ok(mount::mount_bind_recursive(host, place)?)
        }
    }
}

fn make_parent(place: &Path) -> io::Result<()> {
    place.parent().map_or(Ok(()), fs::create_dir_all)
}

fn make_link(target: &Path, place: &Path) -> io::Result<()> {
    make_parent(place).and_then(|()| symlink(target, place))
}

fn mount_empty(place: &Path, options: &str) -> io::Result<()> {
    let options = CString::new(options)?;
    Ok(mount::mount(
        "tmpfs",
        place,
        "tmpfs",
        PLAIN,
        options.as_c_str(),
    )?)
}

/// With every mount under it.
fn make_read_only(place: &Path) -> io::Result<()> {
    let place = CString::new(place.as_os_str().as_bytes())?;
    let change = libc::mount_attr {
        attr_set: libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID,
        attr_clr: 0,
        propagation: 0,
        userns_fd: 0,
    };
    let (call, size) = (libc::SYS_mount_setattr, size_of_val(&change));
    let (from, depth) = (libc::AT_FDCWD, libc::AT_RECURSIVE);
    // SAFETY: the path and the structure outlive the call, which only reads them.
    checked(unsafe { libc::syscall(call, from, place.as_ptr(), depth, &change, size) }).map(drop)
}
