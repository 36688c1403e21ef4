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
