//! Gathers the patches of one file. The files beside this one each add a family of them.

use super::patch::{Hints, Patch, Syntax};
use super::source::{Role, Source, parent_role};
use super::variables::{Variables, is_number};
use crate::language::Edit;
use crate::model::FixKind;
use std::cell::RefCell;
use std::ops::Range;
use tree_sitter::Node;

/// How many other names or constants are tried in one place.
pub const MOST_OTHERS: usize = 10;
pub const PYTHON_NAMES: [&str; 12] = [
    "True",
    "False",
    "None",
    "len",
    "range",
    "print",
    "input",
    "sorted",
    "enumerate",
    "list",
    "tuple",
    "sum",
];

pub struct Finder<'a> {
    pub source: &'a Source<'a>,
    pub variables: Variables<'a>,
    pub hints: &'a Hints,
    pub patches: RefCell<Vec<Patch>>,
}

/// Where a statement can be added.
#[derive(Clone, Copy)]
pub enum Gap<'a> {
    Before(Node<'a>),
    After(Node<'a>),
}

impl<'a> Gap<'a> {
    pub fn neighbour(self) -> Node<'a> {
        let (Self::Before(node) | Self::After(node)) = self;
        node
    }

    /// For asking which variables can be used there.
    pub fn position(self) -> usize {
        match self {
            Self::Before(node) => node.start_byte(),
            Self::After(node) => node.end_byte() - 1,
        }
    }
}

impl<'a> Finder<'a> {
    pub fn new(source: &'a Source<'a>, hints: &'a Hints) -> Self {
        Self {
            source,
            variables: Variables::of(source),
            hints,
            patches: RefCell::default(),
        }
    }

    pub fn text(&self, node: Node<'_>) -> &'a str {
        self.source.text(node)
    }

    pub fn syntax(&self) -> Syntax {
        self.source.syntax
    }

    pub fn type_of(&self, node: Node<'a>) -> String {
        self.variables.type_of(self.source, node)
    }

    pub fn may_be_number(&self, node: Node<'a>) -> bool {
        let type_name = self.type_of(node);
        type_name.is_empty() || is_number(&type_name)
    }

    pub fn add(&self, patch: Patch) {
        self.patches.borrow_mut().push(patch);
    }

    pub fn replace(&self, node: Node<'_>, to: impl Into<String>, kind: FixKind, cost: u32) {
        self.add(Patch::new(
            vec![Edit::new(node.byte_range(), to)],
            kind,
            cost,
        ));
    }

    /// As `replace`, for text that has none of the student's names and so can name the change.
    pub fn replace_token(&self, place: Range<usize>, to: &str, kind: FixKind, cost: u32) {
        let from = &self.source.code.text[place.clone()];
        if from != to {
            self.add(Patch {
                change: format!("{from} → {to}"),
                ..Patch::new(vec![Edit::new(place, to)], kind, cost)
            });
        }
    }

    pub fn add_within(&self, span: Range<usize>, edits: Vec<Edit>, kind: FixKind, cost: u32) {
        self.add(Patch {
            span: Some(span),
            ..Patch::new(edits, kind, cost)
        });
    }

    pub fn swap(&self, first: Node<'_>, second: Node<'_>, kind: FixKind, cost: u32) {
        if self.text(first) != self.text(second) {
            let edits = vec![
                Edit::new(first.byte_range(), self.text(second)),
                Edit::new(second.byte_range(), self.text(first)),
            ];
            self.add_within(first.start_byte()..second.end_byte(), edits, kind, cost);
        }
    }

    pub fn insert(&self, gap: Gap<'a>, statement: &str, kind: FixKind, cost: u32) {
        let edits = self.insertion(gap, statement);
        self.add_within(gap.neighbour().byte_range(), edits, kind, cost);
    }

    /// It brings braces, where the neighbour was a body without them.
    pub fn insertion(&self, gap: Gap<'a>, statement: &str) -> Vec<Edit> {
        let (source, node) = (self.source, gap.neighbour());
        let is_listed = matches!(parent_role(node), Role::Block | Role::Case);
        let between = match (is_listed && source.starts_line(node), source.is_python()) {
            (true, _) => format!("\n{}", source.indent(node)),
            (false, true) => "; ".to_owned(),
            (false, false) => " ".to_owned(),
        };
        let (open, close) = if is_listed { ("", "") } else { ("{ ", " }") };
        let (before, after) = match gap {
            Gap::Before(_) => (format!("{open}{statement}{between}"), close.to_owned()),
            Gap::After(_) => (open.to_owned(), format!("{between}{statement}{close}")),
        };
        vec![
            Edit::insert(node.start_byte(), before),
            Edit::insert(node.end_byte(), after),
        ]
    }

    /// It leaves an empty body, where the statement was a whole one.
    pub fn removal(&self, statement: Node<'a>) -> Edit {
        let source = self.source;
        let has_siblings = statement
            .parent()
            .is_some_and(|it| source.children(it).len() > 1);
        let rest = match (source.is_python(), parent_role(statement)) {
            (true, _) if has_siblings && source.starts_line(statement) => "",
            (true, _) => "pass",
            (false, Role::Block | Role::Case) => "",
            (false, _) => "{}",
        };
        Edit::new(statement.byte_range(), rest)
    }

    /// Every place for a new statement that a program can reach.
    pub fn gaps(&self) -> Vec<Gap<'a>> {
        let mut gaps = Vec::new();
        for &node in &self.source.nodes {
            let kind = super::source::role(node);
            if !kind.is_statement() || node.kind() == "elif_clause" {
                continue;
            }
            let is_body = !matches!(parent_role(node), Role::Block | Role::Case);
            if is_body && kind != Role::Simple {
                continue;
            }
            let previous = node.prev_named_sibling().map(super::source::role);
            if is_body || !previous.is_some_and(Role::is_statement) {
                gaps.push(Gap::Before(node));
            }
            if !matches!(kind, Role::Return | Role::Jump) {
                gaps.push(Gap::After(node));
            }
        }
        gaps
    }
}
