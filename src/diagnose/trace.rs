//! A crash report from a runtime or a sanitizer, cut to the student's own frames.

use crate::language::trace::{self, CrashKind};
use crate::language::{Sources, messages, paths::base_name};
use crate::model::{Diagnosis, DiagnosisKind, Evidence, Recipe, Title, msg};
use crate::text;

const MOST_FRAMES: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub struct Crash {
    /// In the runtime's own words.
    cause: String,
    pub kind: CrashKind,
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
    pub fn read(stderr: &[u8], sources: &Sources, recipe: &Recipe) -> Option<Self> {
        let trace = messages::stack_trace(stderr, recipe)?;
        let own = trace
            .frames
            .iter()
            .filter_map(|frame| own_frame(frame, sources));
        let mut frames = Vec::from_iter(own);
        frames.dedup();
        frames.truncate(MOST_FRAMES);
        Some(Self {
            cause: text::clip(trace.cause, 200),
            kind: trace.kind,
            frames,
        })
    }

    pub fn diagnosis(&self) -> Diagnosis {
        let kind = serde_json::json!(self.kind);
        let kind = kind.as_str().unwrap_or_default();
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

/// A frame with its source line, if it is in one of the student's files.
fn own_frame(frame: &trace::Frame, sources: &Sources) -> Option<Frame> {
    let ends_in = |name: &str| {
        let before = frame.file.strip_suffix(name);
        before.is_some_and(|before| before.is_empty() || before.ends_with(['/', '(', ' ']))
    };
    let own = sources
        .files
        .iter()
        .filter(|(path, _)| !sources.foreign.contains(*path));
    let named = own.filter(|(path, _)| ends_in(base_name(path)));
    let (path, bytes) = named.min_by_key(|(path, _)| !ends_in(path))?;
    let code = text::lines(bytes).nth(frame.line.checked_sub(1)?)?;
    Some(Frame {
        file: path.clone(),
        line: frame.line,
        code: text::clip(code.trim_ascii(), 100),
    })
}
