//! The files of a grading folder, other than the store and overrides.csv.

mod file_list;
mod names;
mod writer;

pub(super) use file_list::list_earlier_files;
pub use names::*;
pub use writer::{OutputWriter, PartialFile};
