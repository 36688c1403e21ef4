//! Which deadline applies to a student, and where that is in doubt.

use super::attempts::cost;
use crate::grading::class::{Hold, HoldCause, StudentAttempt};
use crate::grading::scheme::Scheme;
use crate::model::{Flag, Message, Topic, msg};
use crate::platform::{DateCell, GradebookRow};
use jiff::Timestamp;

pub struct Deadlines {
    /// The one that replaces the assignment's.
    pub personal: Option<Timestamp>,
    /// Another that the worksheet gives them, which may be the one that was meant.
    rival: Option<Timestamp>,
    /// The last of all that are known for them.
    last: Option<Timestamp>,
    /// The worksheet has a deadline for them that cannot be read.
    has_unread_deadline: bool,
    has_unread_time: bool,
}

/// Moodle shows no seconds.
fn is_same_minute(a: Timestamp, b: Timestamp) -> bool {
    a.duration_since(b).as_secs().abs() < 60
}

impl Deadlines {
    /// The roster's word comes first. The worksheet's counts where it gives more time.
    pub fn new(on_roster: Option<Timestamp>, row: Option<&GradebookRow>, scheme: &Scheme) -> Self {
        let (extension, due, time) =
            row.map_or_else(Default::default, |row| (row.extension, row.due, row.time));
        let listed = if extension == DateCell::Empty {
            due
        } else {
            extension
        };
        // Where nobody else can be late, an extension must not make its holder so.
        let own = on_roster.filter(|_| scheme.assignment.is_some());
        let usual = own.or(scheme.deadline);
        let other = listed
            .time()
            .zip(scheme.deadline)
            .and_then(|(listed, general)| (!is_same_minute(listed, general)).then_some(listed));
        let (personal, rival) = match own {
            Some(_) => (own, other.filter(|_| other > own)),
            None if other > usual => (other, None),
            None => (None, other),
        };
        Self {
            personal,
            rival,
            last: on_roster.or(scheme.deadline).max(listed.time()),
            has_unread_deadline: listed == DateCell::Unreadable && on_roster.is_none(),
            has_unread_time: time == DateCell::Unreadable && usual.is_some(),
        }
    }

    /// A doubt holds only the exercises whose points it could change.
    pub fn holds(&self, attempts: &[StudentAttempt], scheme: &Scheme, now: Timestamp) -> Vec<Hold> {
        let hold = |exercise| {
            let own = Vec::from_iter(attempts.iter().filter(|one| one.exercise() == exercise));
            Some(HoldCause::Deadline.on(exercise, self.doubt(&own, scheme, now)?))
        };
        (0..scheme.exercises.len()).filter_map(hold).collect()
    }

    fn doubt(
        &self,
        attempts: &[&StudentAttempt],
        scheme: &Scheme,
        now: Timestamp,
    ) -> Option<Message> {
        if attempts.is_empty()
            && let Some(last) = self.last.filter(|last| *last > now)
        {
            return Some(msg!("deadline-to-come", time = scheme.show_time(last)));
        }
        let own_cost = |attempt: &StudentAttempt| cost(attempt, scheme, self.personal);
        let is_late = attempts
            .iter()
            .any(|attempt| own_cost(attempt) != Some(0.0));
        let is_undated = attempts.iter().any(|attempt| attempt.time.is_none());
        if (self.has_unread_deadline && (is_late || attempts.is_empty()))
            || (self.has_unread_time && is_undated)
        {
            return Some(msg!("moodle-dates-unread"));
        }
        let differs =
            |attempt: &&StudentAttempt| cost(attempt, scheme, self.rival) != own_cost(attempt);
        let rival = self.rival.filter(|_| attempts.iter().any(differs))?;
        Some(msg!(
            "deadline-rival",
            used = scheme.show_time(self.personal.or(scheme.deadline)?),
            listed = scheme.show_time(rival)
        ))
    }
}

/// Says so if the worksheet has due dates, and nobody's is the assignment's.
pub fn mismatch(rows: &[GradebookRow], scheme: &Scheme) -> Option<Flag> {
    let general = scheme.deadline?;
    let mut dues = rows.iter().filter_map(|row| row.due.time()).peekable();
    dues.peek()?;
    let message = msg!("deadline-mismatch", time = scheme.show_time(general));
    dues.all(|due| !is_same_minute(due, general))
        .then(|| Topic::Late.flag(message))
}
