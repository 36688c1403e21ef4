//! `report.html`: the class on one page.

use super::evidence::{self, percent};
use super::wording::{Wording, points, verdict_style};
use crate::grading::output::{STUDENT_PAGES, page_name};
use crate::grading::overview::{Notice, Overview, compiler_error};
use crate::grading::{Class, MarkedClass, Result, Student};
use crate::model::{Judgement, Verdict, msg};
use crate::score::ratio;
use crate::text;
use askama::Template;

const BINS: usize = 10;
/// So that the page of a large class opens at once. The table has everyone all the same.
const FAILURES_SHOWN: usize = 30;
const NOTICES_SHOWN: usize = 200;
const NAMES_SHOWN: usize = 200;
const ROWS_SHOWN: usize = 200;

#[derive(Template)]
#[template(path = "report.html")]
struct Dashboard<'a> {
    words: &'a Wording<'a>,
    class: &'a Class,
    overview: &'a Overview,
    bins: Vec<Bin>,
    failures: Vec<Failure<'a>>,
    /// For each student, the headings under which they are flagged.
    topics: Vec<Vec<String>>,
}

struct Bin {
    label: String,
    count: usize,
    /// In percent of the tallest.
    height: String,
}

struct Failure<'a> {
    exercise: &'a str,
    /// `None` if the program did not build, which no one case is to blame for.
    case: Option<String>,
    verdict: Verdict,
    gist: String,
    html: String,
    students: &'a [usize],
}

pub fn render(marked: &MarkedClass, overview: &Overview, words: &Wording) -> Result<String> {
    let (class, mut failures) = (&marked.class, Vec::new());
    for failure in overview.failures.iter().take(FAILURES_SHOWN) {
        let example = marked.mark_of(failure.students[0])?;
        let case = &example.exercises[failure.exercise].result.cases[failure.case];
        let verdict = case.judgement.verdict;
        failures.push(Failure {
            exercise: &class.scheme.exercises[failure.exercise].name,
            case: (verdict != Verdict::CompileError).then(|| case.name.clone()),
            verdict,
            gist: gist(&case.judgement, words),
            html: evidence::render(&evidence::to_show(case), words)
                .map_err(askama::Error::into_io_error)?,
            students: &failure.students,
        });
    }
    let mut topics = vec![Vec::new(); class.students.len()];
    for notices in overview.topics() {
        let topic = words.topic(notices);
        for student in notices.iter().flat_map(|notice| &notice.students) {
            let own: &mut Vec<String> = &mut topics[*student];
            own.extend((own.last() != Some(&topic)).then(|| topic.clone()));
        }
    }
    let page = Dashboard {
        words,
        class,
        overview,
        bins: bins(overview.histogram(), class.scheme.out_of()),
        failures,
        topics,
    };
    Ok(page.render().map_err(askama::Error::into_io_error)?)
}

/// The failure in one line of HTML.
fn gist(judgement: &Judgement, words: &Wording) -> String {
    let advice = judgement
        .diagnosis
        .as_ref()
        .map(|found| found.advice.clone());
    let error =
        || compiler_error(judgement).map(|error| msg!("report-compiler-said", error = error));
    let gist = advice.or_else(error).or_else(|| judgement.message.clone());
    gist.map(|gist| words.html(&gist)).unwrap_or_default()
}

fn bins(counts: [usize; BINS], out_of: f64) -> Vec<Bin> {
    let tallest = counts.into_iter().max().unwrap_or(0);
    let edge = |at: usize| text::points(out_of * at as f64 / BINS as f64);
    let bin = |(at, count): (usize, usize)| Bin {
        label: format!("{}–{}", edge(at), edge(at + 1)),
        count,
        height: percent(ratio(count as f64, tallest as f64)),
    };
    counts.into_iter().enumerate().map(bin).collect()
}

impl Dashboard<'_> {
    fn link(student: &Student) -> String {
        format!("{STUDENT_PAGES}/{}.html", page_name(&student.id))
    }

    fn flagged(&self) -> usize {
        self.topics
            .iter()
            .filter(|topics| !topics.is_empty())
            .count()
    }

    fn rate(passed: usize, built: usize) -> String {
        percent(ratio(passed as f64, built as f64))
    }

    /// What a column is sorted by. No mark comes before a zero.
    fn order(points: Option<f64>) -> String {
        text::points(points.unwrap_or(-1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bin_is_as_tall_as_its_share_of_the_tallest() {
        let bins = bins([1, 0, 0, 0, 0, 1, 1, 0, 0, 2], 30.0);
        assert_eq!((&*bins[6].label, &*bins[6].height), ("18–21", "50.0"));
    }
}
