//! The packages that a Python interpreter sees, and whether they are those that the course needs.

use super::requirements::{self, Requirement};
use super::{Libraries, locate};
use crate::digest::Digest;
use crate::model::Recipe;
use crate::toolchain::ToolchainError;
use crate::toolchain::tools::{ResolvedTools, ToolFinder, stamp};
use crate::{disk, text};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// What `describe.py` prints.
#[derive(serde::Deserialize)]
struct Description {
    import_path: Vec<PathBuf>,
    /// Where packages are installed, even if nothing is there yet.
    package_folders: Vec<PathBuf>,
    user_base: String,
    /// The given environment markers that are true here.
    true_markers: Vec<String>,
}

/// Nothing for a recipe that runs no Python.
pub fn packages(
    recipe: &Recipe,
    resolved: &ResolvedTools,
    tools: &ToolFinder,
) -> Result<Libraries, ToolchainError> {
    let is_python = |path: &&Path| {
        let name = disk::file_name(path);
        name.starts_with("python") || name.starts_with("pypy")
    };
    let Some(python) = resolved.programs().find(is_python) else {
        return Ok(Libraries::default());
    };
    let file = recipe.requirements.as_ref();
    let file = file
        .map(|name| locate(recipe, "requirements", name))
        .transpose()?;
    let required = file.as_deref().map(requirements::read).transpose()?;
    let required = required.unwrap_or_default();
    let mut arguments = vec!["-E", "-c", include_str!("describe.py")];
    arguments.extend(required.iter().filter_map(|one| one.marker.as_deref()));
    let describe = |state: &str| {
        let answer = tools.ask(python, &arguments, state).unwrap_or_default();
        serde_json::from_str::<Description>(&answer).map_err(|_| {
            let python = python.display();
            ToolchainError::Broken(format!(
                "{python} does not start, or is not Python 3; mend it, and run the judge again"
            ))
        })
    };
    let settings = python
        .ancestors()
        .nth(2)
        .unwrap_or(python)
        .join("pyvenv.cfg");
    let identity = installed_digest(&describe(&stamp(&settings))?.package_folders);
    // A package may extend the import path, so the answer is kept only while none changes.
    let description = describe(&(stamp(&settings) + &identity))?;
    let applies = |one: &&Requirement| {
        let marker = one.marker.as_ref();
        marker.is_none_or(|marker| description.true_markers.contains(marker))
    };
    let installed = Vec::from_iter(description.import_path.iter().flat_map(entries));
    let unmet = required.iter().filter(applies);
    let unmet = Vec::from_iter(unmet.filter_map(|one| shortfall(one, &installed)));
    if let Some(file) = file.filter(|_| !unmet.is_empty()) {
        return Err(ToolchainError::Broken(format!(
            "the course needs {}; install what it needs with `{} -m pip install -r {}`",
            text::clip(unmet.join(", and "), 300),
            python.display(),
            file.display()
        )));
    }
    Ok(Libraries {
        identity,
        readable: description.import_path,
        // A program's HOME is not the user's.
        env: vec![("PYTHONUSERBASE".into(), description.user_base)],
        jars: None,
    })
}

fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(listing.map(|entry| entry.path()));
    paths.sort();
    paths
}

/// Of the files that an installer writes. A folder's own date changes whenever Python caches bytecode.
fn installed_digest(package_folders: &[PathBuf]) -> String {
    let mut digest = Digest::default();
    for entry in package_folders.iter().flat_map(entries) {
        let files = [entry.join("METADATA"), entry.join("__init__.py"), entry];
        if let Some(file) = files.iter().find(|file| file.is_file()) {
            digest.add(stamp(file));
        }
    }
    digest.finish()
}

/// In words, if the requirement is not met by any of these entries of the import path.
fn shortfall(required: &Requirement, installed: &[PathBuf]) -> Option<String> {
    let is_its_record = |path: &&PathBuf| {
        let name = disk::file_name(path);
        let stem = name
            .strip_suffix(".dist-info")
            .or(name.strip_suffix(".egg-info"));
        stem.and_then(|stem| stem.split('-').next())
            .is_some_and(|name| required.is_named(name))
    };
    let Some(record) = installed.iter().find(is_its_record) else {
        return Some(format!("{required}, which is not installed"));
    };
    let version = version(record).unwrap_or_default();
    (!required.allows(&version)).then(|| format!("{required}, but version {version} is installed"))
}

fn version(record: &Path) -> io::Result<String> {
    let files = [record.join("METADATA"), record.join("PKG-INFO")];
    let file = files.iter().find(|file| file.is_file());
    let metadata = disk::read(file.map_or(record, PathBuf::as_path))?;
    let line = text::lines(&metadata).find_map(|line| line.strip_prefix(b"Version:"));
    Ok(text::escape(line.unwrap_or_default().trim_ascii()))
}
