//! Where a marker left off, for the next run of the desk. Losing it loses no decision.

use crate::disk;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::io;
use std::path::{Path, PathBuf};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LastPlace {
    #[serde(skip)]
    path: PathBuf,
    pub port: u16,
    is_anonymous: bool,
    /// The student, the search, the order and so on, as the page names them.
    pub page: Map<String, Value>,
}

impl LastPlace {
    pub fn read(folder: &Path, marker: &str, is_anonymous: bool) -> Self {
        let path = folder.join(format!(".desk-{marker}.json"));
        let bytes = disk::read(&path).unwrap_or_default();
        let mut last: Self = serde_json::from_slice(&bytes).unwrap_or_default();
        if is_anonymous && !last.is_anonymous {
            // A search may be for a name, and the place would tell whose number that is.
            last.page.clear();
        }
        Self {
            path,
            is_anonymous,
            ..last
        }
    }

    pub fn write(&self) -> io::Result<()> {
        disk::write(&self.path, &serde_json::to_vec(self)?)
    }
}
