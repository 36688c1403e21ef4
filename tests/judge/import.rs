//! `judge import`

mod formats;
mod packages;
mod same_marks;

use crate::support::Folder;
use predicates::str::contains;
use serde_json::Value;
use std::fs;
use std::io::Write;

fn with_files(files: &[(&str, &str)]) -> Folder {
    files.iter().fold(Folder::new(), |folder, (name, content)| {
        folder.with(name, content)
    })
}

/// Imports a path as `ex`, and gives the notes, a line each.
fn import(folder: &Folder, path: &str) -> String {
    let report = folder.json(&["import", path, "--name", "ex"]);
    assert_eq!(report["failed"], serde_json::json!([]));
    let notes = report["exercises"][0]["notes"].as_array().unwrap();
    notes
        .iter()
        .map(|note| format!("{}\n", note.as_str().unwrap()))
        .collect()
}

fn passed(result: &Value) -> Vec<&str> {
    let cases = result["cases"].as_array().unwrap().iter();
    cases
        .filter(|case| case["verdict"] == "accepted")
        .map(|case| case["name"].as_str().unwrap())
        .collect()
}

fn names(folder: &Folder, path: &str) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(folder.path(path))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn zip(files: &[(&str, &str)], links: &[(&str, &str)]) -> Vec<u8> {
    let (mut zip, options) = (
        zip::ZipWriter::new(std::io::Cursor::new(Vec::new())),
        zip::write::SimpleFileOptions::default(),
    );
    for (name, target) in links {
        zip.add_symlink(name, target, options).unwrap();
    }
    for (name, content) in files {
        zip.start_file(name, options).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_tree_is_imported_whole_but_for_what_fails() {
    let folder = with_files(&[
        ("old/2019/Somma/tests/1.in", "1\n"),
        ("old/2019/Somma/tests/1.out", "1\n"),
        ("old/2020/Somma/input1.txt", "1\n"),
        ("old/2020/Somma/output1.txt", "1\n"),
        ("old/2020/Città più grande/expected-1.txt", "Roma\n"),
        ("old/lab/vpl_evaluate.cases", "case=a\noutput=1\n"),
        ("old/broken/problem.yaml", "name: [\n"),
    ])
    .with(
        "old/zipped.zip",
        zip(
            &[
                ("p/problem.yaml", ""),
                ("p/data/secret/1.in", "1\n"),
                ("p/data/secret/1.ans", "1\n"),
            ],
            &[
                ("p/data/secret/2.in", "1.in"),
                ("p/data/secret/2.ans", "1.ans"),
            ],
        ),
    );
    folder
        .judge(&["import", "old"])
        .assert()
        .code(2)
        .stderr(contains("--recursive"));
    let run = folder
        .judge(&["import", "old", "--recursive", "--course", "new/course"])
        .assert()
        .code(2);
    run.stderr(contains("cannot import old/broken: problem.yaml"))
        .stdout(contains("zipped, from old/zipped.zip: cases 2"))
        .stdout(contains("Imported 5 of 6"));
    assert_eq!(
        names(&folder, "new/course/cases"),
        [
            "2019-Somma",
            "2020-Somma",
            "Citta-piu-grande",
            "course.schema.json",
            "course.toml",
            "exercise.schema.json",
            "lab",
            "zipped"
        ]
    );
    folder
        .judge(&["verify", "--course", "new/course"])
        .assert()
        .success();
}

#[test]
fn an_exercise_is_never_replaced() {
    let folder = with_files(&[("sum/1.in", "1\n"), ("sum/1.out", "1\n")]);
    folder.judge(&["import", "sum"]).assert().success();
    folder.write("sum/1.out", "2\n");
    folder
        .judge(&["import", "sum"])
        .assert()
        .code(2)
        .stderr(contains("already exists"));
    assert_eq!(folder.read("cases/sum/data/1.ans"), "1\n");
    assert_eq!(names(&folder, "."), ["cases", "sum"]);
}

#[test]
fn nothing_outside_the_source_is_read_or_written() {
    let folder = with_files(&[
        ("private.txt", "private"),
        ("sum/1.in", "1\n"),
        ("sum/1.out", "1\n"),
        ("sum/2.out", "2\n"),
    ]);
    std::os::unix::fs::symlink("../private.txt", folder.path("sum/2.in")).unwrap();
    assert!(import(&folder, "sum").contains("lead outside: 2.in"));
    assert_eq!(names(&folder, "cases/ex/data"), ["1.ans", "1.in"]);
    let here = folder.path(".").display().to_string();
    folder.write("up.zip", zip(&[("../escaped", "x")], &[]));
    folder.write(
        "through.zip",
        zip(&[("out/escaped", "x")], &[("out", &here)]),
    );
    for name in ["up.zip", "through.zip"] {
        folder
            .judge(&["import", name])
            .env("TMPDIR", &here)
            .assert()
            .code(2)
            .stderr(contains(name));
        assert_eq!(
            names(&folder, "."),
            ["cases", "private.txt", "sum", "through.zip", "up.zip"]
        );
    }
}

#[test]
fn what_is_no_exercise_is_named() {
    let folder = with_files(&[
        ("notes/a.txt", "hello"),
        ("cut.zip", "PK\x03\x04"),
        ("stray.cases", "case=a\n2 3\n"),
        ("other.json", "{}"),
        (
            "unit.json",
            r#"{"tests": [{"name": "all", "run": "mvn test", "input": "", "output": ""}]}"#,
        ),
    ]);
    for (path, cause) in [
        ("notes", "nothing to import"),
        ("absent", "absent"),
        ("cut.zip", "cut.zip"),
        ("stray.cases", "line 2: `2 3`"),
        ("other.json", "missing field `tests`"),
        ("unit.json", "only runs `mvn test`"),
    ] {
        folder
            .judge(&["import", path])
            .assert()
            .code(2)
            .stderr(contains(cause));
    }
    assert!(!folder.path("cases").exists());
}
