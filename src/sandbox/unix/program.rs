//! The judge's side of a program that a worker runs: its streams, and the worker's replies.

use super::errors::step;
use super::handle::{WorkerHandle, WorkerPool};
use super::ready::ready;
use super::streams::{Streams, read_once};
use super::wire::{self, FileHeader, Reply};
use crate::sandbox::Job;
use crate::sandbox::backend::{Control, Observed, Started};
use rustix::event::PollFlags;
use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Duration;

pub struct Program {
    pool: Arc<WorkerPool>,
    /// Goes back to the pool as soon as the program has ended.
    worker: Option<WorkerHandle>,
    streams: Streams,
}

impl Program {
    pub fn start(pool: &Arc<WorkerPool>, job: &Job) -> io::Result<Self> {
        let mut worker = pool.take(job)?;
        let streams = step(
            "open the program's input and output",
            Streams::open(job.channel),
        )?;
        worker.spawn(job, &streams.program_ends())?;
        let worker = Some(worker);
        Ok(Self {
            pool: Arc::clone(pool),
            worker,
            streams,
        })
    }

    /// After an error the handle is dropped, which ends its worker.
    fn receive_reply(&mut self, seen: &mut Observed) -> io::Result<()> {
        let Some(worker) = self.worker.take() else {
            return Ok(());
        };
        match worker.receive()? {
            Reply::Waiting(query) => seen.waiting = Some(query),
            Reply::File(FileHeader { name, size }) => {
                let bytes = seen.files.entry(name).or_default();
                bytes.reserve_exact(size as usize);
                wire::copy_exactly(&worker.socket, bytes, size)?;
            }
            Reply::Irregular(name) => seen.irregular.push(name),
            Reply::Ended(ending, usage) => seen.end = Some((ending, usage)),
            Reply::Ready { .. } | Reply::Failed(_) => {}
        }
        match seen.end {
            Some(_) => self.pool.put_back(worker),
            None => self.worker = Some(worker),
        }
        while read_once(&self.streams.stdout, &mut seen.stdout)? {}
        while read_once(&self.streams.stderr, &mut seen.stderr)? {}
        Ok(())
    }
}

impl Started for Program {
    fn send(&mut self, bytes: &[u8]) {
        self.streams.input.push(bytes);
        // An error comes back at the next flush, which can report it.
        let _ = self.streams.input.flush();
    }

    fn end_input(&mut self) {
        self.streams.input.end();
        self.send(&[]);
    }

    fn has_unread_input(&self) -> io::Result<bool> {
        self.streams.has_unread_input()
    }

    fn expects_more_input(&self) -> bool {
        self.streams.input.expects_more()
    }

    fn control(&mut self, control: Control) -> io::Result<()> {
        (self.worker.as_ref()).map_or(Ok(()), |worker| worker.control(control))
    }

    fn wait(&mut self, timeout: Option<Duration>, seen: &mut Observed) -> io::Result<bool> {
        let Some(worker) = &self.worker else {
            return Err(io::Error::other("its worker was lost"));
        };
        let Streams {
            input,
            stdout,
            stderr,
            ..
        } = &mut self.streams;
        let (stdout, stderr) = (&*stdout, &*stderr);
        let watched = [
            (input.pending(), PollFlags::OUT),
            (
                (!seen.stdout.overflowed).then(|| stdout.as_fd()),
                PollFlags::IN,
            ),
            (
                (!seen.stderr.overflowed).then(|| stderr.as_fd()),
                PollFlags::IN,
            ),
            (Some(worker.socket.as_fd()), PollFlags::IN),
        ];
        let woken @ [can_write, has_stdout, has_stderr, has_reply] = ready(watched, timeout)?;
        if can_write {
            input.flush()?;
        }
        if has_stdout {
            read_once(stdout, &mut seen.stdout)?;
        }
        if has_stderr {
            read_once(stderr, &mut seen.stderr)?;
        }
        if has_reply {
            self.receive_reply(seen)?;
        }
        Ok(woken.contains(&true))
    }
}
