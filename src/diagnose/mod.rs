//! Why a submission failed, and what to change. It runs after the verdicts, and changes none.

mod dialect;
mod failed_run;
pub mod output;
mod pass;
pub mod trace;

pub use pass::{case, findings, submission};
