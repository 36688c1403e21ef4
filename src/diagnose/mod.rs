//! Why a submission failed, and what to change. It runs after the verdicts, and changes none.

mod characters;
mod common_failures;
mod crash;
mod dialect;
mod extra_output;
mod failed_run;
mod input;
mod inquiry;
mod memory;
pub mod output;
mod pass;
mod rerun;
mod spacing;
pub mod trace;

pub use common_failures::CommonFailures;
pub use pass::{case, findings, submission};
