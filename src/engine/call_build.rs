//! Leaving out of a build the calls that stop it, so that each costs only itself.

use super::call_failures::CalledCode;
use super::fault::Failure;
use crate::language::calls::errors;
use crate::language::{self, Sources};
use crate::model::{BuildSettings, Call, Judgement};
use crate::toolchain::Build;
use std::collections::BTreeMap;

/// Why each call that was left out does not build, by its id.
pub type UnbuiltCalls = BTreeMap<String, Judgement>;

pub struct Attempt {
    pub sources: Sources,
    pub build: Build,
}

impl Attempt {
    /// Whether the compiler refused it, and was not stopped by a limit.
    fn is_refused(&self) -> bool {
        self.build.program.is_none() && self.build.log.stopped.is_none()
    }
}

pub struct CallBuilder<'a> {
    pub settings: &'a BuildSettings,
    /// Builds the submission with only these calls.
    pub build_with: &'a dyn Fn(&[&Call]) -> Result<Attempt, Failure>,
}

impl CallBuilder<'_> {
    /// From a build with all the calls, to one that succeeds or fails through the student's files alone.
    pub fn without_unbuilt(
        &self,
        mut latest: Attempt,
        unbuilt: &mut UnbuiltCalls,
    ) -> Result<Attempt, Failure> {
        let mut kept = Vec::from_iter(self.settings.calls.values());
        kept.retain(|_| {
            language::of(self.code(&latest).recipe)
                .calls()
                .is_some_and(|it| !it.reads_request())
        });
        while latest.is_refused() && !kept.is_empty() {
            let before = unbuilt.len();
            self.blame_by_place(&latest, unbuilt);
            if unbuilt.len() == before {
                let bare = (self.build_with)(&[])?;
                if bare.build.program.is_none() {
                    return Ok(bare);
                }
                self.blame_by_halves(&kept, &latest, unbuilt)?;
            }
            if unbuilt.len() == before {
                break;
            }
            kept.retain(|call| !unbuilt.contains_key(&call.id));
            tracing::debug!(
                left_out = unbuilt.len(),
                "builds again, without the calls that do not compile"
            );
            latest = (self.build_with)(&kept)?;
        }
        Ok(latest)
    }

    fn code<'a>(&'a self, attempt: &'a Attempt) -> CalledCode<'a> {
        CalledCode {
            sources: &attempt.sources,
            recipe: &self.settings.recipes[&attempt.sources.language],
            calls: &self.settings.calls,
        }
    }

    /// Only if the first error is a call's, since the others may follow from one that is not.
    fn blame_by_place(&self, failed: &Attempt, unbuilt: &mut UnbuiltCalls) {
        let code = self.code(failed);
        for found in errors::of_build(&failed.build.log.output, code.sources, code.recipe) {
            let Some(call) = found.call.and_then(|id| self.settings.calls.get(&id)) else {
                return;
            };
            unbuilt
                .entry(call.id.clone())
                .or_insert_with(|| code.unbuilt(call, &found.error));
        }
    }

    /// For errors that name no call: `failed` is the build of these.
    fn blame_by_halves(
        &self,
        calls: &[&Call],
        failed: &Attempt,
        unbuilt: &mut UnbuiltCalls,
    ) -> Result<(), Failure> {
        if let [call] = calls {
            let error = failed.build.log.first_error.iter();
            unbuilt.extend(
                error.map(|error| (call.id.clone(), self.code(failed).unbuilt(call, error))),
            );
            return Ok(());
        }
        for half in calls.chunks(calls.len().div_ceil(2)) {
            let attempt = (self.build_with)(half)?;
            if attempt.is_refused() {
                self.blame_by_halves(half, &attempt, unbuilt)?;
            }
        }
        Ok(())
    }
}
