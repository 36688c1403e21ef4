//! Whose processes the programs are. Under root, each worker's get a uid of their own.

use super::{filter, processes};
use crate::disk::RealPath;
use crate::model::Isolation;
use crate::sandbox::unix::errors::step;
use crate::sandbox::unix::wire::SpawnRequest;
use rustix::process::{Gid, Uid, getegid, geteuid, getpid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets};
use std::os::fd::BorrowedFd;
use std::os::unix::fs::{MetadataExt, lchown};
use std::path::Path;
use std::{env, fs, io};

/// Far from the ranges given to people and containers. A worker adds its pid.
const OWN_UIDS: u32 = 1_900_000_000;
/// For a container that has only the first 65,536.
const NOBODY: u32 = 65534;

pub struct Identity {
    /// The uid and gid that root can give to programs.
    spare: Option<u32>,
    /// The one that the next program gets.
    id: Option<u32>,
    /// Lets that uid into a toolchain or a cache in root's home. Landlock decides what it may read.
    reading: CapabilitySet,
    /// No fewer than the tasks outside the sandbox that count against the same process limit.
    other_tasks: u64,
}

impl Identity {
    pub fn choose(level: Isolation) -> io::Result<Self> {
        use CapabilitySet as Can;
        let held = step("read capabilities", thread::capabilities(None))?.effective;
        let isolated = level > Isolation::None;
        let mut needed = Can::SETUID | Can::SETGID | Can::KILL | Can::CHOWN | Can::FOWNER;
        needed.set(Can::SETPCAP, isolated);
        let able = geteuid().is_root() && held.contains(needed);
        let own = OWN_UIDS + getpid().as_raw_pid().unsigned_abs();
        let spare = [own, NOBODY].into_iter().find(|&id| able && is_mapped(id));
        if spare.is_some() {
            // Refused in some user namespaces, where the groups mean nothing outside.
            let _ = thread::set_thread_groups(&[]);
        }
        let reading = [Can::DAC_READ_SEARCH, Can::DAC_OVERRIDE]
            .into_iter()
            .find(|&can| isolated && spare.is_some() && held.contains(can));
        let counted_apart = spare == Some(own) || (level == Isolation::Full && !able);
        Ok(Self {
            spare,
            id: spare,
            reading: reading.unwrap_or(Can::empty()),
            other_tasks: if counted_apart {
                0
            } else {
                2 * processes::threads_on_machine() + 2048
            },
        })
    }

    pub fn pass_on_reading(&self) -> io::Result<()> {
        if self.reading.is_empty() {
            return Ok(());
        }
        let pass_on = || {
            thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)?;
            let mut sets = thread::capabilities(None)?;
            sets.inheritable = self.reading;
            thread::set_capabilities(None, sets)?;
            thread::configure_capability_in_ambient_set(self.reading, true)
        };
        step("let programs read their toolchain", pass_on())
    }

    /// At `none`, where another uid serves only if it can reach all that the job names.
    pub fn choose_for_job(
        &mut self,
        request: &SpawnRequest,
        working_folder: &Path,
    ) -> io::Result<()> {
        let named = [&request.executable]
            .into_iter()
            .chain(&request.program_folder);
        let named = named.chain(&request.toolchain).map(Path::new);
        // A command of the user's own has no folder, and names its script among its arguments.
        let arguments = request.argv.iter().map(Path::new);
        let arguments = arguments.filter(|it| request.program_folder.is_none() && it.is_absolute());
        let mut needs = named.chain(arguments).map(|path| (path, 0o004));
        let closed = self.spare.and_then(|_| {
            let closed = |&(path, rights): &(&Path, u32)| !is_open_to_others(path, rights);
            needs
                .find(closed)
                .or(working_folder.parent().map(|it| (it, 0o001)).filter(closed))
        });
        self.id = self.spare.filter(|_| closed.is_none());
        if self.id.is_none() && env::var_os("JUDGE_REQUIRE_UID").is_some_and(|it| it == "1") {
            let reason = match closed {
                Some((path, _)) => format!("other users cannot reach {}", path.display()),
                None => "the judge is not root".to_owned(),
            };
            return step(
                "run the program under another uid",
                Err(io::Error::other(reason)),
            );
        }
        self.chown_for_program(working_folder)
    }

    pub fn owner(&self) -> Option<u32> {
        self.id
    }

    pub fn chown_for_program(&self, path: &Path) -> io::Result<()> {
        if self.spare.is_none() {
            return Ok(());
        }
        let id = self.id.or(Some(0));
        step("hand over the working folder", lchown(path, id, id))
    }

    pub fn chown_stream_for_program(&self, stream: BorrowedFd) -> io::Result<()> {
        let handed = self.id.map_or(Ok(()), |id| filter::fchown(stream, id));
        step("hand over a stream", handed)
    }

    /// Whether no process outside this worker has the programs' uid.
    pub fn is_alone(&self) -> bool {
        self.id.is_some_and(|id| id != NOBODY)
    }

    pub fn other_tasks(&self) -> u64 {
        self.other_tasks
    }

    /// Makes files as the program, and reads its `/proc` where root may not trace, as in Docker.
    pub fn as_program<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(id) = self.id else { return work() };
        // SAFETY: these change only the identity by which this thread reaches files.
        let act_as = |uid, gid| unsafe {
            libc::setfsgid(gid);
            libc::setfsuid(uid);
        };
        act_as(id, id);
        let result = work();
        act_as(geteuid().as_raw(), getegid().as_raw());
        result
    }

    /// In the child, before it executes the program.
    pub fn assume(&self) -> io::Result<()> {
        if let Some(id) = self.id {
            let (uid, gid) = (Uid::from_raw(id), Gid::from_raw(id));
            thread::set_thread_res_gid(gid, gid, gid)?;
            thread::set_thread_res_uid(uid, uid, uid)?;
        }
        let only_reading = CapabilitySets {
            effective: self.reading,
            permitted: self.reading,
            inheritable: self.reading,
        };
        Ok(thread::set_capabilities(None, only_reading)?)
    }
}

fn is_mapped(id: u32) -> bool {
    let covers = |line: &str| {
        let numbers: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
        matches!(numbers[..], [first, _, count] if (first..first + count).contains(&id.into()))
    };
    // A kernel without user namespaces has no maps, and every id.
    ["/proc/self/uid_map", "/proc/self/gid_map"]
        .iter()
        .all(|map| fs::read_to_string(map).map_or(true, |map| map.lines().any(covers)))
}

/// A path that does not exist is closed to nobody.
fn is_open_to_others(path: &Path, rights: u32) -> bool {
    let allows = |path: &Path, rights| fs::metadata(path).is_ok_and(|it| it.mode() & rights != 0);
    let Ok(real) = path.real_path() else {
        return true;
    };
    let mut folders = path.ancestors().skip(1).chain(real.ancestors().skip(1));
    allows(path, rights) && folders.all(|folder| allows(folder, 0o001))
}
