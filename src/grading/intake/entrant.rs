//! One person's uploads and ids, while the download, the gradebook and the roster are being joined.

use crate::grading::gradebook::Listed;
use crate::grading::people::Person;
use crate::grading::plan::{Flag, Handin, Hold, HoldCause, Omission};
use crate::model::Message;

#[derive(Default, Clone)]
pub struct Entrant {
    pub person: Person,
    /// The number in their Moodle folder's name, or in their row of the worksheet.
    pub participant: Option<String>,
    pub row: Row,
    pub group: Option<Group>,
    pub has_uploaded: bool,
    pub handins: Vec<Handin>,
    pub omissions: Vec<Omission>,
    pub holds: Vec<Hold>,
    pub flags: Vec<Flag>,
}

/// The group whose upload it is, by the platform's word.
#[derive(Clone, PartialEq)]
pub enum Group {
    /// The worksheet lists its members. The default group has no number, and before Moodle 4.1 none has.
    Moodle {
        name: String,
        number: Option<String>,
    },
    /// Canvas tells of one member, and only a roster of the others.
    Canvas { name: String },
}

/// Someone's row among those of the gradebook.
#[derive(Default, Clone, Copy, PartialEq)]
pub enum Row {
    #[default]
    Unknown,
    At(usize),
    /// It was looked for by the platform's own number, so a namesake's row is not theirs.
    Absent,
}

impl Row {
    pub fn index(self) -> Option<usize> {
        match self {
            Self::At(at) => Some(at),
            _ => None,
        }
    }
}

impl Entrant {
    /// Takes from the row what they lack.
    pub fn take_row(&mut self, at: usize, row: &Listed) {
        self.row = Row::At(at);
        // Among groups, Moodle would take a participant's number for a group's.
        if row.group.is_none() {
            self.participant = row.participant.clone().or(self.participant.take());
        }
        self.person.ids.extend(row.person.ids.iter().cloned());
        self.person.name = self.person.name.take().or(row.person.name.clone());
    }

    /// The row has one time, so it dates a single upload only.
    pub fn take_time(&mut self, row: &Listed) {
        let is_other = |pair: &[Handin]| pair[0].label != pair[1].label;
        if self.handins.windows(2).any(is_other) {
            return;
        }
        let handins = self.handins.iter_mut().map(|handin| &mut handin.time);
        for time in handins.chain(self.omissions.iter_mut().map(|one| &mut one.time)) {
            *time = time.or(row.time.time());
        }
    }

    /// Makes the marks of all exercises provisional.
    pub fn hold(&mut self, cause: HoldCause, message: Message) {
        self.holds.push(Hold {
            part: None,
            cause,
            message,
        });
    }
}
