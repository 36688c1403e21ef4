//! macOS: limits, and no isolation.

use super::checked;
use super::wire::{Order, Setup};
use super::worker::{Activity, Launch, Process, Reading, TemporaryScratch};
use crate::model::Isolation;
use rustix::fs::{AtFlags, Mode, chmodat, fchmod};
use rustix::process::{Pid, setpgid};
use std::ffi::CStr;
use std::io::{self, Read, Write};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, mem, ptr};

pub const EVERY_CHILD: i32 = 0;
pub const MAXRSS_UNIT: u64 = 1;
/// Room for the user's other processes, which count against the same limit.
const OTHER_PROCESSES: u64 = 2048;

pub fn own_executable() -> io::Result<PathBuf> {
    env::current_exe()
}

/// Gives the owner all rights to an entry, never through a link.
pub fn unlock(folder: BorrowedFd, name: &CStr) -> io::Result<()> {
    Ok(chmodat(
        folder,
        name,
        Mode::RWXU,
        AtFlags::SYMLINK_NOFOLLOW,
    )?)
}

pub fn unlock_open(file: BorrowedFd) -> io::Result<()> {
    Ok(fchmod(file, Mode::RWXU)?)
}

pub struct Jail(TemporaryScratch);

impl Jail {
    pub fn enter(setup: &Setup) -> io::Result<Self> {
        match setup.level {
            Isolation::None => TemporaryScratch::new().map(Self),
            _ => Err(io::Error::other("this is macOS")),
        }
    }

    pub fn caveats(&self) -> Vec<String> {
        vec!["macOS keeps addresses random, and is slow to tell that a program has stalled".into()]
    }

    pub fn scratch(&self) -> &Path {
        &self.0.path
    }

    pub fn working_folder(&self) -> &Path {
        self.scratch()
    }

    pub fn check_room(&self) -> io::Result<()> {
        self.0.check_room()
    }

    pub fn as_program<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// With no filter, a program needs nothing done for it.
    pub fn program_requests(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    pub fn answer_program(&self) {}

    pub fn prepare(&mut self, _order: &Order, _streams: &[OwnedFd; 3]) -> io::Result<()> {
        self.0.restore()
    }

    pub fn spawn(&self, launch: &Launch) -> io::Result<Pid> {
        // A successful `exec` closes the pipe with nothing written.
        let (mut heard, mut failure) = io::pipe()?;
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
        if heard.read_exact(&mut errno).is_err() {
            return Ok(pid);
        }
        // SAFETY: no status is asked for.
        unsafe { libc::waitpid(pid.as_raw_pid(), ptr::null_mut(), 0) };
        Err(io::Error::from_raw_os_error(i32::from_ne_bytes(errno)))
    }
}

/// The members of the program's process group.
pub fn processes(main: Pid) -> Vec<Process> {
    let mut pids = [0; 4096];
    let (list, size) = (pids.as_mut_ptr().cast(), size_of_val(&pids) as i32);
    // SAFETY: no more than `size` bytes are written.
    unsafe { libc::proc_listpgrppids(main.as_raw_pid(), list, size) };
    let process = |pid| {
        let task = task(pid)?;
        Some(Process {
            pid,
            threads: task.pti_threadnum.max(1) as u64,
            cpu: duration(task.pti_total_user + task.pti_total_system),
            children_cpu: Duration::ZERO,
            resident: task.pti_resident_size,
        })
    };
    pids.into_iter()
        .map_while(Pid::from_raw)
        .filter_map(process)
        .collect()
}

fn task(pid: Pid) -> Option<libc::proc_taskinfo> {
    let size = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: the structure is plain data, and no more than its size is written.
    unsafe {
        let mut task: libc::proc_taskinfo = mem::zeroed();
        let place = (&raw mut task).cast();
        let written = libc::proc_pidinfo(pid.as_raw_pid(), libc::PROC_PIDTASKINFO, 0, place, size);
        (written == size).then_some(task)
    }
}

/// Task times are in Mach ticks, which on Apple's own processors are not nanoseconds.
fn duration(ticks: u64) -> Duration {
    unsafe extern "C" {
        fn mach_timebase_info(ratio: &mut [u32; 2]) -> i32;
    }
    let mut ratio = [1, 1];
    // SAFETY: the structure is a numerator and a denominator of 32 bits each.
    unsafe { mach_timebase_info(&mut ratio) };
    Duration::from_nanos(ticks) * ratio[0] / ratio[1].max(1)
}

pub fn shared_resident(tree: &[Process]) -> u64 {
    tree.iter().map(|process| process.resident).sum()
}

pub fn out_of_memory_kills() -> u64 {
    0
}

pub fn inherited_peak() -> u64 {
    0
}

pub fn time_queued(_process: &Process) -> Duration {
    Duration::ZERO
}

pub fn unlinked_bytes(_tree: &[Process]) -> u64 {
    0
}

/// Sees whether a program's threads run, but not what they wait for.
pub struct Lookout;

impl Lookout {
    pub fn new(_stdin: BorrowedFd) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn glance(&self) -> Option<bool> {
        None
    }

    pub fn survey(&mut self, tree: &[Process]) -> Activity {
        let mut tasks = tree.iter().filter_map(|process| task(process.pid));
        Activity {
            busy: tasks.any(|task| task.pti_numrunning > 0),
            reading: Reading::Unknown,
        }
    }
}
