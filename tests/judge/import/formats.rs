//! VPL, GitHub Classroom and plain folders: an imported case passes what its source would.

use super::{import, names, passed, with_files};
use crate::support::{Folder, needs};
use serde_json::json;

const ECHO: &str =
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";

#[test]
fn each_shape_of_a_vpl_output_compares_as_it_does_there() {
    needs!("gcc");
    let rows: &[(&str, &[&str], &[&str])] = &[
        (
            "2 3.00001",
            &["Result is 2 and 3", "2\n3.0"],
            &["1, 2 and 3", "2.3", "2 3.1"],
        ),
        ("0.0", &["0.00001"], &["0.1"]),
        (
            "* 2 3.50",
            &["1 2 then 3.5!", "2 3.500"],
            &["2 3.5 4", "12 3.5", "-2 3.5", "2 3.55"],
        ),
        (
            "\"All right\"",
            &["All right", "All right\n"],
            &["all right", "All right ", "All right\n\n"],
        ),
        ("*\"a.b\"", &["Well: a.b\n"], &["axb", "a.b c"]),
        (
            "All right with 10",
            &["So: all RIGHT,\nwith (10)!"],
            &["All right with 11", "All right with 10 more"],
        ),
        // What is printed after the last line of input is also matched by itself.
        ("/^a.b\\n?$/i", &["A\nb\n", "x\na-b"], &["x\na-b\ny"]),
        ("/^[[:digit:]]+$/m", &["x\n12\ny"], &["x12"]),
        ("7\noutput = 8", &["7", "is 8"], &["9"]),
        ("7\noutput = \"It is 7\"", &["7", "It is 7"], &["It is 8"]),
        (
            "7\noutput = no way",
            &["got 7!", "Oh, NO way!"],
            &["-7", "17", "7 7", "piano way", "got 7."],
        ),
        (
            "31",
            &["Month (1-12): 31", "v1.2.3 31"],
            &["31.0", "Days - 31"],
        ),
        ("* 0.333333", &["1 by 3 is 0.33333"], &["0.333"]),
        ("is -5 è", &["It is 5 è"], &["is -5 È"]),
        ("/^12$/", &["12"], &["12\n"]),
    ];
    let (mut cases, mut expected) = (String::new(), Vec::new());
    for (row, (output, good, bad)) in rows.iter().enumerate() {
        for (at, printed) in good.iter().chain(*bad).enumerate() {
            cases += &format!(
                "Case = r{row}-{at}\r\nMultiline end = END\r\nInput ={printed}END\r\nOutput = {output}\r\n\r\n"
            );
            expected.extend((at < good.len()).then(|| format!("r{row}-{at}")));
        }
    }
    let folder = Folder::new().with("a.cases", cases);
    import(&folder, "a.cases");
    assert_eq!(passed(&folder.check("a.c", ECHO)), expected);
}

#[test]
fn a_vpl_case_keeps_its_points_arguments_exit_code_and_message() {
    needs!("python3");
    let cases = "# défaut\ngrade reduction = 25%\npass mark = :)\ncase = Più argomenti\nprogram arguments = 'a b' c\\d\noutput = \"a b|c\\d\"\n\
        case = same\nexpected exit code = 3\ncase = same\ngrade reduction = 5\nexpected exit code = -4\nfail message = Look again.\noutput = /.*/\n\
        case = other\nprogram to run = /bin/cat\noutput = 1\n";
    let folder = Folder::new().with("a.cases", encoding_rs::WINDOWS_1252.encode(cases).0);
    let notes = import(&folder, "a.cases");
    assert!(
        notes.contains("left out case `other`: it runs `/bin/cat`") && notes.contains("passmark"),
        "{notes}"
    );
    let result = folder.check(
        "a.py",
        "import sys\nprint('|'.join(sys.argv[1:]))\nsys.exit(3)",
    );
    assert_eq!(passed(&result), ["Piu-argomenti", "same"]);
    assert_eq!(
        (&result["score"], &result["max_score"]),
        (&json!(5), &json!(10))
    );
    assert!(
        folder
            .text(&["check", "ex", "work"])
            .contains("Look again.")
    );
}

#[test]
fn variations_and_separate_programs_become_separate_exercises() {
    let test = |run| json!({ "name": "t", "run": run, "output": "1" });
    let folder = Folder::new()
        .with("old/v.cases", "case=all\noutput=1\ncase=x\nvariation=A\noutput=2\ncase=y\nvariation=b\noutput=3\n")
        .with("old/repo/.github/classroom/autograding.json", json!({ "tests": [test("python3 one.py"), test("python3 two.py"), test("python one.py 2")] }).to_string());
    let report = folder.json(&["import", "old", "--recursive", "--name", "lab"]);
    let made: Vec<_> = report["exercises"]
        .as_array()
        .unwrap()
        .iter()
        .map(|made| json!([made["name"], made["cases"]]))
        .collect();
    assert_eq!(
        json!(made),
        json!([
            ["lab-repo-one", 2],
            ["lab-repo-two", 1],
            ["lab-v-a", 2],
            ["lab-v-b", 2]
        ])
    );
}

#[test]
fn classroom_tests_keep_their_comparisons_inputs_and_points() {
    needs!("gcc");
    let test = |name, run, input, output, comparison, points| json!({ "name": name, "setup": "gcc a.c", "run": run, "input": input, "output": output, "comparison": comparison, "timeout": 10, "points": points });
    let tests = [
        test("exact", "./a.out", "1\r\n2\r\n", "1\n2", "exact", json!(1)),
        test("not exact", "./a.out", "is 1", "1", "exact", json!(2)),
        test("included", "./a.out", "is 1.", "1", "included", json!("4")),
        test("not included", "./a.out", "IS", "is", "included", json!(8)),
        test(
            "regex",
            "echo '{12}' | ./a.out",
            "",
            r"^{\d+}$",
            "regex",
            json!(16),
        ),
        test(
            "from file",
            "./a.out < data/in.txt",
            "",
            "filed",
            "exact",
            json!(null),
        ),
        test("ahead", "./a.out", "", "a(?=b)", "regex", json!(32)),
        test("unit", "make test", "", "", "included", json!(64)),
    ];
    let folder = Folder::new()
        .with(
            "repo/.github/classroom/autograding.json",
            format!("\u{feff}{}", json!({ "tests": tests })),
        )
        .with("repo/data/in.txt", "filed\n");
    let notes = import(&folder, "repo");
    assert!(
        notes.contains("`ahead`: this is not a regular expression: look-around")
            && notes.contains("`unit`: it has no input or output"),
        "{notes}"
    );
    let result = folder.check("a.c", ECHO);
    assert_eq!(passed(&result), ["exact", "included", "regex", "from-file"]);
    assert_eq!(
        (&result["score"], &result["max_score"]),
        (&json!(21), &json!(31))
    );
}

#[test]
fn a_folder_brings_its_arguments_statement_solution_and_hidden_cases() {
    needs!("python3");
    let solution = "import sys\nfor arg in sys.argv[1:]:\n    print(open(arg).read() if arg.endswith('.csv') else arg)\nprint(sys.stdin.read())\n";
    let folder = with_files(&[
        ("old/Testo.md", "# Eco\n\n![](plan.png)\n"),
        ("old/plan.png", "picture"),
        ("old/sol.py", solution),
        ("old/table.csv", "a,b"),
        ("old/Makefile", "all:"),
        ("old/input-10.txt", "ten\r\n"),
        ("old/expected-10.txt", "ten\r\n"),
        ("old/args-2.txt", "'two words' \"it's\" a\\ b table.csv\r\n"),
        ("old/expected-2.txt", "two words\nit's\na b\na,b\n"),
        ("old/input-3.txt", "no answer\n"),
        ("old/hidden/input-1.txt", "h\n"),
        ("old/hidden/expected-1.txt", "h\n"),
    ]);
    let notes = import(&folder, "old");
    assert!(
        notes.contains("no expected output: input-3.txt\n")
            && notes.contains("solution: Makefile\n"),
        "{notes}"
    );
    let verified = folder.json(&["verify"]);
    assert_eq!(passed(&verified["results"][0]), ["2", "10", "hidden-1"]);
    assert_eq!(verified["results"][0]["cases"][2]["hidden"], true);
    assert_eq!(
        names(&folder, "cases/ex"),
        ["data", "exercise.toml", "files", "plan.png", "statement.md"]
    );
    assert!(
        folder
            .read("cases/ex/exercise.toml")
            .contains("title = \"Eco\"")
    );
}

#[test]
fn a_classroom_command_reads_the_files_of_the_folder_that_it_goes_to() {
    needs!("python3");
    let tests = |points| {
        json!({ "tests": [{ "name": "t", "run": "cd one/ && python3 a.py f.txt < f.txt", "output": "inner inner", "points": points }] }).to_string()
    };
    let file = "repo/.github/classroom/autograding.json";
    let folder = with_files(&[
        ("repo/f.txt", "outer"),
        ("repo/one/f.txt", "inner"),
        (file, &tests("2,5")),
    ]);
    let refusal = folder.judge(&["import", "repo"]).assert().code(2);
    refusal.stderr(predicates::str::contains("`points` must be a number"));
    folder.write(file, tests("2.5"));
    import(&folder, "repo");
    let result = folder.check(
        "a.py",
        "import sys\nprint(input(), open(sys.argv[1]).read())",
    );
    assert_eq!(result["score"], 2.5);
}

#[test]
fn a_case_is_hidden_however_its_name_says_so() {
    let folder = Folder::new();
    for case in [
        "1.",
        "secret-word.",
        "hidden2.",
        "private_tests/1.",
        "secret/",
        "test_hidden_3.",
    ] {
        folder.write(&format!("old/{case}in"), case);
        folder.write(&format!("old/{case}out"), case);
    }
    import(&folder, "old");
    let packed = folder.json(&["pack", "--out", "out"]);
    assert_eq!(packed["exercises"][0]["cases"], 2);
    assert_eq!(names(&folder, "cases/ex/data").len(), 11);
    assert_eq!(
        names(&folder, "out/cases/ex/data"),
        ["1.ans", "1.in", "secret-word.ans", "secret-word.in"]
    );
}

#[test]
fn a_guessed_statement_and_the_courses_defaults_are_noted() {
    let notes = import(
        &with_files(&[
            ("cases/course.toml", "title = 'Mine'\ncompare = 'tokens'"),
            ("old/marking.md", "Two points each."),
            ("old/expected.txt", "1\n"),
        ]),
        "old",
    );
    assert!(
        notes.contains("took marking.md for the statement")
            && notes.contains("verdicts: compare\n"),
        "{notes}"
    );
}

#[test]
fn names_from_an_old_windows_zip_stay_apart() {
    let mut zip = super::zip(
        &[
            ("#1.in", "a"),
            ("#1.out", "a"),
            ("%1.in", "b"),
            ("%1.out", "b"),
        ],
        &[],
    );
    for at in 0..zip.len() {
        match zip[at..] {
            [b'#', b'1', b'.', ..] => zip[at] = 0x85,
            [b'%', b'1', b'.', ..] => zip[at] = 0x8a,
            _ => {}
        }
    }
    let folder = Folder::new().with("old.zip", zip);
    import(&folder, "old.zip");
    assert_eq!(
        names(&folder, "cases/ex/data"),
        ["a1.ans", "a1.in", "e1.ans", "e1.in"]
    );
}
