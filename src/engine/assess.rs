//! From a run to a verdict.

use super::call_judgement::CallRun;
use super::ending::limit_or_crash;
use super::expectation::Expectation;
use super::failed_build::{DRIVER_EXIT, driver_complaint};
use super::prepare::ReadyProgram;
use super::repetition::repetition;
use super::run::Run;
use super::trial::Trial;
use crate::checker::Validator;
use crate::compare::{self, prompts};
use crate::language::{messages, trace::CrashKind};
use crate::model::{
    Channel, Compare, Comparison, DroppedPrompts, ExpectedExit, ExpectedStderr, Judgement, Message,
    Verdict, msg,
};
use crate::oracle::Ruling;
use crate::sandbox::{Ending, Outcome};
use crate::text;
use crate::toolchain::Program;
use std::borrow::Cow;
use std::sync::Arc;

/// Less output than this is no flood, however it repeats.
const LEAST_FLOOD: usize = 32 << 10;

#[derive(Clone)]
pub struct Assessor<'a> {
    pub trial: Trial<'a>,
    pub ready: &'a ReadyProgram,
    pub expected: &'a Expectation,
}

fn wrong(message: Message) -> Judgement {
    Judgement::failed(Verdict::WrongAnswer, message)
}

impl Assessor<'_> {
    pub fn judgement(&self, run: &Run) -> Judgement {
        let judgement = match &run.ruling {
            Some(Ruling::During(ruled)) => ruled.clone(),
            _ => self.bad_ending(run).unwrap_or_else(|| {
                let mut output = self.output(run);
                if !output.passed() && output.diagnosis.is_none() {
                    let call = self.call_run(run);
                    output.diagnosis =
                        call.and_then(|it| it.returns_in_place(self.expected.answer()));
                }
                let rest = || {
                    self.unwritten_file(run)
                        .or_else(|| self.wrong_file(run))
                        .or_else(|| self.wrong_stderr(run))
                };
                output.passed().then(rest).flatten().unwrap_or(output)
            }),
        };
        Judgement {
            usage: Some(run.outcome.usage),
            warned: self.ready.warned,
            ..judgement
        }
    }

    fn call_run<'r>(&'r self, run: &'r Run) -> Option<CallRun<'r>> {
        CallRun::of(
            self.trial.case,
            &self.ready.sources,
            &self.trial.program.recipe,
            run,
        )
    }

    fn wrong_value(&self, run: &Run) -> Option<Judgement> {
        self.call_run(run)?
            .wrong_value(self.expected.value.as_deref())
    }

    /// Whether a call ended in an exception.
    pub fn has_raised(&self, run: &Run) -> bool {
        self.call_run(run).is_some_and(|call| call.has_raised())
    }

    /// Whether a call failed by what it returned or raised, so that its output is beside the point.
    pub fn has_wrong_result(&self, run: &Run) -> bool {
        self.trial.case.is_call()
            && (self.bad_ending(run).is_some() || self.wrong_value(run).is_some())
    }

    pub fn bad_ending(&self, run: &Run) -> Option<Judgement> {
        let recipe = &self.trial.program.recipe;
        limit_or_crash(run, recipe, self.floods_terminal(run)).or_else(|| {
            match run.outcome.ending {
                Ending::Exited(code) => self.wrong_exit(run, code),
                _ => None,
            }
        })
    }

    /// What it was printing over and over when a limit stopped it.
    pub fn repeated_output(&self, run: &Run) -> Option<String> {
        let Outcome { stdout, stderr, .. } = &run.outcome;
        match run.outcome.ending {
            Ending::StdoutLimit => repetition(stdout, true),
            Ending::StderrLimit => repetition(stderr, true),
            _ if self.floods_terminal(run) => repetition(stdout, true),
            _ => repetition(stdout, false).filter(|_| {
                stdout.len() > 2 * self.expected.answer().len() && !self.trial.case.is_random()
            }),
        }
    }

    /// A terminal takes each line by itself, so which limit a flood meets first is down to the machine.
    pub fn floods_terminal(&self, run: &Run) -> bool {
        let stdout = &run.outcome.stdout;
        let unasked = || {
            let answered = run.dialogue.waits().pop().unwrap_or(0);
            stdout.len().saturating_sub(answered)
        };
        self.trial.channel == Channel::Terminal
            && matches!(run.outcome.ending, Ending::CpuLimit | Ending::WallLimit)
            && !self.trial.case.is_random()
            && unasked() > LEAST_FLOOD.max(2 * self.expected.answer().len())
            && repetition(stdout, true).is_some()
    }

    fn wrong_exit(&self, run: &Run, code: i32) -> Option<Judgement> {
        let stderr = &run.outcome.stderr;
        if let Some(complaint) = (code == DRIVER_EXIT && self.ready.sources.has_driver)
            .then(|| driver_complaint(stderr))
            .flatten()
        {
            return Some(complaint);
        }
        if code == Program::SANITIZER_EXIT && self.trial.program.sanitized {
            let trace = messages::stack_trace(stderr, &self.trial.program.recipe);
            let leaks = trace.is_some_and(|trace| trace.kind == CrashKind::Leak);
            return Some(Judgement::failed(
                Verdict::RuntimeError,
                if leaks {
                    msg!("memcheck-leak")
                } else {
                    msg!("memcheck-access")
                },
            ));
        }
        if let Some(call) = self.call_run(run) {
            return call.bad_ending(code);
        }
        let expected = match self.trial.case.settings.exit {
            ExpectedExit::Code(wanted) if wanted != code => wanted.to_string(),
            ExpectedExit::Nonzero if code == 0 => "nonzero".to_owned(),
            _ => return None,
        };
        let verdict = if code == 0 {
            Verdict::WrongAnswer
        } else {
            Verdict::RuntimeError
        };
        Some(Judgement::failed(
            verdict,
            match self.has_right_output(run) {
                true => msg!("exit-code-only", got = code, expected = expected),
                false => msg!("exit-code", got = code, expected = expected),
            },
        ))
    }

    pub fn has_right_output(&self, run: &Run) -> bool {
        let is_judged =
            !self.expected.stdout.is_empty() || run.ruling.is_some() || self.trial.case.is_random();
        is_judged && !self.has_wrong_result(run) && self.output(run).passed()
    }

    /// The output as it is and, where they are ignored, without its prompts. VPL also matches
    /// what follows the last line of input.
    fn versions<'r>(&self, run: &'r Run) -> impl Iterator<Item = Cow<'r, [u8]>> {
        let (stdout, waits) = (&run.outcome.stdout, run.dialogue.waits());
        let stripped = std::iter::once_with(move || {
            if !self.trial.ignore_prompts || waits.last().is_none_or(|&printed| printed == 0) {
                return Vec::new();
            }
            prompts::without_prompts(stdout, &waits, &self.answers(), self.expected.answer())
        });
        let is_vpl = self.trial.case.settings.compare == Compare::Builtin(Comparison::Vpl);
        let after_input = run
            .dialogue
            .printed_before_last_of(&self.trial.input.stdin)
            .filter(|&printed| is_vpl && printed > 0)
            .and_then(|printed| stdout.get(printed..));
        let whole = [stdout.as_slice()].into_iter().chain(after_input);
        whole
            .map(Cow::Borrowed)
            .chain(stripped.flatten().map(Cow::Owned))
    }

    pub fn answers(&self) -> Arc<prompts::Answers> {
        let mut answers = self.trial.engine.course_files.answers(self.trial.exercise);
        // A case that `hunt` made up is not among the exercise's.
        if !answers.knows(self.expected.answer()) {
            Arc::make_mut(&mut answers).learn(self.expected.answer());
        }
        answers
    }

    /// What this version of the output lacks, having been taken for prompts.
    fn dropped_prompts(&self, run: &Run, version: &[u8]) -> Option<Box<DroppedPrompts>> {
        let stdout = &run.outcome.stdout;
        if !self.trial.ignore_prompts || version.len() == stdout.len() {
            return None;
        }
        let (waits, expected) = (run.dialogue.waits(), self.expected.answer());
        prompts::dropped(stdout, &waits, &self.answers(), expected, version).map(Box::new)
    }

    /// The version of the output that comes nearest to the expected one, to speak of when all fail.
    pub fn nearest_version<'r>(&self, run: &'r Run) -> Cow<'r, [u8]> {
        let expected = self.expected.answer();
        let lines = |text: &[u8]| compare::tidy_lines(text).count();
        let wanted = match &self.trial.case.settings.compare {
            Compare::Builtin(Comparison::Distribution(distribution)) => distribution.count,
            _ => lines(expected),
        };
        let distance = |version: &Cow<'_, [u8]>| (lines(version).abs_diff(wanted), version.len());
        self.versions(run).min_by_key(distance).unwrap_or_default()
    }

    fn output(&self, run: &Run) -> Judgement {
        if let Some(Ruling::During(ruled) | Ruling::AtEnd(ruled)) = &run.ruling {
            return ruled.clone();
        }
        match self.wrong_value(run) {
            Some(failure) => return failure,
            None if self.trial.case.is_call() && self.expected.stdout.is_empty() => {
                return Judgement::accepted();
            }
            None => {}
        }
        let no_expectation = [Vec::new()];
        let right = if self.expected.stdout.is_empty() {
            &no_expectation[..]
        } else {
            &self.expected.stdout
        };
        let mut failures = Vec::new();
        for version in self.versions(run) {
            for expected in right {
                let judgement = self.compare(run, expected, &version);
                if judgement.verdict != Verdict::WrongAnswer {
                    return Judgement {
                        dropped_prompts: self.dropped_prompts(run, &version),
                        ..judgement
                    };
                }
                failures.push((version.len(), judgement));
            }
        }
        let nearest = if failures.len() > right.len() {
            self.nearest_version(run).len()
        } else {
            run.outcome.stdout.len()
        };
        let at = failures
            .iter()
            .position(|(length, _)| *length == nearest)
            .unwrap_or(0);
        failures.swap_remove(at).1
    }

    fn compare(&self, run: &Run, expected: &[u8], got: &[u8]) -> Judgement {
        let Trial {
            engine,
            exercise,
            case,
            input,
            ..
        } = self.trial;
        match &case.settings.compare {
            Compare::Builtin(comparison) => {
                compare::mismatch(comparison, expected, got).map_or_else(Judgement::accepted, wrong)
            }
            Compare::Checker(checker) => {
                engine
                    .helper(exercise, &checker.path)
                    .map_or_else(Judgement::fault, |program| {
                        let files = run
                            .outcome
                            .files
                            .iter()
                            .chain(&input.files)
                            .map(|(name, bytes)| (name.clone(), bytes.clone()));
                        Validator::new(&program, checker, &input.stdin, expected, files.collect())
                            .check(engine.sandbox(), got)
                    })
            }
        }
    }

    pub fn unwritten_file(&self, run: &Run) -> Option<Judgement> {
        let name = self
            .trial
            .case
            .settings
            .expect_files
            .keys()
            .find(|name| !run.outcome.files.contains_key(*name))?;
        Some(wrong(if run.outcome.irregular.contains(name) {
            msg!("file-irregular", file = name)
        } else {
            msg!("file-unwritten", file = name)
        }))
    }

    /// How files are compared: as stdout is, but a law says nothing of them.
    pub fn file_comparison(&self) -> Option<&Comparison> {
        match &self.trial.case.settings.compare {
            Compare::Builtin(Comparison::Distribution(_)) => Some(&Comparison::Lines),
            Compare::Builtin(comparison) => Some(comparison),
            Compare::Checker(_) => None,
        }
    }

    fn wrong_file(&self, run: &Run) -> Option<Judgement> {
        self.expected.files.iter().find_map(|(name, expected)| {
            let got = run.outcome.files.get(name)?;
            let Some(comparison) = self.file_comparison() else {
                return Some(self.compare(run, expected, got))
                    .filter(|judgement| !judgement.passed());
            };
            compare::mismatch(comparison, expected, got)?;
            Some(
                wrong(msg!("file-differs", file = name))
                    .showing([compare::picture(comparison, expected, got)]),
            )
        })
    }

    fn wrong_stderr(&self, run: &Run) -> Option<Judgement> {
        // An exception that was asked for leaves its trace there.
        if self.has_raised(run) {
            return None;
        }
        let stderr = run.outcome.stderr.trim_ascii();
        let found = || text::snippet(stderr);
        Some(wrong(match &self.trial.case.settings.stderr {
            ExpectedStderr::Empty if !run.outcome.stderr.is_empty() => {
                msg!("stderr-not-empty", got = text::snippet(&run.outcome.stderr))
            }
            ExpectedStderr::Nonempty if stderr.is_empty() => msg!("stderr-empty"),
            ExpectedStderr::Pattern(pattern)
                if compare::mismatch(
                    &Comparison::Pattern,
                    pattern.as_bytes(),
                    &run.outcome.stderr,
                )
                .is_some() =>
            {
                msg!(
                    "stderr-differs",
                    expected = text::snippet(pattern.trim_end()),
                    got = found()
                )
            }
            _ => return None,
        }))
    }
}
