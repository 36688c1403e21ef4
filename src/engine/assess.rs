//! From a run to a verdict.

use super::expectation::Expectation;
use super::failed_build::{DRIVER_EXIT, driver_complaint};
use super::prepare::Ready;
use super::run::{Run, Trial};
use crate::checker::Validator;
use crate::compare::{self, prompts};
use crate::diagnose::output::endless_loop;
use crate::model::{
    Channel, Compare, Comparison, DroppedPrompts, Evidence, ExpectedExit, ExpectedStderr,
    Judgement, Message, Title, Verdict, msg,
};
use crate::oracle::Ruling;
use crate::sandbox::{Ending, signal_name};
use crate::text::{self, size};
use crate::toolchain::Program;
use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

/// Less output than this is no flood, however it repeats.
const LEAST_FLOOD: usize = 32 << 10;

#[derive(Clone)]
pub struct Assessor<'a> {
    pub trial: Trial<'a>,
    pub ready: &'a Ready,
    pub expected: &'a Expectation,
}

fn wrong(message: Message) -> Judgement {
    Judgement::failed(Verdict::WrongAnswer, message)
}

fn seconds(time: Duration) -> String {
    format!("{} s", text::points(time.as_secs_f64()))
}

pub fn mentions(stderr: &[u8], marks: &[String]) -> bool {
    marks
        .iter()
        .any(|mark| memchr::memmem::find(stderr, mark.as_bytes()).is_some())
}

impl Assessor<'_> {
    pub fn judgement(&self, run: &Run) -> Judgement {
        let judgement = match &run.ruling {
            Some(Ruling::During(ruled)) => ruled.clone(),
            _ => self.bad_ending(run).unwrap_or_else(|| {
                let output = self.output(run);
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

    pub fn bad_ending(&self, run: &Run) -> Option<Judgement> {
        let (limits, outcome, recipe) = (&run.limits, &run.outcome, &self.trial.program.recipe);
        let failed = |verdict, message| Some(Judgement::failed(verdict, message));
        let out_of_memory = || {
            failed(
                Verdict::MemoryLimit,
                msg!("memory-limit", limit = size(limits.memory)),
            )
        };
        match outcome.ending {
            _ if run.stalled => failed(Verdict::Stalled, msg!("stalled")),
            Ending::MemoryLimit => out_of_memory(),
            Ending::StdoutLimit => failed(
                Verdict::OutputLimit,
                msg!("stdout-limit", limit = size(limits.output)),
            ),
            Ending::StderrLimit => failed(
                Verdict::OutputLimit,
                msg!("stderr-limit", limit = size(limits.output)),
            ),
            Ending::DiskLimit => failed(
                Verdict::OutputLimit,
                msg!("disk-limit", limit = size(limits.disk)),
            ),
            Ending::ProcessLimit => failed(
                Verdict::RuntimeError,
                msg!("process-limit", limit = limits.processes),
            ),
            Ending::Exited(1..) | Ending::Signalled(_)
                if mentions(&outcome.stderr, &recipe.out_of_memory) =>
            {
                out_of_memory()
            }
            _ if self.floods_terminal(run) => failed(Verdict::OutputLimit, msg!("stdout-flood")),
            Ending::WallLimit if !run.is_over_cpu() => failed(
                Verdict::TimeLimit,
                msg!("wall-limit", limit = seconds(limits.wall)),
            ),
            _ if run.is_over_cpu() => failed(
                Verdict::TimeLimit,
                msg!("cpu-limit", limit = seconds(limits.cpu)),
            ),
            Ending::Exited(1..) | Ending::Signalled(_)
                if mentions(&outcome.stderr, &recipe.out_of_stack) =>
            {
                failed(
                    Verdict::RuntimeError,
                    msg!("stack-overflow", limit = size(limits.stack)),
                )
            }
            Ending::Signalled(signal) => failed(
                Verdict::RuntimeError,
                msg!("signalled", signal = signal_name(signal)),
            ),
            Ending::Exited(code) => self.wrong_exit(run, code),
            Ending::CpuLimit | Ending::WallLimit | Ending::Stopped => Some(Judgement::fault(
                "the program was stopped for no known reason",
            )),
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
            && endless_loop(stdout, true).is_some()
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
            let leaks = mentions(stderr, &["ERROR: LeakSanitizer".into()]);
            return Some(Judgement::failed(
                Verdict::RuntimeError,
                if leaks {
                    msg!("memcheck-leak")
                } else {
                    msg!("memcheck-access")
                },
            ));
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
        is_judged && self.output(run).passed()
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

    fn answers(&self) -> Arc<prompts::Answers> {
        let mut answers = self.trial.engine.answers(self.trial.exercise);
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

    /// Adds what a student needs to see of a failure: the input, and the diff or the dialogue.
    pub fn illustrate(&self, run: &Run, judgement: &mut Judgement) {
        if matches!(
            judgement.verdict,
            Verdict::CompileError | Verdict::JudgeError
        ) {
            return;
        }
        let (input, outcome) = (self.trial.input, &run.outcome);
        let block = |title: Title, bytes: &[u8]| {
            (!bytes.is_empty()).then(|| Evidence::Text {
                title,
                text: text::excerpt(bytes),
            })
        };
        let arguments = shlex::try_join(input.args.iter().map(String::as_str)).unwrap_or_default();
        let mut shown: Vec<Evidence> = block(Title::Arguments, arguments.as_bytes())
            .into_iter()
            .collect();
        shown.extend(
            input
                .files
                .iter()
                .take(4)
                .filter_map(|(name, bytes)| block(Title::File(name.clone()), bytes)),
        );
        let is_conversation = run.ruling.is_some();
        let was_prompted = run
            .dialogue
            .waits()
            .last()
            .is_some_and(|&printed| printed > 0)
            && !self.trial.case.is_random();
        if !is_conversation {
            shown.extend(block(Title::Input, &input.stdin));
        }
        if is_conversation || was_prompted {
            shown.push(run.dialogue.evidence(outcome));
        }
        let got = self.nearest_version(run);
        let comparison = match &self.trial.case.settings.compare {
            Compare::Builtin(comparison)
                if !is_conversation && judgement.verdict == Verdict::WrongAnswer =>
            {
                Some(comparison)
            }
            _ => None,
        };
        match comparison {
            Some(comparison)
                if compare::mismatch(comparison, self.expected.answer(), &got).is_some()
                    && !self.has_right_output(run) =>
            {
                shown.push(compare::picture(comparison, self.expected.answer(), &got))
            }
            None if !is_conversation && !was_prompted => shown.extend(block(Title::Output, &got)),
            _ => {}
        }
        shown.append(&mut judgement.evidence);
        if !matches!(run.ruling, Some(Ruling::During(_))) && !self.trial.program.sanitized {
            shown.extend(block(Title::Stderr, &outcome.stderr));
        }
        judgement.evidence = shown;
    }
}
