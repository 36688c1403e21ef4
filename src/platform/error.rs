//! Why a download or a gradebook cannot be used.

use crate::model::Message;
use crate::sheet::SheetError;
use std::path::PathBuf;

pub type Result<T> = std::result::Result<T, PlatformError>;

#[derive(Debug, thiserror::Error)]
pub enum PlatformError {
    #[error("the download cannot be opened")]
    Unopened(Message),
    #[error("{0} holds no submissions")]
    EmptyDownload(PathBuf),
    #[error(
        "{0} is sorted by exercise, not by student; give the folder of one exercise, or a manifest"
    )]
    SortedByExercise(PathBuf),
    #[error("{0} lists no submission for these exercises")]
    EmptyManifest(PathBuf),
    #[error("{0} is a workbook; give the CSV file that the platform made")]
    GradebookIsWorkbook(PathBuf),
    #[error("{0} lists no students")]
    EmptyGradebook(PathBuf),
    #[error(transparent)]
    Sheet(#[from] SheetError),
}
