//! The back-end for Windows, where only level `none` exists.
//!
//! Each program runs in a Job Object, which caps what its processes use and ends them all. Its streams
//! are always pipes: a pseudo-console would echo and wrap the text, and add escape sequences to it.
#![allow(unsafe_code)]

mod exit_code;
mod input;
mod job_object;
mod launch;
mod meter;
mod output;
mod pipe;
mod probe;
mod program;
mod stall;
mod working_folder;

use super::backend::{Backend, Started};
use super::{Caveat, Job, SandboxError};
use crate::model::{Files, Isolation, Limits};
use program::Program;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use windows_sys::Win32::System::Console::{GetConsoleOutputCP, SetConsoleOutputCP};
use working_folder::WorkingFolder;

pub struct WindowsBackend {
    /// Probed only when asked for, since that starts several programs.
    caveats: OnceLock<Vec<Caveat>>,
}

impl Backend for WindowsBackend {
    const KILL_SIGNAL: i32 = exit_code::KILLED;

    fn open(level: Isolation, _hidden: &[PathBuf]) -> io::Result<Self> {
        if level != Isolation::None {
            return Err(io::ErrorKind::Unsupported.into());
        }
        WorkingFolder::new(&Files::new(), 0)?;
        launch::silence_error_dialogs();
        Ok(Self {
            caveats: OnceLock::new(),
        })
    }

    fn check_limits(_limits: &Limits) -> Result<(), SandboxError> {
        Ok(())
    }

    fn signal_name(signal: i32) -> String {
        exit_code::name(signal)
    }

    fn out_of_memory_kills() -> u64 {
        0
    }

    fn serve_if_worker() {
        probe::misbehave_if_asked();
    }

    /// The judge's own text needs no code page, since Rust writes to a console in UTF-16.
    fn with_utf8_terminal<T>(work: impl FnOnce() -> T) -> T {
        const UTF_8: u32 = 65001;
        // SAFETY: these take and give plain numbers, and only fail where there is no console.
        let (usual, _) = unsafe { (GetConsoleOutputCP(), SetConsoleOutputCP(UTF_8)) };
        let value = work();
        // SAFETY: as above.
        unsafe { SetConsoleOutputCP(usual) };
        value
    }

    fn caveats(&self) -> &[Caveat] {
        self.caveats.get_or_init(probe::caveats)
    }

    fn program_folder(&self, host: &Path) -> PathBuf {
        host.into()
    }

    fn start(&self, job: &Job) -> io::Result<Box<dyn Started>> {
        Ok(Box::new(Program::start(job)?))
    }
}
