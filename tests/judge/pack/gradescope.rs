//! The autograder zip, run by its own two scripts on Gradescope's layout under a scratch root.

use super::{ECHO, PLAIN, unzip};
use crate::support::{Folder, needs, skip};
use predicates::str::contains;
use serde_json::{Value, json};
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;

const ECHO_C: &str =
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";
const TWO_CASES: &str = "languages = ['c']\n[[case]]\nname = 'open'\nstdin = \"<b>\\n\"\nstdout = \"<b>\\n\"\n[[case]]\nname = 'shut'\nhidden = true\npoints = 3\nstdin = \"SECRET\\n\"\nstdout = \"SECRET\\n\"\n";

fn executable(folder: &Folder, name: &str, script: &str) {
    folder.write(name, script);
    fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

fn script(folder: &Folder, path: &str) -> Command {
    let mut command = Command::new(folder.path(path));
    command
        .current_dir(folder.path("autograder"))
        .env_clear()
        .env("AUTOGRADER_ROOT", folder.path("autograder"));
    command.env(
        "PATH",
        format!("{}:/usr/bin:/bin", folder.path("bin").display()),
    );
    command
}

/// Does what Gradescope does to build its image, with an apt-get that only takes notes.
/// False where the scripts cannot be tried.
fn build_image(folder: &Folder, args: &[&str]) -> bool {
    if folder.path(".").metadata().unwrap().uid() != 0 || !cfg!(target_os = "linux") {
        return skip("an autograder runs as root, on Linux");
    }
    // The judge itself is large, so the zip gets a small Linux program, and a script in its place.
    folder
        .judge(
            &[
                &[
                    "pack",
                    "--for",
                    "gradescope",
                    "--out",
                    "a.zip",
                    "--judge",
                    "/bin/true",
                ],
                args,
            ]
            .concat(),
        )
        .assert()
        .success();
    unzip(folder, "a.zip", "autograder/source");
    executable(
        folder,
        "autograder/source/judge",
        &format!(
            "#!/bin/sh\nexec '{}' \"$@\" --isolation none\n",
            crate::support::JUDGE
        ),
    );
    executable(
        folder,
        "bin/apt-get",
        "#!/bin/sh\necho \"$@\" >> \"$AUTOGRADER_ROOT/../apt.log\"\n",
    );
    fs::set_permissions(folder.path("."), fs::Permissions::from_mode(0o755)).unwrap();
    fs::copy(
        folder.path("autograder/source/run_autograder"),
        folder.path("autograder/run_autograder"),
    )
    .unwrap();
    assert!(
        script(folder, "autograder/source/setup.sh")
            .output()
            .unwrap()
            .status
            .success()
    );
    true
}

fn submit(folder: &Folder, files: &[(&str, &str)], code: i32) -> Value {
    let _ = fs::remove_dir_all(folder.path("autograder/submission"));
    for (name, content) in files {
        folder.write(&format!("autograder/submission/{name}"), content);
    }
    let output = script(folder, "autograder/run_autograder")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(code), "{output:?}");
    serde_json::from_str(&folder.read("autograder/results/results.json")).unwrap()
}

#[test]
fn with_no_isolation_a_program_still_reaches_neither_cases_nor_results() {
    needs!("gcc");
    let folder = Folder::exercise(TWO_CASES);
    if !build_image(&folder, &[]) {
        return;
    }
    assert_eq!(
        folder.read("apt.log"),
        "update\ninstall --yes --no-install-recommends gcc libc6-dev\n"
    );
    assert_eq!(submit(&folder, &[("a.c", ECHO_C)], 0)["score"], 4);
    let root = folder.path("autograder").display().to_string();
    let prier = format!(
        "#include <stdio.h>\n#include <unistd.h>\nint main(void) {{ printf(\"root=%d own=%d cases=%d results=%d\\n\", getuid() == 0, !!fopen(\"{root}/submission/a.c\", \"r\"),\n\
         !!fopen(\"{root}/source/course/cases/ex/exercise.toml\", \"r\"), !!fopen(\"{root}/results/results.json\", \"w\")); }}\n"
    );
    let results = submit(&folder, &[("a.c", &prier)], 0);
    assert!(
        results["tests"][0]["output"]
            .as_str()
            .unwrap()
            .contains("root=0 own=1 cases=0 results=0"),
        "{results}"
    );
    assert_eq!(
        json!([
            results["score"],
            results["tests"][0]["visibility"],
            results["tests"][1]["visibility"]
        ]),
        json!([0, "visible", "after_published"])
    );
    assert!(!results.to_string().contains("SECRET"));
    let results = submit(
        &folder,
        &[(
            "a.c",
            &format!("#include \"{root}/source/course/cases/ex/exercise.toml\"\n"),
        )],
        0,
    );
    assert!(
        results["output"]
            .as_str()
            .unwrap()
            .contains("compile-error")
            && !results.to_string().contains("SECRET"),
        "{results}"
    );
}

#[test]
fn an_assignment_counts_its_exercises_by_weight() {
    needs!("gcc");
    let folder = Folder::new()
        .with("cases/course.toml", "scale = 30\n[assignment.\"lab 1\"]\nexercises = { first = 2, second = 1 }\ndeadline = 2001-01-01T00:00:00Z\n")
        .with("cases/first/exercise.toml", TWO_CASES)
        .with("cases/second/exercise.toml", format!("{TWO_CASES}[[rubric]]\nname = 'style'\npoints = 1\n"));
    assert_eq!(
        folder.json(&[
            "pack",
            "--for=gradescope",
            "--assignment",
            "lab 1",
            "--out",
            "a.zip",
            "--judge",
            "/bin/true"
        ])["max_score"],
        28
    );
    if !build_image(&folder, &["--assignment", "lab 1"]) {
        return;
    }
    let partly = "#include <stdio.h>\nint main(void) { puts(\"<b>\"); }\n";
    let results = submit(&folder, &[("first.c", partly), ("Second.c", ECHO_C)], 0);
    assert_eq!(
        json!([
            results["score"],
            results["tests"][2]["name"],
            results["tests"][2]["score"]
        ]),
        json!([5 + 8, "second: open", 2])
    );
    let results = submit(&folder, &[("second.c", ECHO_C), ("mystery.c", ECHO_C)], 0);
    assert_eq!(results["score"], 8);
    assert!(results["output"].as_str().unwrap().contains("mystery.c"));
}

#[test]
fn the_image_gets_the_requirements_in_an_environment_of_its_own() {
    needs!("python3");
    // A new environment has pip, so nothing is fetched.
    let folder = Folder::exercise(
        "languages = ['python']\n[language.python]\nrequirements = 'needs.txt'\nenvironment = '.venv'\n[[case]]\nname = 'a'\nstdout = 'True'",
    )
    .with("cases/ex/needs.txt", "--no-index\npip\n");
    if build_image(&folder, &[]) {
        assert!(folder.read("apt.log").contains("python3-venv"));
        let program = "import pip\nprint('/autograder/python/' in pip.__file__)";
        assert_eq!(submit(&folder, &[("a.py", program)], 0)["score"], 1);
    }
}

#[test]
fn a_fault_of_the_judge_gives_valid_results_that_say_so() {
    needs!("gcc");
    let folder = Folder::exercise(&format!("compare = {{ program = 'check.c' }}\n{TWO_CASES}"))
        .with("cases/ex/check.c", "int main(void) { return 1; }");
    if build_image(&folder, &[]) {
        for _ in ["the checker fails", "the course cannot be read"] {
            let results = submit(&folder, &[("a.c", ECHO_C)], 2);
            let output = results["output"].as_str().unwrap();
            assert!(
                results["score"] == 0
                    && output.starts_with("NOT GRADED")
                    && output.contains("not your mark"),
                "{results}"
            );
            folder.write("autograder/source/course/cases/ex/exercise.toml", "[");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn what_the_container_may_lack_is_warned_of() {
    let notes = |keys: &str| {
        let words = "pack --for gradescope --out a.zip --judge /bin/true";
        let folder = Folder::exercise(&format!("{keys}\n{PLAIN}"));
        folder.json(&Vec::from_iter(words.split(' ')))["notes"].to_string()
    };
    let usual = notes("");
    for (keys, warning) in [
        ("limits.memory = '1GiB'", "768 MB by default"),
        ("limits.wall = '11min'", "stops after 10"),
        (
            "language.c.build = ['gcc', '-I/opt/lab', '{sources}']",
            "paths of this machine",
        ),
    ] {
        assert!(
            notes(keys).contains(warning) && !usual.contains(warning),
            "{keys}: {usual}"
        );
    }
}

#[test]
fn check_writes_results_that_render_as_text() {
    needs!("gcc");
    let folder = Folder::exercise(TWO_CASES).with(
        "a.c",
        "#include <stdio.h>\nint main(void) { puts(\"<b>\"); }\n",
    );
    let results: Value =
        serde_json::from_str(&folder.text(&["check", "ex", "a.c", "--format", "gradescope"]))
            .unwrap();
    assert_eq!(
        json!([results["score"], results["output_format"]]),
        json!([1, "text"])
    );
    assert_eq!(
        results["tests"][0],
        json!({ "name": "open", "number": "1.1", "score": 1, "max_score": 1, "status": "passed", "output": "", "output_format": "text", "visibility": "visible" })
    );
    assert_eq!(results["tests"][1]["status"], "failed");
}

#[test]
#[cfg(target_os = "linux")]
fn the_zip_has_a_judge_for_linux_and_no_reference() {
    let folder = Folder::exercise(PLAIN)
        .with("reference/ex/solution.py", ECHO)
        .with("judge.exe", "MZ");
    let pack = |judge| {
        folder
            .judge(&[
                "pack",
                "--for",
                "gradescope",
                "--out",
                "a.zip",
                "--judge",
                judge,
            ])
            .assert()
    };
    pack("judge.exe")
        .code(2)
        .stderr(contains("judge.exe is not a Linux program"));
    pack("/bin/true")
        .success()
        .stdout(contains("/bin/true is not a static build"));
    let zip = zip::ZipArchive::new(fs::File::open(folder.path("a.zip")).unwrap()).unwrap();
    let names: Vec<String> = zip
        .file_names()
        .map(|name| name.unwrap().into_owned())
        .collect();
    assert_eq!(
        names,
        [
            "course/cases/course.toml",
            "course/cases/ex/exercise.toml",
            "judge",
            "run_autograder",
            "setup.sh"
        ]
    );
}
