//! Nothing of a hidden test reaches a student.

use super::core::{HIDING, RIGHT, TEST_FILE, TESTS, accept_list, lab, processes, unlisted};
use crate::support::needs;
use predicates::str::contains;

fn assert_hides(told: &str) {
    for secret in ["sneaky", "4711", "4712", "carry", "SECRET_PAIR"] {
        assert!(!told.contains(secret), "{secret}: {told}");
    }
}

#[test]
fn a_changed_test_is_run_again_and_a_hidden_one_reaches_no_page() {
    needs!("python3");
    let lucky = RIGHT.replace("a + b", "3");
    let folder = lab(HIDING, TESTS, RIGHT).with("class/ann/calc.py", lucky);
    let grade = || {
        folder
            .judge(&["grade", "class", "--exercise", "ex", "--out", "out"])
            .assert()
            .success();
        folder.text(&["explain", "ann", "--out", "out"])
    };
    assert!(grade().contains("3 / 7"), "{}", grade());
    let pages = walkdir::WalkDir::new(folder.path("out/feedback")).into_iter();
    let pages = pages.flat_map(|it| std::fs::read_to_string(it.unwrap().path()));
    let told = String::from_iter(pages) + &folder.text(&["autograde", "class/ann"]);
    assert_eq!(told.matches("hidden case 1").count().min(2), 2, "{told}");
    assert_hides(&told);
    folder.write(TEST_FILE, TESTS.replace("add(1, 2), 3", "add(1, 3), 4"));
    assert!(grade().contains("2 / 7"));
    assert!(
        folder
            .read("out/feedback/ann.html")
            .contains("Expected (−) and got (+)")
    );
}

#[test]
fn a_visible_failure_tells_nothing_of_the_hidden_tests_that_ran_beside_it() {
    needs!("python3");
    let keys = HIDING.replace("\"*sneaky\"", "[\"*sneaky\", \"test_even\"]");
    let folder = lab(&keys, TESTS, RIGHT);
    assert_eq!(folder.check("calc.py", RIGHT)["score"], 6);
    assert_eq!(processes(&folder, "work/calc.py"), 1);
    let failing = |how: &str| {
        RIGHT.replace(
            "return n // 2",
            &format!("seen.append(n); return n // 2 if n else {how}"),
        ) + "seen = []\n"
    };
    folder.write(
        "work/calc.py",
        failing("print(open('tests/test_calc.py').read())"),
    );
    let told = folder.text(&["autograde", "work"]);
    assert!(
        told.contains("test_calc.py:21: self.assertEqual(half(0), 0)")
            && told.contains("class Sums"),
        "{told}"
    );
    assert_hides(&told);
    folder.write("work/calc.py", failing("seen"));
    let told = folder.text(&["autograde", "work"]);
    assert!(told.contains("[0] != 0"), "{told}");
}

#[test]
fn a_visible_test_that_needs_a_hidden_one_is_found_before_students_get_it() {
    needs!("python3");
    let tests = "import unittest\nfrom calc import add\nsums = []\nclass T(unittest.TestCase):\n    def test_a_sneaky(self): sums.append(add(1, 1))\n    def test_b(self): self.assertEqual(sums, [2])\n";
    let (folder, said) = (
        lab(HIDING, tests, RIGHT),
        "fails `test_calc.T.test_b` once the hidden tests are taken out",
    );
    folder
        .judge(&["verify"])
        .env("COLUMNS", "300")
        .assert()
        .stdout(contains(said));
    folder
        .judge(&["pack", "--out", "pack"])
        .assert()
        .code(2)
        .stderr(contains(said));
    folder
        .judge(&["play", "ex"])
        .assert()
        .code(2)
        .stderr(contains("no program to run"));
}

#[test]
fn students_get_the_tests_without_the_hidden_ones() {
    needs!("python3");
    let keys = HIDING.replace("\"*sneaky\"", "[\"*sneaky\", \"test_more\"]")
        + "[[case]]\nname = \"Halves\"\npoints = 2\n";
    let more = "import unittest\nclass More(unittest.TestCase):\n    def test_a(self): self.assertTrue(open('tests/pairs.txt').read())\n";
    let folder = unlisted(&keys, TESTS, RIGHT)
        .with("cases/ex/tests/test_more.py", more)
        .with("cases/ex/tests/pairs.txt", "4711");
    let folder = accept_list(folder).with("calc.py", RIGHT);
    folder
        .judge(&["pack", "--for", "students", "--out", "pack"])
        .assert()
        .success();
    let files = walkdir::WalkDir::new(folder.path("pack")).into_iter();
    let told = String::from_iter(files.flat_map(|it| std::fs::read_to_string(it.unwrap().path())));
    assert_hides(&told);
    assert!(!told.contains("test_more"));
    let result = folder.json(&["--course", "pack", "check", "ex", "calc.py"])["results"][0].take();
    assert_eq!(
        (&result["score"], &result["max_score"]),
        (&5.into(), &5.into())
    );
}
