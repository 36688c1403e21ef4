//! Output that looks right on a screen, and is written with other characters.

use crate::model::{Message, msg};
use crate::text::lookalikes::{code_points, lookalike};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Without accents, and with plain characters for their lookalikes. `a'` is how `à` is often typed.
pub fn plain(text: &str) -> String {
    let mut plain = String::new();
    for character in text.nfd().filter(|it| !is_combining_mark(*it)) {
        match lookalike(character) {
            Some(known) => plain += known.plain,
            None => plain.push(character),
        }
    }
    ["a", "e", "i", "o", "u", "E"]
        .into_iter()
        .fold(plain, |text, vowel| {
            text.replace(&format!("{vowel}'"), vowel)
        })
}

/// Names the first character that differs, if it is not a plain one on both sides.
pub fn advice(expected: &str, got: &str) -> Option<Message> {
    let (wanted, found) = (letters(expected), letters(got));
    let at = (0..wanted.len().max(found.len())).find(|&at| wanted.get(at) != found.get(at))?;
    let [wanted, found] = [wanted, found].map(|it| it.get(at).copied().unwrap_or_default());
    let odd = [found, wanted].into_iter().filter(|it| !it.is_ascii());
    let odd = odd.max_by_key(|it| (it.chars().count(), *it == found))?;
    let name = match odd.chars().next().and_then(lookalike) {
        Some(known) => known.name,
        None if odd.chars().count() > 1 => "combining",
        None => "accented",
    };
    let id = match name {
        "invisible" if odd == found => "advice-character-unwanted",
        _ => "advice-character",
    };
    Some(msg!(
        id,
        expected = wanted,
        expected_code = code_points(wanted),
        got = found,
        got_code = code_points(found),
        code = code_points(odd),
        lookalike = name
    ))
}

/// Each character with the accents that follow it, but for those that end lines.
fn letters(text: &str) -> Vec<&str> {
    let mut letters = Vec::new();
    for line in text.lines().map(str::trim_ascii_end) {
        let starts = line
            .char_indices()
            .filter(|(_, it)| !is_combining_mark(*it));
        let bounds = Vec::from_iter(starts.map(|(at, _)| at).chain([line.len()]));
        letters.extend(bounds.windows(2).map(|pair| &line[pair[0]..pair[1]]));
    }
    letters
}
