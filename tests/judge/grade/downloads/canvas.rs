//! Canvas's groups, anonymous downloads and exports.

use super::*;

const GRADE: &str = "grade class --assignment lab --gradebook export.csv --out out";

fn export([ada, ugo, eva]: [&str; 3]) -> String {
    format!(
        "Student,ID,Section,lab (7)\n    Points Possible,,,6.00\n\"Prova, Ada\",501,A,{ada}\n\
         \"Finto, Ugo\",502,A,{ugo}\n\"Bozza, Eva\",503,A,{eva}\n"
    )
}

fn class(files: &[(&str, &str)]) -> Lab {
    let lab = Lab::with_class(files);
    lab.set_deadline("late = { penalty = '50%' }");
    lab.write("export.csv", export([""; 3]));
    lab
}

#[test]
fn a_groups_upload_marks_its_named_member_and_with_a_roster_the_rest() {
    for [a, b] in [
        ["teama", "teamb"],
        ["team_1", "team_2"],
        ["the_a_team", "lab_2026"],
    ] {
        let lab = class(&[
            (&format!("{a}_501_9001_a.c"), RIGHT),
            (&format!("{b}_LATE_503_9002_a.c"), SQUARE),
        ]);
        assert_has(
            &lab.says(GRADE),
            &[&format!("“{a}”"), "with a “team” column"],
        );
        assert_eq!(lab.read("out/gradebook.csv"), export(["6.00", "", "2.00"]));

        let grade = format!("{GRADE} --roster roster.csv");
        lab.write("roster.csv", "name\nAda Prova\nUgo Finto\nEva Bozza\n");
        lab.says(&grade);
        assert_eq!(lab.read("out/gradebook.csv"), export(["6.00", "", "2.00"]));

        for [first, second] in [[a, b], ["x", "y"]] {
            let roster =
                format!("name,team\nAda Prova,{first}\nUgo Finto,{first}\nEva Bozza,{second}\n");
            lab.write("roster.csv", roster);
            assert!(!lab.says(&grade).contains("Waiting"));
            assert_eq!(
                lab.read("out/gradebook.csv"),
                export(["6.00", "6.00", "2.00"])
            );
        }
    }
}

#[test]
fn a_number_belongs_to_the_name_or_to_the_file_without_an_export_too() {
    let lab = class(&[
        ("team_1_501_9001_a.c", RIGHT),
        ("de_prova_502_9002_123456_a.c", SQUARE),
    ]);
    lab.says("grade class --exercise double --out out");
    assert_eq!(lab.grades(), ["502,de_prova,2,2", "501,team_1,3,3"]);
}

#[test]
fn an_anonymous_download_keeps_its_files_together_and_its_lateness() {
    let lab = class(&[
        ("anon_qW3xZ_9001_a.c", &format!("#include \"b.h\"\n{RIGHT}")),
        ("anon_qW3xZ_9002_b.h", "\n"),
        ("LATE_anon_12345_9003_a.c", SQUARE),
    ]);
    lab.write("export.csv", export(["N/A"; 3]));
    assert_has(
        &lab.says(GRADE),
        &["a Canvas download", "The download is anonymous"],
    );
    assert_eq!(
        lab.grades(),
        ["anon_12345,anon_12345,1,1", "anon_qW3xZ,anon_qW3xZ,3,3"]
    );
    assert_eq!(lab.read("out/gradebook.csv"), export(["N/A"; 3]));
}

#[test]
fn an_export_with_split_names_is_filled() {
    let lab = class(&[("provaada_501_9001_a.c", RIGHT)]);
    let text =
        "LastName,FirstName,ID,Section,lab (7)\n    Points Possible,,,,6.00\nProva,Ada,501,A,";
    lab.write("export.csv", text);
    assert!(!lab.says(GRADE).contains("group"));
    assert_eq!(lab.read("out/gradebook.csv"), format!("{text}6.00"));
    assert_eq!(lab.grades(), ["501,\"Prova, Ada\",3,3"]);
}

#[test]
fn a_student_who_was_not_given_the_assignment_gets_no_zero() {
    let lab = class(&[("provaada_501_9001_a.c", RIGHT)]);
    lab.write("export.csv", export(["", "N/A", ""]));
    lab.write("roster.csv", "name\nAda Prova\nUgo Finto\n");
    assert_has(
        &lab.says(&format!("{GRADE} --roster roster.csv")),
        &["Their cell says N/A"],
    );
    assert_eq!(lab.read("out/gradebook.csv"), export(["6.00", "N/A", ""]));
}

#[test]
fn the_summary_warns_that_canvas_takes_its_own_late_penalty() {
    let lab = class(&[("provaada_LATE_501_9001_a.c", RIGHT)]);
    assert_has(&lab.says(GRADE), &["already include the late penalty"]);
    lab.set_deadline("");
    assert!(!lab.says(GRADE).contains("late policy"));
}
