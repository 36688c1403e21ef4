//! What is found out once about a submission, for all of its failed cases.

use crate::language::UnsetRisk;
use crate::language::explain::NamedFile;
use crate::language::source_line::{Explanation, ReadProbe};
use crate::memo::Memo;
use crate::model::Diagnosis;
use crate::toolchain::Program;
use std::sync::Arc;

/// A submission may be built in several ways, each of which stays at its address meanwhile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BuildId(usize);

impl BuildId {
    pub fn of<T>(built: &T) -> Self {
        Self(std::ptr::from_ref(built).addr())
    }
}

#[derive(Default)]
pub struct Inquiry {
    /// Others in the class fail just as it does, and misuse no memory.
    pub has_cleared_failure: bool,
    pub dialect: Memo<BuildId, Option<Diagnosis>>,
    pub likely_bugs: Memo<BuildId, Arc<[Explanation]>>,
    pub unset_risk: Memo<BuildId, UnsetRisk>,
    pub checked_build: Memo<BuildId, Option<Arc<CheckedBuild>>>,
    pub without_habits: Memo<BuildId, Arc<[WithoutHabit]>>,
    pub named_files: Memo<BuildId, Arc<[NamedFile]>>,
    pub reads_no_input: Memo<BuildId, bool>,
}

/// The program with sanitizers, and with a pattern in its unset variables.
pub struct CheckedBuild {
    pub program: Arc<Program>,
    pub probe: Option<ReadProbe>,
}

/// The program without one suspect habit.
pub struct WithoutHabit {
    pub program: Arc<Program>,
    pub explanation: Explanation,
}
