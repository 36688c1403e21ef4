//! What each system tells about a program's processes and threads.

use rustix::process::Pid;
use std::time::Duration;

/// One process at one moment.
pub struct Process {
    pub pid: Pid,
    pub threads: u64,
    pub cpu: Duration,
    /// Of the children that it has waited for.
    pub children_cpu: Duration,
    pub resident: u64,
}

/// What the threads of a tree are doing at one moment.
#[derive(Default)]
pub struct Activity {
    /// One of them is running, or will by itself.
    pub busy: bool,
    pub stdin_wait: StdinWait,
}

/// From the least sure to the most.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum StdinWait {
    #[default]
    NotWaiting,
    /// The system does not tell what a sleeping thread waits for.
    Unknown,
    /// In an event loop that has stdin among its streams, and goes on by itself after this time.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    PollingWithTimer(std::time::Duration),
    /// In `poll` or the like, with stdin among its streams.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Polling,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Blocked,
}
