//! The holds that show only once it is known which upload counts.

use super::{Mark, PartMark};
use crate::grading::earlier::Earlier;
use crate::grading::overrides::{Entries, Entry, Item, items};
use crate::grading::plan::{Hold, HoldCause, Scheme, Standing};
use crate::model::msg;
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const RIVALS_NAMED: usize = 5;

/// By exercise, the digest of the work that is shown for it, if there is one.
pub type Uploads = BTreeMap<String, Option<String>>;

/// A row of overrides.csv that was filled in for other uploads than today's. It stays so until
/// the row changes, or those uploads are back.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unconfirmed {
    item: String,
    entry: Entry,
    seen: Uploads,
}

pub fn add(mark: &mut Mark, scheme: &Scheme, entries: &Entries, earlier: Option<&Earlier>) {
    for part in 0..mark.parts.len() {
        let own = &mark.parts[part];
        let found = [
            vanished(mark, part),
            chosen(own, part),
            rubric_alone(own, part),
            dropped_lines(own, part),
            ignored_library(own, part),
        ];
        mark.student.holds.extend(found.into_iter().flatten());
    }
    if let Some(earlier) = earlier.filter(|_| !entries.0.is_empty()) {
        add_unconfirmed(mark, scheme, entries, earlier);
    }
}

fn vanished(mark: &Mark, part: usize) -> Option<Hold> {
    let counted = &mark.student.handins[mark.parts[part].handin?];
    matches!(counted.standing, Standing::Vanished { .. }).then(|| Hold {
        part: Some(part),
        cause: HoldCause::MissingUpload,
        message: msg!("hold-vanished"),
    })
}

fn chosen(own: &PartMark, part: usize) -> Option<Hold> {
    let selection = &own.result.build.selection;
    let rivals = selection.passed_over.iter().take(RIVALS_NAMED);
    let others = Vec::from_iter(rivals.map(|path| text::clip(path, 80))).join(", ");
    (!others.is_empty() && own.result.score? < own.result.max_score).then(|| Hold {
        part: Some(part),
        cause: HoldCause::ChosenProgram,
        message: msg!("hold-chosen", others = others),
    })
}

fn dropped_lines(own: &PartMark, part: usize) -> Option<Hold> {
    let cases = own.result.cases.iter();
    let earning = cases.filter(|case| case.score.is_some_and(|score| score > 0.0));
    let lines = earning.filter_map(|case| {
        let dropped = case.judgement.dropped_prompts.as_ref()?;
        Some((case, dropped.after_answers.first()?))
    });
    // A hidden case's output is not quoted.
    let message = match lines.min_by_key(|(case, _)| case.hidden)? {
        (case, _) if case.hidden => msg!("hold-dropped-lines-hidden"),
        (_, line) => msg!("hold-dropped-lines", line = line),
    };
    Some(Hold {
        part: Some(part),
        cause: HoldCause::DroppedLines,
        message,
    })
}

fn ignored_library(own: &PartMark, part: usize) -> Option<Hold> {
    let files = text::clip(own.result.build.ignored_libraries.join(", "), 200);
    let mut cases = own.result.cases.iter();
    let library = cases.find_map(|case| case.judgement.missing_library.as_ref())?;
    (!files.is_empty()).then(|| Hold {
        part: Some(part),
        cause: HoldCause::MissingLibrary,
        message: msg!("hold-ignored-library", name = library.name, files = files),
    })
}

fn rubric_alone(own: &PartMark, part: usize) -> Option<Hold> {
    let has_points = own.rubric.iter().flatten().any(|entry| entry.points > 0.0);
    (has_points && own.handin.is_none()).then(|| Hold {
        part: Some(part),
        cause: HoldCause::RubricWithoutUpload,
        message: msg!("hold-rubric-alone"),
    })
}

fn add_unconfirmed(mark: &mut Mark, scheme: &Scheme, entries: &Entries, earlier: &Earlier) {
    let today = mark.uploads();
    for (item, name, _) in items(scheme) {
        let Some(entry) = entries.0.get(&item) else {
            continue;
        };
        // A row that is new, or changed, was written with the last run's pages in view.
        let mut known = earlier.unconfirmed.iter();
        let known = known.find(|old| old.item == name && old.entry == *entry);
        let seen = known.map_or(&earlier.uploads, |old| &old.seen);
        let has_total = entries.total().is_some();
        let (part, is_overridden) = match item {
            Item::Total => (None, false),
            Item::Exercise(part) => (Some(part), has_total),
            Item::Rubric { part, .. } => {
                (Some(part), has_total || entries.exercise(part).is_some())
            }
        };
        let has_changed = |exercise: &String| {
            part.is_none_or(|part| scheme.parts[part].exercise == *exercise)
                && today
                    .get(exercise)
                    .is_some_and(|now| *now != seen[exercise])
        };
        if !seen.keys().any(has_changed) {
            continue;
        }
        mark.student.holds.extend((!is_overridden).then(|| Hold {
            part,
            cause: HoldCause::ChangedUpload,
            message: msg!("hold-changed-upload", item = name),
        }));
        mark.unconfirmed.push(Unconfirmed {
            item: name,
            entry: entry.clone(),
            seen: seen.clone(),
        });
    }
}
