//! The cases that stand as pairs of files under `data/`.

use super::keys::GroupKeys;
use super::resolve::Resolver;
use crate::disk;
use crate::model::Content;
use globset::{Glob, GlobMatcher};
use std::collections::BTreeSet;
use std::io;
use std::path::Path;

pub struct DataCase {
    pub name: String,
    pub group: Option<usize>,
    pub stdin: Content,
    pub stdout: Option<Content>,
}

pub fn cases(
    folder: &Path,
    groups: &[GroupKeys],
    resolver: &mut Resolver<'_>,
) -> io::Result<Vec<DataCase>> {
    let data = folder.join("data");
    let (mut files, mut links) = (BTreeSet::new(), Vec::new());
    for entry in walkdir::WalkDir::new(&data)
        .into_iter()
        .filter(|_| data.is_dir())
    {
        let entry = entry.map_err(|error| disk::at(&data)(error.into()))?;
        let name = crate::os::slashed(entry.path().strip_prefix(&data).unwrap_or(entry.path()));
        if entry.path_is_symlink() {
            links.push(name.clone());
        }
        if !entry.file_type().is_dir() && !disk::file_name(entry.path()).starts_with('.') {
            files.insert(name);
        }
    }
    resolver.mistakes.within(&[]);
    for link in links {
        resolver.file(&[], &format!("data/{link}"));
    }
    for name in &files {
        if let Some(stem) = name.strip_suffix(".out").or(name.strip_suffix(".ans"))
            && !files.contains(&format!("{stem}.in"))
        {
            resolver.mistakes.add(
                &[],
                format!("data/{name} has no data/{stem}.in beside it; add one, even if empty"),
            );
        }
    }
    let mut stems: Vec<&str> = files
        .iter()
        .filter_map(|name| name.strip_suffix(".in"))
        .collect();
    stems.sort_by_cached_key(|stem| natural_key(stem));
    let patterns = patterns(groups, &stems, resolver);
    let case = |stem: &str| {
        let answer = [".ans", ".out"]
            .map(|ending| format!("{stem}{ending}"))
            .into_iter()
            .find(|name| files.contains(name));
        DataCase {
            name: stem.replace('/', "-"),
            group: patterns
                .iter()
                .find(|(_, pattern)| matches(pattern, stem))
                .map(|(group, _)| *group),
            stdin: Content::File(data.join(format!("{stem}.in"))),
            stdout: answer.map(|name| Content::File(data.join(name))),
        }
    };
    Ok(stems.into_iter().map(case).collect())
}

fn matches(pattern: &GlobMatcher, stem: &str) -> bool {
    pattern.is_match(stem) || pattern.is_match(format!("{stem}.in"))
}

/// A pattern that matches nothing is a mistake: the cases that it meant to hide would be shown.
fn patterns(
    groups: &[GroupKeys],
    stems: &[&str],
    resolver: &mut Resolver<'_>,
) -> Vec<(usize, GlobMatcher)> {
    let mut patterns = Vec::new();
    for (at, group) in groups.iter().enumerate() {
        resolver.mistakes.within(&[("group", Some(at))]);
        for pattern in group.data.iter().flat_map(|patterns| patterns.all()) {
            match Glob::new(pattern).map(|glob| glob.compile_matcher()) {
                Ok(matcher) if stems.iter().any(|stem| matches(&matcher, stem)) => {
                    patterns.push((at, matcher))
                }
                Ok(_) => resolver.mistakes.add(
                    &["data"],
                    format!("`{pattern}` matches no NAME.in under data/"),
                ),
                Err(error) => resolver.mistakes.add(&["data"], error.to_string()),
            }
        }
    }
    patterns
}

/// Puts `2` before `10`.
pub fn natural_key(name: &str) -> Vec<u8> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding = |run: &[u8]| {
        if run[0].is_ascii_digit() {
            20usize.saturating_sub(run.len())
        } else {
            0
        }
    };
    runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied()))
        .collect()
}
