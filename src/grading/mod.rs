//! A class: from the download to every student's mark, kept in a [`GradingFolder`].
//!
//! `intake` sorts the download into a `Class`; `judging` runs each distinct submission into the
//! `Store`; `marks` joins results and people's `decisions`; `publish` has them rendered. The last
//! two need neither the course nor the download.

mod changes;
mod class;
mod copies;
mod decided;
mod decisions;
mod directory;
mod error;
mod fixes;
mod folder;
mod groups;
mod intake;
mod journal;
mod judging;
mod last_run;
mod libraries;
mod marking;
mod marks;
pub mod output;
mod overrides;
pub mod overview;
mod publish;
mod reruns;
mod saved_class;
mod scheme;
mod shard;
mod sources;
mod store;
mod stored_marks;
mod uploads;

pub use changes::Change;
pub use class::{AttemptStatus, Class, Student, StudentAttempt};
pub use decisions::{ManualPoints, Signature};
pub use error::{GradingError, Result};
pub use fixes::{SearchRequest, Searches};
pub use folder::{GradeRequest, GradedClass, GradingFolder};
pub use groups::{Group, GroupKind};
pub use intake::Inputs;
pub use journal::{Action, DecisionState, Edit, HistoryEntry, Place, Revision};
pub use marking::{Decision, Marking, Move};
pub use marks::{Comment, ExerciseMark, Mark, Matter, MatterKind, Mend, has_run};
pub use publish::{MarkedClass, Published, Renderer};
pub use reruns::Runner;
pub use scheme::{Scheme, SchemeExercise};
pub use shard::{Shard, Shards};
pub use sources::{FileRole, ShownFile};
pub use uploads::{UploadFile, UploadView};
