//! The first slip in white space, and how to mend it.

use crate::model::{Message, msg};
use crate::text;
use std::ops::Range;

/// Each costs a comparison of the whole output.
const MOST_GAPS_TRIED: usize = 30;

/// For two texts that differ only in white space. `passes` says which differences do not count.
pub fn advice(expected: &[u8], got: &[u8], passes: impl Fn(&[u8]) -> bool) -> Message {
    let pairs = gaps(expected).zip(gaps(got));
    let mut differing =
        pairs.filter(|(wanted, found)| expected[wanted.clone()] != got[found.clone()]);
    let counts = |(wanted, found): &(Range<usize>, Range<usize>)| {
        let parts = [
            &expected[..wanted.start],
            &got[found.clone()],
            &expected[wanted.end..],
        ];
        !passes(&parts.concat())
    };
    match differing.by_ref().take(MOST_GAPS_TRIED).find(counts) {
        Some((wanted, found)) => {
            // What only stands at the ends of lines may not count.
            let padded = [&expected[..wanted.start], b" ", &expected[wanted.start..]].concat();
            let gap = Gap {
                got,
                trailing_counts: !passes(&padded),
                place: found,
            };
            gap.advice(&expected[wanted])
        }
        None => msg!("advice-spaces"),
    }
}

/// The white space before each other byte, and at the end. Most are empty.
fn gaps(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let inked = (0..text.len()).filter(|&at| !text[at].is_ascii_whitespace());
    let mut from = 0;
    inked
        .chain([text.len()])
        .map(move |at| std::mem::replace(&mut from, at + 1)..at)
}

/// White space in the output that is not as expected.
struct Gap<'a> {
    got: &'a [u8],
    place: Range<usize>,
    trailing_counts: bool,
}

impl Gap<'_> {
    fn advice(&self, wanted: &[u8]) -> Message {
        let (before, found) = (&self.got[..self.place.start], &self.got[self.place.clone()]);
        let after = &self.got[self.place.end..];
        let breaks = |gap: &[u8]| memchr::memchr_iter(b'\n', gap).count();
        let line = 1 + breaks(before);
        let word_before = text::words(before).next_back().unwrap_or_default();
        let word_before = &word_before[word_before.len().saturating_sub(30)..];
        let id = match (breaks(wanted), breaks(found)) {
            (1.., 0) if after.is_empty() => "advice-final-newline",
            (0, 1..) if after.is_empty() => "advice-no-final-newline",
            (wanted, found) if before.is_empty() && found > wanted => "advice-blank-start",
            (wanted, found) if before.is_empty() && found < wanted => "advice-blank-start-wanted",
            (1.., 0) => "advice-break-wanted",
            (0, 1..) => "advice-break-unwanted",
            (wanted, found) if found > wanted => "advice-blank-unwanted",
            (wanted, found) if found < wanted => "advice-blank-wanted",
            (0, 0) if !before.is_empty() && !after.is_empty() => {
                return between(wanted)
                    .with("before", text::snippet(word_before))
                    .with(
                        "after",
                        text::clip(text::words(after).next().unwrap_or_default(), 30),
                    )
                    .with("line", line);
            }
            _ => return self.at_line_edge(wanted, line),
        };
        msg!(id, line = line, before = text::snippet(word_before))
    }

    /// The gap has as many line ends as it should.
    fn at_line_edge(&self, wanted: &[u8], first_line: usize) -> Message {
        let found = &self.got[self.place.clone()];
        let parts = |gap| <[u8]>::split(gap, |&byte| byte == b'\n');
        let last = parts(found).count() - 1;
        let is_indent = |at: usize| at == last && self.place.end < self.got.len();
        let mut pairs = parts(wanted).zip(parts(found)).enumerate();
        let differs = |(at, (wanted, found)): &(usize, (&[u8], &[u8]))| {
            wanted != found && (self.trailing_counts || last == 0 || is_indent(*at))
        };
        let Some((at, (wanted, found))) = pairs.find(differs) else {
            return msg!("advice-spaces");
        };
        let id = match wanted {
            _ if found.contains(&b'\r') => "advice-carriage-return",
            [] if is_indent(at) => "advice-indent-unwanted",
            _ if is_indent(at) => "advice-indent",
            [] => "advice-trailing-unwanted",
            _ => "advice-trailing",
        };
        let named = if wanted.is_empty() { found } else { wanted };
        amount(id, named).with("line", first_line + at)
    }
}

fn between(wanted: &[u8]) -> Message {
    match wanted {
        [] => msg!("advice-space-unwanted"),
        _ => amount("advice-space", wanted),
    }
}

fn amount(id: &'static str, wanted: &[u8]) -> Message {
    let unit = match wanted.contains(&b'\t') {
        true => "tab",
        false => "space",
    };
    let is_unit = |byte: &&u8| (**byte == b'\t') == (unit == "tab");
    msg!(
        id,
        count = wanted.iter().filter(is_unit).count(),
        unit = unit
    )
}
