//! Points, comments and mends, from the decisions that are in force and from overrides.csv.

use super::student::{DecidedStudent, all_agree, markers, saw};
use crate::grading::class::HoldCause;
use crate::grading::decisions::{Decisions, ManualPoints, NamedItem, items};
use crate::grading::error::Result;
use crate::grading::journal::{Action, Edit, Entry, Journal, Subject};
use crate::grading::marks::{Comment, Mend, Offer, Tied};
use crate::grading::scheme::SubmissionId;
use crate::grading::store::Store;
use crate::grading::{reruns, sources};
use crate::model::msg;
use crate::text;

pub struct CommentText<'a> {
    pub text: &'a str,
    pub points: f64,
}

/// What a comment says today. While its edits conflict, that is what it first said.
pub fn comment_text<'a>(journal: &'a Journal, id: &str) -> Option<CommentText<'a>> {
    let edits = journal.on(Subject::CommentText(id.into()));
    let edit = edits.first().copied().filter(|_| all_agree(&edits));
    match edit.or_else(|| journal.uses_of(id).next())?.action() {
        Action::Comment { text, points, .. } | Action::EditComment { text, points, .. } => {
            Some(CommentText {
                text,
                points: *points,
            })
        }
        _ => None,
    }
}

pub fn add_all(own: &mut DecidedStudent, sheet: &Decisions, store: &Store) -> Result<()> {
    own.remarks.points = sheet.clone();
    if own.entries.is_empty() {
        return Ok(());
    }
    for item in items(own.scheme) {
        let subject = Some(Subject::Points(item.name.clone()));
        if let Some(entries) = own.entries.get(&subject).cloned() {
            add_points(own, &item, &entries, sheet.get(&item.item));
        }
    }
    for entries in own.on(|subject| matches!(subject, Subject::Comment { .. })) {
        add_comment(own, &entries);
    }
    for comments in own.remarks.comments.values_mut() {
        comments.sort_by_cached_key(|comment| (comment.place.clone(), comment.by.time));
    }
    for entries in own.on(|subject| matches!(subject, Subject::Mend(_))) {
        add_mend(own, &entries, store)?;
    }
    for entry in own.without_subject() {
        tie(own, entry);
    }
    Ok(())
}

fn tie(own: &mut DecidedStudent, entry: Entry) {
    let exercise = own.exercise_of(entry);
    if exercise.is_some() == entry.action().exercise().is_some() {
        own.remarks.tied.push(Tied {
            id: entry.record.id.clone(),
            action: entry.action().clone(),
            exercise,
            uploads: entry
                .target
                .map(|one| one.uploads.clone())
                .unwrap_or_default(),
            confirms: entry.replaces().cloned().collect(),
        });
    }
}

fn add_points<'a>(
    own: &mut DecidedStudent<'a>,
    item: &NamedItem,
    entries: &[Entry<'a>],
    on_sheet: Option<&ManualPoints>,
) {
    let given = |entry: &Entry| match entry.action() {
        Action::Points { points, reason, .. } => Some(ManualPoints {
            points: (*points)?.min(item.out_of),
            reason: reason.clone(),
            by: Some(entry.record.signature()),
        }),
        _ => None,
    };
    let sheets = on_sheet.map(|row| row.points);
    let overrules_sheet = |entry: &Entry| matches!(entry.action(), Action::Points { overrules, .. } if *overrules == sheets);
    let mut all = Vec::from_iter(entries.iter().filter_map(given));
    let defies_sheet = sheets.is_some()
        && all.iter().any(|one| Some(one.points) != sheets)
        && !entries.iter().any(overrules_sheet);
    if defies_sheet || !all_agree(entries) {
        points_conflict(own, item, entries, on_sheet);
        // Until it is settled, the provisional mark has the lowest.
        all.extend(on_sheet.cloned());
    } else if !all.is_empty() {
        entries.iter().for_each(|entry| tie(own, *entry));
    }
    let lowest = all.into_iter().min_by(|a, b| a.points.total_cmp(&b.points));
    own.remarks
        .points
        .extend(lowest.map(|points| (item.item, points)));
    for entry in entries.iter().filter(|entry| given(entry).is_some()) {
        let was = entry.record.out_of.unwrap_or(item.out_of);
        let is_too_much = matches!(entry.action(), Action::Points { points, .. } if *points > Some(item.out_of + 0.005));
        if is_too_much || (was - item.out_of).abs() > 0.01 {
            let now = text::points(item.out_of);
            let message = msg!("hold-other-maximum", item = item.name, now = now);
            own.hold(own.exercise_of(*entry), HoldCause::ChangedMaximum, message);
        }
    }
}

fn points_conflict(
    own: &mut DecidedStudent,
    item: &NamedItem,
    entries: &[Entry],
    on_sheet: Option<&ManualPoints>,
) {
    let (mut offers, mut sides) = (Vec::new(), Vec::new());
    let shown = |points: Option<f64>| points.map_or("–".into(), text::points);
    let sheets = on_sheet.map(|row| row.points);
    for entry in entries {
        let mut action = entry.action().clone();
        if let Action::Points {
            overrules, points, ..
        } = &mut action
        {
            *overrules = sheets;
            sides.push(format!("{} {}", markers(&[*entry]), shown(*points)));
        }
        offers.push(own.side(*entry, action));
    }
    if sheets.is_some() {
        sides.push(format!("overrides.csv {}", shown(sheets)));
        offers.push(Offer {
            label: msg!("offer-sheet", item = item.name, points = shown(sheets)),
            action: Action::Points {
                item: item.name.clone(),
                points: None,
                reason: String::new(),
                overrules: None,
            },
        });
    }
    let message = msg!(
        "conflict-points",
        item = item.name,
        sides = sides.join("; ")
    );
    own.conflict(entries, message, offers);
}

fn add_comment<'a>(own: &mut DecidedStudent<'a>, entries: &[Entry<'a>]) {
    let Some(entry) = own.agreed(entries) else {
        return;
    };
    if let Action::Comment { comment, place, .. } = entry.action()
        && let Some(exercise) = own.exercise_of(entry)
        && let Some(said) = comment_text(own.journal, comment)
    {
        let edits = own.journal.on(Subject::CommentText(comment.clone()));
        own.agreed(&edits);
        tie(own, entry);
        own.remarks
            .comments
            .entry(exercise)
            .or_default()
            .push(Comment {
                id: comment.clone(),
                text: said.text.into(),
                points: said.points,
                place: place.clone(),
                given_place: place.clone(),
                by: entry.record.signature(),
            });
    }
}

fn edits(entry: Entry<'_>) -> &[Edit] {
    entry.target.map_or(&[], |target| &target.edits)
}

fn add_mend(own: &mut DecidedStudent, entries: &[Entry], store: &Store) -> Result<()> {
    let entry = entries[0];
    let Some(exercise) = own.exercise_of(entry) else {
        return Ok(());
    };
    if !all_agree(entries) {
        return mend_conflict(own, entries, exercise, store);
    }
    let Action::Mend {
        deduction, reason, ..
    } = entry.action()
    else {
        return Ok(());
    };
    tie(own, entry);
    for (at, attempt) in own.student.attempts.clone().iter().enumerate() {
        let can_count = attempt.exercise() == exercise && attempt.status.penalty().is_some();
        if !can_count || !saw(entry, attempt, own.scheme) {
            continue;
        }
        let mut result = None;
        if let Some(mut files) = own.files_of(attempt, store)? {
            files.edits = edits(entry).to_vec();
            let id = SubmissionId {
                exercise,
                digest: files.digest(),
            };
            result = reruns::result(store, own.scheme, &id)?;
            own.reruns.insert(id, files);
        }
        let mend = Mend {
            edits: edits(entry).to_vec(),
            deduction: *deduction,
            reason: reason.clone(),
            result,
            by: entry.record.signature(),
        };
        if mend.points().is_none() {
            own.hold(Some(exercise), HoldCause::NotRun, msg!("hold-mend-not-run"));
        }
        own.remarks.mends.insert(at, mend);
    }
    Ok(())
}

/// An offer has whole files, as the desk would send them.
fn mend_conflict(
    own: &mut DecidedStudent,
    entries: &[Entry],
    exercise: usize,
    store: &Store,
) -> Result<()> {
    let mut offers = Vec::new();
    for entry in entries {
        let mut action = entry.action().clone();
        let seen = (own.student.attempts_at(exercise)).rfind(|one| saw(*entry, one, own.scheme));
        if let Action::Mend { files, .. } = &mut action {
            let Some(attempt) = seen else { continue };
            let texts = sources::stored(store, &own.scheme.key(&attempt.submission))?;
            for Edit { file, .. } in edits(*entry) {
                let edited = texts
                    .get(file)
                    .and_then(|text| Edit::apply(edits(*entry), file, text));
                files.extend(edited.map(|edited| (file.clone(), edited)));
            }
        }
        offers.push(own.side(*entry, action));
    }
    let exercise = own.scheme.exercises[exercise].name.clone();
    offers.push(Offer {
        label: msg!("offer-no-mend"),
        action: Action::RemoveMend { exercise },
    });
    own.conflict(
        entries,
        msg!("conflict-mends", markers = markers(entries)),
        offers,
    );
    Ok(())
}
