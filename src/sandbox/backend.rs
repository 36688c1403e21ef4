//! What the sandbox needs from an operating system.

use super::{Caveat, Ending, Job, SandboxError};
use crate::model::{Files, Isolation, Limits, Usage};
use serde::{Deserialize, Serialize};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub trait Backend: Sized + Sync {
    const KILL_SIGNAL: i32;

    /// Fails, with the reason, if the level does not work on this machine.
    fn open(level: Isolation, hidden: &[PathBuf]) -> io::Result<Self>;

    /// Fails if a limit that the judge itself is under could stop a program before these do.
    fn check_limits(limits: &Limits) -> Result<(), SandboxError>;

    fn signal_name(signal: i32) -> String;

    /// How many processes the system has ended for want of memory; 0 if it does not tell.
    fn out_of_memory_kills() -> u64;

    /// Called first in `main`, for a back-end that starts the judge's binary again as a helper.
    fn serve_if_worker() {}

    /// Does `work`, during which the user's terminal takes what programs print for UTF-8.
    fn with_utf8_terminal<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    fn caveats(&self) -> &[Caveat];

    fn program_folder(&self, host: &Path) -> PathBuf;

    /// The back-end holds the program to every limit but that on output.
    fn start(&self, job: &Job) -> io::Result<Box<dyn Started>>;
}

/// A program that a back-end has started. Dropping it ends all its processes.
pub trait Started: Send {
    /// Queues input, and never blocks.
    fn send(&mut self, bytes: &[u8]);

    /// Ends the input after what is queued.
    fn end_input(&mut self);

    /// Whether all input has been handed over, and more may still come.
    fn expects_more_input(&self) -> bool;

    /// Whether a read by the program would now get something.
    fn has_unread_input(&self) -> io::Result<bool>;

    /// Does nothing once the program has ended.
    fn control(&mut self, control: Control) -> io::Result<()>;

    /// Waits once for something to happen, and records it. False if the time ran out first.
    fn wait(&mut self, timeout: Option<Duration>, seen: &mut Observed) -> io::Result<bool>;
}

#[derive(Serialize, Deserialize)]
pub enum Control {
    /// Asks to be told once when the program waits for input. It replaces any earlier query.
    ReportWaiting(WaitQuery),
    /// The time from here to `ResumeClock` does not count against the wall limit.
    PauseClock,
    ResumeClock,
    /// From now on it has this much time, whatever it has used.
    RenewTime {
        cpu: Duration,
        wall: Duration,
    },
    Stop,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct WaitQuery {
    /// Tells an answer from one that later input has made stale.
    pub serial: u64,
    /// As `Watch::Eager`; otherwise as `Watch::Stall`.
    pub eager: bool,
}

/// What a program has done so far. `waiting` and `end` are set only with all earlier output.
#[derive(Default)]
pub struct Observed {
    pub stdout: Capture,
    pub stderr: Capture,
    pub waiting: Option<WaitQuery>,
    pub end: Option<(Ending, Usage)>,
    pub files: Files,
    pub irregular: Vec<String>,
}

/// What a program has printed on one stream, up to the limit.
#[derive(Default)]
pub struct Capture {
    pub limit: usize,
    pub bytes: Vec<u8>,
    pub overflowed: bool,
}

impl Capture {
    /// Lets `read` append into spare capacity, and tells whether anything came.
    pub fn fill(
        &mut self,
        read: impl FnOnce(&mut Vec<u8>) -> io::Result<usize>,
    ) -> io::Result<bool> {
        if self.overflowed {
            return Ok(false);
        }
        let held = self.bytes.len();
        if held == self.bytes.capacity() {
            let to_overflow = (self.limit - held).saturating_add(1);
            self.bytes.reserve_exact(held.max(1024).min(to_overflow));
        }
        let count = read(&mut self.bytes)?;
        self.overflowed = self.bytes.len() > self.limit;
        self.bytes.truncate(self.limit);
        Ok(count > 0)
    }
}
