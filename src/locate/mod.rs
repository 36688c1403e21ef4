//! The line at fault, found by searching for the smallest edit after which the cases pass.
//!
//! `language::fixes` offers the edits. Many share a build (`batches`), and are sifted on a few of the
//! cases (`probes`). One that gets through counts only once it is built and judged as usual (`confirm`).

mod batches;
mod confirm;
mod draft;
mod hints;
mod mend;
mod probes;
mod rewording;
mod round;
mod search;
mod strict_flags;
mod subject;
mod survey;

use crate::course::Exercise;
use crate::engine::{Engine, Fault};
use crate::language::fixes::Syntax;
use crate::model::{BuildNotes, Findings, Located, SearchEnd};
use crate::submission::Submission;
use std::sync::Arc;
use std::time::{Duration, Instant};
use subject::{Stop, Subject};

pub const USUAL_TIME: Duration = Duration::from_secs(10);

/// Whether a program that was built so can be searched.
pub fn is_searchable(exercise: &Exercise, build: &BuildNotes) -> bool {
    syntax(exercise, build).is_some()
}

fn syntax(exercise: &Exercise, build: &BuildNotes) -> Option<Syntax> {
    Syntax::of(
        exercise
            .settings
            .build
            .recipes
            .get(build.language.as_ref()?)?,
    )
}

/// `findings` are the submission's on all cases. `on_edit` is called for each edit that is tried.
pub fn search(
    engine: &Engine,
    exercise: &Arc<Exercise>,
    submission: &Submission,
    findings: &Findings,
    time: Duration,
    on_edit: &(dyn Fn() + Sync),
) -> Result<Located, Fault> {
    let ended = |end| {
        Ok(Located {
            end,
            strict_flags: None,
        })
    };
    let failing = subject::failing_cases(exercise, findings);
    if failing.is_empty() {
        return ended(SearchEnd::AlreadyPasses);
    }
    let Some(syntax) = syntax(exercise, &findings.build) else {
        return ended(SearchEnd::NotSearchable);
    };
    let subject = Subject {
        engine,
        exercise,
        submission,
        findings,
        syntax,
        files: subject::editable_files(exercise, submission, &findings.build),
        failing,
        deadline: Instant::now() + time,
        on_edit,
    };
    if subject.files.is_empty() {
        return ended(SearchEnd::NotSearchable);
    }
    let strict_flags = strict_flags::without_them(&subject);
    let end = match search::run(&subject) {
        Ok(Some(fix)) => SearchEnd::Found(fix),
        Ok(None) => SearchEnd::NoFix,
        Err(Stop::OutOfTime) => SearchEnd::OutOfTime,
        Err(Stop::Fault(fault)) => return Err(fault),
    };
    Ok(Located { end, strict_flags })
}
