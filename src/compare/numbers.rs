//! Numbers: finding them in text, and telling whether two are the same.

use crate::model::{Message, Tolerance, msg};
use crate::text::snippet;
use std::ops::Range;

/// The length of the decimal number that starts the text, or 0.
fn number_length(text: &[u8]) -> usize {
    let digits = |from: usize| {
        text.iter()
            .skip(from)
            .take_while(|byte| byte.is_ascii_digit())
            .count()
    };
    let sign = |at: usize| usize::from(matches!(text.get(at), Some(b'+' | b'-')));
    let mut end = sign(0) + digits(sign(0));
    if text.get(end) == Some(&b'.') && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    if end == sign(0) {
        return 0;
    }
    let exponent = end + 1 + sign(end + 1);
    if matches!(text.get(end), Some(b'e' | b'E')) && digits(exponent) > 0 {
        end = exponent + digits(exponent);
    }
    end
}

/// Where the numbers of a text stand. In `3-4` and `a.5` the mark is punctuation.
pub fn numbers_in(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while at < text.len() {
            let joined =
                at > 0 && (text[at - 1].is_ascii_alphanumeric() || text[at - 1] == text[at]);
            let length = if joined && !text[at].is_ascii_digit() {
                0
            } else {
                number_length(&text[at..])
            };
            at += length.max(1);
            if length > 0 {
                return Some(at - length..at);
            }
        }
        None
    })
}

/// The value of a word that is a finite number and nothing else.
pub fn value(word: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}

/// Of any length.
#[derive(Clone, Copy, PartialEq)]
struct Integer<'a> {
    is_negative: bool,
    significant_digits: &'a [u8],
}

fn integer(word: &[u8]) -> Option<Integer<'_>> {
    let digits = word
        .strip_prefix(b"-")
        .or(word.strip_prefix(b"+"))
        .unwrap_or(word);
    let zeros = digits.iter().take_while(|&&digit| digit == b'0').count();
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then(|| Integer {
        is_negative: word[0] == b'-' && zeros < digits.len(),
        significant_digits: &digits[zeros..],
    })
}

/// `3.00` as `3`.
fn without_zero_decimals(word: &[u8]) -> &[u8] {
    match word.iter().position(|&byte| byte == b'.') {
        Some(dot) if word[dot + 1..].iter().all(|&digit| digit == b'0') => &word[..dot],
        _ => word,
    }
}

pub fn same(tolerance: &Tolerance, expected: &[u8], got: &[u8]) -> bool {
    let exact = integer(expected).filter(|_| !tolerance.covers_integers);
    if let (Some(expected), Some(got)) = (exact, integer(without_zero_decimals(got))) {
        return expected == got;
    }
    let (Some(wanted), Some(found)) = (value(expected), value(got)) else {
        return expected == got;
    };
    // The slack keeps a difference that is just the bound, in decimal, within it in binary.
    let slack = 2.0 * f64::EPSILON * wanted.abs().max(found.abs());
    let within =
        |bound: Option<f64>| bound.is_some_and(|bound| (wanted - found).abs() <= bound + slack);
    wanted == found
        || (exact.is_none()
            && (within(tolerance.absolute)
                || within(tolerance.relative.map(|share| share * wanted.abs()))))
}

pub fn mismatch(tolerance: &Tolerance, expected: &[u8], got: &[u8]) -> Option<Message> {
    let mut found = numbers_in(got).map(|place| &got[place]);
    let mut count = 0;
    for wanted in numbers_in(expected).map(|place| &expected[place]) {
        count += 1;
        match found.next() {
            Some(got) if same(tolerance, wanted, got) => {}
            Some(got) => {
                return Some(msg!(
                    "number-differs",
                    place = count,
                    expected = snippet(wanted),
                    got = snippet(got)
                ));
            }
            None => {
                return Some(msg!(
                    "number-missing",
                    place = count,
                    expected = snippet(wanted)
                ));
            }
        }
    }
    found
        .next()
        .map(|got| msg!("number-extra", place = count + 1, got = snippet(got)))
}
