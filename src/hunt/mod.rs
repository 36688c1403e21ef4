//! The search for the smallest input on which a submission fails.

mod choices;
mod error;
mod probe;
mod report;
pub mod save;
mod search;
mod shrink;
mod source;

pub use error::HuntError;
pub use report::{Counterexample, Outcome, Plan, Report};
pub use search::Hunt;
pub use source::Drawn;
