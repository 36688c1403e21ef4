//! The submission that is searched, and what stays the same throughout its search.

use crate::course::{Case, Exercise};
use crate::engine::{Alteration, AlteredBuild, Engine, Failure, Fault};
use crate::language::fixes::Syntax;
use crate::language::is_header;
use crate::language::paths::{base_name, is_source};
use crate::model::{BuildNotes, BuildSettings, Findings, Judgement, Verdict};
use crate::submission::Submission;
use crate::text;
use std::sync::Arc;
use std::time::Instant;

/// Of a larger program, the first files are searched.
const MOST_FILES: usize = 30;

/// Why a search ends early.
#[derive(Debug, Clone)]
pub enum Stop {
    OutOfTime,
    Fault(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub struct EditableFile {
    /// As `Submission::texts` names it.
    pub path: String,
    /// Its name in the submission, which a repair may have changed.
    handed_in_as: String,
    pub text: String,
}

pub struct Subject<'a> {
    pub engine: &'a Engine,
    pub exercise: &'a Arc<Exercise>,
    pub submission: &'a Submission,
    pub findings: &'a Findings,
    pub syntax: Syntax,
    pub files: Vec<EditableFile>,
    /// Positions in the exercise's cases, in order.
    pub failing: Vec<usize>,
    pub deadline: Instant,
    pub on_edit: &'a (dyn Fn() + Sync),
}

pub fn passes_under(judgements: &[Judgement], reading: usize) -> bool {
    let judgement = judgements.get(reading).or(judgements.first());
    judgement.is_some_and(|it| it.passed() && it.credit >= 1.0)
}

/// Under the reading that suits the submission best.
pub fn failing_cases(exercise: &Exercise, findings: &Findings) -> Vec<usize> {
    let under = |reading| {
        let passes = |case: &Case| {
            findings
                .cases
                .get(&case.name)
                .is_some_and(|it| passes_under(it, reading))
        };
        Vec::from_iter((0..exercise.cases.len()).filter(|&at| !passes(&exercise.cases[at])))
    };
    (0..exercise.reading_count())
        .map(under)
        .min_by_key(Vec::len)
        .unwrap_or_default()
}

/// The student's own sources among those that were judged.
pub fn editable_files(
    exercise: &Exercise,
    submission: &Submission,
    notes: &BuildNotes,
) -> Vec<EditableFile> {
    let build = &exercise.settings.build;
    let is_code =
        |path: &str| is_header(path) || build.recipes.values().any(|it| is_source(path, it));
    let is_provided = |path: &str| {
        build
            .provide
            .iter()
            .any(|it| base_name(it) == base_name(path))
    };
    let editable = |(path, text): (String, String)| {
        let files = &submission.files;
        let renamed = || files.iter().find(|it| text::decode(it.1).0 == text);
        let (name, bytes) = files.get_key_value(&path).or_else(renamed)?;
        // An edited file is saved as UTF-8, which must not be what mends it.
        let is_same = build.repairs || bytes == text.as_bytes();
        is_same.then(|| EditableFile {
            path,
            handed_in_as: name.clone(),
            text,
        })
    };
    let judged = submission
        .texts(build)
        .filter(|(path, _)| notes.selection.judged.contains(path));
    let own = judged.filter(|(path, _)| is_code(path) && !is_provided(path));
    own.filter_map(editable).take(MOST_FILES).collect()
}

impl Subject<'_> {
    pub fn check_time(&self) -> Result<(), Stop> {
        match Instant::now() < self.deadline {
            true => Ok(()),
            false => Err(Stop::OutOfTime),
        }
    }

    pub fn case(&self, at: usize) -> &Case {
        &self.exercise.cases[at]
    }

    /// That of the submission as it was handed in.
    pub fn verdict(&self, at: usize) -> Option<Verdict> {
        Some(
            self.findings
                .cases
                .get(&self.case(at).name)?
                .first()?
                .verdict,
        )
    }

    pub fn has_failed(&self, at: usize) -> bool {
        self.failing.binary_search(&at).is_ok()
    }

    /// The first case that the submission could not be built for.
    pub fn unbuilt_case(&self) -> Option<&Case> {
        let is_unbuilt = |at: &&usize| self.verdict(**at) == Some(Verdict::CompileError);
        self.failing
            .iter()
            .find(is_unbuilt)
            .map(|&at| self.case(at))
    }

    /// The submission, with these texts in its editable files.
    pub fn with_texts(&self, texts: &[String]) -> Submission {
        let mut submission = self.submission.clone();
        for (file, text) in self
            .files
            .iter()
            .zip(texts)
            .filter(|(file, text)| file.text != **text)
        {
            submission
                .files
                .insert(file.handed_in_as.clone(), text.clone().into_bytes());
        }
        submission
    }

    /// Nothing if the files are refused before any build.
    pub fn build(
        &self,
        texts: &[String],
        settings: &BuildSettings,
        alteration: Alteration<'_>,
    ) -> Result<Option<AlteredBuild>, Stop> {
        self.check_time()?;
        match alteration.build(self.engine, self.exercise, self.with_texts(texts), settings) {
            Ok(build) => Ok(Some(build)),
            Err(Failure::Student(_)) => Ok(None),
            Err(Failure::Judge(fault)) => Err(fault.into()),
        }
    }
}
