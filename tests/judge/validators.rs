//! The instructor's own checkers and oracles.

use crate::check::c;
use crate::support::{Folder, needs};
use serde_json::{Value, json};

/// Any two factors are right; 1 and the number itself earn half.
const FACTORS: &str = r#"
import sys
number, folder = int(open(sys.argv[1]).read().split()[0]), sys.argv[3]
assert sys.argv[4:] == ["flag"]
a, b = map(int, sys.stdin.read().split())
open(folder + "teammessage.txt", "w").write(f"{a} x {b} = {a * b}")
open(folder + "judgemessage.txt", "w").write("for staff only")
if a * b != number:
    sys.exit(43)
open(folder + "score_multiplier.txt", "w").write("0.5" if 1 in (a, b) else "1")
sys.exit(42)
"#;

fn with_checker(file: &str, source: &str) -> Folder {
    let toml = format!(
        "compare = {{ program = \"{file}\", args = [\"flag\"] }}\n[[case]]\nname = \"a\"\nstdin = \"12 0\\n\"\npoints = 4\n"
    );
    Folder::exercise(&toml).with(&format!("cases/ex/{file}"), source)
}

#[test]
fn a_checker_gives_partial_scores_and_messages() {
    needs!("python3");
    let folder = with_checker("check.py", FACTORS);
    for (printed, verdict, score, message) in [
        ("3 4", "accepted", 4, "3 x 4 = 12"),
        ("1 12", "accepted", 2, "1 x 12 = 12"),
        ("2 5", "wrong-answer", 0, "2 x 5 = 10"),
    ] {
        let case = &folder.check("a.c", c(&format!("puts(\"{printed}\");")))["cases"][0];
        assert_eq!(
            json!([case["verdict"], case["score"], case["message"]]),
            json!([verdict, score, message])
        );
    }
    assert!(!folder.text(&["check", "ex", "work/a.c"]).contains("staff"));
    folder.write("reference/ex/solution.c", c("puts(\"2 6\");"));
    folder.judge(&["verify"]).assert().success();
}

#[test]
fn a_broken_checker_is_never_a_pass_or_a_zero() {
    let main = |body: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(void) {{ {body} }}"
        )
    };
    for (body, words) in [
        ("return 0;", "exited with 0"),
        ("abort();", "SIGABRT"),
        ("sleep(60); return 42;", "ran out of time"),
        ("oops", "does not build"),
        (
            r#"fputs("nan", fopen("feedback/score_multiplier.txt", "w")); return 42;"#,
            "not a number from 0 to 1",
        ),
    ] {
        let result = with_checker("check.c", &main(body)).check("a.c", c("puts(\"3 4\");"));
        assert!(
            result["score"].is_null()
                && result["verdict"] == "judge-error"
                && result["cases"][0]["message"].to_string().contains(words),
            "{result}"
        );
    }
}

/// Speaks first, and wants its number back, doubled, twice.
const DOUBLER: &str = r#"
#include <stdio.h>
int main(int count, char **paths) {
    int n, got;
    if (count < 4 || fscanf(fopen(paths[1], "r"), "%d", &n) != 1) return 1;
    for (int round = 0; round < 2; round++, n *= 2) {
        printf("%d\n", n);
        if (scanf("%d", &got) != 1 || got != 2 * n) return 43;
    }
    return 42;
}
"#;

fn with_oracle(source: &str, repeats: usize) -> Folder {
    let cases: String = (0..repeats)
        .map(|n| format!("[[case]]\nname = \"c{n}\"\nstdin = \"5\\n\"\n"))
        .collect();
    Folder::exercise(&format!(
        "oracle = {{ program = \"oracle.c\" }}\nlimits = {{ cpu = \"300ms\" }}\n{cases}"
    ))
    .with("cases/ex/oracle.c", source)
}

/// The one verdict that all cases got.
#[track_caller]
fn verdict(folder: &Folder, body: &str) -> Value {
    let result = folder.check("a.c", format!("#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ int n = 0; {body} return n - n; }}"));
    let cases = result["cases"].as_array().unwrap();
    assert!(
        cases.iter().all(|case| (&case["verdict"], &case["message"])
            == (&cases[0]["verdict"], &cases[0]["message"])),
        "{result:#}"
    );
    result["verdict"].clone()
}

const THEN: [&str; 4] = [
    "abort();",
    "for (long i = 0; i < 9000000000; i++);",
    r#"for (n = 0; n < 99999; n++) puts("1");"#,
    "while (getchar() != EOF); abort();",
];

#[test]
fn the_side_that_fails_first_decides_every_time() {
    let doubles = r#"scanf("%d", &n); printf("%d\n", 2 * n);"#;
    let folder = with_oracle(DOUBLER, 20);
    assert_eq!(verdict(&folder, &doubles.repeat(2)), "accepted");
    assert_eq!(verdict(&folder, ""), "wrong-answer");
    for then in THEN {
        assert_eq!(
            verdict(&folder, &format!(r#"puts("7"); {then}"#)),
            "wrong-answer",
            "{then}"
        );
    }
    let folder = with_oracle(DOUBLER, 3);
    assert_eq!(
        verdict(&folder, &format!("{doubles} abort();")),
        "runtime-error"
    );
    assert_eq!(
        verdict(&folder, &format!("{doubles} {doubles} return 3;")),
        "runtime-error"
    );
    assert_eq!(verdict(&folder, "while (getchar() != EOF);"), "stalled");
}

#[test]
fn a_wrong_guess_decides_whatever_follows_it() {
    let cases: String = (0..200)
        .map(|n| format!("[[case]]\nname = \"c{n}\"\n"))
        .collect();
    let folder = Folder::exercise(&format!(
        "oracle = {{ builtin = \"mastermind\", secret = \"13732\" }}\nlanguage.c.fill = []\n{cases}"
    ));
    for then in THEN {
        assert_eq!(
            verdict(&folder, &format!(r#"puts("00001"); {then}"#)),
            "wrong-answer",
            "{then}"
        );
    }
}

#[test]
fn a_slow_oracle_costs_the_program_nothing() {
    let slow = "#include <stdio.h>\n#include <unistd.h>\nint main(void) { sleep(5); puts(\"1\"); return 42; }";
    assert_eq!(verdict(&with_oracle(slow, 1), "getchar();"), "accepted");
}

#[test]
fn flooding_a_slow_oracle_is_the_programs_fault() {
    let slow = "#include <stdio.h>\n#include <unistd.h>\nint main(void) { int n; while (scanf(\"%d\", &n) == 1) usleep(5000); return 43; }";
    let folder = with_oracle(slow, 1);
    assert_eq!(
        verdict(&folder, r#"for (n = 0; n < 99999; n++) puts("1");"#),
        "time-limit"
    );
}

#[test]
fn a_broken_oracle_is_a_fault_of_the_judge() {
    for source in [
        "int main(void) { return 0; }",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { getchar(); abort(); }",
        "#include <unistd.h>\nint main(void) { sleep(90); }",
    ] {
        assert_eq!(
            verdict(&with_oracle(source, 1), r#"puts("1"); getchar();"#),
            "judge-error"
        );
    }
}
