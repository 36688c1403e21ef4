//! From what a page proposes to a `Decision`, and what it would do.

use super::anonymity::{HIDDEN, map_texts};
use super::error::{DeskError, Result};
use super::sparing::spare;
use super::submission_view::Submission;
use super::view::{View, points};
use crate::course::Course;
use crate::engine::Engine;
use crate::grading::{Action, Decision, Move};
use crate::model::msg;
use serde::Deserialize;
use serde_json::{Value, json};
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// What runs a program again.
pub struct Runner {
    pub course: Course,
    pub engine: Engine,
}

#[derive(Deserialize)]
pub struct Proposal {
    /// Their keys.
    #[serde(default)]
    students: Vec<String>,
    /// The key of the student whose marks were on the screen.
    shown: Option<String>,
    /// An `Action`, perhaps with handles in it, or with a time on the clock of the deadline.
    action: Value,
    /// For a mend: the files as they stand in the page's editor.
    #[serde(default)]
    edited: BTreeMap<String, String>,
}

/// A proposal as it will be carried out.
pub struct Plan {
    pub decision: Decision,
    /// The keys of those who are left out, since they have a decision of their own.
    pub spared: Value,
}

impl Proposal {
    pub fn into_plan(self, view: &View) -> Result<Plan> {
        let students = self.students.iter().map(|key| view.directory.find(key));
        let students: Vec<usize> = students.collect::<Result<_>>()?;
        let mut action = map_texts(self.action, &|text| view.reveal(text));
        if let Some(until) = action.get_mut("until")
            && let Some(Ok(local)) = until.as_str().map(str::parse::<jiff::civil::DateTime>)
            && let Ok(time) = view.words.scheme.zone().to_timestamp(local)
        {
            *until = json!(time);
        }
        let mut action: Action = serde_json::from_value(action)
            .map_err(|error| DeskError::Refused(msg!("desk-bad-request", cause = error)))?;
        if let (
            Action::Mend {
                exercise, files, ..
            },
            Some(&student),
        ) = (&mut action, students.first())
            && !self.edited.is_empty()
        {
            let submission = Submission::open(view, student, view.exercise_at(exercise)?)?;
            for (handle, edited) in &self.edited {
                let source = submission.find_source(handle)?;
                let shown = submission.mask.text(&source.text);
                files.insert(source.path.clone(), restored(&source.text, &shown, edited)?);
            }
        }
        let mut decision = Decision { students, action };
        let shown = self.shown.map(|key| view.directory.find(&key));
        let spared = view.keys(&spare(view, &mut decision, shown.transpose()?)?);
        Ok(Plan { decision, spared })
    }
}

/// An edited text, in which each line that was left alone is the student's own again: the editor had
/// it as `shown`, with names hidden, and with line ends of its own.
fn restored(original: &str, shown: &str, edited: &str) -> Result<String> {
    let own = Vec::from_iter(original.split_inclusive('\n'));
    let typed = Vec::from_iter(edited.split_inclusive('\n'));
    let [old, new] = [shown, edited].map(|text| Vec::from_iter(text.lines()));
    // Past this the comparison is only coarser.
    let deadline = Some(Instant::now() + Duration::from_secs(2));
    let mut text = String::new();
    for step in capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
        let is_kept = step.tag() == DiffTag::Equal;
        let lines = match is_kept {
            true => &own[step.old_range()],
            false => &typed[step.new_range()],
        };
        for line in lines {
            if !is_kept && shown != original && line.contains(HIDDEN) {
                return Err(DeskError::Refused(msg!("desk-edited-a-name")));
            }
            if !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            text += line;
        }
    }
    Ok(text)
}

/// Whose marks would move, and for a mend how the first student's program would fare.
pub fn preview(view: &View, plan: &Plan, moves: &[Move]) -> Result<Value> {
    let mut mend = None;
    if let (Action::Mend { exercise, .. }, Some(first)) = (&plan.decision.action, moves.first()) {
        let exercise = view.exercise_at(exercise)?;
        let submission = Submission::open(view, first.student, exercise)?;
        let own = first.mark.exercises[exercise].mend.as_ref();
        mend = own.map(|own| submission.mend(own)).transpose()?;
    }
    let moves = moves.iter().map(|moved| {
        json!({
            "student": view.directory.key(moved.student),
            "before": points(moved.before),
            "after": points(moved.after),
            "exercises": Vec::from_iter(moved.mark.exercises.iter().map(|own| points(own.points))),
            "isProvisional": moved.mark.is_provisional(),
        })
    });
    Ok(json!({ "moves": Vec::from_iter(moves), "mend": mend, "spared": plan.spared }))
}
