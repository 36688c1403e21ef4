//! The class as it was last graded, before any decision, for the desk to start from.

use super::class::{Class, HoldCause, Student};
use super::error::{GradingError, Result};
use super::marks::Mark;
use super::output::GRADEBOOK;
use super::scheme::Scheme;
use super::store::{Store, Table};
use super::stored_marks;
use crate::disk::RealPath;
use crate::model::Topic;
use crate::platform::{self, Gradebook, GradebookRequest};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const CLASS: &str = "graded class";
const UNFINISHED: &str = "unfinished";

/// Where the inputs were. Either may be gone.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Origin {
    pub course: Option<PathBuf>,
    /// What students' programs must not read.
    pub inputs: Vec<PathBuf>,
    /// The class was put together from the marks of release 0.1, which kept no uploads.
    #[serde(default)]
    pub is_from_marks: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SavedClass<C = Class> {
    /// Differs for each grading, and is the same as that of its marks.
    pub stamp: String,
    pub origin: Origin,
    pub class: C,
}

impl Origin {
    /// JSON cannot hold a path that is not Unicode.
    pub fn new(course: Option<&Path>, inputs: &[&Path]) -> Self {
        let real = |path: &Path| path.real_path().ok().filter(|real| real.to_str().is_some());
        Self {
            course: course.and_then(real),
            inputs: inputs.iter().copied().filter_map(real).collect(),
            is_from_marks: false,
        }
    }
}

/// From here until `save`, the store may hold results of two versions of the course.
pub fn begin(store: &Store, scheme: &Scheme) -> Result<()> {
    match stored_marks::index(store)?.is_some_and(|index| index.scheme != *scheme) {
        true => store.put(Table::Meta, UNFINISHED, &true),
        false => Ok(()),
    }
}

/// Gives its stamp.
pub fn save(store: &Store, class: &Class, origin: &Origin) -> Result<String> {
    let saved = SavedClass {
        stamp: jiff::Timestamp::now().to_string(),
        origin: origin.clone(),
        class,
    };
    store.put(Table::Meta, CLASS, &saved)?;
    store.remove(Table::Meta, UNFINISHED)?;
    Ok(saved.stamp)
}

pub fn check_finished(store: &Store, folder: &Path) -> Result<()> {
    match store.get_if_readable(Table::Meta, UNFINISHED)? {
        Some(true) => Err(GradingError::Unfinished(folder.into())),
        _ => Ok(()),
    }
}

pub fn load(folder: &Path) -> Result<SavedClass> {
    let no_marks = || GradingError::NoMarks(folder.into());
    let store = Store::open_to_read(folder)?.ok_or_else(no_marks)?;
    let index = stored_marks::index(&store)?.ok_or_else(no_marks)?;
    check_finished(&store, folder)?;
    if index.published.is_some() {
        return store.require(Table::Meta, CLASS);
    }
    drop(store);
    let store = Store::open_to_write(folder)?;
    let mut students = Vec::new();
    for student in &index.students {
        students.push(as_handed_in(store.require(Table::Marks, &student.id)?));
    }
    let attempts = students.iter().flat_map(|student| &student.attempts);
    let class = Class {
        layout: platform::layout_of_labels(attempts.map(|attempt| &*attempt.label)),
        gradebook: filled_gradebook(folder, &index.scheme, &students),
        scheme: index.scheme,
        students,
        flags: Vec::new(),
        strays: Vec::new(),
        has_roster: false,
    };
    let origin = Origin {
        is_from_marks: true,
        ..Origin::default()
    };
    let stamp = store.atomically(|| {
        let stamp = save(&store, &class, &origin)?;
        stored_marks::set_stamp(&store, &stamp)?;
        Ok(stamp)
    })?;
    Ok(SavedClass {
        stamp,
        origin,
        class,
    })
}

/// Without the holds and flags that marking adds.
fn as_handed_in(mark: Mark) -> Student {
    use Topic::*;
    let mut student = mark.student;
    student.holds.retain(|hold| match hold.cause {
        HoldCause::Owner | HoldCause::Deadline => true,
        HoldCause::MissingUpload => hold.message.id != "hold-vanished",
        HoldCause::MissingLibrary => hold.message.id != "hold-ignored-library",
        _ => false,
    });
    student.flags.retain(|flag| {
        matches!(
            flag.topic,
            Unread | Unmatched | Roster | Gradebook | Attempts | Absent
        ) || flag.message.id == "class-no-time"
    });
    student
}

/// The copy that was filled in serves as the gradebook, if its rows are still these students'.
fn filled_gradebook(folder: &Path, scheme: &Scheme, students: &[Student]) -> Option<Gradebook> {
    let only_exercise = (scheme.exercises.len() == 1).then(|| scheme.exercises[0].name.as_str());
    let request = GradebookRequest {
        column: None,
        assignment: scheme.assignment.as_deref().or(only_exercise),
        zone: scheme.zone(),
        has_deadline: false,
    };
    let (gradebook, rows) = platform::read_gradebook(&folder.join(GRADEBOOK), &request).ok()?;
    let is_in_place = |student: &Student| {
        let row = rows.get(student.gradebook_row?);
        Some(row.is_some_and(|row| student.person().ids.iter().any(|id| id == row.person.id())))
    };
    let found = Vec::from_iter(students.iter().filter_map(is_in_place));
    (!found.is_empty() && !found.contains(&false)).then_some(gradebook)
}
