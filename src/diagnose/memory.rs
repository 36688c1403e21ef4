//! Bad accesses and reads of what was never set, found by one more build with checks in it.

use super::inquiry::CheckedBuild;
use super::rerun::{Behaviour, FailedCase};
use super::trace::Crash;
use crate::compare::numbers_in;
use crate::engine::{Purpose, Run};
use crate::language::source_line::{Explanation, SourceLine};
use crate::language::trace::CrashKind;
use crate::language::{self, Code, UnsetRisk};
use crate::model::{Diagnosis, DiagnosisKind, msg};
use crate::os;
use crate::sandbox::Ending;
use crate::toolchain::Variant;
use std::sync::Arc;
use std::time::Duration;

/// A pattern can make a loop very long.
const SOMEWHAT_LONGER: Duration = Duration::from_millis(100);
/// What the checked build can lead to.
pub const FOUND_BY_CHECKS: [DiagnosisKind; 4] = [
    DiagnosisKind::BadAccess,
    DiagnosisKind::CompilerWarning,
    DiagnosisKind::Crash,
    DiagnosisKind::Uninitialised,
];

/// What a case showed under the checked build.
#[derive(Default)]
pub struct Inspection {
    pub crash: Option<Crash>,
    /// Only where the pattern changed what the program did.
    pub unset_read: Option<Explanation>,
    /// The run, if it differed from the plain one.
    pub changed_run: Option<Run>,
}

impl Inspection {
    pub fn lines(&self) -> impl Iterator<Item = &SourceLine> {
        let unset = self.unset_read.iter().map(|read| &read.place);
        unset.chain(self.crash.iter().flat_map(|crash| &crash.frames))
    }
}

impl FailedCase<'_> {
    /// For a mark, a build is spent on a wrong answer only where something suggests it.
    pub fn may_misuse_memory(&self, run: &Run) -> bool {
        let language = language::of(self.recipe());
        let find_risk = || {
            let own = self.ready.sources.own();
            let risks =
                own.map(|(_, text)| language.unset_risk(&Code::parse(&text, language.facts())));
            risks.max().unwrap_or(UnsetRisk::None)
        };
        let is_suspect = || match self.inquiry.unset_risk.get(self.build_id(), find_risk) {
            UnsetRisk::None => false,
            UnsetRisk::InArrayOfNumbers => !self.inquiry.has_cleared_failure,
            UnsetRisk::High => true,
        };
        !self.recipe().fill.is_empty()
            && (self.trial.engine.purpose == Purpose::Feedback
                || has_garbage(&run.outcome.stdout, self.expected.answer())
                || is_suspect())
    }

    pub fn inspect(&self, run: &Run) -> Option<Inspection> {
        let has_checks = !(self.recipe().sanitize.is_empty() && self.recipe().fill.is_empty());
        if !has_checks || !self.may_rerun_for(&FOUND_BY_CHECKS) {
            return None;
        }
        let checked = (self.inquiry.checked_build).get(self.build_id(), || self.checked_build())?;
        let mut trial = self.trial_near(run, SOMEWHAT_LONGER);
        trial.program = &checked.program;
        let uncaught = self.has_raised(run).then(|| self.trial.input_for_crash());
        trial.input = uncaught.as_ref().unwrap_or(trial.input);
        let mut again = trial.run().ok()?;
        let stderr = &again.outcome.stderr;
        let crash = Crash::read(stderr, &self.ready.sources, self.recipe());
        let probe = checked.probe.as_ref();
        let unset_read = probe.and_then(|it| it.first_unset_read(stderr)).cloned();
        // A leak changes only how it ends.
        let leaks = crash.as_ref().is_some_and(|it| it.kind == CrashKind::Leak);
        if leaks {
            again.outcome.ending = run.outcome.ending;
        }
        let has_changed = Behaviour::of(&again) != Behaviour::of(run);
        Some(Inspection {
            crash: crash.filter(|_| !leaks),
            unset_read: unset_read.filter(|_| has_changed),
            changed_run: has_changed.then_some(again),
        })
    }

    fn checked_build(&self) -> Option<Arc<CheckedBuild>> {
        tracing::debug!("makes the checked build");
        let variant = Variant {
            sanitize: true,
            fill: Some("pattern"),
            ..Variant::default()
        };
        let mut recipe = self.recipe().clone();
        let probe = language::of(&recipe).read_probe(&self.ready.sources);
        // The checks need not meet a course's standard.
        recipe.fill.extend(probe.iter().map(|_| "-w".to_owned()));
        let probed = probe.and_then(|probe| {
            let mut recipe = recipe.clone();
            let flags = os::QUICK_SANITIZER_LINK.iter();
            recipe.sanitize.extend(flags.map(|&flag| flag.to_owned()));
            let program = self.rebuilt(&probe.sources, &recipe, variant.clone())?;
            let probe = Some(probe);
            Some(CheckedBuild { program, probe })
        });
        let plain = || {
            let variants = [
                variant.clone(),
                Variant {
                    fill: None,
                    ..variant.clone()
                },
            ];
            // An older compiler cannot fill variables.
            let mut built = variants.into_iter();
            let program = built.find_map(|it| self.rebuilt(&self.ready.sources, &recipe, it))?;
            let probe = None;
            Some(CheckedBuild { program, probe })
        };
        probed.or_else(plain).map(Arc::new)
    }

    /// Where no read was caught: whether the program behaves in one way with its unset variables at
    /// zero, and in another with a pattern in them.
    pub fn uninitialised(&self, run: &Run, inspection: &Inspection) -> Option<Diagnosis> {
        inspection.changed_run.as_ref()?;
        let filled = |fill| {
            let variant = Variant {
                fill: Some(fill),
                ..Variant::default()
            };
            self.rebuilt(&self.ready.sources, self.recipe(), variant)
        };
        let (zero, pattern) = (filled("zero")?, filled("pattern")?);
        let mut trial = self.trial_near(run, SOMEWHAT_LONGER);
        trial.program = &pattern;
        let with_pattern = trial.run().ok()?;
        trial.program = &zero;
        let with_zero = trial.run().ok()?;
        (with_zero.outcome.ending != Ending::CpuLimit
            && self.behaves_otherwise(&trial, &with_pattern))
        .then(|| Diagnosis::new(DiagnosisKind::Uninitialised, msg!("advice-uninitialised")))
    }
}

/// Whether the output has what unset memory looks like: a far longer number, or bytes that are no text.
fn has_garbage(got: &[u8], expected: &[u8]) -> bool {
    let longest = |text| numbers_in(text).map(|it| it.len()).max().unwrap_or(0);
    let is_data = |text: &[u8]| {
        let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        str::from_utf8(text).is_err() || text.iter().any(is_control)
    };
    longest(got) >= longest(expected).max(2) + 3 || (is_data(got) && !is_data(expected))
}
