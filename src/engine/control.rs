//! Programs that are known to be right, run beside a class's: a failure counts only where they pass.

use super::Engine;
use crate::course::{Case, Exercise, built_in_recipes};
use crate::i18n::Locale;
use crate::model::{Files, Judgement, Recipe, Verdict};
use crate::sandbox::{self, SandboxError};
use crate::toolchain::{HealthCheck, Stage, ToolchainError};
use std::sync::{Arc, PoisonError};

/// A control that failed.
#[derive(Debug, Clone)]
pub struct ControlFailure {
    pub scope: Scope,
    /// What a submission's case gets in place of its own judgement.
    pub fault: Judgement,
}

/// Which judgements a failed control puts in doubt.
#[derive(Debug, Clone, PartialEq)]
pub enum Scope {
    /// The exercise itself may be wrong.
    Exercise,
    FailuresIn {
        language: String,
    },
    FailedBuildsIn {
        language: String,
    },
}

impl ControlFailure {
    fn new(scope: Scope, cause: impl std::fmt::Display) -> Self {
        let fault = Judgement::fault(cause);
        Self { scope, fault }
    }

    /// For a case that a submission in this language has failed.
    pub fn covers(&self, own: Option<&str>, failure: &Judgement) -> bool {
        match &self.scope {
            Scope::Exercise => true,
            Scope::FailuresIn { language } => own == Some(language),
            Scope::FailedBuildsIn { language } => {
                own == Some(language) && failure.verdict == Verdict::CompileError
            }
        }
    }
}

/// Fails if this machine cannot give a program what the exercise allows it.
pub fn check_limits(exercise: &Exercise) -> Result<(), SandboxError> {
    let mut limits = Vec::from_iter(exercise.cases.iter().map(|case| case.settings.limits));
    limits.dedup();
    limits.iter().try_for_each(sandbox::check_limits)
}

/// The small program that stands for a build. Where the course's recipe can build nothing but the
/// exercise, the built-in recipe of the same compiler serves.
pub(super) fn health_check(
    language: &str,
    recipe: &Recipe,
    sanitize: bool,
    provided: &Files,
) -> Option<HealthCheck> {
    let check = |recipe| HealthCheck {
        language: language.to_owned(),
        recipe,
        sanitize,
    };
    let built_in = || {
        let usual = built_in_recipes().remove(language)?;
        (usual.build.first() == recipe.build.first())
            .then(|| check(usual.with_libraries_of(recipe)))
    };
    Some(check(recipe.clone()))
        .filter(|check| check.is_possible(provided))
        .or_else(built_in)
}

impl Engine {
    /// Before the first build of its kind, where marks are given.
    pub(super) fn check_before_use(&self, check: &HealthCheck) -> Result<(), ToolchainError> {
        self.toolchain.check_health(check, Stage::Build)?;
        let mut used = self
            .toolchains_used
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if !used.contains(check) {
            used.push(check.clone());
        }
        Ok(())
    }

    /// Tries again each toolchain that has been used.
    pub fn failing_toolchains(&self) -> Vec<ControlFailure> {
        let used = self
            .toolchains_used
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let failures = self.map(&used, |check| {
            let error = self.toolchain.recheck_health(check, Stage::Build).err()?;
            let language = check.language.clone();
            Some(ControlFailure::new(Scope::FailuresIn { language }, error))
        });
        failures.into_iter().flatten().collect()
    }

    /// Builds the exercise's reference afresh, if it has one, and runs it on these cases.
    pub fn failing_reference(
        &self,
        exercise: &Arc<Exercise>,
        cases: &[&Case],
    ) -> Vec<ControlFailure> {
        let Some(reference) = self.reference(exercise) else {
            return Vec::new();
        };
        let mut candidate = self.candidate(Arc::clone(exercise), reference);
        candidate.is_control = true;
        let judged = self.map(cases, |case| candidate.judge_with(case, false));
        let language = candidate.notes().language;
        let mut failures: Vec<ControlFailure> = Vec::new();
        for (case, judgements) in cases.iter().zip(judged) {
            // The reference is that of the first reading.
            let Some(failure) = judgements.into_iter().next().filter(|one| !one.passed()) else {
                continue;
            };
            let scope = match (failure.verdict, language.clone()) {
                (Verdict::CompileError, Some(language)) => Scope::FailedBuildsIn { language },
                (Verdict::JudgeError, Some(language)) => Scope::FailuresIn { language },
                // It is not a program that this exercise takes, so it cannot be built.
                (_, None) => continue,
                _ => Scope::Exercise,
            };
            if failures.iter().all(|known| known.scope != scope) {
                failures.push(ControlFailure::new(
                    scope,
                    describe(exercise, case, &failure),
                ));
            }
        }
        failures
    }
}

/// Students read this too, so it tells nothing of a hidden case or of the reference's source.
fn describe(exercise: &Exercise, case: &Case, failure: &Judgement) -> String {
    let said = failure
        .message
        .as_ref()
        .map(|message| Locale::new(Some("en")).say(message));
    let how = match (failure.verdict, said) {
        (Verdict::CompileError, _) => "does not build here".to_owned(),
        (verdict, Some(said)) if !case.settings.hidden => {
            format!("gets {} on case `{}` ({said})", verdict.name(), case.name)
        }
        (verdict, _) => format!("gets {} on a hidden case", verdict.name()),
    };
    let name = &exercise.name;
    format!(
        "the reference of {name} {how}, so the course or this machine is at fault; \
         `judge verify {name}` shows more"
    )
}
