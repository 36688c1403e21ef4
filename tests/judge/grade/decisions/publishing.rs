//! Decisions in the gradebook, in `judge explain` and in the summary.

use super::*;

const HEADINGS: [&str; 2] = [
    "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments",
    "Identyfikator,Imię i nazwisko,Status,Ocena,Maksymalna ocena,Można zmienić,Zmiana (zadanie),Zmiana (ocena),Komentarz zwrotny",
];

#[test]
fn moodles_comments_are_text_keep_the_instructors_own_and_are_never_doubled() {
    for headings in HEADINGS {
        let lab = Lab::with_class(&[
            ("Ada Prova_1_assignsubmission_file/a.c", SQUARE),
            ("Bea Prova_2_assignsubmission_file/a.c", RIGHT),
            ("Ugo Finto_3_assignsubmission_file/a.c", RIGHT),
        ])
        .with_rubric();
        let sheet = |[ada, bea, ugo]: [[&str; 2]; 3]| {
            let row = |who, [grade, said]: [&str; 2]| {
                format!("Participant {who},Submitted for grading,{grade},10.00,Yes,-,-,{said}\r\n")
            };
            let rows = [
                row("1,Ada Prova", ada),
                row("2,Bea Prova", bea),
                row("3,Ugo Finto", ugo),
            ];
            format!("{headings}\r\n{}", rows.concat())
        };
        let own = r#""Say ""hi"", Bea""#;
        lab.write("sheet.csv", sheet([["", ""], ["", own], ["", ""]]));
        let mut on_line = comment("=a<b, perché \"no\"\nsee", -0.5);
        on_line["place"] = json!({"file": "a.c", "line": 2});
        lab.decide("m", "1", "1 3", on_line);
        lab.decide("m", "2", "1 2", points("double/style", 2.0));
        lab.decide("m", "3", "1", mend("a.c", 0.5));
        let grade = format!("{GRADE} --gradebook sheet.csv");
        let filled = sheet([
            [
                "8.00",
                "\"~ ~ ~ <br>a.c:2: =a&#60;b, perch&#233; &#34;no&#34; <br>see (-0.5) <br>style: 2 / 2 (as agreed) \
                 <br>A mended copy of your program counts, less 0.5: one slip <br>~ ~ ~\"",
            ],
            [
                "10.00",
                r#""Say ""hi"", Bea <br>~ ~ ~ <br>style: 2 / 2 (as agreed) <br>~ ~ ~""#,
            ],
            // His rubric is not scored.
            ["", ""],
        ]);
        for _ in 0..2 {
            lab.says(&grade);
            assert_eq!(lab.read("out/gradebook.csv"), filled);
            lab.write("sheet.csv", &filled);
        }
        lab.undo("m", "2");
        lab.write(
            "out/overrides.csv",
            "id,item,points,reason\n2,double/style,1,\n",
        );
        lab.says(&grade);
        assert_has(
            &lab.read("out/gradebook.csv"),
            &[&format!("8.00,10.00,Yes,-,-,{own}\r\n")],
        );
    }
}

#[test]
fn explain_tells_who_decided_what_and_when_and_the_student_is_not_told() {
    let lab = Lab::with_class(&[("ada.c", RIGHT), ("bea.c", ZERO)]).with_rubric();
    lab.decide("annika", "a", "ada bea", points("double/style", 2.0));
    lab.decide(
        "zenobia",
        "b",
        "ada",
        replacing(points("double/style", 1.0), &["a"]),
    );
    lab.decide("zenobia", "c", "ada", comment("too \u{1b}[31m long", -1.0));
    lab.undo("zenobia", "c");
    assert_eq!(lab.totals(GRADE), "ada 4, bea 3");
    let said = lab.explains("ada");
    assert_has(
        &said,
        &[
            "Decisions - 2026-12-01 10:00",
            "annika: double/style is given 2 (as agreed) [a, for 2 students, since replaced]",
            "zenobia: double/style is given 1 (as agreed) [b]",
            "long”, -1 [c, since undone]",
            "zenobia: decision c is undone",
        ],
    );
    assert!(!said.contains('\u{1b}'));
    assert_has(&lab.explains("bea"), &["[a, for 2 students]"]);
    assert!(!lab.read("out/feedback/ada.html").contains("zenobia"));
}

#[test]
fn programs_that_differ_only_in_names_comments_and_layout_are_flagged() {
    let renamed = "#include <stdio.h>\n// mine\nint main(void)\n{\n  int k;\n  scanf(\"%d\", &k);\n  printf(\"%d\\n\", k*2);\n}\n";
    let lab = Lab::with_class(&[("ada.c", RIGHT), ("bea.c", renamed), ("cid.c", SQUARE)]);
    let notice = "- ada, bea — double: The programs are the same but for names";
    assert_has(&lab.says(GRADE), &[notice]);
}
