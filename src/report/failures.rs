//! Failed cases as text: the cause first, and each cause once.

use super::page::{BAD, BOLD, FAINT, NOTICE, TextPage};
use crate::digest::Digest;
use crate::model::{CaseResult, Evidence, Localized, Message, Title, Verdict, msg};
use crate::names::one_line;
use crate::text;
use serde::Serialize;
use std::collections::HashMap;

const MOST_NAMES: usize = 12;

/// How much is told of a result's failures.
#[derive(Clone, Copy)]
pub struct Detail {
    in_full: usize,
    /// With one line each.
    in_brief: usize,
    /// Of each piece of evidence.
    lines: usize,
    /// Whether a brief failure has its command too.
    has_commands: bool,
}

impl Detail {
    /// From the most to the least.
    pub const LEVELS: [Self; 5] = [
        Self {
            in_full: 3,
            in_brief: 8,
            lines: usize::MAX,
            has_commands: true,
        },
        Self {
            in_full: 3,
            in_brief: 6,
            lines: 12,
            has_commands: false,
        },
        Self {
            in_full: 2,
            in_brief: 4,
            lines: 12,
            has_commands: false,
        },
        Self {
            in_full: 1,
            in_brief: 4,
            lines: 12,
            has_commands: false,
        },
        Self {
            in_full: 1,
            in_brief: 3,
            lines: 7,
            has_commands: false,
        },
    ];
}

/// The command that runs this check again, to which ` --case NAME` is added.
#[derive(Debug, Clone, Default)]
pub struct Rerun {
    pub before_case: String,
    pub after_case: String,
    /// The command that searches for the line at fault, if that is to be suggested after a failure.
    pub locate: Option<String>,
}

impl Rerun {
    fn of(&self, case: &str) -> String {
        // A unit test's name may hold brackets and spaces.
        let case = crate::os::shell_word(case);
        text::escape(format!(
            "{} --case {case}{}",
            self.before_case, self.after_case
        ))
    }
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

pub fn is_in_code(case: &CaseResult) -> bool {
    let found = case.judgement.diagnosis.as_ref();
    found.is_some_and(|it| it.kind.is_in_code())
}

/// What failures share that one change would mend. One with no known cause shares it with none.
#[derive(Serialize)]
enum Cause<'a> {
    Known {
        advice: &'a str,
        file: Option<&'a str>,
        line: Option<&'a str>,
    },
    Unknown {
        case: &'a str,
    },
}

impl<'a> Cause<'a> {
    fn of(case: &'a CaseResult) -> Self {
        let Some(found) = &case.judgement.diagnosis else {
            return Self::Unknown { case: &case.name };
        };
        let file = found.advice.argument("file");
        Self::Known {
            advice: &found.advice.id,
            file,
            // With no file, it is a line of the output.
            line: file.and(found.advice.argument("line")),
        }
    }
}

impl TextPage<'_> {
    pub(super) fn labelled(&mut self, indent: usize, label: &Message, words: &str) {
        let label = self.paint(NOTICE, self.say(label));
        self.prose(indent, 2, format!("{label} {words}"));
    }

    /// A paragraph after a red cross.
    fn crossed(&mut self, words: String) {
        self.paragraph(format!("{} {words}", self.mark(false)));
    }

    pub(super) fn verdict(&self, verdict: Verdict) -> String {
        self.say(&msg!("verdict", verdict = verdict))
    }

    /// With at most so many lines of each piece of evidence.
    pub(super) fn failure(&mut self, names: &str, case: &CaseResult, most_lines: usize) {
        let judgement = &case.judgement;
        self.gap();
        let verdict = self.paint(BAD, self.verdict(judgement.verdict));
        self.crossed(format!("{}: {verdict}", self.paint(BOLD, names)));
        let advice = judgement.diagnosis.as_ref().map(|found| &found.advice);
        let told = advice.and_then(|it| it.argument("cause"));
        let is_told = |message: &&Message| told.is_some() && message.argument("cause") == told;
        let message = judgement.message.as_ref().filter(|it| !is_told(it));
        // A mistake in the code comes before its effect. Other advice refers to the message.
        let (before, after) = match is_in_code(case) && judgement.usage.is_some() {
            true => (None, message),
            false => (message, None),
        };
        before.iter().for_each(|it| self.prose(2, 0, self.say(it)));
        if let Some(advice) = advice {
            self.labelled(2, &msg!("label-why"), &self.say(advice));
        }
        after.iter().for_each(|it| self.prose(2, 0, self.say(it)));
        for evidence in &judgement.evidence {
            self.clipped_evidence(evidence, most_lines);
        }
    }

    fn clipped_evidence(&mut self, evidence: &Evidence, most_lines: usize) {
        let mut whole = self.options.page();
        whole.evidence(2, evidence);
        let lines = Vec::from_iter(whole.text.split_inclusive('\n'));
        // The title does not count.
        let surplus = (lines.len() - 1).saturating_sub(most_lines);
        let left_out = match evidence {
            _ if surplus == 0 => return self.text.push_str(&whole.text),
            Evidence::Histogram(_) => return self.text.push_str(&whole.text),
            // A dialogue goes wrong at its end.
            Evidence::Dialogue(_) => 1..surplus + 2,
            _ => most_lines..lines.len(),
        };
        self.text.push_str(&lines[..left_out.start].concat());
        self.quoted(2, "…");
        self.text.push_str(&lines[left_out.end..].concat());
    }

    pub(super) fn hint(&mut self, hint: &Localized) {
        let words = one_line(self.options.locale.pick(hint));
        self.labelled(2, &msg!("label-hint"), &text::escape(words));
    }

    pub(super) fn failures(
        &mut self,
        cases: &[&CaseResult],
        rerun: Option<&Rerun>,
        detail: Detail,
    ) {
        let mut causes = alike(cases.iter().copied(), Cause::of);
        causes.sort_by_key(|same| !is_in_code(same[0]));
        let (mut verdicts, mut hints, mut in_brief) = (Vec::new(), Vec::new(), Vec::new());
        let mut room = detail.in_full;
        for same in &causes {
            let (case, verdict) = (same[0], same[0].judgement.verdict);
            let is_known = case.judgement.diagnosis.is_some();
            // Where there are many, those that fail in different ways teach most.
            let is_new = is_known || causes.len() <= detail.in_full || !verdicts.contains(&verdict);
            if !is_new || room == 0 {
                in_brief.extend(same);
                continue;
            }
            room -= 1;
            verdicts.extend((!is_known).then_some(verdict));
            self.failure(&self.names(same), case, detail.lines);
            if let Some(hint) = case.hint.as_ref().filter(|it| !hints.contains(it)) {
                hints.push(hint);
                self.hint(hint);
            }
            if let Some(rerun) = rerun {
                let label = self.paint(FAINT, self.say(&msg!("label-rerun")));
                self.line(2, format!("{label} {}", rerun.of(&case.name)));
            }
        }
        self.brief_failures(
            in_brief,
            rerun.filter(|_| detail.has_commands),
            detail.in_brief,
        );
    }

    fn brief_failures(&mut self, cases: Vec<&CaseResult>, rerun: Option<&Rerun>, most: usize) {
        self.gap();
        let lines = alike(cases, |case| match Cause::of(case) {
            Cause::Unknown { .. } => Err(self.gist(case)),
            known => Ok(known),
        });
        for same in lines.iter().take(most) {
            let names = self.paint(BOLD, self.names(same));
            self.crossed(names + &self.gist(same[0]));
            if let Some(rerun) = rerun {
                self.line(2, self.paint(FAINT, rerun.of(&same[0].name)));
            }
        }
        self.more_failures(&lines, most);
    }

    /// The names of the cases in all but the first `shown` groups.
    fn more_failures(&mut self, groups: &[Vec<&CaseResult>], shown: usize) {
        let rest = groups.get(shown..).unwrap_or_default().concat();
        let mut names = Vec::from_iter(rest.iter().map(|case| &*case.name).take(MOST_NAMES));
        names.extend((rest.len() > MOST_NAMES).then_some("…"));
        if !rest.is_empty() {
            let more = msg!(
                "more-failures",
                count = rest.len(),
                names = names.join(", ")
            );
            self.crossed(self.say(&more));
        }
    }

    pub(super) fn hidden_failures(&mut self, cases: &[&CaseResult], detail: Detail) {
        self.gap();
        let groups = alike(cases.iter().copied(), |it| (it.judgement.verdict, &it.hint));
        let most = detail.in_brief;
        for same in groups.iter().take(most) {
            let (names, hidden) = (self.names(same), self.say(&msg!("group-hidden")));
            let verdict = self.verdict(same[0].judgement.verdict);
            self.crossed(format!("{names} ({hidden}): {verdict}"));
            same[0].hint.iter().for_each(|hint| self.hint(hint));
        }
        self.more_failures(&groups, most);
    }

    pub(super) fn names(&self, same: &[&CaseResult]) -> String {
        match same.len() - 1 {
            0 => same[0].name.clone(),
            count => self.say(&msg!("case-and-others", case = same[0].name, count = count)),
        }
    }

    /// A colon and the case's message, if it has one.
    pub(super) fn colon_message(&self, case: &CaseResult) -> Option<String> {
        Some(format!(": {}", self.say(case.judgement.message.as_ref()?)))
    }

    /// What follows a case's name on its one line.
    fn gist(&self, case: &CaseResult) -> String {
        if let Some(found) = &case.judgement.diagnosis {
            return format!(": {}", self.say(&found.advice));
        }
        let label = self.say(&Title::Input.message());
        let input = case.judgement.text_titled(&Title::Input);
        let input = input.map(|input| format!(" ({label} {})", text::clip(input, 30)));
        input.unwrap_or_default() + self.colon_message(case).as_deref().unwrap_or(": ")
    }
}
