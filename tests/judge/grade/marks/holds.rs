//! Marks that wait for a person: vanished and changed uploads, a choice of programs, a missing library.

use super::*;
use crate::support::needs;

const STUDENTS: [&str; 3] = ["ada", "bea", "ugo"];
const GRADE: &str = "grade class --exercise double --gradebook export.csv --out out";

fn lab_of(files: &[(&str, &str)]) -> Lab {
    let lab = Lab::with_class(files);
    let rows = STUDENTS
        .iter()
        .zip(1..)
        .map(|(name, id)| format!("{name},{id},{name},\n"));
    let head = "Student,ID,SIS Login ID,double (2)\nPoints Possible,,,3\n".to_owned();
    lab.write("export.csv", head + &String::from_iter(rows));
    lab
}

fn with_rubric(lab: Lab) -> Lab {
    let keys = format!("{DOUBLE}[[rubric]]\nname = 'style'\npoints = 3\n");
    lab.write("cases/double/exercise.toml", keys);
    lab
}

fn fill_in(lab: &Lab, rows: &str) {
    lab.write(
        "out/overrides.csv",
        format!("id,item,points,reason\n{rows}\n"),
    );
}

/// The cells of ada, bea and ugo in the gradebook.
fn cells(lab: &Lab) -> Vec<String> {
    let book = lab.read("out/gradebook.csv");
    let cell = |row: &str| row.rsplit(',').next().unwrap().to_owned();
    book.lines().skip(2).map(cell).collect()
}

#[test]
fn a_manifest_of_one_student_lowers_nobody_however_often_it_is_run() {
    for roster in ["", " --roster roster.csv"] {
        let lab = lab_of(&[("ada.c", ZERO), ("bea.c", RIGHT), ("ugo.c", SQUARE)]);
        lab.write("roster.csv", "id\nada\nbea\nugo\n");
        let whole = format!("{GRADE}{roster}");
        lab.says(&whole);
        lab.write("fixed/ada.c", RIGHT);
        lab.write("one.csv", "student,path\nada,fixed/ada.c\n");
        let one = whole.replace("class", "one.csv");
        for _ in 0..3 {
            let said = lab.says(&one);
            assert_has(
                &said,
                &["Waiting for your decision (2)", "no longer in the download"],
            );
            assert!(!said.contains("Nothing was handed in"), "{said}");
            assert_eq!(lab.grades(), ["ada,ada,3,3", "bea,bea,3,3", "ugo,ugo,2,2"]);
            assert_eq!(cells(&lab), ["3.00", "", ""]);
        }
        fill_in(&lab, "ugo,double,0,withdrew it");
        lab.says(&one);
        assert_eq!(cells(&lab), ["3.00", "", "0.00"]);
        assert!(!lab.says(&whole).contains("Waiting"));
        assert_eq!(cells(&lab), ["1.00", "3.00", "0.00"]);
    }
}

#[test]
fn a_student_who_vanishes_altogether_stays_through_merges() {
    let lab = Lab::with_class(&[("ada/a.c", RIGHT), ("bea/a.c", RIGHT), ("ugo/a.c", SQUARE)]);
    let merge = || {
        for shard in 1..=2 {
            lab.says(&format!(
                "grade class --exercise double --shard {shard}/2 --out s{shard}"
            ));
        }
        lab.says("merge s1 s2 --out out")
    };
    merge();
    fill_in(&lab, "ugo,total,1,copied");
    for gone in ["class/bea", "class/ugo"] {
        fs::remove_dir_all(lab.path(gone)).unwrap();
    }
    for round in 0..4 {
        let said = match round {
            0..3 => merge(),
            _ => lab.says("grade class --exercise double --out out"),
        };
        assert_has(&said, &["Waiting for your decision (1)\n- bea"]);
        assert_eq!(lab.grades(), ["ada,ada,3,3", "bea,bea,3,3", "ugo,ugo,2,1"]);
        assert_eq!(lab.read("out/sources/double/ugo/a.c"), SQUARE);
    }
}

#[test]
fn only_an_upload_that_would_have_replaced_it_makes_up_for_a_vanished_one() {
    for (file, time, expected) in [
        ("old.c", "18 10:00", ""),
        ("new.c", "17 10:00", ""),
        ("new.c", "21 10:00", ""),
        ("notes.txt", "19 12:00", ""),
        ("new.c", "19 12:00", "2.00"),
    ] {
        let lab = lab_of(&[
            ("old.c", ZERO),
            ("right.c", RIGHT),
            ("new.c", SQUARE),
            ("notes.txt", "sorry"),
        ]);
        lab.set_deadline("");
        let grade = "grade list.csv --assignment lab --gradebook export.csv --out out";
        let list = |rows: &str| lab.write("list.csv", format!("student,path,time\n{rows}\n"));
        list("ada,class/old.c,2026-11-18 10:00\nada,class/right.c,2026-11-19 10:00");
        lab.says(grade);
        list(&format!("ada,class/{file},2026-11-{time}"));
        for _ in 0..2 {
            lab.says(grade);
            assert_eq!(cells(&lab)[0], expected, "{file} {time}");
        }
    }
}

#[test]
fn points_belong_to_the_upload_that_was_seen_until_their_row_changes() {
    let lab = with_rubric(lab_of(&[("ada.c", ZERO), ("bea.c", ZERO), ("ugo.c", ZERO)]));
    lab.says(GRADE);
    let rows = "ada,double/style,1,\nbea,double,2,appeal\nugo,total,4,oral";
    fill_in(&lab, rows);
    // The first upload changes before any run has read the sheet.
    lab.write("class/ada.c", RIGHT);
    lab.says(GRADE);
    assert_eq!(cells(&lab), ["", "1.00", "2.00"]);
    lab.write("class/bea.c", RIGHT);
    lab.write("class/ugo.c", RIGHT);
    for _ in 0..3 {
        assert_has(
            &lab.says(GRADE),
            &[
                "Waiting for your decision (3)",
                "since double/style was filled in",
                "since total was",
                "leaves out the marks that are still provisional: 3",
            ],
        );
        assert_eq!(cells(&lab), ["", "", ""]);
    }
    fill_in(
        &lab,
        &rows
            .replace("style,1,", "style,1,checked")
            .replace("2,appeal", "6,appeal"),
    );
    lab.write("class/ugo.c", ZERO);
    for _ in 0..2 {
        assert!(!lab.says(GRADE).contains("Waiting"));
        assert_eq!(cells(&lab), ["2.00", "3.00", "2.00"]);
    }
}

#[test]
fn a_rubric_that_was_filled_down_over_an_absent_student_is_no_mark() {
    let lab = with_rubric(lab_of(&[("ada.c", RIGHT)]));
    lab.write("roster.csv", "id\nada\nbea\nugo\n");
    fill_in(
        &lab,
        "ada,double/style,3,\nbea,double/style,3,\nugo,double/style,0,",
    );
    let said = lab.says(&format!("{GRADE} --roster roster.csv"));
    assert_has(
        &said,
        &["decision (1)\n- bea — double: The rubric has points"],
    );
    assert_eq!(cells(&lab), ["3.00", "", "0.00"]);
}

#[test]
fn a_choice_among_programs_is_held_where_it_may_have_cost_points() {
    needs!("python3");
    let (right, wrong) = ("print(2 * int(input()))\n", "print('old')\n");
    let lab = lab_of(&[
        ("ada/double.py", wrong),
        ("ada/double_final.py", right),
        ("bea/double.py", right),
        ("bea/double_old.py", wrong),
        ("ugo/double.py", "print(0)\n"),
        ("ugo/test_double.py", "import double\n"),
    ]);
    assert_has(
        &lab.says(GRADE),
        &["decision (1)\n- ada", "double_final.py may be the one"],
    );
    assert_eq!(cells(&lab), ["", "3.00", "1.00"]);
    assert_has(
        &lab.page("out/students/ada.html"),
        &[
            "double.py</code></summary>",
            "double_final.py</code> <span class=\"tag warn\">not judged",
            "2 * int",
        ],
    );
    fs::remove_file(lab.path("class/ada/double.py")).unwrap();
    lab.says(GRADE);
    assert_eq!(cells(&lab)[0], "3.00");
}

/// Two of three students hand in `source`, and then only one does.
fn lacking(ending: &str, source: &str, plain: &str, name: &str) -> Lab {
    let lab = lab_of(&[]);
    let hand_in = |who: &str, text: &str| lab.write(&format!("class/{who}/Main.{ending}"), text);
    hand_in("ada", source);
    hand_in("bea", plain);
    hand_in("ugo", plain);
    let said = lab.says(GRADE);
    assert!(!said.contains("Waiting"));
    assert_has(&said, &["not installed (1)\n- ada — double loses points"]);
    assert_eq!(cells(&lab), ["0.00", "1.00", "1.00"]);
    hand_in("bea", &format!("\n{source}"));
    assert_has(
        &lab.says(GRADE),
        &[
            "decision (2)\n- ada, bea",
            &format!("{name}, which was not found"),
        ],
    );
    assert_eq!(cells(&lab), ["", "", "1.00"]);
    lab
}

#[test]
fn a_class_that_lacks_a_module_waits_for_it_and_a_lone_student_does_not() {
    needs!("python3");
    let source = "import labtools.io\nprint(0)\n";
    let lab = lacking("py", source, "print(0)\n", "module labtools");
    // Installing a library changes no file of the course, so these cases must run each time.
    assert_has(&lab.says(GRADE), &["Ran 6 cases in 2 of 3"]);
}

#[test]
fn so_does_one_that_lacks_a_header() {
    let lab = lacking(
        "c",
        &format!("#include <labtools.h>\n{ZERO}").replace("<labtools.h>", "\"labtools.h\""),
        ZERO,
        "labtools.h",
    );
    lab.write(
        "cases/double/exercise.toml",
        format!("provide = ['labtools.h']\n{DOUBLE}"),
    );
    lab.write("cases/double/provided/labtools.h", "int unused(void);\n");
    assert!(!lab.says(GRADE).contains("Waiting"));
    assert_eq!(cells(&lab), ["1.00"; 3]);
}

#[test]
fn so_does_one_that_lacks_a_package_or_a_class() {
    needs!("javac");
    let plain =
        "public class Main { public static void main(String[] a) { System.out.println(0); } }";
    lacking(
        "java",
        &format!("import org.lab.In;\n{plain}"),
        plain,
        "package org.lab",
    );
    lacking(
        "java",
        &plain.replace("System.out.println(0);", "Keyboard k;"),
        plain,
        "class Keyboard",
    );
}

#[test]
fn a_missing_library_is_not_blamed_on_the_cases_or_the_format() {
    needs!("python3");
    let lab = lab_of(&[]);
    for who in STUDENTS {
        lab.write(&format!("class/{who}/double.py"), "import labtools\n");
    }
    let said = lab.says(GRADE);
    assert_has(&said, &["module labtools, which was not found"]);
    for text in [said, lab.read("out/report.html")] {
        let text = text.to_lowercase();
        for advice in [
            "nearly everyone",
            "against the statement",
            "only the format",
        ] {
            assert!(!text.contains(advice), "{text}");
        }
    }
}

#[test]
fn what_is_neither_handed_in_nor_due_is_blank_and_not_in_the_mean() {
    use calamine::{Data, Reader};
    let lab = Lab::with_class(&[("ada/double.c", RIGHT), ("ugo/double.c", RIGHT)]);
    let assignment = "exercises = { double = 3, hello = 1 }\ndeadline = 2020-01-01T00:00:00Z";
    lab.write(
        "cases/course.toml",
        format!("[assignment.lab]\n{assignment}"),
    );
    lab.write(
        "roster.csv",
        "id,deadline\nada,\nbea,2096-01-01\nugo,2096-01-01\n",
    );
    let grade = "grade class --assignment lab --roster roster.csv --out out";
    assert_has(&lab.says(grade), &["Mean 3,"]);
    assert_eq!(
        lab.grades(),
        ["ada,ada,3,0,3", "bea,bea,,,", "ugo,ugo,3,,3"]
    );
    let mut workbook = calamine::open_workbook_auto(lab.path("out/grades.xlsx")).unwrap();
    let sheet = workbook.worksheet_range("grades").unwrap();
    assert_eq!(sheet[2][2..5], [Data::Empty, Data::Empty, Data::Empty]);
    assert_has(
        &lab.read("out/feedback/bea.html"),
        &["This mark is provisional"],
    );
    fill_in(&lab, "bea,hello,1,shown in class");
    lab.says(grade);
    assert_eq!(lab.grades()[1], "bea,bea,,1,1");
    lab.edit("roster.csv", "ugo,2096", "ugo,2021");
    assert_has(&lab.says(grade), &["hello: the deadline passed"]);
    assert_eq!(lab.grades()[2], "ugo,ugo,3,0,3");
}
