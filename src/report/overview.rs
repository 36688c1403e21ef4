//! A course and its exercises, for `list`, `show` and the head of a report.

use super::json::number;
use super::page::{BOLD, FAINT, TextOptions, TextPage};
use crate::course::{Case, Course, Exercise};
use crate::i18n::Locale;
use crate::model::{SubmissionResult, msg};
use crate::score;
use crate::text::{escape, points};
use serde_json::{Value, json};
use std::sync::Arc;

pub fn course_name(course: &Course, locale: &Locale) -> String {
    match course.bundled {
        true => locale.say(&msg!("course-bundled")),
        false => locale.say(&msg!("course-at", path = course.root.display())),
    }
}

fn title(exercise: &Exercise, locale: &Locale) -> String {
    escape(
        exercise
            .title
            .as_ref()
            .map_or(exercise.name.as_str(), |title| locale.pick(title)),
    )
}

/// What was judged, against what.
pub fn heading(
    course: &Course,
    exercise: &Exercise,
    result: &SubmissionResult,
    options: TextOptions<'_>,
) -> String {
    let mut page = options.page();
    let name = if result.submission == "." {
        page.say(&msg!("this-folder"))
    } else {
        escape(&result.submission)
    };
    let language = result
        .build
        .language
        .as_ref()
        .map_or(String::new(), |language| format!(" ({language})"));
    page.paragraph(format!(
        "{}: {}{language}",
        page.paint(BOLD, title(exercise, options.locale)),
        name
    ));
    let isolation = page.say(&msg!("isolation", level = result.build.isolation));
    page.paragraph(page.paint(
        FAINT,
        format!("{}, {isolation}", course_name(course, options.locale)),
    ));
    page.gap();
    page.text
}

fn size(page: &TextPage<'_>, cases: &[&Case]) -> [String; 2] {
    let most = points(score::sum(cases.iter().map(|case| case.points)));
    [
        page.say(&msg!("case-count", count = cases.len())),
        page.say(&msg!("point-count", points = most)),
    ]
}

pub fn list(course: &Course, exercises: &[Arc<Exercise>], options: TextOptions<'_>) -> String {
    let mut page = options.page();
    if let Some(title) = &course.title {
        page.paragraph(page.paint(BOLD, escape(options.locale.pick(title))));
    }
    page.paragraph(page.paint(FAINT, course_name(course, options.locale)));
    page.gap();
    let row = |exercise: &Arc<Exercise>| {
        [
            [
                page.paint(BOLD, escape(&exercise.name)),
                title(exercise, options.locale),
            ],
            size(&page, &exercise.cases.iter().collect::<Vec<_>>()),
        ]
        .concat()
    };
    page.table(0, &exercises.iter().map(row).collect::<Vec<_>>());
    page.gap();
    for (name, assignment) in &course.assignments {
        let names: Vec<&str> = assignment
            .exercises
            .iter()
            .map(|(name, _)| name.as_str())
            .collect();
        page.tell(&msg!(
            "assignment",
            name = name,
            exercises = names.join(", ")
        ));
    }
    page.gap();
    page.paragraph(page.paint(FAINT, page.say(&msg!("list-next"))));
    page.text
}

pub fn show(
    course: &Course,
    exercise: &Exercise,
    statement: Option<&str>,
    options: TextOptions<'_>,
) -> String {
    let mut page = options.page();
    let own_title = format!("# {}", title(exercise, options.locale));
    for line in statement
        .unwrap_or(&own_title)
        .lines()
        .map(|line| escape(line.replace('\t', "    ")))
    {
        page.line(
            0,
            if line.starts_with('#') {
                page.paint(BOLD, line)
            } else {
                line
            },
        );
    }
    page.gap();
    let named = exercise
        .groups
        .iter()
        .enumerate()
        .map(|(at, group)| (Some(at), group.name.clone()));
    for (group, name) in [(None, page.say(&msg!("ungrouped")))]
        .into_iter()
        .chain(named)
    {
        let cases: Vec<&Case> = exercise
            .cases
            .iter()
            .filter(|case| case.group == group)
            .collect();
        let visible: Vec<&str> = cases
            .iter()
            .filter(|case| !case.settings.hidden)
            .map(|case| case.name.as_str())
            .take(50)
            .collect();
        let names = if visible.is_empty() {
            page.say(&msg!("group-hidden"))
        } else {
            visible.join(", ")
        };
        if !cases.is_empty() {
            page.paragraph(format!(
                "{} ({}): {names}",
                page.paint(BOLD, name),
                size(&page, &cases).join(", ")
            ));
        }
    }
    for reading in &exercise.readings {
        let description = reading
            .description
            .as_ref()
            .map_or("", |text| options.locale.pick(text));
        page.tell(&msg!(
            "reading-listed",
            name = reading.name,
            description = description
        ));
    }
    page.gap();
    page.paragraph(page.paint(FAINT, course_name(course, options.locale)));
    page.text
}

pub fn exercise_json(exercise: &Exercise, locale: &Locale) -> Value {
    let case = |case: &Case| {
        json!({
            "name": case.name,
            "group": case.group.map(|at| &exercise.groups[at].name),
            "hidden": case.settings.hidden,
            "max_score": number(case.points),
        })
    };
    json!({
        "name": exercise.name,
        "title": exercise.title.as_ref().map(|title| locale.pick(title)),
        "max_score": number(exercise.max_score()),
        "cases": exercise.cases.iter().map(case).collect::<Vec<_>>(),
    })
}
