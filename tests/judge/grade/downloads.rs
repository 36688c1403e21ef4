//! Each layout, and what goes wrong inside one.

mod canvas;
mod layouts;
mod moodle;

use super::*;

const GRADE: &str = "grade class --exercise double --out out";

#[test]
fn a_moodle_zip_gives_a_worksheet_and_feedback_to_upload() {
    let lab = Lab::new();
    lab.set_deadline("late = { penalty = \"50%\" }");
    let download = zipped(&[
        (
            "Nicolò Prova_11_assignsubmission_file/lab.zip",
            zipped(&[("src/main.c", RIGHT), ("__MACOSX/._main.c", "x")]),
        ),
        ("Ugo Finto_12_assignsubmission_file/MAIN.C", SQUARE.into()),
    ]);
    lab.write("moodle.zip", &download);
    let worksheet = |first: &str, second: &str| {
        format!(
            "\u{feff}Identificativo;\"Nome completo\";Valutazione;\"Valutazione massima\";\"Ultima modifica (consegna)\"\r\n\
             Partecipante11;\"Nicolò Prova\";{first};30,00;\"giovedì, 19 novembre 2026, 23:59\"\r\n\
             Partecipante12;\"Ugo Finto\";{second};30,00;\"venerdì, 20 novembre 2026, 00:01\"\r\n\
             Partecipante13;\"Eva Assente\";;30,00;-\r\n"
        )
    };
    lab.write("sheet.csv", worksheet("", ""));
    let said = lab.says("grade moodle.zip --assignment lab --gradebook sheet.csv --out out");
    assert_has(
        &said,
        &[
            "a Moodle download",
            "Row 4, Eva Assente, has no upload that was graded",
            "2026-11-20 00:01:00, and loses 50%",
        ],
    );
    assert_eq!(
        lab.read("out/grades.csv"),
        "id,name,double,total\n11,Nicolò Prova,3,3\n12,Ugo Finto,1,1\n"
    );
    assert_eq!(lab.read("out/gradebook.csv"), worksheet("30,00", "10,00"));
    let feedback = lab.unzip("out/feedback.zip");
    assert_eq!(
        feedback[1],
        (
            "Ugo Finto_12_assignsubmission_file/feedback.html".into(),
            lab.read("out/feedback/12.html")
        )
    );
    assert_eq!(fs::read(lab.path("moodle.zip")).unwrap(), download);

    lab.write("other.csv", worksheet("", "").replace("ante1", "ante7"));
    lab.refuses(
        "grade moodle.zip --assignment lab --gradebook other.csv --out out",
        "another assignment",
    );
    assert_has(
        &lab.says("grade moodle.zip --assignment lab --out out"),
        &[
            "the deadline was not applied",
            "gradebook.csv is from an earlier run",
        ],
    );
    assert_eq!(lab.read("out/gradebook.csv"), worksheet("30,00", "10,00"));
}

#[test]
fn canvas_resubmissions_and_late_marks() {
    let header = "#define TIMES 2\n";
    let lab = Lab::with_class(&[
        (
            "provaada_5_90_main-1.c",
            &format!("#include \"times.h\"\n{}", RIGHT.replace("* 2", "* TIMES")),
        ),
        ("provaada_5_91_times-2.h", header),
        ("fintougo_LATE_6_70_main.c", WRONG),
        ("fintougo_LATE_6_95_main-1.c", RIGHT),
    ]);
    lab.set_deadline("late = { penalty = \"10%\", per = \"1d\" }");
    let export = |a: &str, b: &str| {
        format!(
            "Student,ID,Section,Quiz (1),Lab (2)\n    Points Possible,,,5,10\n\"Finto, Ugo\",6,A,4,{a}\n\"Prova, Ada\",5,A,,{b}\n"
        )
    };
    lab.write("export.csv", export("", ""));
    let said = lab.says("grade class --assignment lab --gradebook export.csv --out out");
    assert_has(
        &said,
        &[
            "a Canvas download",
            "the smallest penalty applies",
            "main.c was left out, since main-1.c came later",
        ],
    );
    assert_eq!(
        lab.grades(),
        ["6,\"Finto, Ugo\",2.7,2.7", "5,\"Prova, Ada\",3,3"]
    );
    assert_eq!(lab.read("out/gradebook.csv"), export("9.00", "10.00"));
}

#[test]
fn blackboard_attempts_count_for_each_exercise_by_itself() {
    let lab = Lab::with_class(&[
        (
            "Lab_1_a_prova_attempt_2026-11-18-10-00-00.txt",
            "Name: Ada Prova (a_prova)\nAssignment: Lab_1\n",
        ),
        ("Lab_1_a_prova_attempt_2026-11-18-10-00-00_double.c", SQUARE),
        ("Lab_1_a_prova_attempt_2026-11-18-10-00-00_hello.c", WRONG),
        ("Lab_1_a_prova_attempt_2026-11-19-23-59-00_double.c", ZERO),
        ("Lab_1_a_prova_attempt_2026-11-19-23-59-01_double.c", RIGHT),
    ]);
    lab.set_deadline("");
    lab.edit("cases/course.toml", "double = 3", "double = 3, hello = 1");
    let grade = "grade class --assignment lab --out out";
    assert_has(
        &lab.says(grade),
        &["a Blackboard download", "23:59:01, too late to count"],
    );
    assert_eq!(lab.grades(), ["a_prova,Ada Prova,1,1,2"]);
    lab.edit(
        "cases/course.toml",
        "deadline",
        "attempt = \"best\"\ndeadline",
    );
    assert_has(&lab.says(grade), &["2 → 3; double: another attempt counts"]);
}

#[test]
fn repositories_lose_their_common_prefix() {
    let lab = Lab::with_class(&[
        ("lab-1-ada/src/a.c", RIGHT),
        ("lab-1-ada/.git/b.c", WRONG),
        ("lab-1-ugo-f/a.c", ZERO),
        ("lab-1-eva/.git/HEAD", ""),
    ]);
    assert_has(&lab.says(GRADE), &["eva — The upload holds no files"]);
    assert_eq!(
        lab.grades(),
        ["ada,ada,3,3", "eva,eva,0,0", "ugo-f,ugo-f,1,1"]
    );
}

#[test]
fn a_plain_class_is_the_same_as_a_folder_and_packed_twice() {
    let files = [
        ("student-1/a.c", RIGHT),
        ("student-2.c", SQUARE),
        ("notes.txt", ""),
    ];
    let lab = Lab::with_class(&files);
    assert_has(&lab.says(GRADE), &["notes.txt belongs to no student"]);
    let expected = ["student-1,student-1,3,3", "student-2,student-2,2,2"];
    assert_eq!(lab.grades(), expected);
    lab.write(
        "a.zip",
        zipped(&[
            ("lab/student-1/a.c", RIGHT),
            ("lab/student-2.c", SQUARE),
            ("__MACOSX/lab/._x", ""),
        ]),
    );
    assert_has(
        &lab.says("grade a.zip --exercise double --out out"),
        &["Ran 0 cases"],
    );
    assert_eq!(lab.grades(), expected);
    for path in ["ada/double.c", "lab/ada/src/a.c", "double/ada.c"] {
        // Another class needs another folder, or the first one's students are kept.
        fs::remove_dir_all(lab.path("out")).unwrap();
        lab.write("one.zip", zipped(&[(path, RIGHT)]));
        lab.says("grade one.zip --exercise double --out out");
        assert_eq!(lab.grades(), ["ada,ada,3,3"], "{path}");
    }
    lab.write(
        "b.zip",
        zipped(&[(
            "inner.zip",
            zipped(&[("Ada P_1_assignsubmission_file_a.c", RIGHT)]),
        )]),
    );
    fs::remove_dir_all(lab.path("out")).unwrap();
    lab.says("grade b.zip --exercise double --out out");
    assert_eq!(lab.grades(), ["1,Ada P,3,3"]);
}

#[test]
fn a_manifest_serves_any_other_layout() {
    let lab = Lab::with_class(&[("x/1.c", ZERO), ("x/2.c", SQUARE), ("y/a.c", WRONG)]);
    lab.write(
        "class/list.csv",
        "Student;Exercise;Path;Time\r\nada;double;x\\2.c;2026-11-19 10:00\r\nada;double;x/1.c;2026-11-18 10:00\r\n\
         ada;hello;y;\r\nugo;double;gone.c;\r\nugo;dubble;x/1.c;\r\n",
    );
    let said = lab.says("grade class/list.csv --exercise double --exercise hello --out out");
    assert_has(
        &said,
        &[
            "gone.c cannot be read",
            "“dubble”, which is not being graded",
        ],
    );
    assert_eq!(lab.grades(), ["ada,ada,2,1,3", "ugo,ugo,0,0,0"]);
}

#[test]
fn what_cannot_be_opened_or_matched_is_named_and_the_rest_are_graded() {
    let lab = Lab::with_class(&[
        ("ada/Double/a.c", RIGHT),
        ("ada/ciao2.c", WRONG),
        ("bob.rar", "Rar!"),
        ("cleo/es1.c", RIGHT),
        ("dan/double.pdf", "%PDF"),
    ]);
    lab.write(
        "class/eva.zip",
        zipped(&[("../double.c", RIGHT), ("hello.c", WRONG)]),
    );
    std::os::unix::fs::symlink(lab.path("class/ada"), lab.path("class/fay")).unwrap();
    let said = lab.says("grade class --exercise double --exercise hello --out out");
    let causes = [
        "bob.rar cannot be opened: it is a RAR archive",
        "es1.c was not graded",
        "No program found (1)",
        "../double.c was left out",
        "fay was left out: it is a link",
    ];
    assert_has(&said, &causes);
    assert_has(&lab.read("out/report.html"), &causes[..2]);
    assert_has(&lab.read("out/feedback/bob.html"), &causes[..1]);
    let totals: Vec<String> = lab
        .grades()
        .iter()
        .map(|row| row.split(',').skip(1).collect())
        .collect();
    assert_eq!(
        totals,
        ["ada314", "bob000", "cleo000", "dan000", "eva011", "fay000"]
    );
}

#[test]
fn wrong_use_is_refused_before_anything_is_touched() {
    let lab = Lab::with_class(&[("ada.c", RIGHT)]);
    lab.refuses(
        "grade class --exercise double --out class/out",
        "lies inside class",
    );
    assert!(!lab.path("class/out").exists());
    lab.write("mine/grades.csv", "id\nada\n");
    lab.refuses(
        "grade class --exercise double --out mine",
        "that the judge did not write",
    );
    lab.refuses(
        "grade class --exercise double --roster mine/grades.csv --out mine",
        "would be overwritten",
    );
    assert_eq!(lab.read("mine/grades.csv"), "id\nada\n");
    lab.refuses(
        "grade class/ada.c --exercise double --out out",
        "not a zip, tar, tar.gz or 7z",
    );
    lab.refuses("grade absent.zip --exercise double --out out", "absent.zip");
    lab.write("sorted/double/ada.c", RIGHT);
    lab.refuses(
        "grade sorted --exercise double --out out",
        "sorted by exercise",
    );
}

#[test]
fn a_copy_is_found_under_another_name_and_beside_a_spare_file() {
    let lab = Lab::with_class(&[
        ("ada/a.c", RIGHT),
        ("bob/b.c.txt", &RIGHT.replace('\n', "\r\n")),
        ("cid/c.c", RIGHT),
        ("cid/spare.h", "int unused(void);\n"),
        ("dan/a.c", SQUARE),
    ]);
    assert_has(
        &lab.says(GRADE),
        &["Identical submissions (3)\n- ada, bob, cid"],
    );
}

#[test]
fn one_students_copy_of_a_moodle_folder_does_not_hide_the_class() {
    let lab = Lab::with_class(&[
        ("ada/Ada P_1_assignsubmission_file/a.c", RIGHT),
        ("bob/a.c", SQUARE),
        ("cid/a.c", ZERO),
    ]);
    lab.says(GRADE);
    assert_eq!(lab.grades(), ["ada,ada,3,3", "bob,bob,2,2", "cid,cid,1,1"]);
}
