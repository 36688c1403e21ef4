//! How a command ends.

/// The exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    FellShort = 1,
    Fault = 2,
}

pub type Failure = Box<dyn std::error::Error + Send + Sync>;
pub type Outcome = Result<Status, Failure>;
