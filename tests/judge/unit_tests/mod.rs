//! Instructors' own unit tests.

mod core;
mod importing;
pub mod junit;
mod native;
pub mod python;
