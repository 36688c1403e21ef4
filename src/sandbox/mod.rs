//! Runs a stranger's program within limits, cut off from the rest of the machine.
//!
//! The files here name no operating system. All that depends on one is behind `Backend`.

mod backend;
mod caveat;
mod error;
mod job;
mod running;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use caveat::Caveat;
pub use error::SandboxError;
pub use job::{Collect, Ending, Job, Outcome};
pub use running::{Event, Running, Watch};

use crate::disk;
use crate::disk::RealPath;
use crate::model::{Isolation, Limits, Message, msg};
use crate::os;
use backend::Backend;
use std::env;
use std::path::{Path, PathBuf};
#[cfg(unix)]
use unix::UnixBackend as Native;
#[cfg(windows)]
use windows::WindowsBackend as Native;

pub struct Sandbox {
    level: Isolation,
    backend: Native,
}

impl Sandbox {
    /// Opens the wanted level, or else the best that works here. No program can read the `hidden`
    /// paths, the user's home, the cache or the temporary folder, but for what its job names.
    pub fn open(wanted: Option<Isolation>, mut hidden: Vec<PathBuf>) -> Result<Self, Message> {
        hidden.extend(disk::home());
        hidden.extend(disk::cache_folder());
        hidden.push(env::temp_dir());
        let hidden: Vec<_> = hidden.iter().flat_map(|path| path.real_path()).collect();
        let open = |level| match Native::open(level, &hidden) {
            Ok(backend) => Ok(Self { level, backend }),
            Err(error) => Err(match level {
                Isolation::None => msg!("isolation-needs-folder", reason = error),
                _ if !os::CAN_ISOLATE => msg!("isolation-needs-linux", level = level),
                Isolation::Full => msg!("isolation-needs-namespaces", reason = error),
                Isolation::Confined => msg!("isolation-needs-landlock", reason = error),
            }),
        };
        match wanted {
            Some(level) => open(level),
            None => open(Isolation::Full)
                .or_else(|_| open(Isolation::Confined))
                .or_else(|_| open(Isolation::None)),
        }
    }

    pub fn level(&self) -> Isolation {
        self.level
    }

    /// What this machine lacks, even at this level.
    pub fn caveats(&self) -> &[Caveat] {
        self.backend.caveats()
    }

    /// The path by which a program knows its job's `program_folder`.
    pub fn program_folder(&self, host: &Path) -> PathBuf {
        self.backend.program_folder(host)
    }

    /// A program that cannot be executed may be reported only by the first call that waits for it.
    pub fn start(&self, job: &Job) -> Result<Running, SandboxError> {
        Ok(Running::new(self.backend.start(job)?, job.limits.output))
    }

    pub fn run(&self, job: &Job, stdin: &[u8]) -> Result<Outcome, SandboxError> {
        let mut running = self.start(job)?;
        running.send(stdin);
        running.finish()
    }
}

impl Ending {
    /// How a program ends when the system runs out of memory, or something else kills it.
    pub const KILLED: Self = Self::Signalled(Native::KILL_SIGNAL);
}

pub fn check_limits(limits: &Limits) -> Result<(), SandboxError> {
    Native::check_limits(limits)
}

pub fn signal_name(signal: i32) -> String {
    Native::signal_name(signal)
}

pub fn out_of_memory_kills() -> u64 {
    Native::out_of_memory_kills()
}

/// Around a program that is run by hand.
pub fn with_utf8_terminal<T>(work: impl FnOnce() -> T) -> T {
    Native::with_utf8_terminal(work)
}

pub fn serve_if_worker() {
    Native::serve_if_worker();
}
