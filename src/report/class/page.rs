//! One student's page: the feedback that they get, or the fuller one behind the report.

use super::annotations::{Annotations, ShownEdit};
use super::arithmetic::{self, Step};
use super::copies::Copies;
use super::results;
use super::source::Listing;
use super::wording::{Wording, points};
use crate::grading::output::{STUDENT_PAGES, page_name};
use crate::grading::{FileRole, Mark, Mend, Student};
use crate::model::{Disclosure, SubmissionResult, Verdict};
use crate::report::without_hidden_names;
use crate::text;
use askama::Template;
use std::borrow::Cow;
use std::io;

#[derive(Clone, Copy)]
pub enum Audience<'a> {
    Student,
    Instructor(Classmates<'a>),
}

#[derive(Clone, Copy)]
pub struct Classmates<'a> {
    pub copies: &'a [Copies<'a>],
    /// In the class's order.
    pub previous: Option<&'a Student>,
    pub next: Option<&'a Student>,
}

#[derive(Template)]
#[template(path = "student.html")]
struct Page<'a> {
    words: &'a Wording<'a>,
    mark: &'a Mark,
    /// On the instructor's page alone.
    classmates: Option<Classmates<'a>>,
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
    annotations: Annotations<'a>,
    mend: Option<ShownMend<'a>>,
    copies: Option<&'a Copies<'a>>,
}

struct ShownMend<'a> {
    reason: &'a str,
    counts: bool,
    edits: Vec<ShownEdit>,
    /// As HTML, if the mended copy still fails.
    results: Option<String>,
}

/// `sources` has the files of each exercise.
pub fn render(
    mark: &Mark,
    sources: &[Vec<Listing>],
    audience: Audience,
    words: &Wording,
) -> io::Result<String> {
    let classmates = match audience {
        Audience::Instructor(classmates) => Some(classmates),
        Audience::Student => None,
    };
    let flags = mark
        .student
        .flags
        .iter()
        .filter(|flag| classmates.is_some() || flag.topic.is_for_student_too());
    let notes = arithmetic::caveat(mark, words)
        .into_iter()
        .chain(flags.map(|flag| words.flag(flag)));
    let render = || {
        let sections =
            (0..mark.exercises.len()).map(|at| section(mark, at, &sources[at], audience, words));
        Page {
            words,
            mark,
            classmates,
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
    audience: Audience<'a>,
    words: &'a Wording,
) -> askama::Result<Section<'a>> {
    let (own, exercise) = (&mark.exercises[at], &words.scheme.exercises[at]);
    let for_student = matches!(audience, Audience::Student);
    let conceals = for_student && !words.scheme.reveal;
    let to_show = |result: &'a SubmissionResult| match conceals
        && result.cases.iter().any(|case| case.hidden)
    {
        true => Cow::Owned(without_hidden_names(result.clone(), words.locale)),
        false => Cow::Borrowed(result),
    };
    let result = to_show(&own.result);
    let disclosure = if conceals {
        exercise.locate
    } else {
        Disclosure::Edit
    };
    let mut annotations = Annotations::new(own, sources, disclosure, words);
    // A student has their own files, and needs only those that the mark speaks of.
    annotations.files.retain(|file| {
        let is_judged = file.listing.is_program && file.listing.role != FileRole::Late;
        !for_student || is_judged || file.has_notes()
    });
    let mend = |mend: &'a Mend| {
        let failed = mend
            .result
            .as_ref()
            .filter(|it| it.verdict != Verdict::Accepted);
        let results = failed.map(|result| results::render(&to_show(result), words));
        Ok::<_, askama::Error>(ShownMend {
            reason: &mend.reason,
            counts: own.counting_mend().is_some(),
            edits: ShownEdit::of_mend(mend, words),
            results: results.transpose()?,
        })
    };
    Ok(Section {
        title: words.title(exercise),
        points: points(own.points),
        out_of: text::points(exercise.out_of()),
        was_built: own.was_built(),
        attempts: arithmetic::attempts(mark, at, words),
        steps: arithmetic::of_exercise(mark, at, words),
        results: results::render(&result, words)?,
        result,
        annotations,
        mend: own.mend.as_ref().map(mend).transpose()?,
        copies: match audience {
            Audience::Instructor(others) => others.copies.iter().find(|it| it.exercise == at),
            Audience::Student => None,
        },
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
