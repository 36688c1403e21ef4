//! An instructor's own oracle. The judge passes each side's words to the other.

use super::protocol::{Oracle, Reply, Ruling, Then};
use crate::checker::{self, Validator};
use crate::model::{Channel, Judgement};
use crate::sandbox::{Event, Job, Running, Sandbox, SandboxError, Watch};
use crate::toolchain::ToolchainError;
use std::time::Duration;

pub struct ProgramOracle {
    /// None once it has ruled.
    running: Option<Running>,
    forwarded_bytes: usize,
    ruled: Option<Judgement>,
}

/// How far the oracle's program runs, unless it ends first.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    OutputOrWaiting,
    Waiting,
}

impl ProgramOracle {
    pub fn start(
        sandbox: &Sandbox,
        validator: &Validator<'_>,
        wall_limit: Duration,
    ) -> Result<Self, ToolchainError> {
        // On a terminal its own prints need no flush either.
        let job = Job {
            channel: Channel::Terminal,
            ..validator.job(sandbox, wall_limit)?
        };
        Ok(Self {
            running: Some(sandbox.start(&job)?),
            forwarded_bytes: 0,
            ruled: None,
        })
    }

    fn advance(&mut self, until: Until) -> Reply {
        let mut say = Vec::new();
        if let Some(mut running) = self.running.take() {
            let event = loop {
                match running.next(Watch::Eager) {
                    Ok(Event::Output)
                        if until == Until::Waiting
                            || running.stdout().len() == self.forwarded_bytes => {}
                    event => break event,
                }
            };
            say.extend(&running.stdout()[self.forwarded_bytes..]);
            self.forwarded_bytes += say.len();
            match event {
                Ok(Event::Ended) => self.ruled = Some(decision(running.finish())),
                Ok(_) => self.running = Some(running),
                Err(error) => self.ruled = Some(Judgement::fault(error)),
            }
        }
        let then = match &self.ruled {
            None => Then::Listen,
            Some(judgement) if judgement.passed() => Then::EndInput,
            Some(_) => Then::Stop,
        };
        Reply { say, then }
    }
}

fn decision(outcome: Result<crate::sandbox::Outcome, SandboxError>) -> Judgement {
    outcome.map_or_else(Judgement::fault, |outcome| {
        checker::ruling("oracle", &outcome)
    })
}

impl Oracle for ProgramOracle {
    fn hear(&mut self, output: &[u8]) -> Reply {
        if let Some(running) = &mut self.running {
            running.send(output);
        }
        self.advance(Until::OutputOrWaiting)
    }

    fn program_waits(&mut self) -> Reply {
        self.advance(Until::Waiting)
    }

    fn takes_time(&self) -> bool {
        true
    }

    /// It first has its say on all that was printed, and only then learns that the output ended.
    fn ruling(mut self: Box<Self>) -> Ruling {
        self.advance(Until::Waiting);
        match (self.ruled.take(), self.running.take()) {
            (Some(judgement), _) if !judgement.passed() => Ruling::During(judgement),
            (_, Some(running)) => Ruling::AtEnd(decision(running.finish())),
            (judgement, None) => {
                Ruling::AtEnd(judgement.unwrap_or_else(|| Judgement::fault("the oracle vanished")))
            }
        }
    }
}
