//! A right answer among other text. The claim is made only where that text could not be another answer.

use super::output::{LONGEST, Mismatch, is_same_wording};
use crate::compare::{contrast, numbers_in, tidy_lines};
use crate::model::{Diagnosis, DiagnosisKind, msg};
use crate::text::{self, snippet};

const NEGATIONS: [&str; 12] = [
    "not", "no", "never", "false", "invalid", "error", "non", "errore", "nao", "não", "nicht",
    "pas",
];
/// What a driver prints for a function that returns nothing.
const NO_VALUE: [&str; 3] = ["None", "undefined", "null"];

impl Mismatch<'_> {
    /// `is_answer` says whether a line looks like an answer to any case of the exercise.
    pub fn extra_output(&self, is_answer: impl Fn(&[u8]) -> bool) -> Option<Diagnosis> {
        if self.got.len() > LONGEST {
            return None;
        }
        let mut wanted = tidy_lines(self.expected).peekable();
        let (mut extras, mut slip, mut has_begun) = (Vec::new(), None, false);
        let is_drawing = self.is_drawing();
        for line in tidy_lines(self.got) {
            match wanted.peek() {
                Some(next) if *next == line => {}
                Some(next) if !is_drawing && !next.is_empty() && is_same_wording(next, line) => {
                    slip.get_or_insert((*next, line));
                }
                Some(next) if !is_drawing && let Some(label) = label(line, next) => {
                    extras.push(Extra { text: label, line });
                }
                _ if line.is_empty() && !(is_drawing && has_begun) => continue,
                _ if !line.iter().any(u8::is_ascii_alphabetic) => return None,
                _ => {
                    extras.push(Extra { text: line, line });
                    continue;
                }
            }
            has_begun = wanted.next().is_some();
        }
        let is_rival = |extra: &Extra<'_>| {
            let is_whole_line = extra.text.len() == extra.line.len();
            let is_like_labelled = |it: &Extra<'_>| {
                it.text.len() < it.line.len() && has_same_shape(it.line, extra.line)
            };
            is_answer(extra.line)
                || is_whole_line
                    && (extras.iter().take(20).any(is_like_labelled) || self.denies(extra.line))
        };
        let is_right = wanted.peek().is_none()
            && !self.expected.trim_ascii().is_empty()
            && self.passes(self.expected);
        let first = extras
            .first()
            .filter(|_| is_right && !extras.iter().take(1000).any(is_rival))?;
        let extra = snippet(first.text.trim_ascii());
        let advice = match slip {
            Some((wanted, found)) => {
                contrast("advice-extra-and-slip", wanted, found).with("extra", extra)
            }
            None => msg!("advice-extra-output", got = extra),
        };
        Some(Diagnosis::new(DiagnosisKind::ExtraOutput, advice))
    }

    /// Whether an extra line says the opposite of a short answer, as `not prime` does beside `prime`.
    fn denies(&self, line: &[u8]) -> bool {
        let answer = self.expected.trim_ascii();
        let is_in_words = answer.iter().any(u8::is_ascii_alphabetic);
        is_in_words && !answer.contains(&b'\n') && has_negation(line)
    }

    /// Under a driver, which prints what the function returns right after what it printed.
    pub fn prints_instead_of_returning(&self) -> Option<Diagnosis> {
        let got = String::from_utf8_lossy(self.got.get(..LONGEST).unwrap_or(self.got));
        let mut mended: Vec<String> = Vec::new();
        for line in got.lines() {
            let filled = NO_VALUE.iter().find_map(|word| {
                let (before, after) = line.rsplit_once(word)?;
                // Printed with no newline, the value stands just before the word.
                let printed = match before.ends_with(char::is_alphanumeric) {
                    true => String::new(),
                    false => mended.pop()?,
                };
                Some(format!("{before}{printed}{after}"))
            });
            mended.push(filled.unwrap_or_else(|| line.to_owned()));
        }
        let unquoted = |text: &[u8]| Vec::from_iter(text.iter().copied().filter(|it| *it != b'\''));
        let mended = (mended.join("\n") + "\n").into_bytes();
        let gives_nothing = NO_VALUE.iter().any(|word| got.contains(word))
            && (self.passes(&mended)
                || tidy_lines(&unquoted(self.expected)).eq(tidy_lines(&mended)));
        // Where a function must return something, it is the same dummy each time.
        let lines = Vec::from_iter(tidy_lines(self.got));
        let is_dummy = |pair: &[&[u8]]| matches!(pair, [_, b"0" | b"false"]);
        let gives_dummy = !lines.is_empty()
            && lines.chunks(2).all(is_dummy)
            && lines.chunks(2).any(|pair| pair[0] != pair[1])
            && lines
                .iter()
                .copied()
                .step_by(2)
                .eq(tidy_lines(self.expected));
        let kind = DiagnosisKind::PrintsInsteadOfReturning;
        (gives_nothing || gives_dummy).then(|| Diagnosis::new(kind, msg!("advice-use-return")))
    }
}

/// Text that was not asked for, and the line that it is, or is in.
struct Extra<'a> {
    text: &'a [u8],
    line: &'a [u8],
}

/// The words around the wanted text, if the line presents that as its result: `Sum: 9`, `9 is the largest`.
fn label<'a>(line: &'a [u8], wanted: &[u8]) -> Option<&'a [u8]> {
    let at = memchr::memmem::rfind(line, wanted).filter(|_| !wanted.is_empty())?;
    let (before, after) = (&line[..at], &line[at + wanted.len()..]);
    let has = |text: &[u8], is: fn(&u8) -> bool| text.iter().any(is);
    let stands_apart = before.last().is_none_or(|it| b" :=>".contains(it))
        && after.first().is_none_or(|it| b" .!".contains(it));
    let ends_in = |endings: &[&str]| {
        let lead = before.trim_ascii_end();
        endings.iter().any(|it| lead.ends_with(it.as_bytes()))
    };
    let is_announced =
        ends_in(&[":", "=", ">", "?", " is", " è"]) && !has(after, u8::is_ascii_alphabetic);
    // In `i=8 i=9`, the last value is only one of many.
    let is_repeated = || {
        let last = text::words(before).next_back().unwrap_or_default();
        has(last, u8::is_ascii_alphabetic) && memchr::memmem::find_iter(before, last).count() > 1
    };
    // Words or other numbers beside an answer may change its sense.
    let is_plain_number = !has(wanted, u8::is_ascii_alphabetic) && !has(before, u8::is_ascii_digit);
    let is_result = stands_apart
        && !has(after, u8::is_ascii_digit)
        && !has_negation(before)
        && !has_negation(after)
        && ((is_announced && !is_repeated()) || is_plain_number);
    let label = [before, after].into_iter().max_by_key(|it| it.len())?;
    (is_result && (is_announced || has(label, u8::is_ascii_alphabetic))).then_some(label)
}

fn has_negation(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text)
        .to_lowercase()
        .replace("n't", " not");
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| NEGATIONS.contains(&word))
}

/// Whether two lines differ only in their numbers.
fn has_same_shape(a: &[u8], b: &[u8]) -> bool {
    let words = |line| <[u8]>::iter(line).filter(|it| it.is_ascii_alphabetic());
    words(a).eq(words(b)) && numbers_in(a).count() == numbers_in(b).count()
}
