//! Running the versions of a program that share one build. These runs only sift, and give no verdict.

use super::assess::Assessor;
use super::course_files::CaseData;
use super::dialogue::Dialogue;
use super::fault::Fault;
use super::prepare::ReadyProgram;
use super::resources::Engine;
use super::run::Run;
use super::trial::Trial;
use crate::course::{Case, Exercise};
use crate::framework::{Event, Status};
use crate::language::fixes::Syntax;
use crate::language::fixes::launch::{Launch, Record, Trace};
use crate::model::{Channel, Limits, MIB, Usage};
use crate::sandbox::{Ending, Job, Outcome};
use crate::toolchain::Program;
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// Starts a runner's reports. A program that forges them only wastes the search's time.
const SECRET: &str = "judge-version-report";
/// For a process that runs tests or many versions, beyond the limits of one case.
const EXTRA_TIME: Duration = Duration::from_secs(3);
const SHARED_OUTPUT: u64 = 64 * MIB;

/// What each version may use.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// Rounds of loops and calls; in Python, lines.
    pub steps: u64,
    pub output: u64,
}

#[derive(Debug, Clone, Default)]
pub struct VersionResult {
    /// How many of the cases.
    pub passed: usize,
    pub has_ended_well: bool,
    pub stdout: Vec<u8>,
    pub stderr: Trace,
}

pub struct Versions<'a> {
    pub engine: &'a Engine,
    pub exercise: &'a Exercise,
    pub ready: &'a ReadyProgram,
    pub syntax: Syntax,
    /// One case, or unit tests that share a process.
    pub cases: &'a [&'a Case],
    pub budget: Budget,
    pub deadline: Instant,
}

/// The output that a case expects, if a student may see it.
pub fn visible_answer(engine: &Engine, exercise: &Exercise, case: &Case) -> Option<Vec<u8>> {
    let is_open = !case.settings.hidden && case.settings.oracle.is_none() && !case.is_test();
    let data = is_open
        .then(|| engine.course_files.case(exercise, case))?
        .ok()?;
    data.expectations
        .into_iter()
        .next()?
        .stdout
        .into_iter()
        .next()
}

impl Versions<'_> {
    fn share_a_process(&self) -> bool {
        self.cases[0].settings.oracle.is_none()
            && Launch::can_be_shared(&self.ready.program.recipe, self.syntax)
    }

    /// A result for each version, unless the deadline comes first.
    pub fn run(&self, versions: &[i64]) -> Result<Vec<VersionResult>, Fault> {
        let data = self
            .engine
            .course_files
            .case(self.exercise, self.cases[0])?;
        let (mut results, is_shared) = (Vec::new(), self.share_a_process());
        while results.len() < versions.len() && Instant::now() < self.deadline {
            let rest = &versions[results.len()..];
            let launch = Launch {
                versions: if is_shared { rest } else { &rest[..1] },
                is_shared,
                types_input: self.cases[0].settings.ignore_prompts,
                most_steps: self.budget.steps,
                most_output: self.budget.output,
            };
            let mut program = Program::clone(&self.ready.program);
            program.recipe = launch.recipe(&program.recipe, self.syntax);
            let run = self
                .engine
                .beside_others(|| self.start(&program, &data, is_shared))?;
            if !is_shared {
                results.push(self.result(run, &data));
                continue;
            }
            let (before, mut stream) = (results.len(), run.outcome.stdout.as_slice());
            let records = std::iter::from_fn(|| Record::take(&mut stream)).take(rest.len());
            results
                .extend(records.map(|record| self.result(recorded_run(record, run.limits), &data)));
            // A version is blamed for the end of its process only if none ran there before it.
            if results.len() == before {
                results.push(VersionResult::default());
            }
        }
        Ok(results)
    }

    fn trial<'t>(&'t self, program: &'t Program, data: &'t CaseData) -> Trial<'t> {
        let answer = data.expectations[0].answer();
        Trial::new(
            self.engine,
            self.exercise,
            self.cases[0],
            program,
            &data.input,
            answer,
        )
    }

    fn start(&self, program: &Program, data: &CaseData, is_shared: bool) -> Result<Run, Fault> {
        let mut trial = self.trial(program, data);
        let limits = &mut trial.limits;
        limits.output = if is_shared {
            SHARED_OUTPUT
        } else {
            self.budget.output
        };
        if is_shared || self.ready.tests.is_some() {
            (limits.cpu, limits.wall) = (limits.cpu + EXTRA_TIME, limits.wall + EXTRA_TIME);
            trial.channel = Channel::Pipe;
        }
        // The language's allowances stretch this again.
        let left = self.deadline.saturating_duration_since(Instant::now());
        limits.wall = limits.wall.min(
            left.div_f64(program.recipe.time_factor.unwrap_or(1.0).max(1.0))
                + Duration::from_millis(50),
        );
        let Some(built) = &self.ready.tests else {
            return trial.run();
        };
        let (framework, sandbox) = (built.tests.framework, self.engine.sandbox());
        let request = framework.request(
            SECRET,
            &Vec::from_iter(self.cases.iter().map(|it| &*it.name)),
        );
        let (mut files, limits) = (built.working_files.clone(), program.allow(trial.limits));
        files.extend(data.input.files.clone());
        let job = Job {
            collect: framework.report_files(),
            ..program.job(sandbox, &request.args, &files, limits)?
        };
        Ok(plain_run(sandbox.run(&job, &request.stdin)?, limits))
    }

    fn result(&self, mut run: Run, data: &CaseData) -> VersionResult {
        let stderr = Trace::of(&run.outcome.stderr);
        run.outcome.stderr.clone_from(&stderr.text);
        let passes = |expected| {
            let trial = self.trial(&self.ready.program, data);
            let judgement = Assessor {
                trial,
                ready: self.ready,
                expected,
            }
            .judgement(&run);
            judgement.passed() && judgement.credit >= 1.0
        };
        let passed = self.passed_tests(&run.outcome);
        VersionResult {
            passed: passed.unwrap_or_else(|| data.expectations.iter().any(passes).into()),
            has_ended_well: run.ended_well(),
            stdout: run.outcome.stdout,
            stderr,
        }
    }

    /// Nothing if the cases are no unit tests.
    fn passed_tests(&self, outcome: &Outcome) -> Option<usize> {
        let framework = self.ready.tests.as_ref()?.tests.framework;
        let stdout = String::from_utf8_lossy(&outcome.stdout);
        let events = stdout
            .lines()
            .filter_map(|line| framework.event(line, SECRET));
        let passed =
            events
                .chain(framework.final_events(outcome))
                .filter_map(|event| match event {
                    Event::End(report)
                        if report.status == Status::Passed
                            && report.credit.is_none_or(|it| it >= 1.0) =>
                    {
                        Some(report.name)
                    }
                    _ => None,
                });
        let passed: HashSet<String> = passed.collect();
        Some(
            self.cases
                .iter()
                .filter(|case| passed.contains(&case.name))
                .count(),
        )
    }
}

fn plain_run(outcome: Outcome, limits: Limits) -> Run {
    Run {
        outcome,
        limits,
        dialogue: Dialogue::default(),
        ruling: None,
        stalled: false,
    }
}

fn recorded_run(record: Record, limits: Limits) -> Run {
    let outcome = Outcome {
        ending: Ending::Exited(record.exit_code),
        usage: Usage::default(),
        stdout: record.stdout,
        stderr: record.stderr,
        files: record.files,
        irregular: Vec::new(),
    };
    Run {
        dialogue: Dialogue::of_waits(&record.waits),
        ..plain_run(outcome, limits)
    }
}
