//! `judge verify --mutate`

use crate::support::{Folder, needs};
use predicates::str::contains;
use serde_json::{Value, json};

/// No case is on the boundary.
const ADULT: &str = r#"
[[case]]
name = "child"
stdin = "5\n"
stdout = "no\n"

[[case]]
name = "adult"
stdin = "40\n"
stdout = "yes\n"
"#;
const BOUNDARY: &str = "[[case]]\nname = 'just'\nstdin = '18'\nstdout = 'yes'\n";

const C: &str = r#"#include <stdio.h>
int main(void) {
    int age; /* 18 or more */
    scanf("%d", &age);
    puts(age >= 18 ? "yes" : "no");
}
"#;

fn survivors(folder: &Folder) -> Vec<String> {
    let report = folder.json(&["verify", "--mutate"]);
    let all = report["mutants"][0]["survivors"].as_array().unwrap().iter();
    all.map(|one| one["to"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn survivors_are_listed_as_advice_until_a_case_catches_them() {
    needs!("gcc");
    let folder = Folder::exercise(ADULT).with("reference/ex/solution.c", C);
    let shown = folder.judge(&["verify", "--mutate"]).assert().success();
    shown
        .stdout(contains("reference/ex/solution.c:5:14: `>=` to `>`"))
        .stdout(contains("+ puts(age >= 19 ?"));
    assert_eq!(
        folder.json(&["verify", "--mutate"])["mutants"][0]["survivors"][0],
        json!({
            "file": "reference/ex/solution.c", "line": 5, "column": 14, "from": ">=", "to": ">",
            "original": r#"puts(age >= 18 ? "yes" : "no");"#,
            "mutated": r#"puts(age > 18 ? "yes" : "no");"#,
        })
    );
    folder.write("cases/ex/exercise.toml", [ADULT, BOUNDARY].concat());
    assert!(
        folder
            .text(&["verify", "--mutate"])
            .contains("Mutants caught: 2 of 2.")
    );
    assert_eq!(folder.read("reference/ex/solution.c"), C);
}

#[test]
fn the_other_languages_are_changed_too() {
    needs!("g++", "javac", "python3", "rustc");
    for (file, source) in [
        ("solution.cpp", C),
        (
            "solution.py",
            "print('yes' if int(input()) >= 18 else 'no')  # 1 < 2\n",
        ),
        (
            "solution/Main.java",
            r#"public class Main { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt() >= 18 ? "yes" : "no"); } }"#,
        ),
        (
            "solution.rs",
            r#"fn main() { let age = std::io::stdin().lines().next().unwrap().unwrap().parse::<u8>().unwrap();
println!("{}", if age >= 18 { "yes" } else { "no" }); }
#[cfg(test)] mod tests { const UNUSED: u8 = 1; }"#,
        ),
    ] {
        let folder = Folder::exercise(ADULT).with(&format!("reference/ex/{file}"), source);
        assert_eq!(survivors(&folder), [">", "19"], "{file}");
    }
}

#[test]
fn slow_mutants_are_cut_short_and_broken_ones_skipped() {
    needs!("gcc");
    // The mutant that spins gives the right output within the exercise's limit, so only a shorter one catches it.
    let source = r#"#include <stdio.h>
#include <time.h>
_Static_assert(sizeof(int) == sizeof(unsigned), "");
int main(void) { while (clock() < 0 * CLOCKS_PER_SEC) {} puts("ok"); }"#;
    let folder = Folder::exercise("limits = { cpu = '30s' }\n[[case]]\nname = 'a'\nstdout = 'ok'")
        .with("reference/ex/solution.c", source);
    let tally = &folder.json(&["verify", "--mutate"])["mutants"][0];
    assert_eq!(
        (&tally["caught"], &tally["not_built"]),
        (&json!(1), &json!(1))
    );
}

#[test]
fn a_reference_must_be_there_and_pass_first() {
    needs!("gcc");
    let folder = Folder::exercise(ADULT);
    assert_eq!(
        folder.json(&["verify", "--mutate"])["mutants"][0]["reference"],
        Value::Null
    );
    folder.write("reference/ex/solution.c", C.replace("18", "50"));
    folder
        .judge(&["verify", "--mutate"])
        .assert()
        .code(2)
        .stderr(contains("does not pass case `adult`"));
}
