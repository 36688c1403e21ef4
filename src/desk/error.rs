//! Why the desk does not do what a page asked.

use crate::grading::GradingError;
use crate::model::Message;

pub type Result<T> = std::result::Result<T, DeskError>;

#[derive(Debug)]
pub enum DeskError {
    /// What was asked is wrong, and the marker is told why in their language.
    Refused(Message),
    /// The folder, the course or the sandbox failed.
    Failed(String),
}

impl From<GradingError> for DeskError {
    fn from(error: GradingError) -> Self {
        match error {
            GradingError::BadDecision(message) => Self::Refused(message),
            GradingError::Regraded => Self::Refused(crate::model::msg!("desk-regraded")),
            error => Self::Failed(error.to_string()),
        }
    }
}

impl From<std::io::Error> for DeskError {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<askama::Error> for DeskError {
    fn from(error: askama::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
