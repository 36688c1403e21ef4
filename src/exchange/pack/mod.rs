//! A course, handed out: to students, or to Gradescope.

mod binary;
mod contents;
mod gradescope;
mod students;
mod toolchains;
mod visible;

pub use gradescope::point_worths;

use super::tree::{self, Tree};
use super::{Result, refuse};
use crate::course::{Course, Exercise};
use crate::disk;
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;

/// The comment by which a zip is known as an earlier pack, which may be replaced.
const MARK: &str = "Packed by judge";

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Audience {
    /// Statements and visible cases
    Students,
    /// An autograder zip, with all cases and the judge
    Gradescope,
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
    check_free(order.out, as_zip)?;
    let mut packed = Packed::default();
    let files = match order.audience {
        Audience::Students => students::files(order, &mut packed)?,
        Audience::Gradescope => gradescope::files(order, &mut packed)?,
    };
    write(&std::path::absolute(order.out)?, &files, as_zip)?;
    Ok(packed)
}

/// Writing into a folder with other files in it would hand those out too.
fn check_free(out: &Path, as_zip: bool) -> Result<()> {
    let is_earlier_pack = || {
        File::open(out)
            .ok()
            .and_then(|file| zip::ZipArchive::new(file).ok())
            .is_some_and(|zip| zip.comment() == MARK.as_bytes())
    };
    let is_empty_folder = || fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_none());
    match as_zip {
        _ if out.symlink_metadata().is_err() => Ok(()),
        true if out.is_file() && is_earlier_pack() => Ok(()),
        true => refuse!(
            "{} already exists, and is not a zip that `judge pack` made; name a new file",
            out.display()
        ),
        false if is_empty_folder() => Ok(()),
        false => refuse!(
            "{} already exists, and is not an empty folder; remove it, or name a new one",
            out.display()
        ),
    }
}

/// The pack appears whole, or not at all.
fn write(out: &Path, files: &Tree, as_zip: bool) -> std::io::Result<()> {
    let beside = out.parent().unwrap_or(out);
    let attempt = || {
        fs::create_dir_all(beside)?;
        let mut scratch = tempfile::Builder::new();
        scratch
            .prefix(".judge-")
            .permissions(fs::Permissions::from_mode(if as_zip {
                0o666
            } else {
                0o777
            }));
        if as_zip {
            let mut draft = scratch.tempfile_in(beside)?;
            tree::write_zip(draft.as_file_mut(), files, MARK)?;
            draft.persist(out)?;
            Ok(())
        } else {
            let draft = scratch.tempdir_in(beside)?;
            tree::write_folder(draft.path(), files)?;
            fs::rename(draft.path(), out)
        }
    };
    attempt().map_err(disk::at(out))
}
