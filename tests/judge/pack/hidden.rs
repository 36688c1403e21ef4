//! What every case is given, and only the hidden ones use, stays out of the students' pack.

use super::contents;
use crate::support::{Folder, needs};

#[test]
fn a_file_that_serves_only_hidden_cases_is_left_out() {
    needs!("gcc");
    let provide = "provide = ['lab.h', 'answers.h', 'table.h', 'notes.h', 'hidden_more.h']\n";
    let rest = "files = { 'exam.txt' = 'exam' }\n[[case]]\nname = 'a'\nstdout = '1'\n[[case]]\nname = 'b'\nhidden = true\ndriver = 'final'\nargs = ['exam.txt']\nstdout = '7'\n";
    for (course, top) in [("", provide), (provide, "")] {
        let folder = Folder::exercise(&format!("{top}{rest}"))
            .with("cases/course.toml", course)
            .with("cases/ex/provided/lab.h", "int one(void);\n")
            .with("cases/ex/provided/answers.h", "#include \"table.h\"\n")
            .with("cases/ex/provided/table.h", "#define KEY 7\n")
            .with("cases/ex/provided/notes.h", "")
            .with("cases/ex/provided/hidden_more.h", "")
            .with(
                "cases/ex/driver/c/driver.c",
                "#include <stdio.h>\n#include \"lab.h\"\nint main(void) { printf(\"%d\\n\", one()); }\n",
            )
            .with(
                "cases/ex/drivers/final/c/driver.c",
                "#include \"lab.h\"\n#include \"answers.h\"\nint main(void) { return KEY; }\n",
            )
            .with("one.c", "int one(void) { return 1; }\n");
        let notes = folder.json(&["pack", "--out", "out"])["notes"].to_string();
        assert!(
            notes.contains("use them: answers.h, exam.txt, hidden_more.h, table.h;")
                && notes.contains("are given them: notes.h;"),
            "{notes}"
        );
        let packed = format!("{:?}", contents(&folder, "out/cases"));
        for secret in [
            "answers",
            "table.h",
            "KEY",
            "exam.txt",
            "final",
            "hidden_more",
        ] {
            assert!(!packed.contains(secret), "{secret}: {packed}");
        }
        let check = ["check", "ex", "one.c", "--course", "out"];
        folder.judge(&check).assert().success();
    }
}

#[test]
fn a_pack_is_not_written_among_the_courses_own_files() {
    let folder = Folder::exercise(super::PLAIN);
    let mut pack = folder.judge(&["pack", "--out", "cases/new/handout"]);
    pack.assert()
        .code(2)
        .stderr(predicates::str::contains("inside the course's cases/"));
    assert!(!folder.path("cases/new").exists());
}
