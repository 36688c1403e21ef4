//! Trying inputs in a fixed order, until one fails.

use super::choices::Attempt;
use super::error::HuntError;
use super::probe::Probe;
use super::report::{Counterexample, Outcome, Plan, Report};
use super::shrink;
use super::source::{Drawn, InputSource};
use crate::course::Exercise;
use crate::engine::{Candidate, Engine, Work, stop_if};
use crate::model::{Verdict, msg};
use crate::submission::Submission;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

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
    ) -> Result<Self, HuntError> {
        let source = InputSource::of(engine, exercise)?;
        let candidate = Candidate::of(engine, exercise, submission);
        let probe = Probe::new(source, candidate);
        Ok(Self { engine, probe })
    }

    /// How many games there are to play, where an oracle can count them.
    pub fn game_count(&self) -> Option<usize> {
        Some(self.probe.source.games()?.count())
    }

    /// `step` is called for each input that is drawn.
    pub fn run(&self, plan: Plan, step: &(dyn Fn() + Sync)) -> Result<Report, HuntError> {
        let outcome = match (self.probe.build()?, plan) {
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

    /// Whether the first `count` inputs all pass under one reading. False if the deadline comes first.
    pub fn finds_nothing_in(&self, count: usize, deadline: Instant) -> Result<bool, HuntError> {
        let source = &self.probe.source;
        let try_one = |number| match Instant::now() < deadline {
            true => self
                .probe
                .verdicts(&source.draw(&Attempt::numbered(1, number))?),
            false => Ok(Vec::new()),
        };
        let holds = vec![true; source.reading_count()];
        let holds = self.count_up(count, try_one, holds, |holds, _, verdicts| {
            for (reading, has_held) in holds.iter_mut().enumerate() {
                *has_held &= verdicts.get(reading) == Some(&Verdict::Accepted);
            }
            !holds.contains(&true)
        })?;
        Ok(holds.contains(&true))
    }

    /// Tries the numbers from 0 up on all jobs, and takes their results into `tally` in that order,
    /// until `add` says that it has enough.
    fn count_up<R: Send, S: Send>(
        &self,
        count: usize,
        run: impl Fn(usize) -> Result<R, HuntError> + Sync,
        tally: S,
        add: impl Fn(&mut S, usize, R) -> bool + Sync,
    ) -> Result<S, HuntError> {
        let run = |number| Ok((number, run(number)?));
        let add = |tally: &mut Result<S, HuntError>, result| match (&mut *tally, result) {
            (Ok(tally), Ok((number, result))) => stop_if(add(tally, number, result)),
            (_, result) => {
                result
                    .err()
                    .into_iter()
                    .for_each(|error| *tally = Err(error));
                stop_if(true)
            }
        };
        self.engine
            .scheduler
            .complete(Work::steps(count, run, Ok(tally), add, Work::Done))
    }

    fn search(
        &self,
        seed: u64,
        deadline: Instant,
        step: &(dyn Fn() + Sync),
    ) -> Result<Outcome, HuntError> {
        let source = &self.probe.source;
        let try_one = |number| {
            step();
            self.probe
                .verdicts(&source.draw(&Attempt::numbered(seed, number))?)
        };
        // For each reading, the first attempt that fails under it.
        let firsts = vec![usize::MAX; source.reading_count()];
        let firsts = self.count_up(usize::MAX, try_one, firsts, |firsts, number, verdicts| {
            for (first, verdict) in firsts.iter_mut().zip(verdicts) {
                if verdict != Verdict::Accepted {
                    *first = number.min(*first);
                }
            }
            !firsts.contains(&usize::MAX) || Instant::now() >= deadline
        })?;
        // The reading that holds out longest is the one that suits the submission best.
        let last = firsts.iter().enumerate().rev().max_by_key(|first| first.1);
        let (reading, &number) = last.unwrap_or((0, &usize::MAX));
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

    fn play_all(&self, step: &(dyn Fn() + Sync)) -> Result<Outcome, HuntError> {
        let games = self.probe.source.games();
        let games = games.ok_or_else(|| HuntError::new(msg!("hunt-not-countable")))?;
        let game = |number| Drawn::Game(games.numbered(number));
        let play = |number| {
            step();
            Ok(self.probe.judgements(&game(number))?.swap_remove(0))
        };
        let played = self.count_up(
            games.count(),
            play,
            Played::default(),
            |played, number, judgement| {
                match judgement.passed() {
                    true => {
                        *played
                            .lengths
                            .entry(judgement.game_length.unwrap_or(0).into())
                            .or_insert(0) += 1
                    }
                    false => played.lost = Some((game(number), judgement.verdict)),
                }
                played.lost.is_some()
            },
        )?;
        Ok(match played.lost {
            Some((game, verdict)) => Outcome::Found(self.probe.confirm(game, 0, verdict)?),
            None => Outcome::AllGames(played.lengths),
        })
    }
}

#[derive(Default)]
struct Played {
    /// How many of the games that were won took each number of guesses.
    lengths: BTreeMap<u64, u64>,
    lost: Option<(Drawn, Verdict)>,
}
