//! A crash report from a runtime or a sanitizer, cut to the student's own frames.

use crate::language::source_line::{Explanation, SourceLine};
use crate::language::trace::CrashKind;
use crate::language::{Sources, explain, messages};
use crate::model::{Diagnosis, DiagnosisKind, Recipe, msg};
use crate::text;

const MOST_FRAMES: usize = 4;
/// A stack that overflows within fewer calls is filled by something else than recursion.
const LEAST_RECURSION: usize = 20;

/// A diagnosis, and the lines to show with it.
pub struct Cause {
    pub diagnosis: Diagnosis,
    pub lines: Vec<SourceLine>,
}

impl From<Diagnosis> for Cause {
    fn from(diagnosis: Diagnosis) -> Self {
        let lines = Vec::new();
        Self { diagnosis, lines }
    }
}

impl From<Explanation> for Cause {
    fn from(found: Explanation) -> Self {
        let kind = found.kind.unwrap_or(DiagnosisKind::CompilerWarning);
        Self {
            diagnosis: Diagnosis::new(kind, found.advice),
            lines: vec![found.place],
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Crash {
    /// In the runtime's own words.
    pub cause: String,
    pub kind: CrashKind,
    /// Innermost first.
    pub frames: Vec<SourceLine>,
    /// Whether the stack overflowed after only a few calls.
    has_large_frame: bool,
}

impl Crash {
    pub fn read(stderr: &[u8], sources: &Sources, recipe: &Recipe) -> Option<Self> {
        let trace = messages::stack_trace(stderr, recipe)?;
        let mut frames: Vec<SourceLine> = Vec::new();
        for frame in &trace.frames {
            let own = (frames.len() < MOST_FRAMES)
                .then(|| SourceLine::find(sources, &frame.file, frame.line));
            frames.extend(own.flatten().filter(|it| !frames.contains(it)));
        }
        Some(Self {
            has_large_frame: trace.cause == "stack-overflow"
                && trace.frames.len() < LEAST_RECURSION,
            cause: text::clip(trace.cause, 200),
            kind: trace.kind,
            frames,
        })
    }

    /// As `crash-kind` in the locales names it.
    fn kind_name(&self) -> String {
        let name = serde_json::json!(self.kind);
        match self.has_large_frame {
            true => "large-frame".to_owned(),
            false => name.as_str().unwrap_or_default().to_owned(),
        }
    }

    fn diagnosis(&self) -> Diagnosis {
        let advice = match self.frames.first() {
            Some(frame) => msg!("advice-crash-at", file = frame.file, line = frame.line),
            None => msg!("advice-crash"),
        };
        let advice = advice
            .with("cause", &self.cause)
            .with("kind", self.kind_name());
        Diagnosis::new(DiagnosisKind::Crash, advice)
    }

    /// In the words of its language's rules, where one knows it.
    pub fn explained(&self, sources: &Sources, recipe: &Recipe) -> Cause {
        let by_rule =
            || explain::crash(&self.cause, self.frames.first()?, sources, recipe)?.diagnosis();
        Cause {
            diagnosis: by_rule().unwrap_or_else(|| self.diagnosis()),
            lines: self.frames.clone(),
        }
    }

    /// For a program that crashes only under the sanitizers.
    pub fn as_bad_access(&self, sources: &Sources, recipe: &Recipe) -> Option<Explanation> {
        let (place, kind) = (self.frames.first()?, Some(DiagnosisKind::BadAccess));
        if !matches!(self.kind, CrashKind::Bounds | CrashKind::Freed) {
            let mut found = explain::crash(&self.cause, place, sources, recipe)?;
            found.advice = found.advice.with("lead", "other");
            return Some(Explanation { kind, ..found });
        }
        let advice = msg!(
            "advice-bad-access",
            cause = self.cause,
            kind = self.kind_name()
        );
        Some(Explanation::new(kind, advice, place.clone()))
    }
}
