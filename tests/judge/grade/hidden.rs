//! What must not reach a student, or a CI log.

use super::*;
use crate::support::needs;

const CASES: &str = "[[case]]\nname = 'open'\nargs = ['open']\nstdout = 'ok'\n\
    [[case]]\nname = 'year-zero'\nhidden = true\nstdout = 'ok'\n";

/// Everything that a student can get to see of this file.
fn shown(course: &Folder, file: &str) -> String {
    let path = format!("class/ada/{file}");
    let mut all = String::new();
    for format in ["text", "json", "junit", "gradescope"] {
        let mut check = course.judge(&["check", "ex", &path, "--format", format]);
        let output = check.env("GITHUB_ACTIONS", "true").output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        all += &String::from_utf8_lossy(&[output.stdout, output.stderr].concat());
    }
    all += &course.text(&["autograde", "class/ada"]);
    course.text(&["grade", "class", "--exercise", "ex", "--out", "out"]);
    all + &course.read("out/feedback/ada.html")
}

/// In `driver`, `TEST` is replaced by a line that fits the submission, or by one that does not.
fn keeps_the_line(driver_path: &str, driver: &str, [fits, secret]: [&str; 2], files: [&str; 2]) {
    let [file, source] = files;
    let course = Folder::exercise(&format!("{CASES}driver = 'shut'\n"))
        .with(
            &format!("cases/ex/driver/{driver_path}"),
            driver.replace("TEST", fits),
        )
        .with(
            &format!("cases/ex/drivers/shut/{driver_path}"),
            driver.replace("TEST", secret),
        )
        .with(&format!("class/ada/{file}"), source);
    let all = shown(&course, file);
    assert!(!all.contains("73119") && !all.contains("14623"), "{all}");
    assert_has(&course.read("out/grades.csv"), &["ada,ada,1,1"]);
}

#[test]
fn a_hidden_driver_that_fails_to_compile_is_not_quoted() {
    needs!("gcc", "g++");
    for language in ["c", "cpp"] {
        for secret in [
            "if (twice(73119, 0) == 14623) puts(\"ok\");",
            "if (thrice(73119) == 14623) puts(\"ok\");",
            "if (twice(73119).x == 14623) puts(\"ok\");",
        ] {
            keeps_the_line(
                &format!("{language}/driver.{language}"),
                "#include <stdio.h>\nint twice(int n);\nint main(void) {\nTEST\n}\n",
                ["if (twice(1) == 2) puts(\"ok\");", secret],
                [
                    &format!("a.{language}"),
                    "int twice(int n) { return 2 * n; }",
                ],
            );
        }
    }
}

#[test]
fn nor_is_one_in_java_be_it_in_a_trace() {
    needs!("javac");
    for secret in [
        "Twice.thrice(73119) == 14623",
        "Twice.of(73119).equals(14623)",
        "Twice.of(73119) / Twice.of(0) == 14623",
    ] {
        keeps_the_line(
            "java/Driver.java",
            "public class Driver { public static void main(String[] a) {\nif (TEST) System.out.println(\"ok\");\n} }\n",
            ["Twice.of(1) == 2", secret],
            [
                "Twice.java",
                "package lab;\npublic class Twice { static int of(int n) { return 2 * n; } }",
            ],
        );
    }
}

#[test]
fn nor_is_one_in_rust() {
    needs!("rustc");
    for secret in ["thrice(73119) == 14623", "twice(73119) == \"14623\""] {
        keeps_the_line(
            "rust/driver.rs",
            "fn main() {\nif TEST { println!(\"ok\"); }\n}\n",
            ["twice(1) == 2", secret],
            ["a.rs", "fn twice(n: i32) -> i32 { 2 * n }"],
        );
    }
}

#[test]
fn nor_is_one_in_a_python_traceback() {
    needs!("python3");
    for secret in ["twice(73119)[0] == 14623", "twice(73119) is 14623 or 1 / 0"] {
        keeps_the_line(
            "python/driver.py",
            "from submission import twice\nassert TEST\nprint('ok')\n",
            ["twice(1) == 2", secret],
            ["a.py", "def twice(n):\n    return 2 * n\n"],
        );
    }
}

#[test]
fn a_driver_that_serves_hidden_cases_too_is_not_quoted_under_a_visible_one() {
    needs!("g++");
    for secret in ["twice(73119).x == 14623", "thrice(73119) == 14623"] {
        let driver = format!(
            "int twice(int n);\nint main(int count, char **) {{\nreturn count == 1 && {secret};\n}}\n"
        );
        let course = Folder::exercise(CASES)
            .with("cases/ex/driver/cpp/driver.cpp", driver)
            .with("class/ada/a.cpp", "int twice(int n) { return 2 * n; }");
        let all = shown(&course, "a.cpp");
        assert!(!all.contains("73119") && !all.contains("14623"), "{all}");
        assert_has(&course.read("out/students/ada.html"), &["73119"]);

        course.write("class/ada/a.cpp", "int twice(int n) { return own_slip; }");
        assert_has(&shown(&course, "a.cpp"), &["return own_slip;"]);
    }
}

#[test]
fn hidden_cases_are_numbered_on_feedback_and_on_gradescope() {
    let course = Folder::exercise(&format!(
        "{CASES}[[case]]\nname = 'year-one'\nhidden = true\nstdout = '0'\n"
    ))
    .with("class/ada/a.c", ZERO);
    let grade = ["grade", "class", "--exercise", "ex", "--out", "out"];
    course.text(&grade);
    for seen in [
        course.read("out/feedback/ada.html"),
        course.text(&["autograde", "class/ada"]),
    ] {
        assert_has(&seen, &["open", "hidden case 1", "hidden case 2"]);
        assert!(!seen.contains("year-"), "{seen}");
    }
    let checked = course.json(&["check", "ex", "class/ada"]);
    assert_eq!(checked["results"][0]["cases"][1]["name"], "year-zero");
    course.text(&[&grade[..], &["--reveal"]].concat());
    assert_has(&course.read("out/feedback/ada.html"), &["year-zero"]);
}

#[test]
fn no_format_lets_a_program_or_a_name_command_the_runner() {
    let noisy = "#include <stdio.h>\nint main(void) { puts(\"::notice::a\\n  ::notice::b\\n##[warning]c\"); return 1; }";
    let lab = Lab::with_class(&[("::notice::d ##[warning]e/a.c", noisy), ("ada/a.c", noisy)]);
    for format in ["text", "json", "junit", "gradescope"] {
        for words in [
            "check double class/ada",
            "grade class --exercise double --out out",
            "explain notice --out out",
        ] {
            let mut command = lab.command(&format!("{words} --format {format}"));
            let output = command.env("GITHUB_ACTIONS", "true").output().unwrap();
            let log = String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap();
            let is_forged =
                |line: &str| line.contains("##[") || line.trim_start().starts_with("::notice");
            assert!(!log.lines().any(is_forged), "{words} {format}: {log}");
            if words.starts_with("check") {
                assert_has(&log, &["warning]c", "\n::error title=double"]);
            }
            if format == "json" && words.starts_with("grade") {
                let document: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
                assert_has(&document.to_string(), &["##[warning]e"]);
            }
        }
    }
}
