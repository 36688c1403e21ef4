//! Moodle's groups, deadlines and statuses, as its download and its worksheet give them.

use super::*;

const GRADE: &str = "grade class --assignment lab --gradebook sheet.csv --out out";
const IN_TIME: &str = "\"Thursday, 19 November 2026, 6:12 PM\"";
const LATE: &str = "\"Saturday, 21 November 2026, 6:12 PM\"";
const DUE: &str = "\"Thursday, 19 November 2026, 11:59 PM\"";
const SUBMITTED: &str = "Submitted for grading";
const WAITING: &str = "Waiting for your decision";

/// Each upload is its folder's name before `_assignsubmission_file`, and a program. Late work loses half.
fn class(uploads: &[(&str, &str)]) -> Lab {
    let lab = Lab::new();
    lab.set_deadline("late = { penalty = '50%' }");
    for (prefix, program) in uploads {
        lab.write(
            &format!("class/{prefix}_assignsubmission_file/a.c"),
            program,
        );
    }
    lab
}

/// A row is the participant's number, its cells under `headings`, and the time of the upload.
fn write_worksheet(lab: &Lab, headings: &str, rows: &[(u32, &str, &str)]) {
    let header = format!(
        "Identifier,{headings},Grade,Maximum grade,Grade can be changed,Last modified (submission)\n"
    );
    let rows = rows
        .iter()
        .map(|(number, cells, time)| format!("Participant {number},{cells},,6.00,Yes,{time}\n"));
    lab.write("sheet.csv", header + &String::from_iter(rows));
}

/// The grades in the filled worksheet, in the order of its rows.
fn filled(lab: &Lab) -> Vec<String> {
    let text = lab.read("out/gradebook.csv");
    let mut table = csv::Reader::from_reader(text.as_bytes());
    let is_grade = |heading: &str| ["Grade", "Bewertung", "Ocena"].contains(&heading);
    let at = table.headers().unwrap().iter().position(is_grade).unwrap();
    Vec::from_iter(table.records().map(|row| row.unwrap()[at].to_owned()))
}

fn feedback_names(lab: &Lab) -> Vec<String> {
    let mut names = Vec::from_iter(lab.unzip("out/feedback.zip").into_iter().map(|file| file.0));
    names.sort();
    names
}

#[test]
fn a_groups_number_is_not_taken_for_a_participants() {
    let lab = class(&[
        ("Team A_7", RIGHT),
        ("R amp; D 2_8", SQUARE),
        ("Default group", ZERO),
    ]);
    let rows = [
        (7, "Ada Prova", "R & D_2", IN_TIME),
        (8, "Ugo Finto", "Team A", LATE),
        (9, "Eva Bozza", "Team A", LATE),
        (10, "Pio Modello", "R & D_2", IN_TIME),
        (11, "Lia Sola", "Default group", IN_TIME),
    ];
    lab.write(
        "roster.csv",
        "name,team\nAda Prova,x\nUgo Finto,y\nEva Bozza,y\nPio Modello,x\nLia Sola,\n",
    );
    for (is_blind, more) in [(true, ""), (false, ""), (false, " --roster roster.csv")] {
        let cells = rows.map(|(_, name, group, _)| match is_blind {
            true => format!("{SUBMITTED},{group}"),
            false => format!("{name},{SUBMITTED},{group}"),
        });
        let table = Vec::from_iter(
            rows.iter()
                .zip(&cells)
                .map(|(row, cells)| (row.0, &**cells, row.3)),
        );
        let headings = if is_blind {
            "Status,Group"
        } else {
            "Full name,Status,Group"
        };
        write_worksheet(&lab, headings, &table);
        let said = lab.says(&format!("{GRADE}{more}"));
        assert_eq!(filled(&lab), ["4.00", "3.00", "3.00", "4.00", "2.00"]);
        for doubt in [WAITING, "Identical", "belongs to no student"] {
            assert!(!said.contains(doubt), "{said}");
        }
        assert_has(&said, &["no feedback for its default group"]);
        let groups = [
            "R & D 2_8_assignsubmission_file/feedback.html",
            "Team A_7_assignsubmission_file/feedback.html",
        ];
        let mut names = feedback_names(&lab);
        names.retain(|name| name.contains("assignsubmission"));
        assert_eq!(names, groups);
    }
}

#[test]
fn a_group_is_not_shown_what_was_decided_for_one_member() {
    let lab = class(&[("Team A_7", SQUARE)]);
    let rows = [
        (1, "Ada Prova,Team A", IN_TIME),
        (2, "Ugo Finto,Team A", IN_TIME),
    ];
    write_worksheet(&lab, "Full name,Group", &rows);
    lab.says(GRADE);
    let [(_, page)] = &lab.unzip("out/feedback.zip")[..] else {
        panic!("the group has one page");
    };
    assert!(page.contains("Team A") && !page.contains("Ada Prova"));
    lab.write(
        "out/overrides.csv",
        "id,item,points,reason\n1,total,3,was ill\n",
    );
    assert_has(&lab.says(GRADE), &["members' pages differ"]);
    assert_eq!(filled(&lab), ["6.00", "4.00"]);
    assert!(feedback_names(&lab).is_empty());
}

#[test]
fn a_group_in_doubt_gives_no_member_a_mark() {
    let lab = class(&[
        ("Renamed_1", RIGHT),
        ("A 1_2", RIGHT),
        ("A 1_3", ZERO),
        ("Default group", SQUARE),
    ]);
    let rows = [
        (1, "Submitted,Team A", IN_TIME),
        (2, "Submitted,A_1", IN_TIME),
        (3, "Submitted,A 1", IN_TIME),
        (4, "Submitted,Default group", IN_TIME),
        (5, "Submitted,Default group", IN_TIME),
    ];
    write_worksheet(&lab, "Status,Group", &rows);
    assert_has(
        &lab.says(GRADE),
        &[
            "no single group in it has this folder's name",
            "2 students share one upload",
        ],
    );
    assert_eq!(filled(&lab), [""; 5]);
}

#[test]
fn a_rosters_team_does_not_overrule_the_worksheets_group() {
    let lab = class(&[("A_7", RIGHT), ("B_8", ZERO)]);
    let rows = [
        (1, "Ada Prova,A", IN_TIME),
        (2, "Ugo Finto,B", IN_TIME),
        (3, "Eva Bozza,C", "-"),
    ];
    write_worksheet(&lab, "Full name,Group", &rows);
    lab.write(
        "roster.csv",
        "name,team\nAda Prova,A\nUgo Finto,B\nEva Bozza,A\n",
    );
    let grade = format!("{GRADE} --roster roster.csv");
    assert_has(&lab.says(&grade), &["is not their group in the worksheet"]);
    assert_eq!(filled(&lab), ["6.00", "2.00", ""]);
    lab.edit("roster.csv", "Bozza,A", "Bozza,C");
    // Or the team's upload would be kept for her, as one that has vanished.
    fs::remove_dir_all(lab.path("out")).unwrap();
    lab.says(&grade);
    assert_eq!(filled(&lab), ["6.00", "2.00", "0.00"]);
    let names = feedback_names(&lab);
    assert!(!names.iter().any(|name| name.contains("_3_")), "{names:?}");
}

#[test]
fn groups_are_read_in_every_form_of_the_download() {
    let rows = [(7, "Submitted,B", IN_TIME), (8, "Submitted,A", IN_TIME)];
    for [a, b] in [
        [
            "A_7_assignsubmission_file_a.c",
            "B_8_assignsubmission_file_a.c",
        ],
        [
            "A-Participant_8_assignsubmission_file_/a.c",
            "B-Participant_7_assignsubmission_file_/a.c",
        ],
    ] {
        let lab = class(&[]);
        lab.write(&format!("class/{a}"), RIGHT);
        lab.write(&format!("class/{b}"), ZERO);
        write_worksheet(&lab, "Status,Group", &rows);
        lab.says(GRADE);
        assert_eq!(filled(&lab), ["2.00", "6.00"], "{a}");
        let numbers = feedback_names(&lab).concat();
        assert_has(&numbers, &["_7_assign", "_8_assign"]);
    }
}

#[test]
fn a_roster_alone_sends_feedback_to_the_group() {
    let lab = class(&[("Team A_7", RIGHT)]);
    lab.write(
        "roster.csv",
        "id,name,team\n1,Ada Prova,Team A\n2,Ugo Finto,Team A\n",
    );
    lab.says("grade class --exercise double --roster roster.csv --out out");
    assert_eq!(lab.grades(), ["1,Ada Prova,3,3", "2,Ugo Finto,3,3"]);
    assert_eq!(
        feedback_names(&lab),
        ["Team A_7_assignsubmission_file/feedback.html"]
    );
}

#[test]
fn a_worksheet_in_an_unknown_language_is_read_by_its_order() {
    let lab = class(&[("Alfa_7", RIGHT), ("Beta_8", ZERO)]);
    let sheet = |time: &str| {
        format!(
            "Identyfikator,Stan,Zespół,Ocena,Maksimum,Zmienna,Zmiana\n\
             Uczestnik 7,Przesłane,Beta,,6,Tak,{time}\nUczestnik 8,Przesłane,Alfa,,6,Tak,{time}\n"
        )
    };
    lab.write("sheet.csv", sheet("21.11.2026 18:12"));
    lab.says(GRADE);
    assert_eq!(filled(&lab), ["1.00", "3.00"]);
    lab.write("sheet.csv", sheet("\"sobota, 21 listopada 2026, 18:12\""));
    assert_has(&lab.says(GRADE), &["with Moodle set to English"]);
    assert_eq!(filled(&lab), ["", ""]);
}

#[test]
fn a_german_worksheet_gives_its_maximum_times_and_due_dates() {
    let lab = class(&[("Ada Prova_1", RIGHT), ("Ugo Finto_2", RIGHT)]);
    let row = |who: &str, day: u32| {
        format!(
            "Teilnehmer/in{who},Zur Bewertung abgegeben,,\"{day}. November 2026, 23:59\",,,\"10,0\",Ja,\
             \"Samstag, 21. November 2026, 18:12\",-\n"
        )
    };
    let header = "ID,Vollständiger Name,Status,Beginn,Fällig,Ende,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n";
    lab.write(
        "sheet.csv",
        [header, &row("1,Ada Prova", 19), &row("2,Ugo Finto", 30)].concat(),
    );
    lab.says(GRADE);
    assert_eq!(filled(&lab), ["5,00", "10,00"]);
}

#[test]
fn a_scale_is_refused_for_what_it_is() {
    let lab = class(&[("Ada Prova_1", RIGHT)]);
    for header in [
        "Identifier,Full name,Status,Grade,Scale,Open",
        "ID,Name,Status,Bewertung,Skala,Offen",
    ] {
        let row = "Participant 1,Ada Prova,Submitted,,\"Fail\nPass\",Yes";
        lab.write("sheet.csv", format!("{header}\n{row}\n"));
        lab.refuses(GRADE, "graded on a scale (Fail, Pass)");
    }
}

#[test]
fn extensions_and_due_dates_count_and_a_draft_is_flagged() {
    let names = ["Ada_1", "Bea_2", "Cid_3", "Dan_4", "Eva_5"];
    let lab = class(&names.map(|name| (name, RIGHT)));
    let later = "Monday, 30 November 2026, 11:59 PM";
    let rows = [
        (1, &*format!("Ada,Draft (not submitted),,{DUE},"), IN_TIME),
        (
            2,
            &format!("Bea,\"{SUBMITTED} - Extension granted until: {later}\",,{DUE},"),
            LATE,
        ),
        (3, &format!("Cid,{SUBMITTED},,\"{later}\","), LATE),
        (
            4,
            &format!("Dan,{SUBMITTED} - 1 day 18 hours late,,{DUE},"),
            LATE,
        ),
        (
            5,
            &format!("Eva,{SUBMITTED},,\"Tuesday, 17 November 2026, 11:59 PM\","),
            IN_TIME,
        ),
    ];
    write_worksheet(
        &lab,
        "Full name,Status,Allow submissions from,Due date,Cut-off date",
        &rows,
    );
    assert_has(
        &lab.says(GRADE),
        &[
            "Ada (1) — The upload is a draft",
            "worksheet gives 2026-11-17 23:59:00",
        ],
    );
    assert_eq!(filled(&lab), ["6.00", "6.00", "6.00", "3.00", ""]);

    // The roster settles Eva's deadline, and is at odds with Bea's extension.
    lab.write(
        "roster.csv",
        "name,deadline\nAda,\nBea,2026-11-20\nCid,\nDan,\nEva,2026-11-17\n",
    );
    lab.says(&format!("{GRADE} --roster roster.csv"));
    assert_eq!(filled(&lab), ["6.00", "", "6.00", "3.00", "3.00"]);
}

#[test]
fn an_absence_is_no_zero_while_a_personal_deadline_is_to_come() {
    let lab = class(&[("Ada_1", RIGHT)]);
    lab.edit("cases/course.toml", "2026", "2020");
    let rows = [
        (1, "Ada,Submitted", "2020-11-19 10:00"),
        (
            2,
            "Bea,\"No submission - Extension granted until: 30 November 2096, 11:59 PM\"",
            "-",
        ),
        (3, "Cid,No submission", "-"),
        (4, "Dan,No submission", "-"),
    ];
    write_worksheet(&lab, "Full name,Status", &rows);
    lab.write(
        "roster.csv",
        "name,deadline\nAda,\nBea,\nCid,2096-01-01\nDan,2020-11-25\n",
    );
    for what in ["--assignment lab", "--exercise double"] {
        let grade = GRADE.replace("--assignment lab", what) + " --roster roster.csv";
        assert_has(&lab.says(&grade), &["the deadline is 2096-11-30 23:59:00"]);
        assert_eq!(filled(&lab), ["6.00", "", "", "0.00"]);
    }
}

#[test]
fn a_late_upload_that_may_be_the_extension_holders_is_held() {
    let lab = class(&[("Bob Prova_1", RIGHT)]);
    write_worksheet(&lab, "Full name", &[(1, "Bob Prova", LATE)]);
    lab.write("roster.csv", "name,deadline\nRoberto Prova,2026-11-25\n");
    let grade = format!("{GRADE} --roster roster.csv");
    assert_has(
        &lab.says(&grade),
        &["somebody with a deadline of their own"],
    );
    assert_eq!(filled(&lab), [""]);
    lab.edit("roster.csv", "Roberto", "Bob");
    lab.says(&grade);
    assert_eq!(filled(&lab), ["6.00"]);
}

#[test]
fn where_the_worksheet_and_the_download_disagree_no_mark_is_final() {
    let lab = class(&[("Ada_1", RIGHT), ("Dan_4", RIGHT)]);
    lab.write(
        "class/Cid_3_assignsubmission_onlinetext/onlinetext.html",
        "<p>hi</p>",
    );
    let rows = [
        (1, "Ada,Submitted", IN_TIME),
        (2, "Bea,Submitted", IN_TIME),
        (3, "Cid,Submitted", IN_TIME),
        (4, "Dan,No submission", "-"),
    ];
    write_worksheet(&lab, "Full name,Status", &rows);
    lab.write("roster.csv", "id,name\n1,Ada\n2,Bea\n3,Cid\n4,Dan\n");
    for more in ["", " --roster roster.csv"] {
        let said = lab.says(&format!("{GRADE}{more}"));
        assert_has(
            &said,
            &["Bea (2) — The worksheet says that they handed something in"],
        );
        assert!(!said.contains("Nothing was handed in"), "{said}");
        assert_eq!(filled(&lab), ["6.00", "", "", ""]);
    }
    lab.write(
        "out/overrides.csv",
        "id,item,points,reason\n2,double,0,an empty text\n",
    );
    lab.says(GRADE);
    assert_eq!(filled(&lab), ["6.00", "0.00", "", ""]);
}

#[test]
fn a_participants_number_is_not_a_rosters_id() {
    for (name, roster) in [
        ("Participant", "id,name\n71,Ada Prova\n73,Ugo Finto\n"),
        ("Uczestnik", "id,name\n71,Ada Prova\n73,Ugo Finto\n"),
        ("Eva Bozza", "id\n71\n73\n"),
    ] {
        let lab = class(&[
            (&format!("{name}_71"), RIGHT),
            (&format!("{name}_72"), ZERO),
        ]);
        lab.write("roster.csv", roster);
        let rows = [
            (71, "Submitted", IN_TIME),
            (72, "Submitted", IN_TIME),
            (73, "No submission", "-"),
        ];
        write_worksheet(&lab, "Status", &rows);
        for more in ["", " --gradebook sheet.csv"] {
            let grade = format!("grade class --assignment lab --roster roster.csv --out out{more}");
            assert_has(&lab.says(&grade), &["Is one of those theirs?"]);
            let grades = lab.grades();
            let member = grades.iter().find(|row| row.starts_with("71,")).unwrap();
            assert!(!member.ends_with(",3"), "{grades:?}");
        }
        assert_eq!(filled(&lab)[2], "", "the roster's 73 is not participant 73");
    }
}

#[test]
fn a_named_folder_is_not_joined_to_an_anonymous_row_by_its_number_alone() {
    let lab = class(&[("Team A_7", RIGHT)]);
    write_worksheet(&lab, "Status", &[(7, SUBMITTED, IN_TIME)]);
    assert_has(&lab.says(GRADE), &["number may be a group's"]);
    assert_eq!(filled(&lab), [""]);
}

#[test]
fn the_summary_gives_the_order_of_the_uploads_and_names_a_locked_grade() {
    let lab = class(&[("Ada_1", RIGHT)]);
    write_worksheet(&lab, "Full name", &[(1, "Ada", IN_TIME)]);
    let said = lab.says(GRADE);
    assert_has(
        &said,
        &["gradebook.csv first and feedback.zip second", "skips a row"],
    );
    assert!(!said.contains(WAITING));
    lab.edit("sheet.csv", "Yes", "No");
    assert_has(&lab.says(GRADE), &["their grade cannot be changed"]);
}
