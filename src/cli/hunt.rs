//! `judge hunt`

use super::{Context, Failure, Outcome, Status};
use crate::course::{Course, Exercise};
use crate::hunt::save::{self, NewCase};
use crate::hunt::{self, Counterexample, Hunt, HuntError, Plan};
use crate::model::msg;
use crate::report::hunt::{Hunted, Saved};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

const LONGEST_TIME: Duration = Duration::from_secs(24 * 3600);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The exercise's name, as `judge list` gives it
    exercise: String,
    /// Files, a folder or an archive [default: this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The same seed tries the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to search and shrink, such as `30s` or `2min`
    #[arg(long, default_value = "10s", value_parser = time)]
    time: Duration,
    /// Add what is found to the exercise, as a case
    #[arg(long)]
    save: bool,
    /// Play every game that the exercise's oracle knows, and count their lengths
    #[arg(long, conflicts_with_all = ["seed", "time"])]
    exhaustive: bool,
}

pub fn time(text: &str) -> Result<Duration, &'static str> {
    let parse = |text: &str| Duration::try_from(text.parse::<jiff::SignedDuration>().ok()?).ok();
    parse(text)
        .or_else(|| parse(&format!("{text}s")).filter(|_| text.parse::<f64>().is_ok()))
        .filter(|time| !time.is_zero() && *time <= LONGEST_TIME)
        .ok_or("write a time of up to 24h, such as `500ms`, `30s` or `2min`")
}

pub fn run(args: Args, context: &Context) -> Outcome {
    let wants_json = context.wants_json()?;
    let course = context.course()?;
    let exercise = course.exercise(&args.exercise)?;
    let submission = context.submission(&args.paths)?;
    let name = submission.name.clone();
    let engine = context.engine(&course, args.paths.clone())?;
    let in_words = |fault: HuntError| fault.say(&context.locale);
    let hunt = Hunt::new(&engine, &exercise, submission).map_err(in_words)?;
    let (plan, length) = match args.exhaustive {
        true => (Plan::Exhaustive, hunt.game_count().unwrap_or(0)),
        false => (
            Plan::Random {
                seed: args.seed,
                time: args.time,
            },
            0,
        ),
    };
    let progress = context
        .progress(length as u64)
        .with_message(context.locale.say(&msg!("hunt-progress")));
    let report = hunt.run(plan, &|| progress.inc(1));
    drop(progress);
    let report = report.map_err(in_words)?;
    let saved = match &report.outcome {
        hunt::Outcome::Found(found) if args.save => Some(keep(&course, &exercise, found, context)?),
        _ => None,
    };
    let hunted = Hunted {
        course: &course,
        exercise: &exercise,
        submission: &name,
        report: &report,
        saved: saved.as_ref(),
    };
    context.print(match wants_json {
        true => hunted.json(&context.locale),
        false => hunted.text(context.text_options()),
    });
    match (saved, report.outcome) {
        (Some(Saved::Failed { cause, .. }), _) => Err(cause.into()),
        (_, hunt::Outcome::Found(_) | hunt::Outcome::Blocked(_)) => Ok(Status::FellShort),
        _ => Ok(Status::Fine),
    }
}

fn keep(
    course: &Course,
    exercise: &Exercise,
    found: &Counterexample,
    context: &Context,
) -> Result<Saved, Failure> {
    let new = NewCase::new(exercise, found)?;
    if course.bundled {
        return Ok(Saved::Bundled { toml: new.toml });
    }
    if let Some(twin) = save::twin(exercise, found) {
        return Ok(Saved::Already {
            case: twin.name.clone(),
        });
    }
    let loads = || {
        course
            .exercise(&exercise.name)
            .map(drop)
            .map_err(|error| io::Error::other(error.to_string()))
    };
    Ok(match new.append(exercise, loads) {
        Ok(path) => Saved::Added {
            case: new.name,
            path,
        },
        Err(error) => Saved::Failed {
            toml: new.toml,
            cause: format!("{}\n{error}", context.locale.say(&msg!("hunt-save-failed"))),
        },
    })
}
