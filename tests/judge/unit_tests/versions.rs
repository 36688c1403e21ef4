//! An upload with several versions of the file that the tests call.

use super::core::{RIGHT, TESTS, accept_list, lab};
use super::junit::has_junit;
use crate::support::{Folder, needs};

/// Each student's name, total, and whether a person must decide.
fn marks(folder: Folder, files: &[(&str, &str)]) -> Vec<String> {
    for (path, text) in files {
        folder.write(&format!("class/{path}"), text);
    }
    folder.text(&["grade", "class", "--exercise", "ex", "--out", "out"]);
    let grades = folder.read("out/grades.csv");
    let row = |row: &str| {
        let (name, total) = (
            row.split(',').next().unwrap(),
            row.rsplit(',').next().unwrap(),
        );
        let explained = folder.text(&["explain", name, "--out", "out"]);
        let is_held = explained.contains("may be the one that was meant");
        format!("{name} {total} {}", if is_held { "held" } else { "final" })
    };
    grades.lines().skip(1).map(row).collect()
}

#[test]
fn in_python_a_mark_is_held_where_the_other_version_might_earn_more() {
    needs!("python3");
    let wrong = &RIGHT.replace("//", "%");
    let user = "from calc import add\n\ndef show():\n    print(add(1, 2))\n";
    let files = [
        ("ada/calc.py", wrong.as_str()),
        ("ada/calc (1).py", RIGHT),
        ("bea/calc.py", "x = 1\n"),
        ("bea/calc_final.py", RIGHT),
        ("ciro/calc.py", wrong),
        ("ciro/second try.py", RIGHT),
        ("dina/calc.py", RIGHT),
        ("dina/calc_old.py", wrong),
        ("elio/calc.py", wrong),
        ("elio/calc (1).py", wrong),
        ("elio/menu.py", user),
    ];
    let expected = [
        "ada 3 held",
        "bea 0 held",
        "ciro 3 held",
        "dina 4 final",
        "elio 3 final",
    ];
    assert_eq!(marks(lab("", TESTS, RIGHT), &files), expected);
}

#[test]
fn in_java_one_version_of_a_class_in_a_package_is_built() {
    if !has_junit() {
        return;
    }
    let right = "package bank; public class Account { int one() { return 1; } int two() { return Rate.TWO; } }";
    let (rate, wrong) = (
        "package bank; class Rate { static int TWO = 2; }",
        &right.replace("1;", "0;"),
    );
    let tests = "package bank; import static org.junit.Assert.*; public class AccountTest {
        @org.junit.Test public void one() { assertEquals(1, new Account().one()); }
        @org.junit.Test public void two() { assertEquals(2, new Account().two()); } }";
    let folder = Folder::exercise("unit_tests = ['AccountTest.java']")
        .with("cases/ex/AccountTest.java", tests)
        .with("reference/ex/solution/Account.java", right)
        .with("reference/ex/solution/Rate.java", rate);
    let files = [
        ("ada/src/Account.java", right),
        ("ada/src/Rate.java", rate),
        ("ada/backup/Account.java", right),
        ("ada/backup/Rate.java", rate),
        ("bea/Lab1/Account.java", right),
        ("bea/Lab1/Rate.java", rate),
        ("bea/Lab1_old/Account.java", wrong),
        ("ciro/Account.java", wrong),
        ("ciro/Account (1).java", right),
        ("ciro/Rate.java", rate),
        ("dina/Account.java", right),
        ("dina/Rate.java", &rate.replace('2', "3")),
        ("dina/fixed/Rate.java", rate),
    ];
    let expected = ["ada 2 final", "bea 2 final", "ciro 1 held", "dina 1 held"];
    assert_eq!(marks(accept_list(folder), &files), expected);
}
