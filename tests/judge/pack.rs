//! `judge pack`

mod gradescope;
mod hidden;
mod libraries;

use crate::support::{Folder, REPOSITORY, needs};
use predicates::str::contains;
use serde_json::json;
use std::collections::BTreeMap;
use std::fs;

const ECHO: &str = "import sys\nprint(sys.stdin.read(), end='')\n";
const PLAIN: &str = "[[case]]\nname = 'a'\nstdout = ''\n";

/// Whatever must stay behind has SECRET in it, or in its name.
const KEYS: &str = r#"
# SECRET comment
generator = { program = "SECRET.py" }
files = { "given.txt" = "SECRET default" }

[[group]]
name = "mixed"
points = 12
hidden = true
args = ["SECRET"]
files = { "given.txt" = "plain" }
data = ["open/*", "SECRET/*"]

[[group]]
name = "SECRET-group"
hidden = true
hint = "SECRET hint"
compare = { program = "SECRET.py" }

[[case]]
name = "open-1"
hidden = false
points = 2
args = []

[[case]]
name = "recorded" # SECRET remark
stdin_file = "../common/input.txt"
files = { "given.txt" = "plain" }

[[case]]
name = "SECRET-recorded"
group = "mixed"
stdin = "SECRET\n"

[[case]]
name = "SECRET-checked"
group = "SECRET-group"
stdin_file = "inputs/SECRET.txt"
stdout = ""
"#;

fn contents(folder: &Folder, path: &str) -> BTreeMap<String, String> {
    let files = walkdir::WalkDir::new(folder.path(path))
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    let name = |entry: &walkdir::DirEntry| {
        entry
            .path()
            .strip_prefix(folder.path(path))
            .unwrap()
            .display()
            .to_string()
    };
    files
        .map(|entry| {
            (
                name(&entry),
                String::from_utf8_lossy(&fs::read(entry.path()).unwrap()).into_owned(),
            )
        })
        .collect()
}

fn unzip(folder: &Folder, zip: &str, into: &str) {
    zip::ZipArchive::new(fs::File::open(folder.path(zip)).unwrap())
        .unwrap()
        .extract(folder.path(into))
        .unwrap();
}

#[test]
fn students_get_what_the_visible_cases_need_and_no_byte_more() {
    needs!("python3");
    let folder = Folder::exercise(KEYS)
        .with("cases/course.toml", "# SECRET plan\n[assignment.lab]\nexercises = { ex = 1 }\n[assignment.SECRET]\nexercises = { ex = 1, exam = 1 }\n")
        .with("cases/exam/exercise.toml", PLAIN)
        .with("cases/common/input.txt", "shared\n")
        .with("cases/ex/statement.md", "See ![](plan.png) and [this](../../reference/ex/solution.py).")
        .with("cases/ex/statement.draft.md", "SECRET")
        .with("cases/ex/statement.sol.md", "SECRET")
        .with("cases/ex/plan.png", "picture")
        .with("cases/ex/attachments/start.py", "pass")
        .with("cases/ex/notes.md", "SECRET")
        .with("cases/ex/SECRET.py", "import sys\nsys.exit(42)")
        .with("cases/ex/inputs/SECRET.txt", "SECRET\n")
        .with("cases/ex/data/open/1.in", "open\n")
        .with("cases/ex/data/open/1.out", "open\n")
        .with("cases/ex/data/SECRET/1.in", "SECRET\n")
        .with("cases/ex/data/SECRET/1.out", "SECRET\n")
        .with("reference/ex/solution.py", format!("# SECRET\n{ECHO}"))
        .with("reference/ex/wrong-answer/a.py", "print('SECRET')")
        .with("a.py", ECHO);
    let pack = |out| {
        folder
            .judge(&["pack", "--assignment", "lab", "--out", out])
            .assert()
    };
    pack("out").code(2).stderr(contains(
        "ex: case `recorded` has no expected output and no accepted snapshot",
    ));
    assert!(!folder.path("out").exists());
    folder.judge(&["verify", "ex"]).assert().code(1);
    folder.judge(&["review", "--accept"]).assert().success();
    pack("out").success();
    let files = contents(&folder, "out");
    for (name, content) in &files {
        assert!(
            !name.contains("SECRET") && !content.contains("SECRET"),
            "{name}: {content}"
        );
    }
    let own = [
        "attachments/start.py",
        "data/open/1.in",
        "data/open/1.out",
        "exercise.toml",
        "plan.png",
        "snapshots/recorded.snap",
        "statement.md",
    ];
    assert_eq!(
        files
            .keys()
            .filter_map(|name| name.strip_prefix("cases/ex/"))
            .collect::<Vec<_>>(),
        own
    );
    assert!(
        serde_json::from_str::<serde_json::Value>(&files[".devcontainer/devcontainer.json"])
            .unwrap()["build"]
            .is_object()
    );
    assert!(files[".devcontainer/Dockerfile"].contains("g++ gcc"));
    let result = &folder.json(&["check", "ex", "a.py", "--course", "out"])["results"][0];
    assert_eq!(
        json!([
            result["verdict"],
            result["cases"][0]["max_score"],
            result["max_score"]
        ]),
        json!(["accepted", 6, 7])
    );
    pack("out.zip").success();
    unzip(&folder, "out.zip", "unzipped");
    assert_eq!(contents(&folder, "unzipped"), files);
}

#[test]
fn a_pack_that_would_give_something_away_is_not_written() {
    let hidden = "[[case]]\nname = 'b'\nhidden = true\nstdout_file = 'check/answer.txt'\n";
    for (keys, statement, cause) in [
        (
            format!("{PLAIN}{hidden}"),
            "[answer](check/answer.txt)",
            "belongs to a hidden case",
        ),
        (
            format!("compare = {{ program = 'check' }}\n{PLAIN}{hidden}"),
            "",
            "belongs to a hidden case",
        ),
        (
            format!("compare = {{ program = '../../reference/ex/solution.py' }}\n{PLAIN}"),
            "",
            "nothing under reference/",
        ),
        (PLAIN.into(), "[start](link.py)", "nothing under reference/"),
        (hidden.into(), "", "every case is hidden"),
    ] {
        let folder = Folder::exercise(&keys)
            .with("cases/ex/statement.md", statement)
            .with("cases/ex/check/answer.txt", "42")
            .with("reference/ex/solution.py", ECHO);
        std::os::unix::fs::symlink(
            "../../reference/ex/solution.py",
            folder.path("cases/ex/link.py"),
        )
        .unwrap();
        folder
            .judge(&["pack", "--out", "out"])
            .assert()
            .code(2)
            .stderr(contains(cause));
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn another_exercises_hidden_cases_are_not_handed_out_either() {
    let exam = "[[case]]\nname = 'a'\nhidden = true\nstdout_file = '../common/answer.txt'\n";
    for (checker, leak) in [
        ("../common", "cases/common/answer.txt"),
        ("../exam", "cases/exam/exercise.toml"),
    ] {
        Folder::exercise(&format!("compare = {{ program = '{checker}' }}\n{PLAIN}"))
            .with("cases/exam/exercise.toml", exam)
            .with("cases/unfinished/exercise.toml", "[[")
            .with("cases/common/answer.txt", "42")
            .judge(&["pack", "--exercise", "ex", "--out", "out"])
            .assert()
            .code(2)
            .stderr(contains(format!("{leak} belongs to a hidden case")));
    }
}

#[test]
fn the_options_of_a_checker_or_oracle_that_only_hidden_cases_use_stay_behind() {
    needs!("python3");
    for (shared, own) in [
        (
            "compare = { program = 'check.py', args = ['SECRET'] }",
            "compare = 'lines'\nstdout = ''",
        ),
        (
            "oracle = { builtin = 'script', steps = [{ expect = 'SECRET' }] }",
            "oracle = { program = 'check.py' }",
        ),
    ] {
        let cases = format!("[[case]]\nname = 'a'\n{own}\n[[case]]\nname = 'b'\nhidden = true\n");
        let folder = Folder::exercise(&format!("{shared}\n{cases}"))
            .with("cases/ex/check.py", "exit(42)")
            .with("a.py", "pass");
        folder.judge(&["pack", "--out", "out"]).assert().success();
        assert!(!folder.read("out/cases/ex/exercise.toml").contains("SECRET"));
        folder
            .judge(&["check", "ex", "a.py", "--course", "out"])
            .assert()
            .success();
    }
}

#[test]
fn a_checker_that_needs_no_answer_is_packed_without_a_snapshot() {
    needs!("python3");
    let folder = Folder::exercise("compare = { program = 'check.py' }\n[[case]]\nname = 'a'\n")
        .with(
            "cases/ex/check.py",
            "exit(42 if input() == 'hello' else 43)",
        )
        .with("a.py", "print('hello')");
    folder.judge(&["pack", "--out", "out"]).assert().success();
    folder
        .judge(&["check", "ex", "a.py", "--course", "out"])
        .assert()
        .success();
}

#[test]
fn a_zip_that_was_added_to_or_is_for_others_is_not_replaced() {
    let folder = Folder::exercise(PLAIN);
    let pack = |audience| {
        folder
            .judge(&["pack", "--out", "a.zip", "--for", audience])
            .assert()
    };
    pack("students").success();
    pack("gradescope")
        .code(2)
        .stderr(contains("already exists"));
    let file = fs::File::options()
        .read(true)
        .write(true)
        .open(folder.path("a.zip"));
    let mut zip = zip::ZipWriter::new_append(file.unwrap()).unwrap();
    zip.start_file("slides.pdf", zip::write::SimpleFileOptions::default())
        .unwrap();
    zip.finish().unwrap();
    pack("students").code(2).stderr(contains("already exists"));
}

#[test]
fn only_an_empty_folder_or_an_earlier_zip_is_replaced() {
    let folder = Folder::exercise(PLAIN)
        .with("mine/notes", "mine")
        .with("mine.zip", "mine");
    fs::create_dir(folder.path("empty")).unwrap();
    for (out, code) in [
        ("mine", 2),
        ("mine.zip", 2),
        (".", 2),
        ("empty", 0),
        ("empty", 2),
        ("new/a.zip", 0),
        ("new/a.zip", 0),
    ] {
        folder.judge(&["pack", "--out", out]).assert().code(code);
    }
    assert_eq!(
        [folder.read("mine/notes"), folder.read("mine.zip")],
        ["mine", "mine"]
    );
}

#[test]
fn the_bundled_course_can_be_handed_out_checked_and_hunted() {
    needs!("gcc");
    let folder = Folder::new();
    let packed = folder.json(&["pack", "--out", "out"]);
    assert_eq!(
        packed["exercises"].as_array().unwrap().len(),
        fs::read_dir(format!("{REPOSITORY}/reference"))
            .unwrap()
            .count()
    );
    assert!(
        contents(&folder, "out")
            .values()
            .all(|content| !content.contains("hidden = true"))
    );
    let right = format!("{REPOSITORY}/reference/life/accepted/prompts.c");
    folder
        .judge(&["check", "life", &right, "--course", "out"])
        .assert()
        .success();
    let wrong = format!("{REPOSITORY}/reference/mastermind/wrong-answer/no-leading-zeros.c");
    folder
        .judge(&["hunt", "mastermind", &wrong, "--course", "out"])
        .assert()
        .code(1);
}
