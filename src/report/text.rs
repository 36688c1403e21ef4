//! A result as a first-year student reads it.

use super::page::{BAD, BOLD, FAINT, GOOD, Look, NOTICE, Page};
use crate::digest::Digest;
use crate::model::{
    CaseResult, DiagnosisKind, Evidence, GroupResult, Message, Scoring, SubmissionResult, Title,
    Verdict, msg,
};
use crate::text::{self, points};
use serde::Serialize;
use std::collections::{HashMap, HashSet};

/// More failures than these would push the first ones off the screen.
const IN_FULL: usize = 3;
const IN_BRIEF: usize = 8;

/// The command that runs this check again, to which ` --case NAME` is added.
#[derive(Debug, Clone, Default)]
pub struct Rerun {
    pub before_case: String,
    pub after_case: String,
}

impl Rerun {
    fn of(&self, case: &str) -> String {
        text::escape(format!(
            "{} --case {case}{}",
            self.before_case, self.after_case
        ))
    }
}

/// Conceal the result first, if it is for a student.
pub fn result(result: &SubmissionResult, look: Look<'_>, rerun: Option<&Rerun>) -> String {
    let mut page = look.page();
    page.build_notes(result);
    page.gap();
    let mut failures: Vec<&CaseResult> = result
        .cases
        .iter()
        .filter(|case| !case.judgement.passed())
        .collect();
    // What stops a case before it runs stops many, and is told once.
    let blocked = failures.extract_if(.., |case| {
        (case.judgement.usage.is_none() || case.judgement.verdict == Verdict::CompileError)
            && !is_concealed(case)
    });
    let blockers = alike(blocked, |case| {
        (&case.judgement.message, &case.judgement.evidence)
    });
    if blockers
        .first()
        .is_none_or(|first| first.len() < result.cases.len())
    {
        let rows: Vec<Vec<String>> = result
            .groups
            .iter()
            .map(|group| page.group_row(group, result))
            .collect();
        page.table(0, &rows);
    }
    for same in blockers.iter().take(IN_BRIEF) {
        let names = match same.len() > 1 && same.len() == result.cases.len() {
            true => page.say(&msg!("all-cases")),
            false => page.names(same),
        };
        page.failure(&names, same[0], None, false);
    }
    page.failures(failures, rerun);
    page.partial_scores(result);
    page.dropped_prompts(result);
    page.summary(result);
    page.text
}

/// One failing case: what went wrong, why, and the evidence.
pub fn failure(case: &CaseResult, look: Look<'_>) -> String {
    let mut page = look.page();
    page.failure(&case.name, case, None, true);
    page.text
}

/// The cases that have the same `likeness`, in the order of the first of each.
pub fn alike<'a, T: Serialize>(
    cases: impl IntoIterator<Item = &'a CaseResult>,
    likeness: impl Fn(&'a CaseResult) -> T,
) -> Vec<Vec<&'a CaseResult>> {
    let (mut groups, mut places) = (Vec::<Vec<_>>::new(), HashMap::new());
    for case in cases {
        let key = Digest::default().add_value(&likeness(case)).finish();
        let place = *places.entry(key).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.push(case),
            None => groups.push(vec![case]),
        }
    }
    groups
}

fn is_concealed(case: &CaseResult) -> bool {
    case.judgement
        .message
        .as_ref()
        .is_some_and(|message| message.id == "hidden-case")
}

fn score(score: Option<f64>, most: f64) -> Message {
    msg!(
        "points",
        score = score.map_or("?".into(), points),
        most = points(most)
    )
}

impl Page<'_> {
    fn build_notes(&mut self, result: &SubmissionResult) {
        let build = &result.build;
        for repair in build.repairs.iter().take(20) {
            self.labelled(0, &msg!("label-note"), &self.say(repair));
        }
        let is_told = result.cases.iter().any(|case| {
            case.judgement
                .diagnosis
                .as_ref()
                .is_some_and(|found| found.kind == DiagnosisKind::Warnings)
        });
        if build.warning_count > 0 && !is_told {
            self.prose(
                0,
                2,
                self.paint(
                    NOTICE,
                    self.say(&msg!("warnings", count = build.warning_count)),
                ),
            );
            for warning in &build.warnings {
                self.line(2, format!("{} {warning}", self.paint(FAINT, "│")));
            }
        }
    }

    fn labelled(&mut self, indent: usize, label: &Message, words: &str) {
        self.prose(
            indent,
            2,
            format!("{} {words}", self.paint(NOTICE, self.say(label))),
        );
    }

    fn group_row(&self, group: &GroupResult, result: &SubmissionResult) -> Vec<String> {
        let cases = || result.cases.iter().filter(|case| case.group == group.name);
        let (passed, total) = (
            cases().filter(|case| case.judgement.passed()).count(),
            cases().count(),
        );
        let name = group
            .name
            .clone()
            .unwrap_or_else(|| self.say(&msg!("ungrouped")));
        let remarks = [
            (cases().all(|case| case.hidden), msg!("group-hidden")),
            (
                group.scoring == Scoring::All && passed < total,
                msg!("group-all-or-nothing"),
            ),
        ];
        let remarks: Vec<String> = remarks
            .iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, remark)| self.say(remark))
            .collect();
        vec![
            format!("{} {name}", self.mark(passed == total)),
            self.say(&msg!("cases-passed", passed = passed, count = total)),
            self.say(&score(group.score, group.max_score)),
            if remarks.is_empty() {
                String::new()
            } else {
                self.paint(FAINT, remarks.join(", "))
            },
        ]
    }

    fn verdict(&self, verdict: Verdict) -> String {
        self.say(&msg!("verdict", verdict = verdict))
    }

    fn failure(&mut self, names: &str, case: &CaseResult, rerun: Option<&Rerun>, with_hint: bool) {
        let judgement = &case.judgement;
        self.gap();
        self.prose(
            0,
            2,
            format!(
                "{} {}: {}",
                self.mark(false),
                self.paint(BOLD, names),
                self.paint(BAD, self.verdict(judgement.verdict))
            ),
        );
        if let Some(message) = &judgement.message {
            self.prose(2, 0, self.say(message));
        }
        for evidence in &judgement.evidence {
            self.evidence(2, evidence);
        }
        if let Some(diagnosis) = &judgement.diagnosis {
            self.labelled(2, &msg!("label-why"), &self.say(&diagnosis.advice));
        }
        if let Some(hint) = case.hint.as_ref().filter(|_| with_hint) {
            self.hint(hint);
        }
        if let Some(rerun) = rerun {
            self.line(
                2,
                format!(
                    "{} {}",
                    self.paint(FAINT, self.say(&msg!("label-rerun"))),
                    rerun.of(&case.name)
                ),
            );
        }
    }

    fn hint(&mut self, hint: &crate::model::Localized) {
        let words = self
            .look
            .locale
            .pick(hint)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        self.labelled(2, &msg!("label-hint"), &text::escape(words));
    }

    fn failures(&mut self, failures: Vec<&CaseResult>, rerun: Option<&Rerun>) {
        let (concealed, visible): (Vec<&CaseResult>, Vec<&CaseResult>) =
            failures.into_iter().partition(|case| is_concealed(case));
        // Where there are many, those that fail in different ways teach most.
        let kind = |case: &CaseResult| {
            (
                case.judgement.verdict,
                case.judgement.diagnosis.as_ref().map(|found| found.kind),
            )
        };
        let (mut in_full, mut in_brief): (Vec<&CaseResult>, Vec<&CaseResult>) =
            (Vec::new(), Vec::new());
        for &case in &visible {
            let is_new =
                visible.len() <= IN_FULL || in_full.iter().all(|shown| kind(shown) != kind(case));
            if is_new && in_full.len() < IN_FULL {
                &mut in_full
            } else {
                &mut in_brief
            }
            .push(case);
        }
        for case in in_full {
            self.failure(&case.name, case, rerun, true);
        }
        self.gap();
        let in_brief = alike(in_brief, |case| self.gist(case));
        for same in in_brief.iter().take(IN_BRIEF) {
            self.in_brief(same, rerun);
        }
        if in_brief.len() > IN_BRIEF {
            let rest = in_brief[IN_BRIEF..].concat();
            let names: Vec<&str> = rest
                .iter()
                .map(|case| case.name.as_str())
                .take(40)
                .collect();
            self.prose(
                0,
                2,
                format!(
                    "{} {}",
                    self.mark(false),
                    self.say(&msg!(
                        "more-failures",
                        count = rest.len(),
                        names = names.join(", ")
                    ))
                ),
            );
        }
        self.gap();
        for same in concealed
            .chunk_by(|a, b| (a.judgement.verdict, &a.hint) == (b.judgement.verdict, &b.hint))
            .take(2 * IN_BRIEF)
        {
            let names = self.names(same);
            self.prose(
                0,
                2,
                format!(
                    "{} {names} ({}): {}",
                    self.mark(false),
                    self.say(&msg!("group-hidden")),
                    self.verdict(same[0].judgement.verdict)
                ),
            );
            same[0].hint.iter().for_each(|hint| self.hint(hint));
        }
    }

    fn names(&self, same: &[&CaseResult]) -> String {
        match same.len() - 1 {
            0 => same[0].name.clone(),
            count => self.say(&msg!("case-and-others", case = same[0].name, count = count)),
        }
    }

    /// What follows a case's name on its one line.
    fn gist(&self, case: &CaseResult) -> String {
        let input = case
            .judgement
            .evidence
            .iter()
            .find_map(|evidence| match evidence {
                Evidence::Text {
                    title: Title::Input,
                    text,
                } => Some(format!(
                    " ({} {})",
                    self.say(&Title::Input.message()),
                    text::clip(text, 30)
                )),
                _ => None,
            });
        let message = case
            .judgement
            .message
            .as_ref()
            .map(|message| self.say(message))
            .unwrap_or_default();
        format!("{}: {message}", input.unwrap_or_default())
    }

    fn in_brief(&mut self, same: &[&CaseResult], rerun: Option<&Rerun>) {
        let names = self.paint(BOLD, self.names(same));
        self.prose(
            0,
            2,
            format!("{} {names}{}", self.mark(false), self.gist(same[0])),
        );
        if let Some(rerun) = rerun {
            self.line(2, self.paint(FAINT, rerun.of(&same[0].name)));
        }
    }

    fn dropped_prompts(&mut self, result: &SubmissionResult) {
        let dropped = || {
            result
                .cases
                .iter()
                .filter_map(|case| case.judgement.dropped_prompts.as_ref())
        };
        let doubtful = dropped().flat_map(|dropped| &dropped.after_answers);
        let lines = doubtful.chain(dropped().flat_map(|dropped| &dropped.prompts));
        let mut seen = HashSet::new();
        let mut lines = lines.filter(|line| seen.insert(*line));
        let mut shown: Vec<String> = lines
            .by_ref()
            .take(IN_BRIEF)
            .map(|line| format!("`{line}`"))
            .collect();
        shown.extend(lines.next().map(|_| "…".to_owned()));
        if !shown.is_empty() {
            let words = self.say(&msg!("prompts-ignored", lines = shown.join(", ")));
            self.labelled(0, &msg!("label-note"), &words);
        }
    }

    /// Cases that passed, but that a checker did not give all their points.
    fn partial_scores(&mut self, result: &SubmissionResult) {
        let is_partial = |case: &&CaseResult| {
            case.judgement.passed()
                && (case.judgement.credit < 1.0
                    || case
                        .judgement
                        .points
                        .is_some_and(|points| points < case.max_score))
        };
        self.gap();
        for case in result.cases.iter().filter(is_partial).take(2 * IN_BRIEF) {
            let words = case
                .judgement
                .message
                .as_ref()
                .map_or(String::new(), |message| format!(": {}", self.say(message)));
            self.prose(
                0,
                2,
                format!(
                    "{} {}, {}{words}",
                    self.paint(NOTICE, "~"),
                    case.name,
                    self.say(&score(case.score, case.max_score))
                ),
            );
        }
    }

    fn summary(&mut self, result: &SubmissionResult) {
        self.gap();
        if let Some(reading) = result.reading.as_ref().filter(|_| {
            result
                .cases
                .iter()
                .any(|case| case.judgement.usage.is_some())
        }) {
            self.prose(0, 2, self.say(&msg!("reading", name = reading)));
        }
        if result.warning_penalty > 0.0 {
            self.prose(
                0,
                2,
                self.say(&msg!(
                    "warning-penalty",
                    points = points(result.warning_penalty)
                )),
            );
        }
        let style = if result.verdict == Verdict::Accepted {
            GOOD
        } else {
            BAD
        }
        .bold();
        let score = if result.score.is_some() {
            score(result.score, result.max_score)
        } else {
            msg!("no-score")
        };
        self.prose(
            0,
            2,
            format!(
                "{}: {}",
                self.paint(style, self.verdict(result.verdict)),
                self.say(&score)
            ),
        );
    }
}
