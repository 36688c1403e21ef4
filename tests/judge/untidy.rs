//! Submissions as first-year students hand them in.

mod repairs;

use crate::rules_support::{C, CPP, DOUBLING, JAVA, PYTHON, RUST, doubling};
use crate::support::{Folder, needs};

const C_USER: &str = "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { printf(\"%d\\n\", twice(3)); return 0; }\n";
const C_HEADER: &str = "int twice(int n);\n";
const C_PART: &str = "int twice(int n) { return 2 * n; }\n";
const C_OTHER: &str = "int main(void) { return 1; }\n";

#[test]
fn java_files_need_not_match_their_classes_or_packages() {
    needs!("javac");
    let course = doubling("");
    course
        .hand_in(&[("Es1.java", &format!("package lab.one;\n{JAVA}"))])
        .passes(&[]);
    course
        .hand_in(&[("@my work.java", JAVA)])
        .passes(&["built as Es1.java"]);
}

#[test]
fn a_zipped_ide_project_gives_up_its_sources() {
    needs!("javac");
    let course = doubling("");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(course.path("lab.zip")).unwrap());
    for (name, text) in [
        ("lab/src/Es1.java", JAVA),
        ("lab/src/module-info.java", "module lab {}"),
        (
            "lab/test/Es1Test.java",
            "import org.junit.Test; class Es1Test { @Test void t() { Es1.main(null); } }",
        ),
        ("__MACOSX/lab/src/._Es1.java", "\0\x05\x16\x07"),
        ("lab/.idea/Template.java", "class ${NAME} {}"),
        ("lab/bin/Es1.class", "\0\0\0="),
        ("lab/a.exe", "MZ\0\0x"),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let result = &course.json(&["check", "ex", "lab.zip"])["results"][0];
    assert_eq!(result["verdict"], "accepted", "{result}");
    assert!(
        result["repairs"].to_string().contains("Es1Test.java"),
        "{result}"
    );
}

#[test]
fn a_java_helper_may_have_a_main_to_try_it_out() {
    needs!("javac");
    let main = "public class Main { public static void main(String[] a) { System.out.println(Ex.twice(3)); } }";
    let helper = "public class Ex { static int twice(int n) { return 2 * n; } public static void main(String[] a) {} }";
    let test = "public class ExTest { public static void main(String[] a) { Main.main(a); Main.main(a); } }";
    doubling("")
        .hand_in(&[
            ("Main.java", main),
            ("Ex.java", helper),
            ("ExTest.java", test),
        ])
        .passes(&["Main.java was judged"]);
}

#[test]
fn two_scanners_work_or_are_named() {
    needs!("javac");
    let source = "import java.util.Scanner; public class A { public static void main(String[] x) { int a = new Scanner(System.in).nextInt(); System.out.println(a + new Scanner(System.in).nextInt()); } }";
    let case = "[[case]]\nname = \"a\"\nstdin = \"1\\n2\\n\"\nstdout = \"3\\n\"";
    Folder::exercise(case)
        .hand_in(&[("A.java", source)])
        .says("Make one Scanner");
    Folder::exercise(&format!("io = \"terminal\"\n{case}"))
        .hand_in(&[("A.java", source)])
        .passes(&[]);
}

#[test]
fn sources_are_read_in_the_encoding_they_were_saved_in() {
    needs!("gcc", "python3");
    let c = "#include <stdio.h>\r\nint main(void) { puts(\"perché\"); return 0; }\r\n";
    let latin = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<u8>>();
    let utf16 = format!("\u{feff}{c}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (file, bytes, repairs) in [
        ("a.c", latin(c), &["Latin-1"][..]),
        ("a.c", utf16, &["UTF-16"]),
        ("a.c", format!("\u{feff}{c}").into(), &["BOM"]),
        (
            "a.c",
            [c.as_bytes(), &latin("// è\n")].concat(),
            &["Latin-1"],
        ),
        ("a.py", latin("print('perché')"), &["Latin-1"]),
        (
            "a.py",
            latin("# -*- coding: latin-1 -*-\nprint('perché')"),
            &[],
        ),
    ] {
        let course = Folder::exercise("[[case]]\nname = \"a\"\nstdout = \"perché\\n\"");
        course
            .with(&format!("work/{file}"), bytes)
            .judged(&[])
            .passes(repairs);
    }
}

#[test]
fn any_file_name_will_do() {
    needs!("gcc", "g++", "python3", "rustc");
    let course = doubling("");
    for (name, source) in [
        ("città.c", C),
        ("my first program (1).c", C),
        ("-x.c", C),
        ("@a.c", C),
        ("$(x).c", C),
        ("it's \"{main}\".c", C),
        ("-c.py", PYTHON),
        ("-es 1.2.rs", RUST),
    ] {
        course.hand_in(&[(name, source)]).passes(&[]);
    }
    course
        .hand_in(&[("MAIN.C", C)])
        .passes(&["built as MAIN.c"]);
    course
        .hand_in(&[("MAIN.C", CPP)])
        .passes(&["built as MAIN.cpp"]);
    course.hand_in(&[("a.c.txt", C)]).passes(&["built as a.c"]);
    course
        .hand_in(&[("a.c", C), ("old.c.txt", C_OTHER)])
        .passes(&[]);
    doubling("[language.c]\nbuild = [\"sh\", \"-c\", \"gcc {sources} -o {program}\"]")
        .hand_in(&[("$(exit 1); a.c", C)])
        .passes(&[]);
}

#[test]
fn of_two_programs_the_named_one_is_judged() {
    needs!("gcc", "python3");
    let course = doubling("submitted_as = [\"es1*\"]");
    course
        .hand_in(&[("ex.c", C), ("ex (old).c", C_OTHER)])
        .passes(&["ex.c was judged"]);
    course
        .hand_in(&[("ES1_rossi.py", PYTHON), ("es2.c", C_OTHER)])
        .passes(&["ES1_rossi.py"]);
    course
        .hand_in(&[("a.c", C), ("copy/a.c", C)])
        .passes(&["a.c was judged"]);
    course
        .hand_in(&[
            ("es1/main.c", C_USER),
            ("es1/twice.h", C_HEADER),
            ("es1/twice.c", C_PART),
            ("es2/main.c", C_OTHER),
            ("es2/twice.h", "#error"),
            ("es2/twice.c", "int twice(int n) { return n; }"),
        ])
        .passes(&["es1/main.c"]);
    course
        .hand_in(&[("a.c", C), ("b.c", C_OTHER)])
        .is("missing")
        .diagnosed("several-programs")
        .says("a.c, b.c");
}

#[test]
fn spare_files_do_not_spoil_a_c_program() {
    needs!("gcc");
    let course = doubling("");
    let program = [("main.c", C_USER), ("twice.h", C_HEADER)];
    let with = |more: &[(&str, &str)]| course.hand_in(&[&program, more].concat());
    with(&[
        ("twice.c", C_PART),
        ("twice_old.c", "int twice(int n) { return n; }"),
    ])
    .passes(&["twice_old.c"]);
    with(&[("twice.c", C_PART), ("notes.c", "to do")]).passes(&["notes.c"]);
    with(&[("twice.c", &format!("{C_PART}{C_OTHER}"))]).passes(&["`main` of its own"]);
    with(&[("twice.c", "int twice(int n) { return m; }")])
        .is("compile-error")
        .says("twice.c:1");
}

#[test]
fn python_starts_at_the_script_and_not_at_its_modules_or_tests() {
    needs!("python3");
    doubling("")
        .hand_in(&[
            (
                "lab/run.py",
                "from tools import (\n  maths,\n)\nprint(maths.twice(int(input())))",
            ),
            ("lab/tools/__init__.py", ""),
            (
                "lab/tools/maths.py",
                "def twice(n):\n  return 2 * n\nif __name__ == '__main__':\n  print(twice(1))",
            ),
            (
                "lab/test_run.py",
                "import run\nassert run.maths.twice(2) == 4",
            ),
            ("lab/draft.py", "def broken(:"),
            ("lab/venv/pyvenv.cfg", "home = x"),
            ("lab/venv/bin/activate_this.py", "print(1)"),
        ])
        .passes(&["run.py was judged"]);
}

#[test]
fn what_is_no_source_is_named() {
    let course = doubling("");
    course
        .hand_in(&[("lab.pdf", "%PDF-1.7")])
        .is("missing")
        .diagnosed("no-source")
        .says("lab.pdf");
    course
        .hand_in(&[("lab.rar", "Rar!\x1a\x07\0x")])
        .is("missing")
        .says("lab.rar");
    course
        .hand_in(&[("a.c", " \n")])
        .is("missing")
        .says("a.c is empty");
    course
        .hand_in(&[("a.c", "{\\rtf1 int main}")])
        .is("missing")
        .says("not plain text");
    course
        .hand_in(&[("a.c", &"int x;\n".repeat(1_300_000))])
        .is("missing")
        .says("8 MiB");
}

#[test]
fn one_error_is_found_among_five_thousand_warnings() {
    needs!("gcc");
    let source = format!(
        "{}int main(void) {{ return lost; }}",
        "#warning again\n".repeat(5000)
    );
    let result = doubling("").hand_in(&[("a.c", &source)]);
    result.is("compile-error").says("a.c:5001").says("lost");
    assert!(result.0.to_string().len() < 3000);
}

#[test]
fn code_that_only_the_courses_flags_refuse_is_a_matter_of_dialect() {
    needs!("gcc");
    let course = Folder::exercise(DOUBLING).with(
        "cases/course.toml",
        "[language.c]\nbuild = [\"gcc\", \"-ansi\", \"{sources}\", \"-o\", \"{program}\"]",
    );
    course.hand_in(&[("a.c", C)]).passes(&[]);
    course
        .hand_in(&[("a.c", &format!("// doubles\n{C}"))])
        .is("compile-error")
        .diagnosed("dialect")
        .says("-ansi");
    course
        .hand_in(&[("a.c", &format!("// doubles\n{C} }}"))])
        .is("compile-error")
        .says("2 errors")
        .says("allow no `//` comments");
    course
        .hand_in(&[("a.c", &format!("{C} }}"))])
        .is("compile-error")
        .diagnosed(());
}

#[test]
fn a_handed_out_course_is_no_part_of_the_students_work() {
    needs!("gcc");
    doubling("")
        .hand_in(&[
            ("lab/a.c", C),
            ("lab/cases/ex/exercise.toml", DOUBLING),
            ("lab/cases/ex/driver/c/driver.c", C_OTHER),
            ("lab/reference/ex/solution.c", C_OTHER),
        ])
        .passes(&[]);
}

#[test]
fn a_closing_input_is_left_out() {
    needs!("python3");
    let course = doubling("");
    for source in [
        "print(2 * int(input()))\ninput()\n",
        "print(2 * int(input()))\r\nkey = input('Press Enter…')  # wait\r\nexit(0)\r\n\r\n",
        "def main():\n  print(2 * int(input()))\n  input(\"Bye\")\n\nif __name__ == '__main__':\n  main()",
        "try:\n  print(2 * int(input()))\nfinally:\n  input()",
    ] {
        course
            .hand_in(&[("a.py", source)])
            .passes(&["holds the window"]);
    }
    let in_a_loop = "n = ''\nwhile True:\n  if n:\n    print(2 * int(n))\n    break\n  n = input()";
    course.hand_in(&[("a.py", in_a_loop)]).passes(&[]);
    doubling("repairs = false")
        .hand_in(&[("a.py", "print(2 * int(input()))\ninput()")])
        .is("runtime-error");
}

#[test]
fn python_packages_are_imported_as_the_student_ran_them() {
    needs!("python3");
    let course = doubling("");
    let add = "def add(a, b):\n  return a + b\n";
    for (main, import, other) in [
        ("calc/__main__.py", "from .ops import add", "calc/ops.py"),
        ("__main__.py", "from . import ops\nadd = ops.add", "ops.py"),
        ("calendar/run.py", "from .ops import add", "calendar/ops.py"),
        ("src/main.py", "from src.ops import add", "src/ops.py"),
        ("main.py", "from src import ops\nadd = ops.add", "ops.py"),
        (
            "a/b/main.py",
            "import a.b.ops\nadd = a.b.ops.add",
            "a/b/ops.py",
        ),
        ("p/app/main.py", "from lib.ops import add", "p/lib/ops.py"),
        ("p/app/main.py", "from ..lib.ops import add", "p/lib/ops.py"),
        (
            "src/main.py",
            "from src.lib import add",
            "src/lib/__init__.py",
        ),
        ("main.py", "from operator import add", "add.py"),
    ] {
        let text = format!("{import}\nif __name__ == '__main__':\n  print(add(int(input()), 3))");
        course.hand_in(&[(main, &text), (other, add)]).passes(&[]);
    }
    course
        .hand_in(&[
            ("calc/__main__.py", "from .ops import add\nadd(1, '')"),
            ("calc/ops.py", add),
        ])
        .says("ops.py, line 2");
}

#[test]
fn a_visual_studio_project_builds() {
    needs!("g++");
    let body = "{ int n; scanf(\"%d\", &n); _tprintf(_T(\"%d\\n\"), 2 * n);";
    for main in [
        format!("int _tmain(int argc, _TCHAR* argv[]) {body} return 0; }}"),
        format!("void _tmain() {body} }}"),
        format!("int main() {body} }}"),
    ] {
        let stdafx = "#pragma once\r\n#include \"targetver.h\"\r\n#include <stdio.h>\r\n#include <tchar.h>\r\n";
        doubling("")
            .hand_in(&[
                ("Lab.sln", "Microsoft Visual Studio Solution File"),
                ("Lab/Work.cpp", &format!("#include \"stdafx.h\"\r\n{main}")),
                ("Lab/stdafx.cpp", "#include \"stdafx.h\"\r\n"),
                ("Lab/stdafx.h", stdafx),
                (
                    "Lab/targetver.h",
                    "#pragma once\r\n#include <SDKDDKVer.h>\r\n",
                ),
            ])
            .is("accepted");
    }
}

#[test]
fn a_public_constructor_costs_the_dice_two_points() {
    needs!("javac");
    let source =
        include_str!("../../reference/dice-sum/compile-error/public-constructor/InsiemeDadi.java");
    let folder = Folder::new().with("InsiemeDadi.java", source);
    let result = &folder.json(&["check", "dice-sum", "InsiemeDadi.java"])["results"][0];
    assert_eq!(result["score"], 28.0, "{result}");
    assert!(result.to_string().contains("private InsiemeDadi(int, int)"));
}

#[test]
fn c_and_cpp_files_are_built_together() {
    needs!("gcc", "g++");
    let only_c = "#include <stdlib.h>\nint twice(int n) { int *new = malloc(sizeof n); *new = 2 * n; return *new; }";
    let as_c = "extern \"C\" int twice(int n);\n";
    for settings in ["", "languages = [\"cpp\"]\nforbid = [\"qsort\"]"] {
        for (header, part) in [(C_HEADER, C_PART), (as_c, C_PART), (as_c, only_c)] {
            let files = [("main.cpp", C_USER), ("twice.h", header), ("add.c", part)];
            doubling(settings).hand_in(&files).passes(&[]);
        }
    }
    let course = doubling("");
    let in_cpp = "#include <string>\nextern \"C\" int twice(int n) { return std::string(2 * n, 'x').size(); }";
    course
        .hand_in(&[
            ("main.c", C_USER),
            ("twice.h", C_HEADER),
            ("add.cpp", in_cpp),
        ])
        .passes(&[]);
    let broken = "int twice(int n) { return m; }";
    course
        .hand_in(&[
            ("main.cpp", C_USER),
            ("twice.h", C_HEADER),
            ("add.c", broken),
        ])
        .says("add.c:1");
}

#[test]
fn a_java_25_main_runs_or_the_version_is_named() {
    needs!("javac");
    let body = "void main() { System.out.println(6); }";
    for (file, source) in [
        ("Twice.java", body.to_owned()),
        (
            "my lab.java",
            format!("public record Pair(int a) {{}}\n{body}"),
        ),
        ("Twice.java", format!("class Twice {{ {body} }}")),
    ] {
        let result = doubling("").hand_in(&[(file, &source)]);
        let version = result.0["compiler"]["version"].as_str().unwrap();
        let major = version.split([' ', '.', '-']).nth(1).unwrap();
        match major.parse::<u32>().unwrap() {
            25.. => result.is("accepted"),
            _ => result.is("compile-error").says("Java 25").says(version),
        };
    }
}
