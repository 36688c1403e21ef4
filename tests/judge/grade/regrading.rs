//! Nothing is lost, and nothing is done twice.

use super::*;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

const GRADE: &str = "grade class --exercise double --out out";

#[test]
fn only_what_changed_runs_again_and_moved_marks_are_explained() {
    let lab = Lab::with_class(&[("ada/a.c", RIGHT), ("bea/a.c", RIGHT), ("ugo/a.c", SQUARE)]);
    assert_has(&lab.says(GRADE), &["Ran 6 cases in 2 of 2"]);
    let unchanged = lab.says(GRADE);
    assert!(
        unchanged.contains("Ran 0 cases") && !unchanged.contains("moved"),
        "{unchanged}"
    );

    assert_has(&lab.says(&format!("{GRADE} --no-cache")), &["Ran 6 cases"]);

    lab.edit(
        "cases/double/exercise.toml",
        "hidden = true",
        "hidden = true\npoints = 2\nhint = \"Double it.\"",
    );
    assert_has(
        &lab.says(GRADE),
        &[
            "Ran 0 cases",
            "moved (2)",
            "ada: 3 → 4; double: the points changed",
        ],
    );

    lab.edit(
        "cases/double/exercise.toml",
        "stdin = \"2\"\nstdout = \"4\"",
        "stdin = \"3\"\nstdout = \"6\"",
    );
    assert_has(
        &lab.says(GRADE),
        &[
            "Ran 2 cases in 2 of 2",
            "moved (1)",
            "ugo: 2 → 1; double: now fails two",
        ],
    );

    lab.write("class/bea/a.c", ZERO);
    fs::rename(lab.path("class/ugo"), lab.path("class/zoe")).unwrap();
    let moves = [
        "Ran 3 cases in 1 of 3",
        "bea: 4 → 1; double: the submission changed",
        "zoe: new → 1",
        "ugo: 1 → no longer in the class",
    ];
    assert_has(&lab.says(GRADE), &moves);
    assert!(
        !lab.path("out/feedback/ugo.html").exists() && !lab.path("out/sources/double/ugo").exists()
    );
    assert_eq!(lab.grades(), ["ada,ada,4,4", "bea,bea,1,1", "zoe,zoe,1,1"]);
}

/// Six programs, each of which takes about a third of a second in all.
pub fn slow_class() -> Lab {
    let lab = Lab::new();
    for (n, source) in [RIGHT, SQUARE, RIGHT, SQUARE, RIGHT, SQUARE]
        .iter()
        .enumerate()
    {
        let slow = source.replace("int n;", &format!("int n = {n}; usleep(100000);"));
        lab.write(
            &format!("class/s{n}.c"),
            format!("#include <unistd.h>\n{slow}"),
        );
    }
    lab
}

/// Starts a run, and returns once it has stored something.
pub fn start(lab: &Lab, words: &str, out: &str) -> Child {
    let child = lab
        .command(&format!("{words} --jobs 1"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let (log, started) = (
        lab.path(&format!("{out}/grades.sqlite-wal")),
        Instant::now(),
    );
    let key = regex::bytes::Regex::new("double/[0-9a-f]{32}").unwrap();
    let stored = |log: Vec<u8>| {
        key.find_iter(&log)
            .map(|found| found.as_bytes())
            .collect::<std::collections::HashSet<_>>()
            .len()
    };
    while fs::read(&log).map_or(0, stored) < 2 {
        assert!(
            started.elapsed() < Duration::from_secs(120),
            "nothing was stored"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn signal(child: &Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

const SLOW_GRADES: [&str; 6] = [
    "s0,s0,3,3",
    "s1,s1,2,2",
    "s2,s2,3,3",
    "s3,s3,2,2",
    "s4,s4,3,3",
    "s5,s5,2,2",
];

#[test]
fn a_second_run_is_refused_and_a_killed_one_carries_on() {
    let lab = slow_class();
    let mut first = start(&lab, GRADE, "out");
    signal(&first, rustix::process::Signal::STOP);
    let second = lab.run(GRADE);
    first.kill().unwrap();
    first.wait().unwrap();
    second
        .code(2)
        .stderr(predicates::str::contains("another run is using out"));
    assert!(!lab.path("out/grades.csv").exists());
    let said = lab.says(GRADE);
    assert!(!said.contains("in 6 of 6"), "{said}");
    assert_eq!(lab.grades(), SLOW_GRADES);
}

#[test]
fn kills_at_many_moments_end_in_the_same_grades() {
    let lab = slow_class();
    let mut moments = fastrand::Rng::with_seed(9);
    for round in 0..24 {
        let mut run = lab.command(GRADE).stdout(Stdio::null()).spawn().unwrap();
        // Early on it is judging; later there is only the writing left.
        std::thread::sleep(Duration::from_millis(
            moments.u64(0..if round < 8 { 700 } else { 120 }),
        ));
        run.kill().unwrap();
        assert!(matches!(run.wait().unwrap().code(), None | Some(0)));
    }
    lab.says(GRADE);
    assert_eq!(lab.grades(), SLOW_GRADES);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_last_files_whole_and_the_changes_still_to_tell() {
    let lab = Lab::with_class(&[("ada.c", ZERO)]);
    lab.says(GRADE);
    lab.write("class/ada.c", RIGHT);
    let draft = lab.path("out/.grades.csv.part");
    std::os::unix::fs::symlink("/dev/full", &draft).unwrap();
    lab.refuses(GRADE, "grades.csv: No space left");
    assert_eq!(lab.grades(), ["ada,ada,1,1"]);
    let _ = fs::remove_file(draft);
    assert_has(&lab.says(GRADE), &["Ran 0 cases", "ada: 1 → 3"]);
}

#[test]
fn a_store_that_cannot_be_read_is_named_and_left_alone() {
    let lab = Lab::with_class(&[("ada.c", ZERO)]);
    lab.says(GRADE);
    let store = lab.path("out/grades.sqlite");
    rusqlite::Connection::open(&store)
        .unwrap()
        .execute_batch("PRAGMA user_version = 99")
        .unwrap();
    let before = fs::read(&store).unwrap();
    lab.refuses(GRADE, "has schema version 99");
    assert!(fs::read(&store).unwrap() == before);
    lab.write(
        "out/grades.sqlite",
        "text, and long enough to be taken for a header",
    );
    lab.refuses("explain ada --out out", "is damaged");
    fs::remove_file(store).unwrap();
    assert_has(&lab.says(GRADE), &["Ran 3 cases"]);
}

#[test]
fn a_stored_value_that_cannot_be_read_is_made_again() {
    let lab = Lab::with_class(&[("ada.c", SQUARE)]);
    lab.says(GRADE);
    // `0300` inflates to no JSON, and `ff` does not inflate.
    for (table, body, effort) in [
        ("Findings", "0300", "Ran 3 cases"),
        ("Sources", "ff", "Ran 3 cases"),
        ("Results", "ff", "Ran 0 cases"),
        ("Marks", "0300", "Ran 0 cases"),
        ("Meta", "ff", "Ran 0 cases"),
    ] {
        rusqlite::Connection::open(lab.path("out/grades.sqlite"))
            .unwrap()
            .execute_batch(&format!("UPDATE {table} SET body = x'{body}'"))
            .unwrap();
        assert_has(&lab.says(GRADE), &[effort]);
        assert_has(&lab.says("explain ada --out out"), &["ada: 2 / 3"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_machine_without_isolation_grades_only_when_told_to() {
    let lab = Lab::with_class(&[("ada.c", ZERO)]);
    let without_landlock = |words: &str| lab.command(words).env("JUDGE_LANDLOCK_ABI", "0").assert();
    without_landlock(GRADE)
        .code(2)
        .stderr(predicates::str::contains("add `--isolation none`"));
    assert!(!lab.path("out/grades.csv").exists());
    without_landlock(&format!("{GRADE} --isolation none")).success();
    assert_eq!(lab.grades(), ["ada,ada,1,1"]);
}

#[test]
fn what_ran_without_isolation_is_not_reused_with_it() {
    let lab = Lab::with_class(&[("ada.c", ZERO)]);
    lab.says(&format!("{GRADE} --isolation none"));
    assert_has(&lab.read("out/results.json"), &["\"isolation\":\"none\""]);
    assert_has(&lab.says(GRADE), &["Ran 3 cases"]);
}

#[test]
fn a_program_can_read_neither_the_download_nor_the_grades() {
    let lab = Lab::with_class(&[("ada.c", RIGHT)]);
    lab.says(GRADE);
    let [download, grades] = ["class/ada.c", "out/grades.csv"].map(|name| lab.path(name));
    let source = format!(
        "#include <stdio.h>\nint main(void) {{ puts(fopen({download:?}, \"r\") || fopen({grades:?}, \"r\") ? \"read\" : \"0\"); }}"
    );
    lab.write("class/eva.c", source);
    lab.says(GRADE);
    assert_eq!(lab.grades()[1], "eva,eva,1,1");
}
