//! Codes, and the answer that a guess earns.

use std::fmt;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Code(pub Vec<u8>);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Answer {
    pub strikes: u8,
    pub balls: u8,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.strikes, self.balls)
    }
}

pub fn answer(guess: &[u8], secret: &[u8]) -> Answer {
    let mut unmatched = [0u8; 10];
    guess
        .iter()
        .for_each(|&digit| unmatched[usize::from(digit)] += 1);
    let (mut strikes, mut shared) = (0, 0);
    for (&guessed, &digit) in guess.iter().zip(secret) {
        strikes += u8::from(guessed == digit);
        if let Some(left) = unmatched[usize::from(digit)].checked_sub(1) {
            unmatched[usize::from(digit)] = left;
            shared += 1;
        }
    }
    Answer {
        strikes,
        balls: shared - strikes,
    }
}

pub type History = [(Code, Answer)];
