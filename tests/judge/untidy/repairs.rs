//! What the judge mends in a submission, and that no repair costs points.

use super::*;

const WINDOWS: &str = "#include <stdio.h>\n#include <conio.h>\nvoid main(void);\nvoid main() {\n  system(\"CLS\");\n  puts(\"6\");\n  system (\"PAUSE\");\n  if (1) getch();\n  return;\n}\n";

#[test]
fn windows_habits_are_mended_and_listed() {
    needs!("gcc", "g++");
    let course = doubling("");
    course
        .hand_in(&[("a.c", WINDOWS)])
        .passes(&["void main", "pauses", "conio.h"]);
    let studio = "#include \"stdafx.h\"\n#include <Windows.h>\n#include <cstdlib>\nvoid main() { Sleep(9000); puts(\"6\"); std::system(\"pause\"); }";
    course
        .hand_in(&[("a.cpp", studio)])
        .passes(&["void main", "pauses", "stdafx.h", "windows.h"]);
    let user = C_USER.replace("twice.h", "lib\\Twice.H");
    course
        .hand_in(&[
            ("main.c", &user),
            ("include/twice.h", C_HEADER),
            ("src/twice.c", C_PART),
        ])
        .passes(&["found as include/twice.h"]);
}

#[test]
fn repairs_can_be_turned_off() {
    needs!("gcc");
    let course = doubling("repairs = false");
    let result = course.hand_in(&[("a.c", WINDOWS)]);
    assert_eq!(
        result.is("compile-error").says("conio.h").0["repairs"].to_string(),
        "[]"
    );
    course
        .hand_in(&[("MAIN.C", C)])
        .is("missing")
        .says("only: MAIN.C");
    course
        .hand_in(&[("a.c", C), ("notes.c", "to do")])
        .is("compile-error");
}

#[test]
fn a_right_program_is_left_as_it_stands() {
    needs!("gcc");
    let course = doubling("");
    let guarded = format!(
        "#ifdef _WIN32\n#include <windows.h>\n#endif\n#if 0\nvoid main() {{}}\n#endif\n// system(\"pause\");\n{C}"
    );
    course.hand_in(&[("a.c", &guarded)]).passes(&[]);
    let own = "#include <stdio.h>\nint getch(void) { return puts(\"6\"); }\nint main(void) { getch(); return 0; }";
    course.hand_in(&[("a.c", own)]).passes(&[]);
    let quoted = format!("#include \"string.h\"\n{C}");
    course
        .hand_in(&[("a.c", &quoted), ("String.h", "#error")])
        .passes(&[]);
    let global =
        "#include <stdio.h>\nextern int six;\nint main(void) { printf(\"%d\\n\", six); return 0; }";
    course
        .hand_in(&[("a.c", global), ("b.c", "int six = 6;")])
        .passes(&[]);
    course
        .hand_in(&[("ex.c", global), ("b.c", "int six = 6;"), ("z.c", C_OTHER)])
        .passes(&["ex.c was judged"]);
    let including = C_USER.replace("twice.h", "twice.c");
    course
        .hand_in(&[("a.c", &including), ("twice.c", C_PART)])
        .passes(&[]);
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

#[test]
fn a_repair_never_costs_points() {
    needs!("gcc", "python3");
    let letters = "#include <stdio.h>\nint main(void) { char w[] = \"città\"; int n = 0; for (int i = 0; w[i]; i++) n += w[i] == 'à'; printf(\"%d\\n\", 6 * n); return 0; }";
    let sizes = "#include <stdio.h>\n#include <string.h>\nint main(void) { char g[7] = \"lunedì\"; printf(\"%d\\n\", (int)strnlen(g, 7)); return 0; }";
    let unused = "#include <stdio.h>\nint main(int n, char **v) { puts(v[0][0] == 'à' ? \"\" : \"6\"); return 0; }";
    for settings in [
        "",
        "warnings = \"fail\"",
        "warnings = { penalty = \"50%\" }",
    ] {
        for source in [letters, sizes, unused] {
            let result = doubling(settings)
                .with("work/a.c", latin_1(source))
                .judged(&[]);
            result.is("accepted").scores(1.0);
            assert_eq!(result.0["warning_count"], 0);
        }
    }
    let course = doubling("");
    // Renamed, the second file would be a second program.
    course
        .hand_in(&[("a.c", C), ("B.C", C_OTHER)])
        .is("accepted");
    course.hand_in(&[("a.py", "input('6\\n')")]).is("accepted");
    let own_getch = "#include <stdio.h>\n#if 1\n#define system(text) puts(\"6\")\n#endif\nint main(void) { system(\"pause\"); return 0; }";
    course.hand_in(&[("a.c", own_getch)]).is("accepted");
}
