//! Which deadline applies to a student, and where that is in doubt.

use super::attempts::cost;
use crate::grading::gradebook::{DateCell, Listed};
use crate::grading::plan::{Flag, Handin, Hold, HoldCause, Scheme, Topic};
use crate::model::{Message, msg};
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
    pub fn new(on_roster: Option<Timestamp>, row: Option<&Listed>, scheme: &Scheme) -> Self {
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
    pub fn holds(&self, handins: &[Handin], scheme: &Scheme, now: Timestamp) -> Vec<Hold> {
        let hold = |part| {
            let own = Vec::from_iter(handins.iter().filter(|one| one.work.part == part));
            Some(Hold {
                part: Some(part),
                cause: HoldCause::Deadline,
                message: self.doubt(&own, scheme, now)?,
            })
        };
        (0..scheme.parts.len()).filter_map(hold).collect()
    }

    fn doubt(&self, handins: &[&Handin], scheme: &Scheme, now: Timestamp) -> Option<Message> {
        if handins.is_empty()
            && let Some(last) = self.last.filter(|last| *last > now)
        {
            return Some(msg!("deadline-to-come", time = scheme.show_time(last)));
        }
        let own_cost = |handin: &Handin| cost(handin, scheme, self.personal);
        let is_late = handins.iter().any(|handin| own_cost(handin) != Some(0.0));
        let is_undated = handins.iter().any(|handin| handin.time.is_none());
        if (self.has_unread_deadline && (is_late || handins.is_empty()))
            || (self.has_unread_time && is_undated)
        {
            return Some(msg!("moodle-dates-unread"));
        }
        let differs = |handin: &&Handin| cost(handin, scheme, self.rival) != own_cost(handin);
        let rival = self.rival.filter(|_| handins.iter().any(differs))?;
        Some(msg!(
            "deadline-rival",
            used = scheme.show_time(self.personal.or(scheme.deadline)?),
            listed = scheme.show_time(rival)
        ))
    }
}

/// Says so if the worksheet has due dates, and nobody's is the assignment's.
pub fn mismatch(rows: &[Listed], scheme: &Scheme) -> Option<Flag> {
    let general = scheme.deadline?;
    let mut dues = rows.iter().filter_map(|row| row.due.time()).peekable();
    dues.peek()?;
    let message = msg!("deadline-mismatch", time = scheme.show_time(general));
    dues.all(|due| !is_same_minute(due, general))
        .then(|| Topic::Late.flag(message))
}
