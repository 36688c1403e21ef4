//! A file's outermost functions. They are found among the tokens: one macro, as in
//! `FOR(i, n) { … }`, can upset the shape of the whole tree, and so can a function with no type.

use super::preprocessor::outside_directives;
use crate::language::Token;
use std::ops::Range;

pub struct Function<'a> {
    pub name: Token<'a>,
    /// What stands before the name: modifiers and a type.
    head: Vec<Token<'a>>,
    /// From the opening brace up to the closing one.
    pub body: Range<usize>,
}

pub fn is_main(name: &str) -> bool {
    matches!(name, "main" | "_tmain")
}

impl<'a> Function<'a> {
    pub fn is_main(&self) -> bool {
        is_main(self.name.text)
    }

    /// Where its heading starts.
    pub fn start(&self) -> usize {
        self.head.first().unwrap_or(&self.name).at
    }

    pub fn modifier(&self, word: &str) -> Option<&Token<'a>> {
        self.head.iter().find(|token| token.text == word)
    }
}

pub fn definitions<'a>(text: &str, tokens: &[Token<'a>]) -> Vec<Function<'a>> {
    let (mut found, mut heading) = (Vec::new(), Vec::<Token<'a>>::new());
    let mut tokens = outside_directives(text, tokens);
    while let Some(token) = tokens.next() {
        // An old-style `main` declares its parameters between the parenthesis and the brace.
        let declares_parameter = heading.iter().take(2).any(|token| token.text == "main")
            && heading.last().is_some_and(|last| last.text != ")");
        match token.text {
            ";" if !declares_parameter => heading.clear(),
            "{" => {
                let mut depth = 1;
                let closing = tokens.find(|token| {
                    depth += i32::from(token.text == "{") - i32::from(token.text == "}");
                    depth == 0
                });
                let is_name =
                    |pair: &[Token<'_>]| pair[1].text == "(" && !pair[0].text.starts_with("__");
                found.extend(heading.windows(2).position(is_name).map(|at| Function {
                    name: heading[at],
                    head: heading[..at].to_vec(),
                    body: token.at..closing.map_or(text.len(), |closing| closing.at),
                }));
                heading.clear();
            }
            _ => heading.push(token),
        }
    }
    found
}
