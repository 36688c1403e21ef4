//! A program that has been started: feeding it, hearing it, and seeing it end.

use super::link::Link;
use super::ready::ready;
use super::streams::Streams;
use super::wire::{self, Question, Reply, Request};
use super::{Ending, Job, Outcome, Sandbox, SandboxError, step};
use crate::model::{Files, Usage};
use rustix::event::PollFlags;
use std::os::fd::AsFd;
use std::time::Duration;
use std::{io, mem};

/// How long a dialogue must be silent before the worker is asked whether it has stalled.
const SILENCE: Duration = Duration::from_millis(10);

/// When `Running::next` reports that the program waits for input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Watch {
    /// Never.
    Output,
    /// As soon as it blocks reading stdin, with nothing queued.
    Eager,
    /// Once it has been reading for some 40 ms, with all its threads idle.
    Stall,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// `stdout()` or `stderr()` grew.
    Output,
    /// All that was printed before the read has been reported. Never comes after `end_input`.
    Waiting,
    /// All output has been reported.
    Ended,
}

/// Dropping it kills the program.
pub struct Running<'a> {
    sandbox: &'a Sandbox,
    /// Goes back to the sandbox as soon as the program has ended.
    link: Option<Link>,
    streams: Streams,
    /// How many bytes of output the caller has been told of.
    reported: usize,
    serial: u64,
    asked: Option<Question>,
    answered: Option<Question>,
    stopping: bool,
    end: Option<(Ending, Usage)>,
    files: Files,
    irregular: Vec<String>,
}

impl<'a> Running<'a> {
    pub(super) fn start(sandbox: &'a Sandbox, mut link: Link, job: &Job) -> io::Result<Self> {
        let streams = Streams::open(job.channel, job.limits.output);
        let streams = step("open the program's input and output", streams)?;
        link.order(job, &streams.program_ends())?;
        Ok(Self {
            sandbox,
            link: Some(link),
            streams,
            reported: 0,
            serial: 0,
            asked: None,
            answered: None,
            stopping: false,
            end: None,
            files: Files::new(),
            irregular: Vec::new(),
        })
    }

    /// Queues input, and never blocks. A terminal hands it over even without a newline.
    pub fn send(&mut self, bytes: &[u8]) {
        self.serial += 1;
        self.streams.input.push(bytes);
        // An error comes back at the next flush, which can report it.
        let _ = self.streams.input.flush();
    }

    /// Ends the input after what is queued.
    pub fn end_input(&mut self) {
        self.streams.input.end();
        self.send(&[]);
    }

    pub fn stdout(&self) -> &[u8] {
        &self.streams.stdout.bytes
    }

    pub fn stderr(&self) -> &[u8] {
        &self.streams.stderr.bytes
    }

    /// Moves input and output until something happens.
    pub fn next(&mut self, watch: Watch) -> Result<Event, SandboxError> {
        loop {
            let printed = self.stdout().len() + self.stderr().len();
            if mem::replace(&mut self.reported, printed) < printed {
                // Output shows that the program was not idle after all.
                self.serial += u64::from(watch == Watch::Stall);
                return Ok(Event::Output);
            }
            if self.end.is_some() {
                return Ok(Event::Ended);
            }
            let question = Question {
                serial: self.serial,
                eager: watch == Watch::Eager,
            };
            let may_wait = watch != Watch::Output && self.streams.input.is_dry() && !self.stopping;
            if may_wait && self.answered == Some(question) {
                self.serial += 1;
                return Ok(Event::Waiting);
            }
            if !may_wait || self.asked == Some(question) {
                self.pump(None)?;
            } else if question.eager || !self.pump(Some(SILENCE))? {
                self.tell(&Request::Ask(question))?;
                self.asked = Some(question);
            }
        }
    }

    /// Does `work`, whose time does not count against the program's wall limit.
    pub fn off_the_clock<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, SandboxError> {
        self.tell(&Request::PauseClock)?;
        let value = work(self);
        self.tell(&Request::ResumeClock)?;
        Ok(value)
    }

    /// Ends the input, and waits for the program to end.
    pub fn finish(mut self) -> Result<Outcome, SandboxError> {
        self.end_input();
        Ok(self.outcome()?)
    }

    /// Kills the program: it ends as `Stopped`, unless it had ended already.
    pub fn stop(mut self) -> Result<Outcome, SandboxError> {
        self.kill()?;
        Ok(self.outcome()?)
    }

    fn outcome(&mut self) -> io::Result<Outcome> {
        let (ending, usage) = self.wait()?;
        let Streams { stdout, stderr, .. } = &mut self.streams;
        Ok(Outcome {
            ending: match (stdout.overflowed, stderr.overflowed) {
                (true, _) => Ending::StdoutLimit,
                (_, true) => Ending::StderrLimit,
                _ => ending,
            },
            usage,
            stdout: mem::take(&mut stdout.bytes),
            stderr: mem::take(&mut stderr.bytes),
            files: mem::take(&mut self.files),
            irregular: mem::take(&mut self.irregular),
        })
    }

    fn wait(&mut self) -> io::Result<(Ending, Usage)> {
        loop {
            match self.end {
                Some(end) => return Ok(end),
                None => self.pump(None)?,
            };
        }
    }

    fn kill(&mut self) -> io::Result<()> {
        match mem::replace(&mut self.stopping, true) {
            true => Ok(()),
            false => self.tell(&Request::Stop),
        }
    }

    fn tell(&self, request: &Request) -> io::Result<()> {
        self.link.as_ref().map_or(Ok(()), |link| link.tell(request))
    }

    /// Waits once for any stream or the worker, and tells whether one was ready in time.
    fn pump(&mut self, patience: Option<Duration>) -> io::Result<bool> {
        let Some(link) = &self.link else {
            return Err(io::Error::other("its worker was lost"));
        };
        let streams = &mut self.streams;
        let watched = [
            (streams.input.pending(), PollFlags::OUT),
            (streams.stdout.pending(), PollFlags::IN),
            (streams.stderr.pending(), PollFlags::IN),
            (Some(link.socket.as_fd()), PollFlags::IN),
        ];
        let woken @ [input, stdout, stderr, reply] = ready(watched, patience)?;
        if input {
            streams.input.flush()?;
        }
        if stdout {
            streams.stdout.read()?;
        }
        if stderr {
            streams.stderr.read()?;
        }
        if reply {
            self.hear_worker()?;
        }
        if self.streams.stdout.overflowed || self.streams.stderr.overflowed {
            self.kill()?;
        }
        Ok(woken.contains(&true))
    }

    /// After an error the link is dropped, and its worker with it.
    fn hear_worker(&mut self) -> io::Result<()> {
        let Some(link) = self.link.take() else {
            return Ok(());
        };
        match link.receive()? {
            Reply::Waiting(question) => self.answered = Some(question),
            Reply::File(name, size) => {
                let bytes = self.files.entry(name).or_default();
                bytes.reserve_exact(size as usize);
                wire::copy_exactly(&link.socket, bytes, size)?;
            }
            Reply::Irregular(name) => self.irregular.push(name),
            Reply::Ended(ending, usage) => self.end = Some((ending, usage)),
            Reply::Ready(_) | Reply::Failed(_) => {}
        }
        match self.end {
            Some(_) => self.sandbox.idle().push(link),
            None => self.link = Some(link),
        }
        self.streams.stdout.drain()?;
        self.streams.stderr.drain()
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        // Seeing the end keeps the worker for the next job. Failing that, dropping the link kills.
        let _ = self.kill().and_then(|()| self.wait());
    }
}
