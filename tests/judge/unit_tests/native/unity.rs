//! Unity, and with it all that the frameworks for C and C++ share, since C compiles quickly.

use super::{check, failures, report, score_in_pack_without};
use crate::support::{Folder, needs};
use crate::unit_tests::core::accept_list;
use predicates::str::contains;

const TESTS: &str = r#"#include "../lib/unity.h"
#include "../src/calc.h"

static int quarter(int n) { return half(half(n)); }

void test_add(void) { TEST_ASSERT_EQUAL(3, add(1, 2)); }
void test_half(void) { TEST_ASSERT_EQUAL(2, half(4)); }
void test_quarter(void) { TEST_ASSERT_EQUAL(2, quarter(8)); }
void test_sneaky(void) { TEST_ASSERT_EQUAL(4712, add(4711, 1)); }
void test_later(void) {
    TEST_IGNORE();
    TEST_ASSERT_EQUAL(0, add(0, 0));
}

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_add); RUN_TEST(test_quarter);
    RUN_TEST(test_half);
    RUN_TEST(test_sneaky);
    RUN_TEST(test_later);
    return UNITY_END();
}
"#;
const WITHOUT_MAIN: &str = r#"#include "unity.h"
#include "calc.h"

TEST_CASE(2, 1)
TEST_RANGE([4, 6, 2], [9, 9, 1])
void test_below(int n, int most) { TEST_ASSERT_EQUAL(1, half(n) <= most); }
"#;
const HEADER: &str = "int add(int a, int b);\nint half(int n);\n";
/// With names that the C library has too, and a `main`.
const RIGHT: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
    int add(int a, int b) { return a + b; }\nint half(int n) { return n / 2; }\n\
    int dup2(int n) { return n; }\nint write(int n) { return n; }\n\
    int main(void) { return 1; }\n";

fn without_unity(keys: &str) -> Folder {
    Folder::exercise(&format!("unit_tests = \"tests\"\n{keys}"))
        .with("cases/ex/tests/test_calc.c", TESTS)
        .with("reference/ex/solution/calc.c", RIGHT)
        .with("reference/ex/solution/calc.h", HEADER)
        .with("work/calc.h", HEADER)
}

fn with_unity(folder: Folder, place: &str) -> Folder {
    let source = "#define AS_SOURCE\n#include \"unity.h\"\n";
    folder
        .with(&format!("{place}/unity.h"), include_str!("tiny_unity.h"))
        .with(&format!("{place}/unity_internals.h"), "")
        .with(&format!("{place}/unity.c"), source)
}

fn lab(keys: &str) -> Folder {
    with_unity(without_unity(keys), "lib")
}

#[test]
fn one_bad_test_costs_only_itself() {
    needs!("gcc");
    let folder = accept_list(lab("limits = { cpu = \"0.3s\", memory = \"64MiB\" }"));
    let fills = "for (int i = 0; i < 400; i++) memset(malloc(1 << 20), 1, 1 << 20)";
    let pretends = r#"puts("test_calc.c:6:test_add:PASS\nOK"), exit(0)"#;
    for (deed, verdict) in [
        (
            "for (volatile long i = 0; i < 20000000000; i++)",
            "time-limit",
        ),
        (pretends, "runtime-error"),
        ("*(volatile int *)0 = 0", "runtime-error"),
        (fills, "memory-limit"),
        ("nowhere()", "compile-error"),
    ] {
        let source = RIGHT.replace("return a", &format!("if (a == 1) {deed}; return a"));
        let expected = format!("test_calc.test_add {verdict}");
        assert_eq!(failures(&check(&folder, "calc.c", &source)), expected);
    }
}

#[test]
fn a_function_that_is_missing_or_differs_costs_the_tests_that_use_it() {
    needs!("gcc");
    let folder = accept_list(lab(""));
    let of_half = "test_calc.test_quarter compile-error, test_calc.test_half compile-error";
    folder.write("work/calc.h", HEADER.replace("int n", "int n, int m"));
    let result = check(&folder, "calc.c", &RIGHT.replace("int n", "int n, int m"));
    assert_eq!(failures(&result), of_half);
    folder.write("work/calc.h", HEADER);
    folder.write(
        "work/calc.c",
        RIGHT
            .replace("half", "halve")
            .replace("a + b", "a == 1 ? 5 : a + b"),
    );
    insta::assert_snapshot!(report(&folder));
}

#[test]
fn a_leak_costs_the_test_that_makes_it_in_any_file() {
    needs!("gcc");
    let folder = lab("memcheck = true\nrun_disabled = true");
    let folder = accept_list(folder.with("cases/ex/tests/test_more.c", WITHOUT_MAIN));
    let leaks =
        "if (n == 6 || n == 8) for (int i = 0; i < 9; i++) memset(malloc(8), 1, 8); return n";
    let result = check(&folder, "calc.c", &RIGHT.replace("return n", leaks));
    let expected = "test_calc.test_quarter runtime-error, test_more.test_below[6, 9] runtime-error";
    assert_eq!(failures(&result), expected);
    assert_eq!(result["score"], 6);
}

#[test]
fn students_get_unity_and_the_visible_tests() {
    needs!("gcc");
    let folder = accept_list(lab("[[case]]\nname = \"test_sneaky\"\nhidden = true\n"));
    assert_eq!(score_in_pack_without(&folder, &["sneaky", "4711"]), 3);
}

#[test]
fn a_course_without_unity_is_told_where_to_put_it() {
    needs!("gcc");
    let list = "---\n---\ntest_calc.test_add\n";
    let folder = without_unity("").with("cases/ex/snapshots/_tests.snap", list);
    assert_eq!(folder.check("calc.c", RIGHT)["verdict"], "judge-error");
    let doctor = folder.judge(&["doctor"]).assert().code(1);
    doctor.stdout(contains("put unity.c"));
}

#[test]
fn an_imported_project_keeps_its_standard_of_c() {
    needs!("gcc");
    // Under the built-in standard, `typeof` is a keyword.
    let source = RIGHT.replace("int n) { return n / 2", "int typeof) { return typeof / 2");
    let folder = Folder::new()
        .with(
            "ex/Makefile",
            "# CFLAGS = -std=gnu11\nCFLAGS = -Wall -std=c99\n",
        )
        .with("ex/calc.c", source)
        .with("ex/calc.h", HEADER)
        .with("ex/test_calc.c", TESTS);
    let folder = with_unity(folder, "ex/unity");
    folder.judge(&["import", "ex"]).assert().success();
    folder.judge(&["verify"]).assert().success();
}

#[test]
fn a_students_own_tests_neither_count_nor_cost() {
    needs!("gcc");
    let folder = accept_list(lab(""));
    let own = "void setUp(void) {}\nvoid test_add(void) { TEST_ASSERT_EQUAL(0, 0); }\n";
    let with_unity = format!("#include \"unity.h\"\n{own}");
    folder.write("work/my_tests.c", format!("{with_unity}not even C"));
    let wrong = RIGHT.replace("a + b", "a == 1 ? 0 : a + b");
    let home_made =
        "#define TEST_ASSERT_EQUAL(a, b)\nvoid test_it(void) { TEST_ASSERT_EQUAL(0, 0); }\n";
    for tests in [&with_unity, home_made] {
        let result = check(&folder, "calc.c", &format!("{wrong}{tests}"));
        assert_eq!(failures(&result), "test_calc.test_add wrong-answer");
    }
}
