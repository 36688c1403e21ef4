//! `judge autograde`, which a Gradescope pack runs: one upload, on all the pack's exercises.

use super::{Context, Outcome, Status};
use crate::diagnose;
use crate::engine::{self, Task};
use crate::exchange::pack;
use crate::model::SubmissionResult;
use crate::platform::ExerciseMatcher;
use crate::report::{gradescope, without_hidden_names};
use crate::score;
use crate::submission::Submission;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    upload: PathBuf,
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    let (course, assignment) = (context.course()?, args.assignment.as_deref());
    let exercises = super::pack::chosen(&course, assignment, &[])?;
    let worths = pack::point_worths(&course, assignment, &exercises)?;
    let upload = match Submission::read(std::slice::from_ref(&args.upload)) {
        Ok(upload) => upload,
        Err(cause) => {
            context.print(gradescope::unscored(
                std::slice::from_ref(&cause),
                &context.locale,
            ));
            return Err(context.locale.say(&cause).into());
        }
    };
    let matched = ExerciseMatcher::of(&exercises).split(upload.files);
    let task = |(exercise, files)| {
        Task::whole(
            exercise,
            Submission {
                name: upload.name.clone(),
                files,
                notes: upload.notes.clone(),
            },
        )
    };
    let tasks = exercises.iter().zip(matched.exercises).map(task).collect();
    let engine = context.engine(&course, vec![args.upload])?;
    let findings = diagnose::findings(&engine, tasks, &|| {});
    let results: Vec<SubmissionResult> = exercises
        .iter()
        .zip(&findings)
        .map(|(exercise, findings)| engine::mark(exercise, "", findings))
        .collect();
    // Gradescope shows this log to the instructor alone, who needs the hidden cases too.
    context.note(format!("isolation {}", engine.level()));
    for result in &results {
        context.note(format!(
            "{}\n{}",
            result.exercise,
            crate::report::text::result(
                result,
                crate::report::TextOptions::plain(&context.locale),
                None
            )
        ));
    }
    let conceal = |result| without_hidden_names(result, &context.locale);
    let mut results = Vec::from_iter(results.into_iter().map(conceal));
    for (result, worth) in results.iter_mut().zip(worths) {
        score::rescale(result, worth);
    }
    context.print(gradescope::results(
        &results,
        &Vec::from_iter(matched.unmatched.into_values()),
        &context.locale,
    ));
    Ok(score::total(&results).map_or(Status::Fault, |_| Status::Fine))
}
