//! Judging the cases themselves.

use super::{JudgedSample, SampleState, Warning};
use crate::course::{Case, Exercise};
use crate::digest::Digest;
use crate::engine::{self, CaseOutcome, Engine, Origin, Task};
use crate::language;
use crate::model::{Recipe, Usage, Verdict};
use crate::toolchain::Program;
use crate::{disk, text};
use std::collections::{BTreeSet, HashMap};
use std::io;
use std::sync::Arc;

/// A right program that takes more of a limit than this may fail on a slower machine.
const CLOSE: f64 = 0.5;

enum Limit {
    Cpu,
    Wall,
    Memory,
}

pub fn some_of(names: &[&str]) -> String {
    const SHOWN: usize = 5;
    match names.split_at_checked(SHOWN) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(", "), rest.len())
        }
        _ => names.join(", "),
    }
}

pub fn cases(exercise: &Exercise) -> io::Result<Vec<Warning>> {
    let mut first_of_kind: HashMap<String, &Case> = HashMap::new();
    let (mut repeated, mut unfinished) = (Vec::new(), Vec::new());
    for case in exercise.cases.iter().filter(|case| !case.is_test()) {
        let (input, settings) = (case.input()?, &case.settings);
        let key = Digest::default()
            .add(input.digest())
            .add_value(&(
                &settings.oracle,
                settings.channel,
                settings.limits,
                Arc::as_ptr(&settings.build).addr(),
            ))
            .finish();
        let first = *first_of_kind.entry(key).or_insert(case);
        if first.name != case.name {
            repeated.push(format!("{} = {}", case.name, first.name));
        }
        if input.stdin.last().is_some_and(|&last| last != b'\n') && settings.oracle.is_none() {
            unfinished.push(case.name.clone());
        }
    }
    let warning = |id, what: &str, names: Vec<String>| {
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        (!names.is_empty()).then(|| Warning {
            id,
            message: format!("{what}: {}", some_of(&names)),
        })
    };
    let repeated = warning(
        "duplicate-case",
        "duplicate cases give the same input",
        repeated,
    );
    let unfinished = warning(
        "no-final-newline",
        "the input has no final newline, which trips programs that read by lines",
        unfinished,
    );
    Ok(repeated.into_iter().chain(unfinished).collect())
}

/// Text that is cleaned may have been meant as bytes, which only its author knows.
pub fn converted_files(exercise: &Exercise) -> io::Result<Option<Warning>> {
    let mut paths = BTreeSet::new();
    for case in &exercise.cases {
        let settings = &case.settings;
        if !settings.is_verbatim() {
            paths.extend(case.data_files().map(ToOwned::to_owned));
        }
        if !settings.build.verbatim {
            let provided = exercise.folder.join("provided");
            paths.extend(
                settings
                    .build
                    .provide
                    .iter()
                    .map(|name| provided.join(name)),
            );
        }
    }
    let mut converted = Vec::new();
    for path in paths {
        let saved = disk::read(&path)?;
        if text::as_unix(saved.clone()) != saved {
            let name = path.strip_prefix(&exercise.folder).unwrap_or(&path);
            converted.push(crate::os::slashed(name));
        }
    }
    let names: Vec<&str> = converted.iter().map(String::as_str).collect();
    Ok((!names.is_empty()).then(|| Warning {
        id: "converted-file",
        message: format!(
            "taken for text, so CRLF becomes LF, UTF-16 becomes UTF-8 and a BOM is dropped: {}; to keep every byte, set `verbatim = true` on the exercise or the case",
            some_of(&names)
        ),
    }))
}

/// What to do about a right program that is short of time, where it is built with no optimisation.
fn optimisation_advice(language: &str, recipe: &Recipe) -> Option<String> {
    let level = recipe.build.iter().rfind(|word| word.starts_with("-O"));
    let flag = language::of(recipe).facts().optimisation_flag?;
    level.is_none_or(|level| level == "-O0").then(|| {
        let mut build = recipe.build.clone();
        build.retain(|word| !word.starts_with("-O"));
        build.insert(build.len().min(1), flag.into());
        format!(
            "it is built without optimisation: for an exercise on speed, use `{flag}` with `language.{language}.build = {}`",
            toml::Value::from(build)
        )
    })
}

pub fn margins(exercise: &Exercise, programs: &[JudgedSample]) -> Vec<Warning> {
    let cases: HashMap<&str, &Case> = exercise
        .cases
        .iter()
        .map(|case| (case.name.as_str(), case))
        .collect();
    let mut warnings = Vec::new();
    for tried in programs
        .iter()
        .filter(|tried| tried.expected == Verdict::Accepted)
    {
        let name = &tried.result.submission;
        let advice = |case: &str| {
            let language = tried.result.build.language.as_ref()?;
            let recipe = cases.get(case)?.settings.build.recipes.get(language)?;
            optimisation_advice(language, recipe)
        };
        if tried.state != SampleState::AsExpected {
            let results = &tried.result.cases;
            let slow = results
                .iter()
                .find(|case| case.judgement.verdict == Verdict::TimeLimit);
            warnings.extend(slow.and_then(|case| {
                Some(Warning {
                    id: "near-limit",
                    message: format!(
                        "{name} runs out of time on {}; {}",
                        case.name,
                        advice(&case.name)?
                    ),
                })
            }));
            continue;
        }
        let shares = tried.result.cases.iter().filter_map(|result| {
            let (settings, Usage { cpu, wall, memory }) = (
                &cases.get(result.name.as_str())?.settings,
                result.judgement.usage?,
            );
            let recipe = settings
                .build
                .recipes
                .get(tried.result.build.language.as_ref()?)
                .filter(|_| !settings.build.memcheck)?;
            let limits = recipe.allow(settings.limits);
            let most_memory = limits.memory + (u64::from(recipe.extra_memory_mib) << 20);
            let shares = [
                (Limit::Cpu, cpu.div_duration_f64(limits.cpu)),
                (Limit::Wall, wall.div_duration_f64(limits.wall)),
                (Limit::Memory, memory as f64 / most_memory as f64),
            ];
            Some(shares.map(|(limit, share)| (share, limit, &result.name)))
        });
        if let Some((share, limit, case)) = shares
            .flatten()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|worst| worst.0 > CLOSE)
        {
            let (limit, advice) = match limit {
                Limit::Cpu => ("CPU", advice(case)),
                Limit::Wall => ("wall", None),
                Limit::Memory => ("memory", None),
            };
            let message = format!(
                "{name} comes close to a limit: {}% of the {limit} limit on {case}; raise it{}",
                text::points((100.0 * share).round()),
                advice.map_or(String::new(), |advice| format!(". Also, {advice}"))
            );
            warnings.push(Warning {
                id: "near-limit",
                message,
            });
        }
    }
    warnings
}

/// The score of `true`, which reads nothing, prints nothing and succeeds. Unit tests need sources,
/// so their outcomes are given.
pub fn idle_score(
    engine: &Engine,
    exercise: &Arc<Exercise>,
    of_tests: Vec<CaseOutcome>,
) -> Option<f64> {
    let program = crate::os::PROGRAM_FOLDERS.into_iter().find_map(|folder| {
        let mut command = crate::os::IDLE_COMMAND.map(String::from);
        command[0] = format!("{folder}/{}", command[0]);
        Program::given(&command, []).ok()
    })?;
    let task = Task::new(exercise, Origin::Built(Arc::new(program)));
    let mut findings = engine::findings(engine, vec![task], &|| {});
    findings[0]
        .cases
        .extend(of_tests.into_iter().map(|it| (it.name, it.judgements)));
    engine::mark(exercise, "", &findings[0]).score
}
