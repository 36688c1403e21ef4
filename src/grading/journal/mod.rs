//! What markers decided, as it lies in `marking/*.jsonl`: the one thing in a grading folder, beside
//! overrides.csv, that cannot be made again.
//!
//! A decision names those that it replaces. Two on one subject that do not know of each other are
//! both in force, and are a conflict if they differ. Clocks and the order of files decide nothing.

mod action;
mod edit;
mod files;
mod index;
mod record;

pub use action::{Action, LATE, Place, Subject};
pub use edit::Edit;
pub use files::{FileStamps, append, check_marker, read_all};
pub use index::{DecisionState, Entry, HistoryEntry, Journal, Revision};
pub use record::{Record, Target};
