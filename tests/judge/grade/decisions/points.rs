//! The arithmetic of rubrics, comments, mends and lateness.

use super::*;

#[test]
fn comments_move_a_mark_within_its_bounds_and_follow_an_edit() {
    let lab = Lab::with_class(&[("ada.c", RIGHT), ("bea.c", SQUARE), ("cid.c", ZERO)]);
    lab.decide("m", "1", "ada bea cid", comment("magic numbers", -1.5));
    assert_eq!(lab.totals(GRADE), "ada 1.5, bea 0.5, cid 0");

    let edit =
        json!({"do": "edit-comment", "comment": "magic numbers", "text": "neat", "points": 0.5});
    lab.decide("m", "2", "", edit);
    assert_has(&lab.says(GRADE), &["its comments' points changed"]);
    assert_eq!(lab.totals(GRADE), "ada 3, bea 2.5, cid 1.5");

    let remove = json!({"do": "remove-comment", "exercise": "double", "comment": "magic numbers"});
    lab.decide("m", "3", "bea", replacing(remove, &["1"]));
    lab.undo("m", "2");
    assert_eq!(lab.totals(GRADE), "ada 1.5, bea 2, cid 0");
    lab.undo("m", "1");
    assert_eq!(lab.totals(GRADE), "ada 3, bea 2, cid 1");
    lab.undo("m", "undo-1");
    assert_eq!(lab.totals(GRADE), "ada 1.5, bea 2, cid 0");
}

#[test]
fn lateness_is_taken_from_the_sum_and_points_set_by_hand_replace_it() {
    let lab = Lab::with_class(&[("a.c", SQUARE)]).with_rubric();
    lab.set_deadline("late = { penalty = '25%' }");
    lab.edit("cases/course.toml", "double = 3", "double = 20");
    lab.write(
        "list.csv",
        "student,path,time\nada,class/a.c,2026-11-21 10:00\n",
    );
    let grade = "grade list.csv --assignment lab --out out";
    assert_eq!(lab.totals(grade), "ada 6?");
    let waiver = lab.offer("ada", json!({"do": "waive-lateness"}));
    for (id, action, total) in [
        // (2 + 1.5) × 0.75 × 4
        ("1", points("double/style", 1.5), "ada 10.5"),
        ("2", comment("no names", -1.0), "ada 7.5"),
        // (3 − 0.5 + 1.5 − 1) × 0.75 × 4
        ("3", mend("a.c", 0.5), "ada 9"),
        ("4", comment("a proof too", 4.0), "ada 15"),
        ("5", waiver, "ada 20"),
        ("6", points("double", 1.0), "ada 4"),
        ("7", points("total", 17.25), "ada 17.25"),
    ] {
        lab.decide("m", id, "ada", action);
        assert_eq!(lab.totals(grade), total, "after {id}");
    }
}

#[test]
fn a_mended_copy_counts_only_where_it_earns_more_and_runs_again_on_new_cases() {
    let lab = Lab::with_class(&[("ada.c", SQUARE), ("bea.c", SQUARE), ("cid.c", ZERO)]);
    lab.decide("m", "1", "ada", mend("ada.c", 0.25));
    lab.decide("m", "2", "bea", mend("bea.c", 2.0));
    // Its edit is of another text.
    lab.decide("m", "3", "cid", mend("cid.c", 0.0));
    assert_eq!(lab.totals(GRADE), "ada 2.75, bea 2, cid 1?");
    assert_eq!(lab.read("class/ada.c"), SQUARE);
    assert_eq!(lab.read("out/sources/double/ada/ada.c"), SQUARE);

    let more = "[[case]]\nname = \"three\"\nstdin = \"3\"\nstdout = \"6\"\npoints = 4\n";
    lab.write("cases/double/exercise.toml", format!("{DOUBLE}{more}"));
    lab.undo("m", "3");
    assert_eq!(lab.totals(GRADE), "ada 6.75, bea 5, cid 1");
}

#[test]
fn an_extension_or_a_waiver_has_what_was_too_late_judged() {
    let lab = Lab::with_class(&[("zero.c", ZERO), ("square.c", SQUARE), ("right.c", RIGHT)]);
    lab.set_deadline("");
    lab.write(
        "list.csv",
        "student,path,time\nada,class/zero.c,2026-11-19 10:00\nada,class/square.c,2026-11-21 10:00\n\
         ada,class/right.c,2026-11-23 10:00\nbea,class/square.c,2026-11-19 10:00\nbea,class/zero.c,2026-11-21 10:00\n",
    );
    lab.write("roster.csv", "id\nada\nbea\ncid\n");
    let grade = "grade list.csv --assignment lab --roster roster.csv --out out";
    assert_eq!(lab.totals(grade), "ada 1, bea 2, cid 0");
    lab.decide(
        "m",
        "1",
        "ada",
        json!({"do": "extend", "until": "2026-11-22T00:00:00Z"}),
    );
    lab.decide(
        "m",
        "2",
        "cid",
        json!({"do": "extend", "until": "2999-01-01T00:00:00Z"}),
    );
    assert_eq!(lab.totals(grade), "ada 2, bea 2, cid ?");
    // A waiver never lowers a mark, though Bea's later upload is worse.
    lab.decide("m", "3", "ada bea", json!({"do": "waive-lateness"}));
    assert_eq!(lab.totals(grade), "ada 3, bea 2, cid ?");
    for id in ["1", "2", "3"] {
        lab.undo("m", id);
    }
    assert_eq!(lab.totals(grade), "ada 1, bea 2, cid 0");
}

#[test]
fn a_deduction_does_not_change_which_of_two_uploads_counts() {
    let lab = Lab::with_class(&[("zero.c", ZERO), ("square.c", SQUARE)]);
    lab.set_deadline("attempt = 'best'");
    lab.write(
        "list.csv",
        "student,path,time\nada,class/square.c,2026-11-18 10:00\nada,class/zero.c,2026-11-19 10:00\n",
    );
    let grade = "grade list.csv --assignment lab --out out";
    lab.says(grade);
    let copied = each(comment("copied", -3.0), "uploads", lab.seen("ada"));
    lab.decide("m", "1", "ada", copied);
    assert_eq!(lab.totals(grade), "ada 0");
}

#[test]
fn points_out_of_another_maximum_are_held() {
    let lab = Lab::with_class(&[("ada.c", RIGHT), ("bea.c", RIGHT)]).with_rubric();
    let mut given = points("double/style", 2.0);
    given["out_of"] = 2.into();
    lab.decide("m", "1", "ada", given);
    lab.decide("m", "2", "bea", points("double/style", 3.0));
    assert_eq!(lab.totals(GRADE), "ada 5, bea 5?");
    lab.edit("cases/double/exercise.toml", "points = 2", "points = 4");
    fs::remove_file(lab.path("out/overrides.csv")).unwrap();
    assert_eq!(lab.totals(GRADE), "ada 5?, bea 6");
    assert_has(&lab.explains("ada"), &["is now out of 4"]);
}
