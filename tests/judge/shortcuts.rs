//! Each shortcut gives the result of the plain way, and the plain way serves where it cannot be had.

mod bundled;
mod common_failures;
mod cpp;
mod java;
mod linking;
mod python;

use crate::support::Folder;
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;

const DOUBLING: &str = "[[case]]\nname = \"two\"\nstdin = \"2\"\nstdout = \"4\"\n";

/// One command, from an empty cache and one job at a time.
struct Run {
    /// Without what is measured.
    json: Value,
    /// The bytes of each executable and class file.
    built: BTreeSet<Vec<u8>>,
    log: String,
}

impl Run {
    fn of(folder: &Folder, shortcuts: &str, shell: &str, words: &str) -> Self {
        let cache = folder.path("cache");
        let _ = fs::remove_dir_all(&cache);
        let mut command = folder.process_after(shell, &format!("--format json -v -j 1 {words}"));
        let output = command.env("JUDGE_SHORTCUTS", shortcuts).output().unwrap();
        let json = serde_json::from_slice(&output.stdout);
        let mut json = json.unwrap_or_else(|_| panic!("{output:?}"));
        forget_measurements(&mut json);
        let files = walkdir::WalkDir::new(cache).into_iter().flatten();
        let built = files
            .filter(|it| {
                it.file_name() == "program" || it.path().extension() == Some("class".as_ref())
            })
            .flat_map(|it| fs::read(it.path()))
            .collect();
        let log = String::from_utf8(output.stderr).unwrap();
        Self { json, built, log }
    }

    /// The run with shortcuts, once that without them has given the same.
    fn both_ways(folder: &Folder, shell: &str, words: &str) -> Self {
        let [quick, plain] = ["on", "off"].map(|it| Self::of(folder, it, shell, words));
        assert_eq!(quick.json, plain.json, "{words}");
        assert!(quick.built == plain.built, "{words} builds other bytes");
        for shortcut in [
            java::SERVED,
            cpp::SERVED,
            linking::SERVED,
            python::CHECKED,
            python::STARTED,
        ] {
            assert_eq!(plain.count(shortcut), 0, "{}", plain.log);
        }
        quick
    }

    fn count(&self, words: &str) -> usize {
        self.log.matches(words).count()
    }

    /// Whether each sample of `verify` got the verdict of its folder.
    fn assert_samples(&self, count: usize) {
        let results = self.json["results"].as_array().unwrap();
        assert_eq!(results.len(), count, "{:#}", self.json);
        for result in results {
            assert_eq!(result["as_expected"], true, "{result:#}");
        }
    }
}

fn forget_measurements(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(forget_measurements),
        Value::Object(fields) => {
            fields.retain(|name, _| !["cpu_ms", "wall_ms", "memory_kib"].contains(&name.as_str()));
            fields.values_mut().for_each(forget_measurements);
        }
        _ => {}
    }
}

/// An exercise in doubling, with these files under `reference/ex`.
fn with_samples(settings: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::exercise(&format!("{settings}\n{DOUBLING}"));
    for (name, text) in files {
        folder.write(&format!("reference/ex/{name}"), text);
    }
    folder
}
