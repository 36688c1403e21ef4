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
    BadAccess,
    Character,
    CompilerWarning,
    Crash,
    Dialect,
    EndOfInput,
    EndlessLoop,
    ExitCode,
    ExtraOutput,
    FlushesInput,
    Forbidden,
    Language,
    LetterCase,
    LineOrder,
    MissingFile,
    MissingFunction,
    NoOutput,
    NoSource,
    NotPortable,
    NumberFormat,
    PrintsInsteadOfReturning,
    Prompt,
    Punctuation,
    ReadsTooMuch,
    RecursionLimit,
    RequiredFile,
    Rounding,
    SeveralPrograms,
    StrayByte,
    Truncated,
    Unflushed,
    Uninitialised,
    UnreadReplies,
    Warnings,
    Whitespace,
    WrongSignature,
    WrongType,
}

impl DiagnosisKind {
    /// Whether it is a mistake at some line that would be one in any exercise.
    pub fn is_in_code(self) -> bool {
        use DiagnosisKind::*;
        matches!(
            self,
            BadAccess
                | CompilerWarning
                | Crash
                | FlushesInput
                | MissingFile
                | NotPortable
                | RecursionLimit
                | Uninitialised
        )
    }

    /// Whether the answer is right, and only given in the wrong form.
    pub fn is_of_form(self) -> bool {
        use DiagnosisKind::*;
        matches!(
            self,
            Character
                | ExtraOutput
                | LetterCase
                | NumberFormat
                | PrintsInsteadOfReturning
                | Prompt
                | Punctuation
                | StrayByte
                | Unflushed
                | Whitespace
        )
    }
}

impl std::fmt::Display for DiagnosisKind {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(out)
    }
}
