//! One failed case, and the ways to try it again with one thing changed.

use super::inquiry::{BuildId, Inquiry};
use crate::engine::{Assessor, Run, Trial};
use crate::language::Sources;
use crate::model::{DiagnosisKind, Files, Limits, Recipe};
use crate::oracle::Ruling;
use crate::sandbox::Ending;
use crate::toolchain::{Program, Variant};
use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

/// Under one reading.
pub struct FailedCase<'a> {
    pub assessor: &'a Assessor<'a>,
    pub inquiry: &'a Inquiry,
    /// The diagnoses that are worth another run. None for all.
    pub promising: Option<&'a BTreeSet<DiagnosisKind>>,
}

impl<'a> Deref for FailedCase<'a> {
    type Target = Assessor<'a>;

    fn deref(&self) -> &Assessor<'a> {
        self.assessor
    }
}

/// What can be seen of a run from outside.
#[derive(PartialEq)]
pub struct Behaviour<'r> {
    ending: Option<Ending>,
    stdout: &'r [u8],
    files: &'r Files,
}

impl<'r> Behaviour<'r> {
    pub fn of(run: &'r Run) -> Self {
        // How a program ends after an oracle has ruled depends on when it was stopped.
        let is_stopped = matches!(run.ruling, Some(Ruling::During(_)));
        Self {
            ending: Some(run.outcome.ending).filter(|_| !is_stopped),
            stdout: &run.outcome.stdout,
            files: &run.outcome.files,
        }
    }
}

impl FailedCase<'_> {
    pub fn build_id(&self) -> BuildId {
        BuildId::of(self.ready)
    }

    pub fn recipe(&self) -> &Recipe {
        &self.ready.program.recipe
    }

    pub fn may_rerun_for(&self, kinds: &[DiagnosisKind]) -> bool {
        let promising = self.promising;
        promising.is_none_or(|promising| kinds.iter().any(|kind| promising.contains(kind)))
    }

    /// Nothing if the build fails.
    pub fn rebuilt(
        &self,
        sources: &Sources,
        recipe: &Recipe,
        variant: Variant,
    ) -> Option<Arc<Program>> {
        let variant = Variant {
            make: self.trial.case.settings.build.make.clone(),
            ..variant
        };
        let toolchain = &self.trial.engine.toolchain;
        toolchain.build(sources, recipe, &variant).ok()?.program
    }

    /// With enough time to get as far as the run did, and somewhat further.
    pub fn trial_near(&self, run: &Run, more: Duration) -> Trial<'_> {
        let limits = self.trial.limits;
        let cpu = limits.cpu.min(4 * run.outcome.usage.cpu + more);
        Trial {
            limits: Limits { cpu, ..limits },
            ..self.trial.clone()
        }
    }

    pub fn run_passes(&self, trial: Trial<'_>, run: &Run) -> bool {
        let assessor = Assessor {
            trial,
            ready: self.ready,
            expected: self.expected,
        };
        assessor.judgement(run).passed()
    }

    pub fn passes(&self, trial: Trial<'_>) -> bool {
        trial.run().is_ok_and(|run| self.run_passes(trial, &run))
    }

    /// Whether the changed trial behaves otherwise than `run` did, and not by chance.
    pub fn behaves_otherwise(&self, changed: &Trial<'_>, run: &Run) -> bool {
        let (Ok(first), false) = (changed.run(), self.trial.case.is_random()) else {
            return false;
        };
        let repeats = |again: Run| Behaviour::of(&again) == Behaviour::of(&first);
        Behaviour::of(&first) != Behaviour::of(run) && changed.run().is_ok_and(repeats)
    }
}
