//! How much one submission may hold.

use crate::model::MIB;

/// A larger file is left out, with a note.
pub const FILE_LIMIT: u64 = 8 * MIB;
/// For all the files of a submission together, and for an archive inside it.
pub const TOTAL_LIMIT: u64 = 64 * MIB;
pub const COUNT_LIMIT: usize = 5_000;
/// Archives inside one another.
pub const NESTING_LIMIT: usize = 4;
