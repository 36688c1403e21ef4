//! What the files in `--out` hold, and what they keep back.

mod folder;

use super::*;
use calamine::{Data, Reader, Xlsx};

const GRADE: &str = "grade class --exercise double --out out";

#[test]
fn names_stay_text_everywhere() {
    let lab = Lab::with_class(&[("=1+1/a.c", RIGHT), ("<b>\x1b[2J/a.c", SQUARE)]);
    assert!(!lab.says(&format!("{GRADE} --color never")).contains('\x1b'));
    assert_eq!(lab.grades()[0], "'=1+1,'=1+1,3,3");
    assert_has(&lab.read("out/overrides.csv"), &["'=1+1,'=1+1,total"]);
    let mut workbook: Xlsx<_> = calamine::open_workbook(lab.path("out/grades.xlsx")).unwrap();
    let cells = workbook.worksheet_range("grades").unwrap();
    assert_eq!(
        (&cells[(1, 1)], &cells[(1, 3)]),
        (&Data::String("=1+1".into()), &Data::Float(3.0))
    );
    assert!(workbook.worksheet_formula("grades").unwrap().is_empty());
    assert_has(&lab.read("out/report.html"), &[">&#60;b&#62;"]);
    assert!(
        !lab.says("explain b --out out --color always")
            .contains("\x1b[2J")
    );
}

#[test]
fn feedback_hides_hidden_cases_and_other_students() {
    let lab = Lab::with_class(&[("ada.c", SQUARE), ("ugo.c", SQUARE)]);
    lab.says(&format!("{GRADE} --locale it"));
    let feedback = lab.read("out/feedback/ada.html");
    assert_has(
        &feedback,
        &["lang=\"it\"", "Casi: superati 2 su 3", "caso nascosto 1"],
    );
    for secret in ["secret", "731", "1462", "534361", "ugo", "stessi sorgenti"] {
        assert!(!feedback.contains(secret), "{secret}");
    }
    assert_has(&lab.read("out/students/ada.html"), &["1462", "n * n"]);
    assert_has(&lab.says(&format!("{GRADE} --reveal")), &["Ran 0 cases"]);
    assert_has(
        &lab.read("out/feedback/ada.html"),
        &["731", "1462", "534361"],
    );
}

#[test]
fn results_come_as_json_and_junit() {
    let lab = Lab::with_class(&[("ada.c", SQUARE)]);
    let printed = lab.says(&format!("{GRADE} --format json"));
    assert_eq!(printed, lab.read("out/results.json"));
    let json: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let result = &json["results"][0];
    assert_eq!(
        (&json["format"], &result["student"], &result["submission"]),
        (&1.into(), &"ada".into(), &"ada.c".into())
    );
    assert_eq!(
        (result["score"].as_f64(), &result["verdict"]),
        (Some(2.0), &"wrong-answer".into())
    );
    let explained: serde_json::Value =
        serde_json::from_str(&lab.says("explain ada --out out --format json")).unwrap();
    assert_eq!(explained, json);
    assert_has(
        &lab.says(&format!("{GRADE} --format junit")),
        &["<testsuites", "ada", "<failure"],
    );
}

#[test]
fn the_report_groups_failures_and_flags_what_needs_a_person() {
    let variant = |source: &str, n: u8| format!("{source}// {n}\n");
    let lab = Lab::with_class(&[
        ("a.c", &variant(SQUARE, 1)),
        ("b.c", &variant(SQUARE, 2)),
        ("c.c", &variant(SQUARE, 2).replace('\n', "\r\n")),
        ("d.c", WRONG),
        ("e.c", "int main(void) { return x; }"),
        ("f.c", "\n\nint main(void) {\n return x; }"),
    ]);
    let flags = [
        "b, c — double: The same source files",
        "4 of the 4 programs that build fail secret",
        "d — double builds, yet fails every case",
    ];
    assert_has(&lab.says(GRADE), &flags);
    let report = lab.read("out/report.html");
    let sizes: String = report
        .split("class=\"count bad\">")
        .skip(1)
        .map(|rest| &rest[..1])
        .collect();
    assert_eq!(sizes, "421");
}

#[test]
fn dolos_gets_a_zip_for_each_language_of_a_mixed_class() {
    let lab = Lab::with_class(&[
        ("ada.c", RIGHT),
        ("eva.py", "print(1)\n"),
        ("ivo.py", "print(2)\n"),
    ]);
    lab.says(GRADE);
    let names = |zip: &str| Vec::from_iter(lab.unzip(zip).into_iter().map(|(name, _)| name));
    let python = "out/sources/double.py.dolos.zip";
    assert_eq!(names("out/sources/double.dolos.zip").len(), 4);
    assert_eq!(names(python), ["eva.py", "ivo.py", "info.csv"]);
    // Dolos refuses a single program.
    assert!(!lab.path("out/sources/double.c.dolos.zip").exists());
}

#[test]
fn sources_are_laid_out_for_jplag_and_dolos() {
    let lab = Lab::with_class(&[
        ("ada/Project/src/MAIN.C", RIGHT),
        ("ada/Project/notes.pdf", ""),
        ("ugo.c", ZERO),
    ]);
    lab.says(GRADE);
    let files = walkdir::WalkDir::new(lab.path("out/sources/double/ada"))
        .into_iter()
        .flatten();
    let contents: Vec<String> = files
        .filter_map(|file| fs::read_to_string(file.path()).ok())
        .collect();
    assert_eq!(contents, [RIGHT]);
    let expected = [
        ("ada.c", RIGHT),
        ("ugo.c", ZERO),
        (
            "info.csv",
            "filename,label,full_name\nada.c,c,ada\nugo.c,c,ugo\n",
        ),
    ];
    assert_eq!(
        lab.unzip("out/sources/double.dolos.zip"),
        expected.map(|(name, text)| (name.into(), text.into()))
    );
}
