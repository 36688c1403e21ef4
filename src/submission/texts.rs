//! A submission's files for a person to read.

use super::{Submission, gather};
use crate::model::BuildSettings;

impl Submission {
    /// Its text files without the clutter, by the paths that a `Selection` has for them.
    pub fn texts(&self, build: &BuildSettings) -> impl Iterator<Item = (String, String)> + use<> {
        let mut files = gather::readable(self, build);
        // Only its renaming matters here.
        let _ = gather::check_required(&mut files, build);
        files.into_iter().map(|(path, file)| (path, file.text))
    }
}
