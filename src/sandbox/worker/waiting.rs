//! Deciding that a program waits for input.

use crate::sandbox::ready::ready;
use crate::sandbox::system::{self, Lookout};
use crate::sandbox::wire::Question;
use rustix::event::PollFlags;
use rustix::process::Pid;
use std::io;
use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

/// How long a tree must be idle before a read by one of its threads speaks for all.
const IDLE: Duration = Duration::from_millis(30);
const SHORTEST_PAUSE: Duration = Duration::from_micros(15);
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
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Blocked,
}

/// Answers the judge's questions about one program.
pub struct Vigil<'a> {
    stdin: BorrowedFd<'a>,
    main: Pid,
    wall_limit: Duration,
    lookout: Lookout,
    open: Option<Inquiry>,
}

struct Inquiry {
    question: Question,
    asked: Instant,
    due: Instant,
    survey_due: Instant,
    idle_since: Option<Instant>,
}

impl<'a> Vigil<'a> {
    pub fn new(stdin: BorrowedFd<'a>, main: Pid, wall_limit: Duration) -> io::Result<Self> {
        Ok(Self {
            stdin,
            main,
            wall_limit,
            lookout: Lookout::new(stdin)?,
            open: None,
        })
    }

    pub fn ask(&mut self, question: Question) {
        let now = Instant::now();
        self.open = Some(Inquiry {
            question,
            asked: now,
            due: now,
            survey_due: now,
            idle_since: None,
        });
    }

    /// When to `look` next.
    pub fn due(&self) -> Option<Instant> {
        self.open.as_ref().map(|open| open.due)
    }

    /// The question, if the program is now found waiting.
    pub fn look(&mut self) -> io::Result<Option<Question>> {
        let Some(mut open) = self.open.take() else {
            return Ok(None);
        };
        // In this order: a thread seen in `read` after the input is gone has begun a new read.
        let [unread] = ready([(Some(self.stdin), PollFlags::IN)], Some(Duration::ZERO))?;
        if unread {
            open.idle_since = None;
        } else if self.is_waiting(&mut open) {
            return Ok(Some(open.question));
        }
        let pause = match open.question.eager {
            true => (open.asked.elapsed() / 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE),
            false => LONGEST_PAUSE,
        };
        open.due = Instant::now() + pause;
        self.open = Some(open);
        Ok(None)
    }

    fn is_waiting(&mut self, open: &mut Inquiry) -> bool {
        let eager = open.question.eager;
        match eager.then(|| self.lookout.glance()).flatten() {
            Some(true) => return true,
            Some(false) if open.asked.elapsed() < LONGEST_PAUSE => return false,
            _ => {}
        }
        let now = Instant::now();
        if now < open.survey_due {
            return false;
        }
        let activity = self.lookout.survey(&system::processes(self.main));
        // Surveying a JVM is slow, and must leave it most of the core.
        open.survey_due = now + (now.elapsed() * 4).min(LONGEST_PAUSE);
        let needed = match (activity.reading, eager) {
            (Reading::Blocked, true) => return true,
            // It may only be asleep, and a wrong `stalled` would cost marks.
            (Reading::Unknown, false) => self.wall_limit / 2,
            _ => IDLE,
        };
        if activity.busy || activity.reading == Reading::No {
            open.idle_since = None;
            return false;
        }
        now - *open.idle_since.get_or_insert(now) >= needed
    }
}
