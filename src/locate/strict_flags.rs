//! Whether only the course's flags keep a program from building. An instructor wants to know.

use super::confirm::{self, Finding};
use super::subject::Subject;
use crate::course::{Exercise, built_in_recipes};
use crate::engine::Candidate;
use crate::language::fixes::is_strict_flag;
use crate::model::StrictFlags;
use std::sync::Arc;

/// Nothing if the program builds with them, or does not build without them.
pub fn without_them(subject: &Subject<'_>) -> Option<StrictFlags> {
    let (case, language) = (
        subject.unbuilt_case()?,
        subject.findings.build.language.as_ref()?,
    );
    let usual = built_in_recipes().remove(language)?.build;
    let is_added = |word: &String| is_strict_flag(word) && !usual.contains(word);
    let build = &case.settings.build;
    let mut flags = build.recipes.get(language)?.build.clone();
    flags.retain(is_added);
    flags.extend(
        build
            .warnings_fail
            .then(|| "warnings = \"fail\"".to_owned()),
    );
    if flags.is_empty() {
        return None;
    }
    let mut exercise = Exercise::clone(subject.exercise);
    for settings in exercise
        .cases
        .iter_mut()
        .map(|it| &mut it.settings)
        .chain([&mut exercise.settings])
    {
        let build = Arc::make_mut(&mut Arc::make_mut(settings).build);
        build.warnings_fail = false;
        Arc::make_mut(&mut build.recipes)
            .get_mut(language)?
            .build
            .retain(|word| !is_added(word));
    }
    let (exercise, submission) = (Arc::new(exercise), || subject.submission.clone());
    let relaxed = exercise.cases.iter().find(|it| it.name == case.name)?;
    Candidate::of(subject.engine, &exercise, submission())
        .build_for(relaxed)
        .ok()?;
    let (finding, _) = confirm::judge(subject, &exercise, submission()).ok()?;
    Some(StrictFlags {
        flags: flags.join(" "),
        passes_without: finding == Finding::Holds,
    })
}
