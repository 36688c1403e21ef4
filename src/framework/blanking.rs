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

/// A part's range, with the comments just above it and on its last line, if it has its lines to itself.
pub fn with_comments(text: &str, range: Range<usize>) -> Range<usize> {
    let mut before = text[..range.start].trim_end_matches([' ', '\t']);
    let after = text[range.end..].split_inclusive('\n').next();
    let after = after.unwrap_or_default();
    if !ends_a_line(before) || !(after.trim().is_empty() || is_line_comment(after)) {
        return range;
    }
    while let Some(shorter) = without_last_comment(before) {
        before = shorter;
    }
    before.len()..range.end + after.len()
}

fn ends_a_line(text: &str) -> bool {
    text.is_empty() || text.ends_with('\n')
}

fn is_line_comment(line: &str) -> bool {
    const DIRECTIVES: [&str; 6] = ["#if", "#el", "#endif", "#include", "#define", "#pragma"];
    let starts = |start: &str| line.trim_start().starts_with(start);
    starts("//") || (starts("#") && !DIRECTIVES.into_iter().any(starts))
}

/// Nothing unless the last line is a comment, or ends one that has its lines to itself.
fn without_last_comment(lines: &str) -> Option<&str> {
    let last = lines.split_inclusive('\n').next_back()?;
    let start = match last.trim_end().ends_with("*/") {
        true => lines.rfind("/*")?,
        false => is_line_comment(last).then(|| lines.len() - last.len())?,
    };
    Some(lines[..start].trim_end_matches([' ', '\t'])).filter(|it| ends_a_line(it))
}
