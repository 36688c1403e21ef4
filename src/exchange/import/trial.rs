//! Running a package's samples. A contest's time limit follows from its submissions, and
//! one of its verdicts may be any of several here: only a run tells which.

use super::draft::{Draft, Sample, Timing};
use crate::course::{self, Exercise};
use crate::engine::{Candidate, Engine, Work};
use crate::exchange::Result;
use crate::exchange::stage::Stage;
use crate::exchange::toml_text::{self, number, table};
use crate::i18n::Locale;
use crate::model::{Judgement, Verdict};
use crate::submission::Submission;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The seconds that accepted samples get while they are timed, at least.
const TRIAL_LIMIT: f64 = 20.0;
/// Where nothing says what the limit is.
const FALLBACK_LIMIT: f64 = 2.0;
/// Contests run this under PyPy, so its time here says little about their limit.
const INTERPRETED: &str = "python";

pub type OnSampleRun<'a> = &'a dyn Fn();

/// The CPU seconds of the slowest run that the limit must leave room for, by language.
type Slowest = BTreeMap<String, f64>;

/// Sets the time limit. Gives each sample's verdict, if it got one that its authors' covers.
pub fn run(
    engine: Option<&Engine>,
    stage: &Stage<'_>,
    draft: &mut Draft,
    on_sample_run: OnSampleRun<'_>,
) -> Result<Vec<Option<Verdict>>> {
    let mut verdicts = vec![None; draft.samples.len()];
    let Some(timing) = draft.timing.take() else {
        return Ok(verdicts);
    };
    let mut slowest = Slowest::new();
    let Some(engine) = engine else {
        set_timing(&timing, &slowest, draft);
        return Ok(verdicts);
    };
    set_limit(draft, TRIAL_LIMIT.max(2.0 * timing.stated.unwrap_or(0.0)));
    let exercise = stage.load(&toml_text::render(&draft.table()))?;
    for (sample, verdict) in draft.samples.iter().zip(&mut verdicts) {
        let judgements = if sample.must_pass() {
            let judgements = try_sample(engine, &exercise, sample, |_| true)?;
            on_sample_run();
            *verdict = file(sample, &judgements, &mut draft.notes);
            if verdict.is_none() {
                continue;
            }
            judgements
        } else if sample.bounds_time && timing.stated.is_none() {
            // Its slowest case may come after its first mistake.
            try_sample(engine, &exercise, sample, |verdict| {
                verdict == Verdict::TimeLimit
            })?
        } else {
            continue;
        };
        let in_time = judgements
            .iter()
            .filter(|judgement| sample.bounds_time && judgement.verdict != Verdict::TimeLimit);
        for usage in in_time.filter_map(|judgement| judgement.usage) {
            let time = slowest.entry(sample.language.clone()).or_default();
            *time = time.max(usage.cpu.as_secs_f64());
        }
    }
    set_timing(&timing, &slowest, draft);
    let exercise = stage.load(&toml_text::render(&draft.table()))?;
    for (sample, verdict) in draft.samples.iter().zip(&mut verdicts) {
        let is_awaited = |seen| {
            seen == sample.verdicts[0]
                || (seen == Verdict::TimeLimit && sample.verdicts.contains(&seen))
        };
        if !sample.must_pass() {
            let judgements = try_sample(engine, &exercise, sample, is_awaited)?;
            on_sample_run();
            *verdict = file(sample, &judgements, &mut draft.notes);
        }
    }
    Ok(verdicts)
}

/// Runs the cases until one fails in a way that is enough to know.
fn try_sample(
    engine: &Engine,
    exercise: &Arc<Exercise>,
    sample: &Sample,
    is_enough: impl Fn(Verdict) -> bool + Sync,
) -> Result<Vec<Judgement>> {
    let files = sample
        .own_files()
        .into_iter()
        .map(|(path, blob)| Ok((path, blob.bytes()?)))
        .collect::<Result<_>>()?;
    let submission = Submission {
        name: sample.origin.clone(),
        files,
        notes: Vec::new(),
    };
    let candidate = Candidate::of(engine, exercise, submission);
    let settles = |judgement: &Judgement| match judgement.verdict {
        Verdict::Accepted => false,
        Verdict::JudgeError | Verdict::CompileError => true,
        verdict => is_enough(verdict),
    };
    let run = |at: usize| candidate.judge(&exercise.cases[at]).under(0);
    let work = Work::until(exercise.cases.len(), run, settles, Work::Done);
    Ok(engine.scheduler.complete(work))
}

fn file(sample: &Sample, judgements: &[Judgement], notes: &mut Vec<String>) -> Option<Verdict> {
    let mut seen: Vec<Verdict> = judgements
        .iter()
        .filter(|judgement| !judgement.passed())
        .map(|judgement| judgement.verdict)
        .collect();
    if seen.is_empty() {
        seen.push(Verdict::Accepted);
    }
    let (origin, expected) = (&sample.origin, sample.verdicts[0]);
    let verdict = sample
        .verdicts
        .iter()
        .copied()
        .find(|verdict| seen.contains(verdict));
    match verdict {
        Some(verdict) if verdict == expected => {}
        Some(verdict) => notes.push(format!(
            "{origin} is filed under {verdict}, the name that its failure has here"
        )),
        None => {
            let cause = judgements
                .iter()
                .find(|judgement| !judgement.passed())
                .and_then(|judgement| judgement.message.as_ref());
            let cause = cause.map_or(String::new(), |cause| {
                format!(": {}", Locale::new(Some("en")).say(cause))
            });
            notes.push(format!(
                "{origin} is filed under {expected}, but got {} here{cause}",
                seen[0]
            ));
        }
    }
    verdict
}

fn set_limit(draft: &mut Draft, seconds: f64) {
    if let Some(toml::Value::Table(limits)) = draft.keys.get_mut("limits") {
        limits.insert(
            "cpu".into(),
            format!("{}s", (seconds * 1000.0).round() / 1000.0).into(),
        );
    }
}

fn set_timing(timing: &Timing, slowest: &Slowest, draft: &mut Draft) {
    let recipes = course::built_in_recipes();
    let allowance = |language: &str| {
        recipes.get(language).map_or((1.0, 0.0), |recipe| {
            (
                recipe.time_factor.unwrap_or(1.0),
                f64::from(recipe.extra_time_ms) / 1000.0,
            )
        })
    };
    let needed = |(language, time): (&String, &f64)| {
        let (factor, extra) = allowance(language);
        (time * timing.multiplier - extra) / factor
    };
    let has_compiled = draft.samples.iter().any(|sample| {
        sample.must_pass()
            && sample.language != INTERPRETED
            && slowest.contains_key(&sample.language)
    });
    let telling = slowest
        .iter()
        .filter(|(language, _)| *language != INTERPRETED || !has_compiled);
    let measured = telling
        .map(needed)
        .reduce(f64::max)
        .map(|time| (time / timing.resolution).ceil().max(1.0) * timing.resolution);
    let limit = timing.stated.or(measured).unwrap_or(FALLBACK_LIMIT);
    set_limit(draft, limit);
    if timing.stated.is_none() {
        let is_timed_and_wrong = |sample: &Sample| sample.bounds_time && !sample.must_pass();
        // At the least limit, no sample made a difference.
        let timed = match draft.samples.iter().any(is_timed_and_wrong) && limit > timing.resolution
        {
            true => "accepted and wrong",
            false => "accepted",
        };
        draft.notes.push(match measured {
            Some(_) => format!("the package states no time limit; its rule ({} times the {timed} samples) gives {limit}s on this computer", timing.multiplier),
            None => format!("the package states no time limit, and no accepted sample was timed; {limit}s is a guess"),
        });
    }
    for language in recipes
        .keys()
        .filter(|language| allowance(language) != (1.0, 0.0))
    {
        let (factor, extra) = allowance(language);
        let wanted = slowest.get(language).map_or(0.0, |time| 2.0 * time);
        let is_too_slow = |sample: &Sample| {
            sample.language == *language && sample.verdicts[0] == Verdict::TimeLimit
        };
        // The usual allowance must neither fail an accepted sample nor let a slow one pass.
        if wanted > limit * factor + extra || draft.samples.iter().any(is_too_slow) {
            let factor = (wanted / limit).ceil().clamp(1.0, 100.0);
            let keys = table! { "time_factor" => number(factor), "extra_time_ms" => 0 };
            if let Some(toml::Value::Table(recipes)) = draft.keys.get_mut("language") {
                recipes.insert(language.clone(), keys.into());
            }
            draft.notes.push(format!("{language} gets `time_factor = {factor}` in place of its usual allowance, to suit its samples"));
        }
    }
}
