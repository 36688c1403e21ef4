//! Exercises that ask for functions, which a driver calls.

use crate::rules_support::doubling;
use crate::support::{Folder, needs};

const C_DRIVER: &str = "#include <stdio.h>\nint twice(int n);\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n";

fn driven(driver: &str, text: &str) -> Folder {
    doubling("warnings = \"fail\"").with(&format!("cases/ex/driver/{driver}"), text)
}

/// `right` passes alone and beside `main`; `wrong` holds a misfit and how the report quotes it.
fn try_driver(
    course: &Folder,
    file: &str,
    [right, with_main, absent]: [&str; 3],
    wrong: &[(&str, &str)],
    required: &str,
) {
    course.hand_in(&[(file, right)]).passes(&[]);
    course.hand_in(&[(file, with_main)]).passes(&[]);
    let required = format!("requires `{required}`");
    course
        .hand_in(&[(file, absent)])
        .is("compile-error")
        .diagnosed("missing-function")
        .says(&required);
    for (source, found) in wrong {
        let result = course.hand_in(&[(file, source)]);
        result
            .is("compile-error")
            .diagnosed("wrong-signature")
            .says(&required)
            .says(&format!("has `{found}`"));
    }
}

#[test]
fn c_and_cpp() {
    needs!("gcc", "g++");
    let right = "int twice(int n) { return 2 * n; }\n";
    let with_main = format!("{right}int main() {{ twice(1); }}");
    let wrong = [
        (
            "double twice(int n) { return 2 * n; }",
            "double twice(int n)",
        ),
        (
            "#include <stdio.h>\nint twice(int n,\n  int m)\n{ return m * n; }",
            "int twice(int n, int m)",
        ),
        (
            "int twice(double n) { return 2 * n; }",
            "int twice(double n)",
        ),
        (
            "static int twice(int n) { return 2 * n; }",
            "static int twice(int n)",
        ),
    ];
    for language in ["c", "cpp"] {
        let course = driven(&format!("{language}/driver.{language}"), C_DRIVER);
        let sources = [right, &with_main, "int twise(int n) { return 2 * n; }"];
        try_driver(
            &course,
            &format!("driver.{language}"),
            sources,
            &wrong,
            "int twice(int n)",
        );
    }
}

#[test]
fn java() {
    needs!("javac");
    let driver = "// requires: static int twice(int n)\npublic class JudgeDriver { public static void main(String[] a) { System.out.println(Lab.twice(3)); } }";
    let sources = [
        "class Lab { static int twice(int n) { return 2 * n; } }",
        "package one; public class Lab { static int twice(int n) { return 2 * n; } public static void main(String[] a) {} }",
        "class Lab { static int twise(int n) { return 2 * n; } }",
    ];
    let wrong = [
        (
            "class Lab { public int twice(int n) { return 2 * n; } }",
            "public int twice(int n)",
        ),
        (
            "class Lab { static int twice(String n) { return 2; } }",
            "static int twice(String n)",
        ),
    ];
    let course = driven("java/JudgeDriver.java", driver);
    try_driver(
        &course,
        "Lab.java",
        sources,
        &wrong,
        "static int twice(int n)",
    );
    course
        .hand_in(&[("A.java", "class A {}")])
        .diagnosed("missing-function")
        .says("requires `Lab`");
}

#[test]
fn python() {
    needs!("python3");
    let course = driven(
        "python/driver.py",
        "# requires: twice(n)\nfrom submission import twice\nprint(twice(int(input())))",
    );
    let with_main = "from __future__ import annotations\nK = 0\nwhile K < 2:\n  K += 1\ndef twice(n: Later):\n  return K * n\ndef ask():\n  return int(input('n? '))\nprint('Hello')\nn = 0\nn = ask()\nwhile n != 1:\n  pass\n";
    let sources = [
        "def twice(n):\n  return 2 * n",
        with_main,
        "def twise(n):\n  return 2 * n",
    ];
    try_driver(
        &course,
        "submission.py",
        sources,
        &[("def twice(n, m):\n  return 0", "twice(n, m)")],
        "twice(n)",
    );
    course
        .hand_in(&[
            ("lib.py", sources[0]),
            ("main.py", "import lib\nprint(lib.twice(1))"),
        ])
        .passes(&["lib.py"]);
    course
        .hand_in(&[("a.py", "def twice(n):\n  return len(n)")])
        .is("runtime-error")
        .says("a.py, line 2");
}

#[test]
fn rust() {
    needs!("rustc", "cargo");
    let course = driven(
        "rust/driver.rs",
        "// requires: fn twice(n: i32) -> i32\nfn main() {\n    let six = twice(3);\n    println!(\"{six}\");\n}",
    );
    let right = "fn twice(n: i32) -> i32 { 2 * n }\n";
    let with_main = format!("{right}fn main() -> Result<(), ()> {{ twice(1); Ok(()) }}");
    let wrong = [
        (
            "fn twice(n: &str) -> usize { n.len() }",
            "fn twice(n: &str) -> usize",
        ),
        ("pub fn twice(_n: i32) {}", "pub fn twice(_n: i32)"),
    ];
    try_driver(
        &course,
        "a.rs",
        [right, &with_main, "fn twise() {}"],
        &wrong,
        "fn twice(n: i32) -> i32",
    );
    let manifest = "[package]\nname = \"lab\"\nedition = \"2021\"\nversion = \"0.1.0\"";
    course
        .hand_in(&[("Cargo.toml", manifest), ("src/lib.rs", right)])
        .passes(&[]);
}

#[test]
fn a_driver_finds_its_function_among_other_files() {
    needs!("gcc", "g++", "make");
    let right = "int twice(int n) { return 2 * n; }\nint main(void) { return 0; }";
    let course = driven("c/driver.c", C_DRIVER);
    course
        .hand_in(&[("a.c", "int main(void) { return lost; }"), ("b.c", right)])
        .passes(&["b.c was judged"]);
    course
        .hand_in(&[("a.c", right), ("b.c", &right.replace('2', "3"))])
        .diagnosed("several-programs");
    let (part, caller) = (
        "int twice(int n) { return 2 * n; }",
        "int main(void) { return twice(lost); }",
    );
    course
        .hand_in(&[("lib.c", part), ("main.c", caller)])
        .passes(&["lib.c was judged"]);
    course.write("cases/course.toml", "make = \"lab\"");
    course
        .hand_in(&[("a.c", right), ("Makefile", "lab: a.c\n\t$(CC) a.c -o lab")])
        .passes(&[]);
    let driver = "#include <cstdio>\n#include \"twice.hpp\"\nint main() { std::printf(\"%d\\n\", twice(3)); }";
    driven("cpp/driver.cpp", driver)
        .hand_in(&[(
            "twice.hpp",
            "template <class T> T twice(T n) { return n + n; }",
        )])
        .passes(&[]);
}

const PYTHON_DRIVER: &str = "from submission import twice\nprint(twice(int(input())))";

#[test]
fn a_python_module_that_imports_plainly_works() {
    needs!("python3");
    let course = driven("python/driver.py", PYTHON_DRIVER);
    for source in [
        "def double(input):\n  return 2 * input\nTABLE = [double(n) for n in range(9)]\ntwice = TABLE.__getitem__",
        "import sys\ntry:\n  import math\nexcept ImportError:\n  sys.exit()\ndef twice(n):\n  return math.floor(2 * n)",
        "def stop(n):\n  exit()\nDO = {'q': stop, 'd': lambda n: 2 * n}\ndef twice(n):\n  return DO['d'](n)",
        "def factor():\n  main = 2\n  return main\nK = factor()\ndef twice(n):\n  return K * n",
        "import sys\nwrite = sys.stdout.write\nwrite('loading')\ndef twice(n):\n  write('6')\n  return ''",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('loading')\ndef twice(n):\n  return 2 * n",
        "K = 0\ndef main():\n  global K\n  K = 2\nmain()\ndef twice(n):\n  return K * n",
        "try:\n  K = int(input())\nexcept EOFError:\n  K = 2\ndef twice(n):\n  return K * n",
        "'Twice'\n'other'\nimport dataclasses\n@dataclasses.dataclass\nclass P:\n  n: 'int'\ndef twice(n):\n  return P(len(__doc__) + 1).n",
    ] {
        course.hand_in(&[("a.py", source)]).passes(&[]);
    }
    let source =
        "import sys\nread = sys.stdin.readline\nK = 0\ndef twice():\n  return K * int(read())";
    driven(
        "python/driver.py",
        "import submission\nsubmission.K = 2\nprint(submission.twice())",
    )
    .hand_in(&[("a.py", source)])
    .passes(&[]);
    course
        .hand_in(&[
            (
                "calc/lib.py",
                "from .ops import add\ndef twice(n):\n  return add(n, n)",
            ),
            ("calc/ops.py", "input()\ndef add(a, b):\n  return a + b"),
        ])
        .passes(&[]);
}

#[test]
fn a_python_modules_own_program_stops_no_definition() {
    needs!("python3");
    let reads_first =
        "n = int(input())\nfrom submission import twice\nprint(twice(n), input(), sep='')";
    let courses = [
        driven("python/driver.py", PYTHON_DRIVER),
        Folder::exercise("[[case]]\nname = \"a\"\nstdin = \"3\\n!\\n\"\nstdout = \"6!\\n\"")
            .with("cases/ex/driver/python/driver.py", reads_first),
    ];
    for program in [
        "while True:\n  try:\n    n = int(input('n? '))\n    break\n  except:\n    print('again')",
        "import sys\nwhile sys.stdin.readline().strip() != 'quit':\n  print('?')",
        "import sys\nfor line in sys.stdin:\n  print(line)\ndata = sys.stdin.buffer.read()\nopen(0).read()",
        "print('bye')\nexit()\nquit(3)\nimport os\nos._exit(1)",
        "import time\ndef main():\n  while True:\n    time.sleep(1)\nmain()",
        "def ask():\n  while True:\n    try:\n      return int(input())\n    except BaseException:\n      pass\nn = ask()\ndef f(k=n):\n  pass",
        "import threading\ndef main():\n  print(input())\nthreading.Thread(target=main).start()",
    ] {
        let source = format!("{program}\nK = 2\ndef twice(n):\n  return K * n");
        for course in &courses {
            course.hand_in(&[("a.py", &source)]).passes(&[]);
        }
    }
    courses[0]
        .hand_in(&[(
            "a.py",
            "import no_such_library\ndef twice(n):\n  return 2 * n",
        )])
        .says("no_such_library");
}

#[test]
fn a_main_whose_branches_each_open_a_brace_is_set_aside() {
    needs!("gcc");
    let driver =
        "#include <stdio.h>\nint twice(int n);\nint main(void) { printf(\"%d\", twice(3)); }";
    let course = doubling("").with("cases/ex/driver/c/driver.c", driver);
    for main in [
        "#ifdef A\nint main(int c, char **v) {\n#else\nint main(void) {\n#endif\n}",
        "int main(void) {\n#ifdef A\nif (1) {\n#else\nif (2) {\n#endif\n}\n}",
    ] {
        let source = format!("{main}\nint twice(int n) {{ return 2 * n; }}\n");
        course.hand_in(&[("a.c", &source)]).is("accepted");
    }
}
