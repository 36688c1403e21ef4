//! Frameworks that a recipe runs, and that report in TAP or JUnit XML.

use super::core::{LIST, RIGHT, TEST_FILE, accept_list, verdicts};
use crate::support::{Folder, needs};

#[test]
fn another_framework_reports_in_tap_or_junit_xml() {
    needs!("python3");
    let tap = r#"from calc import add
print("    ok 1 - small" if add(1, 1) == 2 else "    not ok 1 - small")
print("    ok 2 - later # SKIP")
print("ok 1 - sums")
print("ok 2 - big" if add(5, 5) == 10 else "not ok 2 - big\n  ---\n  message: too <small>\n  ...")
print("1..2")"#;
    let xml = r#"from calc import add
big = "" if add(5, 5) == 10 else '<failure message="too &lt;small>">trace</failure>'
open("report.xml", "w").write(f'''<?xml version="1.0"?><testsuites><testsuite>
<testcase classname="sums" name="small"/><testcase name="later"><skipped/></testcase>
<testcase name="big">{big}</testcase></testsuite></testsuites>''')"#;
    for (framework, tests) in [("tap", tap), ("junit-xml", xml)] {
        let keys =
            format!("framework = \"{framework}\"\nlanguage.python.env.PYTHONPATH = \"{{folder}}\"");
        let folder = Folder::exercise(&format!("unit_tests = \"tests\"\n{keys}"));
        let folder = accept_list(
            folder
                .with(TEST_FILE, tests)
                .with("reference/ex/solution/calc.py", RIGHT),
        );
        assert!(folder.read(LIST).contains("sums.small\n"));
        let result = folder.check("calc.py", RIGHT.replace("a + b", "2"));
        assert_eq!(verdicts(&result), "small accepted, big wrong-answer");
        assert!(result.to_string().contains("too <small>"), "{result}");
        assert_eq!(folder.check("calc.py", "exit(0)")["score"], 0);
    }
}

#[test]
fn nodes_own_runner_serves_through_either_report() {
    needs!("node");
    let tests = r#"const { test, describe } = require("node:test");
const { deepStrictEqual } = require("node:assert");
const { half } = require("./calc.js");
describe("half", () => {
  test("of #4", () => deepStrictEqual(half(4), 2));
  test("of 0", () => deepStrictEqual([half(0)], [0]));
});
"#;
    for (framework, reporter) in [("tap", "tap"), ("junit-xml", "junit")] {
        let keys = format!(
            "unit_tests = 'calc.test.js'\nframework = '{framework}'\nlanguage.javascript.run = ['node', '--test-reporter={reporter}', '{{folder}}/{{main}}']"
        );
        let folder = Folder::exercise(&keys)
            .with("cases/ex/calc.test.js", tests)
            .with(
                "reference/ex/solution/calc.js",
                "exports.half = (n) => n / 2;",
            );
        let folder = accept_list(folder);
        let result = folder.check("calc.js", "exports.half = (n) => 2;");
        assert_eq!(verdicts(&result), "of #4 accepted, of 0 wrong-answer");
        let said = folder.text(&["check", "ex", "work/calc.js"]);
        assert!(
            said.contains("calc.test.js:6") && said.contains("deep-equal"),
            "{said}"
        );
    }
}
