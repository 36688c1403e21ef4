//! What is wrong with a course, and where.

use super::source::{Source, span_of};
use crate::text;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::ops::Range;
use std::path::PathBuf;
use std::{env, io};

#[derive(Debug, thiserror::Error)]
pub enum CourseError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    NotFound(String),
    #[error("the course has {} to correct\n\n{}", count(.0.len()), render(.0))]
    Broken(Vec<Problem>),
}

fn count(problems: usize) -> String {
    format!("{problems} mistake{}", if problems == 1 { "" } else { "s" })
}

fn render(problems: &[Problem]) -> String {
    let each: Vec<String> = problems.iter().map(Problem::render).collect();
    each.join("\n\n")
}

#[derive(Debug, Clone, PartialEq)]
pub struct Problem {
    pub file: PathBuf,
    pub line: usize,
    pub message: String,
    line_text: String,
    columns: Range<usize>,
}

impl Problem {
    pub(super) fn new(source: &Source, span: Option<Range<usize>>, message: &str) -> Self {
        let span = span.unwrap_or_default();
        let (before, after) = source
            .text
            .split_at(source.text.floor_char_boundary(span.start));
        let head = before.rsplit('\n').next().unwrap_or_default();
        let tail = after.split('\n').next().unwrap_or_default();
        let here = env::current_dir().unwrap_or_default();
        Self {
            file: source
                .path
                .strip_prefix(here)
                .unwrap_or(&source.path)
                .to_owned(),
            line: before.matches('\n').count() + 1,
            message: text::clip(message, 600),
            line_text: format!("{head}{tail}"),
            columns: head.len()..head.len() + tail.floor_char_boundary(span.len()),
        }
    }

    fn render(&self) -> String {
        let snippet = Snippet::source(&self.line_text)
            .line_start(self.line)
            .path(self.file.to_string_lossy())
            .annotation(AnnotationKind::Primary.span(self.columns.clone()));
        Renderer::plain().render(&[Level::ERROR.primary_title(&self.message).element(snippet)])
    }
}

/// A mistake in what a file means, known by its keys and not yet by its line.
#[derive(Debug, Clone, PartialEq)]
pub struct Mistake {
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
    pub fn locate(self, sources: &[&Source], problems: &mut Vec<Problem>) {
        if self.found.is_empty() {
            return;
        }
        let trees: Vec<_> = sources.iter().map(|source| source.tree()).collect();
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
            let problem = Problem::new(sources[at.unwrap_or(0)], span, &mistake.message);
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
    }
}
