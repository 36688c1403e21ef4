//! Output without its prompts.
//!
//! A prompt is what a program printed just before a read that waited. But an answer can stand
//! there too, so a line that could be an answer to any case of the exercise is never taken for
//! one. Nothing here looks at which answer is right: printing several can never pass.

use super::{numbers_in, tidy_lines};
use crate::text;
use std::collections::BTreeSet;

const LONGEST_PROMPT: usize = 64 << 10;

/// The shapes of an exercise's expected lines: in lower case, with every number made 0.
#[derive(Debug, Default, Clone, serde::Serialize)]
pub struct Answers(BTreeSet<Vec<u8>>);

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

fn asks(line: &[u8]) -> bool {
    line.trim_ascii_end()
        .last()
        .is_some_and(|last| b":?>=".contains(last))
}

impl Answers {
    pub fn learn(&mut self, expected: &[u8]) {
        self.0.extend(
            tidy_lines(expected)
                .filter(|line| has_letter(line))
                .map(shape),
        );
    }

    /// For a reference's output, before anything is expected: only lines that ask are prompts.
    pub fn of_reference(output: &[u8]) -> Self {
        Self(
            tidy_lines(output)
                .filter(|line| !asks(line))
                .map(shape)
                .collect(),
        )
    }

    fn might_hold(&self, line: &[u8], expected: &[u8]) -> bool {
        let line = line.trim_ascii_end();
        if has_letter(line) {
            return self.0.contains(&shape(line));
        }
        let is_number = line.iter().any(u8::is_ascii_digit) && !asks(line);
        is_number || (!line.is_empty() && tidy_lines(expected).any(|other| other == line))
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
    let stripper = |eagerness| Stripper {
        answers,
        expected,
        eagerness,
        seen: BTreeSet::new(),
        unfinished: None,
    };
    let mut versions: Vec<Vec<u8>> = [Eagerness::Cautious, Eagerness::KeepBlanks, Eagerness::Full]
        .into_iter()
        .map(|eagerness| stripper(eagerness).strip(output, waits))
        .collect();
    versions.dedup();
    versions.retain(|version| version != output);
    versions
}

struct Stripper<'a> {
    answers: &'a Answers,
    expected: &'a [u8],
    eagerness: Eagerness,
    /// The shapes of the lines that were taken for prompts.
    seen: BTreeSet<Vec<u8>>,
    /// The first prompt that stood alone on an unfinished line.
    unfinished: Option<&'a [u8]>,
}

impl<'a> Stripper<'a> {
    fn strip(mut self, output: &'a [u8], waits: &[usize]) -> Vec<u8> {
        let (mut kept, mut from) = (Vec::new(), 0);
        for (turn, &to) in waits.iter().enumerate() {
            let printed = output.get(from..to).unwrap_or_default();
            kept.extend(&printed[..self.answer_length(printed, turn == 0)]);
            from += printed.len();
        }
        kept.extend(&output[from..]);
        kept
    }

    /// How much of what was printed between two reads is not the second one's prompt.
    fn answer_length(&mut self, printed: &'a [u8], before_any_input: bool) -> usize {
        let last_line = printed
            .rsplit(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        // An answer may share its line with the next prompt: `16 Number: `.
        if let Some(answer) = self
            .unfinished
            .and_then(|prompt| last_line.strip_suffix(prompt))
            && self.answers.might_hold(answer, self.expected)
        {
            return printed.len() - last_line.len() + answer.len();
        }
        let mut cut = printed.len();
        for line in printed.split_inclusive(|&byte| byte == b'\n').rev() {
            let off_limits =
                self.eagerness == Eagerness::Cautious && !before_any_input && line.ends_with(b"\n");
            let is_ornament = before_any_input
                && self.eagerness == Eagerness::Full
                && !line.iter().any(u8::is_ascii_alphanumeric);
            if off_limits
                || printed.len() - cut + line.len() > LONGEST_PROMPT
                || (!is_ornament && self.answers.might_hold(line, self.expected))
            {
                break;
            }
            cut -= line.len();
        }
        let prompt = &printed[cut..];
        let lines = || text::lines(prompt).filter(|line| !line.trim_ascii().is_empty());
        // After an answer, one bare word on its own line is more likely a second answer.
        let is_bare = |line: &[u8]| {
            !asks(line)
                && text::words(line).count() == 1
                && has_letter(line)
                && !self.seen.contains(&shape(line))
        };
        if cut > 0 && last_line.is_empty() && lines().next_back().is_some_and(is_bare) {
            return printed.len();
        }
        self.seen.extend(lines().map(shape));
        if prompt.len() >= last_line.len() && !last_line.trim_ascii().is_empty() {
            self.unfinished.get_or_insert(last_line);
        }
        let blank_lines = prompt
            .split_inclusive(|&byte| byte == b'\n')
            .take_while(|line| line.trim_ascii().is_empty());
        match self.eagerness {
            Eagerness::Full => cut,
            _ if before_any_input && cut == 0 => cut,
            _ => cut + blank_lines.map(<[u8]>::len).sum::<usize>(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` marks each read that waited.
    fn passes(dialogue: &str, expected: &str) -> bool {
        let mut answers = Answers::default();
        answers.learn(b"ok\noccupato\nerrore\nlavoro 3 42.9%\ntrue\n");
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
            ("|true\nfalse\n|", "true"),
            ("|Il risultato: 9\n", "9"),
        ] {
            assert!(!passes(dialogue, expected), "{dialogue:?}");
        }
    }
}
