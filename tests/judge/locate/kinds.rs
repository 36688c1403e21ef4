//! Each kind of slip, made in a right program in C.

use super::{fix_of, slipped};
use crate::support::{Folder, needs};

const CASES: &str = r#"compare = "exact"

[[case]]
name = "three"
stdin = "3\n5 -6 9\n"
stdout = "5 -6 9\nmean 2.67\nrange 15\nmixed\n"

[[case]]
name = "four"
stdin = "4\n2 8 3 0\n"
stdout = "2 8 3 0\nmean 3.25\nrange 8\nplain\n"

[[case]]
name = "five"
stdin = "5\n70 40 90 11 20\n"
stdout = "70 40 90 11 20\nmean 46.20\nrange 79\nplain\n"
"#;

const RIGHT: &str = r#"#include <stdio.h>
#define ROOM 10
int gap(int high, int low) { return high - low; }
int main(void) {
    int n, i, values[ROOM], low, high, sum = 0, signs = 0;
    scanf("%d", &n);
    for (i = 0; i < n; i++) {
        scanf("%d", &values[i]);
        printf(i ? " %d" : "%d", values[i]);
    }
    printf("\n");
    low = high = values[0];
    for (i = 0; i < n; i++) {
        sum += values[i];
        if (values[i] < low) low = values[i];
        if (values[i] > high) high = values[i];
    }
    if (low < 0) signs = 1;
    printf("mean %.2f\n", (double) sum / n);
    printf("range %d\n", gap(high, low));
    switch (signs) {
    case 0: puts("plain"); break;
    default: puts("mixed");
    }
    return 0;
}
"#;

/// Each row has a right text, the slip, and the line that the fix must name.
fn assert_lines(rows: &[(&str, &str, usize)]) {
    let folder = Folder::exercise(CASES);
    let wrong = rows.iter().filter_map(|&(right, slip, line)| {
        let fix = fix_of(&folder, "stats.c", slipped(RIGHT, right, slip));
        (!fix.starts_with(&format!("{line}:")) || fix.contains('\n'))
            .then(|| format!("{slip} => {fix}"))
    });
    assert_eq!(Vec::from_iter(wrong), [""; 0]);
}

#[test]
fn prints() {
    needs!("gcc");
    assert_lines(&[
        ("range %d", "The spread is: %d", 20),
        ("range %d\\n", "range %d", 20),
        ("%.2f", "%f", 19),
        ("%.2f\\n", "%.2f/n", 19),
        ("\"mixed\"", "\"Mixed!\"", 23),
        (
            "scanf(\"%d\", &n);",
            "printf(\"How many? \"); scanf(\"%d\", &n);",
            6,
        ),
        ("    printf(\"\\n\");\n", "", 10),
    ]);
}

#[test]
fn values_and_operators() {
    needs!("gcc");
    assert_lines(&[
        ("low < 0", "low <= 0", 18),
        ("sum += ", "sum -= ", 14),
        ("sum / n", "sum / (n - 1)", 19),
        ("signs = 0", "signs = 2", 5),
        ("> high) high", "> low) high", 16),
        ("gap(high, low))", "gap(low, high))", 20),
        ("(double) sum", "(double) (sum / n) * n", 19),
    ]);
}

#[test]
fn what_is_missing_or_stray() {
    needs!("gcc");
    assert_lines(&[
        ("&n", "n", 6),
        (" break;", "", 22),
        ("(low < 0)", "(low < 0);", 18),
    ]);
}

#[test]
fn a_program_that_does_not_compile() {
    needs!("gcc");
    assert_lines(&[
        ("values[0];", "values[0]", 12),
        ("sum += values", "sum += valeus", 14),
        ("if (low < 0)", "if (low < 0", 18),
    ]);
}

#[test]
fn braces_and_an_endless_loop() {
    needs!("gcc");
    let folder = Folder::exercise(&format!("limits.cpu = \"200ms\"\n{}", super::SUM));
    let unbraced = slipped(&slipped(super::SUM_IN_C, "i++) {", "i++)"), "    }\n", "");
    assert_eq!(
        fix_of(&folder, "sum.c", unbraced),
        "5: for (i = 0; i < n; i++) {\n7: sum += x; }"
    );
    let endless = slipped(super::SUM_IN_C, "i < n", "1 < n");
    assert_eq!(
        fix_of(&folder, "sum.c", endless),
        "5: for (i = 0; i < n; i++) {"
    );
}

#[test]
fn a_variable_that_is_never_set() {
    needs!("gcc");
    let program = r#"#include <stdio.h>
int count(void) { int n, litter[32]; for (n = 0; n < 32; n++) litter[n] = 77 + n; scanf("%d", &n); return n + litter[0] - 77; }
int total(int n) {
    int x, sum;
    while (n-- > 0 && scanf("%d", &x) == 1) sum += x;
    return sum;
}
int main(void) { printf("Sum: %d\n", total(count())); return 0; }
"#;
    assert_eq!(
        fix_of(&Folder::exercise(super::SUM), "sum.c", program),
        "4: int x, sum = 0;"
    );
}

#[test]
fn loops() {
    needs!("gcc");
    let case = |(input, output)| {
        format!("[[case]]\nname = \"n{input}\"\nstdin = \"{input}\"\nstdout = \"{output}\"\n")
    };
    let cases = String::from_iter([(2, "2,1"), (5, "5,4,3,2,1")].map(case));
    let folder = Folder::exercise(&format!("limits.output = \"16KiB\"\n{cases}"));
    for (body, fix) in [
        (
            r#"for (i = n; i > 0; i--) printf("%d,", i);"#,
            r#"if (i - 1 > 0) printf(",");"#,
        ),
        (
            r#"for (i = 2; i <= n; i++) printf("%d,", i); puts("1");"#,
            "for (i = n; i >= 2; i--)",
        ),
        (r#"while (n > 1) { printf("%d,", n); } puts("1");"#, "n--;"),
    ] {
        let program = format!(
            "#include <stdio.h>\nint main(void) {{\nint n, i; scanf(\"%d\", &n);\n{body}\n}}\n"
        );
        let found = fix_of(&folder, "down.c", program);
        assert!(found.starts_with("4:") && found.contains(fix), "{found}");
    }
}
