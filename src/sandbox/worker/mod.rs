//! The worker process: it enters its isolation once, then runs one program after another.
//!
//! It has a single thread, and stays small, because a child inherits its peak resident size.

mod children;
mod launch;
mod meter;
mod scratch;
mod supervise;
mod waiting;

pub(super) use launch::Launch;
pub(super) use meter::Process;
#[cfg(target_os = "linux")]
pub(super) use scratch::MOST_ENTRIES;
pub(super) use scratch::TemporaryScratch;
pub(super) use waiting::{Activity, Reading};

use super::system::Jail;
use super::wire::{self, Order, Reply, Request, Setup};
use super::{Ending, step};
use children::Children;
use scratch::Scratch;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::{env, io};
use supervise::Supervisor;

/// The `argv[0]` that makes this binary a worker.
pub(super) const NAME: &str = "judge-sandbox-worker";

/// Never returns if this process was started as a worker.
pub fn serve_if_worker() {
    if env::args_os().next().is_none_or(|name| name != NAME) {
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
    let mut jail = Jail::enter(&setup)?;
    let children = Children::watch()?;
    wire::send(socket, &Reply::Ready(jail.caveats()), &[])?;
    loop {
        // Any other request was meant for a program that has ended meanwhile.
        if let (Request::Start(order), streams) = wire::receive(socket)? {
            let streams = <[OwnedFd; 3]>::try_from(streams)
                .map_err(|_| io::Error::other("too many files are open"))?;
            run(socket, &mut jail, &children, &order, &streams)?;
        }
    }
}

fn run(
    socket: &UnixStream,
    jail: &mut Jail,
    children: &Children,
    order: &Order,
    streams: &[OwnedFd; 3],
) -> io::Result<()> {
    jail.prepare(order, streams)?;
    let scratch = Scratch::open(jail.scratch(), order)?;
    if !order.files.is_empty() {
        let laid = jail.as_program(|| scratch.lay(&order.files, socket));
        step("lay out the program's files", laid)?;
    }
    let launch = Launch::new(order, streams, jail.working_folder())?;
    let supervisor = Supervisor {
        socket,
        jail,
        children,
        scratch: &scratch,
        stdin: streams[0].as_fd(),
        limits: order.limits,
    };
    let (mut ending, usage) = supervisor.run(&launch)?;
    let room = scratch.measure()?;
    if room.is_exceeded() && matches!(ending, Ending::Exited(_) | Ending::Signalled(_)) {
        ending = Ending::DiskLimit;
    }
    if ending != Ending::DiskLimit {
        jail.check_room()?;
    }
    if room.is_used() && !room.is_exceeded() {
        let collected = scratch.collect(&order.collect, socket);
        step("collect the program's files", collected)?;
    }
    step("empty the working folder", scratch.reset(&room))?;
    wire::send(socket, &Reply::Ended(ending, usage), &[])
}
