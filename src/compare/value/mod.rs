//! A function's result as a value, apart from the language that made it.
//!
//! One parser reads what instructors write in `returns`, what a call's driver reports, and snapshots.

mod constructors;
mod data;
mod equality;
mod literals;
mod parse;
mod render;
#[cfg(test)]
mod tests;

pub use data::{Dialect, Value};
pub use equality::{Difference, Equality};
pub use parse::{DEEPEST, MOST_MIB, ValueError, parse};
pub use render::{render, render_in_braces};
