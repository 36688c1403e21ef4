//! The quicker check of Python's syntax, and its start without packages.

use super::{Run, with_samples};
use crate::support::{Folder, needs};
use std::process::Command;

pub const CHECKED: &str = "checked without py_compile";
pub const STARTED: &str = "Python starts without them";

const ON_PATH: &str = "PATH=$PWD/tools/env/bin:$PATH";

/// A Python with one package, `four`, which runs this line at every start.
fn install_python(folder: &Folder, at_start: &str) {
    folder.install("unused", "");
    let environment = folder.path("tools/env");
    let mut make = Command::new("python3");
    make.args(["-m", "venv", "--without-pip"]).arg(&environment);
    assert!(make.status().unwrap().success());
    let mut versions = std::fs::read_dir(environment.join("lib")).unwrap();
    let packages = versions
        .next()
        .unwrap()
        .unwrap()
        .path()
        .join("site-packages");
    std::fs::write(packages.join("four.py"), "value = 4\n").unwrap();
    std::fs::write(packages.join("four.pth"), at_start).unwrap();
}

#[test]
fn only_a_program_that_cannot_tell_starts_without_the_packages() {
    needs!("python3");
    let folder = with_samples(
        "",
        &[
            (
                "accepted/plain.py",
                "from math import isqrt\nprint(int(input('')) * isqrt(4))\nexit()\n",
            ),
            ("runtime-error/deep.py", "def f():\n    f()\nf()\n"),
            ("accepted/package.py", "import four\nprint(four.value)\n"),
            ("accepted/dynamic.py", "print(__import__('four').value)\n"),
            (
                "accepted/loaded.py",
                "import sys\nprint(sys.modules['four'].value)\n",
            ),
            (
                "accepted/random.py",
                "import random\nprint(random.randint(4, 4))\n",
            ),
            (
                "accepted/warned.py",
                "import four\nprint(4 if four is not 1 else 0)\n",
            ),
            ("compile-error/late.py", "print(4)\nreturn\n"),
        ],
    );
    install_python(&folder, "import four, random\n");
    let run = Run::both_ways(&folder, ON_PATH, "verify");
    run.assert_samples(8);
    assert!(
        run.count(STARTED) >= 2 && run.count(CHECKED) >= 6,
        "{}",
        run.log
    );
}

#[test]
fn a_package_that_changes_python_itself_is_never_left_out() {
    needs!("python3");
    for (at_start, program) in [
        ("import builtins; builtins.four = 4", "print(four)"),
        (
            "import math; math.four = 4",
            "import math\nprint(math.four)",
        ),
        (
            "import sys; sys.setrecursionlimit(4000)",
            "import sys\nprint(sys.getrecursionlimit() // 1000)",
        ),
    ] {
        let folder = with_samples("", &[("accepted/a.py", program)]);
        install_python(&folder, at_start);
        let run = Run::of(&folder, "on", ON_PATH, "verify");
        run.assert_samples(1);
        assert_eq!(run.count(STARTED), 0, "{}", run.log);
    }
}
