//! A submission's findings with the points counted.

use super::{BuildNotes, Evidence, Judgement, Localized, Scoring, Verdict, msg};
use regex::Regex;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::sync::LazyLock;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SubmissionResult {
    pub exercise: String,
    pub submission: String,
    pub verdict: Verdict,
    /// `None` after a fault of the judge.
    pub score: Option<f64>,
    pub max_score: f64,
    /// Points lost to compiler warnings, already taken off the scores.
    pub warning_penalty: f64,
    pub reading: Option<String>,
    pub build: BuildNotes,
    pub groups: Vec<GroupResult>,
    pub cases: Vec<CaseResult>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupResult {
    /// `None` gathers the cases that belong to no group.
    pub name: Option<String>,
    pub scoring: Scoring,
    pub score: Option<f64>,
    pub max_score: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub group: Option<String>,
    pub hidden: bool,
    pub hint: Option<Localized>,
    pub score: Option<f64>,
    pub max_score: f64,
    pub judgement: Judgement,
}

impl SubmissionResult {
    pub fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| !case.judgement.passed())
    }

    /// What a student may see: of a hidden case, only the verdict, the score and the hint.
    pub fn concealed(mut self) -> Self {
        let quotations = |hidden: bool| -> HashSet<Box<str>> {
            let cases = self.cases.iter().filter(|case| case.hidden == hidden);
            HashSet::from_iter(cases.filter_map(|case| case.judgement.quoted_code.clone()))
        };
        let shared = &quotations(true) & &quotations(false);
        for case in &mut self.cases {
            let judgement = &mut case.judgement;
            // A driver that serves both kinds of case may be quoted at a hidden one's line.
            if let Some(code) = judgement.quoted_code.take_if(|code| shared.contains(code)) {
                judgement.leave_out(&code);
            }
            // What never ran knows nothing of the case, unless the case is written as code.
            let knows_case = judgement.usage.is_some()
                || judgement.verdict == Verdict::JudgeError
                || judgement.quoted_code.is_some();
            if !(case.hidden && knows_case) {
                continue;
            }
            judgement.message = (!judgement.passed()).then(|| msg!("hidden-case"));
            judgement.is_concealed = true;
            judgement.usage = None;
            judgement.diagnosis = None;
            judgement.evidence.clear();
            judgement.dropped_prompts = None;
            judgement.quoted_code = None;
        }
        self
    }
}

impl Judgement {
    /// Keeps what is wrong, and drops the values that it went wrong with.
    fn leave_out(&mut self, code: &str) {
        static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#""(?:[^"\\]|\\.)*"|\b\d[\w.]*"#).expect("the pattern is valid")
        });
        let cut = |text: &str| match code.is_empty() {
            true => text.to_owned(),
            false => text.replace(code, " …"),
        };
        for (_, value) in self
            .message
            .iter_mut()
            .flat_map(|message| &mut message.args)
        {
            *value = cut(value);
        }
        for shown in &mut self.evidence {
            if let Evidence::Text { text, .. } = shown {
                let headline = cut(text);
                let (place, words) = headline.split_at(headline.find("error").unwrap_or(0));
                *text = format!("{place}{}", LITERAL.replace_all(words, "…"));
            }
        }
    }
}
