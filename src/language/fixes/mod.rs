//! The small changes that might mend a program in C, C++, Java or Python, and how to try many at once.
//!
//! The four languages share nearly all of them, so the files here go by kind of change, and
//! `source.rs` hides how the grammars differ. A patch's cost says how rarely it is the real fix.

mod additions;
mod analysis;
pub mod batch;
mod blocks;
mod calls;
mod compile_errors;
mod conditions;
mod declarations;
mod finder;
pub mod launch;
mod literals;
mod loops;
mod operators;
mod output;
mod patch;
mod prints;
mod separators;
mod sites;
mod source;
mod statements;
mod strict_flags;
mod values;
mod variables;

pub use analysis::{Statements, patches, statements};
pub use compile_errors::{mends, parses};
pub use literals::Piece;
pub use patch::{Hints, Patch, Syntax};
pub use prints::Print;
pub use sites::Form;
pub use strict_flags::{is_strict_flag, warns_of_undefined_behaviour, with_fix_its};
