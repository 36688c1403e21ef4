//! Every file of every upload, kept in the store by its content, so that marking needs no download.

use super::class::{Class, UploadRecord};
use super::error::Result;
use super::store::{Store, Table};
use crate::digest::Digest;
use crate::model::{Files, Message};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Listing {
    pub files: Vec<UploadFile>,
    /// Why something is not among the files.
    pub notes: Vec<Message>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct UploadFile {
    pub path: String,
    pub digest: String,
    pub size: u64,
    /// The names of those that it is judged for.
    pub exercises: Vec<String>,
}

pub struct UploadView {
    pub digest: String,
    pub label: String,
    pub time: Option<Timestamp>,
    pub files: Vec<UploadFile>,
    pub notes: Vec<Message>,
}

impl Listing {
    /// Stores the files, if there is a store. None is for an exercise yet.
    pub fn of(files: &Files, notes: &[Message], store: Option<&Store>) -> Result<Self> {
        let mut listed = Vec::new();
        for (path, bytes) in files {
            let digest = Digest::default().add(bytes).finish();
            if let Some(store) = store {
                store.add_bytes(Table::Files, &digest, bytes)?;
            }
            listed.push(UploadFile {
                path: path.clone(),
                digest,
                size: bytes.len() as u64,
                exercises: Vec::new(),
            });
        }
        let notes = notes.to_vec();
        Ok(Self {
            files: listed,
            notes,
        })
    }

    pub fn stored(store: &Store, upload: &str) -> Result<Self> {
        store.require(Table::Uploads, upload)
    }

    /// Of the paths and contents of some files.
    pub fn digest(&self, is_meant: impl Fn(&UploadFile) -> bool) -> Digest {
        let mut digest = Digest::default();
        for file in self.files.iter().filter(|file| is_meant(file)) {
            digest.add(&file.path).add(&file.digest);
        }
        digest
    }

    pub fn view(self, upload: &UploadRecord) -> UploadView {
        UploadView {
            digest: upload.digest.clone(),
            label: upload.label.clone(),
            time: upload.time,
            files: self.files,
            notes: self.notes,
        }
    }
}

pub fn copy_all(class: &Class, from: &Store, to: &Store) -> Result<()> {
    let owners = class.students.iter().chain(&class.strays);
    for upload in owners.flat_map(|owner| &owner.uploads) {
        to.copy_from(from, Table::Uploads, &upload.digest)?;
        for file in Listing::stored(from, &upload.digest)?.files {
            to.copy_from(from, Table::Files, &file.digest)?;
        }
    }
    Ok(())
}
