//! Making a failing input smaller by changing the choices that drew it, so that it stays valid.

use super::error::HuntError;
use super::source::Drawn;
use blake3::Hash;
use std::collections::HashMap;
use std::time::Instant;

/// One item of a list seldom takes more choices than this.
const LONGEST_RUN: usize = 12;
/// A choice is tried at this many levels, since a lower one may fail where a middle one does not.
const LEVELS: u64 = 8;
/// Halving ends after this many steps in a row that draw no new input.
const IDLE_HALVINGS: usize = 4;

type Draw<'a> = &'a dyn Fn(&[u64]) -> Result<Drawn, HuntError>;
type Fails<'a> = &'a dyn Fn(&Drawn) -> Result<bool, HuntError>;

/// The smallest input that was reached, and whether that was before the deadline.
pub fn shrink(
    choices: Vec<u64>,
    drawn: Drawn,
    draw: Draw<'_>,
    fails: Fails<'_>,
    deadline: Instant,
) -> Result<(Drawn, bool), HuntError> {
    let mut shrinker = Shrinker {
        choices,
        latest: drawn.hash(),
        drawn,
        refused: HashMap::new(),
        only_cuts: false,
        draw,
        fails,
        deadline,
    };
    match shrinker.settle() {
        Ok(()) => Ok((shrinker.drawn, true)),
        Err(Halt::OutOfTime) => Ok((shrinker.drawn, false)),
        Err(Halt::HuntError(fault)) => Err(fault),
    }
}

/// Whether `part` is `whole` without one piece.
fn is_cut_from(part: &[u8], whole: &[u8]) -> bool {
    let same = part.iter().zip(whole).take_while(|(a, b)| a == b).count();
    whole[same..].ends_with(&part[same..])
}

enum Halt {
    OutOfTime,
    HuntError(HuntError),
}

struct Shrinker<'a> {
    choices: Vec<u64>,
    /// What `choices` draw: the smallest failing input so far.
    drawn: Drawn,
    /// What the last choices to be tried drew.
    latest: Hash,
    /// Choices that were of no use, and what each drew.
    refused: HashMap<Hash, Hash>,
    /// While the input is long and costly to run, only what leaves a piece of it out is tried.
    only_cuts: bool,
    draw: Draw<'a>,
    fails: Fails<'a>,
    deadline: Instant,
}

impl Shrinker<'_> {
    fn settle(&mut self) -> Result<(), Halt> {
        self.cut_short()?;
        self.only_cuts = true;
        self.delete_runs()?;
        self.only_cuts = false;
        // The cheapest come first, and start again after any gain.
        let passes = [Self::thin_out, Self::lower_each, Self::lower_pairs];
        let mut next = 0;
        while let Some(pass) = passes.get(next) {
            let before = self.drawn.hash();
            pass(self)?;
            next = if self.drawn.hash() == before {
                next + 1
            } else {
                0
            };
        }
        Ok(())
    }

    /// Takes the choices if they draw the same input, or a smaller one that fails too.
    fn adopts(&mut self, mut choices: Vec<u64>) -> Result<bool, Halt> {
        if Instant::now() >= self.deadline {
            return Err(Halt::OutOfTime);
        }
        while choices.pop_if(|choice| *choice == 0).is_some() {}
        let bytes: Vec<u8> = choices
            .iter()
            .flat_map(|choice| choice.to_le_bytes())
            .collect();
        let key = blake3::hash(&bytes);
        if let Some(&drawn) = self.refused.get(&key) {
            self.latest = drawn;
            return Ok(false);
        }
        let drawn = (self.draw)(&choices).map_err(Halt::HuntError)?;
        self.latest = drawn.hash();
        if self.only_cuts && !is_cut_from(drawn.text().as_bytes(), self.drawn.text().as_bytes()) {
            return Ok(false);
        }
        let adopts = drawn == self.drawn
            || (drawn.is_smaller_than(&self.drawn)
                && (self.fails)(&drawn).map_err(Halt::HuntError)?);
        if adopts {
            (self.choices, self.drawn) = (choices, drawn);
        } else {
            self.refused.insert(key, self.latest);
        }
        Ok(adopts)
    }

    fn thin_out(&mut self) -> Result<(), Halt> {
        self.for_each_choice(|own, at, _| own.adopts_change(&[(at, 0)]).map(drop))?;
        self.delete_runs()
    }

    fn cut_short(&mut self) -> Result<(), Halt> {
        let (mut shortest, mut length) = (0, 0);
        while shortest < self.choices.len() {
            if !self.adopts(self.choices[..length].to_vec())? {
                shortest = length + 1;
            }
            // Doubling comes before halving, which keeps the inputs that are run short.
            length = (2 * shortest).min(shortest.midpoint(self.choices.len()));
        }
        Ok(())
    }

    fn delete_runs(&mut self) -> Result<(), Halt> {
        let mut at = 0;
        while at < self.choices.len() {
            let before = self.choices.len();
            for length in (1..=LONGEST_RUN).rev() {
                let mut run = length;
                while at + run <= self.choices.len()
                    && self.adopts([&self.choices[..at], &self.choices[at + run..]].concat())?
                {
                    run *= 2;
                }
            }
            at += usize::from(self.choices.len() == before);
        }
        Ok(())
    }

    /// Passes over those that are 0.
    fn for_each_choice(
        &mut self,
        change: fn(&mut Self, usize, u64) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut at = 0;
        while let Some(&choice) = self.choices.get(at) {
            if choice > 0 {
                change(self, at, choice)?;
            }
            at += 1;
        }
        Ok(())
    }

    fn lower_each(&mut self) -> Result<(), Halt> {
        self.for_each_choice(Self::lower)
    }

    fn lower(&mut self, at: usize, choice: u64) -> Result<(), Halt> {
        if self.adopts_change(&[(at, 0)])? {
            return Ok(());
        }
        let (mut low, mut high, mut drawn_low) = (0, choice, self.latest);
        for level in (1..LEVELS).map(|level| choice * level / LEVELS) {
            if self.adopts_change(&[(at, level)])? {
                high = level;
                break;
            }
            (low, drawn_low) = (level, self.latest);
        }
        let mut idle = 0;
        while idle < IDLE_HALVINGS && high - low > 1 {
            let (middle, drawn_high) = (low.midpoint(high), self.drawn.hash());
            let adopted = self.adopts_change(&[(at, middle)])?;
            let is_new = self.latest != drawn_low && self.latest != drawn_high;
            idle = if is_new { 0 } else { idle + 1 };
            if adopted {
                high = middle;
            } else {
                (low, drawn_low) = (middle, self.latest);
            }
        }
        Ok(())
    }

    /// For a failure that needs two things to agree, or a count and what it counts.
    fn lower_pairs(&mut self) -> Result<(), Halt> {
        let start = self.choices.clone();
        for first in (0..start.len()).filter(|&at| start[at] > 0) {
            for second in first + 1..start.len().min(first + LONGEST_RUN) {
                let mut shorter = start.clone();
                shorter[first] = 0;
                shorter.remove(second);
                let before = self.drawn.clone();
                if start[second] > 0 {
                    self.adopts_change(&[(first, 0), (second, 0)])?;
                }
                if self.drawn == before {
                    self.adopts(shorter)?;
                }
                if self.drawn != before {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn adopts_change(&mut self, changes: &[(usize, u64)]) -> Result<bool, Halt> {
        let mut choices = self.choices.clone();
        for &(at, value) in changes {
            if let Some(choice) = choices.get_mut(at) {
                *choice = value;
            }
        }
        self.adopts(choices)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hunt::choices::{Attempt, SCALE};
    use std::cell::RefCell;
    use std::collections::HashSet;
    use std::time::Duration;

    /// A list of numbers below a million.
    fn list(choices: &[u64]) -> Result<Drawn, HuntError> {
        let attempt = Attempt {
            seed: 0,
            choices: choices.to_vec(),
        };
        let (mut pick, mut numbers) = (attempt.picker(), Vec::new());
        while pick(30) > 0 {
            numbers.push(pick(1_000_000).to_string());
        }
        Ok(Drawn::Text(numbers.join(" ")))
    }

    fn numbers(drawn: &Drawn) -> Vec<u32> {
        drawn
            .text()
            .split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect()
    }

    fn smallest(seed: u64, is_bad: fn(&[u32]) -> bool, time: Duration) -> (Vec<u32>, bool) {
        let attempts = (40..).map(|number| Attempt::numbered(seed, number).choices);
        let mut drawn = attempts.map(|choices| (list(&choices).unwrap(), choices));
        let (drawn, choices) = drawn.find(|(drawn, _)| is_bad(&numbers(drawn))).unwrap();
        let best = RefCell::new(drawn.clone());
        let fails = |drawn: &Drawn| {
            assert!(drawn.is_smaller_than(&best.borrow()));
            let fails = is_bad(&numbers(drawn));
            if fails {
                best.replace(drawn.clone());
            }
            Ok(fails)
        };
        let (drawn, done) = shrink(choices, drawn, &list, &fails, Instant::now() + time).unwrap();
        (numbers(&drawn), done)
    }

    const AMPLE: Duration = Duration::from_secs(3600);

    #[test]
    fn a_threshold_is_found_exactly() {
        for seed in 0..20 {
            let is_bad = |list: &[u32]| list.iter().any(|&number| number >= 654_321);
            assert_eq!(smallest(seed, is_bad, AMPLE), (vec![654_321], true));
        }
    }

    #[test]
    fn only_the_items_that_matter_stay() {
        for seed in 0..20 {
            assert_eq!(smallest(seed, |list| !list.is_sorted(), AMPLE).0.len(), 2);
            assert_eq!(smallest(seed, |list| list.len() >= 5, AMPLE).0, [0; 5]);
        }
    }

    #[test]
    fn with_no_time_the_input_is_kept() {
        let (list, done) = smallest(0, |list| list.len() > 20, Duration::ZERO);
        assert!(list.len() > 20 && !done);
    }

    #[test]
    fn a_long_input_is_first_cut_without_running_what_only_shuffles_it() {
        let mut choices = Attempt::numbered(1, 40).choices[..120].to_vec();
        choices
            .iter_mut()
            .step_by(2)
            .for_each(|more| *more = SCALE - 1);
        let drawn = list(&choices).unwrap();
        let all = numbers(&drawn);
        let (kept, runs) = ([all[30], all[59]], RefCell::new(HashSet::new()));
        let fails = |drawn: &Drawn| {
            let numbers = numbers(drawn);
            let fails = kept.iter().all(|number| numbers.contains(number));
            runs.borrow_mut().insert(numbers);
            Ok(fails)
        };
        let (drawn, _) = shrink(choices, drawn, &list, &fails, Instant::now() + AMPLE).unwrap();
        assert_eq!(numbers(&drawn), kept);
        let long = runs.borrow().iter().filter(|run| run.len() > 10).count();
        assert!(long < 30, "{long}");
    }
}
