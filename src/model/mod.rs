//! Plain data that every other module shares.

mod call;
mod comparison;
mod diagnosis;
mod evidence;
mod finding;
mod fix;
mod flag;
mod limits;
mod marking;
mod message;
mod recipe;
mod repair;
mod result;
mod settings;
mod test_names;
mod verdict;

pub use call::*;
pub use comparison::*;
pub use diagnosis::*;
pub use evidence::*;
pub use finding::*;
pub use fix::*;
pub use flag::*;
pub use limits::*;
pub use marking::*;
pub use message::*;
pub use recipe::*;
pub use repair::*;
pub use result::*;
pub use settings::*;
pub use test_names::*;
pub use verdict::*;

/// A tree of files held in memory, by relative path with `/` between its parts.
pub type Files = std::collections::BTreeMap<String, Vec<u8>>;
