//! Programs that are judged only because of a decision: a mended copy, an upload with other files
//! than the judge chose, or one that was too late.

use super::error::{GradingError, Result};
use super::journal::Edit;
use super::judging::Judging;
use super::scheme::{ExerciseWithKeys, Scheme, SchemeExercise, SubmissionId};
use super::store::{Store, Table};
use super::uploads::{Listing, UploadFile};
use crate::course::{Course, Exercise};
use crate::digest::Digest;
use crate::engine::Engine;
use crate::model::SubmissionResult;
use crate::submission::Submission;
use crate::text;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// So many programs' files are in memory at once.
const BATCH: usize = 200;

pub type Reruns = BTreeMap<SubmissionId, Rerun>;

/// How to make a submission from the stored uploads.
#[derive(Clone)]
pub struct Rerun {
    pub files: Listing,
    /// Here and in the edits, paths are those that `Submission::texts` gives.
    pub left_out: Vec<String>,
    pub edits: Vec<Edit>,
}

impl Rerun {
    /// The upload's files for one exercise.
    pub fn of(mut files: Listing, exercise: &str) -> Self {
        let is_meant = |file: &UploadFile| file.exercises.iter().any(|own| own == exercise);
        files.files.retain(is_meant);
        Self {
            files,
            left_out: Vec::new(),
            edits: Vec::new(),
        }
    }

    pub fn digest(&self) -> String {
        let changes = (&self.files.notes, &self.left_out, &self.edits);
        self.files.digest(|_| true).add_value(&changes).finish()
    }

    /// `None` if the edits do not fit the files.
    pub fn submission(&self, store: &Store, exercise: &Exercise) -> Result<Option<Submission>> {
        let mut submission = Submission {
            notes: self.files.notes.clone(),
            ..Submission::default()
        };
        for file in &self.files.files {
            let bytes = store.require_bytes(Table::Files, &file.digest)?;
            submission.files.insert(file.path.clone(), bytes);
        }
        let texts = BTreeMap::from_iter(submission.texts(&exercise.settings.build));
        let files = submission.files.clone();
        // A repair may have renamed it, as `MAIN.C` to `main.c`.
        let handed_in_as = |path: &String| {
            let is_renamed = |own: &&String| {
                !texts.contains_key(*own) && text::decode(&files[*own]).0 == texts[path]
            };
            let same = files.get_key_value(path).map(|(same, _)| same);
            texts
                .get(path)
                .and_then(|_| same.or_else(|| files.keys().find(is_renamed)))
        };
        for file in BTreeSet::from_iter(self.edits.iter().map(|edit| &edit.file)) {
            let edited = |path| Some((path, Edit::apply(&self.edits, file, &texts[file])?));
            let Some((path, edited)) = handed_in_as(file).and_then(edited) else {
                return Ok(None);
            };
            submission.files.insert(path.clone(), edited.into_bytes());
        }
        for path in self.left_out.iter().filter_map(handed_in_as) {
            submission.files.remove(path);
        }
        Ok(Some(submission))
    }
}

/// Changes with the cases and their points. `grade` renews every other result by itself.
fn basis(exercise: &SchemeExercise) -> String {
    let rules = (&exercise.cases_digest, &exercise.empty_result);
    Digest::default().add_value(&rules).finish()
}

/// `None` until it has run on today's cases.
pub fn result(
    store: &Store,
    scheme: &Scheme,
    id: &SubmissionId,
) -> Result<Option<SubmissionResult>> {
    let key = scheme.key(id);
    match store.get_if_readable(Table::Reruns, &key)? == Some(basis(&scheme.exercises[id.exercise]))
    {
        true => store.get_if_readable(Table::Results, &key),
        false => Ok(None),
    }
}

/// Whether it has no result yet, or only a fault of the judge.
pub fn is_due(store: &Store, scheme: &Scheme, id: &SubmissionId) -> Result<bool> {
    Ok(result(store, scheme, id)?.is_none_or(|result| result.score.is_none()))
}

/// Where students' programs run.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub course: &'a Course,
    pub engine: &'a Engine,
    /// Whether what an earlier run found is trusted.
    pub reuse: bool,
}

impl Runner<'_> {
    /// The scheme's exercises, provided that they are still what the class was judged on.
    pub fn exercises(self, scheme: &Scheme) -> Result<Vec<ExerciseWithKeys>> {
        let load = |graded: &SchemeExercise| {
            let exercise = ExerciseWithKeys::new(&self.course.exercise(&graded.name)?, self.engine);
            let today = SchemeExercise::new(&exercise, None, self.engine)?;
            let is_same = today.cases_digest == graded.cases_digest
                && today.empty_result.cases == graded.empty_result.cases;
            match is_same {
                true => Ok(exercise),
                false => Err(GradingError::CourseChanged(graded.name.clone())),
            }
        };
        scheme.exercises.iter().map(load).collect()
    }

    pub fn run(self, store: &Store, scheme: &Scheme, reruns: &Reruns) -> Result<()> {
        if reruns.is_empty() {
            return Ok(());
        }
        let exercises = self.exercises(scheme)?;
        for batch in Vec::from_iter(reruns).chunks(BATCH) {
            let mut submissions = HashMap::new();
            for (id, rerun) in batch {
                let submission = rerun.submission(store, &exercises[id.exercise].exercise)?;
                submissions.extend(submission.map(|submission| (*id, submission)));
            }
            let read = |id: &SubmissionId| submissions.get(id).cloned();
            let mut judging = Judging::new(store, self.engine, &exercises, &read, self.reuse);
            let jobs = judging.jobs(submissions.keys().copied().collect())?;
            judging.run(&jobs, &|| ())?;
            let note = |id: &&SubmissionId| {
                store.put(
                    Table::Reruns,
                    &scheme.key(id),
                    &basis(&scheme.exercises[id.exercise]),
                )
            };
            store.atomically(|| submissions.keys().try_for_each(note))?;
        }
        Ok(())
    }
}
