//! The answers about the whole class: its list, its open matters, its groups, comments and history.

use super::anonymity::Mask;
use super::error::Result;
use super::files;
use super::submission_view::Submission;
use super::view::{View, group_kind, kind_name, points};
use crate::grading::{Group, GroupKind, Matter, MatterKind};
use crate::report::class::evidence;
use crate::text;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};

/// What every answer carries.
pub fn status(view: &View) -> Value {
    let last = view.marking.last_decision();
    json!({
        "revision": view.marking.revision(),
        "hasUnpublished": view.marking.has_unpublished(),
        "last": last.map(|entry| view.history_entry(&entry)),
    })
}

pub fn class(view: &View) -> Value {
    let (words, scheme) = (&view.words, view.words.scheme);
    let exercises = scheme.exercises.iter().map(|exercise| {
        let rubric = exercise.rubric.iter().map(|criterion| {
            json!({
                "name": criterion.name,
                "description": criterion.description.as_ref().map(|text| words.locale.pick(text)),
                "outOf": points(criterion.points),
                "choices": choices(criterion.points),
            })
        });
        json!({
            "name": exercise.name,
            "title": words.title(exercise),
            "outOf": points(exercise.out_of()),
            "rubric": Vec::from_iter(rubric),
        })
    });
    let notes = view.marking.notes();
    let mut order = Vec::from_iter(0..view.marking.rows().len());
    if view.anonymity.is_some() {
        order.sort_by_key(|at| view.directory.number(*at));
    }
    json!({
        "course": words.course(),
        "heading": words.heading(),
        "outOf": points(scheme.out_of()),
        "zone": scheme.zone().to_offset(jiff::Timestamp::UNIX_EPOCH).to_string(),
        "exercises": Vec::from_iter(exercises),
        "notes": Vec::from_iter(notes.iter().map(|note| view.say(note, &Mask::default()))),
        "rows": rows(view, &order),
    })
}

/// The points that one key gives: a digit that many, `h` half, and `x` all.
fn choices(most: f64) -> Vec<Value> {
    let digits = (0..=9u8).map(|digit| (digit.to_string(), f64::from(digit)));
    let mut choices = Vec::from_iter(digits.filter(|(_, points)| *points <= most));
    choices.extend([("h".into(), most / 2.0), ("x".into(), most)]);
    choices.sort_by(|a, b| a.1.total_cmp(&b.1));
    let choice = |(key, value)| json!({ "key": key, "points": value, "label": points(value) });
    choices.into_iter().map(choice).collect()
}

/// A rubric that waits is the desk's ordinary work, and is counted as that.
fn is_in_queue(matter: &&Matter) -> bool {
    !matches!(matter.kind, MatterKind::Rubric)
}

pub fn rows(view: &View, students: &[usize]) -> Vec<Value> {
    let row = |at: &usize| {
        let (row, student) = (
            &view.marking.rows()[*at],
            &view.marking.class().students[*at],
        );
        let exercises = row.exercises.iter().map(|own| {
            json!({
                "points": points(own.points),
                "verdict": own.verdict,
                "hasUpload": own.has_upload,
                "isMarked": own.is_marked,
            })
        });
        let is_named = view.anonymity.is_none();
        json!({
            "key": view.directory.key(*at),
            "name": view.name(*at),
            "id": (is_named && student.id != student.name).then(|| text::escape(&student.id)),
            "team": student.team.as_ref().filter(|_| is_named),
            "isInClass": row.is_in_class,
            "total": points(row.total),
            "isProvisional": row.is_provisional,
            "open": row.matters.iter().filter(is_in_queue).count(),
            "exercises": Vec::from_iter(exercises),
        })
    };
    students.iter().map(row).collect()
}

/// The first `most` matters of each kind, and the uploads that are nobody's.
pub fn queue(view: &View, most: usize) -> Result<Value> {
    let mut kinds: BTreeMap<MatterKind, Vec<(usize, &Matter)>> = BTreeMap::new();
    for (student, row) in view.marking.rows().iter().enumerate() {
        for matter in row.matters.iter().filter(is_in_queue) {
            let same = kinds.entry(matter.kind).or_default();
            same.push((student, matter));
        }
    }
    let kinds = kinds.into_values().map(|mut matters| {
        if view.anonymity.is_some() {
            matters.sort_by_key(|(student, _)| view.directory.number(*student));
        }
        let shown = matters.iter().take(most).map(|(student, matter)| {
            view.matter(*student, matter, &view.mask(*student, [].into_iter()))
        });
        json!({
            "kind": kind_name(matters[0].1),
            "count": matters.len(),
            "matters": Vec::from_iter(shown),
        })
    });
    let (strays, nobody) = (view.marking.strays()?, Mask::default());
    let (flags, groups) = (view.marking.class().flags.iter(), view.marking.groups());
    // A name that is in no class cannot be told from any other word.
    let is_named = view.anonymity.is_none();
    let shown = strays.iter().take(most).filter(|_| is_named);
    Ok(json!({
        "kinds": Vec::from_iter(kinds),
        "copyCount": groups.iter().filter(|group| group.kind.is_copy()).count(),
        "strayCount": strays.len(),
        "strays": Vec::from_iter(shown.map(|upload| files::upload(view, upload, 0, &nobody))),
        "flags": Vec::from_iter(flags.filter(|_| is_named).map(|flag| view.words.flag(flag))),
    }))
}

/// The `most` largest groups of each kind, each with its first student's work as the example.
pub fn groups(view: &View, most: usize) -> Result<Value> {
    let (mut shown, mut counts) = (Vec::new(), HashMap::<&str, usize>::new());
    for mut group in view.marking.groups() {
        let count = counts.entry(group_kind(&group)).or_default();
        *count += 1;
        if view.anonymity.is_some() {
            group.students.sort_by_key(|at| view.directory.number(*at));
        }
        if *count <= most {
            shown.push(describe(view, &group)?);
        }
    }
    Ok(json!({ "groups": shown, "counts": counts }))
}

fn describe(view: &View, group: &Group) -> Result<Value> {
    let mut described = json!({
        "kind": group_kind(group),
        "exercise": view.exercise_name(group.exercise),
        "students": view.keys(&group.students),
    });
    let Some(&first) = group.students.first() else {
        return Ok(described);
    };
    match &group.kind {
        GroupKind::Failure { case } => {
            let mark = view.marking.mark(first)?;
            let result = &mark.exercises[group.exercise].result;
            let judged = result.build.selection.judged.iter();
            let mask = view.mask(first, judged.map(String::as_str));
            if let Some(case) = result.cases.get(*case) {
                let example = evidence::render(&evidence::to_show(case), &view.words)?;
                let has_run = crate::grading::has_run(case.judgement.verdict);
                described["case"] = json!(has_run.then_some(&case.name));
                described["verdictHtml"] = view.words.verdict(&case.judgement.verdict).into();
                described["exampleHtml"] = mask.html(&example).into();
            }
        }
        GroupKind::Fix(slips) => {
            let titles = slips.iter().map(|slip| view.words.say(&slip.kind.title()));
            described["slips"] = Vec::from_iter(titles).join(", ").into();
            let submission = Submission::open(view, first, group.exercise)?;
            described["fix"] = submission.fix().into();
        }
        GroupKind::Identical | GroupKind::Alike => {}
    }
    Ok(described)
}

pub fn history(view: &View, most: usize) -> Value {
    let entries = view.marking.history(most);
    json!({ "history": Vec::from_iter(entries.iter().map(|it| view.history_entry(it))) })
}
