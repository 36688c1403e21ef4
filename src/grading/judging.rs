//! Running what has not been run yet, and storing each submission as soon as it is done.

use super::error::{GradingError, Result};
use super::libraries::{ResultSummaries, ResultSummary};
use super::scheme::{ExerciseWithKeys, SubmissionId};
use super::sources::{SourceTexts, source_texts};
use super::store::{Store, Table};
use crate::diagnose;
use crate::engine::{self, ControlFailure, Engine, Fault, OnCase, Scope, Task};
use crate::model::{Findings, Judgement, Verdict};
use crate::submission::Submission;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::mpsc;

/// The controls run around each batch of this many submissions, so that a kill loses little.
const BATCH: usize = 500;

#[derive(Serialize, Deserialize)]
struct StoredFindings {
    /// The judge's version and the isolation.
    conditions: String,
    toolchain: Option<String>,
    /// By case name. A case that ended in a fault of the judge has none, so it is run again; so has
    /// one that failed to build or to end well, until the controls have passed after it.
    keys: BTreeMap<String, String>,
    findings: Findings,
}

/// A submission, and the cases that it still needs.
pub struct Job<'a> {
    id: &'a SubmissionId,
    pub cases: Vec<usize>,
}

/// Gives a submission's files, or `None` if they are no longer what they were.
type ReadSubmission<'a> = &'a (dyn Fn(&SubmissionId) -> Option<Submission> + Sync);

pub struct Judging<'a> {
    store: &'a Store,
    engine: &'a Engine,
    exercises: &'a [ExerciseWithKeys],
    reader: ReadSubmission<'a>,
    reuse: bool,
    /// Toolchains' versions by exercise and language, so that each is asked for once.
    versions: HashMap<(usize, String), Option<String>>,
    /// Of each result that was stored, so that none is decoded for it.
    pub summaries: ResultSummaries,
}

impl<'a> Judging<'a> {
    pub fn new(
        store: &'a Store,
        engine: &'a Engine,
        exercises: &'a [ExerciseWithKeys],
        reader: ReadSubmission<'a>,
        reuse: bool,
    ) -> Self {
        let (versions, summaries) = Default::default();
        Self {
            store,
            engine,
            exercises,
            reader,
            reuse,
            versions,
            summaries,
        }
    }

    /// Finds what has to run. The other submissions get today's points at once.
    pub fn jobs<'w>(&mut self, ids: Vec<&'w SubmissionId>) -> Result<Vec<Job<'w>>> {
        let (store, mut jobs) = (self.store, Vec::new());
        store.atomically(|| {
            for id in ids {
                let ExerciseWithKeys { exercise, keys } = &self.exercises[id.exercise];
                let stored = self.still_valid(id)?;
                let is_stale = |at: &usize| {
                    let name = &exercise.cases[*at].name;
                    stored.as_ref().and_then(|all| all.keys.get(name)) != Some(&keys[*at])
                };
                let cases: Vec<usize> = (0..keys.len()).filter(is_stale).collect();
                let (reused, key) = (keys.len() - cases.len(), id.key(&exercise.name));
                tracing::debug!(?key, reused, to_run = cases.len(), "cases of a submission");
                match stored {
                    Some(stored) if cases.is_empty() => self.put_result(id, stored.findings)?,
                    _ => jobs.push(Job { id, cases }),
                }
            }
            Ok(jobs)
        })
    }

    pub fn run(&mut self, jobs: &[Job], on_case: OnCase<'_>) -> Result<()> {
        for batch in jobs.chunks(BATCH) {
            let mut failures = self.failing_references(batch);
            let unconfirmed = self.judge(batch, &failures, on_case)?;
            let toolchains = engine::failing_toolchains(self.engine);
            let was_run = |job: &&Job| unusable_exercise(&failures[job.id.exercise]).is_none();
            let later = self.failing_references(batch.iter().filter(was_run));
            for (failures, later) in failures.iter_mut().zip(later) {
                // A broken toolchain says more than the reference that it failed.
                failures.splice(..0, toolchains.iter().cloned());
                failures.extend(later);
            }
            let store = self.store;
            let confirm = |job: &&Job| self.confirm(job, &failures[job.id.exercise]);
            store.atomically(|| unconfirmed.iter().try_for_each(confirm))?;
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
            needed[job.id.exercise].extend(&job.cases);
        }
        let failing = |(own, cases): (&ExerciseWithKeys, BTreeSet<usize>)| {
            engine::failing_reference(self.engine, &own.exercise, Vec::from_iter(cases))
        };
        self.exercises.iter().zip(needed).map(failing).collect()
    }

    /// Makes a submission's failed cases final, but for those that a failed control puts in doubt.
    fn confirm(&mut self, job: &Job, failures: &[ControlFailure]) -> Result<()> {
        let ExerciseWithKeys { exercise, keys } = &self.exercises[job.id.exercise];
        let key = job.id.key(&exercise.name);
        let mut stored: StoredFindings = self.store.require(Table::Findings, &key)?;
        let Findings { build, cases } = &mut stored.findings;
        let language = build.language.as_deref();
        for &at in &job.cases {
            let name = &exercise.cases[at].name;
            let Some(judgements) = cases.get_mut(name).filter(|all| has_failed(all)) else {
                continue;
            };
            let covers = |one: &&ControlFailure| one.scope.covers(language, &judgements[0]);
            if let Some(failure) = failures.iter().find(covers) {
                *judgements = vec![Judgement::fault(&failure.fault)];
                stored.keys.remove(name);
            } else if can_stand(judgements) {
                stored.keys.insert(name.clone(), keys[at].clone());
            }
        }
        self.store.put(Table::Findings, &key, &stored)?;
        match failures.is_empty() {
            true => Ok(()),
            false => self.put_result(job.id, stored.findings),
        }
    }

    /// Returns the jobs that failed some case.
    fn judge<'w>(
        &mut self,
        jobs: &'w [Job<'w>],
        failures: &[Vec<ControlFailure>],
        on_case: OnCase<'_>,
    ) -> Result<Vec<&'w Job<'w>>> {
        let unusable = |job: &Job| unusable_exercise(&failures[job.id.exercise]);
        let mut unconfirmed = Vec::new();
        let (engine, exercises, reader) = (self.engine, self.exercises, self.reader);
        let (sender, sources) = mpsc::channel();
        let common = diagnose::CommonFailures::default();
        let class = engine.toolchain.takes_shortcuts().then_some(&common);
        let tasks = jobs.iter().map_while(move |job| {
            let exercise = &exercises[job.id.exercise].exercise;
            let mut submission = reader(job.id)?;
            submission.name = job.id.key(&exercise.name);
            sender.send(source_texts(&submission, exercise)).ok()?;
            let task = Task {
                cases: unusable(job).map_or_else(|| job.cases.clone(), |_| Vec::new()),
                ..Task::whole(exercise, submission)
            };
            Some(task.work(engine, on_case, move |it| diagnose::submission(it, class)))
        });
        let (mut done, mut outcome) = (0, Ok(()));
        engine.scheduler.run(tasks, |mut findings| {
            let job = &jobs[done];
            done += 1;
            if findings.cases.values().any(|all| has_failed(all)) {
                unconfirmed.push(job);
            }
            if let Some(failure) = unusable(job) {
                for case in &exercises[job.id.exercise].exercise.cases {
                    let fault = Judgement::fault(&failure.fault);
                    findings.cases.insert(case.name.clone(), vec![fault]);
                }
            }
            let sources = sources.try_recv().unwrap_or_default();
            outcome = self.keep(job, findings, &sources);
            engine::stop_if(outcome.is_err())
        });
        outcome?;
        if done < jobs.len() {
            return Err(GradingError::DownloadChanged);
        }
        Ok(unconfirmed)
    }

    fn keep(&mut self, job: &Job, mut findings: Findings, sources: &SourceTexts) -> Result<()> {
        let ExerciseWithKeys { exercise, keys } = &self.exercises[job.id.exercise];
        // A wrong answer shows that the toolchain built and ran the program.
        let awaits_controls =
            |all: &[Judgement]| has_failed(all) && all[0].verdict != Verdict::WrongAnswer;
        let mut cases = BTreeMap::new();
        let mut final_keys = BTreeMap::new();
        let mut earlier = self.still_valid(job.id)?.map(|old| old.findings.cases);
        for (case, key) in exercise.cases.iter().zip(keys) {
            let new = findings.cases.remove(&case.name);
            let is_waiting = new.as_deref().is_some_and(awaits_controls);
            let judgements = new.or_else(|| earlier.as_mut()?.remove(&case.name));
            // A case without a judgement would drop out of the score unseen.
            let judgements = judgements.unwrap_or_else(|| vec![Judgement::fault(Fault::NoResult)]);
            if can_stand(&judgements) && !is_waiting {
                final_keys.insert(case.name.clone(), key.clone());
            }
            cases.insert(case.name.clone(), judgements);
        }
        findings.cases = cases;
        let stored = StoredFindings {
            conditions: self.conditions(),
            toolchain: self.toolchain(job.id, &findings),
            keys: final_keys,
            findings,
        };
        let (store, key) = (self.store, job.id.key(&exercise.name));
        store.atomically(|| {
            self.store.put(Table::Findings, &key, &stored)?;
            self.store.put(Table::Sources, &key, sources)?;
            self.put_result(job.id, stored.findings)
        })
    }

    fn put_result(&mut self, id: &SubmissionId, findings: Findings) -> Result<()> {
        let exercise = &self.exercises[id.exercise].exercise;
        let result = engine::mark(exercise, "", &findings);
        let summary = ResultSummary::of(&result);
        self.summaries.insert(id.clone(), summary);
        (self.store).put(Table::Results, &id.key(&exercise.name), &result)
    }

    /// Where the toolchain is now absent, what it once gave still stands.
    fn still_valid(&mut self, id: &SubmissionId) -> Result<Option<StoredFindings>> {
        let key = id.key(&self.exercises[id.exercise].exercise.name);
        let store = self.store;
        let sources = || store.get_if_readable::<SourceTexts>(Table::Sources, &key);
        if !self.reuse || sources()?.is_none() {
            return Ok(None);
        }
        let stored: Option<StoredFindings> = store.get_if_readable(Table::Findings, &key)?;
        Ok(stored.filter(|stored| {
            let toolchain = self.toolchain(id, &stored.findings);
            stored.conditions == self.conditions()
                && (toolchain.is_none() || toolchain == stored.toolchain)
        }))
    }

    fn conditions(&self) -> String {
        format!("{} {}", crate::digest::JUDGE, self.engine.level())
    }

    fn toolchain(&mut self, id: &SubmissionId, findings: &Findings) -> Option<String> {
        let language = findings.build.language.as_ref()?;
        let (engine, exercise) = (self.engine, &self.exercises[id.exercise].exercise);
        let version = self.versions.entry((id.exercise, language.clone()));
        let ask = || engine.toolchain_identity(exercise, language);
        version.or_insert_with(ask).clone()
    }
}

/// Of a submission that this run has judged.
pub fn stored_findings(store: &Store, key: &str) -> Result<Findings> {
    let stored: StoredFindings = store.require(Table::Findings, key)?;
    Ok(stored.findings)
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
    failures.iter().find(|one| one.scope == Scope::Exercise)
}
