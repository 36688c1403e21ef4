//! Starting a program inside its job, with its arguments and environment.

use super::job_object::JobObject;
use crate::model::Channel;
use crate::sandbox::Job;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::{env, io};
use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::CREATE_SUSPENDED;

/// Without these, system libraries fail to load, and compilers and interpreters miss their own parts.
const INHERITED: [&str; 12] = [
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "PATHEXT",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "APPDATA",
    "PROCESSOR_ARCHITECTURE",
    "INCLUDE",
    "LIB",
];

/// In place of a terminal, these turn off the buffering of output. `toolchain/startup.c` reads the first.
const UNBUFFERED: [&str; 2] = ["JUDGE_UNBUFFERED", "PYTHONUNBUFFERED"];

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    /// `ResumeThread` would need the main thread's handle, which `Child` does not give.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// Programs inherit this. A dialog about a crash or a missing library would wait for a click.
pub fn silence_error_dialogs() {
    // SAFETY: only flags of this process change.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

pub fn command(job: &Job, folder: &Path) -> Command {
    let mut command = Command::new(&job.executable);
    let inherited = INHERITED.map(|name| Some((name, env::var_os(name)?)));
    command
        .args(job.argv.iter().skip(1))
        .current_dir(folder)
        .env_clear()
        .envs(inherited.into_iter().flatten())
        .envs([("LANG", "C.UTF-8"), ("TZ", "UTC"), ("PYTHONUTF8", "1")])
        .envs(["HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"].map(|name| (name, folder)));
    if job.channel == Channel::Terminal {
        command.envs(UNBUFFERED.map(|name| (name, "1")));
    }
    command.envs(job.env.iter().cloned());
    command
}

/// The program runs none of its code before it is in the job, so no child of its can be outside.
pub fn spawn(mut command: Command, job: &JobObject) -> io::Result<Child> {
    let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
    // SAFETY: the handle is open.
    let resume = || match unsafe { NtResumeProcess(child.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("status {status:#010X}"))),
    };
    match job.assign(&child).and_then(|()| resume()) {
        Ok(()) => Ok(child),
        Err(error) => child.kill().and(Err(error)),
    }
}
