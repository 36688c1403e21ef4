//! pip's requirements files.

use crate::disk::RealPath;
use crate::toolchain::ToolchainError;
use crate::{disk, text};
use pep440_rs::{Version, VersionSpecifiers};
use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Requirement {
    name: String,
    versions: VersionSpecifiers,
    /// The condition under which it applies, such as `sys_platform == "win32"`.
    pub marker: Option<String>,
}

impl Requirement {
    pub fn is_named(&self, name: &str) -> bool {
        let normal = |name: &str| name.to_lowercase().replace(['-', '.'], "_");
        normal(name) == normal(&self.name)
    }

    pub fn allows(&self, version: &str) -> bool {
        let version = version.parse::<Version>();
        self.versions.is_empty() || version.is_ok_and(|version| self.versions.contains(&version))
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.name, self.versions)
    }
}

#[derive(Debug)]
enum Line {
    Requirement(Requirement),
    /// `-r FILE`
    Include(String),
    /// Nothing, another option, or a path or address, which does not tell its package's name.
    Other,
}

/// With those of the files that it includes.
pub fn read(file: &Path) -> Result<Vec<Requirement>, ToolchainError> {
    let (mut requirements, mut pending) = (Vec::new(), vec![file.to_owned()]);
    let mut seen: Vec<PathBuf> = Vec::new();
    while let Some(file) = pending.pop() {
        let file = file.real_path().map_err(disk::at(&file))?;
        if seen.contains(&file) {
            continue;
        }
        let mut joined = String::new();
        for (at, line) in text::decode(&disk::read(&file)?).0.lines().enumerate() {
            joined += line.trim_end().trim_end_matches('\\');
            if line.trim_end().ends_with('\\') {
                continue;
            }
            match parse(&std::mem::take(&mut joined)) {
                Some(Line::Requirement(requirement)) => requirements.push(requirement),
                Some(Line::Include(name)) => pending.push(file.with_file_name(name)),
                Some(Line::Other) => {}
                None => {
                    return Err(ToolchainError::Broken(format!(
                        "{}:{}: `{}` is not a requirement; write it as `numpy` or `numpy>=1.26`",
                        file.display(),
                        at + 1,
                        text::snippet(line)
                    )));
                }
            }
        }
        seen.push(file);
    }
    Ok(requirements)
}

fn parse(line: &str) -> Option<Line> {
    let line = format!(" {}", line.replace('\t', " "));
    let line = line.split(" #").next()?.trim();
    if let Some(name) = line
        .strip_prefix("--requirement")
        .or(line.strip_prefix("-r"))
    {
        return Some(Line::Include(name.trim_start_matches([' ', '=']).into()));
    }
    let line = line.split(" --").next()?;
    let (wanted, marker) = match line.split_once(';') {
        Some((wanted, marker)) => (wanted, Some(marker.trim().to_owned())),
        None => (line, None),
    };
    let wanted = wanted.split('@').next()?.trim();
    let is_file = [".whl", ".zip", ".tar.gz"]
        .iter()
        .any(|ending| wanted.ends_with(ending));
    if wanted.is_empty() || wanted.starts_with(['-', '.']) || wanted.contains('/') || is_file {
        return Some(Line::Other);
    }
    let ends_name = |letter: char| !letter.is_ascii_alphanumeric() && !"-_.".contains(letter);
    let (name, rest) = wanted.split_at(wanted.find(ends_name).unwrap_or(wanted.len()));
    let versions = rest.rsplit(']').next()?.trim_matches([' ', '(', ')']);
    Some(Line::Requirement(Requirement {
        name: Some(name).filter(|name| !name.is_empty())?.to_owned(),
        versions: versions.parse().ok()?,
        marker,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_from(files: &[(&str, &str)]) -> Result<Vec<String>, String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in files {
            std::fs::write(folder.path().join(name), content).unwrap();
        }
        let shown = |one: Requirement| format!("{one}{}", one.marker.as_deref().unwrap_or(""));
        let all = read(&folder.path().join(files[0].0)).map_err(|error| error.to_string())?;
        Ok(all.into_iter().map(shown).collect())
    }

    #[test]
    fn the_forms_that_pip_and_people_write_are_read() {
        let main = "\u{feff}# Lab 2\r\n\r\nnumpy\t# arrays\r\nScikit-Learn [all] >= 1.2\n\
            --index-url https://example.org/simple\n-e .\n./wheels/a.whl\n-r more.txt\n\
            six==1.16.0 \\\n  --hash=sha256:00\nlab @ git+https://example.org/lab.git\n\
            colorama ; os_name == 'nt'\n";
        let read = read_from(&[("a.txt", main), ("more.txt", "-r a.txt\npytest (~=8.1)")]);
        let expected = [
            "numpy",
            "Scikit-Learn>=1.2",
            "six==1.16.0",
            "lab",
            "coloramaos_name == 'nt'",
            "pytest~=8.1",
        ];
        assert_eq!(read.unwrap(), expected);
    }

    #[test]
    fn a_line_that_is_no_requirement_is_named() {
        for line in ["numpy=1.26", "numpy 1.26", "pip install numpy", ">=2"] {
            let error = read_from(&[("a.txt", &format!("six\n{line}"))]).unwrap_err();
            assert!(error.contains(&format!("a.txt:2: `{line}`")), "{error}");
        }
    }
}
