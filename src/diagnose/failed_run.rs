//! The order in which a failure's causes are looked for. Those that a run can prove come first.

use super::input::unread_replies;
use super::output::Mismatch;
use super::rerun::FailedCase;
use super::trace::{Cause, Crash};
use crate::engine::{Observed, Run};
use crate::language::source_line::{Explanation, SourceLine};
use crate::model::{Compare, Diagnosis, DiagnosisKind, Judgement, Verdict, msg};

impl FailedCase<'_> {
    pub fn explain(&self, observed: &Observed, judgement: &mut Judgement) {
        if judgement.diagnosis.is_some() {
            return;
        }
        let cause = match (observed, judgement.verdict) {
            (
                Observed::Stopped {
                    has_unread_replies: true,
                    ..
                },
                _,
            ) => Some(unread_replies().into()),
            (Observed::Stopped { repeated, .. }, _) => self.stopped(repeated.as_deref()),
            // What a call printed says nothing of why its result is wrong.
            (Observed::Run(run), Verdict::WrongAnswer) if self.has_wrong_result(run) => {
                match self.has_raised(run) {
                    true => self.runtime_error(run, judgement),
                    false => self.wrong_code(run).or_else(|| self.suspect_code(run)),
                }
            }
            (Observed::Run(run), Verdict::WrongAnswer) => self.wrong_answer(run),
            (Observed::Run(run), Verdict::RuntimeError) => self.runtime_error(run, judgement),
            (Observed::Run(run), Verdict::Stalled) => self.stall(run).map(Cause::from),
            _ => None,
        };
        if let Some(Cause { diagnosis, lines }) = cause {
            judgement.diagnosis = Some(diagnosis);
            judgement.evidence.splice(..0, SourceLine::evidence(&lines));
        }
    }

    fn stopped(&self, repeated: Option<&str>) -> Option<Cause> {
        let endless_loop = |text: &str| {
            let advice = msg!("advice-endless-loop", text = text);
            Diagnosis::new(DiagnosisKind::EndlessLoop, advice).into()
        };
        (self
            .end_of_input()
            .or_else(|| self.never_reads())
            .map(Cause::from))
        .or_else(|| self.likely_bug(|_| true).map(Cause::from))
        .or_else(|| repeated.map(endless_loop))
    }

    fn wrong_answer(&self, run: &Run) -> Option<Cause> {
        if run.ruling.is_some() {
            let unread = || self.never_reads().filter(|_| run.dialogue.turns() > 1);
            let seen_unread = || run.dialogue.has_unread_replies.then(unread_replies);
            let diagnosis = self.prompt(run).or_else(seen_unread).or_else(unread);
            return (diagnosis.map(Cause::from))
                .or_else(|| self.wrong_code(run))
                .or_else(|| self.suspect_code(run));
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
            files.find(|file| !file.passes(file.got))
        };
        let exit_is_wrong = self.bad_ending(run).is_some();
        if exit_is_wrong && on_stdout.is_none() && self.has_right_output(run) {
            return Some(Diagnosis::new(DiagnosisKind::ExitCode, msg!("advice-exit-error")).into());
        }
        // Undoing one mistake passes the case only if it is the only one.
        let has_other_faults = exit_is_wrong
            || (on_stdout.is_some() && (in_file().is_some() || self.unwritten_file(run).is_some()));
        let mismatch = on_stdout.or_else(in_file).filter(|_| !has_other_faults);
        let mismatch = mismatch.as_ref();
        let driven = mismatch.filter(|_| self.ready.sources.has_driver);
        driven
            .and_then(Mismatch::prints_instead_of_returning)
            .or_else(|| mismatch?.slip())
            .or_else(|| self.end_of_input())
            .or_else(|| self.prompt(run))
            .map(Cause::from)
            .or_else(|| self.wrong_code(run))
            .or_else(|| {
                let extra = mismatch?.extra_output(|line| self.answers().has_form_of(line));
                extra.map(Cause::from)
            })
            .or_else(|| self.suspect_code(run))
            .or_else(|| mismatch?.amount().map(Cause::from))
    }

    /// A line that is wrong whatever the exercise asks, and that another run shows to matter here.
    fn wrong_code(&self, run: &Run) -> Option<Cause> {
        if let Some(outside) = self.console_habit(run).or_else(|| self.missing_file(run)) {
            return Some(outside.into());
        }
        let inspection = self.may_misuse_memory(run).then(|| self.inspect(run))??;
        // A read that the compiler saw through is what leaves a variable unset.
        let read = inspection.unset_read.as_ref();
        let read_line = read.and_then(|it| it.advice.argument("read")?.parse().ok());
        let is_met = |it: &Explanation| {
            read_line == Some(it.place.line)
                || inspection.lines().any(|line| line.is_same_line(&it.place))
        };
        let bad_access = |crash: &Crash| crash.as_bad_access(&self.ready.sources, self.recipe());
        let placed = (inspection.lines().next())
            .and_then(|_| self.likely_bug(is_met))
            .or_else(|| read.cloned())
            .or_else(|| bad_access(inspection.crash.as_ref()?));
        placed.map(Cause::from).or_else(|| {
            let unplaced = self.uninitialised(run, &inspection)?;
            Some(
                self.likely_bug(|_| true)
                    .map_or(unplaced.into(), Cause::from),
            )
        })
    }

    /// A line that is wrong whenever it runs, though nothing shows that it matters here.
    fn suspect_code(&self, run: &Run) -> Option<Cause> {
        let is_worth_asking = self.ready.warned || self.may_misuse_memory(run);
        is_worth_asking
            .then(|| self.likely_bug(|_| true))?
            .map(Cause::from)
    }
}
