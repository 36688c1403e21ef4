//! A dialogue that is written out: what to expect, and what to send.

use super::protocol::{Oracle, Reply, Ruling, Then, rejection};
use crate::compare;
use crate::model::{Comparison, Judgement, msg};
use crate::text;
use serde::Deserialize;
use std::collections::VecDeque;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    steps: Vec<Step>,
}

#[derive(Debug, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a step: { expect = \"…\" } or { send = \"…\" }"
)]
struct Step {
    expect: Option<String>,
    send: Option<String>,
}

/// What must have been printed, if anything is asked, before a line is sent or the input ends.
#[derive(Debug, Default)]
struct Round {
    expect: Option<String>,
    send: Option<String>,
}

pub struct Script {
    rounds: VecDeque<Round>,
    heard: Vec<u8>,
    rejected: Option<Judgement>,
}

impl Script {
    pub fn new(options: Options) -> Result<Self, String> {
        if options.steps.iter().all(|step| step.expect.is_none()) {
            return Err(
                "`steps` needs at least one { expect = \"…\" }, or every program would pass".into(),
            );
        }
        let (mut rounds, mut round) = (VecDeque::new(), Round::default());
        for step in options.steps {
            if let Some(text) = step.expect {
                round
                    .expect
                    .get_or_insert_default()
                    .extend([text.trim_end_matches('\n'), "\n"]);
            }
            if step.send.is_some() {
                rounds.push_back(Round {
                    send: step.send,
                    ..std::mem::take(&mut round)
                });
            }
        }
        rounds.push_back(round);
        Ok(Self {
            rounds,
            heard: Vec::new(),
            rejected: None,
        })
    }

    fn mismatch(&self, round: &Round) -> Option<Judgement> {
        let expected = round.expect.as_ref()?;
        let heard = self.heard.trim_ascii_start();
        compare::mismatch(
            &Comparison::Pattern,
            expected.trim_start().as_bytes(),
            heard,
        )?;
        let expected = text::snippet(expected.trim());
        Some(rejection(match heard.trim_ascii() {
            [] => msg!("script-silent", expected = expected),
            got => msg!(
                "script-differs",
                expected = expected,
                got = text::snippet(got)
            ),
        }))
    }
}

impl Oracle for Script {
    fn hear(&mut self, output: &[u8]) -> Reply {
        self.heard.extend(output);
        Reply::default()
    }

    fn program_waits(&mut self) -> Reply {
        let Some(round) = self.rounds.front().filter(|round| round.send.is_some()) else {
            return Reply {
                say: Vec::new(),
                then: Then::EndInput,
            };
        };
        if let Some(mismatch) = self.mismatch(round) {
            // Silence may be a missing flush, which is a stall.
            self.rejected = (!self.heard.is_empty()).then_some(mismatch);
            return Reply {
                say: Vec::new(),
                then: if self.heard.is_empty() {
                    Then::Listen
                } else {
                    Then::Stop
                },
            };
        }
        self.heard.clear();
        let line = self
            .rounds
            .pop_front()
            .and_then(|round| round.send)
            .unwrap_or_default();
        Reply {
            say: format!("{}\n", line.strip_suffix('\n').unwrap_or(&line)).into(),
            then: Then::Listen,
        }
    }

    fn takes_turns(&self) -> bool {
        true
    }

    fn ruling(mut self: Box<Self>) -> Ruling {
        if let Some(rejected) = self.rejected.take() {
            return Ruling::During(rejected);
        }
        let round = self.rounds.pop_front().unwrap_or_default();
        let unread = round
            .send
            .as_ref()
            .map(|line| rejection(msg!("script-unread", line = text::snippet(line))));
        Ruling::AtEnd(
            self.mismatch(&round)
                .or(unread)
                .unwrap_or_else(Judgement::accepted),
        )
    }
}
