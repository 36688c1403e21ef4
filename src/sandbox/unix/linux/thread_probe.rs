//! Whether a program's threads are running, or blocked on its stdin.

use super::processes::{Status, read, tasks};
use crate::sandbox::unix::observation::{Activity, Process, StdinWait};
use libc::c_long;
use rustix::fs::{Stat, fstat, stat};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::BorrowedFd;
use std::os::unix::fs::FileExt;
use std::time::Duration;

/// No more streams than this are looked at in one `poll` or `select`.
const MOST_STREAMS: u64 = 64;

/// Looks at the threads of one program.
pub struct ThreadProbe {
    stdin: Stat,
    /// The folder of the thread that was last seen reading, which will most likely read next.
    reader: Option<String>,
}

impl ThreadProbe {
    pub fn new(stdin: BorrowedFd) -> io::Result<Self> {
        Ok(Self {
            stdin: fstat(stdin)?,
            reader: None,
        })
    }

    /// Whether the last reader reads again, if there has been one. Far cheaper than `probe_all`.
    pub fn last_reader_is_blocked(&self) -> Option<bool> {
        Some(self.stdin_wait(self.reader.as_ref()?) == Some(StdinWait::Blocked))
    }

    pub fn probe_all(&mut self, tree: &[Process]) -> Activity {
        let mut activity = Activity::default();
        for folder in tree.iter().flat_map(|it| tasks(it.pid, it.threads)) {
            let stdin_wait = self.stdin_wait(&folder);
            activity.busy |= stdin_wait.is_none();
            activity.stdin_wait = activity.stdin_wait.max(stdin_wait.unwrap_or_default());
            if stdin_wait == Some(StdinWait::Blocked) {
                self.reader = Some(folder);
            }
        }
        activity
    }

    fn stdin_wait(&self, folder: &str) -> Option<StdinWait> {
        let stdin = &self.stdin;
        Thread { folder, stdin }.stdin_wait()
    }
}

enum Call {
    Read,
    Poll,
    Select,
    Epoll,
    Sleep,
    Other,
}

impl Call {
    fn of(number: c_long) -> Self {
        match number {
            libc::SYS_read | libc::SYS_readv | libc::SYS_splice => Self::Read,
            libc::SYS_ppoll => Self::Poll,
            libc::SYS_pselect6 => Self::Select,
            libc::SYS_epoll_pwait | libc::SYS_epoll_pwait2 => Self::Epoll,
            libc::SYS_nanosleep | libc::SYS_clock_nanosleep => Self::Sleep,
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => Self::Poll,
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => Self::Select,
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => Self::Epoll,
            _ => Self::Other,
        }
    }
}

/// `timeout` is in milliseconds, or negative for none. `epoll_pwait2` has an address there.
fn event_loop_wait(call: c_long, timeout: u64) -> StdinWait {
    match u64::try_from(timeout as i32) {
        Ok(milliseconds) if call != libc::SYS_epoll_pwait2 => {
            StdinWait::PollingWithTimer(Duration::from_millis(milliseconds))
        }
        _ => StdinWait::Polling,
    }
}

struct Thread<'a> {
    folder: &'a str,
    stdin: &'a Stat,
}

impl Thread<'_> {
    /// None for a thread that is busy.
    fn stdin_wait(&self) -> Option<StdinWait> {
        let call = read(&format!("{}/syscall", self.folder));
        if call.as_ref().is_ok_and(|call| call.starts_with("running")) {
            return None;
        }
        match Status::read(self.folder)?.state()? {
            'S' => {}
            'R' | 'D' => return None,
            _ => return Some(StdinWait::NotWaiting),
        }
        match call {
            Ok(call) => self.stdin_wait_in(&call),
            Err(error) if error.kind() == ErrorKind::PermissionDenied => Some(StdinWait::Unknown),
            Err(error) if error.kind() == ErrorKind::NotFound => Some(StdinWait::Unknown),
            Err(_) => None,
        }
    }

    fn stdin_wait_in(&self, call: &str) -> Option<StdinWait> {
        let mut words = call.split(' ');
        let number = words.next()?.parse().ok()?;
        let mut argument = || u64::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok();
        let (first, second) = (argument()?, argument()?);
        let (streams, stdin_wait) = match Call::of(number) {
            Call::Read => (vec![first], StdinWait::Blocked),
            Call::Poll => (self.polled(first, second), StdinWait::Polling),
            Call::Select => (self.selected(first, second), StdinWait::Polling),
            Call::Epoll => {
                let (_, timeout) = (argument()?, argument()?);
                (self.registered(first), event_loop_wait(number, timeout))
            }
            Call::Sleep => return None,
            Call::Other => return Some(StdinWait::NotWaiting),
        };
        let on_stdin = streams.into_iter().any(|stream| self.is_stdin(stream));
        Some(if on_stdin {
            stdin_wait
        } else {
            StdinWait::NotWaiting
        })
    }

    /// By file and not by number, since a program may copy its stdin or open it again.
    fn is_stdin(&self, stream: u64) -> bool {
        stat(format!("{}/fd/{}", self.folder, stream as u32))
            .is_ok_and(|it| (it.st_dev, it.st_ino) == (self.stdin.st_dev, self.stdin.st_ino))
    }

    fn polled(&self, address: u64, count: u64) -> Vec<u64> {
        let entries = self.memory(address, 8 * count.min(MOST_STREAMS));
        let wanted = |&[a, b, c, d, events, ..]: &[u8; 8]| {
            (events & libc::POLLIN as u8 != 0).then(|| u32::from_le_bytes([a, b, c, d]).into())
        };
        entries.as_chunks().0.iter().filter_map(wanted).collect()
    }

    fn selected(&self, count: u64, address: u64) -> Vec<u64> {
        let bits = self
            .memory(address, 8)
            .try_into()
            .map_or(0, u64::from_le_bytes);
        (0..count.min(MOST_STREAMS))
            .filter(|stream| bits >> stream & 1 == 1)
            .collect()
    }

    fn registered(&self, epoll: u64) -> Vec<u64> {
        let wanted = |line: &str| {
            let mut words = line.strip_prefix("tfd:")?.split_whitespace();
            let stream = words.next()?.parse().ok()?;
            let events = i32::from_str_radix(words.nth(1)?, 16).unwrap_or(libc::EPOLLIN);
            (events & libc::EPOLLIN != 0).then_some(stream)
        };
        let details = read(&format!("{}/fdinfo/{epoll}", self.folder)).unwrap_or_default();
        details.lines().filter_map(wanted).collect()
    }

    fn memory(&self, address: u64, size: u64) -> Vec<u8> {
        let mut bytes = vec![0; size as usize];
        File::open(format!("{}/mem", self.folder))
            .and_then(|memory| memory.read_exact_at(&mut bytes, address))
            .map_or(Vec::new(), |()| bytes)
    }
}
