//! What a program inherits: arguments, environment, streams, signals and resource limits.

use crate::sandbox::unix::errors::{checked, step};
use crate::sandbox::unix::wire::SpawnRequest;
use rustix::process::{self, Resource, Rlimit};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ffi::{CString, OsStr, c_char};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{io, mem, ptr};

const OPEN_FILES: u64 = 1024;

/// Sets, once, what every program inherits from the worker, whatever the judge was started with.
pub fn fix_inheritance() -> io::Result<()> {
    // Out of the terminal's reach: after Ctrl-C the worker must live to clean up.
    step("start a session", process::setsid())?;
    reset_signals()?;
    close_strays_on_exec()?;
    process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    lift_soft_limits();
    // Too small for a core file, and the one value that also keeps crash reporters away.
    cap(Resource::Core, 1)?;
    cap(Resource::Nofile, OPEN_FILES)
}

fn reset_signals() -> io::Result<()> {
    for signal in 1..=64 {
        // SAFETY: the default action needs no handler. Numbers that are not signals just fail.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    block_signals(&[libc::SIGHUP, libc::SIGINT, libc::SIGTERM, libc::SIGPIPE])
}

/// The worker measures these itself, so the shell's soft limits must not come first.
fn lift_soft_limits() {
    for resource in [Resource::As, Resource::Data, Resource::Cpu] {
        let mut limit = process::getrlimit(resource);
        limit.current = limit.maximum;
        let _ = process::setrlimit(resource, limit);
    }
}

/// Whoever started the judge may have left files open in it.
fn close_strays_on_exec() -> io::Result<()> {
    for entry in step("list open files", std::fs::read_dir("/dev/fd"))? {
        let number = entry?.file_name().to_string_lossy().parse();
        if let Ok(stray @ 3..) = number {
            // SAFETY: only a flag changes.
            unsafe { libc::fcntl(stray, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
    Ok(())
}

fn block_signals(signals: &[i32]) -> io::Result<()> {
    // SAFETY: the set is initialised by `sigemptyset` before it is used.
    unsafe {
        let mut set = mem::zeroed();
        libc::sigemptyset(&mut set);
        for &signal in signals {
            libc::sigaddset(&mut set, signal);
        }
        checked(libc::sigprocmask(libc::SIG_SETMASK, &set, ptr::null_mut())).map(drop)
    }
}

/// Sets a limit for good, or comes as near as the system allows.
fn cap(resource: Resource, wanted: u64) -> io::Result<()> {
    let allowed = process::getrlimit(resource).maximum;
    let limit = Some(allowed.map_or(wanted, |allowed| allowed.min(wanted)));
    let both = Rlimit {
        current: limit,
        maximum: limit,
    };
    Ok(process::setrlimit(resource, both)?)
}

/// Made ready beforehand, because between `vfork` and `exec` nothing may allocate.
pub struct Launch<'a> {
    pub request: &'a SpawnRequest,
    streams: &'a [OwnedFd; 3],
    folder: CString,
    executable: CString,
    argv: Strings,
    env: Strings,
}

impl<'a> Launch<'a> {
    pub fn new(
        request: &'a SpawnRequest,
        streams: &'a [OwnedFd; 3],
        folder: &Path,
    ) -> io::Result<Self> {
        let mut env = BTreeMap::from([
            ("LANG", OsStr::new("C.UTF-8")),
            ("TZ", OsStr::new("UTC")),
            ("HOME", folder.as_os_str()),
            ("TMPDIR", folder.as_os_str()),
        ]);
        env.extend((request.env.iter()).map(|(name, value)| (name.as_str(), value.as_ref())));
        let setting =
            |(name, value): (&str, &OsStr)| [name.as_bytes(), value.as_bytes()].join(&b'=');
        let argv = request.argv.iter().map(|word| word.as_bytes().to_vec());
        Ok(Self {
            request,
            streams,
            folder: CString::new(folder.as_os_str().as_bytes())?,
            executable: CString::new(request.executable.as_bytes())?,
            argv: step("pass the arguments", Strings::new(argv))?,
            env: step(
                "pass the environment",
                Strings::new(env.into_iter().map(setting)),
            )?,
        })
    }

    /// Holds a program back between two samples. It lies well beyond the limit, so that the program
    /// is stopped and told why before a `fork` fails. `others` are the user's other processes.
    pub fn cap_processes(&self, others: u64) -> io::Result<()> {
        let limit = u64::from(self.request.limits.processes);
        cap(Resource::Nproc, others + limit + 1024)
    }

    /// The child's last step.
    pub fn exec(&self) -> io::Result<Infallible> {
        let [stdin, stdout, stderr] = self.streams;
        dup2_stdin(stdin)?;
        dup2_stdout(stdout)?;
        dup2_stderr(stderr)?;
        process::chdir(self.folder.as_c_str())?;
        let limits = &self.request.limits;
        cap(Resource::Stack, limits.stack.next_multiple_of(16 * 1024))?;
        let largest_file = limits.disk.saturating_add(self.request.file_bytes() + 1);
        cap(Resource::Fsize, largest_file.min(i64::MAX as u64))?;
        block_signals(&[])?;
        let (argv, env) = (self.argv.pointers.as_ptr(), self.env.pointers.as_ptr());
        // SAFETY: both arrays end in a null pointer, and their strings live as long as `self`.
        unsafe { libc::execve(self.executable.as_ptr(), argv, env) };
        Err(io::Error::last_os_error())
    }
}

struct Strings {
    pointers: Vec<*const c_char>,
    _owned: Vec<CString>,
}

impl Strings {
    fn new(strings: impl Iterator<Item = Vec<u8>>) -> io::Result<Self> {
        let owned = strings.map(CString::new).collect::<Result<Vec<_>, _>>()?;
        let pointers = owned.iter().map(|string| string.as_ptr());
        Ok(Self {
            pointers: pointers.chain([ptr::null()]).collect(),
            _owned: owned,
        })
    }
}
