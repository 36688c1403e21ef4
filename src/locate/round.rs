//! Trying the patches of one draft, the likeliest first and a slice at a time.

use super::batches::{Attempt, BuiltBatch};
use super::draft::FilePatch;
use super::probes::Probe;
use super::rewording::{self, Mismatch};
use super::subject::{Stop, Subject};
use super::survey::{Sighting, Survey};
use crate::engine::{Budget, VersionResult};
use crate::language::fixes::{self, Hints, Syntax, batch};
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// Of the versions that only come nearer on the first probe, this many go on to the others.
const MOST_NEARER: usize = 10;
/// Few versions get past the first probe, so they can be given more steps.
const LATER_STEPS: u64 = 10;
/// Added to a patch's cost where it cannot mend every failing probe, and at most where passing ones run its line.
const PARTIAL_COST: u32 = 12;
const SHARED_COST: f64 = 8.0;
/// Taken off it at the print that put out the first wrong byte.
const CULPRIT_DISCOUNT: u32 = 4;

/// A patch that breaks no probe, and comes nearer on the first.
pub struct Progress {
    pub patch: FilePatch,
    version: i64,
    /// In the order of the probes.
    pub distances: Vec<f64>,
}

impl Progress {
    pub fn passes(&self) -> bool {
        self.distances.iter().all(|&it| it == 0.0)
    }
}

pub struct Round {
    pub survey: Survey,
    /// The failing probe that every version meets first.
    first: usize,
    /// By their numbers as versions, which follow their rank.
    untried: BTreeMap<usize, FilePatch>,
    /// The patches that need a build of their own.
    pub apart: Vec<FilePatch>,
    batch: Option<BuiltBatch>,
    /// It starts larger the more a build costs, and doubles with each slice.
    slice_length: usize,
}

/// Those that need no run to be worked out. `is_wanted` gets a file, and the place of a function in it.
pub fn plain_patches(
    subject: &Subject<'_>,
    texts: &[String],
    hints: &Hints,
    is_wanted: impl Fn(usize, Range<usize>) -> bool,
) -> Vec<FilePatch> {
    let of_file = |file: usize| {
        let is_wanted = |function| subject.check_time().is_ok() && is_wanted(file, function);
        let patches = fixes::patches(&texts[file], subject.syntax, hints, &is_wanted);
        patches
            .into_iter()
            .map(move |patch| FilePatch { file, patch })
    };
    let mut patches = Vec::from_iter((0..texts.len()).flat_map(of_file));
    patches.sort_by_key(|it| it.patch.cost);
    patches
}

/// The patch's cost, given which probes run its statements. Nothing if the first probe does not.
fn ranked_cost(
    survey: &Survey,
    first: &Sighting,
    culprit: Option<usize>,
    FilePatch { file, patch }: &FilePatch,
) -> Option<u32> {
    let Some(sites) = survey.parsed.files[*file].sites.statements(patch) else {
        return Some(patch.cost);
    };
    let sites = Vec::from_iter(
        sites
            .into_iter()
            .map(|it| it + survey.parsed.first_site(*file)),
    );
    let runs =
        |it: &Sighting| it.covered.is_empty() || sites.iter().any(|site| it.covered.contains(site));
    let (passing, failing): (Vec<_>, Vec<_>) =
        survey.sightings.iter().partition(|it| it.distance == 0.0);
    let shared = passing.iter().filter(|it| runs(it)).count() as f64 / passing.len().max(1) as f64;
    let partial = if failing.iter().all(|it| runs(it)) {
        0
    } else {
        PARTIAL_COST
    };
    let discount = if culprit.is_some_and(|it| sites.contains(&it)) {
        CULPRIT_DISCOUNT
    } else {
        0
    };
    runs(first)
        .then(|| (patch.cost + partial + (SHARED_COST * shared) as u32).saturating_sub(discount))
}

impl Round {
    /// The survey must have a probe that fails.
    pub fn new(subject: &Subject<'_>, survey: Survey, probes: &[Probe], hints: &Hints) -> Self {
        let sightings = &survey.sightings;
        let failing =
            Vec::from_iter((0..sightings.len()).filter(|&at| sightings[at].distance > 0.0));
        let quickness = |&at: &usize| {
            (
                probes[at].cases.len(),
                probes[at].answer.is_none(),
                sightings[at].steps.max(1).ilog(256),
            )
        };
        let first = failing.iter().copied().min_by_key(quickness).unwrap_or(0);
        let mismatch = |&at: &usize| {
            Some(Mismatch {
                prints: &sightings[at].prints,
                answer: probes[at].answer.as_ref()?,
            })
        };
        let culprit = mismatch(&first).and_then(|it| it.culprit());
        let mismatches = Vec::from_iter(
            failing
                .iter()
                .filter(|&&at| sightings[at].result.has_ended_well)
                .filter_map(mismatch),
        );
        let mut patches = rewording::patches(&survey.parsed, &mismatches);
        let may_have_run = |file, function| survey.may_have_run_in_failure(file, function);
        patches.extend(plain_patches(
            subject,
            &survey.parsed.texts,
            hints,
            may_have_run,
        ));
        patches.retain_mut(|it| {
            ranked_cost(&survey, &sightings[first], culprit, it)
                .map(|cost| it.patch.cost = cost)
                .is_some()
        });
        patches.sort_by_key(|it| it.patch.cost);
        let mut seen = HashSet::new();
        patches.retain(|it| seen.insert((it.file, format!("{:?}", it.patch.edits))));
        let (shared, apart): (Vec<_>, Vec<_>) = patches.into_iter().partition(|it| {
            batch::can_share(
                subject.syntax,
                &survey.parsed.files[it.file].sites,
                &it.patch,
            )
        });
        tracing::debug!(shared = shared.len(), apart = apart.len(), distances = ?survey.distances(), "patches to try");
        Self {
            first,
            untried: (1..).zip(shared).collect(),
            apart,
            batch: None,
            slice_length: match subject.syntax {
                Syntax::Python => 40,
                Syntax::C | Syntax::Cpp => 150,
                Syntax::Java => 300,
            },
            survey,
        }
    }

    /// That of the likeliest patch that is left.
    pub fn next_cost(&self) -> Option<u32> {
        self.untried.values().next().map(|it| it.patch.cost)
    }

    /// Makes sure that the next patches are built. Those that the compiler refuses are dropped.
    fn build_next(&mut self, subject: &Subject<'_>, probe: &Probe) -> Result<(), Stop> {
        let next = self.untried.keys().next();
        if self
            .batch
            .as_ref()
            .zip(next)
            .is_some_and(|(batch, next)| batch.patches.contains_key(next))
        {
            return Ok(());
        }
        let parsed = &self.survey.parsed;
        let (count, mut bytes_left) = batch::capacity(subject.syntax, self.slice_length);
        let fits = |(_, it): &(&usize, &FilePatch)| {
            let had_room = bytes_left > 0;
            bytes_left =
                bytes_left.saturating_sub(parsed.files[it.file].sites.copied_bytes(&it.patch));
            had_room
        };
        let offered = BTreeMap::from_iter(
            self.untried
                .iter()
                .take(count)
                .take_while(fits)
                .map(|(&number, it)| (number, it.clone())),
        );
        let last_offered = offered.keys().last().copied();
        self.batch = BuiltBatch::new(subject, parsed, offered, probe)?;
        let built = self.batch.as_ref().map(|it| &it.patches);
        let last = built
            .and_then(|it| it.keys().last().copied())
            .or(last_offered);
        self.untried.retain(|number, _| {
            Some(*number) > last || built.is_some_and(|it| it.contains_key(number))
        });
        Ok(())
    }

    /// The patches of the next slice that make progress, the likeliest first.
    pub fn try_slice(
        &mut self,
        subject: &Subject<'_>,
        probes: &[Probe],
    ) -> Result<Vec<Progress>, Stop> {
        let probe = &probes[self.first];
        self.build_next(subject, probe)?;
        let Some(batch) = &self.batch else {
            return Ok(Vec::new());
        };
        let built = self
            .untried
            .keys()
            .filter(|it| batch.patches.contains_key(it));
        let versions = Vec::from_iter(built.take(self.slice_length).map(|&it| it as i64));
        self.slice_length *= 2;
        let own = &self.survey.sightings[self.first];
        let measure = |probe: &Probe, result: VersionResult| {
            (subject.on_edit)();
            (probe.distance(&result), blake3::hash(&result.stdout))
        };
        let results = batch
            .run(
                subject,
                &[Attempt {
                    probe,
                    budget: own.budget,
                }],
                &versions,
                measure,
            )?
            .remove(0);
        let (mut progress, mut nearer, mut outputs) = (Vec::new(), Vec::new(), HashSet::new());
        for (&version, (distance, output)) in versions.iter().zip(results) {
            let patch = self
                .untried
                .remove(&(version as usize))
                .expect("the slice was taken from these");
            let found = Progress {
                patch,
                version,
                distances: Vec::new(),
            };
            if distance == 0.0 {
                progress.push((distance, found));
            } else if distance < own.distance && outputs.insert(output) {
                nearer.push((distance, found));
            }
        }
        tracing::debug!(
            tried = versions.len(),
            passing = progress.len(),
            nearer = nearer.len(),
            "ran the first probe"
        );
        nearer.sort_by(|a, b| a.0.total_cmp(&b.0));
        progress.extend(nearer.into_iter().take(MOST_NEARER));
        progress.sort_by_key(|it| it.1.version);
        let with_first = |(distance, mut found): (f64, Progress)| {
            found.distances = vec![f64::NAN; self.first + 1];
            found.distances[self.first] = distance;
            found
        };
        let mut progress = Vec::from_iter(progress.into_iter().map(with_first));
        self.follow_up(subject, probes, &mut progress)?;
        Ok(progress)
    }

    /// Runs versions of the latest slice on the probes that they have not met, and drops those that break one.
    pub fn follow_up(
        &mut self,
        subject: &Subject<'_>,
        probes: &[Probe],
        progress: &mut Vec<Progress>,
    ) -> Result<(), Stop> {
        self.survey.catch_up(subject, probes)?;
        progress
            .iter_mut()
            .for_each(|it| it.distances.resize(probes.len(), f64::NAN));
        let (sightings, Some(batch), Some(any)) =
            (&self.survey.sightings, &self.batch, progress.first())
        else {
            return Ok(());
        };
        let mut unmet = Vec::from_iter((0..probes.len()).filter(|&at| any.distances[at].is_nan()));
        unmet.sort_by_key(|&at| sightings[at].distance > 0.0);
        for group in unmet.chunks(subject.engine.scheduler.threads) {
            let attempt = |&at: &usize| {
                let budget = sightings[at].budget;
                Attempt {
                    probe: &probes[at],
                    budget: Budget {
                        steps: LATER_STEPS * budget.steps,
                        ..budget
                    },
                }
            };
            let (attempts, versions) = (
                Vec::from_iter(group.iter().map(attempt)),
                Vec::from_iter(progress.iter().map(|it| it.version)),
            );
            let results = batch.run(subject, &attempts, &versions, |probe, result| {
                probe.distance(&result)
            })?;
            for (&at, distances) in group.iter().zip(results) {
                progress
                    .iter_mut()
                    .zip(distances)
                    .for_each(|(it, distance)| it.distances[at] = distance);
            }
            progress.retain(|it| {
                group
                    .iter()
                    .all(|&at| sightings[at].distance > 0.0 || it.distances[at] == 0.0)
            });
        }
        Ok(())
    }
}
