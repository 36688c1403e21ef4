//! The system calls that a program is refused. A refused call fails, and the program goes on.
//!
//! Installing a filter costs as much as a whole case, so the worker installs it on itself, once. The
//! few refused calls that it needs carry a secret in an argument that they do not use.

use super::bpf::{Action, Filter, Program, is, is_wide, masked};
use super::landlock::GUARDS_TRUNCATION;
use crate::model::Isolation;
use crate::sandbox::unix::errors::checked;
use libc::*;
use rustix::fs::Mode;
use std::ffi::CString;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::sync::atomic::{AtomicU64, Ordering};

static SECRET: AtomicU64 = AtomicU64::new(0);

/// Calls that the `libc` crate does not name on every architecture. Their numbers are the same on all.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;
const F_SETOWN_EX: c_int = 15;
const FIOSETOWN: u32 = 0x8901;
const SIOCSPGRP: u32 = 0x8902;

const REFUSE: Action = Action::Fail(EPERM);
/// Makes the C library fall back on an older call, whose arguments a filter can see.
const ABSENT: Action = Action::Fail(ENOSYS);
const UNSUPPORTED: Action = Action::Fail(EOPNOTSUPP);

/// At `confined`, gives the listener on which programs ask for `chmod`.
pub fn install(level: Isolation, abi: i32) -> io::Result<Option<OwnedFd>> {
    let mut secret = 0u64;
    // SAFETY: the kernel writes eight bytes into eight.
    checked(unsafe { getrandom((&raw mut secret).cast(), 8, 0) })?;
    SECRET.store(secret, Ordering::Relaxed);
    // A process can be under one listener only, and some containers have their own.
    if level == Isolation::Confined
        && let Ok(listener) = rules(level, abi, Action::Ask).install_with_listener()
    {
        return Ok(Some(listener));
    }
    rules(level, abi, Action::Pretend).install().map(|()| None)
}

fn rules(level: Isolation, abi: i32, chmod: Action) -> Program {
    let secret = SECRET.load(Ordering::Relaxed);
    let mut filter = Filter::new(FILE_SETATTR);
    let own = [SYS_setpgid, SYS_fchmodat, SYS_fchown];
    filter.when(&own, &is_wide(5, secret), Action::Allow);
    no_network(&mut filter);
    no_hidden_storage(&mut filter);
    no_escape(&mut filter);
    no_reaching_others(&mut filter);
    if level == Isolation::Confined {
        no_changing_metadata(&mut filter, chmod);
        if abi < GUARDS_TRUNCATION {
            no_truncating_by_path(&mut filter);
        }
    }
    filter.close()
}

fn no_network(filter: &mut Filter) {
    // Not a pair of datagram sockets, which can send to any address.
    for kind in [SOCK_STREAM, SOCK_SEQPACKET] {
        let local = [is(0, AF_UNIX as u32), masked(1, 0xf, kind as u32)];
        filter.when(&[SYS_socketpair], &local, Action::Allow);
    }
    filter.always(&[SYS_socket, SYS_socketpair, SYS_connect, SYS_bind], REFUSE);
}

/// Memory and disk that would not be measured, or would outlive the case.
fn no_hidden_storage(filter: &mut Filter) {
    let shared = [
        SYS_shmget,
        SYS_shmat,
        SYS_shmctl,
        SYS_semget,
        SYS_semop,
        SYS_semtimedop,
        SYS_semctl,
    ];
    let queues = [
        SYS_msgget,
        SYS_msgsnd,
        SYS_msgrcv,
        SYS_msgctl,
        SYS_mq_open,
        SYS_mq_unlink,
    ];
    let keys = [SYS_add_key, SYS_request_key, SYS_keyctl];
    filter.always(&[&shared[..], &queues, &keys].concat(), REFUSE);
    filter.always(&[SYS_memfd_create, SYS_memfd_secret], ABSENT);
    let set = [
        SYS_setxattr,
        SYS_lsetxattr,
        SYS_fsetxattr,
        SETXATTRAT,
        FILE_SETATTR,
    ];
    let remove = [
        SYS_removexattr,
        SYS_lremovexattr,
        SYS_fremovexattr,
        REMOVEXATTRAT,
    ];
    filter.always(&[&set[..], &remove, &[SYS_fallocate]].concat(), UNSUPPORTED);
    // The requests of file systems, which set flags and reserve space.
    for tree in [b'f', b'X'] {
        let request = masked(1, 0xff00, u32::from(tree) << 8);
        filter.when(&[SYS_ioctl], &[request], Action::Fail(ENOTTY));
    }
}

/// Ways out of the process group, the filter or Landlock, and parts of the kernel that no exercise needs.
fn no_escape(filter: &mut Filter) {
    let new_user = masked(0, CLONE_NEWUSER as u32, CLONE_NEWUSER as u32);
    filter.when(&[SYS_clone], &[new_user], REFUSE);
    filter.always(&[SYS_clone3, SYS_io_uring_setup], ABSENT);
    let leaving = [
        SYS_setsid,
        SYS_setpgid,
        SYS_unshare,
        SYS_setns,
        SYS_open_by_handle_at,
    ];
    let kernel = [SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog];
    let watching = [SYS_inotify_add_watch, SYS_fanotify_init];
    filter.always(&[&leaving[..], &kernel, &watching].concat(), REFUSE);
}

fn no_reaching_others(filter: &mut Filter) {
    let by_pid = [
        SYS_prlimit64,
        SYS_sched_setaffinity,
        SYS_sched_setparam,
        SYS_sched_setscheduler,
        SYS_sched_setattr,
    ];
    filter.when(&by_pid, &[is(0, 0)], Action::Allow);
    filter.always(
        &[&by_pid[..], &[SYS_setpriority, SYS_ioprio_set]].concat(),
        REFUSE,
    );
    for command in [F_SETOWN, F_SETOWN_EX, F_SETLEASE] {
        filter.when(&[SYS_fcntl], &[is(1, command as u32)], REFUSE);
    }
    for request in [FIOSETOWN, SIOCSPGRP, TIOCSTI as u32, TIOCSETD as u32] {
        filter.when(&[SYS_ioctl], &[is(1, request)], REFUSE);
    }
}

/// Landlock does not cover these. Setting times seems to work, or `touch` would fail.
fn no_changing_metadata(filter: &mut Filter, chmod: Action) {
    filter.always(&[SYS_fchmod, SYS_fchmodat], chmod);
    filter.always(&[FCHMODAT2], ABSENT);
    filter.always(&[SYS_utimensat], Action::Pretend);
    filter.always(&[SYS_fchown, SYS_fchownat], REFUSE);
    #[cfg(target_arch = "x86_64")]
    {
        filter.always(&[SYS_chmod], chmod);
        filter.always(&[SYS_utime, SYS_utimes, SYS_futimesat], Action::Pretend);
        filter.always(&[SYS_chown, SYS_lchown], REFUSE);
    }
}

fn no_truncating_by_path(filter: &mut Filter) {
    filter.always(&[SYS_truncate], REFUSE);
    filter.always(&[SYS_openat2], ABSENT);
    // Opened in these modes, a file is emptied with no check of the right to write.
    for mode in [O_RDONLY, O_WRONLY | O_RDWR] {
        let mask = (O_WRONLY | O_RDWR | O_TRUNC) as u32;
        let flags = |argument| [masked(argument, mask, (mode | O_TRUNC) as u32)];
        filter.when(&[SYS_openat], &flags(2), REFUSE);
        #[cfg(target_arch = "x86_64")]
        filter.when(&[SYS_open], &flags(1), REFUSE);
    }
}

/// For a Landlock too old to scope signals: only the main process and its group can be signalled.
pub struct OwnSignalsOnly(Program);

impl OwnSignalsOnly {
    const MAIN: u32 = 0x7000_0001;
    const GROUP: u32 = 0x7000_0002;

    pub fn new() -> Self {
        let mut filter = Filter::new(FILE_SETATTR);
        let sending = [
            SYS_kill,
            SYS_tkill,
            SYS_tgkill,
            SYS_rt_sigqueueinfo,
            SYS_rt_tgsigqueueinfo,
        ];
        for target in [0, Self::MAIN, Self::GROUP] {
            filter.when(&sending, &[is(0, target)], Action::Allow);
        }
        filter.always(&sending, REFUSE);
        filter.always(&[SYS_pidfd_send_signal], ABSENT);
        Self(filter.close())
    }

    /// In the child.
    pub fn install(&mut self) -> io::Result<()> {
        let pid = rustix::process::getpid().as_raw_pid();
        self.0.replace(Self::MAIN, pid as u32);
        self.0.replace(Self::GROUP, -pid as u32);
        self.0.install()
    }
}

pub fn lead_group() -> io::Result<()> {
    // SAFETY: no pointer is passed.
    unsafe { exempt(SYS_setpgid, [0; 3]) }
}

/// Also for a file that is open as a path only, which `fchmod` refuses.
pub fn chmod(file: BorrowedFd, mode: Mode) -> io::Result<()> {
    let path = CString::new(format!("/proc/self/fd/{}", file.as_raw_fd()))?;
    let arguments = [AT_FDCWD.into(), path.as_ptr() as c_long, mode.bits().into()];
    // SAFETY: the path outlives the call.
    unsafe { exempt(SYS_fchmodat, arguments) }
}

pub fn fchown(file: BorrowedFd, id: u32) -> io::Result<()> {
    // SAFETY: no pointer is passed.
    unsafe { exempt(SYS_fchown, [file.as_raw_fd().into(), id.into(), id.into()]) }
}

/// # Safety
/// The arguments must suit the call.
unsafe fn exempt(call: c_long, [first, second, third]: [c_long; 3]) -> io::Result<()> {
    let secret = SECRET.load(Ordering::Relaxed);
    // SAFETY: by the caller's promise.
    checked(unsafe { syscall(call, first, second, third, 0usize, 0usize, secret) }).map(drop)
}
