//! `judge show`

use super::{Context, Outcome, Status};
use crate::report::{json, overview};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The exercise's name, as `judge list` gives it
    exercise: String,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    let course = context.course()?;
    let exercise = course.exercise(&args.exercise)?;
    let statement = exercise.statement(context.locale.language())?;
    context.print(if context.wants_json()? {
        let exercise = overview::exercise_json(&exercise, &context.locale);
        json::document(serde_json::json!({ "course": json::course(&course), "exercise": exercise, "statement": statement }))
    } else {
        overview::show(&course, &exercise, statement.as_deref(), context.text_options())
    });
    Ok(Status::Fine)
}
