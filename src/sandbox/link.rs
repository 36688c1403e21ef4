//! The judge's hold on one worker.

use super::ready::ready;
use super::wire::{self, Order, Reply, Request, Setup};
use super::{Job, step, system, worker};
use rustix::event::PollFlags;
use std::io::{self, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

pub struct Link {
    pub socket: UnixStream,
    pub last_program: Option<PathBuf>,
    pub caveats: Vec<String>,
    process: Child,
}

impl Link {
    pub fn start(setup: &Setup) -> io::Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        let spawned = Command::new(system::own_executable()?)
            .arg0(worker::NAME)
            .stdin(OwnedFd::from(far_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let mut link = Self {
            socket,
            last_program: None,
            caveats: Vec::new(),
            process: step("start a worker", spawned)?,
        };
        wire::send(&link.socket, setup, &[])?;
        if let Reply::Ready(caveats) = link.receive()? {
            link.caveats = caveats;
        }
        Ok(link)
    }

    /// An idle worker says nothing, unless it has been killed.
    pub fn is_listening(&self) -> bool {
        let watched = [(Some(self.socket.as_fd()), PollFlags::IN)];
        matches!(ready(watched, Some(Duration::ZERO)), Ok([false]))
    }

    pub fn order(&mut self, job: &Job, streams: &[BorrowedFd]) -> io::Result<()> {
        let absolute = |path: &Path| path::absolute(path).map(PathBuf::into_os_string);
        let sized = |(name, bytes): (&String, &Vec<u8>)| (name.clone(), bytes.len() as u64);
        let order = Order {
            executable: job.executable.clone().into(),
            argv: job.argv.clone(),
            env: job.env.clone(),
            program_folder: job.program_folder.map(absolute).transpose()?,
            toolchain: job.toolchain.iter().flat_map(|p| absolute(p)).collect(),
            files: job.files.iter().map(sized).collect(),
            collect: job.collect.clone(),
            limits: job.limits,
            channel: job.channel,
        };
        self.last_program = job.program_folder.map(Path::to_owned);
        wire::send(&self.socket, &Request::Start(Box::new(order)), streams)
            .and_then(|()| (job.files.values()).try_for_each(|bytes| self.socket.write_all(bytes)))
            .map_err(|error| self.last_words(error))
    }

    pub fn tell(&self, request: &Request) -> io::Result<()> {
        wire::send(&self.socket, request, &[]).map_err(|error| self.last_words(error))
    }

    pub fn receive(&self) -> io::Result<Reply> {
        match wire::receive(&self.socket) {
            Ok((Reply::Failed(reason), _)) => Err(io::Error::other(reason)),
            Ok((reply, _)) => Ok(reply),
            Err(error) => Err(io::Error::other(format!("its worker was lost ({error})"))),
        }
    }

    /// A worker that has stopped listening has usually said why.
    fn last_words(&self, error: io::Error) -> io::Error {
        self.dismiss();
        self.receive().err().unwrap_or(error)
    }

    /// At the end of its input a worker kills its program, cleans up and exits.
    pub fn dismiss(&self) {
        let _ = self.socket.shutdown(Shutdown::Write);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
