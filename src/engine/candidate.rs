//! One submission on one exercise: built when a case first needs it, and judged case by case.

use super::Engine;
use super::assess::Assessor;
use super::expectation::{Expectation, Recording};
use super::prepare::{Prepared, Ready};
use super::run::{Run, Trial};
use crate::course::{Case, Exercise};
use crate::diagnose::library::missing_in_run;
use crate::model::{BuildNotes, BuildSettings, Judgement};
use crate::submission::Submission;
use crate::toolchain::Program;
use std::sync::{Arc, OnceLock, PoisonError, RwLockReadGuard};

/// In words.
const LONG_INPUT: usize = 100;

pub struct Candidate<'a> {
    engine: &'a Engine,
    pub exercise: Arc<Exercise>,
    submission: Arc<Submission>,
    /// Stands for the submission, and needs no build.
    pub given: Option<Arc<Program>>,
    /// In the order in which the exercise first asks for them.
    builds: Vec<(Arc<BuildSettings>, OnceLock<Prepared>)>,
}

impl Engine {
    pub fn candidate(&self, exercise: Arc<Exercise>, submission: Arc<Submission>) -> Candidate<'_> {
        let mut builds: Vec<(Arc<BuildSettings>, OnceLock<Prepared>)> = Vec::new();
        for settings in exercise
            .cases
            .iter()
            .map(|case| &case.settings)
            .chain([&exercise.settings])
        {
            if !builds
                .iter()
                .any(|(known, _)| is_same(known, &settings.build))
            {
                builds.push((Arc::clone(&settings.build), OnceLock::new()));
            }
        }
        Candidate {
            engine: self,
            exercise,
            submission,
            given: self.given.clone(),
            builds,
        }
    }
}

fn fault(cause: impl std::fmt::Display) -> Box<Judgement> {
    Box::new(Judgement::fault(cause))
}

fn is_same(a: &Arc<BuildSettings>, b: &Arc<BuildSettings>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}

impl Candidate<'_> {
    /// The case must have the build settings of the exercise or of one of its cases.
    fn ready(&self, case: &Case) -> Result<&Ready, Box<Judgement>> {
        let found = self
            .builds
            .iter()
            .find(|(settings, _)| is_same(settings, &case.settings.build));
        let (settings, prepared) = found.ok_or_else(|| fault("a case of another exercise"))?;
        let prepared = prepared.get_or_init(|| {
            let _shared = self.share_machine();
            self.engine.prepare(
                &self.exercise,
                &self.submission,
                self.given.as_ref(),
                settings,
            )
        });
        prepared
            .ready
            .as_ref()
            .map_err(|failure| Box::new(failure.clone()))
    }

    /// Builds what a case needs, or gives the judgement of a build that fails.
    pub fn build_for(&self, case: &Case) -> Result<Arc<Program>, Box<Judgement>> {
        Ok(Arc::clone(&self.ready(case)?.program))
    }

    /// What the builds so far have shown, taken together.
    pub fn notes(&self) -> BuildNotes {
        let mut all = self.builds.iter().filter_map(|(settings, prepared)| {
            let mut notes = prepared.get()?.notes.clone();
            // An optimiser's warning may name the values that a driver passes.
            if self.has_hidden_driver(settings) {
                notes.warnings.clear();
            }
            Some(notes)
        });
        let mut notes = all
            .next()
            .unwrap_or_else(|| self.engine.blank_notes(&self.submission));
        for other in all {
            notes.language = notes.language.or_else(|| other.language.clone());
            notes.compiler = notes.compiler.or_else(|| other.compiler.clone());
            let more: Vec<_> = other
                .repairs
                .iter()
                .filter(|repair| !notes.repairs.contains(repair))
                .cloned()
                .collect();
            notes.repairs.extend(more);
            notes.selection.judged.extend(other.selection.judged);
            notes
                .selection
                .passed_over
                .extend(other.selection.passed_over);
            if notes.warnings.is_empty() && other.warning_count > 0 {
                (notes.warnings, notes.warning_count) =
                    (other.warnings.clone(), other.warning_count);
            }
        }
        notes
    }

    /// Whether the build has a named driver that no visible case uses.
    fn has_hidden_driver(&self, build: &BuildSettings) -> bool {
        let mut cases = self.exercise.cases.iter().map(|case| &case.settings);
        build.driver.is_some()
            && !cases.any(|case| !case.hidden && case.build.driver == build.driver)
    }

    /// A judgement for each reading, or a single one where they expect the same.
    pub fn judge(&self, case: &Case) -> Vec<Judgement> {
        self.judge_with(case, self.engine.explains)
    }

    /// As `judge`, with or without the builds and runs that a diagnosis may take.
    pub fn judge_with(&self, case: &Case, explains: bool) -> Vec<Judgement> {
        let attempt = || {
            let input = case.input().map_err(fault)?;
            let expectations =
                Expectation::of_each_reading(&self.exercise, case, &input).map_err(fault)?;
            let (ready, answer) = (self.ready(case)?, expectations[0].answer());
            let trial = Trial::new(
                self.engine,
                &self.exercise,
                case,
                &ready.program,
                &input,
                answer,
            );
            if let Some(judgements) = self.passes_pasted(&trial, ready, &expectations) {
                return Ok(judgements);
            }
            let run = self.steady(&trial)?;
            let _shared = self.share_machine();
            self.judgements(&trial, ready, &expectations, &run, explains)
        };
        attempt().unwrap_or_else(|judgement| vec![*judgement])
    }

    /// Typing a long input is slow, and needless for a program that passes when given it all at once.
    fn passes_pasted(
        &self,
        trial: &Trial<'_>,
        ready: &Ready,
        expectations: &[Expectation],
    ) -> Option<Vec<Judgement>> {
        if trial.words_to_type() < LONG_INPUT || trial.case.is_random() {
            return None;
        }
        let _shared = self.share_machine();
        let trial = Trial {
            pastes: true,
            ..trial.clone()
        };
        let run = trial.run().ok()?;
        let judgements = self
            .judgements(&trial, ready, expectations, &run, false)
            .ok()?;
        judgements
            .iter()
            .any(Judgement::passed)
            .then_some(judgements)
    }

    fn judgements(
        &self,
        trial: &Trial<'_>,
        ready: &Ready,
        expectations: &[Expectation],
        run: &Run,
        explains: bool,
    ) -> Result<Vec<Judgement>, Box<Judgement>> {
        let assessors: Vec<Assessor<'_>> = expectations
            .iter()
            .map(|expected| Assessor {
                trial: trial.clone(),
                ready,
                expected,
            })
            .collect();
        let mut judgements: Vec<Judgement> = assessors
            .iter()
            .map(|assessor| assessor.judgement(run))
            .collect();
        let fits_no_reading = !judgements.iter().any(Judgement::passed);
        if fits_no_reading && !run.ended_well() {
            ready.check_toolchain(self.engine).map_err(fault)?;
        }
        for (assessor, judgement) in assessors.iter().zip(&mut judgements) {
            if !judgement.passed() {
                assessor.illustrate(run, judgement);
                judgement.missing_library = missing_in_run(&run.outcome.stderr).map(Box::new);
            }
            if explains && fits_no_reading {
                assessor.explain(run, judgement);
            }
        }
        Ok(judgements)
    }

    /// What the program prints and writes on a case, or why that cannot serve as an expectation.
    pub fn record(&self, case: &Case) -> Result<Recording, Box<Judgement>> {
        let input = case.input().map_err(fault)?;
        let ready = self.ready(case)?;
        let expected = Expectation::default();
        let answer = case
            .stdout
            .first()
            .map(|content| case.read(content))
            .transpose()
            .map_err(fault)?
            .unwrap_or_default();
        let assessor = Assessor {
            trial: Trial::new(
                self.engine,
                &self.exercise,
                case,
                &ready.program,
                &input,
                &answer,
            ),
            ready,
            expected: &expected,
        };
        let run = self.steady(&assessor.trial)?;
        if let Some(mut failure) = assessor
            .bad_ending(&run)
            .or_else(|| assessor.unwritten_file(&run))
        {
            ready.check_toolchain(self.engine).map_err(fault)?;
            failure.usage = Some(run.outcome.usage);
            assessor.illustrate(&run, &mut failure);
            return Err(Box::new(failure));
        }
        Ok(Recording::of(run, case))
    }

    fn share_machine(&self) -> RwLockReadGuard<'_, ()> {
        self.engine
            .machine
            .read()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs once, and again with the machine to itself if a busy one may have caused the failure.
    fn steady(&self, trial: &Trial<'_>) -> Result<Run, Box<Judgement>> {
        let shared = self.share_machine();
        let run = trial.run();
        drop(shared);
        match run {
            Ok(run) if !run.is_doubtful() => Ok(run),
            doubtful => {
                drop(doubtful);
                let _alone = self
                    .engine
                    .machine
                    .write()
                    .unwrap_or_else(PoisonError::into_inner);
                trial.run().map_err(fault)
            }
        }
    }
}
