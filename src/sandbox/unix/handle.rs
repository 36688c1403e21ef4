//! The judge's side of its workers: starting them, talking to them, and keeping them for reuse.

use super::errors::step;
use super::ready::ready;
use super::system;
use super::wire::{self, FileHeader, Reply, Request, Setup, SpawnRequest, WORKER_NAME};
use crate::sandbox::backend::Control;
use crate::sandbox::{Caveat, Job};
use rustix::event::PollFlags;
use std::io::{self, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub struct WorkerPool {
    pub setup: Setup,
    pub caveats: Vec<Caveat>,
    idle: Mutex<Vec<WorkerHandle>>,
}

impl WorkerPool {
    /// Starts the first worker, which shows whether the setup works here.
    pub fn open(setup: Setup) -> io::Result<Self> {
        let first = WorkerHandle::start(&setup)?;
        Ok(Self {
            setup,
            caveats: first.caveats.clone(),
            idle: Mutex::new(vec![first]),
        })
    }

    pub fn take(&self, job: &Job) -> io::Result<WorkerHandle> {
        let idle = self.take_idle(job).filter(WorkerHandle::is_alive);
        idle.map_or_else(|| WorkerHandle::start(&self.setup), Ok)
    }

    pub fn put_back(&self, worker: WorkerHandle) {
        self.idle().push(worker);
    }

    /// Prefers a worker that last ran the same program, since its view of the files is ready.
    fn take_idle(&self, job: &Job) -> Option<WorkerHandle> {
        let mut idle = self.idle();
        let same = |worker: &WorkerHandle| worker.last_program.as_deref() == job.program_folder;
        match idle.iter().rposition(same) {
            Some(place) => Some(idle.remove(place)),
            None => idle.pop(),
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<WorkerHandle>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for WorkerPool {
    fn drop(&mut self) {
        // All are told before any is waited for, so that they clean up side by side.
        self.idle().iter().for_each(WorkerHandle::ask_to_exit);
    }
}

pub struct WorkerHandle {
    pub socket: UnixStream,
    last_program: Option<PathBuf>,
    caveats: Vec<Caveat>,
    process: Child,
}

impl WorkerHandle {
    fn start(setup: &Setup) -> io::Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        let spawned = Command::new(system::own_executable()?)
            .arg0(WORKER_NAME)
            .stdin(OwnedFd::from(far_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let mut worker = Self {
            socket,
            last_program: None,
            caveats: Vec::new(),
            process: step("start a worker", spawned)?,
        };
        wire::send(&worker.socket, setup, &[])?;
        if let Reply::Ready { caveats } = worker.receive()? {
            worker.caveats = caveats;
        }
        Ok(worker)
    }

    /// An idle worker says nothing, unless it has been killed.
    fn is_alive(&self) -> bool {
        let watched = [(Some(self.socket.as_fd()), PollFlags::IN)];
        matches!(ready(watched, Some(Duration::ZERO)), Ok([false]))
    }

    pub fn spawn(&mut self, job: &Job, streams: &[BorrowedFd]) -> io::Result<()> {
        let absolute = |path: &Path| path::absolute(path).map(PathBuf::into_os_string);
        let header = |(name, bytes): (&String, &Vec<u8>)| FileHeader {
            name: name.clone(),
            size: bytes.len() as u64,
        };
        let request = SpawnRequest {
            executable: job.executable.clone().into(),
            argv: job.argv.clone(),
            env: job.env.clone(),
            program_folder: job.program_folder.map(absolute).transpose()?,
            toolchain: job.toolchain.iter().flat_map(|p| absolute(p)).collect(),
            files: job.files.iter().map(header).collect(),
            collect: job.collect.clone(),
            limits: job.limits,
            channel: job.channel,
        };
        self.last_program = job.program_folder.map(Path::to_owned);
        wire::send(&self.socket, &Request::Spawn(Box::new(request)), streams)
            .and_then(|()| (job.files.values()).try_for_each(|bytes| self.socket.write_all(bytes)))
            .map_err(|error| self.reported_cause(error))
    }

    pub fn control(&self, control: Control) -> io::Result<()> {
        wire::send(&self.socket, &Request::Control(control), &[])
            .map_err(|error| self.reported_cause(error))
    }

    pub fn receive(&self) -> io::Result<Reply> {
        match wire::receive(&self.socket) {
            Ok((Reply::Failed(reason), _)) => Err(io::Error::other(reason)),
            Ok((reply, _)) => Ok(reply),
            Err(error) => Err(io::Error::other(format!("its worker was lost ({error})"))),
        }
    }

    /// A worker that has stopped listening has usually said why.
    fn reported_cause(&self, error: io::Error) -> io::Error {
        self.ask_to_exit();
        self.receive().err().unwrap_or(error)
    }

    /// At the end of its input a worker kills its program, cleans up and exits.
    fn ask_to_exit(&self) {
        let _ = self.socket.shutdown(Shutdown::Write);
    }
}

impl Drop for WorkerHandle {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
