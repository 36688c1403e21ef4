//! `judge pack`

use super::{Context, Failure, Outcome, Status};
use crate::course::{Course, Exercise};
use crate::exchange::pack::{self, Audience, PackRequest};
use crate::report::{BOLD, NOTICE, json, overview};
use crate::text::{escape, points};
use serde_json::json;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A new or empty folder, or a .zip
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[arg(long = "for", value_name = "WHOM", value_enum, default_value_t = Audience::Students)]
    audience: Audience,
    /// Only this assignment's exercises
    #[arg(long, value_name = "NAME", conflicts_with = "exercises")]
    assignment: Option<String>,
    /// Only this exercise; may be repeated
    #[arg(long = "exercise", value_name = "NAME")]
    exercises: Vec<String>,
    /// A Linux build of the judge to put inside [default: for Gradescope, this one]
    #[arg(long, value_name = "PATH")]
    judge: Option<PathBuf>,
}

/// An assignment's exercises, else the named ones, else all.
pub fn chosen(
    course: &Course,
    assignment: Option<&str>,
    names: &[String],
) -> Result<Vec<Arc<Exercise>>, Failure> {
    let Some(assignment) = assignment else {
        return Ok(course.exercises(names)?);
    };
    let names: Vec<String> = course
        .assignment(assignment)?
        .exercises
        .iter()
        .map(|(name, _)| name.clone())
        .collect();
    Ok(course.exercises(&names)?)
}

pub fn run(args: Args, context: &Context) -> Outcome {
    let as_json = context.wants_json()?;
    let (course, assignment) = (&context.course()?, args.assignment.as_deref());
    let exercises = chosen(course, assignment, &args.exercises)?;
    // A test that has been hidden since its list was accepted would be handed out.
    if exercises.iter().any(|it| it.unit_tests.is_some()) {
        let engine = context.engine(course, Vec::new())?;
        for exercise in &exercises {
            crate::engine::check_test_list(&engine, exercise)?;
            if matches!(args.audience, pack::Audience::Students) {
                crate::engine::check_visible_tests(&engine, exercise)?;
            }
        }
    }
    let packed = pack::pack(&PackRequest {
        course,
        exercises,
        assignment,
        audience: args.audience,
        judge: args.judge.as_deref(),
        out: &args.out,
        locale: &context.locale,
    })?;
    let out = args.out.display().to_string();
    if as_json {
        context.print(json::document(json!({
            "course": json::course(course),
            "out": out,
            "exercises": packed.exercises,
            "max_score": packed.points.map(json::number),
            "notes": packed.notes,
        })));
        return Ok(Status::Fine);
    }
    let mut page = context.text_options().page();
    page.prose(
        0,
        2,
        format!(
            "Packed {} into {}",
            overview::course_name(course, &context.locale),
            page.paint(BOLD, escape(out))
        ),
    );
    let rows: Vec<Vec<String>> = packed
        .exercises
        .iter()
        .map(|exercise| {
            vec![
                escape(&exercise.name),
                page.say(&crate::model::msg!("case-count", count = exercise.cases)),
            ]
        })
        .collect();
    page.table(2, &rows);
    if let Some(total) = packed.points {
        page.prose(
            0,
            2,
            format!(
                "In Gradescope, set the autograder's points to {}.",
                points(total)
            ),
        );
    }
    for note in &packed.notes {
        page.prose(
            0,
            2,
            format!("{} {}", page.paint(NOTICE, "note:"), escape(note)),
        );
    }
    context.print(page.text);
    Ok(Status::Fine)
}
