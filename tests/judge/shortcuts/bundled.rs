//! The bundled course's samples. Those in C and Rust have no shortcut to take.

use super::{Run, cpp, java, python, with_samples};
use crate::support::{Folder, REPOSITORY, needs};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The files and folders at `reference/EXERCISE/VERDICT/` that have a source with this ending.
fn samples(ending: &str) -> Vec<PathBuf> {
    let all = WalkDir::new(Path::new(REPOSITORY).join("reference"))
        .min_depth(3)
        .max_depth(3);
    let is_in_language = |sample: &PathBuf| {
        let mut files = WalkDir::new(sample).into_iter().flatten();
        files.any(|file| file.path().extension() == Some(ending.as_ref()))
    };
    let paths = all.into_iter().flatten().map(|entry| entry.into_path());
    let found = Vec::from_iter(paths.filter(is_in_language));
    assert!(!found.is_empty());
    found
}

fn exercise_of(sample: &Path) -> String {
    let folder = sample.ancestors().nth(2).unwrap();
    folder.file_name().unwrap().display().to_string()
}

fn check_both_ways(sample: &Path, options: &str) -> Run {
    let words = format!(
        "check {} '{}' --reveal {options}",
        exercise_of(sample),
        sample.display()
    );
    Run::both_ways(&Folder::new(), "", &words)
}

/// The shortcut ends with the class files, so one case shows as much as all.
#[test]
fn each_in_java_becomes_the_same_classes() {
    needs!("javac");
    let listed = Folder::new().json(&["list"]);
    for sample in samples("java") {
        let mut exercises = listed["exercises"].as_array().unwrap().iter();
        let exercise = exercises.find(|it| it["name"] == exercise_of(&sample));
        let option = format!("--case {}", exercise.unwrap()["cases"][0]["name"]);
        assert!(
            check_both_ways(&sample, &option).count(java::SERVED) > 0,
            "{sample:?}"
        );
    }
}

#[test]
fn each_in_python_gets_the_same_result() {
    needs!("python3");
    // It crashes on a throw of the dice, so its cases differ from one run to the next anyway.
    let random = "list-too-short.py";
    let runs = samples("py").into_iter().map(|sample| {
        if !sample.ends_with(random) {
            return check_both_ways(&sample, "");
        }
        let words = format!("check {} '{}'", exercise_of(&sample), sample.display());
        let [quick, plain] = ["on", "off"].map(|it| Run::of(&Folder::new(), it, "", &words));
        for run in [&quick, &plain] {
            assert_eq!(run.json["results"][0]["verdict"], "runtime-error");
        }
        quick
    });
    assert!(runs.map(|run| run.count(python::CHECKED)).sum::<usize>() > 0);
}

/// One check precompiles nothing, so here each is built thrice.
#[test]
fn each_in_cpp_becomes_the_same_program() {
    needs!("g++");
    let folder = with_samples("", &[]);
    for (at, sample) in samples("cpp").iter().enumerate() {
        for copy in 0..3 {
            let name = format!("reference/ex/wrong-answer/{at}-{copy}.cpp");
            folder.write(&name, std::fs::read(sample).unwrap());
        }
    }
    let run = Run::both_ways(&folder, "", "verify");
    assert!(
        run.count(cpp::SERVED) > 0 && run.built.len() >= 3,
        "{}",
        run.log
    );
}
