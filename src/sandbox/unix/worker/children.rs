//! Noticing that children have ended, reaping them, and killing those that have not.

use crate::sandbox::Ending;
use crate::sandbox::unix::errors::checked;
use crate::sandbox::unix::system;
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::io::{self, PipeReader};
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd};
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;
use std::{mem, ptr, thread};

static EXIT_PIPE: AtomicI32 = AtomicI32::new(-1);

extern "C" fn on_child_exit(_signal: i32) {
    // The raw call leaves `errno` alone on Linux. A full pipe is readable already.
    // SAFETY: the descriptor was stored before the handler was set, and is never closed.
    let writer = unsafe { BorrowedFd::borrow_raw(EXIT_PIPE.load(Ordering::Relaxed)) };
    let _ = rustix::io::write(writer, &[0]);
}

/// Becomes readable when a child ends.
pub struct ChildExits(PipeReader);

impl ChildExits {
    pub fn watch() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        fcntl_setfl(&writer, OFlags::NONBLOCK)?;
        EXIT_PIPE.store(writer.into_raw_fd(), Ordering::Relaxed);
        // SAFETY: the handler makes one async-signal-safe call.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            action.sa_sigaction = on_child_exit as extern "C" fn(i32) as usize;
            action.sa_flags = libc::SA_RESTART | libc::SA_NOCLDSTOP;
            checked(libc::sigaction(libc::SIGCHLD, &action, ptr::null_mut()))?;
        }
        Ok(Self(reader))
    }

    pub fn pipe(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }

    pub fn clear(&self) {
        let _ = rustix::io::read(&self.0, &mut [0; 256]);
    }
}

/// A program's main process and all that it started. Dropping it kills them.
pub struct ProcessTree {
    pub main: Pid,
    /// How the main process ended, once it is reaped.
    pub ending: Option<Ending>,
    /// Of the processes that the worker has reaped, and of those that they had.
    pub cpu: Duration,
    pub largest_resident: u64,
}

impl ProcessTree {
    pub fn new(main: Pid) -> Self {
        Self {
            main,
            ending: None,
            cpu: Duration::ZERO,
            largest_resident: 0,
        }
    }

    /// Reaps orphans. The main process is left, so that its number still names its group.
    pub fn has_ended(&mut self) -> bool {
        loop {
            let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT | system::EVERY_CHILD;
            // SAFETY: the structure is plain data, and zero stays in it if no child has ended.
            let ended = unsafe {
                let mut info: libc::siginfo_t = mem::zeroed();
                libc::waitid(libc::P_ALL, 0, &mut info, options);
                info.si_pid()
            };
            if ended == self.main.as_raw_pid() {
                return true;
            }
            if ended == 0 || !matches!(self.reap(ended), Ok(true)) {
                return false;
            }
        }
    }

    /// Kills and reaps them all, and tells how many there were.
    pub fn end(&mut self) -> u64 {
        let _ = kill_process_group(self.main, Signal::KILL);
        let _ = kill_process(self.main, Signal::KILL);
        let mut count = 0;
        let mut pause = Duration::from_micros(50);
        while let Ok(reaped) = self.reap(-1) {
            if reaped {
                count += 1;
                continue;
            }
            // At `none`, a process can leave the group.
            for process in system::processes(self.main) {
                let _ = kill_process(process.pid, Signal::KILL);
            }
            thread::sleep(pause);
            pause = (pause * 2).min(Duration::from_millis(2));
        }
        count
    }

    /// Fails when there is no such child.
    fn reap(&mut self, pid: i32) -> io::Result<bool> {
        let mut status = 0;
        // SAFETY: both results are plain data.
        let (reaped, usage) = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            let reaped = libc::wait4(
                pid,
                &mut status,
                libc::WNOHANG | system::EVERY_CHILD,
                &mut usage,
            );
            (checked(reaped)?, usage)
        };
        if reaped == 0 || libc::WIFSTOPPED(status) {
            return Ok(false);
        }
        for time in [usage.ru_utime, usage.ru_stime] {
            self.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        }
        let resident = usage.ru_maxrss as u64 * system::MAXRSS_UNIT;
        self.largest_resident = self.largest_resident.max(resident);
        if reaped == self.main.as_raw_pid() {
            self.ending = Some(match libc::WIFEXITED(status) {
                true => Ending::Exited(libc::WEXITSTATUS(status)),
                false => Ending::Signalled(libc::WTERMSIG(status)),
            });
        }
        Ok(true)
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if self.ending.is_none() {
            self.end();
        }
    }
}
