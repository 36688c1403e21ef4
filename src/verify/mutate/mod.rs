//! Small changes to a reference, and which of them no case notices.

use super::{Options, samples};
use crate::course::{Case, Exercise};
use crate::engine::{Candidate, Engine, Work};
use crate::i18n::Locale;
use crate::language::paths::{base_name, is_source};
use crate::language::{self, Edit, edited, edits};
use crate::model::{Judgement, Verdict};
use crate::submission::Submission;
use crate::text;
use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A mutant that takes this many times the reference's CPU time, and the grace, is taken for endless.
const SLOWDOWN: u32 = 10;
const GRACE: Duration = Duration::from_millis(200);
/// A long run is often left at low priority, and a mutant that only waited for a core is not caught.
const SHORTEST_WALL: Duration = Duration::from_secs(60);

/// What became of the mutants of one reference.
#[derive(Debug, Default)]
pub struct Tally {
    pub exercise: String,
    /// From the course's root. None if the exercise lacks this reference.
    pub reference: Option<String>,
    pub killed: usize,
    pub unbuilt: usize,
    pub survivors: Vec<Survivor>,
}

#[derive(Debug, serde::Serialize)]
pub struct Survivor {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub from: String,
    pub to: String,
    /// The line as the reference has it, and as the mutant has.
    pub original: String,
    pub mutated: String,
}

struct Mutant {
    file: String,
    source: Arc<str>,
    change: Edit,
}

enum MutantResult {
    Unbuilt,
    Killed,
    Survived,
}

/// `step` is given the number of mutants, each time that one is done.
pub fn reference(
    engine: &Engine,
    exercise: &Arc<Exercise>,
    reading: usize,
    options: Options<'_>,
    step: &(dyn Fn(usize) + Sync),
) -> io::Result<Tally> {
    let mut tally = Tally {
        exercise: exercise.name.clone(),
        ..Tally::default()
    };
    let Some(path) = exercise.reference(reading) else {
        return Ok(tally);
    };
    let original = samples::read(&path, options)?;
    let runner = MutantRunner::new(engine, exercise, reading, &original)?;
    let mut mutants = mutants(exercise, &original);
    // The reference's own copies of the tests are never built.
    let test = exercise.cases.iter().find(|case| case.is_test());
    let tests = test.and_then(|it| engine.frameworks.tests(exercise, &it.settings.build).ok()?);
    if let Some(tests) = tests {
        mutants.retain(|mutant| {
            let is_copy = |(path, bytes): (&String, &Vec<u8>)| {
                base_name(path) == base_name(&mutant.file) && *bytes == mutant.source.as_bytes()
            };
            !tests.framework.leaves_out(&mutant.file, &mutant.source)
                && !tests.suite.files.iter().any(is_copy)
        });
    }
    let tasks = mutants.iter().map(|mutant| {
        let mut submission = original.clone();
        let source = edited(&mutant.source, vec![mutant.change.clone()]);
        submission.files.insert(mutant.file.clone(), source.into());
        runner.work(Candidate::of(engine, exercise, submission))
    });
    let mut results = Vec::new();
    engine.scheduler.run(tasks, |result| {
        step(mutants.len());
        let flow = crate::engine::stop_if(result.is_err());
        results.push(result);
        flow
    });
    for (mutant, result) in mutants.iter().zip(results) {
        match result? {
            MutantResult::Unbuilt => tally.unbuilt += 1,
            MutantResult::Killed => tally.killed += 1,
            MutantResult::Survived => {
                let file = if path.is_dir() {
                    path.join(&mutant.file)
                } else {
                    path.clone()
                };
                tally.survivors.push(mutant.described(options.name(&file)));
            }
        }
    }
    tally.reference = Some(original.name.clone());
    Ok(tally)
}

fn mutants(exercise: &Exercise, reference: &Submission) -> Vec<Mutant> {
    let build = &exercise.settings.build;
    let (mut mutants, strays) = (Vec::new(), language::stray_files(&reference.files));
    for (file, bytes) in &reference.files {
        let mut recipes = build.recipes.values();
        let recipe = recipes.find(|recipe| is_source(&file.to_lowercase(), recipe));
        let language = recipe.and_then(|recipe| language::named(recipe.syntax.as_ref()?));
        let language = language.or_else(|| language::of_header(file));
        // A file that the exercise provides is laid over the reference's own.
        let is_provided = build
            .provide
            .iter()
            .any(|name| name == file || name == base_name(file));
        let Some(language) = language.filter(|_| !is_provided && !strays.contains(file)) else {
            continue;
        };
        let source: Arc<str> = text::decode(bytes).0.into();
        let mutant = |change| Mutant {
            file: file.clone(),
            source: Arc::clone(&source),
            change,
        };
        mutants.extend(edits::slips(&source, language).into_iter().map(mutant));
    }
    mutants
}

impl Mutant {
    fn described(&self, file: String) -> Survivor {
        let Edit { place, to } = &self.change;
        let (before, after) = (&self.source[..place.start], &self.source[place.end..]);
        let head = before.rsplit('\n').next().unwrap_or_default();
        let tail = after.lines().next().unwrap_or_default();
        let from = &self.source[place.clone()];
        let line_with = |middle| [head, middle, tail].concat().trim().to_owned();
        Survivor {
            file,
            line: before.matches('\n').count() + 1,
            column: head.chars().count() + 1,
            from: from.to_owned(),
            to: to.clone(),
            original: line_with(from),
            mutated: line_with(to),
        }
    }
}

/// One case, or all the unit tests, which share a process.
type Step = Arc<[Case]>;

/// The exercise's cases, set up to stop a mutant soon.
struct MutantRunner {
    reading: usize,
    /// The step that killed last comes first; until one has, the quickest.
    steps: Mutex<Vec<Step>>,
}

impl MutantRunner {
    fn new(
        engine: &Engine,
        exercise: &Arc<Exercise>,
        reading: usize,
        original: &Submission,
    ) -> io::Result<Self> {
        let reference = Candidate::of(engine, exercise, original.clone());
        let mut cases = exercise.cases.clone();
        for case in &mut cases {
            let limits = &mut Arc::make_mut(&mut case.settings).limits;
            limits.wall = limits.wall.max(SHORTEST_WALL);
        }
        let (tests, runs): (Vec<Case>, Vec<Case>) = cases.into_iter().partition(Case::is_test);
        let mut steps = Vec::from_iter(runs.into_iter().map(|case| vec![case]));
        steps.extend((!tests.is_empty()).then_some(tests));
        let judge = |step: &Vec<Case>| reference.judge_all(&Vec::from_iter(step));
        let outcomes = engine.scheduler.map(&steps, judge).into_iter().flatten();
        let judgements: HashMap<String, Judgement> = outcomes
            .map(|it| (it.name.clone(), it.under(reading)))
            .collect();
        let cpu = |case: &Case| judgements[&case.name].usage.unwrap_or_default().cpu;
        for case in steps.iter_mut().flatten() {
            let judgement = &judgements[&case.name];
            if !judgement.passed() {
                return Err(io::Error::other(format!(
                    "{} must pass before it is changed, and does not pass case `{}` ({}); run `judge verify {}`",
                    original.name,
                    case.name,
                    in_words(judgement),
                    exercise.name
                )));
            }
            let most = SLOWDOWN * cpu(case) + GRACE;
            let limits = &mut Arc::make_mut(&mut case.settings).limits;
            limits.cpu = limits.cpu.min(most);
        }
        steps.sort_by_cached_key(|step| step.iter().map(cpu).sum::<Duration>());
        let steps = Mutex::new(steps.into_iter().map(Step::from).collect());
        Ok(Self { reading, steps })
    }

    fn steps(&self) -> MutexGuard<'_, Vec<Step>> {
        self.steps.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs the cases up to the first that the mutant fails.
    fn work<'a>(&'a self, mutant: Candidate<'a>) -> Work<'a, io::Result<MutantResult>> {
        let order = self.steps().clone();
        let count = order.len();
        let run = move |at: usize| {
            let cases = Vec::from_iter(order[at].iter());
            let (case, failure) = mutant.first_failure(&cases, self.reading)?;
            Some(self.result(&order[at], &case, &failure))
        };
        Work::until(count, run, Option::is_some, |mut results| {
            Work::Done(
                results
                    .pop()
                    .flatten()
                    .unwrap_or(Ok(MutantResult::Survived)),
            )
        })
    }

    fn result(&self, step: &Step, case: &str, failure: &Judgement) -> io::Result<MutantResult> {
        match failure.verdict {
            Verdict::CompileError | Verdict::Missing => Ok(MutantResult::Unbuilt),
            Verdict::JudgeError => Err(io::Error::other(format!(
                "a mutant could not be judged on case `{case}`: {}",
                in_words(failure)
            ))),
            _ => {
                self.steps().sort_by_key(|other| !Arc::ptr_eq(other, step));
                Ok(MutantResult::Killed)
            }
        }
    }
}

fn in_words(judgement: &Judgement) -> String {
    let say = |message| Locale::new(Some("en")).say(message);
    judgement
        .message
        .as_ref()
        .map_or(judgement.verdict.to_string(), say)
}
