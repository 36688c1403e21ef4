//! The places in a source file where a small slip could be made.

use super::{Code, Edit, Language};

/// Operators that stand between two values.
const BINARY: [[&str; 2]; 6] = [
    ["<", "<="],
    [">", ">="],
    ["==", "!="],
    ["+", "-"],
    ["+=", "-="],
    ["&&", "||"],
];
/// Words after which a value starts.
const LEADS: [&str; 12] = [
    "return", "case", "else", "if", "elif", "while", "in", "and", "or", "not", "move", "operator",
];

/// Operators are told by their neighbours and not by the tree, since they may stand in a macro.
pub fn slips(text: &str, language: &'static dyn Language) -> Vec<Edit> {
    let code = Code::parse(text, language.facts());
    let mut is_left_alone = vec![false; text.len()];
    for part in language.parts_left_alone(&code) {
        is_left_alone[part].fill(true);
    }
    let (mut edits, mut previous) = (Vec::new(), "");
    for token in code.tokens() {
        let follows_value = ["++", "--"].contains(&previous)
            || (previous.ends_with(|c: char| c.is_alphanumeric() || "_)]?\"'`".contains(c))
                && !LEADS.contains(&previous));
        let is_field = std::mem::replace(&mut previous, token.text) == ".";
        let opposite = |pairs: &[[&'static str; 2]], word: &str| {
            let other = |pair: &[&'static str; 2]| {
                Some(pair[1 - pair.iter().position(|one| *one == word)?])
            };
            pairs.iter().find_map(other)
        };
        // Some grammars take a sign for part of its number.
        let number = token.text.trim_start_matches(['-', '+']);
        let is_number = number.starts_with(|c: char| c.is_ascii_digit());
        let word = &token.text[..token.text.len() - if is_number { number.len() } else { 0 }];
        let swapped = match word {
            _ if token.is_in_type && !token.is_name() => None,
            "-" if !follows_value => Some(""),
            "..=" => Some(".."),
            _ => opposite(&BINARY, word)
                .filter(|_| follows_value)
                .or(opposite(language.facts().opposites, word)),
        };
        if !is_left_alone[token.at] {
            let word_end = token.at + word.len();
            edits.extend(swapped.map(|to| Edit::new(token.at..word_end, to)));
            let larger = one_more(number).filter(|_| is_number && !is_field);
            edits.extend(larger.map(|to| Edit::new(word_end..token.range().end, to)));
        }
    }
    edits
}

/// Adds 1 to the whole part of a decimal number, and keeps the rest.
fn one_more(number: &str) -> Option<String> {
    let end = number
        .find(|c: char| !c.is_ascii_digit() && c != '_')
        .unwrap_or(number.len());
    let (digits, rest) = number.split_at(number[..end].trim_end_matches('_').len());
    let has_other_base = digits.starts_with('0')
        && (digits.len() > 1 || rest.starts_with(['x', 'X', 'b', 'B', 'o', 'O']));
    let value: u128 = digits
        .replace('_', "")
        .parse()
        .ok()
        .filter(|_| !has_other_base)?;
    Some(format!("{}{rest}", value.checked_add(1)?))
}
