//! Running a project's tests on its solution: to list them, and to see which limits they need.

use crate::course::Exercise;
use crate::engine::{Candidate, Engine, Failure};
use crate::exchange::import::draft::Draft;
use crate::exchange::stage::Stage;
use crate::exchange::toml_text::{self, table};
use crate::exchange::{Result, some_of};
use crate::i18n::Locale;
use crate::model::{Judgement, Limits, MIB, Verdict};
use crate::submission::Submission;
use crate::verify::test_list;
use std::sync::Arc;

/// The project's own runner had no limits. A solution that fails within the course's is tried with these.
const TRIAL_CPU: &str = "60s";
const TRIAL_MEMORY: &str = "2GiB";
const MANY_PROCESSES: i64 = 2048;
/// A limit is so many times what the solution used.
const HEADROOM: u32 = 3;

/// False, with a note, if the list must wait.
pub fn list_tests(engine: Option<&Engine>, stage: &Stage<'_>, draft: &mut Draft) -> Result<bool> {
    let has_solution = load(stage, draft)?.reference(0).is_some();
    let listed = match engine.filter(|_| has_solution) {
        Some(engine) => Some(run_within_limits(engine, stage, draft)?),
        None => None,
    };
    if let Some(Err(failure)) = &listed {
        let cause = failure.judgement().message;
        let cause = cause.map(|cause| Locale::new(Some("en")).say(&cause));
        draft.notes.push(format!(
            "its solution could not run the tests: {}",
            cause.unwrap_or_default()
        ));
    }
    if !matches!(listed, Some(Ok(_))) {
        draft.notes.push("the tests are not listed yet; `judge verify` runs them on the solution, and `judge review` accepts the list".into());
        return Ok(false);
    }
    let exercise = load(stage, draft)?;
    let loose = exercise.cases.iter().filter(|case| case.group.is_none());
    let loose = Vec::from_iter(loose.map(|case| case.name.as_str()));
    if let Some(toml::Value::Array(groups)) = draft.keys.get_mut("group")
        && draft.scores_only_groups
        && !loose.is_empty()
    {
        groups.push(table! { "name" => "not-scored", "tests" => "*", "points" => 0 }.into());
        draft.notes.push(format!(
            "no command ran these tests, so they earn nothing: {}",
            some_of(&loose)
        ));
    }
    Ok(true)
}

fn load(stage: &Stage<'_>, draft: &Draft) -> Result<Arc<Exercise>> {
    stage.load(&toml_text::render(&draft.table()))
}

/// The solution's result on each test, or why the tests could not be listed.
type Run = std::result::Result<Vec<Judgement>, Failure>;

fn run(engine: &Engine, stage: &Stage<'_>, draft: &Draft) -> Result<Run> {
    if let Err(failure) = test_list::record(engine, &load(stage, draft)?) {
        return Ok(Err(failure));
    }
    let exercise = load(stage, draft)?;
    let solution = Submission::read(exercise.reference(0).as_slice()).unwrap_or_default();
    let candidate = Candidate::of(engine, &exercise, solution);
    let outcomes = candidate.judge_all(&Vec::from_iter(&exercise.cases));
    Ok(Ok(outcomes.into_iter().map(|it| it.under(0)).collect()))
}

fn failures(run: &Run) -> Vec<Verdict> {
    match run {
        Ok(all) => all
            .iter()
            .filter(|it| !it.passed())
            .map(|it| it.verdict)
            .collect(),
        Err(failure) => vec![failure.judgement().verdict],
    }
}

/// Sets higher limits, with a note, if the solution passes only with them.
fn run_within_limits(engine: &Engine, stage: &Stage<'_>, draft: &mut Draft) -> Result<Run> {
    use Verdict::{MemoryLimit, RuntimeError, TimeLimit};
    let usual = run(engine, stage, draft)?;
    let verdicts = failures(&usual);
    if !verdicts
        .iter()
        .any(|it| [TimeLimit, MemoryLimit, RuntimeError].contains(it))
    {
        return Ok(usual);
    }
    let trial =
        table! { "cpu" => TRIAL_CPU, "memory" => TRIAL_MEMORY, "processes" => MANY_PROCESSES };
    draft.keys.insert("limits".into(), trial.into());
    let roomy = run(engine, stage, draft)?;
    draft.keys.remove("limits");
    let Some(judgements) = roomy.as_ref().ok().filter(|_| failures(&roomy).is_empty()) else {
        return Ok(usual);
    };
    let usages = || judgements.iter().filter_map(|it| it.usage);
    let cpu = usages().map(|it| it.cpu).max().unwrap_or_default() * HEADROOM;
    let memory = usages().map(|it| it.memory).max().unwrap_or(0) * u64::from(HEADROOM);
    let mut limits = table! { "cpu" => format!("{}s", cpu.as_secs() + 1) };
    // A failed listing may hide a want of memory.
    let may_lack_memory = verdicts.contains(&MemoryLimit) || usual.is_err();
    if may_lack_memory && memory > Limits::default().memory {
        limits.insert(
            "memory".into(),
            format!("{}MiB", memory.div_ceil(MIB)).into(),
        );
    }
    // Too many threads is one of the causes of this verdict, and their number is not measured.
    if verdicts.contains(&RuntimeError) {
        limits.insert("processes".into(), MANY_PROCESSES.into());
    }
    let limits = toml::Value::from(limits);
    draft.notes.push(format!(
        "its solution needs more than the usual limits, so it has `limits = {limits}`"
    ));
    draft.keys.insert("limits".into(), limits);
    Ok(roomy)
}
