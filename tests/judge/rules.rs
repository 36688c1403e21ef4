//! What an exercise may ask beyond the right stdout.

use crate::rules_support::{C, DOUBLING, Judged, PYTHON, RUST, doubling};
use crate::support::{Folder, REPOSITORY, needs};

#[test]
fn written_files_are_compared_and_links_are_not_followed() {
    needs!("python3");
    let course = doubling("expect_files = { \"out.txt\" = \"done\\n\" }");
    let writing = |code: &str| course.hand_in(&[("a.py", &format!("import os\n{PYTHON}{code}"))]);
    writing("open('out.txt', 'w').write('done  \\n')").passes(&[]);
    writing("open('out.txt', 'w').write('dome')")
        .is("wrong-answer")
        .says("out.txt");
    writing("")
        .is("wrong-answer")
        .says("write the file out.txt");
    for special in [
        "open('x', 'w').write('done'); os.symlink('x', 'out.txt')",
        "os.mkfifo('out.txt')",
        "os.mkdir('out.txt')",
    ] {
        writing(special).is("wrong-answer").says("plain file");
    }
}

#[test]
fn written_files_can_be_snapshotted() {
    needs!("python3");
    let writer = |text: &str| format!("{PYTHON}open('out.txt', 'w').write('{text}')");
    let course = doubling("expect_files = { \"out.txt\" = { snapshot = true } }")
        .with("reference/ex/solution.py", writer("done"));
    course.judge(&["verify"]).assert().code(1);
    course.judge(&["review", "--accept"]).assert().success();
    course.judge(&["verify"]).assert().success();
    course.hand_in(&[("a.py", &writer("done"))]).passes(&[]);
    course
        .hand_in(&[("a.py", &writer("dome"))])
        .is("wrong-answer")
        .says("out.txt");
}

#[test]
fn stderr_is_held_to_its_rule() {
    needs!("python3");
    let loud = format!("{PYTHON}import sys; print('error: no file', file=sys.stderr)");
    for (rule, right, wrong, words) in [
        ("\"empty\"", PYTHON, &*loud, "printed `error: no file"),
        ("\"nonempty\"", &loud, PYTHON, "requires a message"),
        (
            "{ pattern = \"error: [..]\" }",
            &loud,
            PYTHON,
            "requires `error: [..]`",
        ),
    ] {
        let course = doubling(&format!("stderr = {rule}"));
        course.hand_in(&[("a.py", right)]).passes(&[]);
        course
            .hand_in(&[("a.py", wrong)])
            .is("wrong-answer")
            .says(words);
    }
}

#[test]
fn spaces_ignores_how_much_space_but_not_lines() {
    needs!("python3");
    let course =
        Folder::exercise("compare = \"spaces\"\n[[case]]\nname = \"a\"\nstdout = \"1 2\\n3\\n\"");
    course
        .hand_in(&[("a.py", "print('1 \\t 2 \\n3')")])
        .passes(&[]);
    for wrong in ["print('1 2 3')", "print('12\\n3')"] {
        course.hand_in(&[("a.py", wrong)]).is("wrong-answer");
    }
}

#[test]
fn a_rule_holds_at_the_level_that_sets_it() {
    needs!("gcc");
    let case = |name: &str, more: &str| DOUBLING.replace("one", name) + more + "\n";
    let source = format!("{C}static int unused;\nvoid log_it(void) {{ fputs(\"\", stderr); }}");
    for (rule, lifted) in [
        ("languages = [\"java\"]", "languages = []"),
        ("require = [\"b.c\"]", "require = []"),
        ("forbid = [\"fputs\"]", "forbid = []"),
        ("warnings = \"fail\"", "warnings = \"show\""),
        ("stderr = \"nonempty\"", "stderr = \"any\""),
    ] {
        let cases = [
            case("course", ""),
            case("group", "group = \"g\""),
            case("case", &format!("group = \"g\"\n{rule}")),
        ];
        let course = Folder::exercise(&format!(
            "[[group]]\nname = \"g\"\n{lifted}\n{}",
            cases.concat()
        ))
        .with("cases/course.toml", rule);
        let result = course.hand_in(&[("a.c", &source)]).0;
        let scores: Vec<_> = (0..3)
            .map(|at| result["cases"][at]["score"].clone())
            .collect();
        assert_eq!(scores, [0, 1, 0], "{rule}: {result}");
    }
}

#[test]
fn languages_and_required_files_are_named_with_what_was_found() {
    needs!("gcc");
    let course = doubling("languages = [\"c\"]");
    course
        .hand_in(&[("a.py", PYTHON)])
        .is("compile-error")
        .diagnosed("language")
        .says("requires c, but a.py is in python");
    course.hand_in(&[("ex.py", PYTHON), ("a.c", C)]).passes(&[]);
    let course = doubling("require = [\"lab.c\", \"README\"]");
    course
        .hand_in(&[("lab.c", C)])
        .is("compile-error")
        .diagnosed("required-file")
        .says("Hand in README")
        .says("are: lab.c");
    course
        .hand_in(&[("x/Lab.c", C), ("x/README", "Mine.")])
        .passes(&["built as x/lab.c"]);
}

#[test]
fn a_warning_about_the_recipe_is_not_the_students() {
    needs!("gcc");
    let recipe = r#"language.c.build = ["gcc", "-std=c++17", "{sources}", "-o", "{program}"]"#;
    doubling(&format!("warnings = \"fail\"\n{recipe}"))
        .hand_in(&[("a.c", C)])
        .passes(&[]);
}

#[test]
fn warnings_are_shown_or_fatal_or_cost_a_share() {
    needs!("gcc", "rustc");
    for (file, clean, warned) in [
        ("a.c", C, format!("{C}static int unused;")),
        ("a.rs", RUST, format!("{RUST}fn unused() {{}}")),
    ] {
        let shown = doubling("warnings = \"show\"").hand_in(&[(file, &warned)]);
        assert_eq!(shown.scores(1.0).0["warning_count"], 1);
        assert!(
            shown.0["warnings"][0]
                .as_str()
                .unwrap()
                .starts_with(&format!("{file}:"))
        );
        let (fatal, costly) = (
            doubling("warnings = \"fail\""),
            doubling("warnings = { penalty = \"10%\" }"),
        );
        fatal
            .hand_in(&[(file, &warned)])
            .is("compile-error")
            .diagnosed("warnings");
        costly
            .hand_in(&[(file, &warned)])
            .is("accepted")
            .scores(0.9);
        fatal.hand_in(&[(file, clean)]).scores(1.0);
        costly.hand_in(&[(file, clean)]).scores(1.0);
    }
}

#[test]
fn provided_files_replace_the_students() {
    needs!("gcc");
    let course =
        doubling("provide = [\"six.h\"]").with("cases/ex/provided/six.h", "#define SIX \"6\"\n");
    let source = "#include <stdio.h>\n#include \"six.h\"\nint main(void) { puts(SIX); return 0; }";
    course.hand_in(&[("a.c", source)]).passes(&[]);
    course
        .hand_in(&[("src/a.c", source), ("src/six.h", "#define SIX \"7\"")])
        .passes(&[]);
}

fn allocating(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\n  int *p = (int *)malloc(8);\n  {body}\n  p = 0;\n  puts(\"6\");\n  return 0;\n}}\n"
    )
}

#[test]
fn memcheck_names_the_line_at_each_level_of_isolation() {
    needs!("gcc", "g++");
    for flags in [&[][..], &["--isolation", "confined"]] {
        for file in ["work/a.c", "work/a.cpp"] {
            let judged = |body: &str| {
                doubling("memcheck = true")
                    .with(file, allocating(body))
                    .judged(flags)
            };
            judged("free(p);").passes(&[]);
            judged("p[0] = 1;")
                .is("runtime-error")
                .says("leaks")
                .says("line 4")
                .says(&file[5..]);
            judged("p[2] = 1; free(p);")
                .is("runtime-error")
                .says("bad access")
                .says("line 5");
        }
    }
}

#[test]
fn a_students_makefile_builds_the_target() {
    needs!("gcc", "make");
    let course = doubling("make = \"lab\"");
    let source = "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", SIX); return 0; }";
    let makefile = "lab: a.c\r\n\t$(CC) -DSIX=6 a.c -o lab\r\n";
    course
        .hand_in(&[
            ("x/a.c", source),
            ("x/Makefile", makefile),
            ("x/lab", "stale"),
        ])
        .passes(&["line ends"]);
    course
        .hand_in(&[("a.c", C)])
        .is("compile-error")
        .diagnosed("required-file")
        .says("Makefile");
    course
        .hand_in(&[("a.c", C), ("Makefile", "lab:\n\tgcc a.c\n")])
        .is("compile-error")
        .says("at lab");
    course
        .hand_in(&[("a.c", C), ("Makefile", "all:\n")])
        .is("compile-error")
        .says("No rule");
}

#[test]
fn a_makefile_cannot_dodge_memcheck() {
    needs!("gcc", "make");
    let course = doubling("make = \"lab\"\nmemcheck = true");
    for compiler in ["$(CC)", "gcc"] {
        let makefile = format!("CC = gcc\nlab: a.c\n\t{compiler} a.c -o lab\n");
        course
            .hand_in(&[("a.c", &allocating("p[0] = 1;")), ("Makefile", &makefile)])
            .is("runtime-error")
            .says("line 4");
    }
}

#[test]
fn a_cargo_project_builds_offline() {
    needs!("cargo");
    let manifest = "[package]\nname = \"my-lab\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
    let course = doubling("");
    let result = course.hand_in(&[
        ("lab/Cargo.toml", manifest),
        (
            "lab/src/main.rs",
            "fn main() { println!(\"{}\", my_lab::SIX); }",
        ),
        ("lab/src/lib.rs", "pub const SIX: u8 = 6;"),
        ("lab/target/CACHEDIR.TAG", "Signature"),
        ("lab/target/debug/build/out.rs", "fn main() {}"),
    ]);
    assert_eq!(result.passes(&[]).0["compiler"]["command"][0], "cargo");
    course
        .hand_in(&[
            ("Cargo.toml", manifest),
            ("src/bin/ex.rs", RUST),
            ("src/bin/other.rs", "fn main() {}"),
        ])
        .passes(&["ex.rs was judged", "Cargo.toml"]);
    course
        .hand_in(&[
            (
                "Cargo.toml",
                &format!("{manifest}[dependencies]\nabsent = {{ path = \"absent\" }}"),
            ),
            ("src/main.rs", "fn main() { absent::go() }"),
        ])
        .is("compile-error")
        .says("absent");
}

#[test]
fn the_linked_list_course_is_sound_and_marks_its_samples() {
    needs!("gcc", "make");
    let (folder, course) = (Folder::new(), format!("{REPOSITORY}/tests/linked-list"));
    folder
        .judge(&["--course", &course, "verify"])
        .assert()
        .success();
    let sample = |name: &str| {
        let path = format!("{course}/reference/list/{name}");
        Judged(folder.json(&["--course", &course, "check", "list", &path])["results"][0].take())
    };
    sample("solution").passes(&[]).scores(10.0);
    sample("accepted/own-main").passes(&[]).scores(10.0);
    sample("wrong-answer/drops-duplicates")
        .scores(8.0)
        .says("expected `1 2 2 3`, got `1 2 3`");
    sample("runtime-error/leaks")
        .scores(8.0)
        .says("leaks")
        .says("list.c, line 6");
    sample("compile-error/no-sort")
        .scores(6.0)
        .diagnosed("missing-function")
        .says("`struct node *list_sort(struct node *head)`");
    sample("compile-error/uses-qsort")
        .scores(6.0)
        .diagnosed("forbidden")
        .says("uses qsort");
    sample("compile-error/wrong-signature")
        .scores(0.0)
        .diagnosed("wrong-signature")
        .says("`void list_push(struct node **head, int value)`");
}
