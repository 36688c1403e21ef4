//! Which program, of all that a submission holds, is meant for the exercise.

use super::names::{is_named, listed};
use super::source_file::{Needs, Program, SourceFile};
use super::{Additions, Refusal};
use crate::language::paths::{base_name, folder, stem};
use crate::language::{self, Linking, words};
use crate::model::{BuildSettings, RepairKind};
use globset::{GlobBuilder, GlobSet};
use std::collections::{BTreeMap, BTreeSet, HashSet};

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

/// The words of a build's calls. Empty for a build that has none.
struct CalledNames(HashSet<String>);

impl CalledNames {
    fn new(build: &BuildSettings) -> Self {
        let parts = build
            .calls
            .values()
            .flat_map(|call| [&call.setup, &call.expression]);
        let names = parts
            .flat_map(|part| words(part))
            .filter(|name| *name != "main");
        Self(names.map(str::to_owned).collect())
    }

    /// Those that a file defines.
    fn of<'s>(&'s self, source: &'s SourceFile<'_>) -> impl Iterator<Item = &'s String> {
        source
            .outline
            .defines
            .iter()
            .filter(|name| self.0.contains(*name))
    }

    fn are_in(&self, source: &SourceFile<'_>) -> bool {
        self.of(source).next().is_some()
    }
}

pub fn letters(name: &str) -> String {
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

/// As `keep_best`, for positions in `all`, and tells `-v` why the others go.
fn set_aside<R: Ord>(
    all: &[SourceFile<'_>],
    starts: &mut Vec<usize>,
    why: &str,
    rank: impl Fn(usize) -> R,
) {
    let best = starts.iter().map(|&at| rank(at)).max();
    for at in starts.extract_if(.., |at| Some(rank(*at)) != best) {
        tracing::debug!(file = ?all[at].path, "not the main file: {why}");
    }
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
    pub fn among(&self, all: &[SourceFile<'_>]) -> Result<Choice, Refusal> {
        let needs = Needs::new(all);
        let driven = self.additions.driven_languages(self.build);
        let is_driven = |source: &SourceFile<'_>| driven.contains(source.language);
        let mut candidates: Vec<usize> = (0..all.len()).collect();
        set_aside(all, &mut candidates, "no program starts there", |at| {
            all[at].outline.can_start || is_driven(&all[at])
        });
        let starts = self.starts(all, &needs, candidates.clone(), &is_driven);
        let Some(first) = starts.first().map(|&at| &all[at]) else {
            return Err(Refusal::several(all.iter().map(|source| source.path)));
        };
        // With no `main` of their own, files that can be built together are one program.
        let joins = |source: &SourceFile<'_>| {
            source.is_linked() && (is_driven(source) || !source.outline.can_start)
        };
        let is_joined = joins(first) && go_together(starts.iter().map(|&at| &all[at]));
        let called = CalledNames::new(self.build);
        let also_called = self.also_called(all, first, &called);
        if !is_joined && starts[1..].iter().any(|at| !also_called.contains(at)) {
            return Err(Refusal::several(starts.iter().map(|&at| all[at].path)));
        }

        let kin = || (0..all.len()).filter(|&at| all[at].language == first.language);
        let mut roots = starts.clone();
        roots.extend(kin().filter(|&at| {
            self.fit(all[at].path).is_required
                && !all[at].outline.can_start
                && go_together([first, &all[at]])
        }));
        roots.extend(also_called);
        let needed = needs.closure(&roots);
        let is_rival = |at: &usize| {
            !needed.contains(at)
                && (all[*at].outline.can_start
                    || (joins(first) && !go_together([first, &all[*at]])))
        };
        let has_rivals = candidates.iter().any(is_rival);
        // Not a copy, not the student's own test of it, and not in a language that has no driver.
        let could_be_meant = |&at: &usize| {
            let is_caller = || needs.closure(&[at]).contains(&starts[0]);
            let asserts = || all[at].text.to_lowercase().contains("assert");
            all[at].text != first.text
                && (called.are_in(&all[at]) || !called.are_in(first))
                && !(is_test(all[at].path) && asserts())
                && is_driven(&all[at]) == is_driven(first)
                && !((is_driven(first) || is_test(all[at].path)) && is_caller())
        };
        let rivals = candidates.iter().copied().filter(is_rival);
        let passed_over: BTreeSet<String> = rivals
            .filter(could_be_meant)
            .map(|at| all[at].path.to_owned())
            .collect();
        // Where calls name the files, the student's own `main` is no other program to choose from.
        let is_chosen = has_rivals && !(called.are_in(first) && passed_over.is_empty());
        let has_one_main = first.facts().linking == Linking::Symbols;
        let can_join = |at: &usize| {
            !is_rival(at)
                || ((is_driven(first) || !has_one_main) && go_together([first, &all[*at]]))
        };
        let whole: BTreeSet<usize> = kin().filter(can_join).collect();
        let program = |chosen: &BTreeSet<usize>| Program {
            language: first.language.to_owned(),
            main: first.path.to_owned(),
            sources: chosen.iter().map(|&at| all[at].path.to_owned()).collect(),
            project: None,
            passed_over: passed_over.clone(),
            has_rivals: is_chosen,
            notes: is_chosen
                .then(|| RepairKind::Chosen.of(first.path))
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
            narrow.notes.push(RepairKind::LeftOut.of(listed(spare)));
            (wide, self.build.repairs.then_some(narrow))
        };
        Ok(Choice { first, fallback })
    }

    /// Calls may ask for the functions of several files. Of two with the same one, the nearer to `first`.
    fn also_called(
        &self,
        all: &[SourceFile<'_>],
        first: &SourceFile<'_>,
        called: &CalledNames,
    ) -> Vec<usize> {
        let driver = language::of(first.recipe).calls();
        let is_beside = |at: usize| folder(all[at].path) == folder(first.path);
        let mut others = Vec::from_iter(0..all.len());
        others.retain(|&at| {
            driver.as_ref().is_some_and(|it| it.reaches_other_files())
                && all[at].language == first.language
                && called.are_in(&all[at])
                && if first.is_linked() {
                    go_together([first, &all[at]])
                } else {
                    is_beside(at)
                }
        });
        others.sort_by_key(|&at| (!is_beside(at), all[at].path.len()));
        let mut taken = HashSet::<&String>::from_iter(called.of(first));
        others.retain(|&at| {
            let is_new = called.of(&all[at]).all(|name| !taken.contains(name));
            taken.extend(called.of(&all[at]).filter(|_| is_new));
            is_new
        });
        others
    }

    /// Narrows the files at which the program might start, by one sign after another.
    fn starts(
        &self,
        all: &[SourceFile<'_>],
        needs: &Needs,
        mut starts: Vec<usize>,
        is_driven: &impl Fn(&SourceFile<'_>) -> bool,
    ) -> Vec<usize> {
        let fits: Vec<Fit> = all.iter().map(|source| self.fit(source.path)).collect();
        let asked = self.additions.words();
        let has_what_is_asked = |source: &SourceFile<'_>| {
            is_driven(source)
                && source
                    .outline
                    .defines
                    .iter()
                    .any(|name| name != "main" && asked.contains(name))
        };
        // Under a driver the file with the functions counts, and not the student's own caller of them.
        set_aside(all, &mut starts, "it lacks what the driver calls", |at| {
            !all[at].facts().driver_joins_main
                && (has_what_is_asked(&all[at]) || (is_driven(&all[at]) && fits[at].is_required))
        });
        set_aside(all, &mut starts, "it is named as a test", |at| {
            fits[at].is_required || fits[at].is_exact || !is_test(all[at].path)
        });
        // A file that another one uses is a part of that program, even with a `main` to try it out;
        // unless only the used one is named for the exercise.
        let reach: BTreeMap<usize, BTreeSet<usize>> = starts
            .iter()
            .map(|&at| (at, needs.closure(&[at])))
            .collect();
        let is_named = |at: usize| fits[at].by_file || fits[at].is_required;
        set_aside(all, &mut starts, "another file uses it", |part| {
            !reach.iter().any(|(&user, reached)| {
                reached.contains(&part)
                    && !reach[&part].contains(&user)
                    && (is_named(user)
                        || !is_named(part)
                        || letters(stem(all[user].path)) == "main")
            })
        });
        set_aside(
            all,
            &mut starts,
            "another name fits the exercise better",
            |at| fits[at],
        );
        set_aside(all, &mut starts, "it lacks what the driver calls", |at| {
            has_what_is_asked(&all[at])
        });
        set_aside(all, &mut starts, "another file has the usual name", |at| {
            Some(base_name(all[at].path)) == all[at].facts().entry_file
        });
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
fn go_together<'a, 'b: 'a>(sources: impl IntoIterator<Item = &'a SourceFile<'b>>) -> bool {
    let (mut language, mut defined) = (None, HashSet::new());
    sources.into_iter().all(|source| {
        *language.get_or_insert(source.language) == source.language
            && source
                .outline
                .defines
                .iter()
                .all(|name| defined.insert(name))
    })
}
