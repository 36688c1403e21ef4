//! The search for the smallest input on which a submission fails.

mod choices;
mod probe;
pub mod save;
mod shrink;
mod source;

pub use source::Drawn;

use crate::course::{Case, Exercise};
use crate::engine::{Candidate, Engine};
use crate::i18n::Locale;
use crate::model::{BuildNotes, Judgement, Message, Verdict, msg};
use crate::submission::Submission;
use crate::toolchain::ToolchainError;
use choices::Attempt;
use probe::Probe;
use source::Source;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Why there can be no hunt. It is never the submission's doing.
#[derive(Debug, Clone)]
pub struct Fault {
    pub what: Message,
    /// What the judge said of the program that is to blame.
    pub cause: Option<Message>,
}

impl Fault {
    fn new(what: Message) -> Self {
        Self { what, cause: None }
    }

    fn of_toolchain(error: ToolchainError) -> Self {
        Self::new(match error {
            ToolchainError::Missing(tool) => msg!("hunt-missing-tool", tool = tool),
            other => msg!("judge-fault", cause = other),
        })
    }

    /// A program that has no compiler here is not called broken.
    fn unbuilt(
        what: Message,
        engine: &Engine,
        program: &Candidate<'_>,
        failure: Judgement,
    ) -> Self {
        let recipes = &program.exercise.settings.build.recipes;
        let recipe = program.notes().language.and_then(|name| recipes.get(&name));
        match recipe.map(|recipe| engine.toolchain.version(recipe)) {
            Some(Err(missing @ ToolchainError::Missing(_))) => Self::of_toolchain(missing),
            _ => Self::because(what, failure),
        }
    }

    fn because(what: Message, judgement: Judgement) -> Self {
        let cause = judgement.message;
        Self { what, cause }
    }

    pub fn say(&self, locale: &Locale) -> String {
        let parts = std::iter::once(&self.what).chain(&self.cause);
        let parts: Vec<String> = parts.map(|part| locale.say(part)).collect();
        parts.join(": ")
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Plan {
    Random {
        seed: u64,
        time: Duration,
    },
    /// Every game of a built-in oracle, in order.
    Exhaustive,
}

#[derive(Debug)]
pub struct Report {
    pub plan: Plan,
    pub build: BuildNotes,
    /// How many different inputs the submission ran on.
    pub tried: usize,
    pub outcome: Outcome,
}

#[derive(Debug)]
pub enum Outcome {
    /// The submission does not build.
    Blocked(Judgement),
    Found(Counterexample),
    /// The readings under which no input failed, where the exercise has several.
    Nothing {
        readings: Vec<String>,
    },
    /// How many games took each number of guesses.
    AllGames(BTreeMap<u64, u64>),
}

#[derive(Debug)]
pub struct Counterexample {
    pub drawn: Drawn,
    /// The case as each reading has it.
    pub cases: Vec<Case>,
    pub reading: usize,
    pub judgement: Judgement,
    /// False if the time ran out first.
    pub fully_shrunk: bool,
}

impl Counterexample {
    pub fn case(&self) -> &Case {
        &self.cases[self.reading]
    }
}

pub struct Hunt<'a> {
    engine: &'a Engine,
    probe: Probe<'a>,
}

impl<'a> Hunt<'a> {
    /// Builds the generator and the references, if the exercise needs them.
    pub fn new(
        engine: &'a Engine,
        exercise: &Arc<Exercise>,
        submission: Submission,
    ) -> Result<Self, Fault> {
        let source = Source::of(engine, exercise)?;
        let candidate = engine.candidate(Arc::clone(exercise), Arc::new(submission));
        let probe = Probe::new(source, candidate);
        Ok(Self { engine, probe })
    }

    /// How many games there are to play, where an oracle can count them.
    pub fn game_count(&self) -> Option<usize> {
        Some(self.probe.source.games()?.count())
    }

    /// `step` is called for each input that is drawn.
    pub fn run(&self, plan: Plan, step: &(dyn Fn() + Sync)) -> Result<Report, Fault> {
        let outcome = match (self.probe.build(self.engine)?, plan) {
            (Some(failure), _) => Outcome::Blocked(failure),
            (None, Plan::Random { seed, time }) => {
                self.search(seed, Instant::now() + time, step)?
            }
            (None, Plan::Exhaustive) => self.play_all(step)?,
        };
        Ok(Report {
            plan,
            build: self.probe.candidate.notes(),
            tried: self.probe.tried(),
            outcome,
        })
    }

    /// Gives the numbers from 0 up to all jobs, until `work` says false for one. Every number below
    /// that one is then finished, so what comes first does not depend on how many jobs there are.
    fn count_up(
        &self,
        work: impl Fn(usize) -> Result<bool, Fault> + Sync,
    ) -> Option<(usize, Fault)> {
        let (next, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        let faults = self.engine.map(&vec![(); self.engine.jobs], |()| {
            while !stopped.load(Relaxed) {
                let number = next.fetch_add(1, Relaxed);
                let goes_on = work(number);
                stopped.fetch_or(!matches!(goes_on, Ok(true)), Relaxed);
                if let Err(fault) = goes_on {
                    return Some((number, fault));
                }
            }
            None
        });
        faults.into_iter().flatten().min_by_key(|fault| fault.0)
    }

    fn search(
        &self,
        seed: u64,
        deadline: Instant,
        step: &(dyn Fn() + Sync),
    ) -> Result<Outcome, Fault> {
        let source = &self.probe.source;
        // For each reading, the first attempt that fails under it.
        let firsts = Mutex::new(vec![usize::MAX; source.reading_count()]);
        let fault = self.count_up(|number| {
            let attempt = Attempt::numbered(seed, number);
            let verdicts = self.probe.verdicts(&source.draw(&attempt)?)?;
            step();
            let mut firsts = firsts.lock().unwrap_or_else(PoisonError::into_inner);
            for (first, verdict) in firsts.iter_mut().zip(verdicts) {
                if verdict != Verdict::Accepted {
                    *first = number.min(*first);
                }
            }
            Ok(firsts.contains(&usize::MAX) && Instant::now() < deadline)
        });
        let firsts = firsts.into_inner().unwrap_or_else(PoisonError::into_inner);
        // The reading that holds out longest is the one that suits the submission best.
        let last = firsts.iter().enumerate().rev().max_by_key(|first| first.1);
        let (reading, &number) = last.unwrap_or((0, &usize::MAX));
        if let Some((_, fault)) = fault.filter(|fault| fault.0 < number) {
            return Err(fault);
        }
        if number == usize::MAX {
            let declared = self.probe.candidate.exercise.readings.iter().zip(firsts);
            let unrefuted =
                declared.filter(|(_, first)| source.reading_count() > 1 && *first == usize::MAX);
            let readings = unrefuted.map(|(reading, _)| reading.name.clone()).collect();
            return Ok(Outcome::Nothing { readings });
        }
        let attempt = Attempt::numbered(seed, number);
        let drawn = source.draw(&attempt)?;
        let original = self.probe.verdicts(&drawn)?;
        let draw = |choices: &[u64]| {
            step();
            source.draw(&Attempt {
                seed: attempt.seed,
                choices: choices.to_vec(),
            })
        };
        // Under every reading that it failed, or it could shrink to where the readings merely differ.
        let still_fails = |drawn: &Drawn| {
            let mut pairs = original.iter().zip(self.probe.verdicts(drawn)?);
            Ok(pairs.all(|(&was, is)| was == Verdict::Accepted || is != Verdict::Accepted))
        };
        let (drawn, fully_shrunk) = shrink::shrink(
            attempt.choices.clone(),
            drawn,
            &draw,
            &still_fails,
            deadline,
        )?;
        let verdict = self.probe.verdicts(&drawn)?[reading];
        let found = self.probe.confirm(drawn, reading, verdict)?;
        Ok(Outcome::Found(Counterexample {
            fully_shrunk,
            ..found
        }))
    }

    fn play_all(&self, step: &(dyn Fn() + Sync)) -> Result<Outcome, Fault> {
        let games = self.probe.source.games();
        let games = games.ok_or_else(|| Fault::new(msg!("hunt-not-countable")))?;
        let game = |number| Drawn::Game(games.numbered(number));
        let (lengths, lost) = (Mutex::new(BTreeMap::new()), Mutex::new(Vec::new()));
        let fault = self.count_up(|number| {
            if number >= games.count() {
                return Ok(false);
            }
            let judgement = self.probe.judgements(&game(number))?.swap_remove(0);
            step();
            if judgement.passed() {
                let mut lengths = lengths.lock().unwrap_or_else(PoisonError::into_inner);
                *lengths.entry(game_length(&judgement)).or_insert(0) += 1;
            } else {
                let mut lost = lost.lock().unwrap_or_else(PoisonError::into_inner);
                lost.push((number, judgement.verdict));
            }
            Ok(judgement.passed())
        });
        let lost = lost.into_inner().unwrap_or_else(PoisonError::into_inner);
        match (lost.into_iter().min(), fault) {
            (lost, Some((at, fault))) if lost.is_none_or(|lost| at < lost.0) => Err(fault),
            (Some((number, verdict)), _) => Ok(Outcome::Found(self.probe.confirm(
                game(number),
                0,
                verdict,
            )?)),
            (None, _) => Ok(Outcome::AllGames(
                lengths.into_inner().unwrap_or_else(PoisonError::into_inner),
            )),
        }
    }
}

/// An oracle that has games gives their length in the message with which it accepts one.
fn game_length(judgement: &Judgement) -> u64 {
    let mut arguments = judgement.message.iter().flat_map(|message| &message.args);
    let count = arguments.find(|(name, _)| name == "count");
    count.and_then(|(_, count)| count.parse().ok()).unwrap_or(0)
}
