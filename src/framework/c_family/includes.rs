//! Making `#include` lines find the framework and the student's files, wherever they lie.

use super::interface::CFramework;
use super::items::tokens;
use crate::language::paths::{base_name, ending, folder};
use crate::language::preprocessor::includes;
use crate::language::{Edit, Sources, edited, is_header};
use std::collections::{BTreeMap, BTreeSet};

/// The system has these, whatever a student's `String.h` holds.
const STANDARD: [&str; 4] = ["string.h", "time.h", "math.h", "complex.h"];

/// For each file, those that it includes.
pub struct Includes(BTreeMap<String, Vec<String>>);

pub fn is_compiled(path: &str) -> bool {
    ["c", "cpp", "cc", "cxx", "c++"].contains(&ending(path))
}

impl Includes {
    /// Tests name files as they lie in the instructor's project, and the student's project may differ.
    pub fn resolve<F: CFramework>(sources: &mut Sources) -> Self {
        let is_code = |path: &&String| is_compiled(path) || is_header(path);
        let paths = Vec::from_iter(sources.files.keys().filter(is_code).cloned());
        let mut graph = BTreeMap::new();
        for path in paths {
            let text = sources.text(&path).into_owned();
            let (mut edits, mut included) = (Vec::new(), Vec::new());
            for include in includes(&text, &tokens(&text)) {
                if let Some(header) = F::header(include.name) {
                    edits.push(Edit::new(include.place, format!("<{header}>")));
                } else if let Some(found) = likeliest(sources, &path, include.name) {
                    let is_beside = format!("{}{}", folder(&path), include.name) == found;
                    if include.is_quoted && !is_beside {
                        edits.push(Edit::new(include.place, format!("\"{found}\"")));
                    }
                    included.push(found);
                }
            }
            if !edits.is_empty() {
                sources
                    .files
                    .insert(path.clone(), edited(&text, edits).into());
            }
            graph.insert(path, included);
        }
        Self(graph)
    }

    /// What these files include, at any depth.
    pub fn reached_from<'a>(
        &self,
        paths: impl IntoIterator<Item = &'a String>,
    ) -> BTreeSet<String> {
        let (mut reached, mut next) = (BTreeSet::new(), Vec::from_iter(paths.into_iter().cloned()));
        while let Some(path) = next.pop() {
            let included = self.0.get(&path).into_iter().flatten();
            next.extend(included.filter(|it| reached.insert((*it).clone())).cloned());
        }
        reached
    }
}

/// The file that `from` means by this name.
fn likeliest(sources: &Sources, from: &str, name: &str) -> Option<String> {
    let name = name.replace('\\', "/");
    let (own, beside) = (
        base_name(&name),
        normalised(&format!("{}{name}", folder(from))),
    );
    let is_meant = |path: &&String| {
        let other = base_name(path);
        *path != from
            && (other == own || other.eq_ignore_ascii_case(own) && !STANDARD.contains(&own))
    };
    let rank = |path: &&String| {
        let pairs = path.rsplit('/').zip(name.rsplit('/'));
        let shared = pairs.take_while(|(ours, theirs)| ours == theirs).count();
        (**path == beside, shared, std::cmp::Reverse(path.len()))
    };
    sources
        .files
        .keys()
        .filter(is_meant)
        .max_by_key(rank)
        .cloned()
}

fn normalised(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| *part != ".") {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}
