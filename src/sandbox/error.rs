//! What can go wrong with the sandbox or the machine. None of it is the program's fault.

use std::io;

#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error(
        "the course's limits need {needed} of {name}, and the hard limit here is {allowed} \
         (`{shown_by}`); start the judge from a shell without that limit, or lower the course's `limits`"
    )]
    #[cfg_attr(windows, expect(dead_code))]
    LimitTooHigh {
        name: &'static str,
        /// The command that prints the limit.
        shown_by: String,
        allowed: String,
        needed: String,
    },
    #[error("the sandbox failed: {0}")]
    Failed(#[from] io::Error),
}
