//! How a course is verified.

use std::path::Path;

#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    /// Paths are reported from here.
    pub root: &'a Path,
    /// Whether pending snapshots are written and removed.
    pub writes: bool,
    /// Whether a sample whose toolchain is missing fails, or is only skipped.
    pub needs_toolchains: bool,
}

impl Options<'_> {
    pub(super) fn name(&self, path: &Path) -> String {
        crate::os::slashed(path.strip_prefix(self.root).unwrap_or(path))
    }
}
