//! Other systems' tests, as exercises of a course.
//!
//! Each format's reader makes a `Draft`. `install` tries its samples and moves it into the course.

mod classroom;
mod classroom_workflow;
mod command;
mod draft;
mod folder;
mod folder_driver;
mod folder_gradescope;
mod icpc;
mod install;
mod latex;
mod patterns;
mod source;
mod statement;
mod trial;
mod unit_tests;
mod vpl;
mod vpl_answers;
mod vpl_file;

pub use install::{Imported, Importer};

use super::stage::{Destination, Languages};
use super::tree::{Blob, Tree};
use super::{Result, refuse, some_of};
use crate::disk;
use crate::disk::RealPath;
use crate::names::Names;
use draft::{Draft, name_key, slug};
use source::{ancestors, base, parent, split_ending};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const CLASSROOM_FILE: &str = "autograding.json";
const CLASSROOM_FOLDER: &str = ".github/classroom";
const WORKFLOW_FOLDER: &str = ".github/workflows";
const VPL_STEM: &str = "vpl_evaluate";
/// Where a project may lie that is named by the folder above.
const INNER_FOLDERS: [&str; 4] = ["app", "src", "source", "autograder"];
const FORMATS: &str = "a problem package (problem.yaml), a VPL .cases file, GitHub Classroom's autograding.json or classroom.yml, a project with unit tests, or input and output files such as 1.in and 1.out";

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Package,
    Vpl,
    Classroom,
    ClassroomWorkflow,
    Folder,
    UnitTests,
    /// Holds one of the others.
    Zip,
}

/// Something to import. It makes one exercise, or a few of like names.
pub struct Importable {
    path: PathBuf,
    name: String,
    format: Format,
}

impl Importable {
    /// A folder as one exercise, if it holds unit tests.
    pub fn with_unit_tests(
        folder: &Path,
        name: &str,
        destination: &Destination,
    ) -> Result<Option<Self>> {
        let has_tests = folder.is_dir()
            && unit_tests::has_tests(&source::list(folder)?.files, &destination.languages());
        Ok(has_tests.then(|| Self {
            path: folder.to_owned(),
            name: name.to_owned(),
            format: Format::UnitTests,
        }))
    }
}

pub struct Found {
    pub sources: Vec<Importable>,
    /// Holds the files of a zip that was searched.
    unpacked: Option<TempDir>,
    asked: PathBuf,
}

impl Found {
    /// One source takes the name, and several take it as a prefix.
    pub fn rename(&mut self, name: &str) {
        match self.sources.as_mut_slice() {
            [only] => name.clone_into(&mut only.name),
            all => all
                .iter_mut()
                .for_each(|source| source.name = format!("{name}-{}", source.name)),
        }
    }

    /// Samples are run to be filed, and unit tests to be listed.
    pub fn may_have_programs(&self) -> bool {
        let mut formats = self.sources.iter().map(|source| source.format);
        formats.any(|format| !matches!(format, Format::Vpl | Format::Folder))
    }

    /// A source's path as the instructor knows it, even inside a zip.
    pub fn shown(&self, source: &Importable) -> PathBuf {
        let inner = self
            .unpacked
            .as_ref()
            .and_then(|folder| source.path.strip_prefix(folder.path()).ok());
        inner.map_or(source.path.clone(), |inner| {
            self.asked.iter().chain(inner).collect()
        })
    }
}

/// The one source at a path, or with `recursive` all those under it.
pub fn find(path: &Path, recursive: bool, destination: &Destination) -> Result<Found> {
    search(path, recursive, &destination.languages())
}

fn search(path: &Path, recursive: bool, languages: &Languages) -> Result<Found> {
    let real = path.real_path().map_err(disk::at(path))?;
    let unpacked = source::is_zip(path)
        .then(|| source::unzip(path))
        .transpose()?;
    let (own_name, ending) = (
        disk::file_name(&real),
        split_ending(&disk::file_name(&real)).1,
    );
    let sources = match &unpacked {
        Some(folder) => in_folder(
            folder.path(),
            split_ending(&own_name).0,
            recursive,
            languages,
        )?,
        None if path.is_dir() => in_folder(path, &own_name, recursive, languages)?,
        None if icpc::MARKER_FILES.contains(&own_name.as_str()) => {
            return search(real.parent().unwrap_or(&real), false, languages);
        }
        None => {
            let format = match ending.as_str() {
                "cases" => Format::Vpl,
                "json" => Format::Classroom,
                "yml" | "yaml" if has_workflow_tests(path) => Format::ClassroomWorkflow,
                _ => Format::Folder,
            };
            let name = slug(
                base(name_giving_path(&real.to_string_lossy(), format)),
                "exercise",
            );
            Vec::from_iter((format != Format::Folder).then(|| Importable {
                path: path.to_owned(),
                name,
                format,
            }))
        }
    };
    match sources.as_slice() {
        [] => refuse!(
            "nothing to import at {}: expected {FORMATS}, in a folder or a zip",
            path.display()
        ),
        [_, _, ..] if !recursive => {
            let names: Vec<&String> = sources.iter().map(|source| &source.name).collect();
            refuse!(
                "{} holds several exercises ({}); name one, or add --recursive",
                path.display(),
                some_of(&names)
            )
        }
        _ => Ok(Found {
            sources,
            unpacked,
            asked: path.to_owned(),
        }),
    }
}

/// The path whose last part names what a source holds.
fn name_giving_path(path: &str, format: Format) -> &str {
    let stem = &path[..path.len() - base(path).len() + split_ending(base(path)).0.len()];
    match format {
        Format::Package | Format::Folder => path,
        Format::UnitTests if INNER_FOLDERS.contains(&base(path)) => parent(path),
        Format::UnitTests => path,
        Format::Vpl if base(stem) == VPL_STEM => parent(path),
        Format::Classroom if base(path) == CLASSROOM_FILE => parent(path)
            .trim_end_matches(CLASSROOM_FOLDER)
            .trim_end_matches('/'),
        Format::ClassroomWorkflow
            if let Some(root) = parent(path).strip_suffix(WORKFLOW_FOLDER) =>
        {
            root.trim_end_matches('/')
        }
        _ => stem,
    }
}

fn has_workflow_tests(file: &Path) -> bool {
    let text = Blob::Copy(file.to_owned()).read();
    text.is_ok_and(|text| classroom_workflow::has_tests(&text))
}

fn in_folder(
    root: &Path,
    own_name: &str,
    recursive: bool,
    languages: &Languages,
) -> Result<Vec<Importable>> {
    let files = source::list(root)?.files;
    let mut places: BTreeMap<&str, Format> = BTreeMap::new();
    places.extend(
        files
            .keys()
            .filter(|path| icpc::MARKER_FILES.contains(&base(path)))
            .map(|path| (parent(path), Format::Package)),
    );
    let packages: BTreeSet<&str> = places.keys().copied().collect();
    let is_free = |path: &str| !ancestors(path).any(|folder| packages.contains(folder));
    for path in files.keys().filter(|path| is_free(path)) {
        match split_ending(base(path)).1.as_str() {
            "cases" => places.insert(path, Format::Vpl),
            "json" if base(path) == CLASSROOM_FILE => places.insert(path, Format::Classroom),
            "yml" | "yaml" if has_workflow_tests(&root.join(path)) => {
                places.insert(path, Format::ClassroomWorkflow)
            }
            "zip" | "kpp" if recursive && source::is_zip(&root.join(path)) => {
                places.insert(path, Format::Zip)
            }
            _ => None,
        };
    }
    // Where a repository has both, Classroom runs the workflow's tests.
    let with_workflow: BTreeSet<&str> = places
        .iter()
        .filter(|(_, format)| **format == Format::ClassroomWorkflow)
        .map(|(path, format)| name_giving_path(path, *format))
        .collect();
    places.retain(|path, format| {
        *format != Format::Classroom || !with_workflow.contains(name_giving_path(path, *format))
    });
    // The data files beside a test file, or in its repository, are its own.
    let claimed: BTreeSet<&str> = places
        .iter()
        .filter(|(_, format)| matches!(format, Format::Vpl | Format::Classroom))
        .map(|(path, _)| name_giving_path(path, Format::Classroom))
        .chain(with_workflow)
        .collect();
    let mut folders = folder::roots(&files);
    folders.retain(|folder| is_free(folder) && !claimed.contains(folder));
    let mut projects = unit_tests::roots(&files, languages);
    let is_claimed = |root: &str| ancestors(root).any(|folder| claimed.contains(folder));
    projects.retain(|root| is_free(root) && !is_claimed(root) && !folders.contains(root));
    places.extend(folders.into_iter().map(|folder| (folder, Format::Folder)));
    // What lies in a project is its tests' data, or a packed copy of it.
    places.retain(|path, _| !ancestors(path).any(|folder| projects.contains(folder)));
    places.extend(projects.into_iter().map(|root| (root, Format::UnitTests)));
    if places.is_empty() && unit_tests::has_tests(&files, languages) {
        places.insert("", Format::UnitTests);
    }
    if !recursive && places.get("") == Some(&Format::Folder) {
        places.retain(|path, _| path.is_empty());
    }
    let short = |path: &str, format| {
        slug(
            Some(base(name_giving_path(path, format)))
                .filter(|name| !name.is_empty())
                .unwrap_or(own_name),
            "exercise",
        )
    };
    let mut uses = BTreeMap::<String, usize>::new();
    for (path, format) in &places {
        *uses.entry(short(path, *format).to_lowercase()).or_default() += 1;
    }
    let mut names = Names::new(name_key);
    let source = |(path, format): (&&str, &Format)| {
        let name = short(path, *format);
        let name = if uses[&name.to_lowercase()] > 1 {
            slug(name_giving_path(path, *format), &name)
        } else {
            name
        };
        Importable {
            path: root.iter().chain(Path::new(path)).collect(),
            name: names.claim(&name),
            format: *format,
        }
    };
    Ok(places.iter().map(source).collect())
}

/// The exercises of a source, and the folder that must outlive them if it was a zip.
fn read(source: &Importable, languages: &Languages) -> Result<(Vec<Draft>, Option<Found>)> {
    let text = || Blob::Copy(source.path.clone()).read();
    let drafts = match source.format {
        Format::Zip => {
            let found = search(&source.path, false, languages)?;
            return Ok((read(&found.sources[0], languages)?.0, Some(found)));
        }
        Format::Vpl => vpl::read(&text()?)?,
        Format::Classroom => classroom::read(&text()?, &repository(&source.path)?, languages)?,
        Format::ClassroomWorkflow => {
            classroom_workflow::read(&text()?, &repository(&source.path)?, languages)?
        }
        Format::Package | Format::Folder | Format::UnitTests => {
            vec![read_folder(source, languages)?]
        }
    };
    Ok((drafts, None))
}

/// The files of the repository that Classroom's tests lie in, if they lie in one.
fn repository(file: &Path) -> Result<Tree> {
    let real = file.real_path().map_err(disk::at(file))?;
    let is_in_place = real.parent().is_some_and(|folder| {
        folder.ends_with(CLASSROOM_FOLDER) || folder.ends_with(WORKFLOW_FOLDER)
    });
    match real.ancestors().nth(3).filter(|_| is_in_place) {
        Some(root) => Ok(source::list(root)?.files),
        None => Ok(Tree::new()),
    }
}

fn read_folder(source: &Importable, languages: &Languages) -> Result<Draft> {
    let source::Listing {
        mut files,
        unfollowed_links,
    } = source::list(&source.path)?;
    let is_vital = |link: &&String| {
        link.starts_with("output_validator")
            || source.format == Format::UnitTests
                && ["src", "test", "tests"].contains(&link.as_str())
            || link.starts_with("include/")
            || link.starts_with("data/") && link.ends_with(".in")
    };
    if let Some(link) = unfollowed_links.iter().find(is_vital) {
        refuse!("{link} is a link that is broken or leads outside; replace it with the file");
    }
    let mut draft = if source.format == Format::Package {
        icpc::read(&files, languages)?
    } else if source.format == Format::UnitTests {
        let mut draft = unit_tests::read(&files, languages)?;
        unit_tests::hide_secret_tests(&files, languages, &mut draft);
        draft
    } else {
        let others: BTreeSet<String> = folder::roots(&files)
            .into_iter()
            .filter(|root| !root.is_empty())
            .map(str::to_owned)
            .collect();
        files.retain(|path, _| !ancestors(path).any(|folder| others.contains(folder)));
        let mut draft = folder::read(&files, languages)?;
        if !others.is_empty() {
            draft.notes.push(format!(
                "left out folders that are exercises of their own: {}",
                some_of(&Vec::from_iter(others))
            ));
        }
        draft
    };
    if !unfollowed_links.is_empty() {
        draft.notes.push(format!(
            "left out links that are broken or lead outside: {}",
            some_of(&unfollowed_links)
        ));
    }
    Ok(draft)
}
