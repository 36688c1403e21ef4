//! `judge list`

use super::{Context, Outcome, Status};
use crate::report::{json, overview};

pub fn run(context: &Context) -> Outcome {
    let course = context.course()?;
    let exercises = course.exercises(&[])?;
    context.print(if context.wants_json()? {
        let exercises: Vec<_> = exercises
            .iter()
            .map(|exercise| overview::exercise_json(exercise, &context.locale))
            .collect();
        json::document(
            serde_json::json!({ "course": json::course(&course), "exercises": exercises }),
        )
    } else {
        overview::list(&course, &exercises, context.text_options())
    });
    Ok(Status::Fine)
}
