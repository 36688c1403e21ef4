//! Judging the cases themselves.

use super::{Standing, Tried, Warning};
use crate::course::{Case, Exercise};
use crate::digest::Digest;
use crate::engine::{self, Engine};
use crate::model::{Findings, Usage, Verdict};
use crate::text;
use crate::toolchain::Program;
use std::collections::HashMap;
use std::io;
use std::sync::Arc;

/// A right program that takes more of a limit than this may fail on a slower machine.
const CLOSE: f64 = 0.5;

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
    for case in &exercise.cases {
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

pub fn margins(exercise: &Exercise, programs: &[Tried]) -> Vec<Warning> {
    let cases: HashMap<&str, &Case> = exercise
        .cases
        .iter()
        .map(|case| (case.name.as_str(), case))
        .collect();
    let mut warnings = Vec::new();
    for tried in programs
        .iter()
        .filter(|tried| tried.expected == Verdict::Accepted && tried.standing == Standing::Right)
    {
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
                ("CPU", cpu.div_duration_f64(limits.cpu)),
                ("wall", wall.div_duration_f64(limits.wall)),
                ("memory", memory as f64 / most_memory as f64),
            ];
            Some(shares.map(|(limit, share)| (share, limit, &result.name)))
        });
        if let Some((share, limit, case)) = shares
            .flatten()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|worst| worst.0 > CLOSE)
        {
            let message = format!(
                "{} comes close to a limit: {}% of the {limit} limit on {case}; raise it",
                tried.result.submission,
                text::points((100.0 * share).round())
            );
            warnings.push(Warning {
                id: "near-limit",
                message,
            });
        }
    }
    warnings
}

/// The score of `true`, which reads nothing, prints nothing and succeeds.
pub fn idle_score(engine: &Engine, exercise: &Arc<Exercise>) -> Option<f64> {
    let mut idler = engine.candidate(Arc::clone(exercise), Arc::default());
    let program = ["/usr/bin/true", "/bin/true"]
        .into_iter()
        .find_map(|path| Program::given(&[path.into()], []).ok())?;
    idler.given = Some(Arc::new(program));
    let cases = engine.map(&exercise.cases, |case| {
        (case.name.clone(), idler.judge_with(case, false))
    });
    engine::mark(
        exercise,
        "",
        &Findings {
            build: idler.notes(),
            cases: cases.into_iter().collect(),
        },
    )
    .score
}
