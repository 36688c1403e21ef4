//! Dice, by their sum: throw n dice of k faces until they add up to at least n * k / 2.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufWriter, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

const DICE: RangeInclusive<u32> = 1..=1_000_000;
const FACES: RangeInclusive<u32> = 4..=20;
const PLAYERS: RangeInclusive<u32> = 1..=10_000_000;

const USAGE: &str = "\
Each player throws n dice of k faces (4 to 20) until their sum is at least n * k / 2.
The argument is the number of players (1 if absent). The fewest throws win.";

/// Random numbers by the SplitMix64 method: a counter whose bits are scrambled.
struct Random {
    counter: u64,
}

impl Random {
    fn next(&mut self) -> u64 {
        self.counter = self.counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.counter;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// One roll of a fair die, from 1 to `faces`.
    fn roll(&mut self, faces: u32) -> u32 {
        // Five bits give 0 to 31. Taking a remainder would favour the low faces,
        // so a number that is too large is drawn again.
        loop {
            let number = (self.next() % 32) as u32;
            if number < faces {
                return number + 1;
            }
        }
    }
}

struct DiceSet {
    dice: u32,
    faces: u32,
}

impl DiceSet {
    /// Reads n and k, on one line or two, and does not wait for the end of the input.
    fn read(mut input: impl BufRead) -> Result<DiceSet, String> {
        let mut text = String::new();
        loop {
            match text.split_whitespace().collect::<Vec<_>>()[..] {
                [] => tell("Number of dice, n: "),
                [_] => tell("Faces of each die, k: "),
                [n, k] => {
                    let dice = number(n, "the number of dice", DICE)?;
                    let faces = number(k, "the number of faces", FACES)?;
                    return Ok(DiceSet { dice, faces });
                }
                _ => return Err("expected only two numbers, n and k".into()),
            }
            match input.read_line(&mut text) {
                Ok(0) => return Err("the input ends before n and k are given".into()),
                Ok(_) => {}
                Err(error) => return Err(format!("cannot read n and k: {error}")),
            }
        }
    }

    /// Doubles the sum, because halving an odd n * k in integers would round the goal down.
    fn goal_met(&self, throw: &[u32]) -> bool {
        let sum: u32 = throw.iter().sum();
        2 * sum >= self.dice * self.faces
    }

    /// Throws all the dice until the goal is met, and returns the number of throws.
    fn play(&self, random: &mut Random) -> u64 {
        let mut throws = 0;
        loop {
            let throw: Vec<u32> = (0..self.dice).map(|_| random.roll(self.faces)).collect();
            throws += 1;
            if self.goal_met(&throw) {
                return throws;
            }
        }
    }
}

fn number(word: &str, what: &str, allowed: RangeInclusive<u32>) -> Result<u32, String> {
    let (low, high) = (allowed.start(), allowed.end());
    match word.parse() {
        Ok(number) if allowed.contains(&number) => Ok(number),
        _ => Err(format!("{what} must be from {low} to {high}, not {word:?}")),
    }
}

fn players(arguments: &[OsString]) -> Result<u32, String> {
    match arguments {
        [] => Ok(1),
        [word] => number(&word.to_string_lossy(), "the number of players", PLAYERS),
        _ => Err("give at most one argument, the number of players".into()),
    }
}

/// The players with the fewest throws, counted from 1.
fn winners(throws: &[u64]) -> Vec<usize> {
    let fewest = throws.iter().min();
    (1..=throws.len())
        .filter(|player| throws.get(player - 1) == fewest)
        .collect()
}

fn print(throws: &[u64]) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout());
    for count in throws {
        writeln!(output, "{count}")?;
    }
    output.flush()
}

/// Shows a text to a person at a terminal, and to nobody else.
fn tell(text: &str) {
    if io::stderr().is_terminal() {
        eprint!("{text}");
    }
}

fn run() -> Result<(), String> {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let players = players(&arguments)?;
    tell(&format!("{USAGE}\n"));
    let set = DiceSet::read(io::stdin().lock())?;

    // The standard library keys its hash tables at random, which gives a new seed each run.
    let counter = RandomState::new().hash_one("seed");
    let mut random = Random { counter };
    let throws: Vec<u64> = (0..players).map(|_| set.play(&mut random)).collect();
    print(&throws).map_err(|error| format!("cannot print: {error}"))?;

    let winners: Vec<String> = winners(&throws).iter().map(usize::to_string).collect();
    tell(&format!("Winning players: {}\n", winners.join(", ")));
    Ok(())
}

pub fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("dice-sum: {message}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every way to finish a throw, and counts those that meet the goal.
    fn stopping_throws(set: &DiceSet, begun: &[u32]) -> u32 {
        if begun.len() == set.dice as usize {
            return set.goal_met(begun).into();
        }
        (1..=set.faces)
            .map(|face| stopping_throws(set, &[begun, &[face]].concat()))
            .sum()
    }

    #[test]
    fn the_chances_of_stopping_are_exact() {
        for (dice, faces, numerator, denominator) in [
            (4, 5, 503, 625),
            (1, 4, 3, 4),
            (1, 5, 3, 5),
            (3, 7, 226, 343),
            (2, 6, 13, 18),
        ] {
            let stopping = stopping_throws(&DiceSet { dice, faces }, &[]);
            let all = faces.pow(dice);
            assert_eq!(stopping * denominator, all * numerator, "{dice} {faces}");
        }
    }

    #[test]
    fn the_sheets_player_throws_again_at_8_and_stops_at_13() {
        let set = DiceSet { dice: 4, faces: 5 };
        assert!(!set.goal_met(&[2, 1, 2, 3]));
        assert!(set.goal_met(&[2, 4, 3, 4]));
    }

    #[test]
    fn a_chance_of_three_fifths_takes_five_thirds_of_a_throw_on_average() {
        let set = DiceSet { dice: 1, faces: 5 };
        let mut random = Random { counter: 2 };
        let throws: u64 = (0..30_000).map(|_| set.play(&mut random)).sum();
        assert!(throws.abs_diff(50_000) < 1000, "{throws}");
    }

    #[test]
    fn every_die_is_fair() {
        let mut random = Random { counter: 1 };
        for faces in FACES {
            let mut times = vec![0; faces as usize];
            for _ in 0..2000 * faces {
                times[random.roll(faces) as usize - 1] += 1;
            }
            assert!(times.iter().all(|n| (1800..2200).contains(n)), "{times:?}");
        }
    }

    #[test]
    fn all_who_tie_for_the_fewest_throws_win() {
        assert_eq!(winners(&[3, 2, 5, 2]), [2, 4]);
    }

    #[test]
    fn one_player_plays_unless_the_argument_says_otherwise() {
        assert_eq!(players(&[]), Ok(1));
        assert_eq!(players(&["12".into()]), Ok(12));
        assert!(players(&["0".into()]).is_err());
        assert!(players(&["1".into(), "2".into()]).is_err());
    }

    #[test]
    fn only_well_formed_input_is_read() {
        let set = DiceSet::read("10\n\n20\n".as_bytes()).unwrap();
        assert_eq!((set.dice, set.faces), (10, 20));
        for text in ["", "4", "0 6", "-1 6", "4 3", "11 21", "4 x", "4 6 1"] {
            assert!(DiceSet::read(text.as_bytes()).is_err(), "{text:?}");
        }
    }
}
