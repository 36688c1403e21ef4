//! The comparisons that search the output: `pattern`, `regex` and `contains`.

use super::tidy_lines;
use crate::model::{Message, msg};
use crate::text::{self, snippet};
use memchr::memmem;
use regex::bytes::Regex;
use std::collections::VecDeque;
use std::iter::successors;

const ANY_TEXT: &[u8] = b"[..]";
const ANY_LINES: &[u8] = b"...";

/// How many late misses the search for a block remembers, and how far in a miss is late.
const MISSES_KEPT: usize = 8;

/// A gap at the end may stand for the spaces that were trimmed off the line.
fn line_matches(pattern: &[u8], line: &[u8]) -> bool {
    successors(Some(pattern), |pattern| {
        Some(pattern.strip_suffix(ANY_TEXT)?.trim_ascii_end())
    })
    .any(|pattern| fills_gaps(pattern, line))
}

fn fills_gaps(pattern: &[u8], line: &[u8]) -> bool {
    let mut gaps = memmem::find_iter(pattern, ANY_TEXT);
    let Some(first) = gaps.next() else {
        return pattern == line;
    };
    let Some(mut rest) = line.strip_prefix(&pattern[..first]) else {
        return false;
    };
    let mut from = first + ANY_TEXT.len();
    for gap in gaps {
        let Some(at) = memmem::find(rest, &pattern[from..gap]) else {
            return false;
        };
        rest = &rest[at + gap - from..];
        from = gap + ANY_TEXT.len();
    }
    rest.ends_with(&pattern[from..])
}

/// Takes lines up to the end of the block's first occurrence, and tells whether there is one.
///
/// Output that repeats can nearly fit at every line. But then it fails for the same reason each
/// time, so the two lines of each late miss are tried first.
fn pass_block<'a>(block: &[&[u8]], lines: &mut impl Iterator<Item = &'a [u8]>) -> bool {
    let mut window: VecDeque<&[u8]> = lines.take(block.len()).collect();
    let mut misses: VecDeque<(usize, usize)> = VecDeque::new();
    let mut start = 0;
    while window.len() == block.len() {
        let differs = |at: usize| !line_matches(block[at], window[at]);
        let fails_again = |&(in_block, in_output): &(usize, usize)| {
            differs(in_block) || in_output.checked_sub(start).is_some_and(differs)
        };
        if !misses.iter().any(fails_again) {
            match (0..block.len()).find(|&at| differs(at)) {
                None => return true,
                Some(..MISSES_KEPT) => {}
                Some(at) => misses.push_front((at, start + at)),
            }
            misses.truncate(MISSES_KEPT);
        }
        window.pop_front();
        window.extend(lines.next());
        start += 1;
    }
    false
}

/// Each block between two `...` takes the earliest place that fits, which leaves most for the rest.
pub fn mismatch(expected: &[u8], got: &[u8]) -> Option<Message> {
    let pattern: Vec<&[u8]> = tidy_lines(expected).collect();
    let blocks: Vec<&[&[u8]]> = pattern.split(|line| *line == ANY_LINES).collect();
    let [first, middle @ .., last] = blocks.as_slice() else {
        return super::lines::mismatch(pattern.iter().copied(), tidy_lines(got), line_matches);
    };
    let mut rest = tidy_lines(got);
    let head = rest.by_ref().take(first.len());
    if let Some(message) = super::lines::mismatch(first.iter().copied(), head, line_matches) {
        return Some(message);
    }
    if let Some(block) = middle.iter().find(|block| !pass_block(block, &mut rest)) {
        return Some(msg!(
            "pattern-absent",
            expected = snippet(block.join(&b'\n'))
        ));
    }
    let skipped = rest.clone().count().checked_sub(last.len());
    let fits = skipped.is_some_and(|skipped| {
        rest.skip(skipped)
            .zip(*last)
            .all(|(line, wanted)| line_matches(wanted, line))
    });
    if fits {
        None
    } else {
        Some(msg!(
            "pattern-ending",
            expected = snippet(last.join(&b'\n'))
        ))
    }
}

/// The expected text as a regular expression. A final line end is no part of it.
pub fn regex(expected: &[u8]) -> Result<Regex, String> {
    let pattern = String::from_utf8_lossy(expected);
    Regex::new(pattern.strip_suffix('\n').unwrap_or(&pattern)).map_err(|error| {
        let text = error.to_string();
        let cause = text
            .lines()
            .last()
            .unwrap_or_default()
            .trim_start_matches("error: ");
        format!("this is not a regular expression: {cause}")
    })
}

pub fn regex_mismatch(expected: &[u8], got: &[u8]) -> Option<Message> {
    let got = text::as_unix(got.to_vec());
    let found = regex(expected)
        .is_ok_and(|regex| regex.is_match(&got) || regex.is_match(got.trim_ascii_end()));
    (!found).then(|| {
        msg!(
            "pattern-absent",
            expected = snippet(expected.trim_ascii_end())
        )
    })
}

pub fn contains_mismatch(expected: &[u8], got: &[u8]) -> Option<Message> {
    let tidy = |text: &[u8]| {
        let mut joined = Vec::with_capacity(text.len());
        for line in tidy_lines(text) {
            joined.extend(line.iter().chain(b"\n"));
        }
        joined
    };
    let wanted = tidy(expected.trim_ascii());
    let wanted = wanted.trim_ascii_end();
    memmem::find(&tidy(got), wanted)
        .is_none()
        .then(|| msg!("pattern-absent", expected = snippet(wanted)))
}
