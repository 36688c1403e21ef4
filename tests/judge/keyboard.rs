//! Programs written for a keyboard: terminals, prompts and scripted dialogues.

use crate::check::{each, steady};
use crate::support::{Folder, needs};
use serde_json::json;

const PRODUCT: &str =
    "prompts = \"ignore\"\n[[case]]\nname = \"a\"\nstdin = \"4 5\\n\"\nstdout = \"20\"\n";
const PARITY: &str = "prompts = \"ignore\"\n[[case]]\nname = \"a\"\nstdin = \"1\\n2\\n4\\n\"\nstdout = \"odd\\neven\\neven\"\n";

fn c(body: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ int n, k = 0; {body} return k - k; }}\n")
}

#[test]
fn prompts_are_ignored_with_or_without_a_newline() {
    let folder = Folder::exercise(PRODUCT);
    for ending in ["", r"\n"] {
        let source = c(&format!(
            r#"printf("Inserisci n: {ending}"); scanf("%d", &n); printf("Inserisci k{ending}"); scanf("%d", &k); printf("%d\n", n * k);"#
        ));
        assert_eq!(folder.check("a.c", source)["verdict"], "accepted");
    }
    assert_eq!(
        folder.check(
            "a.c",
            c(r#"scanf("%d %d", &n, &k); printf("Result: %d\n", n * k);"#)
        )["cases"][0]["diagnosis"],
        "extra-output"
    );
}

#[test]
fn an_answer_before_the_next_read_or_the_end_of_input_survives() {
    let folder = Folder::exercise(PARITY);
    for prompt in ["", "> ", r"Next number\n"] {
        let source = c(&format!(
            r#"while (fputs("{prompt}", stdout), scanf("%d", &n) == 1) puts(n % 2 ? "odd" : "even");"#
        ));
        assert_eq!(
            folder.check("a.c", source)["verdict"],
            "accepted",
            "{prompt}"
        );
    }
}

#[test]
fn what_was_dropped_as_a_prompt_is_shown_but_not_of_a_hidden_case() {
    let source = c(
        r#"while (scanf("%d", &n) == 1) printf("%s\nyou typed %d\n", n % 2 ? "odd" : "even", n);"#,
    );
    let folder = Folder::exercise(PARITY);
    assert_eq!(
        folder.check("a.c", &source)["cases"][0]["ignored_prompts"],
        json!(["you typed 1", "you typed 2", "you typed 4"])
    );
    let report = folder.text(&["check", "ex", "work"]);
    assert!(
        report.contains("not compared: `you typed 1`, `you"),
        "{report}"
    );
    let folder = Folder::exercise(&format!("{PARITY}hidden = true"));
    let said = folder.check("a.c", &source).to_string() + &folder.text(&["check", "ex", "work"]);
    assert!(
        said.contains("accepted") && !said.contains("typed"),
        "{said}"
    );
}

#[test]
fn whole_lines_dropped_after_answers_hold_the_mark() {
    let folder = Folder::exercise(PARITY);
    for (student, before, after) in [
        ("hedges", "", r"it is odd\n"),
        ("errs", "Number: ", r"ERROR\n"),
        ("menu", r"Menu\n1) test a number\n", ""),
        ("asks", "", r"Another number?\n"),
    ] {
        let body = format!(
            r#"while (fputs("{before}", stdout), scanf("%d", &n) == 1) printf("%s\n{after}", n % 2 ? "odd" : "even");"#
        );
        folder.write(&format!("class/{student}/ex.c"), c(&body));
    }
    folder
        .judge(&["grade", "class", "--exercise", "ex", "--out", "out"])
        .assert()
        .success();
    for (student, line) in [
        ("hedges", Some("it is odd")),
        ("errs", Some("ERROR")),
        ("menu", None),
        ("asks", None),
    ] {
        let account = folder.text(&["explain", student, "--out", "out"]);
        let account = Vec::from_iter(account.split_whitespace()).join(" ");
        assert!(account.contains(student), "{account}");
        assert_eq!(
            account.to_lowercase().contains("provisional"),
            line.is_some(),
            "{account}"
        );
        assert!(
            line.is_none_or(|line| account.contains(&format!("such as `{line}`"))),
            "{account}"
        );
    }
}

#[test]
fn printing_every_answer_does_not_pass() {
    let both = c(r#"while (scanf("%d", &n) == 1) puts(n % 2 ? "odd\neven" : "even\nodd");"#);
    assert_eq!(
        Folder::exercise(PARITY).check("a.c", both)["verdict"],
        "wrong-answer"
    );
    let counts = c(
        r#"for (n = 0; n < 20; n++) printf("%d\n", n); scanf("%d", &n); for (n = 21; n < 99; n++) printf("%d\n", n); scanf("%d", &k); puts("20");"#,
    );
    assert_eq!(
        Folder::exercise(PRODUCT).check("a.c", counts)["verdict"],
        "wrong-answer"
    );
}

#[test]
fn a_long_input_is_typed_too() {
    let toml = format!(
        "prompts = \"ignore\"\n[[case]]\nname = \"a\"\nstdin = \"{}0 7\\n\"\nstdout = \"1207\"\n",
        "1 ".repeat(1200)
    );
    let source = c(
        r#"int sum = 0; puts("Numbers:"); while (scanf("%d", &n) == 1 && n) sum += n; printf("Extra: "); scanf("%d", &k); printf("%d\n", sum + k);"#,
    );
    assert_eq!(
        Folder::exercise(&toml).check("a.c", source)["verdict"],
        "accepted"
    );
}

#[test]
fn the_report_shows_the_dialogue_as_a_terminal_would() {
    let folder = Folder::exercise(PRODUCT).with("a.c", c(r#"printf("n: "); scanf("%d", &n); printf("k: "); scanf("%d", &k); printf("%d\n", n + k);"#));
    insta::assert_snapshot!(steady(&folder.text(&["check", "ex", "a.c"])));
}

#[test]
fn two_scanners_work_on_a_terminal_and_are_named_on_pipes() {
    needs!("javac");
    let case = |io: &str| {
        format!("[[case]]\nname = \"{io}\"\nio = \"{io}\"\nstdin = \"4\\n5\\n\"\nstdout = \"20\"\n")
    };
    let source = "import java.util.*; class A { public static void main(String[] a) { System.out.println(new Scanner(System.in).nextInt() * new Scanner(System.in).nextInt()); } }";
    let result = Folder::exercise(&(case("terminal") + &case("pipe"))).check("A.java", source);
    assert_eq!(
        each(&result, "verdict"),
        json!(["accepted", "runtime-error"])
    );
    assert!(
        result["cases"][1]["advice"]
            .as_str()
            .unwrap()
            .contains("one Scanner")
    );
}

#[test]
fn a_scripted_dialogue_takes_turns() {
    needs!("python3");
    let steps = r#"steps = [{ expect = "Name?" }, { send = "Ada" }, { expect = "Hello, Ada[..]" }, { expect = "Age?" }, { send = "36" }, { expect = "37 soon" }]"#;
    let folder = Folder::exercise(&format!(
        "[[case]]\nname = \"a\"\noracle = {{ builtin = \"script\", {steps} }}\n"
    ));
    let right = "print('Hello,', input('Name? ') + '!')\nprint(int(input('Age? ')) + 1, 'soon')\n";
    for (source, verdict, words) in [
        (right.to_owned(), "accepted", "null"),
        (right.replace("Hello", "Hi"), "wrong-answer", "Hi, Ada!"),
        (right.replace("+ 1", "+ 2"), "wrong-answer", "38 soon"),
        (
            "print('Name?')".into(),
            "wrong-answer",
            "before it read `Ada`",
        ),
        ("input()".into(), "stalled", "waits"),
    ] {
        let case = &folder.check("a.py", &source)["cases"][0];
        assert!(
            case["verdict"] == verdict && case["message"].to_string().contains(words),
            "{case}"
        );
    }
}
