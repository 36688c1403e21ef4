//! A job's time and memory, against their limits.

use super::job_object::{JobObject, peak_memory};
use crate::model::{Limits, Usage};
use crate::sandbox::Ending;
use std::io;
use std::process::Child;
use std::time::{Duration, Instant};

pub struct Meter {
    limits: Limits,
    started: Instant,
    paused_at: Option<Instant>,
    /// The time that does not count against the wall limit, but for a pause that still lasts.
    excused: Duration,
    pub usage: Usage,
}

impl Meter {
    pub fn start(limits: Limits) -> Self {
        Self {
            limits,
            started: Instant::now(),
            paused_at: None,
            excused: Duration::ZERO,
            usage: Usage::default(),
        }
    }

    pub fn pause(&mut self) {
        self.paused_at.get_or_insert_with(Instant::now);
    }

    pub fn resume(&mut self) {
        let pause = self.paused_at.take().map(|at| at.elapsed());
        self.excuse(pause.unwrap_or_default());
    }

    pub fn excuse(&mut self, time: Duration) {
        self.excused += time;
    }

    pub fn renew(&mut self, cpu: Duration, wall: Duration) {
        self.limits.cpu = self.usage.cpu + cpu;
        self.limits.wall = self.elapsed() + wall;
    }

    /// The limit that the job has passed, if any, but for that on wall time.
    pub fn sample(&mut self, job: &JobObject, main: &Child) -> io::Result<Option<Ending>> {
        let memory = job.resident_memory().max(peak_memory(main));
        self.usage = Usage {
            cpu: job.cpu_time()?,
            wall: self.started.elapsed(),
            memory: self.usage.memory.max(memory),
        };
        let memory = (self.usage.memory > self.limits.memory).then_some(Ending::MemoryLimit);
        let cpu = (self.usage.cpu > self.limits.cpu).then_some(Ending::CpuLimit);
        Ok(job.refusal().or(memory).or(cpu))
    }

    pub fn is_late(&self) -> bool {
        self.elapsed() > self.limits.wall
    }

    fn elapsed(&self) -> Duration {
        let until = self.paused_at.unwrap_or_else(Instant::now);
        (until - self.started).saturating_sub(self.excused)
    }
}
