//! The back-end for Linux and macOS.
//!
//! Isolation is costly to set up and cheap to reuse, so it lives in long-lived workers: this binary,
//! run again. A worker starts, measures and ends one program at a time. The judge's own thread does
//! the program's input and output, so an exchange never passes through the worker.
#![allow(unsafe_code)]

mod errors;
mod handle;
mod hard_limits;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod observation;
mod program;
mod ready;
mod streams;
mod wire;
mod worker;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(target_os = "macos")]
use macos as system;

use super::backend::{Backend, Started};
use super::{Caveat, Job, SandboxError};
use crate::model::{Isolation, Limits};
use handle::WorkerPool;
use program::Program;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wire::{PROGRAM_FOLDER, Setup};

pub struct UnixBackend(Arc<WorkerPool>);

impl Backend for UnixBackend {
    const KILL_SIGNAL: i32 = libc::SIGKILL;

    fn open(level: Isolation, hidden: &[PathBuf]) -> io::Result<Self> {
        let hidden = hidden.iter().map(Into::into).collect();
        WorkerPool::open(Setup { level, hidden }).map(|pool| Self(Arc::new(pool)))
    }

    fn check_limits(limits: &Limits) -> Result<(), SandboxError> {
        hard_limits::check(limits)
    }

    fn signal_name(signal: i32) -> String {
        macro_rules! named {
            ($($name:ident)*) => {
                match signal {
                    $(libc::$name => stringify!($name).to_owned(),)*
                    _ => format!("signal {signal}"),
                }
            };
        }
        named!(SIGHUP SIGINT SIGQUIT SIGILL SIGTRAP SIGABRT SIGBUS SIGFPE SIGKILL SIGUSR1 SIGSEGV SIGUSR2
            SIGPIPE SIGALRM SIGTERM SIGXCPU SIGXFSZ SIGVTALRM SIGPROF SIGIO SIGSYS)
    }

    fn out_of_memory_kills() -> u64 {
        system::out_of_memory_kills()
    }

    fn serve_if_worker() {
        worker::serve_if_worker();
    }

    fn caveats(&self) -> &[Caveat] {
        &self.0.caveats
    }

    fn program_folder(&self, host: &Path) -> PathBuf {
        match self.0.setup.level {
            Isolation::Full => PROGRAM_FOLDER.into(),
            Isolation::Confined | Isolation::None => host.into(),
        }
    }

    fn start(&self, job: &Job) -> io::Result<Box<dyn Started>> {
        Ok(Box::new(Program::start(&self.0, job)?))
    }
}
