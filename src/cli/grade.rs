//! `judge grade`

use super::{Context, Failure, Format, Outcome, Status};
use crate::course::Course;
use crate::engine::{self, Engine, Purpose};
use crate::grading::output::RESULTS;
use crate::grading::{
    GradeRequest, GradedClass, GradingError, GradingFolder, Inputs, Runner, Shard,
};
use crate::model::{Isolation, Message, msg};
use crate::platform::PlatformError;
use crate::report::class::{ClassFiles, results_of, text};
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
    let name = args.assignment.as_deref();
    let exercises = super::pack::chosen(&course, name, &args.exercise)?;
    // Before the marks of an earlier run are replaced by blanks.
    for exercise in &exercises {
        engine::check_expectations(exercise)?;
        engine::check_limits(exercise)?;
    }
    let inputs = Inputs {
        download: &args.submissions,
        roster: args.roster.as_deref(),
        gradebook: args.gradebook.as_deref(),
        gradebook_column: args.gradebook_column.as_deref(),
    };
    let folder = GradingFolder::open(&args.out, &inputs.paths(), args.shard)?;
    let hidden = inputs
        .paths()
        .into_iter()
        .chain([&*args.out])
        .map(PathBuf::from);
    let engine = &engine_for_class(context, &course, hidden.collect())?;
    for exercise in &exercises {
        // Any other fault holds this exercise's marks, and leaves the others.
        if let Err(fault @ engine::Fault::TestListOutdated { .. }) =
            engine::check_test_list(engine, exercise)
        {
            return Err(fault.into());
        }
    }
    let request = GradeRequest {
        course: &course,
        assignment: name.zip(name.map(|name| course.assignment(name)).transpose()?),
        exercises: &exercises,
        inputs,
        reveal: args.reveal,
        reuse: !context.shared.no_cache,
    };
    let progress = |cases| {
        let bar = context.progress(cases as u64);
        move || bar.inc(1)
    };
    let judged = folder.judge(&request, engine, progress);
    let judged = judged.map_err(|error| worded(error, context))?;
    let ran = msg!(
        "grade-ran",
        count = judged.cases_run,
        ran = judged.submissions_run,
        all = judged.submission_count(),
        course = course_name(&course, &context.locale)
    );
    let Some(shard) = args.shard else {
        let graded = folder.read_decisions(judged)?;
        let runner = Runner {
            course: &course,
            engine,
            reuse: request.reuse,
        };
        folder.rerun(&graded, runner)?;
        return conclude(&folder, &args.out, &graded, &ran, context);
    };
    let (faults, done) = (judged.faults(), msg!("grade-shard", shard = shard));
    for line in [&ran].into_iter().chain(faults.clone()).chain([&done]) {
        tell(&(context.locale.say(line) + "\n"), context);
    }
    Ok(faults.first().map_or(Status::Fine, |_| Status::Fault))
}

/// Refuses to run a class's programs without isolation, unless that was asked for.
pub(super) fn engine_for_class(
    context: &Context,
    course: &Course,
    hidden: Vec<PathBuf>,
) -> Result<Engine, Failure> {
    let engine = context.engine_for(Purpose::Marks, course, hidden)?;
    if engine.level() == Isolation::None && context.shared.isolation.is_none() {
        return Err(
            "this machine cannot isolate the students' programs, and `judge doctor` says why; \
                    to run them all the same, with your own rights, add `--isolation none`"
                .into(),
        );
    }
    Ok(engine)
}

pub(super) fn check_format(context: &Context) -> Result<(), Failure> {
    match context.format {
        Format::Gradescope => {
            Err("a class has no `--format gradescope`; `judge pack` makes an autograder".into())
        }
        _ => Ok(()),
    }
}

/// Marks a class, writes its files, and prints the outcome.
pub(super) fn conclude(
    folder: &GradingFolder,
    out: &Path,
    graded: &GradedClass,
    effort: &Message,
    context: &Context,
) -> Outcome {
    let marked = &folder.mark(graded)?;
    let (class, locale) = (&marked.class, &context.locale);
    let published = folder.publish(marked, |writer| ClassFiles::start(writer, marked, locale))?;
    let mut text_options = context.text_options();
    text_options.color &= context.format == Format::Text;
    tell(
        &text::summary(class, &published, effort, out, text_options),
        context,
    );
    if context.format == Format::Json {
        for line in BufReader::new(File::open(out.join(RESULTS))?).lines() {
            context.print(line? + "\n");
        }
    } else if context.format == Format::Junit {
        context.print(junit::results(&results_of(marked)?, locale));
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

fn worded(error: GradingError, context: &Context) -> Failure {
    match error {
        GradingError::Platform(PlatformError::Unopened(cause)) => context.locale.say(&cause).into(),
        error => error.into(),
    }
}
