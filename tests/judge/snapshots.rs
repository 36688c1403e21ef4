//! `judge verify` and `judge review`: the life of a snapshot, samples, readings and the audit.

use crate::check::{SUM, adds, c, each, steady};
use crate::support::{Folder, REPOSITORY, needs};
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

const OPEN: &str = "[[case]]\nname = \"one\"\nstdin = \"1 2\\n\"\n\n[[case]]\nname = \"two\"\nstdin = \"2 2\\n\"\n";
const SOLUTION: &str = "reference/ex/solution.c";

fn snapshots(folder: &Folder) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path("cases/ex/snapshots"))
        .into_iter()
        .flatten();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn reviewed(folder: Folder) -> Folder {
    folder.judge(&["verify"]).assert().code(1);
    folder.judge(&["review", "--accept"]).assert().success();
    folder
        .judge(&["verify"])
        .env("CI", "true")
        .assert()
        .success();
    folder
}

fn open() -> Folder {
    Folder::exercise(OPEN).with(SOLUTION, adds())
}

fn multiplies() -> String {
    c(r#"printf("%d\n", a * b);"#)
}

fn warnings(folder: &Folder) -> Value {
    let report = folder.json(&["verify"]);
    report["exercises"][0]["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|warning| warning["id"].clone())
        .collect()
}

/// The exit code of a review at a terminal.
fn review_typing(folder: &Folder, keys: &str) -> Option<i32> {
    use rustix::fs::{Mode, OFlags};
    use rustix::pty::{self, OpenptFlags};
    let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&keyboard).unwrap();
    pty::unlockpt(&keyboard).unwrap();
    let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
    let terminal = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY, Mode::empty()).unwrap();
    // The last key ends a review that is still asking.
    rustix::io::write(&keyboard, format!("{keys}q\n").as_bytes()).unwrap();
    let output = folder.process(&["review"]).stdin(terminal).output();
    output.unwrap().status.code()
}

#[test]
fn neither_arrow_keys_nor_piped_text_decide_a_review() {
    let folder = open();
    folder.judge(&["verify"]).assert().code(1);
    assert_eq!(
        review_typing(&folder, "\x1b[A\x1bOR\x1b[1;5A\x1b\x1b[A\x1ba"),
        Some(1)
    );
    folder
        .judge(&["review"])
        .write_stdin("average\n")
        .assert()
        .code(1)
        .stdout(
            contains("1 + 3")
                .and(contains("1 + 4"))
                .and(contains("q quit").not()),
        )
        .stderr(contains("--accept"));
    assert_eq!(snapshots(&folder), ["one.snap.new", "two.snap.new"]);
}

#[test]
fn review_takes_one_key_a_snapshot() {
    let folder = open();
    folder
        .judge(&["verify"])
        .assert()
        .code(1)
        .stdout(contains("judge review"));
    assert_eq!(snapshots(&folder), ["one.snap.new", "two.snap.new"]);
    assert_eq!(review_typing(&folder, "sq"), Some(1));
    assert_eq!(review_typing(&folder, "a?r"), Some(0));
    assert_eq!(snapshots(&folder), ["one.snap"]);
    insta::assert_snapshot!(
        folder
            .read("cases/ex/snapshots/one.snap")
            .replace("---", "- - -")
    );
}

#[test]
fn review_needs_no_terminal_and_goes_by_case() {
    let folder = open();
    folder.judge(&["verify"]).assert().code(1);
    folder
        .judge(&["review", "ex", "--case", "two", "--accept"])
        .assert()
        .success();
    folder
        .judge(&["review", "--case", "tow", "--accept"])
        .assert()
        .code(2);
    assert_eq!(snapshots(&folder), ["one.snap.new", "two.snap"]);
    assert_eq!(
        folder.json(&["review", "--reject"])["snapshots"][0]["decision"],
        "rejected"
    );
    assert_eq!(snapshots(&folder), ["two.snap"]);
}

#[test]
fn students_meet_the_accepted_snapshot_and_need_no_reference() {
    let folder = reviewed(open()).with(SOLUTION, multiplies());
    folder.judge(&["verify"]).assert().code(1);
    std::fs::remove_dir_all(folder.path("reference")).unwrap();
    assert_eq!(folder.check("a.c", adds())["verdict"], "accepted");
    assert_eq!(
        each(&folder.check("a.c", multiplies()), "score"),
        json!([0, 1])
    );
}

#[test]
fn ci_writes_nothing_and_misses_no_change() {
    let fails_with = |folder: Folder, words: &[&str]| {
        let before = snapshots(&folder);
        let output = folder.judge(&["verify"]).env("CI", "true").assert().code(1);
        let shown = str::from_utf8(&output.get_output().stdout).unwrap();
        assert!(words.iter().all(|words| shown.contains(words)), "{shown}");
        assert_eq!(snapshots(&folder), before);
    };
    fails_with(
        open(),
        &["missing snapshot: cases/ex/snapshots/one.snap", "+ 3"],
    );
    fails_with(
        reviewed(open()).with(SOLUTION, multiplies()),
        &["changed snapshot", "- 3", "+ 2"],
    );
    fails_with(
        reviewed(open()).with("cases/ex/snapshots/one.snap.new", "---\n---\n7\n"),
        &["pending snapshot", "- 3", "+ 7"],
    );
    fails_with(
        reviewed(open()).with("cases/ex/snapshots/gone.snap", "---\n---\n7\n"),
        &["orphaned snapshot", "- 7"],
    );
    fails_with(
        reviewed(open()).with("cases/gone/snapshots/a.snap", "---\n---\n7\n"),
        &["orphaned snapshot", "- 7"],
    );
}

#[test]
fn ci_misses_no_change_where_there_is_no_reference() {
    let folder = reviewed(open());
    std::fs::remove_dir_all(folder.path("reference")).unwrap();
    let verify = || folder.judge(&["verify"]).env("CI", "true").assert();
    verify().success();
    folder.write("cases/ex/snapshots/two.snap.new", "---\n---\n7\n");
    verify().code(1).stdout(contains("pending snapshot"));
    folder.write("cases/ex/exercise.toml", OPEN.replace("1 2", "5 2"));
    verify()
        .code(2)
        .stderr(contains("case `one` of ex has a snapshot of another input"));
}

#[test]
fn a_snapshot_of_another_input_marks_nobody() {
    let folder = reviewed(open()).with("cases/ex/exercise.toml", OPEN.replace("1 2", "5 2"));
    assert_eq!(folder.check("a.c", adds())["verdict"], "judge-error");
    assert_eq!(reviewed(folder).check("a.c", adds())["verdict"], "accepted");
}

#[test]
fn exact_snapshots_keep_every_byte() {
    let prints = |ending: &str| c(&format!(r#"printf("%d\r\n\xe8{ending}", a + b);"#));
    let folder = reviewed(
        Folder::exercise(&format!("compare = \"exact\"\n{OPEN}")).with(SOLUTION, prints(r" \n\n")),
    );
    assert_eq!(folder.check("a.c", prints(r" \n\n"))["verdict"], "accepted");
    assert_eq!(
        folder.check("a.c", prints(r" \n"))["verdict"],
        "wrong-answer"
    );
}

#[test]
fn a_reference_that_fails_records_nothing() {
    let folder = Folder::exercise(OPEN).with(SOLUTION, c(r#"printf("%d\n", a); return 3;"#));
    folder
        .judge(&["verify"])
        .assert()
        .code(1)
        .stdout(contains("solution.c must pass every case").and(contains("exit code 3")));
    assert!(snapshots(&folder).is_empty());
}

#[test]
fn samples_must_get_their_folders_verdict() {
    let folder = Folder::exercise(SUM)
        .with(SOLUTION, adds())
        .with("reference/ex/accepted/a.c", adds())
        .with("reference/ex/wrong-answer/times.c", multiplies());
    folder.judge(&["verify"]).assert().success();
    insta::assert_snapshot!(steady(&folder.text(&["verify"])));
    folder.write("reference/ex/time-limit/quick.c", multiplies());
    folder.judge(&["verify"]).assert().code(1).stdout(contains(
        "quick.c must get time-limit on some case, but is wrong-answer",
    ));
    folder.write("reference/ex/wrong_answer/lost.c", adds());
    folder
        .judge(&["verify"])
        .assert()
        .code(2)
        .stderr(contains("did you mean `wrong-answer`?"));
}

#[test]
fn a_sample_with_no_toolchain_is_skipped_but_fails_in_ci() {
    let recipe = "[language.odd]\nextensions = [\"odd\"]\nrun = [\"no-such-interpreter\", \"{folder}/{main}\"]\n";
    let folder = Folder::exercise(SUM)
        .with("cases/course.toml", recipe)
        .with(SOLUTION, adds())
        .with("reference/ex/accepted/a.odd", "x");
    folder
        .judge(&["verify"])
        .assert()
        .success()
        .stdout(contains(
            "skipped reference/ex/accepted/a.odd: `no-such-interpreter` is not installed",
        ));
    folder.judge(&["verify"]).env("CI", "true").assert().code(2);
}

#[test]
fn verify_judges_the_cases_too() {
    assert_eq!(
        warnings(&Folder::exercise(SUM).with(SOLUTION, adds())),
        json!([])
    );
    let case = |name: &str, stdin: &str| {
        format!("[[case]]\nname = \"{name}\"\nstdin = \"{stdin}\"\nstdout = \"...\"\n")
    };
    let toml = [
        "compare = \"pattern\"\nlimits = { memory = \"64MiB\" }\n".into(),
        case("a", "1 2\\n"),
        case("b", "1 2\\n"),
        case("c", "1 3"),
    ]
    .concat();
    let unsteady = r#"char *p = malloc(40 << 20); for (a = 0; a < 40 << 20; a += 4096) p[a] = 1;
        fread(&b, sizeof b, 1, fopen("/dev/urandom", "r")); printf("%d\n", b);"#;
    let folder = Folder::exercise(&toml).with(SOLUTION, c(unsteady));
    assert_eq!(
        warnings(&folder),
        json!([
            "not-repeatable",
            "duplicate-case",
            "no-final-newline",
            "near-limit"
        ])
    );
    folder
        .judge(&["verify"])
        .assert()
        .success()
        .stdout(contains("a program that does nothing scores 3 of 3"));
}

#[test]
fn one_reading_holds_for_all_cases() {
    let readings = "[[reading]]\nname = \"plus\"\n[[reading]]\nname = \"times\"\n";
    let toml =
        format!("{readings}{OPEN}[[case]]\nname = \"three\"\nstdin = \"3 3\\n\"\npoints = 2\n");
    let folder = reviewed(
        Folder::exercise(&toml)
            .with(SOLUTION, adds())
            .with("reference/ex/solution-times.c", multiplies()),
    );
    let mixes = c(r#"printf("%d\n", a == 1 ? a + b : a * b);"#);
    for (source, reading, score) in [
        (adds(), "plus", 4),
        (multiplies(), "times", 4),
        (mixes, "times", 3),
    ] {
        let result = folder.check("a.c", source);
        assert_eq!(
            (&result["reading"], &result["score"]),
            (&json!(reading), &json!(score))
        );
    }
}

#[test]
fn a_references_prompts_stay_out_of_its_snapshots() {
    let asks = "#include <stdio.h>\nint main(void) { int a, b; puts(\"First:\"); scanf(\"%d\", &a); printf(\"second \"); scanf(\"%d\", &b); printf(\"%d\\n\", a + b); }";
    let folder =
        reviewed(Folder::exercise(&format!("prompts = \"ignore\"\n{OPEN}")).with(SOLUTION, asks));
    assert!(
        folder
            .read("cases/ex/snapshots/one.snap")
            .ends_with("---\n3\n")
    );
}

#[test]
fn a_stale_snapshot_stops_a_regrade_before_it_blanks_the_marks() {
    let folder = reviewed(open()).with("class/ada/a.c", adds());
    let grade = ["grade", "class", "--exercise", "ex", "--out", "grades"];
    folder.judge(&grade).assert().success();
    let marks = folder.read("grades/grades.csv");
    folder.write("cases/ex/exercise.toml", OPEN.replace("1 2", "5 2"));
    folder
        .judge(&grade)
        .assert()
        .code(2)
        .stderr(contains("judge verify"));
    assert_eq!(folder.read("grades/grades.csv"), marks);
}

/// `tests/windows/uses.py` records these again on Windows, and compares the bytes.
#[test]
fn the_snapshots_that_windows_must_match_are_current() {
    needs!("python3");
    let course = format!("{REPOSITORY}/tests/windows/course");
    let folder = Folder::new();
    folder
        .judge(&["verify", "--course", &course])
        .assert()
        .success();
}
