//! One person's uploads and ids, while the download, the gradebook and the roster are being joined.

use crate::grading::class::{Hold, HoldCause, StudentAttempt, UploadRecord};
use crate::model::{Flag, Message};
use crate::platform::{GradebookRow, Person, SkippedUpload, pair};
use jiff::Timestamp;

#[derive(Default, Clone)]
pub struct StudentDraft {
    pub person: Person,
    /// The number in their Moodle folder's name, or in their row of the worksheet.
    pub participant: Option<String>,
    pub row: RowMatch,
    pub group: Option<Group>,
    pub has_uploaded: bool,
    /// Only the gradebook knows of them, and it lists no upload.
    pub is_only_listed: bool,
    pub attempts: Vec<StudentAttempt>,
    pub uploads: Vec<UploadRecord>,
    pub skipped_uploads: Vec<SkippedUpload>,
    pub holds: Vec<Hold>,
    pub flags: Vec<Flag>,
    pub roster_team: Option<String>,
    /// The number of the folder that bears that team's name.
    pub team_number: Option<String>,
    pub roster_deadline: Option<Timestamp>,
    /// They match nobody, and may be one of those whom the roster gives a deadline of their own.
    pub may_have_deadline: bool,
}

/// The group whose upload it is, by the platform's word.
#[derive(Clone, PartialEq)]
pub enum Group {
    /// The worksheet lists its members. The default group has no number, and before Moodle 4.1 none has.
    MembersKnown {
        name: String,
        number: Option<String>,
    },
    /// The platform tells of one member, and only a roster of the others.
    OneMemberKnown { name: String },
}

/// Someone's row among those of the gradebook.
#[derive(Default, Clone, Copy, PartialEq)]
pub enum RowMatch {
    #[default]
    Unknown,
    At(usize),
    /// It was looked for by the platform's own number, so a namesake's row is not theirs.
    NotListed,
}

impl RowMatch {
    pub fn index(self) -> Option<usize> {
        match self {
            Self::At(at) => Some(at),
            _ => None,
        }
    }
}

impl StudentDraft {
    /// Takes from the row what they lack.
    pub fn take_row(&mut self, at: usize, row: &GradebookRow) {
        self.row = RowMatch::At(at);
        // Among groups, Moodle would take a participant's number for a group's.
        if row.group.is_none() {
            self.participant = row.participant.clone().or(self.participant.take());
        }
        self.person.ids.extend(row.person.ids.iter().cloned());
        self.person.name = self.person.name.take().or(row.person.name.clone());
    }

    /// The row has one time, so it dates a single upload only.
    pub fn take_time(&mut self, row: &GradebookRow) {
        let is_other = |pair: &[StudentAttempt]| pair[0].label != pair[1].label;
        if self.attempts.windows(2).any(is_other) {
            return;
        }
        let attempts = self.attempts.iter_mut().map(|attempt| &mut attempt.time);
        let attempts = attempts.chain(self.uploads.iter_mut().map(|upload| &mut upload.time));
        for time in attempts.chain(self.skipped_uploads.iter_mut().map(|one| &mut one.time)) {
            *time = time.or(row.time.time());
        }
    }

    /// Makes the marks of all exercises provisional.
    pub fn hold(&mut self, cause: HoldCause, message: Message) {
        self.holds.push(Hold {
            exercise: None,
            cause,
            message,
        });
    }
}

/// The rows that none of them has.
pub fn free_rows(drafts: &[StudentDraft], rows: &[GradebookRow]) -> Vec<usize> {
    let mut is_free = vec![true; rows.len()];
    for at in drafts.iter().filter_map(|draft| draft.row.index()) {
        is_free[at] = false;
    }
    (0..rows.len()).filter(|at| is_free[*at]).collect()
}

/// Each draft whose row is not known yet, with the free row that is the same person's.
pub fn pair_with_free_rows<'a>(
    drafts: &'a mut [StudentDraft],
    rows: &[GradebookRow],
    person_in: impl Fn(&GradebookRow) -> Person,
) -> Vec<(&'a mut StudentDraft, Option<usize>)> {
    let free = free_rows(drafts, rows);
    let listed = Vec::from_iter(free.iter().map(|at| person_in(&rows[*at])));
    let seeking = Vec::from_iter(drafts.iter_mut().filter(|one| one.row == RowMatch::Unknown));
    let people = Vec::from_iter(seeking.iter().map(|draft| &draft.person));
    let paired = pair(&people, &Vec::from_iter(&listed));
    let found = paired.into_iter().map(|at| Some(free[at?]));
    seeking.into_iter().zip(found).collect()
}
