//! The likely cause of a failure, and what to do about it.

use super::Message;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    #[serde(rename = "id")]
    pub kind: DiagnosisKind,
    pub advice: Message,
}

impl Diagnosis {
    pub fn new(kind: DiagnosisKind, advice: Message) -> Self {
        Self { kind, advice }
    }
}

/// Scripts depend on these names, which docs/reference.md explains.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DiagnosisKind {
    Crash,
    Dialect,
    EndOfInput,
    EndlessLoop,
    ExitCode,
    ExtraOutput,
    Forbidden,
    Language,
    LetterCase,
    LineOrder,
    MissingFunction,
    NoOutput,
    NoSource,
    NumberFormat,
    Prompt,
    Punctuation,
    ReadsTooMuch,
    RequiredFile,
    Rounding,
    SeveralPrograms,
    StrayByte,
    Truncated,
    Unflushed,
    Uninitialised,
    Warnings,
    Whitespace,
    WrongSignature,
}

impl std::fmt::Display for DiagnosisKind {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(out)
    }
}
