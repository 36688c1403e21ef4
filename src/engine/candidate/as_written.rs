//! A repair never costs points: a case short of full marks is also run on the program as it was written.

use super::Candidate;
use crate::course::Case;
use crate::engine::prepare::{Prepared, Ready};
use crate::model::{BuildNotes, BuildSettings, Judgement, Verdict};

/// Earlier fields count for more.
#[derive(PartialEq, PartialOrd)]
struct Merit {
    /// The better result is then unknown.
    is_fault: bool,
    points: f64,
    credit: f64,
    earns_without_warnings: bool,
}

impl Candidate<'_> {
    /// For each reading, the better of `repaired` and the judgement without repairs.
    pub(super) fn or_as_written(&self, case: &Case, repaired: Vec<Judgement>) -> Vec<Judgement> {
        let merit = |judgement: &Judgement| Merit {
            is_fault: judgement.verdict == Verdict::JudgeError,
            points: judgement.points.unwrap_or(judgement.credit * case.points),
            credit: judgement.credit,
            earns_without_warnings: judgement.credit > 0.0 && !judgement.warned,
        };
        let is_short = repaired.iter().any(|it| !it.passed() || it.credit < 1.0);
        let is_warned = repaired.iter().any(|it| it.warned);
        if !(is_short || is_warned) || repaired.iter().any(|it| merit(it).is_fault) {
            return repaired;
        }
        let as_written = match self.as_written(case).map(|prepared| &prepared.ready) {
            Some(Ok(ready)) if is_short || !ready.warned => {
                self.judge_program(case, || Ok(ready), false)
            }
            Some(Err(failure)) if merit(failure).is_fault => vec![failure.clone()],
            _ => return repaired,
        };
        let better = |reading: usize| {
            let [repaired, as_written] =
                [&repaired, &as_written].map(|all| all.get(reading).unwrap_or(&all[0]));
            match merit(as_written) > merit(repaired) {
                true => as_written.clone(),
                false => repaired.clone(),
            }
        };
        (0..repaired.len().max(as_written.len()))
            .map(better)
            .collect()
    }

    /// Nothing if that is the same program.
    fn as_written(&self, case: &Case) -> Option<&Prepared> {
        let (build, repaired) = (&case.settings.build, self.prepared(case).ok()?);
        // A renamed file can also be the cause of a refusal, which lists no repairs.
        let is_refused = repaired.ready.is_err() && repaired.notes.language.is_none();
        if !build.repairs
            || self.given.is_some()
            || (repaired.notes.repairs.is_empty() && !is_refused)
        {
            return None;
        }
        let prepare = || {
            let _shared = self.share_machine();
            let plain = BuildSettings {
                repairs: false,
                ..(**build).clone()
            };
            let as_written = self.engine.prepare(
                &self.exercise,
                &self.submission,
                None,
                &plain,
                self.is_control,
            );
            let is_same = |plain: &Ready| {
                repaired
                    .ready
                    .as_ref()
                    .is_ok_and(|it| it.sources == plain.sources)
            };
            (!as_written.ready.as_ref().is_ok_and(is_same)).then(|| Box::new(as_written))
        };
        repaired.as_written.get_or_init(prepare).as_deref()
    }
}

/// A build's notes, without a failure or warnings that only a repair brought.
pub(super) fn shown_notes(repaired: &Prepared) -> BuildNotes {
    let is_better = |plain: &&Prepared| {
        plain.ready.is_ok()
            && (repaired.ready.is_err() || plain.notes.warning_count < repaired.notes.warning_count)
    };
    let as_written = repaired.as_written.get().and_then(Option::as_deref);
    as_written
        .filter(is_better)
        .unwrap_or(repaired)
        .notes
        .clone()
}
