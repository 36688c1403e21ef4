//! `judge hunt`

use crate::support::{Folder, REPOSITORY, needs};
use predicates::str::contains;
use serde_json::{Value, json};

/// Long enough for the busiest machine. A hunt that finds something ends sooner.
const AMPLE: &str = "5min";

/// Prints numbers below 100, on one line.
const GENERATOR: &str = r#"
#include <stdio.h>
int pick(int n) { double x; return scanf("%lf", &x) == 1 ? (int)(x * n) : 0; }
int main(void) {
    printf("%d", pick(100));
    for (int i = 0; i < 20 && pick(8); i++) printf(" %d", pick(100));
    puts("");
}
"#;

const SUM: &str = r#"# The sum of some numbers.
generator = { program = "generator.c" }

[[case]]
name = "small"
stdin = "1 2\n"
stdout = "3\n"
"#;

/// A program that runs `step` on each number `x`, and prints `sum`.
fn summing(step: &str) -> String {
    format!(
        r#"#include <stdio.h>
int main(void) {{ int x, sum = 0; while (scanf("%d", &x) == 1) {{ {step} }} printf("%d\n", sum); }}"#
    )
}

fn course(toml: &str) -> Folder {
    Folder::exercise(toml)
        .with("cases/ex/generator.c", GENERATOR)
        .with("reference/ex/solution.c", summing("sum += x;"))
        .with("right.c", summing("sum = x + sum;"))
        .with("wrong.c", summing("if (x < 42 || x > 60) sum += x;"))
}

fn hunt(folder: &Folder, args: &[&str]) -> Value {
    folder.json(&[&["hunt", "ex", "--time", AMPLE], args].concat())
}

fn assert_saved_case_works(folder: &Folder, wrong: &str) {
    folder.judge(&["verify"]).assert().success();
    folder
        .judge(&["check", "ex", wrong, "--case", "hunt-1"])
        .assert()
        .code(1);
}

#[test]
fn the_smallest_failing_input_is_shown_with_its_diff() {
    needs!("gcc");
    let folder = course(SUM);
    let shown = folder
        .judge(&["hunt", "ex", "wrong.c", "--time", AMPLE])
        .assert()
        .code(1);
    shown
        .stdout(contains("input:\n  │ 42\n"))
        .stdout(contains("1 - 42"));
    let found = hunt(&folder, &["wrong.c"]);
    assert_eq!(found["verdict"], "wrong-answer");
    assert_eq!(found["counterexample"]["expected"], "42\n");
    assert_eq!(found["counterexample"]["fully_shrunk"], true);
    assert_eq!(folder.read("cases/ex/exercise.toml"), SUM);
    assert!(
        folder
            .text(&["hunt", "ex", "wrong.c", "--locale", "it", "--time", AMPLE])
            .contains("controesempio")
    );
}

#[test]
fn a_right_program_has_no_counterexample() {
    needs!("gcc");
    let folder = course(SUM);
    let args = ["hunt", "ex", "right.c", "--time", "300ms", "--save"];
    folder
        .judge(&args)
        .assert()
        .success()
        .stdout(contains("No counterexample"));
    assert_eq!(folder.json(&args)["counterexample"], Value::Null);
    assert_eq!(folder.read("cases/ex/exercise.toml"), SUM);
}

#[test]
fn the_seed_decides_and_the_jobs_do_not() {
    needs!("gcc");
    // It makes its own choices, so nothing shrinks and the first failure is what is shown.
    let seeded = "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) { int s = atoi(v[1]); printf(\"%d %d\\n\", s % 100, 100 + s % 9973); }";
    let folder = course(SUM).with("cases/ex/generator.c", seeded);
    let input = |seed, jobs| {
        hunt(&folder, &["wrong.c", "--seed", seed, "--jobs", jobs])["counterexample"]["input"]
            .take()
    };
    let first = input("5", "1");
    assert!(first.is_string());
    assert_eq!(first, input("5", "6"));
    assert_ne!(first, input("6", "1"));
}

#[test]
fn a_saved_case_is_appended_once() {
    needs!("gcc");
    for before in [
        SUM.to_owned(),
        SUM.trim_end().replace('\n', "\r\n"),
        format!("\u{feff}{SUM}"),
    ] {
        let folder = course(&before);
        for _ in 0..2 {
            assert_eq!(
                hunt(&folder, &["wrong.c", "--save"])["counterexample"]["saved_as"],
                "hunt-1"
            );
        }
        let after = folder.read("cases/ex/exercise.toml");
        assert!(
            after.starts_with(&before) && after.matches("[[case]]").count() == 2,
            "{after}"
        );
        assert_saved_case_works(&folder, "wrong.c");
    }
}

#[test]
fn a_case_that_cannot_be_appended_is_printed_and_nothing_is_lost() {
    needs!("gcc");
    let inline = "generator = { program = 'generator.c' }\ncase = [{ name = 'a', stdin = '1', stdout = '1' }]\n";
    let folder = course(inline);
    let failure = folder
        .judge(&["hunt", "ex", "wrong.c", "--save", "--time", AMPLE])
        .assert()
        .code(2);
    failure
        .stdout(contains("name = \"hunt-1\""))
        .stderr(contains("could not be added"));
    assert_eq!(folder.read("cases/ex/exercise.toml"), inline);
}

#[test]
fn files_and_refusals_are_expected_as_the_cases_expect_them() {
    needs!("gcc");
    let toml = r#"
generator = { program = "generator.c", file = "in.txt" }
[[case]]
name = "copied"
files = { "in.txt" = "1\n" }
stdout = ""
expect_files = { "out.txt" = "1\n" }
"#;
    let copying = |refuses: &str, written: &str| {
        format!(
            r#"#include <stdio.h>
int main(void) {{ int x; fscanf(fopen("in.txt", "r"), "%d", &x);
    if ({refuses}) return fputs("no\n", stderr), 3;
    fprintf(fopen("out.txt", "w"), "%d\n", {written}); }}"#
        )
    };
    let folder = course(toml)
        .with("reference/ex/solution.c", copying("0", "x"))
        .with("wrong.c", copying("0", "x % 7"));
    let found = hunt(&folder, &["wrong.c", "--save"]);
    assert_eq!(found["counterexample"]["input"], "7\n");
    assert_saved_case_works(&folder, "wrong.c");

    let refusal = r#"expect_files = { "out.txt" = { snapshot = false } }
files = { "in.txt" = "99\n" }
stdout = ""
exit = "nonzero"
stderr = "nonempty""#;
    let toml = format!(
        "expect_files = {{ 'out.txt' = '1' }}\n{toml}[[case]]\nname = 'refused'\n{refusal}"
    );
    let folder = course(&toml)
        .with("reference/ex/solution.c", copying("x >= 50", "x"))
        .with("wrong.c", copying("x >= 90", "x"));
    let found = hunt(&folder, &["wrong.c", "--save"]);
    assert_eq!(found["counterexample"]["input"], "50\n");
    assert_eq!(found["counterexample"]["exit"], "nonzero");
    assert_saved_case_works(&folder, "wrong.c");
}

#[test]
fn a_submission_is_wrong_only_under_every_reading() {
    needs!("gcc");
    let capped = "sum += x > 5 ? 5 : x;";
    let folder = course(&format!(
        "{SUM}[[reading]]\nname = 'plain'\n[[reading]]\nname = 'capped'\n"
    ))
    .with("reference/ex/solution-capped.c", summing(capped))
    .with(
        "wrong.c",
        summing(&format!("if (x < 42 || x > 60) {capped}")),
    );
    let other = folder.json(&[
        "hunt",
        "ex",
        "reference/ex/solution-capped.c",
        "--time",
        "500ms",
    ]);
    assert_eq!(other["verdict"], "accepted");
    let found = hunt(&folder, &["wrong.c", "--save"]);
    assert_eq!(found["reading"], "capped");
    assert_eq!(found["counterexample"]["input"], "42\n");
    assert!(
        folder
            .path("cases/ex/snapshots/capped/hunt-1.snap")
            .is_file()
    );
    assert_saved_case_works(&folder, "wrong.c");
}

#[test]
fn an_instructors_oracle_takes_the_generated_input_and_needs_no_reference() {
    needs!("gcc");
    let oracle = r#"#include <stdio.h>
int main(int n, char **v) { int x, y; fscanf(fopen(v[1], "r"), "%d", &x); printf("%d\n", x); fflush(stdout);
    return scanf("%d", &y) == 1 && y == x ? 42 : 43; }"#;
    let echo = "#include <stdio.h>\nint main(void) { int x; scanf(\"%d\", &x); printf(\"%d\\n\", x % 64); }";
    let toml = "oracle = { program = 'oracle.c' }\ngenerator = { program = 'generator.c' }\n[[case]]\nname = 'a'\nstdin = '1'\n";
    let folder = Folder::exercise(toml)
        .with("cases/ex/generator.c", GENERATOR)
        .with("cases/ex/oracle.c", oracle)
        .with("wrong.c", echo);
    assert_eq!(
        hunt(&folder, &["wrong.c", "--save"])["counterexample"]["input"],
        "64\n"
    );
    assert_saved_case_works(&folder, "wrong.c");
}

/// Mastermind with two binary digits, played by rote. It gives up after `most` guesses.
fn small_mastermind(most: usize) -> Folder {
    let player = format!(
        r#"#include <stdio.h>
int main(void) {{ int strikes, balls; const char *guess = "00";
    for (int turn = 0; turn < {most}; turn++) {{
        puts(guess); scanf("%d %d", &strikes, &balls);
        if (strikes == 2) break;
        guess = turn ? "10" : strikes ? "01" : "11";
    }} }}"#
    );
    let toml = "oracle = { builtin = 'mastermind', length = 2, digits = 2 }\n[[case]]\nname = 'a'\noracle = { secret = '00' }\n";
    Folder::exercise(toml).with("player.c", player)
}

#[test]
fn every_game_is_played_and_counted() {
    needs!("gcc");
    let (folder, args) = (
        small_mastermind(3),
        ["hunt", "ex", "player.c", "--exhaustive"],
    );
    let lengths = [(1, 1), (2, 2), (3, 1)]
        .map(|(guesses, games)| json!({ "guesses": guesses, "games": games }));
    assert_eq!(
        folder.json(&args)["games"],
        json!({ "guesses": 8, "lengths": lengths })
    );
    let shown = folder.judge(&args).assert().success();
    shown
        .stdout(contains("All 4 games were played right, in 8 guesses"))
        .stdout(contains("2      2  ██"));
}

#[test]
fn the_first_lost_game_ends_an_exhaustive_hunt() {
    needs!("gcc");
    let folder = small_mastermind(1);
    let found = folder.json(&[
        "hunt",
        "ex",
        "player.c",
        "--exhaustive",
        "--save",
        "--jobs",
        "4",
    ]);
    assert_eq!(found["counterexample"]["game"]["secret"], "01");
    assert_saved_case_works(&folder, "player.c");
}

#[test]
fn bundled_wrong_samples_give_counterexamples_for_paper() {
    needs!("gcc");
    for (exercise, sample, most_words) in [
        ("agenda", "leap-year.c", 5),
        ("life", "conway-rules.c", 7),
        ("othello", "pass-always-allowed.c", 2),
        ("strip", "product-starts-at-zero.c", 5),
    ] {
        let sample = format!("{REPOSITORY}/reference/{exercise}/wrong-answer/{sample}");
        let found = Folder::new().json(&["hunt", exercise, &sample, "--time", AMPLE]);
        let input = found["counterexample"]["input"].as_str().unwrap();
        assert!(
            input.split_whitespace().count() <= most_words,
            "{sample}: {input}"
        );
    }
}

#[test]
fn hunting_and_playing_the_bundled_course_need_no_rust() {
    needs!("gcc");
    let folder = Folder::new();
    let sample = format!("{REPOSITORY}/reference/life/wrong-answer/conway-rules.c");
    let broken_rustc = "mkdir -p tools/bin; ln -sf /bin/false tools/bin/rustc";
    let run = |words: &str| folder.process_after(broken_rustc, words).output().unwrap();
    let hunted = run(&format!("hunt life {sample} --time {AMPLE}"));
    assert_eq!(hunted.status.code(), Some(1), "{hunted:?}");
    let played = run("play strip <<<'1 3 1 0 1'");
    assert!(played.stdout.ends_with(b"true\n"), "{played:?}");
}

#[test]
fn the_bundled_course_is_never_changed() {
    needs!("gcc");
    let sample = format!("{REPOSITORY}/reference/mastermind/wrong-answer/never-tries-99999.c");
    let shown = Folder::new()
        .judge(&["hunt", "mastermind", &sample, "--save", "--time", AMPLE])
        .assert()
        .code(1);
    shown
        .stdout(contains("bundled course cannot be changed"))
        .stdout(contains("[[case]]\nname = \"hunt-1\""));
}

#[test]
fn a_program_that_does_not_build_falls_short() {
    needs!("gcc");
    let folder = course(SUM).with("broken.c", "int main(void) { return nothing; }");
    let shown = folder.judge(&["hunt", "ex", "broken.c"]).assert().code(1);
    shown
        .stdout(contains("compile-error"))
        .stdout(contains("nothing"));
}

#[test]
fn a_fault_of_the_course_is_never_a_counterexample() {
    needs!("gcc");
    let no_reference = course(SUM);
    std::fs::remove_dir_all(no_reference.path("reference")).unwrap();
    let with_reference = |step| course(SUM).with("reference/ex/solution.c", summing(step));
    let law = "compare = { mode = 'distribution', count = 100, law = 'uniform', min = 1, max = 6 }\n[[case]]\nname = 'a'";
    let script =
        "[[case]]\nname = 'a'\noracle = { builtin = 'script', steps = [{ expect = 'hi' }] }";
    for (folder, flag, words) in [
        (no_reference, "--save", "no reference"),
        (
            course(&SUM.replace("generator =", "#")),
            "--save",
            "has no generator",
        ),
        (course(law), "--save", "is random"),
        (course(script), "--save", "all written out"),
        (
            course(&format!("compare = 'regex'\n{SUM}")),
            "--save",
            "regular expressions",
        ),
        (course(SUM), "--exhaustive", "needs a built-in oracle"),
        (course(SUM), "--time=soon", "write a time"),
        (course(SUM), "--time=0", "write a time"),
        (
            course(SUM).with("cases/ex/generator.c", "int main(void) { return 5; }"),
            "--save",
            "generator failed: it exited with code 5",
        ),
        (
            with_reference("return 9;"),
            "--save",
            "code 9, which no case",
        ),
        (with_reference("oops"), "--save", "reference does not build"),
    ] {
        folder
            .judge(&["hunt", "ex", "right.c", flag])
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(words));
    }
}

#[test]
fn a_missing_tool_is_named_in_the_students_language() {
    needs!("gcc");
    let recipe =
        "[language.odd]\nextensions = ['odd']\nrun = ['no-such-tool', '{folder}/{main}']\n";
    let of_reference = course(SUM).with("reference/ex/solution.odd", "x");
    std::fs::remove_file(of_reference.path("reference/ex/solution.c")).unwrap();
    let of_generator = course(&SUM.replace(".c", ".odd")).with("cases/ex/generator.odd", "x");
    for (folder, program) in [
        (of_reference, "right.c"),
        (of_generator, "right.c"),
        (course(SUM).with("a.odd", "x"), "a.odd"),
    ] {
        folder
            .with("cases/course.toml", recipe)
            .judge(&["hunt", "ex", program, "--locale", "it"])
            .assert()
            .code(2)
            .stderr(contains(
                "errore: questa ricerca ha bisogno di `no-such-tool`",
            ));
    }
}
