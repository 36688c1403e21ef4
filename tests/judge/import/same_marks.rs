//! An imported exercise gives the mark that its own system gives, or a note says why not.

use super::{import, passed, with_files};
use crate::support::{Folder, needs};
use serde_json::json;

#[test]
fn vpl_also_matches_what_follows_the_last_line_of_input() {
    needs!("python3");
    let folder = with_files(&[(
        "a.cases",
        "case=lines\ninput=3\n4\noutput=7\ncase=quoted\ninput=3\n4\noutput=\"7\"\ncase=line\ninput=3 4\noutput=7\ncase=wrong\ninput=3\n4\noutput=2\n",
    )]);
    import(&folder, "a.cases");
    let adds = "print('Give 2 numbers:')\nw = input().split()\nw += input().split() if len(w) < 2 else []\nprint(sum(map(int, w)))";
    let result = folder.check("a.py", adds);
    assert_eq!(passed(&result), ["lines", "quoted"]);
    assert_eq!(
        json!([result["score"], result["max_score"]]),
        json!([5, 10])
    );
}

#[test]
fn an_odd_vpl_file_is_read_as_biotes_reads_it_or_noted() {
    needs!("python3");
    for (cases, note, score) in [
        (
            "input=1 2\noutput=3\ncase=two\ninput=2 2\noutput=4\n",
            "is a case too",
            5,
        ),
        ("Lab 1\ncase=a\noutput=3\n", "line 1: `Lab 1`", 10),
        (
            "case=a\ninput=1\ninput=2\noutput=3\n",
            "above: line 3: `input=2`",
            10,
        ),
        ("case=a\noutput=3\nfail message=No\n", "above: line 3", 10),
        ("# case=old\ncase=a\noutput=3\n", "obeys them: line 1", 10),
        (
            "grade reduction=5\ncase=a\noutput=3\ncase=b\noutput=4\n",
            "BIOTES has no defaults",
            5,
        ),
    ] {
        let folder = with_files(&[("a.cases", cases)]);
        let notes = import(&folder, "a.cases");
        assert!(notes.contains(note), "{notes}");
        assert_eq!(folder.check("a.py", "print(3)")["score"], score, "{cases}");
    }
}

#[test]
fn words_that_an_earlier_release_imported_from_vpl_keep_its_rule() {
    needs!("python3");
    let case = "compare = { mode = 'tokens', ignore_case = true, ignore_punctuation = true, at_end = true }\n[[case]]\nname = 'a'\nstdout = 'sum -5'";
    for (exit, verdict) in [("exit = 'any'", "accepted"), ("", "wrong-answer")] {
        let folder = Folder::exercise(&format!("{exit}\n{case}"));
        assert_eq!(folder.check("a.py", "print('Sum: 5')")["verdict"], verdict);
    }
}

/// A package whose validator gives the score that the program prints, which is its input.
fn scored(settings: &[(&str, &str)], cases: &[(&str, u32)]) -> Folder {
    let folder = with_files(&[
        (
            "p/problem.yaml",
            "type: scoring\nvalidation: custom score\n",
        ),
        (
            "p/data/testdata.yaml",
            "grader_flags: ignore_sample\non_reject: continue\nrange: 0 100\n",
        ),
        (
            "p/output_validators/v.py",
            "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nsys.exit(42)\n",
        ),
    ]);
    for (place, flags) in settings {
        folder.write(
            &format!("p/data/{place}/testdata.yaml"),
            format!("grader_flags: {flags}\n"),
        );
    }
    for (name, score) in cases {
        folder.write(&format!("p/data/{name}.in"), format!("{score}\n"));
        folder.write(&format!("p/data/{name}.ans"), "");
    }
    folder
}

#[test]
fn a_validators_scores_add_up_as_in_the_contest() {
    needs!("python3");
    let flat = |a, b| [("sample/1", 9), ("secret/1", a), ("secret/2", b)];
    let nested = [("secret/a/1", 60), ("secret/a/2", 20), ("secret/b/1", 10)];
    for (settings, cases, score) in [
        (&[("secret", "avg")][..], flat(50, 50), 50),
        (&[("secret", "avg")], flat(90, 0), 45),
        (&[("secret", "sum")], flat(70, 30), 100),
        (&[("secret", "sum")], flat(90, 90), 100),
        (&[("secret", "min")], flat(70, 30), 30),
        (&[("secret", "sum")], nested, 90),
        (&[("secret", "avg")], nested, 25),
        (
            &[("secret", "avg"), ("secret/a", "min"), ("secret/b", "min")],
            nested,
            15,
        ),
    ] {
        let folder = scored(settings, &cases);
        import(&folder, "p");
        let result = folder.check("a.py", "print(input())");
        assert_eq!(
            json!([result["score"], result["max_score"]]),
            json!([score, 100]),
            "{settings:?} {cases:?}"
        );
    }
}

#[test]
fn a_validator_gets_the_time_and_memory_of_a_contest() {
    needs!("python3");
    let folder = scored(&[], &[("secret/1", 7)]).with(
        "p/output_validators/v.py",
        "import mmap, sys, time\nroom = mmap.mmap(-1, 1200 << 20, flags=mmap.MAP_PRIVATE)\ntime.sleep(13)\nsys.exit(42)\n",
    );
    import(&folder, "p");
    assert_eq!(folder.check("a.py", "print(1)")["verdict"], "accepted");
}

#[test]
fn the_default_validator_knows_ascii_letters_and_all_white_space() {
    needs!("python3");
    let folder = with_files(&[
        ("p/problem.yaml", ""),
        ("p/data/secret/1.in", ""),
        ("p/data/secret/1.ans", "è a\n"),
    ]);
    import(&folder, "p");
    assert_eq!(folder.check("a.py", r"print('è\vA')")["score"], 100);
    assert_eq!(folder.check("a.py", "print('È a')")["score"], 0);
}

#[test]
fn a_wrong_submission_bounds_the_time_limit_in_the_new_format() {
    needs!("gcc");
    let slow =
        "#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 10 * 11); }\n";
    for (version, rules, limit) in [
        ("2025-09", "", "3s"),
        (
            "2025-09",
            "wrong_answer/*: {use_for_time_limit: false}",
            "1s",
        ),
        ("legacy", "", "1s"),
    ] {
        let folder = with_files(&[
            (
                "p/problem.yaml",
                &format!("problem_format_version: {version}"),
            ),
            ("p/data/secret/1.in", ""),
            ("p/data/secret/1.ans", "1\n"),
            ("p/submissions/submissions.yaml", rules),
            (
                "p/submissions/accepted/a.c",
                "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n",
            ),
            ("p/submissions/wrong_answer/w.c", slow),
        ]);
        let notes = import(&folder, "p");
        assert!(notes.contains(&format!("gives {limit}")), "{notes}");
    }
}

#[test]
fn a_folders_test_runner_becomes_its_driver() {
    needs!("javac", "java");
    let runner = "public class TestRunner { public static void main(String[] a) { System.out.println(new Box().twice(new java.util.Scanner(System.in).nextInt())); } }";
    let folder = with_files(&[
        ("old/TestRunner.java", runner),
        ("old/tests/1.in", "21\n"),
        ("old/tests/1.out", "42\n"),
    ]);
    assert!(import(&folder, "old").contains("TestRunner.java is the driver"));
    let class = "public class Box { int twice(int n) { return 2 * n; } }";
    assert_eq!(folder.check("Box.java", class)["verdict"], "accepted");
    let folder = with_files(&[("old/App.java", runner), ("old/expected.txt", "42\n")]);
    assert!(import(&folder, "old").contains("driver/<language>/: App.java"));
}

#[test]
fn a_classroom_workflow_is_imported() {
    needs!("python3");
    let step = |name: &str, input: &str, output: &str, method: &str, score: &str| {
        format!(
            "    - uses: classroom-resources/autograding-io-grader@v1\n      with:\n        test-name: {name}\n        setup-command:\n        command: python3 a.py\n        input: {input}\n        expected-output: {output}\n        comparison-method: {method}\n        timeout: 10\n        max-score: {score}\n"
        )
    };
    let workflow = [
        "'on': [push]\njobs:\n  tests:\n    steps:\n    - uses: actions/checkout@v4\n      with: {fetch-depth: 0}\n".to_owned(),
        step("exact", "3.10", "3.10", "exact", "1.9"),
        step("spaces", r#""a \nb""#, r#""a\nb""#, "exact", "2"),
        step("contains", "is 007", "007", "contains", "'4'"),
        step("regex", "12", r"^\d+$", "regex", "8"),
        step("secret", "${{ secrets.A }}", "1", "exact", "16"),
        "    - name: unit\n      uses: classroom-resources/autograding-python-grader@v1\n".to_owned(),
        "    - uses: classroom-resources/autograding-grading-reporter@v1\n".to_owned(),
    ];
    let folder = with_files(&[
        ("repo/.github/workflows/classroom.yml", &workflow.concat()),
        (
            "repo/.github/classroom/autograding.json",
            r#"{"tests": []}"#,
        ),
    ]);
    let notes = import(&folder, "repo");
    assert!(
        notes.contains("`secret`") && notes.contains("`unit`"),
        "{notes}"
    );
    let result = folder.check("a.py", "import sys\nprint('\\n ', sys.stdin.read())");
    assert_eq!(passed(&result), ["exact", "contains", "regex"]);
    assert_eq!(
        json!([result["score"], result["max_score"]]),
        json!([13, 15])
    );
}
