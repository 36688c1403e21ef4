//! Changing the modes of files. Landlock does not cover `chmod` and linkers need it, so at `confined`
//! the filter hands each call to the worker, which carries it out only inside the working folder.

use super::filter;
use crate::sandbox::unix::errors::checked;
use libc::{c_long, seccomp_notif, seccomp_notif_resp};
use rustix::fs::{Mode, OFlags, open, openat};
use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::{io, mem};

/// Gives the owner all rights to an entry, never through a link.
pub fn unlock(folder: BorrowedFd, name: &CStr) -> io::Result<()> {
    let flags = OFlags::PATH | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    unlock_open(openat(folder, name, flags, Mode::empty())?.as_fd())
}

pub fn unlock_open(file: BorrowedFd) -> io::Result<()> {
    filter::chmod(file, Mode::RWXU)
}

/// Answers one waiting call. It may have been given up meanwhile, which is no error.
pub fn answer(listener: BorrowedFd, working_folder: &Path) {
    let listener = listener.as_raw_fd();
    // SAFETY: the structure is plain data, zeroed as the kernel demands.
    let received = unsafe {
        let mut call: seccomp_notif = mem::zeroed();
        checked(libc::ioctl(
            listener,
            libc::SECCOMP_IOCTL_NOTIF_RECV,
            &mut call,
        ))
        .map(|_| call)
    };
    let Ok(call) = received else { return };
    // Where the system keeps the caller's memory from the worker, the call does nothing.
    let done = request(&call).map_or(Ok(()), |(path, mode)| change(&path, mode, working_folder));
    let reply = seccomp_notif_resp {
        id: call.id,
        val: 0,
        error: done.map_or_else(|error| -error.raw_os_error().unwrap_or(libc::EPERM), |()| 0),
        flags: 0,
    };
    // SAFETY: the kernel only reads the structure.
    unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &reply) };
}

/// The caller's file, by a path that the worker can follow, and the mode that it wants.
fn request(call: &seccomp_notif) -> io::Result<(PathBuf, u64)> {
    let caller = PathBuf::from(format!("/proc/{}", call.pid));
    let open_file = |number: u64| match number as i32 {
        libc::AT_FDCWD => caller.join("cwd"),
        number => caller.join(format!("fd/{number}")),
    };
    let [first, second, third, ..] = call.data.args;
    let (folder, name, mode) = match c_long::from(call.data.nr) {
        libc::SYS_fchmod => return Ok((open_file(first), second)),
        libc::SYS_fchmodat => (open_file(first), second, third),
        _ => (caller.join("cwd"), first, second),
    };
    let mut bytes = [0; libc::PATH_MAX as usize];
    File::open(caller.join("mem"))?.read_at(&mut bytes, name)?;
    let name = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    let name = Path::new(OsStr::from_bytes(name));
    let own = name
        .strip_prefix("/proc/self")
        .map(|rest| caller.join(rest));
    Ok((own.unwrap_or_else(|_| folder.join(name)), mode))
}

/// The file is opened before it is judged, so that the program cannot swap it for another.
fn change(path: &Path, mode: u64, working_folder: &Path) -> io::Result<()> {
    let file = open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    if !fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd()))?.starts_with(working_folder) {
        return Err(io::Error::from_raw_os_error(libc::EPERM));
    }
    filter::chmod(file.as_fd(), Mode::from_raw_mode(mode as u32 & 0o777))
}
