//! Patches to operators and their operands.

use super::finder::Finder;
use super::patch::Syntax;
use super::source::{Operation, Role, is_field, role};
use super::variables::{is_number, is_real, is_whole};
use crate::model::FixKind::{self, Comparison, Condition, Operator, Swap, Type};
use tree_sitter::Node;

/// For each operator, those that may have been meant, the likeliest first.
const COMPARISONS: &[(&str, &[&str])] = &[
    ("<", &["<=", ">", ">=", "!=", "=="]),
    ("<=", &["<", ">=", ">", "==", "!="]),
    (">", &[">=", "<", "<=", "!=", "=="]),
    (">=", &[">", "<=", "<", "==", "!="]),
    ("==", &["!=", "<=", ">=", "<", ">"]),
    ("!=", &["==", "<", ">", "<=", ">="]),
    ("is", &["==", "is not"]),
    ("is not", &["!=", "is"]),
    ("in", &["not in", "=="]),
    ("not in", &["in", "!="]),
];
const OPERATORS: &[(&str, &[&str])] = &[
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("+", &["-", "*"]),
    ("-", &["+", "/", "*"]),
    ("*", &["+", "/", "**"]),
    ("/", &["//", "%", "*", "-"]),
    ("//", &["/", "%"]),
    ("%", &["/", "//", "*"]),
    ("**", &["*"]),
    ("&", &["&&", "|", "^"]),
    ("|", &["||", "&", "^"]),
    ("^", &["**", "&", "|"]),
    ("<<", &[">>"]),
    (">>", &["<<"]),
    ("=", &["+=", "-=", "*="]),
    ("+=", &["=", "-=", "*="]),
    ("-=", &["+=", "="]),
    ("*=", &["+=", "=", "/="]),
    ("/=", &["//=", "%=", "*="]),
    ("//=", &["/=", "%="]),
    ("%=", &["/=", "//="]),
    ("&=", &["|=", "^="]),
    ("|=", &["&=", "^="]),
    ("^=", &["&=", "|="]),
];

fn tightness(operator: &str) -> Option<u8> {
    match operator {
        "||" | "or" => Some(0),
        "&&" | "and" => Some(1),
        "+" | "-" => Some(2),
        "*" | "/" | "//" | "%" => Some(3),
        _ => None,
    }
}

impl<'a> Finder<'a> {
    pub fn operators(&self, node: Node<'a>) {
        if let Some(operation) = self.source.operation(node) {
            self.other_operators(node, operation);
            match role(node) {
                Role::Binary => self.operands(node, operation),
                _ => self.assignment(node, operation),
            }
        }
        if let Some(condition) = self.source.condition(node) {
            self.condition(condition);
        }
        match (role(node), &self.source.children(node)[..]) {
            (Role::Not, &[inner]) => self.replace(node, self.text(inner), Operator, 20),
            (Role::Update, &[inner]) => self.update(node, inner),
            (Role::Ternary, &[first, _, last]) if self.source.is_python() => {
                self.swap(first, last, Swap, 24);
            }
            (Role::Ternary, &[_, first, last]) => self.swap(first, last, Swap, 24),
            (Role::Binary, [_, _, _, ..]) => {
                for operator in node.children(&mut node.walk()).filter(|it| !it.is_named()) {
                    self.alternatives(operator, COMPARISONS, Comparison, 10, |_| true);
                }
            }
            _ => {}
        }
    }

    fn alternatives(
        &self,
        operator: Node<'a>,
        table: &[(&str, &[&str])],
        kind: FixKind,
        cost: u32,
        fits: impl Fn(&str) -> bool,
    ) {
        let exists = |other: &str| match self.source.is_python() {
            true => !["&&", "||"].contains(&other),
            false => !other.starts_with("//") && other != "**",
        };
        let own = table
            .iter()
            .filter(|(from, _)| *from == self.text(operator));
        let others = own
            .flat_map(|(_, others)| *others)
            .filter(|it| exists(it) && fits(it));
        for (rank, other) in (0..).zip(others) {
            self.replace_token(operator.byte_range(), other, kind, cost + 7 * rank);
        }
    }

    fn other_operators(&self, node: Node<'a>, it: Operation<'a>) {
        let is_numeric = self.may_be_number(it.left) && self.may_be_number(it.right);
        let operator = self.text(it.operator);
        let is_stream = self.syntax() == Syntax::Cpp && ["<<", ">>"].contains(&operator);
        let fits = |other: &str| {
            is_numeric || ["==", "!=", "&&", "||", "and", "or", "=", "+="].contains(&other)
        };
        self.alternatives(it.operator, COMPARISONS, Comparison, 10, |other| {
            fits(other) || self.source.is_python()
        });
        let (kind, cost) = match operator {
            "&&" | "||" | "and" | "or" => (Condition, 14),
            "=" if super::source::parent_role(node) != Role::Simple => return,
            "=" => (Operator, 30),
            _ => (Operator, 20),
        };
        if !is_stream {
            self.alternatives(it.operator, OPERATORS, kind, cost, fits);
        }
    }

    fn operands(&self, node: Node<'a>, it: Operation<'a>) {
        let (operator, left, right) = (
            self.text(it.operator),
            self.text(it.left),
            self.text(it.right),
        );
        match tightness(operator) {
            Some(level) => {
                let kind = if level < 2 { Condition } else { Operator };
                match (level, right) {
                    (2, "1") => self.replace(node, left, FixKind::OffByOne, 11),
                    _ => self.replace(node, left, kind, 26),
                }
                self.replace(node, right, kind, 30);
                self.regroup(node, it, level);
            }
            None if self.source.is_comparison(node) => self.comparison(node, it),
            None => {}
        }
        let joins =
            operator == "+" && !is_number(&self.type_of(node)) && self.syntax() != Syntax::C;
        if joins || ["-", "/", "//", "%", "**", "in", "&&", "||"].contains(&operator) {
            self.swap(
                it.left,
                it.right,
                Swap,
                if operator.len() == 1 { 28 } else { 40 },
            );
        }
        let is_whole_division = operator == "/"
            && !self.source.is_python()
            && ![it.left, it.right]
                .iter()
                .any(|it| is_real(&self.type_of(*it)));
        if is_whole_division {
            match role(it.right) {
                Role::Number => self.replace(it.right, format!("{right}.0"), Type, 12),
                _ => self.replace(
                    it.left,
                    format!("(double) {}", self.source.operand(it.left)),
                    Type,
                    12,
                ),
            }
        }
        if operator == "*" && !self.source.is_python() && is_whole(&self.type_of(node)) {
            let wide = if self.syntax() == Syntax::Cpp {
                "long long"
            } else {
                "long"
            };
            self.replace(it.left, format!("({wide}) {left}"), Type, 40);
        }
        if operator == "^" && !self.source.is_python() && right == "2" {
            self.replace(node, format!("({left} * {left})"), Operator, 12);
        }
    }

    /// Parentheses that were forgotten, around the looser of two operators.
    fn regroup(&self, node: Node<'a>, it: Operation<'a>, level: u8) {
        let all = self.source.code.text;
        let binds_tighter = |inner| tightness(self.source.operator(inner)) == Some(level + 1);
        let enclose = |start: usize, end: usize| {
            let (before, after) = (&all[node.start_byte()..start], &all[end..node.end_byte()]);
            let grouped = format!("{before}({}){after}", &all[start..end]);
            self.replace(node, grouped, Operator, 26);
        };
        if let Some(inner) = self
            .source
            .operation(it.right)
            .filter(|_| binds_tighter(it.right))
        {
            enclose(node.start_byte(), inner.left.end_byte());
        }
        let is_ordered = ["/", "-", "//"].contains(&self.source.operator(it.left));
        if let Some(inner) = self
            .source
            .operation(it.left)
            .filter(|_| binds_tighter(it.left) || is_ordered)
        {
            enclose(inner.right.start_byte(), node.end_byte());
        }
    }

    fn assignment(&self, node: Node<'a>, it: Operation<'a>) {
        let (left, right) = (self.text(it.left), self.text(it.right));
        if self.text(it.operator) != "=" {
            return;
        }
        if right.starts_with(['+', '-']) && it.operator.end_byte() == it.right.start_byte() {
            self.replace(
                node,
                format!("{left} {}= {}", &right[..1], right[1..].trim()),
                Operator,
                6,
            );
        }
        if [it.left, it.right]
            .iter()
            .all(|it| matches!(role(*it), Role::Name | Role::Index | Role::Field))
        {
            self.swap(it.left, it.right, Swap, 28);
        }
        let prefix = match self.syntax() {
            Syntax::Java => "Math.",
            Syntax::Cpp => "std::",
            Syntax::Python => "",
            Syntax::C => return,
        };
        let is_running = super::source::loop_of(node).is_some()
            && !is_field(node, &["init", "initializer", "update"]);
        if is_running && self.may_be_number(it.left) && self.may_be_number(it.right) {
            let other = if crate::language::words(right).any(|it| it == left) {
                "0"
            } else {
                left
            };
            for extreme in ["max", "min"] {
                self.replace(
                    it.right,
                    format!("{prefix}{extreme}({other}, {right})"),
                    FixKind::Function,
                    52,
                );
            }
        }
    }

    fn update(&self, node: Node<'a>, inner: Node<'a>) {
        let (whole, name) = (self.text(node), self.text(inner));
        let is_prefix = node.start_byte() < inner.start_byte();
        let start = if is_prefix {
            node.start_byte()
        } else {
            node.end_byte() - 2
        };
        let (own, other) = match whole[start - node.start_byte()..].starts_with('+') {
            true => ("++", "--"),
            false => ("--", "++"),
        };
        self.replace_token(start..start + 2, other, Operator, 20);
        if super::source::parent_role(node) == Role::Simple || is_field(node, &["update"]) {
            self.replace(
                node,
                format!("{name} {}= 2", &own[..1]),
                FixKind::Constant,
                46,
            );
            return;
        }
        let moved = if is_prefix {
            format!("{name}{own}")
        } else {
            format!("{own}{name}")
        };
        self.replace(node, moved, Operator, 18);
        self.replace(node, name, Operator, 28);
        self.replace(node, format!("{name} {} 1", &own[..1]), Operator, 28);
    }
}
