//! A submission's source files, which of them use which, and a program made of them.

use crate::language::paths::folder;
use crate::language::{self, Code, Facts, Linking, Outline};
use crate::model::{Recipe, Repair};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

/// How many files on either side, in the order of paths, compete to supply one name.
const NEIGHBOURS: usize = 8;

#[derive(Debug, Clone)]
pub struct Program {
    pub language: String,
    pub main: String,
    pub sources: Vec<String>,
    /// The folder of its Makefile or project file, if it is built by one.
    pub project: Option<String>,
    pub notes: Vec<Repair>,
    /// Whether `main` was chosen among several.
    pub has_rivals: bool,
    /// Other programs that the student may have meant.
    pub passed_over: BTreeSet<String>,
}

pub struct SourceFile<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub language: &'a str,
    pub recipe: &'a Recipe,
    pub outline: Outline,
}

impl SourceFile<'_> {
    /// Only a choice among several files needs this.
    pub fn outlined(mut self) -> Self {
        let code = Code::parse(self.text, self.facts());
        self.outline = language::of(self.recipe).outline(self.path, &code);
        self
    }

    pub fn facts(&self) -> &'static Facts {
        language::of(self.recipe).facts()
    }

    /// Whether the compiler joins all its files into one space of names.
    pub fn is_linked(&self) -> bool {
        self.facts().linking != Linking::Imports
    }
}

/// For each source, by position, those that it uses.
pub struct Needs(Vec<BTreeSet<usize>>);

impl Needs {
    /// The sources must be in the order of their paths.
    pub fn new(sources: &[SourceFile<'_>]) -> Self {
        let mut suppliers: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
        for (at, source) in sources.iter().enumerate() {
            for name in &source.outline.offers {
                suppliers
                    .entry((source.language, name))
                    .or_default()
                    .push(at);
            }
        }
        let needs = |(at, user): (usize, &SourceFile<'_>)| {
            let mut needed = BTreeSet::new();
            for name in &user.outline.uses {
                let Some(all) = suppliers.get(&(user.language, name)) else {
                    continue;
                };
                let middle = all.partition_point(|&other| other < at);
                let near =
                    &all[middle.saturating_sub(NEIGHBOURS)..all.len().min(middle + NEIGHBOURS)];
                if !user.is_linked() {
                    needed.extend(near);
                } else if !user.outline.offers.contains(name) {
                    // The nearest; and of `list.c` and `list (old).c`, the plainer name.
                    let rank = |&&other: &&usize| {
                        let path = sources[other].path;
                        (shared_folders(user.path, path), Reverse(path.len()))
                    };
                    needed.extend(near.iter().max_by_key(rank));
                }
            }
            needed
        };
        Self(sources.iter().enumerate().map(needs).collect())
    }

    /// These sources, with all that they use.
    pub fn closure(&self, starts: &[usize]) -> BTreeSet<usize> {
        let mut is_reached = vec![false; self.0.len()];
        let mut unread = starts.to_vec();
        while let Some(at) = unread.pop() {
            if !std::mem::replace(&mut is_reached[at], true) {
                unread.extend(self.0[at].iter().filter(|&&next| !is_reached[next]));
            }
        }
        (0..self.0.len()).filter(|&at| is_reached[at]).collect()
    }
}

fn shared_folders(a: &str, b: &str) -> usize {
    let pairs = folder(a).split('/').zip(folder(b).split('/'));
    pairs.take_while(|(a, b)| a == b).count()
}
