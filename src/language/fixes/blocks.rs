//! Patches that change which statements a block or a branch holds.

use super::finder::{Finder, Gap};
use super::source::{Role, ancestors, field, parent_role, role};
use crate::language::Edit;
use crate::model::FixKind::{Braces, Condition, Semicolon, StatementMoved};
use tree_sitter::Node;

impl<'a> Finder<'a> {
    pub fn keyword(&self, statement: Node<'a>, from: &str, to: &str, cost: u32) {
        let start = statement.start_byte();
        let edits = vec![Edit::new(start..start + from.len(), to)];
        self.add_within(statement.byte_range(), edits, Condition, cost);
    }

    /// The statement's lines at another depth, without the indent of the first.
    fn reindented(&self, statement: Node<'a>, indent: &str) -> String {
        let own = format!("\n{}", self.source.indent(statement));
        self.text(statement).replace(&own, &format!("\n{indent}"))
    }

    /// Python's way to move a statement into a block or out of it.
    fn indentation(&self, statement: Node<'a>, indent: &str) -> Edit {
        let start = statement.start_byte() - self.source.indent(statement).len();
        let text = format!("{indent}{}", self.reindented(statement, indent));
        Edit::new(start..statement.end_byte(), text)
    }

    /// The last body of an `if` with all its branches, or of a loop.
    fn last_body(&self, statement: Node<'a>) -> Option<Node<'a>> {
        let mut cursor = statement.walk();
        let Some(mut other) = statement
            .children_by_field_name("alternative", &mut cursor)
            .last()
        else {
            return self.source.body(statement);
        };
        if other.kind() == "else_clause" {
            other = *self.source.children(other).last()?;
        }
        match role(other) {
            Role::If => self.last_body(other),
            _ => Some(other),
        }
    }

    pub fn extent(&self, node: Node<'a>) -> Option<()> {
        let source = self.source;
        let first_body = source.body(node)?;
        if self.text(first_body) == ";" {
            let end = source.next_statement(node)?.end_byte();
            let edits = vec![Edit::new(first_body.byte_range(), "")];
            self.add_within(node.start_byte()..end, edits, Semicolon, 4);
            return None;
        }
        let body = self
            .last_body(node)
            .filter(|_| matches!(parent_role(node), Role::Block | Role::Case))?;
        let inside = source.statements(body);
        let (first, last) = (*inside.first()?, *inside.last()?);
        let later =
            std::iter::successors(source.next_statement(node), |it| source.next_statement(*it));
        let later = Vec::from_iter(later.take_while(|it| role(*it).is_statement()).take(3));
        for count in 1..=later.len() {
            let (taken, end) = (&later[..count], later[count - 1].end_byte());
            let looks_inside = taken
                .iter()
                .all(|it| source.indent(*it).len() > source.indent(node).len());
            let edits = match (source.is_python(), role(body)) {
                (true, _) if source.starts_line(last) => taken
                    .iter()
                    .map(|it| self.indentation(*it, source.indent(last)))
                    .collect(),
                (true, _) => break,
                (false, Role::Block) => vec![
                    Edit::new(body.end_byte() - 1..body.end_byte(), ""),
                    Edit::insert(end, format!("\n{}}}", source.indent(node))),
                ],
                (false, _) => vec![
                    Edit::insert(body.prev_sibling()?.end_byte(), " {"),
                    Edit::insert(end, format!("\n{}}}", source.indent(node))),
                ],
            };
            let cost = if looks_inside {
                12 - 2 * count as u32
            } else {
                28 + 8 * count as u32
            };
            self.add_within(node.start_byte()..end, edits, Braces, cost);
        }
        let moved = |statement: Node<'a>, gap: Gap<'a>, cost| {
            let mut edits = self.insertion(
                gap,
                &self.reindented(statement, source.indent(gap.neighbour())),
            );
            edits.push(self.removal(statement));
            let start = node.start_byte().min(statement.start_byte());
            self.add_within(start..node.end_byte(), edits, StatementMoved, cost);
        };
        if inside.len() > 1 && role(last).is_statement() {
            match source.is_python() {
                true => self.add_within(
                    node.byte_range(),
                    vec![self.indentation(last, source.indent(node))],
                    Braces,
                    24,
                ),
                false => moved(last, Gap::After(node), 34),
            }
        }
        if role(node).is_loop() {
            if inside.len() > 1 && role(first) == Role::Simple {
                moved(first, Gap::Before(node), 38);
                moved(first, Gap::After(last), 42);
            }
            if inside.len() > 2 && role(last) == Role::Simple {
                moved(last, Gap::Before(first), 42);
            }
            if let Some(previous) = node
                .prev_named_sibling()
                .filter(|it| role(*it) == Role::Simple)
            {
                moved(previous, Gap::Before(first), 38);
            }
            // `else: return False` inside a search, which belongs after it.
            let branch = field(last, "alternative").filter(|_| role(last) == Role::If);
            let branch =
                branch.filter(|it| it.kind() == "else_clause" || role(*it) == Role::Block)?;
            let mut returns = source.within(branch).filter(|it| role(*it).is_statement());
            if let (Some(only), None) = (returns.next(), returns.next()) {
                let mut edits = self.insertion(Gap::After(node), self.text(only));
                edits.push(Edit::new(
                    source.body(last)?.end_byte()..branch.end_byte(),
                    "",
                ));
                self.add_within(node.byte_range(), edits, StatementMoved, 24);
            }
        }
        None
    }

    pub fn branches(&self, node: Node<'a>) -> Option<()> {
        let source = self.source;
        let whole = ancestors(node)
            .take_while(|it| !matches!(role(*it), Role::Block | Role::Case))
            .last()
            .unwrap_or(node);
        if node.kind() == "elif_clause" {
            let edits = vec![Edit::new(node.start_byte()..node.start_byte() + 4, "if")];
            self.add_within(whole.byte_range(), edits, Condition, 28);
            return None;
        }
        let before = node.prev_sibling().filter(|it| it.kind() == "else");
        if let Some(word) = before.filter(|_| role(whole) == Role::If) {
            let edits = vec![Edit::new(word.start_byte()..node.start_byte(), "")];
            self.add_within(whole.byte_range(), edits, Condition, 28);
        }
        let has_else = field(node, "alternative").is_some();
        let first_end = source.body(node)?.end_byte();
        let last = self
            .last_body(node)
            .filter(|it| it.start_byte() > first_end);
        let word = last
            .and_then(|it| it.prev_sibling())
            .filter(|it| it.kind() == "else");
        if let Some((word, last)) = word.zip(last).filter(|_| whole == node) {
            // What the last branch does belongs after all of them.
            let edits = vec![Edit::new(word.start_byte()..last.start_byte(), "")];
            self.add_within(node.byte_range(), edits, Condition, 34);
        }
        if !has_else {
            self.keyword(node, "if", "while", 42);
        }
        let next = source
            .next_statement(node)
            .filter(|it| role(*it).is_statement())?;
        let is_open = self
            .last_body(node)?
            .prev_sibling()
            .is_some_and(|it| it.kind() != "else")
            && self.last_body(node)?.parent()?.kind() != "else_clause";
        let edit = match (source.is_python(), role(next)) {
            (true, Role::If) => Edit::insert(next.start_byte(), "el"),
            (true, _) => {
                let indent = source.indent(source.statements(source.body(node)?)[0]);
                Edit::new(
                    next.byte_range(),
                    format!("else:\n{indent}{}", self.reindented(next, indent)),
                )
            }
            (false, _) => Edit::insert(next.start_byte(), "else "),
        };
        if is_open {
            let cost = if role(next) == Role::If { 24 } else { 34 };
            self.add_within(
                node.start_byte()..next.end_byte(),
                vec![edit],
                Condition,
                cost,
            );
        }
        None
    }
}
