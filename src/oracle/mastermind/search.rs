//! The codes that agree with all answers, found digit by digit.

use super::code::{Answer, Code, History};
use std::ops::ControlFlow;

/// What the rest of a code must still earn against one guess, to agree with its answer.
#[derive(Clone, Copy)]
struct StillNeeded<'a> {
    guess: &'a [u8],
    strikes: u8,
    /// Strikes and balls.
    hits: u8,
    /// How many of each digit of the guess are not yet matched, and a bit for each that has any.
    unmatched: [u8; 10],
    hitting: u16,
}

impl<'a> StillNeeded<'a> {
    fn new((guess, answer): &'a (Code, Answer)) -> Self {
        let (mut unmatched, mut hitting) = ([0; 10], 0);
        for &digit in &guess.0 {
            unmatched[usize::from(digit)] += 1;
            hitting |= 1 << digit;
        }
        Self {
            guess: &guess.0,
            strikes: answer.strikes,
            hits: answer.strikes + answer.balls,
            unmatched,
            hitting,
        }
    }

    /// A bit for each digit that, at this place, earns neither too much nor too little to catch up.
    fn allows(&self, place: usize) -> u16 {
        let left = self.guess.len() - place;
        let choices = |missing: u8, earning: u16| match usize::from(missing) {
            0 => !earning,
            missing if missing < left => u16::MAX,
            missing if missing == left => earning,
            _ => 0,
        };
        choices(self.strikes, 1 << self.guess[place]) & choices(self.hits, self.hitting)
    }

    fn place_digit(&mut self, place: usize, digit: u8) {
        self.strikes -= u8::from(self.guess[place] == digit);
        let unmatched = &mut self.unmatched[usize::from(digit)];
        if *unmatched > 0 {
            *unmatched -= 1;
            self.hits -= 1;
            self.hitting &= !(u16::from(*unmatched == 0) << digit);
        }
    }
}

pub struct Search<'a> {
    length: u8,
    digits: u8,
    guesses: usize,
    /// The digits chosen so far.
    start: Vec<u8>,
    /// A stack, whose top `guesses` are those of `start`.
    needs: Vec<StillNeeded<'a>>,
}

impl<'a> Search<'a> {
    pub fn new(length: u8, digits: u8, history: &'a History) -> Self {
        Self {
            length,
            digits,
            guesses: history.len(),
            start: Vec::new(),
            needs: history.iter().map(StillNeeded::new).collect(),
        }
    }

    /// Visits the codes in rising order, leaving out those that end lower than `lowest`.
    pub fn visit<T>(
        &mut self,
        lowest: &[u8],
        visit: &mut impl FnMut(&[u8]) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let (place, top) = (self.start.len(), self.needs.len());
        if place == usize::from(self.length) {
            return visit(&self.start);
        }
        let allowed = self.needs[top - self.guesses..]
            .iter()
            .map(|needed| needed.allows(place));
        let allowed = allowed.fold(u16::MAX, |all, one| all & one);
        let (&first, rest) = lowest.split_first().unwrap_or((&0, &[]));
        for digit in (first..self.digits).filter(|digit| allowed >> digit & 1 == 1) {
            self.needs.extend_from_within(top - self.guesses..);
            self.needs[top..]
                .iter_mut()
                .for_each(|needed| needed.place_digit(place, digit));
            self.start.push(digit);
            self.visit(if digit == first { rest } else { &[] }, visit)?;
            self.start.pop();
            self.needs.truncate(top);
        }
        ControlFlow::Continue(())
    }
}
