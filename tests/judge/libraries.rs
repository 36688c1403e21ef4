//! Python environments and Java jars.

use crate::faults::check_after;
use crate::rules_support::doubling;
use crate::support::{Folder, needs, skip};
use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use std::process::Command;

const USES_TWICE: &str = "import twice\nprint(twice.of(int(input())))\n";
const GRADE: &str = "grade work --exercise ex --out out";
const LEVELS: &[&str] = match cfg!(target_os = "linux") {
    true => &["", "--isolation confined", "--isolation none"],
    false => &[""],
};

fn shell(course: &Folder, commands: &str) {
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", commands])
        .current_dir(course.path(""))
        .assert()
        .success();
}

/// With an empty virtual environment in `.venv`, and a program that needs the package `twice`.
fn python_course(keys: &str) -> Folder {
    let course = doubling("").with("work/a.py", USES_TWICE);
    course.write("cases/course.toml", format!("[language.python]\n{keys}"));
    shell(&course, "python3 -m venv --without-pip .venv");
    course
}

/// As pip would, in the folder that this expression gives.
fn install_twice(course: &Folder, python: &str, folder: &str, version: &str, factor: u32) {
    shell(
        course,
        &format!(
            "d=$({python} -c 'import site; print({folder})'); mkdir -p $d; cd $d; rm -rf twice*
         mkdir twice twice-{version}.dist-info
         echo 'def of(n): return {factor} * n' > twice/__init__.py
         printf 'Name: twice\\nVersion: {version}\\n' > twice-{version}.dist-info/METADATA"
        ),
    );
}

fn install_in_venv(course: &Folder, version: &str, factor: u32) {
    install_twice(
        course,
        ".venv/bin/python3",
        "site.getsitepackages()[0]",
        version,
        factor,
    );
}

#[test]
fn a_package_of_the_active_or_the_named_environment_works_at_every_level() {
    needs!("python3");
    for (keys, shell) in [
        ("", ". .venv/bin/activate"),
        ("environment = \".venv\"", ""),
    ] {
        let course = python_course(keys);
        install_in_venv(&course, "1.0", 2);
        for level in LEVELS {
            check_after(&course, shell, level).passes(&[]);
        }
    }
}

#[test]
fn a_package_that_the_user_installed_for_themselves_works() {
    needs!("/usr/bin/python3");
    let course = doubling("").with("work/a.py", USES_TWICE);
    let shell = "export PATH=/usr/bin:/bin PYTHONUSERBASE=$PWD/own";
    check_after(&course, shell, "").is("runtime-error");
    install_twice(
        &course,
        "PYTHONUSERBASE=$PWD/own /usr/bin/python3",
        "site.getusersitepackages()",
        "1.0",
        2,
    );
    check_after(&course, shell, "").passes(&[]);
}

#[test]
fn numpy_works_at_every_level_within_the_usual_limits() {
    let import = Command::new("/usr/bin/python3")
        .args(["-c", "import numpy"])
        .output();
    if !import.is_ok_and(|output| output.status.success()) {
        skip("the system's Python has no numpy");
        return;
    }
    let program = "import numpy\nprint((numpy.ones(2, int) @ numpy.full(2, int(input()))))";
    let course =
        doubling("limits = { processes = 1 }\nlanguage.python.requirements = \"needs.txt\"")
            .with("cases/ex/needs.txt", "NumPy >= 1.20\n")
            .with("work/a.py", program);
    for level in LEVELS {
        check_after(&course, "PATH=/usr/bin:/bin", level).passes(&[]);
    }
}

#[test]
fn a_library_that_the_course_needs_is_checked_before_anyone_is_marked() {
    needs!("python3");
    let course = python_course("environment = \".venv\"\nrequirements = \"requirements.txt\"");
    check_after(&course, "", "")
        .is("judge-error")
        .says("requirements.txt");
    let requirements =
        "twice>=2\nwinning ; sys_platform == 'win32'\nolder; python_version < '3.4'\n";
    course.write("requirements.txt", requirements);
    let missing = "needs twice>=2, which is not installed; install what it needs with";
    course
        .process_after("", GRADE)
        .assert()
        .code(2)
        .stdout(contains("twice>=2"));
    assert!(course.read("out/grades.csv").contains("a,a,,"));
    course
        .process_after("", "doctor")
        .assert()
        .code(1)
        .stdout(contains(missing));
    course.write("reference/ex/solution.py", USES_TWICE);
    course
        .process_after("", "verify")
        .assert()
        .failure()
        .stdout(contains("twice>=2"));
    install_in_venv(&course, "1.10", 2);
    check_after(&course, "", "")
        .is("judge-error")
        .says("but version 1.10 is installed");
    install_in_venv(&course, "2.0", 2);
    course.process_after("", GRADE).assert().success();
    assert!(course.read("out/grades.csv").contains("a,a,1,1"));
}

#[test]
fn an_environment_that_is_not_there_stops_only_its_own_language() {
    needs!("gcc", "python3");
    let course = doubling("language.python.environment = \"gone\"");
    course
        .hand_in(&[("a.py", USES_TWICE)])
        .is("judge-error")
        .says("`environment = \"gone\"`");
    course
        .hand_in(&[("a.c", crate::rules_support::C)])
        .passes(&[]);
}

#[test]
fn another_version_of_a_library_runs_the_cases_again() {
    needs!("python3");
    let course = python_course("environment = \".venv\"");
    let grade = |said| {
        drop(
            course
                .process_after("", GRADE)
                .assert()
                .success()
                .stdout(contains(said)),
        )
    };
    install_in_venv(&course, "1.0", 3);
    grade("Ran 1 case");
    grade("Ran 0 cases");
    install_in_venv(&course, "1.1", 2);
    grade("a: 0 → 1");
}

#[test]
fn a_checker_has_the_courses_libraries() {
    needs!("gcc", "python3");
    let course = python_course("environment = \".venv\"");
    install_in_venv(&course, "1.0", 2);
    course.write(
        "cases/ex/exercise.toml",
        format!(
            "compare.program = \"check.py\"\n{}",
            crate::rules_support::DOUBLING
        ),
    );
    course.write(
        "cases/ex/check.py",
        "import sys, twice\nsys.exit(42 if int(input()) == twice.of(3) else 43)",
    );
    course
        .hand_in(&[("a.c", crate::rules_support::C)])
        .passes(&[]);
}

const USES_JAR: &str = "public class A { public static void main(String[] a) { System.out.println(lab.Twice.of(3)); } }";

fn write_jar(course: &Folder, path: &str, factor: u32) {
    let source = format!(
        "package lab; public class Twice {{ public static int of(int n) {{ return {factor} * n; }} }}"
    );
    course.write("jar/Twice.java", source);
    course.write(path, "");
    shell(
        course,
        &format!("javac -d jar jar/Twice.java; rm '{path}'; jar cf '{path}' -C jar lab"),
    );
}

#[test]
fn the_courses_jars_serve_builds_and_runs_and_a_new_one_runs_the_cases_again() {
    needs!("javac", "jar");
    let course = doubling("").with("work/A.java", USES_JAR);
    course.write(
        "cases/course.toml",
        "[language.java]\nclasspath = [\"lib/*.jar\"]",
    );
    check_after(&course, "", "")
        .is("judge-error")
        .says("`lib/*.jar`, which names no file");
    write_jar(&course, "lib/twice 1.jar", 3);
    course.process_after("", GRADE).assert().success();
    write_jar(&course, "lib/twice 1.jar", 2);
    course
        .process_after("", GRADE)
        .assert()
        .success()
        .stdout(contains("A: 0 → 1"));
    for level in LEVELS {
        check_after(&course, "", level).passes(&[]);
    }
}

#[test]
fn a_students_jar_is_named_as_ignored_and_holds_a_mark_that_it_may_cost() {
    needs!("javac", "jar");
    let course = doubling("")
        .with("work/ada/A.java", USES_JAR)
        .with("work/bea/Es1.java", crate::rules_support::JAVA);
    write_jar(&course, "work/ada/lib/twice.jar", 2);
    course.write(
        "work/bea/junit.jar",
        std::fs::read(course.path("work/ada/lib/twice.jar")).unwrap(),
    );
    let said = course.text(&["check", "ex", "work/bea"]);
    assert!(said.contains("junit.jar was ignored"), "{said}");
    course.process_after("", GRADE).assert().success();
    let explained = |who| course.text(&["explain", who, "--out", "out"]);
    let ada = explained("ada");
    assert!(
        ada.contains("rovisional") && ada.contains("twice.jar"),
        "{ada}"
    );
    assert!(!explained("bea").contains("rovisional"));
}
