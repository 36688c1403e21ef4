//! The hard limits that the judge was started under, which no program of its can go beyond.

use crate::model::Limits;
use crate::sandbox::SandboxError;
use crate::text;
use rustix::process::{Resource, getrlimit};

/// Fails if a program could be stopped before it reaches one of these limits.
pub fn check(limits: &Limits) -> Result<(), SandboxError> {
    // A program reserves more addresses than it uses.
    let addresses = limits.memory.saturating_mul(2).saturating_add(limits.stack);
    let (size, seconds, count): (Show, Show, Show) =
        (text::size, |n| format!("{n} s"), |n| n.to_string());
    let cpu = limits.cpu.as_secs() * 2 + 2;
    let processes = limits.processes.into();
    need(limits.stack, Resource::Stack, "stack", "-s", size)?;
    need(addresses, Resource::As, "virtual memory", "-v", size)?;
    need(addresses, Resource::Data, "data memory", "-d", size)?;
    need(limits.disk, Resource::Fsize, "file size", "-f", size)?;
    need(cpu, Resource::Cpu, "CPU time", "-t", seconds)?;
    need(processes, Resource::Nproc, "processes", "-u", count)
}

type Show = fn(u64) -> String;

fn need(
    needed: u64,
    resource: Resource,
    name: &'static str,
    ulimit_option: &str,
    show: Show,
) -> Result<(), SandboxError> {
    match getrlimit(resource).maximum {
        Some(allowed) if allowed < needed => Err(SandboxError::LimitTooHigh {
            name,
            shown_by: format!("ulimit -H {ulimit_option}"),
            allowed: show(allowed),
            needed: show(needed),
        }),
        _ => Ok(()),
    }
}
