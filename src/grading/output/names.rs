//! The output folder: where it may be, and which of its names are the judge's.

use crate::digest::Digest;
use crate::disk;
use crate::disk::RealPath;
use crate::grading::error::{GradingError, Result};
use crate::grading::store::Store;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

pub const GRADES_CSV: &str = "grades.csv";
pub const GRADES_XLSX: &str = "grades.xlsx";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const RESULTS: &str = "results.json";
pub const REPORT: &str = "report.html";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
pub const FEEDBACK: &str = "feedback";
pub const STUDENT_PAGES: &str = "students";
pub const SOURCES: &str = "sources";

/// The judge writes nowhere else, but for the store and overrides.csv.
pub const OWN: [&str; 9] = [
    GRADES_CSV,
    GRADES_XLSX,
    GRADEBOOK,
    RESULTS,
    REPORT,
    FEEDBACK_ZIP,
    FEEDBACK,
    STUDENT_PAGES,
    SOURCES,
];

/// Refuses a folder in which writing would harm an input, or a file that is not the judge's.
pub fn check_place(folder: &Path, inputs: &[&Path]) -> Result<()> {
    let refuse = |why: String| Err(GradingError::UnsafeFolder(folder.into(), why));
    let place = resolved(folder)?;
    let is_file = |path: &&Path| path.exists() && !path.is_dir();
    if let Some(file) = folder.ancestors().find(is_file).map(Path::display) {
        return refuse(format!(
            "must be a folder, but {file} is a file; choose another name"
        ));
    }
    if let Some(part) = place.ancestors().find(|path| is_part_of_course(path)) {
        return refuse(format!(
            "lies inside {}, where it would be taken for part of the course and could be handed out with it; choose a folder outside it",
            part.display()
        ));
    }
    for input in inputs {
        let real = input.real_path().map_err(disk::at(input))?;
        if place.starts_with(&real) {
            let input = input.display();
            return refuse(format!(
                "lies inside {input}, which must not change; choose a folder outside it"
            ));
        } else if OWN.iter().any(|name| real.starts_with(place.join(name))) {
            return Err(GradingError::InputInTheWay(input.into(), folder.into()));
        }
    }
    match OWN.iter().find(|name| folder.join(name).exists()) {
        Some(name) if !Store::was_ever_in(folder) => {
            Err(GradingError::FileInTheWay(folder.into(), name))
        }
        _ => Ok(()),
    }
}

/// Whether this is a course's `cases` or `reference`.
fn is_part_of_course(path: &Path) -> bool {
    let exercises = || {
        fs::read_dir(path.with_file_name("cases"))
            .into_iter()
            .flatten()
    };
    (path.ends_with("cases") || path.ends_with("reference"))
        && exercises()
            .flatten()
            .any(|entry| entry.path().join("exercise.toml").is_file())
}

/// The real path of a folder that may not exist yet.
fn resolved(folder: &Path) -> io::Result<PathBuf> {
    let mut path = PathBuf::new();
    let absolute = std::path::absolute(folder).map_err(disk::at(folder))?;
    for part in absolute.components() {
        match part {
            std::path::Component::ParentDir => _ = path.pop(),
            _ => path.push(part),
        }
        path = path.real_path().unwrap_or(path);
    }
    Ok(path)
}

/// A student's id as a name that is safe in any file system and in a link, and is theirs alone.
pub fn page_name(id: &str) -> String {
    let is_safe =
        |(at, c): (usize, char)| c.is_ascii_alphanumeric() || (at > 0 && "._-".contains(c));
    let safe = id.chars().enumerate().take(60);
    let safe: String = safe
        .map(|(at, c)| if is_safe((at, c)) { c } else { '_' })
        .collect();
    match safe == id {
        true => safe,
        false => format!("{safe}~{}", &Digest::default().add(id).finish()[..12]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn any_id_gives_a_safe_name_of_its_own() {
        assert_eq!(page_name("a.prova-7"), "a.prova-7");
        let names = ["../x", "__/x", "a b", "a_b", &"é".repeat(300)].map(page_name);
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len());
        for name in names {
            assert!(name.len() < 80 && !name.starts_with('.') && !name.contains(['/', ' ']));
        }
    }
}
