//! What every oracle can be told, and what it answers.

use crate::model::{Judgement, Message, OracleOptions, Verdict};

/// What the oracle does next.
#[derive(Debug, Default, PartialEq)]
pub struct Reply {
    pub say: Vec<u8>,
    pub then: Then,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Then {
    #[default]
    Listen,
    /// It has nothing more to say, but still hears.
    EndInput,
    /// It has ruled against the program.
    Stop,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Ruling {
    /// Reached from what the program printed, so it comes before whatever the program did next.
    During(Judgement),
    /// Reached once the output had ended, so a crash or a limit comes first.
    AtEnd(Judgement),
}

/// An oracle's rulings depend only on the bytes that it hears, never on when they come.
pub trait Oracle {
    /// The program printed this. The first call, with nothing, lets the oracle speak first.
    fn hear(&mut self, output: &[u8]) -> Reply;

    /// The program waits for input. If the oracle has nothing to say, the dialogue has stalled.
    fn program_waits(&mut self) -> Reply;

    /// Whether it speaks only when the program waits, as a person at a keyboard does.
    fn takes_turns(&self) -> bool {
        false
    }

    /// Whether it may take long to answer.
    fn takes_time(&self) -> bool {
        false
    }

    /// The program has ended, or was stopped.
    fn ruling(self: Box<Self>) -> Ruling;
}

pub fn rejection(message: Message) -> Judgement {
    Judgement::failed(Verdict::WrongAnswer, message)
}

/// The games that a built-in oracle can think up, for `judge hunt`.
pub trait Games: Sync {
    /// `choose(n)` picks a number below n. Lower picks make simpler games.
    fn draw(&self, choose: &mut dyn FnMut(usize) -> usize) -> OracleOptions;
    fn count(&self) -> usize;
    fn numbered(&self, number: usize) -> OracleOptions;
}
