//! Where `--out` may be, what stays in it, and which of a student's files it shows.

use super::*;
use crate::support::{REPOSITORY, needs};

const GRADE: &str = "grade class --exercise double --out out";

#[test]
fn out_is_neither_a_file_nor_inside_the_course() {
    let lab = Lab::with_class(&[("ada.c", ZERO)]);
    lab.write("marks.txt", "mine");
    for (out, cause) in [
        ("marks.txt", "marks.txt is a file"),
        ("marks.txt/lab", "marks.txt is a file"),
        ("cases", "part of the course"),
        ("class/../cases/double/grades", "part of the course"),
        ("reference/grades", "part of the course"),
    ] {
        lab.refuses(&format!("grade class --exercise double --out {out}"), cause);
    }
    assert!(!lab.path("cases/double/grades").exists() && !lab.path("reference").exists());
}

#[test]
fn only_what_the_judge_wrote_and_replaces_goes() {
    let lab = Lab::with_class(&[("ada/a.c", ZERO), ("ugo/a.c", SQUARE)]);
    lab.write(
        "export.csv",
        "Student,ID,SIS Login ID,double (2)\nPoints Possible,,,3\nada,1,ada,\n",
    );
    lab.says(&format!("{GRADE} --gradebook export.csv"));
    let book = lab.read("out/gradebook.csv");
    let mine = [
        "feedback/ada.pdf",
        "feedback/class.html",
        "students/notes.txt",
        "sources/jplag/report.zip",
        "sources/double/ugo/remark.txt",
    ];
    for name in mine.iter().chain(&["feedback/zoe.html"]) {
        lab.write(&format!("out/{name}"), "mine");
    }
    fs::rename(lab.path("class/ugo"), lab.path("class/zoe")).unwrap();
    assert_has(
        &lab.says(GRADE),
        &[
            "gradebook.csv is from an earlier run",
            "now feedback/zoe.html.kept",
        ],
    );
    fs::remove_file(lab.path("out/grades.sqlite")).unwrap();
    assert!(!lab.says(GRADE).contains(".kept"));
    for name in mine.iter().chain(&["feedback/zoe.html.kept"]) {
        assert_eq!(lab.read(&format!("out/{name}")), "mine");
    }
    assert_eq!(lab.read("out/gradebook.csv"), book);
    assert!(
        !lab.path("out/feedback/ugo.html").exists()
            && !lab.path("out/sources/double/ugo/a.c").exists()
    );
}

#[test]
fn a_folder_of_the_first_release_is_told_from_the_instructors_files_and_remembers_its_uploads() {
    needs!("gcc", "python3");
    let lab = Lab(Folder::new());
    let release = std::path::Path::new(REPOSITORY).join("tests/compatibility/0.1");
    for entry in walkdir::WalkDir::new(&release).into_iter().flatten() {
        if let Ok(bytes) = fs::read(entry.path()) {
            lab.write(
                entry
                    .path()
                    .strip_prefix(&release)
                    .unwrap()
                    .to_str()
                    .unwrap(),
                bytes,
            );
        }
    }
    lab.write("grades/sources/halve/900002/remark.txt", "mine");
    let bruno = |name: &str| {
        lab.path(&format!(
            "submissions/Bruno Prova_102_assignsubmission_file/{name}"
        ))
    };
    fs::rename(bruno("meta.py"), bruno("halve.py")).unwrap();
    fs::remove_dir_all(lab.path("submissions/Ada Esempio_101_assignsubmission_file")).unwrap();
    let said = lab.says("grade submissions --assignment lab --roster roster.csv --gradebook worksheet.csv --out grades");
    assert_has(
        &said,
        &[
            "no longer in the download",
            "since halve/style was filled in",
        ],
    );
    assert!(!said.contains(".kept"), "{said}");
    assert_has(
        &lab.read("grades/grades.csv"),
        &["900001,Ada Esempio,10,2,30"],
    );
    assert_eq!(lab.read("grades/sources/halve/900002/remark.txt"), "mine");
    assert!(!lab.path("grades/sources/halve/900002/meta.py").exists());
}

#[test]
fn the_files_that_a_driver_judged_are_shown_with_the_rest_beside_them() {
    needs!("python3");
    let library = "def twice(n):\n    return n * n\n";
    let lab = Lab::with_class(&[
        ("ada/lib.py", library),
        ("ada/hello.c", WRONG),
        ("ada/README", "read me"),
    ]);
    lab.write(
        "cases/double/driver/python/driver.py",
        "from submission import twice\nprint(twice(int(input())))\n",
    );
    assert!(!lab.says(GRADE).contains("Waiting"));
    assert_eq!(lab.grades(), ["ada,ada,2,2"]);
    for (name, text) in [
        ("lib.py", library),
        ("hello.c", WRONG),
        ("README", "read me"),
    ] {
        assert_eq!(lab.read(&format!("out/sources/double/ada/{name}")), text);
    }
    assert_has(
        &lab.read("out/students/ada.html"),
        &[
            "lib.py</code></summary>",
            "hello.c</code> <span class=\"tag warn\">not judged",
        ],
    );
    assert_eq!(
        lab.unzip("out/sources/double.dolos.zip")[0],
        ("ada.py".into(), library.into())
    );
}

#[test]
fn an_upload_that_came_too_late_can_be_read_after_a_run_or_a_merge() {
    let lab = Lab::with_class(&[("a.c", ZERO), ("b.c", RIGHT), ("c.c", SQUARE)]);
    lab.set_deadline("");
    lab.write("list.csv", "student,path,time\nada,class/a.c,2026-11-19 10:00\nada,class/b.c,2026-11-21 10:00\nugo,class/c.c,2026-11-21 10:00\n");
    lab.says("grade list.csv --assignment lab --out out");
    lab.says("grade list.csv --assignment lab --shard 1/1 --out shard");
    lab.says("merge shard --out merged");
    for out in ["out", "merged"] {
        for (name, text) in [
            ("ada/a.c", ZERO),
            ("ada/late-upload/b.c", RIGHT),
            ("ugo/c.c", SQUARE),
        ] {
            assert_eq!(lab.read(&format!("{out}/sources/double/{name}")), text);
        }
        assert_has(
            &lab.read(&format!("{out}/students/ugo.html")),
            &["late, does not count", "n * n"],
        );
    }
}
