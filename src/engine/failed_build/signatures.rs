//! Functions' headings as they were written, to say what is required and what was found.

use crate::model::{Recipe, Syntax};
use crate::submission::code::Code;
use crate::submission::{Sources, is_header, is_source};
use crate::text;
use std::collections::HashMap;

const MOST_PARAMETER_TOKENS: usize = 96;
/// What may stand before a called name without being its type.
const NOT_TYPES: [&str; 6] = ["return", "else", "new", "in", "throw", "do"];

/// The better a mention tells a function's shape, the later it comes here.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mention {
    Call,
    Declaration,
    Definition,
    /// A driver's comment: `requires: int twice(int n)`.
    Stated,
}

#[derive(Default)]
pub struct Signatures {
    by_name: HashMap<String, (Mention, String)>,
    stated: Vec<String>,
}

impl Signatures {
    /// What the instructor's files take from the student's.
    pub fn required(sources: &Sources, recipe: &Recipe) -> Self {
        let mut all = Self::default();
        for (_, text) in sources.foreign_texts() {
            all.read(&text, recipe.syntax);
            for (_, stated) in text.lines().filter_map(|line| line.split_once("requires:")) {
                let head = stated.split(['(', '<']).next().unwrap_or(stated).trim_end();
                let name = head
                    .rsplit([' ', '*', '&', '.', ':'])
                    .next()
                    .unwrap_or(head);
                all.add(
                    name,
                    Mention::Stated,
                    stated.trim_end().trim_end_matches("*/"),
                );
                all.stated.push(name.to_owned());
            }
        }
        all.by_name
            .retain(|_, (mention, _)| *mention != Mention::Definition);
        all
    }

    /// What the student's files define.
    pub fn defined(sources: &Sources, recipe: &Recipe) -> Self {
        let mut all = Self::default();
        for (_, text) in sources
            .own()
            .filter(|(path, _)| is_source(path, recipe) || is_header(path))
        {
            all.read(&text, recipe.syntax);
        }
        all.by_name
            .retain(|_, (mention, _)| *mention == Mention::Definition);
        all
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.by_name.get(name).map(|(_, heading)| heading.as_str())
    }

    /// With their parentheses, where a function is known only from a call.
    pub fn arguments(&self, name: &str) -> Option<&str> {
        let (mention, heading) = self.by_name.get(name)?;
        (*mention == Mention::Call).then_some(&heading[heading.find('(')?..])
    }

    pub fn stated(&self) -> impl Iterator<Item = &str> {
        self.stated.iter().map(String::as_str)
    }

    fn add(&mut self, name: &str, mention: Mention, heading: &str) {
        if self
            .by_name
            .get(name)
            .is_none_or(|(known, _)| *known < mention)
        {
            let words: Vec<&str> = heading.split_whitespace().take(40).collect();
            self.by_name
                .insert(name.to_owned(), (mention, text::clip(words.join(" "), 120)));
        }
    }

    fn read(&mut self, text: &str, syntax: Option<Syntax>) {
        let code = Code::new(text, syntax);
        let tokens = code.tokens();
        let is_name = |word: &str| word.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let mut start = 0;
        for (at, pair) in tokens.windows(2).enumerate() {
            let [(offset, word), (next_offset, next)] = *pair else {
                continue;
            };
            let follows_fn = at > 0 && tokens[at - 1].1 == "fn";
            if is_name(word) && (next == "(" || follows_fn) {
                let rest = &tokens[at..tokens.len().min(at + MOST_PARAMETER_TOKENS)];
                let head = &tokens[start.max(at.saturating_sub(MOST_PARAMETER_TOKENS))..at];
                let is_type = |token: &(usize, &str)| {
                    (is_name(token.1) && !NOT_TYPES.contains(&token.1))
                        || "*&<>[]:,".contains(token.1)
                };
                let has_type = match syntax {
                    Some(Syntax::Rust) => follows_fn,
                    _ => {
                        head.first().is_some_and(|first| is_name(first.1))
                            && head.iter().all(is_type)
                            && !head
                                .windows(2)
                                .any(|pair| pair[0].1 == "<" && pair[1].1 == "<")
                    }
                };
                let end = rest.iter().find(|token| [";", "{"].contains(&token.1));
                let from = head.first().map_or(offset, |first| first.0);
                match end.filter(|_| has_type) {
                    Some(&(end, "{")) => self.add(word, Mention::Definition, &code.0[from..end]),
                    Some(&(end, _)) => self.add(word, Mention::Declaration, &code.0[from..end]),
                    None => self.add(word, Mention::Call, &text[offset..call_end(rest)]),
                }
            }
            // A heading starts after a statement, or on a line of its own.
            let ends_line = code.0[offset..next_offset].contains('\n')
                && (!is_name(word) || tokens[start].1 == "#" || tokens[start].1 == "@")
                && word != "*";
            if [";", "{", "}"].contains(&word) || ends_line {
                start = at + 1;
            }
        }
    }
}

/// The offset past the parenthesis that closes a call, or past its name.
fn call_end(tokens: &[(usize, &str)]) -> usize {
    let mut depth = 0;
    let closes = |token: &&(usize, &str)| {
        depth += i32::from(token.1 == "(") - i32::from(token.1 == ")");
        token.1 == ")" && depth == 0
    };
    let last = tokens.iter().find(closes).or(tokens.first());
    last.map_or(0, |(offset, word)| offset + word.len())
}
