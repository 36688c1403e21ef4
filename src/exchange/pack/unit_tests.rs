//! An exercise's unit tests in a pack. Students get them without the hidden ones.

use super::contents::{gather, place_in};
use super::request::Audience;
use crate::course::{Course, Exercise, TestList};
use crate::disk::RealPath;
use crate::exchange::tree::{Blob, Tree};
use crate::exchange::{Result, refuse};
use crate::framework::{self, Tests, VisibleTests};
use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use toml::Table;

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
    audience: Audience,
    keys: &mut Table,
) -> Result<PackedTests> {
    let (Some(tests), Some(mut list)) = (read(exercise)?, TestList::read(&exercise.folder)?) else {
        return Ok(PackedTests::default());
    };
    let cases = exercise.cases.iter().filter(|case| case.is_test());
    let visible = cases.filter(|case| !case.settings.hidden);
    let visible = HashSet::<&String>::from_iter(visible.map(|case| &case.name));
    let (mut packed, mut kept) = (PackedTests::default(), tests.suite.files.clone());
    let list_path = TestList::path(&exercise.folder);
    if matches!(audience, Audience::Students) && exercise.has_hidden_tests() {
        let split = VisibleTests::of(exercise, &tests)?;
        if let Some(why) = split.inseparable.as_ref().filter(|_| !visible.is_empty()) {
            refuse!("in {}, {why}", exercise.name);
        }
        kept = split.files();
        kept.retain(|_, _| !visible.is_empty());
        list.0.retain(|test| visible.contains(&test.name));
        let all = tests.suite.files.iter();
        let changed = all.filter(|(path, bytes)| kept.get(*path) != Some(bytes));
        let paths = changed.map(|(path, _)| exercise.folder.join(path));
        let paths = paths.chain([list_path.clone()]);
        packed
            .withheld
            .extend(paths.filter_map(|it| it.real_path().ok()));
        let others = kept
            .keys()
            .filter(|it| !tests.suite.test_files.contains(it));
        packed
            .others
            .extend(others.filter(|it| !kept[*it].is_empty()).cloned());
    }
    if list.0.is_empty() {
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
    let folders = framework::course_folders(&exercise.folder);
    let needed = tests.framework.course_files(&tests.suite, &folders);
    packed.files.extend(gather(course, needed)?);
    for (path, bytes) in kept {
        let place = place_in(course, &exercise.folder.join(path));
        packed.files.insert(place, Blob::Bytes(bytes));
    }
    Ok(packed)
}
