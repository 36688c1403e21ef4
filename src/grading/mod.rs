//! A class: from the download to every student's mark, kept in a [`GradingFolder`].
//!
//! `intake` sorts the download into a `Class`; `judging` runs each distinct submission into the
//! `Store`; `marks` joins results and people's `decisions`; `publish` has them rendered. The last
//! two need neither the course nor the download.

mod changes;
mod class;
mod copies;
mod decisions;
mod error;
mod folder;
mod intake;
mod judging;
mod last_run;
mod libraries;
mod marks;
pub mod output;
mod overrides;
pub mod overview;
mod publish;
mod scheme;
mod shard;
mod sources;
mod store;
mod stored_marks;

pub use changes::Change;
pub use class::{AttemptStatus, Class, Student, StudentAttempt};
pub use error::{GradingError, Result};
pub use folder::{GradeRequest, GradingFolder, JudgedClass};
pub use intake::Inputs;
pub use marks::{Mark, has_run};
pub use publish::{MarkedClass, Published, Renderer};
pub use scheme::{Scheme, SchemeExercise};
pub use shard::{Shard, Shards};
pub use sources::{FileRole, ShownFile};
