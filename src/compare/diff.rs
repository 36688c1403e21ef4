//! A short diff, with what is invisible made visible.

use super::lines::{lines_with_ends, shown_from, tidy_lines};
use crate::model::{DiffLine, DiffSide, Evidence};
use crate::text;
use similar::{Algorithm, DiffOp, DiffTag};
use std::time::{Duration, Instant};

const CONTEXT: usize = 2;

/// How much of a diff is worked out and shown.
struct DiffSize {
    /// Only this many lines from the first difference on are aligned, so that cost stays flat.
    window: usize,
    longest_run: usize,
    lines: usize,
}

const COLUMNS: usize = 120;

/// Whether line ends, and the spaces before them, count and are shown.
#[derive(Clone, Copy)]
pub enum LineEnds {
    Count,
    Ignore,
}

pub fn diff(expected: &[u8], got: &[u8], ends: LineEnds) -> Evidence {
    let size = DiffSize {
        window: 500,
        longest_run: 6,
        lines: 24,
    };
    diff_within(expected, got, ends, &size)
}

/// For a reviewer. Line ends are shown only where nothing else differs.
pub fn full_diff(old: &[u8], new: &[u8]) -> Evidence {
    let ends = match tidy_lines(old).eq(tidy_lines(new)) {
        true => LineEnds::Count,
        false => LineEnds::Ignore,
    };
    let size = DiffSize {
        window: 20_000,
        longest_run: 1000,
        lines: 1000,
    };
    diff_within(old, new, ends, &size)
}

fn diff_within(expected: &[u8], got: &[u8], ends: LineEnds, size: &DiffSize) -> Evidence {
    let lines = |text| -> Box<dyn Iterator<Item = &[u8]>> {
        match ends {
            LineEnds::Count => Box::new(lines_with_ends(text)),
            LineEnds::Ignore => Box::new(tidy_lines(text)),
        }
    };
    let common = lines(expected)
        .zip(lines(got))
        .take_while(|(a, b)| a == b)
        .count();
    let start = common.saturating_sub(CONTEXT);
    let [old, new] = [expected, got].map(|text| {
        lines(text)
            .skip(start)
            .take(size.window)
            .collect::<Vec<_>>()
    });
    let steps = if old.len() == new.len()
        && old.iter().zip(&new).filter(|(a, b)| a != b).count() * 2 <= old.len()
    {
        line_for_line(&old, &new)
    } else {
        let deadline = Instant::now() + Duration::from_millis(500);
        similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(deadline))
    };
    let gap = DiffLine {
        side: DiffSide::Gap,
        number: 0,
        text: String::new(),
    };
    let mut shown = Vec::new();
    for (at, hunk) in similar::group_diff_ops(steps, CONTEXT)
        .into_iter()
        .enumerate()
    {
        if at > 0 {
            shown.push(gap.clone());
        }
        for (tag, before, after) in hunk.iter().map(DiffOp::as_tag_tuple) {
            let (theirs, ours) = (&old[before.clone()], &new[after.clone()]);
            let sides = match tag {
                DiffTag::Equal => vec![(DiffSide::Both, after.start, ours, &[][..])],
                _ => vec![
                    (DiffSide::Expected, before.start, theirs, ours),
                    (DiffSide::Got, after.start, ours, theirs),
                ],
            };
            for (side, first, run, others) in sides {
                shown.extend(
                    run.iter()
                        .enumerate()
                        .take(size.longest_run)
                        .map(|(at, line)| DiffLine {
                            side,
                            number: start + first + at + 1,
                            text: visible(line, others.get(at).copied()),
                        }),
                );
                if run.len() > size.longest_run {
                    shown.push(gap.clone());
                }
            }
        }
    }
    if shown.len() > size.lines {
        shown.truncate(size.lines);
        shown.push(gap);
    }
    shown.dedup_by(|a, b| a.side == DiffSide::Gap && b.side == DiffSide::Gap);
    Evidence::Diff(shown)
}

/// Boards and tables are read by position, where an alignment would pair the wrong rows.
fn line_for_line(old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
    let same: Vec<bool> = old.iter().zip(new).map(|(a, b)| a == b).collect();
    let mut end = 0;
    let step = |run: &[bool]| {
        let (at, len) = (end, run.len());
        end += len;
        match run[0] {
            true => DiffOp::Equal {
                old_index: at,
                new_index: at,
                len,
            },
            false => DiffOp::Replace {
                old_index: at,
                old_len: len,
                new_index: at,
                new_len: len,
            },
        }
    };
    same.chunk_by(|a, b| a == b).map(step).collect()
}

/// Spaces are drawn where they may be the whole difference from the line opposite.
fn visible(line: &[u8], opposite: Option<&[u8]>) -> String {
    let from = opposite
        .filter(|_| line.len() > COLUMNS)
        .map_or(0, |other| shown_from(line, other));
    let mut shown = text::clip(&line[from..], COLUMNS);
    let printed = |line| text::words(line).flatten();
    if opposite.is_some_and(|other| printed(line).eq(printed(other))) {
        shown = shown.replace(' ', "·");
    }
    if from > 0 {
        shown.insert(0, '…');
    }
    shown
}
