//! Just enough classic BPF for a seccomp filter in which each rule has its own error number.

use crate::sandbox::unix::errors::checked;
use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
use libc::{c_long, sock_filter};
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xC000_003E;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xC000_00B7;

/// Offsets in `seccomp_data`.
const CALL: u32 = 0;
const CALLER_ARCHITECTURE: u32 = 4;
const ARGUMENTS: u32 = 16;

#[derive(Clone, Copy)]
pub enum Action {
    Allow,
    Fail(i32),
    /// Does nothing, and reports success.
    Pretend,
    /// Waits for the holder of the listener to answer.
    Ask,
}

/// That half of an argument, under a mask, has a value.
#[derive(Clone, Copy)]
pub struct Test {
    offset: u32,
    mask: u32,
    value: u32,
}

pub fn masked(argument: u32, mask: u32, value: u32) -> Test {
    let offset = ARGUMENTS + 8 * argument;
    Test {
        offset,
        mask,
        value,
    }
}

/// Looks at the low half only, as the kernel does for an `int`.
pub fn is(argument: u32, value: u32) -> Test {
    masked(argument, u32::MAX, value)
}

pub fn is_wide(argument: u32, value: u64) -> [Test; 2] {
    let mut high = is(argument, (value >> 32) as u32);
    high.offset += 4;
    [is(argument, value as u32), high]
}

/// The first rule that matches decides. A call that matches none is allowed.
pub struct Filter(Vec<sock_filter>);

impl Filter {
    /// Calls beyond `last_known` seem not to exist. Among them are those of x32, whose numbers would
    /// slip past the rules, as would those of another architecture.
    pub fn new(last_known: c_long) -> Self {
        let absent = finish(Action::Fail(libc::ENOSYS));
        Self(vec![
            load(CALLER_ARCHITECTURE),
            jump(BPF_JEQ, ARCHITECTURE, 1, 0),
            absent,
            load(CALL),
            jump(BPF_JGT, last_known as u32, 0, 1),
            absent,
        ])
    }

    pub fn always(&mut self, calls: &[c_long], action: Action) {
        self.when(calls, &[], action);
    }

    /// Every rule starts and ends with the call's number loaded.
    pub fn when(&mut self, calls: &[c_long], tests: &[Test], action: Action) {
        let length = 3 * tests.len() + 1 + usize::from(!tests.is_empty());
        for (place, &call) in calls.iter().enumerate() {
            let later = calls.len() - 1 - place;
            let otherwise = if later == 0 { length } else { 0 };
            self.0.push(jump(BPF_JEQ, call as u32, later, otherwise));
        }
        for (place, test) in tests.iter().enumerate() {
            let to_reload = 3 * (tests.len() - 1 - place) + 1;
            self.0.extend([
                load(test.offset),
                statement(BPF_ALU | BPF_AND, test.mask),
                jump(BPF_JEQ, test.value, 0, to_reload),
            ]);
        }
        self.0.push(finish(action));
        if !tests.is_empty() {
            self.0.push(load(CALL));
        }
    }

    pub fn close(mut self) -> Program {
        self.0.push(finish(Action::Allow));
        Program(self.0)
    }
}

pub struct Program(Vec<sock_filter>);

impl Program {
    /// Fills in a tested value that was not known when the rules were written.
    pub fn replace(&mut self, placeholder: u32, value: u32) {
        let tests = self.0.iter_mut().filter(|it| it.k == placeholder);
        tests.for_each(|test| test.k = value);
    }

    pub fn install(&mut self) -> io::Result<()> {
        self.load(0).map(drop)
    }

    pub fn install_with_listener(&mut self) -> io::Result<OwnedFd> {
        let listener = self.load(libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
        // SAFETY: the descriptor is new.
        Ok(unsafe { OwnedFd::from_raw_fd(listener as i32) })
    }

    fn load(&mut self, flags: libc::c_ulong) -> io::Result<c_long> {
        let program = libc::sock_fprog {
            len: self.0.len() as u16,
            filter: self.0.as_mut_ptr(),
        };
        // Without this flag, older kernels slow every program down with a Spectre mitigation.
        let flags = flags | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        let mode = libc::SECCOMP_SET_MODE_FILTER;
        // SAFETY: the kernel copies the program, which outlives the call.
        checked(unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &program) })
    }
}

fn statement(code: u32, k: u32) -> sock_filter {
    let (code, jt, jf) = (code as u16, 0, 0);
    sock_filter { code, jt, jf, k }
}

fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn jump(comparison: u32, value: u32, if_so: usize, if_not: usize) -> sock_filter {
    sock_filter {
        jt: if_so as u8,
        jf: if_not as u8,
        ..statement(BPF_JMP | comparison, value)
    }
}

fn finish(action: Action) -> sock_filter {
    let result = match action {
        Action::Allow => libc::SECCOMP_RET_ALLOW,
        Action::Fail(errno) => libc::SECCOMP_RET_ERRNO | errno as u32,
        Action::Ask => libc::SECCOMP_RET_USER_NOTIF,
        Action::Pretend => libc::SECCOMP_RET_ERRNO,
    };
    statement(BPF_RET, result)
}
