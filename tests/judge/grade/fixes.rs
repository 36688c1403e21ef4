//! `judge grade --locate`.

use super::*;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const GRADE: &str = "grade class --exercise double --out out";
const LOCATE: &str = "grade class --exercise double --out out --locate --time 5min";

fn class() -> Lab {
    let triple = RIGHT.replace("n * 2", "n * 3");
    Lab::with_class(&[
        ("ada/a.c", RIGHT),
        ("bea/a.c", &triple),
        ("cid/a.c", &triple),
        ("dan/a.c", &RIGHT.replace("int n;", "int n")),
    ])
}

#[test]
fn fixes_reach_the_pages_change_no_mark_and_are_reused_until_the_cases_change() {
    let lab = class();
    lab.says(GRADE);
    let (grades, plain) = (lab.grades(), lab.page("out/feedback/bea.html"));
    let said = lab.says(LOCATE);
    let found = "with a fix: 2 of 2. Searched in this run: 2";
    assert_has(&said, &["Searching 2 programs", found, "- bea, cid, dan"]);
    assert!(!said.contains("Marks that moved"), "{said}");
    assert_eq!(lab.grades(), grades);
    let feedback = lab.page("out/feedback/bea.html");
    assert!(
        feedback != plain && !feedback.contains("n * 2"),
        "{feedback}"
    );
    assert_has(&lab.page("out/students/bea.html"), &["n * 2"]);

    assert_has(&lab.says(LOCATE), &["2 of 2. Searched in this run: 0"]);
    assert_has(&lab.says(GRADE), &["- bea, cid, dan"]);
    lab.edit("cases/double/exercise.toml", "\"731\"", "\"731 \"");
    assert!(!lab.says(GRADE).contains("- bea, cid, dan"));
    assert_has(&lab.says(LOCATE), &[found]);
}

#[test]
fn a_search_that_ran_out_of_time_is_repeated_only_with_more() {
    let lab = Lab::with_class(&[("bea.c", &RIGHT.replace("n * 2", "n * 3"))]);
    let hurried = LOCATE.replace("5min", "1ns");
    assert_has(&lab.says(&hurried), &["0 of 1", "The time ran out for 1"]);
    assert_has(&lab.says(&hurried), &["Searched in this run: 0"]);
    assert_has(&lab.says(LOCATE), &["1 of 1. Searched in this run: 1"]);
    lab.refuses(&format!("{LOCATE} --shard 1/2"), "cannot be used with");
}

#[test]
fn the_marks_are_written_before_the_search_and_a_killed_one_carries_on() {
    let lab = class();
    let mut run = lab.command(LOCATE).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(run.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("Searching")));
    run.kill().unwrap();
    run.wait().unwrap();
    let grades = ["ada,ada,3,3", "bea,bea,1,1", "cid,cid,1,1", "dan,dan,0,0"];
    assert_eq!(lab.grades(), grades);
    assert_has(&lab.says(LOCATE), &["Ran 0 cases", "with a fix: 2 of 2"]);
    assert_eq!(lab.grades(), grades);
}
