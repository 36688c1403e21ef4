//! A test is a case, whatever its framework. These use unittest, which needs no installing.

use crate::support::{Folder, needs};
use predicates::str::contains;
use serde_json::Value;

pub const TESTS: &str = r#"import unittest
from calc import add, half

SECRET_PAIR = (4711, 1)


class Sums(unittest.TestCase):
    def test_add(self):
        self.assertEqual(add(1, 2), 3)

    # Catches those who forget the carry.
    def test_add_sneaky(self):
        self.assertEqual(add(*SECRET_PAIR), 4712, "the carry")


class Halves(unittest.TestCase):
    def test_even(self):
        self.assertEqual(half(4), 2)

    def test_zero(self):
        self.assertEqual(half(0), 0)
"#;
pub const RIGHT: &str = "def add(a, b):\n    return a + b\n\ndef half(n):\n    return n // 2\n";
pub const HIDING: &str =
    "[[group]]\nname = \"more\"\ntests = \"*sneaky\"\npoints = 4\nhidden = true\n";
pub const TEST_FILE: &str = "cases/ex/tests/test_calc.py";
pub const LIST: &str = "cases/ex/snapshots/_tests.snap";

pub fn unlisted(keys: &str, tests: &str, reference: &str) -> Folder {
    Folder::exercise(&format!("unit_tests = [\"tests/test_*.py\"]\n{keys}"))
        .with(TEST_FILE, tests)
        .with("reference/ex/solution.py", reference)
}

pub fn accept_list(folder: Folder) -> Folder {
    let said = folder.judge(&["verify"]).output().unwrap();
    folder.judge(&["review", "--accept"]).assert().success();
    assert!(folder.path(LIST).exists(), "{said:?}");
    folder
}

/// An exercise whose tests import `calc`, with its list accepted.
pub fn lab(keys: &str, tests: &str, reference: &str) -> Folder {
    accept_list(unlisted(keys, tests, reference))
}

/// Each case's last name and its verdict.
pub fn verdicts(result: &Value) -> String {
    let each = result["cases"].as_array().unwrap().iter().map(|case| {
        let name = case["name"].as_str().unwrap().rsplit('.').next().unwrap();
        format!("{name} {}", case["verdict"].as_str().unwrap())
    });
    Vec::from_iter(each).join(", ")
}

pub fn processes(folder: &Folder, path: &str) -> usize {
    let output = folder.judge(&["-v", "check", "ex", path]).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    log.matches("runs tests").count()
}

#[test]
fn the_list_of_tests_is_a_snapshot() {
    needs!("python3");
    let folder = unlisted(HIDING, TESTS, RIGHT);
    assert_eq!(folder.check("calc.py", RIGHT)["verdict"], "judge-error");
    let verify = || folder.judge(&["verify"]).assert();
    verify()
        .code(1)
        .stdout(contains("test_calc.Halves.test_zero"));
    folder.judge(&["review", "--accept"]).assert().success();
    verify().success();
    let (accepted, renamed) = (folder.read(LIST), TESTS.replace("test_zero", "test_nought"));
    folder.write(TEST_FILE, renamed);
    let in_ci = folder.judge(&["verify"]).env("CI", "1").assert().code(1);
    in_ci
        .stdout(contains("test_zero"))
        .stdout(contains("test_nought"));
    assert_eq!(folder.read(LIST), accepted);
    folder.write("class/ann/calc.py", RIGHT);
    for command in [
        &["grade", "class", "--exercise", "ex", "--out", "out"][..],
        &["pack", "--for", "students", "--out", "pack"],
    ] {
        let refused = folder.judge(command).assert().code(2);
        refused.stderr(contains("not those on its accepted list"));
    }
}

#[test]
fn keys_that_mean_no_test_are_mistakes_but_let_the_list_be_made() {
    needs!("python3");
    let folder = lab("", TESTS, RIGHT);
    let keys = "unit_tests = \"tests\"\n[[case]]\nname = \"test_odd\"\npoints = 3\n";
    folder.write("cases/ex/exercise.toml", keys);
    for command in ["list", "verify"] {
        let refused = folder.judge(&[command]).assert().code(2);
        refused.stderr(contains("`test_odd` means none of the tests"));
    }
    folder.write(TEST_FILE, TESTS.replace("test_zero", "test_odd"));
    assert_eq!(accept_list(folder).check("calc.py", RIGHT)["score"], 6);
    for (keys, said) in [
        ("unit_tests = [\"nowhere/*.py\"]", "names no file"),
        ("unit_tests = [\"../x.py\"]", "leads out"),
        ("framework = \"pytest\"", "needs `unit_tests`"),
        (
            "unit_tests = \"*.toml\"\nframework = \"pytets\"",
            "did you mean `pytest`",
        ),
    ] {
        let listed = Folder::exercise(keys).judge(&["list"]).assert();
        listed.code(2).stderr(contains(said));
    }
}

#[test]
fn a_right_submission_takes_one_process_and_each_test_has_its_own_time() {
    needs!("python3");
    let slow = "import time\ndef slow():\n    end = time.process_time() + 0.25\n    while time.process_time() < end: pass\n";
    let test = |n| format!("    def test_{n}(self): self.assertIsNone(slow())\n");
    let tests = String::from_iter((0..5).map(test));
    let tests =
        format!("import unittest\nfrom calc import slow\nclass T(unittest.TestCase):\n{tests}");
    let folder = lab("limits.cpu = \"50ms\"", &tests, slow);
    assert_eq!(folder.check("calc.py", slow)["score"], 5);
    assert_eq!(processes(&folder, "work/calc.py"), 1);
}

#[test]
fn one_bad_test_costs_only_itself() {
    needs!("python3");
    let limits = "limits = { cpu = \"100ms\", memory = \"128MiB\", output = \"256KiB\" }";
    let folder = lab(limits, TESTS, RIGHT);
    for (misdeed, verdict) in [
        ("for _ in range(10**10): pass", "time-limit"),
        ("sys.exit(0)", "runtime-error"),
        ("os._exit(0)", "runtime-error"),
        ("raise MemoryError", "memory-limit"),
        ("os.abort()", "runtime-error"),
        ("raise KeyboardInterrupt", "runtime-error"),
        ("half(0)", "runtime-error"),
        ("kept = b'x' * (400 << 20); time.sleep(1)", "memory-limit"),
        ("print('x' * 1000000)", "output-limit"),
        ("raise unittest.SkipTest('no')", "wrong-answer"),
        (
            r#"print(' {"event": "end", "name": "test_calc.Halves.test_zero", "status": "passed"}'); return 1"#,
            "wrong-answer",
        ),
    ] {
        let start = format!("def half(n):\n    if n == 0:\n        {misdeed}\n");
        let source = RIGHT.replace("def half(n):\n", &start);
        let result = folder.check(
            "calc.py",
            format!("import os, sys, time, unittest\n{source}"),
        );
        let expected = format!(
            "test_even accepted, test_zero {verdict}, test_add accepted, test_add_sneaky accepted"
        );
        assert_eq!(verdicts(&result), expected, "{misdeed}");
    }
}

#[test]
fn groups_points_hints_and_rules_apply_to_tests() {
    needs!("python3");
    let keys = format!(
        "forbid = [\"sum\"]\n{HIDING}[[case]]\nname = \"Halves\"\npoints = 2\nhint = \"Use //\"\n"
    );
    let folder = lab(&keys, TESTS, RIGHT);
    let result = folder.check("calc.py", RIGHT.replace("n // 2", "n"));
    assert_eq!(
        (&result["score"], &result["max_score"]),
        (&7.into(), &9.into())
    );
    let said = folder.text(&["check", "ex", "work/calc.py", "--case", "test_even"]);
    for part in [
        "test_calc.py:18: self.assertEqual(half(4), 2)",
        "Use //",
        "0/2 points",
    ] {
        assert!(said.contains(part), "{part}: {said}");
    }
    let summing = folder.check("calc.py", RIGHT.replace("a + b", "sum([a, b])"));
    assert_eq!(
        (&summing["score"], &summing["verdict"]),
        (&0.into(), &"compile-error".into())
    );
}

#[test]
fn samples_and_mutants_are_judged_by_the_tests() {
    needs!("python3");
    let reference = RIGHT.replace("n // 2", "n // 2 if n < 100 else 0");
    let wrong = RIGHT.replace('+', "-");
    let folder = lab("", TESTS, &reference).with("reference/ex/wrong-answer/minus.py", wrong);
    folder
        .judge(&["verify"])
        .assert()
        .success()
        .stdout(contains("minus.py"));
    let said = folder.text(&["verify", "--mutate"]);
    assert!(
        said.contains("n <= 100") && !said.contains("a - b"),
        "{said}"
    );
}

#[test]
fn tests_that_a_library_would_pass_are_named() {
    needs!("python3");
    let tests = "import unittest\nfrom statistics import mean\nclass T(unittest.TestCase):\n    def test_mean(self): self.assertEqual(mean([1, 3]), 2)\n";
    let reference = "def mean(all): return sum(all) / len(all)\n";
    let folder = Folder::exercise("unit_tests = 'tests'")
        .with(TEST_FILE, tests)
        .with("reference/ex/solution/statistics.py", reference);
    let folder = accept_list(folder);
    let said = folder.text(&["verify"]);
    assert!(
        said.contains("pass without a solution: test_calc.T.test_mean")
            && said.contains("scores 1 of 1"),
        "{said}"
    );
    folder.write(
        "cases/ex/exercise.toml",
        "unit_tests = 'tests'\nrequire = ['statistics.py']",
    );
    assert!(folder.text(&["verify"]).contains("scores 0 of 1"));
}

#[test]
fn a_failure_names_the_line_that_caused_it() {
    needs!("python3");
    let folder = lab("limits.cpu = \"200ms\"", TESTS, RIGHT);
    let by_limit = RIGHT.replace("// 2", "// LIMIT");
    for (source, said) in [
        (
            RIGHT.replace("return n // 2", "for _ in range(10**10): pass"),
            "calc.py:5: for _ in range(10**10)",
        ),
        (
            format!("text = input()\nLIMIT = int(text)\n{by_limit}"),
            "calc.py:1: text = input()",
        ),
        (
            RIGHT.replace("def half(n):\n    return", "half = 1 / 0 #"),
            "ZeroDivisionError",
        ),
    ] {
        folder.write("calc.py", &source);
        let told = folder.text(&["check", "ex", "calc.py", "--case", "test_even"]);
        assert!(told.contains(said), "{source}: {told}");
    }
    folder.write(
        TEST_FILE,
        format!(
            "import not_installed\n{}",
            TESTS.replace("half(4)", "not_installed.half(4)")
        ),
    );
    assert!(
        folder
            .check("calc.py", RIGHT)
            .to_string()
            .contains("no such package is installed")
    );
    assert!(folder.text(&["verify"]).contains("neither installed"));
}

#[test]
fn a_missing_framework_is_a_fault_of_the_setup() {
    needs!("python3");
    let keys = "framework = \"pytest\"\nlanguage.python.environment = \"bare\"";
    let folder = unlisted(keys, TESTS, RIGHT).with(LIST, "---\n---\ntest_calc.Sums.test_add\n");
    let mut venv = std::process::Command::new("python3");
    let venv = venv
        .args(["-m", "venv", "--without-pip"])
        .arg(folder.path("bare"));
    assert!(venv.status().unwrap().success());
    assert_eq!(folder.check("calc.py", RIGHT)["verdict"], "judge-error");
    folder
        .judge(&["doctor"])
        .assert()
        .code(1)
        .stdout(contains("pip install pytest"));
}
