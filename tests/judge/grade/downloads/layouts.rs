//! Brightspace, Blackboard in other languages, and names that only look like a platform's.

use super::*;

const GRADE: &str = "grade class --assignment lab --out out";

fn class(files: &[(&str, &str)]) -> Lab {
    let lab = Lab::with_class(files);
    lab.set_deadline("late = { penalty = '50%' }");
    lab
}

#[test]
fn brightspace_has_a_folder_or_files_for_each_attempt() {
    for joint in ["/", " - "] {
        let path = |upload: &str| format!("{upload}{joint}a.c");
        let lab = class(&[
            (&path("11-90 - Ada Prova - Nov 19, 2026 926 AM"), ZERO),
            (&path("11-90 - Ada Prova - Nov 19, 2026 1159 PM"), RIGHT),
            (
                &path("12-90 - Ugo Finto-Bozza - 20 November 2026 0001"),
                SQUARE,
            ),
            ("index.html", "<p>A list</p>"),
        ]);
        let said = lab.says(GRADE);
        assert_has(&said, &["a Brightspace download", "2026-11-20 00:01:00"]);
        assert!(
            !said.contains("Waiting") && !said.contains("index.html"),
            "{said}"
        );
        assert_eq!(lab.grades(), ["11,Ada Prova,3,3", "12,Ugo Finto-Bozza,1,1"]);
    }
}

#[test]
fn blackboard_is_known_in_any_language() {
    for word in ["poging", "Versuch", "försök", "尝试"] {
        let path = |user: &str, day: u32, rest: &str| {
            format!("Lab 1_{user}_{word}_2026-11-{day}-18-00-00{rest}")
        };
        let lab = class(&[
            (&path("aprova", 18, "_a.c"), ZERO),
            (&path("aprova", 19, "_a.c"), RIGHT),
            (&path("aprova", 19, ".txt"), "Naam: Ada Prova (aprova)\n"),
            (&path("ufinto", 29, "_a.c"), SQUARE),
        ]);
        assert_has(&lab.says(GRADE), &["a Blackboard download"]);
        assert_eq!(lab.grades(), ["aprova,Ada Prova,3,3", "ufinto,ufinto,1,1"]);
    }
}

#[test]
fn names_of_an_unknown_platform_are_held_and_tidy_ones_are_not() {
    for (first, second) in [
        (
            "lab_ada_2026-11-19-18-00-00_a.c",
            "lab_ugo_2026-11-29-18-00-00_a.c",
        ),
        (
            "1-9 - Ada - Nov 19, 2026 926 PM/a.c",
            "1-9 - Ada - 29 listopada 2026 0926/a.c",
        ),
        ("Ada P_501_9001_a.c", "Ugo F_501_9002_a.c"),
    ] {
        let lab = class(&[(first, RIGHT), (second, SQUARE)]);
        assert_has(
            &lab.says(GRADE),
            &[
                "Waiting for your decision (2)",
                "looks like one that a platform made",
            ],
        );
    }
    let lab = class(&[
        ("prova_ada_123456/a.c", RIGHT),
        ("finto_123457_lab_2.c", SQUARE),
        ("bozza-2026-11-19.c", ZERO),
    ]);
    assert!(!lab.says(GRADE).contains("Waiting"));
    assert_eq!(lab.grades().len(), 3);
}
