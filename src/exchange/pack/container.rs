//! What may work on this machine, and not in Gradescope's container.

use crate::course::{Case, Exercise};
use crate::exchange::some_of;
use crate::model::{Compare, MIB, OracleSettings, Recipe};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

/// What an autograder gets unless its settings say otherwise.
const MEMORY_MIB: u64 = 768;
const TIME: Duration = Duration::from_secs(600);
/// The image has these too.
const SYSTEM_FOLDERS: [&str; 6] = [
    "/usr/bin/",
    "/bin/",
    "/usr/lib/",
    "/usr/include/",
    "/dev/",
    "/proc/",
];

pub fn warnings(exercises: &[Arc<Exercise>]) -> Vec<String> {
    let cases = || exercises.iter().flat_map(|exercise| &exercise.cases);
    let mut warnings = Vec::new();
    let memory = |case: &Case| {
        let extra = recipes(case).map(|recipe| recipe.extra_memory_mib).max();
        case.settings.limits.memory.div_ceil(MIB) + u64::from(extra.unwrap_or(0))
    };
    if let Some(most) = cases().map(memory).max().filter(|most| *most > MEMORY_MIB) {
        warnings.push(format!(
            "a program may use {most} MiB, and Gradescope's container has {MEMORY_MIB} MB by default; raise its Container Specifications, or lower `limits.memory`"
        ));
    }
    let time = |case: &Case| {
        let walls = recipes(case).map(|recipe| recipe.allow(case.settings.limits).wall);
        walls.max().unwrap_or_default()
    };
    let longest: Duration = cases().map(time).sum();
    if longest > TIME {
        warnings.push(format!(
            "a program that reaches the time limit on every case takes up to {} minutes, and Gradescope stops after {} by default; raise its Autograder Timeout, or lower the limits",
            longest.as_secs().div_ceil(60),
            TIME.as_secs() / 60
        ));
    }
    let paths: BTreeSet<&str> = cases().flat_map(words).filter_map(local_path).collect();
    if !paths.is_empty() {
        warnings.push(format!(
            "the course names paths of this machine, which Gradescope's container will lack: {}; use files of the course, or make them in setup.sh",
            some_of(&Vec::from_iter(paths))
        ));
    }
    warnings
}

fn recipes(case: &Case) -> impl Iterator<Item = &Recipe> {
    let build = &case.settings.build;
    let is_allowed = |name| build.languages.is_empty() || build.languages.contains(name);
    let allowed = build
        .recipes
        .iter()
        .filter(move |(name, _)| is_allowed(name));
    allowed.map(|(_, recipe)| recipe)
}

/// The settings of a case in which a path may stand.
fn words(case: &Case) -> impl Iterator<Item = &str> {
    let checker = match &case.settings.compare {
        Compare::Checker(checker) => &checker.args[..],
        Compare::Builtin(_) => &[],
    };
    let oracle = match &case.settings.oracle {
        Some(OracleSettings::Program(oracle)) => &oracle.args[..],
        _ => &[],
    };
    let of_recipes = recipes(case).flat_map(|recipe| {
        let lists = [&recipe.build, &recipe.run, &recipe.needs, &recipe.readable];
        lists.into_iter().flatten().chain(recipe.env.values())
    });
    let all = of_recipes.chain(checker).chain(oracle);
    all.flat_map(|word| word.split([':', '=', ',']))
}

fn local_path(word: &str) -> Option<&str> {
    let mut flags = ["-I", "-L"].into_iter();
    let path = flags
        .find_map(|flag| word.strip_prefix(flag))
        .unwrap_or(word);
    let is_absolute = path.len() > 1 && (path.starts_with('/') || path.starts_with("~/"));
    let is_system = SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder));
    (is_absolute && !is_system).then_some(path)
}
