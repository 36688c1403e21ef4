//! The summary of a run and the answer to an appeal, for a terminal.

use super::arithmetic::{self, Step};
use super::evidence::{self, SameFailure};
use super::fixes;
use super::wording::{Wording, points};
use crate::grading::overview::{Notice, Overview};
use crate::grading::{
    Change, Class, DecisionState, HistoryEntry, Mark, Published, Scheme, Searches,
};
use crate::model::{Message, msg};
use crate::report::{self, BOLD, NOTICE, TextOptions, TextPage};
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
    options: TextOptions,
) -> String {
    let (locale, scheme, overview) = (options.locale, &class.scheme, &published.overview);
    let (words, mut page) = (&Wording { locale, scheme }, options.page());
    let title = msg!(
        "grade-class",
        heading = words.heading(),
        count = class.students.len(),
        layout = words.layout(&class.layout)
    );
    heading(&mut page, words.say(&title));
    page.prose(0, 0, words.say(effort));
    let [mean, median] = [overview.mean(), overview.median()].map(points);
    let most = text::points(scheme.out_of());
    let middle = msg!("grade-middle", mean = mean, median = median, most = most);
    page.prose(0, 0, words.say(&middle));
    if let count @ 1.. = overview.provisional_totals().len() {
        let left_out = msg!("grade-middle-without", count = count);
        page.prose(0, 0, words.say(&left_out));
    }
    for notices in overview.topics() {
        let (topic, count) = (words.topic(notices), Notice::count(notices));
        heading(&mut page, format!("{topic} ({count})"));
        let lines = notices.iter().map(|one| notice_line(one, class, words));
        for line in first(lines, NOTICES_SHOWN, words) {
            page.paragraph(format!("- {line}"));
        }
    }
    near_misses(&mut page, class, overview, words);
    if let count @ 1.. = published.changes.len() {
        heading(&mut page, format!("{} ({count})", words.of("grade-moved")));
    }
    for change in &published.changes {
        page.paragraph(format!("- {}", change_line(change, words)));
    }
    page.gap();
    let notes = published.notes.iter().map(|note| words.say(note));
    for note in first(notes, NOTICES_SHOWN, words) {
        page.prose(0, 0, note);
    }
    let written = msg!("grade-written", folder = folder.display());
    page.prose(0, 0, words.say(&written));
    page.text
}

/// What `--locate` came to, after the summary.
pub fn searches(
    class: &Class,
    overview: &Overview,
    searches: &Searches,
    options: TextOptions,
) -> String {
    let (locale, scheme) = (options.locale, &class.scheme);
    let (words, mut page) = (&Wording { locale, scheme }, options.page());
    let found = msg!(
        "grade-searched",
        fixed = searches.fixed,
        count = searches.failing,
        searched = searches.searched
    );
    page.prose(0, 0, words.say(&found));
    if searches.out_of_time > 0 {
        page.prose(
            0,
            0,
            words.counting("grade-search-out-of-time", searches.out_of_time),
        );
    }
    if let Some(fault) = searches.faults.first() {
        let (count, cause) = (searches.faults.len(), text::escape(fault.to_string()));
        let said = msg!("grade-search-failed", count = count);
        page.prose(0, 0, format!("{} {cause}", words.say(&said)));
    }
    // Otherwise the summary has had them.
    if searches.searched > 0 {
        near_misses(&mut page, class, overview, words);
    }
    page.text
}

fn near_misses(page: &mut TextPage, class: &Class, overview: &Overview, words: &Wording) {
    for list in fixes::near_misses(overview, words) {
        let count = list.students.len();
        heading(
            page,
            format!("{}: {} ({count})", list.exercise, list.heading),
        );
        let labels = list.students.iter().map(|at| class.students[*at].label());
        page.paragraph(format!(
            "- {}",
            first(labels, NAMES_SHOWN, words).join(", ")
        ));
    }
}

fn first(
    items: impl ExactSizeIterator<Item = String>,
    most: usize,
    words: &Wording,
) -> Vec<String> {
    let more = items.len().saturating_sub(most);
    let rest = (more > 0).then(|| words.say(&msg!("report-more", count = more)));
    items.take(most).chain(rest).collect()
}

fn notice_line(notice: &Notice, class: &Class, words: &Wording) -> String {
    let labels = notice.students.iter().map(|at| class.students[*at].label());
    let names = first(labels, NAMES_SHOWN, words);
    match names.is_empty() {
        true => words.flag(&notice.flag),
        false => format!("{} — {}", names.join(", "), words.flag(&notice.flag)),
    }
}

fn change_line(change: &Change, words: &Wording) -> String {
    let (new, gone) = (words.of("class-moved-new"), words.of("class-moved-gone"));
    match change {
        Change::Joined(student, total) => format!("{student}: {new} → {}", points(*total)),
        Change::Left(student, total) => format!("{student}: {} → {gone}", points(*total)),
        Change::Moved {
            student,
            before,
            after,
            reasons,
        } => {
            let said = reasons
                .iter()
                .map(|one| words.about(&one.exercise, &one.message));
            let said = Vec::from_iter(said).join("; ");
            format!(
                "{student}: {} → {}; {said}",
                points(*before),
                points(*after)
            )
        }
    }
}

/// For the instructor: hidden cases are shown.
pub fn explanation(scheme: &Scheme, mark: &Mark, options: TextOptions) -> String {
    let locale = options.locale;
    let (words, mut page) = (&Wording { locale, scheme }, options.page());
    let total = arithmetic::out_of(mark.total, scheme.out_of());
    heading(&mut page, format!("{}: {total}", mark.student.label()));
    let flags = mark.student.flags.iter().map(|flag| words.flag(flag));
    for note in arithmetic::caveat(mark, words).into_iter().chain(flags) {
        page.paragraph(format!("{} {note}", page.paint(NOTICE, "!")));
    }
    for (at, (own, exercise)) in mark.exercises.iter().zip(&scheme.exercises).enumerate() {
        let points = arithmetic::out_of(own.points, exercise.out_of());
        let (title, verdict) = (text::escape(words.title(exercise)), own.result.verdict);
        heading(&mut page, format!("{title}: {points}, {verdict}"));
        let build = &own.result.build;
        let compiler = build
            .compiler
            .iter()
            .map(|used| text::escape(format!("{}: {}", used.version, used.command.join(" "))));
        let reading = own.result.reading.iter().filter(|_| own.was_built());
        let reading = reading.map(|name| format!("{} {name}", words.of("page-reading")));
        let repairs = build.repairs.iter().map(|repair| words.say(repair));
        for line in arithmetic::attempts(mark, at, words)
            .into_iter()
            .chain(compiler)
            .chain(reading)
            .chain(repairs)
        {
            page.paragraph(format!("- {line}"));
        }
        table(&mut page, &arithmetic::of_exercise(mark, at, words));
        for SameFailure { mut case, names } in evidence::failures(&own.result, words) {
            case.name = names;
            page.gap();
            page.text += &report::text::failure(&case, options);
        }
    }
    heading(&mut page, words.say(&msg!("page-mark")));
    if let Some(deadline) = arithmetic::deadline(mark, words) {
        page.paragraph(format!("- {deadline}"));
    }
    table(&mut page, &arithmetic::of_total(mark, words));
    if !mark.history.is_empty() {
        heading(&mut page, words.of("history-title"));
    }
    for entry in &mark.history {
        page.paragraph(format!("- {}", history_line(entry, words)));
    }
    page.text
}

fn history_line(entry: &HistoryEntry, words: &Wording) -> String {
    let state = match entry.state {
        DecisionState::InForce => None,
        DecisionState::Replaced => Some(words.of("history-replaced")),
        DecisionState::Undone => Some(words.of("history-undone")),
    };
    let shared = (entry.students > 1).then(|| words.counting("history-shared", entry.students));
    let id = text::snippet(&entry.by.decision);
    format!(
        "{}, {}: {} [{}]",
        words.scheme.show_time(entry.by.time),
        text::snippet(&entry.by.marker),
        words.say(&entry.what),
        Vec::from_iter([id].into_iter().chain(shared).chain(state)).join(", ")
    )
}

fn table(page: &mut TextPage, steps: &[Step]) {
    let width = steps
        .iter()
        .map(|step| step.value.chars().count())
        .max()
        .unwrap_or(0);
    for Step { label, value } in steps {
        page.prose(2, width + 2, format!("{value:>width$}  {label}"));
    }
}

fn heading(page: &mut TextPage, text: String) {
    page.gap();
    page.line(0, page.paint(BOLD, text));
}
