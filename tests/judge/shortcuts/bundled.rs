//! The bundled course's samples. Those in Rust have no shortcut to take.

use super::{Run, cpp, java, linking, python, with_samples};
use crate::support::{Folder, REPOSITORY, needs};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// They fail on a throw of the dice, so what is said of them differs from one run to the next anyway.
const RANDOM_FAILURES: [&str; 2] = ["list-too-short.py", "counter-in-a-field"];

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
    if !RANDOM_FAILURES.iter().any(|name| sample.ends_with(name)) {
        return Run::both_ways(&Folder::new(), "", &words);
    }
    let [quick, plain] = ["on", "off"].map(|it| Run::of(&Folder::new(), it, "", &words));
    let verdict = sample.parent().unwrap().file_name().unwrap().to_str();
    for run in [&quick, &plain] {
        assert_eq!(run.json["results"][0]["verdict"].as_str(), verdict);
    }
    assert!(quick.built == plain.built, "{words} builds other bytes");
    quick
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
    let runs = samples("py").into_iter().map(|it| check_both_ways(&it, ""));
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

/// None is run, since the shortcut ends with the program's bytes.
#[test]
fn each_in_c_becomes_the_same_program() {
    needs!("gcc");
    let folder = with_samples("language.c.run = ['echo', '4']", &[]);
    let single = Vec::from_iter(samples("c").into_iter().filter(|it| it.is_file()));
    for (at, sample) in single.iter().enumerate() {
        let name = format!("reference/ex/accepted/{at}.c");
        folder.write(&name, std::fs::read(sample).unwrap());
    }
    let run = Run::both_ways(&folder, "", "verify");
    assert!(run.count(linking::SERVED) > single.len() / 2, "{}", run.log);
}
