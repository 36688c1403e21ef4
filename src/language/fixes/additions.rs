//! Patches that add a statement.

use super::finder::{Finder, Gap};
use super::source::{Role, ancestors, function_of, loop_of, role};
use super::variables::{is_number, is_whole};
use crate::model::FixKind::{Break, Initialiser, Return, StatementAdded};
use std::collections::BTreeSet;
use tree_sitter::Node;

/// How many of a function's own statements are tried in its other places.
const MOST_COPIED: usize = 8;

impl<'a> Finder<'a> {
    pub fn missing_break(&self, case: Node<'a>) {
        let last = self.source.statements(case).pop();
        if let Some(last) = last.filter(|it| !matches!(role(*it), Role::Jump | Role::Return)) {
            self.insert(Gap::After(last), "break;", Break, 8);
        }
    }

    pub fn missing_return(&self, function: Node<'a>) -> Option<()> {
        let source = self.source;
        let last = source.statements(source.body(function)?).pop()?;
        if role(last) == Role::Return || source.code.field(function, "type") == "void" {
            return None;
        }
        let mut values = Vec::from_iter(["0", "1", "-1"].map(str::to_owned));
        if source.is_python() {
            values.splice(1..2, ["False", "True"].map(str::to_owned));
        }
        for variable in self.variables.visible(last.end_byte() - 1).iter().take(8) {
            values.push(variable.name.to_owned());
            if variable.type_name == "object" {
                values.push(format!("len({})", variable.name));
            }
        }
        // A function that returns nothing anywhere is not mended by a constant.
        let has_result = source.within(function).any(|it| role(it) == Role::Return);
        let skipped = if has_result {
            0
        } else if source.is_python() {
            4
        } else {
            1
        };
        for (at, value) in values.iter().enumerate() {
            if at >= skipped || (at == 0 && !source.is_python()) {
                self.insert(
                    Gap::After(last),
                    &source.statement(format!("return {value}")),
                    Return,
                    24,
                );
            }
        }
        None
    }

    pub fn missing_statements(&self, gap: Gap<'a>) {
        let (source, neighbour) = (self.source, gap.neighbour());
        let is_last = matches!(gap, Gap::After(_)) && source.next_statement(neighbour).is_none();
        let owner = ancestors(neighbour).find(|it| role(*it) != Role::Block);
        let owner_role = owner.map_or(Role::Other, role);
        let in_branch =
            owner_role == Role::If || owner.is_some_and(|it| it.kind() == "else_clause");
        if is_last && in_branch && loop_of(neighbour).is_some() {
            self.insert(gap, &source.statement("break"), Break, 28);
            self.insert(gap, &source.statement("continue"), Break, 44);
        }
        let Some(region) = function_of(neighbour).or(source.code.root()) else {
            return;
        };
        if is_last && in_branch && !source.is_python() {
            let value = if source.code.field(region, "type") == "void" {
                ""
            } else {
                " 0"
            };
            self.insert(gap, &format!("return{value};"), Return, 44);
        }
        let changes = |name: &str, within: Node<'a>| {
            let is_change = |it: &Node<'a>| matches!(role(*it), Role::Assignment | Role::Update);
            source
                .within(within)
                .filter(is_change)
                .any(|it| it.named_child(0).is_some_and(|it| self.text(it) == name))
        };
        let visible = self.variables.visible(gap.position());
        let numbers = Vec::from_iter(
            visible
                .iter()
                .filter(|it| {
                    (is_number(&it.type_name) || it.type_name.is_empty())
                        && it.declaration.kind() != "preproc_def"
                })
                .take(10),
        );
        let repeated = loop_of(neighbour);
        let is_at_edge = is_last || matches!(gap, Gap::Before(_));
        let next = match gap {
            Gap::Before(node) => Some(node),
            Gap::After(node) => source.next_statement(node),
        };
        let next_loop = next.filter(|it| role(*it).is_loop());
        for variable in &numbers {
            let name = variable.name;
            let is_gathered = next_loop.is_some_and(|it| changes(name, it));
            if is_gathered || (is_at_edge && repeated.is_some_and(|it| changes(name, it))) {
                let cost = if is_gathered { 30 } else { 46 };
                self.insert(
                    gap,
                    &source.statement(format!("{name} = 0")),
                    Initialiser,
                    cost,
                );
                self.insert(
                    gap,
                    &source.statement(format!("{name} = 1")),
                    Initialiser,
                    cost + 10,
                );
            }
            let tested = repeated
                .and_then(|it| source.condition(it))
                .is_some_and(|it| crate::language::words(self.text(it)).any(|it| it == name));
            if is_last && (is_whole(&variable.type_name) || tested) && repeated.is_some() {
                let is_stuck = tested && !repeated.is_some_and(|it| changes(name, it));
                let steps = if source.is_python() {
                    [" += 1", " -= 1"]
                } else {
                    ["++", "--"]
                };
                for (extra, step) in [0, 8].into_iter().zip(steps) {
                    let cost = extra + if is_stuck { 16 } else { 58 };
                    self.insert(
                        gap,
                        &source.statement(format!("{name}{step}")),
                        StatementAdded,
                        cost,
                    );
                }
            }
            // A greatest value so far starts as the first that is read.
            let is_decided_next =
                next.is_some_and(|it| role(it) != Role::Simple && changes(name, it));
            if is_decided_next || (is_last && repeated.is_some()) {
                for other in numbers
                    .iter()
                    .filter(|it| it.name != name && it.type_name == variable.type_name)
                {
                    let (kind, cost) = if is_decided_next {
                        (Initialiser, 48)
                    } else {
                        (StatementAdded, 70)
                    };
                    self.insert(
                        gap,
                        &source.statement(format!("{name} = {}", other.name)),
                        kind,
                        cost,
                    );
                }
            }
        }
        if self.syntax().is_c_family() {
            self.missing_terminator(gap);
        }
        let is_usable = |statement: &Node<'a>| {
            let mut names = source
                .within(*statement)
                .filter(|it| role(*it) == Role::Name);
            names.all(|it| {
                let is_known = |at| self.variables.named(self.text(it), at).is_some();
                !is_known(it.start_byte()) || is_known(gap.position())
            })
        };
        let own = source
            .within(region)
            .filter(|it| role(*it) == Role::Simple && self.text(*it).len() < 60);
        let copies = BTreeSet::from_iter(own.filter(is_usable).map(|it| self.text(it)));
        let is_plain = |it: &&str| !it.contains('\n') && it.len() > 3;
        for copy in copies.into_iter().filter(is_plain).take(MOST_COPIED) {
            let kind = if copy.contains("print") || copy.starts_with("put") || copy.contains("cout")
            {
                crate::model::FixKind::PrintAdded
            } else {
                StatementAdded
            };
            self.insert(
                gap,
                copy,
                kind,
                if is_at_edge || next_loop.is_some() {
                    62
                } else {
                    72
                },
            );
        }
    }

    /// The `'\0'` after a loop that has filled a string.
    fn missing_terminator(&self, gap: Gap<'a>) {
        let Gap::After(filling) = gap else { return };
        let is_filled =
            |it: &Node<'a>| role(*it) == Role::Index && super::source::is_field(*it, &["left"]);
        for target in self
            .source
            .within(filling)
            .filter(is_filled)
            .filter(|it| self.type_of(*it) == "char")
        {
            if role(filling).is_loop() {
                let place = self.text(target).replace("++", "");
                self.insert(gap, &format!("{place} = '\\0';"), StatementAdded, 14);
            }
        }
    }
}
