//! What was taken for prompts, so that a person can see whether it was.

use super::{Answers, ends_like_a_prompt, is_blank, shape, splits};
use crate::model::DroppedPrompts;
use crate::text;
use std::collections::BTreeSet;

const MOST_LINES: usize = 8;

/// What was dropped to make `version`, which `without_prompts` gave for the same arguments.
pub fn dropped(
    output: &[u8],
    waits: &[usize],
    answers: &Answers,
    expected: &[u8],
    version: &[u8],
) -> Option<DroppedPrompts> {
    let splits = splits(output, waits, answers, expected);
    let turns = &splits.iter().find(|cut| cut.kept == version)?.turns;
    let opening: BTreeSet<Vec<u8>> = text::lines(turns.first()?.prompt).map(shape).collect();
    let (mut prompts, mut after_answers, mut has_answered) = (Vec::new(), Vec::new(), false);
    for turn in turns {
        has_answered |= !is_blank(turn.answer);
        let lines = turn.prompt.split_inclusive(|&byte| byte == b'\n');
        let mut lines = lines.filter(|line| !is_blank(line)).peekable();
        while let Some(line) = lines.next() {
            // A menu comes before the first answer too, and a question stands last.
            let is_prompt = !has_answered
                || !line.ends_with(b"\n")
                || (lines.peek().is_none() && ends_like_a_prompt(line))
                || opening.contains(&shape(line));
            let list = if is_prompt {
                &mut prompts
            } else {
                &mut after_answers
            };
            if list.len() < MOST_LINES {
                let shown = text::snippet(line.trim_ascii());
                list.extend((!list.contains(&shown)).then_some(shown));
            }
        }
    }
    (prompts.len() + after_answers.len() > 0).then_some(DroppedPrompts {
        prompts,
        after_answers,
    })
}
