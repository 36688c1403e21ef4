//! C++, Java and Python, with plain cases, prompts, calls and unit tests.

use super::{SUM, fix_of, slipped};
use crate::support::{Folder, needs, skip};

const PYTHON: &str = r#"count = int(input())
values = input().split()
total = 0
for at in range(count):
    total += int(values[at])
print("Sum:", total)
"#;

const JAVA: &str = r#"import java.util.Scanner;
public class Sum {
    static int total;
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        for (int i = 0; i < n; i++) {
            total += in.nextInt();
        }
        System.out.println("Sum: " + total);
        System.exit(0);
    }
}
"#;

const LARGEST_IN_PYTHON: &str = "def largest(items):\n    best = items[0]\n    for item in items:\n        if item < best:\n            best = item\n    return best\n";
const LARGEST_IN_JAVA: &str = r#"public class Largest {
    static int largest(int[] items) {
        int best = items[0];
        for (int item : items)
            if (item < best) best = item;
        return best;
    }
}
"#;

fn accept_tests(folder: &Folder) {
    folder.text(&["verify"]);
    folder.judge(&["review", "--accept"]).assert().success();
}

#[test]
fn python() {
    needs!("python3");
    let folder = Folder::exercise(SUM);
    for (right, slip, fix) in [
        (
            "range(count)",
            "range(count - 1)",
            "4: for at in range(count):",
        ),
        ("\"Sum:\"", "\"The total is\"", "6: print(\"Sum:\", total)"),
        ("print(", "    print(", "6: print(\"Sum:\", total)"),
        (
            "range(count):",
            "range(count)",
            "4: for at in range(count):",
        ),
    ] {
        assert_eq!(fix_of(&folder, "sum.py", slipped(PYTHON, right, slip)), fix);
    }
}

#[test]
fn prompts_that_are_ignored_are_left_alone() {
    needs!("python3", "javac");
    let folder = Folder::exercise(&format!("prompts = \"ignore\"\n{SUM}"));
    let python = slipped(
        &slipped(PYTHON, "input()", "input(\"How many? \")"),
        "+=",
        "-=",
    );
    assert_eq!(
        fix_of(&folder, "sum.py", python),
        "5: total += int(values[at])"
    );
    let java = slipped(
        &slipped(JAVA, "int n", "System.out.print(\"How many? \"); int n"),
        "+=",
        "-=",
    );
    assert_eq!(
        fix_of(&folder, "Sum.java", java),
        "8: total += in.nextInt();"
    );
}

#[test]
fn java() {
    needs!("javac");
    let fix = fix_of(
        &Folder::exercise(SUM),
        "Sum.java",
        slipped(JAVA, "i < n", "i <= n"),
    );
    assert_eq!(fix, "7: for (int i = 0; i < n; i++) {");
}

#[test]
fn cpp() {
    needs!("g++");
    let program = r#"#include <iostream>
int main() {
    int n, x, sum = 0;
    std::cin >> n;
    while (n-- > 0 && std::cin >> x) sum += x;
    std::cout << "Sum:" << sum << std::endl;
}
"#;
    let fix = fix_of(&Folder::exercise(SUM), "sum.cpp", program);
    assert_eq!(fix, "6: std::cout << \"Sum: \" << sum << std::endl;");
}

#[test]
fn unittest() {
    needs!("python3");
    let tests = r#"import unittest
from largest import largest
class Largest(unittest.TestCase):
    def test_middle(self): self.assertEqual(largest([1, 9, 4]), 9)
    def test_first(self): self.assertEqual(largest([-2, -7]), -2)
    def test_single(self): self.assertEqual(largest([3]), 3)
"#;
    let folder = Folder::exercise("unit_tests = [\"test_largest.py\"]")
        .with("cases/ex/test_largest.py", tests)
        .with(
            "reference/ex/solution/largest.py",
            "def largest(items): return max(items)\n",
        );
    accept_tests(&folder);
    assert_eq!(
        fix_of(&folder, "largest.py", LARGEST_IN_PYTHON),
        "4: if item > best:"
    );
    let unparsed = slipped(LARGEST_IN_PYTHON, "item < best:", "item > best");
    assert_eq!(
        fix_of(&folder, "largest.py", unparsed),
        "4: if item > best:"
    );
}

#[test]
fn junit() {
    needs!("javac");
    if !std::path::Path::new("/usr/share/java/junit4.jar").exists()
        && !skip("JUnit is not installed")
    {
        return;
    }
    let tests = r#"import org.junit.*;
public class LargestTest {
    @Test public void middle() { Assert.assertEquals(9, Largest.largest(new int[] {1, 9, 4})); }
    @Test public void single() { Assert.assertEquals(3, Largest.largest(new int[] {3})); }
}"#;
    let folder = Folder::exercise("unit_tests = [\"LargestTest.java\"]")
        .with("cases/ex/LargestTest.java", tests)
        .with(
            "reference/ex/solution/Largest.java",
            slipped(LARGEST_IN_JAVA, "<", ">="),
        );
    accept_tests(&folder);
    assert_eq!(
        fix_of(&folder, "Largest.java", LARGEST_IN_JAVA),
        "5: if (item > best) best = item;"
    );
}

#[test]
fn calls() {
    needs!("python3", "javac", "gcc");
    let in_c = "int largest(int *items, int count) {\n    int best = items[0];\n    for (int i = 0; i < count; i++)\n        if (items[i] < best) best = items[i];\n    return best;\n}\n";
    for (call, file, source, fix) in [
        (
            "largest([ITEMS])",
            "largest.py",
            LARGEST_IN_PYTHON,
            "4: if item > best:",
        ),
        (
            "largest(new int[] {ITEMS})",
            "Largest.java",
            LARGEST_IN_JAVA,
            "5: if (item > best) best = item;",
        ),
        (
            "largest((int[]) {ITEMS}, 3)",
            "largest.c",
            in_c,
            "4: if (items[i] > best) best = items[i];",
        ),
    ] {
        let case = |(items, value)| {
            format!(
                "[[case]]\nname = \"is{value}\"\ncall = \"{}\"\nreturns = \"{value}\"\n",
                call.replace("ITEMS", items)
            )
        };
        let folder = Folder::exercise(&String::from_iter(
            [("1, 9, 4", 9), ("-2, -7, -3", -2), ("3, 3, 8", 8)].map(case),
        ));
        assert_eq!(fix_of(&folder, file, source), fix);
    }
}
