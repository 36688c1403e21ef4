//! What becomes of the desk's decisions when something else happens to the folder.

use super::client::{Desk, graded};
use crate::compatibility::copy_of;
use crate::grade::{Lab, RIGHT, SQUARE, ZERO, assert_has};
use crate::support::{REPOSITORY, needs};
use serde_json::{Value, json};
use std::path::Path;

const GRADE: &str = "grade class --exercise double --out out";
const FILE: &str = "out/marking/tutor.jsonl";

fn set(item: &str, points: f64) -> Value {
    json!({ "action": { "do": "points", "item": item, "points": points, "reason": "agreed" } })
}

#[test]
fn a_decision_after_a_torn_line_is_read_and_the_torn_one_is_not() {
    needs!("gcc");
    let lab = graded(&[("ada.c", RIGHT), ("bea.c", ZERO)]);
    let desk = Desk::start(&lab, &[]);
    desk.ask(desk.deciding("ada", set("double", 0.5)));
    drop(desk);
    let line = lab.read(FILE);
    let torn = &line[..line.len() - 20];
    lab.write(FILE, torn);

    let desk = Desk::start(&lab, &[]);
    desk.ask(desk.deciding("bea", set("double", 2.0)));
    drop(desk);
    assert!(lab.read(FILE).starts_with(torn));
    assert!(!lab.says(GRADE).contains("cut off"));
    assert_eq!(lab.grades(), ["ada,ada,3,3", "bea,bea,2,2"]);
}

#[test]
fn a_second_tab_conflicts_and_one_from_before_a_regrade_is_refused() {
    needs!("gcc");
    let lab = graded(&[("ada.c", SQUARE)]);
    let desk = Desk::start(&lab, &[]);
    let tabs = [2.5, 1.5].map(|points| desk.deciding("ada", set("double", points)));
    for tab in tabs {
        desk.ask(tab);
    }
    desk.ask(json!({ "ask": "publish" }));
    let explained = || lab.says("explain ada --out out");
    assert_has(&explained(), &["1.5 / 3", "was given different points"]);
    desk.ask(desk.deciding("ada", set("double", 1.0)));
    let stale = desk.deciding("ada", set("double", 0.0));

    lab.says(GRADE);
    assert!(!explained().contains("different points"));
    lab.write("class/ada.c", RIGHT);
    lab.says(GRADE);
    assert_has(&explained(), &["1 / 3", "has changed since it was marked"]);
    assert_has(&desk.post(&stale.to_string()).body, &["graded again"]);
    desk.ask(desk.deciding("ada", json!({ "action": { "do": "confirm" } })));
    assert!(!lab.says(GRADE).contains("Waiting"));
    assert_eq!(lab.grades(), ["ada,ada,1,1"]);
}

#[test]
fn a_folder_of_the_first_release_is_marked_and_then_graded_again() {
    needs!("gcc", "python3");
    let folder = copy_of(&Path::new(REPOSITORY).join("tests/compatibility/0.1"));
    let sheets = || ["grades", "gradebook"].map(|name| folder.read(&format!("grades/{name}.csv")));
    let as_released = sheets();
    let desk = Desk::of(folder.process(&["mark", "--out", "grades", "--no-open"]));
    desk.ask(json!({ "ask": "publish" }));
    assert_eq!(sheets(), as_released);

    desk.ask(desk.deciding("Bruno Prova", set("total", 27.0)));
    desk.ask(json!({ "ask": "publish" }));
    drop(desk);
    let marked = sheets();
    assert_has(&marked[1], &["90.00", "27 / 30 (agreed)"]);
    let grade = "grade submissions --assignment lab --roster roster.csv --gradebook worksheet.csv --out grades";
    folder
        .judge(&Vec::from_iter(grade.split(' ')))
        .assert()
        .success();
    assert_eq!(sheets(), marked);
}

#[test]
fn a_waiver_is_not_for_an_upload_that_comes_after_it() {
    needs!("gcc");
    let lab = Lab::with_class(&[("first.c", SQUARE), ("second.c", RIGHT)]);
    lab.write(
        "cases/course.toml",
        "[assignment.lab]\nexercises = { double = 3 }\ndeadline = 2026-11-19T23:59:00Z\n\
         late = { penalty = '10%', per = '1d' }\n",
    );
    let list = "student,path,time\nada,class/first.c,2026-11-20 00:09\n";
    lab.write("list.csv", list);
    let grade = "grade list.csv --assignment lab --out out";
    lab.says(grade);
    let desk = Desk::start(&lab, &[]);
    for action in [
        json!({ "do": "accept", "exercise": "double", "matter": "late" }),
        json!({ "do": "waive-lateness" }),
    ] {
        desk.ask(desk.deciding("ada", json!({ "action": action })));
    }
    // The second upload earns 3, less 70% or less 20%.
    for (day, total) in [(26, "2"), (21, "2.4")] {
        lab.write(
            "list.csv",
            format!("{list}ada,class/second.c,2026-11-{day} 10:00\n"),
        );
        assert!(!lab.says(grade).contains("Waiting"));
        assert_eq!(lab.grades(), [format!("ada,ada,{total},{total}")]);
    }
}
