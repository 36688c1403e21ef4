//! Decisions that differ are shown, and hold the mark.

use super::*;

#[test]
fn two_markers_who_differ_hold_the_mark_until_one_has_seen_both() {
    let lab = Lab::with_class(&[("ada.c", RIGHT), ("bea.c", RIGHT)]).with_rubric();
    lab.decide("ann", "a", "ada bea", points("double/style", 2.0));
    lab.decide("zed", "z", "ada", points("double/style", 0.5));
    lab.decide("zed", "y", "bea", points("double/style", 2.0));
    assert_eq!(lab.totals(GRADE), "ada 3.5?, bea 5");
    assert_has(&lab.explains("ada"), &["different points: ann 2; zed 0.5"]);

    lab.decide(
        "ann",
        "b",
        "ada",
        replacing(points("double/style", 1.0), &["a"]),
    );
    lab.decide("ann", "t", "ada", points("total", 5.0));
    assert_eq!(lab.totals(GRADE), "ada 5?, bea 5");
    lab.undo("ann", "t");
    lab.decide(
        "ann",
        "c",
        "ada",
        replacing(points("double/style", 1.5), &["b", "z"]),
    );
    assert_eq!(lab.totals(GRADE), "ada 4.5, bea 5");
    lab.undo("ann", "b");
    assert_eq!(lab.totals(GRADE), "ada 4.5, bea 5");
    lab.undo("zed", "c");
    assert_eq!(lab.totals(GRADE), "ada 3.5?, bea 5");
}

#[test]
fn the_desk_and_the_sheet_conflict_until_one_is_chosen() {
    let lab = Lab::with_class(&[("ada.c", RIGHT)]).with_rubric();
    let write_sheet = |points: &str| {
        let row = format!("id,item,points,reason\nada,double/style,{points},\n");
        lab.write("out/overrides.csv", row);
    };
    lab.decide("m", "1", "ada", points("double/style", 2.0));
    write_sheet("2");
    assert_eq!(lab.totals(GRADE), "ada 5");
    write_sheet("1");
    assert_eq!(lab.totals(GRADE), "ada 4?");
    assert_has(&lab.explains("ada"), &["m 2; overrides.csv 1"]);

    let desks = lab.offer("ada", json!({"points": 2.0}));
    lab.decide("m", "2", "ada", replacing(desks, &["1"]));
    assert_eq!(lab.totals(GRADE), "ada 5");
    write_sheet("0.5");
    assert_eq!(lab.totals(GRADE), "ada 3.5?");
    let sheets = lab.offer("ada", json!({"points": null}));
    lab.decide("m", "3", "ada", replacing(sheets, &["2"]));
    assert_eq!(lab.totals(GRADE), "ada 3.5");
}

#[test]
fn every_kind_of_decision_can_conflict() {
    let lab = Lab::with_class(&[("a.c", SQUARE)]);
    lab.set_deadline("");
    let rows =
        ["ada", "bea", "cid", "dan", "eva"].map(|id| format!("{id},class/a.c,2026-11-19 10:00\n"));
    lab.write("list.csv", format!("student,path,time\n{}", rows.concat()));
    let edit = |points: f64| json!({"do": "edit-comment", "comment": "long", "text": "long", "points": points});
    let extend = |day: u8| json!({"do": "extend", "until": format!("2026-11-{day}T00:00:00Z")});
    let remove = json!({"do": "remove-comment", "exercise": "double", "comment": "odd"});
    lab.decide("ann", "0", "ada", comment("long", -1.0));
    for (student, anns, zeds) in [
        ("", edit(-0.5), edit(-2.0)),
        ("bea", mend("a.c", 0.25), mend("a.c", 0.5)),
        ("cid", extend(21), extend(22)),
        ("dan", comment("odd", -1.0), remove),
        // The same comment by both counts once.
        ("eva", comment("odd", -1.0), comment("odd", -1.0)),
    ] {
        lab.decide("ann", &format!("a-{student}"), student, anns);
        lab.decide("zed", &format!("z-{student}"), student, zeds);
    }
    let grade = "grade list.csv --assignment lab --out out";
    assert_eq!(lab.totals(grade), "ada 1?, bea 2?, cid 2?, dan 2?, eva 1");
    for id in ["z-", "z-bea", "z-cid", "z-dan"] {
        lab.undo("zed", id);
    }
    assert_eq!(lab.totals(grade), "ada 1.5, bea 2.75, cid 2, dan 1, eva 1");
}

#[test]
fn a_waiver_conflicts_with_a_penalty_that_another_marker_let_stand() {
    let lab = Lab::with_class(&[("a.c", RIGHT)]);
    lab.set_deadline("late = { penalty = '50%' }");
    lab.write(
        "list.csv",
        "student,path,time\nada,class/a.c,2026-11-21 10:00\nbea,class/a.c,2026-11-21 10:00\n",
    );
    let (grade, waive) = (
        "grade list.csv --assignment lab --out out",
        json!({"do": "waive-lateness"}),
    );
    lab.decide(
        "ann",
        "a",
        "ada bea",
        json!({"do": "accept", "exercise": "double", "matter": "late"}),
    );
    lab.decide("zed", "y", "bea", replacing(waive.clone(), &["a"]));
    lab.decide("zed", "z", "ada", waive);
    assert_eq!(lab.totals(grade), "ada 3?, bea 3");
    lab.decide("ann", "b", "", lab.offer("ada", json!({"decision": "z"})));
    assert_eq!(lab.totals(grade), "ada 1.5, bea 3");
}
