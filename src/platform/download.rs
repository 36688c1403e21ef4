//! A download as its uploaders and their uploads, whose files are read only when asked for.

use super::entry::Layout;
use super::matching::ExerciseMatcher;
use super::person::Person;
use crate::archive::{self, DownloadArchive, Unpacked};
use crate::disk;
use crate::model::{Files, Flag, Message};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

pub struct DownloadRequest<'a> {
    /// Knows the exercises that are being graded.
    pub matcher: &'a ExerciseMatcher,
    /// The names of all the course's exercises.
    pub all_exercises: &'a [String],
    /// For times that name none.
    pub zone: TimeZone,
    /// The gradebook's, which decide how a name with several numbers is read.
    pub known_ids: HashSet<&'a str>,
}

pub struct Download {
    pub layout: Layout,
    pub uploaders: Vec<Uploader>,
    /// Whether something that could be a submission belongs to none of them.
    pub has_strays: bool,
    /// Those of them that can be read, each with its path as the id.
    pub strays: Vec<Uploader>,
    pub flags: Vec<Flag>,
}

#[derive(Default)]
pub struct Uploader {
    pub person: Person,
    pub participant: Option<String>,
    pub uploads: Vec<Upload>,
    pub skipped_uploads: Vec<SkippedUpload>,
    pub has_unknown_platforms_name: bool,
    pub flags: Vec<Flag>,
}

/// The files that were handed in at one time.
pub struct Upload {
    pub label: String,
    pub time: Option<Timestamp>,
    pub marked_late: bool,
    /// A place among the graded exercises, if the download says which it is for.
    pub exercise: Option<usize>,
    pub content: Content,
}

/// An upload that may be the student's, of which something could not be opened or matched.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SkippedUpload {
    /// `None` if it could be for any exercise.
    #[serde(rename = "part")]
    pub exercise: Option<usize>,
    pub label: String,
    pub time: Option<Timestamp>,
}

pub enum Content {
    Entries {
        archive: Arc<DownloadArchive>,
        /// Each with the path that the student gave it.
        picks: Vec<(usize, String)>,
        /// A folder that is named for the student, and so says nothing about an exercise.
        own_folder: Option<String>,
    },
    Paths(Vec<PathBuf>),
}

impl Content {
    /// What breaks a limit gives no files, and the cause among the skipped.
    pub fn read(&self) -> Unpacked {
        let mut unpacked = self.try_read().unwrap_or_else(|cause| Unpacked {
            files: Files::new(),
            skipped: vec![cause],
        });
        let is_litter = |path: &str| path.rsplit('/').next().is_some_and(archive::is_litter);
        unpacked.files.retain(|path, _| !is_litter(path));
        unpacked
    }

    fn try_read(&self) -> Result<Unpacked, Message> {
        match self {
            Self::Entries {
                archive,
                picks,
                own_folder,
            } => {
                let mut unpacked = archive.gather(picks)?;
                let prefix = own_folder
                    .as_ref()
                    .map_or(String::new(), |name| format!("{name}/"));
                if unpacked.files.keys().all(|path| path.starts_with(&prefix)) {
                    let inner =
                        |(path, bytes): (String, _)| (path[prefix.len()..].to_owned(), bytes);
                    unpacked.files = unpacked.files.into_iter().map(inner).collect();
                }
                Ok(unpacked)
            }
            Self::Paths(paths) => {
                let (mut files, mut skipped) = (Files::new(), Vec::new());
                for (at, path) in paths.iter().enumerate() {
                    let one = archive::read(path)?;
                    let clashes = one.files.keys().any(|name| files.contains_key(name));
                    let folder = format!("{}-{}/", disk::file_name(path), at + 1);
                    let folder = if clashes { folder.as_str() } else { "" };
                    files.extend(
                        one.files
                            .into_iter()
                            .map(|(name, bytes)| (format!("{folder}{name}"), bytes)),
                    );
                    skipped.extend(one.skipped);
                }
                let mut whole = archive::unpack(files)?;
                whole.skipped.extend(skipped);
                Ok(whole)
            }
        }
    }
}
