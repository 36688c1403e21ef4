//! Recipes, the build cache, and toolchains that are missing or broken.

use crate::rules_support::{C, CPP, JAVA, Judged, PYTHON, RUST, doubling};
use crate::support::{Folder, needs};
use std::os::unix::fs::MetadataExt;
use std::{env, fs};

#[test]
fn each_language_builds_from_a_file() {
    needs!("gcc", "g++", "javac", "python3", "rustc");
    for (file, source, language) in [
        ("a.c", C, "c"),
        ("a.cpp", CPP, "cpp"),
        ("Es1.java", JAVA, "java"),
        ("a.py", PYTHON, "python"),
        ("a.rs", RUST, "rust"),
    ] {
        assert_eq!(
            Judged(doubling("").check(file, source)).passes(&[]).0["language"],
            language
        );
    }
}

#[test]
fn each_language_builds_from_a_folder() {
    needs!("gcc", "g++", "javac", "python3", "rustc");
    let course = doubling("");
    for files in [
        &[
            (
                "src/a.c",
                "#include <stdio.h>\n#include \"../six.h\"\nint main(void) { puts(six()); }",
            ),
            ("six.h", "char *six(void);"),
            ("b.c", "char *six(void) { return \"6\"; }"),
        ][..],
        &[
            (
                "a.cpp",
                "#include <cstdio>\n#include \"n.hpp\"\nint main() { puts(lab::six()); }",
            ),
            ("n.hpp", "namespace lab { const char *six(); }"),
            (
                "b.cc",
                "namespace lab { const char *six() { return \"6\"; } }",
            ),
        ],
        &[
            (
                "src/app/A.java",
                "package app; public class A { public static void main(String[] a) { System.out.println(lib.B.SIX); } }",
            ),
            (
                "src/lib/B.java",
                "package lib; public class B { public static int SIX = 6; }",
            ),
        ],
        &[
            ("a.py", "import b\nprint(b.SIX)"),
            ("b.py", "SIX = int('6')"),
        ],
        &[
            (
                "main.rs",
                "mod b; fn main() { println!(\"{}\", b::c::SIX); }",
            ),
            ("b/mod.rs", "pub mod c;"),
            ("b/c.rs", "pub const SIX: u8 = 6;"),
        ],
    ] {
        course.hand_in(files).passes(&[]);
    }
}

#[test]
fn a_syntax_error_is_shown_with_its_line() {
    needs!("g++", "javac", "python3", "rustc");
    let course = doubling("");
    for (file, source, place) in [
        ("a.cpp", "\nint main() { int }", "a.cpp:2"),
        ("A.java", "\nclass A { int }", "A.java:2"),
        ("a.py", "\nprint(", "line 2"),
        ("a.rs", "\nfn main() { let }", "a.rs:2"),
        ("a.c", "int mian(void) { return 0; }", "no `main`"),
        (
            "A.java",
            "class A { static void mian(String[] a) {} }",
            "no `main`",
        ),
    ] {
        course
            .hand_in(&[(file, source)])
            .is("compile-error")
            .says(place);
    }
}

#[test]
fn a_course_sets_its_own_flags_and_languages() {
    needs!("gcc");
    doubling("[language.c]\nbuild = [\"gcc\", \"-DSIX=\\\"6\\\"\", \"{sources}\", \"-o\", \"{program}\"]")
        .hand_in(&[("a.c", "#include <stdio.h>\nint main(void) { puts(SIX); return 0; }")])
        .passes(&[]);
    let shell = doubling(
        "[language.shell]\nextensions = [\"sh\"]\nbuild = [\"sh\", \"-n\", \"{main}\"]\nrun = [\"sh\", \"{folder}/{main}\"]",
    );
    assert_eq!(
        shell
            .hand_in(&[("a.sh", "read n; echo $((2 * n))")])
            .passes(&[])
            .0["language"],
        "shell"
    );
    shell.hand_in(&[("a.sh", "if")]).is("compile-error");
}

/// Judges `work` with a cache of its own, and the installed tools before those of `path`.
fn judge_with_tools(course: &Folder, path: &str, flags: &[&str]) -> (Option<i32>, Judged) {
    let output = course
        .process(&[&["--format", "json", "check", "ex", "work"], flags].concat())
        .env(
            "PATH",
            format!("{}:{path}", course.path("tools/bin").display()),
        )
        .env("JUDGE_CACHE", course.path("cache"))
        .output()
        .unwrap();
    let mut json: serde_json::Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    (output.status.code(), Judged(json["results"][0].take()))
}

fn path() -> String {
    env::var("PATH").unwrap()
}

#[test]
fn builds_are_kept_by_content_recipe_and_compiler() {
    needs!("gcc");
    let course = doubling("").with("work/a.c", C);
    let compiler = |version: &str| {
        format!("[ \"$1\" = --version ] && exec echo {version}\nPATH=/usr/bin:/bin exec gcc \"$@\"")
    };
    course.install("gcc", &compiler("1"));
    let built = |flags: &[&str]| {
        judge_with_tools(&course, &path(), flags).1.passes(&[]);
        let files = walkdir::WalkDir::new(course.path("cache"))
            .into_iter()
            .flatten();
        let records = files.filter(|file| file.file_name() == "build.json");
        records
            .map(|file| fs::metadata(file.path()).unwrap().ino())
            .collect::<std::collections::BTreeSet<_>>()
    };
    let first = built(&[]);
    assert_eq!((first.len(), built(&[])), (1, first));
    course.write("work/a.c", format!("{C}\n"));
    assert_eq!(built(&[]).len(), 2);
    course.write(
        "cases/course.toml",
        "[language.c]\nbuild = [\"gcc\", \"{sources}\", \"-o\", \"{program}\"]",
    );
    assert_eq!(built(&[]).len(), 3);
    course.install("gcc", &compiler("2.0"));
    let before = built(&[]);
    assert_eq!(before.len(), 4);
    assert_eq!(built(&["--no-cache"]).difference(&before).count(), 1);
}

#[test]
fn a_linked_compiler_keeps_the_name_that_says_what_it_is() {
    needs!("gcc");
    let course = doubling("").with("work/a.c", C);
    let script = "case $0 in */for-c) PATH=/usr/bin:/bin exec gcc \"$@\";; esac; exit 1";
    course.install("any", script);
    for (link, target) in [("bin/for-c", "any"), ("gcc", "bin/for-c")] {
        std::os::unix::fs::symlink(target, course.path("tools").join(link)).unwrap();
    }
    let path = format!("{}:{}", course.path("tools").display(), path());
    judge_with_tools(&course, &path, &[]).1.passes(&[]);
}

#[track_caller]
fn is_a_fault(course: &Folder, path: &str, words: &str) {
    let (code, result) = judge_with_tools(course, path, &[]);
    result.is("judge-error").says(words);
    assert!(
        code == Some(2) && result.0["score"].is_null(),
        "{code:?} {}",
        result.0
    );
}

#[test]
fn a_missing_or_broken_toolchain_is_never_the_students_error() {
    needs!("gcc");
    let course = doubling("").with("work/a.c", C);
    is_a_fault(&course, "/nowhere", "`gcc` is not installed");
    course.install("gcc", "echo 'a.c:1:1: error: cc1 is gone' >&2; exit 1");
    is_a_fault(&course, &path(), "cc1 is gone");
    for (recipe, words) in [
        (
            "build = [\"gcc\", \"--no-such-flag\", \"{sources}\", \"-o\", \"{program}\"]",
            "--no-such-flag",
        ),
        ("build = [\"gcc\", \"{sources}\"]", "leaves nothing"),
        ("run = [\"false\", \"{program}\"]", "cannot run"),
    ] {
        is_a_fault(
            &doubling(&format!("[language.c]\n{recipe}")).with("work/a.c", C),
            &path(),
            words,
        );
    }
}

#[test]
fn a_compiler_that_the_machine_fails_is_never_the_students_error() {
    needs!("gcc");
    let course = doubling("").with("work/a.c", format!("{C}\n// large"));
    for (failure, words) in [
        ("kill -9 $$", "was killed"),
        (
            "echo 'gcc: fatal error: Killed signal terminated program cc1'",
            "cc1",
        ),
        (
            "echo 'virtual memory exhausted: Cannot allocate memory'",
            "overloaded",
        ),
    ] {
        // The language's own small program still builds.
        let gcc = format!(
            "PATH=/usr/bin:/bin\nif grep -qs large a.c; then {failure} >&2; exit 1; fi\nexec gcc \"$@\""
        );
        course.install("gcc", &gcc);
        is_a_fault(&course, &path(), words);
    }
    for source in [
        "#error No space left on device",
        "int main() { puts(\"Cannot allocate memory\") }",
    ] {
        doubling("").hand_in(&[("a.c", source)]).is("compile-error");
    }
}

#[test]
fn trouble_with_make_or_the_provided_makefile_is_never_the_students_error() {
    needs!("gcc", "make");
    let course = doubling("make = \"a\"\nprovide = [\"Makefile\"]").with("work/a.c", C);
    for (makefile, words) in [
        ("a: a.c\n  gcc a.c -o a\n", "missing separator"),
        ("other:\n", "No rule"),
    ] {
        let course = doubling("make = \"lab\"\nprovide = [\"Makefile\"]").with("work/a.c", C);
        is_a_fault(
            &course.with("cases/ex/provided/Makefile", makefile),
            &path(),
            words,
        );
    }
    course.write("cases/ex/provided/Makefile", "a: a.c\n");
    course.install("gcc", "exit 0");
    is_a_fault(&course, "/nowhere", "`make` is not installed");
    fs::remove_file(course.path("tools/bin/gcc")).unwrap();
    course.install("make", "exit 127");
    is_a_fault(&course, &path(), "`make` cannot start");
}
