//! The things that a marker can decide. Their names and fields are a file format.

use crate::model::{Message, msg};
use crate::text;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Of a comment or a reason, in characters.
const LONGEST_TEXT: usize = 10_000;
/// The matter that `Accept` names to let a late penalty stand.
pub const LATE: &str = "late";
const MOST_POINTS: f64 = 1e9;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    Points {
        /// As in overrides.csv.
        item: String,
        /// `None` takes the points back.
        points: Option<f64>,
        #[serde(default)]
        reason: String,
        /// The points in overrides.csv that the marker chose against.
        #[serde(skip_serializing_if = "Option::is_none")]
        overrules: Option<f64>,
    },
    Comment {
        exercise: String,
        /// Shared by all uses of one comment.
        #[serde(default)]
        comment: String,
        /// As it was first written. `EditComment` changes it, and the points.
        #[serde(default)]
        text: String,
        /// Below 0 for a deduction.
        #[serde(default)]
        points: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        place: Option<Place>,
    },
    RemoveComment {
        exercise: String,
        comment: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        place: Option<Place>,
    },
    EditComment {
        comment: String,
        text: String,
        #[serde(default)]
        points: f64,
    },
    Mend {
        exercise: String,
        #[serde(default)]
        deduction: f64,
        #[serde(default)]
        reason: String,
        /// The edited texts by path; none accepts the fix that was found. A record has edits instead.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        files: BTreeMap<String, String>,
    },
    RemoveMend {
        exercise: String,
    },
    AssignFile {
        upload: String,
        file: String,
        /// `None` if it is for no exercise.
        exercise: Option<String>,
    },
    AssignUpload {
        /// A student's id, or the path in the download of what belongs to nobody.
        from: String,
    },
    ChooseProgram {
        exercise: String,
        file: String,
        /// The main files of the other programs, which are left out.
        rivals: Vec<String>,
    },
    Extend {
        until: Timestamp,
    },
    WaiveLateness {
        exercise: Option<String>,
        #[serde(default)]
        reason: String,
    },
    /// What was given to an earlier upload holds for this one.
    Confirm {
        exercise: Option<String>,
    },
    /// The mark stands in spite of a doubt.
    Accept {
        exercise: Option<String>,
        matter: String,
        #[serde(default)]
        reason: String,
    },
    /// The marker has looked at it, and has no more to say.
    Done {
        exercise: Option<String>,
    },
    Undo {
        decision: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: usize,
}

/// What has one value at a time, so that decisions on it replace each other or conflict.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    Points(String),
    Comment {
        exercise: String,
        comment: String,
        place: Option<Place>,
    },
    Mend(String),
    File {
        upload: String,
        file: String,
    },
    Program(String),
    Deadline,
    /// This and the next are the whole class's. The others are one student's.
    CommentText(String),
    Upload(String),
}

impl Subject {
    pub fn is_of_class(&self) -> bool {
        matches!(self, Self::CommentText(_) | Self::Upload(_))
    }
}

impl Action {
    /// `None` for what only adds to the rest, and so never conflicts.
    pub fn subject(&self) -> Option<Subject> {
        Some(match self.clone() {
            Self::Points { item, .. } => Subject::Points(item),
            Self::Comment {
                exercise,
                comment,
                place,
                ..
            }
            | Self::RemoveComment {
                exercise,
                comment,
                place,
            } => Subject::Comment {
                exercise,
                comment,
                place,
            },
            Self::EditComment { comment, .. } => Subject::CommentText(comment),
            Self::Mend { exercise, .. } | Self::RemoveMend { exercise } => Subject::Mend(exercise),
            Self::AssignFile { upload, file, .. } => Subject::File { upload, file },
            Self::AssignUpload { from } => Subject::Upload(from),
            Self::ChooseProgram { exercise, .. } => Subject::Program(exercise),
            Self::Extend { .. } => Subject::Deadline,
            _ => return None,
        })
    }

    /// The name of the one exercise that it is about.
    pub fn exercise(&self) -> Option<&str> {
        match self {
            Self::Points { item, .. } => item.split('/').next().filter(|_| item != "total"),
            Self::Comment { exercise, .. }
            | Self::RemoveComment { exercise, .. }
            | Self::Mend { exercise, .. }
            | Self::RemoveMend { exercise }
            | Self::ChooseProgram { exercise, .. } => Some(exercise),
            Self::AssignFile { exercise, .. }
            | Self::WaiveLateness { exercise, .. }
            | Self::Confirm { exercise }
            | Self::Accept { exercise, .. }
            | Self::Done { exercise } => exercise.as_deref(),
            _ => None,
        }
    }

    pub fn names_students(&self) -> bool {
        !matches!(self, Self::EditComment { .. } | Self::Undo { .. })
    }

    pub fn keeps_penalty(&self) -> bool {
        matches!(self, Self::Accept { matter, .. } if matter == LATE)
    }

    pub fn eases_penalty(&self) -> bool {
        matches!(self, Self::WaiveLateness { .. } | Self::Extend { .. })
    }

    /// Whether it gives points, a comment or a mend.
    pub fn is_marking(&self) -> bool {
        match self {
            Self::Points { points, .. } => points.is_some(),
            other => matches!(other, Self::Comment { .. } | Self::Mend { .. }),
        }
    }

    /// Whether it was made with one upload in view, and may not hold for the next.
    pub fn depends_on_upload(&self) -> bool {
        !matches!(
            self,
            Self::AssignFile { .. }
                | Self::AssignUpload { .. }
                | Self::Extend { .. }
                | Self::WaiveLateness { .. }
        )
    }

    /// What is wrong with it, whatever the class.
    pub fn objection(&self) -> Option<Message> {
        let (words, number, least) = match self {
            Self::Points { reason, points, .. } => (reason, points.unwrap_or(0.0), 0.0),
            Self::Mend {
                reason, deduction, ..
            } => (reason, *deduction, 0.0),
            Self::Comment { text, points, .. } | Self::EditComment { text, points, .. } => {
                if text.trim().is_empty() {
                    return Some(msg!("decision-no-text"));
                }
                (text, *points, -MOST_POINTS)
            }
            Self::WaiveLateness { reason, .. } | Self::Accept { reason, .. } => (reason, 0.0, 0.0),
            _ => return None,
        };
        if words.chars().count() > LONGEST_TEXT {
            return Some(msg!("decision-too-long", most = LONGEST_TEXT));
        }
        let is_sound = (least..=MOST_POINTS).contains(&number);
        (!is_sound).then(|| {
            msg!(
                "decision-bad-number",
                number = text::snippet(number.to_string())
            )
        })
    }

    /// For the history. `who` is put in front, and times are shown as `show_time` gives them.
    pub fn in_words(&self, who: String, show_time: impl Fn(Timestamp) -> String) -> Message {
        let clip = |words: &str| text::clip(crate::names::one_line(words), 300);
        let reason = |reason: &str| match reason.trim() {
            "" => String::new(),
            words => format!(" ({})", clip(words)),
        };
        let exercise = self.exercise().map(|name| format!("{name}: "));
        let on = exercise.unwrap_or_default();
        let mut said = match self {
            Self::Points {
                item,
                points: Some(points),
                reason: why,
                ..
            } => msg!(
                "decided-points",
                item = item,
                points = text::points(*points),
                reason = reason(why)
            ),
            Self::Points { item, .. } => msg!("decided-no-points", item = item),
            Self::Comment {
                text,
                points,
                place,
                ..
            } => {
                let place = place
                    .as_ref()
                    .map(|at| format!("{}:{}: ", at.file, at.line));
                let (on, text) = (place.unwrap_or(on), clip(text));
                match *points == 0.0 {
                    true => msg!("decided-comment", on = on, text = text),
                    false => msg!(
                        "decided-comment-points",
                        on = on,
                        text = text,
                        points = text::signed(*points)
                    ),
                }
            }
            Self::RemoveComment { .. } => msg!("decided-no-comment", on = on),
            Self::EditComment { text, points, .. } => msg!(
                "decided-comment-text",
                text = clip(text),
                points = text::signed(*points)
            ),
            Self::Mend {
                deduction,
                reason: why,
                ..
            } => msg!(
                "decided-mend",
                on = on,
                points = text::points(*deduction),
                reason = reason(why)
            ),
            Self::RemoveMend { .. } => msg!("decided-no-mend", on = on),
            Self::AssignFile { file, exercise, .. } => match exercise {
                Some(name) => msg!("decided-file", file = file, exercise = name),
                None => msg!("decided-file-unused", file = file),
            },
            Self::AssignUpload { from } => msg!("decided-upload", from = from),
            Self::ChooseProgram { file, .. } => msg!("decided-program", on = on, file = file),
            Self::Extend { until } => msg!("decided-extension", time = show_time(*until)),
            Self::WaiveLateness { reason: why, .. } => {
                msg!("decided-waiver", on = on, reason = reason(why))
            }
            Self::Confirm { .. } => msg!("decided-confirmed", on = on),
            Self::Accept { reason: why, .. } => {
                msg!("decided-accepted", on = on, reason = reason(why))
            }
            Self::Done { .. } => msg!("decided-done", on = on),
            Self::Undo { decision } => msg!("decided-undo", decision = text::snippet(decision)),
        };
        said.args.push(("who".into(), who));
        said
    }
}
