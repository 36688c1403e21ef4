//! The comparison that goes word by word.

use super::lines::contrast;
use super::numbers;
use crate::model::{Message, TokenRules, msg};
use crate::text::snippet;
use std::borrow::Cow;

pub fn mismatch(rules: &TokenRules, expected: &[u8], got: &[u8]) -> Option<Message> {
    let (expected, got) = (normalised(rules, expected), normalised(rules, got));
    let count = tokens(rules, &expected).count();
    let before = if rules.at_end {
        tokens(rules, &got).count().saturating_sub(count)
    } else {
        0
    };
    // One token more than was expected is enough to tell that there are too many.
    let found = tokens(rules, &got).skip(before).take(count + 1);
    if rules.ignore_order {
        return unordered(rules, tokens(rules, &expected).collect(), found.collect());
    }
    let mut found = found.fuse();
    let line = |token: &[u8]| {
        let offset = token.as_ptr().addr() - got.as_ptr().addr();
        got[..offset].iter().filter(|&&byte| byte == b'\n').count() + 1
    };
    for wanted in tokens(rules, &expected) {
        match found.next() {
            Some(got) if same(rules, wanted, got) => {}
            Some(got) => {
                return Some(contrast("line-differs", wanted, got).with("line", line(got)));
            }
            None => return Some(msg!("word-missing", expected = snippet(wanted))),
        }
    }
    found
        .next()
        .map(|got| msg!("line-extra", line = line(got), got = snippet(got)))
}

fn normalised<'a>(rules: &TokenRules, text: &'a [u8]) -> Cow<'a, [u8]> {
    let mut text = Cow::Borrowed(text);
    if rules.ignore_case {
        text = match str::from_utf8(&text) {
            Ok(valid) => valid.to_lowercase().into_bytes().into(),
            Err(_) => text.to_ascii_lowercase().into(),
        };
    }
    if rules.ignore_ascii_case {
        text.to_mut().make_ascii_lowercase();
    }
    if rules.ignore_punctuation {
        let blank = |byte: &u8| {
            if byte.is_ascii_punctuation() {
                b' '
            } else {
                *byte
            }
        };
        let mut blanked: Vec<u8> = text.iter().map(blank).collect();
        // A minus sign and a decimal point are part of their number.
        for mut number in numbers::numbers_in(&text).filter(|_| !rules.splits_numbers) {
            number.start += usize::from(text[number.start] == b'+');
            blanked[number.clone()].copy_from_slice(&text[number]);
        }
        text = blanked.into();
    }
    text
}

fn tokens<'a>(rules: &TokenRules, text: &'a [u8]) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
    // As C's `isspace`, which counts the vertical tab.
    let is_space = |byte: &u8| matches!(byte, b'\t'..=b'\r' | b' ');
    if rules.same_spacing {
        Box::new(text.chunk_by(move |a, b| is_space(a) == is_space(b)))
    } else {
        Box::new(text.split(is_space).filter(|word| !word.is_empty()))
    }
}

fn is_tolerant(rules: &TokenRules) -> bool {
    rules
        .tolerance
        .absolute
        .or(rules.tolerance.relative)
        .is_some()
}

fn same(rules: &TokenRules, expected: &[u8], got: &[u8]) -> bool {
    expected == got || (is_tolerant(rules) && numbers::same(&rules.tolerance, expected, got))
}

fn unordered(rules: &TokenRules, expected: Vec<&[u8]>, got: Vec<&[u8]>) -> Option<Message> {
    let order = |a: &&[u8], b: &&[u8]| {
        let value = |token| numbers::value(token).filter(|_| is_tolerant(rules));
        match (value(a), value(b)) {
            (Some(x), Some(y)) => x.total_cmp(&y).then(a.cmp(b)),
            (x, y) => x.is_some().cmp(&y.is_some()).then(a.cmp(b)),
        }
    };
    let [mut expected, mut got] = [expected, got].map(|mut tokens| {
        tokens.sort_by(order);
        tokens.into_iter()
    });
    loop {
        return Some(match (expected.next(), got.next()) {
            (None, None) => return None,
            (Some(wanted), Some(got)) if same(rules, wanted, got) => continue,
            (Some(wanted), got) if got.is_none_or(|got| order(&wanted, &got).is_lt()) => {
                msg!("word-absent", expected = snippet(wanted))
            }
            (_, got) => msg!("word-unwanted", got = snippet(got.unwrap_or_default())),
        });
    }
}
