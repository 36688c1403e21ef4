//! Watching one program from its start to its end.

use super::children::{ChildExits, ProcessTree};
use super::launch::Launch;
use super::meter::Meter;
use super::stall::StallDetector;
use super::working_folder::WorkingFolder;
use crate::model::{Limits, Usage};
use crate::sandbox::Ending;
use crate::sandbox::backend::Control;
use crate::sandbox::unix::errors::step;
use crate::sandbox::unix::ready::ready;
use crate::sandbox::unix::system::{self, Isolator};
use crate::sandbox::unix::wire::{self, Reply, Request};
use rustix::event::PollFlags;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};
use std::{io, thread};

const SAMPLE_EVERY: Duration = Duration::from_millis(5);
/// The working folder is measured at one sample in so many.
const DISK_SAMPLES: u64 = 4;

pub struct Supervisor<'a> {
    pub socket: &'a UnixStream,
    pub isolator: &'a Isolator,
    pub child_exits: &'a ChildExits,
    pub working_folder: &'a WorkingFolder,
    pub stdin: BorrowedFd<'a>,
    pub limits: Limits,
}

impl Supervisor<'_> {
    /// However this returns, no process of the program is left.
    pub fn run(&self, launch: &Launch) -> io::Result<(Ending, Usage)> {
        let mut meter = Meter::start(self.limits);
        let mut tree = self.spawn(launch)?;
        let cut_short = self.watch(&mut tree, &mut meter)?;
        let last_count = tree.end();
        let (exceeded, usage) = meter.close(&tree, last_count);
        let ending = match cut_short.or(exceeded).or(tree.ending) {
            Some(Ending::Signalled(libc::SIGXFSZ)) => Ending::DiskLimit,
            Some(ending) => ending,
            None => return Err(io::Error::other("the program's exit status was lost")),
        };
        Ok((ending, usage))
    }

    fn spawn(&self, launch: &Launch) -> io::Result<ProcessTree> {
        let mut spawned = self.isolator.spawn(launch);
        // A process that the judge is starting can hold a fresh executable open for a moment.
        for _ in 0..100 {
            match &spawned {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {}
                _ => break,
            }
            thread::sleep(SAMPLE_EVERY);
            spawned = self.isolator.spawn(launch);
        }
        let name = || format!("run {}", launch.request.executable.display());
        spawned
            .map(ProcessTree::new)
            .or_else(|error| step(&name(), Err(error)))
    }

    /// Returns when the main process ends, or with the reason to end it.
    fn watch(&self, tree: &mut ProcessTree, meter: &mut Meter) -> io::Result<Option<Ending>> {
        let mut stall_detector = StallDetector::new(self.stdin, tree.main, self.limits.wall)?;
        let mut sample_due = Instant::now() + SAMPLE_EVERY;
        let mut samples = 0;
        loop {
            let due = stall_detector
                .due()
                .map_or(sample_due, |due| due.min(sample_due));
            let watched = [
                (Some(self.child_exits.pipe()), PollFlags::IN),
                (Some(self.socket.as_fd()), PollFlags::IN),
                (self.isolator.program_requests(), PollFlags::IN),
            ];
            let timeout = due.saturating_duration_since(Instant::now());
            let [child_exited, has_request, program_asked] = ready(watched, Some(timeout))?;
            if program_asked {
                self.isolator.answer_program();
            }
            if child_exited {
                self.child_exits.clear();
            }
            if tree.has_ended() {
                return Ok(None);
            }
            if has_request {
                match wire::receive(self.socket)?.0 {
                    Request::Control(Control::ReportWaiting(query)) => stall_detector.ask(query),
                    Request::Control(Control::PauseClock) => meter.pause(),
                    Request::Control(Control::ResumeClock) => meter.resume(),
                    Request::Control(Control::RenewTime { cpu, wall }) => meter.renew(cpu, wall),
                    Request::Control(Control::Stop) | Request::Spawn(_) => {
                        return Ok(Some(Ending::Stopped));
                    }
                }
            }
            let now = Instant::now();
            if stall_detector.due().is_some_and(|due| due <= now)
                && let Some(query) = self.isolator.as_program(|| stall_detector.check())?
            {
                wire::send(self.socket, &Reply::Waiting(query), &[])?;
            }
            if sample_due <= now {
                samples += 1;
                let sample = || self.sample(tree, meter, samples % DISK_SAMPLES == 0);
                if let Some(ending) = self.isolator.as_program(sample)? {
                    return Ok(Some(ending));
                }
                // A large tree is slow to sample, so it is sampled less often.
                let pause = (now.elapsed() * 20).clamp(SAMPLE_EVERY, SAMPLE_EVERY * 4);
                sample_due = Instant::now() + pause;
            }
        }
    }

    fn sample(
        &self,
        tree: &ProcessTree,
        meter: &mut Meter,
        disk: bool,
    ) -> io::Result<Option<Ending>> {
        let processes = system::processes(tree.main);
        let exceeded = meter.sample(tree, &processes);
        if exceeded.is_some() || !disk {
            return Ok(exceeded);
        }
        // In this order, a file that is unlinked meanwhile is not counted twice.
        let unlinked = system::unlinked_bytes(&processes);
        let mut allowance = self.working_folder.measure()?;
        allowance.take(unlinked);
        Ok(allowance.is_exceeded().then_some(Ending::DiskLimit))
    }
}
