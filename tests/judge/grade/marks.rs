//! Rosters, teams, rubrics, overrides, and the answer to an appeal.

mod holds;

use super::*;
use crate::support::needs;

#[test]
fn a_roster_adds_absentees_teams_and_personal_deadlines() {
    let lab = Lab::with_class(&[("a.c", RIGHT), ("b.c", SQUARE), ("c.c", ZERO)]);
    lab.set_deadline("");
    lab.write(
        "list.csv",
        "student,path,time\nPROVA Ada,class/a.c,2026-11-19 10:00\n3,class/b.c,2026-11-21 10:00\n\
         4,class/b.c,2026-11-21 10:00\nTeam-B,class/c.c,2026-11-19 10:00\nzoe,class/c.c,2026-11-19 10:00\n",
    );
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let rows = [
        ["ID", "Name", "Team", "Deadline"],
        ["1", "Ada Prova", "Team A", ""],
        ["2", "Bea Prova", "team a", ""],
        ["3", "Ciro Prova", "", "2026-11-21"],
        ["4", "Dino Prova", "", ""],
        ["5", "Eva Prova", "Team B", ""],
        ["6", "Fay Prova", "", ""],
    ];
    workbook
        .add_worksheet()
        .write_row_matrix(1, 0, rows)
        .unwrap();
    workbook.save(lab.path("roster.xlsx")).unwrap();
    let said = lab.says("grade list.csv --assignment lab --roster roster.xlsx --out out");
    let expected = [
        "1,Ada Prova,3,3",
        "2,Bea Prova,3,3",
        "3,Ciro Prova,2,2",
        "4,Dino Prova,0,0",
        "5,Eva Prova,1,1",
        "6,Fay Prova,0,0",
        "zoe,zoe,1,1",
    ];
    assert_eq!(lab.grades(), expected);
    assert_has(
        &said,
        &[
            "Fay Prova (6) — Nothing was handed in",
            "zoe — Not on the roster",
            "Identical submissions (2)\n- Eva Prova (5), zoe",
        ],
    );
}

#[test]
fn rubric_scores_and_overrides_come_from_a_sheet_that_is_never_overwritten() {
    let lab = Lab::with_class(&[
        ("ada/double.c", SQUARE),
        ("ada/hello.c", WRONG),
        ("ugo/double.c", ZERO),
    ]);
    lab.write(
        "cases/double/exercise.toml",
        format!("{DOUBLE}[[rubric]]\nname = \"style\"\npoints = 2\n"),
    );
    lab.write("cases/course.toml", "scale = 30\nrounding = { step = 1, mode = \"up\" }\n[assignment.lab]\nexercises = { double = 3, hello = 1 }\n");
    lab.write(
        "export.csv",
        "Student,ID,SIS Login ID,lab (2)\nPoints Possible,,,100\nA,5,ada,\nU,6,ugo,\n",
    );
    let grade = "grade class --assignment lab --gradebook export.csv --out out";
    assert_has(&lab.says(grade), &["Rubric to score (2)"]);
    assert_eq!(lab.read("out/gradebook.csv"), lab.read("export.csv"));

    lab.edit(
        "out/overrides.csv",
        "ada,A,double/style,2,,",
        "ada,A,double/style,2,\"1,5\",",
    );
    lab.edit(
        "out/overrides.csv",
        "ugo,U,total,30,,",
        "ugo,U,total,30,18,oral exam",
    );
    let sheet = lab.read("out/overrides.csv");
    let said = lab.says(grade);
    assert_has(
        &said,
        &[
            "Ran 0 cases",
            "A (ada): 17 → 24; double: the rubric's scores changed",
            "U (ugo): 5 → 18; an override changed",
        ],
    );
    assert_eq!(lab.grades(), ["ada,A,3.5,1,24", "ugo,U,1,0,18"]);
    assert!(
        lab.read("out/gradebook.csv")
            .ends_with("A,5,ada,80.00\nU,6,ugo,60.00\n")
    );
    assert_eq!(lab.read("out/overrides.csv"), sheet);

    lab.edit("out/overrides.csv", "oral exam", "");
    lab.refuses(
        grade,
        "overrides.csv, row 9: the override of total needs a reason",
    );

    fs::remove_dir_all(lab.path("cases")).unwrap();
    fs::remove_dir_all(lab.path("class")).unwrap();
    let account = [
        "A (ada): 24 / 30",
        "2 / 3  Cases: 2 of 3 passed",
        "1462",
        "15.75  double: 3.5 / 5, scaled to 22.5",
        "24  23.25, rounded up",
    ];
    assert_has(&lab.says("explain ada --out out"), &account);
    assert_has(
        &lab.says("explain 6 --out out"),
        &["Set by the instructor: oral exam"],
    );
    lab.refuses("explain adda --out out", "did you mean `ada`");
    lab.refuses("explain ada --out nowhere", "holds no marks");
}

#[test]
fn a_fault_of_the_judge_is_no_mark_and_is_tried_again() {
    needs!("python3");
    let lab = Lab::with_class(&[("ada.c", RIGHT), ("ugo.py", "print(0)")]);
    lab.write(
        "cases/course.toml",
        "[language.c]\nbuild = [\"no-such-compiler\", \"{sources}\"]\n",
    );
    let grade = "grade class --exercise double --out out";
    for _ in 0..2 {
        lab.run(grade)
            .code(2)
            .stdout(predicates::str::contains("No mark: the judge failed (1)"));
        assert_eq!(lab.grades(), ["ada,ada,,", "ugo,ugo,1,1"]);
    }
    lab.run(grade)
        .stdout(predicates::str::contains("Ran 3 cases in 1 of 2"));
    fs::remove_file(lab.path("cases/course.toml")).unwrap();
    assert_has(&lab.says(grade), &["ada: – → 3"]);
}

#[test]
fn the_made_up_class_gets_its_marks() {
    needs!("python3");
    let lab = Lab::new();
    let mut command = lab.command(
        "grade submissions --assignment lab01 --gradebook worksheet.csv --roster roster.csv --out",
    );
    command
        .arg(lab.path("out"))
        .current_dir("docs/example-class")
        .assert()
        .success();
    let totals: Vec<String> = lab
        .grades()
        .iter()
        .map(|row| row.rsplit(',').next().unwrap().into())
        .collect();
    assert_eq!(
        totals,
        [
            "30", "13.5", "30", "15", "22.5", "13.5", "8.5", "25", "13.5", "8.5", "28.5", "15",
            "20", "0"
        ]
    );
}

#[test]
fn a_zero_that_the_judge_cannot_vouch_for_waits_for_the_instructor() {
    let lab = Lab::with_class(&[("ada.c", ZERO), ("bob.rar", "Rar!"), ("cid.c", "int main(")]);
    let export = |marks: [&str; 4]| {
        let rows = ["ada", "bob", "cid", "dan"].iter().zip(marks).zip(1..);
        let rows = rows.map(|((name, mark), id)| format!("{name},{id},{name},{mark}\n"));
        "Student,ID,SIS Login ID,double (2)\nPoints Possible,,,3\n".to_owned()
            + &String::from_iter(rows)
    };
    lab.write("export.csv", export([""; 4]));
    let grade = "grade class --exercise double --gradebook export.csv --out out";
    assert_has(&lab.says(grade), &["Waiting for your decision (1)\n- bob"]);
    assert_eq!(
        lab.read("out/gradebook.csv"),
        export(["1.00", "", "0.00", ""])
    );
    assert_has(&lab.read("out/feedback/bob.html"), &["provisional"]);

    lab.write(
        "out/overrides.csv",
        "id,item,points,reason\nbob,double,0,no zip came\ndan,total,2,oral exam\n",
    );
    assert!(!lab.says(grade).contains("Waiting"));
    assert_eq!(
        lab.read("out/gradebook.csv"),
        export(["1.00", "0.00", "0.00", "2.00"])
    );
}

#[test]
fn an_absence_is_no_zero_while_an_upload_belongs_to_nobody() {
    let lab = Lab::with_class(&[("ada.c", RIGHT), ("robert.c", RIGHT)]);
    lab.write("roster.csv", "id\nada\nbob\n");
    let grade = "grade class --exercise double --roster roster.csv --out out";
    assert_has(&lab.says(grade), &["Waiting for your decision (1)\n- bob"]);
    lab.write("roster.csv", "id\nada\nbob\nrobert\n");
    assert!(!lab.says(grade).contains("Waiting"));
}

#[test]
fn a_mark_that_is_set_by_hand_is_not_said_to_lose_a_penalty() {
    let lab = Lab::with_class(&[("a.c", RIGHT)]);
    lab.set_deadline("late = { penalty = '50%' }");
    lab.write(
        "list.csv",
        "student,path,time\nada,class/a.c,2026-11-21 10:00\n",
    );
    let grade = "grade list.csv --assignment lab --out out";
    assert_has(&lab.says(grade), &["loses 50%"]);
    lab.write(
        "out/overrides.csv",
        "id,item,points,reason\nada,double,3,was ill\n",
    );
    assert!(!(lab.says(grade) + &lab.says("explain ada --out out")).contains("50%"));
    assert_eq!(lab.grades(), ["ada,ada,3,3"]);
}
