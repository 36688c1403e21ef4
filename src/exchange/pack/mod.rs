//! A course, handed out: to students, or to Gradescope.

mod binary;
mod container;
mod contents;
mod course_keys;
mod gradescope;
mod libraries;
mod readme;
mod request;
mod students;
mod toolchains;
mod unit_tests;
mod unneeded;
mod visible;

pub use gradescope::point_worths;
pub use request::{Audience, PackRequest};

use crate::disk::RealPath;
use request::Packed;

use super::tree::{self, Tree};
use super::{Result, refuse};
use crate::{disk, os};
use std::fs;
use std::path::Path;

pub fn pack(request: &PackRequest<'_>) -> Result<Packed> {
    let as_zip = request.audience == Audience::Gradescope
        || request
            .out
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    let zip_label = as_zip.then(|| request.audience.label());
    check_outside(request.out, &request.course.root)?;
    check_free(request.out, zip_label)?;
    let mut packed = Packed::default();
    let files = match request.audience {
        Audience::Students => students::files(request, &mut packed)?,
        Audience::Gradescope => gradescope::files(request, &mut packed)?,
    };
    write(&std::path::absolute(request.out)?, &files, zip_label)?;
    Ok(packed)
}

/// Among the course's own files, a pack would be taken for an exercise or a sample.
fn check_outside(out: &Path, course: &Path) -> Result<()> {
    let absolute = std::path::absolute(out)?;
    let existing = absolute.ancestors().find_map(|path| path.real_path().ok());
    for part in ["cases", "reference"] {
        if existing
            .as_ref()
            .is_some_and(|path| path.starts_with(course.join(part)))
        {
            refuse!(
                "--out {} lies inside the course's {part}/; choose a place outside it",
                out.display()
            );
        }
    }
    Ok(())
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
