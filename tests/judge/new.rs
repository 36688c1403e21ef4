//! `judge new`

use crate::support::{Folder, needs};
use predicates::str::contains;
use std::fs;

const PRODUCT: &str = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a * b); }\n";

#[test]
fn an_empty_folder_becomes_a_course_that_verifies_and_tells_right_from_wrong() {
    needs!("python3");
    let folder = Folder::new();
    folder
        .judge(&["new", "ex"])
        .assert()
        .success()
        .stdout(contains("Sound exercises: 1 of 1"));
    folder.judge(&["verify"]).env("CI", "1").assert().success();
    assert_eq!(
        folder.check("a.py", "print(sum(map(int, input().split())))")["verdict"],
        "accepted"
    );
    assert_eq!(folder.check("a.py", "print(3)")["score"], 1);
}

#[test]
fn the_starting_oracle_judges_a_game() {
    needs!("python3");
    let folder = Folder::new();
    folder
        .judge(&["new", "ex", "--interactive"])
        .assert()
        .success();
    for (program, says) in [
        (
            "for n in range(1, 101):\n    print(n)\n    if input() == 'correct': break",
            "7 guesses",
        ),
        ("print('fifty')", "whole number"),
    ] {
        let result = folder.check("a.py", program);
        assert_eq!(result["verdict"], "wrong-answer");
        assert!(
            result["cases"][0]["message"]
                .as_str()
                .unwrap()
                .contains(says),
            "{result}"
        );
    }
}

#[test]
fn a_given_solution_is_recorded_on_an_input_that_it_can_read() {
    needs!("gcc", "python3");
    let folder = Folder::new()
        .with("product.c", PRODUCT)
        .with("list.py", "input()\nprint(max(input().split()))");
    folder
        .judge(&["new", "ex", "--from", "product.c"])
        .assert()
        .success();
    assert_eq!(folder.read("reference/ex/solution.c"), PRODUCT);
    assert!(
        folder
            .read("cases/ex/snapshots/first.snap")
            .ends_with("---\n2\n")
    );
    assert_eq!(folder.check("a.py", "print(3)")["verdict"], "wrong-answer");
    folder
        .judge(&["new", "list", "--from", "list.py"])
        .assert()
        .success();
    folder.judge(&["verify"]).env("CI", "1").assert().success();
}

#[test]
fn students_need_not_guess_the_prompts_of_a_given_solution() {
    needs!("gcc");
    let asking = |prompt: &str| PRODUCT.replace("scanf", &format!("printf(\"{prompt}\"); scanf"));
    for (defaults, verdict) in [
        ("", "accepted"),
        ("prompts = 'ignore'", "accepted"),
        ("prompts = 'compare'", "wrong-answer"),
    ] {
        let folder = Folder::new()
            .with("cases/course.toml", defaults)
            .with("product.c", asking("Two numbers: "));
        folder
            .judge(&["new", "ex", "--from", "product.c"])
            .assert()
            .success()
            .stdout(contains("Students must print the same"));
        for prompt in ["", "a and b? "] {
            assert_eq!(folder.check("a.c", asking(prompt))["verdict"], verdict);
        }
    }
}

#[test]
fn a_solution_that_needs_a_real_input_leaves_an_exercise_to_finish() {
    needs!("python3");
    let folder = Folder::new().with("a.py", "assert input() == 'open sesame'");
    folder
        .judge(&["new", "ex", "--from", "a.py"])
        .assert()
        .code(1)
        .stdout(contains("give the case its `stdin`"));
}

#[test]
fn what_cannot_be_made_leaves_nothing() {
    needs!("gcc");
    let folder = Folder::new()
        .with("broken.c", "int main( {")
        .with("notes.txt", "hello");
    for (args, cause) in [
        (&["../up"][..], "cannot name an exercise"),
        (&["ex", "--from", "broken.c"], "does not build"),
        (&["ex", "--from", "notes.txt"], "no source"),
        (&["ex", "--from", "absent.c"], "absent.c"),
    ] {
        folder
            .judge(&[&["new", "--course", "course"], args].concat())
            .assert()
            .code(2)
            .stderr(contains(cause));
        assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 2);
    }
}

#[test]
fn a_course_keeps_what_it_has() {
    needs!("python3");
    let (keys, defaults) = ("[[case]]\nname = 'a'\nstdout = ''\n", "title = 'Mine'\n");
    let folder = Folder::exercise(keys)
        .with("cases/course.toml", defaults)
        .with("work/notes", "");
    folder
        .judge(&["new", "EX"])
        .assert()
        .code(2)
        .stderr(contains("already exists"));
    folder
        .judge(&["new", "next"])
        .current_dir(folder.path("work"))
        .assert()
        .success();
    assert!(folder.path("cases/next/exercise.toml").is_file());
    assert_eq!(
        [
            folder.read("cases/ex/exercise.toml"),
            folder.read("cases/course.toml")
        ],
        [keys, defaults]
    );
}
