//! GoogleTest, Catch2, Unity and `cargo test`.

mod cargo;
mod cpp;
mod unity;

use crate::support::Folder;
use serde_json::Value;

/// Writes a file into `work`, and gives the result of that whole folder.
fn check(folder: &Folder, file: &str, source: &str) -> Value {
    folder.write(&format!("work/{file}"), source);
    folder.json(&["check", "ex", "work"])["results"][0].take()
}

/// The cases that did not pass, each with its verdict.
fn failures(result: &Value) -> String {
    let cases = result["cases"].as_array().unwrap().iter();
    let failed = cases.filter(|case| case["verdict"] != "accepted");
    let shown = failed.map(|case| format!("{} {}", case["name"], case["verdict"]).replace('"', ""));
    Vec::from_iter(shown).join(", ")
}

/// The report on what is in `work`, without its heading.
fn report(folder: &Folder) -> String {
    let said = folder.text(&["check", "ex", "work"]);
    said.split_once("\n\n").unwrap().1.to_owned()
}

/// The score of the reference with a students' pack, in which these words must not be.
fn score_in_pack_without(folder: &Folder, secrets: &[&str]) -> Value {
    let mut pack = folder.judge(&["pack", "--for", "students", "--out", "pack"]);
    pack.assert().success();
    let files = walkdir::WalkDir::new(folder.path("pack")).into_iter();
    let told = String::from_iter(files.flat_map(|it| std::fs::read_to_string(it.unwrap().path())));
    for secret in secrets {
        assert!(!told.contains(secret), "{secret}");
    }
    let checked = folder.json(&["--course", "pack", "check", "ex", "reference/ex/solution"]);
    assert_eq!(failures(&checked["results"][0]), "");
    checked["results"][0]["score"].clone()
}
