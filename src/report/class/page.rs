//! One student's page: the feedback that they get, or the fuller one behind the report.

use super::arithmetic::{self, Step};
use super::results;
use super::source::Listing;
use super::wording::{Wording, points};
use crate::grading::output::{STUDENT_PAGES, page_name};
use crate::grading::{FileRole, Mark, Student};
use crate::model::SubmissionResult;
use crate::report::without_hidden_names;
use crate::text;
use askama::Template;
use std::borrow::Cow;
use std::io;

#[derive(Clone, Copy)]
pub enum Audience<'a> {
    Student,
    Instructor(Neighbours<'a>),
}

/// In the class's order.
#[derive(Clone, Copy)]
pub struct Neighbours<'a> {
    pub previous: Option<&'a Student>,
    pub next: Option<&'a Student>,
}

#[derive(Template)]
#[template(path = "student.html")]
struct Page<'a> {
    words: &'a Wording<'a>,
    mark: &'a Mark,
    /// On the instructor's page alone.
    neighbours: Option<Neighbours<'a>>,
    notes: Vec<String>,
    sections: Vec<Section<'a>>,
    total: Vec<Step>,
}

struct Section<'a> {
    title: &'a str,
    points: String,
    out_of: String,
    was_built: bool,
    result: Cow<'a, SubmissionResult>,
    attempts: Vec<String>,
    steps: Vec<Step>,
    /// As HTML.
    results: String,
    sources: Vec<&'a Listing>,
}

/// `sources` has the files of each exercise.
pub fn render(
    mark: &Mark,
    sources: &[Vec<Listing>],
    audience: Audience,
    words: &Wording,
) -> io::Result<String> {
    let neighbours = match audience {
        Audience::Instructor(neighbours) => Some(neighbours),
        Audience::Student => None,
    };
    let flags = mark
        .student
        .flags
        .iter()
        .filter(|flag| neighbours.is_some() || flag.topic.is_for_student_too());
    let notes = arithmetic::caveat(mark, words)
        .into_iter()
        .chain(flags.map(|flag| words.flag(flag)));
    let render = || {
        let sections =
            (0..mark.exercises.len()).map(|at| section(mark, at, &sources[at], audience, words));
        Page {
            words,
            mark,
            neighbours,
            notes: notes.collect(),
            total: arithmetic::of_total(mark, words),
            sections: sections.collect::<askama::Result<_>>()?,
        }
        .render()
    };
    render().map_err(askama::Error::into_io_error)
}

fn section<'a>(
    mark: &'a Mark,
    at: usize,
    sources: &'a [Listing],
    audience: Audience,
    words: &'a Wording,
) -> askama::Result<Section<'a>> {
    let (own, exercise) = (&mark.exercises[at], &words.scheme.exercises[at]);
    let has_secrets = !words.scheme.reveal && own.result.cases.iter().any(|case| case.hidden);
    let for_student = matches!(audience, Audience::Student);
    let result = match for_student && has_secrets {
        true => Cow::Owned(without_hidden_names(own.result.clone(), words.locale)),
        false => Cow::Borrowed(&own.result),
    };
    // A student has their own files, and needs only those that the mark speaks of.
    let is_shown =
        |file: &&Listing| !for_student || (file.is_program && file.role != FileRole::Late);
    Ok(Section {
        title: words.title(exercise),
        points: points(own.points),
        out_of: text::points(exercise.out_of()),
        was_built: own.was_built(),
        attempts: arithmetic::attempts(mark, at, words),
        steps: arithmetic::of_exercise(mark, at, words),
        results: results::render(&result, words)?,
        result,
        sources: sources.iter().filter(is_shown).collect(),
    })
}

impl Page<'_> {
    /// Why the file has no part in the mark.
    fn remark(&self, file: &Listing) -> Option<String> {
        match file.role {
            FileRole::Judged => None,
            FileRole::NotJudged => Some(self.words.of("file-not-judged")),
            FileRole::Late => Some(self.words.of("file-late")),
        }
    }
}
