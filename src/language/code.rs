//! Source text, parsed by tree-sitter. It need not compile, and may be huge or deeply nested.

use super::Facts;
use std::cell::Cell;
use std::ops::{ControlFlow, Range};
use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

/// A longer file is read as plain words.
const MOST_BYTES: usize = 1 << 20;
/// In chunks read and reports of progress, which come every hundred steps.
const MOST_WORK: usize = 20_000;
/// The parser is handed this much at a time, so that reading the same text again can be counted.
const CHUNK_BYTES: usize = 256;

pub struct Code<'a> {
    pub text: &'a str,
    facts: &'static Facts,
    /// None if the language has no grammar, or the text is too much for it.
    tree: Option<Tree>,
}

/// A name, a mark, or a whole literal.
#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub at: usize,
    pub is_in_type: bool,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }

    pub fn is_name(&self) -> bool {
        self.text.chars().all(is_in_name) && self.text.starts_with(|c: char| !c.is_numeric())
    }
}

impl<'a> Code<'a> {
    pub fn parse(text: &'a str, facts: &'static Facts) -> Self {
        let grammar = facts.grammar.filter(|_| text.len() <= MOST_BYTES);
        let tree = grammar.and_then(|grammar| match facts.before_parsing {
            Some(prepare) => parse(&prepare(text), &grammar()),
            None => parse(text, &grammar()),
        });
        Self { text, facts, tree }
    }

    /// Whether the tree may not show what is there. Macros can cause that in valid code.
    pub fn has_errors(&self) -> bool {
        self.root().is_none_or(|root| root.has_error())
    }

    pub fn root(&self) -> Option<Node<'_>> {
        self.tree.as_ref().map(Tree::root_node)
    }

    pub fn text_of(&self, node: Node<'_>) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a node's field, or nothing.
    pub fn field(&self, node: Node<'_>, name: &str) -> &'a str {
        let field = node.child_by_field_name(name);
        field.map_or("", |field| self.text_of(field))
    }

    /// A node's named children, without comments.
    pub fn children<'t>(&self, node: Node<'t>) -> Vec<Node<'t>> {
        let mut cursor = node.walk();
        let children = node.named_children(&mut cursor);
        children
            .filter(|child| !child.kind().ends_with("comment"))
            .collect()
    }

    pub fn top_level(&self) -> Vec<Node<'_>> {
        self.root().map_or(Vec::new(), |root| self.children(root))
    }

    /// Gives each node, in the order of the text, with its ancestors. `visit` says whether to enter it.
    pub fn walk<'t>(&'t self, mut visit: impl FnMut(Node<'t>, &[Node<'t>]) -> bool) {
        let Some(root) = self.root() else { return };
        let (mut cursor, mut ancestors) = (root.walk(), Vec::new());
        loop {
            let node = cursor.node();
            if visit(node, &ancestors) && cursor.goto_first_child() {
                ancestors.push(node);
                continue;
            }
            while !cursor.goto_next_sibling() {
                if ancestors.pop().is_none() || !cursor.goto_parent() {
                    return;
                }
            }
        }
    }

    /// The nodes of these kinds, at any depth.
    pub fn nodes(&self, kinds: &[&str]) -> Vec<Node<'_>> {
        let mut found = Vec::new();
        self.walk(|node, _| {
            found.extend((node.is_named() && kinds.contains(&node.kind())).then_some(node));
            true
        });
        found
    }

    /// The tree's leaves, without comments. They hold even where macros or errors upset its shape.
    pub fn tokens(&self) -> Vec<Token<'a>> {
        self.leaves(|body| Self::parse(body, self.facts).leaves(plain_tokens))
    }

    fn leaves(&self, read_unread: impl Fn(&'a str) -> Vec<Token<'a>>) -> Vec<Token<'a>> {
        if self.tree.is_none() {
            return plain_tokens(self.text);
        }
        let (facts, mut tokens) = (self.facts, Vec::new());
        self.walk(|node, ancestors| {
            let (kind, text, at) = (node.kind(), self.text_of(node), node.start_byte());
            let is_comment = kind.ends_with("comment");
            let is_leaf = node.child_count() == 0 || facts.literal_nodes.contains(&kind);
            if facts.unread_nodes.contains(&kind) {
                let inner = read_unread(text).into_iter();
                tokens.extend(inner.map(|token| Token {
                    at: at + token.at,
                    ..token
                }));
            } else if is_leaf && !is_comment && !text.trim().is_empty() {
                let parent = ancestors.last().map_or("", Node::kind);
                let is_in_type = facts.type_nodes.contains(&parent);
                tokens.push(Token {
                    text,
                    at,
                    is_in_type,
                });
            }
            !is_leaf && !is_comment
        });
        tokens
    }

    pub fn has_tokens(&self, wanted: &[&str]) -> bool {
        find_tokens(&self.tokens(), wanted).is_some()
    }
}

/// The first place where these tokens follow each other.
pub fn find_tokens<'t, 'a>(tokens: &'t [Token<'a>], wanted: &[&str]) -> Option<&'t [Token<'a>]> {
    let mut windows = tokens.windows(wanted.len());
    windows.find(|window| window.iter().map(|token| &token.text).eq(wanted))
}

/// Gives up on too much work for the text. Work is counted, so that timing decides nothing.
fn parse(text: &str, grammar: &tree_sitter::Language) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(grammar).ok()?;
    let work_left = Cell::new(MOST_WORK.min(1000 + text.len() / 3));
    let spend = || work_left.replace(work_left.get().saturating_sub(1)) > 0;
    let mut read = |at: usize, _| match spend() {
        true => &text.as_bytes()[at.min(text.len())..text.len().min(at + CHUNK_BYTES)],
        false => &[][..],
    };
    let mut progress = |_: &ParseState| match spend() {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    let tree = parser.parse_with_options(&mut read, None, Some(options));
    tree.filter(|_| work_left.get() > 0)
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

fn plain_tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    for (at, character) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        let goes_on = |last: &mut Token<'_>| {
            let is_name = is_in_name(character) && last.text.ends_with(is_in_name);
            last.range().end == at && (is_name || (last.text, character) == (":", ':'))
        };
        let start = tokens.pop_if(goes_on).map_or(at, |last| last.at);
        tokens.push(Token {
            text: &text[start..at + character.len_utf8()],
            at: start,
            is_in_type: false,
        });
    }
    tokens
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    pub place: Range<usize>,
    pub to: String,
}

impl Edit {
    pub fn new(place: Range<usize>, to: impl Into<String>) -> Self {
        Self {
            place,
            to: to.into(),
        }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }
}

/// Makes changes that are given by their place in the text as it was.
pub fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.place.start, edit.place.end));
    let (mut result, mut from) = (String::new(), 0);
    for Edit { place, to } in edits {
        if place.start >= from {
            result.extend([&text[from..place.start], &to]);
            from = place.end;
        }
    }
    result + &text[from..]
}
