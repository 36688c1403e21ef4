//! Output without its prompts.
//!
//! A prompt is what a program printed just before a read that waited. But an answer can stand
//! there too, so a line that could be an answer to any case of the exercise is never taken for
//! one. Nothing here looks at which answer is right: printing several can never pass.

mod dropped;

pub use dropped::dropped;

use super::{numbers_in, tidy_lines};
use crate::text;
use std::collections::BTreeSet;

const LONGEST_PROMPT: usize = 64 << 10;

/// What an exercise's expected lines look like.
#[derive(Debug, Default, Clone, serde::Serialize)]
pub struct Answers {
    /// Of the lines with letters: in lower case, with no spaces and every number made 0.
    shapes: BTreeSet<Vec<u8>>,
    /// The marks that stand between numbers, in the lines with no letters.
    marks: BTreeSet<u8>,
}

fn shape(line: &[u8]) -> Vec<u8> {
    let (mut shape, mut from) = (Vec::<u8>::new(), 0);
    for number in numbers_in(line) {
        shape.extend(line[from..number.start].iter().chain(b"0"));
        from = number.end;
    }
    shape.extend(&line[from..]);
    shape.retain(|byte| !byte.is_ascii_whitespace());
    shape.to_ascii_lowercase()
}

fn has_letter(line: &[u8]) -> bool {
    line.iter()
        .any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}

fn has_digit(line: &[u8]) -> bool {
    line.iter().any(u8::is_ascii_digit)
}

fn is_blank(line: &[u8]) -> bool {
    line.trim_ascii().is_empty()
}

fn ends_like_a_prompt(line: &[u8]) -> bool {
    line.trim_ascii_end()
        .last()
        .is_some_and(|last| b":?>=".contains(last))
}

fn lines_backwards(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').rev()
}

impl Answers {
    pub fn learn(&mut self, expected: &[u8]) {
        tidy_lines(expected).for_each(|line| self.learn_line(line));
    }

    /// Whether `learn` would add nothing.
    pub fn knows(&self, expected: &[u8]) -> bool {
        let mut own = Self::default();
        own.learn(expected);
        own.shapes.is_subset(&self.shapes) && own.marks.is_subset(&self.marks)
    }

    /// Whether a line with words in it has the form of some case's answer.
    pub fn has_form_of(&self, line: &[u8]) -> bool {
        self.shapes.contains(&shape(line))
    }

    fn learn_line(&mut self, line: &[u8]) {
        if has_letter(line) {
            self.shapes.insert(shape(line));
        } else if has_digit(line) {
            self.marks.extend(shape(line));
        }
    }

    /// For a reference's output, before anything is expected: only lines that ask are prompts.
    pub fn of_reference(output: &[u8]) -> Self {
        let mut answers = Self::default();
        tidy_lines(output)
            .filter(|line| !ends_like_a_prompt(line))
            .for_each(|line| answers.learn_line(line));
        answers
    }
}

/// What an answer to one case may look like.
struct CaseAnswers<'a> {
    exercise: &'a Answers,
    /// The case's own lines with no letters or digits: the rows of a drawing.
    drawing_rows: BTreeSet<&'a [u8]>,
}

impl CaseAnswers<'_> {
    fn might_hold(&self, line: &[u8]) -> bool {
        let line = line.trim_ascii_end();
        if has_letter(line) {
            self.exercise.shapes.contains(&shape(line))
        } else if has_digit(line) {
            let is_usual = |byte: &u8| *byte == b'0' || self.exercise.marks.contains(byte);
            shape(line).iter().all(is_usual)
        } else {
            self.drawing_rows.contains(line)
        }
    }

    /// Where the lines that end a text, and could not be answers, begin.
    fn end_of_answers(&self, printed: &[u8]) -> usize {
        let mut length = 0;
        for line in lines_backwards(printed) {
            if length + line.len() > LONGEST_PROMPT || self.might_hold(line) {
                break;
            }
            length += line.len();
        }
        printed.len() - length
    }
}

/// How readily text before a read is taken for a prompt.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Eagerness {
    /// Only an unfinished line, and what came before any input.
    Cautious,
    /// Whole lines too, but not the blank ones that follow an answer.
    KeepBlanks,
    Full,
}

/// The output as it would be without prompts, from the least cut to the most.
/// `waits` holds the length of the output at each read that waited.
pub fn without_prompts(
    output: &[u8],
    waits: &[usize],
    answers: &Answers,
    expected: &[u8],
) -> Vec<Vec<u8>> {
    let splits = splits(output, waits, answers, expected);
    let mut versions: Vec<Vec<u8>> = splits.into_iter().map(|cut| cut.kept).collect();
    versions.dedup();
    versions.retain(|version| version != output);
    versions
}

/// One way to take the prompts out of an output.
struct PromptSplit<'a> {
    kept: Vec<u8>,
    turns: Vec<Turn<'a>>,
}

/// What was printed before one read.
struct Turn<'a> {
    answer: &'a [u8],
    prompt: &'a [u8],
}

fn splits<'a>(
    output: &'a [u8],
    waits: &[usize],
    answers: &Answers,
    expected: &[u8],
) -> [PromptSplit<'a>; 3] {
    let is_drawn = |line: &&[u8]| !(line.is_empty() || has_letter(line) || has_digit(line));
    let answers = &CaseAnswers {
        exercise: answers,
        drawing_rows: tidy_lines(expected).filter(is_drawn).collect(),
    };
    let mut rest = output;
    let turns: Vec<&[u8]> = waits
        .iter()
        .map(|&wait| {
            rest.split_off(..wait.saturating_sub(output.len() - rest.len()))
                .unwrap_or_default()
        })
        .collect();
    let lines_after_answer = |printed: &&[u8]| {
        let end = answers.end_of_answers(printed);
        (end > 0).then(|| {
            lines_backwards(&printed[end..])
                .filter(|line| !is_blank(line))
                .count()
        })
    };
    let usual_lines = turns
        .iter()
        .filter_map(lines_after_answer)
        .min()
        .unwrap_or(0);
    let version = |eagerness| {
        let mut remover = PromptRemover {
            answers,
            eagerness,
            usual_lines,
            seen: BTreeSet::new(),
            unfinished: None,
        };
        let (mut kept, mut split) = (Vec::<u8>::new(), Vec::new());
        for (turn, printed) in turns.iter().enumerate() {
            let (answer, prompt) = printed.split_at(remover.answer_length(printed, turn == 0));
            kept.extend(answer);
            split.push(Turn { answer, prompt });
        }
        // A newline after the last read only ends the last prompt's line.
        let ends_prompt = eagerness == Eagerness::Full && kept.is_empty();
        let skipped = rest
            .iter()
            .take_while(|&&byte| ends_prompt && byte == b'\n')
            .count();
        kept.extend(&rest[skipped..]);
        PromptSplit { kept, turns: split }
    };
    [Eagerness::Cautious, Eagerness::KeepBlanks, Eagerness::Full].map(version)
}

struct PromptRemover<'a> {
    answers: &'a CaseAnswers<'a>,
    eagerness: Eagerness,
    /// How many lines stand between every answer and the next read.
    usual_lines: usize,
    /// The shapes of the lines that were taken for prompts.
    seen: BTreeSet<Vec<u8>>,
    /// The first prompt that stood alone on an unfinished line.
    unfinished: Option<&'a [u8]>,
}

impl<'a> PromptRemover<'a> {
    /// How much of what was printed between two reads is not the second one's prompt.
    fn answer_length(&mut self, printed: &'a [u8], before_any_input: bool) -> usize {
        let last_line = printed
            .rsplit(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        if let Some(prompt) = self.prompt_sharing(last_line) {
            return printed.len() - prompt.len();
        }
        let mut cut = self.answers.end_of_answers(printed);
        if before_any_input {
            // A row of stars above a menu is no answer, even where a drawing has such rows.
            let has_answer = lines_backwards(printed).any(|line| {
                line.iter().any(u8::is_ascii_alphanumeric) && self.answers.might_hold(line)
            });
            cut = if self.eagerness == Eagerness::Full && !has_answer {
                0
            } else {
                cut
            };
        } else if self.eagerness == Eagerness::Cautious {
            cut = cut.max(printed.len() - last_line.len());
        } else if cut > 0 {
            cut = printed.len() - self.prompt_after_answer(&printed[cut..]);
        }
        let prompt = &printed[cut..];
        self.seen.extend(text::lines(prompt).map(shape));
        if prompt.len() >= last_line.len() && !is_blank(last_line) {
            self.unfinished.get_or_insert(last_line);
        }
        let blank_lines = prompt
            .split_inclusive(|&byte| byte == b'\n')
            .take_while(|line| is_blank(line));
        match self.eagerness {
            Eagerness::Full => cut,
            _ if before_any_input && cut == 0 => cut,
            _ => cut + blank_lines.map(<[u8]>::len).sum::<usize>(),
        }
    }

    /// The prompt, where an answer shares its line with it: `16 Number: `, but not `11> `.
    fn prompt_sharing(&self, line: &[u8]) -> Option<&'a [u8]> {
        let prompt = self.unfinished?;
        let answer = line.strip_suffix(prompt)?;
        let splits_number = [answer.last(), prompt.first()]
            .iter()
            .all(|byte| byte.is_some_and(u8::is_ascii_digit));
        (!splits_number && self.answers.might_hold(answer)).then_some(prompt)
    }

    /// The length of the prompt in what follows an answer. A line there may be a second answer, so it
    /// must ask, or have been a prompt before, or stand where every answer has one.
    fn prompt_after_answer(&self, text: &[u8]) -> usize {
        let mut place = 0;
        let is_prompt = |line: &&[u8]| {
            place += usize::from(!is_blank(line));
            let is_one_word = text::words(line).count() == 1 && has_letter(line);
            is_blank(line)
                || !line.ends_with(b"\n")
                || ends_like_a_prompt(line)
                || self.seen.contains(&shape(line))
                || (place <= self.usual_lines && !(is_one_word && place == 1))
        };
        lines_backwards(text)
            .take_while(is_prompt)
            .map(<[u8]>::len)
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` marks each read that waited.
    fn passes(dialogue: &str, expected: &str) -> bool {
        let mut answers = Answers::default();
        answers.learn(b"ok\noccupato\nerrore\nlavoro 3 42.9%\ntrue\n");
        answers.learn(expected.as_bytes());
        let output = dialogue.replace('|', "");
        let waits: Vec<usize> = dialogue
            .match_indices('|')
            .enumerate()
            .map(|(n, (at, _))| at - n)
            .collect();
        let mut versions =
            without_prompts(output.as_bytes(), &waits, &answers, expected.as_bytes());
        versions.push(output.into());
        versions
            .iter()
            .any(|version| tidy_lines(version).eq(tidy_lines(expected.as_bytes())))
    }

    #[test]
    fn prompts_go_and_answers_stay() {
        for (dialogue, expected) in [
            ("n: |k: |9\n", "9"),
            ("Inserisci n\n|Inserisci k\n|9\n", "9"),
            (
                "*****\nMenu\n1) inserisci\n|ok\n\nMenu\n1) inserisci\n|errore\n\nMenu\n1) inserisci\n|",
                "ok\nerrore",
            ),
            ("> |ok\n> |lavoro 1 100.0%\n> |", "ok\nlavoro 1 100.0%"),
            ("Comando\n|ok\nComando\n|ok\nComando\n|", "ok\nok"),
            ("n? |1 n? |4 n? |", "1 4 "),
            ("(0,0) |(0,1) |true\n", "true"),
            ("1> |ok\n11> |ok\n12> |", "ok\nok"),
            ("1)\n|2)\n|\ntrue\n", "true"),
            (
                "Il primo\n|1\nOra il secondo\n|4\nInfine il terzo\n|9\n",
                "1\n4\n9",
            ),
            ("m[0][0] = |m[0][1] = |true\n", "true"),
            ("n: |1\n\nn: |2\n\nn: |", "1\n\n2"),
            ("n: |7\nPremi invio per uscire\n|", "7"),
        ] {
            assert!(passes(dialogue, expected), "{dialogue:?}");
        }
    }

    #[test]
    fn printing_several_answers_never_passes() {
        for (dialogue, expected) in [
            ("|ok\noccupato\nerrore\n|", "ok"),
            ("|ok\n|occupato\n|errore\n|", "errore"),
            ("|ok\nErrore\n|ok\n|", "ok\nok"),
            ("1\n2\n3\n|4\n", "4"),
            ("|1\n2\n3\n|", "1"),
            ("|ok\n|occupato\nappuntamento inserito\n|", "ok\noccupato"),
            (
                "> |ok\n> |lavoro 1 100.0%\ntotale 1 100.0%\n> |",
                "ok\nlavoro 1 100.0%",
            ),
            ("|1:5\n|2:5\n", "2:5"),
            ("|true\nfalse\n|", "true"),
            ("|Il risultato: 9\n", "9"),
        ] {
            assert!(!passes(dialogue, expected), "{dialogue:?}");
        }
    }
}
