//! What each release wrote and answered, held against this one.

use crate::support::{Folder, REPOSITORY, needs};
use serde::Deserialize;
use serde_json::Value;
use std::fs;
use std::path::Path;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Promises {
    /// Command lines that must still be understood. They are not run.
    understood: Vec<String>,
    /// Run in order, in one copy of the release's folder.
    command: Vec<Command>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Command {
    run: String,
    exit: i32,
    prints: Vec<String>,
    /// A file that stdout must keep to.
    json: Option<String>,
    /// Each file that it writes, and the release's own that it must equal.
    writes: Vec<(String, String)>,
}

/// Fields may be added, and `"*"` stands for wording, times and all else that may change.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (_, Value::String(any)) if any == "*" => {}
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let place = format!("{place}.{key}");
                assert!(now.contains_key(key), "{place} is gone");
                assert_keeps(&now[key], then, &place);
            }
        }
        (Value::Array(now), Value::Array(then)) => {
            assert_eq!(now.len(), then.len(), "{place}");
            for (at, (now, then)) in now.iter().zip(then).enumerate() {
                assert_keeps(now, then, &format!("{place}[{at}]"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

pub fn copy_of(release: &Path) -> Folder {
    let folder = Folder::new();
    for entry in walkdir::WalkDir::new(release) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let name = path.strip_prefix(release).unwrap().to_str().unwrap();
            folder.write(name, fs::read(&path).unwrap());
        }
    }
    folder
}

fn hold_to(release: &Path) {
    let stored = |name: &str| fs::read_to_string(release.join(name)).unwrap();
    let promises: Promises = toml::from_str(&stored("commands.toml")).unwrap();
    let folder = copy_of(release);
    let run = |line: &str| {
        let words = shlex::split(line).unwrap();
        let words = Vec::from_iter(words.iter().map(String::as_str));
        folder.judge(&words).assert()
    };
    for line in promises.understood {
        run(&format!("{line} --help")).success();
    }
    for command in promises.command {
        let ran = run(&command.run).code(command.exit);
        let stdout = String::from_utf8_lossy(&ran.get_output().stdout);
        for words in command.prints {
            assert!(stdout.contains(&words), "{}: {stdout}", command.run);
        }
        if let Some(file) = command.json {
            let [now, then] = [&*stdout, &stored(&file)].map(serde_json::from_str::<Value>);
            assert_keeps(&now.unwrap(), &then.unwrap(), &file);
        }
        for (written, own) in command.writes {
            assert_eq!(folder.read(&written), stored(&own), "{}", command.run);
        }
    }
}

#[test]
fn every_release_is_still_served() {
    needs!("gcc", "python3");
    let releases = fs::read_dir(Path::new(REPOSITORY).join("tests/compatibility")).unwrap();
    let served = releases.map(|release| hold_to(&release.unwrap().path()));
    assert!(served.count() > 0);
}
