//! `judge check`

use super::{Context, Failure, Format, Outcome, Status};
use crate::course::{self, Case, Course, Exercise};
use crate::engine::{self, Origin, Task};
use crate::model::{Disclosure, Isolation, SubmissionResult, TestPattern, Verdict, msg};
use crate::report::text::Rerun;
use crate::report::{self, overview};
use crate::submission::Submission;
use crate::toolchain::Program;
use crate::{diagnose, locate};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Debug, Default, clap::Args)]
pub struct Args {
    /// The exercise's name, as `judge list` gives it
    exercise: String,
    /// Files, a folder or an archive [default: this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Judge only this case; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
    /// Judge again each time a file is saved
    #[arg(long, conflicts_with = "command")]
    watch: bool,
    /// Show hidden cases in full, for the instructor
    #[arg(long)]
    reveal: bool,
    /// A program that is already built. It runs with no isolation
    #[arg(last = true, conflicts_with = "paths")]
    command: Vec<String>,
}

impl Args {
    /// Those of a plain check of these files.
    pub fn of(exercise: &str, paths: &[PathBuf], reveal: bool) -> Self {
        Self {
            exercise: exercise.to_owned(),
            paths: paths.to_vec(),
            reveal,
            ..Self::default()
        }
    }
}

pub fn run(args: Args, context: &Context) -> Outcome {
    if args.watch {
        return super::watch::run(&args.paths, context, |submission| {
            check(&args, submission, context)
        });
    }
    let given = Submission {
        name: args.command.join(" "),
        ..Submission::default()
    };
    check(
        &args,
        if args.command.is_empty() {
            context.submission(&args.paths)?
        } else {
            given
        },
        context,
    )
}

fn check(args: &Args, submission: Submission, context: &Context) -> Outcome {
    let course = context.course()?;
    let exercise = course.exercise(&args.exercise)?;
    let name = submission.name.clone();
    let mut task = Task {
        cases: chosen_cases(&exercise, &args.cases, context)?,
        ..Task::whole(&exercise, submission)
    };
    let engine = if args.command.is_empty() {
        context.engine(&course, args.paths.clone())?
    } else if context.shared.isolation > Some(Isolation::None) {
        return Err(context.refusal(&msg!("command-has-no-isolation")));
    } else if task.cases.iter().any(|&at| exercise.cases[at].is_call()) {
        return Err(context.refusal(&msg!("command-has-no-functions")));
    } else {
        let program = Program::given(&args.command, exercise.settings.build.recipes.values())?;
        task.origin = Origin::Built(Arc::new(program));
        context.engine_at(Some(Isolation::None), Vec::new())?
    };
    let progress = context.progress(task.cases.len() as u64);
    let findings = diagnose::findings(&engine, vec![task], &|| progress.inc(1)).remove(0);
    drop(progress);
    let result = engine::mark(&exercise, &name, &findings);
    drop(findings);
    let result = if args.reveal {
        result
    } else {
        result.concealed()
    };
    match context.format {
        Format::Text => {
            let may_locate = args.command.is_empty()
                && (args.reveal || exercise.locate != Disclosure::Off)
                && locate::is_searchable(&exercise, &result.build);
            let mut rerun = rerun(args, context);
            rerun.locate = may_locate.then(|| command_line("locate", args, context));
            context.print(text(&course, &exercise, &result, &rerun, context));
        }
        _ => context.print(context.render(&course, std::slice::from_ref(&result))),
    }
    super::github::check(&result, context)?;
    Ok(status(&result))
}

pub fn text(
    course: &Course,
    exercise: &Exercise,
    result: &SubmissionResult,
    rerun: &Rerun,
    context: &Context,
) -> String {
    let options = context.text_options();
    overview::heading(course, exercise, result, options)
        + &report::text::result(result, options, Some(rerun))
}

pub fn status(result: &SubmissionResult) -> Status {
    match result.score {
        None => Status::Fault,
        Some(score) if result.verdict != Verdict::Accepted || score < result.max_score => {
            Status::FellShort
        }
        Some(_) => Status::Fine,
    }
}

pub fn chosen_cases(
    exercise: &Exercise,
    names: &[String],
    context: &Context,
) -> Result<Vec<usize>, Failure> {
    let cases = &exercise.cases;
    let mut chosen = BTreeSet::from_iter((0..cases.len()).filter(|_| names.is_empty()));
    for name in names {
        let those = |is: &dyn Fn(&Case) -> bool| {
            Vec::from_iter((0..cases.len()).filter(|&at| is(&cases[at])))
        };
        let mut meant = those(&|case| case.name.eq_ignore_ascii_case(name));
        if let (true, Ok(pattern)) = (meant.is_empty(), TestPattern::new(name)) {
            meant = those(&|case| case.is_test() && pattern.matches(&case.name));
        }
        if meant.is_empty() {
            let known: Vec<&String> = cases.iter().map(|case| &case.name).collect();
            let unknown = course::unknown_name("case", name, &known);
            return Err(crate::text::clip(context.locale.say(&unknown), 600).into());
        }
        chosen.extend(meant);
    }
    Ok(Vec::from_iter(chosen))
}

pub fn rerun(args: &Args, context: &Context) -> Rerun {
    Rerun {
        before_case: command_line("check", args, context),
        locate: None,
        after_case: if args.command.is_empty() {
            String::new()
        } else {
            format!(" -- {}", join(&args.command))
        },
    }
}

/// One that was started as `./judge`, or by `cargo run`, may not be on the PATH.
fn program_name() -> String {
    let typed = std::env::args_os().next().map(PathBuf::from);
    let relative = typed.filter(|path| path.is_relative());
    relative.map_or("judge".into(), |path| path.to_string_lossy().into_owned())
}

fn command_line(command: &str, args: &Args, context: &Context) -> String {
    let path = |path: &PathBuf| match path.to_string_lossy() {
        name if name.starts_with('-') => format!("./{name}"),
        name => name.into_owned(),
    };
    let mut words: Vec<String> = vec![program_name(), command.into(), args.exercise.clone()];
    words.extend(args.paths.iter().map(path));
    words.extend(
        context
            .shared
            .course
            .iter()
            .flat_map(|course| ["--course".into(), path(course)]),
    );
    words.extend(
        context
            .shared
            .isolation
            .iter()
            .flat_map(|level| ["--isolation".into(), level.to_string()]),
    );
    words.extend(args.reveal.then(|| "--reveal".into()));
    join(&words)
}

fn join(words: &[String]) -> String {
    Vec::from_iter(words.iter().map(|word| crate::os::shell_word(word))).join(" ")
}
