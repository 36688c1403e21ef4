//! A result as a first-year student reads it.

use super::failures::{Detail, is_in_code};
use super::page::{BAD, FAINT, GOOD, NOTICE, TextOptions, TextPage};
use crate::model::{
    CaseResult, Diagnosis, DiagnosisKind, GroupResult, Message, Scoring, SubmissionResult, Verdict,
    msg,
};
use crate::text::points;
use std::collections::{BTreeSet, HashSet};

pub use super::failures::{Rerun, alike};

/// A report on several cases is cut down until it has no more lines than this, if it can be.
const SCREEN_LINES: usize = 36;
const MOST_LISTED: usize = 8;

/// Conceal the result first, if it is for a student.
pub fn result(
    result: &SubmissionResult,
    options: TextOptions<'_>,
    rerun: Option<&Rerun>,
) -> String {
    let fitting = result.cases.len() > 1;
    let details = Detail::LEVELS
        .iter()
        .take(if fitting { usize::MAX } else { 1 });
    let mut text = String::new();
    for &detail in details {
        text = report(result, options, rerun, detail);
        if text.lines().count() <= SCREEN_LINES {
            break;
        }
    }
    text
}

fn report(
    result: &SubmissionResult,
    options: TextOptions<'_>,
    rerun: Option<&Rerun>,
    detail: Detail,
) -> String {
    let mut page = options.page();
    for repair in result.build.repairs.iter().take(20) {
        page.labelled(0, &msg!("label-note"), &page.say(repair));
    }
    let mut failures = Vec::from_iter(result.failures());
    // What stops a case before it runs stops many, and is told once.
    let blocked = failures.extract_if(.., |case| {
        (case.judgement.usage.is_none() || case.judgement.verdict == Verdict::CompileError)
            && !case.judgement.is_concealed
    });
    let blockers = alike(blocked, |case| {
        (&case.judgement.message, &case.judgement.evidence)
    });
    let concealed = Vec::from_iter(failures.extract_if(.., |case| case.judgement.is_concealed));
    // A mistake that is known by its line leads the report.
    let leads = failures.iter().any(|case| is_in_code(case));
    if leads {
        page.failures(&failures, rerun, detail);
    }
    page.gap();
    page.warnings(result);
    page.gap();
    if blockers
        .first()
        .is_none_or(|first| first.len() < result.cases.len())
    {
        let rows = result.groups.iter().map(|one| page.group_row(one, result));
        page.table(0, &Vec::from_iter(rows));
    }
    for same in blockers.iter().take(MOST_LISTED) {
        let names = match same.len() > 1 && same.len() == result.cases.len() {
            true => page.say(&msg!("all-cases")),
            false => page.names(same),
        };
        // With no run, there is no command that would show more.
        page.failure(&names, same[0], usize::MAX);
    }
    if !leads {
        page.failures(&failures, rerun, detail);
    }
    page.hidden_failures(&concealed, detail);
    page.partial_scores(result);
    page.dropped_prompts(result);
    page.summary(result);
    if let Some(command) = rerun.and_then(|it| it.locate.as_ref()) {
        super::locate::suggest(&mut page, result, command);
    }
    page.text
}

/// One failing case: what went wrong, why, and the evidence.
pub fn failure(case: &CaseResult, options: TextOptions<'_>) -> String {
    let mut page = options.page();
    page.failure(&case.name, case, usize::MAX);
    case.hint.iter().for_each(|hint| page.hint(hint));
    page.text
}

fn score(score: Option<f64>, most: f64) -> Message {
    let score = score.map_or("?".into(), points);
    msg!("points", score = score, most = points(most))
}

impl TextPage<'_> {
    /// But for those that a diagnosis has told of.
    fn warnings(&mut self, result: &SubmissionResult) {
        let found = Vec::from_iter(
            result
                .cases
                .iter()
                .filter_map(|it| it.judgement.diagnosis.as_ref()),
        );
        let place = |found: &Diagnosis| {
            let (file, line) = (
                found.advice.argument("file")?,
                found.advice.argument("line")?,
            );
            Some(format!("{file}:{line}:"))
        };
        let told = BTreeSet::from_iter(found.iter().filter_map(|it| place(it)));
        let build = &result.build;
        let is_untold = |warning: &&String| !told.iter().any(|it| warning.starts_with(it));
        let untold = Vec::from_iter(build.warnings.iter().filter(is_untold));
        let count = build
            .warning_count
            .saturating_sub(build.warnings.len() - untold.len());
        if count > 0 && !found.iter().any(|it| it.kind == DiagnosisKind::Warnings) {
            let id = match count < build.warning_count {
                true => "other-warnings",
                false => "warnings",
            };
            self.paragraph(self.paint(NOTICE, self.say(&msg!(id, count = count))));
            untold.iter().for_each(|one| self.quoted(2, one));
        }
    }

    fn group_row(&self, group: &GroupResult, result: &SubmissionResult) -> Vec<String> {
        let cases = || result.cases.iter().filter(|case| case.group == group.name);
        let total = cases().count();
        let passed = cases().filter(|case| case.judgement.passed()).count();
        let name = group.name.clone();
        let name = name.unwrap_or_else(|| self.say(&msg!("ungrouped")));
        let mut remarks = Vec::new();
        if cases().all(|case| case.hidden) {
            remarks.push(self.say(&msg!("group-hidden")));
        }
        if group.scoring == Scoring::All && passed < total {
            remarks.push(self.say(&msg!("group-all-or-nothing")));
        }
        vec![
            format!("{} {name}", self.mark(passed == total)),
            self.say(&msg!("cases-passed", passed = passed, count = total)),
            self.say(&score(group.score, group.max_score)),
            match remarks.is_empty() {
                true => String::new(),
                false => self.paint(FAINT, remarks.join(", ")),
            },
        ]
    }

    fn dropped_prompts(&mut self, result: &SubmissionResult) {
        let cases = result.cases.iter();
        let dropped = cases.filter_map(|case| case.judgement.dropped_prompts.as_ref());
        let doubtful = dropped.clone().flat_map(|dropped| &dropped.after_answers);
        let lines = doubtful.chain(dropped.flat_map(|dropped| &dropped.prompts));
        let mut seen = HashSet::new();
        let mut lines = lines.filter(|line| seen.insert(*line));
        let first = lines.by_ref().take(MOST_LISTED);
        let mut shown = Vec::from_iter(first.map(|line| format!("`{line}`")));
        shown.extend(lines.next().map(|_| "…".to_owned()));
        if !shown.is_empty() {
            let words = self.say(&msg!("prompts-ignored", lines = shown.join(", ")));
            self.labelled(0, &msg!("label-note"), &words);
        }
    }

    /// Cases that passed, but that a checker did not give all their points.
    fn partial_scores(&mut self, result: &SubmissionResult) {
        let is_partial = |case: &&CaseResult| {
            let own = &case.judgement;
            own.passed() && (own.credit < 1.0 || own.points.is_some_and(|it| it < case.max_score))
        };
        self.gap();
        for case in result.cases.iter().filter(is_partial).take(2 * MOST_LISTED) {
            let (sign, name) = (self.paint(NOTICE, "~"), &case.name);
            let score = self.say(&score(case.score, case.max_score));
            let words = self.colon_message(case).unwrap_or_default();
            self.paragraph(format!("{sign} {name}, {score}{words}"));
        }
    }

    fn summary(&mut self, result: &SubmissionResult) {
        self.gap();
        let has_run = result.cases.iter().any(|one| one.judgement.usage.is_some());
        if let Some(reading) = result.reading.as_ref().filter(|_| has_run) {
            self.tell(&msg!("reading", name = reading));
        }
        if result.warning_penalty > 0.0 {
            let lost = points(result.warning_penalty);
            self.tell(&msg!("warning-penalty", points = lost));
        }
        let style = match result.verdict {
            Verdict::Accepted => GOOD.bold(),
            _ => BAD.bold(),
        };
        let score = match result.score {
            Some(_) => score(result.score, result.max_score),
            None => msg!("no-score"),
        };
        let verdict = self.paint(style, self.verdict(result.verdict));
        self.paragraph(format!("{verdict}: {}", self.say(&score)));
    }
}
