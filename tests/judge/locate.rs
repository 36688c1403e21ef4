//! `judge locate`: the line at fault.

mod kinds;
mod languages;

use crate::support::{Folder, needs};
use predicates::str::contains;
use serde_json::{Value, json};

/// Long enough for the busiest machine. A search that finds a fix, or has tried all, ends sooner.
const AMPLE: &str = "10min";

const SUM: &str = r#"
[[case]]
name = "three"
stdin = "3\n5 6 9\n"
stdout = "Sum: 20\n"

[[case]]
name = "two"
stdin = "2\n-4 11\n"
stdout = "Sum: 7\n"

[[case]]
name = "secret"
stdin = "4\n100 20 3 1000\n"
stdout = "Sum: 1123\n"
hidden = true
"#;

const SUM_IN_C: &str = r#"#include <stdio.h>
int main(void) {
    int n, i, x, sum = 0;
    scanf("%d", &n);
    for (i = 0; i < n; i++) {
        scanf("%d", &x);
        sum += x;
    }
    printf("Sum: %d\n", sum);
    return 0;
}
"#;

fn located(folder: &Folder, args: &[&str]) -> Value {
    folder.json(&[&["locate", "ex", "--time", AMPLE], args].concat())["results"][0].take()
}

/// The fix of a program, as `line: text` for each line, or how the search ended.
fn fix_of(folder: &Folder, file: &str, source: impl AsRef<[u8]>) -> String {
    let path = format!("work/{file}");
    folder.write(&path, source);
    let result = located(folder, &[&path, "--reveal"]);
    let Some(edits) = result["fix"]["edits"].as_array() else {
        return result["search"].as_str().unwrap().to_owned();
    };
    let line = |edit: &Value| {
        let words = Vec::from_iter(edit["after"].as_str().unwrap().split_whitespace());
        format!("{}: {}", edit["line"], words.join(" "))
    };
    Vec::from_iter(edits.iter().map(line)).join("\n")
}

fn slipped(right: &str, from: &str, to: &str) -> String {
    assert!(right.contains(from), "{from}");
    right.replacen(from, to, 1)
}

fn off_by_one(settings: &str) -> Folder {
    Folder::exercise(&format!("{settings}\n{SUM}"))
        .with("sum.c", slipped(SUM_IN_C, "i < n", "i <= n"))
}

#[test]
fn a_student_sees_the_line_and_not_the_edit() {
    needs!("gcc");
    let folder = off_by_one("");
    let result = located(&folder, &["sum.c"]);
    let edit =
        json!({ "file": "sum.c", "line": 5, "kind": "comparison", "before": null, "after": null });
    assert_eq!(result["fix"], json!({ "edits": [edit], "cases_gained": 3 }));
    assert_eq!(
        (&result["verdict"], &result["score"]),
        (&json!("wrong-answer"), &json!(0))
    );
    let said = folder
        .judge(&["locate", "ex", "sum.c", "--time", AMPLE])
        .assert()
        .code(1);
    let said = String::from_utf8_lossy(&said.get_output().stdout).into_owned();
    assert!(
        said.contains("sum.c, line 5: Look at the comparison"),
        "{said}"
    );
    assert!(!said.contains("i < n") && !said.contains("1123"), "{said}");
    assert!(folder.read("sum.c").contains("i <= n"));
}

#[test]
fn a_course_can_show_the_edit_or_nothing() {
    needs!("gcc");
    let folder = off_by_one("locate = \"edit\"").with("cases/course.toml", "locate = \"off\"");
    let said = folder.text(&["locate", "ex", "sum.c", "--time", AMPLE]);
    assert!(said.contains("+     for (i = 0; i < n; i++) {"), "{said}");

    folder.write("cases/ex/exercise.toml", SUM);
    folder
        .judge(&["locate", "ex", "sum.c"])
        .assert()
        .code(2)
        .stdout("")
        .stderr(contains("turned `judge locate` off"));
    assert!(!folder.text(&["check", "ex", "sum.c"]).contains("locate"));
    let edit = &located(&folder, &["sum.c", "--reveal"])["fix"]["edits"][0];
    assert_eq!(edit["before"], "    for (i = 0; i <= n; i++) {");
}

#[test]
fn check_suggests_it_only_after_a_failure() {
    needs!("gcc");
    let folder = off_by_one("").with("right.c", SUM_IN_C);
    assert!(
        folder
            .text(&["check", "ex", "sum.c"])
            .contains(": judge locate ex sum.c\n")
    );
    assert!(!folder.text(&["check", "ex", "right.c"]).contains("locate"));
    folder
        .judge(&["locate", "ex", "right.c"])
        .assert()
        .success()
        .stdout(contains("nothing to locate"));
}

#[test]
fn without_a_fix_no_line_is_named() {
    needs!("gcc");
    let folder = Folder::exercise(SUM);
    assert_eq!(
        fix_of(&folder, "none.c", "int main(void) { return 0; }\n"),
        "no-fix"
    );
    let said = off_by_one("").text(&["locate", "ex", "sum.c", "--time", "1ns"]);
    assert!(
        said.contains("so no line is named") && !said.contains(", line "),
        "{said}"
    );
}

#[test]
fn a_language_without_edits_is_said_to_be_so() {
    needs!("node");
    let folder = Folder::exercise(SUM);
    assert_eq!(
        fix_of(&folder, "sum.js", "console.log(1);\n"),
        "not-searchable"
    );
    assert!(
        !folder
            .text(&["check", "ex", "work/sum.js"])
            .contains("locate")
    );
}

#[test]
fn nothing_is_taken_from_a_hidden_case_or_from_an_answers_values() {
    needs!("gcc");
    let program =
        "#include <stdio.h>\nint main(void) {\n    printf(\"code\\n\");\n    return 0;\n}\n";
    for (case, fix) in [
        ("stdout = \"code word\\n\"", "3: printf(\"code word\\n\");"),
        ("stdout = \"code word\\n\"\nhidden = true", "no-fix"),
        ("stdout = \"code 4711\\n\"", "no-fix"),
    ] {
        let folder = Folder::exercise(&format!("[[case]]\nname = \"only\"\n{case}"));
        assert_eq!(fix_of(&folder, "code.c", program), fix, "{case}");
    }
}

#[test]
fn a_fix_must_pass_every_case_and_a_hunt() {
    needs!("gcc");
    let program = |value: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{\n    int a, b;\n    scanf(\"%d %d\", &a, &b);\n    printf(\"%d\\n\", {value});\n    return 0;\n}}\n"
        )
    };
    let case = |name: &str, input: &str, output: u32| {
        format!("[[case]]\nname = \"{name}\"\nstdin = \"{input}\"\nstdout = \"{output}\\n\"\n")
    };
    let fix = |folder: &Folder| fix_of(folder, "product.c", program("a - b"));
    // More than are sifted on, and a sum passes them all.
    let weak = String::from_iter((0..12).map(|it| case(&format!("c{it}"), "2 2", 4)));
    assert!(fix(&Folder::exercise(&weak)).contains("a + b"));

    let hidden = case("secret", "3 5", 15) + "hidden = true";
    assert!(fix(&Folder::exercise(&(weak.clone() + &hidden))).contains("a * b"));

    let generator = "#include <stdio.h>\nint main(void) { double a, b; scanf(\"%lf %lf\", &a, &b); printf(\"%d %d\\n\", (int)(a * 99), (int)(b * 99)); }";
    let folder = Folder::exercise(&format!(
        "generator = {{ program = \"generator.c\" }}\n{weak}"
    ))
    .with("cases/ex/generator.c", generator)
    .with("reference/ex/solution.c", program("b * a"));
    assert!(fix(&folder).contains("a * b"));
}

#[test]
fn a_fix_keeps_the_courses_rules() {
    needs!("gcc");
    let program = "#include <stdio.h>\n#include <ctype.h>\nint main(void) {\n    putchar(tolower(getchar()));\n    return 0;\n}\n";
    let case = |input: &str| {
        format!(
            "[[case]]\nname = \"{input}\"\nstdin = \"{input}\"\nstdout = \"{}\"\n",
            input.to_uppercase()
        )
    };
    for (rule, fix) in [
        ("", "4: putchar(toupper(getchar()));"),
        ("forbid = [\"toupper\"]", "no-fix"),
    ] {
        let folder = Folder::exercise(&format!("{rule}\n{}{}", case("a"), case("q")));
        assert_eq!(fix_of(&folder, "upper.c", program), fix);
    }
}

#[test]
fn two_slips_are_mended_in_steps_whatever_the_number_of_jobs() {
    needs!("gcc");
    let program = slipped(
        &slipped(SUM_IN_C, "i < n", "i <= n"),
        "Sum: ",
        "The sum is ",
    );
    let folder = Folder::exercise(SUM).with("sum.c", &program);
    let [one, many] =
        ["1", "5"].map(|jobs| located(&folder, &["sum.c", "--reveal", "-j", jobs])["fix"].take());
    assert_eq!(one, many);
    assert_eq!(
        fix_of(&folder, "sum.c", program),
        "5: for (i = 0; i < n; i++) {\n9: printf(\"Sum: %d\\n\", sum);"
    );
}

#[test]
fn lines_are_those_of_the_file_as_it_was_saved() {
    needs!("gcc");
    let program = slipped(
        &slipped(SUM_IN_C, "i < n", "i <= n"),
        "int main",
        "/* caffè */\nvoid main",
    );
    let program = format!(
        "\u{feff}{}",
        slipped(&program, "return 0", "return").replace('\n', "\r\n")
    );
    let wide = Vec::from_iter(program.encode_utf16().flat_map(u16::to_le_bytes));
    for (file, bytes) in [("sum.c", program.into_bytes()), ("SUM.C", wide)] {
        assert_eq!(
            fix_of(&Folder::exercise(SUM), file, bytes),
            "6: for (i = 0; i < n; i++) {"
        );
    }
}

#[test]
fn the_fault_may_lie_in_any_of_the_students_files() {
    needs!("gcc");
    let main = slipped(
        &slipped(SUM_IN_C, "sum += x", "sum = add(sum, x)"),
        "int main",
        "#include \"add.h\"\nint main",
    );
    let folder = Folder::exercise(SUM)
        .with("work/main.c", main)
        .with("work/add.h", "int add(int a, int b);\n")
        .with(
            "work/add.c",
            "#include \"add.h\"\nint add(int a, int b) {\n    return a - b;\n}\n",
        );
    let edit = &located(&folder, &["work", "--reveal"])["fix"]["edits"][0];
    assert_eq!(
        (&edit["file"], &edit["after"]),
        (&json!("add.c"), &json!("    return a + b;"))
    );
}

#[test]
fn strict_flags_are_named_when_they_alone_stop_a_build() {
    needs!("gcc");
    let recipe = r#"[language.c]
build = ["gcc", "-Wall", "-Werror", "-ansi", "{sources}", "-o", "{program}"]"#;
    let program = slipped(SUM_IN_C, "x, sum", "x, spare, sum");
    let folder = Folder::exercise(SUM).with("cases/course.toml", recipe);
    for (program, passes, lines) in [
        (program.clone(), true, 1),
        (slipped(&program, "i < n", "i <= n"), false, 2),
    ] {
        folder.write("sum.c", program);
        let result = located(&folder, &["sum.c"]);
        assert_eq!(
            result["strict_flags"],
            json!({ "flags": "-Werror -ansi", "passes_without": passes })
        );
        assert_eq!(result["fix"]["edits"].as_array().unwrap().len(), lines);
    }
}

#[test]
fn a_dialogue_with_an_oracle_is_searched_too() {
    needs!("gcc");
    let oracle = r#"#include <stdio.h>
int main(int count, char **files) {
    int secret, guess;
    fscanf(fopen(files[1], "r"), "%d", &secret);
    for (int turn = 0; turn < 7 && scanf("%d", &guess) == 1; turn++) {
        printf("%d\n", (secret > guess) - (secret < guess));
        fflush(stdout);
        if (guess == secret) return 42;
    }
    return 43;
}"#;
    let program = r#"#include <stdio.h>
int main(void) {
    int low = 1, high = 100, answer = 1;
    while (answer != 0) {
        int guess = (low + high) / 2;
        printf("%d\n", guess);
        if (scanf("%d", &answer) != 1) return 1;
        if (answer < 0) low = guess + 1;
        else high = guess - 1;
    }
    return 0;
}
"#;
    let cases = String::from_iter(
        [1, 37, 100].map(|it| format!("[[case]]\nname = \"s{it}\"\nstdin = \"{it}\"\n")),
    );
    let folder = Folder::exercise(&format!("oracle = {{ program = \"oracle.c\" }}\n{cases}"))
        .with("cases/ex/oracle.c", oracle);
    assert_eq!(
        fix_of(&folder, "guess.c", program),
        "8: if (answer > 0) low = guess + 1;"
    );
}
