//! Exercises on their way into a course and out of it.

pub mod import;
pub mod pack;
mod schema;
mod stage;
pub mod starter;
mod toml_text;
mod tree;

pub use stage::Destination;

use crate::course::CourseError;
use std::io;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Course(#[from] CourseError),
    #[error("{0}")]
    Refused(String),
}

pub type Result<T> = std::result::Result<T, Error>;

/// Returns an `Error::Refused`, worded as by `format!`.
macro_rules! refuse {
    ($($words:tt)*) => {
        return Err($crate::exchange::Error::Refused(format!($($words)*)))
    };
}
use refuse;

/// The first few names, and how many more there are.
fn some_of(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 8;
    let shown: Vec<&str> = names.iter().take(SHOWN).map(AsRef::as_ref).collect();
    match names.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
