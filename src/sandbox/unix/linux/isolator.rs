//! Isolating a worker once, and then each program that it starts.

use super::identity::Identity;
use super::root::{self, Root};
use super::view::{Grants, View};
use super::{filter, landlock, modes, namespaces};
use crate::model::{Channel, Isolation};
use crate::sandbox::Caveat;
use crate::sandbox::unix::errors::{checked, step};
use crate::sandbox::unix::wire::{Setup, SpawnRequest};
use crate::sandbox::unix::worker::launch::Launch;
use crate::sandbox::unix::worker::working_folder::TemporaryFolder;
use rustix::process::{self, Pid, Signal};
use std::convert::Infallible;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::num::NonZero;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::{fs, io, ptr};

enum FileSystem {
    PrivateRoot(Root),
    Host(TemporaryFolder),
}

impl FileSystem {
    fn make(level: Isolation, hidden: &[PathBuf], identity: &Identity) -> io::Result<Self> {
        if level == Isolation::Full {
            let view = View::new(hidden, &[]);
            return Root::new(namespaces::enter()?, view, identity.owner()).map(Self::PrivateRoot);
        }
        let working_folder = TemporaryFolder::new()?;
        identity.chown_for_program(&working_folder.path)?;
        Ok(Self::Host(working_folder))
    }
}

struct ReadAccess {
    grants: Grants,
    landlock_rules: OwnedFd,
}

pub struct Isolator {
    file_system: FileSystem,
    identity: Identity,
    hidden: Vec<PathBuf>,
    /// The Landlock version in use, at the levels that have one.
    abi: Option<i32>,
    last_access: Option<ReadAccess>,
    listener: Option<OwnedFd>,
}

impl Isolator {
    pub fn enter(setup: &Setup) -> io::Result<Self> {
        let abi = (setup.level > Isolation::None)
            .then(landlock::abi)
            .transpose()?;
        let hidden: Vec<PathBuf> = setup.hidden.iter().map(PathBuf::from).collect();
        let identity = Identity::choose(setup.level)?;
        let file_system = FileSystem::make(setup.level, &hidden, &identity)?;
        identity.pass_on_reading()?;
        process::chdir("/")?;
        step(
            "adopt orphans",
            process::set_child_subreaper(Some(process::getpid())),
        )?;
        tune_process();
        step(
            "give up new privileges",
            rustix::thread::set_no_new_privs(true),
        )?;
        let listener = abi.map_or(Ok(None), |abi| filter::install(setup.level, abi));
        Ok(Self {
            file_system,
            identity,
            hidden,
            abi,
            last_access: None,
            listener: step("install the seccomp filter", listener)?,
        })
    }

    pub fn caveats(&self) -> Vec<Caveat> {
        // SAFETY: with this argument the call only reports.
        let is_random = unsafe { libc::personality(0xffff_ffff) } & libc::ADDR_NO_RANDOMIZE == 0;
        let scope = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
        let is_confined = matches!(self.file_system, FileSystem::Host(_)) && self.abi.is_some();
        let all = [
            (is_random, "caveat-random-addresses"),
            (matches!(scope.trim(), "2" | "3"), "caveat-ptrace"),
            (self.filters_signals(), "caveat-signals"),
            (is_confined && self.listener.is_none(), "caveat-chmod"),
        ];
        let present = all.into_iter().filter(|(applies, _)| *applies);
        present.map(|(_, id)| Caveat::new(id)).collect()
    }

    /// Whether only a filter can keep a program's signals inside its case.
    fn filters_signals(&self) -> bool {
        let shares_pids =
            matches!(self.file_system, FileSystem::Host(_)) && !self.identity.is_alone();
        shares_pids && self.abi.is_some_and(|abi| abi < landlock::SCOPES_SIGNALS)
    }

    pub fn folder_for_worker(&self) -> &Path {
        match &self.file_system {
            FileSystem::PrivateRoot(root) => &root.working_folder,
            FileSystem::Host(working_folder) => &working_folder.path,
        }
    }

    pub fn folder_for_program(&self) -> &Path {
        match &self.file_system {
            FileSystem::PrivateRoot(_) => Path::new(root::WORKING_FOLDER),
            FileSystem::Host(working_folder) => &working_folder.path,
        }
    }

    pub fn check_free_space(&self) -> io::Result<()> {
        match &self.file_system {
            FileSystem::PrivateRoot(_) => Ok(()),
            FileSystem::Host(working_folder) => working_folder.check_free_space(),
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
            self.as_program(|| modes::answer(listener, self.folder_for_worker()));
        }
    }

    pub fn prepare(&mut self, request: &SpawnRequest, streams: &[OwnedFd; 3]) -> io::Result<()> {
        if let Some(abi) = self.abi {
            let terminal = (request.channel == Channel::Terminal).then(|| streams[0].as_fd());
            self.grant_reading(request, abi, terminal)?;
        }
        match &mut self.file_system {
            FileSystem::PrivateRoot(root) => root.prepare(request)?,
            FileSystem::Host(working_folder) if self.abi.is_none() => {
                working_folder.restore()?;
                self.identity
                    .choose_for_job(request, &working_folder.path)?;
            }
            FileSystem::Host(_) => {}
        }
        // So that `/dev/stdin` and `/dev/stdout` open under another uid.
        streams
            .iter()
            .try_for_each(|it| self.identity.chown_stream_for_program(it.as_fd()))
    }

    /// Makes the job's files readable, and no longer those of the job before.
    fn grant_reading(
        &mut self,
        request: &SpawnRequest,
        abi: i32,
        terminal: Option<BorrowedFd>,
    ) -> io::Result<()> {
        let grants = Grants::of(request)?;
        let unchanged = matches!(&self.last_access, Some(last) if last.grants == grants);
        if unchanged && terminal.is_none() {
            return Ok(());
        }
        let rules = match &mut self.file_system {
            FileSystem::PrivateRoot(root) => {
                if !unchanged {
                    root.show(&self.hidden, &grants)?;
                }
                let whole = [root.path.clone()];
                landlock::rules(abi, &whole, &root.working_folder, terminal)
            }
            FileSystem::Host(working_folder) => {
                let readable = View::new(&self.hidden, &grants.all()).readable();
                landlock::rules(abi, &readable, &working_folder.path, terminal)
            }
        };
        let landlock_rules = step("make the Landlock rules", rules)?;
        self.last_access = Some(ReadAccess {
            grants,
            landlock_rules,
        });
        Ok(())
    }

    pub fn spawn(&self, launch: &Launch) -> io::Result<Pid> {
        let mut signals = self.filters_signals().then(filter::OwnSignalsOnly::new);
        vfork(&mut || {
            filter::lead_group()?;
            if let FileSystem::PrivateRoot(root) = &self.file_system {
                root.enter()?;
            }
            self.identity.assume()?;
            launch.cap_processes(self.identity.other_tasks())?;
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            if let Some(access) = &self.last_access {
                landlock::restrict(access.landlock_rules.as_fd())?;
            }
            if let Some(signals) = &mut signals {
                signals.install()?;
            }
            launch.exec()
        })
    }
}

/// Some containers refuse these, and none is vital.
fn tune_process() {
    // SAFETY: this only sets a flag for later programs.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
    // The usual 50 µs would be most of the time that typing a word takes.
    let _ = rustix::thread::set_current_timer_slack(NonZero::new(1000));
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
