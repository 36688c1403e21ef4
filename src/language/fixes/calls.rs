//! Patches to calls, indices and fields.

use super::finder::{Finder, MOST_OTHERS, PYTHON_NAMES};
use super::patch::Patch;
use super::source::{Role, field, is_field, parent_role, role};
use crate::language::Edit;
use crate::model::FixKind::{Function, Swap, Type, Variable};
use std::collections::BTreeSet;
use tree_sitter::Node;

impl<'a> Finder<'a> {
    pub fn misspelt(&self, node: Node<'a>, known: impl Iterator<Item = &'a str>) {
        let name = self.text(node);
        let is_near = |other: &&str| {
            strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase()) <= 1 + name.len() / 5
        };
        for other in known.filter(|it| *it != name).filter(is_near) {
            self.replace(node, other, Variable, 18);
        }
        let is_imported = self.source.code.text.contains(&format!("import {name}"));
        if ["math", "sys", "re", "string", "collections"].contains(&name) && !is_imported {
            let import = Edit::insert(0, format!("import {name}\n"));
            self.add(Patch::new(
                vec![import],
                crate::model::FixKind::Declaration,
                4,
            ));
        }
    }

    pub fn orders(&self, items: &[Node<'a>]) {
        let is_movable =
            |it: &&Node<'a>| role(**it) != Role::Text && it.kind() != "keyword_argument";
        let items = Vec::from_iter(items.iter().filter(is_movable).take(6));
        for (at, &&first) in items.iter().enumerate() {
            for &&second in &items[at + 1..] {
                let types = [self.type_of(first), self.type_of(second)];
                if types[0] == types[1] || types.iter().any(String::is_empty) {
                    // Another order of reading is seldom the fix, and often passes by chance.
                    self.swap(
                        first,
                        second,
                        Swap,
                        if self.text(first).starts_with('&') {
                            48
                        } else {
                            20
                        },
                    );
                }
            }
        }
    }

    pub fn indices(&self, node: Node<'a>) {
        let parts = self.source.children(node);
        if let [_, first, second] = parts[..] {
            self.swap(first, second, Swap, 18);
        }
        let inner = parts.first().filter(|it| role(**it) == Role::Index);
        if let Some((first, second)) = inner
            .and_then(|it| self.source.index(*it))
            .zip(self.source.index(node))
        {
            self.swap(first, second, Swap, 18);
        }
        if let Some(index) = self
            .source
            .index(node)
            .filter(|_| !is_field(node, &["left"]))
        {
            match (index.kind(), parts.first()) {
                ("slice", Some(whole)) => self.replace(node, self.text(*whole), Variable, 40),
                _ => self.replace(node, self.text(index), Variable, 44),
            }
        }
        if self.type_of(node) == "char" {
            self.digit_value(node);
        }
    }

    /// Another field that the file uses.
    pub fn member(&self, node: Node<'a>) {
        let name_of = |it| field(it, "field").or_else(|| field(it, "attribute"));
        let is_called = |it: Node<'a>| is_field(it, &["function"]);
        let Some(own) = name_of(node).filter(|it| self.text(*it) != "out") else {
            return;
        };
        let alike = self
            .source
            .with_role(Role::Field)
            .filter(|it| is_called(*it) == is_called(node));
        let others = BTreeSet::from_iter(alike.filter_map(name_of).map(|it| self.text(it)));
        for other in others
            .into_iter()
            .filter(|it| !["out", "in", self.text(own)].contains(it))
            .take(MOST_OTHERS)
        {
            self.replace(own, other, Variable, if is_called(node) { 48 } else { 30 });
        }
        // A method that is named and not called.
        if self.source.is_python() && !is_called(node) && !is_field(node, &["left", "object"]) {
            self.replace(node, format!("{}()", self.text(node)), Function, 30);
        }
    }

    pub fn call(&self, node: Node<'a>) {
        let (source, Some(callee)) = (self.source, self.source.callee(node)) else {
            return;
        };
        let (name, arguments) = (self.text(callee), source.arguments(node));
        let is_used = parent_role(node) != Role::Simple;
        if let (true, [only]) = (is_used, &arguments[..]) {
            self.replace(node, source.operand(*only), Function, 40);
        }
        let mut known = PYTHON_NAMES.to_vec();
        for function in source.with_role(Role::Function) {
            let head = field(function, "declarator").unwrap_or(function);
            let other = field(head, "name")
                .or_else(|| field(head, "declarator"))
                .map_or("", |it| self.text(it));
            let count = field(head, "parameters").map_or(0, |it| source.children(it).len());
            known.push(other);
            let is_own = source.code.text.matches(&format!(" {name}(")).count() > 1;
            if count == arguments.len() && is_own && ![name, "main", ""].contains(&other) {
                self.replace(callee, other, Function, 42);
            }
        }
        if !source.is_python() {
            return;
        }
        if !known.contains(&name) && is_field(callee, &["function"]) {
            self.misspelt(callee, known.into_iter());
        }
        if name == "input" {
            for function in ["int", "float"] {
                self.replace(node, format!("{function}({})", self.text(node)), Type, 24);
            }
        }
        if ["sort", "sorted"].contains(&name) && !self.text(node).contains("reverse") {
            let comma = if arguments.is_empty() { "" } else { ", " };
            let head = &self.text(node)[..self.text(node).len() - 1];
            self.replace(node, format!("{head}{comma}reverse=True)"), Function, 22);
        }
    }
}
