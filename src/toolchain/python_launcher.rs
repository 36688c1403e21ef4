//! The `python3` of a system that has only launchers for it, under other names.

use crate::os;
use std::path::PathBuf;

const USUAL_NAME: &str = "python3";
/// JSON is ASCII, so no code page garbles the path. Python 2 fails, since it has no `-I`.
const QUESTION: [&str; 3] = [
    "-I",
    "-c",
    "import json, sys; print(json.dumps(sys.executable))",
];

/// The name by which recipes know a program.
pub fn usual_name(name: &str) -> &str {
    match os::PYTHON_LAUNCHERS.contains(&name) {
        true => USUAL_NAME,
        false => name,
    }
}

/// The names under which to look for a recipe's program.
pub fn names_of(name: &str) -> Vec<&str> {
    match is_launched(name) {
        true => os::PYTHON_LAUNCHERS.into(),
        false => vec![name],
    }
}

pub fn is_launched(name: &str) -> bool {
    name == USUAL_NAME && !os::PYTHON_LAUNCHERS.is_empty()
}

/// What a launcher starts, if it works. `ask` runs it with some arguments.
pub fn interpreter(ask: impl FnOnce(&[&str]) -> Option<String>) -> Option<PathBuf> {
    serde_json::from_str(&ask(&QUESTION)?).ok()
}
