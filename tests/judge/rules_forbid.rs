//! `forbid` catches what a program uses, and nothing that it only mentions.

use crate::rules_support::doubling;
use crate::support::needs;

/// Each program is `template` with its `@` replaced, beside the entries that it uses.
fn try_out(forbid: &str, file: &str, template: &str, programs: &[(&str, &str)]) {
    let course = doubling(&format!("forbid = {forbid}"));
    for (code, used) in programs {
        let result = course.hand_in(&[(file, &template.replace('@', code))]);
        match *used {
            "" => result.passes(&[]),
            used => result
                .is("compile-error")
                .diagnosed("forbidden")
                .says(&format!("uses {used}.")),
        };
    }
}

#[test]
fn c() {
    needs!("gcc");
    let template =
        "#include <stdio.h>\n#include <ctype.h>\n@\nint main(void) { puts(\"6\"); return 0; }";
    try_out(
        r#"["qsort", "strlen", "isdigit", "memset", "scanf", "goto", "math.h"]"#,
        "a.c",
        template,
        &[
            (
                "/* qsort(a); goto x;\n#include <math.h> */ char *s = \"strlen(s)\"; int qsort;",
                "",
            ),
            (
                "#include <string.h>\nint f(void) { int a[9000] = {0}; return a[1]; }",
                "",
            ),
            (
                "static int qsort(void) { return 1; } int f(void) { return qsort(); }",
                "",
            ),
            (
                "#include <stdlib.h>\n#define SORT(x) q##x\nvoid f(void) { SORT(sort)(0, 0, 0, 0); }",
                "qsort",
            ),
            (
                "#include <string.h>\nsize_t (*length)(const char *) = strlen;",
                "strlen",
            ),
            (
                "#include <string.h>\nint f(int n) { scanf(\"%d\", &n); return isdigit(n) + strlen(\"a\"); }",
                "strlen, isdigit, scanf",
            ),
            (
                "#include <math.h>\nvoid f(void) { x: goto x; }",
                "goto, math.h",
            ),
        ],
    );
}

#[test]
fn cpp() {
    needs!("g++");
    let template = "#include <cstdio>\n#include <algorithm>\n#include <vector>\n@\nint main() { puts(\"6\"); }";
    try_out(
        r#"["std::sort", "max", "stack", "std::vector::insert"]"#,
        "a.cpp",
        template,
        &[
            (
                "struct stack {}; int max(int a) { return a; } void sort() { std::vector<stack> v; v.push_back({}); max(1); } // std::sort",
                "",
            ),
            (
                "namespace s = std;\n#define GO s::sort\nvoid f(int *a) { GO(a, a + 2, [](int x, int y) { return x > y; }); }",
                "std::sort",
            ),
            (
                "using namespace std; void f(vector<int> v) { v.insert(v.end(), max(1, 2)); }",
                "max, std::vector::insert",
            ),
        ],
    );
}

#[test]
fn java() {
    needs!("javac");
    let template = "import static java.util.Arrays.*; import java.util.*;\nclass A { @ public static void main(String[] a) { System.out.println(6); } }";
    try_out(
        r#"["sort", "java.util.TreeSet", "Integer.valueOf"]"#,
        "A.java",
        template,
        &[
            (
                "/* Arrays.sort(a) */ String s = \"TreeSet\"; Integer boxed = 1; void sort() { sort(); }",
                "",
            ),
            (
                "void f(int[] a) { sort(a); Runnable r = TreeSet::new; }",
                "sort, java.util.TreeSet",
            ),
            ("void mine(List<Long> a) { a.s\\u006frt(null); }", "sort"),
        ],
    );
}

#[test]
fn python() {
    needs!("python3");
    try_out(
        r#"["sorted", "sort", "sum", "heapq", "os.path.join", "while"]"#,
        "sort.py",
        "print(6)\n@\n",
        &[
            (
                "# sorted(a) while\ns = 'import heapq'\ndef sorted(a):\n  sum = 0\n  return sum\nsorted([])",
                "",
            ),
            ("class A:\n  def sort(self): pass\nA().sort()", ""),
            ("def sort(a):\n  a.sort()", "sort"),
            (
                "mine = sorted\ndef f(sum): pass\ndef g(a): return f'{sum(a)}'",
                "sorted, sum",
            ),
            ("sum = sum([])", "sum"),
            (
                "from builtins import sorted as mine\nfrom heapq import *",
                "sorted, heapq",
            ),
            (
                "import os as o\no.path.join('a')\n__import__('heapq')\nwhile 0: pass",
                "heapq, os.path.join, while",
            ),
        ],
    );
}

#[test]
fn rust() {
    needs!("rustc");
    try_out(
        r#"["sort", "std::collections::BTreeSet", "std::mem::swap", "for"]"#,
        "a.rs",
        "@\nfn main() { println!(\"6\"); }",
        &[
            (
                "/* v.sort() */ struct A; impl Drop for A { fn drop(&mut self) {} } fn sort() { let _ = r\"BTreeSet\"; crate::sort(); }",
                "",
            ),
            ("fn sort(v: &mut [u8]) { v.sort() }", "sort"),
            (
                "macro_rules! go { ($v:expr) => { <[u8]>::sort($v) } } fn f(v: &mut [u8]) { for _ in 0..1 { go!(v) } }",
                "sort, for",
            ),
            (
                "use std::{collections::*, mem as m}; fn f(_: BTreeSet<u8>) { m::swap(&mut 1, &mut 2) }",
                "std::collections::BTreeSet, std::mem::swap",
            ),
        ],
    );
}

#[test]
fn the_drivers_own_uses_never_count() {
    needs!("gcc", "javac", "python3", "rustc");
    let course = doubling("forbid = [\"abs\"]");
    for (driver, calls, file, source) in [
        (
            "c/driver.c",
            "#include <stdio.h>\n#include <stdlib.h>\nint f(void);\nint main(void) { int (*g)(int) = abs; printf(\"%d\\n\", g(f())); }",
            "a.c",
            "int f(void) { int abs = -6; return abs; }",
        ),
        (
            "java/JudgeDriver.java",
            "public class JudgeDriver { public static void main(String[] a) { System.out.println(Math.abs(A.abs)); } }",
            "A.java",
            "class A { static int abs = -6; }",
        ),
        (
            "python/driver.py",
            "import submission\nprint(abs(submission.f()))",
            "a.py",
            "def f(): return -6",
        ),
        (
            "rust/driver.rs",
            "fn main() { println!(\"{}\", f().abs()); }",
            "a.rs",
            "fn f() -> i32 { -6 }",
        ),
    ] {
        course.write(&format!("cases/ex/driver/{driver}"), calls);
        course.hand_in(&[(file, source)]).passes(&[]);
    }
}

#[test]
fn a_macro_that_only_starts_like_windowss_hides_nothing() {
    needs!("gcc");
    let source = "#define WINNER\nint puts(const char *);\nint main(void) {\n#ifdef WINNER\nwhile (0);\n#endif\nputs(\"6\"); }";
    doubling("forbid = [\"while\"]")
        .hand_in(&[("a.c", source)])
        .diagnosed("forbidden");
}
