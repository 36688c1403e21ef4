//! The holds that show only once it is known which upload counts.

use super::mark::{ExerciseMark, LastRun, Mark, UnconfirmedPoints};
use crate::grading::class::{Hold, HoldCause, StudentAttempt};
use crate::grading::decisions::{Decisions, Item, NamedItem, items};
use crate::grading::scheme::Scheme;
use crate::model::{Message, msg};
use crate::text;

const RIVALS_NAMED: usize = 5;

pub fn add(mark: &mut Mark, scheme: &Scheme, decisions: &Decisions, last_run: Option<&LastRun>) {
    for (at, own) in mark.exercises.iter().enumerate() {
        let vanished = mark
            .counted_attempt(at)
            .is_some_and(StudentAttempt::has_vanished);
        let found = [
            (
                HoldCause::MissingUpload,
                vanished.then(|| msg!("hold-vanished")),
            ),
            (HoldCause::ChosenProgram, chosen(own)),
            (HoldCause::RubricWithoutUpload, rubric_alone(own)),
            (HoldCause::DroppedLines, dropped_lines(own)),
            (HoldCause::MissingLibrary, ignored_library(own)),
        ];
        let holds = found.map(|(cause, message)| Some(cause.on(at, message?)));
        mark.student.holds.extend(holds.into_iter().flatten());
    }
    if let Some(last_run) = last_run.filter(|_| !decisions.is_empty()) {
        add_unconfirmed(mark, scheme, decisions, last_run);
    }
}

fn chosen(own: &ExerciseMark) -> Option<Message> {
    let selection = &own.result.build.selection;
    let rivals = selection.passed_over.iter().take(RIVALS_NAMED);
    let others = Vec::from_iter(rivals.map(|path| text::clip(path, 80))).join(", ");
    (!others.is_empty()
        && own.counting_mend().is_none()
        && own.result.score? < own.result.max_score)
        .then(|| msg!("hold-chosen", others = others))
}

fn dropped_lines(own: &ExerciseMark) -> Option<Message> {
    let cases = own.result.cases.iter();
    let earning = cases.filter(|case| case.score.is_some_and(|score| score > 0.0));
    let lines = earning.filter_map(|case| {
        let dropped = case.judgement.dropped_prompts.as_ref()?;
        Some((case, dropped.after_answers.first()?))
    });
    // A hidden case's output is not quoted.
    Some(match lines.min_by_key(|(case, _)| case.hidden)? {
        (case, _) if case.hidden => msg!("hold-dropped-lines-hidden"),
        (_, line) => msg!("hold-dropped-lines", line = line),
    })
}

fn ignored_library(own: &ExerciseMark) -> Option<Message> {
    let files = text::clip(own.result.build.ignored_libraries.join(", "), 200);
    let mut cases = own.result.cases.iter();
    let library = cases.find_map(|case| case.judgement.missing_library.as_ref())?;
    (!files.is_empty()).then(|| msg!("hold-ignored-library", name = library.name, files = files))
}

fn rubric_alone(own: &ExerciseMark) -> Option<Message> {
    let has_points = own.rubric.iter().flatten().any(|given| given.points > 0.0);
    (has_points && own.attempt.is_none()).then(|| msg!("hold-rubric-alone"))
}

fn add_unconfirmed(mark: &mut Mark, scheme: &Scheme, decisions: &Decisions, last_run: &LastRun) {
    let today = mark.shown_uploads();
    let is_set = |item| decisions.contains_key(&item);
    for NamedItem { item, name, .. } in items(scheme) {
        let Some(given) = decisions.get(&item).filter(|given| given.by.is_none()) else {
            continue;
        };
        // Points that are new, or changed, were given with the last run's pages in view.
        let mut known = last_run.unconfirmed.iter();
        let known = known.find(|old| old.item == name && old.entry == *given);
        let seen = known.map_or(&last_run.uploads, |old| &old.seen);
        let (exercise, is_overridden) = match item {
            Item::Total => (None, false),
            Item::Exercise(at) => (Some(at), is_set(Item::Total)),
            Item::Rubric { exercise: at, .. } => {
                (Some(at), is_set(Item::Total) || is_set(Item::Exercise(at)))
            }
        };
        let has_changed = |(name, before): (&String, &Option<String>)| {
            exercise.is_none_or(|at| scheme.exercises[at].name == *name)
                && today.get(name).is_some_and(|now| now != before)
        };
        if !seen.iter().any(has_changed) {
            continue;
        }
        mark.student.holds.extend((!is_overridden).then(|| Hold {
            exercise,
            cause: HoldCause::ChangedUpload,
            message: msg!("hold-changed-upload", item = name),
        }));
        mark.unconfirmed.push(UnconfirmedPoints {
            item: name,
            entry: given.clone(),
            seen: seen.clone(),
        });
    }
}
