//! Why a class cannot be graded.

use crate::model::Message;
use std::io;

pub type Result<T> = std::result::Result<T, ClassError>;

#[derive(Debug, thiserror::Error)]
pub enum ClassError {
    /// Something that the instructor gave is wrong; the text says what, and what to do.
    #[error("{0}")]
    Input(String),
    /// The download as a whole cannot be opened.
    #[error("the download cannot be opened")]
    Download(Message),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Returns a `ClassError::Input` with a formatted text.
macro_rules! refuse {
    ($($text:tt)*) => {
        return Err($crate::grading::ClassError::Input(format!($($text)*)))
    };
}
pub(super) use refuse;
