//! Compilers and interpreters: finding them, building with them, and telling when they are broken.

mod build;
mod cache;
mod command;
mod error;
mod forbid;
mod health;
mod health_record;
mod libraries;
mod log;
mod mingw;
mod prebuilt;
mod program;
mod python_launcher;
mod shared;
mod shortcuts;
mod steps;
mod tools;

pub use build::{Build, Toolchain};
pub use command::Variant;
pub use error::ToolchainError;
pub use health_record::{HealthCheck, HealthDepth};
pub use log::{Log, SAID};
pub use prebuilt::run_if_prebuilt_program;
pub use program::Program;
pub use shortcuts::Shortcuts;
