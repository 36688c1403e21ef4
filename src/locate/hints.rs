//! What the visible cases show of the output that is wanted. No hidden case is read.

use super::subject::Subject;
use crate::engine::visible_answer;
use crate::language::fixes::Hints;
use regex::Regex;
use std::sync::LazyLock;

const MOST_CASES: usize = 20;
/// Of each case's output.
const MOST_LINES: usize = 100;
const LONGEST_LINE: usize = 200;

pub static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"-?[0-9]+(\.[0-9]+)?").expect("a fixed pattern"));

fn add<T: PartialEq>(known: &mut Vec<T>, most: usize, new: T) {
    if known.len() < most && !known.contains(&new) {
        known.push(new);
    }
}

pub fn of(subject: &Subject<'_>) -> Hints {
    let mut hints = Hints::default();
    let answers = subject
        .exercise
        .cases
        .iter()
        .filter_map(|case| visible_answer(subject.engine, subject.exercise, case));
    for answer in answers.take(MOST_CASES) {
        let answer = String::from_utf8_lossy(&answer);
        for line in answer
            .split_inclusive('\n')
            .take(MOST_LINES)
            .filter(|it| it.len() <= LONGEST_LINE)
        {
            learn(&mut hints, line);
        }
    }
    hints
}

fn learn(hints: &mut Hints, line: &str) {
    for found in NUMBER.find_iter(line) {
        let (number, before) = (found.as_str(), &line[..found.start()]);
        match number.split_once('.') {
            Some((_, fraction)) => add(&mut hints.decimals, 3, fraction.len()),
            None if number.len() > 1 && number.starts_with('0') => {
                add(&mut hints.zero_widths, 2, number.len())
            }
            None => {}
        }
        let spaces = before.len() - before.trim_end_matches(' ').len();
        if spaces > 1 || (spaces == 1 && before.len() == 1) {
            add(&mut hints.space_widths, 3, spaces + number.len());
        }
    }
    for phrase in NUMBER
        .split(line)
        .filter(|it| it.contains(char::is_alphabetic))
    {
        add(&mut hints.phrases, 30, phrase.to_owned());
    }
}
