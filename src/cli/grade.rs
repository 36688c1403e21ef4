//! `judge grade`

use super::{Context, Failure, Format, Outcome, Status};
use crate::course::Course;
use crate::engine::{self, Engine, Purpose};
use crate::grading::output::RESULTS;
use crate::grading::{
    GradeRequest, GradedClass, GradingError, GradingFolder, Inputs, MarkedClass, Published, Runner,
    SearchRequest, Shard,
};
use crate::locate;
use crate::model::{Isolation, Message, msg};
use crate::platform::PlatformError;
use crate::report::class::{ClassFiles, results_of, text};
use crate::report::overview::course_name;
use crate::report::{TextOptions, junit};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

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
    /// Once the marks are written, search each failing program for the line at fault
    #[arg(long, conflicts_with = "shard")]
    locate: bool,
    /// How long to search each program, such as `30s` or `2min` [default: 10s]
    #[arg(long, requires = "locate", value_parser = super::hunt::time)]
    time: Option<Duration>,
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
    let hidden = Vec::from_iter(hidden);
    let engine = &engine_for_class(context, &course, hidden.clone())?;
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
    let judged = folder.judge(&request, engine, |cases| progress(cases, context));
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
        let mut written = Written::new(&folder, &graded, context)?;
        written.tell_summary(&ran, &args.out, context);
        if args.locate {
            let request = SearchRequest {
                exercises: &exercises,
                engine: &context.engine(&course, hidden)?,
                time: args.time.unwrap_or(locate::USUAL_TIME),
                reuse: request.reuse,
            };
            written = written.with_fixes(&request, context)?;
        }
        return written.conclude(&args.out, context);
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

/// Shows a bar, and gives what to call after each step.
fn progress(steps: usize, context: &Context) -> impl Fn() + Sync + use<> {
    let bar = context.progress(steps as u64);
    move || bar.inc(1)
}

/// A class whose marks and files are written.
pub(super) struct Written<'a> {
    folder: &'a GradingFolder,
    graded: &'a GradedClass,
    marked: MarkedClass<'a>,
    published: Published,
}

impl<'a> Written<'a> {
    pub fn new(
        folder: &'a GradingFolder,
        graded: &'a GradedClass,
        context: &Context,
    ) -> Result<Self, Failure> {
        let (marked, locale) = (folder.mark(graded)?, &context.locale);
        let published =
            folder.publish(&marked, |writer| ClassFiles::start(writer, &marked, locale))?;
        Ok(Self {
            folder,
            graded,
            marked,
            published,
        })
    }

    /// `effort` says what was run or merged.
    pub fn tell_summary(&self, effort: &Message, out: &Path, context: &Context) {
        let (class, options) = (&self.marked.class, text_options(context));
        tell(
            &text::summary(class, &self.published, effort, out, options),
            context,
        );
    }

    /// Searches for fixes, and writes the files again if that found anything new.
    fn with_fixes(self, request: &SearchRequest, context: &Context) -> Result<Self, Failure> {
        let searches = self.folder.locate(self.graded, request, |count| {
            if count > 0 {
                let searching = msg!("grade-searching", count = count);
                tell(&format!("\n{}\n", context.locale.say(&searching)), context);
            }
            progress(count, context)
        })?;
        let written = match searches.searched {
            0 => self,
            _ => Self::new(self.folder, self.graded, context)?,
        };
        let (class, overview) = (&written.marked.class, &written.published.overview);
        tell(
            &text::searches(class, overview, &searches, text_options(context)),
            context,
        );
        Ok(written)
    }

    /// Prints the results in a format for machines, and gives the exit status.
    pub fn conclude(&self, out: &Path, context: &Context) -> Outcome {
        if context.format == Format::Json {
            for line in BufReader::new(File::open(out.join(RESULTS))?).lines() {
                context.print(line? + "\n");
            }
        } else if context.format == Format::Junit {
            context.print(junit::results(&results_of(&self.marked)?, &context.locale));
        }
        match self.published.overview.unmarked() {
            0 => Ok(Status::Fine),
            count => Err(format!("a fault of the judge left {count} of {} students without a mark; mend it, and grade again", self.marked.class.students.len()).into()),
        }
    }
}

fn text_options(context: &Context) -> TextOptions<'_> {
    let mut options = context.text_options();
    options.color &= context.format == Format::Text;
    options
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
