//! Which of two compared expressions is the expected value. Frameworks leave their order free, and
//! a diff the wrong way round misleads, so there is no answer where the source gives no sign.

use super::events::TestReport;
use crate::language::words;
use regex::Regex;
use std::cmp::Ordering;
use std::sync::LazyLock;

/// Words that a value may have and still be written out in full.
const LITERAL_WORDS: &str = "true false nullptr std string vector array map set pair vec from new \
    into to_string to_owned to_vec iter copied cloned collect Approx epsilon margin \
    int long char double float size_t usize u8 u32 u64 i32 i64 f64 str";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// What a name with a capital is taken for, before a parenthesis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Capitals {
    /// As in Rust's `Error::Invalid(3)`.
    Values,
    /// As in `Math::Add(1, 2)`, in C++.
    Functions,
}

/// Two values that differ.
pub struct Comparison {
    expected: String,
    got: String,
}

/// One side of a comparison.
pub struct Operand<'a> {
    pub source: &'a str,
    pub value: &'a str,
}

impl Comparison {
    /// Of two expressions in C++.
    pub fn of(left: &Operand<'_>, right: &Operand<'_>) -> Option<Self> {
        let (expected, got) = match expected_side(left.source, right.source, Capitals::Functions)? {
            Side::Left => (left, right),
            Side::Right => (right, left),
        };
        Some(Self::new(expected.value, got.value))
    }

    /// Strings of several lines are compared line by line.
    pub fn new(expected: &str, got: &str) -> Self {
        static ESCAPE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\\[\\n]").expect("a fixed pattern"));
        let lines = |value: &str| match value.starts_with('"') {
            true => ESCAPE
                .replace_all(value, |escape: &regex::Captures<'_>| match &escape[0] {
                    r"\n" => "\\n\n",
                    _ => r"\\",
                })
                .into_owned(),
            false => value.to_owned(),
        };
        Self {
            expected: lines(expected),
            got: lines(got),
        }
    }

    pub fn add_to(self, report: &mut TestReport) {
        (report.expected, report.got) = (Some(self.expected), Some(self.got));
    }
}

pub fn expected_side(left: &str, right: &str, capitals: Capitals) -> Option<Side> {
    match likeness_to_expected(left, capitals).cmp(&likeness_to_expected(right, capitals)) {
        Ordering::Greater => Some(Side::Left),
        Ordering::Less => Some(Side::Right),
        Ordering::Equal => None,
    }
}

fn likeness_to_expected(source: &str, capitals: Capitals) -> i32 {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s)"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'"#).expect("a fixed pattern")
    });
    let code = QUOTED.replace_all(source, "0");
    let is_literal = |word: &str| {
        let is_constant = word.starts_with(char::is_numeric) || !word.contains(char::is_lowercase);
        let is_variant = ["Some", "None", "Ok", "Err", "String", "Vec"].contains(&word)
            || code.contains(&format!("::{word}")) && word.starts_with(char::is_uppercase)
            || code.contains(&format!("{word}::"));
        let is_call = capitals == Capitals::Functions && code.contains(&format!("{word}("));
        (is_constant || is_variant) && !is_call
            || LITERAL_WORDS.split(' ').any(|known| known == word)
    };
    let starts = |marks: &[&str]| {
        let first = words(&code).next().unwrap_or_default().to_lowercase();
        marks.iter().any(|mark| first.starts_with(mark))
    };
    if words(&code).all(is_literal) {
        2
    } else if starts(&["expect", "want", "attes"]) {
        1
    } else if starts(&["actual", "got", "result", "output"]) {
        -1
    } else {
        0
    }
}
