//! Patches that remove, move or reword a whole statement.

use super::finder::Finder;
use super::source::{Role, field, function_of, loop_of, role};
use crate::model::FixKind::{Break, Return, StatementAdded, StatementMoved, StatementRemoved};
use tree_sitter::Node;

impl<'a> Finder<'a> {
    pub fn statements(&self, node: Node<'a>) {
        let kind = role(node);
        if kind.is_statement() && node.kind() != "elif_clause" && self.text(node) != ";" {
            let is_small = matches!(kind, Role::Simple | Role::Jump | Role::Return);
            let cost = if is_small { 32 } else { 46 };
            self.add_within(
                node.byte_range(),
                vec![self.removal(node)],
                StatementRemoved,
                cost,
            );
            let next = self
                .source
                .next_statement(node)
                .filter(|it| role(*it).is_statement());
            if let Some(next) = next.filter(|it| role(*it) != Role::Return) {
                self.swap(node, next, StatementMoved, 42);
            }
        }
        if kind == Role::If || kind.is_loop() {
            self.extent(node);
        }
        match kind {
            Role::If => _ = self.branches(node),
            Role::Jump => self.jump(node),
            Role::Case => self.missing_break(node),
            Role::Simple => _ = self.unused_value(node),
            Role::Function => _ = self.missing_return(node),
            Role::While
                if node.kind() == "while_statement" && !self.text(node).contains("break") =>
            {
                self.keyword(node, "while", "if", 44);
            }
            _ => {}
        }
    }

    fn jump(&self, node: Node<'a>) {
        let other = if node.kind() == "break_statement" {
            "continue"
        } else {
            "break"
        };
        if loop_of(node).is_some() {
            self.replace_token(node.byte_range(), &self.source.statement(other), Break, 26);
        }
    }

    /// A value that is worked out or printed, and should be returned or kept.
    fn unused_value(&self, statement: Node<'a>) -> Option<()> {
        let (source, value) = (self.source, statement.named_child(0)?);
        let function = function_of(statement);
        let returns = function.is_some_and(|it| source.code.field(it, "type") != "void");
        match (
            role(value),
            source.callee_name(value),
            &source.arguments(value)[..],
        ) {
            (Role::Call, "print", [only]) if returns => {
                self.replace(
                    statement,
                    format!("return {}", self.text(*only)),
                    Return,
                    14,
                );
            }
            (Role::Call, name, _)
                if name.contains("print") || name.contains("scan") || name.starts_with("put") => {}
            (Role::Call | Role::Binary | Role::Name | Role::Truth, ..) => {
                if returns {
                    self.replace(
                        statement,
                        format!("return {}", self.text(statement)),
                        Return,
                        30,
                    );
                }
                let mut names = source.within(value).filter(|it| role(*it) == Role::Name);
                let kept = names.find(|it| {
                    self.variables
                        .named(self.text(*it), it.start_byte())
                        .is_some()
                })?;
                self.replace(
                    value,
                    format!("{} = {}", self.text(kept), self.text(value)),
                    StatementAdded,
                    36,
                );
            }
            // `items = items.sort()`
            (Role::Assignment, ..) if source.is_python() => {
                let call = field(value, "right")?;
                if ["sort", "append", "reverse", "extend", "remove"]
                    .contains(&source.callee_name(call))
                {
                    self.replace(value, self.text(call), StatementRemoved, 8);
                }
            }
            _ => {}
        }
        None
    }
}
