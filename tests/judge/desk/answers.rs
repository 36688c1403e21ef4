//! What the desk tells its pages, and what it keeps.

use super::client::{Desk, graded};
use crate::grade::{Lab, RIGHT, SQUARE, ZERO};
use crate::support::{REPOSITORY, needs};
use regex::Regex;
use serde_json::{Value, json};
use std::fs;

fn mend(path: &Value, text: &str) -> Value {
    json!({
        "action": { "do": "mend", "exercise": "double", "deduction": 0.5, "reason": "a slip" },
        "edited": { path.as_str().unwrap(): text },
    })
}

#[test]
fn a_mended_program_is_no_longer_said_to_earn_nothing() {
    needs!("gcc");
    let lab = graded(&[("ada/double.c", &RIGHT.replacen(';', "", 1))]);
    let explained = || lab.says("explain ada --out out");
    assert!(explained().contains("earn nothing"));
    let desk = Desk::start(&lab, &[]);
    desk.ask(desk.deciding("ada", mend(&json!("double.c"), RIGHT)));
    desk.ask(json!({ "ask": "publish" }));
    let said = explained();
    assert!(
        said.contains("2.5 / 3") && !said.contains("earn nothing"),
        "{said}"
    );
}

#[test]
fn decisions_and_the_place_outlast_a_kill() {
    needs!("gcc");
    let lab = graded(&[("ada/double.c", RIGHT), ("ugo/double.c", ZERO)]);
    let desk = Desk::start(&lab, &[]);
    let place = json!({ "file": "double.c", "line": 2 });
    let action = json!({
        "do": "comment", "exercise": "double", "comment": "", "text": "Terse", "points": -1,
        "place": place,
    });
    let decided = desk.ask(desk.deciding("ada", json!({ "action": action })));
    assert_eq!(decided["rows"][0]["total"], "2");
    desk.ask(json!({ "ask": "keep-place", "place": { "search": "ada" } }));
    drop(desk);

    let desk = Desk::start(&lab, &[]);
    let start = json!({ "ask": "start" });
    assert_eq!(desk.ask(start.clone())["place"]["search"], "ada");
    let submission = desk.submission("ada");
    assert_eq!(submission["comments"][0]["place"], place);
    assert_eq!(submission["status"]["hasUnpublished"], true);
    assert_eq!(desk.ask(json!({ "ask": "publish" }))["changed"], 1);
    assert!(lab.read("out/feedback/ada.html").contains("Terse"));
    let anonymous = Desk::start(&lab, &["--anonymous"]);
    assert_eq!(anonymous.ask(start)["place"], json!({}));
}

#[test]
fn a_rerun_needs_the_course_and_says_so() {
    needs!("gcc");
    let lab = graded(&[("ada/double.c", SQUARE)]);
    fs::create_dir(lab.path("moved")).unwrap();
    fs::rename(lab.path("cases"), lab.path("moved/cases")).unwrap();
    let proposal = mend(&json!("double.c"), RIGHT);
    let desk = Desk::start(&lab, &[]);
    let reply = desk.post(&desk.deciding("ada", proposal.clone()).to_string());
    assert!(reply.body.contains("`--course DIR`"), "{reply:?}");
    assert_eq!(desk.row("ada")["total"], "2");

    let desk = Desk::start(&lab, &["--course", "moved"]);
    desk.ask(desk.deciding("ada", proposal));
    assert_eq!(desk.row("ada")["total"], "2.5");
    assert_eq!(lab.read("class/ada/double.c"), SQUARE);
}

#[test]
fn a_decision_for_several_replaces_nothing_that_was_not_shown() {
    needs!("gcc");
    let lab = graded(&[("ada/double.c", SQUARE), ("ugo/double.c", SQUARE)]);
    let desk = Desk::start(&lab, &[]);
    let keys = ["ada", "ugo"].map(|name| desk.row(name)["key"].clone());
    let points = |item: &str, points: f64| json!({ "action": { "do": "points", "item": item, "points": points, "reason": "r" } });
    let mut dearer = mend(&json!("double.c"), RIGHT);
    dearer["action"]["deduction"] = json!(0.75);
    for (for_ugo, for_both, totals) in [
        (mend(&json!("double.c"), RIGHT), dearer, ["2.25", "2.5"]),
        (points("double", 1.0), points("double", 2.0), ["2", "1"]),
        (points("total", 0.5), points("total", 3.0), ["3", "0.5"]),
    ] {
        desk.ask(desk.deciding("ugo", for_ugo));
        let mut request = desk.deciding("ada", for_both);
        request["proposal"]["students"] = json!(keys);
        request["proposal"]["shown"] = keys[0].clone();
        assert_eq!(desk.ask(request)["spared"], json!([keys[1]]));
        let now = ["ada", "ugo"].map(|name| desk.row(name)["total"].clone());
        assert_eq!(json!(now), json!(totals));
    }
}

#[test]
fn a_folder_of_the_first_release_opens_and_takes_decisions() {
    let lab = Lab::with_class(&[]);
    for name in ["grades.sqlite", "overrides.csv"] {
        let old = format!("{REPOSITORY}/tests/compatibility/0.1/grades/{name}");
        lab.write(&format!("out/{name}"), fs::read(old).unwrap());
    }
    let desk = Desk::start(&lab, &[]);
    let class = desk.ask(json!({ "ask": "class" }));
    assert!(class["notes"].to_string().contains("earlier release"));
    for row in class["rows"].as_array().unwrap() {
        for exercise in class["exercises"].as_array().unwrap() {
            let of = json!({ "student": row["key"], "exercise": exercise["name"] });
            let submission = desk.ask(json!({ "ask": "submission", "of": of }));
            assert_eq!(submission["total"], row["total"]);
        }
    }
    let name = class["rows"][0]["name"].as_str().unwrap();
    let action = json!({ "do": "points", "item": "total", "points": 1.25, "reason": "Appeal" });
    desk.ask(desk.deciding(name, json!({ "action": action })));
    desk.ask(json!({ "ask": "publish" }));
    assert!(lab.read("out/grades.csv").contains(",1.25"));
}

#[test]
fn an_anonymous_page_is_never_told_a_name() {
    needs!("gcc");
    let signed = format!("// by Zeno Quarzo\n{SQUARE}");
    let lab = graded(&[
        ("Zeno Quarzo/quarzo_zeno/double_quarzo.c", &signed),
        ("Zeno Quarzo/notes-Quarzo.txt", "ZENO QUARZO wrote this"),
    ]);
    let desk = Desk::start(&lab, &["--anonymous"]);
    let of = desk.work_of("Student 1");
    let ask = |request: Value| {
        let answer = desk.ask(request);
        let said = answer.to_string().to_lowercase();
        assert!(!said.contains("zeno") && !said.contains("quarzo"), "{said}");
        answer
    };
    let submission = ask(json!({ "ask": "submission", "of": of }));
    let path = &submission["sources"][0]["path"];
    let text = ask(json!({ "ask": "source-text", "of": of, "path": path }));
    let text = text["text"].as_str().unwrap();

    let renamed = desk.deciding("Student 1", mend(path, &text.replace("by", "from")));
    assert!(desk.post(&renamed.to_string()).body.contains("hidden name"));
    let mended = mend(path, &text.replace("n * n", "n * 2"));
    ask(desk.deciding("Student 1", mended));
    let action = json!({
        "do": "comment", "exercise": "double", "comment": "", "text": "Good",
        "place": { "file": path, "line": 1 },
    });
    ask(desk.deciding("Student 1", json!({ "action": action })));

    let submission = ask(json!({ "ask": "submission", "of": of }));
    assert_eq!(submission["total"], "2.5");
    assert_eq!(submission["mend"]["edits"].as_array().unwrap().len(), 1);
    ask(json!({ "ask": "source", "of": of, "path": path }));
    for file in submission["uploads"][0]["files"].as_array().unwrap() {
        ask(json!({ "ask": "file", "of": of, "digest": file["digest"], "path": file["path"] }));
    }
    for what in ["start", "class", "queue", "groups", "history", "publish"] {
        ask(json!({ "ask": what, "most": 9 }));
    }
    assert!(!lab.read("out/marking/tutor.jsonl").contains("•••"));
}

#[test]
fn every_word_that_a_page_asks_for_is_given() {
    needs!("gcc");
    let lab = graded(&[("ada/double.c", RIGHT)]);
    let start = Desk::start(&lab, &["--locale", "it"]).ask(json!({ "ask": "start" }));
    let words = &start["words"];
    let forms = json!({ "one": "1 studente", "other": "{count} studenti" });
    assert_eq!(words["students"], forms);
    let asked = Regex::new(r#"(?:say|tool)\("([a-z-]+)""#).unwrap();
    for entry in fs::read_dir(format!("{REPOSITORY}/templates/desk")).unwrap() {
        let script = fs::read_to_string(entry.unwrap().path()).unwrap();
        for found in asked.captures_iter(&script) {
            assert!(words[&found[1]].is_object(), "{}", &found[1]);
        }
    }
}
