//! A gradebook's cell for comments to the student, which Moodle shows as HTML.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Stands before and after our lines, so that the next worksheet tells them from what the instructor
/// typed in Moodle. It is no tag, since Moodle may strip those from a download.
const FENCE: &str = "~ ~ ~";
const LINE_END: &str = " <br>";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CommentCell {
    pub span: Range<usize>,
    pub text: String,
}

impl CommentCell {
    /// The instructor's own words, with these lines in place of our earlier ones. `None` if the cell
    /// is to stay as it is.
    pub fn with(&self, lines: &[String]) -> Option<String> {
        let ours = (self.text.split_once(FENCE))
            .and_then(|(before, rest)| Some((before, rest.rsplit_once(FENCE)?.1)));
        if ours.is_none() && lines.is_empty() {
            return None;
        }
        let (before, after) = ours.unwrap_or((&self.text, ""));
        let mut parts = vec![before.trim_end_matches(LINE_END).trim().to_owned()];
        if !lines.is_empty() {
            parts.push(FENCE.into());
            parts.extend(lines.iter().map(|line| as_html(line)));
            parts.push(FENCE.into());
        }
        parts.push(after.trim_start_matches(LINE_END).trim().into());
        parts.retain(|part| !part.is_empty());
        Some(parts.join(LINE_END))
    }
}

/// In ASCII alone, which every encoding of a worksheet can hold.
fn as_html(text: &str) -> String {
    let escaped = |c: char| match c {
        '\n' => LINE_END.into(),
        '\t' => " ".into(),
        _ if c.is_control() => String::new(),
        // Moodle's reader takes a backslash for an escape.
        _ if !c.is_ascii() || "&<>\"\\".contains(c) => format!("&#{};", u32::from(c)),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}
