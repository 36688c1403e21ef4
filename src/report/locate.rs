//! What a search for a fix came to, for a student and for scripts.

use super::json;
use super::page::{BAD, BOLD, GOOD, TextOptions, TextPage};
use crate::course::Course;
use crate::i18n::Locale;
use crate::model::{
    CaseResult, DiagnosisKind, Disclosure, Fix, LineEdit, Located, SearchEnd, SubmissionResult, msg,
};
use crate::text;
use serde_json::json;
use std::time::Duration;

/// Of a line of source, in columns.
const LONGEST_LINE: usize = 200;

pub struct Search<'a> {
    pub located: &'a Located,
    pub disclosure: Disclosure,
    /// What the search was given.
    pub time: Duration,
}

/// After a failure that is the program's own. No small edit does without a forbidden function.
pub(super) fn suggest(page: &mut TextPage<'_>, result: &SubmissionResult, command: &str) {
    let may_be_mended = |case: &CaseResult| {
        let diagnosis = case.judgement.diagnosis.as_ref();
        diagnosis.is_none_or(|found| found.kind != DiagnosisKind::Forbidden)
    };
    if result.score.is_some() && result.failures().any(may_be_mended) {
        let words = page.say(&msg!("locate-suggestion"));
        page.line(0, format!("{words} {}", text::escape(command)));
    }
}

fn source_line(line: &str) -> String {
    text::clip(line.replace('\t', "    "), LONGEST_LINE)
}

impl Search<'_> {
    /// What follows the report of the check.
    pub fn text(&self, options: TextOptions<'_>) -> String {
        let mut page = options.page();
        page.line(0, "");
        if let Some(flags) = &self.located.strict_flags {
            page.tell(&flags.message());
        }
        match &self.located.end {
            SearchEnd::Found(fix) => self.fix(&mut page, fix),
            SearchEnd::AlreadyPasses => page.tell(&msg!("locate-already-passes")),
            SearchEnd::NoFix => page.tell(&msg!("locate-no-fix")),
            SearchEnd::OutOfTime => {
                let time = format!("{} s", self.time.as_secs_f64());
                page.tell(&msg!("locate-out-of-time", time = time));
            }
            SearchEnd::NotSearchable => page.tell(&msg!("locate-not-searchable")),
        }
        page.text
    }

    fn fix(&self, page: &mut TextPage<'_>, fix: &Fix) {
        page.tell(&msg!("locate-found", count = fix.edits.len()));
        for edit in &fix.edits {
            let [place, hint] = edit.hint();
            page.prose(
                2,
                2,
                format!(
                    "{}: {}",
                    page.paint(BOLD, page.say(&place)),
                    page.say(&hint)
                ),
            );
            if self.disclosure != Disclosure::Edit {
                page.quoted(4, &source_line(edit.before.trim_start()));
                continue;
            }
            page.line(
                4,
                page.paint(BAD, format!("- {}", source_line(&edit.before))),
            );
            for line in edit.after.lines() {
                page.line(4, page.paint(GOOD, format!("+ {}", source_line(line))));
            }
        }
    }

    /// What `check` gives, and the search's own fields.
    pub fn json(&self, course: &Course, result: &SubmissionResult, locale: &Locale) -> String {
        let shown = |line: &str| (self.disclosure == Disclosure::Edit).then(|| line.to_owned());
        let edit = |it: &LineEdit| json!({ "file": it.file, "line": it.line, "kind": it.kind, "before": shown(&it.before), "after": shown(&it.after) });
        let fix = |it: &Fix| json!({ "edits": Vec::from_iter(it.edits.iter().map(edit)), "cases_gained": it.cases_gained });
        let mut result = json::result(result, locale);
        result["fix"] = json!(self.located.fix().map(fix));
        result["search"] = match &self.located.end {
            SearchEnd::Found(_) => json!("found"),
            other => json!(other),
        };
        result["strict_flags"] = json!(self.located.strict_flags);
        json::document(json!({ "course": json::course(course), "results": [result] }))
    }
}
