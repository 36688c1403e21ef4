//! Instructors' own unit tests.

mod core;
mod hidden;
mod importing;
pub mod junit;
mod native;
pub mod python;
mod reported;
mod versions;
