//! Why a case has no ordinary result, with the student's causes and the judge's kept apart.

use crate::model::{Judgement, Verdict, msg};
use crate::sandbox::SandboxError;
use crate::toolchain::ToolchainError;
use std::io;
use std::sync::Arc;

/// The judge, the course or the machine is at fault, so there is no score.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Toolchain(#[from] ToolchainError),
    #[error(transparent)]
    Sandbox(Arc<SandboxError>),
    #[error(transparent)]
    UnreadableCourse(Arc<io::Error>),
    #[error("a file of {exercise} changed while the judge was running; run it again")]
    CourseChanged { exercise: String },
    #[error("the build cache changed while the judge was running; run it again")]
    CacheChanged,
    #[error("the machine ran out of memory before the program reached its limit")]
    OutOfMemory,
    #[error("{sign}; is the machine overloaded, or its disk full?")]
    Overloaded { sign: String },
    #[error("{complaint}")]
    BrokenMakefile { complaint: String },
    #[error("`memcheck` is set, but this compiler has no leak check; grade on Linux, with gcc")]
    NoLeakCheck,
    #[error("the exercise's {name} does not build: {error}")]
    HelperUnbuilt { name: String, error: String },
    #[error("{0}")]
    BadOracle(String),
    /// Students read this too, so `how` tells nothing of a hidden case or of the reference's source.
    #[error(
        "the reference of {exercise} {how}, so the course or this machine is at fault; \
         `judge verify {exercise}` shows more"
    )]
    ReferenceFails { exercise: String, how: String },
    #[error(
        "no unit test ran on the reference; check `unit_tests`, and set `run_disabled = true` if all are turned off"
    )]
    NoTestRuns,
    #[error(
        "the tests import `{name}`, which is neither installed nor a file of the reference; \
         install it, and name it in `requirements` under [language.python]"
    )]
    TestsNeedPackage { name: String },
    #[error("unit tests are built with a submission's source files, so give those")]
    TestsNeedSources,
    #[error(
        "the tests of {exercise} are not those on its accepted list; \
         the course's author must run `judge verify` and `judge review`"
    )]
    TestListOutdated { exercise: String },
    #[error(
        "the reference of {exercise} fails `{test}` once the hidden tests are taken out, as they are for students; \
         a visible test must not depend on a hidden one, nor on a file that only hidden ones name"
    )]
    NeedsHiddenTests { exercise: String, test: String },
    #[error("the case has no result")]
    NoResult,
}

impl From<SandboxError> for Fault {
    fn from(error: SandboxError) -> Self {
        Self::Sandbox(error.into())
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::UnreadableCourse(error.into())
    }
}

/// Why a program cannot be built, or its output used.
#[derive(Debug, Clone)]
pub enum Failure {
    Student(Box<Judgement>),
    Judge(Fault),
}

impl<F: Into<Fault>> From<F> for Failure {
    fn from(fault: F) -> Self {
        Self::Judge(fault.into())
    }
}

impl Failure {
    pub fn student(judgement: impl Into<Judgement>) -> Self {
        Self::Student(Box::new(judgement.into()))
    }

    /// What each case gets that it concerns.
    pub fn judgement(&self) -> Judgement {
        match self {
            Self::Student(judgement) => (**judgement).clone(),
            // The one fault that a student meets often, and can mend.
            Self::Judge(Fault::Toolchain(ToolchainError::Missing(tool))) => {
                Judgement::failed(Verdict::JudgeError, msg!("judge-lacks-tool", tool = tool))
            }
            Self::Judge(fault) => Judgement::fault(fault),
        }
    }
}
