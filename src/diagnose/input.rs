//! Failures that come from how a program reads, or from where.

use super::inquiry::WithoutHabit;
use super::output::Mismatch;
use super::rerun::FailedCase;
use crate::course::Input;
use crate::engine::{Assessor, OnStall, Run, Trial};
use crate::language::source_line::Explanation;
use crate::language::{self, explain};
use crate::model::{Channel, Compare, Diagnosis, DiagnosisKind, msg};
use crate::toolchain::Variant;
use std::time::Duration;

/// Typing a long input takes seconds, and a shorter case shows the same prompts.
const MOST_WORDS_TYPED: usize = 2000;
const MOST_FILES_TRIED: usize = 3;
const SOMEWHAT_LONGER: Duration = Duration::from_millis(500);

impl FailedCase<'_> {
    pub fn end_of_input(&self) -> Option<Diagnosis> {
        let is_unfinished = |text: &[u8]| text.last().is_some_and(|&last| last != b'\n');
        let given = self.trial.input;
        let mut texts = [&given.stdin].into_iter().chain(given.files.values());
        if !texts.any(|it| is_unfinished(it)) || !self.may_rerun_for(&[DiagnosisKind::EndOfInput]) {
            return None;
        }
        let mut input: Input = given.clone();
        let texts = [&mut input.stdin]
            .into_iter()
            .chain(input.files.values_mut());
        texts
            .filter(|it| is_unfinished(it))
            .for_each(|it| it.push(b'\n'));
        let finished = Trial {
            input: &input,
            ..self.trial.clone()
        };
        self.passes(finished)
            .then(|| Diagnosis::new(DiagnosisKind::EndOfInput, msg!("advice-end-of-input")))
    }

    pub fn prompt(&self, run: &Run) -> Option<Diagnosis> {
        let may_have_prompts = !self.trial.ignore_prompts
            && self.may_rerun_for(&[DiagnosisKind::Prompt])
            && run.outcome.stdout.trim_ascii_end().len()
                > self.expected.answer().trim_ascii_end().len();
        let ignoring = Assessor {
            trial: Trial {
                channel: Channel::Terminal,
                ignore_prompts: true,
                ..self.trial.clone()
            },
            ready: self.ready,
            expected: self.expected,
        };
        if !may_have_prompts || ignoring.trial.words_to_type() > MOST_WORDS_TYPED {
            return None;
        }
        let again = ignoring.trial.run().ok()?;
        // The terminal alone may be what made it pass.
        if self.judgement(&again).passed() && again.ruling.is_none() {
            return None;
        }
        let advice = if ignoring.judgement(&again).passed() {
            msg!("advice-prompt")
        } else {
            let Compare::Builtin(comparison) = &self.trial.case.settings.compare else {
                return None;
            };
            let got = ignoring.nearest_version(&again);
            let has_prompts = got.len() < again.outcome.stdout.len() && again.ruling.is_none();
            let mismatch = Mismatch {
                comparison,
                expected: self.expected.answer(),
                got: &got,
            };
            let slip = mismatch
                .slip()
                .filter(|_| has_prompts && again.ended_well())?;
            slip.advice.with("besides", "prompts")
        };
        Some(Diagnosis::new(DiagnosisKind::Prompt, advice))
    }

    pub fn reads_too_much(&self, run: &Run) -> Option<Diagnosis> {
        if !run.complains_of(&self.recipe().out_of_input) {
            return None;
        }
        let typed = Trial {
            channel: Channel::Terminal,
            ignore_prompts: true,
            ..self.trial.clone()
        };
        let may_share_pipe = self.trial.channel == Channel::Pipe
            && self.may_rerun_for(&[DiagnosisKind::ReadsTooMuch]);
        let advice = match may_share_pipe && self.passes(typed) {
            true => msg!("advice-two-readers"),
            false => msg!("advice-reads-too-much"),
        };
        Some(Diagnosis::new(DiagnosisKind::ReadsTooMuch, advice))
    }

    /// A call such as `fflush(stdin)`, without which the program behaves otherwise.
    pub fn console_habit(&self, run: &Run) -> Option<Explanation> {
        let all = self.inquiry.without_habits.get(self.build_id(), || {
            let experiments = language::of(self.recipe()).experiments(&self.ready.sources);
            let built = experiments.into_iter().filter_map(|it| {
                // The stand-ins need not meet a course's standard.
                let mut recipe = self.recipe().clone();
                recipe.build.push("-w".into());
                Some(WithoutHabit {
                    program: self.rebuilt(&it.sources, &recipe, Variant::default())?,
                    explanation: it.explanation,
                })
            });
            built.collect()
        });
        let matters = |it: &&WithoutHabit| {
            let mut trial = self.trial_near(run, SOMEWHAT_LONGER);
            if it.explanation.kind != Some(DiagnosisKind::FlushesInput) {
                trial.program = &it.program;
                return self.behaves_otherwise(&trial, run);
            }
            // Only at a keyboard is the rest of a line all that there is to discard.
            (trial.channel, trial.ignore_prompts) = (Channel::Terminal, false);
            let typed = (trial.words_to_type() <= MOST_WORDS_TYPED).then(|| trial.run().ok());
            trial.program = &it.program;
            typed
                .flatten()
                .is_some_and(|typed| self.behaves_otherwise(&trial, &typed))
        };
        let worth_trying = |it: &&WithoutHabit| self.may_rerun_for(it.explanation.kind.as_slice());
        let found = all.iter().filter(worth_trying).find(matters)?;
        Some(found.explanation.clone())
    }

    /// A file that the source names and the case does not give, with which the program behaves otherwise.
    pub fn missing_file(&self, run: &Run) -> Option<Explanation> {
        let given = self.trial.input;
        // A case may be about a file that is not there.
        let is_due = |name: &String| {
            given.files.contains_key(name)
                || given.args.contains(name)
                || self.trial.case.settings.expect_files.contains_key(name)
        };
        let named = (self.inquiry.named_files).get(self.build_id(), || {
            explain::named_files(&self.ready.sources).into()
        });
        let absent = named.iter().filter(|it| !is_due(&it.name));
        let mut absent = absent.filter(|_| self.may_rerun_for(&[DiagnosisKind::MissingFile]));
        let file = absent.by_ref().take(MOST_FILES_TRIED).find(|file| {
            let mut input = given.clone();
            let content = [&given.stdin[..], b"\n1 1\n"].concat();
            input.files.insert(file.name.clone(), content);
            let mut trial = self.trial_near(run, SOMEWHAT_LONGER);
            trial.input = &input;
            self.behaves_otherwise(&trial, run)
        })?;
        let advice = msg!("advice-missing-file", path = file.name);
        let kind = Some(DiagnosisKind::MissingFile);
        Some(Explanation::new(kind, advice, file.place.clone()))
    }

    /// In a dialogue, by a program that has no means to read.
    pub fn never_reads(&self) -> Option<Diagnosis> {
        self.trial.case.settings.oracle.as_ref()?;
        let is_deaf = || explain::reads_no_input(&self.ready.sources, self.recipe());
        let is_deaf = self.inquiry.reads_no_input.get(self.build_id(), is_deaf);
        is_deaf.then(unread_replies)
    }

    pub fn stall(&self, run: &Run) -> Option<Diagnosis> {
        let printed = run.outcome.stdout.len();
        let gets_further = |trial: Trial<'_>| {
            trial.run().is_ok_and(|again| {
                again.outcome.stdout.len() > printed
                    && again.dialogue.turns() >= run.dialogue.turns()
            })
        };
        if !self.may_rerun_for(&[DiagnosisKind::Unflushed, DiagnosisKind::ReadsTooMuch]) {
            return None;
        }
        let brief = self.trial_near(run, SOMEWHAT_LONGER);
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

pub fn unread_replies() -> Diagnosis {
    Diagnosis::new(DiagnosisKind::UnreadReplies, msg!("advice-unread-replies"))
}
