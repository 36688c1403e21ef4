//! Reading a course: where it is, how settings combine, and what a broken one is told.

use crate::check::{SUM, adds, c, each};
use crate::support::Folder;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

#[test]
fn every_mistake_is_reported_at_once_at_its_line() {
    let folder = Folder::exercise(
        r#"limits = { cpu = "1 parsec", memroy = "1MiB" }
compare = { mode = "lines", tolerance = 0.1 }

[[group]]
name = "edges"
scoring = "al"

[[case]]
name = "a"
group = "egdes"
stdin_file = "absent.txt"
stdot = "1"

[[case]]
name = "A"
stdin_file = "../../../etc/passwd"
files = { "../x" = "" }
args = "--quiet"
oracle = { builtin = "mastermind", secret = "12" }
"#,
    )
    .with("cases/course.toml", "requires = \"0.1\"\n\n[assignment.one]\nexercises = { exx = 1 }\ndeadline = 2026-11-19T23:59:00\n")
    .with("cases/other/exercise.toml", "[[case]]\nname = \"unclosed\nstdout = 1 2\n");
    let output = folder.judge(&["verify"]).assert().code(2).stdout("");
    insta::assert_snapshot!(str::from_utf8(&output.get_output().stderr).unwrap());
}

#[test]
fn each_kind_of_mistake_is_named() {
    let case = "[[case]]\nname = \"a\"\n";
    for (toml, words) in [
        (String::new(), "has no cases"),
        ("[[case]]\nstdout = \"\"".into(), "needs a `name`"),
        ("[[case]]\nname = \"a b\"".into(), "cannot name a case"),
        (format!("{case}points = -1"), "out of range"),
        (format!("{case}points = nan"), "out of range"),
        (format!("{case}exit = 300"), "from 0 to 255"),
        (format!("{case}limits = {{ cpu = 2 }}"), "`2` is not a time"),
        (
            format!("{case}compare = \"token\""),
            "did you mean `tokens`?",
        ),
        (
            format!(
                "{case}compare = {{ mode = \"distribution\", law = \"geometric\", count = 9 }}"
            ),
            "needs `p`",
        ),
        (
            format!("{case}compare = \"regex\"\nstdout = \"(\""),
            "not a regular expression",
        ),
        (
            format!("{case}compare = {{ program = \"check.py\" }}"),
            "cannot find `check.py`",
        ),
        (
            format!("{case}stdin = \"\"\nstdin_file = \"exercise.toml\""),
            "not both",
        ),
        (
            format!("{case}oracle = {{ builtin = \"mastermnd\" }}"),
            "did you mean `mastermind`?",
        ),
        (
            format!("{case}oracle = {{ builtin = \"mastermind\", secrte = \"12345\" }}"),
            "did you mean `secret`?",
        ),
        (
            format!("{case}oracle = {{ secret = \"12345\" }}"),
            "needs `builtin` or `program`",
        ),
        (
            format!("{case}languages = [\"pyton\"]"),
            "did you mean `python`?",
        ),
        (
            format!("[language.c]\nbiuld = []\n{case}"),
            "did you mean `build`?",
        ),
        (
            format!("[[group]]\nname = \"g\"\ndata = \"secret/*\"\n{case}"),
            "matches no NAME.in",
        ),
    ] {
        Folder::exercise(&toml)
            .judge(&["list"])
            .assert()
            .code(2)
            .stderr(contains(words).and(contains("exercise.toml:")));
    }
}

#[test]
fn a_newer_course_is_told_so_before_its_keys_are_faulted() {
    let folder =
        Folder::exercise(SUM).with("cases/course.toml", "new_key = 1\nrequires = \"7.2\"\n");
    folder
        .judge(&["list"])
        .assert()
        .code(2)
        .stderr(contains("needs judge 7.2 or later").and(contains("new_key").not()));
}

#[test]
fn a_link_cannot_lead_out_of_the_course() {
    let (folder, outside) = (
        Folder::exercise("").with("cases/ex/data/1.out", ""),
        Folder::new().with("secret", "x"),
    );
    std::os::unix::fs::symlink(outside.path("secret"), folder.path("cases/ex/data/1.in")).unwrap();
    folder
        .judge(&["list"])
        .assert()
        .code(2)
        .stderr(contains("leads out of the course"));
}

#[test]
fn the_nearest_setting_wins_and_tables_merge_by_key() {
    let case = |name: &str, keys: &str| {
        format!("[[case]]\nname = \"{name}\"\nstdin = \"1 2\\n\"\nstdout = \"SUM 3.05\"\n{keys}\n")
    };
    let toml = [
        "compare = { tolerance = 0.1 }\n[[group]]\nname = \"strict\"\ncompare = { tolerance = 0.001 }\n".into(),
        case("merged", ""),
        case("by-group", "group = \"strict\""),
        case("by-case", "group = \"strict\"\ncompare = { mode = \"tokens\", tolerance = 1 }"),
        case("replaced", "compare = \"numbers\""),
    ];
    let folder = Folder::exercise(&toml.concat()).with(
        "cases/course.toml",
        "compare = { mode = \"tokens\", ignore_case = true }",
    );
    let result = folder.check("a.c", c(r#"printf("sum %d.0\n", a + b);"#));
    assert_eq!(each(&result, "score"), json!([1, 0, 1, 0]));
}

#[test]
fn data_files_are_cases_however_they_were_saved() {
    let utf16 = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let folder = Folder::new()
        .with("cases/ex/exercise.toml", utf16("\u{feff}[[group]]\r\nname = \"g\"\r\ndata = \"secret/*\"\r\npoints = 5\r\n[[case]]\r\nname = \"10\"\r\npoints = 3\r\n"))
        .with("cases/ex/data/10.in", "\u{feff}1 2\r\n")
        .with("cases/ex/data/10.out", "\u{feff}3\r\n")
        .with("cases/ex/data/secret/10.in", utf16("\u{feff}1 2\r\n"))
        .with("cases/ex/data/secret/10.ans", utf16("\u{feff}3\r\n"))
        .with("cases/ex/data/secret/9.in", "1 2\n")
        .with("cases/ex/data/secret/9.out", "3");
    let result = folder.check("a.c", adds());
    assert_eq!(
        each(&result, "name"),
        json!(["10", "secret-9", "secret-10"])
    );
    assert_eq!(each(&result, "score"), json!([3, 2.5, 2.5]));
}

#[test]
fn the_course_is_the_named_one_else_the_nearest_else_the_bundled_one() {
    let (folder, elsewhere) = (
        Folder::exercise(SUM).with("deep/down/a.c", adds()),
        Folder::new(),
    );
    folder
        .judge(&["check", "ex"])
        .current_dir(folder.path("deep/down"))
        .assert()
        .success();
    elsewhere
        .judge(&["list", "--course"])
        .arg(folder.path(""))
        .assert()
        .success()
        .stdout(contains("Sum"));
    elsewhere
        .judge(&["list"])
        .assert()
        .success()
        .stdout(contains("the bundled course").and(contains("mastermind")));
}
