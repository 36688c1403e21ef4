//! VPL picks a comparison from the shape of each `output =`. This finds the same one here.

use super::patterns::{self, Dialect};
use crate::exchange::toml_text::table;
use crate::model::{Comparison, TokenRules, Tolerance};
use toml::{Table, Value};

const TOLERANCE: f64 = 1e-4;
/// Each is held against the others.
const MOST_OUTPUTS: usize = 1000;

enum Answer {
    Exact(String),
    /// With `*`, they need only end the output.
    Numbers {
        numbers: Vec<String>,
        at_end: bool,
    },
    Words(String),
    Regex(String),
}

/// The keys of a case that any of these outputs passes, and whether a tolerance was lost.
pub fn expectation(outputs: &[String]) -> Result<(Table, bool), String> {
    if outputs.len() > MOST_OUTPUTS {
        return Err(format!("it has more than {MOST_OUTPUTS} outputs"));
    }
    let all: Vec<Answer> = outputs
        .iter()
        .map(|output| Answer::parse(output))
        .collect::<Result<_, _>>()?;
    let is_covered = |answer: &&Answer| match answer {
        Answer::Exact(text) => all.iter().any(|other| other.accepts(text)),
        _ => false,
    };
    let answers: Vec<&Answer> = all.iter().filter(|answer| !is_covered(answer)).collect();
    // A case has one comparison, so answers of different kinds meet as regular expressions.
    let shared = answers.first().and_then(|first| first.compare());
    let shared = shared.filter(|shared| {
        answers
            .iter()
            .all(|answer| answer.compare().as_ref() == Some(shared))
    });
    let is_inexact = |answer: &&Answer| matches!(answer, Answer::Numbers { numbers, .. } if floats(numbers).next().is_some());
    let lost_tolerance = shared.is_none() && answers.iter().any(is_inexact);
    let mut texts: Vec<String> = match shared {
        Some(_) => answers.iter().flat_map(|answer| answer.texts()).collect(),
        None => answers.iter().map(|answer| answer.regex()).collect(),
    };
    let others = texts.split_off(texts.len().min(1));
    let mut keys =
        table! { "compare" => shared.unwrap_or("regex".into()), "stdout" => texts.concat() };
    if !others.is_empty() {
        keys.insert("also_stdout".into(), others.into());
    }
    Ok((keys, lost_tolerance))
}

fn floats(numbers: &[String]) -> impl Iterator<Item = f64> {
    numbers
        .iter()
        .filter(|number| number.contains(['.', 'e', 'E']))
        .filter_map(|number| number.parse().ok())
}

impl Answer {
    fn parse(output: &str) -> Result<Self, String> {
        let trimmed = output.trim();
        let starred = trimmed.strip_prefix('*');
        let quoted = starred
            .unwrap_or(trimmed)
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        if let Some(text) = quoted {
            return Ok(match starred {
                Some(_) => Self::Regex(ending(text)),
                None => Self::Exact(text.to_owned()),
            });
        }
        if let Some((pattern, flags)) = trimmed
            .strip_prefix('/')
            .and_then(|rest| rest.rsplit_once('/'))
        {
            if let Some(flag) = flags.chars().find(|flag| !"im ".contains(*flag)) {
                return Err(format!("`{flag}` is not a flag of a regular expression"));
            }
            let case = if flags.contains('i') { "i" } else { "" };
            let lines = if flags.contains('m') { "m" } else { "s" };
            return patterns::translate(pattern, Dialect::Posix, &format!("{case}{lines}"))
                .map(Self::Regex);
        }
        let numbers: Vec<String> = trimmed
            .replace('*', " ")
            .split_whitespace()
            .map(str::to_owned)
            .collect();
        let is_number = |word: &String| {
            word.contains(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok()
        };
        Ok(match numbers.iter().all(is_number) {
            true => Self::Numbers {
                numbers,
                at_end: starred.is_some(),
            },
            false => Self::Words(trimmed.to_owned()),
        })
    }

    /// Whether this answer makes an exact one beside it needless.
    fn accepts(&self, output: &str) -> bool {
        let comparison = match self {
            Self::Numbers { at_end: false, .. } => Comparison::Numbers(Tolerance {
                relative: Some(TOLERANCE),
                ..Tolerance::default()
            }),
            Self::Words(_) => Comparison::Tokens(TokenRules {
                ignore_case: true,
                ignore_punctuation: true,
                at_end: true,
                ..TokenRules::default()
            }),
            _ => return false,
        };
        crate::compare::mismatch(
            &comparison,
            self.texts().concat().as_bytes(),
            output.as_bytes(),
        )
        .is_none()
    }

    /// Nothing where only a regular expression can say it.
    fn compare(&self) -> Option<Value> {
        Some(match self {
            Self::Exact(_) => "exact".into(),
            Self::Numbers {
                numbers,
                at_end: false,
            } => {
                let mut keys = table! { "mode" => "numbers", "relative_tolerance" => TOLERANCE };
                // Around zero VPL's tolerance is absolute. Here that would also loosen a small number.
                if floats(numbers).any(|value| value == 0.0)
                    && floats(numbers).all(|value| value == 0.0 || value.abs() >= 1.0)
                {
                    keys.insert("absolute_tolerance".into(), TOLERANCE.into());
                }
                keys.into()
            }
            Self::Words(_) => Value::Table(table! {
                "mode" => "tokens",
                "ignore_case" => true,
                "ignore_punctuation" => true,
                "at_end" => true,
            }),
            _ => return None,
        })
    }

    fn texts(&self) -> Vec<String> {
        match self {
            Self::Exact(text) if text.is_empty() || text.ends_with('\n') => vec![text.clone()],
            Self::Exact(text) => vec![format!("{text}\n"), text.clone()],
            Self::Numbers { numbers, .. } => vec![numbers.join(" ") + "\n"],
            Self::Words(text) | Self::Regex(text) => vec![format!("{text}\n")],
        }
    }

    fn regex(&self) -> String {
        match self {
            Self::Regex(pattern) => pattern.clone(),
            Self::Exact(text) => format!(r"\A{}", ending(text)),
            Self::Words(text) => {
                let gap = r"[[:space:][:punct:]]";
                let words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
                let words: Vec<String> = words
                    .filter(|word| !word.is_empty())
                    .map(regex::escape)
                    .collect();
                format!(r"(?i)(\A|{gap}){}{gap}*\z", words.join(&format!("{gap}+")))
            }
            Self::Numbers { numbers, at_end } => {
                let gap = r"\D*[^\d.-]";
                let spelt = |number: &String| match number.split_once('.') {
                    Some((whole, decimals)) if !decimals.contains(['e', 'E']) => {
                        match decimals.trim_end_matches('0') {
                            "" => format!(r"{}(\.0*)?", regex::escape(whole)),
                            decimals => format!(r"{}\.{decimals}0*", regex::escape(whole)),
                        }
                    }
                    _ => regex::escape(number),
                };
                let start = if *at_end {
                    format!(r"(\A|{gap})")
                } else {
                    format!(r"\A({gap})?")
                };
                format!(
                    r"{start}{}\D*\z",
                    numbers.iter().map(spelt).collect::<Vec<_>>().join(gap)
                )
            }
        }
    }
}

/// Matches an output that ends in this text, with or without one more line end.
fn ending(text: &str) -> String {
    format!(r"{}\n?\z", regex::escape(text).replace('\n', r"\n"))
}
