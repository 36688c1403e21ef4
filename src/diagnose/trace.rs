//! A crash report from a runtime or a sanitizer, cut to the student's own frames.

use crate::model::{Diagnosis, DiagnosisKind, Evidence, Title, msg};
use crate::submission::{Sources, base_name};
use crate::text;

const MOST_FRAMES: usize = 6;
/// Python prints the innermost frame last, after whatever the program logged.
const TAIL: usize = 256 << 10;

#[derive(Debug, Clone, PartialEq)]
pub struct Crash {
    /// In the runtime's own words.
    pub cause: String,
    /// Innermost first.
    frames: Vec<Frame>,
}

#[derive(Debug, Clone, PartialEq)]
struct Frame {
    file: String,
    line: usize,
    code: String,
}

impl Crash {
    pub fn read(stderr: &[u8], sources: &Sources) -> Option<Self> {
        let report = String::from_utf8_lossy(&stderr[stderr.len().saturating_sub(TAIL)..]);
        let lines: Vec<&str> = report.lines().collect();
        let after = |mark: &str| {
            lines
                .iter()
                .enumerate()
                .find_map(|(at, line)| Some((at, line.split_once(mark)?.1)))
        };
        let sanitizer = || {
            let (at, words) =
                after("ERROR: AddressSanitizer: ").or_else(|| after("ERROR: LeakSanitizer: "))?;
            let mut kind = words
                .split(" on ")
                .next()?
                .split([':', '('])
                .next()?
                .trim()
                .trim_start_matches("attempting ");
            if kind == "SEGV" && report.contains("address points to the zero page") {
                kind = "null pointer";
            }
            let failed_check = lines[..at].iter().rev().take(4).find_map(|line| {
                line.find("Assertion")
                    .or(line.find("what():"))
                    .map(|from| &line[from..])
            });
            // Later stacks tell where the memory came from, not where the error was.
            let first = at
                + lines[at..]
                    .iter()
                    .position(|line| line.contains("#0 "))
                    .unwrap_or(0);
            let stack: Vec<&str> = lines[first..]
                .iter()
                .copied()
                .take_while(|line| !line.trim().is_empty())
                .collect();
            Some((
                failed_check
                    .filter(|_| kind == "ABRT")
                    .unwrap_or(kind)
                    .to_owned(),
                stack,
            ))
        };
        let from = |mark: &str| after(mark).map(|(at, words)| (words, lines[at..].to_vec()));
        let undefined =
            || from(": runtime error: ").map(|(words, stack)| (words.to_owned(), stack));
        let java = || {
            from("Exception in thread \"").and_then(|(words, stack)| {
                Some((
                    words
                        .split_once("\" ")?
                        .1
                        .trim_start_matches("java.lang.")
                        .to_owned(),
                    stack,
                ))
            })
        };
        let rust = || {
            from(" panicked at ")
                .map(|(_, stack)| (stack.get(1).copied().unwrap_or_default().to_owned(), stack))
        };
        let python = || {
            let start = lines
                .iter()
                .rposition(|line| line.starts_with("Traceback (most recent call last)"))?
                + 1;
            let end = start
                + lines[start..]
                    .iter()
                    .position(|line| !line.starts_with(' '))?;
            Some((
                lines[end].to_owned(),
                lines[start..end].iter().rev().copied().collect(),
            ))
        };
        let (cause, stack) = sanitizer()
            .or_else(undefined)
            .or_else(java)
            .or_else(rust)
            .or_else(python)?;
        let mut frames: Vec<Frame> = stack
            .iter()
            .take(200)
            .filter_map(|line| own_frame(line, sources))
            .collect();
        frames.dedup();
        frames.truncate(MOST_FRAMES);
        Some(Self {
            cause: text::clip(cause, 200),
            frames,
        })
    }

    pub fn diagnosis(&self) -> Diagnosis {
        let known = [
            ("detected memory leaks", "leak"),
            ("use-after-", "freed"),
            ("double-free", "double-free"),
            ("stack-overflow", "stack"),
            ("StackOverflowError", "stack"),
            ("RecursionError", "stack"),
            ("buffer-overflow", "bounds"),
            ("buffer-underflow", "bounds"),
            ("out of bounds", "bounds"),
            ("OutOfBounds", "bounds"),
            ("IndexError", "bounds"),
            ("this->size()", "bounds"),
            ("null pointer", "null"),
            ("NullPointerException", "null"),
            ("by zero", "zero"),
            ("ZeroDivisionError", "zero"),
            ("SEGV", "pointer"),
            ("InputMismatchException", "not-a-number"),
            ("NumberFormatException", "not-a-number"),
            ("invalid literal for", "not-a-number"),
            ("ParseIntError", "not-a-number"),
        ];
        let kind = known
            .iter()
            .find(|(mark, _)| self.cause.contains(mark))
            .map_or("other", |(_, kind)| kind);
        Diagnosis::new(
            DiagnosisKind::Crash,
            match self.frames.first() {
                Some(frame) => msg!(
                    "advice-crash-at",
                    file = frame.file,
                    line = frame.line,
                    cause = self.cause,
                    kind = kind
                ),
                None => msg!("advice-crash", cause = self.cause, kind = kind),
            },
        )
    }

    pub fn evidence(&self) -> Option<Evidence> {
        let frames = self.frames.iter().map(|frame| {
            format!(
                "{}:{}: {}",
                text::escape(&frame.file),
                frame.line,
                frame.code
            )
        });
        (!self.frames.is_empty()).then(|| Evidence::Text {
            title: Title::Trace,
            text: frames.collect::<Vec<_>>().join("\n"),
        })
    }
}

/// The place that a line of a trace names, if it is in one of the student's files.
fn own_frame(line: &str, sources: &Sources) -> Option<Frame> {
    if line.contains("java.base/") || line.contains("/lib/python") || line.contains("/usr/include/")
    {
        return None;
    }
    let own = sources
        .files
        .iter()
        .filter(|(path, _)| !sources.foreign.contains(*path));
    own.into_iter().find_map(|(path, bytes)| {
        let (before, after) = line.rsplit_once(base_name(path))?;
        let digits = after
            .strip_prefix(':')
            .or(after.strip_prefix("\", line "))?;
        let number: usize = digits
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()?;
        let code = text::lines(bytes).nth(number.checked_sub(1)?)?.trim_ascii();
        let is_whole_name = before.is_empty() || before.ends_with(['/', '(', ' ', '"']);
        is_whole_name.then(|| Frame {
            file: path.clone(),
            line: number,
            code: text::clip(code, 100),
        })
    })
}
