//! JUnit, GitHub Actions, cargo insta, shell completion, and the examples in their docs.

use crate::support::{Folder, JUDGE, REPOSITORY, cache, needs};
use serde_json::Value;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const RECORDED: &str = "[[case]]\nname = 'a'\nstdin = \"2\\n\"\n";

/// A course whose reference has changed since its snapshot was accepted.
fn drifted(root: &str, program: &str) -> Folder {
    Folder::new()
        .with(&format!("{root}cases/ex/exercise.toml"), RECORDED)
        .with(
            &format!("{root}cases/ex/snapshots/a.snap"),
            "---\ninfo:\n  format: 1\n---\nold\n",
        )
        .with(&format!("{root}reference/ex/solution.py"), program)
}

/// A shell in the folder, where `judge` is the one under test.
fn shell(folder: &Folder, script: &str) -> assert_cmd::Command {
    let mut command = Command::new("bash");
    let path = format!(
        "{}:{}",
        Path::new(JUDGE).parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    command
        .args(["-ec", script])
        .current_dir(folder.path("."))
        .env("PATH", path)
        .env("JUDGE_CACHE", cache());
    command.env_remove("CI").env_remove("GITHUB_ACTIONS");
    command.into()
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(format!("{REPOSITORY}/docs/{page}")).unwrap();
    text.split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

/// Each test as `class|name|kind|type|text`, read by a parser that is not ours.
fn junit(xml: &str) -> Vec<String> {
    let reader = "import sys, json, xml.etree.ElementTree as x\nprint(json.dumps(['|'.join([t.get('classname'), t.get('name')] + [s for c in t for s in (c.tag, c.get('type'), c.text)]) for t in x.parse(sys.stdin.buffer).iter('testcase')]))";
    let run = assert_cmd::Command::new("python3")
        .args(["-c", reader])
        .write_stdin(xml)
        .assert()
        .success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

/// What a run prints on GitHub Actions, and its step summary.
fn on_github(folder: &Folder, args: &[&str]) -> (String, String) {
    folder.write("summary.md", "earlier\n");
    let variables = [
        ("GITHUB_WORKSPACE", folder.path(".")),
        ("GITHUB_STEP_SUMMARY", folder.path("summary.md")),
    ];
    let run = folder
        .judge(args)
        .envs(variables)
        .env("GITHUB_ACTIONS", "true")
        .env("CI", "true")
        .assert()
        .code(1);
    (
        String::from_utf8(run.get_output().stdout.clone()).unwrap(),
        folder.read("summary.md"),
    )
}

fn commands(log: &str) -> Vec<&str> {
    log.lines()
        .map(str::trim_start)
        .filter(|line| line.starts_with("::"))
        .collect()
}

#[test]
fn junit_stays_valid_and_tells_a_failure_from_a_fault() {
    needs!("python3");
    let keys = "[[case]]\nname = 'right'\ncompare = 'contains'\nstdout = '<a>'\n[[case]]\nname = 'wrong'\nstdout = 'b'\n\
        [[case]]\nname = 'shut'\nhidden = true\nstdout = 'SECRET'\n[[case]]\nname = 'fault'\ncompare = { program = 'check.py' }\n";
    let folder = Folder::exercise(keys)
        .with("cases/ex/check.py", "pass")
        .with(
            "a&b.py",
            r"import sys; sys.stdout.buffer.write(b'<a>]]>&\0\x1b[1m\xe8\xef\xbf\xbe')",
        );
    let xml = folder.text(&["check", "ex", "a&b.py", "--format", "junit"]);
    let tests = junit(&xml);
    assert_eq!(tests[0], "ex a&b.py|right");
    assert!(
        tests[1].contains("|wrong|failure|wrong-answer|")
            && tests[1].contains(r"<a>]]>&\x00\x1B[1m\xE8"),
        "{}",
        tests[1]
    );
    assert!(tests[2].contains("|shut|failure|") && !xml.contains("SECRET"));
    assert!(tests[3].contains("|fault|error|judge-error|"));
}

#[test]
fn a_changed_snapshot_is_annotated_on_its_file_and_shown_in_the_summary() {
    needs!("python3");
    let folder = drifted(
        "course/",
        "print('```\\n::error::forged\\n##[error]forged\\n100%')",
    );
    let (log, summary) = on_github(&folder, &["verify", "--course", "course"]);
    let [annotation] = commands(&log)[..] else {
        panic!("{log}")
    };
    assert!(
        annotation
            .starts_with("::error file=course/cases/ex/snapshots/a.snap,title=changed snapshot::")
            && annotation.ends_with("%0A+100%25"),
        "{annotation}"
    );
    assert!(!log.contains("##["));
    assert!(
        summary.starts_with("earlier\n")
            && summary.contains("````diff\n-old\n+```\n+::error::forged\n"),
        "{summary}"
    );
    let (document, _) = on_github(
        &folder,
        &["verify", "--course", "course", "--format", "json"],
    );
    assert!(serde_json::from_str::<Value>(&document).is_ok());
    assert!(commands(&folder.text(&["verify", "--course", "course"])).is_empty());
}

#[test]
fn a_submission_gets_at_most_ten_annotations_and_a_compile_error_one() {
    needs!("gcc");
    let keys: String = (0..12)
        .map(|n| format!("[[case]]\nname = 'c{n}'\nstdout = 'x{n}'\n"))
        .collect();
    let folder = Folder::exercise(&keys)
        .with("src/a.c", "int main(void) {}")
        .with("src/b.c", "int main(void) {\n  return x;\n}\n");
    let (log, summary) = on_github(&folder, &["check", "ex", "src/a.c"]);
    assert_eq!(commands(&log).len(), 10);
    assert!(
        log.ends_with("::3 more are in the log.\n")
            && summary.contains("## ex: wrong-answer, 0/12"),
        "{log}{summary}"
    );
    let (log, _) = on_github(&folder, &["check", "ex", "src/b.c"]);
    assert!(
        matches!(commands(&log)[..], [only] if only.starts_with("::error file=src/b.c,line=2,")),
        "{log}"
    );
}

#[test]
fn cargo_insta_accepts_pending_snapshots() {
    needs!("python3", "cargo-insta");
    // The reviewer takes its keys from a terminal.
    let typist = "import os, pty, select\npid, terminal = pty.fork()\nif pid == 0: os.execvp('cargo-insta', ['cargo-insta', 'review'])\n\
        try:\n  for _ in range(600):\n    os.read(terminal, 65536) if select.select([terminal], [], [], 0.2)[0] else os.write(terminal, b'a')\nexcept OSError: pass\n";
    for command in ["cargo-insta accept", "python3 typist.py"] {
        let folder = drifted("", r"import sys; sys.stdout.buffer.write(b'\n  indented\r\n---\n\xe8 end  \n\n' if input() == '2' else b'')")
            .with("cases/ex/exercise.toml", format!("compare = 'exact'\n{RECORDED}[[case]]\nname = 'empty'\nstdin = '0'\n"))
            .with("Cargo.toml", "[package]\nname = 'course'\nedition = '2021'\n[lib]\npath = 'lib.rs'\n")
            .with("lib.rs", "")
            .with("typist.py", typist);
        folder.judge(&["verify"]).assert().code(1);
        shell(&folder, command).assert().success();
        assert!(
            !folder.path("cases/ex/snapshots/a.snap.new").exists(),
            "{command}"
        );
        folder.judge(&["verify"]).env("CI", "1").assert().success();
    }
}

#[test]
fn bash_completes_commands_flags_and_values() {
    needs!("bash");
    let folder = Folder::new();
    let complete = |line: &str| {
        let script = format!(
            "eval \"$(judge completions bash)\"; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _judge judge \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[@]}}\""
        );
        String::from_utf8(shell(&folder, &script).output().unwrap().stdout).unwrap()
    };
    assert_eq!(
        [
            "judge imp",
            "judge import --rec",
            "judge pack --for g",
            "judge check --format ju",
            "judge auto"
        ]
        .map(complete),
        ["import\n", "--recursive\n", "gradescope\n", "junit\n", ""]
    );
    for name in ["zsh", "fish", "elvish", "powershell"] {
        assert!(
            folder.text(&["completions", name]).contains("recursive"),
            "{name}"
        );
    }
}

#[test]
fn the_documented_jobs_pass_on_a_sound_course_and_fail_on_a_changed_snapshot() {
    needs!("bash", "python3");
    let jobs: Vec<Value> = blocks("ci.md", "yaml")
        .iter()
        .map(|block| serde_saphyr::from_str(block).unwrap())
        .collect();
    let (steps, gitlab) = (&jobs[0]["jobs"]["verify"]["steps"], &jobs[1]["verify"]);
    assert_eq!(steps[1]["uses"], "OWNER/giudice@VERSION");
    let action: Value = serde_saphyr::from_str(include_str!("../../action.yml")).unwrap();
    let github = &action["runs"]["steps"][1];
    let arguments = action["inputs"]["arguments"]["default"].as_str().unwrap();
    for (program, code) in [("print('old')", 0), ("print('new')", 1)] {
        let folder = drifted("", program);
        for command in [&github["run"], &gitlab["script"][0]] {
            shell(&folder, command.as_str().unwrap())
                .env("CI", "true")
                .env("ARGUMENTS", arguments)
                .assert()
                .code(code);
        }
        let tests = junit(&folder.read(gitlab["artifacts"]["reports"]["junit"].as_str().unwrap()));
        assert_eq!(tests[0], "ex|reference/ex/solution.py");
        assert_eq!(
            tests[1..].concat(),
            if code == 0 {
                ""
            } else {
                "ex|cases/ex/snapshots/a.snap|failure|snapshot|-old\n+new\n"
            }
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_documented_pack_for_gradescope_holds_the_judge() {
    needs!("bash", "python3");
    let folder = Folder::new();
    folder.judge(&["new", "sum"]).assert().success();
    shell(&folder, &blocks("exchange.md", "sh").concat())
        .assert()
        .success();
    let mut zip =
        zip::ZipArchive::new(fs::File::open(folder.path("autograder.zip")).unwrap()).unwrap();
    assert_eq!(
        zip.by_name("judge").unwrap().size(),
        fs::metadata(JUDGE).unwrap().len()
    );
}
