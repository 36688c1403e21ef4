//! The `compare` setting, from its keys to a comparison.

use super::mistakes::Mistakes;
use super::units::{Amount, Chance, Time};
use super::values::Shorthand;
use crate::model::{Compare, Comparison, Distribution, HelperProgram, Law, TokenRules, Tolerance};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// The same but for line ends, spaces at the end of a line and blank lines at the end.
    Lines,
    /// The same bytes.
    Exact,
    /// Like `lines`, and any run of spaces equals any other.
    Spaces,
    /// The same bytes, but for white space at the start and the end.
    Trimmed,
    /// The same words.
    Tokens,
    /// The same numbers, whatever text surrounds them.
    Numbers,
    /// The expected text, with `[..]` for any text and `...` for any lines.
    Pattern,
    /// The expected text is a regular expression, found anywhere in the output.
    Regex,
    /// The expected text stands somewhere in the output.
    Contains,
    /// The printed values fit a law.
    Distribution,
    /// As in Moodle VPL, the shape of the expected text picks the comparison.
    Vpl,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LawName {
    Geometric,
    Uniform,
    Table,
}

macro_rules! compare_keys {
    ($($(#[$doc:meta])* $key:ident: $kind:ty,)*) => {
        #[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct CompareKeys {
            $($(#[$doc])* $key: Option<$kind>,)*
        }

        impl CompareKeys {
            fn filled_from(self, outer: &Self) -> Self {
                Self { $($key: self.$key.or_else(|| outer.$key.clone()),)* }
            }

            fn given(&self) -> impl Iterator<Item = &'static str> {
                [$(self.$key.as_ref().map(|_| stringify!($key)),)*].into_iter().flatten()
            }
        }
    };
}

compare_keys! {
    mode: Mode,
    /// A checker beside exercise.toml, in place of a mode.
    program: String,
    /// The checker's flags.
    args: Vec<String>,
    /// The time that the checker may take. By default, 10 s.
    time_limit: Time,
    ignore_case: bool,
    /// As `ignore_case`, for the letters A to Z alone.
    ignore_ascii_case: bool,
    ignore_order: bool,
    /// But for a number's minus sign and decimal point.
    ignore_punctuation: bool,
    /// The white space between words must be the same too.
    same_spacing: bool,
    /// The expected words need only end the output.
    at_end: bool,
    /// Absolute or relative, whichever is wider.
    tolerance: Amount,
    absolute_tolerance: Amount,
    relative_tolerance: Amount,
    /// The tolerance applies to integers too.
    tolerant_integers: bool,
    /// How many values the program must print.
    count: usize,
    law: LawName,
    /// The geometric law's chance of success.
    p: Chance,
    /// The uniform law's least value.
    min: i64,
    /// The uniform law's greatest value.
    max: i64,
    /// The chance of each value.
    table: BTreeMap<String, Chance>,
}

impl Shorthand for CompareKeys {
    type Word = Mode;

    fn from_word(mode: Mode) -> Self {
        Self {
            mode: Some(mode),
            ..Self::default()
        }
    }
}

const TOLERANCE: &str = "tolerance absolute_tolerance relative_tolerance tolerant_integers";
const WORDS: &str =
    "ignore_case ignore_ascii_case ignore_order ignore_punctuation same_spacing at_end";

/// Release 0.1 imported VPL's words as just these options, and always with an `exit`. Such a case
/// keeps VPL's rule, under which `-5` is the word `5`.
pub fn keep_vpl_rule(compare: &mut Compare) {
    let imported = TokenRules {
        ignore_case: true,
        ignore_punctuation: true,
        at_end: true,
        ..TokenRules::default()
    };
    if let Compare::Builtin(Comparison::Tokens(rules)) = compare {
        rules.splits_numbers = *rules == imported;
    }
}

impl CompareKeys {
    /// Keys merge, but another mode or program starts afresh.
    pub fn over(self, outer: &Self) -> Self {
        let chooses = self.mode.is_some() || self.program.is_some();
        let outer_chose = outer.mode.is_some() || outer.program.is_some();
        if chooses && outer_chose && (self.mode, &self.program) != (outer.mode, &outer.program) {
            return self;
        }
        let mut outer = outer.clone();
        if self.law.is_some() && outer.law.is_some() && self.law != outer.law {
            (outer.p, outer.min, outer.max, outer.table) = (None, None, None, None);
        }
        self.filled_from(&outer)
    }

    /// A call's value needs no mode for a tolerance to apply. A law says nothing of it.
    pub fn suit_call(&mut self) {
        let has_tolerance = self.given().any(|key| key.ends_with("tolerance"));
        match self.mode {
            None if has_tolerance && self.program.is_none() => self.mode = Some(Mode::Tokens),
            Some(Mode::Distribution) => *self = Self::default(),
            _ => {}
        }
    }

    pub fn resolve(&self, mistakes: &mut Mistakes) -> Compare {
        if let Some(path) = self.program.clone() {
            self.allow(&["program args time_limit"], "a checker", mistakes);
            let args = self.args.clone().unwrap_or_default();
            let time_limit = self.time_limit.map(|time| time.0);
            return Compare::Checker(HelperProgram {
                path,
                args,
                time_limit,
            });
        }
        let on = |flag: Option<bool>| flag.unwrap_or(false);
        let tolerance = Tolerance {
            absolute: self
                .absolute_tolerance
                .or(self.tolerance)
                .map(|bound| bound.0),
            relative: self
                .relative_tolerance
                .or(self.tolerance)
                .map(|bound| bound.0),
            covers_integers: on(self.tolerant_integers),
        };
        let mode = self.mode.unwrap_or(Mode::Lines);
        let options: &[&str] = match mode {
            Mode::Tokens => &["mode", WORDS, TOLERANCE],
            Mode::Numbers => &["mode", TOLERANCE],
            Mode::Distribution => &["mode count law p min max table"],
            _ => &["mode"],
        };
        self.allow(
            options,
            &format!("mode `{mode:?}`").to_lowercase(),
            mistakes,
        );
        Compare::Builtin(match mode {
            Mode::Lines => Comparison::Lines,
            Mode::Exact => Comparison::Exact,
            Mode::Spaces => Comparison::Spaces,
            Mode::Trimmed => Comparison::Trimmed,
            Mode::Vpl => Comparison::Vpl,
            Mode::Pattern => Comparison::Pattern,
            Mode::Regex => Comparison::Regex,
            Mode::Contains => Comparison::Contains,
            Mode::Numbers => Comparison::Numbers(tolerance),
            Mode::Tokens => Comparison::Tokens(TokenRules {
                ignore_case: on(self.ignore_case),
                ignore_ascii_case: on(self.ignore_ascii_case),
                splits_numbers: false,
                ignore_order: on(self.ignore_order),
                ignore_punctuation: on(self.ignore_punctuation),
                same_spacing: on(self.same_spacing),
                at_end: on(self.at_end),
                tolerance,
            }),
            Mode::Distribution => match self.distribution() {
                Ok(distribution) => Comparison::Distribution(distribution),
                Err(message) => {
                    mistakes.add(&["compare"], message);
                    Comparison::Lines
                }
            },
        })
    }

    fn allow(&self, options: &[&str], owner: &str, mistakes: &mut Mistakes) {
        for key in self.given() {
            if !options
                .iter()
                .flat_map(|keys| keys.split(' '))
                .any(|option| option == key)
            {
                let message = format!(
                    "`{key}` means nothing to {owner}; remove it, or choose the mode that has it"
                );
                mistakes.add(&["compare", key], message);
            }
        }
    }

    fn distribution(&self) -> Result<Distribution, &'static str> {
        let law = match self.law {
            None => {
                return Err("a distribution needs `law`: \"geometric\", \"uniform\" or \"table\"");
            }
            Some(LawName::Geometric) => match self.p {
                Some(Chance(p)) if p > 0.0 => Law::Geometric { p },
                _ => return Err("the geometric law needs `p`, its chance of success, above 0"),
            },
            Some(LawName::Uniform) => match (self.min, self.max) {
                (Some(min), Some(max)) if min <= max => Law::Uniform { min, max },
                _ => return Err("the uniform law needs `min` and `max`, in that order"),
            },
            Some(LawName::Table) => {
                let entry = |(value, chance): (&String, &Chance)| {
                    Some((value.trim().parse().ok()?, chance.0))
                };
                let table: Option<BTreeMap<i64, f64>> =
                    self.table.iter().flatten().map(entry).collect();
                match table {
                    Some(table) if (table.values().sum::<f64>() - 1.0).abs() < 1e-6 => {
                        let possible = table.into_iter().filter(|entry| entry.1 > 0.0);
                        let running = possible.scan(0.0, |sum, (value, chance)| {
                            *sum += chance;
                            Some((value, *sum))
                        });
                        Law::Table(running.collect())
                    }
                    _ => {
                        return Err(
                            "`table` must give whole numbers chances that add up to 1, as in { 0 = \"1/3\", 1 = \"2/3\" }",
                        );
                    }
                }
            }
        };
        match self.count {
            Some(count) if count > 0 => Ok(Distribution { count, law }),
            _ => Err("a distribution needs `count`, the number of values that the program prints"),
        }
    }
}
