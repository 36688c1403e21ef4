//! Runs a stranger's program within limits, cut off from the rest of the machine.
//!
//! Isolation is costly to set up and cheap to reuse, so it lives in long-lived workers: this binary,
//! run again. A worker starts, measures and ends one program at a time. The judge's own thread does
//! the program's input and output, so an exchange never passes through the worker.
#![allow(unsafe_code)]

mod ceilings;
mod job;
mod link;
mod ready;
mod running;
mod streams;
mod wire;
mod worker;

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod system;

pub use ceilings::check as check_limits;
pub use job::{Collect, Ending, Job, Outcome, signal_name};
pub use running::{Event, Running, Watch};
pub use system::out_of_memory_kills;
pub use worker::serve_if_worker;

use crate::disk;
use crate::model::Isolation;
use link::Link;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, io};
use wire::Setup;

/// Where a program finds its own files at `full`.
const PROGRAM_FOLDER: &str = "/program";

/// A fault of the sandbox or of the machine, never of the program.
#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error("isolation `{level}` is not available here: {reason}; {}", remedy(*.level))]
    Unavailable { level: Isolation, reason: String },
    #[error(
        "the course's limits need {needed} of {name}, and the hard limit here is {allowed} \
         (`ulimit -H -{flag}`); start the judge from a shell without that limit, or lower the course's `limits`"
    )]
    LimitTooHigh {
        name: &'static str,
        flag: char,
        allowed: String,
        needed: String,
    },
    #[error("the sandbox failed: {0}")]
    Failed(#[from] io::Error),
}

fn remedy(level: Isolation) -> &'static str {
    match level {
        Isolation::Full => {
            "it needs Linux 5.13 or later with Landlock, and user namespaces (on Ubuntu: `sysctl \
             kernel.apparmor_restrict_unprivileged_userns=0`; Docker refuses them by default)"
        }
        Isolation::Confined => {
            "it needs Linux 5.13 or later, with `landlock` in the `lsm=` boot option"
        }
        Isolation::None => "it needs a temporary folder to write to (set TMPDIR)",
    }
}

pub struct Sandbox {
    setup: Setup,
    caveats: Vec<String>,
    idle: Mutex<Vec<Link>>,
}

impl Sandbox {
    /// Opens the wanted level, or else the best that works here. No program can read the `hidden`
    /// paths, the user's home, the cache or the temporary folder, but for what its job names.
    pub fn open(wanted: Option<Isolation>, mut hidden: Vec<PathBuf>) -> Result<Self, SandboxError> {
        hidden.extend(disk::home());
        hidden.extend(disk::cache_folder());
        hidden.push(env::temp_dir());
        let hidden: Vec<_> = hidden
            .iter()
            .filter_map(|path| Some(path.canonicalize().ok()?.into_os_string()))
            .collect();
        let probe = |level| {
            let hidden = hidden.clone();
            let setup = Setup { level, hidden };
            match Link::start(&setup) {
                Ok(link) => Ok(Self {
                    setup,
                    caveats: link.caveats.clone(),
                    idle: Mutex::new(vec![link]),
                }),
                Err(error) => Err(SandboxError::Unavailable {
                    level,
                    reason: error.to_string(),
                }),
            }
        };
        match wanted {
            Some(level) => probe(level),
            None => probe(Isolation::Full)
                .or_else(|_| probe(Isolation::Confined))
                .or_else(|_| probe(Isolation::None)),
        }
    }

    pub fn level(&self) -> Isolation {
        self.setup.level
    }

    /// What this machine lacks, even at this level.
    pub fn caveats(&self) -> &[String] {
        &self.caveats
    }

    /// The path by which a program knows its job's `program_folder`.
    pub fn program_folder(&self, host: &Path) -> PathBuf {
        match self.level() {
            Isolation::Full => PROGRAM_FOLDER.into(),
            Isolation::Confined | Isolation::None => host.into(),
        }
    }

    /// A program that cannot be executed is reported by the first call that waits for it.
    pub fn start(&self, job: &Job) -> Result<Running<'_>, SandboxError> {
        let link = match self.take_idle(job).filter(Link::is_listening) {
            Some(link) => link,
            None => Link::start(&self.setup)?,
        };
        Ok(Running::start(self, link, job)?)
    }

    pub fn run(&self, job: &Job, stdin: &[u8]) -> Result<Outcome, SandboxError> {
        let mut running = self.start(job)?;
        running.send(stdin);
        running.finish()
    }

    /// Prefers a worker that last ran the same program, since its view of the files is ready.
    fn take_idle(&self, job: &Job) -> Option<Link> {
        let mut idle = self.idle();
        let same = |link: &Link| link.last_program.as_deref() == job.program_folder;
        match idle.iter().rposition(same) {
            Some(place) => Some(idle.remove(place)),
            None => idle.pop(),
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Link>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        // All are told before any is waited for, so that they clean up side by side.
        self.idle().iter().for_each(Link::dismiss);
    }
}

/// Names the step that an error came from.
fn step<T, E: Into<io::Error>>(name: &str, result: Result<T, E>) -> io::Result<T> {
    result.map_err(|error| {
        let error = error.into();
        io::Error::new(error.kind(), format!("cannot {name}: {error}"))
    })
}

/// The result of a C call that returns -1 and sets `errno`.
fn checked<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    if result == T::from(-1) {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}
