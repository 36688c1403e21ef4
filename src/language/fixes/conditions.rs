//! Patches to what a comparison or a condition tests.

use super::finder::Finder;
use super::patch::Syntax;
use super::source::{Operation, Role, field, role};
use super::variables::is_number;
use crate::model::FixKind::{Comparison, Condition, Operator};
use tree_sitter::Node;

/// What ends a piece of input that is read a character at a time.
const ENDS_OF_INPUT: [&str; 4] = ["'\\n'", "EOF", "'\\0'", "' '"];

impl<'a> Finder<'a> {
    pub fn comparison(&self, node: Node<'a>, it: Operation<'a>) {
        let source = self.source;
        let (operator, left, right) = (
            self.text(it.operator),
            self.text(it.left),
            self.text(it.right),
        );
        if let Some(first) = source
            .operation(it.left)
            .filter(|_| source.is_comparison(it.left))
        {
            let middle = self.text(first.right);
            self.replace(
                node,
                format!("{left} && {middle} {operator} {right}"),
                Comparison,
                6,
            );
        }
        let Some(joint) = [("==", "||"), ("!=", "&&")]
            .iter()
            .find(|it| it.0 == operator)
        else {
            return;
        };
        let is_plain_statement = super::source::parent_role(node) == Role::Simple;
        if is_plain_statement && operator == "==" {
            self.replace_token(it.operator.byte_range(), "=", Operator, 4);
        }
        let compares_text = [it.left, it.right]
            .iter()
            .any(|it| ["String", "char[]"].contains(&&*self.type_of(*it)));
        let not = if operator == "!=" { "!" } else { "" };
        match self.syntax() {
            Syntax::Java if !is_number(&self.type_of(it.left)) && right != "null" => {
                let cost = if compares_text { 4 } else { 36 };
                self.replace(
                    node,
                    format!("{not}{left}.equals({right})"),
                    Comparison,
                    cost,
                );
            }
            Syntax::C if compares_text => {
                self.replace(
                    node,
                    format!("strcmp({left}, {right}) {operator} 0"),
                    Comparison,
                    8,
                );
            }
            _ => {}
        }
        if self.syntax().is_c_family() && ENDS_OF_INPUT.contains(&right) {
            let read = source.without_parentheses(it.left);
            let subject = field(read, "left")
                .filter(|_| role(read) == Role::Assignment)
                .unwrap_or(read);
            let others = ENDS_OF_INPUT
                .iter()
                .filter(|end| **end != right && !source.has_effects(subject));
            for (rank, end) in (0..).zip(others) {
                let both = format!(
                    "{} {} {} {operator} {end}",
                    self.text(node),
                    joint.1,
                    self.text(subject)
                );
                let is_inside = super::source::parent_role(node) == Role::Binary;
                let needs_group = is_inside
                    && node
                        .parent()
                        .is_some_and(|it| source.operator(it) != joint.1);
                let both = if needs_group {
                    format!("({both})")
                } else {
                    both
                };
                self.replace(node, both, Condition, 16 + 5 * rank);
            }
        }
    }

    pub fn condition(&self, condition: Node<'a>) {
        let source = self.source;
        if !source.is_comparison(condition) && role(condition) != Role::Not {
            let not = if source.is_python() { "not " } else { "!" };
            self.replace(
                condition,
                format!("{not}{}", source.operand(condition)),
                Condition,
                26,
            );
        }
        self.null_tests(condition);
        for inner in source.within(condition) {
            let Some(it) = source.operation(inner) else {
                continue;
            };
            let operator = self.text(it.operator);
            if operator == "=" && source.is_comparison(it.right) {
                // `c = getchar() != EOF`
                if let Some(test) = source.operation(it.right) {
                    let (read, rest) = self
                        .text(inner)
                        .split_at(test.left.end_byte() - inner.start_byte());
                    self.replace(inner, format!("({read}){rest}"), Operator, 4);
                }
            } else if operator == "=" && role(it.right) != Role::Call {
                self.replace_token(it.operator.byte_range(), "==", Comparison, 4);
            }
            // `x == 1 || 2`
            let is_bare = matches!(
                role(it.right),
                Role::Number | Role::Character | Role::Text | Role::Name
            );
            let first = source
                .operation(it.left)
                .filter(|_| source.is_comparison(it.left));
            if let Some(first) =
                first.filter(|_| is_bare && ["||", "&&", "or", "and"].contains(&operator))
            {
                let [subject, test, value] =
                    [first.left, first.operator, it.right].map(|it| self.text(it));
                self.replace(it.right, format!("{subject} {test} {value}"), Condition, 10);
            }
        }
    }

    /// A condition that looks into an object which may not be there.
    fn null_tests(&self, condition: Node<'a>) {
        let source = self.source;
        let [is_null, or, is_set, and] = match self.syntax() {
            Syntax::Python => ["is None", "or", "is not None", "and"],
            Syntax::Java => ["== null", "||", "!= null", "&&"],
            Syntax::C | Syntax::Cpp => ["== NULL", "||", "!= NULL", "&&"],
        };
        let is_followed = |it: &Node<'a>| {
            role(*it) == Role::Field
                && (!self.syntax().is_c_family() || self.text(*it).contains("->"))
        };
        let holders = source
            .within(condition)
            .filter(is_followed)
            .filter_map(|it| it.named_child(0));
        for holder in holders.filter(|it| !source.has_effects(*it)).take(3) {
            let (holder, rest) = (self.text(holder), self.text(condition));
            let grouped = if source.operator(condition) == or {
                source.operand(condition)
            } else {
                rest.to_owned()
            };
            self.replace(
                condition,
                format!("{holder} {is_null} {or} {rest}"),
                Condition,
                30,
            );
            self.replace(
                condition,
                format!("{holder} {is_set} {and} {grouped}"),
                Condition,
                30,
            );
        }
    }
}
