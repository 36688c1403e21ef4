//! The random choices from which an input is drawn.

use std::fmt::Write;

/// A choice is a whole number below this, and stands for its share of it.
pub const SCALE: u64 = 1_000_000_000_000;
const MOST: usize = 4096;
const FEWEST: usize = 8;
/// The first attempts get few choices: a failure that is found small is soon shrunk.
const ATTEMPTS_AT_EACH_LENGTH: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub struct Attempt {
    /// For a generator that makes its own choices.
    pub seed: u64,
    /// Every choice past these is 0.
    pub choices: Vec<u64>,
}

impl Attempt {
    /// All the lowest choices, then all the highest, then random ones.
    pub fn numbered(seed: u64, number: usize) -> Self {
        let mixed = blake3::hash(&[seed.to_le_bytes(), (number as u64).to_le_bytes()].concat());
        let mixed = mixed.as_bytes().first_chunk().copied().unwrap_or_default();
        let mut random = fastrand::Rng::with_seed(u64::from_le_bytes(mixed));
        // Small enough for any language's `int`.
        let seed = random.u64(..1 << 31);
        let doublings = (MOST / FEWEST).ilog2() as usize;
        let length = match number / ATTEMPTS_AT_EACH_LENGTH {
            round if round <= doublings => FEWEST << round,
            _ => MOST >> random.usize(..doublings - 1),
        };
        let choices = match number {
            0 => Vec::new(),
            1 => vec![SCALE - 1; MOST],
            _ => (0..length).map(|_| random.u64(..SCALE)).collect(),
        };
        Self { seed, choices }
    }

    /// What a generator reads: a number from 0 up to 1 on each line.
    pub fn lines(&self) -> String {
        self.choices.iter().fold(String::new(), |mut text, choice| {
            let _ = writeln!(text, "0.{choice:012}");
            text
        })
    }

    /// Each call picks a number below its argument, as a generator would.
    pub fn picker(&self) -> impl FnMut(usize) -> usize {
        let mut choices = self.choices.iter().copied();
        move |count| {
            (u128::from(choices.next().unwrap_or(0)) * count as u128 / u128::from(SCALE)) as usize
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extremes_come_first_and_no_choice_reaches_one() {
        assert_eq!(Attempt::numbered(7, 0).picker()(10), 0);
        assert_eq!(Attempt::numbered(7, 1).picker()(10), 9);
        for number in 0..100 {
            let lines = Attempt::numbered(7, number).lines();
            assert!(lines.lines().count() <= MOST);
            assert!(
                lines
                    .lines()
                    .all(|line| (0.0..1.0).contains(&line.parse::<f64>().unwrap()))
            );
        }
    }

    #[test]
    fn neighbouring_seeds_share_no_attempt() {
        assert_eq!(Attempt::numbered(1, 3), Attempt::numbered(1, 3));
        assert_ne!(Attempt::numbered(1, 3), Attempt::numbered(2, 2));
        assert_ne!(Attempt::numbered(1, 3), Attempt::numbered(2, 3));
    }
}
