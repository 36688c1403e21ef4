//! Taking out of a file what does not compile, so that it costs only itself.

use super::interface::Part;
use std::ops::Range;

/// The smallest of the parts that hold a line. Lines count from 1.
pub fn part_at<'a>(parts: &'a [Part], text: &str, line: u32) -> Option<&'a Part> {
    let mut lines = text.split_inclusive('\n');
    let before = lines.by_ref().take((line as usize).checked_sub(1)?);
    let start: usize = before.map(str::len).sum();
    let end = start + lines.next()?.len();
    let holders = parts
        .iter()
        .filter(|part| part.range.start < end && start < part.range.end);
    holders.min_by_key(|part| part.range.len())
}

/// Spaces in place of these bytes. All else keeps its line and its position.
pub fn blank(text: &str, ranges: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for range in ranges {
        let inside = bytes[range].iter_mut();
        inside
            .filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = b' ');
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
