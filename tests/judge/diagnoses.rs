//! Each diagnosis, with a near case that must not get it. src/diagnose/output.rs has more of those that need no run.

use crate::check::steady;
use crate::support::{Folder, needs};
use serde_json::Value;

fn exercise(stdin: &str, stdout: &str, keys: &str) -> Folder {
    Folder::exercise(&format!(
        "limits = {{ output = \"64KiB\", cpu = \"300ms\" }}\n[[case]]\nname = \"a\"\nstdin = {stdin:?}\nstdout = {stdout:?}\n{keys}\n"
    ))
}

fn c(body: &str) -> String {
    format!("#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\n{body}\nreturn 0;\n}}\n")
}

/// Gives the first program's case.
#[track_caller]
fn check(folder: &Folder, id: &str, shows: &str, near: &str) -> Value {
    let [shows, near] = [shows, near].map(|body| folder.check("a.c", c(body))["cases"][0].take());
    assert!(
        shows["diagnosis"] == id && shows["advice"].is_string(),
        "{shows:#}"
    );
    assert!(
        near["diagnosis"] != id && near["verdict"] != "accepted",
        "{near:#}"
    );
    shows
}

#[test]
fn slips_of_form_are_named() {
    // One program prints whatever it is given, so that each row costs no build.
    let rows = [
        ("whitespace", "a b\n", "a  b\n", "a  c\n"),
        ("letter-case", "Pareggio\n", "pareggio\n", "paregio\n"),
        ("number-format", "01:06:40\n", "1:6:40\n", "1:6:4\n"),
        ("rounding", "2.67\n", "2.66\n", "2.6001\n"),
        ("line-order", "a\nb\n", "b\na\n", "b\nb\n"),
        ("truncated", "a\nb\n", "a\n", "b\n"),
        ("extra-output", "a\n", "a\ndone\n", "b\ndone\n"),
        ("no-output", "a\n", "", "b\n"),
    ];
    let case = |name: String, expected: &str, got: &str| {
        format!("[[case]]\nname = \"{name}\"\nargs = [{got:?}]\nstdout = {expected:?}\n")
    };
    let toml = rows.map(|(id, expected, shows, near)| {
        case(id.into(), expected, shows) + &case(format!("near-{id}"), expected, near)
    });
    let result = Folder::exercise(&toml.concat()).check(
        "a.c",
        "#include <stdio.h>\nint main(int n, char **v) { fputs(v[n - 1], stdout); }",
    );
    for case in result["cases"].as_array().unwrap() {
        let id = case["name"]
            .as_str()
            .filter(|name| !name.starts_with("near-"));
        assert_eq!(
            (case["verdict"].as_str(), case["diagnosis"].as_str()),
            (Some("wrong-answer"), id),
            "{case}"
        );
    }
}

#[test]
fn prompt() {
    let asks = |answer: &str| {
        format!(r#"int n; printf("Inserisci n:\n"); scanf("%d", &n); printf("%d\n", {answer});"#)
    };
    check(
        &exercise("3\n", "9", ""),
        "prompt",
        &asks("n * n"),
        &asks("n + n"),
    );
}

#[test]
fn a_long_input_is_not_typed_out_to_look_for_prompts() {
    needs!("python3");
    let asks = "import sys\nprint('n?')\nprint(len(sys.stdin.read().split()))";
    for (words, is_named) in [(2000, true), (2001, false)] {
        let folder = exercise(&"1\n".repeat(words), &words.to_string(), "");
        let result = folder.check("a.py", asks);
        assert_eq!(result["cases"][0]["diagnosis"] == "prompt", is_named);
    }
}

#[test]
fn stray_byte() {
    let copies = |character: &str| {
        format!("int c; do {{ c = getchar(); putchar({character}); }} while (c != EOF);")
    };
    check(
        &exercise("ab\n", "ab\n", ""),
        "stray-byte",
        &copies("c"),
        &copies("c == 'a' ? 'x' : c"),
    );
}

#[test]
fn endless_loop() {
    let menu =
        r#"int n = 1; for (int i = 0; i < 99999 && n; i++) { puts("Menu:"); scanf("%d", &n); }"#;
    let noise = "for (int i = 0; i < 99999; i++) putchar('a' + rand() % 26);";
    let case = check(&exercise("1\n", "x", ""), "endless-loop", menu, noise);
    assert!(
        case["verdict"] == "output-limit"
            && case["advice"].as_str().unwrap().contains(r"`Menu:\n`")
    );
}

#[test]
fn end_of_input() {
    let counts = |from: i32| {
        format!(r#"int n = {from}; while (getchar() != '\n' && n < 99) n++; printf("%d\n", n);"#)
    };
    check(
        &exercise("abc", "3", ""),
        "end-of-input",
        &counts(0),
        &counts(1),
    );
}

#[test]
fn exit_code() {
    let case = check(
        &exercise("", "9", ""),
        "exit-code",
        r#"puts("9"); return 3;"#,
        r#"puts("8"); return 3;"#,
    );
    assert!(
        case["verdict"] == "runtime-error"
            && case["message"]
                .as_str()
                .unwrap()
                .contains("The output was right")
    );
    check(
        &exercise("", "9", "exit = \"nonzero\""),
        "exit-code",
        r#"puts("9");"#,
        r#"puts("8");"#,
    );
}

#[test]
fn uninitialised() {
    let sums = |start: &str| {
        format!(
            r#"int product{start}; for (int i = 1; i <= 3; i++) product *= i; printf("%d\n", product);"#
        )
    };
    let folder = exercise("", "6", "");
    check(&folder, "uninitialised", &sums(""), &sums(" = 0"));
    let random =
        c(r#"int n; fread(&n, sizeof n, 1, fopen("/dev/urandom", "r")); printf("%d\n", n | 64);"#);
    assert_eq!(
        folder.check("a.c", random)["cases"][0]["diagnosis"],
        Value::Null
    );
}

fn game(io: &str) -> Folder {
    Folder::exercise(&format!(
        "io = \"{io}\"\n[[case]]\nname = \"a\"\noracle = {{ builtin = \"mastermind\", secret = \"11111\" }}\n"
    ))
}

#[test]
fn unflushed() {
    let plays = r#"int s, b; printf("00000\n"); scanf("%d %d", &s, &b); printf("11111\n"); scanf("%d %d", &s, &b);"#;
    let case = check(
        &game("pipe"),
        "unflushed",
        plays,
        "while (getchar() != EOF);",
    );
    assert_eq!(case["verdict"], "stalled");
    assert_eq!(
        game("terminal").check("a.c", c(plays))["verdict"],
        "accepted"
    );
    check(
        &game("terminal"),
        "unflushed",
        &format!("static char buffer[4096]; setvbuf(stdout, buffer, _IOFBF, 4096); {plays}"),
        r#"while (getchar() != EOF); puts("00000");"#,
    );
}

#[test]
fn reads_too_much() {
    let reads_ahead = r#"int s, b; puts("00000"); scanf("%d %d\n", &s, &b); puts("11111"); scanf("%d %d\n", &s, &b);"#;
    check(
        &game("terminal"),
        "reads-too-much",
        reads_ahead,
        r#"puts("00000"); while (getchar() != EOF);"#,
    );
    needs!("python3");
    let folder = exercise("4 5\n", "20", "");
    assert_eq!(
        folder.check("a.py", "a = input()\nb = input()\n")["cases"][0]["diagnosis"],
        "reads-too-much"
    );
    assert_eq!(
        folder.check("a.py", "a = int(input())\n")["cases"][0]["diagnosis"],
        "crash"
    );
}

#[test]
fn a_crash_in_c_is_traced_to_its_line() {
    let folder = exercise("0\n", "1", "");
    check(&folder, "crash", "int *p = NULL;\n*p = 1;", "return 1;");
    for (body, words) in [
        ("int *p = NULL;\n*p = 1;", ["a.c, line 5", "null"]),
        (
            "int n; scanf(\"%d\", &n);\nprintf(\"%d\", 7 / n);",
            ["a.c, line 5", "divisor is zero"],
        ),
        (
            "int a[4];\nfor (int i = 0; i < 9999999; i++)\n  a[i] = 999 + i;",
            ["a.c, line 6", "outside its array"],
        ),
        (
            "char *p = malloc(9);\nfree(p);\nfree(p);",
            ["a.c, line 6", "already freed"],
        ),
        ("main();", ["stack-overflow", "base case"]),
    ] {
        let case = &folder.check("a.c", c(body))["cases"][0];
        assert!(
            case["verdict"] == "runtime-error"
                && words
                    .iter()
                    .all(|words| case["advice"].to_string().contains(words)),
            "{case:#}"
        );
    }
}

#[test]
fn traces_are_cut_to_the_students_frames() {
    needs!("javac", "python3", "g++");
    let folder = exercise("x\n", "1", "");
    let programs = [
        (
            "A.java",
            "class A {\n  static int read() { return new java.util.Scanner(System.in).nextInt(); }\n  public static void main(String[] a) { read(); }\n}\n",
        ),
        (
            "a.py",
            "import json\ndef read():\n    return json.loads(input())\nread()\n",
        ),
        (
            "a.rs",
            "fn main() {\n    let v = vec![1];\n    println!(\"{}\", v[v[0]]);\n}\n",
        ),
        (
            "a.cpp",
            "#include <vector>\nint main() {\n  std::vector<int> v;\n  return v.at(1);\n}\n",
        ),
    ];
    let shown = programs.map(|(file, source)| {
        folder.write(file, source);
        let report = steady(&folder.text(&["check", "ex", file]));
        let from = report.find("  Why: ").unwrap_or_else(|| panic!("{report}"));
        report[from..report.find("  input:").unwrap()].to_owned()
    });
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_failed_distribution_is_drawn() {
    let toml = "[[case]]\nname = \"a\"\ncompare = { mode = \"distribution\", law = \"uniform\", min = 1, max = 6, count = 6000 }\n";
    let folder = Folder::exercise(toml).with(
        "a.c",
        c(r#"for (int i = 0; i < 6000; i++) printf("%d\n", i % 5 + 1);"#),
    );
    insta::assert_snapshot!(steady(&folder.text(&["check", "ex", "a.c"])));
}
