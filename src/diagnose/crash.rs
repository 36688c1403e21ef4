//! Where and why a program crashed.

use super::memory::Inspection;
use super::rerun::FailedCase;
use super::trace::{Cause, Crash};
use crate::engine::{Run, Trial};
use crate::language::source_line::Explanation;
use crate::language::trace::CrashKind;
use crate::language::{explain, words};
use crate::model::{Diagnosis, DiagnosisKind, Evidence, Judgement, Limits, Title, msg};
use crate::sandbox::Ending;
use crate::text;
use crate::toolchain::{Program, Variant};

impl FailedCase<'_> {
    /// May also put the judgement's message right.
    pub fn runtime_error(&self, run: &Run, judgement: &mut Judgement) -> Option<Cause> {
        let is_signalled = match run.outcome.ending {
            Ending::Signalled(_) => true,
            Ending::Exited(_) => false,
            _ => return None,
        };
        let reported = Crash::read(&run.outcome.stderr, &self.ready.sources, self.recipe());
        if let Some(crash) = reported {
            return Some(self.reported_crash(run, &crash, judgement));
        }
        if !is_signalled && self.has_right_output(run) {
            return Some(Diagnosis::new(DiagnosisKind::ExitCode, msg!("advice-exit-code")).into());
        }
        let outside = (self
            .end_of_input()
            .or_else(|| self.reads_too_much(run))
            .map(Cause::from))
        .or_else(|| self.console_habit(run).map(Cause::from))
        .or_else(|| self.missing_file(run).map(Cause::from));
        if outside.is_some()
            || !(is_signalled || self.has_raised(run) || self.may_misuse_memory(run))
        {
            return outside;
        }
        let inspection = self.inspect(run).unwrap_or_default();
        let overflows = inspection
            .crash
            .as_ref()
            .is_some_and(|it| it.kind == CrashKind::Stack);
        let is_unplaced = inspection.lines().next().is_none();
        let needs_stack = is_signalled && (overflows || is_unplaced) && self.needs_more_stack();
        if needs_stack || (is_signalled && overflows) {
            judgement.message = Some(msg!("stack-overflow", limit = text::size(run.limits.stack)));
        }
        if needs_stack {
            return Some(Cause {
                diagnosis: Diagnosis::new(DiagnosisKind::Crash, msg!("advice-more-stack")),
                lines: inspection.crash.map(|it| it.frames).unwrap_or_default(),
            });
        }
        if inspection
            .crash
            .as_ref()
            .is_some_and(|it| run.complains_of(std::slice::from_ref(&it.cause)))
        {
            leave_out_stderr(judgement);
        }
        let unknown = || Diagnosis::new(DiagnosisKind::Crash, msg!("advice-crash-unknown"));
        self.inspected_crash(&inspection)
            .or_else(|| self.likely_bug(|_| true).map(Cause::from))
            .or_else(|| self.uninitialised(run, &inspection).map(Cause::from))
            .or_else(|| is_signalled.then(|| unknown().into()))
    }

    /// One that the runtime told of by itself.
    fn reported_crash(&self, run: &Run, crash: &Crash, judgement: &mut Judgement) -> Cause {
        leave_out_stderr(judgement);
        let deeper = explain::with_deeper_recursion(self.recipe());
        let deeper = deeper.filter(|_| crash.kind == CrashKind::Stack);
        let says_only_exit_code = crash.kind != CrashKind::Stack
            && !self.trial.case.is_call()
            && matches!(run.outcome.ending, Ending::Exited(code) if code != Program::SANITIZER_EXIT);
        if deeper.is_some() && run.complains_of(&self.recipe().out_of_stack) {
            judgement.message = Some(msg!("recursion-limit"));
        } else if says_only_exit_code {
            judgement.message = Some(msg!("uncaught", cause = crash.cause));
        }
        let finite = deeper.and_then(|recipe| {
            let mut trial = self.with_more_stack();
            let kind = DiagnosisKind::RecursionLimit;
            let place = crash
                .frames
                .first()
                .filter(|_| self.may_rerun_for(&[kind]))?;
            let program = self.rebuilt(&self.ready.sources, &recipe, Variant::default())?;
            trial.program = &program;
            let advice = msg!("advice-recursion-limit");
            (trial.run().ok()?.ended_well())
                .then(|| Explanation::new(Some(kind), advice, place.clone()))
        });
        if let Some(explanation) = finite {
            return explanation.into();
        }
        let cause = crash.explained(&self.ready.sources, self.recipe());
        match self.end_of_input().or_else(|| self.reads_too_much(run)) {
            Some(diagnosis) => Cause { diagnosis, ..cause },
            None => cause,
        }
    }

    /// The first of a warning, an unset value and the crash itself, that meet at a line.
    fn inspected_crash(&self, inspection: &Inspection) -> Option<Cause> {
        let is_met = |it: &Explanation| inspection.lines().any(|line| line.is_same_line(&it.place));
        let crash_line = inspection.crash.as_ref().and_then(|it| it.frames.first());
        let leads_to_crash = |read: &&Explanation| {
            let name = read.advice.argument("name").unwrap_or_default();
            crash_line.is_none_or(|line| {
                line.is_same_line(&read.place) || words(&line.code).any(|word| word == name)
            })
        };
        let unset_read = inspection.unset_read.as_ref().filter(leads_to_crash);
        let explained = self.likely_bug(is_met).or(unset_read.cloned());
        let crash = inspection.crash.as_ref();
        (explained.map(Cause::from))
            .or_else(|| Some(crash?.explained(&self.ready.sources, self.recipe())))
    }

    fn with_more_stack(&self) -> Trial<'_> {
        let limits = self.trial.limits;
        let stack = limits.stack.max(limits.memory);
        Trial {
            limits: Limits { stack, ..limits },
            ..self.trial.clone()
        }
    }

    fn needs_more_stack(&self) -> bool {
        self.may_rerun_for(&[DiagnosisKind::Crash]) && self.passes(self.with_more_stack())
    }

    /// The first of the compiler's warnings of wrong code that `fits`.
    pub fn likely_bug(&self, fits: impl Fn(&Explanation) -> bool) -> Option<Explanation> {
        let id = self.build_id();
        let louder = explain::with_usual_warnings(self.recipe());
        let from_log = || {
            let variant = Variant::of(&self.trial.case.settings.build);
            let recipe = louder.as_ref().unwrap_or(self.recipe());
            // Unless the course asks for no warnings, this build is in the cache, with its log.
            let build = (self.trial.engine.toolchain).build(&self.ready.sources, recipe, &variant);
            build
                .map(|it| it.log.likely_bugs)
                .unwrap_or_default()
                .into()
        };
        let may_have_warnings = self.ready.warned || louder.is_some();
        let all = may_have_warnings.then(|| self.inquiry.likely_bugs.get(id, from_log))?;
        all.iter().find(|it| fits(it)).cloned()
    }
}

/// Where the advice tells what it says.
fn leave_out_stderr(judgement: &mut Judgement) {
    let is_stderr = |it: &Evidence| {
        matches!(
            it,
            Evidence::Text {
                title: Title::Stderr,
                ..
            }
        )
    };
    judgement.evidence.retain(|shown| !is_stderr(shown));
}
