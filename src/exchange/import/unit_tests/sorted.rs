//! What is left of a project without its tests.

use crate::exchange::tree::Tree;

pub struct Sorted {
    pub solution: Tree,
    /// Laid over every submission.
    pub provided: Tree,
}
