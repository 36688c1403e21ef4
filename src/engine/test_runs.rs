//! Unit tests as cases. They share a process while all goes well, and a bad one costs only itself.

use super::execution::CaseOutcome;
use super::fault::{Failure, Fault};
use super::prepare::ReadyProgram;
use super::resources::Engine;
use super::retry::{RetryPolicy, Runner};
use super::run::Run;
use super::test_build::BuiltTests;
use super::test_judgement;
use super::test_process::{TestProcess, Transcript, WantedTest};
use crate::course::{Case, ListedTest, TestList};
use crate::framework::Status;
use crate::model::{ExpectedExit, Files, Judgement, Limits, MIB, is_within, without_parameters};
use crate::sandbox::Ending;
use crate::toolchain::Program;
use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

/// For each test while the list is made, when no test has limits of its own yet.
const LISTING_TIME: Duration = Duration::from_secs(120);
const LISTING_MEMORY: u64 = 1024 * MIB;

/// How many of the cases get an outcome.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    All,
    /// No process is started after one in which a test has failed.
    UntilFailure,
}

pub struct TestRuns<'a> {
    engine: &'a Engine,
    ready: &'a ReadyProgram,
    built: &'a BuiltTests,
    retries: &'a RetryPolicy,
    files: Files,
}

impl<'a> TestRuns<'a> {
    /// `files` are those that the exercise gives each run.
    pub fn new(
        engine: &'a Engine,
        ready: &'a ReadyProgram,
        retries: &'a RetryPolicy,
        files: Files,
    ) -> Result<Self, Fault> {
        let built = ready.tests.as_ref().ok_or(Fault::TestsNeedSources)?;
        let mut all = built.working_files.clone();
        all.extend(files);
        Ok(Self {
            engine,
            ready,
            built,
            retries,
            files: all,
        })
    }

    fn run(&self, cases: &[&Case], limits: Limits) -> Result<(Run, Transcript), Fault> {
        let program = &self.ready.program;
        let wanted = cases.iter().map(|case| WantedTest {
            name: &case.name,
            limits: program.allow(case.settings.limits),
        });
        let runner = TestRunner {
            ready: self.ready,
            process: TestProcess {
                engine: self.engine,
                framework: self.built.tests.framework,
                program,
                files: &self.files,
                wanted: wanted.collect(),
                limits: program.allow(limits),
            },
            last: RefCell::default(),
        };
        let run = self.retries.run_with_retry(&runner)?;
        Ok((run, runner.last.into_inner()))
    }

    /// The cases must agree in all limits but time.
    pub fn judge(&self, cases: &[&Case], extent: Extent) -> Result<Vec<CaseOutcome>, Fault> {
        let mut settled: HashMap<&str, Judgement> = HashMap::new();
        let mut built = Vec::new();
        for &case in cases {
            match self.built.failure_of(&case.name) {
                Some(failure) => drop(settled.insert(&case.name, failure.clone())),
                None => built.push(case),
            }
        }
        let mut batches = vec![built];
        while let Some(batch) = batches.pop() {
            if extent == Extent::UntilFailure && settled.values().any(|it| !it.passed()) {
                break;
            } else if !batch.is_empty() {
                batches.extend(self.run_batch(batch, &mut settled)?);
            }
        }
        let take = |case: &&Case| {
            Some(CaseOutcome::without_run(
                &case.name,
                settled.remove(&*case.name)?,
            ))
        };
        Ok(cases.iter().filter_map(take).collect())
    }

    /// Settles what one process can. Gives the batches that need another, each smaller than this.
    fn run_batch<'c>(
        &self,
        batch: Vec<&'c Case>,
        settled: &mut HashMap<&'c str, Judgement>,
    ) -> Result<[Vec<&'c Case>; 3], Fault> {
        let limits = batch.iter().map(|case| case.settings.limits);
        let longest = limits.max_by_key(|it| (it.cpu, it.wall));
        let (run, transcript) = self.run(&batch, longest.unwrap_or_default())?;
        let ending = || test_judgement::of_ending(self.ready, &run, &transcript);
        // A sanitizer looks for leaks only when its process ends well, and does not say whose they are.
        let may_leak = self.ready.program.sanitized
            && (!transcript.is_done
                || run.outcome.ending == Ending::Exited(Program::SANITIZER_EXIT));
        let (mut unchecked, mut waiting, mut has_failure) = (Vec::new(), Vec::new(), false);
        for &case in &batch {
            let judgement = match transcript.report_of(&case.name) {
                Some(test) if test.report.status == Status::Passed && may_leak => {
                    if batch.len() > 1 {
                        unchecked.push(case);
                        continue;
                    }
                    ending()
                }
                Some(test) => test_judgement::of_report(self.ready, &run, test),
                None if transcript.is_done => test_judgement::unreported(&run),
                None => {
                    waiting.push(case);
                    continue;
                }
            };
            has_failure |= !judgement.passed();
            settled.insert(&case.name, judgement);
        }
        // A test is blamed for the end of its process only if none ran there before it.
        if waiting.len() == batch.len() {
            let blamed = blamed(&mut waiting, transcript.unfinished.as_deref());
            let failure = ending();
            settled.extend(blamed.iter().map(|case| (&*case.name, failure.clone())));
            has_failure = true;
        }
        if has_failure {
            let ended_well = transcript.is_done || run.ended_well();
            self.ready.rule_out_faults(self.engine, ended_well)?;
        }
        let half = match unchecked.len() == batch.len() {
            true => unchecked.split_off(batch.len() / 2),
            false => Vec::new(),
        };
        Ok([waiting, unchecked, half])
    }

    /// Runs every test there is.
    pub fn list(&self, limits: Limits) -> Result<TestList, Failure> {
        if let Some(failure) = self.built.first_failure() {
            return Err(Failure::student(failure.clone()));
        }
        let ample = Limits {
            cpu: limits.cpu.max(LISTING_TIME),
            wall: limits.wall.max(LISTING_TIME),
            memory: limits.memory.max(LISTING_MEMORY),
            ..limits
        };
        let (run, transcript) = self.run(&[], ample)?;
        if !transcript.is_done {
            let failure = test_judgement::of_ending(self.ready, &run, &transcript);
            return Err(Failure::student(failure));
        }
        if let Some(name) = transcript
            .tests
            .iter()
            .find_map(|it| it.report.imports.clone())
        {
            return Err(Fault::TestsNeedPackage { name }.into());
        }
        // What could not be loaded or prepared may hold any number of tests.
        let mut tests = transcript.tests.iter();
        let unlisted = |status| matches!(status, Status::Unbuilt | Status::Error);
        if let Some(test) = tests.find(|it| unlisted(it.report.status) && it.is_of_suite) {
            let failure = test_judgement::of_report(self.ready, &run, test);
            return Err(Failure::student(failure));
        }
        let listed = transcript.tests.into_iter().map(|test| ListedTest {
            name: test.report.name,
            points: test.report.points.filter(|it| it.is_finite() && *it >= 0.0),
            hidden: test.report.hidden,
            skipped: test.report.status == Status::Skipped,
        });
        let list = TestList(listed.collect());
        match list.0.iter().all(|test| test.skipped) {
            true => Err(Fault::NoTestRuns.into()),
            false => Ok(list),
        }
    }
}

/// Takes out those that the unfinished test or suite stands for, or all if it stands for none.
fn blamed<'c>(waiting: &mut Vec<&'c Case>, unfinished: Option<&str>) -> Vec<&'c Case> {
    let name = unfinished.unwrap_or_default();
    let meanings: [&dyn Fn(&str) -> bool; 4] = [
        &|test| test == name,
        &|test| is_within(test, name),
        &|test| is_within(test, without_parameters(name)),
        &|_| true,
    ];
    let take = |means: &&dyn Fn(&str) -> bool| {
        let taken = Vec::from_iter(waiting.extract_if(.., |case| means(&case.name)));
        (!taken.is_empty()).then_some(taken)
    };
    meanings.iter().find_map(take).unwrap_or_default()
}

struct TestRunner<'a> {
    ready: &'a ReadyProgram,
    process: TestProcess<'a>,
    /// That of the latest run, which is the one that counts.
    last: RefCell<Transcript>,
}

impl TestRunner<'_> {
    fn run_once(&self) -> Result<Run, Fault> {
        let (run, transcript) = self.process.run()?;
        self.last.replace(transcript);
        Ok(run)
    }
}

impl Runner for TestRunner<'_> {
    fn run(&self) -> Result<Run, Fault> {
        self.process.engine.beside_others(|| self.run_once())
    }

    fn run_alone(&self) -> Result<Run, Fault> {
        self.process.engine.run_alone(|| self.run_once())
    }

    fn check_toolchain(&self) -> Result<(), Fault> {
        self.ready.recheck_toolchain(self.process.engine)
    }

    /// Many a runner exits with the number of failures.
    fn expected_exit(&self) -> ExpectedExit {
        ExpectedExit::Any
    }
}
