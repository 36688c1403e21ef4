//! The desk on a made-up class, fed with mangled requests and markers' files.

use super::api::{Desk, Request, Settings};
use super::error::DeskError;
use crate::fuzz::fuzz;
use crate::i18n::Locale;
use crate::{disk, text};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::fs;
use std::path::Path;

const GRADED: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/compatibility/0.2/grades"
);

fn copy_of_class() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["grades.sqlite", "marking/first.jsonl"] {
        let bytes = fs::read(Path::new(GRADED).join(name)).unwrap();
        disk::write(&folder.path().join(name), &bytes).unwrap();
    }
    folder
}

fn open(folder: &Path) -> Option<Desk> {
    let settings = Settings {
        folder: folder.into(),
        marker: "tutor".into(),
        is_anonymous: true,
        locale: Locale::new(Some("en")),
        start_runner: Box::new(|_| Err("Nothing runs here.".into())),
    };
    Desk::open(settings).ok()
}

fn ask(desk: &mut Desk, request: &[u8]) -> Option<Value> {
    match Request::read(request).and_then(|request| desk.answer(request)) {
        Ok(answer) => Some(answer),
        Err(DeskError::Refused(_)) => None,
        Err(failure) => panic!("{}", desk.explain(&failure)),
    }
}

fn student_keys(desk: &mut Desk) -> Vec<Value> {
    let class = ask(desk, br#"{"ask":"class"}"#).unwrap();
    let rows = class["rows"].as_array().unwrap();
    rows.iter().map(|row| row["key"].clone()).collect()
}

#[test]
fn fuzz_requests() {
    let folder = copy_of_class();
    let mut desk = open(folder.path()).unwrap();
    let keys = student_keys(&mut desk);
    let of = json!({ "student": keys[1], "exercise": "words" });
    let mut seeds = vec![
        json!({ "ask": "queue", "most": 5 }),
        json!({ "ask": "groups", "most": 5 }),
        json!({ "ask": "history", "most": 5 }),
        json!({ "ask": "submission", "of": of }),
        json!({ "ask": "source", "of": of, "path": "words.py" }),
        json!({ "ask": "file", "of": of, "digest": "ab", "path": "words.py" }),
    ];
    for action in [
        json!({ "do": "points", "item": "words/style", "points": 1.5, "reason": "a" }),
        json!({ "do": "comment", "exercise": "words", "text": "a", "points": -1, "place": { "file": "words.py", "line": 2 } }),
        json!({ "do": "edit-comment", "comment": "0cce59d76f00", "text": "b", "points": 2 }),
        json!({ "do": "extend", "until": "2026-11-26T23:59:00" }),
        json!({ "do": "waive-lateness", "exercise": "words" }),
        json!({ "do": "assign-upload", "from": "900003" }),
        json!({ "do": "choose-program", "exercise": "gcd", "file": "gcd.py", "rivals": ["gcd.c"] }),
        json!({ "do": "undo", "decision": "332a068d1f9f9c8a" }),
    ] {
        let proposal = json!({ "students": [keys[1]], "shown": keys[1], "action": action });
        seeds.push(json!({ "ask": "decide", "proposal": proposal, "seen": 99 }));
    }
    let mend = json!({ "do": "mend", "exercise": "words", "deduction": 1, "reason": "a" });
    let proposal =
        json!({ "students": [keys[1]], "action": mend, "edited": { "words.py": "a\n" } });
    seeds.push(json!({ "ask": "would-give", "proposal": proposal }));
    let seeds = Vec::from_iter(seeds.iter().map(Value::to_string));
    let desk = RefCell::new(Some(desk));
    fuzz(&Vec::from_iter(seeds.iter().map(String::as_str)), |bytes| {
        let mut desk = desk.borrow_mut();
        let answer = ask(desk.as_mut().unwrap(), bytes);
        if answer.is_some_and(|answer| answer.get("decision").is_some()) {
            drop(desk.take());
            assert!(
                open(folder.path()).is_some(),
                "it cannot read what it wrote"
            );
            fs::remove_file(folder.path().join("marking/tutor.jsonl")).unwrap();
            *desk = open(folder.path());
        }
    });
}

#[test]
fn fuzz_marks_from_decision_files() {
    let folder = copy_of_class();
    let file = folder.path().join("marking/first.jsonl");
    let decisions = text::decode(&fs::read(&file).unwrap()).0.into_owned();
    let mut seeds = Vec::from_iter(decisions.split_inclusive('\n'));
    seeds.push(&decisions);
    fuzz(&seeds, |bytes| {
        fs::write(&file, bytes).unwrap();
        let Some(mut desk) = open(folder.path()) else {
            return;
        };
        assert!(ask(&mut desk, br#"{"ask":"queue","most":9}"#).is_some());
        assert!(ask(&mut desk, br#"{"ask":"history","most":9}"#).is_some());
        let class = ask(&mut desk, br#"{"ask":"class"}"#).unwrap();
        for row in class["rows"].as_array().unwrap() {
            let total = row["total"].as_str().and_then(|it| it.parse().ok());
            assert!(
                total.is_none_or(|it: f64| (0.0..=30.0).contains(&it)),
                "{row}"
            );
        }
    });
}
