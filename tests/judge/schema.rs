//! The JSON Schemas that editors read.

use crate::support::{Folder, REPOSITORY};
use serde_json::Value;
use std::fs;
use std::path::Path;

fn course() -> Folder {
    let folder = Folder::new()
        .with("old/1.in", "1\n")
        .with("old/1.out", "1\n");
    folder.judge(&["import", "old"]).assert().success();
    folder
}

#[test]
fn the_schemas_in_the_docs_are_current() {
    let folder = course();
    for name in ["course.schema.json", "exercise.schema.json"] {
        let (current, path) = (
            folder.read(&format!("cases/{name}")),
            Path::new(REPOSITORY).join("docs").join(name),
        );
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            fs::write(&path, &current).unwrap();
        }
        assert!(
            fs::read_to_string(path).unwrap() == current,
            "docs/{name} is stale: run `UPDATE_SCHEMAS=1 cargo test schema`"
        );
    }
}

#[test]
fn each_file_names_a_schema_that_is_there() {
    let folder = course();
    for (place, file, own_key) in [
        ("cases", "course.toml", "assignment"),
        ("cases/old", "exercise.toml", "case"),
    ] {
        let text = folder.read(&format!("{place}/{file}"));
        let named = text
            .lines()
            .next()
            .unwrap()
            .strip_prefix("#:schema ")
            .unwrap();
        let schema = folder.read(&format!("{place}/{named}"));
        assert!(!schema.contains("null"), "TOML has no null");
        let schema: Value = serde_json::from_str(&schema).unwrap();
        assert_eq!(schema["additionalProperties"], false);
        assert!(
            schema["properties"][own_key].is_object()
                && schema["properties"]["compare"]["description"].is_string()
        );
    }
}
