//! One submission on one exercise, judged case by case.

use super::assess::Assessor;
use super::builds::Builds;
use super::course_files::CaseData;
use super::execution::{self, CaseOutcome, Execution, Observed};
use super::expectation::Expectation;
use super::fault::{Failure, Fault};
use super::frameworks::without_hidden_tests;
use super::illustrate::illustrate;
use super::prepare::{Origin, PreparedBuild, ReadyProgram};
use super::recording::Recording;
use super::resources::Engine;
use super::retry::{RetryPolicy, Runner};
use super::run::Run;
use super::test_runs::{Extent, TestRuns};
use super::trial::Trial;
use crate::course::{Case, Exercise, TestList};
use crate::language::messages::missing_in_run;
use crate::model::{BuildNotes, ExpectedExit, Judgement, Verdict};
use crate::sandbox;
use crate::submission::{Sources, Submission};
use crate::toolchain::Program;
use std::sync::Arc;

/// In words.
const LONG_INPUT: usize = 100;

pub struct Candidate<'a> {
    pub engine: &'a Engine,
    pub exercise: Arc<Exercise>,
    builds: Builds<'a>,
    retries: RetryPolicy,
    /// The submission's, for the log.
    name: String,
}

impl<'a> Candidate<'a> {
    pub fn new(engine: &'a Engine, exercise: Arc<Exercise>, origin: Origin) -> Self {
        Self {
            engine,
            name: origin.name().to_owned(),
            builds: Builds::new(engine, Arc::clone(&exercise), origin),
            exercise,
            retries: RetryPolicy::new(engine.purpose),
        }
    }

    pub fn of(engine: &'a Engine, exercise: &Arc<Exercise>, submission: Submission) -> Self {
        let origin = Origin::Submission(Arc::new(submission));
        Self::new(engine, Arc::clone(exercise), origin)
    }

    /// A reference that is wanted for what it does, and is not itself on trial.
    pub fn of_reference(
        engine: &'a Engine,
        exercise: &Arc<Exercise>,
        reference: Submission,
    ) -> Result<Self, Fault> {
        Ok(match engine.toolchain.prebuilt(&reference.files)? {
            Some(program) => Self::new(engine, Arc::clone(exercise), Origin::Built(program)),
            None => Self::of(engine, exercise, reference),
        })
    }

    pub fn build_for(&self, case: &Case) -> Result<Arc<Program>, Failure> {
        Ok(Arc::clone(&self.builds.repaired(case).ready()?.program))
    }

    /// The sources that the compiler refused, if it did.
    pub fn unbuilt_sources(&self, case: &Case) -> Option<&Sources> {
        self.builds.repaired(case).unbuilt.as_ref()
    }

    pub fn notes(&self) -> BuildNotes {
        self.builds.notes()
    }

    pub(super) fn execute(&self, execution: &Execution) -> Vec<CaseOutcome> {
        let cases = Vec::from_iter(execution.cases.iter().map(|&at| &self.exercise.cases[at]));
        let mut outcomes = self.judge_together(&cases);
        if cases[0].is_test() && self.exercise.has_hidden_tests() {
            self.judge_failures_apart(execution, &mut outcomes);
        }
        outcomes
    }

    /// Code that runs beside hidden tests can read them, or keep their values, and a visible test's
    /// failure would show that. So such a failure is told by a program that has no hidden test.
    fn judge_failures_apart(&self, execution: &Execution, outcomes: &mut [CaseOutcome]) {
        let may_tell = |outcome: &CaseOutcome| {
            let judgement = &outcome.judgements[0];
            (!judgement.passed() && judgement.verdict != Verdict::JudgeError)
                && (judgement.usage.is_some() || !judgement.evidence.is_empty())
        };
        let mut visible = Vec::from_iter(execution.cases.iter().zip(outcomes));
        visible.retain(|(at, _)| !self.exercise.cases[**at].settings.hidden);
        if !visible.iter().any(|(_, outcome)| may_tell(outcome)) {
            return;
        }
        tracing::debug!("a visible test failed, so those run again without the hidden ones");
        let exercise = without_hidden_tests(&self.exercise);
        let apart = Candidate::new(
            self.engine,
            Arc::clone(&exercise),
            self.builds.origin().clone(),
        );
        let cases = Vec::from_iter(visible.iter().map(|(at, _)| &exercise.cases[**at]));
        for ((_, outcome), again) in visible.into_iter().zip(apart.judge_together(&cases)) {
            if may_tell(outcome) {
                *outcome = again;
            }
        }
    }

    pub fn judge(&self, case: &Case) -> CaseOutcome {
        self.judge_together(&[case]).remove(0)
    }

    /// In as few processes as they can share, one after another, and so not always in their order.
    pub fn judge_all(&self, cases: &[&Case]) -> Vec<CaseOutcome> {
        let executions = execution::plan(cases, &Vec::from_iter(0..cases.len()));
        let judge = |it: &Execution| {
            self.judge_together(&Vec::from_iter(it.cases.iter().map(|&at| cases[at])))
        };
        executions.iter().flat_map(judge).collect()
    }

    /// A repair never costs points, so a case short of full marks is also run as it was written.
    /// The cases are those of one execution.
    fn judge_together(&self, cases: &[&Case]) -> Vec<CaseOutcome> {
        let first = cases[0];
        let _span = tracing::debug_span!("case", of = ?self.name, name = %first.name).entered();
        let judge_with = |cases: &[&Case], prepared| match first.is_test() {
            true => self.judge_tests(cases, prepared, Extent::All),
            false => Vec::from_iter(cases.iter().map(|case| self.judge_build(case, prepared))),
        };
        let mut outcomes = judge_with(cases, self.builds.repaired(first));
        let mut again = Vec::from_iter(0..cases.len());
        again.retain(|&at| self.may_gain_as_written(cases[at], &outcomes[at]));
        if let Some(plain) = again.first().and_then(|_| self.builds.as_written(first)) {
            let others = judge_with(&Vec::from_iter(again.iter().map(|&at| cases[at])), plain);
            for (at, other) in again.into_iter().zip(others) {
                outcomes[at].keep_better(other, cases[at].points);
            }
        }
        outcomes
    }

    fn may_gain_as_written(&self, case: &Case, outcome: &CaseOutcome) -> bool {
        let any = |is: fn(&Judgement) -> bool| outcome.judgements.iter().any(is);
        let is_short = any(|it| !it.passed() || it.credit < 1.0);
        if !(is_short || any(|it| it.warned)) || any(|it| it.verdict == Verdict::JudgeError) {
            return false;
        }
        let may_be_better = |plain: &PreparedBuild| match &plain.ready {
            Ok(ready) => is_short || !ready.warned,
            Err(failure) => matches!(failure, Failure::Judge(_)),
        };
        self.builds.as_written(case).is_some_and(may_be_better)
    }

    fn judge_tests(
        &self,
        cases: &[&Case],
        prepared: &PreparedBuild,
        extent: Extent,
    ) -> Vec<CaseOutcome> {
        let judge = || {
            let files = self
                .engine
                .course_files
                .case(&self.exercise, cases[0])?
                .input
                .files;
            let runs = TestRuns::new(self.engine, prepared.ready()?, &self.retries, files)?;
            Ok::<_, Failure>(runs.judge(cases, extent)?)
        };
        judge().unwrap_or_else(|failure| {
            let outcome = |case: &&Case| CaseOutcome::without_run(&case.name, failure.judgement());
            cases.iter().map(outcome).collect()
        })
    }

    /// The first of these cases to fail, found with as few runs as it takes. A unit test is tried
    /// only with the repairs.
    pub fn first_failure(&self, cases: &[&Case], reading: usize) -> Option<(String, Judgement)> {
        let executions = execution::plan(cases, &Vec::from_iter(0..cases.len()));
        let outcomes = executions.iter().flat_map(|execution| {
            let cases = Vec::from_iter(execution.cases.iter().map(|&at| cases[at]));
            match cases[0].is_test() {
                true => {
                    self.judge_tests(&cases, self.builds.repaired(cases[0]), Extent::UntilFailure)
                }
                false => self.judge_together(&cases),
            }
        });
        let mut judged = outcomes.map(|it| (it.name.clone(), it.under(reading)));
        judged.find(|(_, judgement)| !judgement.passed())
    }

    /// Every unit test that there is, with this submission for the reference.
    pub fn list_tests(&self) -> Result<TestList, Failure> {
        let Some(case) = self.exercise.cases.iter().find(|case| case.is_test()) else {
            return Ok(TestList::default());
        };
        let ready = self.builds.repaired(case).ready()?;
        let runs = TestRuns::new(self.engine, ready, &self.retries, case.input()?.files)?;
        runs.list(case.settings.limits)
    }

    fn judge_build(&self, case: &Case, prepared: &PreparedBuild) -> CaseOutcome {
        let judged = self.with_build(case, prepared, |assessors| {
            if let Some(outcome) = self.passes_pasted(assessors) {
                return Ok(outcome);
            }
            let run = self.run_with_retry(&assessors[0])?;
            self.engine.beside_others(|| self.outcome(assessors, run))
        });
        let outcome = judged.and_then(|outcome| Ok(outcome?));
        outcome.unwrap_or_else(|failure| CaseOutcome::without_run(&case.name, failure.judgement()))
    }

    /// Gives `work` an assessor for each reading, or a single one where they expect the same.
    pub fn with_assessors<T>(
        &self,
        case: &Case,
        work: impl FnOnce(&[Assessor<'_>]) -> T,
    ) -> Result<T, Failure> {
        self.with_build(case, self.builds.repaired(case), work)
    }

    fn with_build<T>(
        &self,
        case: &Case,
        prepared: &PreparedBuild,
        work: impl FnOnce(&[Assessor<'_>]) -> T,
    ) -> Result<T, Failure> {
        let CaseData {
            input,
            expectations,
        } = self.engine.course_files.case(&self.exercise, case)?;
        let (ready, answer) = (prepared.ready_for(case)?, expectations[0].answer());
        let trial = Trial::new(
            self.engine,
            &self.exercise,
            case,
            &ready.program,
            &input,
            answer,
        );
        let assessor = |expected| Assessor {
            trial: trial.clone(),
            ready,
            expected,
        };
        Ok(work(&Vec::from_iter(expectations.iter().map(assessor))))
    }

    /// Typing a long input is slow, and needless for a program that passes when given it all at once.
    fn passes_pasted(&self, assessors: &[Assessor<'_>]) -> Option<CaseOutcome> {
        let typed = &assessors[0].trial;
        if typed.words_to_type() < LONG_INPUT || typed.case.is_random() {
            return None;
        }
        let mut pasting = assessors.to_vec();
        pasting.iter_mut().for_each(|it| it.trial.pastes = true);
        let run = || self.outcome(&pasting, pasting[0].trial.run()?);
        self.engine
            .beside_others(run)
            .ok()
            .filter(CaseOutcome::passed)
    }

    fn run_with_retry(&self, assessor: &Assessor<'_>) -> Result<Run, Fault> {
        let Assessor { trial, ready, .. } = assessor;
        sandbox::check_limits(&ready.program.allow(trial.limits))?;
        self.retries.run_with_retry(&SandboxRunner { trial, ready })
    }

    fn outcome(&self, assessors: &[Assessor<'_>], run: Run) -> Result<CaseOutcome, Fault> {
        let judgement = |assessor: &Assessor<'_>| {
            let mut judgement = assessor.judgement(&run);
            if !judgement.passed() {
                illustrate(assessor, &run, &mut judgement);
                judgement.missing_library =
                    missing_in_run(&run.outcome.stderr, &assessor.trial.program.recipe)
                        .map(Box::new);
            }
            judgement
        };
        let first = &assessors[0];
        let mut outcome = CaseOutcome {
            name: first.trial.case.name.clone(),
            judgements: assessors.iter().map(judgement).collect(),
            observed: Observed::Nothing,
        };
        if !outcome.passed() {
            first.ready.rule_out_faults(self.engine, run.ended_well())?;
            outcome.observed = match outcome.judgements[0].verdict {
                Verdict::TimeLimit | Verdict::OutputLimit => Observed::Stopped {
                    repeated: first.repeated_output(&run),
                    has_unread_replies: run.dialogue.has_unread_replies,
                },
                _ => Observed::Run(Box::new(run)),
            };
        }
        Ok(outcome)
    }

    /// What the program prints and writes on a case, or why that cannot serve as an expectation.
    pub fn record(&self, case: &Case) -> Result<Recording, Failure> {
        let input = case.input()?;
        let ready = self.builds.repaired(case).ready_for(case)?;
        let answer = case.stdout.first().map(|content| case.read(content));
        let answer = answer.transpose()?.unwrap_or_default();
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
            expected: &Expectation::default(),
        };
        let run = self.run_with_retry(&assessor)?;
        let Some(mut failure) = assessor
            .bad_ending(&run)
            .or_else(|| assessor.unwritten_file(&run))
        else {
            return Ok(Recording::of(run, case, ready));
        };
        ready.rule_out_faults(self.engine, run.ended_well())?;
        failure.usage = Some(run.outcome.usage);
        illustrate(&assessor, &run, &mut failure);
        Err(Failure::student(failure))
    }
}

struct SandboxRunner<'a> {
    trial: &'a Trial<'a>,
    ready: &'a ReadyProgram,
}

impl Runner for SandboxRunner<'_> {
    fn run(&self) -> Result<Run, Fault> {
        self.trial.engine.beside_others(|| self.trial.run())
    }

    fn run_alone(&self) -> Result<Run, Fault> {
        self.trial.engine.run_alone(|| self.trial.run())
    }

    fn check_toolchain(&self) -> Result<(), Fault> {
        self.ready.recheck_toolchain(self.trial.engine)
    }

    fn expected_exit(&self) -> ExpectedExit {
        self.trial.case.settings.exit
    }
}
