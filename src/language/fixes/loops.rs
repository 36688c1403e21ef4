//! Patches for the usual slips with a loop: its direction, its progress, its flags and its last item.

use super::finder::{Finder, Gap};
use super::literals::slots;
use super::source::{Role, ancestors, field, function_of, loop_of, parent_role, role};
use crate::language::{Edit, edited, words};
use crate::model::FixKind::{Condition, PrintAdded, StatementAdded};
use tree_sitter::Node;

/// How many of a loop's prints and of its tests are tried after it.
const MOST_COPIED: usize = 6;

impl<'a> Finder<'a> {
    pub fn loops(&self, node: Node<'a>) {
        self.reversed(node);
        self.missing_guards(node);
        if let Some(condition) = self
            .source
            .condition(node)
            .filter(|_| field(node, "update").is_none())
        {
            self.missing_progress(node, condition);
            self.last_item(node, condition);
        }
    }

    /// A print that should depend on a flag which the loop keeps.
    fn missing_guards(&self, node: Node<'a>) {
        let source = self.source;
        let is_set_to_constant = |it: &Node<'a>| {
            source.operator(*it) == "="
                && field(*it, "right").is_some_and(|it| {
                    role(it) == Role::Truth
                        || ["0", "1"].contains(&self.text(it))
                        || self.text(it).starts_with('!')
                })
        };
        let flags = source
            .within(node)
            .filter(is_set_to_constant)
            .filter_map(|it| field(it, "left"));
        let flags = Vec::from_iter(flags.map(|it| self.text(it).to_owned()));
        let prints = source
            .within(node)
            .filter(|it| loop_of(*it) == Some(node) && self.print(*it).is_some());
        for print in prints.take(MOST_COPIED) {
            for flag in distinct(&flags) {
                let guarded = match source.is_python() {
                    true => format!("if {flag}: {}", self.text(print)),
                    false if parent_role(print) == Role::Block => {
                        format!("if ({flag}) {}", self.text(print))
                    }
                    // A later `else` must keep its own `if`.
                    false => format!("{{ if ({flag}) {} }}", self.text(print)),
                };
                self.replace(print, guarded, Condition, 50);
            }
        }
    }

    /// The same values, from the other end.
    fn reversed(&self, node: Node<'a>) -> Option<()> {
        let source = self.source;
        if source.is_python() {
            let items = field(node, "right")?;
            self.replace(
                items,
                format!("reversed({})", self.text(items)),
                Condition,
                36,
            );
            return None;
        }
        let (test, update) = (
            source.operation(source.condition(node)?)?,
            field(node, "update")?,
        );
        let start = field(node, "initializer").or(field(node, "init"))?;
        let name = self.text(test.left);
        let sets_counter =
            |it: &Node<'a>| it.named_child(0).is_some_and(|it| self.text(it) == name);
        let first = source
            .within(start)
            .filter(sets_counter)
            .find_map(|it| field(it, "right").or(field(it, "value")))?;
        let (last, operator, step) = match self.text(test.operator) {
            _ if role(update) != Role::Update => return None,
            "<" => (" - 1", ">=", "--"),
            "<=" => ("", ">=", "--"),
            ">" => (" + 1", "<=", "++"),
            ">=" => ("", "<=", "++"),
            _ => return None,
        };
        let edits = vec![
            Edit::new(
                first.byte_range(),
                format!("{}{last}", self.text(test.right)),
            ),
            Edit::new(test.operator.byte_range(), operator),
            Edit::new(test.right.byte_range(), self.text(first)),
            Edit::new(update.byte_range(), format!("{name}{step}")),
        ];
        self.add_within(node.byte_range(), edits, Condition, 30);
        None
    }

    /// Nothing in the loop changes what it tests: it never reads again, or never drops a digit.
    fn missing_progress(&self, node: Node<'a>, condition: Node<'a>) -> Option<()> {
        let source = self.source;
        let gap = Gap::After(source.statements(source.body(node)?).pop()?);
        let region = function_of(node).or(source.code.root())?;
        for name in source
            .within(condition)
            .filter(|it| role(*it) == Role::Name)
            .map(|it| self.text(it))
        {
            let starts_with_it =
                |it: &Node<'a>| it.named_child(0).is_some_and(|it| self.text(it) == name);
            let sets = |it: &Node<'a>| {
                matches!(role(*it), Role::Assignment | Role::Update)
                    || it.kind().ends_with("_declarator")
            };
            if source
                .within(node)
                .filter(starts_with_it)
                .any(|it| sets(&it))
            {
                continue;
            }
            let earlier = source
                .within(region)
                .filter(|it| it.end_byte() <= node.start_byte());
            let setter = earlier.filter(starts_with_it).filter(sets).last();
            if let Some(value) = setter
                .and_then(|it| field(it, "right").or(field(it, "value")))
                .filter(|it| role(*it) == Role::Call)
            {
                self.insert(
                    gap,
                    &source.statement(format!("{name} = {}", self.text(value))),
                    StatementAdded,
                    12,
                );
            }
            let remainders = source
                .within(node)
                .filter(starts_with_it)
                .filter(|it| source.operator(*it) == "%");
            for base in remainders
                .filter_map(|it| source.operation(it))
                .map(|it| self.text(it.right))
            {
                let divide = if source.is_python() { "//=" } else { "/=" };
                self.insert(
                    gap,
                    &source.statement(format!("{name} {divide} {base}")),
                    StatementAdded,
                    14,
                );
            }
        }
        None
    }

    /// A loop that prints an item when the next begins has one left when the input ends.
    fn last_item(&self, node: Node<'a>, condition: Node<'a>) {
        let source = self.source;
        let is_about_input = |it: Node<'a>| {
            let mut names = source.within(it).filter(|it| role(*it) == Role::Name);
            names.any(|name| words(self.text(condition)).any(|word| word == self.text(name)))
        };
        let mut tests = Vec::new();
        for inner in source.within(node).filter(|it| *it != node) {
            let switch = ancestors(inner)
                .find_map(|it| field(it, "condition"))
                .map(|it| source.without_parentheses(it));
            match (
                role(inner),
                source.condition(inner),
                field(inner, "value").zip(switch),
            ) {
                (Role::If, Some(test), _) => {
                    let parts = self.chain(
                        source.without_parentheses(test),
                        if source.is_python() { "and" } else { "&&" },
                    );
                    let parts = Vec::from_iter(
                        parts
                            .into_iter()
                            .filter(|it| !is_about_input(*it) && !source.has_effects(*it)),
                    );
                    let joint = if source.is_python() { " and " } else { " && " };
                    tests.extend((parts.len() > 1).then(|| {
                        Vec::from_iter(parts.iter().map(|it| self.text(*it))).join(joint)
                    }));
                    tests.extend(
                        parts
                            .into_iter()
                            .map(|it| self.text(source.without_parentheses(it)).to_owned()),
                    );
                }
                (Role::Case, _, Some((label, subject))) if !is_about_input(subject) => {
                    tests.push(format!("{} == {}", self.text(subject), self.text(label)));
                }
                _ => {}
            }
        }
        let mut prints = Vec::new();
        for print in source
            .within(node)
            .filter(|it| role(*it) == Role::Simple && !is_about_input(*it))
            .filter_map(|it| self.print(it))
        {
            // The last item may need no separator.
            let start = print.statement.start;
            let trimmed = slots(&print.pieces)
                .next_back()
                .filter(|it| print.has_values() || !it.text.trim().is_empty());
            let trimmed = trimmed
                .filter(|it| it.text.ends_with(char::is_whitespace))
                .map(|it| it.edit(it.text.trim_end()));
            let own = &source.code.text[print.statement.clone()];
            prints.push(own.to_owned());
            prints.extend(trimmed.map(|it| {
                edited(
                    own,
                    vec![Edit::new(
                        it.place.start - start..it.place.end - start,
                        it.to,
                    )],
                )
            }));
        }
        for (test, print) in
            distinct(&tests).flat_map(|test| distinct(&prints).map(move |print| (test, print)))
        {
            let guarded = match source.is_python() {
                true => format!("if {test}: {print}"),
                false => format!("if ({test}) {print}"),
            };
            self.insert(Gap::After(node), &guarded, PrintAdded, 32);
        }
    }
}

fn distinct(texts: &[String]) -> impl Iterator<Item = &String> {
    let firsts = texts
        .iter()
        .enumerate()
        .filter(|(at, text)| !texts[..*at].contains(text));
    firsts.map(|it| it.1).take(MOST_COPIED)
}
