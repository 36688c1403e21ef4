//! The pack for students: statements, visible cases, and what those need.

use super::course_keys::course_keys;
use super::libraries::{self, Libraries};
use super::request::{PackRequest, Packed, PackedExercise};
use super::{binary, contents, readme, toolchains, unit_tests, unneeded, visible};
use crate::course::{Course, Exercise};
use crate::disk::RealPath;
use crate::exchange::toml_text;
use crate::exchange::tree::{Blob, Tree};
use crate::exchange::{Result, refuse, some_of};
use crate::{disk, snapshot};
use regex::Regex;
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

const DEVCONTAINER: &str = include_str!("../templates/devcontainer.json");
const DOCKERFILE: &str = include_str!("../templates/Dockerfile");

pub fn files(request: &PackRequest<'_>, packed: &mut Packed) -> Result<Tree> {
    let (mut files, mut secret) = (Tree::new(), secret_files(request.course));
    let mut libraries = Libraries::default();
    let defaults = toml_text::read(&request.course.root.join("cases/course.toml"))?;
    for exercise in &request.exercises {
        let visible = || exercise.cases.iter().filter(|case| !case.settings.hidden);
        let statements = statement_files(exercise, &mut packed.notes)?;
        let mut own = contents::gather(request.course, statements.clone())?;
        let mut keys = toml_text::read(&exercise.folder.join("exercise.toml"))?;
        let tests = unit_tests::pack(request.course, exercise, request.audience, &mut keys)?;
        secret.extend(tests.withheld);
        if !tests.others.is_empty() {
            packed.notes.push(format!(
                "students get these files beside the tests of {}: {}; if one is for hidden tests alone, put `hidden` in its name",
                exercise.name,
                some_of(&tests.others)
            ));
        }
        if visible().next().is_none() {
            packed.notes.push(format!(
                "{} has no visible case, so students get only its statement",
                exercise.name
            ));
        } else {
            let unneeded = unneeded::find(exercise, &statements, &defaults)?;
            note_unneeded(exercise, &unneeded, &mut packed.notes);
            let cases: Vec<_> = visible().map(|case| unneeded.case_without(case)).collect();
            own.extend(contents::of_cases(request.course, exercise, cases.iter())?);
            if let Some(provide) = defaults.get("provide") {
                keys.entry("provide").or_insert(provide.clone());
            }
            unneeded.remove_from(&mut keys);
            libraries::make_portable(&mut keys);
            libraries.add(request.course, exercise, visible(), &mut packed.notes)?;
            let mut keys = visible::keys(exercise, keys);
            // Without a reference, only an oracle can judge what a generator makes.
            match exercise
                .generator
                .as_ref()
                .filter(|_| exercise.settings.oracle.is_some())
            {
                Some(generator) => own.extend(contents::gather(
                    request.course,
                    [exercise.folder.join(&generator.program)],
                )?),
                None => drop(keys.remove("generator")),
            }
            own.insert(
                format!("cases/{}/exercise.toml", exercise.name),
                Blob::text(toml_text::render(&keys)),
            );
        }
        check_nothing_hidden(request.course, exercise, &own, &secret)?;
        files.extend(own);
        files.extend(tests.files);
        packed.exercises.push(PackedExercise {
            name: exercise.name.clone(),
            cases: visible().count(),
        });
    }
    let Some(PackedExercise { name: first, .. }) = packed.exercises.iter().find(|it| it.cases > 0)
    else {
        refuse!(
            "every case is hidden, so students would have nothing to check against; give some `hidden = false`"
        );
    };
    let mut course_keys = course_keys(request.course, &packed.exercises, request.assignment)?;
    // Each exercise now lists its own.
    course_keys.remove("provide");
    files.insert(
        "cases/course.toml".into(),
        Blob::text(toml_text::render(&course_keys)),
    );
    let requirements = libraries.pip_arguments("");
    let readme = readme::text(first, requirements.as_deref(), request.locale);
    files.insert("README.md".into(), Blob::text(readme));
    files.extend(libraries.files);
    // Git on Windows would otherwise change the line ends of the cases.
    files.insert(".gitattributes".into(), Blob::text("cases/** -text\n"));
    add_devcontainer(
        request,
        requirements.as_deref(),
        &mut files,
        &mut packed.notes,
    )?;
    Ok(files)
}

fn note_unneeded(exercise: &Exercise, unneeded: &unneeded::Unneeded, notes: &mut Vec<String>) {
    let name = &exercise.name;
    let list = |names: &BTreeSet<String>| some_of(&Vec::from_iter(names));
    if !unneeded.names.is_empty() {
        notes.push(format!(
            "left out of {name}, since only its hidden cases use them: {}; to hand one out, name it in the statement",
            list(&unneeded.names)
        ));
    }
    if !unneeded.unexplained.is_empty() {
        notes.push(format!(
            "students get these files of {name}, since its visible cases are given them: {}; if one is for hidden cases alone, move its `provide` or `files` to their group",
            list(&unneeded.unexplained)
        ));
    }
}

/// The statements, the files that they link to, and `attachments/`.
fn statement_files(exercise: &Exercise, notes: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    static LINK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:\]\(<?|src="|(?m)^\[[^\]]+\]: *)([^\s)">#]+)"#)
            .expect("the pattern is fixed")
    });
    let mut paths =
        Vec::from_iter(Some(exercise.folder.join("attachments")).filter(|folder| folder.is_dir()));
    for entry in fs::read_dir(&exercise.folder).map_err(disk::at(&exercise.folder))? {
        let path = entry?.path();
        let name = disk::file_name(&path);
        if !is_statement(&name) {
            if name.starts_with("statement") && name.ends_with(".md") {
                notes.push(format!("{name} of {} is not named for a language of two letters, so it goes in only if a statement links to it", exercise.name));
            }
            continue;
        }
        let text = Blob::Copy(path.clone()).read()?;
        let links = LINK
            .captures_iter(&text)
            .map(|link| link[1].replace("%20", " "));
        let is_ours = |link: &String| disk::stays_inside(link) && !link.ends_with(".toml");
        paths.extend(
            links
                .filter(is_ours)
                .map(|link| exercise.folder.join(link))
                .filter(|path| path.is_file()),
        );
        paths.push(path);
    }
    Ok(paths)
}

/// `statement.md` or `statement.it.md`, and not `statement.old.md` or `statement.v2.md`.
fn is_statement(name: &str) -> bool {
    let language = name
        .strip_prefix("statement")
        .and_then(|rest| rest.strip_suffix(".md"));
    language.is_some_and(|language| {
        matches!(language.as_bytes(), [] | [b'.', b'a'..=b'z', b'a'..=b'z'])
    })
}

/// The real paths of what holds a hidden case of any exercise, and no visible one.
fn secret_files(course: &Course) -> BTreeSet<PathBuf> {
    let real_paths = |exercises: &[Arc<Exercise>], hidden: bool| {
        let mut paths = Vec::new();
        for exercise in exercises {
            for case in exercise
                .cases
                .iter()
                .filter(|case| case.settings.hidden == hidden)
            {
                let snapshots = contents::snapshots(exercise, case);
                paths.extend(snapshots.flat_map(|path| [snapshot::pending_path(&path), path]));
                paths.extend(case.data_files().map(PathBuf::from));
            }
        }
        BTreeSet::from_iter(paths.iter().filter_map(|path| path.real_path().ok()))
    };
    // An unfinished exercise that is not being packed does not stop the others.
    let names = course.exercise_names.iter();
    let all: Vec<_> = names
        .filter_map(|name| course.exercise(name).ok())
        .collect();
    let mut secret = &real_paths(&all, true) - &real_paths(&all, false);
    let has_hidden =
        |exercise: &&Arc<Exercise>| exercise.cases.iter().any(|case| case.settings.hidden);
    let keys = |exercise: &Arc<Exercise>| exercise.folder.join("exercise.toml").real_path().ok();
    secret.extend(all.iter().filter(has_hidden).filter_map(keys));
    secret
}

/// A link in a statement, or a checker's folder, may take in more than was meant.
fn check_nothing_hidden(
    course: &Course,
    exercise: &Exercise,
    files: &Tree,
    secret: &BTreeSet<PathBuf>,
) -> Result<()> {
    for blob in files.values() {
        if let Blob::Copy(path) = blob
            && secret.contains(path)
        {
            refuse!(
                "{} belongs to a hidden case, and a statement, checker or driver of {} would hand it out; move it away from there",
                contents::place_in(course, path),
                exercise.name
            );
        }
    }
    Ok(())
}

/// `requirements` are pip's arguments.
fn add_devcontainer(
    request: &PackRequest<'_>,
    requirements: Option<&str>,
    files: &mut Tree,
    notes: &mut Vec<String>,
) -> Result<()> {
    let packages = toolchains::packages(request, notes)?;
    let mut dockerfile = DOCKERFILE.replace("@PACKAGES@", &packages);
    let mut settings: serde_json::Value =
        serde_json::from_str(DEVCONTAINER).expect("the template is JSON");
    if let Some(arguments) = requirements {
        dockerfile += "RUN python3 -m venv /opt/python\nENV PATH=/opt/python/bin:$PATH\n";
        // The image is built before the pack's files are there.
        settings["onCreateCommand"] = format!("python3 -m pip install {arguments}").into();
    }
    files.insert(
        ".devcontainer/devcontainer.json".into(),
        Blob::text(format!("{settings:#}\n")),
    );
    files.insert(".devcontainer/Dockerfile".into(), Blob::text(dockerfile));
    // Every build of the judge holds the bundled course's solutions, so it goes in only when asked for.
    let Some(path) = request.judge else {
        notes.push("the dev container needs a Linux build of the judge at .devcontainer/judge; --judge PATH puts one there".into());
        return Ok(());
    };
    files.insert(".devcontainer/judge".into(), binary::read(path, notes)?);
    if request.course.bundled {
        notes.push(
            "the judge inside holds this bundled course, with its solutions and hidden cases"
                .into(),
        );
    }
    Ok(())
}
