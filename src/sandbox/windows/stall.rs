//! Deciding that a program waits for input.

use super::input::Reading;
use crate::sandbox::backend::WaitQuery;
use std::time::{Duration, Instant};

/// Several ticks of the clock by which Windows counts CPU time.
const IDLE: Duration = Duration::from_millis(60);
/// Another thread may only be asleep, and a wrong `stalled` would cost marks.
const STALLED: Duration = Duration::from_millis(500);

/// A query that is not yet answered.
pub struct StallDetector {
    pub query: WaitQuery,
    idle_since: Instant,
    cpu: Duration,
}

impl StallDetector {
    pub fn new(query: WaitQuery, cpu: Duration) -> Self {
        Self {
            query,
            idle_since: Instant::now(),
            cpu,
        }
    }

    /// If the program is now found waiting, how long it has been kept to make sure of that.
    pub fn check(&mut self, reading: Reading, cpu: Duration) -> Option<Duration> {
        if reading == Reading::No || cpu != self.cpu {
            *self = Self::new(self.query, cpu);
        }
        let needed = match reading {
            Reading::No => return None,
            _ if !self.query.eager => STALLED,
            Reading::Perhaps => IDLE,
            Reading::Yes => Duration::ZERO,
        };
        (self.idle_since.elapsed() >= needed).then_some(needed)
    }
}
