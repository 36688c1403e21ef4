//! Passing words between a running program and its oracle.

use super::dialogue::Dialogue;
use crate::oracle::{Oracle, Reply, Then};
use crate::sandbox::{Ending, Event, Outcome, Running, SandboxError, Watch};
use crate::text;
use std::time::Instant;

/// Asking an oracle takes far longer than printing. So after this many replies, the judge looks
/// whether the program reads them at all.
const TURNS_BEFORE_LOOK: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum OnStall {
    Stop,
    /// Gives the program one more line, and stops it at the next stall.
    Nudge,
    EndInput,
}

pub struct Conversation<'a> {
    pub oracle: &'a mut dyn Oracle,
    pub dialogue: &'a mut Dialogue,
    pub on_stall: OnStall,
    /// When the program's wall limit is up, if the oracle takes all the time that it may.
    pub deadline: Instant,
    /// Set once both sides are found waiting.
    pub stalled: &'a mut bool,
}

impl Conversation<'_> {
    pub fn hold(mut self, mut running: Running) -> Result<Outcome, SandboxError> {
        let usual = if self.oracle.takes_turns() {
            Watch::Eager
        } else {
            Watch::Stall
        };
        let (mut heard, mut watch) = (0, usual);
        let mut has_looked = false;
        let mut reply = self.oracles_turn(&mut running, |this, _| this.oracle.hear(b""))?;
        loop {
            self.pass_on(&mut running, &reply);
            match reply.then {
                Then::Listen => {}
                Then::EndInput => running.end_input(),
                Then::Stop => {
                    // What it printed after its fault depends on when it was stopped.
                    let mut outcome = running.stop()?;
                    outcome.stdout.truncate(heard);
                    return Ok(outcome);
                }
            }
            if !has_looked && self.dialogue.turns() >= TURNS_BEFORE_LOOK {
                has_looked = true;
                if reply.then == Then::Listen && self.fails_without_reading(&mut running, heard)? {
                    return running.stop();
                }
            }
            let event = match heard < running.stdout().len() {
                true => Event::Output,
                false => running.next(watch)?,
            };
            let news = self.oracles_turn(&mut running, |this, running| {
                this.hear_news(running, &mut heard, has_looked)
            })?;
            let Some(last_reply) = news else {
                return Ok(Outcome {
                    ending: Ending::WallLimit,
                    ..running.stop()?
                });
            };
            reply = match event {
                _ if heard < running.stdout().len() => last_reply,
                Event::Ended if last_reply.then != Then::Stop => return running.finish(),
                Event::Waiting => {
                    self.oracles_turn(&mut running, |this, _| this.oracle.program_waits())?
                }
                _ => last_reply,
            };
            if event != Event::Waiting || reply != Reply::default() {
                watch = usual;
            } else if watch == Watch::Eager {
                // Only a wait that lasts is a stall.
                watch = Watch::Stall;
            } else {
                let is_first = !std::mem::replace(self.stalled, true);
                match self.on_stall {
                    OnStall::Nudge if is_first => {
                        reply.say = [self.dialogue.last_said().unwrap_or(b"0 0"), b"\n"].concat()
                    }
                    OnStall::EndInput => reply.then = Then::EndInput,
                    _ => return running.stop(),
                }
            }
        }
    }

    /// Whether the program meets a limit with replies still unread. No ruling could save it then.
    fn fails_without_reading(
        &mut self,
        running: &mut Running,
        heard: usize,
    ) -> Result<bool, SandboxError> {
        let Some(ending) = running.run_until_it_reads()? else {
            return Ok(false);
        };
        self.dialogue.has_unread_replies = text::lines(&running.stdout()[heard..]).count() > 1;
        Ok(matches!(
            ending,
            Ending::StdoutLimit | Ending::CpuLimit | Ending::WallLimit
        ))
    }

    /// The program is not to blame for the time that the oracle takes.
    fn oracles_turn<T>(
        &mut self,
        running: &mut Running,
        turn: impl FnOnce(&mut Self, &mut Running) -> T,
    ) -> Result<T, SandboxError> {
        match self.oracle.takes_time() {
            true => running.with_clock_paused(|running| turn(self, running)),
            false => Ok(turn(self, running)),
        }
    }

    fn pass_on(&mut self, running: &mut Running, reply: &Reply) {
        if !reply.say.is_empty() {
            self.dialogue.say(running, &reply.say);
        }
    }

    /// A line at a time, so that the dialogue is the same however the output arrives. Gives the last
    /// reply, which is not yet passed on; or nothing if the program flooded the oracle past the deadline.
    fn hear_news(
        &mut self,
        running: &mut Running,
        heard: &mut usize,
        has_looked: bool,
    ) -> Option<Reply> {
        let (mut reply, first) = (Reply::default(), *heard);
        while *heard < running.stdout().len() && reply.then != Then::Stop {
            if *heard > first && Instant::now() > self.deadline {
                return None;
            }
            if *heard > first && !has_looked && self.dialogue.turns() >= TURNS_BEFORE_LOOK {
                break;
            }
            self.pass_on(running, &reply);
            let news = &running.stdout()[*heard..];
            let length = memchr::memchr(b'\n', news).map_or(news.len(), |end| end + 1);
            reply = self.oracle.hear(&news[..length]);
            *heard += length;
        }
        Some(reply)
    }
}
