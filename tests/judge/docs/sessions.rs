//! Each page is followed as a reader would follow it, from top to bottom in one folder.
//!
//! | A block labelled | Is |
//! |---|---|
//! | `LANGUAGE file=NAME`, `LANGUAGE append=NAME` | written to that file, or added to it |
//! | `console` | run: each `$` line must print what stands under it, and exit with 0 or 1 |
//! | `console exit=N` | the same, but its last command must exit with N |

use super::{Block, blocks, pages};
use crate::support::{Folder, JUDGE, REPOSITORY, cache, has_tools, skip};
use crate::unit_tests::{junit::has_junit, python::has_pytest};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// `[..]` stands for any text in a line, and a line `...` for any lines.
fn matches(expected: &str, got: &str) -> bool {
    let line = |line: &str| match line {
        "..." => "(?:.*\n)*".to_owned(),
        _ => regex::escape(line).replace(r"\[\.\.\]", ".*") + "\n",
    };
    let lines: String = expected.lines().map(line).collect();
    regex::Regex::new(&format!("^{lines}$"))
        .unwrap()
        .is_match(got)
}

struct Reader {
    folder: Folder,
    working_folder: PathBuf,
}

impl Reader {
    /// Starts in a copy of these folders of the repository.
    fn with(checked_out: &[&str]) -> Self {
        let folder = Folder::new();
        let working_folder = folder.path("start");
        fs::create_dir(&working_folder).unwrap();
        for name in checked_out {
            for entry in walkdir::WalkDir::new(Path::new(REPOSITORY).join(name)) {
                let path = entry.unwrap().into_path();
                if path.is_file() {
                    let name = path.strip_prefix(REPOSITORY).unwrap().display();
                    folder.write(&format!("start/{name}"), fs::read(&path).unwrap());
                }
            }
        }
        Self {
            folder,
            working_folder,
        }
    }

    fn follow(mut self, page: &str) {
        for block in blocks(page) {
            if let Some(file) = block.file() {
                let path = self.working_folder.join(file);
                let earlier = match block.option("append") {
                    Some(_) => fs::read_to_string(&path).unwrap(),
                    None => String::new(),
                };
                self.folder
                    .write(path.to_str().unwrap(), earlier + &block.body);
            } else if block.language() == "console" {
                self.run_session(&block);
            }
        }
    }

    fn run_session(&mut self, block: &Block) {
        let examples = block.body.strip_prefix("$ ").expect(&block.body);
        let mut examples = examples.split("\n$ ").peekable();
        while let Some(example) = examples.next() {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let (got, code) = self.run(command);
            let ended_well = match block.option("exit") {
                Some(wanted) if examples.peek().is_none() => code == wanted.parse().ok(),
                _ => matches!(code, Some(0 | 1)),
            };
            assert!(
                matches(expected, &got) && ended_well,
                "$ {command}\n{got}exit code {code:?}"
            );
            if let Some(folder) = command.strip_prefix("cd ") {
                self.working_folder.push(folder);
            }
        }
    }

    /// What a terminal would show, and the exit code.
    fn run(&self, command: &str) -> (String, Option<i32>) {
        // Cargo starts the binary by this name.
        let as_cargo = "bash -c 'exec -a target/debug/judge judge \"$@\"' - ";
        let command = command.replace("cargo run -- ", as_cargo);
        let path = format!(
            "{}:{}",
            Path::new(JUDGE).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1\n{command}")])
            .current_dir(&self.working_folder)
            .env("PATH", path)
            .env("JUDGE_CACHE", cache())
            .env("LC_ALL", "C.UTF-8");
        for variable in ["CI", "GITHUB_ACTIONS", "COLUMNS", "CLICOLOR_FORCE"] {
            shell.env_remove(variable);
        }
        let output = shell.output().unwrap();
        let shown = String::from_utf8_lossy(&output.stdout).into_owned();
        (shown, output.status.code())
    }
}

fn has_numpy() -> bool {
    let found = Command::new("python3")
        .args(["-c", "import numpy"])
        .output();
    found.is_ok_and(|it| it.status.success()) || skip("numpy is not installed")
}

/// A test for each page: the folders of the repository that it uses, and when it can run.
macro_rules! sessions {
    ($($test:ident: $page:literal, $checked_out:expr, $can_run:expr;)+) => {
        const FOLLOWED: &[&str] = &[$($page),+];
        $(#[test]
        fn $test() {
            if $can_run {
                Reader::with(&$checked_out).follow($page);
            }
        })+
    };
}

const CLASS: &str = "docs/example-class";
const C_AND_PYTHON: &[&str] = &["gcc", "python3"];

sessions! {
    readme: "README.md", ["cases", "reference", CLASS], has_tools(&["gcc", "python3", "rustc"]);
    ci: "docs/ci.md", [], has_tools(&["python3"]);
    cluster: "docs/cluster.md", [CLASS], has_tools(C_AND_PYTHON);
    exchange: "docs/exchange.md", [], has_pytest();
    functions: "docs/functions.md", ["tests/linked-list"], has_tools(&["gcc", "make", "python3"]);
    grading: "docs/grading.md", [CLASS], has_tools(C_AND_PYTHON);
    instructors: "docs/instructors.md", [], has_tools(C_AND_PYTHON);
    languages: "docs/languages.md", [], has_tools(&["gcc"]);
    locate: "docs/locate.md", [], has_tools(C_AND_PYTHON);
    marking: "docs/marking.md", [CLASS], has_tools(C_AND_PYTHON);
    reference: "docs/reference.md", [], has_tools(&["python3"]);
    students: "docs/students.md", [], has_tools(&["gcc"]);
    troubleshooting: "docs/troubleshooting.md", [], has_tools(&["python3"]);
    unit_tests: "docs/unit-tests.md", [], has_junit() && has_pytest() && has_numpy();
}

#[test]
fn the_pages_that_are_followed_are_those_with_a_session() {
    let has_session = |page: &String| blocks(page).iter().any(|it| it.language() == "console");
    let with_sessions = Vec::from_iter(pages().into_iter().filter(has_session));
    assert_eq!(with_sessions, FOLLOWED);
}

#[test]
fn no_session_stands_in_a_block_that_is_not_run() {
    for page in pages() {
        for block in blocks(&page) {
            let has_prompt = block.body.lines().any(|line| line.starts_with("$ "));
            let is_run = block.language() == "console";
            assert_eq!(has_prompt, is_run, "{page}:\n{}", block.body);
        }
    }
}
