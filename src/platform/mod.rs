//! Learning platforms.

mod matching;

pub use matching::Matcher;
