//! One run of a program on a case: fed at once, typed to, or talked with.

use super::converse::{Conversation, OnStall};
use super::dialogue::Dialogue;
use super::fault::Fault;
use super::resources::Engine;
use super::run::Run;
use crate::checker::{self, Validator};
use crate::course::{Case, Exercise, Input};
use crate::language::{self, calls};
use crate::model::{Channel, Files, Limits, OracleSettings};
use crate::oracle::{self, Oracle, ProgramOracle};
use crate::sandbox::{Collect, Event, Job, Outcome, Running, SandboxError, Watch};
use crate::toolchain::Program;
use crate::{os, text};
use std::time::{Duration, Instant};

/// A program runs this far past its CPU limit, to tell a narrow miss from a clear one.
const OVERRUN: f64 = 1.5;
/// After this many pieces of input with no prompt, typing skips to the last few.
const SILENT_PIECES: usize = 1000;
const LAST_PIECES: usize = 50;
/// Added to the wall limit for each word that is typed.
const TYPING_TIME: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub struct Trial<'a> {
    pub engine: &'a Engine,
    pub exercise: &'a Exercise,
    pub case: &'a Case,
    pub program: &'a Program,
    pub input: &'a Input,
    pub answer: &'a [u8],
    /// These start as the case's own; a diagnosis may try others.
    pub limits: Limits,
    pub channel: Channel,
    pub ignore_prompts: bool,
    pub on_stall: OnStall,
    /// Whether a terminal gets all its input at once, with no waiting for the program.
    pub pastes: bool,
}

/// The other side of a case's dialogue, if it has one. It waits as long as `patience` for the program.
pub fn oracle<'e>(
    engine: &'e Engine,
    exercise: &Exercise,
    case: &Case,
    input: &Input,
    answer: &[u8],
    ignore_prompts: bool,
    patience: Duration,
) -> Result<Option<Box<dyn Oracle + 'e>>, Fault> {
    Ok(match &case.settings.oracle {
        None => None,
        Some(OracleSettings::Builtin { name, options }) => {
            Some(oracle::builtin(name, options, ignore_prompts).map_err(Fault::BadOracle)?)
        }
        Some(OracleSettings::Program(helper)) => {
            let program = engine.helper(exercise, &helper.path)?;
            let validator =
                Validator::new(&program, helper, &input.stdin, answer, input.files.clone());
            Some(Box::new(ProgramOracle::start(
                engine.sandbox(),
                &validator,
                patience,
            )?))
        }
    })
}

impl<'a> Trial<'a> {
    pub fn new(
        engine: &'a Engine,
        exercise: &'a Exercise,
        case: &'a Case,
        program: &'a Program,
        input: &'a Input,
        answer: &'a [u8],
    ) -> Self {
        let settings = &case.settings;
        Self {
            engine,
            exercise,
            case,
            program,
            input,
            answer,
            limits: settings.limits,
            channel: settings.channel,
            ignore_prompts: settings.ignore_prompts,
            on_stall: OnStall::Stop,
            pastes: false,
        }
    }

    pub fn run(&self) -> Result<Run, Fault> {
        let (sandbox, settings) = (self.engine.sandbox(), &self.case.settings);
        let limits = self.program.allow(self.limits);
        // The program is not to blame for the time that the judge takes.
        let typing = TYPING_TIME * self.words_to_type().min(10_000) as u32;
        let granted = Limits {
            cpu: limits.cpu.mul_f64(OVERRUN),
            wall: limits.wall + typing,
            ..limits
        };
        let mut written: Vec<String> = settings.expect_files.keys().cloned().collect();
        written.extend(
            self.input
                .call
                .as_ref()
                .map(|_| calls::REPORT_FILE.to_owned()),
        );
        let with_request = self.files_with_request();
        let files = with_request.as_ref().unwrap_or(&self.input.files);
        let mut job = Job {
            channel: self.channel,
            collect: if written.is_empty() {
                Collect::Nothing
            } else {
                Collect::Named(written)
            },
            ..self
                .program
                .job(sandbox, &self.input.args, files, granted)?
        };
        let call = self.input.call.iter();
        job.env
            .extend(call.map(|call| (calls::CALL_VARIABLE.to_owned(), call.id.clone())));
        tracing::debug!(command = ?job.argv, "runs");
        let oracle = oracle(
            self.engine,
            self.exercise,
            self.case,
            self.input,
            self.answer,
            self.ignore_prompts,
            2 * limits.wall,
        )?;
        let (mut dialogue, mut stalled) = (Dialogue::default(), false);
        let (mut outcome, ruling) = match (oracle, self.channel) {
            (Some(mut oracle), _) => {
                let oracle_time = match oracle.takes_time() {
                    true if let Some(OracleSettings::Program(helper)) = &settings.oracle => {
                        checker::time_limit(helper)
                    }
                    _ => Duration::ZERO,
                };
                let conversation = Conversation {
                    oracle: &mut *oracle,
                    dialogue: &mut dialogue,
                    on_stall: self.on_stall,
                    deadline: Instant::now() + granted.wall + oracle_time,
                    stalled: &mut stalled,
                };
                (
                    conversation.hold(sandbox.start(&job)?)?,
                    Some(oracle.ruling()),
                )
            }
            (None, Channel::Terminal) if !self.pastes => {
                (self.type_in(sandbox.start(&job)?, &mut dialogue)?, None)
            }
            (None, _) => (sandbox.run(&job, &self.input.stdin)?, None),
        };
        // As with a case's own files, what is not text stays as it is.
        let texts = outcome.files.values_mut();
        (texts.filter(|bytes| str::from_utf8(bytes).is_ok())).for_each(os::to_line_feeds);
        tracing::debug!(ending = ?outcome.ending, cpu = ?outcome.usage.cpu, "ended");
        Ok(Run {
            outcome,
            limits,
            dialogue,
            ruling,
            stalled,
        })
    }

    /// The input with which a call's exception ends the program where it was thrown.
    pub fn input_for_crash(&self) -> Input {
        let mut input = self.input.clone();
        input
            .args
            .extend(self.input.call.iter().map(|_| calls::UNCAUGHT.to_owned()));
        input
    }

    /// Nothing unless the program's driver reads its call from a file.
    fn files_with_request(&self) -> Option<Files> {
        let driver = language::of(&self.program.recipe).calls()?;
        let call = self
            .input
            .call
            .as_ref()
            .filter(|_| driver.reads_request())?;
        let mut files = self.input.files.clone();
        files.insert(
            calls::REQUEST_FILE.into(),
            serde_json::json!(call).to_string().into(),
        );
        Some(files)
    }

    pub fn words_to_type(&self) -> usize {
        let types = self.channel == Channel::Terminal
            && self.case.settings.oracle.is_none()
            && !self.pastes;
        if types {
            text::words(&self.input.stdin).count()
        } else {
            0
        }
    }

    /// Gives each line, or each word where prompts are ignored, only when the program waits for it.
    fn type_in(
        &self,
        mut running: Running,
        dialogue: &mut Dialogue,
    ) -> Result<Outcome, SandboxError> {
        let mut rest = self.input.stdin.as_slice();
        let (mut silent, mut printed) = (0, 0);
        loop {
            match running.next(Watch::Eager)? {
                Event::Output => {}
                Event::Ended => break,
                Event::Waiting => {
                    silent = if running.stdout().len() > printed {
                        0
                    } else {
                        silent + 1
                    };
                    printed = running.stdout().len();
                    let mut length = piece_length(rest, self.ignore_prompts);
                    if silent == SILENT_PIECES {
                        let breaks = rest.iter().enumerate().rev().filter(|(_, byte)| {
                            **byte == b'\n' || (self.ignore_prompts && **byte == b' ')
                        });
                        length = breaks
                            .map(|(at, _)| at + 1)
                            .nth(LAST_PIECES)
                            .unwrap_or(length);
                    }
                    let (piece, after) = rest.split_at(length);
                    dialogue.say(&mut running, piece);
                    rest = after;
                    if piece.is_empty() {
                        break;
                    }
                }
            }
        }
        running.finish()
    }
}

/// A line; or a word with the spaces around it, and the line's end if that comes next.
fn piece_length(input: &[u8], by_word: bool) -> usize {
    let mut has_word = false;
    let ends_piece = |pair: &[u8]| {
        let [is_space, next_is_space] = [pair[0], pair[1]].map(|byte| byte.is_ascii_whitespace());
        has_word |= !is_space;
        pair[0] == b'\n' || (by_word && has_word && is_space && !next_is_space)
    };
    input
        .windows(2)
        .position(ends_piece)
        .map_or(input.len(), |last| last + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn input_is_cut_after_each_word() {
        let (mut rest, mut pieces) = ("4 5\n\n  x  y \nz", Vec::new());
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(piece_length(rest.as_bytes(), true));
            pieces.push(piece);
            rest = after;
        }
        assert_eq!(pieces, ["4 ", "5\n", "\n", "  x  ", "y \n", "z"]);
    }
}
