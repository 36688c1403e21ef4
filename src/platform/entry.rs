//! The entries of a download, and what their names say.

use super::matching::ExerciseMatcher;
use crate::archive::{DownloadArchive, is_litter};
use crate::model::Flag;
use jiff::civil::DateTime;
use regex::Regex;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};

/// Outside an upload, such a file is the instructor's and not a student's.
const PAPERWORK: [&str; 10] = [
    "csv", "tsv", "xlsx", "ods", "md", "txt", "json", "toml", "yml", "html",
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    Moodle {
        joint: MoodleJoint,
    },
    Repositories,
    Plain,
    Manifest,
    /// Any platform of which only the name is kept.
    #[serde(untagged)]
    Platform(String),
}

/// What Moodle put between a participant's prefix and a file's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoodleJoint {
    Folder,
    OldFolder,
    Flat,
}

impl Layout {
    pub fn platform_name(&self) -> Option<&str> {
        match self {
            Self::Moodle { .. } => Some("Moodle"),
            Self::Platform(name) => Some(name),
            Self::Repositories | Self::Plain | Self::Manifest => None,
        }
    }
}

/// Whose an entry is, and what they called it.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Entry {
    /// Its place in the download.
    pub index: usize,
    pub id: String,
    pub other_id: Option<String>,
    pub name: Option<String>,
    /// The number under which the platform takes their feedback.
    pub participant: Option<String>,
    /// The piece of the entry's path that names the upload.
    pub label: String,
    /// Empty for the student's folder itself, and for a receipt.
    pub path: String,
    pub time: Option<DateTime>,
    pub marked_late: bool,
    /// Grows with each file that the platform receives.
    pub serial: u64,
}

pub struct Recognised {
    pub layout: Layout,
    pub entries: Vec<Entry>,
    /// The places of the entries that are nobody's.
    pub strays: Vec<usize>,
    pub flags: Vec<Flag>,
}

/// The names in a download whose layout is not known yet.
pub struct Listing<'a> {
    pub archive: &'a DownloadArchive,
    pub matcher: &'a ExerciseMatcher,
    /// The gradebook's, if there is one.
    pub known_ids: &'a HashSet<&'a str>,
}

fn is_kept(path: &str) -> bool {
    !path.split('/').next().is_some_and(is_litter)
}

impl<'a> Listing<'a> {
    /// Files and folders, each with its place.
    pub fn paths(&self) -> impl Iterator<Item = (usize, &'a str)> + Clone + use<'a> {
        let paths = Vec::from_iter(self.archive.paths().enumerate());
        paths.into_iter().filter(|(_, path)| is_kept(path))
    }

    /// Those that can be read.
    pub fn files(&self) -> Vec<&'a str> {
        let is_file = |(index, path): &(usize, &str)| {
            let name = path.rsplit('/').next().unwrap_or("");
            self.archive.refusal(*index).is_none() && !name.is_empty() && !is_litter(name)
        };
        self.paths().filter(is_file).map(|(_, path)| path).collect()
    }

    /// The folders that all the files lie in, and the files' paths inside those.
    pub fn unwrapped(&self) -> (&'a str, Vec<&'a str>) {
        let files = self.files();
        let wrapper = common_prefix(files.iter().copied(), '/');
        let inner = files.iter().map(|path| &path[wrapper.len()..]);
        (wrapper, inner.collect())
    }

    /// Whether most uploads are named as `parse` expects. One student's copy of a platform's folder
    /// does not make the whole download that platform's.
    pub fn are_most(&self, parse: impl Fn(&str) -> Option<Entry>) -> bool {
        let (mut uploads, mut others) = (BTreeSet::new(), BTreeSet::new());
        for (path, inner) in self.files().into_iter().zip(self.unwrapped().1) {
            if let Some(entry) = parse(path) {
                uploads.insert(entry.id);
            } else if !is_paperwork(path, self.matcher) {
                others.insert(inner.split('/').next());
            }
        }
        uploads.len() >= others.len().max(1)
    }

    /// Parses what follows `wrapper` in each path.
    pub fn read(
        &self,
        layout: Layout,
        wrapper: &str,
        parse: impl Fn(&str) -> Option<Entry>,
    ) -> Recognised {
        let (mut entries, mut strays) = (Vec::new(), Vec::new());
        for (index, path) in self.paths() {
            let entry = match path.strip_prefix(wrapper) {
                Some(inner) if !is_kept(inner) => continue,
                Some("" | "/") | None => None,
                Some(inner) => parse(inner),
            };
            match entry {
                Some(entry) => entries.push(Entry { index, ..entry }),
                None => strays.push(index),
            }
        }
        Recognised {
            layout,
            entries,
            strays,
            flags: Vec::new(),
        }
    }
}

pub fn is_paperwork(path: &str, matcher: &ExerciseMatcher) -> bool {
    let is_listed = |(_, ending): (_, &str)| PAPERWORK.contains(&&*ending.to_lowercase());
    path.rsplit_once('.').is_some_and(is_listed) && !matcher.is_source(path)
}

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// The longest start, ending in `separator`, that all the names share and none is spent on.
pub fn common_prefix<'a>(names: impl Iterator<Item = &'a str> + Clone, separator: char) -> &'a str {
    let first = names.clone().next().unwrap_or("");
    let mut prefixes = first.rmatch_indices(separator).map(|(at, _)| &first[..=at]);
    let is_shared = |prefix: &&str| {
        let mut names = names.clone();
        names.all(|name| name.starts_with(prefix) && name.len() > prefix.len())
    };
    prefixes.find(is_shared).unwrap_or("")
}
