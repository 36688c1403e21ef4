//! Deciding that a program waits for input.

use crate::sandbox::backend::WaitQuery;
use crate::sandbox::unix::observation::StdinWait;
use crate::sandbox::unix::ready::ready;
use crate::sandbox::unix::system::{self, ThreadProbe};
use rustix::event::PollFlags;
use rustix::process::Pid;
use std::io;
use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

/// How long a tree must be idle before a read by one of its threads speaks for all.
const IDLE: Duration = Duration::from_millis(30);
const SHORTEST_PAUSE: Duration = Duration::from_micros(15);
const LONGEST_PAUSE: Duration = Duration::from_millis(4);

/// Answers the judge's queries about one program.
pub struct StallDetector<'a> {
    stdin: BorrowedFd<'a>,
    main: Pid,
    wall_limit: Duration,
    probe: ThreadProbe,
    pending: Option<PendingQuery>,
}

struct PendingQuery {
    query: WaitQuery,
    asked: Instant,
    due: Instant,
    probe_due: Instant,
    idle_since: Option<Instant>,
}

impl<'a> StallDetector<'a> {
    pub fn new(stdin: BorrowedFd<'a>, main: Pid, wall_limit: Duration) -> io::Result<Self> {
        Ok(Self {
            stdin,
            main,
            wall_limit,
            probe: ThreadProbe::new(stdin)?,
            pending: None,
        })
    }

    pub fn ask(&mut self, query: WaitQuery) {
        let now = Instant::now();
        self.pending = Some(PendingQuery {
            query,
            asked: now,
            due: now,
            probe_due: now,
            idle_since: None,
        });
    }

    /// When to `check` next.
    pub fn due(&self) -> Option<Instant> {
        self.pending.as_ref().map(|pending| pending.due)
    }

    /// The query, if the program is now found waiting.
    pub fn check(&mut self) -> io::Result<Option<WaitQuery>> {
        let Some(mut pending) = self.pending.take() else {
            return Ok(None);
        };
        // In this order: a thread seen in `read` after the input is gone has begun a new read.
        let [unread] = ready([(Some(self.stdin), PollFlags::IN)], Some(Duration::ZERO))?;
        if unread {
            pending.idle_since = None;
        } else if self.is_waiting(&mut pending) {
            return Ok(Some(pending.query));
        }
        let pause = match pending.query.eager {
            true => (pending.asked.elapsed() / 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE),
            false => LONGEST_PAUSE,
        };
        pending.due = Instant::now() + pause;
        self.pending = Some(pending);
        Ok(None)
    }

    fn is_waiting(&mut self, pending: &mut PendingQuery) -> bool {
        let eager = pending.query.eager;
        match eager.then(|| self.probe.last_reader_is_blocked()).flatten() {
            Some(true) => return true,
            Some(false) if pending.asked.elapsed() < LONGEST_PAUSE => return false,
            _ => {}
        }
        let now = Instant::now();
        if now < pending.probe_due {
            return false;
        }
        let activity = self.probe.probe_all(&system::processes(self.main));
        // Probing all of a JVM is slow, and must leave it most of the core.
        pending.probe_due = now + (now.elapsed() * 4).min(LONGEST_PAUSE);
        let needed = match (activity.stdin_wait, eager) {
            (StdinWait::Blocked, true) => return true,
            // It may only be asleep, and a wrong `stalled` would cost marks.
            (StdinWait::Unknown, false) => self.wall_limit / 2,
            // A timer is no stall. One that repeats does not put the input off for ever.
            (StdinWait::PollingWithTimer(timer), false) if timer < self.wall_limit => Duration::MAX,
            (StdinWait::PollingWithTimer(timer), true) if timer < self.wall_limit / 2 => {
                timer + IDLE
            }
            _ => IDLE,
        };
        if needed == Duration::MAX || activity.busy || activity.stdin_wait == StdinWait::NotWaiting
        {
            pending.idle_since = None;
            return false;
        }
        now - *pending.idle_since.get_or_insert(now) >= needed
    }
}
