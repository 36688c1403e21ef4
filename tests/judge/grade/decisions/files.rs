//! No decision is lost, and none is misread.

use super::*;

const FILE: &str = "out/marking/m.jsonl";
const TOTALS: &str = "ada 2, bea 2.5";

fn marked_class() -> Lab {
    let lab = Lab::with_class(&[("ada.c", RIGHT), ("bea.c", SQUARE)]);
    lab.decide("m", "1", "ada", comment("perché?", -1.0));
    lab.decide("m", "2", "bea", mend("bea.c", 0.5));
    lab
}

#[test]
fn decisions_outlive_the_store_and_come_through_a_merge() {
    let lab = marked_class();
    let written = lab.read(FILE);
    assert_eq!(lab.totals(GRADE), TOTALS);
    fs::remove_file(lab.path("out/grades.sqlite")).unwrap();
    assert_eq!(lab.totals(GRADE), TOTALS);

    for n in 1..=2 {
        lab.says(&format!(
            "grade class --exercise double --shard {n}/2 --out s{n}"
        ));
    }
    let merge = "merge s1 s2 --out out";
    fs::remove_file(lab.path("out/grades.sqlite")).unwrap();
    fs::remove_dir_all(lab.path("class")).unwrap();
    fs::rename(lab.path("cases"), lab.path("elsewhere")).unwrap();
    assert_eq!(lab.totals(merge), "ada 2, bea 2?");
    assert_has(&lab.explains("bea"), &["has not been run"]);
    fs::rename(lab.path("elsewhere"), lab.path("cases")).unwrap();
    assert_eq!(lab.totals(merge), TOTALS);
    assert_eq!(lab.read(FILE), written);
}

#[test]
fn a_file_may_be_saved_copied_or_cut_off() {
    let lab = marked_class();
    let text = lab.read(FILE);
    let (first, second) = text.split_once('\n').unwrap();
    let utf16 = Vec::from_iter(
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    let after_cut = second.replacen('{', r#"{"after_cut":true,"#, 1);
    for saved in [
        format!("\u{feff}{}", text.replace('\n', "\r\n\r\n")).into_bytes(),
        utf16,
        format!("{second}{first}").into_bytes(),
        format!("{text}{text}").into_bytes(),
        format!("{first}\n{}\n{after_cut}", &second[..30]).into_bytes(),
    ] {
        lab.write(FILE, &saved);
        lab.write("out/marking/m (1).jsonl", first);
        assert_eq!(lab.totals(GRADE), TOTALS, "{}", saved.escape_ascii());
    }
    lab.write(FILE, &text[..text.len() - 9]);
    lab.write("out/marking/notes.txt", "later");
    assert_eq!(lab.totals(GRADE), "ada 2, bea 2");
    let notes = [
        "Line 2 of marking/m.jsonl is cut off",
        "marking/notes.txt was not read",
    ];
    assert_has(&lab.says(GRADE), &notes);
}

#[test]
fn a_line_that_is_not_understood_stops_the_run_and_is_named() {
    let lab = marked_class();
    lab.decide("m", "3", "ada", points("double", 1.0));
    let (grades, text) = (lab.totals(GRADE), lab.read(FILE));
    let first = text.lines().next().unwrap();
    let long = format!("\"{}\"", "x".repeat(10_001));
    for (from, to, cause) in [
        (
            r#""version":1"#,
            r#""version":2"#,
            "m.jsonl: line 1: it has version 2",
        ),
        (
            r#""do":"mend""#,
            r#""do":"bend""#,
            "line 2: unknown variant `bend`",
        ),
        (
            r#""points":1.0"#,
            r#""point":1.0"#,
            "line 3: missing field `points`",
        ),
        (
            r#""points":1.0"#,
            r#""points":-1"#,
            "-1 cannot be a number of points",
        ),
        (
            r#""deduction":0.5"#,
            r#""deduction":-0.5"#,
            "-0.5 cannot be a number of points",
        ),
        (
            r#""points":-1.0"#,
            r#""points":-1,5"#,
            "line 1: it is not JSON",
        ),
        (r#""as agreed""#, &long, "at most 10000 characters"),
        (r#"[{"id":"ada"}]"#, "[]", "`for` must name the students"),
        (first, &first[..40], "line 1: it ends too soon"),
        (r#""id":"3""#, r#""id":"1""#, "where it says something else"),
    ] {
        lab.edit(FILE, from, to);
        lab.refuses(GRADE, cause);
        lab.write(FILE, &text);
    }
    lab.decide("n", "4", "bea", comment("perché?", -2.0));
    lab.refuses(GRADE, "other points than its other uses");
    fs::remove_file(lab.path("out/marking/n.jsonl")).unwrap();
    assert_eq!(lab.totals(GRADE), grades);
}

#[test]
fn a_decision_follows_its_student_to_a_new_id_and_is_never_given_to_another() {
    let lab = Lab::with_class(&[("a.c", RIGHT)]);
    lab.write(
        "list.csv",
        "student,name,path\n1,Ada Prova,class/a.c\n2,Ugo Finto,class/a.c\n",
    );
    let named = |points, name: &str| each(comment(name, points), "name", name.into());
    lab.decide("m", "a", "1", named(-1.0, "Ada Prova"));
    lab.decide("m", "b", "2", named(-2.0, "Ugo Bianchi"));
    lab.decide("m", "c", "9", named(-3.0, "Zoe Assente"));
    lab.decide("m", "d", "1", points("double/report", 1.0));
    let grade = "grade list.csv --exercise double --out out";
    assert_eq!(lab.totals(grade), "1 2, 2 3?");
    assert_has(&lab.explains("2"), &["under another name, Ugo Bianchi"]);
    assert_has(&lab.says(grade), &["Zoe Assente (9)", "“double/report”"]);
    lab.decide("m", "e", "2", lab.offer("2", json!({"do": "accept"})));
    assert_eq!(lab.totals(grade), "1 2, 2 3");

    lab.undo("m", "b");
    lab.undo("m", "d");
    lab.write("roster.csv", "id,name\n901,Ada Prova\n902,Ugo Finto\n");
    assert_eq!(
        lab.totals(&format!("{grade} --roster roster.csv")),
        "901 2, 902 3"
    );
}

#[test]
fn a_mark_that_moves_because_a_file_lost_lines_says_so() {
    let lab = Lab::with_class(&[("zo\u{eb}.c", RIGHT)]);
    lab.decide("m", "1", "zoe\u{308}", comment("long", -1.0));
    assert_eq!(lab.totals(GRADE), "zo\u{eb} 2");
    lab.write(FILE, "");
    assert_has(&lab.says(GRADE), &["2 → 3", "a decision by m is no longer"]);
}
