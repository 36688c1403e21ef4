//! `report.html`: the class on one page.

use super::evidence::{self, percent};
use super::folder::{DOSSIERS, page_name};
use super::words::{Words, look, middle, points};
use crate::grading::overview::{Notice, Overview, compiler_error};
use crate::grading::{Class, Result, Store, Student, ratio};
use crate::model::{Judgement, Verdict, msg};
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
    words: &'a Words<'a>,
    class: &'a Class,
    overview: &'a Overview,
    mean: String,
    median: String,
    full_marks: usize,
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

pub fn render(class: &Class, overview: &Overview, store: &Store, words: &Words) -> Result<String> {
    let mut failures = Vec::new();
    for failure in overview.failures.iter().take(FAILURES_SHOWN) {
        let example = store.mark(&class.students[failure.students[0]].id)?;
        let case = &example.parts[failure.part].result.cases[failure.case];
        let verdict = case.judgement.verdict;
        failures.push(Failure {
            exercise: &class.scheme.parts[failure.part].exercise,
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
    let (totals, out_of) = (overview.totals(), class.scheme.out_of());
    let (mean, median) = middle(&totals);
    let page = Dashboard {
        words,
        class,
        overview,
        mean: points(mean),
        median: points(median),
        full_marks: totals
            .iter()
            .filter(|total| **total >= out_of - 1e-9)
            .count(),
        bins: bins(&totals, out_of),
        failures,
        topics,
    };
    Ok(page.render().map_err(askama::Error::into_io_error)?)
}

/// The failure in one line of HTML.
fn gist(judgement: &Judgement, words: &Words) -> String {
    let advice = judgement
        .diagnosis
        .as_ref()
        .map(|found| found.advice.clone());
    let error =
        || compiler_error(judgement).map(|error| msg!("report-compiler-said", error = error));
    let gist = advice.or_else(error).or_else(|| judgement.message.clone());
    gist.map(|gist| words.html(&gist)).unwrap_or_default()
}

/// A bin holds its lower end, and the last one the top mark too.
fn bins(totals: &[f64], out_of: f64) -> Vec<Bin> {
    let mut counts = [0; BINS];
    for total in totals {
        counts[((ratio(*total, out_of) * BINS as f64 + 1e-9) as usize).min(BINS - 1)] += 1;
    }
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
        format!("{DOSSIERS}/{}.html", page_name(&student.id))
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
    fn a_mark_on_an_edge_goes_into_the_upper_bin() {
        let bins = bins(&[0.0, 17.5, 18.0, 27.0, 30.0], 30.0);
        assert_eq!(
            Vec::from_iter(bins.iter().map(|bin| bin.count)),
            [1, 0, 0, 0, 0, 1, 1, 0, 0, 2]
        );
        assert_eq!((&*bins[6].label, &*bins[6].height), ("18–21", "50.0"));
    }
}
