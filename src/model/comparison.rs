//! The ways in which output is held against what was expected.

use serde::{Deserialize, Serialize};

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

/// The lines that were taken for prompts in an output that passed without them: the first few, each
/// once, and safe to show.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DroppedPrompts {
    pub prompts: Vec<String>,
    /// Whole lines that followed an answer, and may have been a second answer.
    pub after_answers: Vec<String>,
}

impl DroppedPrompts {
    /// The doubtful ones first.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.after_answers
            .iter()
            .chain(&self.prompts)
            .map(String::as_str)
    }
}
