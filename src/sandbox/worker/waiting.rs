//! Deciding that a program waits for input.

use super::Process;
use crate::sandbox::ready::ready;
use crate::sandbox::system;
use crate::sandbox::wire::Question;
use rustix::event::PollFlags;
use std::io;
use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

/// How long a tree must be idle before a read by one of its threads speaks for all.
const IDLE: Duration = Duration::from_millis(30);
const FIRST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(4);

/// What the threads of a tree are doing at one moment.
#[derive(Default)]
pub struct Activity {
    /// One of them is running, or will by itself.
    pub busy: bool,
    pub reading: Reading,
}

/// From the least sure to the most.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    #[default]
    No,
    /// The system does not tell what a sleeping thread waits for.
    Unknown,
    /// In `poll` or the like, with stdin among its streams.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Polling,
    Blocked,
}

/// An open question of the judge's.
pub struct Vigil {
    pub question: Question,
    pub due: Instant,
    pause: Duration,
    idle_since: Option<Instant>,
    wall_limit: Duration,
}

impl Vigil {
    pub fn new(question: Question, wall_limit: Duration) -> Self {
        Self {
            question,
            due: Instant::now(),
            pause: if question.eager {
                FIRST_PAUSE
            } else {
                LONGEST_PAUSE
            },
            idle_since: None,
            wall_limit,
        }
    }

    pub fn is_waiting(&mut self, stdin: BorrowedFd, tree: &[Process]) -> io::Result<bool> {
        // In this order: a thread seen in `read` after the input is gone has begun a new read.
        let [unread] = ready([(Some(stdin), PollFlags::IN)], Some(Duration::ZERO))?;
        let activity = match unread {
            true => Activity::default(),
            false => system::activity(tree, stdin),
        };
        let now = Instant::now();
        self.due = now + self.pause;
        self.pause = (self.pause * 3 / 2).min(LONGEST_PAUSE);
        let needed = match (activity.reading, self.question.eager) {
            (Reading::Blocked, true) => return Ok(true),
            // It may only be asleep, and a wrong `stalled` would cost marks.
            (Reading::Unknown, false) => self.wall_limit / 2,
            _ => IDLE,
        };
        if activity.busy || activity.reading == Reading::No {
            self.idle_since = None;
            return Ok(false);
        }
        Ok(now - *self.idle_since.get_or_insert(now) >= needed)
    }
}
