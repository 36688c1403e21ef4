//! Why a toolchain cannot be used.

use crate::sandbox::SandboxError;
use std::io;

/// Never the fault of a submission.
#[derive(Debug, Clone, thiserror::Error)]
pub enum ToolchainError {
    #[error("`{0}` is not installed, or not on the PATH; install it and run the judge again")]
    Missing(String),
    #[error("the tests need {framework}, which was not found; {remedy}")]
    NoFramework { framework: String, remedy: String },
    #[error("{0}")]
    Broken(String),
}

impl From<io::Error> for ToolchainError {
    fn from(error: io::Error) -> Self {
        Self::Broken(error.to_string())
    }
}

impl From<SandboxError> for ToolchainError {
    fn from(error: SandboxError) -> Self {
        Self::Broken(error.to_string())
    }
}
