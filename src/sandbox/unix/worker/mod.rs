//! The worker process: it enters its isolation once, then runs one program after another.
//!
//! It has a single thread, and stays small, because a child inherits its peak resident size.

mod children;
pub mod launch;
mod meter;
mod stall;
mod supervise;
pub mod working_folder;

use super::errors::step;
use super::system::Isolator;
use super::wire::{self, Reply, Request, Setup, SpawnRequest, WORKER_NAME};
use crate::sandbox::Ending;
use children::ChildExits;
use launch::Launch;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::{env, io};
use supervise::Supervisor;
use working_folder::WorkingFolder;

/// Never returns if this process was started as a worker.
pub fn serve_if_worker() {
    if env::args_os().next().is_none_or(|name| name != WORKER_NAME) {
        return;
    }
    if let Ok(socket) = io::stdin().as_fd().try_clone_to_owned() {
        let socket = UnixStream::from(socket);
        // Serving ends only by an error. If that is the judge's leaving, nobody is left to tell.
        if let Err(error) = serve(&socket) {
            let _ = wire::send(&socket, &Reply::Failed(error.to_string()), &[]);
        }
    }
    // SAFETY: everything that needs cleaning up has been dropped.
    unsafe { libc::_exit(0) }
}

fn serve(socket: &UnixStream) -> io::Result<()> {
    launch::fix_inheritance()?;
    let (setup, _): (Setup, _) = wire::receive(socket)?;
    let mut isolator = Isolator::enter(&setup)?;
    let child_exits = ChildExits::watch()?;
    wire::send(
        socket,
        &Reply::Ready {
            caveats: isolator.caveats(),
        },
        &[],
    )?;
    loop {
        // Any other request was meant for a program that has ended meanwhile.
        if let (Request::Spawn(request), streams) = wire::receive(socket)? {
            let streams = <[OwnedFd; 3]>::try_from(streams)
                .map_err(|_| io::Error::other("too many files are open"))?;
            run(socket, &mut isolator, &child_exits, &request, &streams)?;
        }
    }
}

fn run(
    socket: &UnixStream,
    isolator: &mut Isolator,
    child_exits: &ChildExits,
    request: &SpawnRequest,
    streams: &[OwnedFd; 3],
) -> io::Result<()> {
    isolator.prepare(request, streams)?;
    let working_folder = WorkingFolder::open(isolator.folder_for_worker(), request)?;
    if !request.files.is_empty() {
        let written = isolator.as_program(|| working_folder.write_files(&request.files, socket));
        step("lay out the program's files", written)?;
    }
    let launch = Launch::new(request, streams, isolator.folder_for_program())?;
    let supervisor = Supervisor {
        socket,
        isolator,
        child_exits,
        working_folder: &working_folder,
        stdin: streams[0].as_fd(),
        limits: request.limits,
    };
    let (mut ending, usage) = supervisor.run(&launch)?;
    let allowance = working_folder.measure()?;
    if allowance.is_exceeded() && matches!(ending, Ending::Exited(_) | Ending::Signalled(_)) {
        ending = Ending::DiskLimit;
    }
    if ending != Ending::DiskLimit {
        isolator.check_free_space()?;
    }
    if allowance.is_used() && !allowance.is_exceeded() {
        let collected = working_folder.collect(&request.collect, socket);
        step("collect the program's files", collected)?;
    }
    step("empty the working folder", working_folder.reset(&allowance))?;
    wire::send(socket, &Reply::Ended(ending, usage), &[])
}
