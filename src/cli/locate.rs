//! `judge locate`

use super::{Context, Outcome, Status, check};
use crate::engine::{self, Task};
use crate::model::{Disclosure, Located, SearchEnd, msg};
use crate::report::locate::Search;
use crate::{diagnose, locate};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The exercise's name, as `judge list` gives it
    exercise: String,
    /// Files, a folder or an archive [default: this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How long to search, such as `30s` or `2min` [default: 10s]
    #[arg(long, value_parser = super::hunt::time)]
    time: Option<Duration>,
    /// Show the edit, and hidden cases in full, for the instructor
    #[arg(long)]
    reveal: bool,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    let wants_json = context.wants_json()?;
    let course = context.course()?;
    let exercise = course.exercise(&args.exercise)?;
    let disclosure = if args.reveal {
        Disclosure::Edit
    } else {
        exercise.locate
    };
    if disclosure == Disclosure::Off {
        return Err(context.refusal(&msg!("locate-off", exercise = exercise.name)));
    }
    let submission = context.submission(&args.paths)?;
    let engine = context.engine(&course, args.paths.clone())?;
    let progress = context.progress(exercise.cases.len() as u64);
    let task = Task::whole(&exercise, submission.clone());
    let findings = diagnose::findings(&engine, vec![task], &|| progress.inc(1)).remove(0);
    drop(progress);
    let result = engine::mark(&exercise, &submission.name, &findings);
    let result = if args.reveal {
        result
    } else {
        result.concealed()
    };
    let (status, time) = (
        check::status(&result),
        args.time.unwrap_or(locate::USUAL_TIME),
    );
    if !wants_json {
        let check = check::Args::of(&args.exercise, &args.paths, args.reveal);
        let rerun = check::rerun(&check, context);
        context.print(check::text(&course, &exercise, &result, &rerun, context));
    }
    let progress = context
        .progress(0)
        .with_message(context.locale.say(&msg!("locate-progress")));
    let located = match status {
        // The report has said what the fault is.
        Status::Fault if !wants_json => return Ok(status),
        Status::Fault => Located {
            end: SearchEnd::NotSearchable,
            strict_flags: None,
        },
        _ => locate::search(&engine, &exercise, &submission, &findings, time, &|| {
            progress.inc(1)
        })?,
    };
    drop(progress);
    let search = Search {
        located: &located,
        disclosure,
        time,
    };
    context.print(match wants_json {
        true => search.json(&course, &result, &context.locale),
        false => search.text(context.text_options()),
    });
    Ok(status)
}
