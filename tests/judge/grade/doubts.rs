//! What holds a mark, and what is ordinary and does not.

use super::*;
use crate::support::needs;

const GRADE: &str = "grade class --exercise double --out out";
const WAITING: &str = "Waiting for your decision";
const SQUARE_IN_PYTHON: &str = "print(int(input()) ** 2)\n";

fn all_hand_in(file: &str, source: &str) -> String {
    let lab = Lab::new();
    for who in ["ada", "bea"] {
        lab.write(&format!("class/{who}/{file}"), source);
    }
    lab.says(GRADE)
}

#[test]
fn a_class_that_lacks_a_function_or_a_crate_waits_for_it() {
    needs!("gcc", "python3", "javac", "rustc");
    for (file, source, name) in [
        ("a.c", "char *crypt(); int main(void) { crypt(); }", "crypt"),
        (
            "a.py",
            "from itertools import from_the_future",
            "from_the_future",
        ),
        (
            "a.py",
            "import math\nmath.from_the_future(2)",
            "from_the_future",
        ),
        ("a.rs", "use rand::Rng;\nfn main() {}", "rand"),
        (
            "A.java",
            "class A { public static void main(String[] a) { StdIn.readInt(); } }",
            "StdIn",
        ),
    ] {
        assert_has(
            &all_hand_in(file, source),
            &[WAITING, &format!("{name}, which was not found")],
        );
    }
}

#[test]
fn a_forgotten_import_of_a_standard_class_is_the_students_own() {
    needs!("javac");
    let source = "class A { public static void main(String[] a) { new Scanner(System.in); } }";
    assert!(!all_hand_in("A.java", source).contains(WAITING));
}

#[test]
fn a_students_own_tests_are_no_second_program_but_a_source_saved_as_text_may_be() {
    needs!("python3");
    let tests = "import unittest\nclass T(unittest.TestCase):\n  def test(s): s.assertEqual(2, 2)\nunittest.main()\n";
    let lab = Lab::with_class(&[
        ("ada/double.py", SQUARE_IN_PYTHON),
        ("ada/test_double.py", tests),
    ]);
    assert!(!lab.says(GRADE).contains(WAITING));
    lab.write("class/ada/final.py.txt", "print(2 * int(input()))\n");
    assert_has(&lab.says(GRADE), &[WAITING, "final.py.txt may be the one"]);
}

#[test]
fn a_grade_that_a_person_gave_without_an_upload_is_not_replaced_by_zero() {
    let lab = Lab::with_class(&[("Ada Prova_101_assignsubmission_file/a.c", RIGHT)]);
    lab.write(
        "roster.csv",
        "id,name\n1,Ada Prova\n2,Eva Bozza\n3,Ugo Finto\n",
    );
    let rows = "Identifier,Full name,Grade,Maximum grade\nParticipant 101,Ada Prova,,6.00\n\
        Participant 102,Eva Bozza,4.00,6.00\nParticipant 103,Ugo Finto,0.00,6.00\nParticipant 104,Pio Modello,5.00,6.00\n";
    lab.write("sheet.csv", rows);
    let said = lab.says(&format!(
        "{GRADE} --roster roster.csv --gradebook sheet.csv"
    ));
    assert_has(&said, &["decision (1)\n- Eva Bozza", "already has a grade"]);
    assert_eq!(
        lab.read("out/gradebook.csv"),
        rows.replace("Prova,,", "Prova,6.00,")
    );
}

#[test]
fn a_hidden_drivers_value_does_not_show_through_the_students_template() {
    needs!("g++");
    let lab = Lab::with_class(&[(
        "ada/twice.h",
        "template<int N> int twice() { char c{N}; return 2 * c; }",
    )]);
    lab.write("cases/double/exercise.toml", "[[case]]\nname = 'a'\nstdout = '6'\n[[case]]\nname = 'b'\nhidden = true\ndriver = 'exam'\nstdout = '15542'\n");
    let driver =
        "#include <cstdio>\n#include \"twice.h\"\nint main() { printf(\"%d\", twice<3>()); }";
    lab.write("cases/double/driver/cpp/driver.cpp", driver);
    lab.write(
        "cases/double/drivers/exam/cpp/driver.cpp",
        driver.replace('3', "7771"),
    );
    lab.says(GRADE);
    assert_eq!(lab.grades(), ["ada,ada,1,1"]);
    assert!(lab.read("out/students/ada.html").contains("7771"));
    assert!(!lab.read("out/feedback/ada.html").contains("7771"));
}

#[test]
fn a_long_top_level_main_costs_nothing_under_a_driver() {
    needs!("python3");
    let source = "TABLE = []\ndef main():\n    for n in range(400_000):\n        TABLE.append(2 * n)\nmain()\ndef double(n): return TABLE[n - 1] + 2 if len(TABLE) > 399_999 and n else 0\n";
    let lab = Lab::with_class(&[("ada/double.py", source)]);
    lab.write(
        "cases/double/driver/python/driver.py",
        "from submission import double\nprint(double(int(input())))",
    );
    lab.says(GRADE);
    assert_eq!(lab.grades(), ["ada,ada,3,3"]);
}

#[test]
fn a_capital_c_file_with_a_header_of_cpp_is_cpp() {
    needs!("g++");
    let lab = Lab::with_class(&[("ada/DOUBLE.C", &RIGHT.replace("stdio.h", "cstdio"))]);
    lab.says(GRADE);
    assert_eq!(lab.grades(), ["ada,ada,3,3"]);
}
