//! Running what has not been run yet, and storing each work as soon as it is done.

use super::error::{Result, refuse};
use super::intake::Locator;
use super::plan::Work;
use super::scheme::Keyed;
use super::sources::{SourceTexts, source_texts};
use super::store::{Store, Table};
use crate::diagnose;
use crate::engine::{self, ControlFailure, Engine, Fault, OnCase, Scope, Task};
use crate::model::{Findings, Judgement, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::mpsc;

/// The controls run around each batch of this many submissions, so that a kill loses little.
const BATCH: usize = 500;

#[derive(Serialize, Deserialize)]
struct Stored {
    /// The judge's version and the isolation.
    conditions: String,
    toolchain: Option<String>,
    /// By case name. A case that ended in a fault of the judge has none, so it is run again; so has
    /// one that failed to build or to end well, until the controls have passed after it.
    keys: BTreeMap<String, String>,
    findings: Findings,
}

/// A work, and the cases that it still needs.
pub struct Job<'a> {
    work: &'a Work,
    pub cases: Vec<usize>,
}

pub struct Grader<'a> {
    pub store: &'a Store,
    pub engine: &'a Engine,
    pub exercises: &'a [Keyed],
    pub locator: &'a Locator,
    /// Whether what an earlier run found is trusted.
    pub reuses: bool,
}

/// Toolchains' versions by part and language, so that each is asked for once.
type Versions = HashMap<(usize, String), Option<String>>;

impl Grader<'_> {
    /// Finds what has to run. The other works get today's points at once.
    pub fn jobs<'w>(&self, works: impl IntoIterator<Item = &'w Work>) -> Result<Vec<Job<'w>>> {
        let (mut jobs, mut versions) = (Vec::new(), Versions::new());
        self.store.atomically(|| {
            for work in works {
                let Keyed { exercise, keys } = &self.exercises[work.part];
                let stored = self.still_valid(work, &mut versions)?;
                let is_stale = |at: &usize| {
                    let key = stored
                        .as_ref()
                        .and_then(|stored| stored.keys.get(&exercise.cases[*at].name));
                    key != Some(&keys[*at])
                };
                let cases: Vec<usize> = (0..keys.len()).filter(is_stale).collect();
                match stored {
                    Some(stored) if cases.is_empty() => self.put_result(work, stored.findings)?,
                    _ => jobs.push(Job { work, cases }),
                }
            }
            Ok(jobs)
        })
    }

    pub fn run(&self, jobs: &[Job], on_case: OnCase<'_>) -> Result<()> {
        for batch in jobs.chunks(BATCH) {
            let mut failures = self.failing_references(batch);
            let unconfirmed = self.judge(batch, &failures, on_case)?;
            let toolchains = engine::failing_toolchains(self.engine);
            let later = self.failing_references(
                batch
                    .iter()
                    .filter(|job| unusable_exercise(&failures[job.work.part]).is_none()),
            );
            for (failures, later) in failures.iter_mut().zip(later) {
                // A broken toolchain says more than the reference that it failed.
                failures.splice(..0, toolchains.iter().cloned());
                failures.extend(later);
            }
            let confirm = |job: &&Job| self.confirm(job, &failures[job.work.part]);
            self.store
                .atomically(|| unconfirmed.iter().try_for_each(confirm))?;
        }
        Ok(())
    }

    /// For each exercise. A reference runs only the cases that these jobs do.
    fn failing_references<'j>(
        &self,
        jobs: impl IntoIterator<Item = &'j Job<'j>>,
    ) -> Vec<Vec<ControlFailure>> {
        let mut needed = vec![BTreeSet::<usize>::new(); self.exercises.len()];
        for job in jobs {
            needed[job.work.part].extend(&job.cases);
        }
        let failing = |(Keyed { exercise, .. }, needed): (&Keyed, BTreeSet<usize>)| {
            engine::failing_reference(self.engine, exercise, Vec::from_iter(needed))
        };
        self.exercises.iter().zip(needed).map(failing).collect()
    }

    /// Makes a work's failed cases final, but for those that a failed control puts in doubt.
    fn confirm(&self, job: &Job, failures: &[ControlFailure]) -> Result<()> {
        let Keyed { exercise, keys } = &self.exercises[job.work.part];
        let key = job.work.key(&exercise.name);
        let mut stored: Stored = self.store.require(Table::Findings, &key)?;
        let Findings { build, cases } = &mut stored.findings;
        let language = build.language.as_deref();
        for &at in &job.cases {
            let name = &exercise.cases[at].name;
            let Some(judgements) = cases.get_mut(name).filter(|all| has_failed(all)) else {
                continue;
            };
            match failures
                .iter()
                .find(|failure| failure.scope.covers(language, &judgements[0]))
            {
                Some(failure) => {
                    *judgements = vec![Judgement::fault(&failure.fault)];
                    stored.keys.remove(name);
                }
                None if can_stand(judgements) => {
                    drop(stored.keys.insert(name.clone(), keys[at].clone()))
                }
                None => {}
            }
        }
        self.store.put(Table::Findings, &key, &stored)?;
        match failures.is_empty() {
            true => Ok(()),
            false => self.put_result(job.work, stored.findings),
        }
    }

    /// Returns the jobs that failed some case.
    fn judge<'w>(
        &self,
        jobs: &'w [Job<'w>],
        failures: &[Vec<ControlFailure>],
        on_case: OnCase<'_>,
    ) -> Result<Vec<&'w Job<'w>>> {
        let unusable = |job: &Job| unusable_exercise(&failures[job.work.part]);
        let mut unconfirmed = Vec::new();
        let (engine, exercises, locator) = (self.engine, self.exercises, self.locator);
        let (sender, sources) = mpsc::channel();
        let tasks = jobs.iter().map_while(move |job| {
            let exercise = &exercises[job.work.part].exercise;
            let submission = locator.submission(job.work)?;
            sender.send(source_texts(&submission, exercise)).ok()?;
            let task = Task {
                cases: unusable(job).map_or_else(|| job.cases.clone(), |_| Vec::new()),
                ..Task::whole(exercise, submission)
            };
            Some(task.work(engine, on_case, diagnose::submission))
        });
        let (mut done, mut outcome, mut versions) = (0, Ok(()), Versions::new());
        engine.scheduler.run(tasks, |mut findings| {
            let job = &jobs[done];
            done += 1;
            if findings
                .cases
                .values()
                .any(|judgements| has_failed(judgements))
            {
                unconfirmed.push(job);
            }
            if let Some(failure) = unusable(job) {
                for case in &exercises[job.work.part].exercise.cases {
                    findings
                        .cases
                        .insert(case.name.clone(), vec![Judgement::fault(&failure.fault)]);
                }
            }
            let sources = sources.try_recv().unwrap_or_default();
            outcome = self.keep(job, findings, &sources, &mut versions);
            engine::stop_if(outcome.is_err())
        });
        outcome?;
        if done < jobs.len() {
            refuse!("the submissions changed while they were being graded; run the command again");
        }
        Ok(unconfirmed)
    }

    fn keep(
        &self,
        job: &Job,
        mut findings: Findings,
        sources: &SourceTexts,
        versions: &mut Versions,
    ) -> Result<()> {
        let Keyed { exercise, keys } = &self.exercises[job.work.part];
        // A wrong answer shows that the toolchain built and ran the program.
        let awaits_controls =
            |all: &[Judgement]| has_failed(all) && all[0].verdict != Verdict::WrongAnswer;
        let waiting = findings
            .cases
            .iter()
            .filter(|(_, all)| awaits_controls(all));
        let waiting: BTreeSet<String> = waiting.map(|(name, _)| name.clone()).collect();
        if let Some(mut earlier) = self.still_valid(job.work, versions)? {
            earlier.findings.cases.append(&mut findings.cases);
            findings.cases = earlier.findings.cases;
        }
        // A case without a judgement would drop out of the score unseen.
        let lost = || vec![Judgement::fault(Fault::NoResult)];
        let judged = exercise.cases.iter().map(|case| {
            let judgements = findings.cases.remove(&case.name);
            (case.name.clone(), judgements.unwrap_or_else(lost))
        });
        findings.cases = judged.collect();
        let is_final = |name: &String| findings.cases.get(name).is_some_and(|all| can_stand(all));
        let keys = exercise
            .cases
            .iter()
            .map(|case| case.name.clone())
            .zip(keys.iter().cloned());
        let stored = Stored {
            conditions: self.conditions(),
            toolchain: self.toolchain(job.work, &findings, versions),
            keys: keys
                .filter(|(name, _)| is_final(name) && !waiting.contains(name))
                .collect(),
            findings,
        };
        let key = job.work.key(&exercise.name);
        self.store.atomically(|| {
            self.store.put(Table::Findings, &key, &stored)?;
            self.store.put(Table::Sources, &key, sources)?;
            self.put_result(job.work, stored.findings)
        })
    }

    fn put_result(&self, work: &Work, findings: Findings) -> Result<()> {
        let exercise = &self.exercises[work.part].exercise;
        self.store.put(
            Table::Results,
            &work.key(&exercise.name),
            &engine::mark(exercise, "", &findings),
        )
    }

    /// Where the toolchain is now absent, what it once gave still stands.
    fn still_valid(&self, work: &Work, versions: &mut Versions) -> Result<Option<Stored>> {
        let key = work.key(&self.exercises[work.part].exercise.name);
        let sources = || self.store.recall::<SourceTexts>(Table::Sources, &key);
        let stored: Option<Stored> = match self.reuses && sources()?.is_some() {
            true => self.store.recall(Table::Findings, &key)?,
            false => None,
        };
        Ok(stored.filter(|stored| {
            let toolchain = self.toolchain(work, &stored.findings, versions);
            stored.conditions == self.conditions()
                && (toolchain.is_none() || toolchain == stored.toolchain)
        }))
    }

    fn conditions(&self) -> String {
        format!("{} {}", crate::digest::JUDGE, self.engine.level())
    }

    fn toolchain(
        &self,
        work: &Work,
        findings: &Findings,
        versions: &mut Versions,
    ) -> Option<String> {
        let language = findings.build.language.as_ref()?;
        let ask = || {
            self.engine
                .toolchain_identity(&self.exercises[work.part].exercise, language)
        };
        versions
            .entry((work.part, language.clone()))
            .or_insert_with(ask)
            .clone()
    }
}

/// The cause of a fault may go, and a library may be installed, with no change to the case's key.
fn can_stand(under_each_reading: &[Judgement]) -> bool {
    let mut judgements = under_each_reading.iter();
    judgements.all(|one| one.verdict != Verdict::JudgeError && one.missing_library.is_none())
}

/// Whether the case is held against the student.
fn has_failed(under_each_reading: &[Judgement]) -> bool {
    let fails = |one: &Judgement| !one.passed() && one.verdict != Verdict::JudgeError;
    under_each_reading.iter().all(fails)
}

/// The failure after which an exercise can mark nobody.
fn unusable_exercise(failures: &[ControlFailure]) -> Option<&ControlFailure> {
    failures
        .iter()
        .find(|failure| failure.scope == Scope::Exercise)
}
