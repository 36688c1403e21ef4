//! Holding output against what was expected.

mod diff;
mod distribution;
mod lines;
mod numbers;
mod pattern;
pub mod prompts;
mod tokens;
pub mod value;
pub mod vpl;

pub use diff::full_diff;
pub use distribution::histogram;
pub use lines::{contrast, tidy_lines};
pub use numbers::numbers_in;
pub use pattern::regex;

use crate::model::{Comparison, Evidence, Message};
use diff::{LineEnds, diff};

/// Nothing if the output is right, else the first thing that is wrong with it.
pub fn mismatch(comparison: &Comparison, expected: &[u8], got: &[u8]) -> Option<Message> {
    match comparison {
        Comparison::Lines => lines::mismatch(tidy_lines(expected), tidy_lines(got), |a, b| a == b),
        Comparison::Spaces => lines::mismatch(
            tidy_lines(expected),
            tidy_lines(got),
            lines::same_but_for_spaces,
        ),
        Comparison::Exact => lines::exact_mismatch(expected, got),
        Comparison::Trimmed => lines::exact_mismatch(expected.trim_ascii(), got.trim_ascii()),
        Comparison::Vpl => vpl::mismatch(expected, got),
        Comparison::Tokens(rules) => tokens::mismatch(rules, expected, got),
        Comparison::Numbers(tolerance) => numbers::mismatch(tolerance, expected, got),
        Comparison::Pattern => pattern::mismatch(expected, got),
        Comparison::Regex => pattern::regex_mismatch(expected, got),
        Comparison::Contains => pattern::contains_mismatch(expected, got),
        Comparison::Distribution(distribution) => distribution::mismatch(distribution, got),
    }
}

/// Fails if the expected text is meant as a regular expression, and is none.
pub fn check_expected(comparison: &Comparison, expected: &[u8]) -> Result<(), String> {
    match comparison {
        Comparison::Regex => regex(expected).map(drop),
        Comparison::Vpl if let vpl::Shape::Regex { pattern, flags } = vpl::Shape::of(expected) => {
            vpl::regex(pattern, flags).map(drop)
        }
        _ => Ok(()),
    }
}

/// The picture that best shows a mismatch.
pub fn picture(comparison: &Comparison, expected: &[u8], got: &[u8]) -> Evidence {
    match comparison {
        Comparison::Distribution(distribution) => histogram(distribution, got),
        Comparison::Exact => diff(expected, got, LineEnds::Count),
        Comparison::Trimmed => diff(expected.trim_ascii(), got.trim_ascii(), LineEnds::Count),
        Comparison::Vpl if let vpl::Shape::Quoted { text, .. } = vpl::Shape::of(expected) => {
            let got = got
                .strip_suffix(b"\n")
                .filter(|_| !text.ends_with(b"\n"))
                .unwrap_or(got);
            diff(text, got, LineEnds::Count)
        }
        _ => diff(expected, got, LineEnds::Ignore),
    }
}

#[cfg(test)]
mod tests;
