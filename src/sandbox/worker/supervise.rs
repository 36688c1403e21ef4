//! Watching one program from its start to its end.

use super::Launch;
use super::children::{Children, Family};
use super::meter::Meter;
use super::scratch::Scratch;
use super::waiting::Vigil;
use crate::model::{Limits, Usage};
use crate::sandbox::ready::ready;
use crate::sandbox::system::{self, Jail};
use crate::sandbox::wire::{self, Reply, Request};
use crate::sandbox::{Ending, step};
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
    pub jail: &'a Jail,
    pub children: &'a Children,
    pub scratch: &'a Scratch,
    pub stdin: BorrowedFd<'a>,
    pub limits: Limits,
}

impl Supervisor<'_> {
    /// However this returns, no process of the program is left.
    pub fn run(&self, launch: &Launch) -> io::Result<(Ending, Usage)> {
        let mut meter = Meter::start(self.limits);
        let mut family = self.spawn(launch)?;
        let cut_short = self.watch(&mut family, &mut meter)?;
        let last = family.end();
        let (passed, usage) = meter.close(&family, last);
        let ending = match cut_short.or(passed).or(family.ending) {
            Some(Ending::Signalled(libc::SIGXFSZ)) => Ending::DiskLimit,
            Some(ending) => ending,
            None => return Err(io::Error::other("the program's exit status was lost")),
        };
        Ok((ending, usage))
    }

    fn spawn(&self, launch: &Launch) -> io::Result<Family> {
        let mut spawned = self.jail.spawn(launch);
        // A process that the judge is starting can hold a fresh executable open for a moment.
        for _ in 0..100 {
            match &spawned {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {}
                _ => break,
            }
            thread::sleep(SAMPLE_EVERY);
            spawned = self.jail.spawn(launch);
        }
        let name = || format!("run {}", launch.order.executable.display());
        spawned
            .map(Family::new)
            .or_else(|error| step(&name(), Err(error)))
    }

    /// Returns when the main process ends, or with the reason to end it.
    fn watch(&self, family: &mut Family, meter: &mut Meter) -> io::Result<Option<Ending>> {
        let mut vigil = Vigil::new(self.stdin, family.main, self.limits.wall)?;
        let mut sample_due = Instant::now() + SAMPLE_EVERY;
        let mut samples = 0;
        loop {
            let due = vigil.due().map_or(sample_due, |due| due.min(sample_due));
            let watched = [
                (Some(self.children.bell()), PollFlags::IN),
                (Some(self.socket.as_fd()), PollFlags::IN),
                (self.jail.program_requests(), PollFlags::IN),
            ];
            let patience = due.saturating_duration_since(Instant::now());
            let [rung, told, asked] = ready(watched, Some(patience))?;
            if asked {
                self.jail.answer_program();
            }
            if rung {
                self.children.hush();
            }
            if family.has_ended() {
                return Ok(None);
            }
            if told {
                match wire::receive(self.socket)?.0 {
                    Request::Ask(question) => vigil.ask(question),
                    Request::PauseClock => meter.pause(),
                    Request::ResumeClock => meter.resume(),
                    Request::Stop | Request::Start(_) => return Ok(Some(Ending::Stopped)),
                }
            }
            let now = Instant::now();
            if vigil.due().is_some_and(|due| due <= now)
                && let Some(question) = self.jail.as_program(|| vigil.look())?
            {
                wire::send(self.socket, &Reply::Waiting(question), &[])?;
            }
            if sample_due <= now {
                samples += 1;
                let sample = || self.sample(family, meter, samples % DISK_SAMPLES == 0);
                if let Some(ending) = self.jail.as_program(sample)? {
                    return Ok(Some(ending));
                }
                // A large tree is slow to sample, so it is sampled less often.
                let pause = (now.elapsed() * 20).clamp(SAMPLE_EVERY, SAMPLE_EVERY * 4);
                sample_due = Instant::now() + pause;
            }
        }
    }

    fn sample(&self, family: &Family, meter: &mut Meter, disk: bool) -> io::Result<Option<Ending>> {
        let tree = system::processes(family.main);
        let passed = meter.sample(family, &tree);
        if passed.is_some() || !disk {
            return Ok(passed);
        }
        // In this order, a file that is unlinked meanwhile is not counted twice.
        let unlinked = system::unlinked_bytes(&tree);
        let mut room = self.scratch.measure()?;
        room.take(unlinked);
        Ok(room.is_exceeded().then_some(Ending::DiskLimit))
    }
}
