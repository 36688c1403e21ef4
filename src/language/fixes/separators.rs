//! Patches to what a loop prints between its items.

use super::finder::{Finder, Gap};
use super::literals::slots;
use super::prints::Print;
use super::source::{Role, field, loop_of, role};
use super::variables::is_whole;
use crate::language::Edit;
use crate::model::FixKind::PrintSpacing;
use tree_sitter::Node;

/// What may stand between the items of a row.
const SEPARATORS: [char; 4] = [' ', '\t', ',', '\n'];

/// A loop that prints items, and how to tell at the end of its body that another round follows.
struct Row<'a> {
    node: Node<'a>,
    last: Node<'a>,
    goes_on: String,
    prints: Vec<Print>,
}

impl<'a> Finder<'a> {
    fn row(&self, node: Node<'a>) -> Option<Row<'a>> {
        let source = self.source;
        let condition = source
            .condition(node)
            .filter(|it| role(node).is_loop() && !source.has_effects(*it))?;
        let goes_on = match field(node, "update") {
            None => self.text(condition).to_owned(),
            Some(update) => {
                let mut parts = source
                    .within(update)
                    .filter(|it| matches!(role(*it), Role::Update | Role::Assignment));
                let is_tested = |it: &Node<'a>| {
                    it.named_child(0).is_some_and(|name| {
                        crate::language::words(self.text(condition))
                            .any(|word| word == self.text(name))
                    })
                };
                let step = parts.find(is_tested)?;
                let counter = step
                    .named_child(0)
                    .filter(|it| is_whole(&self.type_of(*it)))?;
                let name = self.text(counter);
                let next = match (source.operator(step), field(step, "right")) {
                    ("=", Some(value)) => self.text(value).to_owned(),
                    (operator, Some(value)) => format!(
                        "{name} {} {}",
                        operator.trim_end_matches('='),
                        source.operand(value)
                    ),
                    _ => format!(
                        "{name} {} 1",
                        if self.text(step).contains('+') {
                            "+"
                        } else {
                            "-"
                        }
                    ),
                };
                let uses = source
                    .within(condition)
                    .filter(|it| role(*it) == Role::Name && self.text(*it) == name);
                let edit = |it: Node<'a>| {
                    let is_alone = it
                        .parent()
                        .is_some_and(|it| source.is_comparison(it) || role(it) == Role::Index);
                    let start = it.start_byte() - condition.start_byte();
                    Edit::new(
                        start..start + name.len(),
                        if is_alone {
                            next.clone()
                        } else {
                            format!("({next})")
                        },
                    )
                };
                crate::language::edited(self.text(condition), uses.map(edit).collect())
            }
        };
        let own = source
            .within(node)
            .filter(|it| role(*it) == Role::Simple && loop_of(*it) == Some(node));
        Some(Row {
            node,
            last: source.statements(source.body(node)?).pop()?,
            goes_on,
            prints: own.filter_map(|it| self.print(it)).collect(),
        })
    }

    /// The edits that take a separator from each end of the row's prints, or move it to their start.
    fn without_separator(&self, row: &Row<'a>, separator: &str, moves: bool) -> Vec<Edit> {
        let mut edits = Vec::new();
        for print in &row.prints {
            let all = Vec::from_iter(slots(&print.pieces));
            let (Some(first), Some(last)) = (all.first(), all.last()) else {
                continue;
            };
            let lead = if moves { separator } else { "" };
            match (
                last.text.strip_suffix(separator),
                first.text.strip_prefix(separator),
            ) {
                (Some(""), _) if !print.has_values() && !moves => {
                    edits.extend(print.removal.clone())
                }
                (Some(rest), _) if all.len() == 1 => {
                    edits.push(last.edit(&format!("{lead}{rest}")))
                }
                (Some(rest), _) => edits.extend([
                    first.edit(&format!("{lead}{}", first.text)),
                    last.edit(rest),
                ]),
                (_, Some(rest)) if !moves => edits.push(first.edit(rest)),
                (None, None) if moves && print.has_values() => {
                    edits.push(first.edit(&format!("{lead}{}", first.text)))
                }
                _ => {}
            }
        }
        edits
    }

    /// A separator that stands after each item, or nowhere, and belongs between them.
    pub fn separators(&self, node: Node<'a>) -> Option<()> {
        let row = self
            .row(node)
            .filter(|it| !it.prints.is_empty() && !self.source.is_python())?;
        let ends = row.prints.iter().flat_map(|print| {
            let (first, last) = (
                slots(&print.pieces).next(),
                slots(&print.pieces).next_back(),
            );
            let tail = last.map(|it| &it.text[it.text.trim_end_matches(SEPARATORS).len()..]);
            let head = first
                .map(|it| &it.text[..it.text.len() - it.text.trim_start_matches(SEPARATORS).len()]);
            tail.into_iter().chain(head)
        });
        let own = std::collections::BTreeSet::from_iter(ends.filter(|it| !it.is_empty()));
        let between = |row: &Row<'a>, old: &str, new: &str| {
            let mut edits = if old.is_empty() {
                Vec::new()
            } else {
                self.without_separator(row, old, false)
            };
            let guarded = format!("if ({}) {}", row.goes_on, self.printing(new));
            match edits
                .iter_mut()
                .find(|it| it.place == row.last.byte_range())
            {
                Some(removal) => removal.to = guarded,
                None => edits.extend(self.insertion(Gap::After(row.last), &guarded)),
            }
            edits
        };
        for old in own.iter().copied().chain([""]) {
            for new in [old, " ", "\t"].into_iter().filter(|it| !it.is_empty()) {
                let edits = between(&row, old, new);
                // Where a test already stands before the separator, it is that test which is wrong.
                let leaves_empty_branch = edits.iter().any(|it| it.to == "{}");
                let cost = if new == old && !leaves_empty_branch {
                    14
                } else {
                    34
                };
                self.add_within(node.byte_range(), edits, PrintSpacing, cost);
            }
            let moved = self.without_separator(&row, old, true);
            if old.is_empty() || moved.is_empty() {
                continue;
            }
            self.add_within(node.byte_range(), moved.clone(), PrintSpacing, 30);
            // Two loops that print one row between them.
            let earlier =
                std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling);
            if let Some(first) = earlier.take(3).find_map(|it| self.row(it)) {
                let span = first.node.start_byte()..node.end_byte();
                self.add_within(
                    span,
                    [between(&first, old, old), moved].concat(),
                    PrintSpacing,
                    20,
                );
            }
        }
        Some(())
    }
}
