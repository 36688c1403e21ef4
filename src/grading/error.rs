//! Why a class cannot be graded, or a mark cannot be found.

use crate::course::CourseError;
use crate::i18n::Locale;
use crate::model::Message;
use crate::platform::PlatformError;
use crate::score::NoPointsToEarn;
use crate::sheet::SheetError;
use std::path::PathBuf;

pub type Result<T> = std::result::Result<T, GradingError>;

#[derive(Debug, thiserror::Error)]
pub enum GradingError {
    #[error("--out {0} {1}")]
    UnsafeFolder(PathBuf, String),
    #[error("{0} would be overwritten by what goes into {1}; move it, or choose another --out")]
    InputInTheWay(PathBuf, PathBuf),
    #[error("{0} already has a {1} that the judge did not write; move it, or choose another --out")]
    FileInTheWay(PathBuf, &'static str),
    #[error("another run is using {0}")]
    InUse(PathBuf),
    #[error("{0} is damaged ({1}); delete it, and grade again")]
    Damaged(PathBuf, String),
    #[error(
        "{0} has schema version {1}, and this judge reads up to {2}; use a newer judge, or another folder"
    )]
    NewerFormat(PathBuf, i32, i32),
    #[error("{0} holds no marks: no `judge grade` or `judge merge` has finished there")]
    NoMarks(PathBuf),
    #[error("no student in {folder} is `{asked}`{advice}")]
    NoSuchStudent {
        folder: PathBuf,
        asked: String,
        advice: String,
    },
    #[error("`{asked}` could be {}; give the id", students.join(" or "))]
    SeveralStudents {
        asked: String,
        students: Vec<String>,
    },
    #[error("an exercise called `total` could not be told from the total in the sheets; rename it")]
    ExerciseCalledTotal,
    #[error(
        "{0} has the download's names under other numbers, so it belongs to another assignment"
    )]
    OtherAssignmentsGradebook(PathBuf),
    #[error(
        "{0} has totals that were set for other exercises; choose another --out, or empty them"
    )]
    OtherAssignmentsTotals(PathBuf),
    #[error("both {0} and {1} are filled in; keep one")]
    TwoOverrideSheets(PathBuf, PathBuf),
    #[error("the submissions changed while they were being graded; run the command again")]
    DownloadChanged,
    #[error("these shards cannot be merged:\n  {}", .0.join("\n  "))]
    BadShards(Vec<String>),
    #[error("{0} changed during the merge")]
    ShardChanged(PathBuf),
    #[error("{0}: {1}")]
    BadDecisionFile(PathBuf, String),
    #[error("{}", Locale::new(Some("en")).say(.0))]
    BadDecision(Message),
    #[error(
        "`{0}` cannot be a marker's name, which is also that of a file; give --marker up to {1} letters, digits, spaces, dots and dashes"
    )]
    BadMarker(String, usize),
    #[error(
        "the class was graded again, or a marker's file was edited, since this page was loaded; nothing was saved, so load it again"
    )]
    Regraded,
    #[error("a `judge grade` in {0} did not finish; run it again first")]
    Unfinished(PathBuf),
    #[error(
        "the cases of {0}, or the judge, have changed since the class was graded; run `judge grade` again first"
    )]
    CourseChanged(String),
    #[error(transparent)]
    Course(#[from] CourseError),
    #[error(transparent)]
    Weight(#[from] NoPointsToEarn),
    #[error(transparent)]
    Platform(#[from] PlatformError),
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
