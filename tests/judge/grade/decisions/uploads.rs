//! Whose an upload is, which of its files count, and what becomes of the marking when it changes.

use super::*;

const WITH_ROSTER: &str = "grade class --exercise double --roster roster.csv --out out";

fn assign(from: &str) -> Value {
    json!({"do": "assign-upload", "from": from})
}

#[test]
fn marking_belongs_to_the_upload_that_was_seen_until_it_is_confirmed() {
    let lab = Lab::with_class(&[("ada/a.c", SQUARE), ("bea/a.c", SQUARE)]).with_rubric();
    lab.says(GRADE);
    let seen = |action, student| each(action, "uploads", lab.seen(student));
    lab.decide(
        "m",
        "1",
        "ada bea",
        seen(points("double/style", 1.0), "ada"),
    );
    lab.decide("m", "2", "bea", seen(mend("a.c", 0.5), "bea"));
    assert_eq!(lab.totals(GRADE), "ada 3, bea 3.5");

    lab.write("class/ada/report.pdf", "%PDF-1.4");
    lab.write("class/bea/a.c", ZERO);
    assert_eq!(lab.totals(GRADE), "ada 3?, bea 2?");
    fs::remove_file(lab.path("out/grades.sqlite")).unwrap();
    assert_eq!(lab.totals(GRADE), "ada 3?, bea 2?");
    assert_has(&lab.explains("bea"), &["the mended copy no longer counts"]);

    let confirm = replacing(lab.offer("ada", json!({"do": "confirm"})), &["1"]);
    lab.decide("m", "3", "ada", seen(confirm, "ada"));
    lab.write("class/bea/a.c", SQUARE);
    assert_eq!(lab.totals(GRADE), "ada 3, bea 3.5");
    lab.write("class/ada/a.c", RIGHT);
    assert_eq!(lab.totals(GRADE), "ada 4?, bea 3.5");
}

#[test]
fn a_file_is_assigned_to_an_exercise_and_a_program_is_chosen() {
    let lab = Lab::with_class(&[
        ("ada/first.c", RIGHT),
        ("ada/hello.c", WRONG),
        ("bea/double/double.c", ZERO),
        ("bea/double/final.c", RIGHT),
    ]);
    let grade = "grade class --exercise double --exercise hello --out out";
    assert_eq!(lab.totals(grade), "ada 1?, bea 1?");
    let file = lab.offer("ada", json!({"do": "assign-file", "exercise": "double"}));
    lab.decide("m", "1", "ada", file);
    lab.decide(
        "m",
        "2",
        "bea",
        lab.offer("bea", json!({"do": "choose-program"})),
    );
    assert_has(
        &lab.says(grade),
        &["bea: 1 → 3; double: a marker's word on which files"],
    );
    assert_eq!(lab.totals(grade), "ada 4, bea 3");
    lab.undo("m", "1");
    lab.undo("m", "2");
    assert_eq!(lab.totals(grade), "ada 1?, bea 1?");
}

#[test]
fn an_upload_is_given_to_a_whole_team_and_taken_from_one() {
    let lab = Lab::with_class(&[("group7.c", RIGHT), ("cid.c", SQUARE)]);
    lab.write("roster.csv", "id,team\nada,a\nbea,a\ncid,c\ndan,c\neva,\n");
    let before = "ada 0?, bea 0?, cid 2, dan 2, eva 0?, group7 3";
    assert_eq!(lab.totals(WITH_ROSTER), before);
    lab.decide("m", "1", "ada", assign("group7"));
    assert_eq!(lab.totals(WITH_ROSTER), "ada 3, bea 3, cid 2, dan 2, eva 0");
    lab.decide("m", "2", "eva", assign("cid"));
    assert_eq!(lab.totals(WITH_ROSTER), "ada 3, bea 3, cid 0, dan 0, eva 2");
    lab.undo("m", "2");
    lab.decide("n", "3", "eva", assign("group7"));
    assert_eq!(lab.totals(WITH_ROSTER), format!("{before}?"));
    lab.undo("m", "1");
    lab.undo("n", "3");
    assert_eq!(lab.totals(WITH_ROSTER), before);
}

#[test]
fn an_assigned_upload_that_was_marked_or_is_gone_holds_its_new_owner() {
    let lab = Lab::with_class(&[("robert.c", RIGHT), ("bob.c", ZERO)]);
    lab.write("roster.csv", "id\nbob\n");
    lab.decide("m", "1", "robert", comment("no names", -1.0));
    lab.decide("m", "2", "bob", assign("robert"));
    assert_eq!(lab.totals(WITH_ROSTER), "bob 3?");
    assert_has(&lab.explains("bob"), &["under the name robert"]);
    lab.undo("m", "1");
    assert_eq!(lab.totals(WITH_ROSTER), "bob 3");
    fs::remove_file(lab.path("class/robert.c")).unwrap();
    assert_eq!(lab.totals(WITH_ROSTER), "bob 1?");
    lab.decide("m", "3", "bob", lab.offer("bob", json!({"do": "accept"})));
    assert_eq!(lab.totals(WITH_ROSTER), "bob 1");
}

#[test]
fn a_stray_file_of_a_download_is_judged_once_it_is_assigned() {
    let lab = Lab::with_class(&[
        ("Ada Prova_1_assignsubmission_file/a.c", ZERO),
        ("Bea Prova_2_assignsubmission_file/a.c", ZERO),
        ("by-mail.c", SQUARE),
    ]);
    lab.write(
        "roster.csv",
        "id,name\n1,Ada Prova\n2,Bea Prova\n3,Ugo Finto\n",
    );
    assert_eq!(lab.totals(WITH_ROSTER), "1 1, 2 1, 3 0?");
    lab.decide("m", "1", "3", assign("by-mail.c"));
    assert_eq!(lab.totals(WITH_ROSTER), "1 1, 2 1, 3 2");
}
