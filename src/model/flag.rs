//! What a person should look at after a class is graded.

use super::Message;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Flag {
    pub topic: Topic,
    /// Set where the message does not name the exercise itself.
    pub exercise: Option<String>,
    pub message: Message,
}

/// In the order in which they are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Topic {
    Fault,
    Held,
    Unread,
    Unmatched,
    NoProgram,
    Chosen,
    HardCase,
    FailsAll,
    DoesNotBuild,
    MissingLibrary,
    Identical,
    Roster,
    Gradebook,
    Excused,
    Late,
    Attempts,
    Absent,
    Unscored,
    Overridden,
}

impl Topic {
    pub fn flag(self, message: Message) -> Flag {
        Flag {
            topic: self,
            exercise: None,
            message,
        }
    }

    pub fn is_for_student_too(self) -> bool {
        matches!(self, Self::Unread | Self::Unmatched | Self::Attempts)
    }
}

impl Flag {
    pub fn about(self, exercise: &str) -> Self {
        let exercise = Some(exercise.to_owned());
        Self { exercise, ..self }
    }
}
