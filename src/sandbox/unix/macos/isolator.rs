//! Starting a program on macOS, where only level `none` exists.

use crate::model::Isolation;
use crate::sandbox::Caveat;
use crate::sandbox::unix::errors::checked;
use crate::sandbox::unix::wire::{Setup, SpawnRequest};
use crate::sandbox::unix::worker::launch::Launch;
use crate::sandbox::unix::worker::working_folder::TemporaryFolder;
use rustix::process::{Pid, setpgid};
use std::io::{self, Read, Write};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::Path;
use std::ptr;

/// An allowance for the user's other processes, which count against the same limit.
const OTHER_PROCESSES: u64 = 2048;

pub struct Isolator(TemporaryFolder);

impl Isolator {
    pub fn enter(setup: &Setup) -> io::Result<Self> {
        match setup.level {
            Isolation::None => TemporaryFolder::new().map(Self),
            _ => Err(io::Error::other("this is macOS")),
        }
    }

    pub fn caveats(&self) -> Vec<Caveat> {
        vec![Caveat::new("caveat-macos")]
    }

    pub fn folder_for_worker(&self) -> &Path {
        &self.0.path
    }

    pub fn folder_for_program(&self) -> &Path {
        self.folder_for_worker()
    }

    pub fn check_free_space(&self) -> io::Result<()> {
        self.0.check_free_space()
    }

    pub fn as_program<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// With no filter, a program needs nothing done for it.
    pub fn program_requests(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    pub fn answer_program(&self) {}

    pub fn prepare(&mut self, _order: &SpawnRequest, _streams: &[OwnedFd; 3]) -> io::Result<()> {
        self.0.restore()
    }

    pub fn spawn(&self, launch: &Launch) -> io::Result<Pid> {
        // A successful `exec` closes the pipe with nothing written.
        let (mut reader, mut failure) = io::pipe()?;
        // SAFETY: the worker has one thread.
        let Some(pid) = Pid::from_raw(checked(unsafe { libc::fork() })?) else {
            let Err(error) = (setpgid(None, None).map_err(io::Error::from))
                .and_then(|()| launch.cap_processes(OTHER_PROCESSES))
                .and_then(|()| launch.exec());
            let _ = failure.write_all(&error.raw_os_error().unwrap_or(0).to_ne_bytes());
            // SAFETY: the child must not run the parent's destructors.
            unsafe { libc::_exit(127) }
        };
        drop(failure);
        let mut errno = [0; 4];
        if reader.read_exact(&mut errno).is_err() {
            return Ok(pid);
        }
        // SAFETY: no status is asked for.
        unsafe { libc::waitpid(pid.as_raw_pid(), ptr::null_mut(), 0) };
        Err(io::Error::from_raw_os_error(i32::from_ne_bytes(errno)))
    }
}
