//! Makes the worker the first process of namespaces of its own.

use crate::sandbox::unix::errors::{checked, step};
use rustix::mount::{MountFlags, MountPropagationFlags, mount, mount_change};
use rustix::process::{getegid, geteuid};
use rustix::thread::{CapabilitySet, UnshareFlags, capabilities, unshare_unsafe};
use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::{io, ptr};

/// Who an ordinary user is inside. Any id but 0 loses the namespace's capabilities at `exec`.
const INNER_ID: u32 = 1000;

/// The proof that mounts no longer touch the host.
pub struct Namespaces {
    last_pid: Option<File>,
}

impl Namespaces {
    /// Gives every program the same pid, where the kernel allows.
    pub fn rewind_pids(&self) {
        if let Some(file) = &self.last_pid {
            let _ = file.write_at(b"1", 0);
        }
    }
}

/// Returns in a new process. The old one stays only to wait for it.
pub fn enter() -> io::Result<Namespaces> {
    use UnshareFlags as New;
    let privileged = capabilities(None)?
        .effective
        .contains(CapabilitySet::SYS_ADMIN);
    if !privileged && geteuid().is_root() {
        let reason = "root lacks the CAP_SYS_ADMIN capability";
        return step("make namespaces", Err(io::Error::other(reason)));
    }
    let (uid, gid) = (geteuid().as_raw(), getegid().as_raw());
    let mut flags = New::NEWNS | New::NEWPID | New::NEWNET | New::NEWIPC | New::NEWUTS;
    flags.set(New::NEWUSER, !privileged);
    // SAFETY: the table of open files is not among what is unshared.
    step("make namespaces", unsafe { unshare_unsafe(flags) })?;
    if !privileged {
        let mapped = fs::write("/proc/self/setgroups", "deny")
            .and_then(|()| fs::write("/proc/self/uid_map", format!("{INNER_ID} {uid} 1")))
            .and_then(|()| fs::write("/proc/self/gid_map", format!("{INNER_ID} {gid} 1")));
        step("map the user in a namespace", mapped)?;
    }
    let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    step("make mounts private", mount_change("/", private))?;
    step("set the host name", rustix::system::sethostname(b"judge"))?;
    step("enter the pid namespace", continue_in_child())?;
    let flags = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC;
    step("mount /proc", mount("proc", "/proc", "proc", flags, None))?;
    let last_pid = File::options()
        .write(true)
        .open("/proc/sys/kernel/ns_last_pid");
    Ok(Namespaces {
        last_pid: last_pid.ok(),
    })
}

fn continue_in_child() -> io::Result<()> {
    // SAFETY: the worker has one thread, and the parent touches nothing more.
    unsafe {
        let child = checked(libc::fork())?;
        if child != 0 {
            libc::waitpid(child, ptr::null_mut(), 0);
            libc::_exit(0);
        }
    }
    Ok(())
}
