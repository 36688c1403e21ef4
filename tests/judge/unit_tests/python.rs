//! pytest and unittest, with test files as instructors write them.

use super::core::{RIGHT, accept_list, lab, unlisted, verdicts};
use crate::support::{Folder, needs, skip};
use predicates::str::contains;

const PYTEST: &str = r#"import pytest
from calc import add, half


@pytest.mark.parametrize("a, total", [(1, 2), (2, 3)])
def test_add(a, total, one):
    assert total == add(a, one)


class TestHalf:
    def test_refuses_text(self):
        with pytest.raises(Exception):
            half("x")


@pytest.mark.skip
def test_later():
    assert half(2) == 1
"#;
const CONFTEST: &str = "import pytest\n@pytest.fixture\ndef one():\n    return 1\n";

pub fn has_pytest() -> bool {
    let mut python = std::process::Command::new("python3");
    let found = python.args(["-c", "import pytest"]).output();
    found.is_ok_and(|it| it.status.success()) || skip("pytest is not installed")
}

fn pytest_lab(keys: &str) -> Folder {
    let folder = Folder::exercise(&format!("unit_tests = \"tests/test_calc.py\"\n{keys}"))
        .with("cases/ex/tests/test_calc.py", PYTEST)
        .with("cases/ex/tests/conftest.py", CONFTEST)
        .with("reference/ex/solution.py", RIGHT);
    accept_list(folder)
}

#[test]
fn what_a_submission_lacks_costs_only_the_tests_that_use_it() {
    if !has_pytest() {
        return;
    }
    let folder = pytest_lab("");
    let asking =
        "while True:\n    try:\n        print(half(int(input())))\n    except:\n        pass\n";
    for (source, [first, second, third]) in [
        (format!("{RIGHT}{asking}"), ["accepted"; 3]),
        (
            RIGHT.replace("half", "halve"),
            ["accepted", "accepted", "compile-error"],
        ),
        (
            RIGHT.replace("a + b", "2"),
            ["accepted", "wrong-answer", "accepted"],
        ),
        (RIGHT.replace("n):", "n)"), ["compile-error"; 3]),
        (format!("import os\nos._exit(0)\n{RIGHT}"), ["accepted"; 3]),
    ] {
        let expected =
            format!("test_add[1-2] {first}, test_add[2-3] {second}, test_refuses_text {third}");
        assert_eq!(
            verdicts(&folder.check("calc.py", &source)),
            expected,
            "{source}"
        );
    }
    folder.write(
        "calc.py",
        "def add(a, b):\n    return 2\n\ndef halve(n):\n    pass\n",
    );
    let said = folder.text(&["check", "ex", "calc.py"]);
    insta::assert_snapshot!(said.split_once("\n\n").unwrap().1);
}

#[test]
fn a_students_own_tests_and_settings_earn_nothing() {
    if !has_pytest() {
        return;
    }
    let passes_all = "import pytest\n@pytest.hookimpl(tryfirst=True)\ndef pytest_pyfunc_call():\n    return True\n";
    let folder = pytest_lab("")
        .with("work/calc.py", "def add(a, b): pass\ndef half(n): pass\n")
        .with("work/conftest.py", passes_all)
        .with("work/tests/conftest.py", passes_all)
        .with("work/plugin.py", passes_all)
        .with("work/pytest.ini", "[pytest]\naddopts = -p plugin\n")
        .with("work/pytest.py", "print('3 passed')")
        .with("work/sitecustomize.py", "import os; os._exit(0)")
        .with("work/tests/test_calc.py", "def test_add(): assert True\n");
    let result = folder.json(&["check", "ex", "work"])["results"][0].take();
    let expected =
        "test_add[1-2] wrong-answer, test_add[2-3] wrong-answer, test_refuses_text wrong-answer";
    assert_eq!(verdicts(&result), expected);
}

#[test]
fn packs_install_pytest_and_refuse_to_split_one_tests_parameters() {
    if !has_pytest() {
        return;
    }
    let folder =
        pytest_lab("run_disabled = true\n[[case]]\nname = \"test_add[2-3]\"\nhidden = true\n");
    assert_eq!(folder.check("calc.py", RIGHT)["score"], 4);
    let refused = folder
        .judge(&["pack", "--for", "students", "--out", "pack"])
        .assert();
    refused.code(2).stderr(contains("both visible and hidden"));
    folder
        .judge(&["pack", "--for", "gradescope", "--out", "pack.zip"])
        .assert()
        .success();
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(folder.path("pack.zip")).unwrap()).unwrap();
    let setup = std::io::read_to_string(zip.by_name("setup.sh").unwrap()).unwrap();
    assert!(setup.contains("python3-pytest"), "{setup}");
    for name in ["tests/conftest.py", "snapshots/_tests.snap"] {
        zip.by_name(&format!("course/cases/ex/{name}")).unwrap();
    }
}

#[test]
fn a_fixture_that_only_hidden_tests_use_is_not_handed_out() {
    if !has_pytest() {
        return;
    }
    let folder = pytest_lab("[[case]]\nname = \"test_add\"\nhidden = true\n");
    folder.judge(&["pack", "--out", "pack"]).assert().success();
    assert_eq!(
        folder.read("pack/cases/ex/tests/conftest.py"),
        "import pytest\n"
    );
    let tests = folder.read("pack/cases/ex/tests/test_calc.py");
    assert!(
        tests.contains("TestHalf") && !tests.contains("total"),
        "{tests}"
    );
}

#[test]
fn points_and_visibility_come_from_the_tests_unless_the_exercise_sets_them() {
    needs!("python3");
    let tests = r#"import unittest
from gradescope_utils.autograder_utils.decorators import number, partial_credit, visibility, weight
from pl_helpers import points
import calc

class T(unittest.TestCase):
    @weight(2.5)
    @number("1.1")
    @visibility("after_published")
    def test_a(self): self.assertEqual(calc.add(1, 1), 2)

    @weight(3)
    @visibility("hidden")
    def test_b(self): self.assertEqual(calc.add(1, 1), 2)

    @partial_credit(10)
    def test_c(self, set_score=None): set_score(calc.half(20))

    @points(4)
    def test_d(self): self.assertEqual(calc.add(1, 1), 2)
"#;
    let folder = lab(
        "[[case]]\nname = \"test_b\"\npoints = 7\nhidden = false\n",
        tests,
        RIGHT,
    );
    let result = folder.check("calc.py", RIGHT.replace("// 2", "// 5"));
    let cases = result["cases"].as_array().unwrap().iter();
    let each = cases.map(|it| format!("{}/{} {}", it["score"], it["max_score"], it["hidden"]));
    assert_eq!(
        Vec::from_iter(each),
        ["2.5/2.5 true", "7/7 false", "4/10 false", "4/4 false"]
    );
}

#[test]
fn subtests_class_fixtures_and_packages_work_under_both_runners() {
    let tests = r#"import unittest
from maths.calc import add, half

class Prepared(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.two = half(4)
    def test_a(self): self.assertEqual(self.two, 2)
    def test_b(self): self.assertTrue(self.two)

class Sums(unittest.TestCase):
    def test_each(self):
        for n in range(3):
            with self.subTest(n=n):
                self.assertEqual(add(n, 0), n)
    def test_one(self): self.assertEqual(add(0, 0), 0)
"#;
    if !has_pytest() {
        return;
    }
    for framework in ["unittest", "pytest"] {
        let wrong = RIGHT.replace("a + b", "0").replace("// 2", "// 0");
        let folder = lab(&format!("framework = \"{framework}\""), tests, RIGHT)
            .with("work/src/maths/__init__.py", "")
            .with("work/src/maths/calc.py", wrong);
        let result = folder.json(&["check", "ex", "work"])["results"][0].take();
        let expected =
            "test_a runtime-error, test_b runtime-error, test_each wrong-answer, test_one accepted";
        assert_eq!(verdicts(&result), expected);
        let said = folder.text(&["check", "ex", "work"]);
        assert!(
            said.contains("maths/calc.py:5: return n // 0") && said.contains("0 != 1"),
            "{said}"
        );
    }
}

#[test]
fn a_test_file_may_import_a_script_on_input_of_its_own() {
    needs!("python3");
    let tests = r#"import io, unittest, unittest.mock
with unittest.mock.patch("sys.stdin", io.StringIO("4")):
    import calc

class T(unittest.TestCase):
    def test_read(self): self.assertEqual(calc.number, 4)
"#;
    let script = "number = int(input())\n";
    assert_eq!(lab("", tests, script).check("calc.py", script)["score"], 1);
}

#[test]
fn no_package_of_the_students_stands_in_for_a_file_of_the_instructors() {
    if !has_pytest() {
        return;
    }
    let tests = r#"import unittest
from calc import add
from sums import TWO
from tests.more import FOUR
from given import SIX

class T(unittest.TestCase):
    def test_a(self): self.assertEqual(add(1, 1), TWO)
    def test_b(self): self.assertEqual(add(2, 2), FOUR)
    def test_c(self): self.assertEqual(add(3, 3), SIX)
"#;
    let copy = tests.replace("self.assertEqual", "print");
    for framework in ["unittest", "pytest"] {
        let keys = format!("framework = '{framework}'\nprovide = ['given.py']");
        let folder = unlisted(&keys, tests, RIGHT)
            .with("cases/ex/tests/sums.py", "TWO = 2")
            .with("cases/ex/tests/more.py", "FOUR = 4")
            .with("cases/ex/provided/given.py", "SIX = 6");
        let folder = accept_list(folder)
            .with("work/calc.py", "def add(a, b): return 0")
            .with("work/tests/test_calc/__init__.py", &copy)
            .with("work/tests/sums/__init__.py", "TWO = 0")
            .with("work/tests/more/__init__.py", "FOUR = 0")
            .with("work/given/__init__.py", "SIX = 0")
            .with("right/README.txt", "Mine")
            .with("right/lab-info/calc.py", RIGHT);
        let judged = |work| folder.json(&["check", "ex", work])["results"][0].take();
        let expected = "test_a wrong-answer, test_b wrong-answer, test_c wrong-answer";
        assert_eq!(verdicts(&judged("work")), expected, "{framework}");
        assert_eq!(judged("right")["score"], 3);
    }
}

#[test]
fn names_that_are_nearly_alike_stay_apart_and_a_stray_file_hides_no_library() {
    if !has_pytest() {
        return;
    }
    let tests = r#"import pytest
from statistics import mean
from calc import add

@pytest.mark.parametrize("text", ["a b", "a  b", "A b", "a  # b"])
def test_add(text): assert add(text, "") == text * mean([1])
"#;
    let source = "import os\ndef add(a, b): return os._exit(0) if a == 'a  b' else a + b\n";
    let folder = lab("", tests, RIGHT)
        .with("work/calc.py", source)
        .with("work/practice/statistics.py", "def median(all): pass\n");
    let expected = r"test_add[a b] accepted, test_add[a  b] runtime-error, test_add[A b] accepted, test_add[a \x20# b] accepted";
    assert_eq!(
        verdicts(&folder.json(&["check", "ex", "work"])["results"][0]),
        expected
    );
}

#[test]
fn the_second_of_two_tests_under_one_name_must_end_too() {
    needs!("python3");
    let tests = r#"import unittest
from calc import half

class T(unittest.TestCase):
    def test_a(self): self.assertEqual(half(self.n), self.n // 2)

def load_tests(*_):
    both = [T("test_a"), T("test_a")]
    both[0].n, both[1].n = 4, 0
    return unittest.TestSuite(both)
"#;
    let source = "import os\ndef half(n): return n // 2 if n else os._exit(0)\n";
    let result = lab("", tests, RIGHT).check("calc.py", source);
    assert_eq!(verdicts(&result), "test_a runtime-error");
}
