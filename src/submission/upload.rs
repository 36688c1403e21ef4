//! The files that a student hands in.

use crate::model::{Files, Message};
use crate::{archive, disk};
use std::path::PathBuf;

/// Files as they were handed in.
#[derive(Debug, Clone, Default)]
pub struct Submission {
    pub name: String,
    pub files: Files,
    /// What could not be opened, or was left out on the way here.
    pub notes: Vec<Message>,
}

impl Submission {
    /// Files, folders and archives, as one submission.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Message> {
        let names: Vec<String> = paths
            .iter()
            .map(|path| path.display().to_string())
            .collect();
        let mut submission = Self {
            name: names.join(" "),
            ..Self::default()
        };
        for (at, path) in paths.iter().enumerate() {
            let unpacked = archive::read(path)?;
            let clashes = unpacked.files.iter().any(|(name, bytes)| {
                submission
                    .files
                    .get(name)
                    .is_some_and(|other| other != bytes)
            });
            let folder = match (path.is_dir() && paths.len() > 1, clashes) {
                (_, true) => format!("{}/", at + 1),
                (true, _) if path.file_name().is_some() => format!("{}/", disk::file_name(path)),
                _ => String::new(),
            };
            submission.files.extend(
                unpacked
                    .files
                    .into_iter()
                    .map(|(name, bytes)| (format!("{folder}{name}"), bytes)),
            );
            submission.notes.extend(unpacked.skipped);
        }
        Ok(submission)
    }
}
