//! The ways in which output is held against what was expected.

use super::HelperProgram;
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Compare {
    Builtin(Comparison),
    Checker(HelperProgram),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Comparison {
    Lines,
    Exact,
    Spaces,
    Trimmed,
    Vpl,
    Tokens(TokenRules),
    Numbers(Tolerance),
    Pattern,
    Regex,
    Contains,
    Distribution(Distribution),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct TokenRules {
    pub ignore_case: bool,
    pub ignore_ascii_case: bool,
    pub ignore_order: bool,
    pub ignore_punctuation: bool,
    /// A minus sign and a decimal point are punctuation too.
    pub splits_numbers: bool,
    pub same_spacing: bool,
    pub at_end: bool,
    pub tolerance: Tolerance,
}

/// A number passes if it is within either bound.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
    pub covers_integers: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Distribution {
    pub count: usize,
    pub law: Law,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Law {
    /// Tries up to and including the first success.
    Geometric {
        p: f64,
    },
    Uniform {
        min: i64,
        max: i64,
    },
    /// The possible values, rising, each with the chance of at most that value.
    Table(Vec<(i64, f64)>),
}
