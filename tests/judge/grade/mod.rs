//! `judge grade` and `judge explain`.

mod controls;
mod decisions;
mod doubts;
mod downloads;
mod fixes;
mod hidden;
mod marks;
mod outputs;
mod pages;
pub mod regrading;
mod surroundings;

use crate::support::Folder;
use assert_cmd::assert::{Assert, OutputAssertExt};
use std::fs;
use std::io::{Cursor, Read, Write};
use std::process::Command;

/// Programs for `double`, whose cases are 0, 2 and, hidden, 731: they earn 3, 2, 1 and 0 points.
pub const RIGHT: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * 2); }\n";
pub const SQUARE: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * n); }\n";
pub const ZERO: &str = "#include <stdio.h>\nint main(void) { puts(\"0\"); }\n";
pub const WRONG: &str = "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n";

const DOUBLE: &str = r#"
[[case]]
name = "zero"
stdin = "0"
stdout = "0"

[[case]]
name = "two"
stdin = "2"
stdout = "4"

[[case]]
name = "secret"
stdin = "731"
stdout = "1462"
hidden = true
"#;

/// A scratch folder with a course of two exercises: `double`, and `hello`, which `WRONG` solves.
pub struct Lab(Folder);

impl std::ops::Deref for Lab {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}

impl Lab {
    fn new() -> Self {
        let lab = Self(Folder::new());
        lab.write("cases/double/exercise.toml", DOUBLE);
        lab.write(
            "cases/hello/exercise.toml",
            "submitted_as = [\"ciao*\"]\n[[case]]\nname = \"only\"\nstdout = \"hello\"\n",
        );
        lab
    }

    /// With a plain download, `class`.
    pub fn with_class(files: &[(&str, &str)]) -> Self {
        let lab = Self::new();
        for (name, content) in files {
            lab.write(&format!("class/{name}"), content);
        }
        lab
    }

    /// Defines the assignment `lab`: `double` alone, due on 19 November 2026 at 23:59 in Rome.
    fn set_deadline(&self, more: &str) {
        let assignment =
            "[assignment.lab]\nexercises = { double = 3 }\ndeadline = 2026-11-19T23:59:00+01:00";
        self.write("cases/course.toml", format!("{assignment}\n{more}\n"));
    }

    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name} has no {from}");
        self.write(name, self.read(name).replacen(from, to, 1));
    }

    fn command(&self, words: &str) -> Command {
        self.process(&Vec::from_iter(words.split(' ')))
    }

    fn run(&self, words: &str) -> Assert {
        self.command(words).assert()
    }

    /// What a command that succeeds prints.
    #[track_caller]
    pub fn says(&self, words: &str) -> String {
        String::from_utf8(self.run(words).success().get_output().stdout.clone()).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, words: &str, cause: &str) {
        self.run(words)
            .code(2)
            .stderr(predicates::str::contains(cause));
    }

    /// The rows of `out/grades.csv`.
    #[track_caller]
    pub fn grades(&self) -> Vec<String> {
        self.read("out/grades.csv")
            .lines()
            .skip(1)
            .map(str::to_owned)
            .collect()
    }

    /// A page without the marks that highlight its source.
    pub fn page(&self, name: &str) -> String {
        let marks = regex::Regex::new(r#"<i class="\w">|</i>"#).unwrap();
        marks.replace_all(&self.read(name), "").into_owned()
    }

    fn unzip(&self, name: &str) -> Vec<(String, String)> {
        let mut zip = zip::ZipArchive::new(fs::File::open(self.path(name)).unwrap()).unwrap();
        let count = zip.len();
        let entry = |at| {
            let (mut file, mut content) = (zip.by_index(at).unwrap(), String::new());
            file.read_to_string(&mut content).unwrap();
            (file.name().unwrap().into_owned(), content)
        };
        (0..count).map(entry).collect()
    }
}

fn zipped<T: AsRef<[u8]>>(entries: &[(&str, T)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
