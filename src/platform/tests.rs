use super::entry::{Entry, MoodleJoint, common_prefix};
use super::*;
use crate::sheet::tests::saved;
use proptest::prelude::*;

fn pieces(entry: Entry) -> [String; 3] {
    [entry.id, entry.name.unwrap_or_default(), entry.path]
}

#[test]
fn moodle_of_every_age() {
    use MoodleJoint::{Flat, Folder, OldFolder};
    for (path, joint) in [
        ("lab/A_1 B_12_assignsubmission_file/my_a.c", Folder),
        ("A_1 B_12_assignsubmission_file_/my_a.c", OldFolder),
        ("A_1 B_12_assignsubmission_file_my_a.c", Flat),
    ] {
        let (entry, found) = moodle::parse(path).unwrap();
        assert_eq!(pieces(entry), ["12", "A_1 B", "my_a.c"]);
        assert_eq!(found, joint);
    }
}

#[test]
fn canvas_and_blackboard() {
    let late = canvas::parse("provaada_LATE_5_77_1_a.c").unwrap();
    assert!(late.marked_late);
    assert_eq!(pieces(late), ["5", "provaada", "1_a.c"]);
    assert_eq!(canvas::parse("prova_5_textbook.c"), None);
    assert_eq!(canvas::without_count("Main-12.java").unwrap(), "Main.java");
    assert_eq!(canvas::without_count("lab-2026.c"), None);

    let attempt = blackboard::parse("Lab_2_a_b_attempt_2026-11-19-23-58-00_x.c").unwrap();
    assert_eq!(attempt.time.unwrap().to_string(), "2026-11-19T23:58:00");
    assert_eq!(pieces(attempt), ["Lab_2_a_b", "", "x.c"]);
    let ids = ["Lab_2_a_b", "Lab_2_c"].into_iter();
    assert_eq!(common_prefix(ids, '_'), "Lab_2_");
}

#[test]
fn stored_layouts_name_their_platforms() {
    for json in [
        r#"{"Moodle":{"joint":"Flat"}}"#,
        r#""Canvas""#,
        r#""Plain""#,
    ] {
        let layout: Layout = serde_json::from_str(json).unwrap();
        assert_eq!(serde_json::to_string(&layout).unwrap(), json);
        let platform = layout.platform_name().and_then(named);
        assert_eq!(platform.is_some(), layout != Layout::Plain, "{json}");
    }
}

#[test]
fn fuzz_download_names() {
    let seeds = [
        "Ada Esempio_12_assignsubmission_file_/lab/Main.java",
        "esempioada_LATE_12_345_Main-1.java",
        "Lab 2_ada_attempt_2026-11-19-23-58-00_main.c",
        "12-34 - Ada Esempio - Nov 18, 2026 926 PM/a.c",
        "lab2-ada/a.tar.gz\nlab2-bea/b.c\nName: Ada Esempio (ada)",
    ];
    crate::fuzz::fuzz_text(&seeds, |name| {
        drop((moodle::parse(name), blackboard::parse(name)));
        drop((
            canvas::parse(name),
            brightspace::parse(name),
            plain::parse(name),
        ));
        drop((canvas::without_count(name), blackboard::receipt(name)));
        assert!(name.starts_with(common_prefix(name.lines(), '-')));
    });
}

fn gradebook(bytes: impl AsRef<[u8]>, column: Option<&str>) -> error::Result<Gradebook> {
    let request = GradebookRequest {
        column,
        assignment: Some("sum"),
        zone: jiff::tz::TimeZone::UTC,
        has_deadline: false,
    };
    Ok(read_gradebook(saved(bytes).path(), &request)?.0)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_grade_is_the_nearest_hundredth_and_never_above_the_maximum(
        most in 1..100_000u64, earned in 0..=60u64,
    ) {
        let cell = |hundredths: u64| format!("{}.{:02}", hundredths / 100, hundredths % 100);
        let text = format!("Student,ID,Lab (7)\nPoints Possible,,{}\nA,5,", cell(most));
        let book = gradebook(&text, None).unwrap();
        for earned in [0, earned, 60] {
            let filled = book.filled(&first_row_gets(earned as f64 / 60.0));
            let expected = format!("{text}{}", cell((most * earned + 30) / 60));
            prop_assert_eq!(String::from_utf8(filled).unwrap(), expected);
        }
    }
}

#[test]
fn an_excused_student_stays_excused() {
    let text = "Student,ID,Lab (7)\nPoints Possible,,4\nA,5,EX\n";
    assert_eq!(fill(text, None).unwrap(), text.as_bytes());
}

/// Gives three quarters to the first student, and no mark to the others.
fn fill(bytes: impl AsRef<[u8]>, column: Option<&str>) -> error::Result<Vec<u8>> {
    Ok(gradebook(bytes, column)?.filled(&first_row_gets(0.75)))
}

#[test]
fn only_the_grade_changes_in_any_language_and_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for (text, before, after) in [
        (
            "Identifier,Status,Grade,\"Maximum Grade\"\n\"Participant 1\",\"a,\"\"\nè\",#,100.00\nParticipant 2,,3.00,100.00",
            "",
            "75.00",
        ),
        (
            "Identificativo,Valutazione,Valutazione massima\r\n\r\nPartecipante1,#,\"30,00\"\r\n",
            "",
            "\"22,50\"",
        ),
        (
            "ID;Name;Status;Bewertung;Bestwertung;Geändert\r\nTeilnehmer/in1;A;;#;10,00;-\r\n",
            "10,00",
            "7,50",
        ),
        (
            "Student,ID,Lab (7)\n,,Manual Posting\n  Points Possible,,20\n\"Prova, Zoë\",5,#\n",
            "\"\"",
            "\"15.00\"",
        ),
    ] {
        for encode in encodings {
            let filled = fill(encode(&text.replace('#', before)), None).unwrap();
            assert_eq!(filled, encode(&text.replace('#', after)), "{text}");
        }
    }
}

#[test]
fn among_several_canvas_columns_none_is_guessed() {
    let text = "Student,ID,Lab 1 (7),Lab 2 (8)\nPoints Possible,,4,8\nA,5,,\n";
    let error = fill(text, None).unwrap_err().to_string();
    assert!(error.ends_with("`Lab 1 (7)`, `Lab 2 (8)`"), "{error}");
    assert!(fill(text, Some("lab 2")).unwrap().ends_with(b"A,5,,6.00\n"));
}

#[test]
fn fuzz_gradebooks() {
    let seeds = [
        "Identifier,Name,Grade,Maximum Grade\n\"Participant 1\",\"a\"\"\nè\",,100.00\nParticipant 2,,3.00,100.00",
        "ID;Name;Status;Bewertung;Bestwertung;Geändert\r\nTeilnehmer/in1;A;;;10,00;-\r\n",
        "Student,ID,Lab (7)\n  Points Possible,,20\n\"Prova, Zoë\",5,\"\"\n",
    ];
    let students = |bytes: &[u8]| Some(gradebook(bytes, None).ok()?.cells.len());
    crate::fuzz::fuzz(&seeds, |bytes| {
        if let Ok(filled) = fill(bytes, None) {
            assert_eq!(students(&filled), students(bytes));
        }
    });
}

fn first_row_gets(share: f64) -> std::collections::HashMap<usize, Grade> {
    let comments = Vec::new();
    [(0, Grade { share, comments })].into()
}
