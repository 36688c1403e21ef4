//! Unit-test frameworks: which one a file uses, how its tests are run, and what they report.
//!
//! A framework is a folder with a type that implements [`Framework`], and an entry in [`ALL`].
#![allow(dead_code, unused_imports)]

pub mod blanking;
mod events;
mod interface;
mod setup;
mod suite;

pub use events::{Event, Place, Request, Status, TestReport};
pub use interface::{Framework, Part, PartKind, TestBuild};
pub use setup::Setup;
pub use suite::Suite;

/// Of two that recognise a file, the earlier is taken.
pub const ALL: &[&dyn Framework] = &[];

pub fn named(name: &str) -> Option<&'static dyn Framework> {
    ALL.iter().copied().find(|it| it.name() == name)
}

/// The framework whose tests a file holds.
pub fn of_file(path: &str, text: &str) -> Option<&'static dyn Framework> {
    ALL.iter().copied().find(|it| it.recognises(path, text))
}
