//! A course, handed out: to students, or to Gradescope.

mod binary;
mod container;
mod contents;
mod gradescope;
mod libraries;
mod students;
mod toolchains;
mod unneeded;
mod visible;

pub use gradescope::point_worths;

use super::tree::{self, Tree};
use super::{Result, refuse};
use crate::course::{Course, Exercise};
use crate::{disk, os};
use std::fs;
use std::path::Path;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Audience {
    /// Statements and visible cases
    Students,
    /// An autograder zip, with all cases and the judge
    Gradescope,
}

impl Audience {
    /// Marks a zip, so that one with the hidden cases never takes the place of a handout.
    fn label(self) -> &'static str {
        match self {
            Self::Students => "Packed by judge for students",
            Self::Gradescope => "Packed by judge for Gradescope",
        }
    }
}

pub struct Order<'a> {
    pub course: &'a Course,
    pub exercises: Vec<Arc<Exercise>>,
    pub assignment: Option<&'a str>,
    pub audience: Audience,
    /// The Linux build of the judge to put inside.
    pub judge: Option<&'a Path>,
    pub out: &'a Path,
}

#[derive(Default)]
pub struct Packed {
    /// Each exercise, and how many of its cases went in.
    pub exercises: Vec<(String, usize)>,
    /// What the autograder gives at most.
    pub points: Option<f64>,
    pub notes: Vec<String>,
}

pub fn pack(order: &Order<'_>) -> Result<Packed> {
    let as_zip = order.audience == Audience::Gradescope
        || order
            .out
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    let zip_label = as_zip.then(|| order.audience.label());
    check_free(order.out, zip_label)?;
    let mut packed = Packed::default();
    let files = match order.audience {
        Audience::Students => students::files(order, &mut packed)?,
        Audience::Gradescope => gradescope::files(order, &mut packed)?,
    };
    write(&std::path::absolute(order.out)?, &files, zip_label)?;
    Ok(packed)
}

/// Writing into a folder with other files in it would hand those out too.
fn check_free(out: &Path, zip_label: Option<&str>) -> Result<()> {
    let is_empty_folder = || fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_none());
    match zip_label {
        _ if out.symlink_metadata().is_err() => Ok(()),
        Some(label) if tree::is_untouched_zip(out, label) => Ok(()),
        Some(_) => refuse!(
            "{} already exists, and is not an unchanged pack for the same audience; remove it, or name a new file",
            out.display()
        ),
        None if is_empty_folder() => Ok(()),
        None => refuse!(
            "{} already exists, and is not an empty folder; remove it, or name a new one",
            out.display()
        ),
    }
}

/// The pack appears whole, or not at all.
fn write(out: &Path, files: &Tree, zip_label: Option<&str>) -> std::io::Result<()> {
    let beside = out.parent().unwrap_or(out);
    let attempt = || {
        fs::create_dir_all(beside)?;
        if let Some(label) = zip_label {
            let mut draft = os::draft_file(beside)?;
            tree::write_zip(draft.as_file_mut(), files, label)?;
            draft.persist(out)?;
            Ok(())
        } else {
            let draft = os::draft_folder(beside)?;
            tree::write_folder(draft.path(), files)?;
            fs::rename(draft.path(), out)
        }
    };
    attempt().map_err(disk::at(out))
}
