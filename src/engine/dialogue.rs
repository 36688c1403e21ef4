//! Who said what, in which order, as a terminal would have shown it.

use crate::model::{Evidence, Speaker, Turn};
use crate::sandbox::{Outcome, Running};
use crate::text;

const FIRST_LINES: usize = 8;
const LAST_LINES: usize = 24;
const COLUMNS: usize = 160;
/// Of a longer piece only the two ends can be shown anyway.
const LONGEST_PIECE: usize = 16 << 10;

#[derive(Debug, Default)]
pub struct Dialogue {
    said: Vec<u8>,
    marks: Vec<Mark>,
    /// Whether the program was seen to print on, to its end, and read no more of what was said.
    pub has_unread_replies: bool,
}

/// How long each stream was once the judge had had a turn.
#[derive(Debug, Clone, Copy, Default)]
struct Mark {
    stdout: usize,
    stderr: usize,
    said: usize,
}

impl Dialogue {
    /// Of which only the `waits` are known.
    pub fn of_waits(waits: &[usize]) -> Self {
        let mark = |&stdout: &usize| Mark {
            stdout,
            ..Mark::default()
        };
        Self {
            marks: waits.iter().map(mark).collect(),
            ..Self::default()
        }
    }

    pub fn say(&mut self, running: &mut Running, words: &[u8]) {
        self.said.extend(words);
        self.marks.push(Mark {
            stdout: running.stdout().len(),
            stderr: running.stderr().len(),
            said: self.said.len(),
        });
        running.send(words);
    }

    /// The bytes that it holds.
    pub fn size(&self) -> usize {
        self.said.len() + size_of_val(self.marks.as_slice())
    }

    pub fn turns(&self) -> usize {
        self.marks.len()
    }

    pub fn last_said(&self) -> Option<&[u8]> {
        text::lines(&self.said).next_back()
    }

    /// The length of the output at each of the judge's turns.
    pub fn waits(&self) -> Vec<usize> {
        self.marks.iter().map(|mark| mark.stdout).collect()
    }

    /// The length of the output when the last of this input was typed, if it took several turns.
    pub fn printed_before_last_of(&self, input: &[u8]) -> Option<usize> {
        let last = self
            .marks
            .iter()
            .position(|mark| mark.said == input.len())?;
        (last > 0).then(|| self.marks[last].stdout)
    }

    /// Leaves out what came on stderr after the last turn, which is a crash report as often as not.
    pub fn evidence(&self, outcome: &Outcome) -> Evidence {
        let mut pieces: Vec<(Speaker, &[u8])> = Vec::new();
        let mut from = Mark::default();
        for to in &self.marks {
            pieces.push((
                Speaker::Program,
                outcome
                    .stdout
                    .get(from.stdout..to.stdout)
                    .unwrap_or_default(),
            ));
            pieces.push((
                Speaker::Program,
                outcome
                    .stderr
                    .get(from.stderr..to.stderr)
                    .unwrap_or_default(),
            ));
            pieces.push((Speaker::Judge, &self.said[from.said..to.said]));
            from = *to;
        }
        pieces.push((
            Speaker::Program,
            outcome.stdout.get(from.stdout..).unwrap_or_default(),
        ));
        let ends = pieces.into_iter().flat_map(|(speaker, piece)| {
            let (head, rest) = piece.split_at(piece.len().min(LONGEST_PIECE));
            [
                (speaker, head),
                (speaker, &rest[rest.len().saturating_sub(LONGEST_PIECE)..]),
            ]
        });
        let parts: Vec<(Speaker, &[u8])> = ends
            .flat_map(|(speaker, piece)| {
                piece
                    .split_inclusive(|&byte| byte == b'\n')
                    .map(move |part| (speaker, part))
            })
            .collect();
        let lines: Vec<&[(Speaker, &[u8])]> = parts
            .split_inclusive(|(_, part)| part.ends_with(b"\n"))
            .collect();
        let left_out = FIRST_LINES..lines.len().saturating_sub(LAST_LINES);
        let mut turns: Vec<Turn> = Vec::new();
        for (at, line) in lines.into_iter().enumerate() {
            match left_out.contains(&at) && left_out.len() > 1 {
                true if at == left_out.start => turns.push(Turn {
                    speaker: Speaker::Gap,
                    text: "…\n".into(),
                }),
                true => {}
                false => push_line(&mut turns, line),
            }
        }
        Evidence::Dialogue(turns)
    }
}

fn push_line(turns: &mut Vec<Turn>, line: &[(Speaker, &[u8])]) {
    let mut room = COLUMNS;
    for &(speaker, part) in line {
        let words = part.strip_suffix(b"\n");
        let mut text = if room > 0 {
            text::clip(words.unwrap_or(part), room)
        } else {
            String::new()
        };
        room = room.saturating_sub(text.chars().count());
        text.extend(words.map(|_| '\n'));
        match turns.last_mut().filter(|last| last.speaker == speaker) {
            Some(last) => last.text.push_str(&text),
            None if text.is_empty() => {}
            None => turns.push(Turn { speaker, text }),
        }
    }
}
