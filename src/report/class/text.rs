//! The summary of a run and the answer to an appeal, for a terminal.

use super::Published;
use super::account::{self, Step};
use super::evidence::{self, Alike};
use super::words::{Words, middle, points};
use crate::grading::overview::Notice;
use crate::grading::{Change, Class, Mark, Scheme};
use crate::model::{CaseResult, Message, msg};
use crate::report::{self, BOLD, Look, NOTICE, Page};
use crate::text;
use std::path::Path;

/// Of each topic; the report has the rest.
const NOTICES_SHOWN: usize = 10;
const NAMES_SHOWN: usize = 10;

/// `effort` says what was run or merged.
pub fn summary(
    class: &Class,
    published: &Published,
    effort: &Message,
    folder: &Path,
    look: Look,
) -> String {
    let words = &Words {
        locale: look.locale,
        scheme: &class.scheme,
    };
    let Published {
        overview,
        changes,
        notes,
    } = published;
    let (mean, median) = middle(&overview.totals());
    let (count, layout) = (class.students.len(), words.layout(class.layout));
    let mut page = look.page();
    heading(
        &mut page,
        words.say(&msg!(
            "grade-class",
            heading = words.heading(),
            count = count,
            layout = layout
        )),
    );
    page.prose(0, 0, words.say(effort));
    let most = text::points(class.scheme.out_of());
    page.prose(
        0,
        0,
        words.say(&msg!(
            "grade-middle",
            mean = points(mean),
            median = points(median),
            most = most
        )),
    );
    for notices in overview.topics() {
        heading(
            &mut page,
            format!("{} ({})", words.topic(notices), Notice::count(notices)),
        );
        for line in first(
            notices
                .iter()
                .map(|notice| notice_line(notice, class, words)),
            NOTICES_SHOWN,
            words,
        ) {
            page.prose(0, 2, format!("- {line}"));
        }
    }
    if !changes.is_empty() {
        heading(
            &mut page,
            format!("{} ({})", words.say(&msg!("grade-moved")), changes.len()),
        );
    }
    for change in changes {
        page.prose(0, 2, format!("- {}", change_line(change, words)));
    }
    page.gap();
    for note in first(
        notes.iter().map(|note| words.say(note)),
        NOTICES_SHOWN,
        words,
    ) {
        page.prose(0, 0, note);
    }
    page.prose(
        0,
        0,
        words.say(&msg!("grade-written", folder = folder.display())),
    );
    page.text
}

fn first(items: impl ExactSizeIterator<Item = String>, most: usize, words: &Words) -> Vec<String> {
    let more = items.len().saturating_sub(most);
    let rest = (more > 0).then(|| words.say(&msg!("report-more", count = more)));
    items.take(most).chain(rest).collect()
}

fn notice_line(notice: &Notice, class: &Class, words: &Words) -> String {
    let names = first(
        notice.students.iter().map(|at| class.students[*at].label()),
        NAMES_SHOWN,
        words,
    );
    match names.is_empty() {
        true => words.flag(&notice.flag),
        false => format!("{} — {}", names.join(", "), words.flag(&notice.flag)),
    }
}

fn change_line(change: &Change, words: &Words) -> String {
    let before = change
        .before
        .map_or_else(|| words.say(&msg!("class-moved-new")), points);
    let after = change
        .after
        .map_or_else(|| words.say(&msg!("class-moved-gone")), points);
    let reasons = change
        .reasons
        .iter()
        .map(|(exercise, reason)| match exercise {
            Some(exercise) => format!("; {exercise}: {}", words.say(reason)),
            None => format!("; {}", words.say(reason)),
        });
    format!(
        "{}: {before} → {after}{}",
        change.name,
        reasons.collect::<String>()
    )
}

/// For the instructor: hidden cases are shown.
pub fn explanation(scheme: &Scheme, mark: &Mark, look: Look) -> String {
    let words = &Words {
        locale: look.locale,
        scheme,
    };
    let mut page = look.page();
    let total = account::out_of(mark.total, scheme.out_of());
    heading(&mut page, format!("{}: {total}", mark.student.label()));
    let flags = mark.student.flags.iter().map(|flag| words.flag(flag));
    for note in account::caveat(mark, words).into_iter().chain(flags) {
        page.prose(0, 2, format!("{} {note}", page.paint(NOTICE, "!")));
    }
    for (at, (own, part)) in mark.parts.iter().zip(&scheme.parts).enumerate() {
        let points = account::out_of(own.points, part.out_of());
        heading(
            &mut page,
            format!(
                "{}: {points}, {}",
                text::escape(words.title(part)),
                own.result.verdict
            ),
        );
        let build = &own.result.build;
        let compiler = build
            .compiler
            .iter()
            .map(|used| text::escape(format!("{}: {}", used.version, used.command.join(" "))));
        let reading = own.result.reading.iter().filter(|_| own.was_built());
        let reading = reading.map(|name| format!("{} {name}", words.of("page-reading")));
        let repairs = build.repairs.iter().map(|repair| words.say(repair));
        for line in account::attempts(mark, at, words)
            .into_iter()
            .chain(compiler)
            .chain(reading)
            .chain(repairs)
        {
            page.prose(0, 2, format!("- {line}"));
        }
        table(&mut page, &account::of_part(mark, at, words));
        for Alike { case, names } in evidence::failures(&own.result, words) {
            page.gap();
            page.text += &report::text::failure(
                &CaseResult {
                    name: names,
                    ..case
                },
                look,
            );
        }
    }
    heading(&mut page, words.say(&msg!("page-mark")));
    if let Some(deadline) = account::deadline(mark, words) {
        page.prose(0, 2, format!("- {deadline}"));
    }
    table(&mut page, &account::of_total(mark, words));
    page.text
}

fn table(page: &mut Page, steps: &[Step]) {
    let width = steps
        .iter()
        .map(|step| step.value.chars().count())
        .max()
        .unwrap_or(0);
    for Step { label, value } in steps {
        page.prose(2, width + 2, format!("{value:>width$}  {label}"));
    }
}

fn heading(page: &mut Page, text: String) {
    page.gap();
    page.line(0, page.paint(BOLD, text));
}
