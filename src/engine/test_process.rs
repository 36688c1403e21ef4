//! One process that runs tests, and what it reported.

use super::dialogue::Dialogue;
use super::fault::Fault;
use super::resources::Engine;
use super::run::Run;
use crate::framework::{Event, Framework, Place, Status, TestReport};
use crate::model::{Files, Limits, is_within};
use crate::sandbox::{self, Ending, Job, Watch};
use crate::toolchain::Program;
use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};
use std::{io, mem};

/// Added to a test's limits for what is no test: starting the framework, and preparing a suite.
const STARTING: Duration = Duration::from_secs(10);
const PREPARING: Duration = Duration::from_secs(2);
/// Of what each test prints, in bytes.
const OUTPUT_KEPT: usize = 16 << 10;

pub struct TestProcess<'a> {
    pub engine: &'a Engine,
    pub framework: &'a dyn Framework,
    pub program: &'a Program,
    pub files: &'a Files,
    /// With none, all are run.
    pub wanted: Vec<WantedTest<'a>>,
    /// For the process, and for each test that has none of its own. With the language's allowances.
    pub limits: Limits,
}

pub struct WantedTest<'a> {
    pub name: &'a str,
    pub limits: Limits,
}

pub struct ReportedTest {
    pub report: TestReport,
    pub output: Vec<u8>,
    pub wall: Duration,
    /// Whether its name was announced as a suite's.
    pub is_of_suite: bool,
}

#[derive(Default)]
pub struct Transcript {
    /// In the order of their first reports.
    pub tests: Vec<ReportedTest>,
    places: HashMap<String, usize>,
    /// The test or suite that had started and not ended.
    pub unfinished: Option<String>,
    /// What was printed since it started.
    pub output: Vec<u8>,
    /// Where it was last seen.
    pub frames: Vec<Place>,
    pub is_done: bool,
    started: Option<Instant>,
    suites: HashSet<String>,
}

impl Transcript {
    /// The test's own report, or that of the nearest suite that failed around it.
    pub fn report_of(&self, test: &str) -> Option<&ReportedTest> {
        let of_suite = || {
            let failed = self
                .tests
                .iter()
                .filter(|it| it.report.status != Status::Passed);
            let around = failed.filter(|it| is_within(test, &it.report.name));
            around.max_by_key(|it| it.report.name.len())
        };
        // Of two tests under one name, the second may never have ended.
        let is_running = self.unfinished.as_deref() == Some(test) && !self.suites.contains(test);
        let own = self.places.get(test).map(|&at| &self.tests[at]);
        own.filter(|it| !(is_running && it.report.status == Status::Passed))
            .or_else(of_suite)
    }

    fn add(&mut self, event: Event) {
        if let Event::Suite { name } = &event {
            self.suites.insert(tidy(name));
        }
        match event {
            Event::Suite { name } | Event::Start { name } => {
                (self.unfinished, self.started) = (Some(tidy(&name)), Some(Instant::now()));
                self.output.clear();
                self.frames.clear();
            }
            Event::Busy { frames } if self.unfinished.is_some() => self.frames = frames,
            Event::Busy { .. } => {}
            Event::End(mut report) => {
                report.name = tidy(&report.name);
                self.unfinished = None;
                self.frames.clear();
                let new = ReportedTest {
                    is_of_suite: self.suites.contains(&report.name),
                    report: *report,
                    output: mem::take(&mut self.output),
                    wall: self
                        .started
                        .take()
                        .map_or(Duration::ZERO, |at| at.elapsed()),
                };
                let next = self.tests.len();
                let at = *self.places.entry(new.report.name.clone()).or_insert(next);
                match self.tests.get_mut(at) {
                    None => self.tests.push(new),
                    // Of two reports under one name, a failure counts.
                    Some(old) if old.report.status == Status::Passed => *old = new,
                    Some(_) => {}
                }
            }
            Event::Done => self.is_done = true,
        }
    }

    /// What is printed outside a test or a suite may tell of any test, even a hidden one.
    fn print(&mut self, bytes: &[u8]) {
        if self.unfinished.is_none() {
            return;
        }
        let room = OUTPUT_KEPT.saturating_sub(self.output.len());
        self.output.extend(bytes.iter().take(room));
    }
}

/// A name that fits on its line in the list of tests, and in any report.
fn tidy(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    name.trim().replace("  # ", "  #")
}

fn longer(limits: Limits, more: Duration) -> Limits {
    Limits {
        cpu: limits.cpu + more,
        wall: limits.wall + more,
        ..limits
    }
}

fn new_secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

impl TestProcess<'_> {
    /// The run's limits are those of whatever was running when it ended.
    pub fn run(&self) -> Result<(Run, Transcript), Fault> {
        let (secret, sandbox) = (new_secret()?, self.engine.sandbox());
        let names = Vec::from_iter(self.wanted.iter().map(|test| test.name));
        let own: HashMap<&str, Limits> =
            self.wanted.iter().map(|it| (it.name, it.limits)).collect();
        let request = self.framework.request(&secret, &names);
        let mut limits = longer(self.limits, STARTING);
        sandbox::check_limits(&self.limits)?;
        let job = Job {
            collect: self.framework.report_files(),
            ..self
                .program
                .job(sandbox, &request.args, self.files, limits)?
        };
        tracing::debug!(command = ?job.argv, tests = names.len(), "runs tests");
        let mut running = sandbox.start(&job)?;
        running.send(&request.stdin);
        running.end_input();
        let (mut transcript, mut read, mut searched) = (Transcript::default(), 0, 0);
        // Only a sanitizer has anything to say after the last test.
        while !transcript.is_done || self.program.sanitized {
            let has_ended = running.next(Watch::Output)? == sandbox::Event::Ended;
            let (stdout, mut renewed) = (running.stdout(), None);
            for end in memchr::memchr_iter(b'\n', &stdout[searched..]).map(|at| searched + at + 1) {
                let line = &stdout[mem::replace(&mut read, end)..end];
                let text = String::from_utf8_lossy(line);
                let Some(event) = self.framework.event(text.trim_end(), &secret) else {
                    transcript.print(if text.contains(&secret) { b"" } else { line });
                    continue;
                };
                renewed = match &event {
                    Event::Start { name } => Some(*own.get(&**name).unwrap_or(&self.limits)),
                    Event::Suite { .. } => Some(longer(self.limits, PREPARING)),
                    Event::Done => Some(longer(self.limits, STARTING)),
                    Event::End(_) | Event::Busy { .. } => renewed,
                };
                transcript.add(event);
            }
            searched = stdout.len();
            if let Some(renewed) = renewed {
                limits = renewed;
                running.renew_time(&limits)?;
            }
            if has_ended {
                break;
            }
        }
        let mut outcome = running.stop()?;
        tracing::debug!(ending = ?outcome.ending, cpu = ?outcome.usage.cpu, "ended");
        transcript.print(&outcome.stdout[read..]);
        for event in self.framework.final_events(&outcome) {
            transcript.add(event);
        }
        // The sandbox has held each test to its own time, and their sum has no limit.
        if outcome.ending != Ending::CpuLimit {
            outcome.usage.cpu = outcome.usage.cpu.min(limits.cpu);
        }
        let run = Run {
            outcome,
            limits,
            dialogue: Dialogue::default(),
            ruling: None,
            stalled: false,
        };
        Ok((run, transcript))
    }
}
