//! A person's decision belongs to the upload that they saw.

use super::mark::Mark;
use super::remarks::{Remarks, Tied};
use crate::grading::class::{Hold, HoldCause, is_same_upload};
use crate::grading::journal::Action;
use crate::grading::scheme::Scheme;
use crate::model::msg;

/// The matter that `Accept` names for points that may be too few.
pub const MAY_BE_TOO_LOW: &str = "class-held";

impl Tied {
    fn fits(&self, mark: &Mark, scheme: &Scheme) -> bool {
        self.uploads.iter().all(|(name, seen)| {
            let today = scheme.place_of(name).map(|at| mark.fingerprint(at));
            today.is_some_and(|today| is_same_upload(seen, &today))
        })
    }

    fn covers(&self, exercise: Option<usize>) -> bool {
        self.exercise.is_none() || self.exercise == exercise
    }
}

/// Whether a marker has let this doubt about today's upload stand.
pub fn is_accepted(
    mark: &Mark,
    scheme: &Scheme,
    remarks: &Remarks,
    exercise: Option<usize>,
    doubt: &str,
) -> bool {
    remarks.tied.iter().any(|tied| {
        matches!(&tied.action, Action::Accept { matter, .. } if matter == doubt)
            && tied.covers(exercise)
            && tied.fits(mark, scheme)
    })
}

/// Drops the holds that a marker has settled, and adds one for what was given to another upload.
pub fn apply(mark: &mut Mark, scheme: &Scheme, remarks: &Remarks) {
    let (fitting, stale): (Vec<&Tied>, Vec<&Tied>) = remarks
        .tied
        .iter()
        .partition(|tied| tied.fits(mark, scheme));
    let is_confirm = |tied: &&Tied| matches!(tied.action, Action::Confirm { .. });
    let confirms = Vec::from_iter(fitting.iter().copied().filter(is_confirm));
    let mut holds = std::mem::take(&mut mark.student.holds);
    holds.retain(|hold| match hold.cause {
        HoldCause::ChangedUpload => !confirms.iter().any(|tied| tied.covers(hold.exercise)),
        _ if hold.can_be_accepted() => {
            !is_accepted(mark, scheme, remarks, hold.exercise, &hold.message.id)
        }
        _ => true,
    });
    for at in 0..mark.exercises.len() {
        let stands = is_accepted(mark, scheme, remarks, Some(at), MAY_BE_TOO_LOW);
        let own = &mut mark.exercises[at];
        own.may_be_too_low &= !stands;
        own.is_done = fitting.iter().any(|tied| match tied.action {
            Action::Done { .. } | Action::Points { .. } | Action::Confirm { .. } => {
                tied.covers(Some(at))
            }
            Action::Comment { .. } | Action::Mend { .. } => tied.exercise == Some(at),
            _ => false,
        });
    }
    for tied in stale {
        let comments = mark.exercises.iter_mut().flat_map(|own| &mut own.comments);
        for comment in comments.filter(|comment| comment.by.decision == tied.id) {
            comment.place = None;
        }
        let is_set =
            |at: usize| mark.set_by_hand.is_some() || mark.exercises[at].set_by_hand.is_some();
        let (message, is_overridden) = match (&tied.action, tied.exercise) {
            (Action::Points { item, .. }, exercise) => (
                msg!("hold-changed-since-marked"),
                exercise.is_some_and(|at| match item.contains('/') {
                    true => is_set(at),
                    false => mark.set_by_hand.is_some(),
                }),
            ),
            (Action::Comment { .. }, Some(at)) => (msg!("hold-changed-since-marked"), is_set(at)),
            (Action::Mend { .. }, Some(at)) => (msg!("hold-changed-since-mended"), is_set(at)),
            _ => continue,
        };
        let hold = Hold {
            exercise: tied.exercise,
            cause: HoldCause::ChangedUpload,
            message,
        };
        let is_confirmed = confirms.iter().any(|one| one.confirms.contains(&tied.id));
        if !is_overridden && !is_confirmed && !holds.contains(&hold) {
            holds.push(hold);
        }
    }
    mark.student.holds = holds;
}
