//! Whose fault a failure is: the machine's never becomes a student's, nor the other way round.

use crate::rules_support::{C, DOUBLING, Judged, doubling};
use crate::support::{Folder, needs};
use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use std::fs;

pub fn check_after(course: &Folder, shell: &str, flags: &str) -> Judged {
    let words = format!("--format json check ex work {flags}");
    let output = course.process_after(shell, &words).output().unwrap();
    let json: Result<serde_json::Value, _> = serde_json::from_slice(&output.stdout);
    Judged(json.unwrap_or_else(|_| panic!("{output:?}"))["results"][0].take())
}

/// Zeroes the middle of each cached file of this name, and keeps its size.
pub fn damage_cached(course: &Folder, is_chosen: impl Fn(&std::path::Path) -> bool) -> usize {
    let files = walkdir::WalkDir::new(course.path("cache"))
        .into_iter()
        .flatten();
    let damage = |file: &walkdir::DirEntry| {
        let mut bytes = fs::read(file.path()).ok()?;
        let length = bytes.len();
        bytes[length / 4..length / 2].fill(0);
        fs::write(file.path(), bytes).ok()
    };
    files
        .filter(|file| is_chosen(file.path()) && damage(file).is_some())
        .count()
}

#[test]
fn a_cached_small_program_does_not_vouch_for_a_compiler_that_broke_since() {
    needs!("gcc");
    let course = doubling("").with("work/a.c", "int main(void) { int }");
    course.install(
        "gcc",
        "PATH=/usr/bin:/bin\nexec gcc $(cat \"${0%/*}/flags\") \"$@\"",
    );
    course.write("tools/bin/flags", "");
    check_after(&course, "", "").is("compile-error");
    course.write("work/a.c", C);
    for (flags, words) in [("-nostdinc", ".h"), ("-fuse-ld=gone", "gone")] {
        course.write("tools/bin/flags", flags);
        check_after(&course, "", "").is("judge-error").says(words);
    }
}

#[test]
fn a_damaged_cache_is_made_again() {
    needs!("gcc", "python3");
    for (file, source) in [("a.c", C), ("a.py", crate::rules_support::PYTHON)] {
        let course = doubling("").with(&format!("work/{file}"), source);
        check_after(&course, "", "").passes(&[]);
        assert!(
            damage_cached(&course, |path| path.ends_with("program/program")
                || path.ends_with(file))
                > 0
        );
        check_after(&course, "", "").passes(&[]);
        damage_cached(&course, |_| true);
        check_after(&course, "", "").passes(&[]);
    }
}

#[test]
fn the_bundled_course_is_mended_in_the_cache() {
    let folder = Folder::new();
    let show = || folder.process_after("", "show strip").assert().success();
    let statement = show().get_output().stdout.clone();
    assert!(damage_cached(&folder, |_| true) > 0);
    show().stdout(statement);
}

#[test]
fn a_hard_limit_below_the_courses_is_named() {
    needs!("gcc");
    let course = doubling("limits = { stack = \"64MiB\", cpu = \"5s\" }").with("work/a.c", C);
    for (limit, words) in [
        (
            "-s 8192",
            "64 MiB of stack, and the hard limit here is 8 MiB",
        ),
        ("-v 400000", "ulimit -H -v"),
        ("-d 400000", "ulimit -H -d"),
        ("-f 10000", "ulimit -H -f"),
        ("-t 4", "ulimit -H -t"),
    ] {
        let shell = format!("ulimit {limit}");
        check_after(&course, &shell, "")
            .is("judge-error")
            .says(words);
        let mut grade = course.process_after(&shell, "grade work --exercise ex --out out");
        grade.assert().code(2).stderr(contains(words));
        assert!(!course.path("out").exists());
    }
    let mut doctor = course.process_after("ulimit -s 8192; PATH=/nowhere", "doctor");
    doctor.assert().code(1).stdout(contains("ulimit -H -s"));
}

#[test]
fn a_soft_limit_or_a_hard_one_that_suffices_changes_nothing() {
    needs!("gcc");
    let large = C.replace("int n;", "int n; static char room[1 << 30]; room[9] = 1;");
    check_after(
        &doubling("").with("work/a.c", large),
        "ulimit -S -v 900000 -d 900000",
        "",
    )
    .is("accepted");
    check_after(&doubling("").with("work/a.c", C), "ulimit -s 8192", "").passes(&[]);
}

#[test]
fn no_text_of_a_student_makes_a_failure_the_judges() {
    needs!("gcc", "make", "rustc");
    let killed = "gcc: fatal error: Killed signal terminated program cc1";
    for (file, source) in [
        ("a.c", "#include \"No space left on device\"".to_owned()),
        (
            "a.c",
            "_Static_assert(0, \"No space\" \" left on device\");".into(),
        ),
        ("a.c", format!("#line 1 \"{killed}\\n\"\n#error\n")),
        (
            "a.c",
            "__asm__(\".print \\\"virtual memory exhausted: Cannot allocate memory\\\"; .err\");"
                .into(),
        ),
        (
            "a.rs",
            "compile_error!(\"No space left on device\"); fn main() {}".into(),
        ),
    ] {
        doubling("").hand_in(&[(file, &source)]).is("compile-error");
    }
    for command in [
        format!("echo '{killed}' >&2; false"),
        "kill -9 $$PPID".into(),
    ] {
        let makefile = format!("a:\n\t{command}\n");
        doubling("make = \"a\"")
            .hand_in(&[("a.c", C), ("Makefile", &makefile)])
            .is("compile-error");
    }
    doubling("make = \"a\"\nprovide = [\"Makefile\"]")
        .with("cases/ex/provided/Makefile", "a: a.c\n")
        .hand_in(&[(
            "a.c",
            "#line 1 \"Makefile\"\n#error : *** missing separator.  Stop.\n",
        )])
        .is("compile-error");
    let complains = "#include <stdio.h>\nint main(void) { fputs(\"LeakSanitizer has encountered a fatal error\", stderr); return 99; }";
    doubling("memcheck = true")
        .hand_in(&[("a.c", complains)])
        .is("runtime-error");
}

#[test]
fn a_sanitizer_with_no_leak_check_says_so_and_gives_no_mark() {
    needs!("gcc");
    let course = doubling("memcheck = true\n[language.c]\nsanitize = [\"-fsanitize=null\"]");
    course.hand_in(&[("a.c", C)]).passes(&["no leak check"]);
    let mut grade = course.judge(&["grade", "work", "--exercise", "ex", "--out", "out"]);
    grade.assert().code(2).stdout(contains("no leak check"));
    assert!(course.read("out/grades.csv").contains("a,a,,"));
    let mut doctor = course.process_after("", "doctor");
    doctor.assert().stdout(contains("no leak check"));
}

#[test]
fn only_the_time_that_an_oracle_takes_is_added_to_the_wall_limit() {
    needs!("gcc", "python3");
    let course = |thinking: u32| {
        let settings = "limits = { wall = \"1s\" }\noracle = { program = \"oracle.py\" }";
        let oracle = format!(
            "import sys, time\ntime.sleep({thinking})\nprint(3)\nsys.exit(42 if input() == '6' else 43)"
        );
        Folder::exercise(&format!("{settings}\n{DOUBLING}")).with("cases/ex/oracle.py", oracle)
    };
    let sleeps = format!(
        "#include <unistd.h>\n{}",
        C.replace("int n;", "int n; sleep(8);")
    );
    course(0).hand_in(&[("a.c", &sleeps)]).is("time-limit");
    course(2).hand_in(&[("a.c", C)]).is("accepted");
}

/// Without isolation, so that programs can leave a note of when they ran.
#[test]
fn a_program_that_sleeps_is_tried_again_once_and_holds_nobody_up() {
    needs!("gcc");
    let cases =
        String::from_iter((0..6).map(|n| format!("[[case]]\nname = \"c{n}\"\nstdout = \"\"\n")));
    let course = Folder::exercise(&format!("limits = {{ wall = \"500ms\" }}\n{cases}"));
    let log = course.shared_file("runs");
    let source = format!(
        "#include <stdio.h>\n#include <unistd.h>\nint main(void) {{ FILE *f = fopen({log:?}, \"a\"); fputs(\"x\", f); fclose(f); sleep(20); }}"
    );
    course.write("work/a.c", source);
    course
        .judged(&["--isolation", "none", "--jobs", "3"])
        .is("time-limit");
    assert_eq!(course.read("runs").len(), 7);
}
