//! `import` and `new --from`, with unit tests.

use crate::support::{Folder, needs};
use serde_json::Value;

const RIGHT: &str = "def half(n):\n    return n / 2\n";
const FLOORS: &str = "def half(n):\n    return n // 2\n";
const TESTS: &str = "import unittest
from maths import half

class Half(unittest.TestCase):
    def test_even(self):
        self.assertEqual(half(4), 2)

    def test_odd(self):
        self.assertEqual(half(3), 1.5)

    def test_zero(self):
        self.assertEqual(half(0), 0)
";

#[track_caller]
fn json(folder: &Folder, words: &str) -> Value {
    let args = Vec::from_iter(words.split(' ').chain(["--format", "json"]));
    let output = folder.process(&args).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[track_caller]
fn succeeds(folder: &Folder, words: &str) {
    let output = folder
        .process(&Vec::from_iter(words.split(' ')))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// What a submission earns, and out of how much.
#[track_caller]
fn score(folder: &Folder, exercise: &str, path: &str) -> [f64; 2] {
    let result = &json(folder, &format!("check {exercise} {path}"))["results"][0];
    ["score", "max_score"].map(|key| result[key].as_f64().unwrap_or_else(|| panic!("{result}")))
}

fn with_student() -> Folder {
    Folder::new().with("ada/maths.py", FLOORS)
}

#[test]
fn new_takes_a_solution_with_its_tests_and_hides_a_secret_file() {
    needs!("python3");
    let folder = with_student()
        .with("mine/maths.py", RIGHT)
        .with("mine/test_maths.py", TESTS)
        .with("mine/test_secret.py", TESTS);
    succeeds(&folder, "new halves --from mine");
    assert_eq!(folder.read("reference/halves/solution/maths.py"), RIGHT);
    assert_eq!(folder.read("cases/halves/tests/test_maths.py"), TESTS);
    assert_eq!(score(&folder, "halves", "ada"), [4.0, 6.0]);
    let imported = json(&folder, "import mine");
    assert_eq!(imported["exercises"][0]["hidden"], 3);
}

#[test]
fn an_autograder_keeps_its_points_and_never_provides_the_solution() {
    needs!("python3");
    let tests = TESTS
        .replace("import unittest", "import unittest\nfrom gradescope_utils.autograder_utils.decorators import weight\nfrom limits import FOUR")
        .replace("    def test_odd", "    @weight(5)\n    def test_odd")
        .replace("half(4)", "half(FOUR)");
    let folder = with_student()
        .with(
            "hw/run_autograder",
            "cp /autograder/submission/maths.py /autograder/source\npython3 run_tests.py\n",
        )
        .with(
            "hw/run_tests.py",
            "import unittest\nunittest.defaultTestLoader.discover('tests')\n",
        )
        .with("hw/requirements.txt", "gradescope-utils>=0.3\nscipy\n")
        .with("hw/limits.py", "FOUR = 4\n")
        .with("hw/tests/test_maths.py", tests);
    let imported = &json(&folder, "import hw --name bare")["exercises"][0];
    assert_eq!(imported["cases"], 0);
    let notes = imported["notes"].to_string();
    assert!(
        notes.contains("no reference") && notes.contains("requirements`: scipy\""),
        "{notes}"
    );

    folder.write("hw/solution/maths.py", RIGHT);
    folder.write("hw/wrong/maths.py", FLOORS);
    succeeds(&folder, "import hw");
    succeeds(&folder, "verify hw");
    assert!(
        folder
            .read("cases/hw/exercise.toml")
            .contains("provide = [\"limits.py\"]")
    );
    assert_eq!(score(&folder, "hw", "ada"), [2.0, 7.0]);

    folder.write("hw/run_autograder", "cp /autograder/submission/fib.c .\n");
    let failed = json(&folder, "import hw --name other")["failed"].to_string();
    assert!(failed.contains("another language than fib.c"), "{failed}");
}

#[test]
fn an_exercism_exercise_passes_with_its_example_and_not_with_its_stub() {
    needs!("python3");
    let roles = r#"{"files": {"solution": ["maths.py"], "test": ["maths_test.py"], "example": [".meta/example.py"]}}"#;
    let tests = TESTS.replace(
        "    def test_odd",
        "    @unittest.skip('later')\n    def test_odd",
    );
    let folder = Folder::new()
        .with("track/practice/halves/.meta/config.json", roles)
        .with("track/practice/halves/.meta/example.py", RIGHT)
        .with(
            "track/practice/halves/.docs/instructions.md",
            "# Instructions\n\nHalve it.\n",
        )
        .with("track/practice/halves/maths.py", "def half(n):\n    pass\n")
        .with("track/practice/halves/maths_test.py", tests);
    succeeds(&folder, "import track --recursive");
    succeeds(&folder, "verify halves");
    assert!(
        folder
            .read("cases/halves/statement.md")
            .contains("Halve it.")
    );
    assert_eq!(
        score(&folder, "halves", "cases/halves/attachments/maths.py"),
        [0.0, 3.0]
    );
}

#[test]
fn each_command_of_classroom_is_a_group_with_its_points() {
    needs!("python3");
    let tests = r#"{"tests": [
        {"name": "Even", "run": "python3 -m unittest test_maths.Half.test_even", "points": 3},
        {"name": "Odd", "run": "pytest -k odd", "points": 4}]}"#;
    let folder = with_student()
        .with("lab/.github/classroom/autograding.json", tests)
        .with("lab/maths.py", RIGHT)
        .with("lab/test_maths.py", TESTS);
    let notes = json(&folder, "import lab")["exercises"][0]["notes"].to_string();
    assert!(
        notes.contains("earn nothing") && notes.contains("test_zero"),
        "{notes}"
    );
    assert_eq!(score(&folder, "lab", "ada"), [3.0, 7.0]);

    let workflow = "jobs:\n  all:\n    steps:\n    - name: tests\n      uses: classroom-resources/autograding-python-grader@v1\n      with:\n        max-score: 30\n";
    folder.write("lab/.github/workflows/classroom.yml", workflow);
    succeeds(&folder, "import lab --name shares");
    assert_eq!(score(&folder, "shares", "ada"), [20.0, 30.0]);
}

#[test]
fn a_maven_project_is_imported_from_its_sources() {
    needs!("javac");
    let pom = "<project><dependencies><dependency><artifactId>junit</artifactId></dependency>\n<dependency><artifactId>gson</artifactId></dependency></dependencies></project>";
    let class = "package app;\npublic class Maths { public static double half(int n) { return n / 2.0; } }\n";
    let tests = "package app;\nimport org.junit.*;\npublic class MathsTest {
        @Test public void even() { Assert.assertEquals(2, Maths.half(4), 0); }
        @Test public void odd() { Assert.assertEquals(1.5, Maths.half(3), 0); }\n}\n";
    let folder = Folder::new()
        .with("lab/pom.xml", pom)
        .with("lab/src/main/java/app/Maths.java", class)
        .with("lab/src/test/java/app/MathsTest.java", tests)
        .with("lab/src/test/resources/1.in", "1")
        .with("lab/src/test/resources/1.out", "1")
        .with("lab/target/classes/app/Maths.class", "stale")
        .with("ada/Maths.java", class.replace("2.0", "2"));
    let imported = &json(&folder, "import lab")["exercises"][0];
    assert_eq!(imported["cases"], 2, "{imported}");
    assert!(
        imported["notes"]
            .to_string()
            .contains("requirements`: gson\"")
    );
    assert_eq!(score(&folder, "lab", "ada"), [1.0, 2.0]);
}

#[test]
fn a_solution_that_needs_more_than_the_usual_limits_gets_them() {
    needs!("python3");
    let folder = Folder::new();
    folder.write(
        "lab/maths.py",
        format!("room = b'x' * (300 << 20)\n{RIGHT}"),
    );
    folder.write("lab/test_maths.py", TESTS);
    assert!(
        folder
            .text(&["import", "lab"])
            .contains("more than the usual limits")
    );
    assert!(folder.read("cases/lab/exercise.toml").contains("memory = "));
    succeeds(&folder, "verify");
}

#[test]
fn the_template_for_outputs_keeps_its_arguments_and_weights() {
    needs!("python3");
    let folder = Folder::new();
    for (path, text) in [
        ("run_autograder", "python3 run_tests.py\n"),
        ("run.sh", "#!/bin/sh\n./echo\n"),
        ("test_data/1/run.sh", "./echo 'a b'\n"),
        ("test_data/1/input", ""),
        ("test_data/1/output", "a b\n"),
        (
            "test_data/1/settings.yml",
            "weight: 2.5\nvisibility: hidden\n",
        ),
        ("test_data/none/input", ""),
        ("test_data/none/output", "\n"),
    ] {
        folder.write(&format!("echo/{path}"), text);
    }
    succeeds(&folder, "import echo");
    folder.write("a.py", "import sys\nprint(*sys.argv[1:])\nsys.exit(3)\n");
    let result = &json(&folder, "check echo a.py")["results"][0];
    assert_eq!(result["score"], 3.5);
    assert_eq!(result["cases"][0]["hidden"], true);
}

#[test]
fn tests_in_a_secret_folder_are_hidden() {
    needs!("python3");
    let folder = Folder::new()
        .with("lab/maths.py", RIGHT)
        .with("lab/tests/test_a.py", TESTS)
        .with("lab/tests/hidden/test_b.py", TESTS);
    let imported = &json(&folder, "import lab")["exercises"][0];
    assert_eq!([&imported["cases"], &imported["hidden"]], [6, 3]);
}
