//! ICPC, Kattis and DOMjudge packages: after the import, `verify` agrees with their authors.

use super::{import, names, passed, with_files, zip};
use crate::support::{Folder, needs};
use predicates::str::contains;
use serde_json::json;

const DOUBLE: &str = "print(2 * int(input()))\n";
const SPIN: &str = "#include <time.h>\nint main(void) { while (clock() < 5 * CLOCKS_PER_SEC); }\n";

/// A package whose cases each ask for a number to be doubled.
fn doubling(files: &[(&str, &str)], cases: &[(&str, u32)]) -> Folder {
    let folder = with_files(files);
    for (name, number) in cases {
        folder.write(&format!("p/data/{name}.in"), format!("{number}\n"));
        folder.write(&format!("p/data/{name}.ans"), format!("{}\n", 2 * number));
    }
    folder
}

/// The score of a program that doubles all numbers but these.
fn score_failing(folder: &Folder, numbers: &str) -> serde_json::Value {
    folder.check(
        "a.py",
        format!("n = int(input())\nprint(-1 if n in [{numbers}] else 2 * n)"),
    )["score"]
        .take()
}

#[test]
fn a_legacy_package_gives_each_sample_its_authors_verdict() {
    needs!("gcc", "python3");
    let hog = "#include <stdlib.h>\n#include <string.h>\nchar *volatile kept;\nint main(void) { for (int i = 0; i < 100; i++) kept = memset(malloc(1 << 20), 1, 1 << 20); }\n";
    let folder = doubling(
        &[
            (
                "p/problem.yaml",
                "name: Twice\nlicense: cc0\nvalidator_flags: float_tolerance 1e-3\nlimits:\n  memory: 64\n  code: 10\n",
            ),
            ("p/domjudge-problem.ini", "timelimit='0.3'\n"),
            (
                "p/problem_statement/problem.en.tex",
                "\\problemname{Twice}\nPrint \\emph{twice} $n$.\n",
            ),
            ("p/problem_statement/problem.it.md", "Stampa il doppio.\n"),
            ("p/input_validators/check.ctd", "INT"),
            ("p/data/secret/1.hint", "Try a large number.\n"),
            (
                "p/submissions/accepted/near.py3",
                "print(2.0001 * int(input()))\n",
            ),
            (
                "p/submissions/accepted/old.py",
                "#!/usr/bin/env python2\nprint 2\n",
            ),
            ("p/submissions/accepted/other.hs", "main = pure ()\n"),
            ("p/submissions/wrong_answer/parts/main.py", "import far\n"),
            (
                "p/submissions/wrong_answer/parts/far.py",
                "print(2.01 * int(input()))\n",
            ),
            ("p/submissions/time_limit_exceeded/spin.c", SPIN),
            ("p/submissions/run_time_error/crash.py", "1 / 0\n"),
            ("p/submissions/run_time_error/hog.c", hog),
            (
                "p/submissions/mixed/tagged.c",
                "/* @EXPECTED_RESULTS@: COMPILER-ERROR */ int",
            ),
        ],
        &[("sample/1", 1), ("secret/1", 500)],
    );
    let notes = import(&folder, "p");
    for note in [
        "accepted/old.py, accepted/other.hs",
        "input_validators/",
        "itself: code",
        "hog.c is filed under memory-limit",
    ] {
        assert!(notes.contains(note), "{note}: {notes}");
    }
    let verified = folder.json(&["verify"]);
    let verdicts: Vec<_> = verified["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| {
            format!(
                "{} {}",
                result["submission"].as_str().unwrap(),
                result["as_expected"]
            )
        })
        .collect();
    let filed = [
        "solution.py",
        "accepted/near.py",
        "wrong-answer/parts",
        "runtime-error/crash.py",
        "time-limit/spin.c",
        "memory-limit/hog.c",
        "compile-error/tagged.c",
    ];
    assert_eq!(
        verdicts,
        filed.map(|name| format!("reference/ex/{name} true"))
    );
    assert_eq!(score_failing(&folder, "1"), 0);
    assert_eq!(
        folder.read("cases/ex/statement.md"),
        "# Twice\n\nPrint *twice* $n$.\n\n## Sample 1\n\nInput:\n\n```\n1\n```\n\nOutput:\n\n```\n2\n```\n\nLicence: cc0.\n"
    );
    assert!(
        folder
            .read("cases/ex/statement.it.md")
            .starts_with("# Twice\n\nStampa")
    );
    folder.write("work/a.py", "print(2)");
    let report = folder.text(&["check", "ex", "work"]);
    assert!(
        report.contains("Try a large number.") && !report.contains("500"),
        "{report}"
    );
}

#[test]
fn an_interactive_zip_keeps_its_validator_and_needs_its_flushes() {
    needs!("gcc", "python3");
    let validator = "import sys\nn = int(open(sys.argv[1]).read())\nassert sys.argv[4:] == ['y', '{{factor}}']\nready = sys.stdin.readline()\nif ready != 'ready\\n': sys.exit(43)\nprint(n, flush=True)\nsys.exit(42 if sys.stdin.readline().strip() == str({{factor}} * n) else 43)\n";
    let player = |flush| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int n; puts(\"ready\"); {flush} scanf(\"%d\", &n); printf(\"%d\\n\", 3 * n); }}\n"
        )
    };
    let files = [
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: [interactive]\nname: { en: Thrice, no: Tre }\nconstants:\n  factor: { value: 3 }\n",
        ),
        ("output_validator/__main__.py", validator),
        ("output_validator/__init__.py", ""),
        (
            "data/secret/test_group.yaml",
            "output_validator_args: [y, '{{factor}}']\n",
        ),
        ("data/secret/1.in", "5\n"),
        (
            "submissions/submissions.yaml",
            "odd/{mute,none}.py:\n  required: [WA]\n",
        ),
        ("submissions/odd/mute.py", "pass\n"),
        ("submissions/accepted/flushes.c", &player("fflush(stdout);")),
        ("submissions/time_limit_exceeded/forgets.c", &player("")),
    ];
    let folder = Folder::new().with("thrice.zip", zip(&files, &[]));
    assert!(
        import(&folder, "thrice.zip")
            .contains("states no time limit; its rule (2 times the accepted samples) gives 1s")
    );
    assert_eq!(
        names(&folder, "reference/ex"),
        ["accepted", "solution.c", "stalled", "wrong-answer"]
    );
    assert!(
        folder
            .read("cases/ex/exercise.toml")
            .contains(r#"title = { en = "Thrice", no = "Tre" }"#)
    );
    folder.judge(&["verify"]).assert().success();
}

#[test]
fn a_case_gets_its_own_flags_arguments_and_files_and_the_included_code() {
    needs!("python3");
    let folder = with_files(&[
        (
            "p/problem.yaml",
            "problem_format_version: 2025-09\nlanguages: [python3, cobol]\n",
        ),
        ("p/include/python3/greeting.py", "WORD = 'hello'\n"),
        ("p/include/default/end.txt", "!"),
        ("p/data/sample/loose.in", ""),
        ("p/data/sample/loose.ans", "HELLO  !\n"),
        ("p/data/sample/strict.in", ""),
        ("p/data/sample/strict.ans", "HELLO !\n"),
        (
            "p/data/sample/strict.yaml",
            "output_validator_args: [case_sensitive]\n",
        ),
        ("p/data/secret/named.in", ""),
        ("p/data/secret/named.ans", "hello world !\n"),
        ("p/data/secret/named.yaml", "args: [who.in]\n"),
        ("p/data/secret/named.files/who.in", "world"),
    ]);
    assert!(import(&folder, "p").contains("no recipe for: cobol"));
    let result = folder.check("a.py", "import sys, greeting\nprint(greeting.WORD, *[open(name).read() for name in sys.argv[1:] + ['end.txt']])");
    assert_eq!(passed(&result), ["sample-loose", "secret-named"]);
}

#[test]
fn groups_score_as_in_the_contest() {
    needs!("python3");
    let cases = [
        ("sample/1", 1),
        ("secret/easy/1", 2),
        ("secret/easy/2", 3),
        ("secret/hard/1", 4),
        ("secret/hard/deep/2", 5),
    ];
    let legacy = [
        ("p/problem.yaml", "type: scoring\n"),
        (
            "p/data/testdata.yaml",
            "on_reject: continue\ngrader_flags: ignore_sample\n",
        ),
        (
            "p/data/secret/easy/testdata.yaml",
            "grader_flags: min\naccept_score: 30\n",
        ),
        (
            "p/data/secret/hard/testdata.yaml",
            "grader_flags: avg\naccept_score: 70\n",
        ),
    ];
    let current = [
        (
            "p/problem.yaml",
            "problem_format_version: 2025-09\ntype: scoring\n",
        ),
        ("p/data/secret/easy/test_group.yaml", "max_score: 30\n"),
        (
            "p/data/secret/hard/test_group.yaml",
            "max_score: 70\nscore_aggregation: sum\n",
        ),
    ];
    for files in [&legacy[..], &current] {
        let folder = doubling(files, &cases);
        import(&folder, "p");
        assert_eq!(
            json!(["1", "2", "5"].map(|numbers| score_failing(&folder, numbers))),
            json!([100, 70, 65])
        );
    }
}

#[test]
fn groups_that_a_contest_would_not_reach_are_noted() {
    let note = "stops at the first group of data/secret that fails";
    for (keys, is_noted) in [("on_reject: break", true), ("on_reject: continue", false)] {
        let files = [
            ("p/problem.yaml", "type: scoring"),
            ("p/data/secret/testdata.yaml", keys),
        ];
        let folder = doubling(&files, &[("secret/a/1", 1), ("secret/b/1", 2)]);
        assert_eq!(import(&folder, "p").contains(note), is_noted);
    }
}

#[test]
fn a_validator_with_its_own_scripts_gives_part_of_a_groups_score() {
    needs!("python3");
    let validator = "import sys\nopen(sys.argv[1], 'w').write(input())\nsys.exit(42)\n";
    let files = [
        (
            "p/problem.yaml",
            "type: scoring\nvalidation: custom score\n",
        ),
        ("p/output_validators/scorer/scorer.py", validator),
        (
            "p/output_validators/scorer/run",
            "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/built.py\" \"$3/score.txt\"\n",
        ),
        (
            "p/output_validators/scorer/build",
            "#!/bin/sh\ncp scorer.py built.py\n",
        ),
        (
            "p/data/secret/least/testdata.yaml",
            "grader_flags: min\nrange: 0 40\n",
        ),
        ("p/data/secret/total/testdata.yaml", "range: 0 60\n"),
    ];
    let folder = doubling(
        &files,
        &[
            ("secret/least/1", 5),
            ("secret/least/2", 15),
            ("secret/total/1", 1),
            ("secret/total/2", 10),
        ],
    );
    import(&folder, "p");
    let result = folder.check("a.py", DOUBLE);
    assert_eq!(
        (&result["score"], &result["max_score"]),
        (&json!(10 + 2 + 20), &json!(100))
    );
}

#[test]
fn a_sample_that_disagrees_stays_where_its_authors_filed_it() {
    needs!("python3");
    let folder = doubling(
        &[
            ("p/problem.yaml", ""),
            ("p/submissions/accepted/a.py", "print(0)"),
            ("p/submissions/accepted/b.py", DOUBLE),
        ],
        &[("secret/1", 1)],
    );
    assert!(
        import(&folder, "p")
            .contains("accepted/a.py is filed under accepted, but got wrong-answer here")
    );
    assert_eq!(folder.read("reference/ex/solution.py"), DOUBLE);
    folder.judge(&["verify"]).assert().code(1);
    folder
        .judge(&["import", "p", "--no-run"])
        .assert()
        .success()
        .stdout(contains("2s is a guess"));
}

#[test]
fn a_package_that_would_be_misjudged_is_refused_whole() {
    for (path, content, cause) in [
        (
            "p/problem.yaml",
            "validation: custom multi-pass",
            "multi-pass",
        ),
        (
            "p/problem.yaml",
            "validation: { multipass: true }",
            "multi-pass",
        ),
        (
            "p/problem.yaml",
            "validation: { interactive: true }",
            "there is none",
        ),
        (
            "p/problem.yaml",
            "type: interactve",
            "`interactve` is not a type",
        ),
        ("p/problem.yaml", "type: submit-answer", "submit-answer"),
        (
            "p/problem.yaml",
            "grading: { objective: min }",
            "lowest score",
        ),
        ("p/problem.yaml", "validation: custom", "there is none"),
        (
            "p/problem.yaml",
            "validator_flags: float_tolerance",
            "needs a number",
        ),
        (
            "p/problem.yaml",
            "validator_flags: lenient",
            "`lenient` is not a flag",
        ),
        (
            "p/problem.yaml",
            "limits: { memory: lots }",
            "`memory` must be a number",
        ),
        ("p/problem.yaml", "limits: { memory: 1 }", "8MiB or more"),
        ("p/output_validator/check.hs", "", "no source in a language"),
        (
            "p/domjudge-problem.ini",
            "special_compare=float",
            "DOMjudge server",
        ),
        ("p/data/secret/2.in", "", "no data/secret/2.ans"),
    ] {
        let folder = doubling(
            &[("p/problem.yaml", ""), (path, content)],
            &[("secret/1", 1)],
        );
        folder
            .judge(&["import", "p", "--no-run"])
            .assert()
            .code(2)
            .stderr(contains(cause));
        assert_eq!(names(&folder, "."), ["p"]);
    }
}

#[test]
fn a_validator_may_link_to_a_shared_header_and_to_nothing_else() {
    let files = [
        ("p/problem.yaml", "validation: custom"),
        ("p/output_validators/v.c", ""),
        ("shared.h", "int shared;"),
        ("private.txt", ""),
    ];
    for (target, code) in [("private.txt", 2), ("absent.h", 2), ("shared.h", 0)] {
        let folder = doubling(&files, &[("secret/1", 1)]);
        std::os::unix::fs::symlink(folder.path(target), folder.path("p/output_validators/v.h"))
            .unwrap();
        folder
            .judge(&["import", "p", "--no-run"])
            .assert()
            .code(code);
        assert_eq!(folder.path("cases/p/validator/v.h").exists(), code == 0);
    }
}
