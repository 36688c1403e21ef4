//! What the class report and the feedback pages say.

use super::{Lab, RIGHT, SQUARE, WRONG, ZERO, assert_has};
use calamine::Reader;
use serde_json::json;

/// The text from one marker to the next.
fn between<'a>(page: &'a str, from: &str, to: &str) -> &'a str {
    let rest = page.split_once(from).unwrap().1;
    rest.split_once(to).unwrap().0
}

#[test]
fn needs_a_look_has_only_what_is_open_and_a_provisional_mark_is_marked() {
    let lab = Lab::with_class(&[
        ("ada.c", RIGHT),
        ("bea.c", "int main(void) { return x; }"),
        ("cid.c", WRONG),
        ("dan.zip", "PK not a zip"),
    ]);
    let grade = "grade class --exercise double --out out";
    lab.says(grade);
    lab.write(
        "out/overrides.csv",
        "id,item,points,reason\ncid,double,2,oral exam\n",
    );
    assert_has(&lab.says(grade), &["Mean 1.67, median 2"]);
    let report = lab.read("out/report.html");
    let open = between(&report, "id=\"attention\"", "</section>");
    assert_has(open, &["Does not compile", "bea", "dan"]);
    assert!(!open.contains("cid.html"), "{open}");
    let count = |text| open.matches(text).count();
    assert_eq!(count("<details"), count("note advice"));
    assert_has(
        between(&report, "id=\"record\"", "</section>"),
        &["oral exam"],
    );
    assert_has(&report, &["1 mark is provisional"]);
    assert_eq!(report.matches(">provisional<").count(), 1);

    let mut workbook = calamine::open_workbook_auto(lab.path("out/grades.xlsx")).unwrap();
    let sheet = workbook.worksheet_range("grades").unwrap();
    let statuses = Vec::from_iter(sheet.rows().map(|row| row[5].to_string()));
    assert_eq!(
        statuses,
        ["status", "final", "final", "final", "provisional"]
    );
    let json: serde_json::Value = serde_json::from_str(&lab.read("out/results.json")).unwrap();
    let flags = json["results"].as_array().unwrap().iter();
    let flags = Vec::from_iter(flags.map(|result| result["provisional"].clone()));
    assert_eq!(flags, [false, false, false, true]);
    assert!(
        lab.read("out/grades.csv")
            .starts_with("id,name,double,total\n")
    );
}

#[test]
fn a_case_has_one_count_and_a_list_of_all_who_fail_it() {
    let lab = Lab::with_class(&[("ada.c", SQUARE), ("bea.c", ZERO), ("cid.c", WRONG)]);
    let summary = lab.says("grade class --exercise double --out out");
    assert_has(&summary, &["3 of the 3 programs that build fail secret"]);
    let report = lab.read("out/report.html");
    let first = between(&report, "class=\"count bad\">", "</details>");
    assert!(first.starts_with("3<"), "{first}");
    let links = ["ada", "bea", "cid"].map(|id| format!("students/{id}.html#exercise-double"));
    assert_has(first, &["double · secret", &links[0], &links[1], &links[2]]);
    assert_has(
        &lab.read("out/students/bea.html"),
        &["id=\"exercise-double\""],
    );
}

#[test]
fn lateness_is_a_line_of_the_sum_with_its_rule() {
    let lab = Lab::with_class(&[("a.c", RIGHT), ("b.c", SQUARE)]);
    lab.set_deadline("late = { penalty = \"10%\", per = \"1d\", until = \"3d\" }");
    lab.edit(
        "cases/course.toml",
        "[assignment",
        "scale = 30\n[assignment",
    );
    lab.write(
        "uploads.csv",
        "student,exercise,path,time\nada,double,class/a.c,2026-11-21 02:59\nbea,double,class/b.c,2026-11-24 23:59\n",
    );
    lab.says("grade uploads.csv --assignment lab --out out");
    let page = lab.read("out/feedback/ada.html");
    let sum = [
        "Late work loses 10% for each period of 1 day that has begun. After 3 days it does not count",
        "double: 3 / 3, scaled to 30</th><td class=\"number\">30<",
        "double, 1 day 3 hours after the deadline: 20% off</th><td class=\"number\">−6<",
        "24 / 30",
    ];
    assert_has(&page, &sum);
    assert_has(
        &lab.read("out/feedback/bea.html"),
        &["(5 days after the deadline)"],
    );

    // The only upload with a time is too late, and the download still has times.
    lab.edit("uploads.csv", "2026-11-21 02:59", "");
    let summary = lab.says("grade uploads.csv --assignment lab --out out");
    assert_has(&summary, &["too late to count", "The upload has no time"]);
    assert!(!summary.contains("has no times"), "{summary}");
}

#[test]
fn feedback_has_the_source_a_sum_that_adds_up_and_one_language() {
    let lab = Lab::with_class(&[("ada/double.c", SQUARE), ("ada/again.c", SQUARE)]);
    lab.write(
        "cases/again/exercise.toml",
        lab.read("cases/double/exercise.toml"),
    );
    lab.write(
        "cases/course.toml",
        "scale = 20\nrounding = { step = 1 }\n[assignment.lab]\nexercises = { double = 1, again = 1 }\n",
    );
    lab.says("grade class --assignment lab --out out --locale it");
    let page = lab.page("out/feedback/ada.html");
    assert_has(&page, &["n * n", "✗ risposta errata", "13.33, arrotondato"]);
    assert!(!page.contains("wrong-answer") && !page.contains("judge check"));
    let cells = between(&page, "steps sum", "</table>").split("class=\"number\">");
    let values = Vec::from_iter(cells.skip(1).map(|cell| cell.split('<').next().unwrap()));
    assert_eq!(values, ["6.67", "6.67", "−0.01", "13", "13 / 20"]);
}

#[test]
fn copies_are_named_and_shown_side_by_side_to_the_instructor_alone() {
    let lab = Lab::with_class(&[("ada.c", SQUARE), ("bea.c", SQUARE), ("cid.c", ZERO)]);
    lab.says("grade class --exercise double --out out");
    for (own, other) in [("ada", "bea"), ("bea", "ada")] {
        let page = lab.page(&format!("out/students/{own}.html"));
        let link = format!("href=\"{other}.html#exercise-double\"");
        assert_has(&page, &["The same program was handed in by", &link]);
        assert_eq!(page.matches("n * n").count(), 2);
        let feedback = lab.page(&format!("out/feedback/{own}.html"));
        assert!(!feedback.contains(&format!(">{other}<")), "{feedback}");
        assert_eq!(feedback.matches("n * n").count(), 1);
    }
    assert!(!lab.read("out/students/cid.html").contains("same program"));
}

#[test]
fn comments_stand_at_their_lines_and_the_sum_shows_each_step() {
    let lab = Lab::with_class(&[("ada.c", SQUARE), ("bea.c", ZERO)]);
    let grade = "grade class --exercise double --out out";
    lab.says(grade);
    let decision = |id: &str, student: &str, mut fields: serde_json::Value| {
        let common = json!({"version": 1, "id": id, "by": "t", "at": "2026-11-20T10:00:00Z", "exercise": "double"});
        let all = fields.as_object_mut().unwrap();
        all.extend(common.as_object().unwrap().clone());
        all.entry("for").or_insert(json!([{"id": student}]));
        format!("{fields}\n")
    };
    let line = SQUARE.lines().nth(1).unwrap().to_owned() + "\n";
    let edit = json!({"file": "ada.c", "line": 2, "before": line, "after": line.replace("n * n", "n + n")});
    let lines = [
        decision(
            "1",
            "ada",
            json!({"do": "mend", "deduction": 0.25, "reason": "one <sign>", "for": [{"id": "ada", "edits": [edit]}]}),
        ),
        decision(
            "2",
            "ada",
            json!({"do": "comment", "comment": "a", "text": "<b>Twice</b>", "points": -0.5, "place": {"file": "ada.c", "line": 1}}),
        ),
        decision(
            "3",
            "bea",
            json!({"do": "comment", "comment": "b", "text": "Reads nothing", "points": -2}),
        ),
    ];
    lab.write("out/marking/t.jsonl", lines.concat());
    lab.says(grade);
    assert_eq!(lab.grades(), ["ada,ada,2.25,2.25", "bea,bea,0,0"]);

    let values = |page: &str| {
        let cells = between(page, "<table class=\"steps\">", "</table>").split("number\">");
        Vec::from_iter(cells.skip(1).map(|cell| cell.split('<').next().unwrap())).join(", ")
    };
    let ada = lab.page("out/feedback/ada.html");
    assert_eq!(values(&ada), "2 / 3, +1, −0.25, −0.5");
    let after_line_one = between(&ada, "data-line=\"1\"", "data-line=\"2\"");
    assert_has(after_line_one, &["−0.5", "&#60;b&#62;Twice"]);
    assert_has(
        between(&ada, "was mended", "</pre>"),
        &["one &#60;sign&#62;", "n + n"],
    );
    let bea = lab.page("out/feedback/bea.html");
    assert_eq!(values(&bea), "1 / 3, −2, +1");
    assert_has(&bea, &["Points stay between 0 and 3", "Reads nothing"]);
}
