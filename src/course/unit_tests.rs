//! The cases that are unit tests: which there are, and what exercise.toml adds to each.

use super::keys::{CaseKeys, ExerciseKeys, GroupKeys, Layer};
use super::mistakes::Mistakes;
use super::resolve::Resolver;
use super::test_list::{ListedTest, TestList};
use super::unknown_name::unknown;
use crate::model::{FRAMEWORKS, Settings, TestPattern, TestSettings};
use crate::{disk, text};
use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

/// The one case of an exercise whose tests have not been listed yet.
const PLACEHOLDER: &str = "unit-tests";
const AFTER_A_CHANGE: &str = "if the tests have changed, run `judge verify` and `judge review`";

pub struct DeclaredTests {
    pub settings: Arc<TestSettings>,
    pub is_listed: bool,
    pub tests: Vec<DeclaredTest>,
    /// Where exercise.toml and the list disagree. They must not stop the list from being made anew.
    pub mismatches: Mistakes,
    pub has_mismatch: bool,
    places: HashMap<String, usize>,
}

#[derive(Default)]
pub struct DeclaredTest {
    pub listed: ListedTest,
    pub group: Option<usize>,
    /// The `[[case]]` that last added to it.
    pub entry: Option<usize>,
    pub points: Option<f64>,
    pub layer: Layer,
}

impl DeclaredTests {
    /// Nothing for an exercise without `unit_tests`.
    pub fn read(
        folder: &Path,
        keys: &ExerciseKeys,
        resolver: &mut Resolver<'_>,
    ) -> io::Result<Option<Self>> {
        resolver.mistakes.within(&[]);
        let Some(patterns) = &keys.unit_tests else {
            check_unused_keys(keys, &mut resolver.mistakes);
            return Ok(None);
        };
        if let Some(name) = keys.framework.as_deref()
            && !FRAMEWORKS.contains(&name)
        {
            let message = unknown("framework", name, &FRAMEWORKS);
            resolver.mistakes.add(&["framework"], message);
        }
        let settings = TestSettings {
            files: files(folder, patterns.all(), resolver),
            framework: keys.framework.clone(),
            runs_disabled: keys.run_disabled,
            without_hidden: false,
        };
        let list = TestList::read(folder)?;
        let is_listed = list.is_some();
        let placeholder = ListedTest {
            name: PLACEHOLDER.into(),
            ..ListedTest::default()
        };
        let listed = list.map_or(vec![placeholder], |list| list.0);
        let declare = |listed| DeclaredTest {
            listed,
            ..DeclaredTest::default()
        };
        let tests = Vec::from_iter(listed.into_iter().filter(|it| !it.skipped).map(declare));
        let names = tests.iter().map(|test| test.listed.name.clone());
        let mut declared = Self {
            settings: Arc::new(settings),
            is_listed,
            places: names.zip(0..).collect(),
            tests,
            mismatches: Mistakes::default(),
            has_mismatch: false,
        };
        declared.sort_into(&keys.group, &mut resolver.mistakes);
        Ok(Some(declared))
    }

    /// A pattern that matches nothing is a mistake: the tests that it meant to hide would be shown.
    fn sort_into(&mut self, groups: &[GroupKeys], mistakes: &mut Mistakes) {
        for (at, group) in groups.iter().enumerate() {
            mistakes.within(&[("group", Some(at))]);
            self.mismatches.within(&[("group", Some(at))]);
            for pattern in group.tests.iter().flat_map(|patterns| patterns.all()) {
                if let Err(error) = TestPattern::new(pattern) {
                    mistakes.add(&["tests"], error.to_string());
                    continue;
                }
                let members = self.meant_by(pattern);
                if members.is_empty() {
                    self.mismatch("tests", pattern);
                }
                for member in members {
                    self.tests[member].group.get_or_insert(at);
                }
            }
        }
    }

    /// The positions of the tests that a name or a pattern means.
    pub fn meant_by(&self, pattern: &str) -> Vec<usize> {
        if let Some(&at) = self.places.get(pattern) {
            return vec![at];
        }
        let pattern = TestPattern::new(pattern).ok().filter(|_| self.is_listed);
        let matches = |at: &usize| {
            let name = &self.tests[*at].listed.name;
            pattern.as_ref().is_some_and(|it| it.matches(name))
        };
        (0..self.tests.len()).filter(matches).collect()
    }

    /// The tests that a `[[case]]` adds to. Nothing if it is a run of the program.
    pub fn added_to_by(&mut self, at: usize, keys: &CaseKeys) -> Option<Vec<usize>> {
        let name = keys.name.as_deref().filter(|_| !keys.gives_a_run())?;
        let members = self.meant_by(name);
        if members.is_empty() {
            self.mismatches.within(&[("case", Some(at))]);
            self.mismatch("name", name);
        }
        Some(members)
    }

    fn mismatch(&mut self, key: &str, pattern: &str) {
        self.has_mismatch = true;
        if self.is_listed {
            let names = self.tests.iter().map(|test| test.listed.name.as_str());
            let example = text::nearest(pattern, names.clone()).or(names.clone().next());
            let example = example.map(|name| format!(", such as `{name}`"));
            let message = format!(
                "`{pattern}` means none of the tests in snapshots/_tests.snap{}; {AFTER_A_CHANGE}",
                example.unwrap_or_default()
            );
            self.mismatches.add(&[key], message);
        }
    }
}

impl CaseKeys {
    /// Whether it has what only a run of the whole program can have.
    fn gives_a_run(&self) -> bool {
        let texts = [
            &self.stdin,
            &self.stdin_file,
            &self.stdout,
            &self.stdout_file,
            &self.call,
        ];
        texts.iter().any(|text| text.is_some())
            || self.args.is_some()
            || self.oracle.is_some()
            || self.expect_files.is_some()
    }
}

fn check_unused_keys(keys: &ExerciseKeys, mistakes: &mut Mistakes) {
    let message = |key| format!("`{key}` needs `unit_tests` at the top of exercise.toml");
    for (key, is_given) in [
        ("framework", keys.framework.is_some()),
        ("run_disabled", keys.run_disabled),
    ] {
        if is_given {
            mistakes.add(&[key], message(key));
        }
    }
    for (at, group) in keys.group.iter().enumerate() {
        if group.tests.is_some() {
            mistakes.within(&[("group", Some(at))]);
            mistakes.add(&["tests"], message("tests"));
        }
    }
}

/// The files that `unit_tests` names, by their paths from the exercise's folder.
fn files(folder: &Path, patterns: &[String], resolver: &mut Resolver<'_>) -> Vec<String> {
    let mut files = Vec::new();
    if patterns.is_empty() {
        let message = "`unit_tests` is empty; name the files that hold the tests";
        resolver.mistakes.add(&["unit_tests"], message);
    }
    for given in patterns {
        let pattern = given.trim_start_matches("./").trim_end_matches('/');
        let found = match folder.join(pattern) {
            _ if !disk::stays_inside(pattern) => Err(format!(
                "`{given}` leads out of the exercise's folder; put the tests beside exercise.toml"
            )),
            path if path.is_file() => Ok(vec![path]),
            path => {
                let inside = if path.is_dir() { "/**" } else { "" };
                disk::matching_files(&[folder.to_owned()], &format!("{pattern}{inside}"))
                    .map_err(|error| error.to_string())
            }
        };
        let inner = |path: &Path| {
            let parts = path.strip_prefix(folder).ok()?.iter();
            Some(Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/"))
        };
        let found = found.map(|paths| Vec::from_iter(paths.iter().filter_map(|it| inner(it))));
        match found {
            Ok(names) if !names.is_empty() => {
                for name in names {
                    resolver.path(&["unit_tests"], &name);
                    files.push(name);
                }
            }
            Ok(_) => resolver.mistakes.add(
                &["unit_tests"],
                format!("`{given}` names no file; paths start from the folder of exercise.toml"),
            ),
            Err(message) => resolver.mistakes.add(&["unit_tests"], message),
        }
    }
    files.sort();
    files.dedup();
    files
}

/// The settings of a test, from those that a run of the program would have in its place.
pub fn for_tests(settings: &Settings, tests: &Arc<TestSettings>) -> Settings {
    let mut settings = Settings {
        args: Vec::new(),
        expect_files: Default::default(),
        oracle: None,
        ignore_prompts: false,
        compare: crate::model::Compare::Builtin(crate::model::Comparison::Lines),
        ..settings.clone()
    };
    let build = Arc::make_mut(&mut settings.build);
    build.unit_tests = Some(Arc::clone(tests));
    (build.driver, build.make) = (None, None);
    settings
}
