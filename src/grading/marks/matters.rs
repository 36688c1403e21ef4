//! What is open in a mark, each with the decisions that would settle it.

use super::mark::{ExerciseMark, Mark};
use super::remarks::{Matter, MatterKind, Offer, Remarks};
use super::ties::{MAY_BE_TOO_LOW, is_accepted};
use crate::grading::class::{ABSENT_PERHAPS, Hold, HoldCause, NOT_ON_ROSTER};
use crate::grading::journal::{Action, LATE};
use crate::grading::scheme::Scheme;
use crate::model::{Message, Topic, Verdict, msg};
use crate::text;

struct Finder<'a> {
    mark: &'a Mark,
    scheme: &'a Scheme,
    remarks: &'a Remarks,
}

fn holding(
    kind: MatterKind,
    exercise: Option<usize>,
    message: Message,
    offers: Vec<Offer>,
) -> Matter {
    Matter {
        kind,
        exercise,
        message,
        holds_mark: true,
        offers,
    }
}

pub fn find(mark: &Mark, scheme: &Scheme, remarks: &Remarks) -> Vec<Matter> {
    let finder = Finder {
        mark,
        scheme,
        remarks,
    };
    let mut matters = remarks.conflicts.clone();
    matters.extend(mark.open_holds().filter_map(|hold| finder.of_hold(hold)));
    matters.extend(finder.owner());
    if mark.set_by_hand.is_none() {
        matters.extend(finder.unmatched_files());
        for (at, own) in mark.exercises.iter().enumerate() {
            if own.set_by_hand.is_none() {
                finder.add_for_exercise(at, own, &mut matters);
            }
        }
    }
    matters.sort_by_key(|matter| matter.kind);
    matters
}

impl Finder<'_> {
    fn name(&self, exercise: Option<usize>) -> Option<String> {
        exercise.map(|at| self.scheme.exercises[at].name.clone())
    }

    fn accept(&self, label: Message, exercise: Option<usize>, matter: &str) -> Offer {
        let action = Action::Accept {
            exercise: self.name(exercise),
            matter: matter.into(),
            reason: String::new(),
        };
        Offer { label, action }
    }

    fn waive(&self, exercise: Option<usize>) -> Offer {
        let (exercise, reason) = (self.name(exercise), String::new());
        Offer {
            label: msg!("offer-waive"),
            action: Action::WaiveLateness { exercise, reason },
        }
    }

    fn of_hold(&self, hold: &Hold) -> Option<Matter> {
        let (exercise, mut offers) = (hold.exercise, Vec::new());
        let kind = match hold.cause {
            HoldCause::Conflict => return None,
            HoldCause::NotRun => MatterKind::NotRun,
            HoldCause::Owner => MatterKind::Owner,
            HoldCause::ChangedUpload => {
                offers.push(Offer {
                    label: msg!("offer-confirm"),
                    action: Action::Confirm {
                        exercise: self.name(exercise),
                    },
                });
                MatterKind::ChangedUpload
            }
            HoldCause::ChosenProgram => {
                offers = exercise.map_or(Vec::new(), |at| self.programs(at));
                MatterKind::Program
            }
            HoldCause::Deadline => {
                offers.extend(hold.can_be_accepted().then(|| self.waive(exercise)));
                MatterKind::Deadline
            }
            _ => MatterKind::Held,
        };
        let stands = || self.accept(msg!("offer-accept"), exercise, &hold.message.id);
        offers.extend(hold.can_be_accepted().then(stands));
        Some(holding(kind, exercise, hold.message.clone(), offers))
    }

    /// An offer for each program that was not judged.
    fn programs(&self, at: usize) -> Vec<Offer> {
        let own = &self.mark.exercises[at];
        let selection = &own.result.build.selection;
        let unjudged = own.rival_programs();
        let all = Vec::from_iter(unjudged.iter().chain(&selection.chosen_main));
        let offer = |file: &String| Offer {
            label: msg!("offer-program", file = file),
            action: Action::ChooseProgram {
                exercise: own.result.exercise.clone(),
                file: file.clone(),
                rivals: Vec::from_iter(all.iter().copied().filter(|other| *other != file).cloned()),
            },
        };
        unjudged.iter().map(offer).collect()
    }

    /// An upload that matches nobody, or a student who may be its owner.
    fn owner(&self) -> Option<Matter> {
        let (mark, student) = (self.mark, &self.mark.student);
        if student.has_flag(NOT_ON_ROSTER) {
            let keep = Offer {
                label: msg!("offer-keep-stranger"),
                action: Action::AssignUpload {
                    from: student.id.clone(),
                },
            };
            return Some(Matter {
                holds_mark: false,
                ..holding(MatterKind::Owner, None, msg!(NOT_ON_ROSTER), vec![keep])
            });
        }
        let is_open =
            mark.set_by_hand.is_none() && mark.exercises.iter().any(|own| own.may_be_too_low);
        (is_open && student.has_flag(ABSENT_PERHAPS)).then(|| {
            let offers = vec![self.accept(msg!("offer-absent"), None, MAY_BE_TOO_LOW)];
            holding(MatterKind::Owner, None, msg!(ABSENT_PERHAPS), offers)
        })
    }

    fn unmatched_files(&self) -> Vec<Matter> {
        let (mark, mut matters) = (self.mark, Vec::new());
        let holds_mark = mark.exercises.iter().any(|own| own.may_be_too_low);
        let is_settled = |at: usize| {
            mark.exercises[at].set_by_hand.is_some()
                || is_accepted(mark, self.scheme, self.remarks, Some(at), MAY_BE_TOO_LOW)
        };
        let uploads = mark.student.uploads.iter();
        for upload in uploads.filter(|_| !(0..mark.exercises.len()).all(is_settled)) {
            for (file, why) in &upload.unmatched {
                let offer = |exercise: Option<String>| Offer {
                    label: match &exercise {
                        Some(name) => msg!("offer-file", file = file, exercise = name),
                        None => msg!("offer-file-unused", file = file),
                    },
                    action: Action::AssignFile {
                        upload: upload.digest.clone(),
                        file: file.clone(),
                        exercise,
                    },
                };
                let names = self
                    .scheme
                    .exercises
                    .iter()
                    .map(|own| Some(own.name.clone()));
                let offers = names.chain([None]).map(offer).collect();
                matters.push(Matter {
                    holds_mark,
                    ..holding(MatterKind::Unmatched, None, why.clone(), offers)
                });
            }
        }
        matters
    }

    fn add_for_exercise(&self, at: usize, own: &ExerciseMark, matters: &mut Vec<Matter>) {
        let name = &own.result.exercise;
        let is_explained = matters
            .iter()
            .any(|one| one.kind == MatterKind::Unmatched || one.message.id == ABSENT_PERHAPS);
        let mut add =
            |kind, message, offers| matters.push(holding(kind, Some(at), message, offers));
        if let Some(cause) = own.cause(Verdict::JudgeError) {
            add(MatterKind::Fault, cause, Vec::new());
        }
        let mut offers = self.programs(at);
        if own.may_be_too_low && !(is_explained && own.attempt.is_none()) {
            let kind = match offers.is_empty() {
                true => MatterKind::Held,
                false => MatterKind::Program,
            };
            offers.push(self.accept(msg!("offer-accept"), Some(at), MAY_BE_TOO_LOW));
            let doubt = msg!("matter-left-out", exercise = name);
            // An upload that could not be opened would otherwise pass for an absence.
            let mut flags = self.mark.student.flags.iter();
            let unread = flags.find(|flag| flag.topic == Topic::Unread && own.attempt.is_none());
            let cause = unread.map(|flag| flag.message.clone());
            let cause = cause.or_else(|| own.cause(Verdict::Missing));
            add(kind, cause.unwrap_or(doubt), offers);
        }
        if own.awaits_rubric() {
            add(
                MatterKind::Rubric,
                msg!("matter-rubric", exercise = name),
                Vec::new(),
            );
        }
        matters.extend(self.lateness(at, own));
    }

    fn lateness(&self, at: usize, own: &ExerciseMark) -> Option<Matter> {
        let mut attempts = self.mark.student.attempts_at(at);
        let exercise = &own.result.exercise;
        let message = if own.penalty > 0.0 {
            let penalty = text::points(own.penalty * 100.0);
            msg!("matter-late", exercise = exercise, penalty = penalty)
        } else if attempts.any(|one| one.is_too_late() || one.status.penalty() > Some(0.0)) {
            msg!("matter-late-unused", exercise = exercise)
        } else {
            return None;
        };
        let offers = vec![
            self.waive(Some(at)),
            self.accept(msg!("offer-accept"), Some(at), LATE),
        ];
        (!is_accepted(self.mark, self.scheme, self.remarks, Some(at), LATE)).then(|| Matter {
            holds_mark: false,
            ..holding(MatterKind::Late, Some(at), message, offers)
        })
    }
}
