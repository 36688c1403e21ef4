//! The Ubuntu packages that a pack's exercises need.

use super::{PackRequest, contents, unit_tests};
use crate::disk;
use crate::exchange::{Result, some_of};
use std::collections::BTreeSet;

fn packages_for(command: &str) -> Option<&'static str> {
    Some(match command {
        "gcc" | "cc" => "gcc libc6-dev",
        "g++" | "c++" => "g++",
        "clang" | "clang++" => "clang",
        "javac" | "java" => "openjdk-17-jdk-headless",
        "python3" => "python3",
        "pip" => "python3 python3-venv",
        "rustc" => "rustc",
        "cargo" => "cargo",
        "make" => "make",
        "ghc" => "ghc",
        "go" => "golang-go",
        "node" => "nodejs",
        "ruby" => "ruby",
        "perl" | "sh" | "bash" => "",
        _ => return None,
    })
}

/// For the languages that students may use, and those of the checkers and oracles.
pub fn packages(request: &PackRequest<'_>, notes: &mut Vec<String>) -> Result<String> {
    let (mut commands, mut frameworks) = (BTreeSet::new(), Vec::new());
    for exercise in &request.exercises {
        let tests = unit_tests::read(exercise)?;
        frameworks.extend(tests.iter().flat_map(|it| it.framework.packages(&it.suite)));
        let mut helper_files = Vec::new();
        for helper in exercise
            .cases
            .iter()
            .flat_map(contents::helpers)
            .collect::<BTreeSet<_>>()
        {
            let path = exercise.folder.join(helper);
            helper_files.extend(if path.is_dir() {
                disk::list_tree(&path)?
            } else {
                vec![helper.to_owned()]
            });
        }
        // A validator's own scripts may count on these.
        if helper_files
            .iter()
            .any(|file| file == "build" || file == "run")
        {
            commands.extend(["cc", "c++", "python3"]);
        }
        for build in exercise.cases.iter().map(|case| &case.settings.build) {
            commands.extend(build.make.as_ref().map(|_| "make"));
            for (name, recipe) in build.recipes.iter() {
                commands.extend(recipe.requirements.as_ref().map(|_| "pip"));
                let is_helper = |ending: &String| {
                    helper_files
                        .iter()
                        .any(|file| file.ends_with(&format!(".{ending}")))
                };
                let languages = match tests.as_ref().filter(|_| build.unit_tests.is_some()) {
                    Some(tests) => &tests.languages,
                    None => &build.languages,
                };
                if languages.is_empty()
                    || languages.contains(name)
                    || recipe.extensions.iter().any(is_helper)
                {
                    let project = recipe
                        .project
                        .as_ref()
                        .and_then(|project| project.build.first());
                    let starts = [recipe.build.first(), recipe.run.first(), project]
                        .into_iter()
                        .flatten();
                    commands.extend(
                        starts
                            .chain(&recipe.needs)
                            .map(String::as_str)
                            .filter(|command| !command.contains('{')),
                    );
                }
            }
        }
    }
    let unknown: Vec<&str> = commands
        .iter()
        .copied()
        .filter(|command| packages_for(command).is_none())
        .collect();
    if !unknown.is_empty() {
        notes.push(format!(
            "no package is known for {}; add it to the list that the pack installs",
            some_of(&unknown)
        ));
    }
    let packages: BTreeSet<&str> = commands
        .into_iter()
        .filter_map(packages_for)
        .chain(frameworks)
        .flat_map(str::split_whitespace)
        .collect();
    Ok(Vec::from_iter(packages).join(" "))
}
