//! Says that a name is unknown, and which one was likely meant.

use crate::i18n::ENGLISH;
use crate::model::{Message, msg};
use crate::text;

/// For a name that was typed in a command.
pub fn unknown_name(kind: &str, typed: &str, known: &[impl AsRef<str>]) -> Message {
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let message = match text::nearest(typed, known.iter().copied()) {
        Some(near) => msg!("unknown-name-near", near = near),
        None if known.is_empty() => msg!("unknown-name-none"),
        None => msg!("unknown-name-choose", known = known.join(", ")),
    };
    message.with("kind", kind).with("typed", typed)
}

/// For a name in a course's files, whose mistakes are told in English.
pub fn unknown(kind: &str, typed: &str, known: &[impl AsRef<str>]) -> String {
    ENGLISH.say(&unknown_name(kind, typed, known))
}
