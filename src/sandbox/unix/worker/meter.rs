//! Time, memory and processes over a whole tree, against their limits.

use super::children::ProcessTree;
use crate::model::{Limits, Usage};
use crate::sandbox::Ending;
use crate::sandbox::unix::observation::Process;
use crate::sandbox::unix::system;
use rustix::process::Pid;
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// However busy the machine, a program is stopped after this many wall limits.
const LONGEST_WALL: u32 = 4;

pub struct Meter {
    limits: Limits,
    started: Instant,
    paused_at: Option<Instant>,
    /// The pauses that have ended.
    paused_for: Duration,
    /// The kernel forgets the time of a child that nobody waits for; these samples do not.
    cpu_seen: HashMap<Pid, Duration>,
    usage: Usage,
}

impl Meter {
    pub fn start(limits: Limits) -> Self {
        Self {
            limits,
            started: Instant::now(),
            paused_at: None,
            paused_for: Duration::ZERO,
            cpu_seen: HashMap::new(),
            usage: Usage::default(),
        }
    }

    pub fn pause(&mut self) {
        self.paused_at.get_or_insert_with(Instant::now);
    }

    pub fn resume(&mut self) {
        self.paused_for += self
            .paused_at
            .take()
            .map_or(Duration::ZERO, |at| at.elapsed());
    }

    pub fn renew(&mut self, cpu: Duration, wall: Duration) {
        self.limits.cpu = self.usage.cpu + cpu;
        self.limits.wall = self.elapsed() + wall;
    }

    /// The wall time that counts against the limit.
    fn elapsed(&self) -> Duration {
        let until = self.paused_at.unwrap_or_else(Instant::now);
        (until - self.started).saturating_sub(self.paused_for)
    }

    /// The limit that the living tree has passed, if any.
    pub fn sample(&mut self, tree: &ProcessTree, living: &[Process]) -> Option<Ending> {
        for process in living {
            self.cpu_seen.insert(process.pid, process.cpu);
        }
        let living_cpu: Duration = living.iter().map(|it| it.cpu + it.children_cpu).sum();
        let cpu = (tree.cpu + living_cpu).max(self.cpu_seen.values().sum());
        self.usage.cpu = self.usage.cpu.max(cpu);
        let tasks = living.iter().map(|process| process.threads).sum();
        if tasks <= u64::from(self.limits.processes) {
            self.usage.memory = self.usage.memory.max(self.memory_of(living));
        }
        let late = || self.is_late(living).then_some(Ending::WallLimit);
        self.exceeded(tasks).or_else(late)
    }

    /// The totals once all have been reaped, of which `last` were there at the end.
    pub fn close(mut self, tree: &ProcessTree, last: u64) -> (Option<Ending>, Usage) {
        self.usage.cpu = self.usage.cpu.max(tree.cpu);
        let peak = tree.largest_resident;
        // The worker's own size must never pass for the program's.
        if peak <= self.limits.memory || peak > system::inherited_peak() {
            self.usage.memory = self.usage.memory.max(peak);
        }
        self.usage.wall = self.started.elapsed();
        (self.exceeded(last), self.usage)
    }

    fn exceeded(&self, tasks: u64) -> Option<Ending> {
        if tasks > u64::from(self.limits.processes) {
            Some(Ending::ProcessLimit)
        } else if self.usage.memory > self.limits.memory {
            Some(Ending::MemoryLimit)
        } else {
            (self.usage.cpu > self.limits.cpu).then_some(Ending::CpuLimit)
        }
    }

    /// Forked processes share pages. Counting those once is slow, so it is done only when it matters.
    fn memory_of(&self, tree: &[Process]) -> u64 {
        let sizes = tree.iter().map(|process| process.resident);
        if tree.len() > 1 && sizes.clone().sum::<u64>() > self.limits.memory {
            return system::shared_resident(tree);
        }
        sizes.max().unwrap_or(0)
    }

    /// Time spent waiting for a core is the machine's fault, and does not count.
    fn is_late(&self, tree: &[Process]) -> bool {
        let (elapsed, limit) = (self.elapsed(), self.limits.wall);
        let queued = || tree.iter().map(system::time_queued).sum();
        elapsed > limit && (elapsed / LONGEST_WALL > limit || elapsed - limit > queued())
    }
}
