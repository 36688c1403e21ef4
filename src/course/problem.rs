//! What is wrong with a course, and where.

use crate::i18n::{ENGLISH, Locale};
use crate::model::{Message, msg};
use crate::text;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, io};

#[derive(Debug, thiserror::Error)]
pub enum CourseError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    NotFound(String),
    /// The bundled course has no folder to name.
    #[error("{}", self.say(&ENGLISH))]
    UnknownName {
        folder: Option<PathBuf>,
        name: Message,
    },
    #[error("the course has {} to correct\n\n{}", count(.0.len()), render(.0))]
    Broken(Vec<Problem>),
}

impl CourseError {
    pub fn say(&self, locale: &Locale) -> String {
        let Self::UnknownName { folder, name } = self else {
            return self.to_string();
        };
        let place = match folder {
            Some(folder) => msg!("in-course", folder = folder.display()),
            None => msg!("in-bundled-course"),
        };
        format!("{}: {}", locale.say(&place), locale.say(name))
    }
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
    pub(super) fn new(
        path: &Path,
        content: &str,
        span: Option<Range<usize>>,
        message: &str,
    ) -> Self {
        let span = span.unwrap_or_default();
        let (before, after) = content.split_at(content.floor_char_boundary(span.start));
        let head = before.rsplit('\n').next().unwrap_or_default();
        let tail = after.split('\n').next().unwrap_or_default();
        let here = env::current_dir().unwrap_or_default();
        Self {
            file: path.strip_prefix(here).unwrap_or(path).to_owned(),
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
