//! How much a program may use.

use serde::{Deserialize, Serialize};
use std::time::Duration;

pub const MIB: u64 = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub output: u64,
    pub stack: u64,
    pub disk: u64,
    /// Processes and threads alive at once.
    pub processes: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu: Duration::from_secs(1),
            wall: Duration::from_secs(5),
            memory: 256 * MIB,
            output: 8 * MIB,
            stack: 8 * MIB,
            disk: 64 * MIB,
            processes: 64,
        }
    }
}
