//! Learning platforms: how each names its downloads, writes its gradebook and takes feedback back.
//!
//! Nothing here knows of marks, so a platform is added without reading how they are made.

mod blackboard;
mod brightspace;
mod canvas;
mod comment_cell;
mod download;
mod entry;
mod error;
mod gradebook;
mod interface;
mod manifest;
mod matching;
mod moodle;
mod open;
mod person;
mod plain;

pub use download::{DownloadRequest, SkippedUpload, Upload, Uploader};
pub use entry::Layout;
pub use error::PlatformError;
pub use gradebook::{DateCell, Grade, Gradebook, GradebookRequest, GradebookRow, UploadState};
pub use interface::{GradebookFormat, GroupUploads, Platform};
pub use matching::ExerciseMatcher;
pub use open::{layout_of_labels, open_download, read_gradebook};
pub use person::{Person, id_key, pair};

/// A download is the first one's that recognises it, so the strictest names come first.
const PLATFORMS: &[&dyn Platform] = &[
    &moodle::Moodle,
    &brightspace::Brightspace,
    &blackboard::Blackboard,
    &canvas::Canvas,
];

pub fn named(name: &str) -> Option<&'static dyn Platform> {
    PLATFORMS.iter().copied().find(|one| one.name() == name)
}

#[cfg(test)]
mod tests;
