//! Isolation and measurement on Linux.

mod bpf;
mod filter;
mod identity;
mod isolator;
mod landlock;
mod modes;
mod namespaces;
mod processes;
mod root;
mod thread_probe;
mod view;

pub use isolator::Isolator;
pub use modes::{unlock, unlock_open};
pub use processes::{inherited_peak, processes, shared_resident, time_queued, unlinked_bytes};
pub use thread_probe::ThreadProbe;

use std::path::PathBuf;
use std::{fs, io};

/// Makes `wait` see children of `clone` too.
pub const EVERY_CHILD: i32 = libc::__WALL;
pub const MAXRSS_UNIT: u64 = 1024;

/// Still right if the file is replaced while the judge runs.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// How many processes the kernel has ended for want of memory, on this machine or in a container.
pub fn out_of_memory_kills() -> u64 {
    let counters = fs::read_to_string("/proc/vmstat").unwrap_or_default();
    let count = counters
        .lines()
        .find_map(|line| line.strip_prefix("oom_kill "));
    count.and_then(|count| count.parse().ok()).unwrap_or(0)
}
