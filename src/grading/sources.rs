//! An upload's text files: stored whole, and shown by the part that each had in the mark.

use super::error::Result;
use super::intake::Locator;
use super::marks::Mark;
use super::plan::{Class, Handin, Part, Scheme, Standing, Work};
use super::scheme::Keyed;
use super::store::{Store, Table};
use crate::course::Exercise;
use crate::submission::{Submission, is_header};
use std::collections::{BTreeMap, BTreeSet};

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

/// The endings of the files that the exercise's languages compile or run.
pub fn code_endings(exercise: &Exercise) -> BTreeSet<String> {
    let recipes = exercise.settings.build.recipes.values();
    recipes
        .flat_map(|recipe| recipe.extensions.clone())
        .collect()
}

fn is_code(path: &str, endings: &BTreeSet<String>) -> bool {
    let ending = path.rsplit_once('.').map(|(_, ending)| ending);
    is_header(path) || ending.is_some_and(|ending| endings.contains(ending))
}

pub fn source_texts(submission: &Submission, exercise: &Exercise) -> SourceTexts {
    let (texts, endings) = (
        submission.texts(&exercise.settings.build),
        code_endings(exercise),
    );
    let is_kept = |(path, text): &(String, String)| {
        is_code(path, &endings) || (1..=LARGEST_OTHER_FILE).contains(&text.len())
    };
    texts.filter(is_kept).collect()
}

impl Class {
    /// What is not judged only because of when it came.
    pub(super) fn too_late(&self) -> BTreeSet<&Work> {
        let handins = self.students.iter().flat_map(|student| &student.handins);
        let late = handins.filter(|handin| handin.standing == Standing::TooLate);
        &late.map(|handin| &handin.work).collect::<BTreeSet<_>>() - &self.works()
    }
}

impl Store {
    /// What came too late is not judged, yet a person may want to read it.
    pub fn keep_late_sources(
        &self,
        class: &Class,
        exercises: &[Keyed],
        locator: &Locator,
    ) -> Result<()> {
        self.atomically(|| {
            for work in class.too_late() {
                let upload = locator.submission(work).unwrap_or_default();
                let texts = source_texts(&upload, &exercises[work.part].exercise);
                self.put(Table::Sources, &class.scheme.key(work), &texts)?;
            }
            Ok(())
        })
    }

    /// None, where those of a vanished upload cannot be read.
    pub fn sources(&self, exercise: &str, work: &Work) -> Result<SourceTexts> {
        let texts = self.recall(Table::Sources, &work.key(exercise))?;
        Ok(texts.unwrap_or_default())
    }

    /// The upload that counts, its judged files first, and the last late one that does not.
    pub fn shown_files(&self, scheme: &Scheme, mark: &Mark, part: usize) -> Result<Vec<ShownFile>> {
        let Part {
            exercise,
            code_endings,
            ..
        } = &scheme.parts[part];
        let (counted, build) = (mark.work(part), &mark.parts[part].result.build);
        let judged = &build.selection.judged;
        let texts = |work: Option<&Work>| work.map(|work| self.sources(exercise, work)).transpose();
        let mut files = Vec::new();
        for (path, text) in texts(counted)?.into_iter().flatten() {
            // Release 0.1 named no files, and stored only those that it judged.
            let is_judged =
                judged.contains(&path) || (judged.is_empty() && build.language.is_some());
            files.push(ShownFile {
                role: if is_judged {
                    FileRole::Judged
                } else {
                    FileRole::NotJudged
                },
                is_program: (is_judged || judged.is_empty()) && is_code(&path, code_endings),
                path,
                text,
            });
        }
        let is_late = |handin: &&Handin| {
            handin.work.part == part
                && Some(&handin.work) != counted
                && (handin.standing == Standing::TooLate || handin.standing.penalty() > Some(0.0))
        };
        let late = mark.student.handins.iter().rfind(is_late);
        let folder = counted.map_or("", |_| LATE_FOLDER);
        for (path, text) in texts(late.map(|late| &late.work))?.into_iter().flatten() {
            files.push(ShownFile {
                role: FileRole::Late,
                is_program: counted.is_none() && is_code(&path, code_endings),
                path: format!("{folder}{path}"),
                text,
            });
        }
        files.sort_by_key(|file| (file.role, !is_code(&file.path, code_endings)));
        Ok(files)
    }
}
