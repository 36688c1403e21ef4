//! A result as a first-year student reads it.

use super::page::{BAD, BOLD, FAINT, GOOD, NOTICE, TextOptions, TextPage};
use crate::digest::Digest;
use crate::model::{
    CaseResult, DiagnosisKind, GroupResult, Localized, Message, Scoring, SubmissionResult, Title,
    Verdict, msg,
};
use crate::names::one_line;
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
        // A unit test's name may hold brackets and spaces.
        let case = shlex::try_quote(case).unwrap_or_default();
        text::escape(format!(
            "{} --case {case}{}",
            self.before_case, self.after_case
        ))
    }
}

/// Conceal the result first, if it is for a student.
pub fn result(
    result: &SubmissionResult,
    options: TextOptions<'_>,
    rerun: Option<&Rerun>,
) -> String {
    let mut page = options.page();
    page.build_notes(result);
    page.gap();
    let mut failures = Vec::from_iter(result.failures());
    // What stops a case before it runs stops many, and is told once.
    let blocked = failures.extract_if(.., |case| {
        (case.judgement.usage.is_none() || case.judgement.verdict == Verdict::CompileError)
            && !case.judgement.is_concealed
    });
    let blockers = alike(blocked, |case| {
        (&case.judgement.message, &case.judgement.evidence)
    });
    if blockers
        .first()
        .is_none_or(|first| first.len() < result.cases.len())
    {
        let rows = result.groups.iter().map(|one| page.group_row(one, result));
        page.table(0, &Vec::from_iter(rows));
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
pub fn failure(case: &CaseResult, options: TextOptions<'_>) -> String {
    let mut page = options.page();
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

fn score(score: Option<f64>, most: f64) -> Message {
    let score = score.map_or("?".into(), points);
    msg!("points", score = score, most = points(most))
}

fn diagnosis(case: &CaseResult) -> Option<DiagnosisKind> {
    case.judgement.diagnosis.as_ref().map(|found| found.kind)
}

impl TextPage<'_> {
    fn build_notes(&mut self, result: &SubmissionResult) {
        let build = &result.build;
        for repair in build.repairs.iter().take(20) {
            self.labelled(0, &msg!("label-note"), &self.say(repair));
        }
        let mut diagnoses = result.cases.iter().filter_map(diagnosis);
        if build.warning_count > 0 && !diagnoses.any(|kind| kind == DiagnosisKind::Warnings) {
            let title = self.say(&msg!("warnings", count = build.warning_count));
            self.paragraph(self.paint(NOTICE, title));
            build.warnings.iter().for_each(|one| self.quoted(2, one));
        }
    }

    fn labelled(&mut self, indent: usize, label: &Message, words: &str) {
        let label = self.paint(NOTICE, self.say(label));
        self.prose(indent, 2, format!("{label} {words}"));
    }

    /// A paragraph after a red cross.
    fn crossed(&mut self, words: String) {
        self.paragraph(format!("{} {words}", self.mark(false)));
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

    fn verdict(&self, verdict: Verdict) -> String {
        self.say(&msg!("verdict", verdict = verdict))
    }

    fn failure(&mut self, names: &str, case: &CaseResult, rerun: Option<&Rerun>, with_hint: bool) {
        let judgement = &case.judgement;
        self.gap();
        let verdict = self.paint(BAD, self.verdict(judgement.verdict));
        self.crossed(format!("{}: {verdict}", self.paint(BOLD, names)));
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
            let label = self.paint(FAINT, self.say(&msg!("label-rerun")));
            self.line(2, format!("{label} {}", rerun.of(&case.name)));
        }
    }

    fn hint(&mut self, hint: &Localized) {
        let words = one_line(self.options.locale.pick(hint));
        self.labelled(2, &msg!("label-hint"), &text::escape(words));
    }

    fn failures(&mut self, mut visible: Vec<&CaseResult>, rerun: Option<&Rerun>) {
        let concealed = Vec::from_iter(visible.extract_if(.., |case| case.judgement.is_concealed));
        // Where there are many, those that fail in different ways teach most.
        let (mut kinds_shown, mut in_brief) = (Vec::new(), Vec::new());
        for &case in &visible {
            let kind = (case.judgement.verdict, diagnosis(case));
            let is_new = visible.len() <= IN_FULL || !kinds_shown.contains(&kind);
            if is_new && kinds_shown.len() < IN_FULL {
                kinds_shown.push(kind);
                self.failure(&case.name, case, rerun, true);
            } else {
                in_brief.push(case);
            }
        }
        self.gap();
        let in_brief = alike(in_brief, |case| self.gist(case));
        for same in in_brief.iter().take(IN_BRIEF) {
            let names = self.paint(BOLD, self.names(same));
            self.crossed(names + &self.gist(same[0]));
            if let Some(rerun) = rerun {
                self.line(2, self.paint(FAINT, rerun.of(&same[0].name)));
            }
        }
        if in_brief.len() > IN_BRIEF {
            let rest = in_brief[IN_BRIEF..].concat();
            let names = Vec::from_iter(rest.iter().map(|case| &*case.name).take(40)).join(", ");
            self.crossed(self.say(&msg!("more-failures", count = rest.len(), names = names)));
        }
        self.gap();
        for same in concealed
            .chunk_by(|a, b| (a.judgement.verdict, &a.hint) == (b.judgement.verdict, &b.hint))
            .take(2 * IN_BRIEF)
        {
            let (names, hidden) = (self.names(same), self.say(&msg!("group-hidden")));
            let verdict = self.verdict(same[0].judgement.verdict);
            self.crossed(format!("{names} ({hidden}): {verdict}"));
            same[0].hint.iter().for_each(|hint| self.hint(hint));
        }
    }

    fn names(&self, same: &[&CaseResult]) -> String {
        match same.len() - 1 {
            0 => same[0].name.clone(),
            count => self.say(&msg!("case-and-others", case = same[0].name, count = count)),
        }
    }

    /// A colon and the case's message, if it has one.
    fn colon_message(&self, case: &CaseResult) -> Option<String> {
        Some(format!(": {}", self.say(case.judgement.message.as_ref()?)))
    }

    /// What follows a case's name on its one line.
    fn gist(&self, case: &CaseResult) -> String {
        let label = self.say(&Title::Input.message());
        let input = case.judgement.text_titled(&Title::Input);
        let input = input.map(|input| format!(" ({label} {})", text::clip(input, 30)));
        input.unwrap_or_default() + self.colon_message(case).as_deref().unwrap_or(": ")
    }

    fn dropped_prompts(&mut self, result: &SubmissionResult) {
        let cases = result.cases.iter();
        let dropped = cases.filter_map(|case| case.judgement.dropped_prompts.as_ref());
        let doubtful = dropped.clone().flat_map(|dropped| &dropped.after_answers);
        let lines = doubtful.chain(dropped.flat_map(|dropped| &dropped.prompts));
        let mut seen = HashSet::new();
        let mut lines = lines.filter(|line| seen.insert(*line));
        let first = lines.by_ref().take(IN_BRIEF);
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
        for case in result.cases.iter().filter(is_partial).take(2 * IN_BRIEF) {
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
