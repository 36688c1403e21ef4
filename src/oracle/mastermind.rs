//! The holder of a Mastermind code, who checks the player's strategy as well as the win.

mod code;
mod search;

use super::protocol::{Games, Oracle, Reply, Ruling, Then, rejection};
use crate::model::{Judgement, Message, OracleOptions, msg};
use crate::text;
use code::{Answer, Code, History, answer};
use search::Search;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;

const MOST_CODES: usize = 1_000_000;
const LONGEST_LINE: usize = 4096;

#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    length: u8,
    digits: u8,
    max_guesses: u32,
    strictness: Strictness,
    secret: Option<String>,
    adversary: bool,
    /// Given in turn, whatever the guesses. After them it plays as an adversary.
    answers: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            length: 5,
            digits: 10,
            max_guesses: 20,
            strictness: Strictness::First,
            secret: None,
            adversary: false,
            answers: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Strictness {
    /// Each guess is the lowest code that agrees with all answers.
    First,
    Consistent,
    Any,
}

impl Options {
    fn code(&self, text: &[u8]) -> Option<Code> {
        let digits: Vec<u8> = text.iter().map(|byte| byte.wrapping_sub(b'0')).collect();
        (digits.len() == usize::from(self.length)
            && digits.iter().all(|&digit| digit < self.digits))
        .then_some(Code(digits))
    }

    /// The search starts at `lowest`, below which the caller knows that none agrees.
    fn first_agreeing(&self, history: &History, lowest: &[u8]) -> Option<Code> {
        Search::new(self.length, self.digits, history)
            .visit(lowest, &mut |code| ControlFlow::Break(Code(code.to_vec())))
            .break_value()
    }

    /// The answer that leaves most codes possible; of equals, the one with fewest strikes.
    fn least_informative_answer(&self, history: &History, guess: &Code) -> Answer {
        let mut codes_left = BTreeMap::new();
        let _ = Search::new(self.length, self.digits, history).visit::<()>(&[], &mut |code| {
            *codes_left.entry(answer(&guess.0, code)).or_insert(0u32) += 1;
            ControlFlow::Continue(())
        });
        codes_left
            .into_iter()
            .rev()
            .max_by_key(|&(_, codes)| codes)
            .map_or(Answer::default(), |(answer, _)| answer)
    }

    fn with(&self, key: &str, value: impl Into<serde_json::Value>) -> OracleOptions {
        let table = |options: &Self| {
            serde_json::to_value(options)
                .ok()
                .and_then(|value| value.as_object().cloned())
                .unwrap_or_default()
        };
        let (mut options, usual) = (table(self), table(&Self::default()));
        options.retain(|name, value| {
            !["secret", "adversary", "answers"].contains(&name.as_str())
                && usual.get(name) != Some(value)
        });
        options.insert(key.into(), value.into());
        options
    }
}

impl Games for Options {
    fn draw(&self, choose: &mut dyn FnMut(usize) -> usize) -> OracleOptions {
        let lies = choose(5) == 3;
        let secret = Code(
            (0..self.length)
                .map(|_| choose(self.digits.into()) as u8)
                .collect(),
        );
        if !lies {
            return self.with("secret", secret.to_string());
        }
        // True answers for a while, then denials until no code is left.
        let (truths, mut history) = (choose(8), Vec::new());
        while let Some(guess) = self.first_agreeing(&history, &[]) {
            let truth = Some(answer(&guess.0, &secret.0))
                .filter(|truth| history.len() < truths && truth.strikes < self.length);
            history.push((
                guess,
                truth.unwrap_or(Answer {
                    strikes: 0,
                    balls: u8::from(self.length > 1),
                }),
            ));
        }
        self.with(
            "answers",
            history
                .iter()
                .map(|(_, answer)| answer.to_string())
                .collect::<Vec<_>>(),
        )
    }

    fn count(&self) -> usize {
        usize::from(self.digits).saturating_pow(self.length.into())
    }

    fn numbered(&self, number: usize) -> OracleOptions {
        let base = usize::from(self.digits);
        let digit = |place: u8| (number / base.pow(place.into()) % base) as u8;
        self.with(
            "secret",
            Code((0..self.length).rev().map(digit).collect()).to_string(),
        )
    }
}

pub struct CodeHolder {
    options: Options,
    ignore_prompts: bool,
    secret: Option<Code>,
    scripted: VecDeque<Answer>,
    history: Vec<(Code, Answer)>,
    /// The first code that agrees with all answers.
    next: Option<Code>,
    unfinished_line: Vec<u8>,
    broken_rule: Option<Message>,
}

impl CodeHolder {
    pub fn new(options: Options, ignore_prompts: bool) -> Result<Self, String> {
        let Options { length, digits, .. } = options;
        if !(2..=10).contains(&digits) {
            return Err("`digits` must be from 2 to 10".into());
        }
        if length == 0 || options.count() > MOST_CODES {
            return Err(format!(
                "`length` must be at least 1, and allow at most {MOST_CODES} codes"
            ));
        }
        if !(1..=1000).contains(&options.max_guesses) {
            return Err("`max_guesses` must be from 1 to 1000".into());
        }
        if [
            options.secret.is_some(),
            options.adversary,
            !options.answers.is_empty(),
        ]
        .iter()
        .filter(|&&given| given)
        .count()
            != 1
        {
            return Err(
                "give the oracle exactly one of `secret`, `adversary = true` and `answers`".into(),
            );
        }
        let secret = options.secret.as_ref().map(|secret| {
            options.code(secret.as_bytes()).ok_or(format!(
                "`secret` must be {length} digits from 0 to {}",
                digits - 1
            ))
        });
        let read = |text: &String| {
            let (strikes, balls) = text.trim().split_once(' ')?;
            let (strikes, balls): (u8, u8) = (strikes.parse().ok()?, balls.trim().parse().ok()?);
            (strikes <= length && balls <= length).then_some(Answer { strikes, balls })
        };
        let scripted = options.answers.iter().map(read).collect::<Option<_>>();
        Ok(Self {
            secret: secret.transpose()?,
            scripted: scripted.ok_or(format!(
                "each of `answers` must be \"STRIKES BALLS\", two numbers from 0 to {length}"
            ))?,
            next: options.first_agreeing(&[], &[]),
            options,
            ignore_prompts,
            history: Vec::new(),
            unfinished_line: Vec::new(),
            broken_rule: None,
        })
    }

    fn has_won(&self) -> bool {
        self.history
            .last()
            .is_some_and(|(_, answer)| answer.strikes == self.options.length)
    }

    fn is_over(&self) -> bool {
        self.has_won()
            || self.next.is_none()
            || self.history.len() >= self.options.max_guesses as usize
    }

    fn hear_line(&mut self, line: &[u8]) -> Result<Option<Answer>, Message> {
        let mut line = line.trim_ascii_end();
        if self.ignore_prompts {
            line = text::words(line)
                .next_back()
                .filter(|word| word.iter().all(u8::is_ascii_digit))
                .unwrap_or_default();
        }
        if line.is_empty() && (self.ignore_prompts || self.is_over()) {
            return Ok(None);
        }
        let (number, got) = (self.history.len() + 1, text::snippet(line));
        if let Some((_, last)) = self.history.last().filter(|_| self.is_over()) {
            return Err(match (self.has_won(), &self.next) {
                (true, _) => msg!("mastermind-after-win", answer = last, got = got),
                (_, None) => msg!("mastermind-after-none", got = got),
                _ => msg!(
                    "mastermind-after-cap",
                    most = self.options.max_guesses,
                    got = got
                ),
            });
        }
        let guess = self
            .options
            .code(line)
            .ok_or_else(|| self.malformed_guess(line))?;
        let disagreement = self
            .history
            .iter()
            .enumerate()
            .find(|(_, (earlier, given))| answer(&earlier.0, &guess.0) != *given);
        match (self.options.strictness, disagreement, &self.next) {
            (Strictness::First | Strictness::Consistent, Some((at, (earlier, given))), _) => {
                let would = answer(&earlier.0, &guess.0);
                return Err(msg!(
                    "mastermind-disagrees",
                    number = number,
                    guess = guess,
                    earlier_number = at + 1,
                    earlier = earlier,
                    would = would,
                    answer = given
                ));
            }
            (Strictness::First, _, Some(first)) if *first != guess => {
                return Err(msg!(
                    "mastermind-not-first",
                    number = number,
                    guess = guess,
                    first = first
                ));
            }
            _ => {}
        }
        let truth = self
            .secret
            .as_ref()
            .map(|secret| answer(&guess.0, &secret.0));
        let given = truth
            .or_else(|| self.scripted.pop_front())
            .unwrap_or_else(|| self.options.least_informative_answer(&self.history, &guess));
        self.history.push((guess, given));
        if !self.has_won() {
            let lowest = self.next.take();
            self.next =
                lowest.and_then(|lowest| self.options.first_agreeing(&self.history, &lowest.0));
        }
        Ok(Some(given))
    }

    fn malformed_guess(&self, line: &[u8]) -> Message {
        let (number, length, digits) = (
            self.history.len() + 1,
            usize::from(self.options.length),
            line.trim_ascii(),
        );
        if (1..length).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit) {
            let padded = format!("{:0>length$}", text::escape(digits));
            return msg!(
                "mastermind-not-padded",
                number = number,
                got = text::snippet(line),
                length = length,
                padded = padded
            );
        }
        msg!(
            "mastermind-not-a-guess",
            number = number,
            got = text::snippet(line),
            length = length,
            top = self.options.digits - 1
        )
    }

    /// What is wrong with a last line that has no line end.
    fn unfinished_line_fault(&mut self) -> Option<Message> {
        let line = std::mem::take(&mut self.unfinished_line);
        let number = self.history.len() + 1;
        if line.trim_ascii().is_empty() {
            return None;
        }
        self.hear_line(&line)
            .map(|answer| {
                answer.map(|_| {
                    msg!(
                        "mastermind-no-newline",
                        number = number,
                        got = text::snippet(&line)
                    )
                })
            })
            .unwrap_or_else(Some)
    }

    fn reply(&self, say: Vec<u8>) -> Reply {
        let then = match (&self.broken_rule, self.is_over()) {
            (Some(_), _) => Then::Stop,
            (_, true) => Then::EndInput,
            _ => Then::Listen,
        };
        Reply { say, then }
    }
}

impl Oracle for CodeHolder {
    fn hear(&mut self, output: &[u8]) -> Reply {
        let mut say = Vec::new();
        for piece in output.split_inclusive(|&byte| byte == b'\n') {
            self.unfinished_line.extend(piece);
            if self.broken_rule.is_none()
                && (piece.ends_with(b"\n") || self.unfinished_line.len() > LONGEST_LINE)
            {
                let line = std::mem::take(&mut self.unfinished_line);
                match self.hear_line(&line) {
                    Ok(answer) => say.extend(
                        answer
                            .iter()
                            .flat_map(|answer| format!("{answer}\n").into_bytes()),
                    ),
                    Err(rule) => self.broken_rule = Some(rule),
                }
            }
        }
        self.reply(say)
    }

    fn program_waits(&mut self) -> Reply {
        self.broken_rule = self
            .broken_rule
            .take()
            .or_else(|| self.unfinished_line_fault());
        self.reply(Vec::new())
    }

    fn ruling(mut self: Box<Self>) -> Ruling {
        if let Some(rule) = self.broken_rule.take() {
            return Ruling::During(rejection(rule));
        }
        let guesses = self.history.len();
        let fault = self.unfinished_line_fault().or_else(|| match &self.next {
            Some(_) if self.has_won() => None,
            Some(next) if !self.is_over() => Some(msg!(
                "mastermind-stopped-early",
                count = guesses,
                next = next
            )),
            // With no strategy to follow, only a win is worth anything.
            Some(_) if self.options.strictness == Strictness::Any => {
                Some(msg!("mastermind-not-found", most = guesses))
            }
            _ => None,
        });
        let accepted = Judgement {
            message: Some(msg!("game-length", count = guesses)),
            game_length: guesses.try_into().ok(),
            ..Judgement::accepted()
        };
        Ruling::AtEnd(fault.map_or(accepted, rejection))
    }
}

#[cfg(test)]
mod tests;
