//! Isolation and measurement on Linux.

mod activity;
mod bpf;
mod filter;
mod identity;
mod landlock;
mod modes;
mod namespaces;
mod processes;
mod root;
mod view;

pub use activity::Lookout;
pub use processes::{inherited_peak, processes, shared_resident, time_queued, unlinked_bytes};

use super::wire::{Order, Setup};
use super::worker::{Launch, TemporaryScratch};
use super::{checked, step};
use crate::model::{Channel, Isolation};
use identity::Identity;
use root::Root;
use rustix::fs::{Mode, OFlags, openat};
use rustix::process::{self, Pid, Signal};
use std::convert::Infallible;
use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;
use std::num::NonZero;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::{fs, io, ptr};
use view::{Grants, View};

/// Makes `wait` see children of `clone` too.
pub const EVERY_CHILD: i32 = libc::__WALL;
pub const MAXRSS_UNIT: u64 = 1024;

/// Still right if the file is replaced while the judge runs.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// How many processes the kernel has ended for want of memory, on this machine or in a container.
pub fn out_of_memory_kills() -> u64 {
    let counters = fs::read_to_string("/proc/vmstat").unwrap_or_default();
    let count = counters
        .lines()
        .find_map(|line| line.strip_prefix("oom_kill "));
    count.and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// Gives the owner all rights to an entry, never through a link.
pub fn unlock(folder: BorrowedFd, name: &CStr) -> io::Result<()> {
    let flags = OFlags::PATH | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    unlock_open(openat(folder, name, flags, Mode::empty())?.as_fd())
}

pub fn unlock_open(file: BorrowedFd) -> io::Result<()> {
    filter::chmod(file, Mode::RWXU)
}

enum Place {
    Own(Root),
    Host(TemporaryScratch),
}

pub struct Jail {
    place: Place,
    identity: Identity,
    hidden: Vec<PathBuf>,
    /// The Landlock version in use, at the levels that have one.
    abi: Option<i32>,
    /// What the last program could read, and the rules that say so.
    current: Option<(Grants, OwnedFd)>,
    listener: Option<OwnedFd>,
}

impl Jail {
    pub fn enter(setup: &Setup) -> io::Result<Self> {
        let abi = (setup.level > Isolation::None)
            .then(landlock::abi)
            .transpose()?;
        let hidden: Vec<PathBuf> = setup.hidden.iter().map(PathBuf::from).collect();
        let identity = Identity::choose(setup.level)?;
        let place = match setup.level {
            Isolation::Full => {
                let view = View::new(&hidden, &[]);
                Place::Own(Root::new(namespaces::enter()?, view, identity.owner())?)
            }
            Isolation::Confined | Isolation::None => {
                let scratch = TemporaryScratch::new()?;
                identity.hand_over(&scratch.path)?;
                Place::Host(scratch)
            }
        };
        identity.pass_on_reading()?;
        process::chdir("/")?;
        let adopt = process::set_child_subreaper(Some(process::getpid()));
        step("adopt orphans", adopt)?;
        // Some containers refuse these, and none is vital.
        // SAFETY: this only sets a flag for later programs.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
        let _ = fs::write("/proc/self/oom_score_adj", "1000");
        // The usual 50 µs would be most of the time that typing a word takes.
        let _ = rustix::thread::set_current_timer_slack(NonZero::new(1000));
        step(
            "give up new privileges",
            rustix::thread::set_no_new_privs(true),
        )?;
        let listener = abi.map_or(Ok(None), |abi| filter::install(setup.level, abi));
        Ok(Self {
            place,
            identity,
            hidden,
            abi,
            current: None,
            listener: step("install the seccomp filter", listener)?,
        })
    }

    pub fn caveats(&self) -> Vec<String> {
        // SAFETY: with this argument the call only reports.
        let is_random = unsafe { libc::personality(0xffff_ffff) } & libc::ADDR_NO_RANDOMIZE == 0;
        let scope = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
        let is_confined = matches!(self.place, Place::Host(_)) && self.abi.is_some();
        let all = [
            (
                is_random,
                "address randomisation cannot be turned off, so a faulty program may not repeat",
            ),
            (
                matches!(scope.trim(), "2" | "3"),
                "a stall may be seen late and leak checks may fail; set kernel.yama.ptrace_scope to 1",
            ),
            (
                self.filters_signals(),
                "a program cannot signal one of its children before Linux 6.12",
            ),
            (
                is_confined && self.listener.is_none(),
                "`chmod` does nothing, so a Makefile cannot run a program that it has just built",
            ),
        ];
        let present = all.into_iter().filter(|(applies, _)| *applies);
        present.map(|(_, caveat)| caveat.to_owned()).collect()
    }

    /// Whether only a filter can keep a program's signals inside its case.
    fn filters_signals(&self) -> bool {
        let shares_pids = matches!(self.place, Place::Host(_)) && !self.identity.is_alone();
        shares_pids && self.abi.is_some_and(|abi| abi < landlock::SCOPES_SIGNALS)
    }

    /// The working folder as the worker sees it.
    pub fn scratch(&self) -> &Path {
        match &self.place {
            Place::Own(root) => &root.scratch,
            Place::Host(scratch) => &scratch.path,
        }
    }

    /// The working folder as the program sees it.
    pub fn working_folder(&self) -> &Path {
        match &self.place {
            Place::Own(_) => Path::new(root::WORKING_FOLDER),
            Place::Host(scratch) => &scratch.path,
        }
    }

    pub fn check_room(&self) -> io::Result<()> {
        match &self.place {
            Place::Own(_) => Ok(()),
            Place::Host(scratch) => scratch.check_room(),
        }
    }

    pub fn as_program<T>(&self, work: impl FnOnce() -> T) -> T {
        self.identity.as_program(work)
    }

    /// Becomes readable when the program asks for something that `answer_program` does for it.
    pub fn program_requests(&self) -> Option<BorrowedFd<'_>> {
        self.listener.as_ref().map(AsFd::as_fd)
    }

    pub fn answer_program(&self) {
        if let Some(listener) = self.program_requests() {
            self.as_program(|| modes::answer(listener, self.scratch()));
        }
    }

    pub fn prepare(&mut self, order: &Order, streams: &[OwnedFd; 3]) -> io::Result<()> {
        if let Some(abi) = self.abi {
            let terminal = (order.channel == Channel::Terminal).then(|| streams[0].as_fd());
            self.show(order, abi, terminal)?;
        }
        match &mut self.place {
            Place::Own(root) => root.prepare(order)?,
            Place::Host(scratch) if self.abi.is_none() => {
                scratch.restore()?;
                self.identity.suit(order, &scratch.path)?;
            }
            Place::Host(_) => {}
        }
        // So that `/dev/stdin` and `/dev/stdout` open under another uid.
        streams
            .iter()
            .try_for_each(|it| self.identity.hand_over_open(it.as_fd()))
    }

    /// Makes the job's files readable, and no longer those of the job before.
    fn show(&mut self, order: &Order, abi: i32, terminal: Option<BorrowedFd>) -> io::Result<()> {
        let grants = Grants::of(order)?;
        let unchanged = matches!(&self.current, Some((last, _)) if *last == grants);
        if unchanged && terminal.is_none() {
            return Ok(());
        }
        let rules = match &mut self.place {
            Place::Own(root) => {
                if !unchanged {
                    root.show(&self.hidden, &grants)?;
                }
                let whole = [root.path.clone()];
                landlock::rules(abi, &whole, &root.scratch, terminal)
            }
            Place::Host(scratch) => {
                let readable = View::new(&self.hidden, &grants.all()).readable();
                landlock::rules(abi, &readable, &scratch.path, terminal)
            }
        };
        self.current = Some((grants, step("make the Landlock rules", rules)?));
        Ok(())
    }

    pub fn spawn(&self, launch: &Launch) -> io::Result<Pid> {
        let mut signals = self.filters_signals().then(filter::OwnSignalsOnly::new);
        vfork(&mut || {
            filter::lead_group()?;
            if let Place::Own(root) = &self.place {
                root.enter()?;
            }
            self.identity.assume()?;
            launch.cap_processes(self.identity.other_tasks())?;
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            if let Some((_, rules)) = &self.current {
                landlock::restrict(rules.as_fd())?;
            }
            if let Some(signals) = &mut signals {
                signals.install()?;
            }
            launch.exec()
        })
    }
}

type Steps<'a> = dyn FnMut() -> io::Result<Infallible> + 'a;

/// Runs `steps` in a child that borrows this process's memory until it executes a program or fails.
fn vfork(steps: &mut Steps) -> io::Result<Pid> {
    struct Shared<'a, 'b>(&'a mut Steps<'b>, Option<io::Error>);
    extern "C" fn child(shared: *mut c_void) -> i32 {
        // SAFETY: the parent is suspended, so the child has the structure to itself.
        let Shared(steps, failure) = unsafe { &mut *shared.cast::<Shared>() };
        *failure = steps().err();
        127
    }
    let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
    let mut shared = Shared(steps, None);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    let top = stack.as_mut_ptr_range().end.cast();
    // SAFETY: the stack is aligned and outlives the child's use of it, and the steps neither
    // allocate nor unwind.
    let pid = checked(unsafe { libc::clone(child, top, flags, (&raw mut shared).cast()) })?;
    if let Some(error) = shared.1 {
        // SAFETY: no status is asked for.
        unsafe { libc::waitpid(pid, ptr::null_mut(), 0) };
        return Err(error);
    }
    Pid::from_raw(pid).ok_or_else(|| io::Error::other("no process was made"))
}
