//! Which program, of all that a submission holds, is meant for the exercise.

use super::gather::is_named;
use super::outline::{Needs, Source, words};
use super::{Additions, Refusal, base_name, folder, listed, stem};
use crate::model::{BuildSettings, Message, Syntax, msg};
use globset::{GlobBuilder, GlobSet};
use std::collections::{BTreeMap, BTreeSet, HashSet};

#[derive(Debug, Clone)]
pub struct Program {
    pub language: String,
    pub main: String,
    pub sources: Vec<String>,
    /// The folder of its Makefile or project file, if it is built by one.
    pub project: Option<String>,
    pub notes: Vec<Message>,
    /// Other programs that the student may have meant.
    pub passed_over: BTreeSet<String>,
}

/// Reading sources is guesswork, so the compiler has the last word between two selections.
pub struct Choice {
    pub first: Program,
    pub fallback: Option<Program>,
}

/// How well a path's name fits the exercise. Earlier fields count for more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    is_required: bool,
    is_exact: bool,
    by_file: bool,
    by_folder: bool,
}

pub struct Chooser<'a> {
    pub build: &'a BuildSettings,
    pub additions: &'a Additions,
    own_name: Option<String>,
    patterns: GlobSet,
}

fn letters(name: &str) -> String {
    name.to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "")
}

fn is_test(path: &str) -> bool {
    let name = stem(path).to_lowercase();
    let marks = ["test", "tests", "tester", "prova"];
    words(&name.replace('_', " ")).any(|word| marks.contains(&word))
        || marks
            .iter()
            .any(|mark| name.ends_with(mark) && stem(path).contains(['T', 'P']))
        || stem(path)
            .strip_prefix("Test")
            .is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

/// Keeps those of the highest rank.
pub fn keep_best<T, R: Ord>(items: &mut Vec<T>, rank: impl Fn(&T) -> R) {
    let best = items.iter().map(&rank).max();
    items.retain(|item| Some(rank(item)) == best);
}

impl<'a> Chooser<'a> {
    pub fn new(names: &[String], build: &'a BuildSettings, additions: &'a Additions) -> Self {
        let glob = |name: &String| GlobBuilder::new(name).case_insensitive(true).build().ok();
        Self {
            build,
            additions,
            own_name: names.first().map(|name| letters(name)),
            patterns: GlobSet::new(names.iter().filter_map(glob)).unwrap_or_default(),
        }
    }

    pub fn fit(&self, path: &str) -> Fit {
        let matches = |part: &str| self.patterns.is_match(part);
        Fit {
            is_required: self.build.require.iter().any(|name| is_named(path, name)),
            is_exact: self.own_name == Some(letters(stem(path))),
            by_file: matches(stem(path)) || matches(base_name(path)),
            by_folder: folder(path).split_terminator('/').any(matches),
        }
    }

    /// The program among sources that no project file holds together. There is at least one.
    pub fn among(&self, all: &[Source<'_>]) -> Result<Choice, Refusal> {
        let needs = Needs::new(all);
        let driven = self.additions.driven_languages(self.build);
        let is_driven = |source: &Source<'_>| driven.contains(source.language);
        let mut candidates: Vec<usize> = (0..all.len()).collect();
        keep_best(&mut candidates, |&at| {
            all[at].has_main || is_driven(&all[at])
        });
        let starts = self.starts(all, &needs, candidates.clone(), &is_driven);
        let Some(first) = starts.first().map(|&at| &all[at]) else {
            return Err(Refusal::several(all.iter().map(|source| source.path)));
        };
        // With no `main` of their own, files that can be built together are one program.
        let joins =
            |source: &Source<'_>| source.is_linked() && (is_driven(source) || !source.has_main);
        let is_joined = joins(first) && go_together(starts.iter().map(|&at| &all[at]));
        if starts.len() > 1 && !is_joined {
            return Err(Refusal::several(starts.iter().map(|&at| all[at].path)));
        }

        let kin = || (0..all.len()).filter(|&at| all[at].language == first.language);
        let mut roots = starts.clone();
        roots.extend(kin().filter(|&at| {
            self.fit(all[at].path).is_required
                && !all[at].has_main
                && go_together([first, &all[at]])
        }));
        let needed = needs.closure(&roots);
        let is_rival = |at: &usize| {
            !needed.contains(at)
                && (all[*at].has_main || (joins(first) && !go_together([first, &all[*at]])))
        };
        let has_rivals = candidates.iter().any(is_rival);
        // Not a copy, not the student's own test of it, and not in a language that has no driver.
        let could_be_meant = |&at: &usize| {
            let is_caller = || needs.closure(&[at]).contains(&starts[0]);
            all[at].text != first.text
                && is_driven(&all[at]) == is_driven(first)
                && !((is_driven(first) || is_test(all[at].path)) && is_caller())
        };
        let rivals = candidates.iter().copied().filter(is_rival);
        let passed_over: BTreeSet<String> = rivals
            .filter(could_be_meant)
            .map(|at| all[at].path.to_owned())
            .collect();
        let is_c = matches!(first.recipe.syntax, Some(Syntax::C | Syntax::Cpp));
        let can_join = |at: &usize| {
            !is_rival(at) || ((is_driven(first) || !is_c) && go_together([first, &all[*at]]))
        };
        let whole: BTreeSet<usize> = kin().filter(can_join).collect();
        let program = |chosen: &BTreeSet<usize>| Program {
            language: first.language.to_owned(),
            main: first.path.to_owned(),
            sources: chosen.iter().map(|&at| all[at].path.to_owned()).collect(),
            project: None,
            passed_over: passed_over.clone(),
            notes: has_rivals
                .then(|| msg!("repair-chosen", file = first.path))
                .into_iter()
                .collect(),
        };
        let (mut narrow, wide) = (program(&needed), program(&whole));
        let (first, fallback) = if needed == whole {
            (wide, None)
        } else if has_rivals {
            (narrow, Some(wide))
        } else {
            let spare = whole.difference(&needed).map(|&at| all[at].path);
            narrow
                .notes
                .push(msg!("repair-left-out", files = listed(spare)));
            (wide, self.build.repairs.then_some(narrow))
        };
        Ok(Choice { first, fallback })
    }

    /// Narrows the files at which the program might start, by one sign after another.
    fn starts(
        &self,
        all: &[Source<'_>],
        needs: &Needs,
        mut starts: Vec<usize>,
        is_driven: &impl Fn(&Source<'_>) -> bool,
    ) -> Vec<usize> {
        let fits: Vec<Fit> = all.iter().map(|source| self.fit(source.path)).collect();
        let asked = self.additions.words();
        let has_what_is_asked = |source: &Source<'_>| {
            is_driven(source)
                && source
                    .defines
                    .iter()
                    .any(|name| name != "main" && asked.contains(name))
        };
        // Under a driver the file with the functions counts, and not the student's own caller of them.
        // Rust is built from its root, and a Java driver may name no class.
        keep_best(&mut starts, |&at| match all[at].recipe.syntax {
            Some(Syntax::Rust | Syntax::Java) => false,
            _ => has_what_is_asked(&all[at]) || (is_driven(&all[at]) && fits[at].is_required),
        });
        keep_best(&mut starts, |&at| {
            fits[at].is_required || fits[at].is_exact || !is_test(all[at].path)
        });
        // A file that another one uses is a part of that program, even with a `main` to try it out;
        // unless only the used one is named for the exercise.
        let reach: BTreeMap<usize, BTreeSet<usize>> = starts
            .iter()
            .map(|&at| (at, needs.closure(&[at])))
            .collect();
        let is_named = |at: usize| fits[at].by_file || fits[at].is_required;
        starts.retain(|&part| {
            !reach.iter().any(|(&user, reached)| {
                reached.contains(&part)
                    && !reach[&part].contains(&user)
                    && (is_named(user)
                        || !is_named(part)
                        || letters(stem(all[user].path)) == "main")
            })
        });
        keep_best(&mut starts, |&at| fits[at]);
        keep_best(&mut starts, |&at| has_what_is_asked(&all[at]));
        keep_best(&mut starts, |&at| base_name(all[at].path) == "__main__.py");
        if starts
            .windows(2)
            .all(|pair| all[pair[0]].text == all[pair[1]].text)
        {
            starts.truncate(1);
        }
        starts
    }
}

/// Whether these are in one language, and no two define the same thing.
fn go_together<'a, 'b: 'a>(sources: impl IntoIterator<Item = &'a Source<'b>>) -> bool {
    let (mut language, mut defined) = (None, HashSet::new());
    sources.into_iter().all(|source| {
        *language.get_or_insert(source.language) == source.language
            && source.defines.iter().all(|name| defined.insert(name))
    })
}
