//! A program that has been started: its input, its output and its end.

use super::backend::{Control, Observed, Started, WaitQuery};
use super::{Ending, Outcome, SandboxError};
use crate::model::{Limits, Usage};
use std::time::Duration;
use std::{io, mem};

/// How long a dialogue must be silent before the back-end is asked whether it has stalled.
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
pub struct Running {
    program: Box<dyn Started>,
    seen: Observed,
    /// How many bytes of output the caller has been told of.
    reported: usize,
    serial: u64,
    asked: Option<WaitQuery>,
    stopping: bool,
}

impl Running {
    pub(super) fn new(program: Box<dyn Started>, output_limit: u64) -> Self {
        let mut seen = Observed::default();
        let limit = usize::try_from(output_limit).unwrap_or(usize::MAX);
        (seen.stdout.limit, seen.stderr.limit) = (limit, limit);
        Self {
            program,
            seen,
            reported: 0,
            serial: 0,
            asked: None,
            stopping: false,
        }
    }

    /// Queues input, and never blocks. A terminal hands it over even without a newline.
    pub fn send(&mut self, bytes: &[u8]) {
        self.serial += 1;
        self.program.send(bytes);
    }

    /// Ends the input after what is queued.
    pub fn end_input(&mut self) {
        self.serial += 1;
        self.program.end_input();
    }

    pub fn stdout(&self) -> &[u8] {
        &self.seen.stdout.bytes
    }

    /// Makes room under the limit, for a program that answers many requests.
    pub fn forget_stdout(&mut self) {
        self.reported = self.reported.saturating_sub(self.stdout().len());
        self.seen.stdout.bytes.clear();
    }

    pub fn stderr(&self) -> &[u8] {
        &self.seen.stderr.bytes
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
            if self.seen.end.is_some() {
                return Ok(Event::Ended);
            }
            let query = WaitQuery {
                serial: self.serial,
                eager: watch == Watch::Eager,
            };
            let may_wait =
                watch != Watch::Output && self.program.expects_more_input() && !self.stopping;
            if may_wait && self.seen.waiting == Some(query) {
                self.serial += 1;
                return Ok(Event::Waiting);
            }
            if !may_wait || self.asked == Some(query) {
                self.wait_once(None)?;
            } else if query.eager || !self.wait_once(Some(SILENCE))? {
                self.program.control(Control::ReportWaiting(query))?;
                self.asked = Some(query);
            }
        }
    }

    /// Lets the program run for as long as it leaves input unread, and so cannot be waiting for more.
    /// Gives its ending, if it never reads on.
    pub fn run_until_it_reads(&mut self) -> Result<Option<Ending>, SandboxError> {
        while self.seen.end.is_none() {
            if !self.program.has_unread_input()? {
                return Ok(None);
            }
            self.wait_once(Some(SILENCE))?;
        }
        let has_overflowed = self.seen.stdout.overflowed.then_some(Ending::StdoutLimit);
        let ending = has_overflowed.or(self.seen.end.map(|(ending, _)| ending));
        let is_unread = self.program.has_unread_input()?;
        Ok(ending.filter(|_| is_unread))
    }

    /// Does `work`, whose time does not count against the program's wall limit.
    pub fn with_clock_paused<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, SandboxError> {
        self.program.control(Control::PauseClock)?;
        let value = work(self);
        self.program.control(Control::ResumeClock)?;
        Ok(value)
    }

    /// From now on the program has the CPU and wall time of these limits, whatever it has used.
    pub fn renew_time(&mut self, limits: &Limits) -> Result<(), SandboxError> {
        let Limits { cpu, wall, .. } = *limits;
        Ok(self.program.control(Control::RenewTime { cpu, wall })?)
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
        let (ending, usage) = self.wait_for_end()?;
        let Observed {
            stdout,
            stderr,
            files,
            irregular,
            ..
        } = &mut self.seen;
        Ok(Outcome {
            ending: match (stdout.overflowed, stderr.overflowed) {
                (true, _) => Ending::StdoutLimit,
                (_, true) => Ending::StderrLimit,
                _ => ending,
            },
            usage,
            stdout: mem::take(&mut stdout.bytes),
            stderr: mem::take(&mut stderr.bytes),
            files: mem::take(files),
            irregular: mem::take(irregular),
        })
    }

    fn wait_for_end(&mut self) -> io::Result<(Ending, Usage)> {
        loop {
            match self.seen.end {
                Some(end) => return Ok(end),
                None => self.wait_once(None)?,
            };
        }
    }

    fn kill(&mut self) -> io::Result<()> {
        match mem::replace(&mut self.stopping, true) {
            true => Ok(()),
            false => self.program.control(Control::Stop),
        }
    }

    fn wait_once(&mut self, timeout: Option<Duration>) -> io::Result<bool> {
        let in_time = self.program.wait(timeout, &mut self.seen)?;
        if self.seen.stdout.overflowed || self.seen.stderr.overflowed {
            self.kill()?;
        }
        Ok(in_time)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // An orderly end lets the back-end reuse what it set up for this program.
        let _ = self.kill().and_then(|()| self.wait_for_end());
    }
}
