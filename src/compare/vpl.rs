//! Moodle VPL's comparison, which the shape of the expected text picks. It follows the BIOTES
//! evaluator even where that is odd, since an imported case must pass what it passed there.

use super::{lines, numbers, pattern, tokens};
use crate::model::{Message, TokenRules, Tolerance, msg};
use crate::text::snippet;

const TOLERANCE: f64 = 1e-4;

/// What an expected text asks for. With `at_end`, written as a leading `*`, it need only end the output.
pub enum Shape<'a> {
    Quoted { text: &'a [u8], at_end: bool },
    Regex { pattern: &'a [u8], flags: &'a [u8] },
    Numbers { at_end: bool },
    Words,
}

impl<'a> Shape<'a> {
    pub fn of(expected: &'a [u8]) -> Self {
        let trimmed = expected.trim_ascii();
        let at_end = trimmed.starts_with(b"*");
        if let [b'"', text @ .., b'"'] = &trimmed[usize::from(at_end)..] {
            return Self::Quoted { text, at_end };
        }
        if let [b'/', rest @ ..] = trimmed
            && let Some(end) = memchr::memrchr(b'/', rest).filter(|_| rest.len() > 1)
        {
            let (pattern, flags) = (&rest[..end], &rest[end + 1..]);
            return Self::Regex { pattern, flags };
        }
        let mut words = trimmed.split(|byte| byte.is_ascii_whitespace() || *byte == b'*');
        match words.all(|word| word.is_empty() || Number::read(word).is_some()) {
            true => Self::Numbers { at_end },
            false => Self::Words,
        }
    }
}

/// The expression between two slashes. Without `m`, a `.` matches a line end too.
pub fn regex(pattern: &[u8], flags: &[u8]) -> Result<regex::bytes::Regex, String> {
    if let Some(flag) = flags.iter().find(|flag| !b"im ".contains(flag)) {
        let flag = snippet([*flag]);
        return Err(format!("`{flag}` is not a flag of a regular expression"));
    }
    let case = if flags.contains(&b'i') { "i" } else { "" };
    let lines = if flags.contains(&b'm') { "m" } else { "s" };
    pattern::regex(&[format!("(?{case}{lines})").as_bytes(), pattern].concat())
}

pub fn mismatch(expected: &[u8], got: &[u8]) -> Option<Message> {
    let got = &without_returns(got);
    match Shape::of(expected) {
        Shape::Quoted { text, at_end } => quoted_mismatch(text, at_end, got),
        Shape::Regex { pattern, flags } => {
            let is_found = regex(pattern, flags).is_ok_and(|regex| regex.is_match(got));
            (!is_found).then(|| msg!("pattern-absent", expected = snippet(pattern)))
        }
        Shape::Numbers { at_end } => numbers_mismatch(expected, at_end, got),
        Shape::Words => {
            let rules = TokenRules {
                ignore_ascii_case: true,
                at_end: true,
                ..TokenRules::default()
            };
            tokens::mismatch(&rules, &only_words(expected), &only_words(got))
        }
    }
}

fn without_returns(text: &[u8]) -> Vec<u8> {
    let has_newline = text.contains(&b'\n');
    let kept = text.iter().filter_map(|&byte| match byte {
        b'\r' => (!has_newline).then_some(b'\n'),
        byte => Some(byte),
    });
    kept.collect()
}

fn only_words(text: &[u8]) -> Vec<u8> {
    let is_kept = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || byte == b'\n';
    let blanked = text
        .iter()
        .map(|&byte| if is_kept(byte) { byte } else { b' ' });
    blanked.collect()
}

fn quoted_mismatch(text: &[u8], at_end: bool, got: &[u8]) -> Option<Message> {
    let may_add_newline = text.last().is_some_and(|&last| last != b'\n');
    let got = got
        .strip_suffix(b"\n")
        .filter(|_| may_add_newline)
        .unwrap_or(got);
    match at_end {
        true => (!got.ends_with(text)).then(|| msg!("pattern-ending", expected = snippet(text))),
        false => lines::exact_mismatch(text, got),
    }
}

struct Number<'a> {
    written: &'a [u8],
    value: f64,
    is_integer: bool,
}

impl<'a> Number<'a> {
    /// A number that is only begun, such as `-` or `5e`, counts as 0.
    fn read(written: &'a [u8]) -> Option<Self> {
        fn unsigned(text: &str) -> &str {
            text.strip_prefix(['+', '-']).unwrap_or(text)
        }
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let text = str::from_utf8(written).ok().filter(|text| *text != ".")?;
        let (mantissa, exponent) = match unsigned(text).split_once(['e', 'E']) {
            Some(("" | ".", _)) => return None,
            Some(parts) => parts,
            None => (unsigned(text), ""),
        };
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let parts = [whole, decimals, unsigned(exponent)];
        parts.into_iter().all(is_digits).then(|| Self {
            written,
            value: text.parse().unwrap_or(0.0),
            is_integer: is_digits(unsigned(text)),
        })
    }

    /// Whatever could be part of a number is taken with it, so `1-12` is none.
    fn all_in(text: &'a [u8]) -> impl Iterator<Item = Self> {
        let runs = text.split(|byte| !(byte.is_ascii_digit() || b"+-.eE".contains(byte)));
        runs.filter_map(|run| {
            let start = run.iter().position(|byte| !b"eE".contains(byte))?;
            Self::read(&run[start..])
        })
    }

    fn accepts(&self, got: &Self) -> bool {
        match (self.is_integer, self.value) {
            (true, 0.0) => got.is_integer && got.value == 0.0,
            (true, _) => {
                got.is_integer && numbers::same(&Tolerance::default(), self.written, got.written)
            }
            (false, 0.0) => got.value.abs() < TOLERANCE,
            (false, wanted) => {
                wanted == got.value || ((wanted - got.value) / wanted).abs() < TOLERANCE
            }
        }
    }
}

fn numbers_mismatch(expected: &[u8], at_end: bool, got: &[u8]) -> Option<Message> {
    let count = Number::all_in(expected).count();
    let before = match at_end {
        true => Number::all_in(got).count().saturating_sub(count),
        false => 0,
    };
    let mut found = Number::all_in(got).skip(before);
    for (wanted, place) in Number::all_in(expected).zip(before + 1..) {
        let expected = || snippet(wanted.written);
        return Some(match found.next() {
            Some(got) if wanted.accepts(&got) => continue,
            Some(got) => msg!(
                "number-differs",
                place = place,
                expected = expected(),
                got = snippet(got.written)
            ),
            None => msg!("number-missing", place = place, expected = expected()),
        });
    }
    let extra = found.next()?;
    Some(msg!(
        "number-extra",
        place = count + 1,
        got = snippet(extra.written)
    ))
}
