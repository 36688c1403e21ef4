//! The comparisons that go line by line: `lines`, `spaces` and `exact`.

use crate::model::{Message, msg};
use crate::text::{self, snippet};

/// The lines without the spaces at their ends, and without blank ones at the end.
pub fn tidy_lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    text::lines(text.trim_ascii_end()).map(<[u8]>::trim_ascii_end)
}

pub fn mismatch<'a>(
    mut expected: impl Iterator<Item = &'a [u8]>,
    mut got: impl Iterator<Item = &'a [u8]>,
    same: fn(&[u8], &[u8]) -> bool,
) -> Option<Message> {
    let mut line = 0;
    loop {
        line += 1;
        return Some(match (expected.next(), got.next()) {
            (None, None) => return None,
            (Some(expected), Some(got)) if same(expected, got) => continue,
            (Some(expected), Some(got)) => {
                let from = shown_from(expected, got);
                msg!(
                    "line-differs",
                    line = line,
                    expected = cut(expected, from),
                    got = cut(got, from)
                )
            }
            (Some(expected), None) => {
                msg!("line-missing", line = line, expected = snippet(expected))
            }
            (None, Some(got)) => msg!("line-extra", line = line, got = snippet(got)),
        });
    }
}

/// A message with the arguments `expected` and `got`, each cut so that a difference is in sight:
/// the first one in what is printed, or else the first in white space.
pub fn contrast(id: &'static str, expected: &[u8], got: &[u8]) -> Message {
    let inked = |text| {
        let bytes = <[u8]>::iter(text).enumerate();
        let ink = bytes.filter(|(_, byte)| !byte.is_ascii_whitespace());
        ink.map(|(at, byte)| (at, Some(*byte)))
            .chain([(<[u8]>::len(text), None)])
    };
    let differing = inked(expected).zip(inked(got)).find(|(a, b)| a.1 != b.1);
    let [wanted, found] = match differing {
        Some(((a, _), (b, _))) => [start_before(expected, a), start_before(got, b)],
        None => [shown_from(expected, got); 2],
    };
    msg!(id, expected = cut(expected, wanted), got = cut(got, found))
}

/// Where to start showing two long lines, so that their first difference is in sight.
pub fn shown_from(a: &[u8], b: &[u8]) -> usize {
    start_before(a, a.iter().zip(b).take_while(|(a, b)| a == b).count())
}

fn start_before(line: &[u8], difference: usize) -> usize {
    let starts_character = |&at: &usize| line[at] & 0xC0 != 0x80;
    match difference {
        0..55 => 0,
        _ => (difference - 20..difference)
            .find(starts_character)
            .unwrap_or(difference),
    }
}

fn cut(line: &[u8], from: usize) -> String {
    format!(
        "{}{}",
        if from > 0 { "…" } else { "" },
        snippet(&line[from..])
    )
}

/// As `diff -b`: a run of spaces equals any other, but not none.
pub fn same_but_for_spaces(a: &[u8], b: &[u8]) -> bool {
    let indented = |line: &[u8]| line.first().is_some_and(u8::is_ascii_whitespace);
    indented(a) == indented(b) && text::words(a).eq(text::words(b))
}

pub fn lines_with_ends(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

pub fn exact_mismatch(expected: &[u8], got: &[u8]) -> Option<Message> {
    mismatch(lines_with_ends(expected), lines_with_ends(got), |a, b| {
        a == b
    })
}
