//! What a draft does on each probe as it is: how near it comes, which statements run, and what each prints.

use super::batches::{Attempt, BuiltBatch, Parsed};
use super::probes::Probe;
use super::subject::{Stop, Subject};
use crate::engine::{Budget, Candidate, Observed, VersionResult};
use crate::language::fixes::Syntax;
use crate::language::fixes::launch::{MARKED, TRACED, Trace};
use crate::model::Verdict;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

/// Any version may take this many steps, and more for a longer answer.
const LEAST_STEPS: u64 = 20_000;
const STEPS_FOR_A_BYTE: u64 = 20;
/// How many times the draft's own steps a version may take.
const LEEWAY: u64 = 8;
const LEAST_OUTPUT: u64 = 4 << 10;
/// Where no answer says how much is printed.
const AMPLE_OUTPUT: u64 = 256 << 10;

pub struct Sighting {
    pub distance: f64,
    /// The sites that ran. Empty if that is not known.
    pub covered: HashSet<usize>,
    pub steps: u64,
    /// For each version of the draft.
    pub budget: Budget,
    pub result: VersionResult,
    /// Its output, with the site of each print.
    pub prints: Trace,
}

pub struct Survey {
    pub parsed: Arc<Parsed>,
    traced: BuiltBatch,
    /// In the order of the probes.
    pub sightings: Vec<Sighting>,
}

/// What a run may use of which nothing is known yet.
fn first_budget(subject: &Subject<'_>, probe: &Probe) -> Budget {
    let is_stopped = |&at: &usize| {
        matches!(
            subject.verdict(at),
            Some(Verdict::TimeLimit | Verdict::OutputLimit)
        )
    };
    let times = match subject.syntax {
        _ if probe.cases.iter().any(is_stopped) => 5,
        Syntax::Python => 50,
        _ => 1000,
    };
    let answer = probe.answer.as_ref().map_or(0, Vec::len) as u64;
    Budget {
        steps: times * LEAST_STEPS + STEPS_FOR_A_BYTE * answer,
        output: AMPLE_OUTPUT + 8 * answer,
    }
}

impl Sighting {
    fn new(subject: &Subject<'_>, probe: &Probe, mut results: Vec<VersionResult>) -> Self {
        let prints = results
            .get(1)
            .map(|it| Trace::of(&it.stdout))
            .unwrap_or_default();
        let result = results.swap_remove(0);
        let (steps, first) = (result.stderr.steps, first_budget(subject, probe));
        let answer = probe.answer.as_ref().map(|it| it.len() as u64);
        let is_endless = 2 * steps > first.steps && !result.has_ended_well;
        let printed = if result.has_ended_well {
            result.stdout.len() + result.stderr.text.len()
        } else {
            0
        };
        let budget = Budget {
            steps: STEPS_FOR_A_BYTE * answer.unwrap_or(0)
                + match steps {
                    0 => first.steps / 10,
                    _ if is_endless => 5 * LEAST_STEPS,
                    _ => LEAST_STEPS + 2 * LEEWAY * steps,
                },
            output: 2 * printed as u64 + answer.map_or(AMPLE_OUTPUT, |it| LEAST_OUTPUT + 2 * it),
        };
        Self {
            distance: probe.distance(&result),
            covered: result.stderr.marks.iter().map(|it| it.site).collect(),
            steps,
            budget,
            result,
            prints,
        }
    }
}

impl Survey {
    /// Nothing if the draft cannot be built with its statements counted.
    pub fn new(
        subject: &Subject<'_>,
        texts: &Arc<Vec<String>>,
        fill: Option<&'static str>,
        probes: &[Probe],
    ) -> Result<Option<Self>, Stop> {
        let parsed = Arc::new(Parsed::new(subject.syntax, Arc::clone(texts), fill));
        let Some(traced) = BuiltBatch::new(subject, &parsed, BTreeMap::new(), &probes[0])? else {
            return Ok(None);
        };
        let mut survey = Self {
            parsed,
            traced,
            sightings: Vec::new(),
        };
        survey.catch_up(subject, probes)?;
        Ok(Some(survey))
    }

    /// Runs the probes that were added since.
    pub fn catch_up(&mut self, subject: &Subject<'_>, probes: &[Probe]) -> Result<(), Stop> {
        let new = &probes[self.sightings.len()..];
        let attempts = Vec::from_iter(new.iter().map(|probe| Attempt {
            probe,
            budget: first_budget(subject, probe),
        }));
        let has_answers = new.iter().any(|it| it.answer.is_some());
        let versions: &[i64] = if has_answers {
            &[TRACED, MARKED]
        } else {
            &[TRACED]
        };
        let all = self
            .traced
            .run(subject, &attempts, versions, |_, result| result)?;
        self.sightings.extend(
            new.iter()
                .zip(all)
                .map(|(probe, results)| Sighting::new(subject, probe, results)),
        );
        Ok(())
    }

    pub fn distances(&self) -> Vec<f64> {
        self.sightings.iter().map(|it| it.distance).collect()
    }

    /// Whether a probe that fails runs this part of a file, for all that is known.
    pub fn may_have_run_in_failure(&self, file: usize, part: Range<usize>) -> bool {
        let sites = self.parsed.files[file]
            .sites
            .all
            .iter()
            .zip(self.parsed.first_site(file)..);
        let inside = Vec::from_iter(
            sites
                .filter(|(site, _)| part.contains(&site.place.start))
                .map(|it| it.1),
        );
        let runs = |it: &Sighting| {
            it.covered.is_empty() || inside.iter().any(|site| it.covered.contains(site))
        };
        inside.is_empty()
            || self
                .sightings
                .iter()
                .any(|it| it.distance > 0.0 && runs(it))
    }

    pub fn passes(&self) -> bool {
        self.sightings.iter().all(|it| it.distance == 0.0)
    }

    /// Whether it does on each probe what the submission does when it is built as usual.
    pub fn is_faithful(&self, subject: &Subject<'_>, probes: &[Probe]) -> bool {
        let usual = Candidate::of(subject.engine, subject.exercise, subject.submission.clone());
        probes.iter().zip(&self.sightings).all(|(probe, sighting)| {
            let (at, passes) = (probe.cases[0], sighting.distance == 0.0);
            let is_printed =
                probe.answer.is_some() && subject.verdict(at) == Some(Verdict::WrongAnswer);
            match is_printed.then(|| usual.judge(subject.case(at)).observed) {
                Some(Observed::Run(run)) => run.outcome.stdout == sighting.result.stdout,
                _ => passes != subject.has_failed(at),
            }
        })
    }
}
