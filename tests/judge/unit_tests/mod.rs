//! Instructors' own unit tests.

mod core;
mod importing;
mod junit;
mod native;
mod python;
