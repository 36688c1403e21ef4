//! A crash as a runtime or a sanitizer reports it.

use super::diagnostic::split_at_line_number;

const MOST_LINES: usize = 200;

#[derive(Debug, Clone, PartialEq)]
pub struct StackTrace {
    /// In the runtime's own words.
    pub cause: String,
    pub kind: CrashKind,
    /// Innermost first, and without the runtime's own.
    pub frames: Vec<Frame>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    /// Text that ends in the file's name. A name may hold any character, so its start is unknown.
    pub file: String,
    pub line: usize,
}

/// The names are those of `crash-kind` in the locales.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CrashKind {
    Leak,
    Freed,
    DoubleFree,
    Stack,
    Bounds,
    Null,
    Zero,
    Pointer,
    NotANumber,
    Other,
}

impl StackTrace {
    /// From lines of which those with `file:line` are frames.
    pub(super) fn new(cause: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let frame = |line: &str| {
            let (file, rest) = split_at_line_number(line)?;
            let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
            Some(Frame {
                file: file.to_owned(),
                line: digits.parse().ok()?,
            })
        };
        let lines = lines.into_iter().take(MOST_LINES);
        Self {
            cause: cause.to_owned(),
            kind: CrashKind::Other,
            frames: lines.filter_map(|line| frame(line.as_ref())).collect(),
        }
    }
}

/// The position of the first line that has `mark`, and what follows the mark there.
pub(super) fn line_with<'a>(lines: &[&'a str], mark: &str) -> Option<(usize, &'a str)> {
    let mut numbered = lines.iter().enumerate();
    numbered.find_map(|(at, line)| Some((at, line.split_once(mark)?.1)))
}
