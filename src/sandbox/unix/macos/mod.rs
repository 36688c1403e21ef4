//! macOS: limits, and no isolation.

mod isolator;

pub use isolator::Isolator;

use super::observation::{Activity, Process, StdinWait};
use rustix::fs::{AtFlags, Mode, chmodat, fchmod};
use rustix::process::Pid;
use std::ffi::CStr;
use std::os::fd::BorrowedFd;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, io, mem};

pub const EVERY_CHILD: i32 = 0;
pub const MAXRSS_UNIT: u64 = 1;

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
pub struct ThreadProbe;

impl ThreadProbe {
    pub fn new(_stdin: BorrowedFd) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn last_reader_is_blocked(&self) -> Option<bool> {
        None
    }

    pub fn probe_all(&mut self, tree: &[Process]) -> Activity {
        let mut tasks = tree.iter().filter_map(|process| task(process.pid));
        Activity {
            busy: tasks.any(|task| task.pti_numrunning > 0),
            stdin_wait: StdinWait::Unknown,
        }
    }
}
