//! A running program. Anonymous pipes cannot be waited on, so the judge's own thread looks at it in turns.

use super::input::Input;
use super::job_object::JobObject;
use super::meter::Meter;
use super::output::Output;
use super::pipe::Pipe;
use super::stall::StallDetector;
use super::working_folder::WorkingFolder;
use super::{exit_code, launch};
use crate::sandbox::backend::{Control, Observed, Started};
use crate::sandbox::{Collect, Ending, Job};
use std::process::Child;
use std::time::{Duration, Instant};
use std::{io, thread};

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// The working folder is measured at one sample in so many.
const DISK_SAMPLES: u64 = 5;
/// In a dialogue the answer usually comes sooner than the shortest sleep would end.
const SPIN: Duration = Duration::from_micros(300);
const LONGEST_PAUSE: Duration = Duration::from_millis(4);

pub struct Program {
    job: JobObject,
    main: Child,
    input: Input,
    stdout: Output,
    stderr: Output,
    meter: Meter,
    stall_detector: Option<StallDetector>,
    is_to_stop: bool,
    sampled_at: Instant,
    samples: u64,
    collect: Collect,
    /// Last, so that it is removed after the job is closed.
    folder: WorkingFolder,
}

impl Program {
    pub fn start(job: &Job) -> io::Result<Self> {
        let folder = WorkingFolder::new(job.files, job.limits.disk)?;
        let (input, stdout, stderr) = (Input::open()?, Pipe::new()?, Pipe::new()?);
        let mut command = launch::command(job, folder.path());
        command
            .stdin(input.program_end()?)
            .stdout(stdout.writer)
            .stderr(stderr.writer);
        let job_object = JobObject::new(&job.limits)?;
        let main = launch::spawn(command, &job_object).map_err(|error| {
            let message = format!("cannot run {}: {error}", job.executable.display());
            io::Error::new(error.kind(), message)
        })?;
        Ok(Self {
            job: job_object,
            main,
            input,
            stdout: Output::new(stdout.reader),
            stderr: Output::new(stderr.reader),
            meter: Meter::start(job.limits),
            stall_detector: None,
            is_to_stop: false,
            sampled_at: Instant::now(),
            samples: 0,
            collect: job.collect.clone(),
            folder,
        })
    }

    /// Tells whether anything happened.
    fn look(&mut self, seen: &mut Observed) -> io::Result<bool> {
        let ending = match self.main.try_wait()?.and_then(|status| status.code()) {
            Some(code) => Some(exit_code::ending(code)),
            None if self.is_to_stop => Some(Ending::Stopped),
            None => self.limit_passed()?,
        };
        if let Some(ending) = ending {
            return self.close(ending, seen).map(|()| true);
        }
        // Before the output is read, so that all which was printed before the wait comes with it.
        let is_waiting = self.answer_query(seen);
        let has_stdout = self.stdout.read(&mut seen.stdout)?;
        let has_stderr = self.stderr.read(&mut seen.stderr)?;
        Ok(is_waiting || has_stdout || has_stderr)
    }

    fn limit_passed(&mut self) -> io::Result<Option<Ending>> {
        if self.sampled_at.elapsed() < SAMPLE_EVERY {
            return Ok(None);
        }
        self.samples += 1;
        let passed = self.meter.sample(&self.job, &self.main)?;
        let is_overfull = self.samples.is_multiple_of(DISK_SAMPLES) && self.folder.is_overfull();
        self.sampled_at = Instant::now();
        Ok(passed
            .or(is_overfull.then_some(Ending::DiskLimit))
            .or(self.meter.is_late().then_some(Ending::WallLimit)))
    }

    fn answer_query(&mut self, seen: &mut Observed) -> bool {
        let Some(detector) = &mut self.stall_detector else {
            return false;
        };
        let Some(kept) = detector.check(self.input.reading(), self.meter.usage.cpu) else {
            return false;
        };
        self.meter.excuse(kept);
        seen.waiting = self.stall_detector.take().map(|detector| detector.query);
        true
    }

    fn close(&mut self, ending: Ending, seen: &mut Observed) -> io::Result<()> {
        self.job.end()?;
        let passed = self.meter.sample(&self.job, &self.main)?;
        self.stdout.read_rest(&mut seen.stdout)?;
        self.stderr.read_rest(&mut seen.stderr)?;
        let is_overfull = self.folder.is_overfull();
        if !is_overfull {
            self.folder.collect(&self.collect, seen)?;
        }
        let passed = passed.or(is_overfull.then_some(Ending::DiskLimit));
        let has_ended_itself = matches!(ending, Ending::Exited(_) | Ending::Signalled(_));
        let ending = passed.filter(|_| has_ended_itself).unwrap_or(ending);
        seen.end = Some((ending, self.meter.usage));
        Ok(())
    }
}

impl Started for Program {
    fn send(&mut self, bytes: &[u8]) {
        self.input.push(bytes);
    }

    fn end_input(&mut self) {
        self.input.end();
    }

    fn expects_more_input(&self) -> bool {
        self.input.is_open()
    }

    fn has_unread_input(&self) -> io::Result<bool> {
        Ok(self.input.has_unread())
    }

    fn control(&mut self, control: Control) -> io::Result<()> {
        match control {
            Control::ReportWaiting(query) => {
                self.stall_detector = Some(StallDetector::new(query, self.meter.usage.cpu));
            }
            Control::PauseClock => self.meter.pause(),
            Control::ResumeClock => self.meter.resume(),
            Control::RenewTime { cpu, wall } => self.meter.renew(cpu, wall),
            Control::Stop => self.is_to_stop = true,
        }
        Ok(())
    }

    fn wait(&mut self, timeout: Option<Duration>, seen: &mut Observed) -> io::Result<bool> {
        let began = Instant::now();
        while seen.end.is_none() && !self.look(seen)? {
            match began.elapsed() {
                waited if timeout.is_some_and(|timeout| waited >= timeout) => return Ok(false),
                waited if waited < SPIN => thread::yield_now(),
                waited => thread::sleep((waited / 4).min(LONGEST_PAUSE)),
            }
        }
        Ok(true)
    }
}
