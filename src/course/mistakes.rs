//! Mistakes in what a course's files mean, which are found by key and then given a line.

use super::problem::Problem;
use super::toml_file::TomlFile;
use std::ops::Range;
use toml::de::DeValue;

#[derive(Debug, Clone, PartialEq)]
struct Mistake {
    /// The tables that may hold the keys, nearest first. The file's top and course.toml follow.
    tables: Vec<Vec<String>>,
    keys: Vec<String>,
    message: String,
}

/// Gathers mistakes, with the tables that are being read.
#[derive(Debug, Default)]
pub struct Mistakes {
    tables: Vec<Vec<String>>,
    found: Vec<Mistake>,
}

impl Mistakes {
    const MOST: usize = 2000;

    /// What follows concerns these `[[array]]` entries, nearest first.
    pub fn within(&mut self, entries: &[(&str, Option<usize>)]) {
        let table =
            |&(array, at): &(&str, Option<usize>)| Some(vec![array.to_owned(), at?.to_string()]);
        self.tables = entries.iter().filter_map(table).collect();
    }

    pub fn add(&mut self, keys: &[&str], message: impl Into<String>) {
        if self.found.len() < Self::MOST {
            self.found.push(Mistake {
                tables: self.tables.clone(),
                keys: keys.iter().map(|&key| key.to_owned()).collect(),
                message: message.into(),
            });
        }
    }

    /// Finds each mistake's line in the first of the sources that has its keys.
    pub fn locate(self, files: &[&TomlFile], problems: &mut Vec<Problem>) {
        if self.found.is_empty() {
            return;
        }
        let trees: Vec<_> = files.iter().map(|toml_file| toml_file.tree()).collect();
        for mistake in self.found {
            let nested = mistake.tables.iter().map(|table| (0, table.as_slice()));
            let places: Vec<_> = nested
                .chain((0..trees.len()).map(|at| (at, &[][..])))
                .collect();
            let found = (0..=mistake.keys.len()).rev().find_map(|depth| {
                places.iter().find_map(|&(at, table)| {
                    Some((
                        at,
                        span_of(&trees[at], &[table, &mistake.keys[..depth]].concat())?,
                    ))
                })
            });
            let (at, span) = found.unzip();
            let problem = files[at.unwrap_or(0)].problem_at(span, &mistake.message);
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
    }
}

/// Where the value under these keys and array positions stands.
fn span_of(tree: &DeValue<'_>, path: &[String]) -> Option<Range<usize>> {
    let (step, rest) = path.split_first()?;
    let value = tree
        .get(step)
        .or_else(|| tree.get(step.parse::<usize>().ok()?))?;
    if rest.is_empty() {
        Some(value.span())
    } else {
        span_of(value.get_ref(), rest)
    }
}
