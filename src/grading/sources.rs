//! An upload's text files: stored whole, and shown by the part that each had in the mark.

use super::class::Class;
use super::error::Result;
use super::intake::SubmissionReader;
use super::marks::Mark;
use super::scheme::{Scheme, SubmissionId, code_endings, is_code};
use super::store::{Store, Table};
use crate::course::Exercise;
use crate::submission::Submission;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A larger file that is not code is data, which nobody reads.
const LARGEST_OTHER_FILE: usize = 256 << 10;
/// Keeps a late upload apart from the one that counts.
const LATE_FOLDER: &str = "late-upload/";

/// Text files by path.
pub type SourceTexts = BTreeMap<String, String>;

pub struct ShownFile {
    pub path: String,
    pub text: String,
    pub role: FileRole,
    /// Whether it is code of the student's program, to be compared with the others'.
    pub is_program: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    Judged,
    NotJudged,
    Late,
}

pub fn source_texts(submission: &Submission, exercise: &Exercise) -> SourceTexts {
    let texts = submission.texts(&exercise.settings.build);
    let endings = code_endings(exercise);
    let is_kept = |(path, text): &(String, String)| {
        is_code(path, &endings) || (1..=LARGEST_OTHER_FILE).contains(&text.len())
    };
    texts.filter(is_kept).collect()
}

/// What came too late is not judged, yet a person may want to read it.
pub fn keep_late(
    store: &Store,
    class: &Class,
    exercises: &[Arc<Exercise>],
    reader: &SubmissionReader,
) -> Result<()> {
    let keep = |id: &SubmissionId| {
        let texts = source_texts(
            &reader.read(id).unwrap_or_default(),
            &exercises[id.exercise],
        );
        store.put(Table::Sources, &class.scheme.key(id), &texts)
    };
    store.atomically(|| class.too_late().into_iter().try_for_each(keep))
}

/// None, where those of a vanished upload cannot be read.
pub fn stored(store: &Store, key: &str) -> Result<SourceTexts> {
    let texts = store.get_if_readable(Table::Sources, key)?;
    Ok(texts.unwrap_or_default())
}

/// The upload that counts, its judged files first, and the last late one that does not.
pub fn shown_files(
    store: &Store,
    scheme: &Scheme,
    mark: &Mark,
    exercise: usize,
) -> Result<Vec<ShownFile>> {
    let endings = &scheme.exercises[exercise].code_endings;
    let counted = mark.counted_attempt(exercise).map(|one| &one.submission);
    let build = &mark.exercises[exercise].result.build;
    let judged = &build.selection.judged;
    let texts = |id: Option<_>| id.map(|id| stored(store, &scheme.key(id))).transpose();
    let mut files = Vec::new();
    for (path, text) in texts(counted)?.into_iter().flatten() {
        // Release 0.1 named no files, and stored only those that it judged.
        let is_judged = judged.contains(&path) || (judged.is_empty() && build.language.is_some());
        files.push(ShownFile {
            role: match is_judged {
                true => FileRole::Judged,
                false => FileRole::NotJudged,
            },
            is_program: (is_judged || judged.is_empty()) && is_code(&path, endings),
            path,
            text,
        });
    }
    let attempts = mark.student.attempts_at(exercise);
    let late = attempts.filter(|one| one.is_too_late() || one.status.penalty() > Some(0.0));
    let late = late
        .map(|one| &one.submission)
        .rfind(|id| Some(*id) != counted);
    let folder = counted.map_or("", |_| LATE_FOLDER);
    for (path, text) in texts(late)?.into_iter().flatten() {
        files.push(ShownFile {
            role: FileRole::Late,
            is_program: counted.is_none() && is_code(&path, endings),
            path: format!("{folder}{path}"),
            text,
        });
    }
    files.sort_by_key(|file| (file.role, !is_code(&file.path, endings)));
    Ok(files)
}
