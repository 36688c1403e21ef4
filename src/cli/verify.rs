//! `judge verify`

use super::context::is_on;
use super::{Context, Format, Outcome, Status};
use crate::report::{self, BOLD, FAINT, json, overview};
use crate::verify::{self, Change, Options, Report};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// [default: all]
    #[arg(value_name = "EXERCISE")]
    exercises: Vec<String>,
    /// Make small changes to each reference, and list those that no case notices
    #[arg(long)]
    mutate: bool,
}

impl Args {
    pub fn of_exercise(name: String) -> Self {
        Self {
            exercises: vec![name],
            mutate: false,
        }
    }
}

pub fn run(args: Args, context: &Context) -> Outcome {
    if context.format == Format::Gradescope {
        return Err("`verify` writes `--format text`, `json` or `junit`".into());
    }
    let course = context.course()?;
    let exercises = match args.mutate {
        true => course.exercises(&args.exercises)?,
        false => course.exercises_to_record(&args.exercises)?,
    };
    let engine = context.engine(&course, Vec::new())?;
    if args.mutate {
        return super::mutate::run(&course, &exercises, &engine, context);
    }
    let options = Options {
        root: &course.root,
        writes: !is_on("CI") && !course.bundled,
        needs_toolchains: is_on("CI"),
    };
    let (text_options, is_text) = (context.text_options(), context.format == Format::Text);
    if is_text {
        let heading = format!(
            "{}, isolation {}",
            overview::course_name(&course, text_options.locale),
            engine.level()
        );
        context.print(text_options.page().paint(FAINT, heading) + "\n\n");
    }
    let mut reports = Vec::new();
    for exercise in &exercises {
        let progress = context.progress(0).with_message(exercise.name.clone());
        let mut report = verify::exercise(&engine, exercise, options, &|| progress.inc(1))?;
        drop(progress);
        // These belong to no exercise, so the last one's report carries them.
        if args.exercises.is_empty() && reports.len() + 1 == exercises.len() {
            let strays = verify::review::left_behind(&course)?;
            report
                .snapshots
                .extend(strays.into_iter().map(|item| item.change));
        }
        if is_text {
            context.print(report::verify::text(&report, text_options));
        }
        reports.push(report);
    }
    context.print(match context.format {
        Format::Json => {
            let mut fields = report::verify::json(&reports, &context.locale);
            fields["course"] = json::course(&course);
            json::document(fields)
        }
        Format::Junit => report::junit::verify(&reports, &context.locale),
        _ => {
            text_options
                .page()
                .paint(BOLD, conclusion(&reports, options))
                + "\n"
        }
    });
    super::github::verify(&course, &reports, context)?;
    Ok(match reports.iter().all(Report::is_sound) {
        _ if reports.iter().any(Report::has_fault) => Status::Fault,
        true => Status::Fine,
        false => Status::FellShort,
    })
}

fn conclusion(reports: &[Report], options: Options<'_>) -> String {
    let (checked, unchecked): (Vec<&Report>, Vec<&Report>) = reports
        .iter()
        .filter(|report| report.is_sound())
        .partition(|report| report.is_checked());
    let unchecked = match unchecked.len() {
        0 => String::new(),
        count => format!(" Nothing was checked in {count}, for lack of a reference."),
    };
    let changes = || reports.iter().flat_map(|report| &report.snapshots);
    let next = match changes().next() {
        None => "",
        Some(_) if !options.writes => {
            " Nothing was written: run `judge verify` and `judge review` outside CI, and commit the result."
        }
        Some(_) if changes().all(|change| change.change == Change::Orphaned) => {
            " Run `judge review` to remove the orphans."
        }
        Some(_) => " The new output is pending: run `judge review`.",
    };
    format!(
        "Sound exercises: {} of {}.{unchecked}{next}",
        checked.len(),
        reports.len()
    )
}
