//! One submission on one exercise: built when a case first needs it, and judged case by case.

mod as_written;

use super::Engine;
use super::assess::Assessor;
use super::course_files::CaseData;
use super::expectation::{Expectation, Recording};
use super::missing_library::missing_in_run;
use super::prepare::{Prepared, Ready};
use super::run::{Run, Trial};
use crate::course::{Case, Exercise};
use crate::model::{BuildNotes, BuildSettings, ExpectedExit, Judgement};
use crate::sandbox::{self, Ending};
use crate::submission::Submission;
use crate::toolchain::{Program, Stage};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, PoisonError, RwLockReadGuard};

/// In words.
const LONG_INPUT: usize = 100;

pub struct Candidate<'a> {
    engine: &'a Engine,
    pub exercise: Arc<Exercise>,
    submission: Arc<Submission>,
    /// Stands for the submission, and needs no build.
    pub given: Option<Arc<Program>>,
    /// A program that is known to be right, and is built afresh to test the surroundings.
    pub(super) is_control: bool,
    has_crashed: AtomicBool,
    /// Whether its first run that slept to the wall limit did so again.
    sleeps: OnceLock<bool>,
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
            is_control: false,
            has_crashed: AtomicBool::new(false),
            sleeps: OnceLock::new(),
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
    fn prepared(&self, case: &Case) -> Result<&Prepared, Box<Judgement>> {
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
                self.is_control,
            )
        });
        Ok(prepared)
    }

    fn ready(&self, case: &Case) -> Result<&Ready, Box<Judgement>> {
        let ready = self.prepared(case)?.ready.as_ref();
        ready.map_err(|failure| Box::new(failure.clone()))
    }

    /// Builds what a case needs, or gives the judgement of a build that fails.
    pub fn build_for(&self, case: &Case) -> Result<Arc<Program>, Box<Judgement>> {
        Ok(Arc::clone(&self.ready(case)?.program))
    }

    /// What the builds so far have shown, taken together.
    pub fn notes(&self) -> BuildNotes {
        let mut all = self.builds.iter().filter_map(|(settings, prepared)| {
            let mut notes = as_written::shown_notes(prepared.get()?);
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
        self.or_as_written(
            case,
            self.judge_program(case, || self.ready(case), explains),
        )
    }

    fn judge_program<'r>(
        &self,
        case: &Case,
        ready: impl Fn() -> Result<&'r Ready, Box<Judgement>>,
        explains: bool,
    ) -> Vec<Judgement> {
        let attempt = || {
            let CaseData {
                input,
                expectations,
            } = self.engine.case_data(&self.exercise, case).map_err(fault)?;
            let (ready, answer) = (ready()?, expectations[0].answer());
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
            let run = self.run_with_retry(&trial, ready)?;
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
        if fits_no_reading && !ready.program.is_intact() {
            return Err(fault(
                "the build cache changed while the judge was running; run it again",
            ));
        }
        if let Some(health) = &ready.health
            && fits_no_reading
            && self.engine.gives_marks
        {
            self.engine
                .toolchain
                .recheck_libraries(health)
                .map_err(fault)?;
        }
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
        let run = self.run_with_retry(&assessor.trial, ready)?;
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

    /// Runs once, and again if the machine may have caused the failure.
    fn run_with_retry(&self, trial: &Trial<'_>, ready: &Ready) -> Result<Run, Box<Judgement>> {
        sandbox::check_limits(&ready.program.allow(trial.limits)).map_err(fault)?;
        let run_shared = || {
            let _shared = self.share_machine();
            trial.run()
        };
        let mut run = run_shared();
        // The toolchain may have been broken for a moment. One that stays so fails its own check.
        if let Some(health) = ready.health.as_ref().filter(|_| self.engine.gives_marks)
            && run.as_ref().is_ok_and(|run| has_crashed(trial, run))
            && !self.has_crashed.swap(true, Relaxed)
        {
            let toolchain = &self.engine.toolchain;
            toolchain
                .recheck_health(health, Stage::Run)
                .map_err(fault)?;
            run = run_shared();
        }
        // Others do not disturb a sleeper, so it is not given the machine, and only one more try.
        if run.as_ref().is_ok_and(Run::slept) {
            let sleeps = self.sleeps.get_or_init(|| {
                run = run_shared();
                run.as_ref().is_ok_and(Run::slept)
            });
            if *sleeps {
                return run.map_err(fault);
            }
        }
        match run {
            Ok(run) if !run.is_doubtful() => Ok(run),
            doubtful => {
                drop(doubtful);
                self.run_alone(trial)
            }
        }
    }

    fn run_alone(&self, trial: &Trial<'_>) -> Result<Run, Box<Judgement>> {
        let _alone = self
            .engine
            .machine
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        let kills_before = sandbox::out_of_memory_kills();
        let run = trial.run().map_err(fault)?;
        if run.outcome.ending == Ending::KILLED && sandbox::out_of_memory_kills() > kills_before {
            return Err(fault(
                "the machine ran out of memory before the program reached its limit",
            ));
        }
        Ok(run)
    }
}

fn has_crashed(trial: &Trial<'_>, run: &Run) -> bool {
    match run.outcome.ending {
        Ending::Exited(code) => code != 0 && trial.case.settings.exit == ExpectedExit::Code(0),
        ending => matches!(ending, Ending::Signalled(_)),
    }
}
