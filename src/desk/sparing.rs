//! A decision for a team or a group replaces only what the marker saw. Whoever was given something
//! else on the same point is left out, and the marker is told.

use super::error::{DeskError, Result};
use super::view::View;
use crate::grading::{Action, Decision, ManualPoints, Mark};
use crate::model::msg;
use serde_json::{Value, json};

/// Takes those students out of the decision, and returns them. `shown` is the one on the screen.
pub fn spare(view: &View, decision: &mut Decision, shown: Option<usize>) -> Result<Vec<usize>> {
    let action = &decision.action;
    let can_replace = matches!(
        action,
        Action::Points { .. }
            | Action::Mend { .. }
            | Action::RemoveMend { .. }
            | Action::Extend { .. }
    );
    if !can_replace || decision.students.iter().all(|at| Some(*at) == shown) {
        return Ok(Vec::new());
    }
    let given_to = |student: usize| -> Result<Option<Value>> {
        Ok(given(view, action, &view.marking.mark(student)?))
    };
    let seen = shown.map(given_to).transpose()?.flatten();
    let (mut kept, mut spared) = (Vec::new(), Vec::new());
    for &student in &decision.students {
        match given_to(student)? {
            Some(own) if Some(&own) != seen.as_ref() => spared.push(student),
            _ => kept.push(student),
        }
    }
    if kept.is_empty() {
        return Err(DeskError::Refused(msg!("desk-all-spared")));
    }
    decision.students = kept;
    Ok(spared)
}

/// What the action would replace in this mark, in a form that can be compared.
fn given(view: &View, action: &Action, mark: &Mark) -> Option<Value> {
    let scheme = view.words.scheme;
    let points = |given: &Option<ManualPoints>| {
        let given = given.as_ref()?;
        Some(json!([given.points, given.reason]))
    };
    let exercise = action.exercise().and_then(|name| scheme.place_of(name));
    match (action, exercise) {
        (Action::Extend { .. }, _) => mark.student.deadline.map(|time| json!(time)),
        (Action::Points { .. }, None) => points(&mark.set_by_hand),
        (Action::Points { item, .. }, Some(at)) => match item.split_once('/') {
            None => points(&mark.exercises[at].set_by_hand),
            Some((_, name)) => {
                let mut criteria = scheme.exercises[at].rubric.iter();
                points(&mark.exercises[at].rubric[criteria.position(|one| one.name == name)?])
            }
        },
        (_, at) => {
            let mend = mark.exercises[at?].mend.as_ref()?;
            Some(json!([mend.edits, mend.deduction, mend.reason]))
        }
    }
}
