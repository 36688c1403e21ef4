//! Annotations and the step summary, on GitHub Actions.

use super::context::is_on;
use super::{Context, Failure};
use crate::course::Course;
use crate::disk;
use crate::disk::RealPath;
use crate::model::SubmissionResult;
use crate::report::github::{self, Digest};
use crate::verify::Report;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

const LONGEST_SUMMARY: u64 = 1 << 20;

pub fn check(result: &SubmissionResult, context: &Context) -> Result<(), Failure> {
    publish(context, || {
        let file = Some(Path::new(&result.submission))
            .filter(|path| path.is_file())
            .and_then(in_repository);
        github::check(result, file.as_deref(), &context.locale)
    })
}

pub fn verify(course: &Course, reports: &[Report], context: &Context) -> Result<(), Failure> {
    publish(context, || {
        let root =
            in_repository(&course.root).map(|root| if root.is_empty() { root } else { root + "/" });
        github::verify(reports, root.as_deref(), &context.locale)
    })
}

fn in_repository(path: &Path) -> Option<String> {
    let repository = env::var_os("GITHUB_WORKSPACE")
        .map_or(".".into(), PathBuf::from)
        .real_path()
        .ok()?;
    let real = path.real_path().ok()?;
    real.strip_prefix(repository).ok().map(crate::os::slashed)
}

fn publish(context: &Context, digest: impl FnOnce() -> Digest) -> Result<(), Failure> {
    if !is_on("GITHUB_ACTIONS") {
        return Ok(());
    }
    let digest = digest();
    context.annotate(&digest.annotations());
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY")
        .filter(|path| !path.is_empty())
        .map(PathBuf::from)
    else {
        return Ok(());
    };
    let append = || {
        let mut file = fs::OpenOptions::new()
            .create(true)
            .append(true)
            .open(&path)?;
        let room = LONGEST_SUMMARY.saturating_sub(file.metadata()?.len());
        file.write_all(digest.summary(room as usize).as_bytes())
    };
    Ok(append().map_err(disk::at(&path))?)
}
