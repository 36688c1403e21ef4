//! `judge grade`

use super::{Context, Failure, Format, Outcome, Status};
use crate::engine::{self, Purpose};
use crate::grading::shard::{self, Shard};
use crate::grading::{self, Class, ClassError, Grader, Inputs, Keyed, Store, overrides};
use crate::model::{Isolation, Message, msg};
use crate::report::class::{RESULTS, check_place, list_earlier_files, publish, results_of, text};
use crate::report::junit;
use crate::report::overview::course_name;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub struct Args {
    /// A platform's download, a folder or archive with an entry for each student, or a manifest CSV
    submissions: PathBuf,
    /// The folder for the grades, the report and the feedback
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// An exercise to grade; may be repeated
    #[arg(long, value_name = "NAME", group = "what")]
    exercise: Vec<String>,
    /// An assignment of course.toml, with its weights and deadline
    #[arg(long, value_name = "NAME", group = "what")]
    assignment: Option<String>,
    /// A CSV or workbook of the students, with their teams and personal deadlines
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// A Moodle grading worksheet or a Canvas export, of which a copy is filled in
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The assignment's column in a Canvas export that has several
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    gradebook_column: Option<String>,
    /// Show hidden cases in the students' feedback
    #[arg(long)]
    reveal: bool,
    /// Judge only the I-th of N shares, for `judge merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    check_format(context)?;
    let course = context.course()?;
    let assignment = match &args.assignment {
        Some(name) => Some((name.as_str(), course.assignment(name)?)),
        None => None,
    };
    let names = assignment
        .map(|(_, rules)| Vec::from_iter(rules.exercises.iter().map(|(name, _)| name.clone())));
    let exercises = course.exercises(names.as_ref().unwrap_or(&args.exercise))?;
    // Before the marks of an earlier run are replaced by blanks.
    exercises
        .iter()
        .try_for_each(|exercise| engine::check_expectations(exercise))?;
    exercises
        .iter()
        .try_for_each(|exercise| engine::check_limits(exercise))?;
    let inputs = Inputs {
        download: &args.submissions,
        roster: args.roster.as_deref(),
        gradebook: args.gradebook.as_deref(),
        gradebook_column: args.gradebook_column.as_deref(),
    };
    let paths: Vec<&Path> = [inputs.download]
        .into_iter()
        .chain(inputs.roster)
        .chain(inputs.gradebook)
        .collect();
    check_place(&args.out, &paths)?;
    let store = &Store::claim(&args.out)?;
    list_earlier_files(&args.out, store)?;
    shard::begin(store, args.shard)?;

    let hidden = paths.iter().map(PathBuf::from).chain([args.out.clone()]);
    let engine = &context.engine_for(Purpose::Marks, &course, hidden.collect())?;
    if engine.level() == Isolation::None && context.shared.isolation.is_none() {
        return Err(
            "this machine cannot isolate the students' programs, and `judge doctor` says why; \
                    to run them all the same, with your own rights, add `--isolation none`"
                .into(),
        );
    }
    let exercises: &Vec<Keyed> = &exercises
        .into_iter()
        .map(|exercise| Keyed::new(exercise, engine))
        .collect();
    let scheme = grading::scheme(&course, assignment, exercises, engine, args.reveal)?;
    let (class, locator) = grading::read(&inputs, scheme, exercises, &course.exercise_names)
        .map_err(|error| worded(error, context))?;
    // A slip in the sheet should not wait for the end of a long run to be told.
    overrides::read(&args.out, &class, store)?;
    store.keep_late_sources(&class, exercises, &locator)?;

    let works = args.shard.map_or_else(
        || Vec::from_iter(class.works()),
        |shard| shard.share(&class),
    );
    let grader = Grader {
        store,
        engine,
        exercises,
        locator: &locator,
        reuses: !context.shared.no_cache,
    };
    let jobs = grader.jobs(works.iter().copied())?;
    let cases: usize = jobs.iter().map(|job| job.cases.len()).sum();
    let progress = context.progress(cases as u64);
    grader.run(&jobs, &|| progress.inc(1))?;
    drop(progress);

    let ran = msg!(
        "grade-ran",
        count = cases,
        ran = jobs.len(),
        all = works.len(),
        course = course_name(&course, &context.locale)
    );
    let Some(shard) = args.shard else {
        return conclude(&args.out, store, class, &ran, context);
    };
    let faults = store.faults(&class, &works)?;
    shard.finish(store, &class)?;
    let lines = [ran]
        .into_iter()
        .chain(faults.iter().cloned())
        .chain([msg!("grade-shard", shard = shard)]);
    let lines: String = lines.map(|line| context.locale.say(&line) + "\n").collect();
    tell(&lines, context);
    Ok(if faults.is_empty() {
        Status::Fine
    } else {
        Status::Fault
    })
}

pub(super) fn check_format(context: &Context) -> Result<(), Failure> {
    match context.format {
        Format::Gradescope => {
            Err("a class has no `--format gradescope`; `judge pack` makes an autograder".into())
        }
        _ => Ok(()),
    }
}

/// Marks a class whose works are all stored, writes its files, and prints the outcome.
pub(super) fn conclude(
    out: &Path,
    store: &Store,
    mut class: Class,
    effort: &Message,
    context: &Context,
) -> Outcome {
    let published = publish(out, store, &mut class, &context.locale)?;
    let mut look = context.look();
    look.color &= context.format == Format::Text;
    tell(
        &text::summary(&class, &published, effort, out, look),
        context,
    );
    if context.format == Format::Json {
        for line in BufReader::new(File::open(out.join(RESULTS))?).lines() {
            context.print(line? + "\n");
        }
    } else if context.format == Format::Junit {
        let mut results = Vec::new();
        for student in &class.students {
            results.extend(results_of(store.mark(&student.id)?));
        }
        context.print(junit::results(&results, &context.locale));
    }
    match published.overview.unmarked() {
        0 => Ok(Status::Fine),
        count => Err(format!("a fault of the judge left {count} of {} students without a mark; mend it, and grade again", class.students.len()).into()),
    }
}

/// Words for people make way on stdout for a format for machines.
fn tell(words: &str, context: &Context) {
    match context.format {
        Format::Text => context.print(words),
        _ => context.note(words),
    }
}

fn worded(error: ClassError, context: &Context) -> Failure {
    match error {
        ClassError::Download(cause) => context.locale.say(&cause).into(),
        error => error.into(),
    }
}
