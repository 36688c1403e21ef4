use super::*;
use crate::i18n::Locale;
use proptest::prelude::*;
use serde_json::json;

/// The oracle's answers to these lines, and its ruling.
fn play(options: serde_json::Value, printed: &str) -> (String, String) {
    let mut oracle =
        Box::new(CodeHolder::new(serde_json::from_value(options).unwrap(), false).unwrap());
    let answers = printed
        .as_bytes()
        .chunks(4)
        .flat_map(|piece| oracle.hear(piece).say)
        .collect();
    let (Ruling::During(judgement) | Ruling::AtEnd(judgement)) = oracle.ruling();
    let objection = judgement.message.clone().filter(|_| !judgement.passed());
    let ruling = objection.map_or("accepted".into(), |message| {
        Locale::new(Some("en")).say(&message)
    });
    (
        String::from_utf8(answers)
            .unwrap()
            .trim()
            .replace('\n', ","),
        ruling,
    )
}

fn lines(guesses: &str) -> String {
    guesses.replace(' ', "\n") + "\n"
}

const GAME: &str = "00000 11111 12222 12333 13234 13253 13632 13732";

#[test]
fn the_sheets_games_are_right() {
    for (secret, guesses, answers) in [
        ("13732", GAME, "0 0,1 0,2 0,2 2,3 1,2 2,4 0,5 0"),
        (
            "98765",
            "00000 11111 22222 33333 44444 55555 56666 75677 86758 87569 97856 98765",
            "0 0,0 0,0 0,0 0,0 0,1 0,1 1,0 3,1 3,1 4,1 4,5 0",
        ),
        (
            "10016",
            "00000 00111 01012 01103 10014 10015 10016",
            "2 0,2 2,2 2,0 4,4 0,4 0,5 0",
        ),
    ] {
        assert_eq!(
            play(json!({ "secret": secret }), &lines(guesses)),
            (answers.into(), "accepted".into())
        );
    }
}

#[test]
fn each_broken_rule_is_named() {
    for (printed, words) in [
        (
            lines("00000 11111 12222 11345"),
            "guess 4 (11345) against guess 2 (11111) would give 2 0, but the answer was 1 0",
        ),
        (
            lines("00000 11111 12222 12333 13235"),
            "13234 is consistent and comes earlier",
        ),
        (lines("0"), "print 00000"),
        (lines(&format!("{GAME} 13732")), "after 5 0"),
        (lines("00000 11111"), "stopped after 2 guesses"),
        ("00000".into(), "no newline"),
        ("Tentativo: 00000\n".into(), "nothing else"),
    ] {
        let (_, ruling) = play(json!({ "secret": "13732" }), &printed);
        assert!(ruling.contains(words), "{ruling}");
    }
}

#[test]
fn the_cap_and_impossible_answers_end_the_game() {
    let capped = json!({ "secret": "13732", "max_guesses": 2 });
    assert_eq!(play(capped.clone(), &lines("00000 11111")).1, "accepted");
    assert!(
        play(capped, &lines("00000 11111 12222"))
            .1
            .contains("after 2 guesses")
    );
    let lying = json!({ "answers": ["0 1"] });
    assert_eq!(play(lying.clone(), &lines("00000")).1, "accepted");
    assert!(play(lying, &lines("00000 11111")).1.contains("no code"));
}

#[test]
fn strictness_says_which_guesses_are_allowed() {
    let game = |strictness, guesses| {
        play(json!({ "secret": "12", "length": 2, "digits": 3, "max_guesses": 2, "strictness": strictness }), &lines(guesses)).1
    };
    assert_eq!(game("consistent", "21 12"), "accepted");
    assert!(game("consistent", "21 21").contains("would give"));
    assert_eq!(game("any", "00 12"), "accepted");
    assert!(game("any", "00 00").contains("not found"));
    assert!(game("any", "03").contains("from 0 to 2"));
}

#[test]
fn the_adversary_keeps_most_codes_alive() {
    // 9^5 codes have no 0, against 5 × 9^4 with one.
    assert_eq!(play(json!({ "adversary": true }), "00000\n").0, "0 0");
    assert_eq!(
        play(
            json!({ "adversary": true, "length": 3, "digits": 2 }),
            "000\n"
        )
        .0,
        "1 0"
    );
}

fn code() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(0..4u8, 4)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn answers_follow_the_definition(guess in code(), secret in code()) {
        let count = |code: &[u8], digit| code.iter().filter(|&&other| other == digit).count();
        let shared: usize = (0..10).map(|digit| count(&guess, digit).min(count(&secret, digit))).sum();
        let strikes = guess.iter().zip(&secret).filter(|(a, b)| a == b).count();
        prop_assert_eq!(answer(&guess, &secret), Answer { strikes: strikes as u8, balls: (shared - strikes) as u8 });
    }

    #[test]
    fn pruning_finds_what_a_plain_scan_finds(history in prop::collection::vec((code(), 0..3u8, 0..3u8), 0..4), lowest in code()) {
        let options = Options { length: 4, digits: 4, ..Options::default() };
        let history: Vec<_> = history.into_iter().map(|(guess, strikes, balls)| (Code(guess), Answer { strikes, balls })).collect();
        let mut all = (0..256u32).map(|number| Code([6, 4, 2, 0].map(|shift| (number >> shift & 3) as u8).into()));
        prop_assert_eq!(options.first_agreeing(&history, &lowest), all.find(|code| code.0 >= lowest && history.iter().all(|(guess, given)| answer(&guess.0, &code.0) == *given)));
    }
}
