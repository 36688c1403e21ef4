//! A case that calls one of the student's functions.

use serde::Serialize;

/// Source text, in the language of the submission.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Call {
    /// A digest of the rest, which can stand in a function's name.
    pub id: String,
    /// Statements that run first.
    pub setup: String,
    pub expression: String,
}

impl Call {
    pub fn text(&self) -> String {
        format!("{}\n{}", self.setup, self.expression)
            .trim()
            .to_owned()
    }
}

/// Kept apart from the call, since nothing of it may reach the program.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum CallResult {
    /// A value, as the instructor wrote it.
    Returns(String),
    Raises {
        class: String,
        /// What its message must contain.
        message: String,
    },
    Snapshot,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct CallSettings {
    pub call: Call,
    pub expected: CallResult,
}
