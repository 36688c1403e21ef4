//! Decisions that change which files are judged for an exercise.

use super::student::{DecidedStudent, saw};
use crate::grading::class::{AttemptStatus, HoldCause, StudentAttempt, UploadRecord};
use crate::grading::error::Result;
use crate::grading::journal::{Action, Subject};
use crate::grading::reruns::{self, Rerun};
use crate::grading::scheme::SubmissionId;
use crate::grading::store::Store;
use crate::grading::uploads::Listing;
use crate::model::msg;
use crate::text;
use std::collections::{BTreeSet, HashSet};

pub fn assign_files(own: &mut DecidedStudent, store: &Store) -> Result<()> {
    let mut changed = BTreeSet::new();
    for entries in own.on(|subject| matches!(subject, Subject::File { .. })) {
        let agreed = own.agreed(&entries).map(|entry| entry.action());
        let Some(Action::AssignFile {
            upload,
            file,
            exercise,
        }) = agreed
        else {
            continue;
        };
        if exercise
            .as_ref()
            .is_some_and(|name| own.scheme.place_of(name).is_none())
        {
            continue;
        }
        if own.student.uploads.is_empty() && exercise.is_some() {
            let message = msg!("hold-assigned-gone", name = text::snippet(file));
            own.hold(None, HoldCause::MissingUpload, message);
        }
        let student = &mut own.student;
        for record in student
            .uploads
            .iter_mut()
            .filter(|one| one.digest == *upload)
        {
            if let Some(why) = record.unmatched.remove(file) {
                student.flags.retain(|flag| flag.message != why);
            }
            changed.insert(upload);
        }
    }
    for upload in own.student.uploads.clone() {
        if changed.contains(&upload.digest) {
            split_again(own, &upload, store)?;
        }
    }
    Ok(())
}

fn split_again(own: &mut DecidedStudent, upload: &UploadRecord, store: &Store) -> Result<()> {
    let before = Listing::stored(store, &upload.digest)?;
    let after = own.listing(&upload.digest, store)?;
    if upload.unmatched.is_empty() && after.notes.is_empty() {
        let skipped = &mut own.student.skipped_uploads;
        skipped.retain(|one| (&one.label, one.time) != (&upload.label, upload.time));
    }
    for (exercise, rules) in own.scheme.exercises.iter().enumerate() {
        let files = Rerun::of(after.clone(), &rules.name);
        let digest = files.digest();
        if digest == Rerun::of(before.clone(), &rules.name).digest() {
            continue;
        }
        let is_old = |one: &mut StudentAttempt| {
            one.exercise() == exercise
                && one.upload.as_ref() == Some(&upload.digest)
                && one.time == upload.time
        };
        let old = own.student.attempts.extract_if(.., is_old).last();
        if files.files.files.is_empty() {
            continue;
        }
        let mut attempt = old.unwrap_or_else(|| StudentAttempt {
            is_assigned: true,
            loose_files: Some(String::new()),
            ..upload.attempt(SubmissionId {
                exercise,
                digest: upload.digest.clone(),
            })
        });
        let has_code = files
            .files
            .files
            .iter()
            .any(|file| rules.is_code(&file.path));
        attempt.source_digest = attempt.source_digest.or(has_code.then(|| digest.clone()));
        attempt.judge_as(digest);
        own.reruns.insert(attempt.submission.clone(), files);
        own.student.attempts.push(attempt);
    }
    Ok(())
}

pub fn choose_programs(own: &mut DecidedStudent, store: &Store) -> Result<()> {
    for entries in own.on(|subject| matches!(subject, Subject::Program(_))) {
        let Some(entry) = own.agreed(&entries) else {
            continue;
        };
        let Action::ChooseProgram { rivals, .. } = entry.action() else {
            continue;
        };
        for at in 0..own.student.attempts.len() {
            let attempt = &own.student.attempts[at];
            if Some(attempt.exercise()) == own.exercise_of(entry)
                && saw(entry, attempt, own.scheme)
                && let Some(mut files) = own.files_of(attempt, store)?
            {
                files.left_out.clone_from(rivals);
                let attempt = &mut own.student.attempts[at];
                attempt.judge_as(files.digest());
                own.reruns.insert(attempt.submission.clone(), files);
            }
        }
    }
    Ok(())
}

/// Lists what has to be run for the attempts that can count. Until it has been, the upload counts
/// as it did before, and the mark is held.
pub fn hold_unjudged(
    own: &mut DecidedStudent,
    judged: &HashSet<SubmissionId>,
    store: &Store,
) -> Result<()> {
    let mut needed = reruns::Reruns::new();
    for at in 0..own.student.attempts.len() {
        let attempt = &own.student.attempts[at];
        if attempt.status.penalty().is_none() || judged.contains(&attempt.submission) {
            continue;
        }
        let id = attempt.submission.clone();
        needed.extend(
            own.files_of(attempt, store)?
                .map(|files| (id.clone(), files)),
        );
        if reruns::result(store, own.scheme, &id)?.is_none() {
            own.hold(Some(id.exercise), HoldCause::NotRun, msg!("hold-not-run"));
            let attempt = &mut own.student.attempts[at];
            attempt.take_back_changes();
            if !judged.contains(&attempt.submission) {
                attempt.status = AttemptStatus::Replaced;
            }
        }
    }
    own.reruns = needed;
    Ok(())
}
