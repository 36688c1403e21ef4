//! One student's page: the feedback that they get, or the fuller one behind the report.

use super::arithmetic::{self, Step};
use super::evidence::{self, SameFailure};
use super::wording::{Wording, points, verdict_style};
use crate::grading::{FileRole, Mark, ShownFile, has_run};
use crate::model::{SubmissionResult, Verdict};
use crate::report::without_hidden_names;
use crate::text;
use askama::Template;
use std::borrow::Cow;
use std::io;

/// What is shown of each exercise's sources. They are whole in the `sources` folder.
const SOURCE_LINES: usize = 5_000;
const SOURCE_COLUMNS: usize = 400;

#[derive(Clone, Copy)]
pub enum Audience<'a> {
    Student,
    /// With the sources of each exercise.
    Instructor(&'a [Vec<ShownFile>]),
}

#[derive(Template)]
#[template(path = "student.html")]
struct Page<'a> {
    words: &'a Wording<'a>,
    mark: &'a Mark,
    for_instructor: bool,
    notes: Vec<String>,
    sections: Vec<Section<'a>>,
    total: Vec<Step>,
}

struct Section<'a> {
    title: &'a str,
    points: String,
    out_of: String,
    was_built: bool,
    has_passed_any: bool,
    result: Cow<'a, SubmissionResult>,
    attempts: Vec<String>,
    steps: Vec<Step>,
    failures: Vec<Failure>,
    sources: Vec<Listing<'a>>,
}

struct Failure {
    verdict: Verdict,
    names: String,
    html: String,
    rerun: Option<String>,
}

struct Listing<'a> {
    path: &'a str,
    /// Why the file has no part in the mark.
    remark: Option<String>,
    lines: Vec<String>,
    left_out: usize,
}

pub fn render(mark: &Mark, audience: Audience, words: &Wording) -> io::Result<String> {
    let for_instructor = matches!(audience, Audience::Instructor(_));
    let flags = mark
        .student
        .flags
        .iter()
        .filter(|flag| for_instructor || flag.topic.is_for_student_too());
    let notes = arithmetic::caveat(mark, words)
        .into_iter()
        .chain(flags.map(|flag| words.flag(flag)));
    let render = || {
        let sections = (0..mark.exercises.len()).map(|at| section(mark, at, audience, words));
        Page {
            words,
            mark,
            for_instructor,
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
    audience: Audience<'a>,
    words: &'a Wording,
) -> askama::Result<Section<'a>> {
    let (own, exercise) = (&mark.exercises[at], &words.scheme.exercises[at]);
    let has_secrets = !words.scheme.reveal && own.result.cases.iter().any(|case| case.hidden);
    let (result, sources) = match audience {
        Audience::Instructor(sources) => {
            (Cow::Borrowed(&own.result), listings(&sources[at], words))
        }
        Audience::Student if has_secrets => (
            Cow::Owned(without_hidden_names(own.result.clone(), words.locale)),
            Vec::new(),
        ),
        Audience::Student => (Cow::Borrowed(&own.result), Vec::new()),
    };
    Ok(Section {
        title: words.title(exercise),
        points: points(own.points),
        out_of: text::points(exercise.out_of()),
        was_built: own.was_built(),
        has_passed_any: result.cases.iter().any(|case| case.judgement.passed()),
        attempts: arithmetic::attempts(mark, at, words),
        steps: arithmetic::of_exercise(mark, at, words),
        failures: failures(&result, words)?,
        result,
        sources,
    })
}

fn failures(result: &SubmissionResult, words: &Wording) -> askama::Result<Vec<Failure>> {
    let failure = |SameFailure { case, names }| {
        let can_rerun = has_run(case.judgement.verdict) && !case.hidden;
        let rerun =
            can_rerun.then(|| format!("judge check {} --case {}", result.exercise, case.name));
        Ok(Failure {
            verdict: case.judgement.verdict,
            names,
            html: evidence::render(&case, words)?,
            rerun,
        })
    };
    evidence::failures(result, words)
        .into_iter()
        .map(failure)
        .collect()
}

fn listings<'a>(sources: &'a [ShownFile], words: &Wording) -> Vec<Listing<'a>> {
    let mut room = SOURCE_LINES;
    let shown = |line: &str| text::clip(line.replace('\t', "    "), SOURCE_COLUMNS);
    let listings = sources.iter().map(|file| {
        let mut lines = file.text.lines();
        let kept: Vec<String> = lines.by_ref().take(room).map(shown).collect();
        room -= kept.len();
        Listing {
            path: &file.path,
            remark: match file.role {
                FileRole::Judged => None,
                FileRole::NotJudged => Some(words.of("file-not-judged")),
                FileRole::Late => Some(words.of("file-late")),
            },
            lines: kept,
            left_out: lines.count(),
        }
    });
    listings.collect()
}
