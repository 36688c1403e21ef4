//! The files that judging some cases takes. Nothing goes into a pack unless a case calls for it.

use crate::course::{Case, Course, Exercise};
use crate::disk::RealPath;
use crate::exchange::tree::{Blob, Tree};
use crate::exchange::{Result, refuse};
use crate::model::{Compare, OracleSettings};
use crate::{disk, engine};
use std::path::{Component, Path, PathBuf};

/// The files of some cases, by their path in the course.
pub fn of_cases<'a>(
    course: &Course,
    exercise: &Exercise,
    cases: impl Iterator<Item = &'a Case>,
) -> Result<Tree> {
    let packed = Exercise {
        cases: cases.cloned().collect(),
        ..exercise.clone()
    };
    // A pack has no reference to record snapshots from.
    engine::check_expectations(&packed)?;
    let mut paths = Vec::new();
    for case in &packed.cases {
        paths.extend(case.data_files().map(Path::to_owned));
        paths.extend(programs(exercise, case));
        paths.extend(snapshots(exercise, case).filter(|path| path.exists()));
    }
    paths.sort();
    paths.dedup();
    gather(course, paths)
}

/// The checker or oracle of a case, as exercise.toml names them.
pub fn helpers(case: &Case) -> impl Iterator<Item = &str> {
    let checker = match &case.settings.compare {
        Compare::Checker(checker) => Some(checker),
        Compare::Builtin(_) => None,
    };
    let oracle = match &case.settings.oracle {
        Some(OracleSettings::Program(oracle)) => Some(oracle),
        _ => None,
    };
    checker
        .into_iter()
        .chain(oracle)
        .map(|helper| helper.path.as_str())
}

fn programs(exercise: &Exercise, case: &Case) -> Vec<PathBuf> {
    let build = &case.settings.build;
    let provided = build
        .provide
        .iter()
        .map(|name| exercise.folder.join("provided").join(name));
    let driver = Some(exercise.driver_folder(build)).filter(|folder| folder.is_dir());
    helpers(case)
        .map(|path| exercise.folder.join(path))
        .chain(provided)
        .chain(driver)
        .collect()
}

/// The accepted snapshots of a case. One with a checker may do without.
pub fn snapshots(exercise: &Exercise, case: &Case) -> impl Iterator<Item = PathBuf> {
    (0..exercise.reading_count()).flat_map(move |reading| {
        let files = case.snapshotted().into_iter();
        files.map(move |file| exercise.snapshot_path(case, reading, file))
    })
}

/// Files and folders of the course, by their path in it. Links become the files that they lead to.
pub fn gather(course: &Course, paths: impl IntoIterator<Item = PathBuf>) -> Result<Tree> {
    let mut files = Tree::new();
    for path in paths {
        let inside = if path.is_dir() {
            disk::list_tree(&path)?
        } else {
            vec![String::new()]
        };
        for name in inside.iter().filter(|name| {
            !name
                .split('/')
                .any(|part| crate::archive::is_litter(part) || part == "__pycache__")
        }) {
            let file: PathBuf = path.iter().chain(Path::new(name)).collect();
            let (place, real) = (
                place_in(course, &file),
                file.real_path().map_err(disk::at(&file))?,
            );
            if !real.starts_with(&course.root) {
                refuse!("{place} leads out of the course; replace it with the file");
            } else if real.starts_with(course.root.join("reference"))
                || place.starts_with("reference/")
            {
                refuse!(
                    "{place} is needed, but nothing under reference/ is ever packed; put a copy in the exercise's folder"
                );
            }
            files.insert(place, Blob::Copy(real));
        }
    }
    Ok(files)
}

/// A path from the course's root, with no `..` in it.
pub fn place_in(course: &Course, path: &Path) -> String {
    let mut place = PathBuf::new();
    for part in path.strip_prefix(&course.root).unwrap_or(path).components() {
        match part {
            Component::ParentDir => _ = place.pop(),
            Component::Normal(name) => place.push(name),
            _ => {}
        }
    }
    crate::os::slashed(place)
}
