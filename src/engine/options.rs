//! What a command decides once, before anything runs.

#[derive(Debug, Clone, Copy)]
pub struct Options {
    /// How many programs run at once.
    pub jobs: usize,
    pub purpose: Purpose,
    /// Whether what earlier runs built is used again.
    pub reuses_builds: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Someone waits for the result, and can simply try again.
    Feedback,
    /// The results are kept as marks. Failures are checked more closely, and a diagnosis that takes
    /// more builds is tried only where the source suggests it.
    Marks,
}
