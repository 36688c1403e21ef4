//! The classes of an exercise's tests: which of them hold tests, and under which names those run.

use super::source::{Class, JavaFile, Member};
use crate::framework::suite::Suite;
use std::collections::BTreeMap;
use std::ptr;

pub struct TestClasses<'a> {
    suite: &'a Suite,
    /// The suite's Java files, by path.
    pub files: BTreeMap<&'a str, JavaFile>,
}

/// An outermost class of a test file.
pub struct Listed {
    /// What its tests' names start with.
    pub name: String,
    pub qualified: String,
}

pub fn is_java(path: &str) -> bool {
    path.ends_with(".java")
}

/// Also by an annotation of the course's own, such as `@SlowTest`.
pub fn is_marked_as_test(member: &Member) -> bool {
    let others = ["TestFactory", "TestTemplate", "Theory"];
    let mut names = member.modifiers.annotations.iter().map(|it| &*it.name);
    member.parameters.is_some() && names.any(|it| it.ends_with("Test") || others.contains(&it))
}

impl<'a> TestClasses<'a> {
    pub fn read(suite: &'a Suite) -> Self {
        let paths = suite.files.keys().filter(|path| is_java(path));
        let files = paths.map(|path| (path.as_str(), JavaFile::read(&suite.text(path))));
        Self {
            suite,
            files: files.collect(),
        }
    }

    pub fn test_files(&self) -> impl Iterator<Item = &JavaFile> {
        let paths = self.suite.test_files.iter();
        paths.filter_map(|path| self.files.get(path.as_str()))
    }

    pub fn listed(&self) -> Vec<Listed> {
        let listed = |file: &JavaFile, class: &Class| Listed {
            name: self.outermost_name(file, class),
            qualified: file.qualified(class),
        };
        self.test_files()
            .flat_map(|file| file.classes.iter().map(move |class| listed(file, class)))
            .collect()
    }

    /// With its package only where another class has the same name.
    fn outermost_name(&self, file: &JavaFile, class: &Class) -> String {
        let all = self.test_files().flat_map(|file| &file.classes);
        match all.filter(|other| other.name == class.name).count() {
            0 | 1 => class.name.clone(),
            _ => file.qualified(class),
        }
    }

    fn all(&self) -> impl Iterator<Item = &Class> {
        let outermost = self.files.values().flat_map(|file| &file.classes);
        outermost.flat_map(Class::with_inner)
    }

    /// A class, and those of the suite that it inherits from.
    fn with_ancestors<'c>(&'c self, class: &'c Class) -> Vec<&'c Class> {
        let (mut found, mut next) = (vec![class], 0);
        while let Some(&heir) = found.get(next) {
            let is_new = |it: &&Class| !found.iter().any(|known| ptr::eq(*known, *it));
            let parents = self.all().filter(|it| heir.parents.contains(&it.name));
            found.extend(Vec::from_iter(parents.filter(is_new)));
            next += 1;
        }
        found
    }

    /// The test methods that a class itself declares.
    pub fn tests_of<'c>(&self, class: &'c Class) -> Vec<&'c Member> {
        let family = self.with_ancestors(class);
        let is_junit_3 = family
            .iter()
            .flat_map(|it| &it.parents)
            .any(|it| it == "TestCase");
        let is_named_as_test = |it: &Member| {
            it.name.starts_with("test") && it.parameters.as_ref().is_some_and(Vec::is_empty)
        };
        let members = class.members.iter();
        members
            .filter(|it| is_marked_as_test(it) || (is_junit_3 && is_named_as_test(it)))
            .collect()
    }

    fn holds_tests(&self, class: &Class) -> bool {
        let family = self.with_ancestors(class).into_iter();
        let mut all = family.flat_map(Class::with_inner);
        all.any(|it| !self.tests_of(it).is_empty())
    }

    /// The names of the test classes that have this one's members: itself, and its heirs.
    pub fn run_as(&self, class: &Class) -> Vec<String> {
        let is_heir = |it: &&Class| self.with_ancestors(it).iter().any(|it| ptr::eq(*it, class));
        self.all()
            .filter(|it| !it.modifiers.is_abstract)
            .filter(is_heir)
            .filter(|it| self.holds_tests(it))
            .flat_map(|it| self.names_of(it))
            .collect()
    }

    /// A `@Nested` class has a name in each class that inherits it.
    fn names_of(&self, class: &Class) -> Vec<String> {
        let is_it = |it: &Class| ptr::eq(it, class);
        let Some(outer) = self.all().find(|outer| outer.inner.iter().any(is_it)) else {
            let file = self.test_files().find(|it| it.classes.iter().any(is_it));
            return Vec::from_iter(file.map(|file| self.outermost_name(file, class)));
        };
        let is_outermost = |it: &&Class| {
            let mut classes = self.files.values().flat_map(|file| &file.classes);
            classes.any(|other| ptr::eq(other, *it))
        };
        let heirs = self.all().filter(is_outermost).filter(|it| {
            let ancestors = &self.with_ancestors(it)[1..];
            !class.modifiers.is_static && ancestors.iter().any(|it| ptr::eq(*it, outer))
        });
        std::iter::once(outer)
            .chain(heirs)
            .flat_map(|holder| self.names_of(holder))
            .map(|holder| format!("{holder}.{}", class.name))
            .collect()
    }

    /// The suite's own reading of a class that was found in an edited copy of the file at `path`.
    pub fn original(&self, path: &str, nesting: &[&str]) -> Option<&Class> {
        let (outermost, inner) = nesting.split_first()?;
        let classes = &self.files.get(path)?.classes;
        let first = classes.iter().find(|it| it.name == *outermost)?;
        inner.iter().try_fold(first, |outer, name| {
            outer.inner.iter().find(|it| it.name == *name)
        })
    }
}
