//! Functions' headings as they were written, to say what is required and what was found.

use super::paths::is_source;
use super::{Code, Facts, Sources, Token, is_header};
use crate::model::Recipe;
use crate::text;
use std::collections::HashMap;
use tree_sitter::Node;

const MOST_TOKENS: usize = 96;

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
            all.read(&text, super::of(recipe).facts());
            for (_, stated) in text.lines().filter_map(|line| line.split_once("requires:")) {
                let head = stated.split(['(', '<']).next().unwrap_or(stated).trim_end();
                let name = head
                    .rsplit([' ', '*', '&', '.', ':'])
                    .next()
                    .unwrap_or(head);
                let heading = stated.trim_end().trim_end_matches("*/");
                all.add(name, Mention::Stated, || heading.to_owned());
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
        let own = sources.own();
        for (_, text) in own.filter(|(path, _)| is_source(path, recipe) || is_header(path)) {
            all.read(&text, super::of(recipe).facts());
        }
        all.by_name
            .retain(|_, (mention, _)| *mention == Mention::Definition);
        all
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.by_name.get(name).map(|(_, heading)| heading.as_str())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    /// With their parentheses, where a function is known only from a call.
    pub fn arguments(&self, name: &str) -> Option<&str> {
        let (mention, heading) = self.by_name.get(name)?;
        (*mention == Mention::Call).then_some(&heading[heading.find('(')?..])
    }

    pub fn stated(&self) -> impl Iterator<Item = &str> {
        self.stated.iter().map(String::as_str)
    }

    fn add(&mut self, name: &str, mention: Mention, heading: impl FnOnce() -> String) {
        if self
            .by_name
            .get(name)
            .is_none_or(|(known, _)| *known < mention)
        {
            let heading = heading();
            let words: Vec<&str> = heading.split_whitespace().take(40).collect();
            self.by_name
                .insert(name.to_owned(), (mention, text::clip(words.join(" "), 120)));
        }
    }

    fn read(&mut self, text: &str, facts: &'static Facts) {
        let code = Code::parse(text, facts);
        let tokens = code.tokens();
        let position = |offset: usize| tokens.partition_point(|token| token.at < offset);
        for function in code.nodes(facts.function_nodes) {
            let Some(name) = name_of(function) else {
                continue;
            };
            let (mention, end) = match function.child_by_field_name("body") {
                Some(body) => (Mention::Definition, body.start_byte()),
                None => (Mention::Declaration, function.end_byte()),
            };
            let mut heading = &tokens[position(function.start_byte())..position(end)];
            while let [Token { text: "@", .. }, _, rest @ ..] = heading {
                heading = &rest[parenthesised(rest).len()..];
            }
            self.add(code.text_of(name), mention, || joined(heading));
        }
        // From the tokens, since a call may stand in a macro.
        for at in (1..tokens.len()).filter(|&at| tokens[at].text == "(" && tokens[at - 1].is_name())
        {
            let call = || joined(&tokens[at - 1..at + parenthesised(&tokens[at..]).len()]);
            self.add(tokens[at - 1].text, Mention::Call, call);
        }
    }
}

/// Nothing if what the node declares has no parameters.
fn name_of(mut node: Node<'_>) -> Option<Node<'_>> {
    let mut has_parameters = false;
    while node.child_count() > 0 {
        has_parameters |= node.child_by_field_name("parameters").is_some();
        let inner = ["declarator", "name"]
            .iter()
            .find_map(|field| node.child_by_field_name(field));
        node = inner.or_else(|| node.named_child(0))?;
    }
    has_parameters.then_some(node)
}

/// From an opening parenthesis to the one that closes it, if the tokens start so.
fn parenthesised<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut depth = 0;
    let last = tokens.iter().take(MOST_TOKENS).position(|token| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        depth <= 0
    });
    &tokens[..last.filter(|&last| last > 0).map_or(0, |last| last + 1)]
}

/// On one line, without comments or a last `;`.
fn joined(tokens: &[Token<'_>]) -> String {
    let (mut line, mut end) = (String::new(), 0);
    for token in tokens.iter().take(MOST_TOKENS) {
        line.extend([if token.at > end { " " } else { "" }, token.text]);
        end = token.range().end;
    }
    line.trim_end_matches(';').to_owned()
}
