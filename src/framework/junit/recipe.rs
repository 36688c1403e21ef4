//! The course's recipe for Java, changed to build and run with JUnit.

use super::jars::JarFinder;
use super::libraries;
use crate::framework::setup::Setup;
use crate::model::{Files, Recipe};
use crate::toolchain::ToolchainError;
use crate::{disk, os};
use include_dir::{Dir, include_dir};
use std::path::PathBuf;

static RUNNER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/framework/junit/runner");
const RUNNER_CLASS: &str = "giudice.junit.Runner";

pub fn with_junit(setup: &Setup<'_>) -> Result<Recipe, ToolchainError> {
    let mut recipe = setup.recipe.clone();
    // Copies, since the sandbox shows a program nothing of the home folder.
    let mut copies = Files::new();
    for (at, jar) in JarFinder::new(setup)?.find(setup.suite)?.iter().enumerate() {
        tracing::debug!(?jar, "for the tests");
        copies.insert(
            format!("{at:02}-{}", disk::file_name(jar)),
            disk::read(jar)?,
        );
    }
    let names: Vec<String> = copies.keys().cloned().collect();
    let folder = setup.shared_folder(&recipe, copies, &[])?;
    let mut class_path: Vec<PathBuf> = names.iter().map(|name| folder.join(name)).collect();
    recipe.readable.push(folder.to_string_lossy().into_owned());

    put_first_on_class_path(&mut recipe.build, &class_path, ".");
    // Each error shows a test that does not compile, so none may be left unsaid.
    add_options(&mut recipe.build, &["-Xmaxerrs", "2000"]);

    let runner = build_runner(setup, &recipe, &class_path)?;
    recipe.readable.push(runner.to_string_lossy().into_owned());
    class_path.push(runner);
    put_first_on_class_path(&mut recipe.run, &class_path, "{folder}");
    // Maven, Gradle and the IDEs all run tests with `assert` on.
    add_options(&mut recipe.run, &["-ea"]);
    let start = recipe.run.iter().position(|word| word == "{main}");
    recipe.run.truncate(start.unwrap_or(recipe.run.len()));
    recipe.run.push(RUNNER_CLASS.to_owned());
    Ok(recipe)
}

/// The course's own flags for javac, such as `-Werror`, are not for the runner.
fn build_runner(
    setup: &Setup<'_>,
    recipe: &Recipe,
    jars: &[PathBuf],
) -> Result<PathBuf, ToolchainError> {
    let drivers: Vec<&str> = libraries::needed_by(setup.suite)
        .filter_map(|it| it.driver)
        .collect();
    let sources: Files = (RUNNER.files())
        .map(|file| (disk::file_name(file.path()), file.contents().to_vec()))
        .filter(|(name, _)| !name.starts_with("Junit") || drivers.contains(&name.as_str()))
        .collect();
    let mut command: Vec<String> = recipe.build.iter().take(1).cloned().collect();
    let options = [
        "-J-XX:+UseSerialGC",
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:-UsePerfData",
        "-J-Xmx1g",
        "-proc:none",
        // The usual way of joining strings is slow to start.
        "-XDstringConcat=inline",
        "-d",
        ".",
    ];
    command.extend(options.map(String::from));
    command.extend(sources.keys().cloned());
    put_first_on_class_path(&mut command, jars, ".");
    setup.shared_folder(recipe, sources, &command)
}

fn add_options(command: &mut Vec<String>, options: &[&str]) {
    let at = command.len().min(1);
    command.splice(at..at, options.iter().map(|&option| option.to_owned()));
}

/// First, so that no class of the student's stands in for one of these.
fn put_first_on_class_path(command: &mut Vec<String>, entries: &[PathBuf], by_default: &str) {
    let is_option = |word: &String| ["-cp", "-classpath", "--class-path"].contains(&&**word);
    if !command.iter().any(is_option) {
        add_options(command, &["-cp", by_default]);
    }
    if let Some(value) = command
        .iter_mut()
        .skip_while(|word| !is_option(word))
        .nth(1)
    {
        *value = os::path_list(entries.iter().cloned().chain(std::env::split_paths(value)));
    }
}
