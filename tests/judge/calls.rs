//! Cases that call a function: the course's side, and then each language's.

mod languages;

use crate::support::{Folder, needs};
use std::fmt::Write;

/// Judges the files on a table of calls, one a line: `[SETUP ;; ]CALL => RESULT[ => WHAT IS SAID]`.
/// A result is a value, or `raises CLASS`. A line with nothing said must pass. What is said is a
/// verdict, and then pieces of the case's report, each after ` ~ `.
#[track_caller]
fn check(settings: &str, files: &[(&str, &str)], table: &str) -> serde_json::Value {
    let rows = Vec::from_iter(
        table
            .trim()
            .lines()
            .map(|row| Vec::from_iter(row.trim().split(" => "))),
    );
    let mut keys = format!("{settings}\n");
    for (at, row) in rows.iter().enumerate() {
        let (setup, call) = row[0].split_once(" ;; ").unwrap_or(("", row[0]));
        let (key, result) = row[1]
            .strip_prefix("raises ")
            .map_or(("returns", row[1]), |class| ("raises", class));
        let [setup, call, result] = [setup, call, result].map(toml::Value::from);
        writeln!(
            keys,
            "[[case]]\nname = \"c{at}\"\nsetup = {setup}\ncall = {call}\n{key} = {result}"
        )
        .unwrap();
    }
    let result = Folder::exercise(&keys).hand_in(files).0;
    let mut wrong = Vec::new();
    for (at, row) in rows.iter().enumerate() {
        let case = &result["cases"][at];
        let mut said = row.get(2).unwrap_or(&"accepted").split(" ~ ");
        let report = case.to_string().replace("\\\"", "\"");
        if case["verdict"] != said.next().unwrap() || !said.all(|piece| report.contains(piece)) {
            wrong.push(format!("{}\n    {report}", row.join(" => ")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    result
}

fn said(folder: &Folder, arguments: &[&str]) -> String {
    let output = folder.judge(arguments).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_mistake_in_a_call_is_reported_at_its_line() {
    let course = Folder::exercise(
        r#"languages = ["python"]
[[case]]
name = "a"
call = "f([1, 2)"
returns = "hello"
[[case]]
name = "b"
returns = "1"
[[case]]
name = "c"
setup = "x = = 1"
call = "f(x)"
raises = "Value Error"
exit = 1
"#,
    );
    let said = said(&course, &["list"]);
    for piece in [
        "exercise.toml:4:",
        "`call` cannot be read as one expression in python",
        "exercise.toml:5:",
        "`hello` is no value; if it is text, put it in quotes",
        "`returns` needs a `call`",
        "`setup` cannot be read as statements",
        "`raises` must name a class",
        "`exit` means nothing",
    ] {
        assert!(said.contains(piece), "{piece}: {said}");
    }
}

#[test]
fn a_call_with_no_result_expects_its_snapshot() {
    needs!("python3");
    let keys = r#"compare = { tolerance = 0.01 }
[[case]]
name = "letters"
call = "letters('cab')"
[[case]]
name = "greets"
call = "greet()"
stdin = "Ada\n"
stdout = "Hello, Ada\n"
[[case]]
name = "native"
call = "sorted(letters('ab')[0])"
returns = ["a", "b"]
"#;
    let right = "def letters(s):\n    return set(s), len(s) / 3\ndef greet():\n    print('Hello,', input())\n";
    let course = Folder::exercise(keys).with("reference/ex/solution.py", right);
    course.hand_in(&[("a.py", right)]).is("judge-error");
    course.judge(&["verify"]).assert().code(1);
    course.judge(&["review", "--accept"]).assert().success();
    course.judge(&["verify"]).assert().success();
    assert!(
        course
            .read("cases/ex/snapshots/letters.snap")
            .ends_with("({\"a\", \"b\", \"c\"}, 1.0)\n")
    );
    assert!(!course.path("cases/ex/snapshots/greets.snap").exists());
    course
        .hand_in(&[("a.py", &right.replace("/ 3", "* 0.333"))])
        .is("accepted");
    let wrong = right.replace("set(s)", "list(s)").replace("Hello", "Hi");
    let cases = course.hand_in(&[("a.py", &wrong)]).0["cases"].take();
    assert_eq!(
        [0, 1, 2].map(|at| &cases[at]["verdict"]),
        ["wrong-answer", "wrong-answer", "accepted"]
    );
    let mutants = said(&course, &["verify", "--mutate"]);
    assert!(mutants.contains("caught: 1 of 1"), "{mutants}");

    course.write("cases/ex/exercise.toml", keys.replace("'cab'", "'bac'"));
    course.judge(&["verify"]).assert().code(1);
    course.write("cases/ex/exercise.toml", keys.replace("greet()", "great()"));
    assert!(said(&course, &["verify"]).contains("requires `great`"));
}

#[test]
fn a_hidden_call_is_in_nothing_that_a_student_gets() {
    needs!("gcc", "python3");
    let keys = r#"[[case]]
name = "open"
call = "size(\"abc\")"
returns = "3"
[[case]]
name = "secret"
call = "size(\"xyzzy\")"
returns = "5"
hidden = true
[[case]]
name = "misfit"
call = "size(\"xyzzy\", 2)"
returns = "5"
hidden = true
"#;
    // Each answers the visible call with whether it can find the hidden one among its own files.
    let c = r#"#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>
static char own[1 << 20];
int size(const char *text) {
    char wanted[] = "yyzzy"; wanted[0]--;
    size_t length = fread(own, 1, sizeof own, fopen("/proc/self/exe", "rb"));
    puts(text);
    return memmem(own, length, wanted, 5) ? 0 : 3;
}"#;
    let python = "import glob, os\ndef size(text):\n    print(text)\n    return 0 if any('xy' + 'zzy'[:len(text)] in open(f).read() for f in glob.glob(os.path.dirname(__file__) + '/*.py')) else 3\n";
    let course = Folder::exercise(keys);
    for (name, source) in [
        ("a.py", python),
        ("a.c", c),
        ("a.c", "int size(int n) { return n }"),
    ] {
        let result = course.hand_in(&[(name, source)]).0;
        assert!(!result.to_string().contains("xyzzy"), "{result}");
        assert_eq!(
            result["cases"][0]["verdict"] == "accepted",
            source.len() > 50,
            "{result}"
        );
    }
    course.hand_in(&[("a.py", python)]);
    assert!(said(&course, &["check", "ex", "work", "--reveal"]).contains("xyzzy"));
    course
        .judge(&["pack", "--out", "handout"])
        .assert()
        .success();
    let packed = course.read("handout/cases/ex/exercise.toml");
    assert!(
        packed.contains("abc") && !packed.contains("xyzzy"),
        "{packed}"
    );
}

#[test]
fn rules_and_memcheck_apply_to_calls() {
    needs!("gcc");
    let source = r#"#include <stdlib.h>
#include <string.h>
char *copy(const char *text) { return strcpy(malloc(strlen(text) + 1), text); }
int leaks(void) { for (int i = 0; i < 9; i++) *(char *)malloc(9) = 0; return 1; }
int past(int *items) { return items[2]; }"#;
    let calls = r#"
        copy("ab") => "ab"
        char *kept = copy("ab") ;; kept[0] => 'a'
        leaks() => 1 => runtime-error ~ never freed
        int a[] = {1, 2} ;; past(a) => 0 => runtime-error ~ line 5"#;
    check("memcheck = true", &[("a.c", source)], calls);
    let call = r#"copy("ab") => "ab""#;
    check(
        "forbid = ['fopen', 'exit']\nwarnings = 'fail'",
        &[("a.c", source)],
        call,
    );
    check(
        "forbid = ['strlen']",
        &[("a.c", source)],
        &format!("{call} => compile-error ~ uses strlen"),
    );
}

#[test]
fn verify_warns_of_calls_that_would_mark_unfairly() {
    needs!("python3");
    let keys = r#"case = [
    { name = "empty", call = "same(None)" },
    { name = "third", call = "same(1 / 3)" },
    { name = "near", call = "same(2 / 3)", compare = { tolerance = 1e-9 } },
    { name = "object", call = "Box()" },
    { name = "lenient", call = "same('a')", compare = { mode = "tokens", ignore_case = true } },
    { name = "table", call = 'same({"a\\n": 0.25})', returns = { 'a\n' = 0.25 } },
]"#;
    let right = "def same(x): return x\nclass Box:\n    def __init__(self): self.item = 1\n";
    let course = Folder::exercise(keys).with("reference/ex/solution.py", right);
    course.judge(&["verify"]).assert().code(1);
    course.judge(&["review", "--accept"]).assert().success();
    let report = course.json(&["verify"])["exercises"][0].take();
    assert_eq!(report["sound"], true);
    let warnings = report["warnings"].as_array().unwrap();
    let expected = [
        ("call-checks-nothing", ": empty;"),
        ("object-snapshot", ": object;"),
        ("no-tolerance", ": third;"),
        ("compare-unused", ": lenient;"),
    ];
    assert_eq!(warnings.len(), expected.len(), "{report}");
    for (warning, (id, names)) in warnings.iter().zip(expected) {
        assert_eq!(warning["id"], id);
        assert!(
            warning["message"].as_str().unwrap().contains(names),
            "{warning}"
        );
    }
}

#[test]
fn a_class_is_graded_on_calls_and_again_where_one_changes() {
    needs!("python3");
    let keys = r#"case = [
    { name = "twice", call = "twice(2)", returns = 4 },
    { name = "greets", call = "greet()", stdout = "Hi\n", returns = '"Hi"' },
    { name = "secret", call = "twice('xyzzy')", returns = '"xyzzyxyzzy"', hidden = true },
]"#;
    let course = Folder::exercise(keys)
        .with(
            "class/a/ex.py",
            "def twice(x): return x + x\ndef greet(): return 'Hi'\n",
        )
        .with("class/b/ex.py", "def twice(x): return x * x\n");
    let grade = || {
        said(
            &course,
            &["grade", "class", "--exercise", "ex", "--out", "out"],
        )
    };
    assert!(grade().contains("Ran 6 cases"));
    assert!(
        course
            .read("out/grades.csv")
            .ends_with("a,a,2,2\nb,b,1,1\n")
    );
    assert!(
        course
            .read("out/feedback/a.html")
            .contains("should print it")
    );
    let feedback = course.read("out/feedback/b.html");
    assert!(feedback.contains("greet()") && !feedback.contains("xyzzy"));

    course.write(
        "cases/ex/exercise.toml",
        keys.replace("returns = 4", "returns = 5"),
    );
    assert!(grade().contains("Ran 2 cases"));
    assert!(
        course
            .read("out/grades.csv")
            .ends_with("a,a,1,1\nb,b,0,0\n")
    );
    assert!(said(&course, &["check", "ex", "--", "true"]).contains("give its source files"));
}

#[test]
fn calls_stand_beside_a_program_that_a_makefile_builds() {
    needs!("gcc", "make");
    let keys = r#"provide = ["Makefile", "main.c"]
make = "lab"
case = [{ name = "whole", stdout = "4\n" }, { name = "part", call = "twice(3)", returns = 6 }]"#;
    let main =
        "#include <stdio.h>\nint twice(int);\nint main(void) { printf(\"%d\\n\", twice(2)); }\n";
    Folder::exercise(keys)
        .with(
            "cases/ex/provided/Makefile",
            "lab:\n\t$(CC) main.c lab.c -o lab\n",
        )
        .with("cases/ex/provided/main.c", main)
        .hand_in(&[("lab.c", "int twice(int n) { return 2 * n; }\n")])
        .is("accepted");
}
