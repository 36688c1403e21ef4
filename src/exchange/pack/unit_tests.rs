//! An exercise's unit tests in a pack. Students get them without the hidden ones.

use super::contents::place_in;
use crate::course::{Case, Course, Exercise, TestList};
use crate::exchange::tree::{Blob, Tree};
use crate::exchange::{Result, refuse};
use crate::framework::{self, Part, PartKind, Tests};
use crate::language::paths::{base_name, folder, stem};
use crate::language::words;
use crate::model::{Files, is_within, without_parameters};
use crate::text;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::path::PathBuf;
use toml::Table;

/// A file whose path has one of these needs no other sign of being for hidden cases.
pub const TELLING_WORDS: [&str; 3] = ["hidden", "secret", "private"];

/// Nothing for an exercise without unit tests.
pub fn read(exercise: &Exercise) -> Result<Option<Tests>> {
    let mut builds = exercise.cases.iter().map(|case| &case.settings.build);
    let open = builds.find_map(|build| {
        let settings = build.unit_tests.as_ref()?;
        Some(framework::open(&exercise.folder, settings, &build.recipes))
    });
    Ok(open.transpose()?)
}

#[derive(Default)]
pub struct PackedTests {
    /// By their paths in the course.
    pub files: Tree,
    /// The real paths of the files that must not be handed out as they are.
    pub withheld: BTreeSet<PathBuf>,
    /// Those that are handed out although they hold no test, from the exercise's folder.
    pub others: Vec<String>,
}

/// The files and the list of the tests that are wanted, and `keys` changed to name just those.
pub fn pack(
    course: &Course,
    exercise: &Exercise,
    is_wanted: impl Fn(&Case) -> bool,
    keys: &mut Table,
) -> Result<PackedTests> {
    let (Some(tests), Some(mut list)) = (read(exercise)?, TestList::read(&exercise.folder)?) else {
        return Ok(PackedTests::default());
    };
    let cases = exercise.cases.iter().filter(|case| case.is_test());
    let (wanted, unwanted): (Vec<&Case>, Vec<&Case>) = cases.partition(|case| is_wanted(case));
    let names = |cases: &[&Case]| Vec::from_iter(cases.iter().map(|case| case.name.clone()));
    let skipped = list.0.iter().filter(|test| test.skipped);
    let split = Split {
        tests: &tests,
        visible: names(&wanted),
        hidden: names(&unwanted),
        skipped: skipped.map(|test| test.name.clone()).collect(),
    };
    let kept = match unwanted.is_empty() {
        true => tests.suite.files.clone(),
        false => split.visible_files(&exercise.name)?,
    };
    let mut packed = PackedTests::default();
    let list_path = TestList::path(&exercise.folder);
    if !unwanted.is_empty() {
        let visible: HashSet<&String> = split.visible.iter().collect();
        list.0.retain(|test| visible.contains(&test.name));
        let all = tests.suite.files.iter();
        let changed = all.filter(|(path, bytes)| kept.get(*path) != Some(bytes));
        let paths = changed.map(|(path, _)| exercise.folder.join(path));
        let paths = paths.chain([list_path.clone()]);
        packed
            .withheld
            .extend(paths.filter_map(|it| it.canonicalize().ok()));
        let others = kept
            .keys()
            .filter(|it| !tests.suite.test_files.contains(it));
        packed
            .others
            .extend(others.filter(|it| !kept[*it].is_empty()).cloned());
    }
    if wanted.is_empty() {
        keys.retain(|key, _| !["unit_tests", "framework", "run_disabled"].contains(&key));
        return Ok(packed);
    }
    keys.insert(
        "unit_tests".into(),
        Vec::from_iter(kept.keys().cloned()).into(),
    );
    keys.insert("framework".into(), tests.framework.name().into());
    let list = Blob::text(list.snapshot().render());
    packed.files.insert(place_in(course, &list_path), list);
    for (path, bytes) in kept {
        let place = place_in(course, &exercise.folder.join(path));
        packed.files.insert(place, Blob::Bytes(bytes));
    }
    Ok(packed)
}

struct Split<'a> {
    tests: &'a Tests,
    visible: Vec<String>,
    hidden: Vec<String>,
    skipped: Vec<String>,
}

fn holds(part: &Part, tests: &[String]) -> bool {
    part.kind == PartKind::Test && tests.iter().any(|test| is_within(test, &part.name))
}

/// The function's own name, in a test's.
fn last_word(test: &str) -> &str {
    let plain = without_parameters(test);
    plain.rsplit(['.', ':', '/']).next().unwrap_or(plain)
}

fn mentions(text: &str, name: &str) -> bool {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(is_letter) && !text[at + name.len()..].starts_with(is_letter)
    })
}

impl Split<'_> {
    fn visible_files(&self, exercise: &str) -> Result<Files> {
        let Tests {
            framework, suite, ..
        } = self.tests;
        let (mut kept, mut removed, mut all_parts) = (Files::new(), String::new(), Vec::new());
        // These are handed out only if a file that is handed out names them.
        let mut spare = Files::new();
        let is_in =
            |path: &str, test: &String| words(without_parameters(test)).any(|it| it == stem(path));
        let mut whole_files = Vec::new();
        for (path, bytes) in &suite.files {
            let text = suite.text(path);
            let parts = framework.parts(suite, path, &text);
            let has = |tests: &[String]| {
                parts.iter().any(|part| holds(part, tests))
                    || (suite.test_files.contains(path) && tests.iter().any(|it| is_in(path, it)))
            };
            let ranges = self.hidden_ranges(path, &text, &parts, exercise)?;
            let is_cut = !ranges.is_empty();
            let rest = if is_cut {
                without(&text, ranges).into_bytes()
            } else {
                bytes.clone()
            };
            if has(&self.visible) {
                kept.insert(path.clone(), rest);
            } else if !is_cut && has(&self.hidden) {
                whole_files.push(path);
            } else {
                spare.insert(path.clone(), rest);
            }
            if has(&self.hidden) {
                removed += &text;
            }
            all_parts.extend(parts);
        }
        self.add_needed(&mut kept, spare, &removed);
        let texts = Vec::from_iter(kept.values().map(|bytes| text::decode(bytes).0));
        for test in &self.hidden {
            let is_cut = all_parts
                .iter()
                .any(|part| holds(part, std::slice::from_ref(test)));
            let name = last_word(test);
            let is_shared = self.visible.iter().any(|other| last_word(other) == name);
            let is_named = || !is_shared && texts.iter().any(|text| mentions(text, name));
            if !(is_cut || whole_files.iter().any(|path| is_in(path, test)))
                || (name.starts_with("test") && is_named())
            {
                refuse!(
                    "the hidden test `{}` of {exercise} cannot be cut out of the files that students need; move the hidden tests to a file of their own",
                    text::escape(test)
                );
            }
        }
        Ok(kept)
    }

    /// The hidden tests, the classes that hold no other, and the helpers that only they use.
    fn hidden_ranges(
        &self,
        path: &str,
        text: &str,
        parts: &[Part],
        exercise: &str,
    ) -> Result<Vec<Range<usize>>> {
        let is_shown = |range: &Range<usize>| {
            let mut alike = parts.iter().filter(|other| other.range == *range);
            alike.any(|other| holds(other, &self.visible))
        };
        let mut ranges = Vec::new();
        for part in parts {
            match (holds(part, &self.hidden), is_shown(&part.range)) {
                (true, true) => refuse!(
                    "`{}` in {path} of {exercise} is the source of both visible and hidden tests; hide all of them or none, or write two tests",
                    text::escape(&part.name)
                ),
                (is_hidden, false) if is_hidden || holds(part, &self.skipped) => {
                    ranges.push(part.range.clone())
                }
                _ => {}
            }
        }
        let encloses = |outer: &Range<usize>, inner: &Range<usize>| {
            outer.start <= inner.start && inner.end <= outer.end
        };
        let is_emptied = |class: &&Part| {
            let tests = parts.iter().filter(|it| it.kind == PartKind::Test);
            let inner = Vec::from_iter(tests.filter(|it| encloses(&class.range, &it.range)));
            !inner.is_empty() && inner.iter().all(|it| ranges.contains(&it.range))
        };
        let emptied = Vec::from_iter(parts.iter().filter(is_emptied).map(|it| it.range.clone()));
        ranges.extend(emptied);
        let others = self.tests.suite.files.keys().filter(|other| *other != path);
        let others = Vec::from_iter(others.map(|other| self.tests.suite.text(other)));
        loop {
            let serves_only_those = |helper: &&Part| {
                let rest = || {
                    without(
                        text,
                        [&ranges[..], std::slice::from_ref(&helper.range)].concat(),
                    )
                };
                helper.kind == PartKind::Helper
                    && !ranges.iter().any(|it| encloses(it, &helper.range))
                    && ranges
                        .iter()
                        .any(|it| mentions(&text[it.clone()], &helper.name))
                    && !mentions(&rest(), &helper.name)
                    && !others
                        .iter()
                        .any(|it| mentions(it, stem(path)) && mentions(it, &helper.name))
            };
            match parts.iter().find(serves_only_those) {
                Some(helper) => ranges.push(helper.range.clone()),
                None => return Ok(ranges),
            }
        }
    }

    /// Adds the spare files that are named by kept ones, or that nothing marks as hidden.
    fn add_needed(&self, kept: &mut Files, mut spare: Files, removed: &str) {
        let names =
            |text: &str, path: &str| mentions(text, stem(path)) || mentions(text, base_name(path));
        let folders = Vec::from_iter(kept.keys().map(|path| folder(path).to_owned()));
        let is_plain = |path: &str| {
            let lower = path.to_lowercase();
            !self.tests.suite.test_files.iter().any(|it| it == path)
                && !names(removed, path)
                && !TELLING_WORDS.iter().any(|word| lower.contains(word))
                && (folders.iter().any(|it| path.starts_with(it))
                    || folder(path).is_empty()
                    || !self
                        .tests
                        .suite
                        .test_files
                        .iter()
                        .any(|it| path.starts_with(folder(it))))
        };
        kept.extend(spare.extract_if(.., |path, _| is_plain(path)));
        let mut unread = Vec::from_iter(kept.keys().cloned());
        while let Some(path) = unread.pop() {
            let text = text::decode(&kept[&path]).0.into_owned();
            for (path, bytes) in spare.extract_if(.., |path, _| names(&text, path)) {
                unread.push(path.clone());
                kept.insert(path, bytes);
            }
        }
    }
}

/// The text without these ranges, nor the comments just above them or on their last line.
fn without(text: &str, mut ranges: Vec<Range<usize>>) -> String {
    let is_comment = |line: &str| {
        ["# ", "//", "/*", "* ", "*/"]
            .iter()
            .any(|it| line.trim_start().starts_with(it))
            || line.trim() == "*"
    };
    ranges.sort_by_key(|range| range.start);
    let (mut kept, mut from) = (String::new(), 0);
    for range in ranges {
        if range.start >= from {
            kept += &text[from..range.start];
            let indent = kept.len() - kept.trim_end_matches([' ', '\t']).len();
            if kept[..kept.len() - indent].ends_with('\n') || kept.len() == indent {
                let above = kept[..kept.len() - indent].split_inclusive('\n').rev();
                let comments: usize = above
                    .take_while(|line| is_comment(line))
                    .map(str::len)
                    .sum();
                kept.truncate(kept.len() - indent - comments);
            }
        }
        let rest = text[range.end..]
            .split_inclusive('\n')
            .next()
            .unwrap_or_default();
        let is_last = rest.trim().is_empty() || is_comment(rest);
        from = from.max(
            range.end
                + if is_last && (kept.is_empty() || kept.ends_with('\n')) {
                    rest.len()
                } else {
                    0
                },
        );
    }
    kept + &text[from..]
}
