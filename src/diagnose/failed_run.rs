//! Finding a failure's cause, by trying the case again with one thing changed.

use super::output::Mismatch;
use super::trace::Crash;
use crate::course::Input;
use crate::engine::{Assessor, Observed, OnStall, Purpose, Run, Trial};
use crate::language::trace::CrashKind;
use crate::language::{self, Code};
use crate::model::{
    Channel, Compare, Diagnosis, DiagnosisKind, Evidence, Judgement, Limits, Title, Verdict, msg,
};
use crate::oracle::Ruling;
use crate::sandbox::Ending;
use crate::toolchain::{Program, Variant};
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

/// Typing a long input takes seconds, and a shorter case shows the same prompts.
const MOST_WORDS_TYPED: usize = 2000;

/// One failed case, under one reading.
pub struct FailedCase<'a>(pub &'a Assessor<'a>);

impl<'a> Deref for FailedCase<'a> {
    type Target = Assessor<'a>;

    fn deref(&self) -> &Assessor<'a> {
        self.0
    }
}

impl FailedCase<'_> {
    pub fn explain(&self, observed: &Observed, judgement: &mut Judgement) {
        if judgement.diagnosis.is_some() {
            return;
        }
        let endless_loop = |text: &String| {
            Diagnosis::new(
                DiagnosisKind::EndlessLoop,
                msg!("advice-endless-loop", text = text),
            )
        };
        judgement.diagnosis = match (observed, judgement.verdict) {
            (Observed::Stopped { repeated }, _) => self
                .end_of_input()
                .or_else(|| repeated.as_ref().map(endless_loop)),
            (Observed::Run(run), Verdict::WrongAnswer)
                if self.has_raised(run) && self.has_wrong_result(run) =>
            {
                self.runtime_error(run, judgement)
            }
            // What a call printed says nothing of why its result is wrong.
            (Observed::Run(run), Verdict::WrongAnswer) if self.has_wrong_result(run) => {
                self.uninitialised(run)
            }
            (Observed::Run(run), Verdict::WrongAnswer) => self.wrong_answer(run),
            (Observed::Run(run), Verdict::RuntimeError) => self.runtime_error(run, judgement),
            (Observed::Run(run), Verdict::Stalled) => self.stall(run),
            _ => None,
        };
    }

    /// The same sources, built in another way. Nothing if that fails.
    fn rebuilt(&self, variant: Variant) -> Option<Arc<Program>> {
        let variant = Variant {
            make: self.trial.case.settings.build.make.clone(),
            ..variant
        };
        let (toolchain, recipe) = (&self.trial.engine.toolchain, &self.ready.program.recipe);
        toolchain
            .build(&self.ready.sources, recipe, &variant)
            .ok()?
            .program
    }

    /// The run of a changed trial, and whether it passes.
    fn retry(&self, trial: Trial<'_>) -> Option<(Run, bool)> {
        let run = trial.run().ok()?;
        let passed = Assessor {
            trial,
            ready: self.ready,
            expected: self.expected,
        }
        .judgement(&run)
        .passed();
        Some((run, passed))
    }

    fn passes(&self, trial: Trial<'_>) -> bool {
        self.retry(trial).is_some_and(|(_, passed)| passed)
    }

    /// Enough time to get as far as the run did, and somewhat further.
    fn limits_near(&self, run: &Run, more: Duration) -> Limits {
        let limits = self.trial.limits;
        Limits {
            cpu: limits.cpu.min(4 * run.outcome.usage.cpu + more),
            ..limits
        }
    }

    fn wrong_answer(&self, run: &Run) -> Option<Diagnosis> {
        if run.ruling.is_some() {
            return self.prompt(run).or_else(|| self.uninitialised(run));
        }
        let got = self.nearest_version(run);
        let on_stdout = match &self.trial.case.settings.compare {
            Compare::Builtin(comparison) if !self.has_right_output(run) => Some(Mismatch {
                comparison,
                expected: self.expected.answer(),
                got: &got,
            }),
            _ => None,
        };
        let in_file = || {
            let comparison = self.file_comparison()?;
            let mut files = self.expected.files.iter().filter_map(|(name, expected)| {
                Some(Mismatch {
                    comparison,
                    expected,
                    got: run.outcome.files.get(name)?,
                })
            });
            files.find(|file| {
                crate::compare::mismatch(comparison, file.expected, file.got).is_some()
            })
        };
        let exit_is_wrong = self.bad_ending(run).is_some();
        if exit_is_wrong && on_stdout.is_none() && self.has_right_output(run) {
            return Some(Diagnosis::new(
                DiagnosisKind::ExitCode,
                msg!("advice-exit-error"),
            ));
        }
        // Undoing one mistake passes the case only if it is the only one.
        let has_other_faults = exit_is_wrong
            || (on_stdout.is_some() && (in_file().is_some() || self.unwritten_file(run).is_some()));
        let mismatch = on_stdout.or_else(in_file).filter(|_| !has_other_faults);
        mismatch
            .as_ref()
            .and_then(Mismatch::slip)
            .or_else(|| self.end_of_input())
            .or_else(|| self.prompt(run))
            .or_else(|| self.uninitialised(run))
            .or_else(|| mismatch?.amount())
    }

    fn runtime_error(&self, run: &Run, judgement: &mut Judgement) -> Option<Diagnosis> {
        let stderr = &run.outcome.stderr;
        let is_signalled = matches!(run.outcome.ending, Ending::Signalled(_));
        if !is_signalled && !matches!(run.outcome.ending, Ending::Exited(_)) {
            return None;
        }
        let crash = Crash::read(stderr, &self.ready.sources, &self.trial.program.recipe);
        if crash.is_some() {
            judgement.evidence.retain(|shown| {
                !matches!(
                    shown,
                    Evidence::Text {
                        title: Title::Stderr,
                        ..
                    }
                )
            });
        }
        let crash = crash.or_else(|| {
            self.sanitized_crash()
                .filter(|_| is_signalled || self.has_raised(run))
        });
        judgement
            .evidence
            .extend(crash.as_ref().and_then(Crash::evidence));
        if is_signalled
            && crash
                .as_ref()
                .is_some_and(|crash| crash.kind == CrashKind::Stack)
        {
            judgement.message = Some(msg!(
                "stack-overflow",
                limit = crate::text::size(run.limits.stack)
            ));
        }
        let exit_code = || {
            (!is_signalled && self.has_right_output(run))
                .then(|| Diagnosis::new(DiagnosisKind::ExitCode, msg!("advice-exit-code")))
        };
        self.end_of_input()
            .or_else(|| self.reads_too_much(run))
            .or_else(|| crash.as_ref().map(Crash::diagnosis))
            .or_else(exit_code)
            .or_else(|| self.uninitialised(run))
            .or_else(|| {
                is_signalled
                    .then(|| Diagnosis::new(DiagnosisKind::Crash, msg!("advice-crash-unknown")))
            })
    }

    fn sanitized_crash(&self) -> Option<Crash> {
        if self.trial.program.recipe.sanitize.is_empty() {
            return None;
        }
        let program = self.rebuilt(Variant {
            sanitize: true,
            ..Variant::default()
        })?;
        let run = Trial {
            program: &program,
            input: &self.trial.input_for_crash(),
            ..self.trial.clone()
        }
        .run()
        .ok()?;
        Crash::read(&run.outcome.stderr, &self.ready.sources, &program.recipe)
            .filter(|crash| crash.kind != CrashKind::Leak)
    }

    fn end_of_input(&self) -> Option<Diagnosis> {
        let mut input: Input = self.trial.input.clone();
        let unfinished = [&mut input.stdin]
            .into_iter()
            .chain(input.files.values_mut())
            .filter(|text| text.last().is_some_and(|&last| last != b'\n'));
        let changed = unfinished.map(|text| text.push(b'\n')).count();
        (changed > 0
            && self.passes(Trial {
                input: &input,
                ..self.trial.clone()
            }))
        .then(|| Diagnosis::new(DiagnosisKind::EndOfInput, msg!("advice-end-of-input")))
    }

    fn prompt(&self, run: &Run) -> Option<Diagnosis> {
        let may_have_prompts = !self.trial.ignore_prompts
            && run.outcome.stdout.trim_ascii_end().len()
                > self.expected.answer().trim_ascii_end().len();
        let ignoring = Trial {
            channel: Channel::Terminal,
            ignore_prompts: true,
            ..self.trial.clone()
        };
        if !may_have_prompts || ignoring.words_to_type() > MOST_WORDS_TYPED {
            return None;
        }
        let (again, passed) = self.retry(ignoring)?;
        // The terminal alone may be what made it pass.
        let passes_as_it_is = self.judgement(&again).passed() && again.ruling.is_none();
        (passed && !passes_as_it_is)
            .then(|| Diagnosis::new(DiagnosisKind::Prompt, msg!("advice-prompt")))
    }

    fn reads_too_much(&self, run: &Run) -> Option<Diagnosis> {
        if !run.complains_of(&self.trial.program.recipe.out_of_input) {
            return None;
        }
        let typed = Trial {
            channel: Channel::Terminal,
            ignore_prompts: true,
            ..self.trial.clone()
        };
        let advice = if self.trial.channel == Channel::Pipe && self.passes(typed) {
            msg!("advice-two-readers")
        } else {
            msg!("advice-reads-too-much")
        };
        Some(Diagnosis::new(DiagnosisKind::ReadsTooMuch, advice))
    }

    /// Whether the program behaves in one way with its uninitialised variables at zero, and in another with a pattern in them.
    fn uninitialised(&self, run: &Run) -> Option<Diagnosis> {
        if self.trial.program.recipe.fill.is_empty() || self.trial.case.is_random() {
            return None;
        }
        let language = language::of(&self.trial.program.recipe);
        let is_suspect = || {
            self.ready
                .sources
                .own()
                .any(|(_, text)| language.may_read_unset(&Code::parse(&text, language.facts())))
        };
        if self.trial.engine.purpose == Purpose::Marks && !is_suspect() {
            return None;
        }
        // A pattern can make a loop very long.
        let limits = self.limits_near(run, Duration::from_millis(100));
        let behaviour = |fill| {
            let program = self.rebuilt(Variant {
                fill: Some(fill),
                ..Variant::default()
            })?;
            let Run {
                outcome, ruling, ..
            } = Trial {
                program: &program,
                limits,
                ..self.trial.clone()
            }
            .run()
            .ok()?;
            let ending =
                Some(outcome.ending).filter(|_| !matches!(ruling, Some(Ruling::During(_))));
            Some((ending, outcome.stdout, outcome.files))
        };
        let zero = behaviour("zero").filter(|zero| zero.0 != Some(Ending::CpuLimit))?;
        (behaviour("pattern")? != zero && behaviour("zero")? == zero)
            .then(|| Diagnosis::new(DiagnosisKind::Uninitialised, msg!("advice-uninitialised")))
    }

    fn stall(&self, run: &Run) -> Option<Diagnosis> {
        let printed = run.outcome.stdout.len();
        let limits = self.limits_near(run, Duration::from_millis(500));
        let gets_further = |trial: Trial<'_>| {
            trial.run().is_ok_and(|again| {
                again.outcome.stdout.len() > printed
                    && again.dialogue.turns() >= run.dialogue.turns()
            })
        };
        let brief = Trial {
            limits,
            ..self.trial.clone()
        };
        let languages = language::spoken_by(&self.trial.program.recipe);
        let buffers = || languages.iter().flat_map(|it| it.facts().output_buffers);
        let has_own_buffer = || {
            self.ready
                .sources
                .own()
                .any(|(_, text)| buffers().any(|name| text.contains(name)))
        };
        let unflushed = Some(Diagnosis::new(
            DiagnosisKind::Unflushed,
            msg!("advice-unflushed"),
        ));
        if self.trial.channel == Channel::Pipe
            && gets_further(Trial {
                channel: Channel::Terminal,
                ..brief.clone()
            })
        {
            unflushed
        } else if gets_further(Trial {
            on_stall: OnStall::Nudge,
            ..brief.clone()
        }) {
            Some(Diagnosis::new(
                DiagnosisKind::ReadsTooMuch,
                msg!("advice-reads-ahead"),
            ))
        } else {
            unflushed.filter(|_| {
                has_own_buffer()
                    && gets_further(Trial {
                        on_stall: OnStall::EndInput,
                        ..brief
                    })
            })
        }
    }
}
