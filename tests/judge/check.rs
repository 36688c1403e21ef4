//! `judge check`: verdicts, scores, exit codes and what a student reads.

use crate::support::{Folder, needs};
use predicates::str::contains;
use serde_json::{Value, json};

pub const SUM: &str = r#"
title = "Sum"

[[group]]
name = "small"

[[group]]
name = "edges"
points = 6
scoring = "all"

[[group]]
name = "secret"
hidden = true
hint = "Think big."

[[case]]
name = "one"
group = "small"
stdin = "1 2\n"
stdout = "3\n"
points = 2

[[case]]
name = "zero"
group = "edges"
stdin = "0 0\n"
stdout = "0\n"

[[case]]
name = "negative"
group = "edges"
stdin = "-4 1\n"
stdout = "-3\n"
hint = "Mind the sign."

[[case]]
name = "big"
group = "secret"
stdin = "-777001 2\n"
stdout = "-776999\n"
"#;

/// A C program that reads `a` and `b`, then does this.
pub fn c(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\n  int a, b;\n  if (scanf(\"%d %d\", &a, &b) != 2) return 1;\n  {body}\n  return 0;\n}}\n"
    )
}

pub fn adds() -> String {
    c(r#"printf("%d\n", a + b);"#)
}

fn ignores_sign() -> String {
    c(r#"fprintf(stderr, "a=%d\n", a); printf("%d\n", abs(a) + b);"#)
}

pub fn each(result: &Value, field: &str) -> Value {
    result["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case[field].clone())
        .collect()
}

/// Without what differs from machine to machine.
pub fn steady(text: &str) -> String {
    text.lines()
        .filter(|line| !line.contains(", isolation ") && !line.contains(", isolamento "))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn a_right_program_gets_a_line_a_group() {
    let folder = Folder::exercise(SUM).with("sum.c", adds());
    let output = folder
        .judge(&["check", "ex", "sum.c"])
        .assert()
        .success()
        .stderr("")
        .stdout(contains("the course in "));
    insta::assert_snapshot!(steady(str::from_utf8(&output.get_output().stdout).unwrap()));
}

#[test]
fn a_failure_shows_the_input_the_diff_and_the_rerun() {
    let folder = Folder::exercise(SUM).with("my sum.c", ignores_sign());
    folder.judge(&["check", "ex", "my sum.c"]).assert().code(1);
    insta::assert_snapshot!(
        "english",
        steady(&folder.text(&["check", "ex", "my sum.c"]))
    );
    insta::assert_snapshot!(
        "italian",
        steady(&folder.text(&["check", "ex", "my sum.c", "--locale", "it"]))
    );
    let again = folder.json(&["check", "ex", "my sum.c", "--case", "negative"]);
    assert_eq!(each(&again["results"][0], "name"), json!(["negative"]));
}

#[test]
fn json_keeps_its_contract() {
    let folder = Folder::exercise(SUM).with("sum.c", ignores_sign());
    let document = folder.json(&["check", "ex", "sum.c"]);
    let result = &document["results"][0];
    assert_eq!(document["format"], 1);
    let head = [
        "exercise",
        "submission",
        "language",
        "verdict",
        "score",
        "max_score",
        "repairs",
    ]
    .map(|field| &result[field]);
    assert_eq!(
        json!(head),
        json!(["ex", "sum.c", "c", "wrong-answer", 2, 9, []])
    );
    assert_eq!(
        each(result, "verdict"),
        json!(["accepted", "accepted", "wrong-answer", "wrong-answer"])
    );
    assert_eq!(each(result, "score"), json!([2, 0, 0, 0]));
    assert_eq!(each(result, "max_score"), json!([2, 3, 3, 1]));
    assert_eq!(
        result["cases"][2]["message"],
        "line 1: expected `-3`, got `5`"
    );
    assert!(result["cases"][0]["cpu_ms"].is_number() && result["cases"][0]["memory_kib"].is_u64());
    assert!(
        result["compiler"]["command"]
            .as_array()
            .unwrap()
            .contains(&json!("-O0"))
    );
}

#[test]
fn a_hidden_case_shows_only_its_verdict_and_hint_in_any_format() {
    let crashes =
        c(r#"fprintf(stderr, "%d\n", a); if (a < -9) exit(-a % 200 + 76); printf("%d\n", a + b);"#);
    for source in [ignores_sign(), crashes] {
        let folder = Folder::exercise(SUM).with("sum.c", source);
        for format in ["text", "json", "junit"] {
            let shown = folder.text(&["check", "ex", "sum.c", "--case", "big", "--format", format]);
            assert!(shown.contains("Think big."), "{shown}");
            assert!(
                !["77700", "776999", "code 77"]
                    .iter()
                    .any(|secret| shown.contains(secret)),
                "{shown}"
            );
        }
        assert!(
            folder
                .text(&["check", "ex", "sum.c", "--case", "big", "--reveal"])
                .contains("-777001 2")
        );
    }
}

#[test]
fn results_keep_their_order_on_many_jobs() {
    let cases: String = (0..24)
        .map(|n| format!("[[case]]\nname = \"c{n}\"\nstdin = \"{n} 0\\n\"\nstdout = \"{n}\"\n"))
        .collect();
    let slow_at_first = format!(
        "#include <unistd.h>\n{}",
        c(r#"usleep((24 - a) * 2000); if (a == 5) return 3; printf("%d\n", a % 9);"#)
    );
    let folder = Folder::exercise(&cases).with("a.c", slow_at_first);
    let result = &folder.json(&["check", "ex", "a.c", "--jobs", "8"])["results"][0];
    assert_eq!(
        each(result, "name"),
        json!((0..24).map(|n| format!("c{n}")).collect::<Vec<_>>())
    );
    assert_eq!(
        (&result["verdict"], &result["score"]),
        (&json!("runtime-error"), &json!(8))
    );
}

#[test]
fn each_case_gets_its_arguments_and_files_in_a_fresh_folder() {
    needs!("python3");
    let case = |name: &str| {
        format!(
            "[[case]]\nname = \"{name}\"\nargs = [\"a b\", \"$HOME\"]\nfiles = {{ \"in/{name}.txt\" = \"{name}\" }}\nstdout = \"a b|$HOME ['in'] {name}\"\n"
        )
    };
    let lists = "import os, sys\nprint('|'.join(sys.argv[1:]), os.listdir(), open('in/' + os.listdir('in')[0]).read())\nopen('left', 'w')\n";
    assert_eq!(
        Folder::exercise(&(case("x") + &case("y") + &case("z"))).check("a.py", lists)["score"],
        3
    );
}

#[test]
fn exit_codes_are_judged_as_the_case_asks() {
    let case = |exit: &str, code: i32| {
        format!(
            "[[case]]\nname = \"{}-{code}\"\nexit = {exit}\nstdin = \"{code} 0\\n\"\nstdout = \"\"\n",
            exit.trim_matches('"')
        )
    };
    let rows = [
        ("0", 3),
        ("2", 2),
        ("2", 0),
        ("2", 1),
        ("\"nonzero\"", 7),
        ("\"nonzero\"", 0),
        ("\"any\"", 9),
        ("\"any\"", -1),
    ];
    let result = Folder::exercise(&rows.map(|(exit, code)| case(exit, code)).concat())
        .check("a.c", c("if (a < 0) abort(); return a;"));
    let verdicts = [
        "runtime-error",
        "accepted",
        "wrong-answer",
        "runtime-error",
        "accepted",
        "wrong-answer",
        "accepted",
        "runtime-error",
    ];
    assert_eq!(each(&result, "verdict"), json!(verdicts));
}

#[test]
fn a_case_with_no_expectation_is_a_fault_and_gives_no_score() {
    let folder = Folder::exercise(&format!("{SUM}\n[[case]]\nname = \"open\"\n"))
        .with("sum.c", ignores_sign());
    folder
        .judge(&["check", "ex", "sum.c"])
        .assert()
        .code(2)
        .stdout(contains("no accepted snapshot"));
    let result = &folder.json(&["check", "ex", "sum.c"])["results"][0];
    assert_eq!(
        (&result["verdict"], &result["score"]),
        (&json!("judge-error"), &Value::Null)
    );
}

#[test]
fn a_command_is_found_from_the_callers_folder() {
    let folder = Folder::exercise(SUM).with("my/add.sh", "read a b; echo $((a + b))");
    let output = folder
        .judge(&["check", "ex", "--format", "json", "--", "sh", "add.sh"])
        .current_dir(folder.path("my"))
        .assert()
        .success();
    assert!(
        str::from_utf8(&output.get_output().stdout)
            .unwrap()
            .contains("\"isolation\": \"none\"")
    );
    folder
        .judge(&["check", "ex", "--", "./absent"])
        .assert()
        .code(2)
        .stderr(contains("no program `./absent`"));
}

#[test]
fn control_bytes_are_shown_escaped() {
    let folder = Folder::exercise(SUM).with(
        "a.c",
        c(r#"fwrite("\0\033[2J\xe8\n", 1, 7, stdout); fputs("\033[1m", stderr);"#),
    );
    let shown = folder.text(&["check", "ex", "a.c"]);
    assert!(
        shown.contains(r"+ \x00\x1B[2J\xE8") && !shown.contains(['\0', '\x1b']),
        "{shown}"
    );
    assert!(
        folder.json(&["check", "ex", "a.c"])["results"][0]["cases"][0]["message"]
            .as_str()
            .unwrap()
            .contains(r"\xE8")
    );
}

#[test]
fn wrong_use_exits_2_and_suggests_the_near_name() {
    let folder = Folder::new().with("a.c", adds());
    folder
        .judge(&["check", "mastermnd", "a.c"])
        .assert()
        .code(2)
        .stdout("")
        .stderr(contains("did you mean `mastermind`?"));
    folder
        .judge(&["check", "strip", "a.c", "--case", "shet"])
        .assert()
        .code(2)
        .stderr(contains("did you mean `sheet`?"));
    folder
        .judge(&["check", "strip", "absent.c"])
        .assert()
        .code(2)
        .stderr(contains("absent.c"));
    folder
        .judge(&["list", "--course", "."])
        .assert()
        .code(2)
        .stderr(contains("is not a course"));
}

#[test]
fn a_choice_between_programs_is_told_to_the_instructor() {
    let folder = Folder::exercise(SUM)
        .with("class/ada/ex.c", adds())
        .with("class/ada/old.c", ignores_sign());
    let grade = ["grade", "class", "--exercise", "ex", "--out", "grades"];
    folder
        .judge(&grade)
        .assert()
        .success()
        .stdout(contains("ex.c was judged"));
}

#[test]
fn locate_is_not_suggested_for_a_forbidden_function() {
    needs!("gcc");
    let folder = Folder::exercise("forbid = ['puts']\n[[case]]\nname = 'a'\nstdout = '1'")
        .with("a.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }")
        .with("b.c", "int main(void) {}");
    let report = |file| folder.text(&["check", "ex", file]);
    assert!(report("a.c").ends_with("compile-error: 0/1 points\n"));
    assert!(report("b.c").ends_with("judge locate ex b.c\n"));
}
