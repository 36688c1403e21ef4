//! What a platform must tell. One that only has downloads needs the first two methods.

use super::entry::{Entry, Layout, Listing, Recognised};
use super::gradebook::{GradeTable, GradebookRequest};
use super::matching::ExerciseMatcher;
use crate::model::{Flag, Message};
use crate::sheet::{Row, Sheet, SheetError};

pub trait Platform {
    /// Shown to the instructor, and stored in the grading folder.
    fn name(&self) -> &'static str;

    /// `None` if the download is not this platform's.
    fn recognise(&self, listing: &Listing) -> Option<Recognised>;

    /// Whether its names say what is late, so that the lack of times hides nothing.
    fn marks_lateness(&self) -> bool {
        false
    }

    /// Undoes its renaming of one upload's files, and tells of those that this leaves out.
    fn restore_names(&self, _upload: &mut Vec<Entry>, _: &ExerciseMatcher) -> Vec<Flag> {
        Vec::new()
    }

    fn gradebook(&self) -> Option<&'static GradebookFormat> {
        None
    }

    /// The path in a zip under which it takes the feedback for a student's or a group's number.
    fn feedback_path(&self, _name: &str, _number: &str, _: &Layout) -> Option<String> {
        None
    }
}

pub struct GradebookFormat {
    /// As in "the columns of a …".
    pub description: &'static str,
    pub is_header: fn(row: &Row, below: &[Row]) -> bool,
    pub read: for<'a> fn(&'a Sheet, &GradebookRequest) -> Result<GradeTable<'a>, SheetError>,
    pub group_uploads: GroupUploads,
    /// How to upload the filled file so that the platform keeps its grades as they are.
    pub upload_advice: fn(has_late_policy: bool) -> Option<Message>,
}

/// How a group's upload is told from a student's.
#[derive(Clone, Copy)]
pub enum GroupUploads {
    /// Its folder is named for the group, whose members the gradebook lists.
    InGroupFolder { folder_name: fn(&str) -> String },
    /// It has one member's id and the group's name. Only a roster tells of the other members.
    UnderOneMember,
}
