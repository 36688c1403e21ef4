//! The bundled course, from an empty folder: `list`, `show`, `play` and the figures of its snapshots.

use crate::support::{Folder, REPOSITORY, needs};
use predicates::prelude::*;
use predicates::str::contains;

const EXERCISES: [&str; 7] = [
    "agenda",
    "dice-faces",
    "dice-sum",
    "life",
    "mastermind",
    "othello",
    "strip",
];

#[test]
fn a_c_player_passes_from_an_empty_folder() {
    let folder = Folder::new().with(
        "player.c",
        include_str!("../../reference/mastermind/accepted/player.c"),
    );
    folder
        .judge(&["check", "mastermind"])
        .assert()
        .success()
        .stdout(contains("the bundled course").and(contains("30/30 points")));
}

#[test]
fn a_wrong_player_reads_the_transcript() {
    let folder = Folder::new().with(
        "player.c",
        include_str!("../../reference/mastermind/wrong-answer/last-answer-only.c"),
    );
    insta::assert_snapshot!(crate::check::steady(&folder.text(&[
        "check",
        "mastermind",
        "--case",
        "sheet-1"
    ])));
}

#[test]
fn every_exercise_has_both_statements_and_visible_and_hidden_cases() {
    let folder = Folder::new();
    let listed = folder.json(&["list"]);
    for (name, exercise) in EXERCISES
        .iter()
        .zip(listed["exercises"].as_array().unwrap())
    {
        assert_eq!(exercise["name"], *name);
        let hidden = crate::check::each(exercise, "hidden");
        assert!(
            [true, false]
                .iter()
                .all(|flag| hidden.as_array().unwrap().contains(&(*flag).into())),
            "{name}"
        );
        let [english, italian] = ["en", "it"]
            .map(|locale| folder.json(&["show", name, "--locale", locale])["statement"].take());
        assert!(english.is_string() && english != italian, "{name}");
    }
    folder
        .judge(&["show", "life"])
        .assert()
        .success()
        .stdout(contains("# Life").and(contains("isolated-dies")));
}

#[test]
fn lifes_snapshots_have_the_known_counts() {
    for (reading, counts) in [
        ("", [16, 30, 20, 24, 42, 48, 134, 260, 510]),
        ("isolated-dies", [16, 30, 20, 18, 20, 20, 20, 20, 20]),
    ] {
        for (case, counts) in [
            ("sheet-row", counts),
            ("sheet-column", counts),
            ("sheet-block", [4; 9]),
        ] {
            let snapshot = std::fs::read_to_string(format!(
                "{REPOSITORY}/cases/life/snapshots/{reading}/{case}.snap"
            ))
            .unwrap();
            let alive: Vec<usize> = snapshot
                .split("Passo")
                .skip(1)
                .map(|board| board.matches('*').count())
                .collect();
            assert_eq!(alive, counts, "{reading} {case}");
        }
    }
}

#[test]
fn a_person_plays_the_oracle_or_the_reference() {
    let folder = Folder::new();
    let play = |guesses: &str| {
        folder
            .judge(&["play", "mastermind", "--case", "sheet-3"])
            .write_stdin(guesses)
            .assert()
    };
    play("00000\n00111\n01012\n01103\n10014\n10015\n10016\n")
        .success()
        .stdout("2 0\n2 2\n2 2\n0 4\n4 0\n4 0\n5 0\n✓ accepted: 7 guesses\n");
    play("00000\n12345\n")
        .code(1)
        .stdout(contains("would give 0 0, but the answer was 2 0"));
    folder
        .judge(&["play", "mastermind", "--reference"])
        .write_stdin("0 0\n5 0\n")
        .assert()
        .success()
        .stdout("00000\n11111\n");
    folder.write("game.txt", "d3");
    folder
        .judge(&["play", "othello", "--", "game.txt"])
        .assert()
        .success()
        .stdout(contains("4 pedine nere"));
}

#[test]
fn the_bundled_course_is_never_reviewed() {
    Folder::new()
        .judge(&["review", "--accept"])
        .assert()
        .code(2)
        .stderr(contains("bundled"));
}

#[test]
fn one_mistake_that_fails_every_game_is_not_told_over_and_over() {
    needs!("python3");
    let folder = Folder::new().with("player.py", "print('Guess: 0')");
    let said = folder.text(&["check", "mastermind"]);
    assert_eq!(said.matches("guess 1 is `Guess: 0`").count(), 2, "{said}");
    assert!(said.contains("sheet-2 and 9 more: guess 1 is"), "{said}");
}
