//! A digest of all that can change a case's judgement, so that a stored one can be trusted.

use super::fault::Fault;
use super::resources::Engine;
use crate::course::{Case, Exercise};
use crate::digest::{self, Digest};
use crate::memo::Memo;
use crate::model::{Compare, OracleSettings, Settings};
use std::sync::Arc;

/// One for each case. Points and hints are no part of it, and hiddenness only among unit tests.
pub fn case_keys(engine: &Engine, exercise: &Exercise) -> Vec<String> {
    let (files, shared) = (&engine.course_files, Memo::default());
    let key = |case: &Case| {
        let settings = shared.get(Arc::as_ptr(&case.settings), || {
            settings_key(engine, exercise, &case.settings).ok()
        });
        // What cannot be read is a judge-error, which is never kept.
        let content = files.case(exercise, case).ok().map(|data| data.digest());
        Digest::default().add_value(&(settings, content)).finish()
    };
    exercise.cases.iter().map(key).collect()
}

fn settings_key(
    engine: &Engine,
    exercise: &Exercise,
    settings: &Settings,
) -> Result<String, Fault> {
    let (files, frameworks) = (&engine.course_files, &engine.frameworks);
    // Named one by one, so that a new setting cannot be forgotten here.
    let Settings {
        compare,
        limits,
        args: _,
        files: _,
        exit,
        stderr,
        expect_files: _,
        channel,
        ignore_prompts,
        oracle,
        call,
        build,
        warning_penalty: _,
        hint: _,
        hidden: _,
    } = settings;
    let mut digest = Digest::default();
    digest.add(digest::JUDGE).add_value(&(
        compare,
        limits,
        exit,
        stderr,
        channel,
        ignore_prompts,
        oracle,
        call,
        build,
        exercise.names(),
    ));
    let additions = files.additions(exercise, build)?;
    digest
        .add_files(&additions.provided)
        .add_files(&additions.drivers);
    if let Some(tests) = frameworks.tests(exercise, build)? {
        // The recipe names the framework's own files by their content.
        let recipe = frameworks.recipe(&engine.toolchain, exercise, build, &tests)?;
        let hidden = exercise
            .cases
            .iter()
            .filter(|it| it.is_test() && it.settings.hidden);
        let hidden = Vec::from_iter(hidden.map(|case| &case.name));
        digest
            .add_files(&tests.suite.files)
            .add_value(&(recipe, hidden));
    }
    if let Compare::Checker(helper) = compare {
        digest.add_files(&*files.helper(exercise, &helper.path)?);
    }
    if let Some(OracleSettings::Program(helper)) = oracle {
        digest.add_files(&*files.helper(exercise, &helper.path)?);
    }
    if *ignore_prompts {
        digest.add_value(&*files.answers(exercise));
    }
    Ok(digest.finish())
}
