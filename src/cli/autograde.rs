//! `judge autograde`, which a Gradescope pack runs: one upload, on all the pack's exercises.

use super::{Context, Outcome, Status};
use crate::diagnose;
use crate::engine::{self, Task};
use crate::exchange::pack;
use crate::grading::Matcher;
use crate::model::SubmissionResult;
use crate::report::gradescope;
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
    let recipes = exercises
        .iter()
        .flat_map(|exercise| exercise.settings.build.recipes.values());
    let names = exercises
        .iter()
        .map(|exercise| (exercise.name.clone(), exercise.names()));
    let matched = Matcher::new(names, recipes.flat_map(|recipe| recipe.extensions.clone()))
        .split(upload.files);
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
    let tasks = exercises.iter().zip(matched.parts).map(task).collect();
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
            crate::report::text::result(result, crate::report::Look::plain(&context.locale), None)
        ));
    }
    let results: Vec<SubmissionResult> = results
        .into_iter()
        .map(|result| crate::report::without_hidden_names(result, &context.locale))
        .collect();
    context.print(gradescope::weighted(
        &results.iter().zip(worths).collect::<Vec<_>>(),
        &matched.unmatched,
        &context.locale,
    ));
    Ok(if results.iter().all(|result| result.score.is_some()) {
        Status::Fine
    } else {
        Status::Fault
    })
}
