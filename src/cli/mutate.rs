//! `judge verify --mutate`

use super::{Context, Outcome, Status};
use crate::course::{Course, Exercise};
use crate::engine::Engine;
use crate::report::{FAINT, json, mutants, overview};
use crate::verify::{Options, mutate};
use std::sync::Arc;

pub fn run(
    course: &Course,
    exercises: &[Arc<Exercise>],
    engine: &Engine,
    context: &Context,
) -> Outcome {
    let (text_options, wants_json) = (context.text_options(), context.wants_json()?);
    let options = Options {
        root: &course.root,
        writes: false,
        needs_toolchains: true,
    };
    if !wants_json {
        context.print(
            text_options
                .page()
                .paint(FAINT, overview::course_name(course, text_options.locale))
                + "\n\n",
        );
    }
    let mut tallies = Vec::new();
    for exercise in exercises {
        for reading in 0..exercise.reading_count() {
            let progress = context.progress(1).with_message(exercise.name.clone());
            let step = |count| {
                progress.set_length(count as u64);
                progress.inc(1);
            };
            let tally = mutate::reference(engine, exercise, reading, options, &step)?;
            drop(progress);
            if !wants_json {
                context.print(mutants::text(&tally, text_options));
            }
            tallies.push(tally);
        }
    }
    context.print(if wants_json {
        let mut fields = mutants::json(&tallies);
        fields["course"] = json::course(course);
        json::document(fields)
    } else {
        mutants::conclusion(&tallies, text_options)
    });
    Ok(Status::Fine)
}
