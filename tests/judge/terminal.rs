//! The judge's own output: colour, width, language, closed pipes and `--watch`.

use crate::check::{SUM, adds, c};
use crate::support::Folder;
use predicates::prelude::*;
use predicates::str::contains;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

fn failing() -> Folder {
    Folder::exercise(SUM).with("a.c", c(r#"printf("Result: %d\n", a + b);"#))
}

#[test]
fn colour_is_asked_for_or_absent() {
    let folder = failing();
    let check = ["check", "ex", "a.c"];
    folder
        .judge(&check)
        .arg("--color=always")
        .assert()
        .stdout(contains("\x1b["));
    folder
        .judge(&check)
        .env("CLICOLOR_FORCE", "1")
        .assert()
        .stdout(contains("\x1b["));
    folder
        .judge(&check)
        .env("CLICOLOR_FORCE", "1")
        .env("NO_COLOR", "1")
        .assert()
        .stdout(contains("\x1b[").not());
}

#[test]
fn prose_fits_a_narrow_terminal() {
    let output = failing()
        .judge(&["check", "ex", "a.c"])
        .env("COLUMNS", "40")
        .output()
        .unwrap();
    let shown = String::from_utf8(output.stdout).unwrap();
    assert!(shown.contains("Why: The answer is there"));
    // A command must stay whole to be copied.
    assert!(
        shown.lines().all(|line| line.chars().count() <= 40
            || line.contains("judge check")
            || line.contains("judge locate")
            || !line.trim().contains(' ')),
        "{shown}"
    );
}

#[test]
fn the_systems_language_is_used_unless_another_is_asked_for() {
    let folder = failing();
    folder
        .judge(&["check", "ex", "a.c"])
        .env("LC_ALL", "it_IT.UTF-8")
        .assert()
        .stdout(contains("risposta errata"));
    folder
        .judge(&["check", "ex", "a.c", "--locale", "de"])
        .env("LC_ALL", "it_IT.UTF-8")
        .assert()
        .stdout(contains("Run it again"));
}

#[test]
fn a_closed_pipe_changes_nothing() {
    let folder = failing();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder
        .process(&["check", "ex", "a.c"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn watch_judges_again_on_save() {
    let folder = failing();
    let mut judge = folder
        .process(&["check", "ex", "a.c", "--watch"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (sender, summaries) = std::sync::mpsc::channel();
    let lines = BufReader::new(judge.stdout.take().unwrap())
        .lines()
        .map_while(Result::ok);
    std::thread::spawn(move || {
        lines
            .filter(|line| line.ends_with("/9 points"))
            .try_for_each(|line| sender.send(line))
    });
    let next = || summaries.recv_timeout(std::time::Duration::from_secs(120));
    let first = next();
    // As editors save: a new file takes the old one's place.
    folder.write(".a.c.new", adds());
    std::fs::rename(folder.path(".a.c.new"), folder.path("a.c")).unwrap();
    let second = next();
    judge.kill().unwrap();
    judge.wait().unwrap();
    assert_eq!(
        [first.unwrap(), second.unwrap()],
        ["wrong-answer: 0/9 points", "accepted: 9/9 points"]
    );
}
