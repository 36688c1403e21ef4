//! Gradescope's autograder zip: two scripts, the judge, and every case. No reference goes in.

use super::course_keys::course_keys;
use super::libraries::{self, Libraries};
use super::request::{PackRequest, Packed, PackedExercise};
use super::{binary, container, contents, toolchains, unit_tests};
use crate::course::{Course, Exercise};
use crate::exchange::tree::{self, Blob, Tree};
use crate::exchange::{Result, refuse, toml_text};
use crate::score::{self, Weighted};
use std::sync::Arc;

const SETUP: &str = include_str!("../templates/setup.sh");
const RUN: &str = include_str!("../templates/run_autograder.sh");

/// What one point of each exercise adds to the mark. A rubric's share is left for the instructor to give.
pub fn point_worths(
    course: &Course,
    assignment: Option<&str>,
    exercises: &[Arc<Exercise>],
) -> Result<Vec<f64>> {
    let rules = assignment.map(|name| course.assignment(name)).transpose()?;
    let weigh = |one: &Arc<Exercise>| Weighted::new(&one.name, one.max_score(), &one.rubric, rules);
    match exercises.iter().map(weigh).collect() {
        Ok::<Vec<_>, _>(all) => Ok(score::point_worths(&all, rules.and(course.scale))),
        Err(cause) => refuse!("{cause}"),
    }
}

pub fn files(request: &PackRequest<'_>, packed: &mut Packed) -> Result<Tree> {
    let (mut course, mut libraries) = (Tree::new(), Libraries::default());
    for exercise in &request.exercises {
        libraries.add(
            request.course,
            exercise,
            exercise.cases.iter(),
            &mut packed.notes,
        )?;
        course.extend(contents::of_cases(
            request.course,
            exercise,
            exercise.cases.iter(),
        )?);
        let data = Some(exercise.folder.join("data")).filter(|folder| folder.is_dir());
        course.extend(contents::gather(request.course, data)?);
        let mut keys = toml_text::read(&exercise.folder.join("exercise.toml"))?;
        keys.remove("generator");
        course
            .extend(unit_tests::pack(request.course, exercise, request.audience, &mut keys)?.files);
        libraries::make_portable(&mut keys);
        course.insert(
            format!("cases/{}/exercise.toml", exercise.name),
            Blob::text(toml_text::render(&keys)),
        );
        packed.exercises.push(PackedExercise {
            name: exercise.name.clone(),
            cases: exercise.cases.len(),
        });
        if !exercise.rubric.is_empty() {
            packed.notes.push(format!("the rubric of {} is not scored by the autograder; add it as a manual question in Gradescope", exercise.name));
        }
    }
    let keys = course_keys(request.course, &packed.exercises, request.assignment)?;
    course.insert(
        "cases/course.toml".into(),
        Blob::text(toml_text::render(&keys)),
    );
    let worths = point_worths(request.course, request.assignment, &request.exercises)?;
    packed.points = Some(score::sum(
        request
            .exercises
            .iter()
            .zip(worths)
            .map(|(exercise, worth)| exercise.max_score() * worth),
    ));
    let mut arguments = String::new();
    if let Some(name) = request.assignment {
        let Ok(quoted) = shlex::try_quote(name) else {
            refuse!("a script cannot name the assignment `{name}`; rename it");
        };
        arguments = format!("--assignment={quoted}");
        if request.course.assignment(name)?.deadline.is_some() {
            packed.notes.push(
                "the autograder applies no deadline or late penalty; set those in Gradescope"
                    .into(),
            );
        }
    }
    packed.notes.extend(container::warnings(&request.exercises));
    let judge = request
        .judge
        .map_or_else(std::env::current_exe, |path| Ok(path.to_owned()))?;
    let packages = toolchains::packages(request, &mut packed.notes)?;
    let requirements = libraries.pip_arguments("course/").unwrap_or_default();
    let setup = SETUP
        .replace("@PACKAGES@", &packages)
        .replace("@REQUIREMENTS@", &requirements);
    course.extend(libraries.files);
    let mut files = Tree::from([
        ("judge".into(), binary::read(&judge, &mut packed.notes)?),
        ("setup.sh".into(), Blob::Executable(setup.into())),
        (
            "run_autograder".into(),
            Blob::Executable(RUN.replace("@ARGUMENTS@", &arguments).into()),
        ),
    ]);
    files.extend(tree::within("course", course));
    Ok(files)
}
