//! Marks made of the markers' files, which these tests write themselves.

mod conflicts;
mod files;
mod points;
mod publishing;
mod uploads;

use super::*;
use serde_json::{Value, json};

const GRADE: &str = "grade class --exercise double --out out";
const STYLE: &str = "[[rubric]]\nname = \"style\"\npoints = 2\n";

impl Lab {
    /// `double` is then out of 5.
    fn with_rubric(self) -> Self {
        self.write("cases/double/exercise.toml", format!("{DOUBLE}{STYLE}"));
        self
    }

    /// Adds a line to a marker's file. `students` are ids, with a space between them.
    fn decide(&self, marker: &str, id: &str, students: &str, mut action: Value) {
        let (name, about) = (format!("out/marking/{marker}.jsonl"), action["each"].take());
        let target = |student: &str| {
            let mut target = if about.is_null() {
                json!({})
            } else {
                about.clone()
            };
            target["id"] = student.into();
            target
        };
        action.as_object_mut().unwrap().remove("each");
        action["for"] = students.split_whitespace().map(target).collect();
        action["version"] = 1.into();
        action["id"] = id.into();
        action["by"] = marker.into();
        action["at"] = "2026-12-01T10:00:00Z".into();
        let before = fs::read_to_string(self.path(&name)).unwrap_or_default();
        self.write(&name, format!("{before}{action}\n"));
    }

    fn undo(&self, marker: &str, id: &str) {
        let action = json!({"do": "undo", "decision": id});
        self.decide(marker, &format!("undo-{id}"), "", action);
    }

    /// Runs the command, and gives each student's total, with a `?` if it is provisional.
    #[track_caller]
    fn totals(&self, command: &str) -> String {
        self.says(command);
        let results: Value = serde_json::from_str(&self.read("out/results.json")).unwrap();
        let total = |row: String| {
            let (id, total) = (row.split(',').next(), row.rsplit(',').next());
            let mut all = results["results"].as_array().unwrap().iter();
            let waits = all.any(|one| one["student"].as_str() == id && one["provisional"] == true);
            format!(
                "{} {}{}",
                id.unwrap(),
                total.unwrap(),
                if waits { "?" } else { "" }
            )
        };
        Vec::from_iter(self.grades().into_iter().map(total)).join(", ")
    }

    /// On one line.
    fn explains(&self, student: &str) -> String {
        let said = self.says(&format!("explain {student} --out out"));
        Vec::from_iter(said.split_whitespace()).join(" ")
    }

    /// The mark as it is stored, which has the digests and the offers that the desk would use.
    fn stored_mark(&self, student: &str) -> Value {
        let store = rusqlite::Connection::open(self.path("out/grades.sqlite")).unwrap();
        let sql = "SELECT body FROM Marks WHERE key = ?1";
        let body: Vec<u8> = store.query_row(sql, [student], |row| row.get(0)).unwrap();
        serde_json::from_reader(flate2::read::DeflateDecoder::new(&body[..])).unwrap()
    }

    /// The first of the student's offers that has all of these fields.
    #[track_caller]
    fn offer(&self, student: &str, fields: Value) -> Value {
        let matters = self.stored_mark(student)["matters"].take();
        let offers = matters.as_array().into_iter().flatten();
        let offers = offers.flat_map(|matter| matter["offers"].as_array().unwrap());
        let fields = fields.as_object().unwrap();
        let fits = |action: &&Value| fields.iter().all(|(key, value)| action[key] == *value);
        let found = offers.map(|offer| &offer["action"]).find(fits);
        found.unwrap_or_else(|| panic!("{matters:#}")).clone()
    }

    /// What the desk records of the one upload that a student has for `double`.
    fn seen(&self, student: &str) -> Value {
        let attempt = &self.stored_mark(student)["student"]["handins"][0];
        let [digest, loose] = [&attempt["work"]["digest"], &attempt["loose_files"]];
        json!({"double": format!("{}+{}", digest.as_str().unwrap(), loose.as_str().unwrap())})
    }
}

fn points(item: &str, points: f64) -> Value {
    json!({"do": "points", "item": item, "points": points, "reason": "as agreed"})
}

fn comment(name: &str, points: f64) -> Value {
    json!({"do": "comment", "exercise": "double", "comment": name, "text": name, "points": points})
}

/// Turns `SQUARE` into `RIGHT`.
fn mend(file: &str, deduction: f64) -> Value {
    let [before, after] = [SQUARE, RIGHT].map(|text| text.split_inclusive('\n').nth(1));
    json!({
        "do": "mend", "exercise": "double", "deduction": deduction, "reason": "one slip",
        "each": {"edits": [{"file": file, "line": 2, "before": before, "after": after}]},
    })
}

/// With a field for each of its students.
fn each(mut action: Value, key: &str, value: Value) -> Value {
    action["each"][key] = value;
    action
}

fn replacing(action: Value, ids: &[&str]) -> Value {
    each(action, "replaces", json!(ids))
}
