//! JUnit 3, 4 and 5. A JVM is slow to start, so each run shows many things.

mod projects;

use crate::support::{Folder, has_tools, skip};
use std::collections::BTreeMap;
use std::path::Path;

pub fn has_junit() -> bool {
    let jars = ["junit4", "junit-platform-launcher", "assertj-core"];
    let is_there = |jar: &&str| Path::new(&format!("/usr/share/java/{jar}.jar")).exists();
    has_tools(&["javac"]) && (jars.iter().all(is_there) || skip("JUnit is not installed"))
}

/// Has the reference make the list of tests, and gives its lines in the order of the alphabet.
fn record(folder: &Folder) -> String {
    let said = folder.text(&["verify"]);
    assert!(said.contains("_tests.snap"), "{said}");
    folder.judge(&["review", "--accept"]).assert().success();
    let list = folder.read("cases/ex/snapshots/_tests.snap");
    let mut lines = Vec::from_iter(list.lines().filter(|line| line.contains("Test.")));
    lines.sort_unstable();
    lines.join("\n")
}

/// As JUnit XML, which has all that is shown of each test.
fn judged(folder: &Folder, work: &str) -> String {
    folder.text(&["check", "ex", work, "--reveal", "--format", "junit"])
}

/// Each row has a test that fails, its verdict, and texts in its result. All other tests pass.
fn assert_failures(report: &str, rows: &[(&str, &str, &[&str])]) {
    let cases = report.split("<testcase name=\"").skip(1);
    let cases = BTreeMap::from_iter(cases.filter_map(|case| case.split_once('"')));
    assert!(!cases.is_empty(), "{report}");
    for (name, verdict, texts) in rows {
        let case = cases
            .get(name)
            .unwrap_or_else(|| panic!("no {name} in {report}"));
        assert!(
            case.contains(&format!("type=\"{verdict}\"")),
            "{name}: {case}"
        );
        for text in *texts {
            assert!(case.contains(text), "{name}: no {text} in {case}");
        }
    }
    for (name, case) in cases {
        let is_listed = rows.iter().any(|(listed, ..)| *listed == name);
        assert!(is_listed || !case.contains("type="), "{name}: {case}");
    }
}

const BAG: &str = r#"import java.util.*;
public class Bag {
    private final List<Integer> items = new ArrayList<>();
    public void add(int item) { items.add(item); }
    public int size() { return items.size(); }
    public int first() { return items.get(0); }
    public String label() { return "a\nbag"; }
    public int twice(int n) { return 2 * n; }
    public int step(String name) { return 1; }
}
"#;

/// Each step goes wrong in its own way. The loops end by themselves within a minute.
const BAD_STEPS: &str = r#"
    static List<long[]> kept = new ArrayList<>();
    static class Table { static int[] cells = new int[-1]; }
    static void spin() { for (long end = System.nanoTime() + 60_000_000_000L; System.nanoTime() < end;) {} }
    public int step(String name) {
        switch (name) {
            case "loops": spin(); break;
            case "exits": System.exit(0); break;
            case "fills": for (int i = 0; i < 100_000; i++) kept.add(new long[1000]); break;
            case "recurs": return step(name) + 1;
            case "spawns": new Thread(Bag::spin).start(); break;
            case "initialises": return Table.cells.length;
            case "reads": return new Scanner(System.in).nextInt();
            case "closes": new java.io.PrintWriter(System.out).close(); break;
        }
        return 1;
    }
"#;

const JUPITER: &str = r#"import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;

class BagTest extends SizedTest {
    Bag bag = new Bag();
    int size() { return bag.size(); }

    @Test @Tag("points=5") @DisplayName("Twice three is six")
    void doubles() { assertEquals(6, bag.twice(3), "twice(3)"); }
    @ParameterizedTest @CsvSource({"1,2", "3,6"})
    void doubles(int n, int twice) { assertEquals(twice, bag.twice(n)); }
    @RepeatedTest(2)
    void again() { bag.add(1); }
    @TestFactory
    Stream<DynamicTest> made() {
        return Stream.of(2, 3).map(n -> DynamicTest.dynamicTest("of " + n, () -> assertEquals(2 * n, bag.twice(n))));
    }
    @Test @Disabled
    void later() { fail(); }
    @Test
    void assumes() { Assumptions.assumeTrue(bag.twice(3) == 6); }
    @Test
    void labels() { assertThat(bag.label()).isEqualTo("a\nbag"); }

    private int head() { bag.add(7); return bag.first(); }
    @Test
    void throughHelper() { assertEquals(7, head()); }
    static IntStream heads() { Bag one = new Bag(); one.add(1); return IntStream.of(one.first()); }
    @ParameterizedTest @MethodSource("heads")
    void throughSource(int head) { assertEquals(1, head); }

    @Nested
    class Filled {
        @BeforeEach
        void fill() { bag.add(4); bag.first(); }
        @Test
        void counts() { assertEquals(1, bag.size()); }
    }

    @ParameterizedTest
    @ValueSource(strings = {"closes", "loops", "exits", "fills", "recurs", "spawns", "initialises", "initialises", "reads", "is fine"})
    void steps(String name) { assertEquals(1, bag.step(name)); }
}
"#;

const BASE: &str = r#"import org.junit.jupiter.api.*;
abstract class SizedTest {
    abstract int size();
    @Test
    void startsEmpty() { Assertions.assertEquals(0, size()); }
    @Test
    void hasFirst() { Bag bag = new Bag(); bag.add(1); bag.first(); }
}
"#;

#[test]
fn junit_5_tests_are_cases_and_a_bad_one_costs_only_itself() {
    if !has_junit() {
        return;
    }
    let wrong = BAG
        .replace("    public int step(String name) { return 1; }", BAD_STEPS)
        .replace("2 * n", "n == 3 ? 7 : 2 * n")
        .replace("a\\nbag", "a\\nbox")
        .replace("first()", "frist()");
    let toml =
        "unit_tests = ['tests/BagTest.java']\nlimits = { cpu = '500ms', memory = '64MiB' }\n";
    let folder = Folder::exercise(toml)
        .with("cases/ex/tests/BagTest.java", JUPITER)
        .with("cases/ex/tests/SizedTest.java", BASE)
        .with("reference/ex/solution/Bag.java", BAG)
        .with("work/Bag.java", wrong);
    let list = record(&folder);
    for line in [
        "BagTest.Filled.counts\n",
        "BagTest.again[2]\n",
        "BagTest.doubles  # points=5\n",
        "BagTest.doubles(int,int)[2]\n",
        "BagTest.later  # skipped\n",
        "BagTest.made[1]\n",
        "BagTest.startsEmpty\n",
    ] {
        assert!(list.contains(line), "no {line} in {list}");
    }
    let result = judged(&folder, "work");
    let misnamed: &[&str] = &["`first`", "`frist`"];
    let no_table: &[&str] = &["NegativeArraySizeException", "new int[-1]"];
    #[rustfmt::skip]
    assert_failures(&result, &[
        ("BagTest.doubles", "wrong-answer", &["Twice three is six", "twice(3)", "BagTest.java:13", "- 6", "+ 7"]),
        ("BagTest.doubles(int,int)[2]", "wrong-answer", &["3, 6"]),
        ("BagTest.made[2]", "wrong-answer", &["of 3"]),
        ("BagTest.assumes", "wrong-answer", &["skipped"]),
        ("BagTest.labels", "wrong-answer", &["+ box"]),
        ("BagTest.hasFirst", "compile-error", misnamed),
        ("BagTest.throughHelper", "compile-error", misnamed),
        ("BagTest.throughSource[1]", "compile-error", misnamed),
        ("BagTest.Filled.counts", "compile-error", misnamed),
        ("BagTest.steps[2]", "time-limit", &["static void spin()"]),
        ("BagTest.steps[3]", "runtime-error", &["System.exit(0)"]),
        ("BagTest.steps[4]", "memory-limit", &[]),
        ("BagTest.steps[5]", "runtime-error", &["StackOverflowError", "step(name) + 1"]),
        ("BagTest.steps[7]", "runtime-error", no_table),
        ("BagTest.steps[8]", "runtime-error", no_table),
        ("BagTest.steps[9]", "runtime-error", &["nextInt()"]),
    ]);
    assert!(result.contains(r#"name="score" value="8""#), "{result}");
    assert!(!result.contains("org.junit"), "{result}");
}

const CLASSIC: &str = r#"import static org.hamcrest.CoreMatchers.is;
import static org.junit.Assert.*;
import com.gradescope.jh61b.grader.GradedTest;
import org.junit.*;

public class BagTest {
    @Test @GradedTest(name = "Doubling", max_score = 2.5)
    public void doubles() { assertThat(new Bag().twice(3), is(6)); }
    @Test(timeout = 2000)
    public void isQuick() { new Bag().step("loops"); }
    @Test @Ignore("Remove to run")
    public void later() { assertEquals("a\nbag", new Bag().label()); }

    /** The secret is 41. */
    @Test @GradedTest(visibility = "after_published")
    public void unseen() { assertEquals(82, new Bag().twice(41)); }
}
"#;

const PARAMETERISED: &str = r#"import org.junit.*;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class StepTest {
    @Parameterized.Parameters(name = "alike")
    public static Object[] names() { return new Object[] {"exits", "is fine"}; }
    @Parameterized.Parameter public String name;
    @Test public void steps() { Assert.assertEquals(1, new Bag().step(name)); }

    public static class Prepared {
        @BeforeClass public static void prepare() { new Bag().step("initialises"); }
        @Test public void one() {}
        @Test public void two() {}
    }
}
"#;

const OLD: &str = "public class OldTest extends junit.framework.TestCase {
    public void testEmpty() { assertEquals(0, new Bag().size()); }
    public void testFirst() { Bag bag = new Bag(); bag.add(2); assertEquals(2, bag.first()); }
}
";

#[test]
fn junit_4_and_3_tests_are_cases_with_the_points_and_visibility_of_jh61b() {
    if !has_junit() {
        return;
    }
    let wrong = BAG
        .replace("    public int step(String name) { return 1; }", BAD_STEPS)
        .replace("2 * n", "n == 3 ? 7 : 2 * n")
        .replace("a\\nbag", "a\\nbox")
        .replace("int first()", "int first(int from)");
    let folder = Folder::exercise("unit_tests = ['tests/*.java']\nrun_disabled = true\n")
        .with("cases/ex/tests/BagTest.java", CLASSIC)
        .with("cases/ex/tests/StepTest.java", PARAMETERISED)
        .with("cases/ex/tests/OldTest.java", OLD)
        .with("reference/ex/solution/Bag.java", BAG)
        .with("work/Bag.java", wrong)
        // These would hide JUnit's own.
        .with("work/Test.java", "public class Test {}")
        .with(
            "work/Assert.java",
            "class Assert { static void assertEquals(int a, int b) {} }",
        );
    let listed = "\
BagTest.doubles  # points=2.5
BagTest.isQuick
BagTest.later
BagTest.unseen  # points=1 hidden
OldTest.testEmpty
OldTest.testFirst
StepTest.Prepared.one
StepTest.Prepared.two
StepTest.steps[0]
StepTest.steps[1]";
    assert_eq!(record(&folder), listed);
    #[rustfmt::skip]
    assert_failures(&judged(&folder, "work"), &[
        ("BagTest.doubles", "wrong-answer", &["Doubling", "BagTest.java:8"]),
        ("BagTest.isQuick", "time-limit", &["2000 milliseconds", "static void spin()"]),
        ("BagTest.later", "wrong-answer", &["+ box"]),
        ("OldTest.testFirst", "compile-error", &["first"]),
        ("StepTest.Prepared.one", "runtime-error", &["NegativeArraySizeException"]),
        ("StepTest.Prepared.two", "runtime-error", &["NegativeArraySizeException"]),
        ("StepTest.steps[0]", "runtime-error", &["System.exit(0)"]),
    ]);

    folder.judge(&["pack", "--out", "out"]).assert().success();
    let packed = folder.read("out/cases/ex/tests/BagTest.java");
    assert!(
        packed.contains("doubles") && !packed.contains("unseen"),
        "{packed}"
    );
    assert!(!packed.contains("41"), "{packed}");
}
