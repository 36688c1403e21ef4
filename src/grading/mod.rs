//! A class: from the download to every student's mark.
//!
//! `intake` sorts the download into a `Class`; `judging` runs each distinct work into the `Store`;
//! `ledger` turns stored results into marks. Only the middle step needs the course and the engine.

mod changes;
mod copies;
mod earlier;
mod error;
mod gradebook;
mod intake;
mod judging;
mod ledger;
mod libraries;
mod marks;
pub mod overrides;
pub mod overview;
mod people;
mod plan;
mod roster;
mod scheme;
pub mod shard;
mod sheet;
mod sources;
mod store;

pub use changes::Change;
pub use error::{ClassError, Result};
pub use intake::{Inputs, Matcher, read};
pub use judging::Grader;
pub use ledger::look_up;
pub use marks::{Mark, has_run, ratio};
pub use plan::{Class, Flag, Layout, MoodleJoint, Part, Scheme, Standing, Student, Topic};
pub use scheme::{Keyed, scheme};
pub use sheet::{as_text, one_line};
pub use sources::{FileRole, ShownFile};
pub use store::Store;
