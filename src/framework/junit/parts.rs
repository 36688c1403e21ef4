//! The pieces of a Java file that can be taken out, and the tests that fall with each.

use super::classes::TestClasses;
use super::source::{Class, JavaFile, Member};
use crate::framework::interface::{Part, PartKind};
use crate::framework::suite::Suite;
use crate::language::words;
use std::ops::Range;

/// Annotations that do not make JUnit use a member.
const INERT: [&str; 3] = ["SuppressWarnings", "SafeVarargs", "Deprecated"];

struct Reader<'a> {
    classes: TestClasses<'a>,
    path: &'a str,
    parts: Vec<Part>,
}

/// `text` may have lost parts already. The names are those that the whole suite gives.
pub fn of(suite: &Suite, path: &str, text: &str) -> Vec<Part> {
    let file = JavaFile::read(text);
    let mut reader = Reader {
        classes: TestClasses::read(suite),
        path,
        parts: Vec::new(),
    };
    for import in &file.imports {
        let name = import.name.rsplit('.').next().unwrap_or_default();
        reader.add(PartKind::Helper, [name.to_owned()], &import.range);
    }
    for class in &file.classes {
        reader.read(class, &[]);
    }
    reader.parts
}

impl Reader<'_> {
    fn add(&mut self, kind: PartKind, names: impl IntoIterator<Item = String>, at: &Range<usize>) {
        self.parts.extend(names.into_iter().map(|name| Part {
            kind,
            name,
            range: at.clone(),
        }));
    }

    /// A member that is no part of its own, such as a `@BeforeEach`, takes its class with it.
    fn read(&mut self, class: &Class, outer: &[&str]) {
        let nesting = [outer, &[class.name.as_str()]].concat();
        let original = self.classes.original(self.path, &nesting);
        let holders = original.map_or(Vec::new(), |it| self.classes.run_as(it));
        let tests = original.map_or(Vec::new(), |it| self.classes.tests_of(it));
        let names = |test: &Member| {
            let name = test_name(test, &tests);
            Vec::from_iter(holders.iter().map(|holder| format!("{holder}.{name}")))
        };
        let is_same = |a: &Member, b: &Member| a.name == b.name && a.parameters == b.parameters;
        let mut found = Vec::new();
        for member in &class.members {
            if let Some(test) = tests.iter().find(|test| is_same(test, member)) {
                found.push((PartKind::Test, names(test), &member.range));
            } else if is_used_only_by_name(member, class, !holders.is_empty()) {
                let served = tests.iter().filter(|test| gives_arguments(member, test));
                let served = served.flat_map(|test| names(test)).collect();
                found.push((PartKind::Fixture, served, &member.range));
                found.push((PartKind::Helper, vec![member.name.clone()], &member.range));
            }
        }
        found.push((PartKind::Fixture, holders.clone(), &class.range));
        found.push((PartKind::Helper, vec![class.name.clone()], &class.range));
        for (kind, names, range) in found {
            self.add(kind, names, range);
        }
        for inner in &class.inner {
            self.read(inner, &nesting);
        }
    }
}

/// As `Junit5.java` names it.
fn test_name(test: &Member, all: &[&Member]) -> String {
    let is_overloaded = all.iter().filter(|it| it.name == test.name).count() > 1;
    match &test.parameters {
        Some(types) if is_overloaded && !types.is_empty() => {
            format!("{}({})", test.name, types.join(","))
        }
        _ => test.name.clone(),
    }
}

/// If so, nothing that still compiles without it behaves otherwise. That does not hold for what
/// JUnit calls, nor for a method that may override another.
fn is_used_only_by_name(member: &Member, class: &Class, is_test_class: bool) -> bool {
    let modifiers = &member.modifiers;
    let mut annotations = modifiers.annotations.iter();
    let may_override = member.parameters.is_some()
        && !(modifiers.is_static || modifiers.is_private)
        && !(is_test_class && class.parents.is_empty());
    annotations.all(|it| INERT.contains(&&*it.name)) && !may_override
}

/// A `@MethodSource` names its source, or means the one with the test's own name.
fn gives_arguments(source: &Member, test: &Member) -> bool {
    let annotations = test.modifiers.annotations.iter();
    annotations
        .filter(|it| matches!(&*it.name, "MethodSource" | "FieldSource"))
        .any(|it| match it.arguments.contains('"') {
            true => words(&it.arguments).any(|word| word == source.name),
            false => source.name == test.name,
        })
}
