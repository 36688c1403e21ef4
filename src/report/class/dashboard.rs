//! `report.html`: the class on one page.

use super::evidence::{self, percent};
use super::fixes::{self, FixList};
use super::wording::{Wording, points};
use crate::grading::output::{STUDENT_PAGES, page_name};
use crate::grading::overview::{Failure, Notice, Overview, compiler_error};
use crate::grading::{Class, MarkedClass, Result, Student, has_run};
use crate::model::{Judgement, Verdict, msg};
use crate::score::ratio;
use crate::text;
use askama::Template;
use std::collections::{BTreeMap, HashSet};

const BINS: usize = 10;
/// So that the page of a large class opens at once. The table has everyone all the same.
const FAILURES_SHOWN: usize = 30;
const EXAMPLES_SHOWN: usize = 3;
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
    failures: Vec<FailedCase<'a>>,
    failures_left_out: usize,
    near_misses: Vec<FixList<'a>>,
    same_fixes: Vec<FixList<'a>>,
    /// For each student, the headings under which they have something open.
    topics: Vec<Vec<String>>,
}

struct Bin {
    label: String,
    count: usize,
    /// In percent of the tallest.
    height: String,
    /// In percent of its own count.
    provisional_share: String,
}

/// All who fail one case, or all whose program for one exercise does not build.
struct FailedCase<'a> {
    exercise: &'a str,
    case: Option<&'a str>,
    /// Those who fail no earlier case, by how they fail this one.
    ways: Vec<Way<'a>>,
    fail_earlier_too: Vec<usize>,
}

struct Way<'a> {
    verdict: Verdict,
    gist: String,
    html: String,
    students: &'a [usize],
}

impl FailedCase<'_> {
    fn count(&self) -> usize {
        let first = self.ways.iter().map(|way| way.students.len());
        first.sum::<usize>() + self.fail_earlier_too.len()
    }
}

pub fn render(marked: &MarkedClass, overview: &Overview, words: &Wording) -> Result<String> {
    let class = &marked.class;
    let mut topics = vec![Vec::new(); class.students.len()];
    for notices in overview.open_topics() {
        let topic = words.topic(notices);
        for student in notices.iter().flat_map(|notice| &notice.students) {
            let own: &mut Vec<String> = &mut topics[*student];
            own.extend((own.last() != Some(&topic)).then(|| topic.clone()));
        }
    }
    let mut failures = failed_cases(marked, overview, words)?;
    let failures_left_out = failures.len().saturating_sub(FAILURES_SHOWN);
    failures.truncate(FAILURES_SHOWN);
    let page = Dashboard {
        words,
        class,
        overview,
        bins: bins(
            overview.histogram(overview.final_totals()),
            overview.histogram(&overview.provisional_totals()),
            class.scheme.out_of(),
        ),
        failures,
        failures_left_out,
        near_misses: fixes::near_misses(overview, words),
        same_fixes: fixes::same_fixes(marked.groups(), words),
        topics,
    };
    Ok(page.render().map_err(askama::Error::into_io_error)?)
}

/// The cases that are somebody's first failure, the most failed first.
fn failed_cases<'a>(
    marked: &'a MarkedClass,
    overview: &'a Overview,
    words: &Wording,
) -> Result<Vec<FailedCase<'a>>> {
    let mut by_case: BTreeMap<_, Vec<&Failure>> = BTreeMap::new();
    for failure in &overview.failures {
        let verdict = overview.rows[failure.students[0]].exercises[failure.exercise].verdict;
        let case = has_run(verdict).then_some(failure.case);
        by_case
            .entry((failure.exercise, case))
            .or_default()
            .push(failure);
    }
    let mut all = Vec::new();
    for ((exercise, case), failures) in by_case {
        let rules = &marked.class.scheme.exercises[exercise];
        let first: HashSet<_> = failures.iter().flat_map(|one| &one.students).collect();
        let failing = case
            .iter()
            .flat_map(|at| &overview.pass_counts[exercise].failing[*at]);
        let ways = failures.iter().enumerate().map(|(at, failure)| {
            let example = marked.mark_of(failure.students[0])?;
            let case = &example.exercises[exercise].result.cases[failure.case];
            let html =
                (at < EXAMPLES_SHOWN).then(|| evidence::render(&evidence::to_show(case), words));
            Ok(Way {
                verdict: case.judgement.verdict,
                gist: gist(&case.judgement, words),
                html: html
                    .transpose()
                    .map_err(askama::Error::into_io_error)?
                    .unwrap_or_default(),
                students: &failure.students,
            })
        });
        all.push(FailedCase {
            exercise: &rules.name,
            case: case.map(|at| &*rules.empty_result.cases[at].name),
            ways: ways.collect::<Result<_>>()?,
            fail_earlier_too: failing
                .filter(|one| !first.contains(one))
                .copied()
                .collect(),
        });
    }
    all.sort_by_key(|failure| std::cmp::Reverse(failure.count()));
    Ok(all)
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

fn bins(settled: [usize; BINS], provisional: [usize; BINS], out_of: f64) -> Vec<Bin> {
    let count = |at: usize| settled[at] + provisional[at];
    let tallest = (0..BINS).map(count).max().unwrap_or(0);
    let edge = |at: usize| text::points(out_of * at as f64 / BINS as f64);
    let bin = |at: usize| Bin {
        label: format!("{}–{}", edge(at), edge(at + 1)),
        count: count(at),
        height: percent(ratio(count(at) as f64, tallest as f64)),
        provisional_share: percent(ratio(provisional[at] as f64, count(at) as f64)),
    };
    (0..BINS).map(bin).collect()
}

impl Dashboard<'_> {
    /// To that exercise on their page, if one is named.
    fn link(student: &Student, exercise: &str) -> String {
        let page = format!("{STUDENT_PAGES}/{}.html", page_name(&student.id));
        match exercise {
            "" => page,
            name => format!("{page}#exercise-{name}"),
        }
    }

    fn flagged(&self) -> usize {
        self.topics
            .iter()
            .filter(|topics| !topics.is_empty())
            .count()
    }

    fn rate(failing: &[usize], built: &usize) -> String {
        percent(1.0 - ratio(failing.len() as f64, *built as f64))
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
        let bins = bins(
            [1, 0, 0, 0, 0, 1, 1, 0, 0, 1],
            [0, 0, 0, 0, 0, 0, 0, 0, 0, 1],
            30.0,
        );
        assert_eq!((bins[9].count, &*bins[9].provisional_share), (2, "50.0"));
        assert_eq!((&*bins[6].label, &*bins[6].height), ("18–21", "50.0"));
    }
}
