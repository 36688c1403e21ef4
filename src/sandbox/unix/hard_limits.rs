//! The hard limits that the judge was started under, which no program of its can go beyond.

use crate::model::Limits;
use crate::sandbox::SandboxError;
use crate::text;
use rustix::process::{Resource, getrlimit};

/// Fails if a program could be stopped before it reaches one of these limits.
pub fn check(limits: &Limits) -> Result<(), SandboxError> {
    // A program reserves more addresses than it uses.
    let addresses = limits.memory.saturating_mul(2).saturating_add(limits.stack);
    let seconds = |count: u64| format!("{count} s");
    let hard_limits = [
        HardLimit::of_size(Resource::Stack, "stack", 's', limits.stack),
        HardLimit::of_size(Resource::As, "virtual memory", 'v', addresses),
        HardLimit::of_size(Resource::Data, "data memory", 'd', addresses),
        HardLimit::of_size(Resource::Fsize, "file size", 'f', limits.disk),
        HardLimit {
            resource: Resource::Cpu,
            name: "CPU time",
            flag: 't',
            needed: limits.cpu.as_secs() * 2 + 2,
            show: seconds,
        },
        HardLimit {
            resource: Resource::Nproc,
            name: "processes",
            flag: 'u',
            needed: limits.processes.into(),
            show: |count| count.to_string(),
        },
    ];
    hard_limits.iter().try_for_each(HardLimit::check)
}

struct HardLimit {
    resource: Resource,
    name: &'static str,
    /// Its option of the shell's `ulimit`.
    flag: char,
    needed: u64,
    show: fn(u64) -> String,
}

impl HardLimit {
    fn of_size(resource: Resource, name: &'static str, flag: char, needed: u64) -> Self {
        let show = text::size;
        Self {
            resource,
            name,
            flag,
            needed,
            show,
        }
    }

    fn check(&self) -> Result<(), SandboxError> {
        match getrlimit(self.resource).maximum {
            Some(allowed) if allowed < self.needed => Err(SandboxError::LimitTooHigh {
                name: self.name,
                shown_by: format!("ulimit -H -{}", self.flag),
                allowed: (self.show)(allowed),
                needed: (self.show)(self.needed),
            }),
            _ => Ok(()),
        }
    }
}
